"""Straightening a photo and laying the squares on it, in one dialog."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace
from PIL.Image import Image, Transpose
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from core import picture
from core.errors import BoardError, require
from core.race.board import MAX_SQUARES, RaceBoard
from core.race.drawing.edits import as_path
from core.race.drawing.layout import Box, Points
from core.race.drawing.shapes import columns_for, winding
from core.words import count
from gui.kit.dialog import Dialog
from gui.kit.drafts import DialogDraft
from gui.kit.images import as_qimage
from gui.kit.widgets import Choice, Number, button, row
from gui.race.photo.canvas import PhotoCanvas

_CLICKED = "path"
_WAYS = {
    corner: f"In rows, from the {corner}"
    for corner in ("bottom left", "bottom right", "top left", "top right")
} | {_CLICKED: "Along a path that I click"}


class PhotoDialog(Dialog):
    """It stays open, with its tracing, until `take` has taken the board."""

    def __init__(self, parent: QWidget, photo: Image, take: Callable[[RaceBoard], bool]) -> None:
        self.canvas = PhotoCanvas(as_qimage(photo))
        super().__init__(parent, "A board from a photo", "Create", self.canvas)
        self.deliver = lambda: take(self.board())
        self._photo, self._photo_uri = photo, ""  # the URI is slow to make, so is kept
        self._untouched_pins = list(self.canvas.pins)
        self.way = Choice("Squares run", _WAYS, self._check)
        self.squares = Number("Squares", 2, MAX_SQUARES, 100, self._count_changed)
        self.columns = Number("Columns", 1, MAX_SQUARES, 10, self._check)
        self._take_back = button("Take Back a Square", self.canvas.take_back)
        buttons = row(button("Turn the Photo", self._turn), self._take_back, None)
        self.add_fields(self.way, self.squares, self.columns, buttons)
        for field in (self.squares, self.columns):
            field.setKeyboardTracking(True)
        self.news.setFixedWidth(300)
        self.news.setMinimumHeight(170)
        self.canvas.changed.connect(self._check)
        self.resize(parent.window().size() * 0.9)
        self._check()

    def unsaved_work(self) -> DialogDraft | None:
        pins = [[pin.x(), pin.y()] for pin in self.canvas.pins]
        if self.canvas.pins == self._untouched_pins:
            return None
        self._photo_uri = self._photo_uri or picture.as_uri(self._photo)
        state = {
            "photo": self._photo_uri,
            "pins": pins,
            "way": self.way.value(),
            "squares": self.squares.whole(),
            "columns": self.columns.whole(),
        }
        path = f"the path of {count(len(pins) - 4, 'square')}"
        return DialogDraft("photo", path if len(pins) > 4 else "your tracing of the photo", state)

    def restore(self, state: dict[str, Any]) -> None:
        self.canvas.pins = [QPointF(x, y) for x, y in state["pins"]]
        self._photo_uri = state["photo"]
        self.way.choose(state["way"])
        self.squares.show_value(state["squares"])
        self.columns.show_value(state["columns"])
        self._check()

    def board(self) -> RaceBoard:
        uri = picture.as_uri(picture.straightened(self._photo, self._corners))
        path = self._path()
        board = RaceBoard(squares=len(path), picture=uri)
        if self.way.value() == "bottom left":
            return replace(board, columns=self.columns.whole())
        return replace(board, shape="path", path=as_path(path))

    @property
    def _corners(self) -> list[complex]:
        return [complex(pin.x(), pin.y()) for pin in self.canvas.pins[:4]]

    def _path(self) -> Points:
        """The centre of each square, as shares of the board."""
        if (way := self.way.value()) == _CLICKED:
            shares = map(self.canvas.to_shares.map, self.canvas.pins[4:])
            return np.array([complex(share.x(), share.y()) for share in shares])
        grid = winding(self.squares.whole(), 1, min(self.columns.whole(), self.squares.whole()))
        path = grid.frame.shares(grid.centres[1:])
        path = 1 - path.conj() if "right" in way else path
        return path.conj() + 1j if "top" in way else path

    def _count_changed(self) -> None:
        self.columns.show_value(columns_for(self.squares.whole()))
        self._check()

    def _turn(self) -> None:
        self._photo, self._photo_uri = self._photo.transpose(Transpose.ROTATE_270), ""
        self.canvas.turn()

    def _check(self) -> None:
        clicked, path = self.way.value() == _CLICKED, self._path()
        columns = min(self.columns.whole(), self.squares.whole())
        self.canvas.show_grid(None if clicked else (columns, -(-len(path) // columns), path))
        for field in (self.squares, self.columns):
            self.fields.setRowVisible(field, not clicked)
        self._take_back.setVisible(clicked)
        try:
            picture.check_corners(self._corners)
            outside = np.flatnonzero(Box(0j, 1 + 1j).margins(path) < -0.01) + 1
            require(not len(outside), f"Square {outside[:1].sum()} is outside the four corners")
        except BoardError as error:
            self.say(f"{error}.", allow=False)
            return
        steps = (
            "Pull the four corners on to the board's corners. Then click the middle of each "
            f"square in turn: {count(len(path), 'square')} so far."
            if clicked
            else "Pull the four corners on to the corners of the squares, so that the yellow "
            "lines lie on the printed ones."
        )
        self.say(f"{steps}\n\nNext you will drag ladders and chutes over the printed ones.")
        self.ok.setEnabled(2 <= len(path) <= MAX_SQUARES)
