"""The groups of an imported Monopoly board, and their colours."""

import re
from collections.abc import Sequence

from ...errors import BoardError
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import AnySquare, Deed
from .deedtable import BLANKS, Entry
from .positions import kind_of
from .rows import Notes, quoted
from .words import words_in

_GREY = "#808080"


class Groups:
    def __init__(self, usual: MonopolyBoard, placed: dict[int, Entry]) -> None:
        self._usual, self._placed = usual, placed
        self._names = {index: deed.group for index, deed in usual.deeds.items()}
        spellings = {_folded(name): name for name in usual.groups}
        for index, entry in placed.items():
            name = entry.text("group") or entry.text("colour")
            if index not in usual.deeds and not kind_of(entry):
                continue
            if entry.text("group") and entry.text("colour"):
                self._names[index] = name  # defined in full, as in an exported table
            elif name.casefold() not in BLANKS:
                self._names[index] = spellings.setdefault(_folded(name), name)

    def of(self, index: int) -> str:
        return self._names.get(index, "")

    def size(self, name: str) -> int:
        return list(self._names.values()).count(name)

    def checked(self, squares: Sequence[AnySquare], notes: Notes) -> dict[str, str]:
        """Each group's colour, once it is known that the groups make sense."""
        members: dict[str, dict[int, Deed]] = {}
        for index, square in enumerate(squares):
            if isinstance(square, Deed):
                members.setdefault(square.group, {})[index] = square
        for name, deeds in members.items():
            self._check(name, deeds)
            if len(deeds) == 1:
                notes.assumed.append(f"The group {quoted(name)} is only square {min(deeds)}")
        order = [name for name in self._usual.groups if name in members]
        return {name: self._colour(name, list(members[name])) for name in [*order, *members]}

    def _check(self, name: str, deeds: dict[int, Deed]) -> None:
        kinds = sorted({deed.kind for deed in deeds.values()})
        rows = [self._placed[index] for index in deeds if index in self._placed]
        if len(kinds) > 1:
            raise rows[-1].place.error(f"the group {quoted(name)} mixes a {' and a '.join(kinds)}")
        for index, deed in deeds.items():
            if deed.kind != "street" and len(deed.scale) < len(deeds):
                raise rows[-1].place.error(
                    f"the group {quoted(name)} now has {len(deeds)} squares, "
                    f"but square {index} has only {len(deed.scale)} rents"
                )

    def _colour(self, name: str, indices: list[int]) -> str:
        rows = [self._placed[index] for index in indices if index in self._placed]
        given = [row for row in rows if row.text("group") and row.text("colour")]
        for row in given:
            colour = row.text("colour")
            if not self._as_colour(colour):
                raise row.place.error(f'{quoted(colour)} is not a colour such as "#1fb25a"')
            if colour.casefold() != given[0].text("colour").casefold():
                where = given[0].place.beside(row.place)
                raise BoardError(f"The group {quoted(name)} has two colours, on {where}")
        if given:
            return self._as_colour(given[0].text("colour"))
        before = self._usual.deeds.get(indices[0])
        lent = self._usual.groups[before.group] if before else _GREY
        return self._usual.groups.get(name) or self._as_colour(name) or lent

    @staticmethod
    def _as_colour(text: str) -> str:
        if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
            return text
        from PIL.ImageColor import colormap

        return next((name for name in (text, _folded(text)) if name.lower() in colormap), "")


def _folded(name: str) -> str:
    return "".join(words_in(name)) or name
