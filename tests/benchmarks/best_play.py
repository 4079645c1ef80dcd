"""Best play and the expert: python -m tests.benchmarks.best_play [small] [expert] [ur]

`ur` is the whole game, and takes minutes. Nothing is read from the solved games on disk.
"""

import sys
import time
from contextlib import contextmanager

import numpy as np

from core.race.advice.chances import Adviser
from core.race.rules.placing import placed
from core.race.simulation import learning, seating
from core.race.simulation.seating import Seating
from core.race.simulation.simulate import Simulator
from core.race.solve.best.puzzle import Puzzle
from core.race.solve.best.solution import Solution
from core.race.solve.best.solver import solve
from tests.boards import board_of, fields_of

SEEDS = (1, 2, 3)


@contextmanager
def timed(what):
    wall, processor = time.perf_counter(), time.process_time()
    yield
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"{what}: {wall:.2f} s, {processor:.2f} s of processor time", flush=True)


def peak_megabytes():
    import resource  # not on Windows

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def solved(name, pawns):
    board = board_of(fields_of(name, pawns=pawns, players=2))
    with timed(f"{name}, {pawns} pawns"):
        puzzle = Puzzle(board, 2)
        solution = Solution(puzzle.positions, solve(puzzle.positions))
    table = Seating(board, 2)
    first = Adviser(table, solution).chances(table.game(placed(board, 2, None))).wins[0].mean
    print(
        f"  {solution.positions:,} positions, forecast {puzzle.seconds:.1f} s, "
        f"the first player wins {first:.7f}, peak {peak_megabytes():,.0f} MB",
        flush=True,
    )
    return board, solution


def played(board, styles, games, seed, solution=None):
    table = Seating(board, len(styles), styles)
    if solution:
        table.lookup = solution.lookup
    opening = table.game(placed(board, len(styles), None))
    return Simulator(table, opening, seed).play(0, games, (0, 1))


def contest(board, style, rivals, games, seed, solution=None):
    """One seat of that style, in each place in turn."""
    seats, won = board.players, []
    for its in range(seats):
        styles = [style if seat == its else rivals for seat in range(seats)]
        won += [played(board, styles, games // seats, seats * seed + its, solution).winner == its]
    share = np.mean(won)
    error = (share * (1 - share) / games) ** 0.5
    print(f"  {style} against {rivals}: {share:.2%} ± {error:.2%}", flush=True)


def small():
    for name, pawns in ("ur", 3), ("ur", 4), ("ludo", 2):
        solved(name, pawns)


def expert(games=100_000):
    """Each seed learns anew, on other dice."""
    board = board_of(fields_of("ludo"))
    for seed in SEEDS:
        learning._learned.clear()
        seating._PRACTICE_SEED = -seed
        with timed("learning ludo"):
            Seating(board, 4, ["expert"]).evaluation  # noqa: B018
        contest(board, "expert", "family", games, seed)
    seating._PRACTICE_SEED = -1


def ur(pawns=7, games=200_000):
    board, solution = solved("ur", pawns)
    rolls = played(board, ["best"] * 2, games, 1, solution).rolls
    print(f"  best play lasts {rolls.mean():.2f} ± {rolls.std() / len(rolls) ** 0.5:.2f} rolls")
    for style in "expert", "family":
        contest(board, style, "best", games // 5, 1, solution)


if __name__ == "__main__":
    for warm_up in ("ur", 1), ("ur", 4):  # the compiled code, for both sizes of number
        puzzle = Puzzle(board_of(fields_of(warm_up[0], pawns=warm_up[1])), 2)
        solve(puzzle.positions)
    played(puzzle.board, ["family"] * 2, 1, 1)
    for part in sys.argv[1:] or ["small", "expert", "ur"]:
        {"small": small, "expert": expert, "ur": ur}[part]()
