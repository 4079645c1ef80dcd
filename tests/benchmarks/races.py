"""Simulated races: `python3 run bench races [--release PATH] [PART...]`.

The release is a checkout of version 1.0. Rates are for one core, by processor time; the two sides
take turns over several seeds, as a machine's speed drifts, and the best of each counts.
"""

import argparse
import json
import math
import os
import subprocess
import sys
from collections import deque
from contextlib import contextmanager, suppress
from statistics import mean, stdev
from subprocess import PIPE
from time import perf_counter, process_time

from core import load
from core.engine.threads import cores
from core.progress import Cancelled, watching
from core.race.analysis import RaceAnalysis
from core.race.simulation.simulate import simulate
from tests.boards import ROOT, board_of, fields_of

SEEDS = range(3)

# Each with the games to time.
WITHOUT_CHOICES = {
    "classic, alone": (fields_of("classic", players=1), 200_000),
    "classic, 2 players": (fields_of("classic"), 100_000),
    "classic, again on 6": (fields_of("classic", rules={"again_on": [6]}), 80_000),
    "classic, bumping": (fields_of("classic", rules={"meet": "bump"}), 40_000),
    "goose, 4 players": (fields_of("goose", players=4), 20_000),
    "colour-trail, real deck": (fields_of("colour-trail"), 10_000),
    "nine-squares, alone": (fields_of("nine-squares", players=1), 800_000),
}
IN_THE_RELEASE = """
import json, sys, time
from collections import deque
from core import analyze
from core.files.boardfile import loads
from core.race.simulate import simulate
for line in sys.stdin:
    fields, games, seed = json.loads(line)
    began = time.process_time()
    deque(simulate(analyze(loads(json.dumps(fields))), games, seed, cycled="cards" in fields), 1)
    print(games / (time.process_time() - began), flush=True)
"""
# Not from getrusage, which begins at the peak of the parent process.
PEAK_MEMORY = """
import sys
from collections import deque
from core import analyze, load
from core.race.simulation.simulate import simulate
deque(simulate(analyze(load("classic"), players=8), int(sys.argv[1]), 1), 1)
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1000)
"""


@contextmanager
def on_one_core():
    every = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(every)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, every)


def played(board, games, seed, style="family", clock=process_time):
    """Games a second, and their sample."""
    began = clock()
    (sample,) = deque(simulate(RaceAnalysis(board, styles=[style]), games, seed), 1)
    return games / (clock() - began), sample


def against_the_release(flags):
    if not flags.release:
        return
    command, pipes = [sys.executable, "-c", IN_THE_RELEASE], {"stdin": PIPE, "stdout": PIPE}
    with on_one_core(), subprocess.Popen(command, cwd=flags.release, text=True, **pipes) as release:
        for name, (fields, games) in WITHOUT_CHOICES.items():
            ours, theirs = [], []
            for seed in SEEDS:
                print(json.dumps([fields, games, seed]), file=release.stdin, flush=True)
                theirs.append(float(release.stdout.readline()))
                ours.append(played(board_of(fields), games, seed)[0])
            ratio = max(ours) / max(theirs)
            print(f"{name}: {max(ours):,.0f} games/s, 1.0 {max(theirs):,.0f}, {ratio:.2f}×")


def against_open_spiel(flags):
    import pyspiel

    board = board_of(fields_of("ludo-german", rules={"begin_out": 0}))
    maedn, ours, theirs, rolls = pyspiel.load_game("maedn", {"players": 4}), [], [], []
    with on_one_core():
        for seed in SEEDS:
            bots = [pyspiel.make_uniform_random_bot(seat, 4 * seed + seat) for seat in range(4)]
            began = process_time()
            games = [maedn.new_initial_state() for _ in range(4000)]
            for number, game in enumerate(games):
                pyspiel.evaluate_bots(game, bots, seed * len(games) + number)
            theirs.append(len(games) / (process_time() - began))
            rolls += [len(game.history()) / 2 for game in games]  # each a throw and a move
            rate, sample = played(board, 30_000, seed, "random")
            ours.append(rate)
    print(
        f"ludo-german, four random players: {max(ours):,.0f} games/s, "
        f"OpenSpiel {max(theirs):,.0f}, {max(ours) / max(theirs):.1f}×; "
        f"{sample.rolls.mean:.1f} ± {sample.rolls.mean_se:.1f} rolls a game, "
        f"OpenSpiel {mean(rolls):.1f} ± {stdev(rolls) / math.sqrt(len(rolls)):.1f}"
    )


def with_choices(flags):
    with on_one_core():
        for name in ("ludo", "ludo-stars", "ur"):
            print(
                f"{name}: {max(played(load(name), 2000, seed)[0] for seed in SEEDS):,.0f} games/s"
            )


def on_every_core(flags):
    def best():
        return max(played(load("ur"), 20_000, seed, clock=perf_counter)[0] for seed in SEEDS)

    with on_one_core():
        one = best()
    print(f"ur: {cores()} cores give {best() / one:.2f} times one")


def cancelling(flags):
    def delay(board, seed):
        due = perf_counter() + 0.2

        def cancel_when_due(done):
            if perf_counter() > due:
                raise Cancelled

        with watching(cancel_when_due), suppress(Cancelled):
            played(board, 10**9, seed)
        return perf_counter() - due

    for name in ("classic", "goose", "ludo"):
        slowest = max(delay(load(name), seed) for seed in SEEDS)
        print(f"{name}: cancelled within {slowest * 1e3:.0f} ms")


def memory(flags):
    few, many = (
        float(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, str(games)], cwd=ROOT))
        for games in (1000, 1_000_000)
    )
    print(f"classic, 8 players: a million games take {many - few:.0f} MB more than a thousand")


PARTS = {
    "release": against_the_release,
    "openspiel": against_open_spiel,
    "choices": with_choices,
    "cores": on_every_core,
    "cancel": cancelling,
    "memory": memory,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release")
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    flags = parser.parse_args()
    played(load("classic"), 10, 0)  # loads the compiled code
    for part in flags.parts or PARTS:
        PARTS[part](flags)


if __name__ == "__main__":
    main()
