"""A matrix as text for LaTeX, numpy and R."""

import textwrap
from collections.abc import Callable

from ..errors import require
from ..race.solve.matrices import Matrix

_WIDEST_PAGE = 14_000  # points; TeX has no length above 16,383
# TeX Live leaves a document three million words of memory. A cell takes 90, and 130 with a
# power of ten; a fraction takes 240 and one more for each digit.
_MOST_ROWS, _MOST_WORDS = 150, 3_000_000
_DIGIT, _GAP, _MARGIN = 5.3, 10, 36


def latex(matrix: Matrix) -> str:
    """A formula to paste into a document. It needs no package."""
    return _formula(matrix, _latex_cells(matrix))


def latex_document(matrix: Matrix) -> str:
    """The formula on a page of its own size."""
    cells = _latex_cells(matrix)
    width, height = _width(cells) + 120 + 2 * _MARGIN, 19 * (len(cells) + 3) + 2 * _MARGIN
    return (
        "\\documentclass{article}\n"
        f"\\usepackage[paperwidth={width:.0f}pt,paperheight={height:.0f}pt,margin={_MARGIN}pt]"
        "{geometry}\n\\pagestyle{empty}\n\\begin{document}\n"
        f"{_formula(matrix, cells)}\\end{{document}}\n"
    )


def numpy(matrix: Matrix) -> str:
    rows = "".join(f"    [{', '.join(row)}],\n" for row in _numbers(matrix))
    return (
        f"import numpy as np\n\nstates = {matrix.labels}\n"
        f"{_variable(matrix)} = np.array([\n{rows}], dtype=float)\n"
    )


def r(matrix: Matrix) -> str:
    """Lines are wrapped, since R's console cuts a long one short."""
    states = _wrapped([f'"{label}"' for label in matrix.labels])
    rows = ",\n".join(map(_wrapped, _numbers(matrix)))
    return (
        f"states <- c(\n{states}\n)\n{_variable(matrix)} <- matrix(c(\n{rows}\n), "
        "nrow = length(states), byrow = TRUE, dimnames = list(states, states))\n"
    )


def plain(matrix: Matrix) -> str:
    """Bare decimals, for `numpy.loadtxt` and R's `read.table`."""
    rows = "".join(" ".join(map(_decimal, row)) + "\n" for row in matrix.values.tolist())
    return f"# {_variable(matrix)}; rows are from, columns to: {' '.join(matrix.labels)}\n{rows}"


BY_ENDING: dict[str, Callable[[Matrix], str]] = {
    "tex": latex_document,
    "py": numpy,
    "r": r,
    "txt": plain,
}


def _variable(matrix: Matrix) -> str:
    return matrix.name + (str(matrix.power) if matrix.power != 1 else "")


def _decimal(value: float) -> str:
    return repr(value).removesuffix(".0")


def _numbers(matrix: Matrix) -> list[list[str]]:
    if matrix.fractions:
        return [list(map(str, row)) for row in matrix.fractions]
    return [list(map(_decimal, row)) for row in matrix.values.tolist()]


def _wrapped(items: list[str]) -> str:
    indent = {"initial_indent": "  ", "subsequent_indent": "    "}
    return textwrap.fill(", ".join(items), 100, break_long_words=False, **indent)  # type: ignore[arg-type]


def _latex_cells(matrix: Matrix) -> list[list[str]]:
    """Fractions as "p/q" if they fit on a page, and otherwise decimals."""
    size = len(matrix.labels)
    require(
        size <= _MOST_ROWS,
        f"LaTeX has memory for a matrix of {_MOST_ROWS} rows, and this one has {size:,}. "
        "CSV, numpy and R have no such limit",
    )
    if matrix.fractions:
        cells = _numbers(matrix)
        words = sum(240 + len(cell) if "/" in cell else 90 for row in cells for cell in row)
        if _width(cells) < _WIDEST_PAGE and words < _MOST_WORDS:
            return cells
    return [[f"{value:.4g}" for value in row] for row in matrix.values.tolist()]


def _width(cells: list[list[str]]) -> float:
    def digits(cell: str) -> int:
        return max(map(len, cell.split("/"))) + (3 if "e" in cell else 0)

    return sum(_GAP + _DIGIT * max(3, *map(digits, column)) for column in zip(*cells, strict=True))


def _formula(matrix: Matrix, cells: list[list[str]]) -> str:
    labels = [label.replace("*", "^{*") + "}" if "*" in label else label for label in matrix.labels]
    rows = [
        " & ".join([label, *map(_typeset, row)]) for label, row in zip(labels, cells, strict=True)
    ]
    name = matrix.name + (f"^{{{matrix.power}}}" if matrix.power != 1 else "")
    return (
        f"\\[\n\\renewcommand{{\\arraystretch}}{{1.5}}\n{name} =\n"
        f"\\begin{{array}}{{r|*{{{len(labels)}}}{{c}}}}\n & {' & '.join(labels)} \\\\ \\hline\n"
        + " \\\\\n".join(rows)
        + "\n\\end{array}\n\\]\n"
    )


def _typeset(cell: str) -> str:
    if "/" in cell:
        return "\\frac{{{}}}{{{}}}".format(*cell.split("/"))
    digits, _, exponent = cell.partition("e")
    return f"{digits}\\cdot10^{{{int(exponent)}}}" if exponent else cell
