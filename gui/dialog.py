"""The shape of every dialog: fields, a line of news, two buttons, and perhaps a preview."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QLayout, QWidget

from gui import theme
from gui.board.scene import Scene
from gui.export.drawing import Drawing
from gui.export.formats import to_image
from gui.paint import TOP_LEFT, pen, shape
from gui.tabbing import TabbedDialog, tab_stops
from gui.theme import GAP, MARGIN
from gui.widgets import column, label, row, set_role


class Dialog(TabbedDialog):
    def __init__(
        self, parent: QWidget, title: str, verb: str, beside: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.fields = QFormLayout(horizontalSpacing=MARGIN, verticalSpacing=GAP)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.news = label(role="muted", wrap=True)
        self.news.setAlignment(TOP_LEFT)
        self.news.setMinimumSize(280, 52)
        self.buttons = QDialogButtonBox()
        self.ok = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole).setAutoDefault(
            False
        )
        self.ok.setDefault(True)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.body = column(self.fields, self.news, None)
        across = row(self.body, gap=MARGIN)
        if beside:
            across.addWidget(beside, 1)
        self.setLayout(column(across, self.buttons, margin=MARGIN, gap=MARGIN))

    def add_fields(self, *fields: QWidget | QLayout) -> None:
        """Each is labelled with its accessible name."""
        for field in fields:
            if isinstance(field, QWidget) and not isinstance(field, QCheckBox):
                self.fields.addRow(label(field.accessibleName(), "muted"), field)
            else:
                self.fields.addRow(field)

    def say(self, news: str, allow: bool = True, warn: bool = False) -> None:
        self.news.setText(news)
        set_role(self.news, "warning" if warn or not allow else "muted")
        self.ok.setEnabled(allow)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        tab_stops(self)[0].setFocus(Qt.FocusReason.TabFocusReason)


class Preview(QWidget):
    """A drawing, scaled to fit."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self.setMinimumSize(width, height)
        self.setAccessibleName("Preview")
        self._drawing: Drawing | None = None
        self._image = QImage()

    def present(self, what: Drawing | Scene) -> None:
        if isinstance(what, Scene):
            scene, size = what, what.size(560)
            what = Drawing(
                size, lambda painter: scene.paint(painter, QRectF(QPointF(), size), theme.current())
            )
        self._drawing, self._image = what, QImage()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._drawing:
            return
        size = self._drawing.size.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        area, colours = QRectF(QPointF(), size), theme.current()
        area.moveCenter(QRectF(self.rect()).center())
        area = QRectF(area.toRect())
        width = max(round(area.width() * self.devicePixelRatioF()), 1)
        if self._image.width() != width:
            self._image = to_image(self._drawing, width)
        with QPainter(self) as painter:
            painter.fillRect(area, colours.colour("surface"))
            if self._drawing.transparent:
                painter.fillRect(
                    area, QBrush(colours.colour("line"), Qt.BrushStyle.DiagCrossPattern)
                )
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self._image)
            shape(painter, None, pen(colours.colour("line")))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
