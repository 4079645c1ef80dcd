"""Spreadsheet files to tables, one for each sheet."""

import io
import re
import zipfile
from collections.abc import Iterator

from ...errors import BoardError, require
from .amounts import written
from .rows import MAX_CELLS, TOO_MUCH, Notes, Place, Row, Table, quoted
from .words import kind_in

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_UNPACKED = 100_000_000
_XLSX_CELL = re.compile(
    rb'<c ([^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*+)(?<!/)>(.*?)</c>', re.DOTALL
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheets(data: bytes, source: str, notes: Notes) -> list[Table]:
    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        sheets = dict(_visible_sheets(data, notes))
    except (BoardError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine's Rust is not an Exception
        raise BoardError(
            "The file is not a spreadsheet, or it is damaged or locked with a password"
        ) from None
    if len(sheets) == 1:
        return [Table(_rows(grid, source), name=name) for name, grid in sheets.items()]
    inside = f" in {source}" if source else ""
    return [
        Table(_rows(grid, f"sheet {quoted(name)}{inside}"), kind_in(name), name)
        for name, grid in sheets.items()
    ]


def _visible_sheets(data: bytes, notes: Notes) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            notes.assumed.append(f"Passed over the hidden sheet {quoted(about.name)}")
        elif about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.end:
                require((sheet.end[0] + 1) * (sheet.end[1] + 1) <= MAX_CELLS, TOO_MUCH)
                grid = sheet.to_python(skip_empty_area=False)
                yield about.name, [[_text(value) for value in row] for row in grid]


def _rows(grid: list[list[str]], source: str) -> tuple[Row, ...]:
    rows = (Row.of(Place(number, source, "row"), cells) for number, cells in enumerate(grid, 1))
    return tuple(row for row in rows if row.text)


def _text(value: object) -> str:
    return written(value) if isinstance(value, float) else str(value)


def _check_archive(data: bytes) -> None:
    """Refuse what calamine would read as empty, or would run out of memory on and abort."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        require(sum(part.file_size for part in archive.infolist()) <= _MAX_UNPACKED, TOO_MUCH)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                _check_cells(archive.read(name))


def _check_cells(xml: bytes) -> None:
    width = height = 0
    for match in _XLSX_CELL.finditer(xml):
        attributes, letters, row, content = match.groups()
        where = f"Cell {letters.decode()}{int(row)}"
        require(b't="e"' not in attributes, f"{where} holds a formula's error, not a value")
        require(
            b"<f" not in content or b't="str"' in attributes or re.search(rb"<v>[^<]", content),
            f"{where} holds a formula with no result: open the file in a spreadsheet and save it",
        )
        column = sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
        width, height = max(width, column), max(height, int(row))
        require(width * height <= MAX_CELLS, f"{where} is too far out to be part of a board")
