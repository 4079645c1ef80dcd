"""What a board's table holds below its squares: each other key of the board file, one to a row.

The keys are the board's own fields, so a new rule travels with no change here.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..board import Board
from ..errors import BoardError, require
from . import boardfile
from .tables import Cell, Row, undefused

Fields = dict[str, Any]  # a board, or a part of one, as JSON

HEADER = ("Setting", "Value", "Item")
MISSING = "missing"  # the setting that names what did not fit
_LONGEST_CELL = 32_000  # a spreadsheet cuts off any more


def fields_of(board: Board) -> Fields:
    fields: Fields = json.loads(boardfile.dumps(board))
    return fields


def board_of(fields: Fields) -> boardfile.AnyBoard:
    return boardfile.loads(json.dumps({"format": boardfile.FORMAT} | fields))


def take_text(fields: Fields, key: str) -> str | None:
    """Takes a text out for a column of its own, unless a plain cell would change it."""
    text = fields.get(key, "")
    return fields.pop(key) if text and text == text.strip() and text.isprintable() else None


def cell_of(value: object) -> str:
    """Words as they are, and anything else as JSON."""
    if isinstance(value, str) and value.isprintable() and value_of(value.strip()) == value != "":
        return value
    return json.dumps(value, ensure_ascii=False)


def value_of(cell: str) -> Any:
    # A spreadsheet writes TRUE, and in many countries 0,25.
    respelled = cell.lower() if cell.lower() in ("true", "false") else cell
    if cell.replace(",", "", 1).isdecimal() and len(cell.partition(",")[2]) != 3:
        respelled = cell.replace(",", ".")
    elif cell.replace(",", "").isdecimal():
        respelled = cell.replace(",", "")
    try:
        return boardfile.parse_json(respelled)
    except BoardError:
        return cell


def with_settings(rows: list[list[Cell]], fields: Fields) -> list[Row]:
    """The squares' rows, a blank row and the settings, all as wide as the header."""
    settings: list[list[Cell]] = [[], [*HEADER]]
    for key, value in _flattened(fields):
        is_list = isinstance(value, list) and any(isinstance(each, dict | list) for each in value)
        if is_list or (isinstance(value, list) and len(cell_of(value)) > _LONGEST_CELL):
            settings += [[key, cell_of(item), number] for number, item in enumerate(value, 1)]
        elif len(cell_of(value)) > _LONGEST_CELL:
            settings.append([MISSING, key])
        else:
            settings.append([key, cell_of(value)])
    return [row + [None] * (len(rows[0]) - len(row)) for row in rows + settings]


def _flattened(fields: Fields) -> Iterator[tuple[str, Any]]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", part) for inner, part in value.items())
        else:
            yield key, value


def read_setting(cells: Iterable[str], fields: Fields) -> None:
    """Adds to `fields` what one row under the header says."""
    name, cell, item = map(undefused, cells)
    outer, dot, inner = name.partition(".")
    place, key = (fields.setdefault(outer, {}), inner) if dot else (fields, name)
    is_item = bool(item) or name == MISSING
    is_free = isinstance(place, dict) and (key not in place or is_item)
    require(is_free and isinstance(place.get(key, []), list), f"{name!r} is set twice")
    place[key] = [*place.get(key, []), value_of(cell)] if is_item else value_of(cell)


def merged(fields: Fields, settings: Fields) -> Fields:
    """The settings overrule the fields, and add to an object such as the rules."""
    both = {
        key: fields[key] | value
        for key, value in settings.items()
        if isinstance(value, dict) and isinstance(fields.get(key), dict)
    }
    return fields | settings | both
