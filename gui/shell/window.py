"""The main window. It holds one document and one workspace, and knows no game."""

from functools import partial

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QUndoGroup,
)
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from core.about import NAME
from core.files.boardfile import AnyBoard
from gui.kit import theme
from gui.kit.commands import Command, Entries, Submenu, fill, pop_up
from gui.kit.icons import qicon
from gui.kit.settings import recall, remember
from gui.kit.tabbing import move_focus
from gui.kit.widgets import confirm, tell
from gui.model.document import Document
from gui.model.jobs import Jobs
from gui.shell.editing import editing_commands
from gui.shell.exports import Exports
from gui.shell.files import Files
from gui.shell.games import views_for
from gui.shell.help import help_commands
from gui.shell.recovery import Recovery
from gui.shell.status import StatusBar
from gui.shell.toolbar import ToolBar
from gui.workspace.workspace import Workspace

_USUAL_SIZE = QSize(1366, 768)
_TITLE_BAR = 30
_MENUS = ("&File", "&Edit", "&View", "&Board", "&Play", "&Help")


class Window(QMainWindow):
    workspace: Workspace
    _toolbar: ToolBar

    def __init__(self, board: AnyBoard) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.jobs, self.recovery = Jobs(self), Recovery(self)
        self.files = Files(self, self.jobs, self.recovery, board)
        self.exports = Exports(self, self.jobs)
        self.status = StatusBar(self.jobs)
        self.setStatusBar(self.status)
        self.jobs.failed.connect(partial(tell, self, "That did not work."))
        self.jobs.said.connect(self.status.say)
        self.files.said.connect(self.status.say)
        self.files.opened.connect(self._replace_workspace)
        self.files.begun.connect(lambda: self.workspace.views.begin(self.workspace.model, self))
        self.files.draft_recovered.connect(lambda draft: self.workspace.reopen(draft))
        self.files.not_a_board.connect(self._paste_as_edit)
        self.recovery.failed.connect(self.status.warn)
        self._histories = QUndoGroup(self)
        self.undo = self._histories.createUndoAction(self, "&Undo")
        self.redo = self._histories.createRedoAction(self, "&Redo")
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo.setShortcuts(QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y"))
        for action, name in ((self.undo, "Undo"), (self.redo, "Redo")):
            action.setIconText(name)
            action.setIcon(qicon(name.lower()))
            action.setIconVisibleInMenu(False)
        # One bar for the window's life: macOS can lose Quit and About when it is replaced.
        self._menus = {title: QMenu(title, self.menuBar()) for title in _MENUS}
        for menu in self._menus.values():
            self.menuBar().addMenu(menu)
        for title, entries in self._own_commands().items():
            fill(self._menus[title], entries)
        if not self.restoreGeometry(_recalled("geometry")):
            self._take_usual_size()
        self._make_workspace()

    @property
    def document(self) -> Document:
        return self.files.document

    def paste(self) -> None:
        self._open_dropped_or_pasted(QApplication.clipboard().mimeData() or QMimeData())

    def reset_layout(self) -> None:
        self.showNormal()
        self._take_usual_size()
        self.workspace.reset_layout()

    def _own_commands(self) -> dict[str, Entries]:
        files, exports = self.files.commands(), self.exports.commands()
        editing = editing_commands(
            self.exports.copy_image, self.paste, lambda: self.workspace.model.select_all()
        )
        return {
            "&File": [*files, None, *exports, None, Command("&Quit", self.close, "Ctrl+Q")],
            "&Edit": [self.undo, self.redo, None, *editing, None, *self.exports.copy_commands()],
            "&Help": help_commands(self),
        }

    def _replace_workspace(self, before: Document) -> None:
        self._remember_layout()
        self.workspace.model.close()
        self.jobs.cancel_unless_lasting()
        for action in self.workspace.findChildren(QAction):
            action.setVisible(False)  # which frees its shortcut at once
        # Left to setCentralWidget, PySide would keep the old workspace's Python half for ever.
        self.takeCentralWidget()
        self.workspace.setParent(self)
        self._toolbar.hide()
        for old in (self._toolbar, self.workspace, before):
            old.deleteLater()
        self._make_workspace()

    def _make_workspace(self) -> None:
        document, views = self.document, views_for(self.document.board.game)
        document.setParent(self)
        document.edited.connect(self.status.clear)  # first, so that news of the edit stays
        self.workspace = self.exports.workspace = workspace = Workspace(views, document, self.jobs)
        model = workspace.model
        self.setCentralWidget(workspace)
        workspace.restoreState(_recalled("panes"))
        workspace.answers.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        workspace.answers.customContextMenuRequested.connect(self._show_chart_menu)
        self._histories.addStack(document.history)
        self._histories.setActiveStack(document.history)
        for signal in (document.edited, document.saved, document.history.cleanChanged):
            signal.connect(self._retitle)
        document.refused.connect(self.status.warn)
        model.said.connect(self.status.say)
        model.play.refused.connect(self.status.warn)
        model.changed.connect(self._show_hint)
        looks: Entries = [
            Submenu("&Appearance", _appearances),
            Command("Reset &Layout", self.reset_layout),
        ]
        fill(self._menus["&View"], [*workspace.view_commands(), *looks], workspace)
        fill(self._menus["&Board"], views.commands(model, workspace), workspace)
        fill(self._menus["&Play"], workspace.play_commands(), workspace)
        files = self.files
        first: Entries = [
            Command("New…", files.new),
            Command("Open", files.browse, icon="open"),
            Command("Save", files.save, icon="save"),
        ]
        left: Entries = [*first, None, self.undo, self.redo, None, *views.tools(model, workspace)]
        save_image = Command("Save image…", self.exports.save_image)
        self._toolbar = ToolBar(model, left, [None, save_image, None, *workspace.fold_commands()])
        self.addToolBar(self._toolbar)
        self._retitle()
        self._show_hint()
        workspace.view.setFocus()

    def _retitle(self) -> None:
        name = self.document.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – {NAME}")
        self.setWindowModified(self.document.modified)

    def _show_hint(self) -> None:
        self.status.show_hint(self.workspace.hint)

    def _paste_as_edit(self, text: str, reason: str) -> None:
        model = self.workspace.model
        if not model.paste(text):
            self.files.refuse(f"{reason}\n\n{model.paste_hint}".strip())

    def _may_stop_saving(self) -> bool:
        saving = [job.title for job in self.jobs.running if job.lasting and not job.cancelled]
        return not saving or confirm(
            self, "Quit before this is finished?", "\n".join(saving), "Quit"
        )

    def _show_chart_menu(self, at: QPoint) -> None:
        pop_up(self, self.workspace.answers.mapToGlobal(at), self.exports.chart_commands())

    def _take_usual_size(self) -> None:
        room = self.screen().availableSize()
        self.resize(_USUAL_SIZE.boundedTo(room))
        if room.height() < _USUAL_SIZE.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember_layout(self) -> None:
        geometry, panes = self.saveGeometry(), self.workspace.saveState()
        remember(geometry=bytes(geometry.data()).hex(), panes=bytes(panes.data()).hex())

    def _open_dropped_or_pasted(self, data: QMimeData) -> None:
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if paths:
            self.files.open(paths)
        elif not data.text().strip():
            self.status.say("There is no text to paste.")
        else:
            self.files.open_text(data.text())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._open_dropped_or_pasted(event.mimeData())

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Not a shortcut, which would take Space away from buttons and check boxes.
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self.workspace.model.press()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self._may_stop_saving() and self.files.may_discard()):
            event.ignore()
            return
        self._remember_layout()
        self.workspace.model.close()
        self.jobs.close()
        self.recovery.close()


def _recalled(key: str) -> QByteArray:
    return QByteArray.fromHex(recall(key, "").encode(errors="replace"))


def _appearances() -> Entries:
    def choose(mode: str) -> None:
        remember(theme=mode)
        theme.apply(mode)

    chosen = recall("theme", "system")
    return [
        Command(text, partial(choose, mode), checked=mode == chosen)
        for mode, text in theme.MODES.items()
    ]
