"""The strip over the board that shows what the tool in use can be loaded with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QColorDialog, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from gui.kit.colours import PAINTS, colour_of
from gui.kit.dialog import Dialog
from gui.kit.icons import icon_names, qicon, swatch
from gui.kit.theme import MARGIN
from gui.kit.widgets import flat_button, holding, row, run_dialog
from gui.race.model.palette import Brush, Palette

EFFECTS = {
    "miss": "Miss a Turn",
    "again": "Roll Again",
    "repeat": "Move Again",
    "hold": "Hold",
    "draw": "Draw a Card",
    None: "None",
}


class ToolOptions(QStackedWidget):
    def __init__(self, parent: QWidget, palette: Palette) -> None:
        super().__init__(parent)
        self.hide()
        self.setAutoFillBackground(True)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._palette = palette
        self._checks: list[Callable[[], None]] = []
        self._pages = {"effect": self._effects(), "paint": self._paints(), "path": self._paths()}
        for page in self._pages.values():
            self.addWidget(page)
        palette.changed.connect(self._sync)

    def _effects(self) -> QWidget:
        palette = self._palette
        return self._page(
            *(
                self._button(
                    name,
                    qicon(effect or "erase"),
                    partial(palette.take_effect, effect),
                    partial(lambda effect: palette.effect == effect, effect),
                    worded=True,
                )
                for effect, name in EFFECTS.items()
            ),
            None,
        )

    def _paints(self) -> QWidget:
        palette = self._palette

        def loading(name: str, icon: QIcon, brush: Brush) -> QWidget:
            take = partial(palette.take_brush, brush)
            return self._button(name, icon, take, lambda: palette.brush == brush)

        def own_colour() -> bool:
            return palette.brush.colour not in (None, *PAINTS)

        return self._page(
            *(loading(name.capitalize(), swatch(name), Brush(name)) for name in PAINTS),
            self._button("Another colour…", qicon("add"), self._choose_colour, own_colour),
            self._button(
                "Icon…", qicon("star"), self._choose_icon, lambda: palette.brush.icon, worded=True
            ),
            loading("Wipe off", qicon("erase"), Brush()),
            None,
        )

    def _paths(self) -> QWidget:
        palette = self._palette

        def drawing(name: str, icon: str, branching: bool) -> QWidget:
            take = partial(palette.take_path, branching)
            return self._button(
                name, qicon(icon), take, lambda: palette.branching == branching, worded=True
            )

        return self._page(
            drawing("Whole Path", "path", False), drawing("Branch", "fork", True), None
        )

    def _page(self, *parts: QWidget | None) -> QWidget:
        page = holding(row(*parts, gap=0))
        page.setContentsMargins(MARGIN - 4, 0, 4, 0)
        return page

    def _button(
        self,
        name: str,
        icon: QIcon,
        act: Callable[[], object],
        chosen: Callable[[], object],
        worded: bool = False,
    ) -> QWidget:
        button = flat_button(name, act)
        button.setIcon(icon)
        button.setIconSize(QSize(18, 18))
        button.setToolTip(name)
        button.setCheckable(True)
        button.setMinimumWidth(22)
        if worded:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._checks.append(lambda: button.setChecked(bool(chosen())))
        return button

    def _choose_colour(self) -> None:
        dialog = QColorDialog(colour_of(self._palette.brush.colour or "white"), self)
        chosen = run_dialog(dialog)
        self._palette.take_brush(
            Brush(dialog.selectedColor().name()) if chosen else self._palette.brush
        )

    def _choose_icon(self) -> None:
        icon = choose_icon(self)
        self._palette.take_brush(Brush(icon=icon) if icon else self._palette.brush)

    def _sync(self) -> None:
        if page := self._pages.get(self._palette.tool):
            self.setCurrentWidget(page)
        self.setVisible(page is not None)
        for check in self._checks:
            check()


def choose_icon(parent: QWidget) -> str | None:
    dialog, icons = Dialog(parent, "Choose an icon", "Choose"), QListWidget()
    icons.setAccessibleName("Icons")
    icons.setViewMode(QListWidget.ViewMode.IconMode)
    icons.setMovement(QListWidget.Movement.Static)
    icons.setResizeMode(QListWidget.ResizeMode.Adjust)
    icons.setIconSize(QSize(32, 32))
    icons.setGridSize(QSize(88, 62))
    icons.setMinimumSize(820, 480)
    for name in icon_names():
        icons.addItem(QListWidgetItem(qicon(name, "text"), name))
    icons.setCurrentRow(0)
    icons.itemClicked.connect(dialog.accept)
    dialog.body.insertWidget(0, icons, 9)
    dialog.news.hide()
    return icons.currentItem().text() if run_dialog(dialog) else None
