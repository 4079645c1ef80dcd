"""The most to bid for a deed that the bank still has."""

from dataclasses import dataclass

from ...errors import require, require_within
from ..board import MonopolyBoard
from ..board.parts import Money
from ..board.positions import position_of
from ..games.bank import Bank, tidy
from ..games.dealings import buy
from ..games.game import Game
from ..games.series import Trial, Variant
from ..games.styles.trader import Trader
from ..games.tables import tables_of
from ..games.tally import Estimate
from .price import Price, break_even


@dataclass(frozen=True)
class Bid:
    """At `most`, within what can be raised, buying is as good as the keenest rival's buying."""

    square: int
    rival: int
    most: Price
    over_cash: bool  # whether the deed is worth more than the cash in hand


def require_unsold(board: MonopolyBoard, square: int) -> None:
    require_within(square, 0, len(board.squares) - 1, "The square to bid for")
    require(square in board.deeds, f"Nobody can bid for {board.mention(square)}: it is not a deed")
    position = position_of(board)
    if (seat := position.owner(square)) is not None:
        require(False, f"Nobody can bid for {board.mention(square)}: {position.name(seat)} owns it")


def most_to_bid(trial: Trial, seat: int, square: int) -> Bid:
    tables = tables_of(trial.board)
    bank, lot = Bank(tables, trial.position), tables.lots[square]
    rival = max(bank.others(bank.players[seat]), key=lambda p: Trader(bank, p, 0).bid(lot)).seat

    def edge(price: Money, games: int | None) -> Estimate:
        sales = (_Sold(square, buyer, price) for buyer in (seat, rival))
        mine, theirs = trial.play(*sales, games=games)
        return Estimate.of(mine.won(seat) - theirs.won(seat))

    cash, means = trial.position.players[seat].cash, tidy(bank.can_raise(bank.players[seat]))
    most = break_even(edge, 0, cash, tables.coin)
    over_cash = most.beyond > 0
    if over_cash and means > cash:
        most = break_even(edge, cash, means, tables.coin)
    return Bid(square, rival, most, over_cash)


class _Sold(Variant, frozen=True):
    """A buyer who cannot find the whole price pays all that they can raise."""

    square: int
    seat: int
    price: Money

    def begin(self, game: Game) -> None:
        bank, player = game.bank, game.bank.players[self.seat]
        if player.cash < self.price:
            player.agent.raise_cash(self.price)
        buy(bank, player, game.tables.lots[self.square], min(self.price, player.cash))
