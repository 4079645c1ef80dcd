"""One record for each rule of a race, in the order of the inspector, the sheet and the caption."""

from itertools import permutations

from ...rules import Amount, OneOf, Rule, Switch, WholeNumbers, clashing, require_records
from ...words import count, listed
from . import sentences, typed
from .keys import DRAWN, ONE_DIE, PIECES, RaceKeys
from .parts import MAX_PAWNS, MAX_TRIES, RaceRules, Ring
from .traits import CARDS, CHOICE_OF_DICE, FORKS, RING, SEVERAL_PAWNS, START_ON_1

RaceRule = Rule[RaceKeys]

# The sections of the inspector, and the paragraphs of the rules sheet.
MAIN, MORE, TRACK = "Rules", "More rules", "The track"
MOVING, ENTERING, JUMPING, AGAIN = "moving", "entering", "jumping", "again"
SHARING, MEETING, WINNING = "sharing", "meeting", "winning"

_SECONDS = Amount(0.1, 3600, decimals=1, suffix=" s")
_DUTIES = {"clear": "clear square 1", "enter": "enter", "bump": "bump"}
_ORDERS_OF_DUTIES = {
    duties: f"Must {', '.join(_DUTIES[duty] for duty in duties)}" if duties else "No move is forced"
    for number in range(len(_DUTIES) + 1)
    for duties in permutations(_DUTIES, number)
}


def _several_pawns(board: RaceKeys) -> bool:
    return board.pawns > 1


def _totals(words: str, totals: tuple[int, ...]) -> str:
    return f"{words} {listed(totals, 'or')}" if totals else ""


def _entering_rule(board: RaceKeys) -> str:
    totals = board.rules.enter_on
    return f"Need a {listed(totals, 'or')} to enter" if totals else "Enter on any roll"


def _tries_rule(board: RaceKeys) -> str:
    tries = board.rules.tries
    return f"Allow {tries} tries to enter" if tries > 1 else "Only one try to enter"


def _counted(things: int, noun: str) -> str:
    return count(things, noun) if things else ""


def _common_that_fits(board: RaceKeys, ring: Ring | None) -> dict[str, object]:
    first, last = board.common_squares
    too_many = ring and last - first >= ring.places
    return {"common": (first, first + ring.places - 1)} if ring and too_many else {}


