"""The open page's answer in words: three lines above its figure."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from core.words import one_line
from gui.charts.pane import Veil
from gui.kit.paint import TOP_LEFT
from gui.kit.theme import MARGIN
from gui.kit.widgets import OneLine, label, set_role
from gui.model.figure import Headline

_TOP, _HEIGHTS = 10, (28, 20, 32)


class HeadlineView(QWidget):
    """Places its lines by hand: with a layout, each new word would lay out the whole window."""

    def __init__(self) -> None:
        super().__init__()
        self.main, self.second = OneLine("headline"), OneLine()
        self.third = label(role="small", wrap=True)
        self.third.setAlignment(TOP_LEFT)
        self.lines = self.main, self.second, self.third
        for line in self.lines:
            line.setParent(self)
        self.veil = Veil(self)
        self.setFixedHeight(_TOP + sum(_HEIGHTS))

    def present(self, headline: Headline) -> None:
        self.main.setText(headline.main)
        self.second.setText(headline.second)
        self.third.setText(one_line(headline.third, 400))
        set_role(self.second, "warning" if headline.warning else "")

    def show_as_preview(self, previewing: bool) -> None:
        set_role(self.main, "preview" if previewing else "headline")

    def resizeEvent(self, event: QResizeEvent) -> None:
        top = _TOP
        for line, height in zip(self.lines, _HEIGHTS, strict=True):
            line.setGeometry(MARGIN, top, self.width() - 2 * MARGIN, height)
            top += height
        self.veil.setGeometry(self.rect())
