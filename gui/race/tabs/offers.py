"""Pages that offer changed boards: point at one to preview it, and click to apply it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.race.advice.shorten import Plan
from core.race.board import RaceBoard
from core.words import duration
from gui.charts.table import Index, TableView
from gui.kit import theme
from gui.kit.paint import LEFT, pen, saved, shape, smooth, write
from gui.model.figure import Headline, Table
from gui.model.live import Question
from gui.race.figures.effects import TURNS_ALONE
from gui.race.model import RaceModel
from gui.race.tabs.length import headlines_in
from gui.workspace.panel import Panel

_LINE = 19


class Offer(NamedTuple):
    words: str
    board: RaceBoard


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


class OfferPanel(Panel[RaceModel]):
    hint = "Point at a change to preview it, and click to apply it."

    def __init__(self, model: RaceModel, table: OfferList) -> None:
        super().__init__(model, table)
        self._previewing, self._applied = False, -1
        table.considered.connect(self._preview)
        table.chosen.connect(self._apply)
        table.left.connect(self._end_preview)
        self.pane.as_table.setText("List")
        self.pane.prefer_table(True)

    def offers(self) -> Sequence[Offer]:
        """One for each row of the figure on screen."""
        raise NotImplementedError

    def headline(self) -> Question[Headline] | None:
        previewing = self.model.previewing
        return Question(headlines_in, self.model.analysis, "minutes") if previewing else None

    def _preview(self, index: QModelIndex) -> None:
        # The list shifts under a pointer that has just clicked, which is no wish to see the next.
        if index.row() != self._applied and (offer := self._offer_at(index)):
            self._previewing, self._applied = True, -1
            self.pane.table.setCurrentIndex(index.siblingAtColumn(0))
            self.model.document.preview(offer.board)
            self.model.said.emit(f"Previewing: {offer.words}. Click to apply it.")

    def _end_preview(self) -> None:
        self._applied = -1
        self.pane.table.selectionModel().clear()  # the current cell too, or its frame would stay
        if self._previewing:
            self._previewing = False
            self.model.document.preview(None)
            self.model.said.emit("")

    def _apply(self, index: QModelIndex) -> None:
        if offer := self._offer_at(index):
            self.model.document.edit(offer.words, lambda _: offer.board)
            self._end_preview()
            self._applied = index.row()

    def _offer_at(self, index: QModelIndex) -> Offer | None:
        offers = () if self.feed.stale else self.offers()
        return offers[index.row()] if 0 <= index.row() < len(offers) else None


class ChangeList(OfferList):
    """The words wrap: "Ignore the chute fro…" would be the same for every chute."""

    def __init__(self) -> None:
        super().__init__("Changes")
        self.setWordWrap(True)
        self.verticalHeader().setMinimumSectionSize(24)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)

    def present(self, table: Table) -> None:
        """Turns alone are left to the saved table, since changes are ranked by the minutes."""
        kept = sum(column != TURNS_ALONE for column in table.columns)
        super().present(Table(table.columns[:kept], [r[:kept] for r in table.rows], table.links))
        self.resizeRowsToContents()


class PlanList(OfferList):
    """Each row is a card. `in_use` is the board as it stands."""

    def __init__(self) -> None:
        super().__init__("House rules")
        self.plans: Sequence[Plan] = ()
        self.in_use: RaceBoard | None = None
        self.setItemDelegate(_Card(self))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def present(self, table: Table) -> None:
        rows = [[f"{words}: {minutes:.1f} minutes"] for words, minutes, _ in table.rows]
        super().present(Table(table.columns[:1], rows, table.links))
        self.resizeRowsToContents()


class _Card(QStyledItemDelegate):
    def __init__(self, owner: PlanList) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        plan = self._list.plans[index.row()]
        return QSize(200, 30 + _LINE * max(len(plan.rules) + bool(plan.caveats), 2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        plan, colours = self._list.plans[index.row()], theme.current()
        board, text = self._list.in_use, colours.colour("text")
        in_use = board is not None and plan.board.plays_like(board)
        pointed = option.state & (
            QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
        )
        card, muted = option.rect.toRectF().adjusted(4.5, 4.5, -16.5, -3.5), colours.colour("muted")
        with saved(painter):
            painter.fillRect(option.rect, colours.colour("surface"))  # over the selection
            smooth(painter)
            edge = pen(colours.colour("accent" if pointed or in_use else "line"))
            shape(painter, colours.colour("wash" if in_use else "surface"), edge)
            painter.drawRoundedRect(card, 8, 8)
            left = card.adjusted(12, 0, 104 - card.width(), 0)
            time = duration(plan.time.minutes, 1) if plan.time.minutes < math.inf else "May stall"
            state = "In use" if in_use else "Click to use"
            write(painter, left.translated(0, -8), time, theme.font(18, True), text, LEFT)
            ink = colours.colour("accent") if pointed or in_use else muted
            write(painter, left.translated(0, 12), state, theme.font(11, in_use), ink, LEFT)
            rules = [rule.words for rule in plan.rules] or ["No house rules"]
            lines = [(words, theme.font(13), text) for words in rules]
            lines += [(plan.caveats.capitalize(), theme.font(11), muted)] * bool(plan.caveats)
            for place, (words, face, ink) in enumerate(lines):
                drop = _LINE * (place - (len(lines) - 1) / 2)
                write(painter, card.adjusted(112, drop, -8, drop), words, face, ink, LEFT)
