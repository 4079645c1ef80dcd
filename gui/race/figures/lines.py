"""The curves of the Length chart: whose games each stands for, and how they are measured."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from core.arrays import Floats, rises
from core.markov.length import Length
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.minutes import rolls
from core.race.simulation.simulate import RaceSample
from core.words import count, percent
from gui.kit.theme import SEATS
from gui.race.figures.settings import Curve, LengthView, Measure

_PIN_COLOURS = ("rival", SEATS[2], SEATS[3], SEATS[6])
_SIMPLE = [Fraction(n, d) for d in (2, 3, 4, 5, 10) for n in range(1, d)]
_SIMPLE += [Fraction(1, 20), Fraction(19, 20)]
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Line:
    """The first is the "main" one. A "ghost" is the board as it was before a drag."""

    name: str
    analysis: RaceAnalysis
    colour: str
    role: Literal["main", "table", "pin", "ghost"]


def lines_for(
    analysis: RaceAnalysis, view: LengthView, table: Callable[[RaceBoard, int], RaceAnalysis]
) -> tuple[Line, ...]:
    """`table` gives the analysis of any other board or number of players."""
    board, tables, lines = analysis.board, view.tables(analysis.board), list[Line]()
    for players in tables:
        its = analysis if players == analysis.players else table(board, players)
        name, colour = count(players, "player"), SEATS[players - 1]
        if len(tables) == 1:
            name, colour = "This board", "accent"
        lines.append(Line(name, its, colour, "table" if lines else "main"))
    spare = [SEATS[n - 1] for n in range(len(SEATS), 0, -1) if n not in tables]
    pin_colours = [*spare, *_PIN_COLOURS] if len(tables) > 1 else _PIN_COLOURS
    for pin, colour in zip(view.pins, pin_colours, strict=False):
        players = tables[0] if view.players or view.measure == "turns" else pin.board.players
        players = min(players, pin.board.most_players)
        name = pin.name if players == tables[0] else f"{pin.name}, {count(players, 'player')}"
        lines.append(Line(name, table(pin.board, players), colour, "pin"))
    return tuple(lines)


@dataclass(frozen=True)
class Measured:
    """A length in steps that are each `size` rounds or minutes, and `stride` to the round."""

    length: Length
    size: float = 1
    stride: int = 1

    @classmethod
    def of(cls, analysis: RaceAnalysis, measure: Measure) -> "Measured":
        if measure == "minutes":
            return cls(rolls(analysis), analysis.minutes_per_roll, analysis.players)
        return cls(analysis.rounds)

    def sampled(self, sample: RaceSample, measure: Measure) -> "Measured":
        counts = sample.rolls if measure == "minutes" else sample.rounds
        return Measured(sample.as_length(counts), self.size, self.stride)

    @property
    def problem(self) -> str:
        """Why it cannot be drawn, if it cannot."""
        if self.length.min is None:
            return "This game can never end, so it has no length to draw."
        if self.length.too_long:
            return "This game is too long to draw: its mean is over 1e15 turns."
        return "" if self.length.complete else "This game is too long for its spread to be had."

    @property
    def mean(self) -> float:
        """The mean of the games that end. `sd` is of those games too."""
        return self.length.ended.mean * self.size if self.length.ended else math.inf

    @property
    def sd(self) -> float:
        return self.length.ended.sd * self.size if self.length.ended else math.inf

    def percentile(self, p: float) -> float | None:
        steps = self.length.percentile(p)
        return None if steps is None else steps * self.size

    def reach(self, p: float) -> float:
        """By when so many per cent of the games that end have done so."""
        return max(
            self.percentile(p * (1 - self.length.never)) or 0, (self.length.min or 1) * self.size
        )

    def steps(self, xs: Floats) -> Floats:
        return np.floor(xs / self.size + _ROUNDING)

    def done_by(self, x: float) -> float:
        return float(self.length.at(self.steps(np.array([x]))).done[0])

    def values(self, steps: Floats, curve: Curve) -> Floats:
        """The chance of ending is for a step, as a mean over the steps since the one before."""
        odds, gaps = self.length.at(steps), rises(steps, -1)
        if curve != "ending":
            return np.asarray(getattr(odds, curve))
        return np.where(gaps > 1, np.maximum(-rises(odds.left, 1), 0) / gaps, odds.ending)


def games_over(share: float) -> str:
    """Such as "2 in 3 games (66.2%) are over"."""
    if not 0 < share < 1 - 1e-12:
        return "Every game is over" if share else "No game is over"
    simple = min(_SIMPLE, key=lambda each: abs(float(each) - share))
    if abs(float(simple) - share) > min(0.015, 0.15 * min(share, 1 - share)):
        return f"{percent(share)} of games are over"
    verb = "is" if simple.numerator == 1 else "are"
    return f"{simple.numerator} in {simple.denominator} games ({percent(share)}) {verb} over"
