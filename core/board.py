"""What the boards of all games share."""

from msgspec import Struct
from msgspec.structs import replace

from .errors import require, require_within
from .words import one_line

MAX_PLAYERS = 8
MAX_MOVES = 5_000_000


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a board. Its fields are the keys of the file, and it checks itself when made."""


class Board(Value, frozen=True, kw_only=True, tag_field="game"):
    name: str = ""
    notes: str = ""
    players: int = 2

    def __post_init__(self) -> None:
        require_within(self.players, 1, MAX_PLAYERS, "The number of players")

    @property
    def game(self) -> str:
        return str(self.__struct_config__.tag)

    def plays_like(self, other: "Board") -> bool:
        """Whether they differ only in words."""
        return replace(other, name=self.name, notes=self.notes) == self

    @property
    def title(self) -> str:
        return one_line(self.name, 100) or "Untitled board"


def require_few_moves(states: int, totals: int) -> None:
    require(
        states * totals <= MAX_MOVES,
        f"This board has {states * totals:,} moves ({states:,} states × {totals:,} totals), "
        f"and the limit is {MAX_MOVES:,}",
    )
