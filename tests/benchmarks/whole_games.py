"""Whole Monopoly games: `python -m tests.benchmarks.whole_games [PEER]`.

PEER is the path of a copy of github.com/gamescomputersplay/monopoly, to be timed alongside.
"""

import sys
from statistics import harmonic_mean
from time import perf_counter, process_time

from msgspec.structs import replace

from core.files.examples import example
from core.monopoly.advice.house_rules import game_lengths
from core.monopoly.advice.whole import advise
from core.monopoly.games.pool import cores
from core.monopoly.play.series import AS_IT_STANDS, Terms, play_games, play_out
from core.monopoly.play.tally import Tally, percentile
from core.monopoly.solve.chain import long_run

US = example("monopoly-us")
SEEDS = range(3)


def played(board, players, games, terms):
    board = replace(board, players=players)
    return Tally(players, play_games(board, terms, (AS_IT_STANDS, range(games))))


def peer_player(path):
    sys.path.insert(0, path)
    from monopoly.core.game import monopoly_game
    from monopoly.log import Log
    from monopoly.log_settings import LogSettings

    LogSettings.KEEP_GAME_LOG = False
    Log.save = lambda log: None  # it writes a file of bankruptcies even so
    return lambda games, seed: [monopoly_game((n, seed * games + n)) for n in range(games)]


def rate(play, games, seed):
    start = process_time()
    play(games, seed)
    return games / (process_time() - start)


def traders(games, seed):
    played(US, 4, games, Terms(seed=seed))


def speed(peer):
    """The two take turns in short spells, so that both meet the same machine."""
    for first in SEEDS:
        spells = [
            (rate(traders, 100, seed), rate(peer, 25, seed) if peer else 1)
            for seed in range(10 * first, 10 * first + 10)
        ]
        ours, theirs = map(harmonic_mean, zip(*spells, strict=True))
        line = f"four traders play {ours:,.0f} games a second of one core"
        print(line + f", the peer {theirs:,.0f}: {ours / theirs:.1f} times as many" * bool(peer))
    start = perf_counter()
    *_, tally = play_out(US, Terms(), 10_000)
    print(f"on {cores()} cores, {tally.games / (perf_counter() - start):,.0f} games a second")


def first_estimates():
    long_run(US)  # which imports scipy, as the window has by then
    for name, reports in (("advice", advise), ("house rules", game_lengths)):
        start = perf_counter()
        next(reports(US, Terms(), 1000))
        print(f"first estimate of {name}: {perf_counter() - start:.2f} s")


def endings(games=1000):
    for name in ("monopoly-us", "monopoly-uk"):
        for players in (3, 4, 6):
            tally = played(example(name), players, games, Terms())
            print(
                f"{name}, {players} traders: {1 - tally.undecided_share:.1%} end, "
                f"at a median of {percentile(tally.rounds, 50):.0f} rounds"
            )
    first, second = (
        played(US, 2, games, Terms(styles))
        for styles in (("trader", "simple"), ("simple", "trader"))
    )
    wins, decided = (
        first.won(0).sum() + second.won(1).sum(),
        2 * games - first.unfinished - second.unfinished,
    )
    print(f"a trader wins {wins / decided:.1%} of decided games against a simple player")
    for cap in (300, 1000):
        tally = played(US, 2, 2 * games, Terms(("simple",), cap=cap))
        print(f"two simple players: {tally.undecided_share:.1%} unfinished after {cap:,} rounds")


if __name__ == "__main__":
    first_estimates()
    speed(peer_player(sys.argv[1]) if sys.argv[1:] else None)
    endings()
