"""The exact mean after adding or removing one jump, for many such changes at once.

A change at square f redirects the moves that land on f, one way for each streak: Q' = Q + U·V, of
rank at most 4. By Woodbury's identity the means h become h + F·U·(I - V·F·U)^-1·g, where g is what
each redirection does to the turns still to go. Wherever that might lose digits, or the game might
become endless, the changed board is solved in full instead.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace

from ...arrays import Floats, Ints
from ...markov.graph import sum_by
from ...markov.turns import MOST_WORK
from ...progress import checkpoint, stage
from ..board import Jump, RaceBoard
from ..rules.roll import Outcome
from .chain import RaceChain

_TRUSTED_MEAN = 1e6
TRUSTED_PIVOT = 1e-4
_CELLS_AT_A_TIME = 400_000
_WORK_AT_A_TIME = 1e8
_SOLVE_IN_STEPS = 400  # building and solving a chain costs about this many uses of its factors


def mean_turns(board: RaceBoard) -> float:
    chain = RaceChain(board)
    start = chain.state_on(board.rules.start)
    return float(chain.mean[start]) if chain.certain[start] else np.inf


def means_with(chain: RaceChain, jumps: Sequence[Jump]) -> Iterator[Floats]:
    """The mean with each of `jumps` added, growing more complete: nan is not known yet.

    Each must be allowed on the chain's board.
    """
    board = chain.board
    sources, ends = np.array([[jump.source, jump.to] for jump in jumps], int).reshape(-1, 2).T
    means = np.full(len(jumps), np.nan)
    agains = np.array([jump.again for jump in jumps], bool)  # they may need states of their own
    for part in _batches(chain, sources):
        shares = np.array([jumps[index].chance for index in part.tolist()])
        means[part] = quick_means_with(chain, sources[part], ends[part], shares)
        means[agains] = np.nan
        yield means
    doubtful = np.flatnonzero(np.isnan(means)).tolist()
    for count, index in enumerate(doubtful):
        with stage(count, len(doubtful)):
            means[index] = mean_turns(replace(board, jumps=(*board.jumps, jumps[index])))
        yield means


def quick_means_with(chain: RaceChain, sources: Ints, ends: Ints, shares: Floats) -> Floats:
    """The means by the low-rank update alone, with nan wherever it cannot be trusted."""
    streak = np.arange(chain.states.streaks)
    old, new = chain.rules.land(sources[:, None], streak), chain.rules.alight(ends[:, None], streak)
    return _means_if_redirected(chain, sources, old, new, shares)


def means_without(chain: RaceChain, start: int) -> Floats:
    """The mean from square `start` without each jump of the chain's board in turn.

    It is nan where a very large board has more jumps than can be solved for in about a minute.
    """
    board, streak = chain.board, np.arange(chain.states.streaks)
    sources = np.array([jump.source for jump in board.jumps], int)
    means = np.full(len(sources), np.nan)
    if len(sources) * len(streak) * chain.fundamental.effort > MOST_WORK:
        return means
    for part in _batches(chain, sources):
        square = sources[part, None]
        old, new = chain.rules.land(square, streak), chain.rules.settle(square, streak)
        means[part] = _means_if_redirected(
            chain, sources[part], old, new, np.ones(len(part)), start
        )
    doubtful = np.flatnonzero(np.isnan(means))
    if len(doubtful) * _SOLVE_IN_STEPS * chain.fundamental.effort > MOST_WORK:
        return means
    for count, index in enumerate(doubtful):
        with stage(count, len(doubtful)):
            changed = RaceChain(
                replace(board, jumps=board.jumps[:index] + board.jumps[index + 1 :])
            )
            means[index] = changed.mean[changed.state_on(start)]
    return means


def _batches(chain: RaceChain, sources: Ints) -> Iterator[Ints]:
    """Indices into `sources`, a few distinct squares at a time, to bound memory and waiting."""
    squares = np.unique(sources)
    vectors = min(_CELLS_AT_A_TIME / chain.edges.size, _WORK_AT_A_TIME / chain.fundamental.effort)
    step = max(int(vectors / chain.states.streaks), 1)
    for first in range(0, len(squares), step):
        checkpoint(first / len(squares))
        yield np.flatnonzero(np.isin(sources, squares[first : first + step]))


def _means_if_redirected(
    chain: RaceChain,
    sources: Ints,
    old: Outcome,
    new: Outcome,
    shares: Floats,
    square: int | None = None,
) -> Floats:
    """For each source, the mean turns if that share of its landings led to `new` and not `old`."""
    start = chain.state_on(chain.board.rules.start if square is None else square)
    to_go = chain.to_go
    if not (chain.certain[start] and to_go.max() < _TRUSTED_MEAN):
        return np.full(len(sources), np.nan)
    squares, column = np.unique(sources, return_inverse=True)
    landings = landings_to_come(chain, squares)
    gain = shares[:, None] * (new.ends_turn + to_go[new.state] - old.ends_turn - to_go[old.state])
    feedback = landings[new.state, column[:, None]] - landings[old.state, column[:, None]]
    system = np.eye(chain.states.streaks) - shares[:, None, None] * feedback
    effect: Floats
    if chain.states.streaks == 1:  # the usual case, and ten times faster than stacked solves
        pivot = system[:, 0, 0]
        effect = gain / np.where(pivot > TRUSTED_PIVOT, pivot, np.nan)[:, None]
    else:
        pivot = np.linalg.det(system)
        system[pivot <= TRUSTED_PIVOT] = np.eye(chain.states.streaks)
        effect = np.linalg.solve(system, gain[:, :, None])[:, :, 0]
    means = to_go[start] + (landings[start, column] * effect).sum(axis=1)
    sound = (chain.certain[new.state] & chain.certain[old.state]).all(axis=1)
    return np.where(sound & (pivot > TRUSTED_PIVOT) & (means < _TRUSTED_MEAN), means, np.nan)


def landings_to_come(chain: RaceChain, squares: Ints) -> Floats:
    """F·U: by state, square and streak, the mean number of landings to come."""
    edges, streaks = chain.edges, chain.states.streaks
    column = np.full(chain.board.squares + 2, -1)  # the extra entry serves NOWHERE
    column[squares] = np.arange(len(squares))
    moves = np.flatnonzero((column[chain.lands] >= 0) & chain.playing[edges.source])
    cells = (edges.source[moves] * len(squares) + column[chain.lands[moves]]) * streaks
    width = len(squares) * streaks
    direct = sum_by(cells + chain.streak[moves], edges.chance[moves], edges.size * width)
    landings = chain.fundamental.totals(direct.reshape(edges.size, width))
    return landings.reshape(edges.size, len(squares), streaks)


def allowed(board: RaceBoard, jumps: Sequence[Jump]) -> list[bool]:
    """Whether each jump could be added to the board; much faster than trying each."""
    onward = {jump.source: jump.to for jump in board.jumps}
    taken = onward.keys() | {special.square for special in board.specials}

    # No ring exists, so the jumps from any square lead to one last square.
    last: dict[int, int] = {}
    for square in onward if board.rules.chain else ():
        path = []
        while square in onward and square not in last:
            path.append(square)
            square = onward[square]
        last |= dict.fromkeys(path, last.get(square, square))

    return [
        0 < jump.source < board.squares
        and board.rules.start <= jump.to <= board.squares
        and jump.source not in taken
        and last.get(jump.to, jump.to) != jump.source
        for jump in jumps
    ]
