"""From a loaded board to mean, deviation and the distribution down to a tail of 1e-9.

deeptime gets a ready transition matrix, dense or sparse as suits it best, outside the clock.
Run with `python3 run bench solver`.
"""

import numpy as np
from deeptime.markov.msm import MarkovStateModel
from deeptime.markov.tools.analysis import mfpt
from scipy.sparse import csr_array, csr_matrix

from core import analyze, load
from tests.benchmarks.timing import best_of
from tests.boards import large_board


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


def main():
    boards = {"classic": load("classic")}
    for squares in (1_000, 10_000):
        boards[f"{squares:,}, jumps up to 60"] = large_board(squares, 60)
        boards[f"{squares:,}, any length"] = large_board(squares, squares)
    for name, board in boards.items():
        matrix = transition_matrix(board)
        forms = [matrix, matrix.toarray()] if board.squares <= 100 else [matrix]
        mine, (mean, _, done) = best_of(ours, board)
        other, expected = min((best_of(theirs, form) for form in forms), key=lambda run: run[0])
        shared = min(len(done), len(expected[2]))
        assert abs(mean / expected[0] - 1) < 1e-9
        assert np.abs(done[:shared] - expected[2][:shared]).max() < 1e-9
        print(
            f"{name:24} mean {mean:9.2f}  ours {mine * 1e3:8.2f} ms  "
            f"deeptime {other * 1e3:9.2f} ms  {other / mine:5.1f}×"
        )


if __name__ == "__main__":
    main()
