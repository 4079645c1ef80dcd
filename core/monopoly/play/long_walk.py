"""Two ways to produce the next stretch of a token's walk: from tables, or card by card."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...markov.graph import Edges
from ...markov.sampling import Sampler
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import HOTEL
from ..rules.moves import FREE, Route, Step, drawn
from ..rules.rents import rents_at_level
from ..solve.chain import MonopolyChain
from .walk import walk

_LANE = 150
_STAYED = -1


@dataclass(frozen=True)
class Landings:
    """Where each roll ended and the rent there; `via` gives the squares that sent a roll on."""

    squares: Ints
    rents: Floats
    via: Callable[[int], list[int]]


def by_hand(board: MonopolyBoard, seed: int, cycled: bool) -> Callable[[int], Landings]:
    """Cycled decks remember their order, so this walk cannot come from the chain."""
    rng = Random(seed)
    token, rests = walk(board, rng, cycled), MonopolyChain(board).rests
    due = dict(zip(rests, rents_at_level(board, rests, HOTEL), strict=True))

    def take(count: int) -> Landings:
        trips, rents = [], []
        for faces, trip in islice(token, count):
            checkpoint()
            trips.append(trip)
            rents.append(due[trip.last.rest].paid(sum(faces), board.dice, rng))
        squares = np.array([trip.last.rest.square for trip in trips])
        return Landings(squares, np.array(rents, float), lambda index: trips[index].passed)

    return take


def _table(chain: MonopolyChain) -> Iterator[tuple[Any, ...]]:
    """Columns that broadcast together: from, to, chance, rest, landing and total."""
    landing, rest = np.nonzero(chain.landing)
    throws, odds = chain.board.dice.throws(), chain.landing[landing, rest]
    for branch in chain.branches:
        checkpoint()
        base = branch.phase * chain.size
        if not branch.verdict.moves:
            square, stop = np.nonzero(branch.chance)
            yield base + square, branch.then[stop], branch.chance[square, stop], stop, _STAYED, 0
            continue
        alike = [throw for throw in throws if throw.double == branch.double]
        total = np.array([[throw.total] for throw in alike])
        chance = np.array([[throw.chance] for throw in alike]) * odds
        yield base + (landing - total) % chain.size, branch.then[rest], chance, rest, landing, total


class TableWalk:
    """Draws whole rolls from a table of every throw and ending, for many lanes at once.

    The lanes are consecutive parts of one walk. Each starts from a guess, and is then replayed with
    the same luck from where the lane before it really ended, until the two versions meet. They
    soon do, and from there on they agree.
    """

    @staticmethod
    def moves_on(chain: MonopolyChain) -> int:
        throws = len(chain.board.dice.throws())
        return len(chain.phases) * throws * int(np.count_nonzero(chain.landing))

    def __init__(self, chain: MonopolyChain, seed: int) -> None:
        self._chain, self._state = chain, chain.state(FREE, 0)
        self._route = Route(chain.board)
        self._rng, self._cards = np.random.default_rng(seed), Random(seed)
        columns = zip(*(np.broadcast_arrays(*part) for part in _table(chain)), strict=True)
        source, target, chance, *facts = (np.concatenate(column, None) for column in columns)
        self._sampler = Sampler(Edges(len(chain.phases) * chain.size, source, target, chance))
        self._rest, self._landing, total = (fact[self._sampler.order] for fact in facts)
        due = rents_at_level(chain.board, chain.rests, HOTEL)
        parts = np.array([[rent.fixed, rent.arriving, rent.fresh] for rent in due], float)
        fixed, arriving, self._fresh = parts.T.take(self._rest, axis=1)
        self._square, self._rent = chain.square[self._rest], fixed + arriving * total

    def take(self, count: int) -> Landings:
        moves = self._walk(count)
        rents, fresh = self._rent.take(moves), np.flatnonzero((self._fresh > 0).take(moves))
        totals, chances = self._chain.board.dice.totals()
        rolled = self._rng.choice(totals, len(fresh), p=chances)
        rents[fresh] += self._fresh[moves[fresh]] * rolled
        return Landings(self._square.take(moves), rents, lambda index: self._via(moves[index]))

    def _walk(self, count: int) -> Ints:
        pick, target = self._sampler.pick, self._sampler.target
        luck = self._rng.random((min(count, _LANE), -(-count // _LANE)))
        moves = np.empty(luck.shape, np.int32)
        starts = states = np.full(luck.shape[1], self._state)
        for step, row in enumerate(luck):
            moves[step] = picked = pick(states, row)
            states = target.take(picked)
        while len(lanes := 1 + np.flatnonzero(target[moves[-1, :-1]] != starts[1:])):
            checkpoint()
            starts[lanes] = states = target[moves[-1, lanes - 1]]
            for step, row in enumerate(luck):
                replayed = pick(states, row.take(lanes))
                apart = replayed != moves[step].take(lanes)
                moves[step, lanes] = replayed
                lanes, states = lanes[apart], target.take(replayed[apart])
                if not len(lanes):
                    break
        walked = moves.T.astype(np.intp, order="C").ravel()[:count]
        self._state = int(target[walked[-1]])
        return walked

    def _via(self, move: int) -> list[int]:
        """The table keeps only how a roll began and ended, so draw cards that fit both."""
        chain, board = self._chain, self._chain.board
        landing, rest = int(self._landing[move]), chain.rests[self._rest[move]]
        if landing in (_STAYED, rest.square):
            return []

        def fitting(step: Step) -> int:
            cards = board.decks[step.deck or ""]
            fits = [chain.endings(drawn(board, step.end, card)).get(rest, 0) for card in cards]
            return self._cards.choices(range(len(cards)), fits)[0]

        onto_landing = self._route.throw((landing - 1) % chain.size, FREE, 1, False)
        return self._route.follow(onto_landing, fitting).passed
