"""An imported table, with a role to pick over each column."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from core.files.imports.reading import UNKNOWN
from core.files.imports.source import Table
from core.words import one_line
from gui.kit.widgets import Choice

_TITLES = {
    "": "Leave out",
    UNKNOWN: "Not known",
    "from": "From square",
    "to": "To square",
    "by": "Move by",
    "pair": "From and to",
    "house-cost": "House cost",
    "rent1": "1 house",
    "rent2": "2 houses",
    "rent3": "3 houses",
    "rent4": "4 houses",
}
_MOST_ROWS, _MOST_COLUMNS = 200, 40
_WIDEST, _INSET = 220, 3


class RoleTable(QTableWidget):
    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAccessibleName("The table that was read")
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.setMinimumHeight(200)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        header.sectionResized.connect(self._place_pickers)
        self._changed, self._roles = changed, list[str]()
        self._pickers: list[Choice] = []
        self._shown: list[int] = []  # the table's columns that hold something

    def roles(self) -> list[str]:
        picked = dict(zip(self._shown, self._pickers, strict=False))
        return [picked[c].value() if c in picked else role for c, role in enumerate(self._roles)]

    def present(self, table: Table | None, roles: list[str], offered: Sequence[str]) -> None:
        table, self._roles = table or Table(()), roles
        self._shown = [c for c in table.columns if roles[c] or table.values(c)][:_MOST_COLUMNS]
        rows = table.rows[:_MOST_ROWS]
        self.setColumnCount(len(self._shown))
        self.setRowCount(len(rows))
        self.setHorizontalHeaderLabels([one_line(table.heading(c), 40) or " " for c in self._shown])
        self.setVerticalHeaderLabels([f"{r.place.unit} {r.place.number}" for r in rows])
        while len(self._pickers) < len(self._shown):  # they are reused, so that the focus stays
            self._pickers.append(Choice("", {}, self._changed))
            self._pickers[-1].setParent(self.horizontalHeader().viewport())
        for index, picker in enumerate(self._pickers):
            picker.setVisible(index < len(self._shown))
        for index, (column, picker) in enumerate(zip(self._shown, self._pickers, strict=False)):
            picker.setAccessibleName(f"Column {one_line(table.heading(column), 40) or column + 1}")
            picker.offer({role: _title(role) for role in ("", *offered, roles[column])})
            picker.choose(roles[column])
            for number, row in enumerate(rows):
                item = QTableWidgetItem(one_line(row.cell(column), 200))
                if not roles[column]:
                    item.setForeground(self.palette().brush(QPalette.ColorRole.PlaceholderText))
                self.setItem(number, index, item)
            hints = (
                self.sizeHintForColumn(index) + 8,
                self.horizontalHeader().sectionSizeHint(index),
            )
            least = picker.sizeHint().width() + 2 * _INSET
            self.setColumnWidth(index, max(least, min(max(hints), _WIDEST)))
            height = picker.sizeHint().height() + self.fontMetrics().height() + 4 * _INSET
            self.horizontalHeader().setFixedHeight(height)
        self._place_pickers()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_pickers()

    def _place_pickers(self) -> None:
        for index, picker in enumerate(self._pickers[: self.columnCount()]):
            left, width = self.columnViewportPosition(index), self.columnWidth(index)
            picker.setGeometry(
                left + _INSET, _INSET, width - 2 * _INSET, picker.sizeHint().height()
            )


def _title(role: str) -> str:
    return f"{role[5:]} owned" if role.startswith("owned") else _TITLES.get(role, role.capitalize())
