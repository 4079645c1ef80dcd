"""What the boards of all games share."""

from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from .errors import require, require_within
from .words import one_line

MAX_PLAYERS = 8
MAX_MOVES = 5_000_000
MAX_HOUSE_RULES = 100


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a board. Its fields are the keys of the file, and it checks itself when made."""


class Setting(Struct, frozen=True):
    """The value that a house rule gives to a key of the file, in place of the `printed` one."""

    key: str
    value: Any
    printed: Any


class Swap(Struct, frozen=True):
    """The pieces that a house rule takes out of a list, with their `places` in it, and puts in."""

    key: str
    taken_out: tuple[Any, ...]
    places: tuple[int, ...]
    put_in: tuple[Any, ...] = ()


class HouseRule(Struct, frozen=True):
    """A change to the game as it is printed. `house_rules.py` makes them and takes them off."""

    words: str
    settings: tuple[Setting, ...] = ()
    swaps: tuple[Swap, ...] = ()

    @property
    def changes_something(self) -> bool:
        return bool(self.settings or self.swaps)

    def overlaps(self, other: "HouseRule") -> bool:
        """Whether both set the same key, or take out the same piece."""
        return not self._changed.isdisjoint(other._changed)

    @property
    def _changed(self) -> set[object]:
        pieces = {(swap.key, place) for swap in self.swaps for place in swap.places}
        return {*(setting.key for setting in self.settings), *pieces}


class Seat(Value, frozen=True):
    """Who plays. With no `style`, a person."""

    name: str = ""
    style: str | None = None


class Board(Value, frozen=True, kw_only=True, tag_field="game"):
    # Besides `rules`, what house rules can set, and the lists whose pieces they can swap.
    house_rule_keys: ClassVar[tuple[str, ...]] = ("dice",)
    lists_of_pieces: ClassVar[tuple[str, ...]] = ()

    name: str = ""
    notes: str = ""
    players: int = 2
    house_rules: tuple[HouseRule, ...] = ()
    # A game being played. It is checked as it is replayed, so that a bad one spoils no board.
    seats: tuple[Seat, ...] = ()
    played: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        require_within(self.players, 1, MAX_PLAYERS, "The number of players")
        require_within(len(self.house_rules), 0, MAX_HOUSE_RULES, "The number of house rules")
        require_within(len(self.seats), 0, MAX_PLAYERS, "The number of seats")

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    def plays_like(self, other: "Board") -> bool:
        """Whether they differ only in words."""
        return replace(other, name=self.name, notes=self.notes) == self

    def setting_in_words(self, key: str) -> str:
        """The value of a key that a house rule can set, such as "No auctions"."""
        raise NotImplementedError

    @property
    def title(self) -> str:
        return one_line(self.name, 100) or "Untitled board"


def require_few_moves(states: int, totals: int) -> None:
    require(
        states * totals <= MAX_MOVES,
        f"This board has {states * totals:,} moves ({states:,} states × {totals:,} totals), "
        f"and the limit is {MAX_MOVES:,}",
    )
