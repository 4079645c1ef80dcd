"""What the rules sheet says of those rules of a race whose words depend on the board."""

from ...dice import Dice
from ...words import count, listed
from .keys import RaceKeys
from .parts import Hold

_DUTIES = {
    "clear": "move your pawn off square 1 while another waits",
    "enter": "bring a pawn out",
    "bump": "send a rival back",
}


def dice_words(dice: Dice) -> str:
    if not dice.notation:
        return str(dice)
    words = "one die" if dice.count == 1 else f"{dice.count} dice"
    return words if len(dice.faces) == 6 else f"{words} numbered 1 to {len(dice.faces)}"


def pawns(board: RaceKeys) -> str:
    if board.pawns == 1:
        return ""
    return (
        f"Each player has {board.pawns} pawns, and moves any one of them by the whole "
        f"{'card' if board.cards else 'throw'}. If a pawn can move, one must."
    )


def begin_out(board: RaceKeys) -> str:
    out = board.rules.begin_out
    return f"Each player begins with {count(out, 'pawn')} on square 1." if out else ""


def dice_to_choose(board: RaceKeys) -> str:
    kinds = [dice_words(dice) for dice in board.dice_to_choose]
    return f"Before each throw, choose {listed(kinds, 'or')}."


def forks(board: RaceKeys) -> str:
    ways = [f"{square or 'Start'} leads to {listed(to, 'or')}" for square, to in board.next.items()]
    if not ways:
        return ""
    return f"At a fork, choose your way as you move: {'; '.join(ways)}."


def openings(board: RaceKeys) -> str:
    throws = [f"{' + '.join(map(str, o.faces))} takes you to {o.to}" for o in board.rules.openings]
    return f"From the start, a throw of {listed(throws, most=len(throws))}." if throws else ""


def enter_on(board: RaceKeys) -> str:
    totals = listed(board.rules.enter_on, "or")
    if not totals:
        return ""
    if board.pawns > 1:
        return f"You need {totals} to bring a pawn out, which puts it on 1."
    return f"You need {totals} to enter, which puts you on 1."


def tries(board: RaceKeys) -> str:
    if board.rules.tries == 1:
        return ""
    return f"While you have no pawn on its way, you get {board.rules.tries} tries in a turn."


def must(board: RaceKeys) -> str:
    duties = [_DUTIES[duty] for duty in board.rules.must]
    return f"If you can, you must {'; failing that, '.join(duties)}." if duties else ""


def again_on(board: RaceKeys) -> str:
    totals = listed(board.rules.again_on, "or")
    return f"Roll again after {totals}." if totals else ""


def meet(board: RaceKeys) -> str:
    words = {
        "share": "",
        "bump": "If you land on other players, they go back to the start.",
        "swap": "If you land on other players, they go to the square where your move began.",
        "block": "If your move would end on another player, stay where you were.",
    }[board.rules.meet]
    if board.rules.meet == "block" and board.pawns > 1:
        words = "A pawn may not end its move on a rival."
    holds = sorted(each.square for each in board.specials if isinstance(each, Hold))
    return f"{words} But {listed(holds)} can be shared." if words and holds else words


def common(board: RaceKeys) -> str:
    if not board.common:
        return ""
    first, last = board.common
    return f"Players meet only on squares {first} to {last}; the others are each player's own."


def ring(board: RaceKeys) -> str:
    if not board.ring:
        return ""
    return (
        f"Everyone goes round one ring of {board.ring.places} places, counting from their own "
        "square 1. Two players sit opposite."
    )


def safe(board: RaceKeys) -> str:
    squares = listed(sorted(board.safe), "or", 20)
    return f"A pawn on {squares} is safe, and cannot be sent back." if squares else ""


def winning(board: RaceKeys) -> str:
    """One sentence for `finish` and `home` together."""
    rules, last = board.rules, board.squares
    exactly = rules.finish != "overshoot"
    if board.pawns == 1:
        goal = f"land exactly on {last}" if exactly else f"reach or pass {last}"
    elif rules.home == "row":
        goal = f"have a pawn on each of squares {last - board.pawns + 1} to {last}"
    else:
        some = "one pawn" if rules.home == "first" else f"all {board.pawns} pawns"
        goal = f"bring {some} {'exactly to' if exactly else 'to or past'} {last}"
    too_far = "if your card would take you past it" if board.cards else "if you roll too many"
    then = {
        "overshoot": "",
        "exact": f"; {too_far}, {'stay put' if board.pawns == 1 else 'that pawn cannot move'}",
        "bounce": f"; {too_far}, count back",
        "reroll": f"; {too_far}, throw again",
    }[rules.finish]
    return f"The first to {goal} wins{then}."
