"""A worksheet for one board: the board, a blank matrix and five questions, then the answers."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from core.about import NAME
from core.race.text.describe import rulebook
from core.race.text.exercises import Exercises
from core.words import one_line
from gui.export.appendix import add_key, rehearse
from gui.export.paper import INK, MUTED, Flow, Kit, Setup
from gui.kit.fractions import fitting_size, write_fraction
from gui.kit.paint import CENTRE, RIGHT, TOP_LEFT, height_of, pen, write
from gui.kit.small_print import SmallPrint
from gui.kit.theme import LIGHT, font
from gui.race.art import RaceArt

_CELL_WIDTH, _CELL_HEIGHT, _EDGE = 40, 25, 30
_GAP, _BOARD, _LARGE_BOARD = 14, 215, 333
_LEAST_TO_WRITE = 16  # the room under a question


def worksheet(sheet: Exercises, setup: Setup) -> Kit:
    return {
        "questions": _questions(sheet, setup).pages(),
        "answers": _answers(sheet, setup).pages(),
    }


def _begin(sheet: Exercises, setup: Setup, what: str) -> Flow:
    title = f"{one_line(sheet.board.title, 60)}: {what}"
    flow = Flow(setup.size, title, f"Made with {NAME}")
    flow.text(title, 18, bold=True, gap=10)
    return flow


def _questions(sheet: Exercises, setup: Setup) -> Flow:
    flow = _begin(sheet, setup, "worksheet")
    rules = "\n".join([*rulebook(sheet.board), "", "Imagine one player, playing alone."])
    texts = [f"{n}.  {each.question}" for n, each in enumerate(sheet.exercises, 1)]
    matrix = _EDGE / 2 + _CELL_HEIGHT * len(sheet.rows) + 12
    needed = matrix + sum(height_of(text, font(11), flow.room.width()) for text in texts) + 6
    # A large board is drawn larger, as far as that leaves the questions on the same page.
    spare = flow.room.height() - needed - _LEAST_TO_WRITE * (len(texts) - 1) - 12
    side = _BOARD if sheet.board.squares <= 36 else min(max(spare, _BOARD), _LARGE_BOARD)
    small = SmallPrint()
    scale = RaceArt(sheet.board).fitted(QRectF(0, 0, side, side)).m11()
    art = RaceArt(sheet.board, setup.ink_saving, small.at(scale))
    rehearse(lambda painter: art.paint(painter, LIGHT))
    column = flow.room.width() - side - _GAP
    key = "; ".join(f"{letter} is {text}" for text, letter in small.key.items())
    with_key = f"{rules}\n{key}."
    has_key_beside = bool(small.key) and height_of(with_key, font(10), column) <= side
    if has_key_beside:
        rules = with_key
    words = height_of(rules, font(10), column)
    room = flow.take(min(max(side, words), flow.room.height()), gap=10)

    def paint_top(painter: QPainter) -> None:
        beside = room.adjusted(side + _GAP, 0, 0, 0)
        write(painter, beside, rules, font(10), INK, TOP_LEFT, wrap=True)
        painter.setTransform(art.fitted(QRectF(room.left(), room.top(), side, side)), combine=True)
        art.paint(painter, LIGHT)

    flow.add(paint_top)
    to_write = min(max((flow.room.height() - needed) / (len(texts) - 1), _LEAST_TO_WRITE), 60)
    for index, text in enumerate(texts):
        flow.text(text, 11, gap=to_write if index else 3)
        if not index:
            _matrix(flow, sheet, filled=False)
    if not has_key_beside:
        add_key(flow, small, 10)
    return flow


def _answers(sheet: Exercises, setup: Setup) -> Flow:
    flow = _begin(sheet, setup, "answers")
    for number, each in enumerate(sheet.exercises, 1):
        flow.text(f"{number}.  {each.question}", 10, ink=MUTED, gap=3)
        flow.text(each.answer, 11, gap=3 if number == 1 else _GAP)
        if number == 1:
            _matrix(flow, sheet, filled=True)
    return flow


def _matrix(flow: Flow, sheet: Exercises, filled: bool) -> None:
    room = flow.take(_EDGE / 2 + _CELL_HEIGHT * len(sheet.rows), gap=9)
    flow.add(partial(_paint_matrix, sheet, room, filled))


def _paint_matrix(sheet: Exercises, room: QRectF, filled: bool, painter: QPainter) -> None:
    matrix, rows, columns = sheet.matrix, sheet.rows, sheet.columns
    left, top = room.left() + 2 * _EDGE, room.top() + _EDGE / 2
    width = min(_CELL_WIDTH, (room.right() - left) / len(columns))
    first, exact, size = QRectF(left, top, width, _CELL_HEIGHT), matrix.fractions, 0
    if exact:
        size = fitting_size((exact[row][column] for row in rows for column in columns), first)
    write(painter, QRectF(room.left(), room.top(), 54, 14), "from \\ to", font(9), MUTED, RIGHT)
    for across, column in enumerate(columns):
        heading = QRectF(left + across * width, room.top(), width, 14)
        write(painter, heading, matrix.labels[column], font(10, True), INK, CENTRE)
    for down, row in enumerate(rows):
        beside = QRectF(room.left(), top + down * _CELL_HEIGHT, 54, _CELL_HEIGHT)
        write(painter, beside, matrix.labels[row], font(10, True), INK, RIGHT)
        for across, column in enumerate(columns):
            cell, value = (
                first.translated(across * width, down * _CELL_HEIGHT),
                matrix.values[row, column],
            )
            painter.setPen(pen(MUTED, 0.5))
            painter.drawRect(cell)
            ink = INK if value else LIGHT.colour("faint")
            if filled and exact and size:
                write_fraction(painter, cell, exact[row][column], min(size, 9), ink)
            elif filled:
                write(painter, cell, f"{value:.3f}" if value else "0", font(8), ink, CENTRE)
