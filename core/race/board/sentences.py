"""What the rules sheet says of those rules of a race whose words depend on the board.

A ring is printed with no numbers, since each seat counts from its own start. So there the
sentences name what can be seen.
"""

from ...dice import Dice
from ...words import count, listed
from .keys import RaceKeys
from .parts import Hold

_DUTIES = {
    "clear": "move your pawn off {first} while another waits",
    "enter": "bring a pawn out",
    "bump": "send a rival back",
}


def _first_square(board: RaceKeys) -> str:
    return "your first square" if board.ring else "square 1"


def start(board: RaceKeys) -> str:
    if not (board.ring or board.common):
        return f"Put the pawns on {'square 1' if board.rules.start else 'Start'}."
    waiting = "in its yard" if board.ring else "at its start"
    place = f"on {_first_square(board)}" if board.rules.start else waiting
    words = f"Choose a colour, and put your {'pawns' if board.pawns > 1 else 'pawn'} {place}."
    return f"{words} Two players sit opposite." if board.ring else words


def dice_words(dice: Dice) -> str:
    if dice.are_coins:
        return f"{count(dice.count, 'coin')} (each head counts 1)"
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
    return f"Begin with {count(out, 'pawn')} on {_first_square(board)}." if out else ""


def dice_to_choose(board: RaceKeys) -> str:
    kinds = [dice_words(dice) for dice in board.dice_to_choose]
    return f"Before each throw, choose: {'; or '.join(kinds)}."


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
        return f"You need {totals} to bring a pawn out, which puts it on {_first_square(board)}."
    return f"You need {totals} to enter, which puts you on {_first_square(board)}."


def tries(board: RaceKeys) -> str:
    if board.rules.tries == 1:
        return ""
    return f"While you have no pawn on its way, you get {board.rules.tries} tries in a turn."


def must(board: RaceKeys) -> str:
    duties = [_DUTIES[duty].format(first=_first_square(board)) for duty in board.rules.must]
    return f"If you can, you must {'; failing that, '.join(duties)}." if duties else ""


def again_on(board: RaceKeys) -> str:
    totals = listed(board.rules.again_on, "or")
    even = ", even if no pawn could move" if board.pawns > 1 else ""
    return f"Roll again after {totals}{even}." if totals else ""


def meet(board: RaceKeys) -> str:
    words = {
        "share": "",
        "bump": "If you land on other players, they go back to the start.",
        "swap": "If you land on other players, they go to the square where your move began.",
        "block": "If your move would end on another player, stay where you were.",
    }[board.rules.meet]
    if board.pawns > 1:
        back = "to its yard" if board.ring and not board.rules.start else "to the start"
        words = {
            "bump": f"If you land on a rival's pawn, it goes back {back}.",
            "block": "A pawn may not end its move on a rival.",
        }.get(board.rules.meet, words)
    holds = sorted(each.square for each in board.specials if isinstance(each, Hold))
    return f"{words} But {listed(holds)} can be shared." if words and holds else words


def common(board: RaceKeys) -> str:
    if not board.common or board.ring:
        return ""
    first, last = board.common
    return f"Players meet only on squares {first} to {last}; the others are each player's own."


def ring(board: RaceKeys) -> str:
    if not board.ring:
        return ""
    first, last = board.common_squares
    steps, places = last - first + 1, board.ring.places
    which = ", which is your first square" if first == 1 else ""
    far = f"all {places} of its" if steps == places else f"{steps} of its {places}"
    return (
        f"You join the ring on the square of your colour{which}. Follow the arrows round {far} "
        "squares, and then go up your own lane, where no rival can follow."
    )


def safe(board: RaceKeys) -> str:
    squares = "a star" if board.ring else listed(sorted(board.safe), "or", len(board.safe))
    return f"A pawn on {squares} is safe, and cannot be sent back." if board.safe else ""


def winning(board: RaceKeys) -> str:
    """One sentence for `finish` and `home` together."""
    rules, last = board.rules, board.squares
    exactly = rules.finish != "overshoot"
    end, row = str(last), f"squares {last - board.pawns + 1} to {last}"
    if board.ring:
        end, row = "the end of their lane", f"the last {board.pawns} squares of their lane"
    elif board.common:  # its home may be a tray, with no number on it
        end = f"the finish, one step after {last - 1},"
    if board.pawns == 1:
        goal = f"land exactly on {end}" if exactly else f"reach or pass {end}"
    elif rules.home == "row":
        goal = f"have a pawn on each of {row}"
    else:
        every = "both pawns" if board.pawns == 2 else f"all {board.pawns} pawns"
        some = "one pawn" if rules.home == "first" else every
        goal = f"bring {some} {'exactly to' if exactly else 'to or past'} {end}"
    too_far = "if your card would take you past it" if board.cards else "if you roll too many"
    then = {
        "overshoot": "",
        "exact": f"; {too_far}, {'stay put' if board.pawns == 1 else 'that pawn cannot move'}",
        "bounce": f"; {too_far}, count back",
        "reroll": f"; {too_far}, throw again",
    }[rules.finish]
    return f"The first to {goal} wins{then}."
