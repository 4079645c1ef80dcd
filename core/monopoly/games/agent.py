"""The choices that the rules leave to a player."""

from collections.abc import Iterable
from typing import Protocol

from .events import Trade
from .tables import Lot


class Agent(Protocol):
    """Chooses for one seat in one game."""

    def scale_reserve(self, factor: float) -> None:
        """From now on, keep this many times as much cash in hand."""

    def buys(self, lot: Lot) -> bool:
        """Whether to pay the printed price of the deed landed on."""

    def bid(self, lot: Lot) -> float:
        """The most to pay at auction."""

    def offers(self) -> Iterable[Trade]:
        """Asked after each turn. The first offer that is accepted is made."""

    def accepts(self, trade: Trade) -> bool: ...

    def lifts_at_once(self, lot: Lot) -> bool:
        """Whether to repay the mortgage on a deed just received, whose interest is paid."""

    def pays_fine(self) -> bool:
        """In jail, whether to pay or use a card before throwing."""

    def invest(self) -> None:
        """Build and lift mortgages, before the game and after each turn."""

    def raise_cash(self, amount: float) -> None:
        """Mortgage and sell until there is this much in hand."""
