"""`boardodds simulate --games` on a Monopoly board"""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from msgspec.structs import replace

from ..board import MAX_PLAYERS
from ..errors import require, require_within
from ..files.tables import Row
from ..markov.histogram import CUT_OFF, Histogram
from ..markov.length import PERCENTILES
from ..monopoly.board import MonopolyBoard
from ..monopoly.simulation.series import Terms, play_out
from ..monopoly.simulation.tally import Tally, mean_of_finished, percentile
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
    styles, cap = flags.style or Terms.styles, flags.cap or Terms.cap
    terms = Terms(styles, cap=cap, seed=seed, readiness=flags.trading)
    tally = last(play_out(board, terms, flags.games))
    if log:
        log(_rows(board, tally))
    return (_json if flags.json else _text)(board, terms, tally)


def _rows(board: MonopolyBoard, tally: Tally) -> Iterator[Row]:
    yield "game", "winner", "rounds", "rolls", "minutes", "trades", "auctions"
    for game, result in enumerate(tally.results, 1):
        winners, rounds, rolls, trades, auctions = result.tolist()
        seats = [seat + 1 for seat in range(tally.seats) if winners >> seat & 1]
        winner = seats[0] if len(seats) == 1 else " and ".join(map(str, seats))
        length = winner, rounds, rolls, round(rolls * board.seconds_per_turn / 60, 3)
        yield game, *(length if seats else (None,) * 4), trades, auctions


def _json(board: MonopolyBoard, terms: Terms, tally: Tally) -> str:
    minutes = tally.minutes(board.seconds_per_turn)
    mean = mean_of_finished(minutes)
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
    for what, each in (("trades", tally.trades), ("auctions", tally.auctions)):
        fields |= {f"{what}_per_game": each.mean, f"{what}_per_game_se": each.se}
    return as_json(fields)


def _text(board: MonopolyBoard, terms: Terms, tally: Tally) -> str:
    both = tally.rounds, tally.minutes(board.seconds_per_turn)
    lengths = [
        ["", f"rounds, {count(tally.seats, 'player')}", "minutes"],
        ["mean of finished games", *(number(mean_of_finished(each).mean) for each in both)],
        ["standard error", *(number(mean_of_finished(each).se, 2) for each in both)],
        *(
            [f"{p}% end by", *(number(percentile(each, p), 0) for each in both)]
            for p in PERCENTILES
        ),
    ]
    trades, auctions = number(tally.trades.mean), number(tally.auctions.mean)
    summary = (
        f"A game has {trades} trades and {auctions} sales at auction on average, and "
        f"{percent(tally.undecided.mean)} are unfinished. A roll takes {board.seconds_per_turn} s."
    )
    return "\n\n".join([chances_text(board, terms, tally), table(lengths), summary, terms.about])
