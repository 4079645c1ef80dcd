"""Which sheets hold the board, and a sheet as plain tables: a header over rows."""

import re

from ...errors import require
from ...words import listed
from .. import settings
from .amounts import amounts_in, parse_whole
from .deed_words import deed_role, is_deed_header, kind_named, kind_spelled, said_by
from .phrases import read_facts
from .source import BLANKS, MAX_COLUMNS, TOO_WIDE, Row, Source, Table, at, quoted
from .vocabulary import has_digit
from .words import is_header, kind_in

Sheets = dict[str, list[Row]]  # by name
_NAMING = {"name", "position", "#"}


def wanted_sheets(sheets: Sheets, chosen: str | None, notes: list[str]) -> Sheets:
    """The one chosen, by name or number; or else those whose headers speak of a board."""
    if chosen is None:
        wanted = _with_deeds(sheets) or _with_jumps(sheets) or list(sheets)
    else:
        numbered = {str(number): name for number, name in enumerate(sheets, 1)}
        name = (numbered | {name.casefold(): name for name in sheets}).get(chosen.casefold())
        require(name, f"There is no sheet {quoted(chosen)}, only {listed([*map(quoted, sheets)])}")
        wanted = [str(name)]
    notes += [f"Passed over the sheet {quoted(name)}" for name in sheets if name not in wanted]
    return {name: sheets[name] for name in wanted}


def _with_deeds(sheets: Sheets) -> list[str]:
    """Less any that only works on the deeds of a sheet with more of their columns."""
    headers = {
        name: row
        for name, rows in sheets.items()
        if (row := deed_header(rows)) and any(has_digit(r.text) for r in rows[1:])
    }
    named = {n: row for n, row in headers.items() if _NAMING & {*map(deed_role, row.cells)}}
    headers = named or headers  # a sheet of totals by group names no deed
    roles = {
        name: len({*map(deed_role, row.cells)} - {"", "?", "#"}) for name, row in headers.items()
    }
    words = {
        name: {c for row in sheets[name] if row is not header for c in row.cells if c[:1].isalpha()}
        for name, header in headers.items()
    }
    return [
        name
        for name, own in words.items()
        if not any(roles[name] < roles[o] and 2 * len(own & words[o]) >= len(own) for o in words)
    ]


def _with_jumps(sheets: Sheets) -> list[str]:
    """Along with those that state the size."""
    tops = {name: rows[:30] for name, rows in sheets.items()}
    sure = [n for n, rows in tops.items() if kind_in(n) or any(is_header(r.cells) for r in rows)]
    return sure and [
        n for n, rows in tops.items() if n in sure or any(read_facts(r.text) for r in rows)
    ]


def without_settings(rows: list[Row], source: Source) -> list[Row]:
    """Reads what an exported table has below its squares, and gives the rows above."""
    headers = ([cell.capitalize() for cell in row.cells] for row in rows)
    found = ((i, cells) for i, cells in enumerate(headers) if {*settings.HEADER} <= {*cells})
    start, header = next(found, (len(rows), []))
    if rows and (
        size := re.fullmatch(r"from,to,chance,(\d{1,9}) squares", ",".join(rows[0].cells))
    ):
        # The table of jumps that the first release exported.
        missing = ["special squares", "dice", "rules", "decks"]
        rows = [rows[0]._replace(cells=rows[0].cells[:3]), *rows[1:]]
        source.settings |= {"game": "race", "squares": int(size[1]), settings.MISSING: missing}
    for row in rows[start + 1 :]:
        with at(row.place):
            cells = (row.cell(header.index(heading)) for heading in settings.HEADER)
            settings.read_setting(cells, source.settings)
    return rows[:start]


def deed_header(rows: list[Row]) -> Row | None:
    return next((row for row in rows[:100] if _is_wordy(row) and is_deed_header(row.cells)), None)


def has_columns(rows: list[Row]) -> bool:
    """Unlike a column of names, whose spaces separate nothing."""
    parted = [row for row in rows[:200] if re.search(r"[,;|\t$£€]|  |\d\W+\d", row.text)]
    return 3 * len(parted) >= len(rows[:200])


