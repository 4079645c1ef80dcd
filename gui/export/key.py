"""The key to the letters that stand in for words which had no room."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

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


def add_key(flow: Flow, small: SmallPrint, size: int) -> None:
    if not small.key:
        return
    flow.take(0, gap=size / 2)
    flow.need(6 * size)
    flow.text("Key", size + 2, bold=True, gap=0)
    flow.text("A letter in a ring stands for these words.", 9, ink=MUTED)
    for text, letter in small.key.items():
        flow.need(2 * size)
        _add_letter(flow, letter, size)
        flow.text(text, size, gap=3, indent=2.4 * size)


def _add_letter(flow: Flow, letter: str, size: int) -> None:
    beside = QRectF(flow.room.left(), flow.room.top(), 2 * size, 1.2 * size)
    flow.add(lambda painter: paint_letter(painter, beside, letter, size - 1))
