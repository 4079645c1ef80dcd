"""A table whose cells are bound to the board, edited and pasted into as in a spreadsheet."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QObject,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from core.errors import BoardError, require
from core.files.tables import tab_separated
from core.words import count, one_line
from gui.charts.table import ROOT, Index, Role
from gui.kit import theme
from gui.kit.paint import LEFT, RIGHT
from gui.model.document import Document
from gui.workspace.form import Bind

Hint = QAbstractItemDelegate.EndEditHint
_NARROWEST = 100
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


@dataclass(frozen=True)
class Column:
    """`cell` binds each row's text. With no `width`, the column takes what is left."""

    title: str
    cell: Callable[[int], Bind]
    width: int = 0
    numeric: bool = False
    read_only: bool = False
    options: Callable[[Any, int], Iterable[str]] | None = None
    open_ended: bool = False  # something other than the options may be typed
    icon: Callable[[Any, int], QIcon] | None = None
    # The rows that a pasted list is for, given its length and where it was pasted.
    rows_for: Callable[[Any, int, int], Sequence[int]] | None = None


class Sheet(QTableView):
    """Each edit or paste is one step of `document`, which also hears of any refusal."""

    said = Signal(str)

    def __init__(
        self,
        name: str,
        document: Document,
        columns: Sequence[Column],
        rows: Callable[[Any], Sequence[object]],
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._document, self._columns = document, columns
        self.cells = _Cells(self, document, columns, rows)
        self.setModel(self.cells)
        self.setItemDelegate(_Editors(self, document, columns))
        self.setAlternatingRowColors(True)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(26)
        self.verticalHeader().setDefaultAlignment(RIGHT)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.go_to(0)

    @property
    def row(self) -> int:
        return max(self.currentIndex().row(), 0)

    @property
    def selected_rows(self) -> list[int]:
        return sorted({index.row() for index in self.selectedIndexes()})

    def go_to(self, row: int) -> None:
        column = max(self.currentIndex().column(), 0)
        self.setCurrentIndex(self.cells.index(min(row, self.cells.rowCount() - 1), column))

    def sync(self) -> None:
        row, column = self.row, max(self.currentIndex().column(), 0)
        if self.cells.refresh():
            self.setCurrentIndex(self.cells.index(min(row, self.cells.rowCount() - 1), column))
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """A figure is never cut short. Words are, before the table has to scroll."""
        widths = [
            max(column.width, self.sizeHintForColumn(number)) if column.numeric else column.width
            for number, column in enumerate(self._columns)
        ]
        rest = max(self.viewport().width() - sum(widths), _NARROWEST)
        for number, width in enumerate(widths):
            self.setColumnWidth(number, width or rest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste(QApplication.clipboard().text())
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in ENTER:
            editable = self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable
            if editable and self.state() != QTableView.State.EditingState:
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        """Enter goes down a row, so that a column can be typed straight through."""
        super().closeEditor(editor, hint)
        if hint == Hint.SubmitModelCache and not self.cells.refused:
            self.go_to(self.row + 1)

    def paste(self, text: str) -> None:
        """From the first selected cell. Empty cells, and those with nowhere to go, do nothing."""
        corner = min(self.selectedIndexes(), default=self.currentIndex())
        columns, filled = self._columns[max(corner.column(), 0) :], []

        def change(board: Any) -> Any:
            lines = _cells_in(text)
            require(lines, "There is no text to paste")
            rows = self._rows_for(columns[0], len(lines), max(corner.row(), 0))
            for row, line in zip(rows, lines, strict=True):
                for column, words in zip(columns, line, strict=False):
                    cell = column.cell(row)
                    if words.strip() and cell.when(board) and not column.read_only:
                        try:
                            board = cell.put(board, words.strip())
                        except BoardError as error:
                            where = f"{column.title} in row {self.cells.rows[row]}"
                            raise BoardError(f"Nothing was pasted. {where}: {error}") from None
                        filled.append(row)
            return board

        if not self._document.edit("Paste", change):
            self.said.emit(
                f"Pasted {count(len(filled), 'cell')} in {count(len(set(filled)), 'row')}."
            )

    def _rows_for(self, column: Column, lines: int, start: int) -> Sequence[int]:
        board, size = self._document.board, self.cells.rowCount()
        if column.rows_for:
            return column.rows_for(board, lines, start)
        having = [row for row in range(size) if column.cell(row).when(board)]
        if lines == len(having) > 1:
            return having
        require(start + lines <= size, f"There is room here for {size - start}, not {lines} rows")
        return range(start, start + lines)

    def _copy(self) -> None:
        columns = sorted({index.column() for index in self.selectedIndexes()})
        rows = [[self.cells.text(row, column) for column in columns] for row in self.selected_rows]
        QApplication.clipboard().setText(tab_separated(rows))


def _cells_in(text: str) -> list[list[str]]:
    """Quotation marks are a spreadsheet's only in text that has its tabs."""
    text = text.rstrip("\r\n")
    if "\t" not in text:
        return [[line] for line in text.splitlines()]
    try:
        return list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    except csv.Error:
        raise BoardError("What was pasted is not a table") from None


class _Cells(QAbstractTableModel):
    def __init__(
        self,
        parent: QObject,
        document: Document,
        columns: Sequence[Column],
        rows: Callable[[Any], Sequence[object]],
    ) -> None:
        super().__init__(parent)
        self._document, self._columns, self._rows = document, columns, rows
        self.rows, self.refused = rows(document.board), False

    def refresh(self) -> bool:
        """Whether the number of rows has changed, which loses the selection."""
        rows = self._rows(self._document.board)
        if reshaped := len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(rows) - 1, len(self._columns) - 1)
            )
        return reshaped

    def text(self, row: int, column: int) -> str:
        cell, board = self._columns[column].cell(row), self._document.board
        return str(cell.get(board)) if cell.when(board) else ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, column = super().flags(index), self._columns[index.column()]
        if (
            index.isValid()
            and not column.read_only
            and column.cell(index.row()).when(self._document.board)
        ):
            return flags | Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column, row = self._columns[index.column()], index.row()
        if role in (Role.DisplayRole, Role.EditRole):
            text = self.text(row, index.column())
            return text if role == Role.EditRole else one_line(text, 200)
        if role == Role.DecorationRole and column.icon:
            return column.icon(self._document.board, row)
        if role == Role.ForegroundRole and column.read_only:
            return theme.current().colour("muted")
        return (RIGHT if column.numeric else LEFT) if role == Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        column, self.refused = self._columns[index.column()], False
        if value != self.text(index.row(), index.column()):
            step, cell = f"Change {column.title.lower()}", column.cell(index.row())
            self.refused = bool(self._document.edit(step, lambda b: cell.put(b, value.strip())))
        return not self.refused

    def headerData(self, section: int, way: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Vertical:
            return str(self.rows[section]) if role == Role.DisplayRole else None
        if role == Role.TextAlignmentRole:
            return RIGHT if self._columns[section].numeric else LEFT
        return self._columns[section].title if role == Role.DisplayRole else None


class _Editors(QStyledItemDelegate):
    def __init__(self, parent: QObject, document: Document, columns: Sequence[Column]) -> None:
        super().__init__(parent)
        self._document, self._columns = document, columns

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._columns[index.column()]
        if not column.options:
            return QLineEdit(parent, maxLength=2**24, alignment=RIGHT if column.numeric else LEFT)
        box = QComboBox(parent, editable=column.open_ended, maxVisibleItems=16)
        box.addItems(list(column.options(self._document.board, index.row())))
        box.activated.connect(lambda: self._finish(box, Hint.NoHint))
        if QApplication.mouseButtons() and not column.open_ended:
            QTimer.singleShot(0, box, box.showPopup)
        return box

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Qt would act on Enter later, by when a quick typist's next key has gone astray."""
        pressed = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        )
        if pressed in ENTER:
            self._finish(editor, Hint.SubmitModelCache)
            return True
        return super().eventFilter(editor, event)

    def _finish(self, editor: QObject, hint: Hint) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, hint)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(index.data(Role.EditRole)))
            if line := editor.lineEdit():
                line.selectAll()
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentText())
        else:
            super().setModelData(editor, model, index)
