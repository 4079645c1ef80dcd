"""The right-hand side of the window: the headline, and the tabs under it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.charts.pane import Veil
from gui.kit.paint import TOP_LEFT
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import (
    OneLine,
    column,
    flat_button,
    holding,
    label,
    menu_button,
    row,
    rule,
    set_role,
)
from gui.model.figure import Headline

_TABS = 5


class Answers(QWidget):
    def __init__(self, titles: Sequence[str], chosen: Callable[[str], object]) -> None:
        super().__init__()
        self.setObjectName("answers")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setMinimumWidth(440)
        self.main, self.second, self.third = (
            OneLine("headline"),
            OneLine(),
            label(role="small", wrap=True),
        )
        self.third.setAlignment(TOP_LEFT)
        self.third.setFixedHeight(34)
        words = column(self.main, self.second, self.third, gap=2)
        words.setContentsMargins(MARGIN, 10, MARGIN, 2)
        headline = holding(words)
        self.veil = Veil(headline)
        self.tabs = {title: flat_button(title, partial(chosen, title)) for title in titles[:_TABS]}
        self.more = menu_button("More")
        for title in titles[_TABS:]:
            self.more.menu().addAction(title, partial(chosen, title))
        for tab in (*self.tabs.values(), self.more):
            tab.setCheckable(True)
        tabs = row(*self.tabs.values(), self.more, None, gap=0)
        tabs.setContentsMargins(GAP, 0, 0, 4)
        self.stack = QStackedWidget()
        self.setLayout(column(headline, tabs, rule(), self.stack, gap=0))

    def present(self, headline: Headline) -> None:
        self.main.setText(headline.main)
        self.second.setText(headline.second)
        self.third.setText(headline.third)
        set_role(self.second, "warning" if headline.warning else "")

    def mark_preview(self, previewing: bool) -> None:
        set_role(self.main, "preview" if previewing else "headline")

    def mark(self, title: str) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == title)
        self.more.setChecked(title not in self.tabs)
        self.more.setText("More" if title in self.tabs else title)
