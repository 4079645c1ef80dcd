"""A race board's rules in words."""

from collections import Counter, defaultdict

from ...words import count, listed, sentence
from ..board import Again, Card, Draw, EventCard, Hold, Miss, RaceBoard, Repeat, Special

FINISHES = {
    "exact": "exact finish",
    "overshoot": "passing the end wins",
    "bounce": "bounce back from the end",
    "reroll": "throw again if too many",
}
_MEETING_NAMES = {"bump": "bumping", "swap": "swapping", "block": "blocking"}
_MEETING_RULES = {
    "bump": "If you land on other players, they go back to the start.",
    "swap": "If you land on other players, they go to the square where your move began.",
    "block": "If your move would end on another player, stay where you were.",
}
_NOUNS = {"snakes": ("ladder", "snake"), "parchment": ("shortcut", "setback")}


def noun(board: RaceBoard, ladder: bool) -> str:
    """What a jump is drawn as, in the board's look."""
    up, down = _NOUNS.get(board.look, ("ladder", "chute"))
    return up if ladder else down


def card_words(card: Card | EventCard) -> str:
    """Its own text, or else what it does."""
    return " ".join(card.text.split()) or sentence(card_effect(card))


def card_effect(card: Card | EventCard) -> str:
    if card.to is not None:
        return f"go to {card.to or 'the start'}"
    if card.move:
        return f"{'forward' if card.move > 0 else 'back'} {abs(card.move)}"
    if isinstance(card, Card):
        times = {1: "", 2: "double "}.get(card.steps, f"{card.steps} × ")
        return f"{times}{card.colour}" if card.colour else "stay put"
    if card.miss:
        return f"miss {count(card.miss, 'turn')}"
    return "go again" if card.again else "nothing happens"


def summary(board: RaceBoard) -> str:
    """One line, for a caption."""
    rules = board.rules
    jumps = Counter(jump.is_ladder for jump in board.jumps)
    parts = [
        count(board.squares, "square"),
        *(count(jumps[up], noun(board, up)) for up in (True, False) if jumps[up]),
        count(_size(board.cards), "card") if board.cards else str(board.dice),
        FINISHES[rules.finish],
    ]
    parts += ["start on 1"] * rules.start + ["chained jumps"] * rules.chain
    if rules.meet != "share":
        parts.append(_MEETING_NAMES[rules.meet])
    if rules.openings:
        parts.append(count(len(rules.openings), "opening throw"))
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
    rules, last = board.rules, board.squares
    ladder, chute = noun(board, True), noun(board, False)
    lines = [f"Put the pawns on {'square 1' if rules.start else 'Start'}. {_moving(board)}"]
    if rules.openings:
        throws = [f"{' + '.join(map(str, o.faces))} takes you to {o.to}" for o in rules.openings]
        lines.append(f"From the start, a throw of {_all(throws)}.")
    if rules.enter_on:
        lines.append(f"You need {listed(rules.enter_on, 'or')} to enter, which puts you on 1.")
    if board.jumps:
        lines.append(_jumping(board))
    if rules.chain:
        lines.append(f"If you arrive at the start of another {ladder} or {chute}, take that too.")
    if any(jump.chance < 1 for jump in board.jumps):
        lines.append(
            f"At a {ladder} or {chute} marked ?, answer a question to decide whether you take it."
        )
    if rules.again_on:
        third = {
            "play": "",
            "void": " The third in a row does not count, and ends your turn.",
            "restart": " The third in a row sends you back to the start.",
        }[rules.third_in_a_row]
        lines.append(f"Roll again after {listed(rules.again_on, 'or')}.{third}")
    squares: dict[str, list[int]] = defaultdict(list)
    for special in sorted(board.specials, key=lambda special: special.square):
        squares[_special_rule(board, special)].append(special.square)
    lines += [f"On {listed(some, 'or', 20)}, {rule}." for rule, some in squares.items()]
    if rules.meet != "share":
        holds = sorted(each.square for each in board.specials if isinstance(each, Hold))
        shared = f" But {listed(holds)} can be shared." if holds else ""
        lines.append(_MEETING_RULES[rules.meet] + shared)
    too_far = "if your card would take you past it" if board.cards else "if you roll too many"
    finish = {
        "exact": f"The first to land exactly on {last} wins; {too_far}, stay put.",
        "overshoot": f"The first to reach or pass {last} wins.",
        "bounce": f"The first to land exactly on {last} wins; {too_far}, count back.",
        "reroll": f"The first to land exactly on {last} wins; {too_far}, throw again.",
    }
    return [*lines, finish[rules.finish]]


def _moving(board: RaceBoard) -> str:
    if board.cards:
        words = f"Take turns to draw one of the {count(_size(board.cards), 'card')}"
        if any(card.colour for card in board.cards):
            words += ". A colour takes you to the next square of that colour"
            if any(card.steps > 1 for card in board.cards):
                words += ", once for each mark on the card"
            return words + (
                "." if all(c.colour for c in board.cards) else "; others say where to go."
            )
        return f"{words} and move as it says."
    dice = str(board.dice)
    if board.dice.notation:
        sides = len(board.dice.faces)
        dice = "one die" if board.dice.count == 1 else f"{board.dice.count} dice"
        dice += "" if sides == 6 else f" numbered 1 to {sides}"
    verb = "spin" if board.dice.count == 1 and not board.dice.notation else "roll"
    back = " A minus takes you back, at most to the start." * (min(board.dice.faces) < 0)
    return f"Take turns to {verb} {dice} and move that many squares.{back}"


def _jumping(board: RaceBoard) -> str:
    if noun(board, True) != "ladder":
        return "If you land on an arrow's dot, follow it to its tip."
    top = "a snake's head" if noun(board, False) == "snake" else "the top of a chute"
    ways = {
        True: "If you land at the foot of a ladder, climb it.",
        False: f"If you land on {top}, slide down it.",
    }
    return " ".join(ways[up] for up in ways if any(jump.is_ladder == up for jump in board.jumps))


def _special_rule(board: RaceBoard, special: Special) -> str:
    verb = "draw" if board.cards else "roll"
    match special:
        case Miss():
            return f"miss {count(special.turns, 'turn')}"
        case Again():
            return f"{verb} again"
        case Repeat():
            return "move the same number again, in the direction that you were going"
        case Hold(until=()):
            return "stay until another player lands there and takes your place"
        case Hold():
            return f"stay until you {verb} {listed(special.until, 'or')}, then move by it"
        case Draw():
            return "draw an event card; wherever it takes you, nothing on that square acts"


def _all(items: list[str]) -> str:
    return listed(items, most=len(items))


def _size(deck: tuple[Card, ...]) -> int:
    return sum(card.count for card in deck)
