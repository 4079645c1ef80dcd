"""A race game to print: its board, rules, pawns, spinner and cards."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.race.board import Card, EventCard, RaceBoard
from core.race.text.describe import card_effect, rulebook
from core.words import one_line, sentence
from gui.board.scene import CELL
from gui.export.cutouts import add_pawns, add_spinner, card_pages
from gui.export.paper import INK, MM, MUTED, Flow, Kit, Setup
from gui.export.poster import Poster, board_drawing
from gui.kit.colours import colour_of
from gui.kit.icons import paint_icon
from gui.kit.paint import pen, shape, write_to_fit
from gui.kit.theme import ink_on
from gui.race.art import RaceArt

_CARD = QSizeF(44, 63) * MM
_LEAST_SHARE = 0.84  # of its best size, to which a board shrinks to share its sheet


def race_kit(board: RaceBoard, setup: Setup) -> Kit:
    drawing = board_drawing(RaceArt(board, setup.ink_saving, on_paper=True), titled=True)
    sheets, paper = setup.sheets or (1, 1), setup.size
    poster = Poster(drawing, paper, sheets)
    best = poster.scale
    small = min(best * CELL, 17 * MM)  # pawns that share the sheet must leave room for the board
    flow = Flow(paper, board.title)
    _add_rules(flow, board, setup, 10, small)
    # What the rules leave of a sheet. The gap after them will be the gap under the board.
    room = QSizeF(flow.room.width(), flow.room.height() if len(flow.pages()) == 1 else 0)
    shared = min(room.width() / drawing.size.width(), room.height() / drawing.size.height())
    flow = Flow(paper, board.title)
    if sheets == (1, 1) and shared >= _LEAST_SHARE * best:
        flow.picture(drawing, shared * drawing.size.height(), gap=5 * MM)
        _add_rules(flow, board, setup, 10, small)
        kit = {"board": flow.pages()}
    else:
        flow.text(board.title, 24, bold=True, gap=12)
        _add_rules(flow, board, setup, 12, best * CELL)
        kit = {"board": poster.pages(), "rules": flow.pages()}
    kinds: list[Card | EventCard] = [*board.cards, *board.events]
    cards = [partial(_paint_card, board, card, setup) for card in kinds for _ in range(card.count)]
    if cards:
        kit["cards"] = card_pages(cards, _CARD, setup, board.title, "Cards")
    return kit


def _add_rules(flow: Flow, board: RaceBoard, setup: Setup, size: int, square: float) -> None:
    flow.text("How to play", size + 2, bold=True, gap=3)
    lines = rulebook(board)
    for paragraph in lines if size > 10 else [" ".join(lines)]:
        flow.text(paragraph, size)
    flow.take(0, gap=size / 2)
    add_pawns(flow, setup, square)
    add_spinner(flow, board.dice, setup)


def _paint_card(board: RaceBoard, card: Card | EventCard, setup: Setup, painter: QPainter) -> None:
    """A picture comes first, for players who cannot read yet."""
    event = isinstance(card, EventCard)
    frame = QRectF(QPointF(), _CARD).adjusted(3 * MM, 3 * MM, -3 * MM, -3 * MM)
    accent = QColor("#7c5cd6" if event else "#33415c")
    shape(painter, setup.fill(QColor("#f3eefe" if event else "#fffaf0")), pen(accent, 1.5))
    painter.drawRoundedRect(frame, 8, 8)
    inside = frame.adjusted(6, 6, -6, -6)
    if event:
        write_to_fit(
            painter, inside.adjusted(0, 0, 0, 12 - inside.height()), "Event", 9, accent, True
        )
        inside.adjust(0, 12, 0, 0)
    height = 44 if card.text else 100 - 14 * event
    picture = QRectF(inside.left(), inside.top() + 2, inside.width(), height)
    _paint_picture(painter, board, card, picture, accent)
    words = inside.adjusted(0, height + 6, 0, 0)
    if card.text:
        write_to_fit(painter, words.adjusted(0, 0, 0, -26), card.text, 12, INK, bold=True)
        words.setTop(words.bottom() - 24)
    size, ink = (9, MUTED) if card.text else (14, INK)
    write_to_fit(painter, words, _instruction(board, card), size, ink, bold=not card.text)


def _paint_picture(
    painter: QPainter, board: RaceBoard, card: Card | EventCard, area: QRectF, ink: QColor
) -> None:
    side = min(area.height(), 62)
    box = QRectF(0, 0, side, side)
    box.moveCenter(area.center())
    if isinstance(card, Card) and card.colour:
        shown, colour = card.steps if card.steps <= 2 else 1, colour_of(card.colour)
        side = min(side, area.height() / shown - 3 * shown)
        shape(painter, colour, pen(colour.darker(140), 1))
        for index in range(shown):
            middle = area.center() + QPointF(0, (index - (shown - 1) / 2) * (side + 6))
            painter.drawRoundedRect(
                QRectF(middle - QPointF(side, side) / 2, QSizeF(side, side)), 7, 7
            )
        if shown < card.steps:
            write_to_fit(painter, box, f"×{card.steps}", 28, ink_on(colour), bold=True)
    elif card.to in board.icons:
        paint_icon(painter, board.icons[card.to or 0], box, ink)
    elif card.to:
        shape(painter, QColor("white"), pen(ink, 2))
        painter.drawRoundedRect(box, 7, 7)
        write_to_fit(painter, box.adjusted(4, 4, -4, -4), str(card.to), 30, ink, bold=True)
    elif card.move:
        write_to_fit(painter, area, f"{card.move:+}".replace("-", "−"), 48, ink, bold=True)
    elif isinstance(card, EventCard) and (card.miss or card.again):
        paint_icon(painter, "miss" if card.miss else "again", box, ink)
    else:
        paint_icon(painter, "start" if card.to == 0 else "smile", box, ink)


def _instruction(board: RaceBoard, card: Card | EventCard) -> str:
    if isinstance(card, Card) and (card.colour or "").startswith("#"):
        return ""  # a colour with no name
    place = board.labels.get(card.to or 0)
    return sentence(card_effect(card)) + (f": {one_line(place)}" if place else "")
