"""Five questions about one token on a board, with their answers, for a class to work by hand."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ...errors import require
from ...words import count, listed
from ..analysis import RaceAnalysis
from ..board import RaceBoard
from ..solve.matrices import Matrices, Matrix, short

_WHOLE = 10  # states; a larger matrix is asked for only in part
_MOST_ROWS, _MOST_COLUMNS = 5, 16
_MOST_TERMS = 14
_FEW_TURNS = 4  # a longer shortest game is too hard to find by hand
_IS = "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: str


@dataclass(frozen=True)
class Exercises:
    """The first asks for these `rows` and `columns` of the transition matrix."""

    board: RaceBoard
    matrix: Matrix
    rows: list[int]
    columns: list[int]
    exercises: list[Exercise]


def exercises(analysis: RaceAnalysis) -> Exercises:
    fewest = analysis.turns.min or 0
    require(fewest, "A worksheet needs a board that can be finished")
    matrices = Matrices(analysis.chain)
    turn = matrices.matrix("P", fractions=True).where_reached()
    rows, columns = _part(turn)
    which = "the transition matrix" if rows == columns else "this part of the transition matrix"
    waits = " A * marks a pawn that must wait on that square." if turn.has_waits else ""
    start = "Square 0 is the start, off the board. " if "0" in turn.labels else ""
    visits = matrices.matrix("N", fractions=len(turn.labels) <= _WHOLE)
    found = [
        Exercise(
            f"Fill in {which}: the chance of going from each square to each other in one turn. "
            f"{start}Squares on which no turn ends are left out.{waits}",
            "Each full row adds up to 1.",
        ),
        _two_turns(turn),
        _shortest(matrices, fewest) if fewest <= _FEW_TURNS else _first_turn(turn),
        *_to_the_end(turn, visits, analysis.turns.certain),
    ]
    return Exercises(analysis.board, turn, rows, columns, found)


def _part(turn: Matrix) -> tuple[list[int], list[int]]:
    size = len(turn.labels)
    if size <= _WHOLE:
        return list(range(size)), list(range(size))
    for rows in range(_MOST_ROWS, 0, -1):
        columns = np.flatnonzero(turn.values[:rows].any(axis=0)).tolist()
        if len(columns) <= _MOST_COLUMNS:
            break
    return list(range(rows)), columns[:_MOST_COLUMNS]


def _two_turns(turn: Matrix) -> Exercise:
    end = int(np.argmax((turn.values[0] @ turn.values)[:-1]))
    ways = np.flatnonzero(turn.values[0] * turn.values[:, end]).tolist()
    steps = [(turn.cell(0, way), turn.cell(way, end)) for way in ways]
    working = _sum([f"{short(first)} × {short(second)}" for first, second in steps])
    total = _in_full(sum(_as_written(first) * _as_written(second) for first, second in steps))
    by_way_of = listed([turn.labels[way] for way in ways], "or")
    return Exercise(
        f"What is the chance of being on square {turn.labels[end]} after two turns?",
        f"By way of {by_way_of}: {working} = {total}."
        if ways
        else "0: every game is over by then.",
    )


def _shortest(matrices: Matrices, fewest: int) -> Exercise:
    chance = matrices.matrix("P", fewest, fractions=True).cell(0, -1)
    return Exercise(
        "What is the fewest turns in which you can finish? What is the chance of doing so?",
        f"{count(fewest, 'turn')}, with a chance of {_in_full(chance)}.",
    )


def _first_turn(turn: Matrix) -> Exercise:
    ends = [
        (turn.cell(0, end), turn.squares[end]) for end in np.flatnonzero(turn.values[0]).tolist()
    ]
    working = _sum([f"{short(chance)} × {square}" for chance, square in ends])
    total = sum(_as_written(chance) * square for chance, square in ends)
    return Exercise(
        "On average, what is the number of the square on which your first turn ends?",
        f"{working} = {_in_full(total)}.",
    )


def _to_the_end(turn: Matrix, visits: Matrix, certain: bool) -> list[Exercise]:
    """The mean turns to go, or the chance of finishing where there is no mean."""
    name = "E" if certain else "F"
    meaning = "the mean number of turns still to go" if certain else "the chance of ever finishing"
    start, finish = turn.labels[0], turn.labels[-1]
    rows = {label: index for index, label in enumerate(turn.labels)}
    gains = {
        column: 1 if certain else turn.cell(rows[label], -1)
        for column, label in enumerate(visits.labels)
        if label in rows
    }
    values: dict[str, Fraction | float] = dict.fromkeys(turn.labels, Fraction(0))
    values[finish] = Fraction(not certain)
    nexts = np.flatnonzero(turn.values[0]).tolist()
    whole = len(turn.labels) <= _WHOLE
    wanted = turn.labels if whole else [start, *(turn.labels[index] for index in nexts)]
    for row, label in enumerate(visits.labels):
        if label in wanted:
            values[label] = sum(visits.cell(row, column) * gain for column, gain in gains.items())
    terms = [f"{short(turn.cell(0, n))} {name}({turn.labels[n]})" for n in nexts]
    if certain:
        terms.insert(0, "1")
    others = [label for label in dict.fromkeys(wanted) if label != start]
    if whole:
        last = f"Write one for each other square too, and solve them. What is {name}({start})?"
        rest = ", ".join(f"{name}({label}){_IS}{short(values[label])}" for label in others)
        answer = f"= {_in_full(values[start])}. The others: {rest}"
    else:
        rounded = {label: f"{float(values[label]):.4f}" for label in others}
        given = ", ".join(f"{name}({label}){_IS}{value}" for label, value in rounded.items())
        last = f"A computer finds {given}. What is {name}({start}), to four decimal places?"
        answer = f"≈ {_from_rounded(turn, rounded, certain)}"
    return [
        Exercise(
            f"Let {name}(s) be {meaning} from square s, so that {name}({finish}) = "
            f"{values[finish]}. Write an equation for {name}({start}).",
            f"{name}({start}) = {_sum(terms)}",
        ),
        Exercise(last, f"{name}({start}) {answer}."),
    ]


def _from_rounded(turn: Matrix, given: dict[str, str], counts_turns: bool) -> str:
    """What a pupil gets by putting the `given` values into the equation for the start."""
    chances = {label: _as_written(turn.cell(0, n)) for n, label in enumerate(turn.labels)}
    known = sum(chances[label] * Fraction(value) for label, value in given.items())
    staying = chances[turn.labels[0]]
    if staying == 1:  # so rarely left that it was rounded up
        staying = Fraction(turn.cell(0, 0))
    value = (known + (1 if counts_turns else 0)) / (1 - staying)
    return f"{math.floor(value * 10_000 + Fraction(1, 2)) / 10_000:.4f}"  # a half goes up


def _as_written(chance: Fraction | float) -> Fraction:
    return Fraction(short(chance))


def _sum(terms: list[str]) -> str:
    return " + ".join(terms if len(terms) <= _MOST_TERMS else [*terms[:_MOST_TERMS], "…"])


def _in_full(value: Fraction | float) -> str:
    """As "2/9 ≈ 0.2222", or as much of that as is worth writing."""
    if isinstance(value, Fraction) and value.denominator < 10**9:
        sign = "=" if Fraction(f"{float(value):.4g}") == value else "≈"
        return f"{value} {sign} {float(value):.4g}" if value.denominator > 1 else str(value)
    return f"{float(value):.6g}"
