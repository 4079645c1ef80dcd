"""Pages that offer changed boards: point at one to preview it, and click to apply it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent

from gui.charts.table import TableView
from gui.workspace.panel import M, Panel


class Offer(NamedTuple):
    words: str
    edit: Callable[[Any], Any]


class OfferList(TableView):
    considered = Signal(QModelIndex)
    chosen = Signal(QModelIndex)
    left = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self.entered.connect(self.considered)
        self.viewportEntered.connect(self.left)
        self.clicked.connect(self.chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)
            self.considered.emit(self.currentIndex())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.left.emit()
        return super().event(event)


class OfferPanel(Panel[M]):
    hint = "Point at a change to preview it, and click to apply it."

    def __init__(self, model: M, table: OfferList) -> None:
        super().__init__(model, table)
        self.is_previewing, self._applied_row = False, -1
        table.considered.connect(self._preview)
        table.chosen.connect(self._apply)
        table.left.connect(self._end_preview)
        self.pane.as_table.setText("List")
        self.pane.prefer_table(True)

    def offers(self) -> Sequence[Offer]:
        """One for each row of the figure on screen."""
        raise NotImplementedError

    def _preview(self, index: QModelIndex) -> None:
        # The list shifts under a pointer that has just clicked, which is no wish to see the next.
        if index.row() != self._applied_row and (offer := self._offer_at(index)):
            self.is_previewing, self._applied_row = True, -1
            self.pane.table.setCurrentIndex(index.siblingAtColumn(0))
            document = self.model.document
            document.preview(document.complete(document.board, offer.edit(document.board)))
            self.model.said.emit(f"Previewing: {offer.words}. Click to apply it.")

    def _end_preview(self) -> None:
        self._applied_row = -1
        self.pane.table.selectionModel().clear()  # the current cell too, or its frame would stay
        if self.is_previewing:
            self.is_previewing = False
            self.model.document.preview(None)
            self.model.said.emit("")

    def _apply(self, index: QModelIndex) -> None:
        if offer := self._offer_at(index):
            self.model.document.edit(offer.words, offer.edit)
            self._end_preview()
            self._applied_row = index.row()

    def _offer_at(self, index: QModelIndex) -> Offer | None:
        offers = () if self.feed.stale else self.offers()
        return offers[index.row()] if 0 <= index.row() < len(offers) else None
