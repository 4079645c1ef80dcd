"""What follows the rules of any game: its house rules, and the key to words that had no room."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from core.board import Board
from gui.export.paper import MUTED, Flow
from gui.kit.paint import Paint, saved
from gui.kit.small_print import SmallPrint, paint_letter


def rehearse(*paints: Paint) -> None:
    """Paint on nothing, so that the key is complete before its page is laid out."""
    nothing = QImage(1, 1, QImage.Format.Format_RGB32)
    with QPainter(nothing) as painter:
        for paint in paints:
            with saved(painter):
                paint(painter)


def add_house_rules(flow: Flow, board: Board, size: int) -> None:
    if not board.house_rules:
        return
    _add_heading(flow, "House rules", "How this game differs from the one in the box.", size)
    for rule in board.house_rules:
        flow.text(f"•  {rule.words}", size, gap=2)


def add_key(flow: Flow, small: SmallPrint, size: int) -> None:
    if not small.key:
        return
    _add_heading(flow, "Key", "A letter in a ring stands for these words.", size)
    for text, letter in small.key.items():
        flow.need(2 * size)
        _add_letter(flow, letter, size)
        flow.text(text, size, gap=3, indent=2.4 * size)


def _add_heading(flow: Flow, heading: str, meaning: str, size: int) -> None:
    flow.take(0, gap=size / 2)
    flow.need(6 * size)
    flow.text(heading, size + 2, bold=True, gap=0)
    flow.text(meaning, 9, ink=MUTED)


def _add_letter(flow: Flow, letter: str, size: int) -> None:
    beside = QRectF(flow.room.left(), flow.room.top(), 2 * size, 1.2 * size)
    flow.add(lambda painter: paint_letter(painter, beside, letter, size - 1))
