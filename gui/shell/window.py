"""The main window. It holds one document and one workspace, and knows no game."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QMenuBar

from core.about import NAME
from core.errors import BoardError
from core.files.boardfile import AnyBoard
from gui.desktop import association
from gui.kit import theme
from gui.kit.commands import fill, pop_up
from gui.kit.settings import recall, remember
from gui.kit.tabbing import move_focus
from gui.kit.widgets import confirm, tell
from gui.model.document import Document
from gui.model.jobs import Jobs
from gui.shell.exports import Exports
from gui.shell.files import Files
from gui.shell.games import workspace_for
from gui.shell.menus import chart_menu, menus
from gui.shell.recovery import Recovery
from gui.shell.status import StatusBar
from gui.shell.toolbar import ToolBar
from gui.workspace.workspace import Workspace

_USUAL_SIZE = QSize(1366, 768)
_TITLE_BAR = 30


class Window(QMainWindow):
    document: Document
    space: Workspace[Any]
    _toolbar: ToolBar

    def __init__(self, board: AnyBoard) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.jobs, self.recovery, self.files = Jobs(self), Recovery(self), Files(self)
        self.status = StatusBar(self.jobs)
        self.setStatusBar(self.status)
        self.jobs.failed.connect(partial(tell, self, "That did not work."))
        self.jobs.said.connect(self.say)
        self.recovery.failed.connect(partial(self.say, warn=True))
        if not self.restoreGeometry(
            QByteArray.fromHex(recall("geometry", "").encode(errors="replace"))
        ):
            self._take_usual_size()
        self._install(board, None, False)

    @property
    def document_name(self) -> str:
        return self.document.path.name if self.document.path else self.document.board.title

    def show_board(self, board: AnyBoard, path: Path | None = None, modified: bool = False) -> None:
        self._remember_layout()
        self.space.retire()
        self.jobs.cancel_passing()
        # Left to setCentralWidget, PySide would keep the old workspace's Python half for ever.
        self.takeCentralWidget()
        self.space.setParent(self)
        self._toolbar.hide()
        for old in (self._toolbar, self.space, self.document):
            old.deleteLater()
        self._install(board, path, modified)

    def say(self, news: str, warn: bool = False) -> None:
        self.status.say(news, warn)

    def finish_typing(self) -> None:
        """A field takes what was typed into it when it loses the focus."""
        if field := self.focusWidget():
            field.clearFocus()
            field.setFocus()

    def paste(self) -> None:
        self._take(QApplication.clipboard().mimeData() or QMimeData())

    def set_theme(self, mode: str) -> None:
        remember(theme=mode)
        theme.apply(mode)

    def reset_layout(self) -> None:
        self.showNormal()
        self._take_usual_size()
        self.space.reset_layout()

    def associate(self) -> None:
        try:
            tell(self, association.register())
        except BoardError as error:
            tell(self, "That did not work.", str(error))

    def _install(self, board: AnyBoard, path: Path | None, modified: bool) -> None:
        self.document = document = Document(board, path, modified, self)
        document.edited.connect(partial(self.say, ""))  # first, so that news of the edit stays
        self.space = space = workspace_for(board.game)(document, self.jobs)
        self.exports = Exports(space)
        self.setCentralWidget(space)
        space.restoreState(QByteArray.fromHex(recall("panes", "").encode(errors="replace")))
        self.recovery.watch(document)
        document.edited.connect(self._retitle)
        document.saved.connect(self._retitle)
        document.history.cleanChanged.connect(self._retitle)
        document.refused.connect(partial(self.say, warn=True))
        space.said.connect(self.say)
        space.hinted.connect(self.status.show_hint)
        space.save_wanted.connect(partial(self.exports.save_image, chart_first=True))
        space.menu_wanted.connect(self._show_chart_menu)
        self._make_bars()
        self._retitle()
        space.begin()
        space.view.setFocus()

    def _make_bars(self) -> None:
        """Whole bars are replaced, since PySide loses track of actions that leave a menu."""
        history = self.document.history
        self.undo = history.createUndoAction(self.document, "&Undo")
        self.redo = history.createRedoAction(self.document, "&Redo")
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo.setShortcuts(QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y"))
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        menu_bar, toolbar = QMenuBar(self), ToolBar(self)
        for title, entries in menus(self).items():
            menu_bar.addMenu(fill(QMenu(title, menu_bar), entries))
        self.setMenuBar(menu_bar)
        self.addToolBar(toolbar)
        self._toolbar = toolbar

    def _retitle(self) -> None:
        name = self.document_name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – {NAME}")
        self.setWindowModified(self.document.modified)

    def _may_stop_saving(self) -> bool:
        saving = [job.title for job in self.jobs.running if job.lasting and not job.cancelled]
        return not saving or confirm(
            self, "Quit before this is finished?", "\n".join(saving), "Quit"
        )

    def _show_chart_menu(self, at: QPoint) -> None:
        pop_up(self, at, chart_menu(self))

    def _take_usual_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(_USUAL_SIZE.boundedTo(room))
        if room.height() < _USUAL_SIZE.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember_layout(self) -> None:
        geometry, panes = self.saveGeometry(), self.space.saveState()
        remember(geometry=bytes(geometry.data()).hex(), panes=bytes(panes.data()).hex())

    def _take(self, data: QMimeData) -> None:
        """Dropped or pasted files or text."""
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if paths:
            self.files.open(paths)
        elif not data.text().strip():
            self.say("There is no text to paste.")
        else:
            self.files.open_text(data.text())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take(event.mimeData())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not a shortcut, which would take Space away from buttons and check boxes.
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.space.playback.toggle()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._may_stop_saving() and self.files.may_discard()):
            event.ignore()
            return
        self._remember_layout()
        self.space.retire()
        self.jobs.close()
        self.recovery.close()
