"""A table of Monopoly deeds to what each row says, before anything is filled in."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...monopoly.pieces import Money
from ..tables import FORMULA_STARTS
from .amounts import Amount, parse_amount
from .rows import Notes, Place, Row, Table, quoted
from .words import end_in, words_in

RENTS = ("rent", "rent 1", "rent 2", "rent 3", "rent 4", "rent 5")
_TEXTS = ("position", "name", "kind", "group", "colour", "currency")
# Patterns for a heading's words; \1 is a number of houses or of squares owned.
_HEADINGS = {
    "position": r"(board )?(position|pos)",
    "number": r"(board )?(index|square|space|case|feld|casilla)( number| no)?",
    "name": r"((property|street|deed|square|space) )?name|property|street|deed|title|nom|nombre",
    "kind": r"kind|type",
    "group": r"(colou?r )?(group|set)|groupe|gruppe|grupo",
    "colour": r"colou?r|couleur|farbe",
    "currency": r"currency",
    "price": r"(purchase |property )?(price|cost)|prix|preis|kaufpreis|precio",
    "house cost": r"(houses?|build|building) ?(cost|price)|(cost|price) (per |of |of a )?house"
    r"|price build|hauspreis|prix maison",
    "rent": r"(base |bare |site )?rents?( 0| site| only)?|(rent )?0 houses|loyer|miete|alquiler",
    "rent 5": r"(rent )?(with )?(1 |a )?hotels?( rent)?|rent (build )?5",
    r"rent \1": r"(?=\D*([1-4])\D*$)"
    r"(?:(?:rent )?(?:with )?(?:\d (?:houses?|h|maisons?|haus|hauser|casas?)"
    r"|houses? \d)(?: rent)?|rent (?:build )?\d)",
    r"owned \1": r"(?:rent )?(?:with )?([1-9]\d{0,2}) owned",
}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}
BLANKS = ("", "-", "–", "—", "n/a", "na", "null", "none")


@dataclass(frozen=True)
class Entry:
    """One row, by the standard names of its columns. Blank cells are left out."""

    place: Place
    texts: dict[str, str]
    amounts: dict[str, Money]

    def text(self, column: str) -> str:
        return self.texts.get(column, "")


def is_deed_header(row: Row) -> bool:
    if not row.may_be_header or any(end_in(cell) == "to" for cell in row.cells):
        return False
    columns = {"position" if c == "number" else c for c in map(_column, row.cells)}
    telling = columns & {"price", "house cost", *RENTS}
    return bool(columns & {"position", "name"} and telling) or {"position", "name"} <= columns


def read_entries(tables: Sequence[Table], notes: Notes) -> tuple[list[Entry], str | None]:
    """The rows, and the currency if they give one."""
    entries: list[Entry] = []
    typed: list[tuple[Place, str, Amount]] = []
    for table in tables:
        for place, cells in _records(table, notes):
            texts = {key: _undefused(cells.pop(key)) for key in _TEXTS if key in cells}
            amounts, doubtful = {}, {}
            for column, cell in _with_rents_apart(place, cells).items():
                if cell.casefold() not in BLANKS:
                    amount = _amount(place, column, cell)
                    amounts[column] = amount.value
                    typed.append((place, cell, amount))
                    if amount.doubtful:
                        doubtful[column] = cell
            _check_rents_rise(place, amounts, doubtful)
            entries.append(Entry(place, texts, amounts))
    _check_marks(typed, notes)
    stated = [(e.place, e.text("currency")) for e in entries if e.text("currency")]
    return entries, _one_currency(stated or [(p, a.sign) for p, _, a in typed if a.sign])


def _column(heading: str) -> str | None:
    if heading == "#":
        return "number"
    words = words_in(re.sub(r"[(\[]\W*(?:[A-Z]{1,3})?\W*[)\]]", "", heading[:100]))
    plain = " ".join(_NUMBERS.get(word, word) for word in words)
    for column, pattern in _HEADINGS.items():
        if match := re.fullmatch(pattern, plain):
            return match.expand(column)
    return None


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(header.cells):
        if (column := _column(heading)) and columns.setdefault(column, index) != index:
            first = header.cells[columns[column]]
            raise header.place.error(f"{quoted(first)} and {quoted(heading)} head the same thing")
    if "number" in columns:  # "#" or "Space" is the position only if no column says that it is
        columns.setdefault("position", columns.pop("number"))
    return columns


def _records(table: Table, notes: Notes) -> Iterator[tuple[Place, dict[str, str]]]:
    header, columns = None, {}
    for row in table.rows:
        if is_deed_header(row):
            header, columns = row, _columns(row)
            continue
        cells = {column: row.cell(index) for column, index in columns.items() if row.cell(index)}
        if header is None and sum(bool(parse_amount(cell)) for cell in row.cells) > 1:
            raise row.place.error("these numbers are not under the header of the deeds")
        if header is None or _is_remark(row, cells):
            notes.pass_over(row)
            continue
        if stray := [cell for cell in row.cells[len(header.cells) :] if cell]:
            raise row.place.error(
                f"{quoted(stray[0])} is in a column with no heading; "
                "a name or a price with the separator in it needs quotes"
            )
        unread = [index for index in range(len(header.cells)) if index not in columns.values()]
        notes.leave_out(header, unread, [header, row])
        yield row.place, cells


def _is_remark(row: Row, cells: dict[str, str]) -> bool:
    """A comment, a total, a subtitle or a row of units. A deed may be named "#1" or "Total"."""
    placed = cells.get("position", "").isdigit()
    if row.aside or row.is_total:
        return not placed
    if any(map(parse_amount, row.cells)):
        return False
    return sum(map(bool, row.cells)) == 1 or not re.search(r"\w\w", cells.get("name", ""))


def _undefused(text: str) -> str:
    defused = text.startswith("'") and text.lstrip("' ").startswith(FORMULA_STARTS)
    return text[1:] if defused else text


def _with_rents_apart(place: Place, cells: dict[str, str]) -> dict[str, str]:
    """All the rents may be in one cell: "2 / 10 / 30 / 90 / 160 / 250"."""
    rents = re.split(r"[/;|]|, ", cells.get("rent", "").strip("[]"))
    if len(rents) == 1 or not re.search(r"\d", rents[0]):
        return cells
    if len(rents) > len(RENTS) or cells.keys() & set(RENTS[1:]):
        raise place.error(f"there are too many rents in {quoted(cells['rent'])}")
    return cells | dict(zip(RENTS, map(str.strip, rents), strict=False))


def _amount(place: Place, column: str, cell: str) -> Amount:
    # A utility's rent is a multiple of the dice: "4x".
    times = re.fullmatch(r"(?i)([\d.,]+) ?(?:[x×]|times)(?: (?:the )?(?:dice|roll))?", cell)
    amount = parse_amount(times[1] if times else cell)
    if amount is None:
        what = column if column in ("price", "house cost") else "rent"
        raise place.error(f"the {what} {quoted(cell)} is not an amount such as 1400 or $1,400")
    return amount


def _check_rents_rise(place: Place, amounts: dict[str, Money], doubtful: dict[str, str]) -> None:
    """Before a rent of 10, one of 1,125 is not likely to be over a thousand."""
    for column, higher in pairwise(RENTS):
        if column in doubtful and amounts[column] > 10 * amounts.get(higher, amounts[column]):
            raise place.error(
                f"{quoted(doubtful[column])} may be {amounts[column]} or "
                f"{amounts[column] / 1000:g}, since the next rent is {amounts[higher]}"
            )


def _check_marks(typed: list[tuple[Place, str, Amount]], notes: Notes) -> None:
    """1.400 is fourteen hundred, unless the table also uses that mark as a decimal point."""
    points = {amount.point: (place, cell) for place, cell, amount in reversed(typed)}
    doubtful = [(place, cell, amount) for place, cell, amount in typed if amount.doubtful]
    for place, cell, amount in doubtful:
        if amount.thousands in points:
            other, example = points[amount.thousands]
            raise place.error(
                f"{quoted(cell)} may be {amount.value} or {amount.value / 1000:g}, since {other} "
                f"has {quoted(example)}; write it without a mark for thousands"
            )
        if amount.thousands != doubtful[0][2].thousands:
            raise place.error(
                f"{quoted(cell)} and {quoted(doubtful[0][1])} on {doubtful[0][0]} "
                "cannot both have a mark for thousands"
            )
    for _, cell, amount in doubtful[:1]:
        notes.assumed.append(f"Amounts such as {quoted(cell)} are read as {amount.value}")


def _one_currency(signs: list[tuple[Place, str]]) -> str | None:
    for place, sign in signs:
        if sign != signs[0][1]:
            first, other = signs[0]
            raise place.error(f"the currency is {quoted(sign)}, but {first} has {quoted(other)}")
    return signs[0][1] if signs else None
