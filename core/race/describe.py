"""A race board's rules in words."""

from ..words import count, listed
from .board import Miss, RaceBoard

FINISHES = {
    "exact": "exact finish",
    "overshoot": "passing the end wins",
    "bounce": "bounce back from the end",
}


def noun(board: RaceBoard, ladder: bool) -> str:
    return "ladder" if ladder else "snake" if board.look == "snakes" else "chute"


def summary(board: RaceBoard) -> str:
    """One line, for a caption."""
    rules = board.rules
    ladders = sum(jump.is_ladder for jump in board.jumps)
    parts = [
        count(board.squares, "square"),
        count(ladders, "ladder"),
        count(len(board.jumps) - ladders, noun(board, False)),
        str(board.dice),
        FINISHES[rules.finish],
    ]
    parts += ["start on 1"] * rules.start + ["chained jumps"] * rules.chain
    if rules.enter_on:
        parts.append(f"enter on {listed(rules.enter_on, 'or')}")
    if rules.again_on:
        parts.append(f"roll again on {listed(rules.again_on, 'or')}")
    if rules.runs > 1:
        parts.append("a third is void" if rules.third_in_a_row == "void" else "a third restarts")
    if board.specials:
        parts.append(count(len(board.specials), "special square"))
    return ", ".join(parts)


def rulebook(board: RaceBoard) -> list[str]:
    """How to play, for people at a table."""
    rules, last, chute = board.rules, board.squares, noun(board, False)
    dice = str(board.dice)
    if board.dice.notation:
        sides = len(board.dice.faces)
        dice = "one die" if board.dice.count == 1 else f"{board.dice.count} dice"
        dice += "" if sides == 6 else f" numbered 1 to {sides}"
    lines = [
        f"Start {'on square 1' if rules.start else 'off the board'}. "
        f"Take turns to roll {dice} and move that many squares."
    ]
    if rules.enter_on:
        lines.append(f"You need {listed(rules.enter_on, 'or')} to enter, which puts you on 1.")
    if board.jumps:
        lines.append(f"Climb a ladder from its foot; slide down a {chute} from its top.")
    if rules.chain:
        lines.append(f"If you arrive at the start of another ladder or {chute}, take that too.")
    if any(jump.chance < 1 for jump in board.jumps):
        lines.append(
            f"At a ladder or {chute} marked ?, answer a question to decide whether you take it."
        )
    if rules.again_on:
        third = {
            "play": "",
            "void": " The third in a row does not count, and ends your turn.",
            "restart": " The third in a row sends you back to the start.",
        }[rules.third_in_a_row]
        lines.append(f"Roll again after {listed(rules.again_on, 'or')}.{third}")
    if misses := [special.square for special in board.specials if isinstance(special, Miss)]:
        lines.append(f"On {listed(sorted(misses), 'or')}, miss as many turns as it says.")
    if agains := [special.square for special in board.specials if special.square not in misses]:
        lines.append(f"On {listed(sorted(agains), 'or')}, roll again.")
    finish = {
        "exact": f"The first to land exactly on {last} wins; if you roll too many, stay put.",
        "overshoot": f"The first to reach or pass {last} wins.",
        "bounce": f"The first to land exactly on {last} wins; if you roll too many, count back.",
    }
    return [*lines, finish[rules.finish]]
