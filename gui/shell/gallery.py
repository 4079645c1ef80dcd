"""The gallery of File ▸ New: a tile for each example, and for each way to make a board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QToolButton, QWidget

from core.files.boardfile import AnyBoard
from core.progress import checkpoint
from gui.board.scene import Art
from gui.kit import theme
from gui.kit.icons import paint_icon
from gui.kit.paint import shape, smooth
from gui.kit.tabbing import TabbedDialog
from gui.kit.theme import MARGIN, Theme
from gui.kit.typed import ENTER
from gui.kit.widgets import column, flat_button, label, literal, run_dialog
from gui.model.jobs import Jobs
from gui.shell.games import views_for

_PICTURE = QSize(132, 118)
_TILE = QSize(150, 172)
_ACROSS = 8


@dataclass(frozen=True)
class Tile:
    """One way to start a board. `picture` is a board to draw, or else an icon's name."""

    title: str
    picture: AnyBoard | str
    begin: Callable[[], object]


def show_gallery(parent: QWidget, jobs: Jobs, shelves: Mapping[str, Sequence[Tile]]) -> None:
    gallery = Gallery(parent, shelves)
    # The pictures come one by one, so that the dialog opens at once.
    arts = {button: _art(each.picture) for button, each in gallery.tiles.items()}
    work = partial(_pictures, arts, theme.current(), parent.devicePixelRatio())
    painting = jobs.start("Painting", work, lambda made: _show(*made), pace=0)
    run_dialog(gallery)
    painting.cancel()
    if gallery.chosen:
        gallery.chosen.begin()


class Gallery(TabbedDialog):
    def __init__(self, parent: QWidget, shelves: Mapping[str, Sequence[Tile]]) -> None:
        super().__init__(parent)
        self.setWindowTitle("New board")
        self.chosen: Tile | None = None
        self.tiles: dict[QToolButton, Tile] = {}
        grid = QGridLayout()
        grid.setSpacing(2)
        for heading, shelf in shelves.items():
            top = grid.rowCount()
            grid.addWidget(label(heading, "strong"), top, 0, 1, _ACROSS)
            for index, tile in enumerate(shelf):
                grid.addWidget(self._button(tile), top + 1 + index // _ACROSS, index % _ACROSS)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.setLayout(column(grid, buttons, margin=MARGIN, gap=0))
        next(iter(self.tiles)).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tile = self.focusWidget()
        if event.key() in ENTER and isinstance(tile, QToolButton):
            tile.click()
        else:
            super().keyPressEvent(event)

    def _button(self, tile: Tile) -> QToolButton:
        button = flat_button(tile.title, partial(self._choose, tile))
        first, second, *_ = [*wrap(tile.title, 20), "", ""]  # two lines keep tiles level
        button.setText(f"{literal(first)}\n{literal(second)}")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(_PICTURE)
        button.setFixedSize(_TILE)
        _show(button, _picture("", theme.current(), 1))
        self.tiles[button] = tile
        return button

    def _choose(self, tile: Tile) -> None:
        self.chosen = tile
        self.accept()


def _art(picture: AnyBoard | str) -> Art | str:
    return picture if isinstance(picture, str) else views_for(picture.game).kind.art(picture)


def _pictures(
    arts: Mapping[QToolButton, Art | str], colours: Theme, ratio: float
) -> Iterator[tuple[QToolButton, QImage]]:
    for tile, art in arts.items():
        checkpoint()
        yield tile, _picture(art, colours, ratio)


def _picture(art: Art | str, colours: Theme, ratio: float) -> QImage:
    """A tile's picture, painted large and then shrunk, as a board's lines are under a pixel."""
    image = QImage(_PICTURE * 3 * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    area = QRectF(image.rect())
    with QPainter(image) as painter:
        smooth(painter)
        if isinstance(art, str):
            rim, side = (area.width() - area.height()) / 2, area.height() / 4
            shape(painter, colours.colour("wash" if art else "hover"))
            painter.drawRoundedRect(area.adjusted(rim, 0, -rim, 0), side / 4, side / 4)
            if art:
                paint_icon(painter, art, area.adjusted(0, side, 0, -side), colours.colour("accent"))
        else:
            painter.setTransform(art.fitted(area))
            art.paint(painter, colours)
    return image.scaled(_PICTURE * ratio, mode=Qt.TransformationMode.SmoothTransformation)


def _show(tile: QToolButton, picture: QImage) -> None:
    tile.setIcon(QIcon(QPixmap.fromImage(picture)))
