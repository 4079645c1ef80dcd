"""Paints a board whose seats have squares of their own: the cross of Ludo, or the lanes of Ur."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from core.race.board import Again, RaceBoard
from core.race.drawing.arms import Arm, Arms, Tile
from core.race.drawing.layout import Points, directions
from gui.board.pieces import paint_arrow_head
from gui.board.scene import CELL
from gui.kit.colours import colour_of
from gui.kit.icons import paint_icon
from gui.kit.paint import CENTRE, mixed, pen, shape, write, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.kit.theme import SEATS, Theme, font, ink_on
from gui.model.overlay import Overlay
from gui.race.art import emblems, ground, squares
from gui.race.art.looks import EFFECT_COLOURS, LOOKS
from gui.race.art.points import corners_of, point, polygon, rectangle

_WHITE, _LINE, _QUIET = QColor("white"), QColor("#2f3545"), QColor("#8b93a5")
_SHELL, _LAPIS = QColor("#fbf1da"), QColor("#223a73")


class Sign(NamedTuple):
    """What a seat finds on a square."""

    icon: str
    words: str
    effect: str


def arm_colours(board: RaceBoard, arms: Arms) -> list[str]:
    """An arm has the colour of the seat that plays it. The empty ones take the colours left."""
    seated = [arm_of(board, seat) for seat in range(board.players)]
    order = seated + [arm for arm in range(len(arms.arms)) if arm not in seated]
    return [SEATS[order.index(arm)] for arm in range(len(arms.arms))]


def arm_of(board: RaceBoard, seat: int) -> int:
    return board.ring.arm_of(seat, board.players) if board.ring else seat


class ArmsPainter:
    def __init__(
        self, board: RaceBoard, arms: Arms, ink_saving: bool, on_paper: SmallPrint | None
    ) -> None:
        self._board, self._arms, self._style = board, arms, arms.style
        self._ink_saving, self._on_paper = ink_saving, on_paper
        self._colours = [QColor(name) for name in arm_colours(board, arms)]
        self._specials = {special.square: special for special in board.specials}

    def paint_ground(self, theme: Theme, painter: QPainter, visible: QRectF) -> None:
        board, arms, look = self._board, self._arms, LOOKS[self._board.look]
        if board.picture:
            paper = theme.colour("line")
            ground.paint_picture(painter, arms.layouts[0], board.picture, board.fade, paper)
        elif not self._ink_saving:
            shape(painter, QColor(look.mat(theme.dark)))
            painter.drawRoundedRect(rectangle(arms.frame), 30, 30)
        bare = self._ink_saving or board.picture
        if self._style == "circles":
            dim = not bare and ink_on(QColor(look.mat(theme.dark))) == _WHITE
            shape(painter, None, pen(mixed(_WHITE, _LINE, 0.25) if dim else _LINE, 6))
            painter.drawPolygon(polygon(np.array([centre for centre, _ in arms.ring]) * CELL))
            for arm in arms.arms:
                start = 0 if arms.track.first > 1 and not arms.track.start else 1
                painter.drawPolyline(polygon(arm.centres[start : arms.track.first + 1] * CELL))
                painter.drawPolyline(polygon(arm.centres[arms.track.last :] * CELL))
        elif self._style == "lanes" and not bare:
            shape(painter, _LAPIS, pen(_LAPIS, 17))
            for tile in arms.tiles:
                if not self._is_tray(tile):
                    painter.drawPolygon(corners_of(tile.outline))

    def paint_squares(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        tints = self._tints(theme, overlay)
        line = pen(_LINE, {"tiles": 2.4, "circles": 4.5, "lanes": 2}[self._style])
        for tile in self._seen(visible):
            edge = pen(self._owner(tile), 4) if self._is_tray(tile) else line
            shape(painter, self._fill(tile, tints), edge)
            painter.drawPolygon(corners_of(tile.outline))
        for arm, colour in zip(self._arms.arms, self._colours, strict=True):
            if self._style != "lanes" and not self._board.rules.start:
                self._paint_yard(painter, arm, colour)
            for link in arm.links:
                self._paint_link(painter, link * CELL, colour)
            if self._style == "lanes":
                self._paint_lane(painter, arm, colour)

    def paint_words(
        self, theme: Theme, overlay: Overlay, painter: QPainter, visible: QRectF
    ) -> None:
        tints = self._tints(theme, overlay)
        for tile in self._seen(visible):
            fill, square = self._fill(tile, tints), tile.squares.get(0)
            room = QRectF(-42, -42, 84, 84).translated(point(tile.centre * CELL))
            value = "" if square is None else overlay.words(square).replace("endless", "∞")
            signs, pointer = self._signs(tile), self._pointer(tile)
            if value:
                write_to_fit(painter, room, value, 28, ink_on(fill), True)
            elif signs:
                self._paint_signs(painter, tile, room, signs, fill)
            elif pointer:
                ahead, colour = pointer
                ink = colour if fill == _WHITE else self._ink(fill)
                emblems.paint_pointer(painter, tile.centre * CELL, ahead, ink)
            elif self._style == "lanes" and not self._is_tray(tile):
                colour = _LAPIS if len(tile.squares) > 1 else self._owner(tile)
                emblems.paint_studs(painter, room.center(), colour, fill)
            if self._on_paper:  # for every seat at once: lanes count alike, but a ring does not
                square = min(tile.squares.values()) if self._style == "lanes" else None
            on_discs = any(len(arms) < len(tile.squares) for arms in signs.values())
            if square and square < self._board.squares and (value or not on_discs):
                self._paint_number(painter, room, square, fill, bool(value or signs or pointer))
        self._paint_shortcuts(painter)

    def _paint_shortcuts(self, painter: QPainter) -> None:
        """The forks. One that all seats share is painted once, in nobody's colour."""
        board, track, along = self._board, self._arms.track, np.linspace(0, 1, 24)
        shortcuts = [(s, way) for s, ways in board.next.items() for way in ways if way > s + 1]
        for fork, way in shortcuts:
            shared = not board.ring and track.first <= fork < way <= track.last
            colours = [_LINE] if shared else self._colours
            for arm, colour in zip(self._arms.arms, colours, strict=False):
                start, run = arm.centres[fork], arm.centres[way] - arm.centres[fork]
                inset = min(0.2 / abs(run), 0.3)
                shares = inset + along * (1 - 2 * inset)
                line = CELL * (start + run * (shares + 0.5j * shares * (1 - shares)))
                shape(painter, None, pen(_WHITE, 16))
                painter.drawPolyline(polygon(line))
                self._paint_link(painter, line, colour)

    def _seen(self, visible: QRectF) -> list[Tile]:
        near = visible.adjusted(-CELL, -CELL, CELL, CELL)
        tiles = self._arms.tiles
        return [t for t in tiles if near.contains(point(t.centre * CELL)) or self._is_end(t)]

    def _is_end(self, tile: Tile) -> bool:
        return not {0, self._board.squares}.isdisjoint(tile.squares.values())

    def _is_tray(self, tile: Tile) -> bool:
        return self._style == "lanes" and self._is_end(tile)

    def _owner(self, tile: Tile) -> QColor:
        """The colour of the arm that has come the least far when it reaches a tile."""
        return self._colours[min(tile.squares, key=tile.squares.__getitem__)]

    def _tints(self, theme: Theme, overlay: Overlay) -> list[QColor] | None:
        if overlay.values is None:
            return None
        return squares.colours_of(self._board, LOOKS[self._board.look], theme, overlay, False)

    def _fill(self, tile: Tile, tints: list[QColor] | None) -> QColor:
        """A tint is by the first seat's count, so it lies on that seat's way, between its ends."""
        if not tile.squares:
            return _WHITE
        if tints and 0 in tile.squares and not self._is_end(tile):
            return tints[tile.squares[0]]
        track, square = self._arms.track, min(tile.squares.values())
        painted = filter(None, map(self._board.colour_of, sorted(tile.squares.values())))
        if name := next(painted, None):
            return mixed(colour_of(name), _WHITE, 0.5 if self._ink_saving else 0)
        own = not track.first <= square <= track.last
        if self._style == "lanes":
            shell = _WHITE if self._ink_saving else _SHELL
            return mixed(_WHITE, self._owner(tile), 0.22) if self._is_tray(tile) else shell
        if not own and square != track.first:
            return _WHITE
        if self._ink_saving or tints:
            return mixed(self._owner(tile), _WHITE, 0.75)
        # Where pawns stand it is paler than they are.
        return mixed(self._owner(tile), _WHITE, 0.42 if square else 0)

    def _paint_yard(self, painter: QPainter, arm: Arm, colour: QColor) -> None:
        at, radius = point(arm.centres[0] * CELL), arm.rooms[0].real / 0.8 * CELL
        berths, size = arm.berths[0]
        shape(painter, _WHITE, pen(_LINE, 2.4) if self._style == "tiles" else None)
        if self._style == "circles":
            painter.drawEllipse(at, 0.92 * radius, 0.92 * radius)
        elif len(self._colours) == 4:
            box = QRectF(at - QPointF(radius, radius), at + QPointF(radius, radius))
            painter.drawRoundedRect(box, 0.2 * radius, 0.2 * radius)
        else:
            painter.drawEllipse(at, radius, radius)
        shape(painter, mixed(colour, _WHITE, 0.72), pen(colour, 5))
        for berth in berths:
            painter.drawEllipse(point(berth * CELL), size * CELL, size * CELL)

    def _paint_lane(self, painter: QPainter, arm: Arm, colour: QColor) -> None:
        """A spot in its trays for each pawn, and a pointer from each square to the next."""
        shape(painter, mixed(colour, _WHITE, 0.45))
        for square, berths in arm.berths.items():
            for berth in berths.centres if square >= self._board.rules.start else ():
                painter.drawEllipse(point(berth * CELL), 11, 11)
        way = arm.centres[1:-1] * CELL
        for here, there in pairwise(way.tolist()):
            if abs(there - here) < 1.01 * CELL:
                emblems.paint_gate(painter, (here + there) / 2, (there - here) / CELL)

    def _paint_link(self, painter: QPainter, line: Points, colour: QColor) -> None:
        neck = line[-1] - 16 * directions(line[-1:] - line[-2])[0]
        shape(painter, None, pen(colour, 8))
        painter.drawPolyline(polygon(np.append(line[:-1], neck)))
        shape(painter, colour, pen(colour, 4))
        paint_arrow_head(painter, point(line[-1]), point(line[-2]), 18)

    def _signs(self, tile: Tile) -> dict[Sign, list[int]]:
        """The arms that find each sign here. Each counts squares from its own start."""
        board, found = self._board, defaultdict(list)
        for arm, square in tile.squares.items():
            special, label = self._specials.get(square), board.labels.get(square, "")
            effect = special.effect if special else ""
            icon = board.icons.get(square) or effect
            if self._style == "lanes" and isinstance(special, Again) and icon == effect:
                icon, special = "rosette", None
            words = squares.words_on(label, special, square in board.icons)
            if not icon and square in board.safe:
                icon = "star"
            if icon or words:
                found[Sign(icon, words, effect)].append(arm)
        return found

    def _paint_signs(
        self,
        painter: QPainter,
        tile: Tile,
        room: QRectF,
        signs: dict[Sign, list[int]],
        fill: QColor,
    ) -> None:
        """One that holds for some seats only is on a disc of each one's colour."""
        (sign, arms), *others = signs.items()
        if not others and len(arms) == len(tile.squares):
            plain = fill in (_WHITE, _SHELL)
            ink = QColor(EFFECT_COLOURS.get(sign.effect, _QUIET)) if plain else self._ink(fill)
            self._paint_sign(painter, room, sign, ink, ink_on(fill))
        else:
            each = [(sign, arm) for sign, arms in signs.items() for arm in arms]
            across = math.ceil(math.sqrt(len(each)))
            side, rows = room.width() / across, math.ceil(len(each) / across)
            for index, (sign, arm) in enumerate(each):
                row, column = divmod(index, across)
                top = room.top() + side * (row + (across - rows) / 2)
                box = QRectF(room.left() + side * column, top, side, side)
                shape(painter, colour := self._colours[arm], pen(_WHITE, 2))
                painter.drawEllipse(box)
                inside = box.adjusted(0.1 * side, 0.1 * side, -0.1 * side, -0.1 * side)
                brief = sign._replace(words="") if sign.icon else sign
                self._paint_sign(painter, inside, brief, _WHITE, ink_on(colour))
        safe = [square in self._board.safe for square in tile.squares.values()]
        if any(safe) and all(sign.icon != "star" for sign in signs):
            emblems.paint_star(painter, room.topRight() + QPointF(-9, 9), 12, _LINE, _WHITE)

    def _paint_sign(
        self, painter: QPainter, room: QRectF, sign: Sign, ink: QColor, words_ink: QColor
    ) -> None:
        picture = QRectF(room)
        if sign.words:
            picture.setHeight(room.height() * 0.5 if sign.icon else 0)
            below = room.adjusted(0, picture.height(), 0, 0)
            write_words = self._on_paper.write if self._on_paper else write_to_fit
            write_words(painter, below, sign.words, 20, words_ink, True)
        radius = picture.height() / 2
        if sign.icon == "rosette":
            emblems.paint_rosette(painter, picture.center(), radius, self._ink_saving)
        elif sign.icon == "star":
            emblems.paint_star(painter, picture.center(), 0.8 * radius, ink)
        elif sign.icon:
            inset = 0.2 * radius
            paint_icon(painter, sign.icon, picture.adjusted(inset, inset, -inset, -inset), ink)

    def _pointer(self, tile: Tile) -> tuple[complex, QColor] | None:
        """The way on and its colour, where a seat joins the ring or turns for home."""
        track = self._arms.track
        for arm, square in tile.squares.items():
            if self._style != "lanes" and square in (track.first, track.last):
                step = np.diff(self._arms.arms[arm].centres[square : square + 2])
                return directions(step)[0], self._colours[arm]
        return None

    def _paint_number(
        self, painter: QPainter, room: QRectF, square: int, fill: QColor, taken: bool
    ) -> None:
        """Quietly, by the first seat's count: in a corner, or else in a free middle."""
        ink = mixed(fill, _LINE if fill.lightness() > 110 else _WHITE, 0.65)
        if self._style == "lanes":
            size = max(14, self._on_paper.least) if self._on_paper else 14
            write(painter, room.adjusted(1, -1, 0, size - 82), str(square), font(size, True), ink)
        elif self._style == "tiles" and len(self._colours) == 4:
            write(painter, room.adjusted(-3, -4, 0, -60), str(square), font(27, True), ink)
        elif not taken:
            write(painter, room, str(square), font(26, True), ink, CENTRE)

    def _ink(self, fill: QColor) -> QColor:
        return mixed(fill, _LINE, 0.7) if fill.lightness() > 130 else _WHITE
