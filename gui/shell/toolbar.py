"""The toolbar, made afresh for each board that is opened."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QToolBar

from gui.kit.commands import Command, keep_filled
from gui.kit.widgets import Choice, label, menu_button

if TYPE_CHECKING:
    from gui.shell.window import Window


class ToolBar(QToolBar):
    def __init__(self, window: "Window") -> None:
        super().__init__("Tools", window, movable=False)
        files, space = window.files, window.space
        examples = menu_button("Examples")
        keep_filled(examples.menu(), files.examples)
        names = dict([(None, "Nothing"), *space.overlay_names.items()])
        overlays: Choice = Choice(
            "Show on board", names, lambda: space.choose_overlay(overlays.value())
        )
        space.overlay_chosen.connect(overlays.choose)
        self.addWidget(examples)
        self._add(Command("Open", files.browse), Command("Save", files.save))
        self.addSeparator()
        self.addActions([window.undo, window.redo])
        self.addSeparator()
        self.addWidget(label("Show on board ", "muted"))
        self.addWidget(overlays)
        self.addSeparator()
        self._add(*space.tools(), Command("Save image…", window.exports.save_image))

    def _add(self, *commands: Command) -> None:
        self.addActions([command.action(self) for command in commands])
