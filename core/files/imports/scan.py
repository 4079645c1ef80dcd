"""Sorts a table's rows into jumps, sizes, counts, headings and remarks."""

import re
from dataclasses import dataclass, field

from ...lazy import lazy
from .amounts import square_in
from .columns import Header, find_headers
from .links import Link
from .phrases import Size, is_plain, looks_like_a_jump, numbers_in, phrase_of, read_links, read_size
from .rows import Kind, Notes, Place, Row, Table, counted, quoted
from .words import kind_in, meanings, words_in


@dataclass(frozen=True)
class _Lone:
    """A number alone on its line: a count, the size, or half a pair."""

    place: Place
    value: int
    jumps_before: int


@dataclass
class Scan:
    """Goes down one table, remembering the heading and the header that are in force."""

    table: Table
    notes: Notes
    links: list[Link] = field(default_factory=list)
    sizes: list[Size] = field(default_factory=list)
    lone: list[_Lone] = field(default_factory=list)
    kind: Kind | None = None
    header: Header | None = None
    under_header: list[Row] = field(default_factory=list)

    def read(self) -> None:
        rows = self.table.rows
        self.kind = self.table.kind
        headers = list(find_headers(rows))
        first = next((index for index, header in enumerate(headers) if header), 0)
        for index, (row, header) in enumerate(zip(rows, headers, strict=True)):
            if header:
                self._change_header(header)
            elif row.aside:
                self._read_heading(row)
            elif row.is_total:
                self.notes.pass_over(row)
            elif self.header and self.header.has_data(row) and not self._is_apart(row):
                self.links += self.header.links(row, self.kind)
                self.under_header.append(row)
            else:
                self._read_phrase(row, above_header=index < first)
        self._change_header(None)
        self._settle_lone_numbers()

    def _is_apart(self, row: Row) -> bool:
        """Whether a row under a header is a size or a whole phrase, not cells."""
        text = phrase_of(row)
        in_order = self.header and [list(b.ends) for b in self.header.blocks] == [["from", "to"]]
        whole = in_order and not any(row.cells[1:]) and len(numbers_in(text)) > 1
        named = bool(re.match(r"[^\W\d]{2}", text))
        return bool(whole or (named and read_size(text, row.place)))

    def _change_header(self, header: Header | None) -> None:
        if old := self.header:
            unread = sorted(set(old.spare) - set(old.kind_columns(self.under_header)))
            self.notes.leave_out(old.row, unread, self.under_header)
        self.header, self.under_header = header, []

    def _read_heading(self, row: Row) -> None:
        names_kinds = {"ladder", "snake"} & set(meanings(row.text))
        if names_kinds and is_plain(row.text) and not numbers_in(row.text):
            self.kind = kind_in(row.text) or self.table.kind
        else:
            self.notes.pass_over(row)

    def _read_phrase(self, row: Row, above_header: bool) -> None:
        text = phrase_of(row)
        numbers, words = numbers_in(text), meanings(text)
        if not numbers:
            self._read_heading(row)
        elif size := read_size(text, row.place):
            self.sizes.append(size)
        elif len(numbers) == 1 and not self.header and _is_bare_number(text):
            self.kind = kind_in(text) or self.kind
            self.lone.append(_Lone(row.place, square_in(numbers[0], row.place), len(self.links)))
        elif (above_header and (None in words or len(numbers) % 2)) or (
            self.header and not looks_like_a_jump(text) and None in words
        ):
            self.notes.pass_over(row)
        elif self.header and any(row.cells[1:]) and None in words:
            raise row.place.error(f"{quoted(row.text)} does not fit the header")
        elif self._has_own_label(row) or (None not in words and not _is_title(text)):
            self._check_no_gap(row)
            self.links += read_links(text, row.place, self.kind)
            if None in words:
                labels = " ".join(cell for cell in row.cells if not numbers_in(cell))
                self.notes.assumed.append(f"Took the numbers beside {quoted(labels)} as a jump")
            if len(_number_cells(row)) > 2 and not words:
                self.notes.assumed.append("Each line holds several jumps, as pairs side by side")
            if _is_label_for_more(text):
                self.kind = self.links[-1].kind
        elif looks_like_a_jump(text):
            raise row.place.error(
                f"cannot read {quoted(row.text)} as jumps; if it is a remark, put # before it"
            )
        else:
            self.notes.pass_over(row)

    @lazy
    def _mostly_labelled(self) -> bool:
        rows = [row for row in self.table.rows if len(numbers_in(row.text)) > 1 and not row.aside]
        return sum(map(_is_labelled_pair, rows)) * 2 > len(rows)

    def _has_own_label(self, row: Row) -> bool:
        """Among its like, "Rope 3 22" is a jump. By itself it may be "March 5, 2024"."""
        return _is_labelled_pair(row) and self._mostly_labelled

    @lazy
    def _number_columns(self) -> set[int]:
        return {column for row in self.table.rows for column in _number_cells(row)}

    def _check_no_gap(self, row: Row) -> None:
        """In "8,,21," under "3,22,27,1", the two numbers are halves of different pairs."""
        columns = _number_cells(row)
        for first, second in zip(columns[::2], columns[1::2], strict=False):
            if any(c in self._number_columns and not row.cells[c] for c in range(first, second)):
                raise row.place.error(f"half a pair, with nothing beside {row.cells[first]}")

    def _settle_lone_numbers(self) -> None:
        stops = [*(lone.jumps_before for lone in self.lone[1:]), len(self.links)]
        for lone, stop in zip(self.lone, stops, strict=False):
            following = stop - lone.jumps_before
            leads = lone.jumps_before == 0
            if lone.value == following or (leads and lone.value == len(self.links)):
                meaning = "the number of jumps that follow"
            elif not leads:
                raise lone.place.error(
                    f"{lone.value} is half a pair, or a count that is wrong: "
                    f"{counted(following, 'jump')} after it"
                )
            elif all(lone.value >= max(link.ends.values()) for link in self.links):
                meaning = "the number of squares"
                self.sizes.append(Size(lone.place, lone.value))
            else:
                raise lone.place.error(
                    f"{lone.value} is not the number of jumps ({len(self.links)}), "
                    "and is too small to be the number of squares"
                )
            self.notes.assumed.append(lone.place.says(f"took {lone.value} as {meaning}"))


def _number_cells(row: Row) -> list[int]:
    return [column for column, cell in enumerate(row.cells) if cell.isdigit()]


def _is_bare_number(text: str) -> bool:
    """Like "6" or "Snakes: 3", and unlike "Ladder from 3" or "8 ->"."""
    words = set(meanings(text))
    one_kind = len(words & {"ladder", "snake"}) < 2
    unfinished = text.rstrip().endswith(("-", ">", "→"))
    return one_kind and not unfinished and words <= {"ladder", "snake", "count", "filler"}


def _is_title(text: str) -> bool:
    return len(numbers_in(text)) == 1 and {"ladder", "snake"} <= set(meanings(text))


def _is_labelled_pair(row: Row) -> bool:
    """Two cells that are numbers, side by side, among cells of words."""
    columns = [column for column, cell in enumerate(row.cells) if numbers_in(cell)]
    if len(columns) != 2 or columns[0] + 1 != columns[1]:
        return False
    if sum(map(bool, row.cells)) == 2:
        return False
    spaced = " ".join(row.cells) == row.text
    return all(row.cells[c].isdigit() for c in columns) and (not spaced or columns[0] < 2)


def _is_label_for_more(text: str) -> bool:
    """A list after "Ladders:" may go on in the next line; "Ladder" is about one jump."""
    return any(word.endswith("s") and kind_in(word) for word in words_in(text))
