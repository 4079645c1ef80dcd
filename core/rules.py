"""One record for each rule of a game: its key, its limits, and every way in which it is worded.

A game lists its records in `board/records.py`. The board's checks, the inspector, the rules sheet,
the caption, house rules and the importer all read that list.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any, Generic, TypeVar, assert_never

from msgspec import structs

from .board import Board
from .errors import BoardError, require_within
from .words import listed

B = TypeVar("B", bound=Board)

# Words by the rule's value, or worked out from the board. No words, or "", say nothing.
Words = Mapping[Any, str] | Callable[[B], str]


class Switch:
    """On or off."""


@dataclass(frozen=True)
class OneOf:
    """`labels` names each value for players. Labels that are `whole_phrases` need no heading."""

    labels: Mapping[Any, str]
    whole_phrases: bool = False


@dataclass(frozen=True)
class Amount:
    """A number within limits. A rule that can also be None says in `none` what that is called."""

    low: float
    high: float
    decimals: int = 0
    step: float = 1
    suffix: str = ""
    none: str = ""


@dataclass(frozen=True)
class WholeNumbers:
    """A list of them. `none` is what an empty one is called."""

    none: str


@dataclass(frozen=True)
class Typed:
    """A value that is typed as a short text, such as the `example`."""

    write: Callable[[Any], str]
    read: Callable[[str], Any]
    example: str


Values = Switch | OneOf | Amount | WholeNumbers | Typed


@dataclass(frozen=True)
class Trait(Generic[B]):
    """Something about a board that some rules cannot go with. `refusal` has a {} for the rule."""

    found_on: Callable[[B], object]
    refusal: str

    def refuse(self, board: B, rule: str) -> None:
        """Call it for a rule that is in use, and that cannot go with this."""
        if self.found_on(board):
            raise BoardError(self.refusal.format(rule))


@dataclass(frozen=True)
class Clash(Generic[B]):
    """A rule's `value`, or with None any but its default, cannot go with a trait."""

    trait: Trait[B]
    words: str  # for the rule, with its name in the file
    value: object = None


def clashing(words: str, *traits: Trait[B], value: object = None) -> tuple[Clash[B], ...]:
    return tuple(Clash(trait, words, value) for trait in traits)


@dataclass(frozen=True, eq=False)
class Rule(Generic[B]):
    key: str  # in the file, such as "rules.finish"
    label: str  # in players' words
    values: Values
    section: str  # of the inspector
    heading: str = ""  # the part of the rules sheet that its sentence is in
    sentence: Words[B] = field(default_factory=dict)
    caption: Words[B] = field(default_factory=dict)
    needs: Callable[[B], object] = lambda board: True  # or else it means nothing
    brings: Callable[[B, Any], Mapping[str, object]] = lambda board, value: {}  # other keys' values
    clashes: tuple[Clash[B], ...] = ()
    import_words: str = ""  # what people's own files call it
    as_house_rule: Words[B] = field(default_factory=dict)  # such as "No auctions"

    @property
    def name(self) -> str:
        return self.key.removeprefix("rules.")

    def value_on(self, board: B) -> Any:
        return attrgetter(self.key)(board)

    def default_on(self, board: B) -> Any:
        owner: Any = board if self.name == self.key else attrgetter("rules")(board)
        return _defaults(owner.__class__)[self.name]

    def is_set_on(self, board: B) -> bool:
        return bool(self.value_on(board) != self.default_on(board))

    def set_on(self, board: B, value: object) -> B:
        """The board with this value, and with whatever that brings."""
        return with_values(board, {**self.brings(board, value), self.key: value})

    def matters_on(self, board: B) -> bool:
        """Whether there is anything to choose on this board."""
        barred = any(each.value is None and each.trait.found_on(board) for each in self.clashes)
        return bool(self.needs(board)) and not barred

    def options_on(self, board: B) -> dict[Any, str]:
        """The values of a `OneOf` that this board can take, with their labels."""
        assert isinstance(self.values, OneOf)
        barred = [each.value for each in self.clashes if each.trait.found_on(board)]
        return {value: label for value, label in self.values.labels.items() if value not in barred}

    def check(self, board: B) -> None:
        value = self.value_on(board)
        if isinstance(self.values, Amount) and value is not None:
            require_within(value, self.values.low, self.values.high, self.key)
        for clash in self.clashes:
            if self.is_set_on(board) if clash.value is None else value == clash.value:
                clash.trait.refuse(board, clash.words)

    def value_in_words(self, board: B) -> str:
        value = self.value_on(board)
        match values := self.values:
            case Switch():
                return "yes" if value else "no"
            case OneOf():
                return values.labels[value]
            case Amount():
                return values.none if value is None else f"{value:,.10g}{values.suffix}"
            case WholeNumbers():
                return listed(value, "or") or values.none
            case Typed():
                return values.write(value) or "none"
            case _:
                assert_never(values)

    def _said(self, words: Words[B], board: B) -> str:
        if not self.matters_on(board):
            return ""
        return words(board) if callable(words) else words.get(self.value_on(board), "")

    def sentence_on(self, board: B) -> str:
        return self._said(self.sentence, board)

    def caption_on(self, board: B) -> str:
        return self._said(self.caption, board)

    def house_rule_on(self, board: B) -> str:
        """The rule's value as a house rule: its `as_house_rule` words, or else "Label: value"."""
        words = self._said(self.as_house_rule, board)
        return words or f"{self.label}: {self.value_in_words(board)}"


def with_values(board: B, values: Mapping[str, object]) -> B:
    """The board with new values, by their keys in the file. They are all checked together."""
    changes = {key: value for key, value in values.items() if not key.startswith("rules.")}
    if rules := {key.removeprefix("rules."): values[key] for key in values.keys() - changes.keys()}:
        changes["rules"] = structs.replace(attrgetter("rules")(board), **rules)
    return structs.replace(board, **changes)


def sentences(rules: Iterable[Rule[B]], board: B, heading: str) -> Iterator[str]:
    """What the rules sheet says under a heading."""
    return filter(None, (rule.sentence_on(board) for rule in rules if rule.heading == heading))


def captions(rules: Iterable[Rule[B]], board: B) -> Iterator[str]:
    return filter(None, (rule.caption_on(board) for rule in rules))


def setting_in_words(rules: Iterable[Rule[B]], board: B, key: str) -> str:
    """The dice are the one thing to set that has no record."""
    if key == "dice":
        return f"Dice: {attrgetter(key)(board)}"
    return next(rule for rule in rules if rule.key == key).house_rule_on(board)


def require_records(rules: Iterable[Rule[B]], keys: Iterable[str]) -> None:
    """A rule without a record would be missing from the window and from the rules sheet."""
    if missing := set(keys) - {rule.key for rule in rules}:
        raise NotImplementedError(f"There is no record for {', '.join(sorted(missing))}")


@cache
def _defaults(owner: Any) -> dict[str, object]:
    return {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in structs.fields(owner)
    }
