"""Monopoly to print: the board, rules and pieces, title deeds, cards and money."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from core.monopoly.board import MonopolyBoard
from core.monopoly.board.banknotes import bank_notes
from core.monopoly.board.parts import Money, Street
from core.monopoly.board.records import JAIL
from core.monopoly.text.rulebook import rulebook
from core.words import money
from gui.board.scene import CELL
from gui.export.appendix import add_house_rules, add_key, rehearse
from gui.export.cards import TwoSided, folded_pages, one_sided_pages
from gui.export.cutouts import add_cutouts, add_heading, add_pawns, inset
from gui.export.dice import add_dice
from gui.export.drawing import Drawing
from gui.export.paper import MM, Flow, Kit, Setup
from gui.export.poster import Poster, board_drawing
from gui.kit.icons import paint_icon
from gui.kit.paint import CENTRE, LEFT, RIGHT, Paint, pen, shape, write_to_fit
from gui.kit.small_print import SmallPrint
from gui.monopoly.art import MonopolyArt
from gui.monopoly.art.printed import PrintedArt
from gui.monopoly.prints import deeds
from gui.monopoly.prints.cards import card_size, deck_cards

_NOTE = QSizeF(84, 42) * MM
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
    small, title = SmallPrint(), board.title
    poster = board_poster(board, setup, small)
    titles = _title_deeds(board, setup, small)
    decks = {deck: deck_cards(board, deck, setup, small) for deck in board.decks}
    notes = {
        value: partial(_paint_note, board, value, kind, setup, small)
        for kind, value in enumerate(bank_notes(board))
    }
    cards = [*titles, *(card for deck in decks.values() for card in deck)]
    sides = [side for card in cards for side in (card.front, card.back)]
    rehearse(poster.drawing.paint, *sides, *notes.values())
    bank = [notes[value] for value, number in bank_notes(board).items() for _ in range(number)]
    kit = {
        "board": poster.pages(),
        "rules": _rules(board, setup, small),
        "pieces": _pieces(board, setup, poster.scale * CELL),
        "deeds": folded_pages(titles, deeds.SIZE, setup, title, "Title deeds"),
        "cards": [
            page
            for name, deck in decks.items()
            for page in folded_pages(deck, card_size(board, name), setup, title, "Cards")
        ],
        "money": one_sided_pages(bank, _NOTE, setup, title, "Money"),
    }
    return {part: pages for part, pages in kit.items() if pages}


def board_poster(board: MonopolyBoard, setup: Setup, small: SmallPrint) -> Poster:
    """The sheets are planned first, since the words on them depend on their scale and seams."""
    plain = MonopolyArt(board)
    sheets = setup.sheets or ((2, 2) if setup.paper == "a3" else (3, 2))
    plan = Poster(board_drawing(plain), setup.size, sheets, _seams(plain))
    art = PrintedArt(board, setup.ink_saving, small, plan.scale, plan.joins)
    return replace(plan, drawing=board_drawing(art))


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


def _title_deeds(board: MonopolyBoard, setup: Setup, small: SmallPrint) -> list[TwoSided]:
    squares = [index for group in board.members.values() for index in group]
    squares.sort(key=lambda index: not isinstance(board.squares[index], Street))
    titles = [deeds.TitleDeed(board, square, setup, small) for square in squares]
    return [TwoSided(each.paint_front, each.paint_back) for each in titles]


def _rules(board: MonopolyBoard, setup: Setup, small: SmallPrint) -> list[Drawing]:
    flow = Flow(setup.size, board.title)
    flow.text(board.title, 24, bold=True, gap=12)
    for heading, paragraph in rulebook(board).items():
        name = board.squares[board.jail].name if heading == JAIL else heading
        flow.need(90)
        flow.text(name or heading, 14, bold=True, gap=2)
        flow.text(paragraph.replace("\n", " "), 11, gap=14)
    add_house_rules(flow, board, 11)
    add_key(flow, small, 11)
    return flow.pages()


def _pieces(board: MonopolyBoard, setup: Setup, square: float) -> list[Drawing]:
    flow = Flow(setup.size, board.title)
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
    add_dice(flow, board.dice, setup)
    return flow.pages()


def _paint_building(icon: str, colour: QColor, setup: Setup, painter: QPainter) -> None:
    box = QRectF(QPointF(), _BUILDING)
    painter.fillRect(box, setup.fill(colour))
    paint_icon(painter, icon, inset(box, 4), colour if setup.ink_saving else QColor("white"))


def _paint_note(
    board: MonopolyBoard,
    value: Money,
    kind: int,
    setup: Setup,
    small: SmallPrint,
    painter: QPainter,
) -> None:
    colour = QColor(_NOTE_COLOURS[kind % len(_NOTE_COLOURS)])
    frame, dark = inset(QRectF(QPointF(), _NOTE), 2.5 * MM), colour.darker(290)
    shape(painter, setup.fill(colour), pen(colour, 3))
    painter.drawRoundedRect(inset(frame, 1.5), 4, 4)
    inside, words = inset(frame, 7), money(board.currency, value)
    shape(painter, None, pen(dark, 0.8))
    painter.drawRoundedRect(inside, 3, 3)
    middle = inside.adjusted(48, 20, -48, -22)
    shape(painter, QColor("white"), pen(dark, 0.8))
    painter.drawRoundedRect(middle, middle.height() / 2, middle.height() / 2)
    small.write(painter, middle.adjusted(10, 2, -10, -2), words, 34, dark, bold=True)
    for left in (inside.left() + 10, inside.right() - 38):
        paint_icon(painter, "bank", QRectF(left, middle.top(), 28, middle.height()), dark)
    top = QRectF(inside.left() + 6, inside.top() + 3, inside.width() / 2 - 8, 15)
    ornaments = (
        (top, words, 11, LEFT),
        (top.translated(top.width() + 4, 0), words, 11, RIGHT),
        (inside.adjusted(8, inside.height() - 20, -8, -2), board.title, 9, CENTRE),
    )
    for area, text, size, align in ornaments:
        if small.fits(text, area, bold=True):
            write_to_fit(painter, area, text, size, dark, True, align, least=small.least)
