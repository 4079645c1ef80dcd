"""Whom a trade favours, the cash that would make it fair, and trades worth offering."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from msgspec.structs import replace

from ...errors import require, require_within
from ...words import money
from ..board import MonopolyBoard
from ..board.parts import MAX_MONEY, Money, Position
from ..board.positions import position_of
from ..games.bank import Bank
from ..games.dealings import exchange
from ..games.events import Trade
from ..games.game import Game
from ..games.series import FIRST_HEAT, Overruled, Terms, Trial, Variant
from ..games.styles.appraisal import appraise
from ..games.styles.bargains import Bargains
from ..games.tables import tables_of
from ..games.tally import Estimate, Tally
from .price import PRICING_GAMES, Price, break_even

# Made or refused, a trade is the last between its two players for this many rounds. Otherwise
# traders who had refused it would make it, or one like it, on their next turn.
QUIET_ROUNDS = 10
MOST_OFFERS = 3
MOST_TRIED = 4
CAUTIOUS = 2.5  # times the usual cash in hand


@dataclass(frozen=True)
class Judgement:
    """`fair` is a value for `Trade.cash`, at which both sides' chances change equally."""

    trade: Trade
    before: Tally
    after: Tally
    fair: Price | None = None
    tempers: tuple["Judgement", ...] = ()  # if all keep no cash in hand, and if all are cautious

    def gain(self, seat: int) -> Estimate:
        return Estimate.of(self.after.won(seat) - self.before.won(seat))

    @property
    def lead(self) -> Estimate:
        """How much more the trade adds to the first player's chance than to the second's."""
        first, second = (
            self.after.won(seat) - self.before.won(seat)
            for seat in (self.trade.first, self.trade.second)
        )
        return Estimate.of(first - second)

    @property
    def favoured(self) -> int | None:
        if not self.lead.clear:
            return None
        return self.trade.first if self.lead.mean > 0 else self.trade.second


def judge_trade(
    board: MonopolyBoard, trade: Trade, terms: Terms, games: int
) -> Iterator[Judgement]:
    """Ever sharper judgements. The first few have no fair price, and only the last has tempers."""
    _check(board, trade)
    fair = None

    def report(trial: Trial) -> Iterator[Judgement]:
        nonlocal fair
        judged = _judged(trial, trade)
        yield Judgement(trade, judged.before, judged.after, fair)
        if trial.games >= min(PRICING_GAMES, games):
            fair = _fair_cash(trial, trade)
            yield Judgement(trade, judged.before, judged.after, fair)
        if trial.games == games:
            tempers = tuple(_judged(trial, trade, caution=caution) for caution in (0, CAUTIOUS))
            yield Judgement(trade, judged.before, judged.after, fair, tempers)

    return Trial(board, terms, games).sharpening(report)


def offers(trial: Trial, seat: int) -> list[Judgement]:
    """What a trader would offer, at a fair price, where the games show that both sides gain."""
    bank = Bank(tables_of(trial.board), trial.position)
    judged = []
    for trade in islice(
        Bargains(bank, appraise(bank.tables)).deals(bank.players[seat]), MOST_TRIED
    ):
        scouted = _judged(trial, trade, FIRST_HEAT)
        if scouted.gain(seat).mean + scouted.gain(trade.second).mean <= 0:
            continue  # there is no gain for a price to share out
        priced = replace(trade, cash=_fair_cash(trial, trade, 2 * FIRST_HEAT).amount)
        for games in trial.heats():
            judgement = _judged(trial, priced, games)
            gains = [judgement.gain(side) for side in (seat, trade.second)]
            if any(gain.clear and gain.mean < 0 for gain in gains):
                break
        if all(gain.mean > gain.se for gain in gains):
            judged.append(judgement)
    return sorted(judged, key=lambda judgement: -judgement.gain(seat).mean)[:MOST_OFFERS]


def traded(board: MonopolyBoard, trade: Trade) -> Position:
    """The board's position after a trade. A mortgaged deed stays so, and costs the interest."""
    _check(board, trade)
    position = position_of(board)
    bank = Bank(tables_of(board), position)
    for player in bank.players:
        player.agent = _Passive()  # type: ignore[assignment]
    exchange(bank, trade)
    return bank.position(position.turn)


class _Passive:
    def lifts_at_once(self, lot: object) -> bool:
        return False


def _judged(trial: Trial, trade: Trade, games: int | None = None, caution: float = 1) -> Judgement:
    refused = Trade(trade.first, trade.second, frozenset(), frozenset())
    before, after = trial.play(_Deal(refused, caution), _Deal(trade, caution), games=games)
    return Judgement(trade, before, after)


def _fair_cash(trial: Trial, trade: Trade, most_games: int | None = None) -> Price:
    def edge(cash: Money, games: int | None) -> Estimate:
        return _judged(trial, replace(trade, cash=cash), games or most_games).lead

    return break_even(edge, *_cash_limits(trial.board, trade), tables_of(trial.board).coin)


class _Deal(Variant, frozen=True):
    trade: Trade
    caution: float

    def begin(self, game: Game) -> None:
        for player in game.bank.players:
            player.agent.scale_reserve(self.caution)
        exchange(game.bank, self.trade)
        first, second = self.trade.first, self.trade.second
        for seat, partner in ((first, second), (second, first)):
            _Done(game, game.bank.players[seat]).partner = partner


class _Done(Overruled):
    partner = 0

    def accepts(self, trade: Trade) -> bool:
        if self.game.rounds > QUIET_ROUNDS:
            self.step_down()
        elif trade.first == self.partner:
            return False
        return self.agent.accepts(trade)


def _cash_limits(board: MonopolyBoard, trade: Trade) -> tuple[Money, Money]:
    """The least and the most `cash` with which these deeds can change hands."""
    first, second = (position_of(board).players[seat] for seat in (trade.first, trade.second))
    first_has, second_has = first.cash - _interest(board, trade.takes), second.cash
    second_has -= _interest(board, trade.gives)
    return max(-second_has, first_has - MAX_MONEY), min(first_has, MAX_MONEY - second_has)


def _interest(board: MonopolyBoard, squares: frozenset[int]) -> float:
    lots, players = tables_of(board).lots, position_of(board).players
    return sum(lots[i].interest for player in players for i in player.mortgaged if i in squares)


def _check(board: MonopolyBoard, trade: Trade) -> None:
    position, deeds, members = position_of(board), board.deeds, board.members
    for seat in (trade.first, trade.second):
        require(seat in position.solvent, f"There is no Player {seat + 1} to trade with")
    require(trade.first != trade.second, "A trade needs two different players")
    require_within(trade.cash, -MAX_MONEY, MAX_MONEY, "The cash in a trade")
    sides = (
        (trade.first, trade.gives, trade.takes, trade.cash),
        (trade.second, trade.takes, trade.gives, -trade.cash),
    )
    for seat, gives, takes, pays in sides:
        player, who = position.players[seat], position.name(seat)
        for square in sorted(gives):
            require(square in deeds, f"Square {square} is not a deed that can be traded")
            require(square in player.owns, f"{who} does not own {board.mention(square)}")
            group = deeds[square].group
            require(
                not any(player.owns.get(other) for other in members[group]),
                f"{who} cannot trade {deeds[square].name!r} while there are buildings on {group!r}",
            )
        interest = _interest(board, takes)
        included = f", with {money(board.currency, interest)} of interest on mortgages"
        require(
            player.cash >= pays + interest,
            f"{who} has {money(board.currency, player.cash)} but would have to pay "
            f"{money(board.currency, pays + interest)}{included if interest else ''}",
        )