def is_sideways(rows: list[Row]) -> bool:
    """Whether each deed has a column, with the headings down the side."""
    side = [row.cells[0] for row in rows if len(row.filled) > 2]
    is_headed = len(side) < 30 and 2 * sum(deed_role(cell) != "?" for cell in side) > len(side)
    return is_headed and is_deed_header(side) and not deed_header(rows)


def plain_tables(name: str, rows: list[Row], source: Source) -> None:
    """Adds the sheet's table, and another wherever a new header stands apart."""
    width = max((len(row.filled) for row in rows[:200]), default=0)
    wide = (row for row in rows if 2 * len(row.filled) > width or _is_square(row))
    first = deed_header(rows) or next(wide, None)
    start = rows.index(first) if first else len(rows)
    is_headed = first and (deed_header(rows) or (_is_wordy(first) and not _is_square(first)))
    if is_headed and start and _stands_over(rows[start - 1], rows[start]):
        start -= 1
    for row in rows[:start]:
        source.facts += (facts := read_facts(row.text))
        source.take_remark(row, may_be_title=row is rows[0] and len(row.filled) == 1 and not facts)
    for index, row in enumerate(rows[start:], start):
        require(len(row.cells) <= MAX_COLUMNS, row.place.says(TOO_WIDE))
        if index == start and not is_headed:
            source.tables.append(Table((), name, [row]))
        elif index == start or (source.tables[-1].rows and _is_next_header(row, rows[index - 1])):
            source.tables.append(Table(row.cells, name))
        elif source.tables[-1].rows:
            source.tables[-1].rows.append(row)
        else:
            _add_first(source.tables[-1], row, rows[index + 1 : index + 50])


def _is_next_header(row: Row, above: Row) -> bool:
    """Words over what were amounts. Without a gap above, they may be a square's own."""
    words = sum(
        amounts_in(cell) is None for c, cell in enumerate(row.cells) if amounts_in(above.cell(c))
    )
    is_apart = row.place.number > above.place.number + 1 and not any(map(kind_named, row.cells[:1]))
    return _is_wordy(row) and (
        (is_apart and words > 2)
        or (is_deed_header(row.cells) and not any("?" in said_by(c) for c in row.filled[:2]))
    )


def _is_square(row: Row) -> bool:
    return kind_spelled(row.cells[0]) == "go" or (len(row.filled) > 1 and row.filled[0].isdigit())


def _stands_over(row: Row, header: Row) -> bool:
    """Whether the row heads groups of columns, unlike a title."""
    is_next = row.place.number + 1 == header.place.number
    return is_next and len(row.filled) > 1 and _is_wordy(row) and any(row.cells[3:])


def _is_wordy(row: Row) -> bool:
    """Whether the row's only numbers are such as head the rents: 1, 2, 3 and so on."""
    cells = (cell for cell in row.cells if re.fullmatch(r"\W*\d[\W\dEe]*", cell))
    numbers = "".join(str(parse_whole(cell)) for cell in cells)
    return not numbers or (len(numbers) > 2 and numbers in "0123456")


def _add_first(table: Table, row: Row, below: list[Row]) -> None:
    """The row under a header may be more of it, with words where the rows below have amounts."""
    body = Table((), rows=below)
    over_amounts = [c for c in range(len(row.cells)) if body.mostly(c, amounts_in)]
    filled = [c for c in over_amounts if row.cell(c).lower() not in BLANKS]
    lower = [c for c in filled if _is_wordy(row) or not amounts_in(row.cell(c))]
    if len(lower) < 3 and not (len(lower) == 2 and _is_wordy(row)):
        table.rows.append(row)
        return
    headings, above = [], ""
    for column in range(max(len(table.headings), len(row.cells))):
        own = row.cell(column) if column in lower or _is_wordy(row) else ""
        above = table.heading(column) or (above if own else "")  # a merged cell spans its columns
        stands_alone = said_by(own) & {"name", "position", "group", "colour", "kind"} or (
            "price" in said_by(own) and "house" not in said_by(above)
        )
        headings.append(own if stands_alone else f"{above} {own}".strip())
    table.headings = tuple(headings)
    if not _is_wordy(row):  # a square shares the row with the headings
        cells = ("" if column in lower else cell for column, cell in enumerate(row.cells))
        table.rows.append(Row.of(row.place, cells))
