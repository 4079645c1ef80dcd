"""Sorts the rows of a file or a sheet into tables, facts, a title and remarks."""

import re
from itertools import zip_longest
from typing import NamedTuple

from ...errors import BoardError, require
from .amounts import parse_amount, parse_whole
from .effects import THROW, needs_no_number, read_effect
from .grids import FORMULA_FAULT
from .phrases import (
    NUMBER,
    effects_in,
    first_squares,
    numbers_in,
    phrase_of,
    read_facts,
    read_pairs,
)
from .source import MAX_COLUMNS, SETTING, SIZE_FLAG, TOO_WIDE, Doubt, Row, Source, Table, quoted
from .vocabulary import words_in
from .words import RACE, end_in, is_header, kind_in, meanings, says

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")
_MONTH = "(jan|feb|fév|m[aä]r|mrz|a[pv]r|ma[yi]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,2}"
_DATE_CELL = re.compile(
    rf"(?i)\d\d?[-./] ?{_MONTH}([-./]\d+)?|{_MONTH}[-./] ?\d\d?"
    r"|\d{4}-\d\d-\d\d( [0:]+)?|\d\d?[/.]\d\d?[/.]\d{4}"
)
_LEGEND = re.compile(r"(\w+:\s*)?(\d ?= ?[^\W\d]\D*+)+")  # "Key: 0 = plain, 1 = ladder"
_DATES = re.compile(r"\b(\d+[-/.]\d+[-/.]\d+|\d+:\d\d|(19|20)\d\d\b)")


class _Line(NamedTuple):
    """A row cut at its numbers: "Ladder 3 to 22" has the label "Ladder" and the gap "to"."""

    row: Row
    text: str
    label: str
    numbers: list[str]
    gaps: list[str]
    is_known: bool  # every word of it
    is_first: bool
    is_above_header: bool

    @classmethod
    def of(cls, row: Row, is_first: bool, is_above_header: bool) -> "_Line":
        text = row.text if row.is_aside else phrase_of(row)
        label, *parts = (part.strip(" :=,;\t") for part in NUMBER.split(text))
        is_known = not says(text, "?")
        return cls(row, text, label, parts[::2], parts[1::2], is_known, is_first, is_above_header)

    @property
    def is_pair(self) -> bool:
        return len(self.numbers) == 2 and (says(self.gaps[0], "to") or not words_in(self.gaps[0]))

    @property
    def begins_well(self) -> bool:
        """With no unknown word before its first number, and unlike "Snakes and Ladders 2"."""
        return not says(self.label, "?") and not {"ladder", "snake"} <= meanings(self.label)

    @property
    def acts(self) -> bool:
        """Whether it says what a square does."""
        return any(read_effect(words) for _, words in effects_in(self.text))

    @property
    def has_slip(self) -> bool:
        """Such as "2o" for 20."""
        return not self.is_known and bool(re.search(r"\d[^\W\d]", self.text))


