"""Changes to a race board. Each gives a new board, or a `BoardError` that says why not."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ...dice import Dice
from ...errors import require
from ...words import count
from . import ONE_DIE, Card, EventCard, Jump, Miss, RaceBoard, Special
from .effects import EFFECTS

_FIRST_COLOURS = ("red", "purple", "yellow", "blue", "orange", "green")
_MOST_FIRST_COLOURS = 12
_FIRST_EVENTS = (EventCard(move=3), EventCard(move=-3), EventCard(miss=1), EventCard(again=True))


def with_jumps(board: RaceBoard, out: Collection[Jump] = (), new: Sequence[Jump] = ()) -> RaceBoard:
    gone = set(out)
    kept = [jump for jump in board.jumps if jump not in gone]
    return replace(board, jumps=tuple(sorted([*kept, *new], key=lambda jump: jump.source)))


def flipped(jump: Jump) -> Jump:
    return replace(jump, source=jump.to, to=jump.source)


def with_rules(board: RaceBoard, **changes: object) -> RaceBoard:
    return replace(board, rules=replace(board.rules, **changes))


def moved_by(board: RaceBoard, dice: Dice | None) -> RaceBoard:
    """By these dice, or with none by a deck: to begin with, cards for each colour on the board."""
    if dice:
        return replace(board, dice=dice, cards=(), dice_to_choose=())
    if board.cards:
        return board
    colours = board.colours if any(board.colours[: board.squares]) else _FIRST_COLOURS
    painted = dict.fromkeys(colour.lower() for colour in colours[: board.squares] if colour)
    cards = [
        Card(colour=colour, steps=steps, count=cards)
        for colour in list(painted)[:_MOST_FIRST_COLOURS]
        for steps, cards in ((1, 6), (2, 2))
    ]
    return replace(board, dice=ONE_DIE, dice_to_choose=(), colours=colours, cards=tuple(cards))


def with_choice_of_dice(board: RaceBoard) -> RaceBoard:
    """To begin with, between the board's own dice and one more or one fewer of them."""
    dice = board.dice
    kinds = board.dice_to_choose or (dice, replace(dice, count=dice.count - 1 or 2))
    return replace(board, dice=ONE_DIE, cards=(), dice_to_choose=kinds)


def with_safe(board: RaceBoard, square: int, safe: bool) -> RaceBoard:
    squares = {*board.safe, square} if safe else {*board.safe} - {square}
    return replace(board, safe=tuple(sorted(squares)))


def with_special(board: RaceBoard, square: int, special: Special | None) -> RaceBoard:
    specials = [other for other in board.specials if other.square != square]
    specials += [special] if special else []
    return replace(board, specials=tuple(sorted(specials, key=lambda each: each.square)))


def with_effect(board: RaceBoard, square: int, effect: str | None) -> RaceBoard:
    """By its name in the file. The first square that draws brings a few cards to draw."""
    now = board.special_on(square)
    if effect == (now and now.effect):
        return board
    if effect == "draw" and not board.events:
        board = replace(board, events=_FIRST_EVENTS)
    return with_special(board, square, EFFECTS[effect].kind(square) if effect else None)


def with_waits_for_wells(board: RaceBoard, turns: int) -> RaceBoard:
    """For guesses from one token alone, which nobody would ever free."""
    wells = set(board.wells)
    specials = (Miss(s.square, turns) if s.square in wells else s for s in board.specials)
    return replace(board, specials=tuple(specials))


def with_labels(board: RaceBoard, first: int, texts: Sequence[str]) -> RaceBoard:
    """Write one text on each square from `first` on. An empty text clears its square."""
    room = board.squares - first + 1
    require(
        len(texts) <= room,
        f"There are {len(texts):,} lines, but only {count(room, 'square')} from {first} to the end",
    )
    labels = board.labels | {first + index: text.strip() for index, text in enumerate(texts)}
    return replace(board, labels={square: text for square, text in sorted(labels.items()) if text})
