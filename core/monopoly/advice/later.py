"""The trades that a figure rests on: those that the styles make early in most of its games."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from ..board.trades import Trade
from ..play.series import Series
from ..rules.events import HANDED_OVER

SOON = 3  # rounds
_GAMES = 20
_MOST = 2


@dataclass(frozen=True)
class LaterTrade:
    deeds: Trade  # the cash differs from game to game
    share: float  # of the games


def later_trades(series: Series) -> list[LaterTrade]:
    """Those that are made `SOON` in at least half of the games, the commonest first."""
    made: Counter[Trade] = Counter()
    for game in range(_GAMES):
        runs = groupby(series.events(game, SOON), lambda event: event.kind == HANDED_OVER)
        deeds = (sorted((each.square, each.other) for each in run) for is_it, run in runs if is_it)
        made.update(dict.fromkeys((Trade(tuple(each)) for each in deeds), 1))
    common = made.most_common(_MOST)
    return [LaterTrade(trade, count / _GAMES) for trade, count in common if 2 * count >= _GAMES]
