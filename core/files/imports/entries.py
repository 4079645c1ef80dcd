"""The rows of tables of deeds as entries: texts and amounts by role."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from ...errors import BoardError, require
from ...monopoly.board.parts import Money
from ..tables import undefused
from .amounts import BLANK, MINUS, Amount, amounts_among_words, amounts_in, money_in
from .deed_words import DEEDS, RENTS, TEXTS, kind_named, kind_spelled
from .source import BLANKS, Doubt, Place, Row, Source, Table, at, quoted
from .words import colour_in


@dataclass
class Entry:
    place: Place
    text: str  # the whole row
    texts: dict[str, str]  # by role, with "" for a blank
    typed: dict[str, Amount] = field(default_factory=dict)  # by role, with blanks left out
    worded: dict[str, str] = field(default_factory=dict)  # cells with more than amounts in them
    negative: set[str] = field(default_factory=set)  # the roles whose amounts had a minus sign
    is_exact: bool = False  # we exported it: a zero is a zero, and "dark-blue" is not "Dark blue"
    unexplained: list[str] = field(default_factory=list)  # columns with amounts and no role

    @property
    def amounts(self) -> dict[str, Money]:
        """Without zeros, which mostly just fill a row."""
        return {role: amount.value for role, amount in self.typed.items() if amount.value}


def entries_of(tables: list[tuple[Table, list[str]]], source: Source) -> list[Entry]:
    entries: list[Entry] = []
    for table, roles in tables:
        notes = _notes_below(table, roles)
        for row in table.rows[: len(table.rows) - len(notes)]:
            with at(row.place):
                entry = _entry(table, roles, row)
            entry.is_exact = bool(source.settings or entry.texts["currency"])
            if not entry.is_exact:
                _drop_fillers(entry)
            # A comment, a total, a subtitle or a note. A deed may be named "#1" or "Total".
            is_numbered = re.match(r"\d\d?\b" if row.is_aside else r"\d", entry.texts["position"])
            has_word = any(map(str.isalpha, entry.texts["name"]))
            is_named = has_word and "position" not in roles and not _is_subtitle(row)
            is_square = entry.amounts or entry.unexplained or len(table.rows) == 40 or is_named
            if not is_numbered and _sums_up(entry, entries):
                source.notes.append(row.place.says(f"passed over the total {quoted(row.text)}"))
            elif is_numbered or (is_square and not row.is_aside):
                entries.append(entry)
            else:
                source.pass_over(row.place, row.text)
        for row in notes:
            source.pass_over(row.place, row.text)
    require(entries, "There are no deeds under the header")
    _check_marks(entries, source.notes)
    return entries


def _drop_fillers(entry: Entry) -> None:
    """People fill a row with dashes and zeros. Only before a higher rent is a zero a rent."""
    last = max((n for n, role in enumerate(RENTS) if role in entry.amounts), default=-1)
    meant = {"price", "house-cost", *RENTS[: last + 1]}
    entry.typed = {role: a for role, a in entry.typed.items() if a.value or role in meant}
    entry.texts |= {r: "" for r in ("group", "colour", "kind") if entry.texts[r].lower() in BLANKS}


def _notes_below(table: Table, roles: list[str]) -> list[Row]:
    """The rows with no position that follow a gap after the last square."""
    rows, columns = table.rows, [c for c, role in enumerate(roles) if role == "position"]
    placed = (i for i, row in enumerate(rows, 1) if any(row.cell(c)[:1].isdigit() for c in columns))
    below = rows[(end := max(placed, default=len(rows))) :]
    is_apart = below and below[0].place.number > rows[end - 1].place.number + 1
    has_deed = any(sum(bool(amounts_in(cell)) for cell in row.filled) > 2 for row in below)
    return below if is_apart and not has_deed else []


def _sums_up(entry: Entry, above: list[Entry]) -> bool:
    """A row named for a group, such as "Brown" or "Stations", that gives the group's total."""
    name, price = entry.texts["name"], entry.amounts.get("price")
    sums = [*accumulate(each.amounts.get("price", 0) for each in above[:-5:-1])]
    is_plural = kind_spelled(name) in DEEDS and name.endswith("s") and " " not in name
    return bool(price and (is_plural or (colour_in(name) and price in sums[1:])))


