"""The three columns for one open board: its fields, the board itself, and the answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QSplitter, QWidget

from core.files.boardfile import AnyBoard
from gui.board.scene import Scene
from gui.board.transport import Transport
from gui.board.view import BoardView
from gui.export.game_kind import GameKind
from gui.kit.commands import Command, Entries
from gui.kit.drafts import DialogDraft
from gui.kit.widgets import column, confirm, holding
from gui.model.document import Document
from gui.model.figure import Figure
from gui.model.jobs import Jobs
from gui.model.live import Question
from gui.model.model import REVIEW, THIS_GAME, Model
from gui.model.overlay import Overlay
from gui.workspace.answers import Answers, Tabs
from gui.workspace.inspector import Inspector

_WIDTHS = [264, 622, 480]
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


@dataclass(frozen=True)
class GameViews:
    """The parts that one game puts in the window. Each is made from the model alone."""

    kind: GameKind
    model: Callable[[Document, Jobs], Model[Any, Any]]
    editor: Callable[[Any], BoardView]
    inspector: Callable[[Any], Inspector]
    tabs: Tabs
    commands: Callable[[Any, QWidget], Entries]  # the Board menu
    tools: Callable[[Any, QWidget], Entries]  # for the toolbar
    new_board: Callable[[QWidget], AnyBoard | None]
    hint: str
    # Each opens a dialog again with the state of its draft, by the kind of that draft.
    reopeners: Mapping[str, Callable[[Any, QWidget, dict[str, Any]], None]]
    exports: Callable[[Any, QWidget], Entries] = lambda model, parent: []  # for File, Export
    begin: Callable[[Any, QWidget], None] = lambda model, parent: None  # once a new board is open


class Workspace(QSplitter):
    def __init__(self, views: GameViews, document: Document, jobs: Jobs) -> None:
        super().__init__(handleWidth=1, childrenCollapsible=False)
        self.views, self.model = views, views.model(document, jobs)
        self.view, self.inspector = views.editor(self.model), views.inspector(self.model)
        self.transport = Transport(self.model)
        self.answers = Answers(self.model, views.tabs)
        middle = column(self.view, self.transport, gap=0)
        middle.setStretch(0, 1)
        for part in (self.inspector, holding(middle), self.answers):
            self.addWidget(part)
        self._is_asking = False
        self.model.play.confirm_ending = self._confirm_ending
        self.reset_layout()
        self.inspector.sync()
        self._tab_actions = {
            tab: Command(tab, partial(self._open_tab, tab)).action(self) for tab in views.tabs
        }
        self._tabs_offered: list[str] = []
        self.model.changed.connect(self._offer_tabs)
        if document.record.played:
            self.model.open(THIS_GAME)
        else:
            self.answers.open_tab(self.answers.tabs[0])

    @property
    def hint(self) -> str:
        return self.view.hint or self.answers.panel.hint or self.views.hint

    def board_source(self) -> Callable[[], Scene]:
        """How to get the board as it is on screen, for export."""
        model = self.model
        model.come_to_rest()
        art, question = self.view.art, model.overlay_wanted()
        pawns = self.view.moment.pawns if model.playback.done or model.pawns_placed else ()
        plain = Question(self.views.kind.picture, "board", model.committed)
        return lambda: Scene(art, question() if question else Overlay(table=plain().table), pawns)

    def chart_source(self) -> Callable[[], Figure] | None:
        self.model.come_to_rest()
        return self.answers.panel.source()

    def reopen(self, draft: DialogDraft) -> None:
        self.views.reopeners[draft.kind](self.model, self.window(), draft.state)

    def reset_layout(self) -> None:
        for index, stretch in enumerate((0, 3, 2)):
            self.setStretchFactor(index, stretch)
        for side in (self.inspector, self.answers):
            side.setHidden(False)
        self.setSizes(_WIDTHS)

    def fold_commands(self, with_keys: bool = False) -> list[Command]:
        return [
            Command(text, partial(_show_or_hide, side), keys if with_keys else None, icon=icon)
            for text, side, keys, icon in (
                ("Show or Hide the &Rules", self.inspector, "Ctrl+[", "left-panel"),
                ("Show or Hide the A&nswers", self.answers, "Ctrl+]", "right-panel"),
            )
        ]

    def view_commands(self) -> Entries:
        view = self.view
        return [
            *self._tab_actions.values(),
            None,
            Command("Zoom &In", partial(view.zoom, 1.4), "Ctrl++; Ctrl+="),
            Command("Zoom &Out", partial(view.zoom, 1 / 1.4), QKeySequence.StandardKey.ZoomOut),
            Command("&Fit the Board", view.fit, "Ctrl+0"),
            Command(
                "Go to the &Board", partial(view.setFocus, Qt.FocusReason.TabFocusReason), "Ctrl+B"
            ),
            None,
            *self.fold_commands(with_keys=True),
        ]

    def play_commands(self) -> Entries:
        model = self.model

        def on_play(act: Callable[[], object]) -> Callable[[], None]:
            def open_and_act() -> None:
                if not model.is_on_play:
                    model.open(THIS_GAME)
                act()

            return open_and_act

        return [
            Command("Roll or &Play (Space)", model.press),
            Command("&Take Back", on_play(model.play.take_back), "Ctrl+Backspace"),
            Command("&Hints On or Off", on_play(model.toggle_hints), "Ctrl+Shift+H"),
            Command("&Review", partial(model.open, REVIEW), "Ctrl+Shift+R"),
            Command("&New Game", on_play(model.new_game), "Ctrl+Shift+N"),
            None,
            Command("Step &Forward", on_play(lambda: model.playback.forward()), "Ctrl+."),
            Command("Step &Back", on_play(lambda: model.playback.back()), "Ctrl+,"),
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not event.modifiers() & _COMMAND_KEYS and event.key() != Qt.Key.Key_Space
        if not (is_plain and self.answers.panel.take_key(event)):
            super().keyPressEvent(event)

    def _confirm_ending(self) -> bool:
        """The field being edited loses the focus to the question, and may ask it again."""
        if self._is_asking:
            return False
        self._is_asking = True
        detail = self.model.play.host.on_ending
        try:
            return confirm(self, "End the game being played?", detail, "End the Game")
        finally:
            self._is_asking = False

    def _offer_tabs(self) -> None:
        """The View menu has the tabs that are in sight, and numbers their keys from the left."""
        if (tabs := self.answers.tabs) != self._tabs_offered:
            self._tabs_offered = tabs
            for tab, action in self._tab_actions.items():
                action.setVisible(tab in tabs)
                action.setShortcut(f"Ctrl+{tabs.index(tab) + 1}" if tab in tabs else "")

    def _open_tab(self, tab: str) -> None:
        self.answers.show()
        self.answers.open_tab(tab)


def _show_or_hide(side: QWidget) -> None:
    side.setVisible(side.isHidden())
