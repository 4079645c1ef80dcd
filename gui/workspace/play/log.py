"""The game in words, as far as it has been seen."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QTextEdit

from core.story import Roll
from gui.kit import theme
from gui.kit.commands import Command, pop_up
from gui.kit.theme import SEATS
from gui.model.playback import Playback

_DOT = "● "
_COPY, _SELECT_ALL = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll


class Log(QPlainTextEdit):
    """Its text can be selected and copied. A double click goes back to a line."""

    def __init__(self, playback: Callable[[], Playback]) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        self.setObjectName("log")
        self.setAccessibleName("Log of the game")
        self.setPlaceholderText("What happens will be told here.")
        self.setMinimumHeight(48)
        self._playback = playback
        self._rolls: list[Roll] = []
        self._marked: tuple[int, Roll | None] = (0, None)

    def sync(self) -> None:
        playback = self._playback()
        rolls = playback.story.rolls if playback.story else ()
        seen = max(playback.done, min(len(self._rolls), len(rolls)))
        kept = min(len(self._rolls), seen)
        while kept and self._rolls[kept - 1] is not rolls[kept - 1]:
            kept -= 1
        seen = max(playback.done, kept)
        if kept != len(self._rolls) or kept != seen:
            self._write(kept, rolls[kept:seen])
        marked = playback.done, rolls[playback.done - 1] if playback.done else None
        if marked != self._marked:
            self._marked = marked
            self._mark(playback.done - 1)

    @property
    def words(self) -> str:
        return "\n".join(map(_line, self._rolls))

    def _write(self, kept: int, rolls: tuple[Roll, ...]) -> None:
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        if kept:
            block = self.document().findBlockByNumber(kept - 1)
            cursor.setPosition(block.position() + block.length() - 1)
        cursor.movePosition(QTextCursor.MoveOperation.End, QTextCursor.MoveMode.KeepAnchor)
        cursor.removeSelectedText()
        for number, roll in enumerate(rolls, kept):
            if number:
                cursor.insertBlock(QTextBlockFormat())
            (dot := QTextCharFormat()).setForeground(QColor(SEATS[roll.seat]))
            cursor.insertText(_DOT, dot)
            cursor.insertText(_line(roll), QTextCharFormat())
        cursor.endEditBlock()
        self._rolls[kept:] = rolls

    def _mark(self, line: int) -> None:
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.document().findBlockByNumber(max(line, 0)))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        if not self.textCursor().hasSelection():
            self.setTextCursor(cursor)
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        (wash := QTextCharFormat()).setBackground(theme.current().colour("accent", 0.14))
        wash.setProperty(QTextFormat.Property.FullWidthSelection, True)
        mark.cursor, mark.format = cursor, wash
        self.setExtraSelections([mark] if 0 <= line < len(self._rolls) - 1 else [])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._playback().seek(self.cursorForPosition(event.position().toPoint()).blockNumber() + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space, dice and answers are for the table."""
        if event.text().isprintable() and event.text():
            event.ignore()
        elif event.matches(_COPY) and not self.textCursor().hasSelection():
            self._copy_whole()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Text that cannot be edited would leave these keys to the window."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.matches(_COPY) or event.matches(_SELECT_ALL))
            return True
        return super().event(event)

    def _copy_whole(self) -> None:
        QApplication.clipboard().setText(self.words)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        line = self.cursorForPosition(event.pos()).blockNumber()
        entries = [
            Command("&Copy", self.copy, enabled=self.textCursor().hasSelection()),
            Command("Copy the &Whole Log", self._copy_whole),
            Command("&Go Back to Here", lambda: self._playback().seek(line + 1)),
        ]
        pop_up(self, event.globalPos(), entries)


def _line(roll: Roll) -> str:
    return " ".join(f"{roll.round}. {roll.words}".split())
