"""The rules that a family could agree on, with a cardboard board whose jumps cannot be moved."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import replace

from ...dice import Dice
from ...errors import BoardError
from ...words import listed
from ..board import Card, Draw, EventCard, Hold, Jump, Miss, RaceBoard
from ..board.edits import with_jumps, with_rules
from ..text.describe import noun

_FINISHES = {
    "exact": "Require an exact finish",
    "overshoot": "Let passing the end win",
    "bounce": "Bounce back from the end",
    "reroll": "Throw again if it is too many",
}
_MEETINGS = {"share": "Let players share a square", "bump": "Send back whoever you land on"}
_DICE = {"1d6": "Roll one ordinary die", "2d6": "Roll two dice", "3d6": "Roll three dice"}
_SPINNERS = (3, 4, 8, 10, 12, 15, 20)


@dataclass(frozen=True)
class HouseRule:
    """Two rules on one `topic` cannot both be used, unless each `ignores` one jump.

    A `fussy` one needs something that few homes have, or takes much of the game away.
    """

    words: str
    topic: str
    edit: Callable[[RaceBoard], RaceBoard] = field(compare=False, repr=False)
    ignores: tuple[Jump, ...] = ()
    fussy: bool = False

    def goes_with(self, other: "HouseRule") -> bool:
        one_jump_each = len(self.ignores) == len(other.ignores) == 1
        return self != other and (self.topic != other.topic or one_jump_each)


def applied(board: RaceBoard, rules: Iterable[HouseRule]) -> RaceBoard:
    for rule in rules:
        board = rule.edit(board)
    return board


def ignoring(board: RaceBoard, jump: Jump) -> HouseRule:
    end = jump.to or "the start"
    words = f"Ignore the {noun(board, jump.is_ladder)} from {jump.source} to {end}"
    return HouseRule(words, "jumps", partial(with_jumps, out=[jump]), (jump,))


def general_rules(board: RaceBoard) -> list[HouseRule]:
    """All but those for one jump. One that this board cannot take is simply not offered."""
    found = []
    for rule in (*_moving(board), *_squares(board), *(_cards if board.cards else _dice)(board)):
        try:
            changes_something = rule.edit(board) != board
        except BoardError:
            continue
        found += [rule] * changes_something
    return found


def _setting(words: str, **setting: Any) -> HouseRule:
    return HouseRule(words, next(iter(setting)), partial(with_rules, **setting))


def _replacing(words: str, fussy: bool = False, **part: Any) -> HouseRule:
    return HouseRule(words, next(iter(part)), partial(replace, **part), fussy=fussy)


def _moving(board: RaceBoard) -> Iterator[HouseRule]:
    yield from (_setting(words, finish=finish) for finish, words in _FINISHES.items())
    if board.players > 1:
        yield from (_setting(words, meet=meet) for meet, words in _MEETINGS.items())


def _squares(board: RaceBoard) -> Iterator[HouseRule]:
    chutes = tuple(jump for jump in board.jumps if not jump.is_ladder)
    if len(chutes) > 1:
        words = f"Ignore every {noun(board, ladder=False)}"
        yield HouseRule(words, "jumps", partial(with_jumps, out=chutes), chutes, fussy=True)
    for kind, words in ((Miss, "Nobody misses a turn on {}"), (Hold, "Nobody is held on {}")):
        if squares := sorted(each.square for each in board.specials if isinstance(each, kind)):
            yield HouseRule(
                words.format(listed(squares, "or", 5)), kind.__name__, partial(_without, kind)
            )
    first_draw = min((s.square for s in board.specials if isinstance(s, Draw)), default=0)
    if kind_cards := tuple(card for card in board.events if not _sets_back(card, first_draw)):
        words = "Take out the event cards that say to go back or miss a turn"
        yield _replacing(words, events=kind_cards)


def _sets_back(card: EventCard, square: int) -> bool:
    return bool(card.miss) or (card.move or 0) < 0 or (card.to is not None and card.to < square)


def _without(kind: type, board: RaceBoard) -> RaceBoard:
    return replace(board, specials=tuple(s for s in board.specials if not isinstance(s, kind)))


def _dice(board: RaceBoard) -> Iterator[HouseRule]:
    rules, top = board.rules, int(board.dice.totals()[0][-1])
    if rules.again_on:
        yield _setting(f"No extra roll on {listed(rules.again_on, 'or')}", again_on=())
    else:
        yield _setting(f"Roll again on {top}", again_on=(top,))
    if rules.enter_on:
        yield _setting("Enter on any roll", enter_on=())
    else:
        yield _setting(f"Need a {top} to enter", enter_on=(top,))
    for dice, words in _DICE.items():
        yield _replacing(words, dice=Dice.parse(dice))
    for sides in _SPINNERS:
        yield _replacing(f"Use a spinner of 1 to {sides}", True, dice=Dice.parse(f"d{sides}"))


def _cards(board: RaceBoard) -> Iterator[HouseRule]:
    decks: dict[str, Callable[[Card], bool]] = {
        "Take out the cards that name a square": lambda card: card.to is None,
        "Take out the cards that move you back": lambda card: (card.move or 0) >= 0,
    }
    for words, stays in decks.items():
        if any(map(stays, board.cards)):
            yield HouseRule(words, words, partial(_keeping, stays))
    yield HouseRule("Every colour counts double", "steps", _doubled)


def _keeping(stays: Callable[[Card], bool], board: RaceBoard) -> RaceBoard:
    return replace(board, cards=tuple(filter(stays, board.cards)) or board.cards)


def _doubled(board: RaceBoard) -> RaceBoard:
    cards = [replace(c, steps=2 * c.steps, text="") if c.colour else c for c in board.cards]
    return replace(board, cards=tuple(cards))
