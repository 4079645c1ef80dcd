"""A Monopoly board's deeds as a table, to be edited in a spreadsheet and imported again."""

from ..monopoly.board import MonopolyBoard
from ..monopoly.board.parts import LEVELS, Money, Street
from .tables import Cell, Row, written

_ABOUT = ("Position", "Name", "Kind", "Group", "Colour", "Currency", "Price")
_BUILDING = ("House cost", "Rent", *LEVELS[1:-1], "Hotel")


def deed_rows(board: MonopolyBoard) -> list[Row]:
    """A header, then one row a deed. Under "owned", a utility has its multiples of the dice."""
    deeds = board.deeds
    most = max((len(d.scale) for d in deeds.values() if not isinstance(d, Street)), default=0)
    header = (*_ABOUT, *_BUILDING, *(f"{count} owned" for count in range(1, most + 1)))
    rows: list[Row] = [header]
    for index, deed in deeds.items():
        row: list[Cell] = [index, deed.name, deed.kind, deed.group, board.groups[deed.group]]
        row += [board.currency, _cell(deed.price)]
        row += [_cell(deed.house_cost)] if isinstance(deed, Street) else [None] * len(_BUILDING)
        row += map(_cell, deed.scale)
        rows.append(row + [None] * (len(header) - len(row)))
    return rows


def _cell(amount: Money) -> Cell:
    """A number, unless it would be read back as another: 1.125 looks like 1,125."""
    text = written(amount)
    return amount if text == str(amount) else text