class Lines:
    """Goes down the rows, remembering the header and the kind of jump that are in force."""

    def __init__(self, source: Source, name: str, rows: list[Row]) -> None:
        self.source, self.name, self.rows = source, name, _without_players(rows, source)
        self.kind = ""
        self.label = ""  # a line such as "Miss a turn:", which the bare numbers below it continue
        self.table: Table | None = None
        self.phrases: list[Row] = []  # of from, to and effect
        self.ends: dict[str, list[Row]] = {}  # lists of one end, by their label
        self.lone: list[
            tuple[Row, str, int]
        ] = []  # numbers, each with the count of phrases before it
        pairs = [row.text for row in rows[:200] if len(numbers_in(row.text)) > 1]
        self.labelled = 2 * sum(says(text, "?") for text in pairs) > len(pairs)

    def read(self) -> None:
        headers = [_header(*rows) for rows in zip_longest(self.rows, self.rows[1:])]
        first = next((index for index, header in enumerate(headers) if header), 0)
        grid = None if any(headers) else _first_of_grid(self.rows)
        for index, (row, header) in enumerate(zip(self.rows, headers, strict=True)):
            is_open = self.table and (self.table.rows or is_header(self.table.headings))
            is_new = header and (not is_open or is_header(header))
            if is_new or row is grid:
                self._start_table(header)
            row = row._replace(kind=self.kind or row.kind)
            try:
                if not is_new and index >= first:
                    _refuse_spoilt_cells(row, self.table)
                if not is_new and not (self.table and _add_to(self.table, row)):
                    self._read_line(row, index < first, index == 0)
            except BoardError as error:
                self.source.unread.append((row, error))
        self._settle_bare_numbers()
        headings = ("From", "To", "Effect")[: max((len(r.cells) for r in self.phrases), default=0)]
        lists = Table(tuple(self.ends))
        for ends in zip_longest(*self.ends.values()):
            place = next(end.place for end in ends if end)
            lists.rows.append(Row.of(place, (end.text if end else "" for end in ends)))
        self.source.tables += Table(headings, self.name, self.phrases), lists

    def _start_table(self, headings: tuple[str, ...]) -> None:
        """The heading "Ladders" also stands over a blank beside it, or over "Top" below it."""
        over, own = headings, ("",) * len(headings)
        if self.table and not self.table.rows and is_header(self.table.headings):
            over, own = self.table.headings, headings
        if all(map(kind_in, filter(None, over))):
            kinds = [next((h for h in over[c::-1] if h), "") for c in range(len(headings))]
            headings = tuple(f"{kind} {end}".strip() for kind, end in zip(kinds, own, strict=True))
        self.table = Table(headings, self.name)
        self.source.tables.append(self.table)

    def _read_line(self, row: Row, above_header: bool, is_first: bool) -> None:
        """The first reader that knows the line takes it. What none knows must be harmless."""
        require(not _CONTROL.search(row.text), "there is a control character, so this is not text")
        if meanings(row.text):
            self.label = ""
        elif self.label:
            row = row._replace(text=f"{self.label}: {row.text}")
        line = _Line.of(row, is_first, above_header)
        readers = [
            self._kind,
            self._label,
            self._rule,
            self._facts,
            self._every_square,
            self._one_end,
        ]
        readers += (self._lone_number, self._remark, self._effects, self._pairs)
        cause = f"cannot read {quoted(row.text)} as jumps; if it is a remark, put # before it"
        require(any(read(line) for read in readers), cause)

    def _kind(self, line: _Line) -> bool:
        """ "Ladders" heads a list, but "Snakes and Ladders" is a title."""
        if line.numbers or not line.is_known or not says(line.text, "ladder", "snake"):
            return False
        self.kind = kind_in(line.text)
        if line.is_first and (not self.kind or line.text.lower().endswith("board")):
            self.kind, self.source.title = "", self.source.title or line.text
        return True

    def _label(self, line: _Line) -> bool:
        """Words with no number that say what the squares below are, if not ladders or snakes."""
        acts = line.is_known and (needs_no_number(line.text) or says(line.text, "by", "back"))
        is_label = acts or (says(line.text, "square") and not line.is_first)
        if not is_label or line.numbers or line.row.is_aside:
            return False
        self.label = line.label
        note = f"took {quoted(line.label)} only as a heading for bare numbers below it"
        self.source.notes.append(line.row.place.says(note))
        return True

    def _rule(self, line: _Line) -> bool:
        """A comment, a key to codes, or a rule of the game such as "Roll a 6 to start"."""
        text, place = line.text, line.row.place
        if line.row.is_aside or (
            _LEGEND.fullmatch(text) and says(text, "plain", "ladder", "snake")
        ):
            self.source.notes.append(place.says(f"passed over {quoted(text)}"))
            return True
        is_about_game = says(text, "about", "players") and not (line.acts and line.begins_well)
        if not (THROW.search(text) or is_about_game) or read_facts(text):
            return False
        # A square beside the throw would be left doing nothing.
        names_square = line.begins_well and says(line.label, "square", "ladder", "snake")
        cause = f"{quoted(text)} depends on a throw, which a list cannot set; put # before it"
        require(len(line.numbers) < 2 or (line.label and not names_square), cause)
        self.source.notes.append(place.says(f"left out the rule {quoted(text)}"))
        return True

    def _facts(self, line: _Line) -> bool:
        self.source.facts += (facts := read_facts(line.text))
        return bool(facts)

    def _every_square(self, line: _Line) -> bool:
        """An array with an entry for each square. It has a column for each way to count them."""
        entries = line.row.cells[bool(line.label) :]
        firsts = first_squares(entries)
        if firsts:
            counts = (
                [f"Counted from {first}" for first in firsts] if len(firsts) > 1 else ["Square"]
            )
            cells = ([*(str(i + first) for first in firsts), e] for i, e in enumerate(entries))
            rows = [Row.of(line.row.place, each) for each in cells]
            self.source.tables.append(Table((*counts, "Value"), self.name, rows))
        return bool(firsts)

    def _one_end(self, line: _Line) -> bool:
        """Such as "Snake heads: 27, 21"."""
        label, kind = line.label, kind_in(line.label)
        is_list = line.numbers and not "".join(line.gaps).strip(" \t.|")
        if not (end_in(label) and is_list and (len(line.numbers) > 1 or kind)):
            return False
        column = self.ends.setdefault(f"{kind or line.row.kind} {label}".strip(), [])
        column += [line.row._replace(text=number) for number in line.numbers]
        return True

    def _lone_number(self, line: _Line) -> bool:
        is_bare = (
            meanings(line.text) <= {"ladder", "snake", "count"} and line.text[-1:] not in "->→"
        )
        if len(line.numbers) != 1 or self.table or not line.begins_well or not is_bare:
            return False
        self.kind = kind_in(line.text) or self.kind
        self.lone.append((line.row._replace(kind=self.kind), line.numbers[0], len(self.phrases)))
        return True

    def _remark(self, line: _Line) -> bool:
        """The title, or any other line that does nothing to a square."""
        text, row, source = line.text, line.row, self.source
        squares, is_title = (
            numbers_in(_DATES.sub("", text)),
            line.is_first and not says(text, "to", "back"),
        )
        may_act = line.is_pair or (line.acts and not is_title) or (squares and line.begins_well)
        may_act = may_act or (len(squares) > 1 and not is_title)
        is_plain = line.numbers and line.is_known and line.begins_well
        is_setting = SETTING.fullmatch(text) and len(line.numbers) == 1
        is_setting = is_setting and not (
            needs_no_number(line.label) or says(text, "ladder", "snake")
        )
        if not is_setting and (is_plain or (may_act and not line.is_above_header)):
            return False
        may_be_title = (line.is_first or line.is_above_header) and not is_setting
        if may_be_title and not source.title:
            for clause in re.split(r"[,;:(–—]| - ", text):  # "Our game, 63 squares"
                source.facts += read_facts(clause)
        source.take_remark(row, may_be_title)
        return True

    def _effects(self, line: _Line) -> bool:
        """Such as "Square 9: go back 3". Unknown words before the number may make it no square."""
        effects, place = effects_in(line.text), line.row.place
        is_square = line.begins_well or says(line.text, "square")
        if not is_square or line.has_slip:
            return False
        self.phrases += [Row.of(place, (n, "", words), kind_in(line.text)) for n, words in effects]
        return bool(effects)

    def _pairs(self, line: _Line) -> bool:
        """Among its like, "Rope 3 22" is a jump. By itself it may be "March 5, 2024"."""
        row = line.row
        leads = line.begins_well and says("".join(line.gaps[:1]), "to")
        is_one_square = "square" in map(RACE.get, words_in(line.text))  # unlike "Safe squares"
        is_jump = line.is_pair and (self.labelled or leads or is_one_square) and not line.has_slip
        if not line.is_known and not is_jump:
            return False
        self.phrases += read_pairs(line.text, row)
        if not line.is_known:
            words = " ".join(cell for cell in row.cells if not cell.isdigit())
            self.source.notes.append(f"Took the numbers beside {quoted(words)} as a jump")
        if any(word.endswith("s") and kind_in(word) for word in words_in(line.label)):
            self.kind = self.phrases[-1].kind  # a list after "Ladders:" may go on below
        return True

    def _settle_first_pair(self, a: int, b: int, highest: int) -> None:
        """It is a jump, unless the rest just fit it as rows and columns, or as size and count."""
        source, (first, *rest) = self.source, self.phrases
        size = a * b if abs(a - b) < 3 < a else a if (a % 10, b) == (0, len(rest)) else 0
        if size == source.squares:
            source.pass_over(first.place, " ".join(self.phrases.pop(0).cells))
        elif highest <= size < 4 / 3 * highest and not source.squares:
            cause = f"{a} {b} may be a jump, or may say that there are {size} squares"
            source.unread.append((first, Doubt(cause, SIZE_FLAG)))
        elif highest <= size:
            source.notes.append(first.place.says(f"took {a} {b} as a jump, not as the size"))

    def _settle_bare_numbers(self) -> None:
        """A number alone on its line is a count, the size, or half a pair."""
        pairs = [[parse_whole(cell) or 0 for cell in row.cells[:2]] for row in self.phrases]
        highest = max(map(max, pairs), default=0)
        if len(pairs) > 2 and not (self.lone or self.source.facts or self.phrases[0].kind):
            self._settle_first_pair(pairs[0][0], pairs[0][1], highest)
        kinds = [row.kind for row in self.phrases]
        stops = [*(before for *_, before in self.lone[1:]), len(kinds)]
        for (row, number, before), stop in zip(self.lone, stops, strict=False):
            value, alike = parse_whole(number) or 0, kinds.count(row.kind) if row.kind else 0
            if value == stop - before or (not before and value in (len(kinds), alike)):
                self.source.notes.append(row.place.says(f"took {value} as the number of jumps"))
            elif not before and value >= highest:
                self.source.notes.append(row.place.says(f"took {value} as the number of squares"))
                self.source.facts.append(("size", value))
            else:
                cause = f"{number[:20]} is half a pair, or neither the size nor a right count"
                if kind_in(row.text):
                    cause = f"{quoted(row.text)} does not say where it leads, and is no right count"
                self.source.unread.append((row, BoardError(cause)))


