"""Who sits where: a name, and a person or a style, for each seat."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QWidget

from core.board import MAX_PLAYERS
from gui.kit.icons import swatch
from gui.kit.theme import GAP, SEATS
from gui.kit.widgets import Choice, holding, row
from gui.model.model import Model

_LONGEST_NAME = 40


class Seats(QWidget):
    def __init__(self, model: Model[Any, Any], done: Callable[[], object]) -> None:
        """`done` is called when a name has been entered."""
        super().__init__()
        self._model, self._play = model, model.play
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(4)
        self._rows: list[tuple[QWidget, QLineEdit, Choice]] = []
        for seat in range(MAX_PLAYERS):
            name = QLineEdit(placeholderText=f"Player {seat + 1}", maxLength=_LONGEST_NAME)
            name.setAccessibleName(f"Name of seat {seat + 1}")
            name.editingFinished.connect(partial(self._rename, seat))
            name.returnPressed.connect(done)
            style = Choice(f"Who plays seat {seat + 1}", {}, partial(self._restyle, seat))
            style.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still rolls
            style.setMinimumWidth(100)
            name.setMinimumWidth(60)
            dot = QLabel(pixmap=swatch(SEATS[seat], margin=6).pixmap(14))
            self._rows.append((holding(row(dot, name, style, gap=3)), name, style))
            grid.addWidget(self._rows[-1][0], *divmod(seat, 2))
        for column in range(2):
            grid.setColumnStretch(column, 1)

    def sync(self) -> None:
        seats, styles = self._play.seats, self._play.host.styles(self._model.board)
        for index, (line, name, style) in enumerate(self._rows):
            line.setVisible(index < len(seats))
            if index < len(seats):
                seat = seats[index]
                if not name.isModified() and name.text() != seat.name:
                    name.setText(seat.name)
                    name.setCursorPosition(0)
                other = {} if seat.style in (None, *styles) else {seat.style: "Computer"}
                style.offer({None: "Person", **styles, **other})
                style.choose(seat.style)

    def _rename(self, seat: int) -> None:
        if (name := self._rows[seat][1]).isModified():
            name.setModified(False)
            self._play.change_seat(seat, partial(replace, name=name.text().strip()))

    def _restyle(self, seat: int) -> None:
        self._play.change_seat(seat, partial(replace, style=self._rows[seat][2].value()))
