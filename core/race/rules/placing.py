"""Where the pawns stand when a game begins."""

from collections import Counter
from collections.abc import Sequence
from numbers import Integral

from ...errors import require, require_within
from ...words import count
from ..board import RaceBoard

Starts = Sequence[int | Sequence[int]]  # by seat, a square or several; its other pawns wait


def placed(board: RaceBoard, players: int, starts: Starts | None) -> tuple[tuple[int, ...], ...]:
    """By seat, the square of every pawn. With no `starts`, as the rules set them out."""
    board.require_seats(players)
    if starts is None:
        starts = [(1,) * board.rules.begin_out] * players
    require(
        len(starts) == players,
        f"{players} players need {players} starting squares, not {len(starts)}",
    )
    return tuple(_pawns(board, (each,) if isinstance(each, Integral) else each) for each in starts)  # type: ignore[arg-type]


def _pawns(board: RaceBoard, squares: Sequence[int]) -> tuple[int, ...]:
    rules, last = board.rules, board.squares
    require(
        len(squares) <= board.pawns,
        f"Each player has {count(board.pawns, 'pawn')}, not {len(squares)}",
    )
    has_won_there = board.pawns == 1 or rules.home == "first"
    for square in squares:
        require_within(
            square, rules.start, last - 1 if has_won_there else last, "A starting square"
        )
    pawns = (*map(int, squares), *[rules.start] * (board.pawns - len(squares)))
    shared = {rules.start} if rules.home == "row" else {rules.start, last}
    for square, standing in Counter(pawns).items():
        require(
            standing == 1 or square in shared or rules.own != "block",
            f"Two pawns of one player cannot share square {square} (own)",
        )
    first_home = last - board.pawns + 1 if rules.home == "row" else last
    require(min(pawns) < first_home, "A player with every pawn home has already won")
    return pawns
