"""The cells of a `Sheet`: how each is bound to the board, shown and edited."""

import re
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
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QApplication,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from core.words import one_line
from gui.charts.table import ROOT, Index, Role
from gui.kit import theme
from gui.kit.paint import LEFT, RIGHT
from gui.kit.typed import ENTER
from gui.model.document import Document
from gui.workspace.form import Bind

Hint = QAbstractItemDelegate.EndEditHint
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


@dataclass(frozen=True)
class Column:
    """One column of a sheet. `cell` binds each row's text. With no `width`, it takes the rest."""

    title: str
    cell: Callable[[int], Bind]
    width: int = 0
    numeric: bool = False
    read_only: bool = False
    optional: bool = False  # Delete empties it
    options: Callable[[Any, int], Iterable[str]] | None = None
    open_ended: bool = False  # something other than the options may be typed
    icon: Callable[[Any, int], QIcon] | None = None
    # The rows that a pasted list is for, given its length and where it was pasted.
    rows_for: Callable[[Any, int, int], Sequence[int]] | None = None


class Cells(QAbstractTableModel):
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
        self._texts: dict[tuple[int, int], str | None] = {}

    def refresh(self) -> bool:
        """Read the board again. True if the number of rows changed, which loses the selection."""
        rows = self._rows(self._document.board)
        self._texts.clear()
        if reshaped := len(rows) != len(self.rows):
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
        self.rows = rows  # they may have been renamed
        return reshaped

    def text(self, row: int, column: int) -> str:
        return self._text(row, column) or ""

    def _text(self, row: int, column: int) -> str | None:
        """A cell's text, or None if the row has no such field. Cached, as Qt asks often."""
        if (row, column) not in self._texts:
            cell, board = self._columns[column].cell(row), self._document.board
            self._texts[row, column] = str(cell.get(board)) if cell.when(board) else None
        return self._texts[row, column]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        row, column = index.row(), index.column()
        if not index.isValid() or self._columns[column].read_only:
            return _FIXED
        return _FIXED if self._text(row, column) is None else _EDITABLE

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


class Editors(QStyledItemDelegate):
    block_pasted = Signal(str)  # several cells, into the editor of one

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
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            # Qt would act on Enter later, by when a quick typist's next key has gone astray.
            if event.key() in ENTER:
                self._finish(editor, Hint.SubmitModelCache)
                return True
            pasting = event.matches(QKeySequence.StandardKey.Paste)
            if pasting and re.search(r"[\t\n]", QApplication.clipboard().text().strip()):
                self.closeEditor.emit(editor, Hint.NoHint)
                self.block_pasted.emit(QApplication.clipboard().text())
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
