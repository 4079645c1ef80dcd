"""The token's Markov chain as pictures: its matrices, and its state diagram."""

from functools import partial

import numpy as np

from core.errors import require
from core.files.matrices import BY_ENDING
from core.files.tables import Row
from core.race.analysis import RaceAnalysis
from core.race.board import edits
from core.race.solve.matrices import Matrices, Matrix, short
from core.race.text.describe import if_put_back
from core.words import count, number, percent
from gui.model.figure import (
    Diagram,
    Headline,
    Link,
    MatrixGrid,
    Node,
    Scale,
    Table,
    Unit,
    scale_for,
)
from gui.race.figures.settings import MatrixView

_MOST_NODES = 20
_MOST_LABELS = 36
_DIGITS_IN_A_LINE = 60
_NUMBERED = 30  # states; with more, colour must tell small chances apart
_WAITS = " A * marks a pawn that must wait there."
_USUAL = MatrixView()


def matrix_of(analysis: RaceAnalysis, view: MatrixView) -> Matrix:
    return Matrices(_shown(analysis, view).chain).matrix(view.name, view.power, view.fractions)


def _shown(analysis: RaceAnalysis, view: MatrixView) -> RaceAnalysis:
    board = analysis.board
    return analysis if view.jumps else RaceAnalysis(edits.with_jumps(board, board.jumps))


def matrix_figure(analysis: RaceAnalysis, view: MatrixView = _USUAL) -> MatrixGrid:
    matrix = matrix_of(analysis, view)
    cells, visits = matrix.values, matrix.name == "N"
    unit = Unit("Turns begun there", decimals=2) if visits else Unit("Chance", "percent", 1)
    small = len(cells) <= _NUMBERED
    scale = Scale(unit, 0, float(cells.max()) or 1) if small else scale_for(unit, cells)
    columns = [Unit(f"To {label}", unit.kind, 4 if visits else 2) for label in matrix.labels]
    rows: list[Row] = [
        [int(label) if label.isdecimal() and not matrix.has_waits else label, *values]
        for label, values in zip(matrix.labels, cells.tolist(), strict=True)
    ]
    links = [frozenset({square}) for square in matrix.squares]
    title, meaning, headline = _words(matrix, trapped=not _shown(analysis, view).turns.certain)
    if not view.jumps:
        title += ", without jumps"
    if matrix.has_waits:
        meaning += _WAITS
    return MatrixGrid(
        title + if_put_back(analysis.board),
        meaning,
        Table([Unit("From square"), *columns], rows, links),
        cells,
        scale,
        matrix.labels,
        matrix.squares,
        matrix.reached,
        matrix.fractions,
        cells.sum(axis=1) if visits else None,
        headline=headline,
        texts={ending: partial(write, matrix) for ending, write in BY_ENDING.items()},
    )


def _words(matrix: Matrix, trapped: bool) -> tuple[str, str, Headline]:
    """Its title, what it means, and what it comes to."""
    turns, size = count(matrix.power, "turn"), len(matrix.labels)
    if matrix.name == "P":
        done = float(matrix.values[0, -1])
        power = f" to the power {matrix.power:,}" if matrix.power > 1 else ""
        return (
            f"Transition matrix{power}",
            f"The chance of going from each square to each in {turns}. Rows add up to 1.",
            Headline(
                f"{percent(done, 2) if done else 'None'} have finished after {turns}",
                "That is the top right cell: from the start to the finish",
            ),
        )
    if matrix.name == "Q":
        return (
            "Q: the moves that do not end the game",
            f"P without the finish{' and the traps' if trapped else ''}. "
            "What a row lacks of 1 is the chance of ending in that turn.",
            Headline(f"{count(size, 'state')} in which play goes on", "N is the sum of Q’s powers"),
        )
    total, exact = float(matrix.values[0].sum()), matrix.fractions and sum(matrix.fractions[0])
    mean = (
        f"{number(total, 2)} turns {'to finish or be trapped' if trapped else 'alone on average'}"
    )
    second, third = f"That is the sum of row {matrix.labels[0]}", ""
    if exact and len(str(exact)) <= 24:
        second += f", exactly {exact}"
    elif exact and len(str(exact.numerator)) <= _DIGITS_IN_A_LINE:
        second, third = f"{second}, which is exactly", str(exact).replace("/", " / ")
    elif exact:
        third = "Its fraction is too long to show here. “Copy or save” has it."
    until = " until it finishes or is trapped" if trapped else ""
    return (
        "Fundamental matrix N = (I − Q)⁻¹",
        "How many turns a pawn from each square begins on each other, on average. "
        f"So a row adds up to the turns still to go{until}.",
        Headline(mean, second, third),
    )


def diagram_figure(analysis: RaceAnalysis, fractions: bool = True) -> Diagram:
    too_many = f"A diagram is drawn for up to {_MOST_NODES} states. Try the example “Nine squares”."
    require(analysis.board.squares <= 10 * _MOST_NODES, too_many)
    matrix = Matrices(analysis.chain).matrix("P", fractions=fractions).where_reached()
    require(len(matrix.labels) <= _MOST_NODES, too_many)
    nodes = [_node(matrix, index, analysis) for index in range(len(matrix.labels))]
    moves = [(int(a), int(b)) for a, b in np.argwhere(matrix.values > 0)]
    texts = [short(matrix.cell(*move)) for move in moves]
    usual = max(texts, key=texts.count) if len(moves) > _MOST_LABELS else None
    links = [
        Link(
            a,
            b,
            float(matrix.values[a, b]),
            "" if text == usual else text,
            f"From {matrix.labels[a]} to {matrix.labels[b]}: {text}",
            "rival" if matrix.squares[b] < matrix.squares[a] else "muted",
        )
        for (a, b), text in zip(moves, texts, strict=True)
    ]
    rows: list[Row] = [[nodes[k.source].label, nodes[k.target].label, k.chance] for k in links]
    table = Table(
        [Unit("From"), Unit("To"), Unit("Chance", "percent", 2)],
        rows,
        [frozenset({nodes[link.source].square, nodes[link.target].square}) for link in links],
    )
    meaning = "An arrow is a turn, with its chance"
    if usual:
        meaning += f"; those unmarked are {usual}"
    meaning += ". Only squares where a turn can end are drawn."
    headline = Headline(
        f"{count(len(nodes), 'state')} and {count(len(links), 'move')}",
        "Point at a state, or its square, to pick out its arrows",
    )
    title = f"State diagram{if_put_back(analysis.board)}"
    return Diagram(
        title, meaning + _WAITS * matrix.has_waits, table, nodes, links, headline=headline
    )


def _node(matrix: Matrix, index: int, analysis: RaceAnalysis) -> Node:
    label, square = matrix.labels[index], matrix.squares[index]
    if square == analysis.board.squares:
        return Node(label, square, "finish")
    stuck = matrix.values[index, index] == 1
    return Node(label, square, "trap" if stuck else "" if index else "start")
