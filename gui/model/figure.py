"""A chart is a frozen value. Workers build these, so nothing here touches Qt."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

import numpy as np

from core.arrays import Bools, Floats
from core.files.tables import Cell, Row
from core.words import around_amount, count, number, percent, signed

Squares = frozenset[int]
NOTHING: Squares = frozenset()


@dataclass(frozen=True)
class Unit:
    """What a column, an axis or a colour bar measures, and how its numbers are written."""

    name: str
    kind: Literal["number", "percent", "signed"] = "number"
    decimals: int = 0
    currency: str = ""
    counts: bool = False  # whether a count among its values is written as one

    def write(self, value: Cell, decimals: int | None = None) -> str:
        if value is None or isinstance(value, str):
            return "–" if value is None else value
        if decimals is None:
            decimals = 0 if self.counts and isinstance(value, int) else self.decimals
        if self.kind == "percent":
            return percent(value, decimals)
        before, after = around_amount(self.currency)
        return before + (signed if self.kind == "signed" else number)(value, decimals) + after


@dataclass(frozen=True, eq=False)
class Table:
    """The numbers behind a picture.

    `links` gives the squares that each row is about. `method` says how the numbers were found,
    unless they are exact and final.
    """

    columns: Sequence[Unit]
    rows: Sequence[Row]
    links: Sequence[Squares] = ()
    method: str = ""

    def cells(self) -> list[Row]:
        """Headings and rows to save or copy. Each row has the method, as rows get separated."""
        headings = [column.name for column in self.columns]
        if not self.method:
            return [headings, *self.rows]
        return [[*headings, "Method"], *([*row, self.method] for row in self.rows)]

    def provisional(self) -> "Table":
        """The same numbers, when better ones are still being worked out."""
        return replace(self, method=f"{self.method}; provisional" if self.method else "provisional")


def table_of(*columns: tuple[Unit, Floats], method: str = "") -> Table:
    rows = list(zip(*(values.tolist() for _, values in columns), strict=True))
    return Table([unit for unit, _ in columns], rows, method=method)


def simulated_from(*sizes: int | None, unit: str = "game") -> str:
    """A table's method, given the size of the sample behind each part. An exact part has none."""
    samples = [size for size in sizes if size]
    if not samples:
        return ""
    how = "simulated" if len(samples) == len(sizes) else "partly simulated"
    least = "" if min(samples) == max(samples) else "at least "
    return f"{how} from {least}{count(min(samples), unit)}"


@dataclass(frozen=True)
class Scale:
    """The range of a heat map. If `clipped`, some values lie beyond an end of it."""

    unit: Unit
    low: float
    high: float
    diverging: bool = False
    clipped: bool = False

    def places(self, values: Floats) -> Floats:
        """Where each value lies along the colour bar, from 0 to 1."""
        return np.clip((values - self.low) / ((self.high - self.low) or 1), 0, 1)


def scale_for(unit: Unit, values: Floats, diverging: bool = False) -> Scale:
    """A scale that fits the values. Outliers are clipped, or they would wash the others out."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    most = float(sizes.max()) if sizes.size else 1.0
    top = min(most, 2 * float(np.percentile(sizes, 90))) if sizes.size else most
    return Scale(unit, -top if diverging else 0, top, diverging, clipped=top < most)


@dataclass(frozen=True)
class Headline:
    """An answer in words."""

    main: str
    second: str = ""
    third: str = ""
    warning: bool = False


@dataclass(frozen=True)
class Lens:
    """How a chart is looked at: the curves that are off, and the x, y, width and height seen."""

    hidden: frozenset[int] = frozenset()
    window: tuple[float, float, float, float] | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    """Any chart, with its table. `texts` writes it in other formats, by file ending ("tex")."""

    title: str
    subtitle: str
    table: Table
    headline: Headline | None = field(default=None, kw_only=True)  # its conclusion, in words
    verdict: str = field(default="", kw_only=True)  # its title when saved, with no headline above
    lens: Lens | None = field(default=None, kw_only=True)
    texts: Mapping[str, Callable[[], str]] = field(default_factory=dict, kw_only=True)


@dataclass(frozen=True, eq=False)
class Series:
    """One curve of a plot. `colour` may name a theme's colour. Columns are centred on their x."""

    name: str
    x: Floats
    y: Floats
    colour: str = "accent"
    style: Literal["line", "dashed", "columns", "outline", "ghost"] = "line"
    error: Floats | None = None


@dataclass(frozen=True)
class Marker:
    x: float
    text: str
    strong: bool = False


@dataclass(frozen=True)
class Reading:
    """A marker that is dragged along the chart in steps, and what it says there of each series."""

    x: float
    quotes: Mapping[int, str]  # by index, the foremost first
    step: float = 1

    def speaks_of(self, hidden: Container[int] = ()) -> int:
        """The index of the series to quote: the first that is not hidden, or else the first."""
        return min(self.quotes, key=lambda index: index in hidden)

    def words(self, hidden: Container[int] = ()) -> str:
        return self.quotes[self.speaks_of(hidden)]


@dataclass(frozen=True, eq=False)
class Plot(Figure):
    x: Unit
    y: Unit
    series: Sequence[Series]
    markers: Sequence[Marker] = ()
    top: float | None = None
    right: float | None = None
    reading: Reading | None = None
    log_x: bool = False
    log_y: bool = False


@dataclass(frozen=True)
class Piece:
    value: float
    colour: str
    words: str
    squares: Squares = NOTHING
    pale: bool = False


@dataclass(frozen=True)
class Bar:
    """One bar, of pieces laid end to end. `exact` draws a tick, to compare an estimate with."""

    name: str
    pieces: Sequence[Piece]
    note: str
    error: tuple[float, float] | None = None
    exact: float | None = None

    @classmethod
    def of(cls, name: str, value: float, colour: str, note: str, squares: Iterable[int]) -> "Bar":
        """A bar in one piece."""
        return cls(name, [Piece(value, colour, f"{name}: {note}", frozenset(squares))], note)


@dataclass(frozen=True)
class Key:
    name: str
    colour: str
    style: Literal["line", "dashed", "columns", "outline", "ghost", "pale", "tick"] = "columns"
    off: bool = False


@dataclass(frozen=True, eq=False)
class Bars(Figure):
    """A chart of horizontal bars. A bar with no name belongs with the one above it."""

    x: Unit
    bars: Sequence[Bar]
    keys: Sequence[Key] = ()


@dataclass(frozen=True, eq=False)
class Grid(Figure):
    """A heat map of named rows and columns."""

    x: Unit
    cells: Floats
    scale: Scale
    row_names: Sequence[str]
    column_names: Sequence[str]


@dataclass(frozen=True, eq=False)
class MatrixGrid(Figure):
    """A square matrix over states, as a heat map. States not `reached` are named in grey."""

    cells: Floats
    scale: Scale
    labels: Sequence[str]
    squares: Sequence[int]
    reached: Bools
    fractions: Sequence[Sequence[Fraction]] | None = None
    sums: Floats | None = None


@dataclass(frozen=True)
class Node:
    label: str
    square: int
    role: Literal["start", "finish", "trap", ""] = ""


@dataclass(frozen=True)
class Link:
    """An arrow between two nodes, by index. `text` is written on it; `words` say it in full."""

    source: int
    target: int
    chance: float
    text: str
    words: str
    colour: str


@dataclass(frozen=True, eq=False)
class Diagram(Figure):
    nodes: Sequence[Node]
    links: Sequence[Link]
