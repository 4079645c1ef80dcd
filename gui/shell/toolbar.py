"""The toolbar, made afresh for each board that is opened."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from gui.kit.commands import Entries, action_for
from gui.kit.widgets import Choice, holding, open_at_a_click, row
from gui.model.model import Model


class ToolBar(QToolBar):
    def __init__(self, model: Model[Any, Any], before: Entries, after: Entries) -> None:
        """`before` stands on the left; the choice of overlay and `after`, on the right."""
        super().__init__("Tools", movable=False)
        self.setIconSize(QSize(20, 20))
        self._model = model
        self._overlays = Choice("Show on board", {}, self._choose)
        self.addActions([action_for(entry, self) for entry in before])
        self.addWidget(holding(row(None, "Show on board ")))
        self.addWidget(self._overlays)
        self.addActions([action_for(entry, self) for entry in after])
        for button in self.findChildren(QToolButton):
            if button.defaultAction() and isinstance(menu := button.defaultAction().menu(), QMenu):
                open_at_a_click(button, menu)
        model.changed.connect(self._sync)
        self._sync()

    def _choose(self) -> None:
        self._model.choose_overlay(self._overlays.value())

    def _sync(self) -> None:
        self._overlays.offer({None: "Nothing"} | dict(self._model.overlays_offered()))
        self._overlays.choose(self._model.overlay_name)
