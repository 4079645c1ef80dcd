"""A race game to print: its board, rules, pawns, spinners and cards."""

from dataclasses import replace

from core.race.board import RaceBoard
from core.race.drawing.shapes import arms_of
from core.race.text.describe import rulebook
from gui.board.scene import CELL
from gui.export.appendix import add_house_rules, add_key, rehearse
from gui.export.cards import folded_pages
from gui.export.cutouts import add_pawns
from gui.export.dice import add_dice
from gui.export.drawing import Drawing
from gui.export.paper import MM, Flow, Kit, Setup
from gui.export.poster import Poster, board_drawing
from gui.kit.small_print import LEAST_POINTS, SmallPrint
from gui.kit.theme import SEATS
from gui.race.art import RaceArt
from gui.race.prints.cards import decks_of

_LEAST_SHARE = 0.84  # of its best size, to which a board shrinks to share its sheet
_USUAL_SEATS = 4
_MOST_SHEETS = 10  # each way
_FOR_SEVERAL_PAWNS = 14 * MM  # the least width of a square


def race_kit(board: RaceBoard, setup: Setup) -> Kit:
    plan = _plan(board, setup)
    ways = (False, True) if plan.sheets == (1, 1) else ()
    shared = next(filter(None, (_with_its_rules(board, setup, plan, way) for way in ways)), None)
    kit, small, scale = shared or _apart_from_its_rules(board, setup, plan)
    kit["pieces"] = _pieces(board, setup, scale * CELL)
    kit["cards"] = [
        page
        for deck in decks_of(board, setup, small)
        for page in folded_pages(deck.cards(), deck.size, setup, board.title, "Cards")
    ]
    return {part: pages for part, pages in kit.items() if pages}


def _plan(board: RaceBoard, setup: Setup) -> Poster:
    """Unless told otherwise, on the fewest sheets that are large enough to play on."""
    art = RaceArt(board)
    plan = Poster(board_drawing(art, titled=True), setup.size, setup.sheets or (1, 1))
    if setup.sheets:
        return plan
    some = range(1, _MOST_SHEETS + 1)
    for sheets in sorted({across * down for across in some for down in some}):
        ways = [(n, sheets // n) for n in some if sheets % n == 0 and sheets // n in some]
        plan = max((replace(plan, sheets=way) for way in ways), key=lambda each: each.scale)
        if _is_large_enough(board, plan.scale):
            break
    return plan


def _is_large_enough(board: RaceBoard, scale: float) -> bool:
    """To read the last square's number, which has about 68 units, and to pick among pawns."""
    legible = min(24, 68 // len(str(board.squares))) * scale >= LEAST_POINTS
    return legible and (board.pawns == 1 or scale * CELL >= _FOR_SEVERAL_PAWNS)


def _lettered(board: RaceBoard, setup: Setup, scale: float) -> tuple[Drawing, SmallPrint]:
    """The board, and the key of the whole kit, for printing at this scale or a larger one."""
    small = SmallPrint()
    drawing = board_drawing(RaceArt(board, setup.ink_saving, small.at(scale)), titled=True)
    if board.labels:
        rehearse(drawing.paint)
    decks = decks_of(board, setup, small)
    rehearse(*(card.front for deck in decks for card in deck.cards()))
    return drawing, small


def _with_its_rules(
    board: RaceBoard, setup: Setup, plan: Poster, run_on: bool
) -> tuple[Kit, SmallPrint, float] | None:
    """None if they would cost the board too much of its size, or any of its words."""
    drawing, small = _lettered(board, setup, plan.scale)
    rules = [" ".join(rulebook(board))] if run_on else rulebook(board)
    trial = Flow(setup.size, board.title)
    _add_rules(trial, board, rules, small, 10)
    room, gap = trial.room, 5 * MM
    scale = min(room.width() / drawing.size.width(), (room.height() - gap) / drawing.size.height())
    if len(trial.pages()) > 1 or scale < _LEAST_SHARE * plan.scale:
        return None
    drawing, smaller = _lettered(board, setup, scale)
    spoilt = _is_large_enough(board, plan.scale) and not _is_large_enough(board, scale)
    if spoilt or smaller.key != small.key:
        return None
    flow = Flow(setup.size, board.title)
    flow.picture(drawing, scale * drawing.size.height(), gap)
    _add_rules(flow, board, rules, small, 10)
    return {"board": flow.pages()}, small, scale


def _apart_from_its_rules(
    board: RaceBoard, setup: Setup, plan: Poster
) -> tuple[Kit, SmallPrint, float]:
    drawing, small = _lettered(board, setup, plan.scale)
    flow = Flow(setup.size, board.title)
    flow.text(board.title, 24, bold=True, gap=12)
    _add_rules(flow, board, rulebook(board), small, 12)
    kit = {"board": replace(plan, drawing=drawing).pages(), "rules": flow.pages()}
    return kit, small, plan.scale


def _add_rules(
    flow: Flow, board: RaceBoard, paragraphs: list[str], small: SmallPrint, size: int
) -> None:
    flow.text("How to play", size + 2, bold=True, gap=3)
    for paragraph in paragraphs:
        flow.text(paragraph, size, gap=8 if size > 10 else 3)
    add_house_rules(flow, board, size)
    add_key(flow, small, size)


def _pieces(board: RaceBoard, setup: Setup, square: float) -> list[Drawing]:
    """There is a seat for each arm. Otherwise single pawns come in every colour to choose from."""
    flow = Flow(setup.size, board.title)
    arms = arms_of(board)
    seats = len(SEATS) if board.pawns == 1 else max(board.players, _USUAL_SEATS)
    add_pawns(flow, setup, square, len(arms.arms) if arms else seats, board.pawns)
    for dice in () if board.cards else board.kinds_of_dice:
        add_dice(flow, dice, setup, only_totals=not board.rules.openings)
    return flow.pages()
