"""The table behind a picture, linked to the board."""

import textwrap
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from core.words import one_line
from gui.kit import theme
from gui.kit.clipboard import for_spreadsheet
from gui.kit.paint import LEFT, RIGHT
from gui.model.figure import NOTHING, Squares, Table

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
_NARROWEST_TEXT = 130
_MAY_FIT = 12  # columns
_HEADING_LINE = 8  # characters


class TableModel(QAbstractTableModel):
    table = Table((), ())
    lit = NOTHING
    _wrapped = False

    def present(self, table: Table) -> None:
        """A table of the same shape is swapped in place, so the selection and scroll stay."""
        if (table.columns, len(table.rows)) == (self.table.columns, len(self.table.rows)):
            self.table = table
        else:
            self.beginResetModel()
            self.table = table
            self.endResetModel()

    def wrap_headings(self, wrapped: bool) -> None:
        if wrapped != self._wrapped and self.table.columns:
            self._wrapped = wrapped
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def link(self, row: int) -> Squares:
        return self.table.links[row] if 0 <= row < len(self.table.links) else NOTHING

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            cell = self.table.rows[index.row()][index.column()]
            return one_line(self.table.columns[index.column()].write(cell), 120)
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == Role.BackgroundRole and self.link(index.row()) & self.lit:
            return theme.current().colour("hover")
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.table.columns):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        name = self.table.columns[section].name
        if self._wrapped:
            name = textwrap.fill(
                name, _HEADING_LINE, break_long_words=False, max_lines=4, placeholder="…"
            )
        return name if role == Role.DisplayRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if self.is_text(column) else RIGHT

    def is_text(self, column: int) -> bool:
        return bool(self.table.rows) and isinstance(self.table.rows[0][column], str)


class TableView(QTableView):
    stands_alone = False  # it has contents of its own, rather than the table of a figure
    pointed = Signal(object)

    def __init__(self, name: str, model: TableModel | None = None) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.method: Callable[[], str] = lambda: self.rows.table.method  # for copied rows
        self.rows = model or TableModel()
        self.rows.setParent(self)
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(40)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.entered.connect(self._point)
        self.selectionModel().currentRowChanged.connect(self._point)

    def present(self, table: Table) -> None:
        before = self.rows.table
        self.rows.present(table)
        if table.columns != before.columns or not before.rows:
            self._share_width()
        self.viewport().update()

    def light(self, squares: Squares) -> None:
        self.rows.lit = squares
        self.viewport().update()

    def _share_width(self) -> None:
        header, columns = self.horizontalHeader(), self.rows.columnCount()
        for wrapped in (False, True) if columns <= _MAY_FIT else (True,):
            self.rows.wrap_headings(wrapped)
            self.resizeColumnsToContents()
            if (spare := self.width() - 26 - header.length()) >= 0:
                break
        self.updateGeometries()
        for column in range(columns):
            width = header.sectionSize(column)
            # Text gives way, down to a readable width, so that the numbers stay whole and in sight.
            cut = min(-spare, width - _NARROWEST_TEXT) if self.rows.is_text(column) else 0
            header.resizeSection(column, width + (spare // columns if spare > 0 else -max(cut, 0)))
            spare += max(cut, 0)

    def _point(self, index: QModelIndex) -> None:
        self.pointed.emit(self.rows.link(index.row()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._share_width()

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(NOTHING)

    def event(self, event: QEvent) -> bool:
        """With rows selected, Ctrl+C copies them, and not the window's picture."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.matches(QKeySequence.StandardKey.Copy)
            and self.selectionModel().hasSelection()
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            rows = sorted(index.row() for index in self.selectionModel().selectedRows())
            table = self.rows.table
            chosen = Table(table.columns, [table.rows[row] for row in rows], method=self.method())
            QApplication.clipboard().setText(for_spreadsheet(chosen.cells()[1:]))
        else:
            super().keyPressEvent(event)
