"""The gallery of File ▸ New: a tile for each game, and for each way to make a board."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QDialogButtonBox, QLayout, QToolButton, QWidget

from core.files.boardfile import AnyBoard
from core.files.examples import example
from core.progress import checkpoint
from gui.board.scene import Art
from gui.kit import theme
from gui.kit.commands import Command, fill
from gui.kit.icons import paint_icon
from gui.kit.paint import shape, smooth
from gui.kit.tabbing import TabbedDialog
from gui.kit.theme import MARGIN, Theme
from gui.kit.typed import ENTER
from gui.kit.widgets import column, flat_button, label, menu_button, row, run_dialog
from gui.model.jobs import Jobs
from gui.shell.games import views_for

_PICTURE = QSize(132, 118)
_TILE_WIDTH = 152


class _Game(NamedTuple):
    """`editions` has words for each example of it, the usual one first."""

    title: str
    caption: str
    editions: dict[str, str]


_GAMES = (
    _Game(
        "Chutes and Ladders",
        "the American board",
        {"classic": "With a chute on 48", "classic-47": "With a chute on 47"},
    ),
    _Game("Snakes and Ladders", "the traditional board", {"snakes": ""}),
    _Game(
        "Monopoly",
        "US and UK boards",
        {
            "monopoly-us": "US, from 2008",
            "monopoly-us-classic": "US classic, up to 2007",
            "monopoly-uk": "UK, from 2008",
            "monopoly-uk-classic": "UK classic, up to 2007",
            "monopoly-simple": "US, with simplified rules",
        },
    ),
    _Game(
        "Ludo",
        "also like Trouble",
        {
            "ludo": "Classic, with walls",
            "ludo-stars": "With safe stars, like Ludo King",
            "ludo-german": "German rules, like Mensch ärgere Dich nicht",
            "ludo-28": "Ring of 28, like Trouble or Frustration",
        },
    ),
    _Game("Colour Trail", "like Candy Land", {"colour-trail": ""}),
    _Game("Berry Basket", "like Hi Ho! Cherry-O", {"berry-basket": ""}),
    _Game("Game of the Goose", "like Ganzenbord", {"goose": ""}),
    _Game("Royal Game of Ur", "or Twenty Squares", {"ur": ""}),
)
_LESSONS = (
    _Game("Classroom race", "short, for four", {"classroom": ""}),
    _Game("Nine squares", "to solve by hand", {"nine-squares": ""}),
)


@dataclass(frozen=True)
class Tile:
    """One way to start a board. `picture` is a board to draw, or else an icon's name."""

    title: str
    picture: AnyBoard | str
    begin: Callable[[], object]
    caption: str = ""
    editions: Sequence["Tile"] = ()


Shelves = Mapping[str, Sequence[Tile]]  # side by side, by their headings


def show_gallery(
    parent: QWidget, jobs: Jobs, own: Sequence[Tile], begin: Callable[[AnyBoard], object]
) -> None:
    """`own` are the ways to make a board, and `begin` is given an example that is chosen."""
    games, lessons = ([_tile(game, begin) for game in shelf] for shelf in (_GAMES, _LESSONS))
    gallery = Gallery(parent, {"Games": games}, {"Make your own": own, "For a lesson": lessons})
    # The pictures come one by one, so that the dialog opens at once.
    arts = {button: _art(each.picture) for button, each in gallery.tiles.items()}
    work = partial(_pictures, arts, theme.current(), parent.devicePixelRatio())
    painting = jobs.start("Painting", work, lambda made: _show(*made), pace=0)
    run_dialog(gallery)
    painting.cancel()
    if gallery.chosen:
        gallery.chosen.begin()


def _tile(game: _Game, begin: Callable[[AnyBoard], object]) -> Tile:
    boards = {words: example(name) for name, words in game.editions.items()}
    editions = [Tile(words, board, partial(begin, board)) for words, board in boards.items()]
    return Tile(game.title, editions[0].picture, editions[0].begin, game.caption, editions)


class Gallery(TabbedDialog):
    def __init__(self, parent: QWidget, *rows: Shelves) -> None:
        super().__init__(parent)
        self.setWindowTitle("New board")
        self.chosen: Tile | None = None
        self.tiles: dict[QToolButton, Tile] = {}
        shelves = [self._shelves(each) for each in rows]
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.rejected.connect(self.reject)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.setLayout(column(*shelves, buttons, margin=MARGIN))
        next(iter(self.tiles)).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        tile = self.focusWidget()
        if event.key() in ENTER and isinstance(tile, QToolButton):
            tile.click()
        else:
            super().keyPressEvent(event)

    def _shelves(self, shelves: Shelves) -> QLayout:
        """Spread from edge to edge."""
        spread = row()
        for heading, tiles in shelves.items():
            if spread.count():
                spread.addStretch()
            spread.addLayout(column(label(heading, "strong"), row(*map(self._cell, tiles), gap=0)))
        return spread

    def _cell(self, tile: Tile) -> QLayout:
        button = flat_button(tile.title, partial(self._choose, tile))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        button.setIconSize(_PICTURE)
        button.setFixedWidth(_TILE_WIDTH)
        button.setAccessibleDescription(tile.caption)
        _show(button, _picture("", theme.current(), 1))
        self.tiles[button] = tile
        cell = column(button, gap=0)
        cell.addWidget(label(tile.caption, "muted"), alignment=Qt.AlignmentFlag.AlignHCenter)
        if len(tile.editions) > 1:
            cell.addWidget(self._editions(tile), alignment=Qt.AlignmentFlag.AlignHCenter)
        cell.addStretch()
        return cell

    def _editions(self, tile: Tile) -> QToolButton:
        button = menu_button(f"{len(tile.editions)} editions")
        button.setAccessibleName(f"Editions of {tile.title}")
        choices = [Command(each.title, partial(self._choose, each)) for each in tile.editions]
        fill(button.menu(), choices)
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