def _without_players(rows: list[Row], source: Source) -> list[Row]:
    """A list may end with the number of players and then their names."""
    for players in range(1, min(9, len(rows) - 1)):
        number, *names = (row.text for row in rows[-players - 1 :])
        if number == str(players) and all(re.fullmatch(r"[^\W\d]\D*\d*", name) for name in names):
            source.facts.append(("players", players))
            return rows[: -players - 1]
    return rows


def _refuse_spoilt_cells(row: Row, table: Table | None) -> None:
    """What a spreadsheet did to a cell is the true cause, in any column that may hold squares."""
    spoilt = [
        cell for cell in row.filled if _DATE_CELL.fullmatch(cell) or FORMULA_FAULT.match(cell)
    ]
    is_remark = says(" ".join(cell for cell in row.filled if cell not in spoilt), "?")
    for cell, heading in zip_longest(row.cells, table.headings if table else (), fillvalue=""):
        if cell in spoilt and not is_remark and not says(heading, "?"):
            require(not FORMULA_FAULT.match(cell), f"{quoted(cell)} is not the number of a square")
            cause = f"{quoted(cell)} is a date, as Excel makes of a pair such as 3-22"
            raise BoardError(f"{cause}: put each end in a column of its own, or type 3 to 22")


def _add_to(table: Table, row: Row) -> bool:
    """Under a header, all is data but asides, facts, and lines that stand apart."""
    require(len(row.cells) <= MAX_COLUMNS, TOO_WIDE)
    numbers, alone = numbers_in(row.text), row.filled == [row.cells[0]]
    is_dated = len(numbers) not in (0, 2) and not numbers_in(_DATES.sub("", row.text))
    is_phrase = alone and meanings(row.text) and (numbers or kind_in(row.text))
    if row.is_aside or (is_dated and says(row.text, "?")) or is_phrase or read_facts(row.text):
        return False
    if alone and len(numbers) == 2 and all(map(end_in, table.headings)):
        row = row._replace(cells=(*numbers,))  # not separated as the header is
    table.rows.append(row)
    return True


