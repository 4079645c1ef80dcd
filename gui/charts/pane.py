"""A figure on screen: its chart or its table, or the reason why there is none."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from core.engine.compiler import COMPILING, compiling
from core.words import abridged
from gui.charts.table import TableView
from gui.kit import theme
from gui.kit.paint import CENTRE, write
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import column, flat_button, is_restyle, label, row
from gui.model.figure import Figure, Squares

if TYPE_CHECKING:
    from gui.charts.live_chart import LiveChart


class Veil(QWidget):
    """Laid over anything that belongs to an earlier board."""

    def __init__(self, over: QWidget, words: str = "") -> None:
        super().__init__(over)
        self._over, self._words = over, words
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        self._poll = QTimer(self, interval=500)
        self._poll.timeout.connect(self.update)

    @property
    def words(self) -> str:
        """The one long wait, while games are first compiled, is explained where people look."""
        return f"{COMPILING}…" if self._words and compiling() is not None else self._words

    def draw(self, drawn: bool) -> None:
        if drawn:
            self.setGeometry(self._over.rect())
            self.raise_()
        self.setVisible(drawn)
        self._poll.start() if drawn and self._words else self._poll.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.colour("surface", 0.85))
            area, face = self.rect().toRectF(), theme.font(13, True)
            write(painter, area, self.words, face, colours.colour("muted"), CENTRE)


class Pane(QWidget):
    pointed = Signal(object)
    marked = Signal(float)

    def __init__(self, table: TableView, waiting: str) -> None:
        super().__init__()
        self.figure: Figure | None = None
        self.chart: LiveChart | None = None
        self.table = table
        self._message = label(role="muted", wrap=True)
        self._message.setAlignment(CENTRE)
        self._message.setMargin(2 * MARGIN)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._message)
        self._stack.addWidget(self.table)
        self.veil = Veil(self._stack, waiting)
        self.as_chart = flat_button("Chart", lambda: self.prefer_table(False))
        self.as_table = flat_button("Table", lambda: self.prefer_table(True))
        for choice in (self.as_chart, self.as_table):
            choice.setCheckable(True)
        self.as_chart.setChecked(True)
        self._zoom_out = flat_button(
            "Zoom out",
        )
        self._zoom_out.hide()
        self._footer = row(self.as_chart, self.as_table, self._zoom_out, None, gap=2)
        self._footer.setContentsMargins(GAP, 0, GAP, 4)
        self.setLayout(column(self._stack, self._footer, gap=2))
        self.table.pointed.connect(self.pointed)

    @property
    def message(self) -> str:
        return "" if self.figure else self._message.text()

    @property
    def as_seen(self) -> Figure | None:
        """The figure with the chart's zoom, and without the curves that are switched off."""
        figure, chart = self.figure, self.chart
        seen = figure and chart and chart.figure is figure
        return replace(figure, lens=chart.lens) if figure and chart and seen else figure

    def prefer_table(self, table: bool) -> None:
        self.as_chart.setChecked(not table)
        self.as_table.setChecked(table)
        self._show()

    def add_tool(self, tool: QWidget) -> None:
        self._footer.addWidget(tool)

    def present(self, figure: Figure) -> None:
        self.figure = figure
        self._show()

    def explain(self, message: str) -> None:
        self.figure = None
        self._message.setText(abridged(message, 400))
        self._show()

    def dim(self, stale: bool) -> None:
        self.veil.draw(stale)

    def light(self, squares: Squares) -> None:
        self.table.light(squares)
        if self.chart:
            self.chart.light(squares)

    def _show(self) -> None:
        if self.as_table.isChecked() or not self.figure:
            self._zoom_out.hide()
        if self.as_table.isChecked() and (self.figure or self.table.stands_alone):
            if self.figure and not self.table.stands_alone:
                self.table.present(self.figure.table)
            self._stack.setCurrentWidget(self.table)
        elif self.figure:
            chart = self.chart or self._make_chart()
            self._stack.setCurrentWidget(chart)
            chart.present(self.figure)
        else:
            self._stack.setCurrentWidget(self._message)
        self.veil.raise_()

    def _make_chart(self) -> "LiveChart":
        from gui.charts.live_chart import LiveChart

        self.chart = LiveChart(theme.current())
        self._zoom_out.clicked.connect(self.chart.show_all)
        self.chart.marked.connect(self.marked)
        self.chart.zoomed.connect(self._zoom_out.setVisible)
        self.chart.pointed.connect(self.pointed)
        self._stack.addWidget(self.chart)
        return self.chart

    def changeEvent(self, event: QEvent) -> None:
        if is_restyle(event) and self.chart and self.chart.theme != theme.current():
            self.chart.restyle(theme.current())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.veil.setGeometry(self._stack.rect())
