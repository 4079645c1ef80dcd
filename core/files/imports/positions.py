"""Which square each row of a table of deeds is about."""

from ...errors import BoardError
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import Deed, Street, Tax
from .amounts import square_in
from .deedtable import Entry
from .rows import Notes, quoted
from .words import words_in

_KINDS = {
    "street": "street",
    "railroad": "railroad",
    "railway": "railroad",
    "station": "railroad",
    "utility": "utility",
}


def kind_of(entry: Entry) -> str | None:
    """The kind of deed that the row states. "Property" and the like leave it to the square."""
    return _KINDS.get(entry.text("kind").casefold())


def positions(entries: list[Entry], usual: MonopolyBoard, notes: Notes) -> dict[int, Entry]:
    if any(entry.text("position") for entry in entries):
        indices = _numbered(entries, usual, notes)
    else:
        indices = _unnumbered(entries, usual, notes)
    placed: dict[int, Entry] = {}
    for index, entry in zip(indices, entries, strict=True):
        if index >= len(usual.squares):
            last = len(usual.squares) - 1
            raise entry.place.error(f"there is no square {index}: positions go from 0 to {last}")
        if placed.setdefault(index, entry) is not entry:
            raise BoardError(
                f"Square {index} is given twice, on {placed[index].place.beside(entry.place)}"
            )
    return placed


def _numbered(entries: list[Entry], usual: MonopolyBoard, notes: Notes) -> list[int]:
    for entry in entries:
        if not entry.text("position"):
            raise entry.place.error("the position is missing")
    numbers = [square_in(entry.text("position"), entry.place) for entry in entries]

    def fit(go: int) -> bool:
        return all(_fits(e, n - go, usual) for e, n in zip(entries, numbers, strict=True))

    if not fit(0) and fit(1):
        notes.assumed.append("Positions count Go as 1, since only then do the deeds fit the board")
        return [number - 1 for number in numbers]
    return numbers


def _fits(entry: Entry, index: int, usual: MonopolyBoard) -> bool:
    if not 0 <= index < len(usual.squares):
        return False
    square, namesakes = usual.squares[index], _named(entry, usual)
    if (namesakes and index not in namesakes) or kind_of(entry) not in (None, square.kind):
        return False
    amounts = sum(map(bool, entry.amounts.values()))
    if isinstance(square, Deed):
        return isinstance(square, Street) or not entry.amounts.get("house cost")
    return amounts <= isinstance(square, Tax)


def _unnumbered(entries: list[Entry], usual: MonopolyBoard, notes: Notes) -> list[int]:
    named = [_named(entry, usual) for entry in entries]
    if all(len(indices) == 1 for indices in named):
        notes.assumed.append("Each deed is where the US board has its name")
        return [indices[0] for indices in named]
    streets = [index for index, deed in usual.deeds.items() if isinstance(deed, Street)]
    for indices in (streets, list(usual.deeds), list(range(len(usual.squares)))):
        if len(indices) == len(entries):
            notes.assumed.append("The rows are in the order of the board")
            return indices
    lost = next(entry for entry, indices in zip(entries, named, strict=True) if len(indices) != 1)
    raise lost.place.error(
        f'nothing says where {quoted(lost.text("name"))} is: add a "Position" column'
    )


def _named(entry: Entry, usual: MonopolyBoard) -> list[int]:
    words = words_in(entry.text("name"))
    return [index for index, square in enumerate(usual.squares) if words_in(square.name) == words]
