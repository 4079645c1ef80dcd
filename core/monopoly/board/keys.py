"""The keys of a Monopoly board's file, and what follows directly from them."""

from msgspec import field

from ...board import Board
from ...dice import Dice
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
