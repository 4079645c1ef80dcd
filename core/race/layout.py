"""Where squares lie: the path winds upward from the bottom left."""

from dataclasses import dataclass

from .board import RaceBoard


@dataclass(frozen=True)
class Layout:
    squares: int
    columns: int

    @classmethod
    def of(cls, board: RaceBoard) -> "Layout":
        return cls(board.squares, min(board.width, board.squares))

    @property
    def rows(self) -> int:
        return -(-self.squares // self.columns)

    def cell(self, square: int) -> tuple[int, int]:
        """Column from the left and row from the bottom. Square 0 lies under square 1."""
        if square == 0:
            return 0, -1
        row, along = divmod(square - 1, self.columns)
        return (self.columns - 1 - along if row % 2 else along), row

    def square(self, column: int, row: int) -> int | None:
        if (column, row) == (0, -1):
            return 0
        square = row * self.columns + (self.columns - column if row % 2 else column + 1)
        return square if 0 <= column < self.columns and 0 < square <= self.squares else None
