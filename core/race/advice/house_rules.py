"""The rules that a family could agree on, with a cardboard board whose jumps cannot be moved."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from msgspec.structs import replace

from ...board import HouseRule
from ...dice import Dice
from ...errors import BoardError
from ...house_rules import house_rule, played_by
from ...rules import with_values
from ...words import listed
from ..board import Card, Draw, EventCard, Hold, Jump, Miss, RaceBoard
from ..board.records import RULES
from ..text.describe import noun

_FINISHES = ("exact", "overshoot", "bounce", "reroll")
_DICE = {"1d6": "Roll one ordinary die", "2d6": "Roll two dice", "3d6": "Roll three dice"}
_SPINNERS = (3, 4, 8, 10, 12, 15, 20)
_RECORDS = {record.key: record for record in RULES}


class Needs(IntEnum):
    """What a rule needs that is not in the box."""

    NOTHING = 0
    MORE_DICE = 1
    A_SPINNER = 2


@dataclass(frozen=True)
class Candidate:
    """A house rule that can be offered. A `drastic` one takes much of the game away.

    Rules with the same `topic` are alike, so only one answer is given for each mix of topics.
    """

    words: str
    topic: str
    rule: HouseRule = field(compare=False, repr=False)
    needs: Needs = Needs.NOTHING
    drastic: bool = False

    def goes_with(self, other: "Candidate") -> bool:
        return not self.rule.overlaps(other.rule)


def ignored_squares(rules: Iterable[HouseRule]) -> frozenset[int]:
    """Where the jumps that these rules take out begin."""
    swaps = (swap for rule in rules for swap in rule.swaps if swap.key == "jumps")
    return frozenset(jump.source for swap in swaps for jump in swap.taken_out)


def ignoring(printed: RaceBoard, jump: Jump) -> Candidate:
    end = jump.to or "the start"
    words = f"Ignore the {noun(printed, jump.is_ladder)} from {jump.source} to {end}"
    return _option(printed, words, "jumps", tuple(each for each in printed.jumps if each != jump))


def general_options(printed: RaceBoard) -> list[Candidate]:
    """Every house rule that this board can take, except those that ignore a single jump."""
    found = []
    kinds = [_pawn_options, _finish_and_meeting_options, _square_options]
    kinds.append(_card_options if printed.cards else _dice_options)
    if not (printed.cards or printed.has_choices):  # with other dice, Ludo is another game
        kinds.append(_other_dice_options)
    for kind in kinds:
        for option in kind(printed):
            if option.rule.changes_something:
                with suppress(BoardError):
                    played_by(printed, [option.rule])
                    found.append(option)
    return found


def _option(board: RaceBoard, words: str, key: str, value: Any, **traits: Any) -> Candidate:
    """The option of setting one key. Empty `words` are taken from the key's record."""
    brought = _RECORDS[key].brings(board, value) if key in _RECORDS else {}
    values = {key: value, **brought}
    with suppress(BoardError):  # `general_options` leaves it out
        words = words or with_values(board, values).setting_in_words(key)
    topic = traits.pop("topic", key.removeprefix("rules."))
    return Candidate(words, topic, house_rule(board, words, values), **traits)


def _setting(board: RaceBoard, key: str, value: Any, drastic: bool = False) -> Candidate:
    return _option(board, "", key, value, drastic=drastic)


def _pawn_options(board: RaceBoard) -> Iterator[Candidate]:
    if board.pawns == 1:
        return
    for pawns in range(board.pawns - 1, 0, -1):
        yield _setting(board, "pawns", pawns, drastic=pawns == 1)
    yield _setting(board, "rules.home", "all" if board.rules.home == "first" else "first")
    if board.rules.own == "wall":
        yield _option(board, "Two pawns make no wall", "rules.own", "share")
    if board.rules.enter_on:
        yield _setting(board, "rules.tries", 3)
    if board.rules.enter_on and not board.rules.begin_out:
        yield _setting(board, "rules.begin_out", 1)


def _finish_and_meeting_options(board: RaceBoard) -> Iterator[Candidate]:
    for finish in _FINISHES:
        yield _setting(board, "rules.finish", finish)
    if board.players > 1:
        words = "No bumping" if board.rules.meet == "bump" else ""
        yield _option(board, words, "rules.meet", "share", drastic=board.pawns > 1)
        yield _setting(board, "rules.meet", "bump")


def _square_options(board: RaceBoard) -> Iterator[Candidate]:
    ladders = tuple(jump for jump in board.jumps if jump.is_ladder)
    if len(board.jumps) - len(ladders) > 1:
        words = f"Ignore every {noun(board, ladder=False)}"
        yield _option(board, words, "jumps", ladders, drastic=True)
    for kind, words in ((Miss, "Nobody misses a turn on {}"), (Hold, "Nobody is held on {}")):
        if squares := sorted(each.square for each in board.specials if isinstance(each, kind)):
            kept = tuple(each for each in board.specials if not isinstance(each, kind))
            named = words.format(listed(squares, "or", 5))
            yield _option(board, named, "specials", kept, topic=kind.__name__)
    first_draw = min((s.square for s in board.specials if isinstance(s, Draw)), default=0)
    if harmless := tuple(card for card in board.events if not _sets_back(card, first_draw)):
        words = "Take out the event cards that say to go back or miss a turn"
        yield _option(board, words, "events", harmless)


def _sets_back(card: EventCard, square: int) -> bool:
    return bool(card.miss) or (card.move or 0) < 0 or (card.to is not None and card.to < square)


def _dice_options(board: RaceBoard) -> Iterator[Candidate]:
    rules, top = board.rules, max(int(dice.totals()[0][-1]) for dice in board.kinds_of_dice)
    if rules.again_on:
        words = f"No extra roll on {listed(rules.again_on, 'or')}"
        yield _option(board, words, "rules.again_on", ())
    else:
        yield _setting(board, "rules.again_on", (top,))
    yield _setting(board, "rules.enter_on", () if rules.enter_on else (top,))


def _other_dice_options(board: RaceBoard) -> Iterator[Candidate]:
    own = board.dice
    for notation, words in _DICE.items():
        dice = Dice.parse(notation)
        in_the_box = dice.count <= own.count and replace(own, count=dice.count) == dice
        needs = Needs.NOTHING if in_the_box else Needs.MORE_DICE
        yield _option(board, words, "dice", dice, needs=needs)
    for sides in _SPINNERS:
        words = f"Use a spinner of 1 to {sides}"
        yield _option(board, words, "dice", Dice.parse(f"d{sides}"), needs=Needs.A_SPINNER)


def _card_options(board: RaceBoard) -> Iterator[Candidate]:
    decks: dict[str, Callable[[Card], bool]] = {
        "Take out the cards that name a square": lambda card: card.to is None,
        "Take out the cards that move you back": lambda card: (card.move or 0) >= 0,
    }
    for words, stays in decks.items():
        if kept := tuple(filter(stays, board.cards)):
            yield _option(board, words, "cards", kept, topic=words)
    with suppress(BoardError):  # a card of very many steps
        doubled = tuple(map(_doubled, board.cards))
        yield _option(board, "Every colour counts double", "cards", doubled, topic="steps")


def _doubled(card: Card) -> Card:
    return replace(card, steps=2 * card.steps, text="") if card.colour else card
