"""A square's fields, bound to the board for the inspector and for the table of squares."""

from collections.abc import Callable, Iterable
from functools import cache

from core.files.examples import example
from core.monopoly.advice.balance import with_suggested_rents
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard, edits
from gui.workspace.form import Bind

KINDS = {
    "street": "Street",
    "railroad": "Railroad",
    "utility": "Utility",
    "card": "Draw a card",
    "tax": "Tax",
    "parking": "Free parking",
    "go_to_jail": "Go to jail",
    "jail": "Jail",
    "go": "Go",
}
RENTS = ("Rent", "1 house", "2 houses", "3 houses", "4 houses", "Hotel")


class SquareFields:
    """`chosen` gives the square's number, or None while there is none."""

    def __init__(self, chosen: Callable[[], int | None]) -> None:
        def index() -> int:
            return chosen() or 0

        self.square = square = Bind(
            lambda board: board.squares[index()],
            lambda board, new: edits.with_square(board, index(), new),
            lambda board: chosen() in range(len(board.squares)),
        )

        def through(key: str, edit: Callable[[MonopolyBoard, int, str], MonopolyBoard]) -> Bind:
            part = square.part(key)
            return Bind(part.get, lambda board, new: edit(board, index(), new), part.when)

        self.kind = through("kind", edits.as_kind)
        self.group = through("group", edits.in_group)
        self.deck = through("deck", edits.drawing_from)

    def rent(self, level: int, key: str = "rent") -> Bind:
        scale = self.square.part(key)

        def put(board: MonopolyBoard, amount: float) -> object:
            old = scale.get(board)
            return scale.put(board, (*old[:level], amount, *old[level + 1 :]))

        return Bind(
            lambda board: scale.get(board)[level],
            put,
            lambda board: scale.when(board) and level < len(scale.get(board)),
        )


@cache
def standard() -> MonopolyAnalysis:
    """The board that a home-made one is measured against."""
    board = example("monopoly-us")
    assert isinstance(board, MonopolyBoard)
    return MonopolyAnalysis(board)


def suggested(board: MonopolyBoard, deeds: Iterable[int]) -> MonopolyBoard:
    for index in deeds:
        board = with_suggested_rents(board, index, standard().board)
    return board
