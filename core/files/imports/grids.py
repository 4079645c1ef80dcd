"""Delimited text and spreadsheets to rows."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Sequence

from ...errors import BoardError, require
from ..settings import HEADER
from .amounts import text_of
from .source import MAX_CELLS, TOO_MUCH, Place, Row, quoted

_BEFORE_MONEY = r"(?<=\w)(?::| [-–—=])? (?=[$£€]\d)"  # in a list such as "Mill Lane - £70"
# Rarest first, because commas and spaces also turn up inside names and numbers.
_SEPARATORS = ("\t", ";", "|", ",", r"(?<=\S) {2,}+", _BEFORE_MONEY)
_ANY_SEPARATOR = r"(?<=\S) *+[,;|\t] *+|(?<=\S):? ++"
_DATA = re.compile(r"^\W*\d|[,;|\t]\W{0,9}\d|\d\W+\d|  \d")  # a number that is not in a sentence
# The header of an exported table's settings, in any order, and its separator.
EXPORTED = re.compile(
    r'(?m)^[,;\t "]*+(?:(?:{}|{}|{})"?(?:([,;\t])[,;\t "]*+|$)){{3}}$'.format(*HEADER)
)
_FOR_EXCEL = re.compile(r'(?im)"?sep=([^\w\n" ])"?[,;\t]*$')
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_XLSX_CELL = re.compile(rb'<c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>]*+(?<!/)>')
_NO_RESULT = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*?(\br="\w+")[^<>]*+>'
    rb"<f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>"
)
_UNSAVED = b"a formula with no saved result"
FORMULA_FAULT = re.compile(rf"#[A-Z/0]+[!?]|#N/A|{_UNSAVED.decode()}")


def read_rows(text: str, source: str) -> list[Row]:
    """Cut by the separator that gives the most lines the same number of cells."""
    require(sum(map(text.count, "\n\t;|,")) <= MAX_CELLS, TOO_MUCH)
    if told := _FOR_EXCEL.match(text):
        return _split(text[told.end() :], told[1], source)
    if exported := EXPORTED.search(text):
        return _split(text, exported[1], source)
    best, most = _ANY_SEPARATOR, 0
    for separator in _SEPARATORS:
        rows = [row for row in _split(text.lstrip()[:20_000], separator, "") if not row.is_aside]
        agreeing = Counter(len(row.cells) for row in rows if len(row.filled) > 1)
        cuts = [len(row.filled) > 1 for row in rows if _DATA.search(row.text)]
        if max(agreeing.values(), default=0) > most and 2 * sum(cuts) >= len(cuts):
            best, most = separator, max(agreeing.values())
    return _split(text, best, source)


def _split(text: str, separator: str, source: str) -> list[Row]:
    lines = cut = re.findall(".*\n", text + "\n")
    require(max(map(len, lines)) < csv.field_size_limit(), "A line is too long for a board")
    if len(separator) > 1:
        cut, separator = [re.sub(separator, "\t", line.strip()) + "\n" for line in lines], "\t"
    try:
        reader = csv.reader(cut, delimiter=separator, skipinitialspace=True, strict=True)
        records = [(cells, reader.line_num) for cells in reader]
    except csv.Error:  # line by line, a stray quote cannot swallow those that follow
        readers = (csv.reader([line], delimiter=separator, skipinitialspace=True) for line in cut)
        records = [(next(reader), number) for number, reader in enumerate(readers, 1)]
    rows, start = [], 0
    for cells, stop in records:
        typed = "".join(lines[start:stop]).strip()
        if typed.strip('-=+|:,;\t \xa0"'):  # not blank, and not ruled with dashes
            rows.append(Row(Place(start + 1, source), tuple(map(str.strip, cells)), typed))
        start = stop
    return rows


def read_sheets(data: bytes, source: str, notes: list[str]) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    def as_shown(value: object) -> str:
        return value.value if isinstance(value, CellError) else text_of(value)

    sheets: dict[str, list[Row]] = {}
    try:
        if data.startswith(WORKBOOKS[0]):
            data = _with_missing_results_named(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                notes.append(f"Passed over the hidden sheet {quoted(about.name)}")
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                rows, columns = sheet.end or (0, 0)
                require((rows + 1) * (columns + 1) <= MAX_CELLS, TOO_MUCH)
                where = f"sheet {quoted(about.name)} in {source}".removesuffix(" in ")
                place = Place(0, where if len(book.sheet_names) > 1 else source, "row")
                grid: Sequence[Sequence[object]] = sheet.to_python(
                    skip_empty_area=False, preserve_errors=True
                )
                for number, values in enumerate(grid, 1):
                    row = Row.of(place._replace(number=number), map(as_shown, values))
                    sheets.setdefault(about.name, []).append(row)
    except (BoardError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine's Rust is not an Exception
        raise BoardError("The file is not a spreadsheet, or it is damaged or locked") from None
    return sheets


def _with_missing_results_named(archive: zipfile.ZipFile) -> bytes:
    """Calamine would read a formula that was saved without its result as an empty cell."""
    require(sum(part.file_size for part in archive.infolist()) <= 100_000_000, TOO_MUCH)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as mended:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if re.match(r"xl/worksheets/.*\.xml$", name):
                _check_extent(part)
                part = _NO_RESULT.sub(rb'<c \1 t="str"><v>' + _UNSAVED + b"</v></c>", part)
            mended.writestr(name, part)
    return copy.getvalue()


def _check_extent(sheet: bytes) -> None:
    """Calamine would run out of memory on a far cell, and abort."""
    width = height = 0
    for letters, row in _XLSX_CELL.findall(sheet):
        column = sum((letter - 64) * 26**power for power, letter in enumerate(letters[::-1]))
        width, height = max(width, column), max(height, int(row))
        where = f"Cell {letters.decode()}{int(row)}"
        require(width * height <= MAX_CELLS, f"{where} is too far out to be part of a board")
