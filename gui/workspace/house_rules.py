"""The inspector's list of the house rules in use. It is hidden while there are none."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.board import HouseRule
from core.house_rules import without_house_rule
from core.words import one_line
from gui.kit.widgets import column, flat_button, holding, label, row
from gui.model.document import Document
from gui.workspace.form import Section


class HouseRuleList(Section):
    def __init__(self, document: Document) -> None:
        self._lines = column(gap=2)
        adopt = flat_button("Make these the printed rules", self._adopt)
        adopt.setToolTip("For a board of your own: they will no longer be compared with the box")
        super().__init__(
            "House rules in use", holding(column(self._lines, row(adopt, None), gap=2))
        )
        self._document = document
        self._shown: tuple[HouseRule, ...] = ()
        self._rows: list[QWidget] = []
        self.hide()

    def sync(self) -> None:
        rules = self._document.board.house_rules
        if rules == self._shown:
            return
        for old in self._rows:
            old.hide()
            old.deleteLater()
        self._shown, self._rows = rules, [self._row(rule) for rule in rules]
        for new in self._rows:
            self._lines.addWidget(new)
        self.setVisible(bool(rules))

    def _row(self, rule: HouseRule) -> QWidget:
        take_off = flat_button("Take off", partial(self._take_off, rule))
        take_off.setAccessibleName(f"Take off: {one_line(rule.words)}")
        words = label(one_line(rule.words, 120), wrap=True)
        words.setMinimumWidth(1)  # or one long word would widen the inspector
        line = row(words, take_off, gap=4)
        line.setStretch(0, 1)
        line.setAlignment(take_off, Qt.AlignmentFlag.AlignVCenter)
        return holding(line)

    def _take_off(self, rule: HouseRule) -> None:
        self._document.edit("Take off a house rule", partial(without_house_rule, rule=rule))

    def _adopt(self) -> None:
        self._document.edit("Print the house rules", lambda board: replace(board, house_rules=()))
