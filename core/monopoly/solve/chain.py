"""The Markov chain of one Monopoly token, roll by roll, and its long run.

A state is a phase and a square. A move is a throw together with where the cards then lead.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from ...arrays import Bools, Floats, Ints
from ...errors import require
from ...lazy import lazy
from ...markov.fundamental import LONGEST_STAY, fundamental
from ...markov.graph import Edges, sum_by
from ...markov.longrun import long_runs
from ...markov.turns import Turns
from ...progress import checkpoint
from ..board import MonopolyBoard
from ..board.parts import MonopolyRules
from ..rules.movement import (
    FREE,
    JAILED,
    DiceRules,
    Phase,
    Rest,
    Step,
    Verdict,
    arrival,
    drawn,
    judge,
    phases,
)
from ..rules.rents import Rent

_NO_GOAL = -1  # the token goes round for ever
_NEGLIGIBLE = 1e-30
_MOST_DOUBLES = 1000
_MOST_MOVES = 3_000_000
_ALWAYS_DOUBLES = "These dice throw a double so often that a turn is too long to follow"


@dataclass(frozen=True)
class LongRun:
    """Mean counts of rolls by the rest in which they end; `pips` weighs each by its total."""

    board: MonopolyBoard
    rests: list[Rest]
    per_roll: Floats
    pips: Floats
    end_of_turn: Floats
    rolls_per_turn: float
    in_jail: float

    def by_square(self, values: Floats) -> Floats:
        return sum_by(
            np.array([rest.square for rest in self.rests]), values, len(self.board.squares)
        )

    def expected(self, rents: list[Rent]) -> Floats:
        """The rent on each square, given the rent due at each rest."""
        fresh = self.board.dice.mean
        sums = np.array([rent.fixed + rent.fresh * fresh for rent in rents])
        return self.by_square(sums * self.per_roll + [rent.arriving for rent in rents] * self.pips)


@dataclass(frozen=True)
class Branch:
    """The throws of one kind from one phase: by square and rest, their chance and mean total."""

    phase: int
    double: bool
    verdict: Verdict
    chance: Floats
    pips: Floats
    then: Ints  # by rest, the next state


class MonopolyChain:
    def __init__(self, board: MonopolyBoard) -> None:
        self.board, self.size = board, len(board.squares)
        self._rules = _followed(board)
        # With the longest runs of doubles first, elimination fills nothing in.
        ordered = sorted(phases(self._rules), key=lambda phase: -phase.doubles)
        self.phases = {phase: index for index, phase in enumerate(ordered)}
        self._endings: dict[int, dict[Rest, float]] = {}
        landings = [self.endings(arrival(board, square)) for square in range(self.size)]
        in_jail = [Rest(board.jail, jailed=True), Rest(board.jail)]
        self.rests = list(dict.fromkeys(in_jail + [rest for ends in landings for rest in ends]))
        column = {rest: index for index, rest in enumerate(self.rests)}
        self.landing = np.zeros((self.size, len(self.rests)))
        for row, ends in zip(self.landing, landings, strict=True):
            checkpoint()
            row[[column[rest] for rest in ends]] = list(ends.values())
        self.square = np.array([rest.square for rest in self.rests])
        self.jailed: Bools = np.array([rest.jailed for rest in self.rests])

    def state(self, phase: Phase, square: int) -> int:
        return self.phases[phase] * self.size + square

    def endings(self, step: Step) -> dict[Rest, float]:
        """The chance of each rest, once every card that is due has been drawn."""
        if step.deck is None:
            return {step.rest: 1.0}
        if step.end not in self._endings:
            cards = self.board.decks[step.deck]
            endings: dict[Rest, float] = defaultdict(float)
            for card in cards:
                checkpoint()
                for rest, chance in self.endings(drawn(self.board, step.end, card)).items():
                    endings[rest] += chance / len(cards)
            self._endings[step.end] = endings
        return self._endings[step.end]

    @lazy
    def branches(self) -> list[Branch]:
        branches = []
        throws, squares = self.board.dice.throws(), np.arange(self.size)
        ahead = (squares - squares[:, None]) % self.size
        for double in sorted({throw.double for throw in throws}):
            totals = np.array([throw.total for throw in throws if throw.double == double])
            chances = np.array([throw.chance for throw in throws if throw.double == double])
            moved, pips = (
                np.bincount(totals % self.size, weights, self.size)[ahead] @ self.landing
                for weights in (chances, chances * totals)
            )
            for phase, index in self.phases.items():
                has_paid = phase.jailed and self._rules.jail == "pay"
                verdict = judge(DiceRules.of(self._rules), FREE if has_paid else phase, double)
                chance = moved
                if not verdict.moves:
                    chance = np.zeros_like(moved)
                    stop = self.rests.index(Rest(self.board.jail, verdict.jails))
                    chance[:, stop] = chances.sum()
                phase_then = np.where(self.jailed, self.phases[JAILED], self.phases[verdict.then])
                then = phase_then * self.size + self.square
                branches.append(Branch(index, double, verdict, chance, pips, then))
        return branches

    @property
    def edges(self) -> Edges:
        return self._moves[0]

    @property
    def ends_turn(self) -> Bools:
        return self._moves[1]

    @lazy
    def _moves(self) -> tuple[Edges, Bools]:
        """Rests that differ only in the card that led there make one move."""
        _, kinds, kind = np.unique(self.square * 2 + self.jailed, True, True)
        merge = 1.0 * (kind[:, None] == np.arange(len(kinds)))
        parts, count = [], 0
        for branch in self.branches:
            checkpoint()
            chance = branch.chance @ merge
            square, column = np.nonzero(chance)
            rest = kinds[column]
            source, ends = branch.phase * self.size + square, self._ends_turn(branch)[rest]
            parts.append((source, branch.then[rest], chance[square, column], ends))
            require((count := count + len(rest)) <= _MOST_MOVES, _ALWAYS_DOUBLES)
        source, target, chance, ends = map(np.concatenate, zip(*parts, strict=True))
        return Edges(len(self.phases) * self.size, source, target, chance), ends

    def _ends_turn(self, branch: Branch) -> Bools:
        return self.jailed if branch.verdict.again else np.ones_like(self.jailed)

    def tally(self, rolls: Floats) -> LongRun:
        """What comes of the given numbers of rolls from each state."""
        rolls = rolls.reshape(-1, self.size)
        per_roll, pips, ends = np.zeros((3, len(self.rests)))
        in_jail = 0.0
        for branch in self.branches:
            rests = rolls[branch.phase] @ branch.chance
            per_roll += rests
            pips += rolls[branch.phase] @ branch.pips * branch.verdict.moves
            ends += rests * self._ends_turn(branch)
            in_jail += float(rests @ (self.jailed | branch.verdict.held))
        turns = float(ends.sum())
        require(rolls.sum() < turns * LONGEST_STAY, _ALWAYS_DOUBLES)
        rolls_per_turn = float(rolls.sum()) / turns
        return LongRun(
            self.board, self.rests, per_roll, pips, ends / turns, rolls_per_turn, in_jail
        )


def _followed(board: MonopolyBoard) -> MonopolyRules:
    """The rules, with a run of doubles cut short where it is too unlikely to change any figure."""
    rules = board.rules
    double = sum(chance**board.dice.count for chance in board.dice.chances.values())
    if board.dice.count == 1:
        return replace(rules, doubles_to_jail=0)
    if double < 1:
        most = 2 + math.ceil(math.log(_NEGLIGIBLE, double))
        rules = replace(rules, doubles_to_jail=min(rules.doubles_to_jail, most))
    require(rules.runs <= _MOST_DOUBLES, _ALWAYS_DOUBLES)
    return rules


def long_run(board: MonopolyBoard) -> LongRun:
    """Shares of all rolls, for a token that starts on Go."""
    return settle(MonopolyChain(board))


def settle(chain: MonopolyChain) -> LongRun:
    # Odd dice can confine a token for good to one of several circuits, so average over those.
    runs = [
        (chance, chain.tally(shares))
        for chance, shares in long_runs(chain.edges, chain.state(FREE, 0))
    ]
    return LongRun(
        chain.board,
        chain.rests,
        per_roll=np.sum([chance * run.per_roll for chance, run in runs], axis=0),
        pips=np.sum([chance * run.pips for chance, run in runs], axis=0),
        end_of_turn=np.sum([chance * run.end_of_turn for chance, run in runs], axis=0),
        rolls_per_turn=sum(chance * run.rolls_per_turn for chance, run in runs),
        in_jail=sum(chance * run.in_jail for chance, run in runs),
    )


def one_turn(chain: MonopolyChain, square: int, jailed: bool = False) -> LongRun:
    """Mean counts over the next turn of a token on `square`, rather than shares."""
    start = 1.0 * chain.edges.mask(chain.state(JAILED if jailed else FREE, square))
    within = fundamental(chain.edges, np.ones(chain.edges.size, bool), chain.ends_turn)
    return chain.tally(within.visits(start))


def after_turns(chain: MonopolyChain, square: int, turns: int, among: Bools) -> Floats:
    """The chance of each square for a free token on `square`, given that it ends `among` some."""
    edges, start = chain.edges, chain.state(FREE, square)
    square_of = np.arange(edges.size) % chain.size
    between_turns = edges.mask(np.append(edges.target[chain.ends_turn], start))
    by_turn = Turns(edges, chain.ends_turn, _NO_GOAL, between_turns, edges.mask([]), square_of)
    spread = by_turn.after(start, turns, among[square_of])
    return sum_by(square_of[by_turn.states], spread, chain.size)
