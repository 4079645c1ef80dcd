"""The shape of every dialog: fields, a message, two buttons, and perhaps a preview."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QLayout, QWidget

from core.words import abridged
from gui.kit.drafts import DraftDialog
from gui.kit.paint import TOP_LEFT
from gui.kit.tabbing import tab_stops
from gui.kit.theme import GAP, MARGIN
from gui.kit.typed import finish_typing
from gui.kit.widgets import column, label, row, set_role


class Dialog(DraftDialog):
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
        self.ok.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click must not undo a refused number
        self.buttons.accepted.connect(self.accept_typed)
        self.buttons.rejected.connect(self.reject)
        self.body = column(self.fields, self.news, None)
        across = row(self.body, gap=MARGIN)
        if beside:
            across.addWidget(beside, 1)
        self.setLayout(column(across, self.buttons, margin=MARGIN, gap=MARGIN))

    def add_fields(self, *fields: QWidget | QLayout) -> None:
        """Add a row for each field, labelled with its accessible name."""
        for field in fields:
            if isinstance(field, QWidget) and not isinstance(field, QCheckBox):
                self.fields.addRow(label(field.accessibleName(), "muted"), field)
            else:
                self.fields.addRow(field)

    def say(self, news: str, allow: bool = True, warn: bool = False) -> None:
        """Show a message under the fields. `allow` enables the button that accepts."""
        self.news.setText(abridged(news, 400))
        # Until it is on screen the user has done nothing wrong, so what is missing is only a hint.
        set_role(self.news, "warning" if warn or (not allow and self.isVisible()) else "muted")
        self.ok.setEnabled(allow)

    def accept_typed(self) -> None:
        if finish_typing() and self.ok.isEnabled():
            self.accept()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        tab_stops(self)[0].setFocus(Qt.FocusReason.TabFocusReason)
