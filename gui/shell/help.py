"""The Help menu."""

from functools import partial

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTextBrowser

from core.about import NAME, RESOURCES, VERSION
from core.errors import BoardError
from gui.desktop import association
from gui.kit.commands import Command, Entries
from gui.kit.theme import MARGIN
from gui.kit.widgets import button, column, row, run_dialog, tell


def help_commands(window: QMainWindow) -> Entries:
    associate = partial(_associate, window)
    return [
        Command(
            f"{NAME} &Help", partial(_show_help, window), QKeySequence.StandardKey.HelpContents
        ),
        Command("Open Board &Files by Double-Click", associate, enabled=association.AVAILABLE),
        None,
        Command(f"&About {NAME}", partial(_show_about, window)),
    ]


def _associate(window: QMainWindow) -> None:
    try:
        tell(window, association.register())
    except BoardError as error:
        tell(window, "That did not work.", str(error))


def _show_help(window: QMainWindow) -> None:
    """Show the help. Its keys are read from the menus, so they are right on every platform."""
    native = QKeySequence.SequenceFormat.NativeText
    keys = [
        f"| {action.shortcut().toString(native)} | {action.iconText()} |"
        for menu in window.menuBar().findChildren(QMenu)
        for action in menu.actions()
        if not action.shortcut().isEmpty()
    ]
    page = QTextBrowser()
    page.setAccessibleName("Help")
    page.document().setDocumentMargin(MARGIN)
    page.setMarkdown((RESOURCES / "help.md").read_text(encoding="utf-8") + "\n".join(keys))
    _space_out(page.document())
    dialog = QDialog(window)
    dialog.setWindowTitle(f"{NAME} Help")
    dialog.setLayout(
        column(page, row(None, button("Close", dialog.accept, primary=True)), margin=MARGIN)
    )
    dialog.resize(680, 620)
    run_dialog(dialog)


def _space_out(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        cursor, style = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            style.setTopMargin(22 if style.headingLevel() and block.position() else 0)
            style.setBottomMargin(10)
            cursor.setBlockFormat(style)
        block = block.next()


def _show_about(window: QMainWindow) -> None:
    tell(
        window,
        f"{NAME} {VERSION}",
        "Odds and best play for Chutes or Snakes and Ladders, Ludo, Ur and Monopoly.\n\n"
        f"Built on Qt {qVersion()} and PySide6 (LGPL 3), pyqtgraph, NumPy and SciPy, "
        "and set in Inter, with the Pictogrammers' Material Design Icons (Apache 2.0). "
        "The games' names belong to their owners, who have no part in this program.",
    )
