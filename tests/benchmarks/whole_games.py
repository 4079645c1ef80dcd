"""Whole Monopoly games: `python3 run bench whole_games [--release PATH] [--peer PATH] [PART...]`.

The release is a checkout of version 1.0, whose speed and figures are set beside today's. The peer
is a copy of github.com/gamescomputersplay/monopoly.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import harmonic_mean
from time import perf_counter, process_time

import numpy as np
from msgspec.structs import replace

from core.dice import Dice
from core.engine.threads import cores
from core.files.boardfile import dumps
from core.files.examples import example
from core.monopoly.advice.best_plan import GAMES, advise
from core.monopoly.board.positions import with_position
from core.monopoly.playing.watching import watch_game
from core.monopoly.simulation.series import Series, Terms
from core.monopoly.simulation.styles.catalogue import STYLES
from core.monopoly.simulation.tally import percentile
from core.progress import Cancelled, watching
from tests.boards import ROOT, board_of, largest_monopoly
from tests.strategies import random_monopoly

US = example("monopoly-us")
SEEDS = range(3)


def with_rules(board, **rules):
    return replace(board, rules=replace(board.rules, **rules))


BOARDS = {
    "monopoly-us": US,
    "monopoly-uk": example("monopoly-uk"),
    "pot, bonus, no auctions": with_rules(US, parking_pot=True, go_bonus=200, auctions=False),
    "12 houses, sit in jail": with_rules(US, house_supply=12, jail="sit", rent_in_jail=False),
    "loaded dice": replace(US, dice=Dice((1, 2, 3, 4, 5, 6), (1, 1, 1, 1, 2, 3), count=2)),
    "120 squares": with_rules(largest_monopoly(3), dealt=0),
    **{f"random board {seed}": board_of(random_monopoly(Random(seed))) for seed in (5, 6, 9)},
}


@contextmanager
def on_one_core():
    """Child processes too. Only Linux has this; elsewhere threads share the processor time."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def played(board, games, terms, players=4):
    return Series(replace(board, players=players), terms).tally(games)


def our_rate(board, games, terms):
    played(board, 1, terms)  # which solves its chain
    start = process_time()
    played(board, games, terms)
    return games / (process_time() - start)


