"""Fields bound to the board: each reads one value from it and makes one named edit."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QWidget,
)

from core.errors import BoardError
from core.words import abridged
from gui.kit.theme import GAP
from gui.kit.title_field import TitleField
from gui.kit.typed import finish_typing
from gui.kit.widgets import Choice, Number, button, column, label
from gui.model.document import Document

_LABEL_WIDTH = 90


class Bind:
    """How a field reads its value, and the board that results from a new one."""

    def __init__(
        self,
        get: Callable[[Any], Any],
        put: Callable[[Any, Any], Any],
        when: Callable[[Any], object] = lambda board: True,
    ) -> None:
        self.get, self.put, self.when = get, put, when

    def through(self, write: Callable[[Any], Any], read: Callable[[Any], Any]) -> "Bind":
        """The same value, shown in another form."""
        return Bind(
            lambda board: write(self.get(board)),
            lambda board, value: self.put(board, read(value)),
            self.when,
        )

    def only(self, when: Callable[[Any], object]) -> "Bind":
        """The same value, in a field that is shown only on boards for which `when` holds."""
        return Bind(self.get, self.put, lambda board: self.when(board) and when(board))

    def part(self, key: str) -> "Bind":
        """One field of this value, for as long as it has that field."""
        return Bind(
            lambda board: getattr(self.get(board), key),
            lambda board, value: self.put(board, replace(self.get(board), **{key: value})),
            lambda board: self.when(board) and hasattr(self.get(board), key),
        )


BOARD = Bind(lambda board: board, lambda board, value: value)
RULES = BOARD.part("rules")


class Form(QWidget):
    """A column of fields that edit the board. A refusal appears under the field that caused it.

    The field keeps what was entered, so the two are read together. The refusal goes as soon as the
    field is put right, or shows the board again after any other change.
    """

    def __init__(self, document: Document, subject: Callable[[], str] = str) -> None:
        super().__init__()
        self._document, self._subject = document, subject
        self._rows = QFormLayout(self, verticalSpacing=6, horizontalSpacing=GAP)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self._fields: list[tuple[QWidget, Bind, Callable[[Any], object]]] = []
        self._refusal_row: int | None = None

    def sync(self) -> None:
        self._remove_refusal()
        board = self._document.board
        for widget, bind, show in self._fields:
            applies = bool(bind.when(board))
            if applies:
                with QSignalBlocker(widget):
                    show(bind.get(board))
            is_shown = not widget.isHidden()
            if is_shown != applies:
                self._rows.setRowVisible(widget, applies)

    def add(self, name: str, widget: QWidget, bind: Bind, show: Callable[[Any], object]) -> None:
        self._fields.append((widget, bind, show))
        if name:
            caption = label(name, "muted", wrap=True)
            caption.setFixedWidth(_LABEL_WIDTH)
            caption.setMinimumHeight(26)
            caption.setBuddy(widget)
            widget.setAccessibleName(name)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, widget.sizePolicy().verticalPolicy())
            self._rows.addRow(caption, widget)
        else:
            self._rows.addRow(widget)

    def number(self, name: str, bind: Bind, low: float, high: float, **options: Any) -> None:
        box: Number = Number(
            name, low, high, changed=lambda: self.commit(name, box, bind, box.number()), **options
        )
        self.add(name, box, bind, box.show_value)

    def choice(
        self,
        name: str,
        bind: Bind,
        options: Mapping[Any, str] | Callable[[Any], Mapping[Any, str]],
        captioned: bool = True,
    ) -> None:
        box: Choice = Choice(name, {}, lambda: self.commit(name, box, bind, box.value()))
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

        def show(value: object) -> None:
            box.offer(options(self._document.board) if callable(options) else options)
            box.choose(value)
            box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 2 * GAP)

        self.add(name if captioned else "", box, bind, show)

    def flag(self, name: str, bind: Bind) -> None:
        box = QCheckBox(name)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)

        def commit(on: bool) -> None:
            finish_typing()
            self.commit(name, box, bind, on)

        box.clicked.connect(commit)
        self.add("", box, bind, box.setChecked)

    def text(self, name: str, bind: Bind, hint: str = "", live: bool = False) -> None:
        """`live` text is an edit as it is typed; other text waits for Enter."""
        box = QLineEdit(placeholderText=hint, maxLength=2**24)

        def commit() -> None:
            if box.isModified():
                box.setModified(False)
                self.commit(name, box, bind, box.text(), typing=live)

        def show(text: str) -> None:
            if text != box.text() and not (live and box.hasFocus() and text == box.text().strip()):
                box.setText(text)
                box.setCursorPosition(0)

        def recheck(text: str) -> None:
            with suppress(BoardError):
                if self._refusal_row is not None and bind.when(self._document.board):
                    bind.put(self._document.board, text)
                    self._remove_refusal()

        box.textEdited.connect(recheck)
        (box.textEdited if live else box.editingFinished).connect(commit)
        self.add(name, box, bind, show)

    def title(self) -> TitleField:
        """Add a field for the board's title."""
        box, bind = TitleField("Untitled board"), BOARD.part("name")
        box.textChanged.connect(lambda: self.commit("Title", box, bind, box.text(), typing=True))
        self.add("Title", box, bind, box.show_text)
        return box

    def paragraph(self, name: str, bind: Bind) -> None:
        box = QPlainTextEdit(placeholderText=name, tabChangesFocus=True)
        box.setAccessibleName(name)
        box.setFixedHeight(190)

        def typed() -> str:
            # toPlainText would turn no-break spaces into plain ones.
            return box.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")

        box.textChanged.connect(lambda: self.commit(name, box, bind, typed(), typing=True))

        def show(text: str) -> None:
            if text != typed():
                box.setPlainText(text)

        self.add("", box, bind, show)

    def commit(
        self, name: str, widget: QWidget, bind: Bind, value: object, typing: bool = False
    ) -> None:
        if not bind.when(self._document.board):
            return
        step = f"Change {name[0].lower()}{name[1:]}{self._subject()}"
        refusal = self._document.edit(step, lambda board: bind.put(board, value), typing)
        self.sync()
        if refusal:
            row = [field[0] for field in self._fields].index(widget)
            self._refusal_row = row + 1
            words = label(abridged(refusal, 300), "warning", wrap=True)
            self._rows.insertRow(self._refusal_row, words)
            words.show()
            _, _, show = self._fields[row]
            with QSignalBlocker(widget):
                show(value)
            if isinstance(widget, QLineEdit):
                widget.end(False)

    def _remove_refusal(self) -> None:
        if self._refusal_row is not None:
            self._rows.removeRow(self._refusal_row)
            self._refusal_row = None


class Section(QWidget):
    """A heading that folds its contents away."""

    def __init__(self, title: str, body: QWidget, folded: bool = False) -> None:
        super().__init__()
        self._title, self._body = title, body
        self._heading = button(title, lambda: self.fold(not body.isHidden()))
        self._heading.setProperty("role", "heading")
        self.setLayout(column(self._heading, body, gap=4))
        self.fold(folded)

    @property
    def is_folded(self) -> bool:
        return self._body.isHidden()

    def retitle(self, title: str) -> None:
        self._title = title
        self.fold(self._body.isHidden())

    def fold(self, folded: bool) -> None:
        self._body.setHidden(folded)
        arrow = "  \N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}"
        self._heading.setText(self._title + arrow if folded else self._title)
        self._heading.setAccessibleDescription("folded" if folded else "unfolded")
