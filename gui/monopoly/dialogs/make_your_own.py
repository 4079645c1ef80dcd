"""Make your own: squares, cards and title are changed on a draft, which becomes one undo step."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialogButtonBox, QStackedWidget, QWidget

from core.files import boardfile
from core.files.boardfile import AnyBoard
from core.words import one_line
from gui.kit.commands import Command
from gui.kit.drafts import DialogDraft, DraftDialog
from gui.kit.theme import MARGIN
from gui.kit.typed import ENTER
from gui.kit.widgets import OneLine, column, divider, flat_button, row, run_dialog, set_role
from gui.model.document import Document
from gui.model.live import Live
from gui.monopoly.dialogs.cards_page import CardsPage
from gui.monopoly.dialogs.squares_page import SquaresPage
from gui.monopoly.dialogs.title_page import TitlePage
from gui.monopoly.model import MonopolyModel

SQUARES, CARDS, TITLE = "Squares", "Cards", "Title, photo and money"


def make_your_own(
    model: MonopolyModel, parent: QWidget, page: str = SQUARES, begun: AnyBoard | None = None
) -> None:
    dialog = OwnBoardDialog(parent, model, page)
    if begun:
        dialog.draft.edit("Recover", lambda _: begun)
    if run_dialog(dialog):
        model.document.edit("Change squares and cards", lambda _: dialog.draft.board)


def reopen(model: MonopolyModel, parent: QWidget, state: dict[str, Any]) -> None:
    make_your_own(model, parent, state["page"], boardfile.loads(state["board"]))


class OwnBoardDialog(DraftDialog):
    def __init__(self, parent: QWidget, model: MonopolyModel, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make your own")
        self.draft = draft = Document(model.board, None, False, None)
        draft.setParent(self)
        self.live = Live(model.jobs, self)
        self.squares, self.cards = SquaresPage(draft, self.live), CardsPage(draft)
        title = TitlePage(draft)
        title.refused.connect(draft.refused)
        self._pages = {SQUARES: self.squares, CARDS: self.cards, TITLE: title}
        for each in (self.squares, self.cards):
            each.setFocusProxy(each.sheet)
            each.sheet.said.connect(self._say)
        self._tabs = {
            name: flat_button(name, partial(self.open_page, name)) for name in self._pages
        }
        self._stack, self.news = QStackedWidget(), OneLine("muted")
        for name, widget in self._pages.items():
            self._stack.addWidget(widget)
            self._tabs[name].setCheckable(True)
            self._tabs[name].setProperty("role", "tab")
        buttons = QDialogButtonBox()
        self.ok = buttons.addButton("OK", QDialogButtonBox.ButtonRole.AcceptRole)
        self.ok.setDefault(True)
        self.ok.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(False)
        buttons.accepted.connect(self.accept_typed)
        buttons.rejected.connect(self.reject)
        top, bottom = (
            column(row(*self._tabs.values(), None), divider(), gap=0),
            row(self.news, buttons),
        )
        bottom.setStretch(0, 1)
        self.setLayout(column(top, self._stack, bottom, margin=MARGIN))
        self.addAction(
            Command("Undo", draft.history.undo, QKeySequence.StandardKey.Undo).action(self)
        )
        self.addAction(
            Command("Redo", draft.history.redo, QKeySequence.StandardKey.Redo).action(self)
        )
        draft.refused.connect(lambda reason: self._say(reason, "warning"))
        draft.edited.connect(self._follow)
        self.finished.connect(self.live.close)
        self.resize(self.screen().availableSize().boundedTo(QSize(1380, 800)) - QSize(40, 80))
        self.squares.sheet.go_to(model.square or 0)
        self.open_page(page)
        self.live.wake()

    def open_page(self, page: str) -> None:
        self._page = page
        self._stack.setCurrentWidget(self._pages[page])
        self._pages[page].setFocus()
        for name, tab in self._tabs.items():
            tab.setChecked(name == page)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a field, and there are too many for it to end the dialog as well."""
        if event.key() not in ENTER:
            super().keyPressEvent(event)

    def unsaved_work(self) -> DialogDraft | None:
        if not self.draft.modified:
            return None
        state = {"page": self._page, "board": boardfile.dumps(self.draft.board)}
        return DialogDraft("own board", "your changes to the squares and cards", state)

    def _follow(self) -> None:
        self._say("")
        self.live.refresh()

    def _say(self, news: str, role: str = "muted") -> None:
        self.news.setText(one_line(news, 240))
        set_role(self.news, role)
