"""The column of fields beside the board, and the fields that every game has."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QScrollArea, QWidget

from core.dice import MAX_DICE, Dice
from core.words import count
from gui.kit.numbers import read_numbers, read_whole_numbers, write_numbers
from gui.kit.theme import MARGIN
from gui.kit.widgets import column, holding
from gui.model.model import Model
from gui.workspace.form import BOARD, Bind, Form, Section
from gui.workspace.house_rules import HouseRuleList

T = TypeVar("T")

DICE = BOARD.part("dice")
_USUAL_DICE = {"1d6": "One die", "2d6": "Two dice", "3d6": "Three dice", "2d4": "Two of 1 to 4"} | {
    f"1d{sides}": f"Spinner, 1 to {sides}" for sides in (2, 3, 4, 8, 10, 12, 15, 20)
}


class Inspector(QWidget):
    """The rules scroll. The fields of the selection stand under them, always in sight."""

    def __init__(self, model: Model[Any, Any]) -> None:
        super().__init__()
        self.setMinimumWidth(264)
        self._document = model.document
        self._forms: list[Form] = []
        self._house_rules = HouseRuleList(model.document)
        self._rules, self._selected = column(None, gap=10), column(gap=0)
        self._rules.setContentsMargins(MARGIN, 8, MARGIN - 4, MARGIN)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setWidget(holding(self._rules))
        self._layout = column(scroller, self._selected, gap=0)
        self._layout.setStretch(0, 1)
        self.setLayout(self._layout)
        self._sections: list[Section] = []
        self._put_away: list[Section] = []
        model.document.edited.connect(self.sync)
        model.selected.connect(self.sync)
        model.field_wanted.connect(self._edit_field)

    def lead_with_selection(self, leads: bool) -> None:
        """Put its fields on top, with the rules folded away below, or undo that."""
        ways = QBoxLayout.Direction
        if (way := ways.BottomToTop if leads else ways.TopToBottom) == self._layout.direction():
            return
        self._layout.setDirection(way)
        if leads:
            self._put_away = [each for each in self._sections if not each.is_folded]
        for section in self._put_away:
            section.fold(leads)

    def new_form(self, subject: Callable[[], str] = str) -> Form:
        """A form that is kept in step with the board. `subject` ends the name of each undo step."""
        self._forms.append(form := Form(self._document, subject))
        return form

    def section(self, title: str, folded: bool = False) -> Form:
        self._sections.append(section := Section(title, form := self.new_form(), folded))
        self._add(section)
        return form

    def _add(self, part: QWidget) -> None:
        self._rules.insertWidget(self._rules.count() - 1, part)

    def add_house_rules(self) -> None:
        self._add(self._house_rules)

    def selection_section(self, subject: Callable[[], str]) -> tuple[Section, Form]:
        section = Section("", form := self.new_form(subject))
        section.setObjectName("selection")
        section.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        section.setContentsMargins(MARGIN, 6, MARGIN - 4, 10)
        self._selected.addWidget(section)
        return section, form

    def sync(self) -> None:
        self._house_rules.sync()
        for form in self._forms:
            form.sync()

    def _edit_field(self, name: str) -> None:
        self.show()
        for field in self.findChildren(QLineEdit):
            if field.accessibleName() == name and field.isVisible():
                field.setFocus(Qt.FocusReason.TabFocusReason)

    def add_own_dice(self) -> QWidget:
        self._add(section := Section("Your own dice", form := self.new_form(), folded=True))
        form.number("How many", DICE.part("count"), 1, MAX_DICE)
        faces = Bind(lambda board: board.dice.faces, _with_faces)
        form.text("Faces", faces.through(write_numbers, read_whole_numbers), "1 2 3 -2")
        weights = DICE.part("weights").through(
            write_numbers, lambda text: read_numbers(text) or None
        )
        form.text("Weights", weights, "equal")
        return section

    def add_about(self) -> None:
        self.section("Notes", folded=True).paragraph("Notes", BOARD.part("notes"))
        self._add(form := self.new_form())
        form.title()


def dice_options(dice: Dice) -> dict[Dice, str]:
    usual = {Dice.parse(notation): name for notation, name in _USUAL_DICE.items()}
    coins = count(dice.count, "coin") if dice.faces == (0, 1) and not dice.weights else ""
    return usual if dice in usual else usual | {dice: dice.notation or coins or "Your own"}


def _with_faces(board: T, faces: tuple[int, ...]) -> T:
    dice = DICE.get(board)
    weights = dice.weights and (dice.weights + (1,) * len(faces))[: len(faces)]
    return DICE.put(board, replace(dice, faces=faces, weights=weights))  # type: ignore[no-any-return]