def simulated(checkout, board, games, *flags):
    """What `simulate` says of four players, and what its process used."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "board.boardodds")).write_text(dumps(board), "utf-8")
        words = [checkout / "main.py", "simulate", path, "--games", games, "--players", 4, *flags]
        command = [sys.executable, *map(str, words), "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
            return json.load(child.stdout), os.wait4(child.pid, 0)[2]


def released_rate(release, board, games):
    """Its start-up, which a run of one game shows, is not counted."""
    (_, least), (_, most) = (simulated(release, board, n, "--seed", 1) for n in (1, games + 1))
    return games / (most.ru_utime + most.ru_stime - least.ru_utime - least.ru_stime)


def speed(flags):
    with on_one_core():
        for style in STYLES:
            rates = [our_rate(US, 4000, Terms((style,), seed=seed)) for seed in SEEDS]
            print(f"{style}: {min(rates):,.0f} to {max(rates):,.0f} games a second of one core")


def release(flags):
    for name, board in BOARDS.items() if flags.release else ():
        with on_one_core():
            games = round(our_rate(board, 500, Terms()))  # about a second's worth
            before = our_rate(board, games, Terms(seed=1))
            theirs = released_rate(flags.release, board, games // 12)
            ours = harmonic_mean([before, our_rate(board, games, Terms(seed=2))])
        print(f"{name}: {ours:,.0f} games a second, 1.0 {theirs:,.0f}: {ours / theirs:.0f} times")


def figures(flags):
    for style in ("trader", "simple") if flags.release else ():
        then, _ = simulated(flags.release, US, 4000, "--style", style, "--seed", 1)
        now, _ = simulated(ROOT, US, 40_000, "--style", style, "--seed", 1)
        for each in (then, now):
            finished = each["rounds"].get("finished", each["rounds"])
            each |= {"rounds": finished["mean"], "rounds_se": finished["mean_se"]}
        for key in ("win_by_seat", "undecided", "trades_per_game", "auctions_per_game", "rounds"):
            error = np.maximum(np.hypot(then[f"{key}_se"], now[f"{key}_se"]), 1e-300)
            gap = np.round(np.subtract(now[key], then[key]) / error, 1)
            shown = [np.round(each[key], 4) for each in (now, then)]
            print(f"{style}, {key}: {shown[0]}, 1.0 {shown[1]}: {gap} standard errors")


def peer(flags):
    """The two take turns in short spells, so that both meet the same machine."""
    if not flags.peer:
        return
    sys.path.insert(0, str(flags.peer))
    from monopoly.core.game import monopoly_game
    from monopoly.log import Log
    from monopoly.log_settings import LogSettings

    LogSettings.KEEP_GAME_LOG = False
    Log.save = lambda log: None  # it writes a file of bankruptcies even so

    def their_rate(games, seed):
        start = process_time()
        for number in range(games):
            monopoly_game((number, seed * games + number))
        return games / (process_time() - start)

    for first in SEEDS:
        with on_one_core():
            spells = [
                (our_rate(US, 3000, Terms(seed=seed)), their_rate(25, seed))
                for seed in range(5 * first, 5 * first + 5)
            ]
        ours, theirs = map(harmonic_mean, zip(*spells, strict=True))
        print(f"traders {ours:,.0f} a second, the peer {theirs:,.0f}: {ours / theirs:.0f} times")


def threads(flags):
    """By the clock, so this needs an idle machine."""

    def timed():
        start = perf_counter()
        return played(US, 30_000, Terms()).results, perf_counter() - start

    with on_one_core():
        alone, slow = timed()
    shared, quick = timed()
    assert np.array_equal(alone, shared)
    print(f"{cores()} cores play the same games as one, {slow / quick:.2f} times as fast")


def cancelling(flags):
    """The clock needs an idle machine. The processor time is from when the request is seen."""

    def delay(board, terms, after):
        def cancel(done):
            if perf_counter() > due:
                raise Cancelled(process_time())

        series, due = Series(board, terms), math.inf
        series.tally(1)
        due = perf_counter() + after
        try:
            with watching(cancel):
                series.tally(10**6)
        except Cancelled as cancelled:
            return perf_counter() - due, process_time() - cancelled.args[0]

    for name, board, terms in (
        ("monopoly-us", US, Terms(("expert",))),
        ("the largest board", largest_monopoly(3), Terms(("expert",))),
        ("endless games", with_rules(US, salary=10**6), Terms(("simple",), cap=100_000)),
    ):
        delays = [delay(board, terms, 0.05 + 0.013 * step) for step in range(10)]
        clock, work = 1000 * np.max(delays, axis=0)
        print(f"{name}: cancelled within {clock:.0f} ms, and {work:.1f} ms of processor")


def memory(flags):
    """Short games need as much as long ones."""
    board = with_rules(US, starting_cash=100, salary=0, ends_at_bankruptcy=1)
    with tempfile.TemporaryDirectory() as folder:
        few, many = (
            simulated(ROOT, board, games, "--csv", Path(folder, "games.csv"))[1].ru_maxrss / 1024
            for games in (1000, 1_000_000)
        )
    print(f"at most {few:.0f} MiB for a thousand games with their log, {many:.0f} for a million")


def advice(flags):
    for seed in SEEDS:
        board = with_position(US, watch_game(US, Terms(cap=12, seed=seed)).positions[-1])
        start, clock = process_time(), perf_counter()
        *_, found = advise(board, Terms(("expert",)), GAMES, board.position.turn)
        print(
            f"advice after 12 rounds of game {seed}: {perf_counter() - clock:.1f} s, "
            f"{process_time() - start:.1f} s of processor; ± {found.best.win.margin:.1%}"
        )


def endings(flags, games=5000):
    for style in STYLES:
        for players in (2, 4, 6):
            tally = played(US, games, Terms((style,)), players)
            print(
                f"{players} of {style}: {1 - tally.undecided.mean:.1%} end, "
                f"at a median of {percentile(tally.rounds, 50):.0f} rounds"
            )


PARTS = (speed, release, figures, peer, threads, cancelling, memory, advice, endings)

if __name__ == "__main__":
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser()
    parser.add_argument("--release", type=Path)
    parser.add_argument("--peer", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}")
    flags = parser.parse_args()
    played(US, 1, Terms())  # which compiles
    for name in flags.parts or parts:
        parts[name](flags)
