"""A Monopoly board as a table, to be edited in a spreadsheet and opened again."""

from ..monopoly.board import MonopolyBoard
from ..monopoly.board.parts import LEVELS, Money, Street
from .settings import cell_of, fields_of, take_text, with_settings
from .tables import Cell, Row, written

_ABOUT = ("Position", "Name", "Kind", "Group", "Colour", "Price", "Tax", "House cost")
_RENTS = ("Rent", *LEVELS[1:-1], "Hotel")


def deed_rows(board: MonopolyBoard) -> list[Row]:
    """One row a square. "More" has its keys that no column is for, such as a deck's name.

    Under "owned", a railroad has its rents and a utility its multiples of the dice.
    """
    fields = fields_of(board)
    colours = {group: fields["groups"].pop(group) for group in board.members}
    most = max((len(d.scale) for d in board.deeds.values() if not isinstance(d, Street)), default=0)
    owned = [f"{count} owned" for count in range(1, most + 1)]
    rows: list[list[Cell]] = [[*_ABOUT, *_RENTS, *owned, "More"]]
    for index, square in enumerate(fields.pop("squares")):
        kind, group = square.pop("kind"), square.pop("group", None)
        row: list[Cell] = [index, take_text(square, "name"), kind, group, colours.get(group)]
        amounts = [square.pop(key, None) for key in ("price", "amount", "house_cost")]
        if kind != "street":
            amounts += [None] * len(_RENTS)
        row += map(_cell, amounts + square.pop("rent", []) + square.pop("multiplier", []))
        row += [None] * (len(rows[0]) - len(row) - 1)
        rows.append([*row, cell_of(square) if square else None])
    return with_settings(rows, fields)


def _cell(amount: Money | None) -> Cell:
    """A number, unless it would be read back as another: 1.125 looks like 1,125."""
    return amount if amount is None or written(amount) == str(amount) else written(amount)
