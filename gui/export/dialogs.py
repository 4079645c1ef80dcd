"""The preview in which an image is set up."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from core.errors import BoardError
from gui.export.drawing import Drawing, Picture, Style, draw, has_marker, title_of
from gui.export.figures import KINDS
from gui.export.formats import MAX_SIDE, USUAL_WIDTH, pixel_size
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.settings import recall, remember
from gui.kit.theme import DARK, LIGHT
from gui.kit.title_field import TitleField
from gui.kit.widgets import Choice, Number, button


class ImageDialog(Dialog):
    """Accepted to save, or with `copying` set, to copy."""

    def __init__(self, parent: QWidget, pictures: Mapping[str, Picture], caption: str) -> None:
        self.preview = Preview(560, 440)
        super().__init__(parent, "Save image", "Save…", self.preview)
        self._pictures, self._caption, self.copying = pictures, caption, False
        self.what = Choice("Picture", {name: name for name in pictures}, self._take_title)
        self.title, self._own_title = TitleField(), ""
        self.title.textChanged.connect(self._redraw)
        self.kind = Choice("Format", KINDS)
        self.kind.choose(recall("format", "png"))
        self.pixels = Number(
            "Width", 16, MAX_SIDE, USUAL_WIDTH, self._redraw, step=240, suffix=" px"
        )
        self.tall = Number("Height", 0, MAX_SIDE, 0, self._redraw, step=240, suffix=" px")
        self.tall.setSpecialValueText("to suit")
        self.theme = Choice("Colours", {LIGHT: "Light", DARK: "Dark"}, self._redraw)
        self.transparent = QCheckBox("Transparent background")
        self.captioned = QCheckBox("Caption with the board and rules")
        self.captioned.setChecked(True)
        self.marked = QCheckBox("The marker, and what it says")
        self.marked.setChecked(True)
        self.add_fields(self.what, self.title, self.kind, self.pixels, self.tall, self.theme)
        self.add_fields(self.transparent, self.captioned, self.marked)
        for box in (self.transparent, self.captioned, self.marked):
            box.toggled.connect(self._redraw)
        self._copy_button = button("Copy", self._copy)
        self.buttons.addButton(self._copy_button, QDialogButtonBox.ButtonRole.ActionRole)
        self.accepted.connect(lambda: remember(format=self.kind.value()))
        self._take_title()

    @property
    def picture(self) -> Picture:
        return self._pictures[self.what.value()]

    def say(self, news: str, allow: bool = True, warn: bool = False) -> None:
        super().say(news, allow, warn)
        self._copy_button.setEnabled(allow)

    def _take_title(self) -> None:
        """A title that was typed outlasts a change of picture."""
        if self.title.text() == self._own_title:
            with QSignalBlocker(self.title):
                self.title.show_text(title_of(self.picture))
            self._own_title = self.title.text()
        self._redraw()

    def _redraw(self) -> None:
        self.fields.setRowVisible(self.marked, has_marker(self.picture))
        title = "" if self.title.text() == self._own_title else self.title.text().strip()
        ratio = self.tall.value() / self.pixels.value() or None
        caption = self._caption if self.captioned.isChecked() else ""
        try:
            style = Style(
                self.theme.value(),
                self.transparent.isChecked(),
                caption,
                ratio,
                title,
                self.marked.isChecked(),
            )
        except BoardError as error:
            self.say(str(error), allow=False)
            return
        self.drawing: Drawing = draw(self.picture, style)
        self.preview.present(self.drawing)
        size = pixel_size(self.drawing, self.pixels.whole())
        self.say(
            f"{size.width():,} × {size.height():,} pixels. SVG and PDF stay sharp at any size."
        )

    def _copy(self) -> None:
        self.copying = True
        self.accept()