def _is_subtitle(row: Row) -> bool:
    """Such as "Brown" or "Stations", unlike "Jail" or "Water Works"."""
    kind = kind_named(row.text)
    return len(row.filled) == 1 and (not kind or (kind in DEEDS and " " not in row.text))


def _entry(table: Table, roles: list[str], row: Row) -> Entry:
    cells = [(column, role, row.cell(column)) for column, role in enumerate(roles) if role]
    entry = Entry(row.place, row.text, dict.fromkeys(TEXTS, ""))
    if colour_in(table.name):  # the deeds are listed under their groups
        entry.texts["colour"] = table.name
    for column, role, cell in (each for each in cells if each[2]):
        if role in TEXTS:
            entry.texts[role] = undefused(cell)
            if role == "colour" and re.fullmatch(r"\d{2,4}", cell):  # a short row has slid left
                entry.unexplained.append(table.mention(column))
        elif role != "?":
            _add_amounts(entry, role, cell, table.mention(column))
        elif re.search("[1-9]", cell):
            entry.unexplained.append(table.mention(column))
    for amount in money_in(entry.texts["name"])[:1]:  # as in "Income Tax (pay $200)"
        entry.typed.setdefault("tax", amount)
    for rent, higher in pairwise(entry.typed[level] for level in RENTS if level in entry.typed):
        unlikely = rent.is_doubtful and rent.value > 10 * higher.value > 0
        require(not unlikely, f"{rent.doubt}, since the next rent is {higher.value}")
    return entry


def _add_amounts(entry: Entry, role: str, cell: str, column: str) -> None:
    """A list of rents fills the levels from its column on."""
    levels = RENTS[RENTS.index(role) :] if role in RENTS else (role,)
    amounts = amounts_in(cell)
    if amounts and len(amounts) == 7 and amounts[1].value == 2 * amounts[0].value:
        del amounts[1]  # the rent of a whole group, which the rules give
    if amounts is None or len(amounts) > len(levels):
        entry.worded[role], amounts = cell, amounts_among_words(cell)
    elif MINUS.match(cell) and amounts[0].value:
        entry.negative.add(role)
    for level, amount in zip(levels, amounts, strict=False):
        before = entry.typed.get(level, BLANK)
        if before.value and amount.value not in (0, before.value):
            raise Doubt(f"{column} and an earlier column head the same thing")
        if amount is not BLANK and not before.value:
            entry.typed[level] = amount


def currency_of(entries: list[Entry]) -> str:
    signs = {entry.texts["currency"]: entry.place for entry in entries if entry.texts["currency"]}
    signs = signs or {a.sign: e.place for e in entries for a in e.typed.values() if a.sign}
    mixed = [f"{quoted(sign)} on {place}" for sign, place in signs.items()]
    require(len(mixed) < 2, f"The currency is both {' and '.join(mixed[:2])}")
    return "".join(signs)


def _check_marks(entries: list[Entry], notes: list[str]) -> None:
    """1.400 is fourteen hundred, unless the table also uses that mark in another way."""
    typed = [(entry.place, amount) for entry in entries for amount in entry.typed.values()]
    marks = {amount.point: (place, amount) for place, amount in reversed(typed)}
    for place, amount in (each for each in typed if each[1].is_doubtful):
        if amount.thousands in marks:
            other, seen = marks[amount.thousands]
            cause = f"{amount.doubt}, since {other} has {quoted(seen.text)}"
            raise BoardError(place.says(f"{cause}; write it without a mark for thousands"))
        decimal_mark = "." if amount.thousands == "," else ","
        if marks.setdefault(decimal_mark, (place, amount)) == (place, amount):
            notes.append(f"Amounts such as {quoted(amount.text)} are read as {amount.value}")
