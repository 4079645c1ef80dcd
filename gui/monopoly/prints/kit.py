"""Monopoly to print: the board, rules and pieces, title deeds, cards and money."""

from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.banknotes import bank_notes
from core.monopoly.board.parts import LEVELS, AnyCard, Deed, Money, Street, Utility
from core.monopoly.text.rulebook import instruction, rulebook
from core.words import money, one_line
from gui.board.scene import CELL
from gui.export.cutouts import add_cutouts, add_heading, add_pawns, add_spinner, card_pages
from gui.export.drawing import Drawing
from gui.export.paper import INK, MM, MUTED, Flow, Kit, Setup
from gui.export.poster import Poster, board_drawing
from gui.kit.icons import paint_icon
from gui.kit.paint import LEFT, RIGHT, Paint, pen, shape, width_of, write_to_fit
from gui.kit.theme import font, ink_on
from gui.monopoly.art import MonopolyArt
from gui.monopoly.art.emblems import deck_emblem, emblem

_DEED, _CARD, _NOTE = QSizeF(56, 82) * MM, QSizeF(84, 55) * MM, QSizeF(84, 42) * MM
_BUILDING = QSizeF(10, 10) * MM
_NOTE_COLOURS = (
    "#e3e0d5",
    "#f8c3d4",
    "#fbe98f",
    "#b9e4b4",
    "#b5dcf5",
    "#e9cfae",
    "#ffbd7a",
    "#d3b8f5",
)


def monopoly_kit(board: MonopolyBoard, setup: Setup) -> Kit:
    art = MonopolyArt(board, printed=True, ink_saving=setup.ink_saving)
    sheets = setup.sheets or ((2, 2) if setup.paper == "a3" else (3, 2))
    poster = Poster(board_drawing(art), setup.size, sheets, _seams(art))
    members = [index for group in board.members.values() for index in group]
    members.sort(key=lambda index: not isinstance(board.squares[index], Street))
    deeds = [partial(_paint_deed, board, index, setup) for index in members]
    cards = [
        partial(_paint_card, board, deck, card, setup)
        for deck, cards in board.decks.items()
        for card in cards
    ]
    notes = [
        partial(_paint_note, board, value, QColor(_NOTE_COLOURS[kind % len(_NOTE_COLOURS)]), setup)
        for kind, (value, number) in enumerate(bank_notes(board).items())
        for _ in range(number)
    ]
    kit = {
        "board": poster.pages(),
        "rules": _rules(board, setup, poster.scale * CELL),
        "deeds": card_pages(deeds, _DEED, setup, board.title, "Title deeds"),
        "cards": card_pages(cards, _CARD, setup, board.title, "Cards"),
        "money": card_pages(notes, _NOTE, setup, board.title, "Money"),
    }
    return {part: pages for part, pages in kit.items() if pages}


def _seams(art: MonopolyArt) -> tuple[list[float], list[float]]:
    """Across and down, the lines between squares that cut no name on either side of the board."""
    boxes = [art.box(square).translated(-art.bounds.topLeft()) for square in art.squares]

    def between(spans: list[tuple[float, float]]) -> list[float]:
        starts = sorted({start for start, _ in spans})[1:]
        return [at for at in starts if not any(start + 3 < at < end - 3 for start, end in spans)]

    return (
        between([(box.left(), box.right()) for box in boxes]),
        between([(box.top(), box.bottom()) for box in boxes]),
    )


def card_drawing(board: MonopolyBoard, deck: str, card: AnyCard) -> Drawing:
    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(QPointF(), _CARD), QColor("white"))
        _paint_card(board, deck, card, Setup(), painter)

    return Drawing(_CARD, paint)


def _rules(board: MonopolyBoard, setup: Setup, square: float) -> list[Drawing]:
    flow = Flow(setup.size, board.title)
    flow.text(board.title, 24, bold=True, gap=12)
    for heading, paragraph in rulebook(board).items():
        flow.text(heading, 14, bold=True, gap=3)
        flow.text(paragraph, 12, gap=16)
    flow.turn()
    add_pawns(flow, setup, square)
    streets = sum(isinstance(square, Street) for square in board.squares)
    houses, hotels = (
        min(board.rules.house_supply, 4 * streets),
        min(board.rules.hotel_supply, streets),
    )
    buildings: list[Paint] = [partial(_paint_building, "house", QColor("#0b7a3e"), setup)] * houses
    buildings += [partial(_paint_building, "hotel", QColor("#c81e32"), setup)] * hotels
    if buildings:
        add_heading(flow, "Houses and hotels", "They lie on a street's band.", _BUILDING.height())
        add_cutouts(flow, buildings, _BUILDING)
    add_spinner(flow, board.dice, setup)
    return flow.pages()


def _paint_building(icon: str, colour: QColor, setup: Setup, painter: QPainter) -> None:
    box = QRectF(QPointF(), _BUILDING)
    painter.fillRect(box, setup.fill(colour))
    paint_icon(painter, icon, _inset(box, 4), colour if setup.ink_saving else QColor("white"))


def _inset(box: QRectF, by: float) -> QRectF:
    return box.adjusted(by, by, -by, -by)


