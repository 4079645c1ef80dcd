"""Small stock widgets, made the same way everywhere: plain text, named for screen readers."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from core.about import NAME
from core.words import abridged, one_line
from gui.kit.modal import waiting_for_user
from gui.kit.number_field import Number as Number
from gui.kit.theme import GAP
from gui.kit.typed import after_typing

Part = QWidget | QLayout | str | None
L = TypeVar("L", bound=QBoxLayout)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


class OneLine(QLabel):
    """A label that is cut short with an ellipsis, rather than pushing its neighbours about."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(
            one_line(self.text(), 400), Qt.TextElideMode.ElideRight, area.width()
        )
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)
        widget.update()


def literal(text: str) -> str:
    """A user's text, escaped for a menu or button, where & would mark a shortcut."""
    return one_line(text, 120).replace("&", "&&")


def button(text: str, act: Callable[[], object], primary: bool = False) -> QPushButton:
    widget = QPushButton(text, autoDefault=False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setProperty("role", "primary" if primary else "")
    widget.clicked.connect(after_typing(act))
    return widget


def flat_button(text: str, act: Callable[[], object] | None = None) -> QToolButton:
    widget = QToolButton()
    widget.setText(text)
    widget.setAccessibleName(text)
    if act:
        widget.clicked.connect(after_typing(act))
    return widget


def menu_button(text: str) -> QToolButton:
    widget = flat_button(text)
    widget.setMenu(menu := QMenu(widget))
    open_at_a_click(widget, menu)
    return widget


def open_at_a_click(button: QToolButton, menu: QMenu) -> None:
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    # The menu swallows the pointer's leaving, which would leave the button lit.
    menu.aboutToHide.connect(lambda: button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))


def divider() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


class Choice(QComboBox):
    """A drop-down list of {value: label}. `changed` is called only for what the user does."""

    def __init__(
        self, name: str, options: Mapping[Any, str], changed: Callable[[], object] | None = None
    ) -> None:
        super().__init__(maxVisibleItems=16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: dict[Any, str] = {}
        self.offer(options)
        if changed:
            self.activated.connect(lambda: changed())

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != list(self._options.items()):
            before = self.value()
            self._options = dict(options)
            self.clear()
            self.addItems([one_line(text) for text in options.values()])
            self.choose(before)

    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self._options else None

    def choose(self, value: object) -> None:
        if value in self._options:
            self.setCurrentIndex(list(self._options).index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a column of fields must not edit them


def slider(name: str, high: int, value: int, changed: Callable[[], object]) -> QSlider:
    widget = QSlider(Qt.Orientation.Horizontal)
    widget.setMaximum(high)
    widget.setValue(value)
    widget.setAccessibleName(name)
    widget.valueChanged.connect(lambda: changed())
    return widget


def row(*parts: Part, margin: int = 0, gap: int = GAP) -> QHBoxLayout:
    """The parts side by side. Text becomes a label, and None a space that stretches."""
    return _filled(QHBoxLayout(), parts, margin, gap)


def column(*parts: Part, margin: int = 0, gap: int = GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, gap)


def _filled(layout: L, parts: tuple[Part, ...], margin: int, gap: int) -> L:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(label(part, "muted") if isinstance(part, str) else part)
    return layout


def holding(layout: QLayout) -> QWidget:
    """A bare widget round a layout, for where Qt wants a widget."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def is_restyle(event: QEvent) -> bool:
    return event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange)


def run_dialog(dialog: QDialog) -> bool:
    with waiting_for_user():
        accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def ask(parent: QWidget, question: str, detail: str, *answers: str, default: int = 0) -> str | None:
    """The answer that was chosen. Enter gives the default, and Esc the last."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setWindowTitle(NAME)
    # All in one text, since informative text would be read as HTML.
    box.setText(abridged(f"{question}\n\n{detail}".strip(), 400))
    roles = [QMessageBox.ButtonRole.ActionRole] * (len(answers) - 1)
    buttons = [
        box.addButton(answer if role == QMessageBox.ButtonRole.RejectRole else f"&{answer}", role)
        for answer, role in zip(answers, [*roles, QMessageBox.ButtonRole.RejectRole], strict=True)
    ]
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    run_dialog(box)
    clicked = box.clickedButton()
    return next((a for a, b in zip(answers, buttons, strict=True) if b is clicked), None)


def confirm(parent: QWidget, question: str, detail: str, verb: str) -> bool:
    """Ask before something is lost. Cancel is the default, so a stray Enter is harmless."""
    return ask(parent, question, detail, verb, "Cancel", default=1) == verb


def tell(parent: QWidget, news: str, detail: str = "") -> None:
    ask(parent, news, detail, "OK")
