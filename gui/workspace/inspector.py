"""The column of fields beside the board, and the fields that every game has."""

import re
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QScrollArea

from core.board import MAX_PLAYERS
from core.dice import MAX_DICE, Dice
from core.errors import BoardError
from gui.kit.theme import MARGIN
from gui.kit.widgets import column, holding
from gui.model.document import Document
from gui.workspace.form import BOARD, Bind, Form, Section

T = TypeVar("T")

DICE = BOARD.part("dice")
_USUAL_DICE = {"1d6": "One die", "2d6": "Two dice", "3d6": "Three dice", "2d4": "Two of 1 to 4"} | {
    f"1d{sides}": f"Spinner, 1 to {sides}" for sides in (2, 3, 4, 8, 10, 12, 15, 20)
}


class Inspector(QScrollArea):
    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document = document
        self._forms: list[Form] = []
        self._column = column(None, margin=MARGIN, gap=10)
        self._column.setContentsMargins(MARGIN, 8, MARGIN - 4, MARGIN)
        self.setWidget(holding(self._column))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(264)

    def section(
        self, title: str, folded: bool = False, subject: Callable[[], str] = str
    ) -> tuple[Section, Form]:
        form = Form(self.document, subject)
        section = Section(title, form, folded)
        self._forms.append(form)
        self._column.insertWidget(self._column.count() - 1, section)
        return section, form

    def sync(self) -> None:
        for form in self._forms:
            form.sync()

    def edit_field(self, name: str) -> None:
        for field in self.findChildren(QLineEdit):
            if field.accessibleName() == name and field.isVisible():
                field.setFocus(Qt.FocusReason.TabFocusReason)
                self.ensureWidgetVisible(field)

    def add_players_and_dice(self, form: Form) -> None:
        form.number("Players", BOARD.part("players"), 1, MAX_PLAYERS)
        form.choice("Dice", DICE, lambda board: _dice_options(board.dice))

    def add_own_dice(self) -> None:
        _, form = self.section("Your own dice", folded=True)
        form.number("How many", DICE.part("count"), 1, MAX_DICE)
        faces = Bind(lambda board: board.dice.faces, _with_faces)
        form.text("Faces", faces.through(number_list, whole_numbers), "1 2 3 -2")
        weights = DICE.part("weights").through(number_list, lambda text: numbers(text) or None)
        form.text("Weights", weights, "equal")

    def add_about(self) -> None:
        _, form = self.section("About this board")
        form.text("Title", BOARD.part("name"), "Untitled board", live=True)
        form.paragraph("Notes", BOARD.part("notes"))


def _dice_options(dice: Dice) -> dict[Dice, str]:
    usual = {Dice.parse(notation): name for notation, name in _USUAL_DICE.items()}
    return usual if dice in usual else usual | {dice: dice.notation or "Your own"}


def _with_faces(board: T, faces: tuple[int, ...]) -> T:
    dice = DICE.get(board)
    weights = dice.weights and (dice.weights + (1,) * len(faces))[: len(faces)]
    return DICE.put(board, replace(dice, faces=faces, weights=weights))  # type: ignore[no-any-return]


def number_list(values: tuple[float, ...] | None) -> str:
    return " ".join(map(str, values or ()))


def numbers(text: str) -> tuple[int | float, ...]:
    values = []
    for word in re.findall(r"[^\s,;]+", text.replace("−", "-")):
        try:
            values.append(float(word))
        except ValueError:
            raise BoardError(f"{word!r} is not a number") from None
    return tuple(int(value) if value.is_integer() else value for value in values)


def whole_numbers(text: str) -> tuple[int, ...]:
    for value in numbers(text):
        if not isinstance(value, int):
            raise BoardError(f"{value} is not a whole number")
    return tuple(map(int, numbers(text)))
