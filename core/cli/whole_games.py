"""`boardodds simulate --games` on a Monopoly board"""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from ..arrays import Floats
from ..board import MAX_PLAYERS
from ..errors import require, require_within
from ..files.tables import Row
from ..markov.histogram import CUT_OFF, Histogram
from ..markov.length import PERCENTILES
from ..monopoly.board import MonopolyBoard
from ..monopoly.games.series import Terms, play_out
from ..monopoly.games.tally import UNDECIDED, Estimate, Tally, percentile
from ..words import count, number, percent
from .duel import chances_json, chances_text
from .lengths import counted_json
from .terminal import as_json, last, table


def run(
    board: MonopolyBoard, flags: Namespace, seed: int, log: Callable[[Iterable[Row]], None] | None
) -> str:
    require(
        flags.cards != "independent", "Whole games deal from cycled decks, not independent ones"
    )
    players = max(board.players, 2) if flags.players is None else flags.players
    require_within(players, 2, MAX_PLAYERS, "The number of players in a whole game")
    board = replace(board, players=players, position=None)
    terms = Terms(flags.style or Terms.styles, cap=flags.cap or Terms.cap, seed=seed)
    tally = last(play_out(board, terms, flags.games))
    if log:
        log(_rows(board, tally))
    return (_json if flags.json else _text)(board, terms, tally)


def _rows(board: MonopolyBoard, tally: Tally) -> Iterator[Row]:
    yield "game", "winner", "rounds", "rolls", "minutes", "trades", "auctions"
    for game, (winner, rounds, rolls, trades, auctions) in enumerate(tally.results.tolist(), 1):
        length = winner + 1, rounds, rolls, round(rolls * board.seconds_per_turn / 60, 3)
        yield game, *((None,) * 4 if winner == UNDECIDED else length), trades, auctions


def _mean(lengths: Floats) -> Estimate:
    """Of the finished games."""
    return Estimate.of(lengths[np.isfinite(lengths)])


def _json(board: MonopolyBoard, terms: Terms, tally: Tally) -> str:
    minutes = tally.minutes(board.seconds_per_turn)
    mean = _mean(minutes)
    rounds = Histogram.empty().plus(np.minimum(tally.rounds, CUT_OFF).astype(int))
    fields = chances_json(board, terms, tally) | {
        "players": tally.seats,
        "unfinished": tally.unfinished,
        "rounds": counted_json(rounds),
        "minutes": None if tally.unfinished else mean.mean,
        "minutes_se": None if tally.unfinished else mean.se,
        "minutes_finished": mean.mean,
        "minutes_percentiles": {str(p): percentile(minutes, p) for p in PERCENTILES},
    }
    for what in ("trades", "auctions"):
        each = Estimate.of(1.0 * tally.each(what))
        fields |= {f"{what}_per_game": each.mean, f"{what}_per_game_se": each.se}
    return as_json(fields)


def _text(board: MonopolyBoard, terms: Terms, tally: Tally) -> str:
    both = tally.rounds, tally.minutes(board.seconds_per_turn)
    lengths = [
        ["", f"rounds, {count(tally.seats, 'player')}", "minutes"],
        ["mean of finished games", *(number(_mean(each).mean) for each in both)],
        ["standard error", *(number(_mean(each).se, 2) for each in both)],
        *(
            [f"{p}% end by", *(number(percentile(each, p), 0) for each in both)]
            for p in PERCENTILES
        ),
    ]
    trades, auctions = (number(tally.each(what).mean()) for what in ("trades", "auctions"))
    summary = (
        f"A game has {trades} trades and {auctions} sales at auction on average, and "
        f"{percent(tally.undecided_share)} are unfinished. A roll takes {board.seconds_per_turn} s."
    )
    return "\n\n".join([chances_text(board, terms, tally), table(lengths), summary, terms.about])
