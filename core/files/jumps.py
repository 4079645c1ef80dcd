"""A race board as a table, to be edited in a spreadsheet and opened again."""

from ..race.board import RaceBoard
from .settings import cell_of, fields_of, take_text, with_settings
from .tables import Cell, Row

_HEADER = ("Square", "To", "Chance", "Effect", "Text", "Colour", "More")


def jump_rows(board: RaceBoard) -> list[Row]:
    """One row a square. "More" has the keys of its jump or effect that no column is for."""
    fields = fields_of(board)
    things = {jump.pop("from"): jump for jump in fields.pop("jumps", [])}
    things |= {special.pop("square"): special for special in fields.pop("specials", [])}
    # Colours that repeat along the track stay a setting.
    colours = fields.pop("colours") if len(board.colours) == board.squares else None
    rows: list[list[Cell]] = [[*_HEADER]]
    for square in range(1, board.squares + 1):
        thing = things.get(square, {})
        row: list[Cell] = [square, *(thing.pop(key, None) for key in ("to", "chance", "effect"))]
        row += [take_text(fields.get("labels", {}), str(square)), colours and colours[square - 1]]
        rows.append([*row, cell_of(thing) if thing else None])
    return with_settings(rows, fields)
