"""From a loaded board to mean, deviation and the distribution down to a tail of 1e-9.

deeptime gets a ready transition matrix, dense or sparse as suits it best, outside the clock.
Each kind of large board has five seeds, and the worst ratio counts. Run with
`python3 run bench solver`; deeptime needs several minutes for the last kind.
"""

import math
import time

import numpy as np
from deeptime.markov.msm import MarkovStateModel
from deeptime.markov.tools.analysis import mfpt
from scipy.sparse import csr_array, csr_matrix

from core import analyze, load
from tests.benchmarks.timing import best_of
from tests.boards import large_board

SEEDS = range(1, 6)
SECONDS, SPELL = 3, 0.1


def ours(board):
    turns = analyze(board).turns
    return turns.mean, turns.sd, turns.cdf(turns.percentile(100 - 1e-7))


def transition_matrix(board):
    last = board.squares
    onward = np.arange(last + 1)
    for jump in board.jumps:
        onward[jump.source] = jump.to
    source = np.repeat(np.arange(last + 1), 6)
    target = source + np.tile(np.arange(1, 7), last + 1)
    target = np.where(target > last, source, onward[np.minimum(target, last)])
    return csr_matrix(csr_array((np.full(len(source), 1 / 6), (source, target))))


def theirs(matrix):
    last = matrix.shape[0] - 1
    mean = mfpt(matrix, last)[0]
    model = MarkovStateModel(matrix)
    spread, done = np.eye(1, last + 1)[0], [0.0]
    while done[-1] < 1 - 1e-9:
        spread = model.propagate(spread, 1)
        done.append(spread[last])
    ending = np.diff(done, prepend=0)
    return mean, np.sqrt(ending @ (np.arange(len(done)) - mean) ** 2), np.array(done)


def compare(board):
    """The ratio, our time and theirs. The two take turns, as a machine's speed drifts."""
    matrix = transition_matrix(board)
    forms = [matrix, matrix.toarray()] if board.squares <= 100 else [matrix]
    mine = other = math.inf
    stop = time.perf_counter() + SECONDS
    while time.perf_counter() < stop:
        for form in forms:
            seconds, expected = best_of(theirs, form, seconds=SPELL)
            other = min(other, seconds)
        seconds, (mean, _, done) = best_of(ours, board, seconds=SPELL)
        mine = min(mine, seconds)
    shared = min(len(done), len(expected[2]))
    assert abs(mean / expected[0] - 1) < 1e-9
    assert np.abs(done[:shared] - expected[2][:shared]).max() < 1e-9
    return other / mine, mine, other


def main():
    kinds = {"classic": [load("classic")]}
    for name, longest in {"jumps up to 60": 60, "any length": math.inf}.items():
        for squares in (1_000, 10_000):
            kinds[f"{squares:,}, {name}"] = [
                large_board(squares, min(longest, squares), seed) for seed in SEEDS
            ]
    for name, boards in kinds.items():
        runs = sorted(map(compare, boards))
        ratio, mine, other = runs[0]
        print(
            f"{name:24} worst: ours {mine * 1e3:8.2f} ms  deeptime {other * 1e3:9.2f} ms  "
            f"{ratio:5.1f}×   best: {runs[-1][0]:5.1f}×",
            flush=True,
        )


if __name__ == "__main__":
    main()