def _header(row: Row, below: Row | None) -> tuple[str, ...]:
    """The row's headings, if it is a header: by its words, or by standing over numbers."""
    cells, under = row.cells, below.cells if below else ()
    if len(cells) > MAX_COLUMNS or any(re.fullmatch(r"(\w+=)?\W*+\d[\W\d]*", c) for c in cells):
        return ()
    is_short = len(words_in(row.text)) <= 3 and not says(row.text, "?")
    if is_short and (not any(cells[1:]) or (cells[0] == "#" and len(under) < len(cells))):
        cells = tuple(re.findall(r"\w+", row.text))  # not separated as the rows are
    is_spaced = not re.search(r"[,;|\t]|  |^(\w+)[01] \1[12]$", row.text)  # unlike "col1 col2"
    if is_spaced or (row.is_aside and len(row.filled) < 2):
        # "From start to finish" is a title, unless there is a column under each word.
        return cells if (is_short or len(under) == len(cells)) and is_header(cells) else ()
    numbers = sum(bool(parse_amount(cell)) or cell == "-" for cell in under)  # "-" for no jump
    fits = max(2, sum(map(bool, under)) - 1) <= len(row.filled) and len(under) <= len(cells)
    is_foreign = fits and numbers > (len(under) < 5) and not re.search(r"\d\D+\d", cells[0])
    is_foreign = is_foreign and not row.is_aside and not read_facts(row.text)
    return cells if is_header(cells) or is_foreign else ()


def _first_of_grid(rows: list[Row]) -> Row | None:
    """Where a table with no header starts, if most lines have more columns than a pair."""
    wide, data = [], [row for row in rows if len(numbers_in(row.text)) > 1 and not row.is_aside]
    for row in data:
        numbers = sum(bool(parse_amount(cell)) for cell in row.cells)
        only_numbers = numbers == len(row.filled) and any(row.cells[2:]) and not row.kind
        if only_numbers or (numbers > 2 and says(row.text, "?")):
            wide.append(row)
    if len(wide) < 2 or 2 * len(wide) <= len(data):
        return None
    alike = (row for row in rows if len(row.cells) == len(wide[0].cells))
    return next(alike) if says(wide[0].text, "?") else wide[0]  # Go has a name but no amounts
