"""Judging a trade: play on from before and after it, vary the reserve, and find the fair cash."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...progress import stage
from ..board import MonopolyBoard
from ..pieces import MAX_MONEY, Money, Position
from .series import DEFAULT_TERMS, Series, Terms, paced
from .tables import Tables
from .tally import Tally
from .trade import Trade, cash_limits, tidy, traded
from .verdict import fair_words, favoured, gain, reserve_words, unfair_words, verdict_words

MARGIN = 0.02
# Whether to stop is asked at fixed counts of games, never by the clock, so that results repeat.
BATCH = 100
MOST_GAMES = 2400  # reach the margin at even chances, which is the worst case
EVEN = 0.005  # a gain too small to chase
# The parts of the work, for progress.
PARTS = 4
VERDICT, BOLD, CAUTIOUS, FAIR = range(PARTS)


@dataclass(frozen=True)
class Judgement:
    """`reserves` and `fair` are None until known. `fair_cash` is a value for `Trade.cash`."""

    before: Tally
    after: Tally
    verdict: str
    reserves: str | None = None
    fair: str | None = None
    fair_cash: Money | None = None


def judge_trade(
    board: MonopolyBoard, position: Position, trade: Trade, terms: Terms = DEFAULT_TERMS
) -> Iterator[Judgement]:
    """Ever fuller judgements. The last is complete, and repeats for a seed."""
    return _Trial(board, position, trade, terms).judgements()


class _Trial:
    def __init__(
        self, board: MonopolyBoard, position: Position, trade: Trade, terms: Terms
    ) -> None:
        self.board, self.trade, self.terms = board, trade, terms
        self.before, self.after = position, traded(board, position, trade)
        self.tables = Tables(board)

    def judgements(self) -> Iterator[Judgement]:
        before, after = self._both(self.terms)

        def report() -> Judgement:
            tallies = before.tally(), after.tally()
            return Judgement(*tallies, verdict_words(*tallies, self.trade))

        for judgement in paced(self._play_to_margin(before, after), report):
            yield judgement
        judgement = replace(judgement, reserves=self._vary_reserve(judgement))
        yield judgement
        with stage(FAIR, PARTS):
            judgement = self._find_fair(judgement)
        yield judgement

    def _both(self, terms: Terms) -> tuple[Series, Series]:
        return Series(self.tables, self.before, terms), Series(self.tables, self.after, terms)

    def _play_to_margin(self, before: Series, after: Series) -> Iterator[None]:
        while True:
            with stage(VERDICT * MOST_GAMES + before.games, PARTS * MOST_GAMES):
                before.play_one()
                after.play_one()
            if before.games % BATCH == 0 and _precise(before.tally(), after.tally()):
                return
            yield

    def _vary_reserve(self, judgement: Judgement) -> str:
        cautious = max(2.5 * self.terms.reserve, self.board.rules.starting_cash / 4)
        reserves = 0, min(cautious, MAX_MONEY)
        leanings = []
        for part, reserve in zip((BOLD, CAUTIOUS), reserves, strict=True):
            with stage(part, PARTS):
                leanings.append(self._favoured_with(reserve))
        usual = favoured(judgement.before, judgement.after, self.trade)
        return reserve_words(self.board, usual, reserves, leanings)

    def _favoured_with(self, reserve: Money) -> int | None:
        before, after = self._both(replace(self.terms, reserve=reserve))
        while True:
            with stage(before.games // BATCH, MOST_GAMES // BATCH):
                tallies = _play_batch(before), _play_batch(after)
            seat = favoured(*tallies, self.trade)
            if seat is not None or _precise(*tallies):
                return seat

    def _find_fair(self, judgement: Judgement) -> Judgement:
        """Bisect between the cash proposed and all that the side which gains can pay."""
        trade, before = self.trade, judgement.before
        lead = gain(before, judgement.after, trade)
        least, most = cash_limits(self.board, self.before, trade)
        near, far = trade.cash, most if lead > 0 else least
        if abs(lead) <= EVEN:
            return self._fair_at(judgement, near)
        unit = self._cash_unit(most - least)
        steps = 2 + math.ceil(math.log2(1 + abs(far - near) / unit))

        with stage(0, steps):
            utmost = self._try_cash(before, far)
        seat = favoured(before, utmost, trade)
        if seat == (trade.first if lead > 0 else trade.second):
            return replace(judgement, fair=unfair_words(seat))
        if seat is None and favoured(before, judgement.after, trade) is None:
            return self._fair_at(judgement, near)  # cash makes no difference that shows

        gains = {near: lead, far: gain(before, utmost, trade)}
        for step in range(1, steps):
            middle = round(round((near + far) / 2 / unit) * unit, 9)
            if not min(near, far) < middle < max(near, far):
                break
            with stage(step, steps):
                gains[middle] = gain(before, self._try_cash(before, middle), trade)
            if abs(gains[middle]) <= EVEN:
                return self._fair_at(judgement, middle)
            near, far = (middle, far) if gains[middle] * lead > 0 else (near, middle)
        return self._fair_at(judgement, min(near, far, key=lambda cash: abs(gains[cash])))

    def _try_cash(self, before: Tally, cash: Money) -> Tally:
        """Play the trade with this cash, only until it is clear whom it favours."""
        position = traded(self.board, self.before, replace(self.trade, cash=cash))
        series = Series(self.tables, position, self.terms)
        while True:
            after = _play_batch(series)
            if favoured(before, after, self.trade) is not None or _precise(after):
                return after

    def _cash_unit(self, span: Money) -> float:
        """A round sum too small to haggle over: 10 on the usual board."""
        scale = max((deed.price for deed in self.board.deeds.values()), default=0) or span
        return 10.0 ** math.floor(math.log10(max(scale / 20, 1e-6)))

    def _fair_at(self, judgement: Judgement, cash: Money) -> Judgement:
        words = fair_words(self.board, self.trade, cash)
        return replace(judgement, fair=words, fair_cash=tidy(cash))


def _play_batch(series: Series) -> Tally:
    for _ in range(BATCH):
        series.play_one()
    return series.tally()


def _precise(*tallies: Tally) -> bool:
    return all(tally.margin <= MARGIN for tally in tallies)
