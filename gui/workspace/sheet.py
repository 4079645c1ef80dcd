"""A table whose cells are bound to the board, edited and pasted into as in a spreadsheet."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QWidget

from core.errors import BoardError, require
from core.files.tables import tab_separated
from core.words import count
from gui.kit.paint import RIGHT
from gui.kit.theme import GAP
from gui.kit.typed import ENTER
from gui.model.document import Document
from gui.workspace.cells import Cells, Column, Editors, Hint

_NARROWEST = 100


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
        self.cells = Cells(self, document, columns, rows)
        self.setModel(self.cells)
        editors = Editors(self, document, columns)
        editors.block_pasted.connect(self.paste)
        self.setItemDelegate(editors)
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
        self.viewport().update()  # the model's own signal would wipe a cell that is being typed in

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        """A figure is never cut short. Words are, before the table has to scroll."""
        metrics, rows = self.fontMetrics(), range(self.cells.rowCount())

        def needed(number: int) -> int:
            longest = max((self.cells.text(row, number) for row in rows), key=len, default="")
            return metrics.horizontalAdvance(longest) + 2 * GAP

        widths = [
            max(column.width, needed(number)) if column.numeric else column.width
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
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._document.edit("Clear", self._cleared)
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
        """Paste from the first selected cell on, skipping cells that are empty or do not fit."""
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
        rows_with_field = [row for row in range(size) if column.cell(row).when(board)]
        if lines > 1 and lines == len(rows_with_field):
            return rows_with_field
        require(start + lines <= size, f"There is room here for {size - start}, not {lines} rows")
        return range(start, start + lines)

    def _cleared(self, board: Any) -> Any:
        for index in self.selectedIndexes():
            if (column := self._columns[index.column()]).optional:
                board = column.cell(index.row()).put(board, "")
        return board

    def _copy(self) -> None:
        columns = sorted({index.column() for index in self.selectedIndexes()})
        rows = [[self.cells.text(row, column) for column in columns] for row in self.selected_rows]
        QApplication.clipboard().setText(tab_separated(rows))


def _cells_in(text: str) -> list[list[str]]:
    """The rows of cells in pasted text. Without tabs, quotation marks are ordinary text."""
    text = text.rstrip("\r\n")
    if "\t" not in text:
        return [[line] for line in text.splitlines()]
    try:
        return list(csv.reader(io.StringIO(text, newline=""), "excel-tab"))
    except csv.Error:
        raise BoardError("What was pasted is not a table") from None