RULES = (
    RaceRule(
        "dice_to_choose",
        "Choose from",
        typed.KINDS_OF_DICE,
        MAIN,
        MOVING,
        sentence=sentences.dice_to_choose,
        needs=lambda board: board.dice_to_choose,
        brings=lambda board, kinds: {"dice": ONE_DIE, "cards": ()} if kinds else {},
        clashes=clashing("a choice of dice (dice_to_choose)", CARDS),
    ),
    RaceRule(
        "rules.deck",
        "A used card",
        OneOf({"through": "Is laid aside", "replace": "Is put back"}),
        MAIN,
        MOVING,
        sentence={
            "through": "Lay used cards aside, and shuffle them when the deck runs out.",
            "replace": "Shuffle each card back in after use.",
        },
        caption={"replace": "each card put back"},
        needs=lambda board: board.cards,
    ),
    RaceRule(
        "pawns",
        "Pawns each",
        Amount(1, MAX_PAWNS),
        MAIN,
        MOVING,
        sentence=sentences.pawns,
        caption=lambda board: f"{board.pawns} pawns each" if board.pawns > 1 else "",
        brings=lambda board, pawns: {"rules.begin_out": min(board.rules.begin_out, pawns)},
        as_house_rule=lambda board: f"Play with {count(board.pawns, 'pawn')} each",
        import_words="pawn token piece counter pion figur figuren ficha",
    ),
    RaceRule(
        "rules.finish",
        "Finish",
        OneOf(
            {
                "exact": "Exact roll",
                "overshoot": "Passing wins",
                "bounce": "Bounce back",
                "reroll": "Throw again",
            }
        ),
        MAIN,
        WINNING,
        sentence=sentences.winning,
        caption={
            "exact": "exact finish",
            "overshoot": "passing the end wins",
            "bounce": "bounce back from the end",
            "reroll": "throw again if too many",
        },
        as_house_rule={
            "exact": "Require an exact finish",
            "overshoot": "Let passing the end win",
            "bounce": "Bounce back from the end",
            "reroll": "Throw again if it is too many",
        },
        clashes=clashing("bouncing back from the end (bounce)", CARDS, value="bounce")
        + clashing("throwing again at the end (reroll)", CARDS, value="reroll"),
    ),
    RaceRule(
        "rules.home",
        "To win",
        OneOf({"all": "Get all home", "first": "Get one home", "row": "Fill the last row"}),
        MAIN,
        caption={"first": "first pawn home wins", "row": "a row at home"},
        as_house_rule={"first": "The first pawn home wins", "all": "Every pawn must come home"},
        needs=_several_pawns,
        brings=lambda board, home: {"rules.own": "block"} if home == "row" else {},
    ),
    RaceRule(
        "rules.start",
        "Start",
        OneOf({0: "Off the board", 1: "On square 1"}),
        MORE,
        caption={1: "start on 1"},
    ),
    RaceRule(
        "rules.chain",
        "One jump leads into the next",
        Switch(),
        MORE,
        JUMPING,
        sentence={True: "If that brings you to the start of another, take that too."},
        caption={True: "chained jumps"},
        needs=lambda board: board.jumps,
    ),
    RaceRule(
        "rules.meet",
        "Landing on someone",
        OneOf(
            {
                "share": "Both stay",
                "bump": "Bump to start",
                "swap": "Swap places",
                "block": "Not allowed",
            }
        ),
        MAIN,
        MEETING,
        sentence=sentences.meet,
        caption={"bump": "bumping", "swap": "swapping", "block": "blocking"},
        as_house_rule={
            "share": "Let players share a square",
            "bump": "Send back whoever you land on",
            "swap": "Swap places with whoever you land on",
            "block": "Nobody may land on a rival",
        },
        clashes=clashing("swapping places (swap)", SEVERAL_PAWNS, FORKS, RING, value="swap"),
    ),
    RaceRule(
        "rules.own",
        "Landing on your own",
        OneOf({"share": "Both stay", "block": "Not allowed", "wall": "Makes a wall"}),
        MAIN,
        MEETING,
        sentence={
            "block": "A pawn may not end its move on another of your own.",
            "wall": "Two of your pawns on one square make a wall: no rival may pass or land there.",
        },
        caption={"block": "one pawn to a square", "wall": "walls"},
        needs=_several_pawns,
    ),
    RaceRule(
        "rules.openings",
        "First throws",
        typed.OPENINGS,
        MORE,
        ENTERING,
        sentence=sentences.openings,
        caption=lambda board: _counted(len(board.rules.openings), "opening throw"),
        clashes=clashing("opening throws (openings)", CARDS, SEVERAL_PAWNS, FORKS, CHOICE_OF_DICE),
    ),
    RaceRule(
        "rules.enter_on",
        "Enter on",
        WholeNumbers("any roll"),
        MORE,
        ENTERING,
        sentence=sentences.enter_on,
        caption=lambda board: _totals("enter on", board.rules.enter_on),
        as_house_rule=_entering_rule,
        clashes=clashing("a roll to enter (enter_on)", CARDS, START_ON_1),
    ),
    RaceRule(
        "rules.tries",
        "Tries to enter",
        Amount(1, MAX_TRIES),
        MORE,
        ENTERING,
        sentence=sentences.tries,
        caption=lambda board: f"{board.rules.tries} tries" if board.rules.tries > 1 else "",
        as_house_rule=_tries_rule,
        needs=lambda board: board.rules.enter_on or board.rules.tries > 1,
    ),
    RaceRule(
        "rules.begin_out",
        "Pawns out at first",
        Amount(0, MAX_PAWNS),
        MORE,
        ENTERING,
        sentence=sentences.begin_out,
        caption=lambda board: f"{out} out at first" if (out := board.rules.begin_out) else "",
        as_house_rule=lambda board: f"Begin with {count(board.rules.begin_out, 'pawn')} out",
        needs=lambda board: board.pawns > 1 or board.rules.begin_out,
        clashes=clashing("pawns that begin out (begin_out)", START_ON_1),
    ),
    RaceRule(
        "rules.must",
        "Forced moves",
        OneOf(_ORDERS_OF_DUTIES, whole_phrases=True),
        MORE,
        ENTERING,
        sentence=sentences.must,
        caption=lambda board: f"must {listed(board.rules.must)}" if board.rules.must else "",
        needs=lambda board: board.pawns > 1 or board.next,
    ),
    RaceRule(
        "rules.again_on",
        "Roll again on",
        WholeNumbers("never"),
        MAIN,
        AGAIN,
        sentence=sentences.again_on,
        caption=lambda board: _totals("roll again on", board.rules.again_on),
        as_house_rule=lambda board: (
            _totals("Roll again on", board.rules.again_on) or "No extra roll"
        ),
        brings=lambda board, totals: {} if totals else {"rules.third_in_a_row": "play"},
        clashes=clashing("rolling again on a total (again_on)", CARDS),
    ),
    RaceRule(
        "rules.third_in_a_row",
        "Third in a row",
        OneOf({"play": "Plays as usual", "void": "Does not count", "restart": "Back to start"}),
        MORE,
        AGAIN,
        sentence={
            "void": "The third in a row does not count, and ends your turn.",
            "restart": "The third in a row sends you back to the start.",
        },
        caption={"void": "a third is void", "restart": "a third restarts"},
        needs=lambda board: board.rules.again_on,
        clashes=clashing(
            "starting again on the third in a row (restart)", SEVERAL_PAWNS, FORKS, value="restart"
        ),
    ),
    RaceRule(
        "rules.again_on_bump",
        "Bumping earns another roll",
        Switch(),
        MORE,
        MEETING,
        sentence={True: "Sending a rival back earns another go."},
        caption={True: "a roll for a bump"},
        needs=lambda board: board.rules.meet == "bump",
    ),
    RaceRule(
        "next",
        "Forks",
        typed.FORKS,
        TRACK,
        MOVING,
        sentence=sentences.forks,
        caption=lambda board: _counted(sum(len(to) > 1 for to in board.next.values()), "fork"),
    ),
    RaceRule("common", "Shared squares", typed.SQUARE_RANGE, TRACK, SHARING, sentences.common),
    RaceRule(
        "ring",
        "Ring",
        typed.RING,
        TRACK,
        SHARING,
        sentence=sentences.ring,
        caption=lambda board: f"a ring of {board.ring.places}" if board.ring else "",
        brings=_common_that_fits,
    ),
    RaceRule(
        "safe",
        "Safe squares",
        WholeNumbers("none"),
        TRACK,
        MEETING,
        sentence=sentences.safe,
        caption=lambda board: _counted(len(board.safe), "safe square"),
        needs=lambda board: board.rules.meet != "share" or board.safe,
        import_words="safe star",
    ),
    RaceRule(
        "rules.on_safe",
        "Landing on a safe rival",
        OneOf({"share": "Both stay", "block": "Not allowed"}),
        TRACK,
        MEETING,
        sentence={"block": "No rival may land on it there."},
        needs=lambda board: board.safe,
    ),
    RaceRule("seconds_per_turn", "A roll takes", _SECONDS, MAIN, needs=lambda b: not b.cards),
    RaceRule("seconds_per_turn", "A card takes", _SECONDS, MAIN, needs=lambda b: b.cards),
)
require_records(RULES, (f"rules.{name}" for name in RaceRules.__struct_fields__))
require_records(RULES, set(RaceKeys.__struct_fields__) - PIECES - DRAWN)
