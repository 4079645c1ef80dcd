"""A race board's rules in words."""

from collections import Counter, defaultdict

from ...rules import captions, sentences
from ...words import count, listed, sentence
from ..board import Card, EventCard, RaceBoard, records
from ..board.effects import EFFECTS
from ..board.sentences import dice_words, start
from ..rules.throws import deals_through

_NOUNS = {"snakes": ("ladder", "snake"), "parchment": ("shortcut", "setback")}


def noun(board: RaceBoard, ladder: bool) -> str:
    """What a jump is drawn as, in the board's look."""
    up, down = _NOUNS.get(board.look, ("ladder", "chute"))
    return up if ladder else down


def square_words(board: RaceBoard, square: int, seat: int, players: int) -> str:
    """A square on a seat's way, as the board shows it: a ring bears the first seat's numbers."""
    place = board.place_of(square, seat, players) if board.ring else None
    if place is None:
        return str(square or "the start")
    first, last = board.common_squares
    return str(first + place) if first + place <= last else "a blank square"


def if_put_back(board: RaceBoard) -> str:
    """To follow a figure of the chain, which knows nothing of the cards that are already dealt."""
    return ", with each card put back" if deals_through(board) else ""


def card_words(card: Card | EventCard) -> str:
    """A card's own text, or else what it does."""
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
    jumps = Counter(jump.is_ladder for jump in board.jumps)
    dice = " or ".join(map(str, board.kinds_of_dice))
    parts = [
        count(board.squares, "square"),
        *(count(jumps[up], noun(board, up)) for up in (True, False) if jumps[up]),
        count(_size(board.cards), "card") if board.cards else dice,
        *captions(records.RULES, board),
    ]
    if board.specials:
        parts.append(count(len(board.specials), "special square"))
    return ", ".join(parts)


def rulebook(board: RaceBoard) -> list[str]:
    """How to play, in short paragraphs."""

    def paragraph(heading: str, *opening: str) -> str:
        return " ".join(filter(None, [*opening, *sentences(records.RULES, board, heading)]))

    paragraphs = [
        paragraph(records.MOVING, start(board), _moving(board)),
        paragraph(records.SHARING),
        paragraph(records.ENTERING),
        paragraph(records.JUMPING, _jumping(board), _own_jumps(board)),
        _quizzes(board),
        paragraph(records.AGAIN, _jumps_again(board)),
        *_special_squares(board),
        paragraph(records.MEETING),
        paragraph(records.WINNING),
    ]
    return [words for words in paragraphs if words]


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
    dice = board.dice
    verb = "spin" if dice.count == 1 and not dice.notation else "roll"
    verb = "toss" if dice.are_coins else verb
    throw = "roll" if board.dice_to_choose else f"{verb} {dice_words(dice)}"
    words = f"Take turns to {throw} and move that many squares."
    if any(min(kind.faces) < 0 for kind in board.kinds_of_dice):
        words += " A minus takes you back, at most to the start."
    return words


def _jumping(board: RaceBoard) -> str:
    if not board.jumps:
        return ""
    if noun(board, True) != "ladder":
        return "If you land on an arrow's dot, follow it to its tip."
    top = "a snake's head" if noun(board, False) == "snake" else "the top of a chute"
    ways = {
        True: "If you land at the foot of a ladder, climb it.",
        False: f"If you land on {top}, slide down it.",
    }
    return " ".join(ways[up] for up in ways if any(jump.is_ladder == up for jump in board.jumps))


def _jumps_again(board: RaceBoard) -> str:
    squares = sorted(jump.source for jump in board.jumps if jump.again)
    return f"After jumping from {listed(squares, 'or', len(squares))}, go again." if squares else ""


def _own_jumps(board: RaceBoard) -> str:
    return "Only those of your own colour count." if board.ring and board.jumps else ""


def _quizzes(board: RaceBoard) -> str:
    if all(jump.chance == 1 for jump in board.jumps):
        return ""
    either = f"{noun(board, ladder=True)} or {noun(board, ladder=False)}"
    return f"At a {either} marked ?, answer a question to decide whether you take it."


def _special_squares(board: RaceBoard) -> list[str]:
    squares: dict[str, list[int]] = defaultdict(list)
    for special in sorted(board.specials, key=lambda special: special.square):
        squares[EFFECTS[special.effect].sentence(board, special)].append(special.square)
    counting = " (your first square is 1)" if board.ring else ""
    return [
        f"On {listed(some, 'or', len(some))}{counting}, {words}." for words, some in squares.items()
    ]


def _size(deck: tuple[Card, ...]) -> int:
    return sum(card.count for card in deck)
