"""A field for a title, which grows downwards so that a long one can be read whole."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from gui.kit.number_field import ENTER

_MOST_LINES = 8


class TitleField(QPlainTextEdit):
    """A field for one paragraph. Enter is left to the dialog, as it is by a one-line field."""

    def __init__(self, hint: str = "") -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self.setAccessibleName("Title")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def text(self) -> str:
        # toPlainText would turn no-break spaces into plain ones.
        return self.document().toRawText().replace("\N{PARAGRAPH SEPARATOR}", "\n")

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        self.ensurePolished()
        self.blockBoundingRect(self.document().firstBlock())  # or its lines wait to be painted
        lines = min(max(self.document().size().height(), 1), _MOST_LINES)  # it counts in lines
        frame = self.contentsMargins()
        around = frame.top() + frame.bottom() + 2 * self.document().documentMargin() + 1
        self.setFixedHeight(round(lines * self.fontMetrics().lineSpacing() + around))
