"""The squares of a race: their colours, and the numbers, icons and words on them."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from core.race.board import Hold, Miss, RaceBoard, Special
from core.race.drawing.layout import Layout, directions, lengths_along, points_along
from core.race.drawing.routes import Routing
from core.words import count, listed
from gui.board.scene import CELL
from gui.charts.heat import tints
from gui.kit.colours import colour_of
from gui.kit.icons import paint_icon
from gui.kit.paint import BOTTOM, CENTRE, mixed, pen, shape, width_of, write, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.kit.theme import Theme, font, ink_on
from gui.model.overlay import Overlay
from gui.race.art.looks import EFFECT_COLOURS, FINISH, Look
from gui.race.art.points import outline_of, point, polygon, room_of

_WHITE = QColor("white")
_POINTER = np.array([7.5, -4.5 + 8j, -4.5 - 8j])
_CAPTIONS = {"again": "Roll again", "repeat": "Go on", "hold": "Stuck", "draw": "Card"}


def colours_of(
    board: RaceBoard, look: Look, theme: Theme, overlay: Overlay, ink_saving: bool
) -> list[QColor]:
    """By square."""
    squares = range(board.squares + 1)
    if overlay.values is not None:
        tinted, endless = tints(theme, overlay), np.flatnonzero(overlay.values == math.inf)
        tinted |= dict.fromkeys(endless.tolist(), theme.colour("text"))
        plain = theme.colour("line")
        return [tinted.get(square, plain) for square in squares]
    colours = [_WHITE] * len(squares) if ink_saving else list(_blend(look.squares, board.squares))
    if not ink_saving:
        colours[-1] = QColor(FINISH)
        for special in board.specials:
            colours[special.square] = QColor(EFFECT_COLOURS[special.effect])
    for square in squares[1:] if board.colours else ():
        if name := board.colour_of(square):
            colours[square] = mixed(colour_of(name), _WHITE, 0.5 * ink_saving)
        elif board.cards and square < board.squares:  # it must not pass for a card's colour
            colours[square] = _WHITE if ink_saving else QColor("#fff3f5")
    return colours


def over_picture(board: RaceBoard, colours: list[QColor], tinted: bool) -> list[QColor]:
    """See-through, so that printed ladders can be traced; less so where the user has painted."""
    plain = max(board.fade**1.5, 0.4 * tinted)
    own = {special.square for special in board.specials}
    thinned = [QColor(colour) for colour in colours]
    for square, colour in enumerate(thinned):
        marked = not tinted and (not square or square in own or board.colour_of(square))
        colour.setAlphaF(max(plain, 0.8) if marked else plain)
    return thinned


@lru_cache(maxsize=8)
def _blend(names: tuple[str, ...], squares: int) -> tuple[QColor, ...]:
    """The colours drift along the way, and every other square is paler."""
    stops, colours = [QColor(name) for name in names], [_WHITE]
    for square in range(squares):
        stop, share = divmod(square / squares * (len(stops) - 1), 1)
        colour = mixed(stops[int(stop)], stops[int(stop) + 1], share)
        colours.append(mixed(colour, _WHITE, square % 2 * (0.6 if colour.value() > 200 else 0.12)))
    return tuple(colours)


def paint_squares(
    painter: QPainter, layout: Layout, colours: list[QColor], squares: list[int]
) -> None:
    shape(painter, None)
    for square in squares:
        painter.setBrush(colours[square])
        painter.drawPolygon(outline_of(layout, square))


def paint_specks(
    painter: QPainter, layout: Layout, colours: list[QColor], squares: list[int]
) -> None:
    """Squares too small to have a shape."""
    corners = (layout.centres[squares] * CELL - (52 + 52j)).tolist()
    for square, corner in zip(squares, corners, strict=True):
        painter.fillRect(QRectF(corner.real, corner.imag, 104, 104), colours[square])


def paint_way(
    painter: QPainter, layout: Layout, colour: QColor, rim: QColor, squares: list[int]
) -> None:
    """A pointer from each square to any that follows it."""
    leaving = [s for s in squares if s < len(layout.gates) and s not in layout.breaks]
    gates, aheads = layout.gates[leaving], directions(np.diff(layout.road))[leaving]
    for road in layout.side_roads.values():
        length = lengths_along(road)[-1]
        pointers = max(round(length / 1.3), 1)
        places = (np.arange(pointers) + 0.5) * length / pointers
        gates = np.append(gates, here := points_along(road, places))
        aheads = np.append(aheads, directions(points_along(road, places + 0.1) - here))
    shape(painter, colour, pen(rim, 2.4))
    for corners in gates[:, None] * CELL + aheads[:, None] * _POINTER:
        painter.drawPolygon(polygon(corners))


class Lettering:
    """Writes on squares. Each number and word has a plate, in case a jump passes under it."""

    def __init__(
        self,
        board: RaceBoard,
        layout: Layout,
        routing: Routing,
        colours: list[QColor],
        on_paper: SmallPrint | None,
    ) -> None:
        self._on_paper, self._least = on_paper, on_paper.least if on_paper else 0
        self._board, self._layout, self._routing, self._colours = board, layout, routing, colours
        self._specials = {special.square: special for special in board.specials}

    def number(self, painter: QPainter, square: int, size: int) -> None:
        ground, text = self._colours[square], str(square)
        room = 68 if self._layout.number.real or square in self._routing.shared else 92
        face = font(max(min(size, room // len(text)), min(self._least, 92 // len(text), 36)), True)
        plate = QRectF(0, 0, width_of(text, face) + 5, face.pixelSize())
        plate.moveCenter(point(self._routing.numbers[square] * CELL))
        if square in self._routing.crossed or self._board.picture:
            shape(painter, ground)
            painter.drawRoundedRect(plate, 8, 8)
        write(painter, plate, text, face, ink_on(ground), CENTRE)

    def start(self, painter: QPainter, value: str) -> None:
        room, ink = room_of(self._layout, 0), ink_on(self._colours[0])
        if room.width() > 2 * room.height():  # pawns stand on the right
            room.setWidth(room.width() * 0.42)
            inset = 0.12 * room.height() if value else 0  # two lines would cross the round end
            room.adjust(1.5 * inset, inset, 1.5 * inset, -inset)
            words, align = f"Start\n{value}".strip(), CENTRE
        else:  # and here on top, which leaves one line
            room.setTop(room.center().y())
            words, align = value or "Start", BOTTOM
        write_to_fit(painter, room, words, 28, ink, True, align, least=self._least)

    def value(self, painter: QPainter, square: int, words: str) -> None:
        face, ink = font(34 if words == "∞" else 21), ink_on(self._colours[square])
        room = room_of(self._layout, square)
        room.setTop(room.center().y())
        write(painter, room.adjusted(-8, 0, 8, 0), words, face, ink, CENTRE)

    def contents(self, painter: QPainter, square: int) -> None:
        """Under the number, an icon over a text. A jump's end has the top right to itself."""
        board, ground, special = self._board, self._colours[square], self._specials.get(square)
        ink, last = ink_on(ground), square == board.squares
        plain = "trophy" if last else "star" if square in board.safe else None
        usual = special.effect if special else plain
        icon, label = board.icons.get(square, usual), board.labels.get(square, "")
        text = words_on(label, special, square in board.icons)
        room = room_of(self._layout, square)
        scale = room.height() / 86
        side = 2 if self._layout.number.real else 5  # a round square is narrow at the bottom
        room.adjust(side, 28 * scale, -side, -2)
        shared, size = square in self._routing.shared, round(19 * scale)
        halo = ground if square in self._routing.crossed else None
        icon_ink = ink if _WHITE in (ink, ground) else _deep(ground)
        box, under_icon = room.adjusted(0, -2, 0, 0), QRectF(room)
        under_icon.setTop(room.bottom() - max(20 * scale + 1, 1.25 * self._least))
        alone = room.adjusted(0, 14 * scale * shared, 0, 0)
        if shared:
            box.setRight(box.center().x() + 8 * scale)
        has_icon = bool(icon) and "\n" not in text
        if (small := self._on_paper) and not small.fits(
            text, under_icon if has_icon else alone, True
        ):
            # Short of room, an effect goes unnamed, since the rules tell it. Then the icon goes.
            text, has_icon = label, bool(icon)
            if not small.fits(text, under_icon, True) and small.fits(text, alone, True):
                has_icon = False
        if has_icon:
            if text:
                box.setBottom(under_icon.top() + 1)
            paint_icon(painter, icon or "", box, icon_ink)
        area = under_icon if has_icon else alone
        if text and small:
            small.write(painter, area, text, size, ink, True, halo)
        elif text:
            write_to_fit(painter, area, text, size, ink, True, CENTRE, halo)


def _deep(ground: QColor) -> QColor:
    """A rich shade of a light colour."""
    hue = max(ground.hue(), 0)
    if 30 < hue < 70:  # a dark yellow would look green
        hue -= 12
    return QColor.fromHsv(hue, min(ground.saturation() * 20, 225), 150)


def words_on(label: str, special: Special | None, own_icon: bool) -> str:
    """Beside an icon of the user's own, an effect is named only if it has a detail to tell."""
    if isinstance(special, Miss):
        caption = f"Miss {special.turns}" if label else f"Miss {count(special.turns, 'turn')}"
    elif isinstance(special, Hold) and special.until:
        caption = f"Need {listed(special.until, 'or')}"
    else:
        caption = _CAPTIONS[special.effect] if special and not own_icon else ""
    return (": " if own_icon else "\n").join(filter(None, [label, caption]))
