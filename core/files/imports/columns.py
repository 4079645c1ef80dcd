"""Jumps in a table with a header, which says what each column holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...lazy import lazy
from .amounts import parse_amount, square_in
from .links import PARTNER, Link
from .phrases import read_links
from .rows import Kind, Row, quoted
from .words import End, end_in, kind_in, meanings, words_in

_LETTERS: dict[str, Kind] = {"l": "ladder", "s": "snake", "c": "snake"}
_TYPE_WORDS = {"type", "kind", "typ", "tipo", "art"}


@dataclass(frozen=True)
class Block:
    """Columns that hold one jump a row: its two ends, or else a span to read as a phrase."""

    kind: Kind | None
    ends: dict[End, int]
    span: range = range(0)


@dataclass(frozen=True)
class Header:
    row: Row
    blocks: tuple[Block, ...]

    @lazy
    def chance_column(self) -> int | None:
        return next((i for i, c in enumerate(self.row.cells) if meanings(c) == ["chance"]), None)

    @lazy
    def spare(self) -> list[int]:
        used = {column for block in self.blocks for column in (*block.ends.values(), *block.span)}
        return [
            column
            for column in range(len(self.row.cells))
            if column not in {*used, self.chance_column}
        ]

    def has_data(self, row: Row) -> bool:
        """Whether the row is meant as a jump, however badly, and not as a remark."""
        cells = [row.cell(c) for block in self.blocks for c in (*block.ends.values(), *block.span)]
        return sum(map(bool, cells)) > 1 or any(re.match(r"\W*\d", cell) for cell in cells)

    def links(self, row: Row, kind: Kind | None) -> Iterator[Link]:
        width = max(len(self.row.cells), *(block.span.stop for block in self.blocks))
        if stray := [cell for cell in row.cells[width:] if re.match(r"\W*\d", cell)]:
            raise row.place.error(f"{quoted(stray[0])} is in a column with no heading")
        kind = self._stated_kind(row) or kind
        for block in self.blocks:
            if block.span:
                yield from read_links(" ".join(map(row.cell, block.span)), row.place, block.kind)
                continue
            cells = {end: _uncommented(row.cell(column)) for end, column in block.ends.items()}
            if not any(cells.values()):
                continue
            for end, cell in cells.items():
                if not cell:
                    heading = quoted(self.row.cell(block.ends[end]))
                    raise row.place.error(f"half a pair, with nothing under {heading}")
            ends = {end: square_in(cell, row.place) for end, cell in cells.items()}
            yield Link(row.place, ends, block.kind or kind, self._chance(row))

    def kind_columns(self, rows: list[Row]) -> list[int]:
        return [c for c in self.spare if any(self._kind_at(row, c) for row in rows)]

    def _stated_kind(self, row: Row) -> Kind | None:
        return next(filter(None, (self._kind_at(row, column) for column in self.spare)), None)

    def _kind_at(self, row: Row, column: int) -> Kind | None:
        cell = row.cell(column)
        words = set(words_in(self.row.cell(column)))
        if words & _TYPE_WORDS or {"ladder", "or"} <= words:
            return kind_in(cell) or _LETTERS.get(cell.lower())
        return kind_in(cell) if None not in meanings(cell) else None

    def _chance(self, row: Row) -> float:
        column = self.chance_column
        if column is None or not (cell := row.cell(column)):
            return 1.0
        amount = parse_amount(cell.removesuffix("%").strip())
        chance = amount.value / (100 if cell.endswith("%") else 1) if amount else 0
        if not 0 < chance <= 1:
            raise row.place.error(f"{quoted(cell)} is not a chance such as 0.5 or 50%")
        return chance


def find_headers(rows: Sequence[Row]) -> Iterator[Header | None]:
    for above, row, below in zip((None, *rows), rows, (*rows[1:], None), strict=False):
        if row.cells[0] == "#" and below and len(below.cells) < len(row.cells):
            row = Row.of(row.place, row.cells[1:])  # a header in a comment, not a column named #
        # "From start to finish" is a title, unless there is a column under each word.
        prose = " ".join(row.cells) == row.text or row.aside
        fits = below is not None and len(below.cells) == len(row.cells)
        short = len(words_in(row.text)) <= 3 and None not in meanings(row.text)
        yield find_header(row, above) if fits or short or not prose else None


def find_header(row: Row, above: Row | None = None) -> Header | None:
    """The row as a header, if it is one. The row above may name the kinds over its columns."""
    if not row.may_be_header:
        return None
    if row.aside and row.cells[0] != "#" and None not in meanings(row.text):
        row = Row.of(row.place, (row.cells[0].lstrip("#/"), *row.cells[1:]))
    if not any(row.cells[1:]) and re.fullmatch(r"\D+", row.text) and None not in meanings(row.text):
        row = Row.of(row.place, re.findall(r"\w+", row.text))  # not separated as the rows are
    blocks = _pairs(row, above) or _spans(row)
    return Header(row, blocks) if blocks else None


def _pairs(row: Row, above: Row | None) -> tuple[Block, ...]:
    blocks = []
    waiting: dict[tuple[Kind | None, End], int] = {}
    over = {block.span: block.kind for block in _spans(above)} if above else {}
    ends = [end_in(cell) for cell in row.cells]
    if ends.count("to") == 1 and "from" not in ends:
        # "Square, Goes to": the start is so obvious that its heading does not say so.
        ends = ["from" if _is_place(c) else e for c, e in zip(row.cells, ends, strict=True)]
    for column, end in enumerate(ends):
        if end is None:
            continue
        cell = row.cells[column]
        starts = [kind for span, kind in over.items() if span.start <= column]
        kind = kind_in(cell) or (starts[-1] if starts else None)
        if (kind, PARTNER[end]) in waiting:
            blocks.append(
                Block(kind, {PARTNER[end]: waiting.pop((kind, PARTNER[end])), end: column})
            )
        elif waiting.setdefault((kind, end), column) != column:
            raise row.place.error(f"the heading {quoted(cell)} is repeated")
    for column in waiting.values():
        if blocks or len(waiting) > 1 or (ends[0] == "to" and any(row.cells[1:])):
            raise row.place.error(
                f"the column {quoted(row.cells[column])} has none for its other end"
            )
    return tuple(blocks)


def _spans(row: Row) -> tuple[Block, ...]:
    """Headings that only name kinds, each over the columns up to the next."""
    starts = [column for column, cell in enumerate(row.cells) if cell]
    kinds = [kind_in(row.cells[column]) for column in starts]
    if len(set(kinds)) < 2 or None in kinds or any(map(str.isdigit, row.text)):
        return ()
    stops = [*starts[1:], starts[-1] + max(starts[1] - starts[0], 2)]
    return tuple(Block(k, {}, range(a, b)) for k, a, b in zip(kinds, starts, stops, strict=True))


def _is_place(heading: str) -> bool:
    return meanings(heading) == ["size"] or words_in(heading) in (["position"], ["pos"])


def _uncommented(cell: str) -> str:
    return re.split(r"\s(?:#|//)", cell, maxsplit=1)[0].strip()
