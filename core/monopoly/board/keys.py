"""The keys of a Monopoly board's file, and what follows directly from them."""

from msgspec import field
from msgspec.structs import replace

from ...board import Board
from ...dice import Dice
from ...picture import size_of
from ...words import listed
from .parts import Advance, AnyCard, AnySquare, Back, Deed, Jail, MonopolyRules, Nearest, Position


class MonopolyKeys(Board, frozen=True, kw_only=True):
    """A `MonopolyBoard` is these keys, checked."""

    currency: str = "$"
    dice: Dice = Dice.parse("2d6")
    rules: MonopolyRules = MonopolyRules()
    seconds_per_turn: int | float = 30
    groups: dict[str, str] = field(default_factory=dict)
    squares: tuple[AnySquare, ...]
    decks: dict[str, tuple[AnyCard, ...]] = field(default_factory=dict)
    position: Position | None = None
    picture: str | None = None  # for the middle, as a data: URI

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.picture is not None:
            size_of(self.picture)

    def plays_like(self, other: Board) -> bool:
        """Whether they differ only in their title, notes and picture."""
        if not isinstance(other, MonopolyKeys):
            return False
        return super().plays_like(replace(other, picture=self.picture))

    @property
    def jail(self) -> int:
        return next(index for index, square in enumerate(self.squares) if isinstance(square, Jail))

    @property
    def deeds(self) -> dict[int, Deed]:
        return {i: square for i, square in enumerate(self.squares) if isinstance(square, Deed)}

    @property
    def members(self) -> dict[str, list[int]]:
        """The squares of each group that has any, in board order."""
        members: dict[str, list[int]] = {}
        for index, deed in self.deeds.items():
            members.setdefault(deed.group, []).append(index)
        return members

    def names_of(self, kind: str) -> str:
        """Such as "Chance or Community Chest", or "" if no square is of that kind."""
        names = list(dict.fromkeys(square.name for square in self.squares if square.kind == kind))
        return listed(names, "or", most=len(names))

    def destination(self, card: AnyCard, square: int) -> int | None:
        """Where a card drawn on `square` moves the token; None if nowhere, or into jail."""
        size = len(self.squares)
        match card:
            case Advance():
                return card.to
            case Back():
                return (square - card.steps) % size
            case Nearest():
                ahead = ((square + step) % size for step in range(1, size))
                return next(index for index in ahead if self.squares[index].kind == card.kind)
        return None

    def mention(self, index: int) -> str:
        return f"square {index} ({self.squares[index].name!r})"
