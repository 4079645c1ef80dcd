"""The right-hand column: four tabs, the open page's answer in words, and the page."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QToolButton, QWidget

from gui.kit.theme import GAP
from gui.kit.widgets import column, divider, flat_button, holding, row
from gui.model.figure import Headline
from gui.model.live import Feed, Question
from gui.model.model import THIS_GAME, Model
from gui.workspace.headline import HeadlineView
from gui.workspace.panel import Panel

Tabs = Mapping[str, Sequence[type[Panel[Any]]]]


class Answers(QWidget):
    """The tabs, the headline and the open page. A page is made when it is first opened."""

    def __init__(self, model: Model[Any, Any], tabs: Tabs) -> None:
        super().__init__()
        self.setObjectName("answers")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setMinimumWidth(440)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._model = model
        self._pages = {kind.title: (tab, kind) for tab, kinds in tabs.items() for kind in kinds}
        self._last_page = {tab: kinds[0].title for tab, kinds in tabs.items()}
        self._panels: dict[str, Panel[Any]] = {}
        self._panel: Panel[Any] | None = None
        self._tabs = {tab: _switch(tab, "tab", partial(self.open_tab, tab)) for tab in tabs}
        self._switches = {
            kind.title: _switch(kind.title, "", partial(model.open, kind.title))
            for kinds in tabs.values()
            if len(kinds) > 1
            for kind in kinds
        }
        self.headline = HeadlineView()
        top, pages = row(*self._tabs.values(), None), row(*self._switches.values(), None, gap=2)
        top.setContentsMargins(GAP, 2, 0, 0)
        self._page_row = pages
        self._stack = QStackedWidget()
        self._column = column(top, divider(), self.headline, holding(pages), self._stack, gap=0)
        self.setLayout(self._column)
        self._feed = Feed(self._ask, self.headline.present, self._refuse, self._dim)
        model.live.add(self._feed)
        model.changed.connect(self._sync)

    @property
    def panel(self) -> Panel[Any]:
        assert self._panel
        return self._panel

    @property
    def tabs(self) -> list[str]:
        """The tabs with a page that suits the board."""
        return [tab for tab in self._tabs if self._pages_of(tab)]

    def open_tab(self, tab: str) -> None:
        pages = self._pages_of(tab)
        self._model.open(self._last_page[tab] if self._last_page[tab] in pages else pages[0])

    def focusInEvent(self, event: QFocusEvent) -> None:
        """After a click here, keys are for the board, and not for the field last edited."""
        self._model.board_wanted.emit()

    def _pages_of(self, tab: str) -> list[str]:
        board, pages = self._model.board, self._pages.items()
        return [title for title, (its_tab, kind) in pages if its_tab == tab and kind.suits(board)]

    def _sync(self) -> None:
        page, tabs = self._model.page, self.tabs
        tab, kind = self._pages[page]
        pages = self._pages_of(tab)
        if page not in pages:  # since the last edit
            self.open_tab(tab if pages else tabs[0])
            return
        for name, switch in self._tabs.items():
            switch.setVisible(name in tabs)
        for title, switch in self._switches.items():
            switch.setVisible(title in pages and len(pages) > 1)
        if page not in self._panels:
            self._panels[page] = panel = kind(self._model)
            panel.answered.connect(self._show_figure_headline)
            panel.dimmed.connect(self._dim_with_figure)
            self._stack.addWidget(panel)
        page_changed = self._panels[page] is not self._panel
        self._panel = self._panels[page]
        self.panel.sync()
        for name, switch in (*self._tabs.items(), *self._switches.items()):
            switch.setChecked(name in (tab, page))
        self.headline.show_as_preview(self._model.previewing)
        if page_changed:
            self._last_page[tab] = page
            if page == THIS_GAME:
                self._model.board_wanted.emit()  # for typed dice and answers
            elif self._stack.isAncestorOf(self.focusWidget()):
                self._stack.setFocus()  # or a button of the new page would seem to be chosen
            self._stack.setCurrentWidget(self.panel)
            # A question at the table stands next to its answers, so there the pages come first.
            is_table = THIS_GAME in pages
            self._column.insertWidget(3 if is_table else 2, self.headline)
            self._page_row.setContentsMargins(GAP + 2, 4 if is_table else 0, 0, 0)
            self.panel.pane.dim(self.panel.question() != self.panel.feed.answered)
        # In either case the last headline was not that of this page's figure.
        if page_changed or self._feed.wanted or self.panel.says():
            figure = self.panel.pane.figure
            self._show_figure_headline(figure.headline if figure else None)

    def _ask(self) -> Question[Headline] | None:
        return self.panel.headline()

    def _dim(self, stale: bool) -> None:
        if self._feed.wanted:
            self.headline.veil.draw(stale)

    def _dim_with_figure(self, stale: bool) -> None:
        if self.sender() is self.panel and not (self._feed.wanted or self.panel.says()):
            self.headline.veil.draw(stale)

    def _show_figure_headline(self, headline: Headline | None) -> None:
        if said := self.panel.says():
            self._feed.forget()
            self.headline.veil.draw(False)
            self.headline.present(said)
        elif self.panel.headline() is None:
            self._feed.forget()
            self.headline.veil.draw(self.panel.pane.veil.isVisibleTo(self.panel))
            self.headline.present(headline or Headline(self.panel.title))

    def _refuse(self, reason: str) -> None:
        self.headline.present(Headline("No figures", third=reason))


def _switch(text: str, role: str, act: Callable[[], object]) -> QToolButton:
    switch = flat_button(text, act)
    switch.setCheckable(True)
    switch.setProperty("role", role)
    return switch
