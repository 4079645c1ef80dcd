"""The field for one number."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QDoubleSpinBox, QLabel

from core.errors import BoardError, require
from core.words import around_amount, count
from gui.kit.numbers import read_number, write_number

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_UNDO_AND_REDO = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
_COMPLAINT_MS = 5000
_LONGEST_CURRENCY = len("{} Hugs")


class Number(QDoubleSpinBox):
    """A field for a whole number, or for one with up to `decimals` places.

    Qt's own field drops each key that does not fit, and takes the rest. This one takes any text,
    and either reads all of it or says why not and keeps the value that it had.
    """

    _before_typing: float | None = None
    _complaint: QLabel | None = None

    def __init__(
        self,
        name: str,
        low: float,
        high: float,
        value: float = 0,
        changed: Callable[[], object] | None = None,
        decimals: int = 0,
        step: float = 1,
        suffix: str = "",
    ) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(name)
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setSuffix(suffix)
        self.setValue(value)
        self.lineEdit().textEdited.connect(self._begin_typing)
        self.editingFinished.connect(self._end_typing)
        if changed:
            self.valueChanged.connect(lambda: changed())

    def number(self) -> int | float:
        return int(self.value()) if self.value().is_integer() else self.value()

    def whole(self) -> int:
        return int(self.value())

    def show_value(self, value: float) -> None:
        """Set the value without it counting as the user's."""
        if value != self.value():
            self._end_typing()
            with QSignalBlocker(self):
                self.setValue(value)

    def show_currency(self, currency: str) -> None:
        """Unless its name would crowd out the amount."""
        before, after = around_amount(currency if len(currency) <= _LONGEST_CURRENCY else "")
        self.setPrefix(before)
        self.setSuffix(after)

    def take_typed(self) -> bool:
        """Make the typed text the value. False if it is refused; it then stays, to be put right."""
        if problem := self._problem(self.text()):
            self._complain(problem)
            return False
        self.interpretText()
        return True

    def interpretText(self) -> None:
        super().interpretText()
        self._end_typing()

    def textFromValue(self, value: float) -> str:
        return write_number(round(value, self.decimals()) + 0.0)  # never -0

    def valueFromText(self, text: str) -> float:
        return self.value() if self._problem(text) else self._read(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        states = QValidator.State
        return states.Intermediate if self._problem(text) else states.Acceptable, text, position

    def fixup(self, text: str) -> str:
        """Qt asks for this when the focus leaves text that is refused."""
        if self._bare(text):
            self._complain(self._problem(text))
        before = self.value() if self._before_typing is None else self._before_typing
        return self.prefix() + self.textFromValue(before) + self.suffix()

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps)
        self._end_typing()

    def event(self, event: QEvent) -> bool:
        """Once a number is taken, Undo is the window's: the old number may not bring all back."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and any(event.matches(keys) for keys in _UNDO_AND_REDO)
            and self._before_typing is None
        ):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self._before_typing is None:
            event.ignore()  # the window plays on it
        elif event.key() not in ENTER or self.take_typed():
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        return QSize(min(hint.width(), 96), hint.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(52, super().minimumSizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _begin_typing(self) -> None:
        if self._complaint:
            self._complaint.hide()
        if self._before_typing is None:
            self._before_typing = self.value()

    def _end_typing(self) -> None:
        self._before_typing = None

    def _bare(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip()

    def _read(self, text: str) -> float:
        if text and text == self.specialValueText():
            return self.minimum()
        value = read_number(self._bare(text), (self.prefix() or self.suffix()).strip())
        low, high, decimals = self.minimum(), self.maximum(), self.decimals()
        require(value >= low, f"The least is {write_number(low)}")
        require(value <= high, f"The most is {write_number(high)}")
        finest = f"Use at most {count(decimals, 'decimal')}" if decimals else "Use a whole number"
        require(round(value, decimals) == value, finest)
        return float(value)

    def _problem(self, text: str) -> str:
        try:
            self._read(text)
        except BoardError as error:
            return str(error)
        return ""

    def _complain(self, problem: str) -> None:
        """Show the problem under the field. A tooltip would vanish at the click that leaves it."""
        if not self._complaint:
            self._complaint = QLabel(self.window(), textFormat=Qt.TextFormat.PlainText)
            self._complaint.setProperty("role", "complaint")
            self._complaint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.destroyed.connect(self._complaint.deleteLater)
        note, window = self._complaint, self.window()
        note.setText(f"{problem}.")
        note.adjustSize()
        under = self.mapTo(window, QPoint(0, self.height() + 2))
        left = min(under.x(), window.width() - note.width())
        note.move(max(left, 0), min(under.y(), window.height() - note.height()))
        note.show()
        note.raise_()
        QTimer.singleShot(_COMPLAINT_MS, note, note.hide)