def _paint_deed(board: MonopolyBoard, index: int, setup: Setup, painter: QPainter) -> None:
    deed, mark = board.deeds[index], emblem(board, index)
    frame = _inset(QRectF(QPointF(), _DEED), 3 * MM)
    shape(painter, None, pen(INK, 1))
    painter.drawRoundedRect(frame, 6, 6)
    inside = _inset(frame, 5)
    head, ground = QRectF(inside.topLeft(), QSizeF(inside.width(), 52)), setup.fill(mark.colour)
    shape(painter, ground, pen(mark.colour, 3))
    painter.drawRoundedRect(_inset(head, 1.5), 2, 2)
    group, name = one_line(deed.group), one_line(deed.name)
    write_to_fit(painter, head.adjusted(5, 4, -5, -37), group, 8, ink_on(ground))
    write_to_fit(painter, head.adjusted(5, 14, -5, -3), name, 14, ink_on(ground), bold=True)
    costs = {"Price": deed.price, "Mortgage": deed.price / 2}
    if isinstance(deed, Street):
        costs["House or hotel"] = deed.house_cost
    foot = inside.adjusted(3, inside.height() - 12 * len(costs) - 1, -3, -1)
    lines = {name: money(board.currency, amount) for name, amount in costs.items()}
    _paint_lines(painter, foot, lines, 8, MUTED)
    painter.setPen(pen(MUTED, 0.5))
    painter.drawLine(QLineF(foot.topLeft(), foot.topRight()).translated(0, -4))
    body = QRectF(QPointF(foot.left(), head.bottom() + 6), foot.topRight() - QPointF(0, 8))
    rents = _rents(board, deed)
    if len(rents) <= 4:
        mark.paint(painter, QRectF(body.left(), body.top() + 4, body.width(), 44))
        body.adjust(0, 54, 0, 0)
    _paint_lines(painter, body, rents, 10, INK)


def _rents(board: MonopolyBoard, deed: Deed) -> dict[str, str]:
    rents = [money(board.currency, amount) for amount in deed.scale]
    if isinstance(deed, Street):
        built = [f"With {level}" for level in (*LEVELS[1:-1], "a hotel")]
        bare = {"Rent": rents[0], "Whole group": money(board.currency, 2 * deed.rent[0])}
        return bare | dict(zip(built, rents[1:], strict=True))
    if isinstance(deed, Utility):
        roll = "a new roll" if board.rules.utility_roll == "fresh" else "the roll"
        rents = [f"{rent} × {roll}" for rent in rents]
    owned = range(1, len(board.members[deed.group]) + 1)
    return {"Rent" if n == 1 else f"Owning {n}": rents[n - 1] for n in owned}


def _paint_lines(
    painter: QPainter, area: QRectF, lines: dict[str, str], size: int, ink: QColor
) -> None:
    height = min(area.height() / len(lines), 1.7 * size)
    size = max(min(size, int(height / 1.25)), 3)
    for number, (name, amount) in enumerate(lines.items()):
        line = QRectF(area.left(), area.top() + number * height, area.width(), height)
        taken = min(width_of(amount, font(size, True)) + 2, 0.65 * line.width())
        write_to_fit(painter, line.adjusted(0, 0, -taken - 2, 0), name, size, ink, align=LEFT)
        write_to_fit(
            painter, line.adjusted(line.width() - taken, 0, 0, 0), amount, size, ink, True, RIGHT
        )


def _paint_card(
    board: MonopolyBoard, deck: str, card: AnyCard, setup: Setup, painter: QPainter
) -> None:
    mark, frame = deck_emblem(board, deck), _inset(QRectF(QPointF(), _CARD), 3 * MM)
    shape(painter, setup.fill(mark.colour), pen(mark.colour, 2))
    painter.drawRoundedRect(frame, 9, 9)
    side = QRectF(frame.left() + 4, frame.top(), 62, frame.height())
    paint_icon(painter, mark.icon, side.adjusted(8, 30, -8, -62), INK)
    write_to_fit(painter, side.adjusted(0, 80, 0, -26), deck, 10, INK, bold=True)
    panel = frame.adjusted(70, 4, -4, -4)
    shape(painter, QColor("white"))
    painter.drawRoundedRect(panel, 6, 6)
    words = _inset(panel, 9)
    if card.text:
        write_to_fit(painter, words.adjusted(0, 0, 0, -42), card.text, 14, INK, bold=True)
        words.setTop(words.bottom() - 38)
    write_to_fit(
        painter, words, instruction(board, card), 10 if card.text else 13, INK, not card.text
    )


def _paint_note(
    board: MonopolyBoard, value: Money, colour: QColor, setup: Setup, painter: QPainter
) -> None:
    frame, dark = _inset(QRectF(QPointF(), _NOTE), 2.5 * MM), colour.darker(290)
    shape(painter, setup.fill(colour), pen(colour, 3))
    painter.drawRoundedRect(_inset(frame, 1.5), 4, 4)
    inside, words = _inset(frame, 7), money(board.currency, value)
    shape(painter, None, pen(dark, 0.8))
    painter.drawRoundedRect(inside, 3, 3)
    middle = inside.adjusted(48, 20, -48, -22)
    shape(painter, QColor("white"), pen(dark, 0.8))
    painter.drawRoundedRect(middle, middle.height() / 2, middle.height() / 2)
    write_to_fit(painter, middle.adjusted(10, 2, -10, -2), words, 34, dark, bold=True)
    for left in (inside.left() + 10, inside.right() - 38):
        paint_icon(painter, "bank", QRectF(left, middle.top(), 28, middle.height()), dark)
    for align in (LEFT, RIGHT):
        write_to_fit(
            painter, inside.adjusted(6, 3, -6, 18 - inside.height()), words, 11, dark, True, align
        )
    write_to_fit(
        painter, inside.adjusted(8, inside.height() - 20, -8, -3), board.title, 9, dark, True
    )
