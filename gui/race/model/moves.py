"""What passes between a game being played and the board that it is played on."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal


@dataclass(frozen=True)
class LegalMove:
    """Its squares are by the seat's own count. `label` is a few letters, such as a chance."""

    seat: int
    start: int
    end: int
    label: str = ""


class Moves(QObject):
    """While a game is `in_play` the board cannot be edited: it takes moves and pawns instead."""

    changed = Signal()
    picked = Signal(LegalMove)  # by a click, by the keys, or by dragging its pawn there
    carried = Signal(int, int, int)  # any other drag of a pawn: its seat, from, to

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.in_play = False
        self.offered: tuple[LegalMove, ...] = ()

    def offer(self, moves: Sequence[LegalMove] = ()) -> None:
        """Put the board in play, and light up these moves. The keys begin at the first."""
        self._set(True, tuple(moves))

    def end_play(self) -> None:
        self._set(False, ())

    def _set(self, in_play: bool, offered: tuple[LegalMove, ...]) -> None:
        if (in_play, offered) != (self.in_play, self.offered):
            self.in_play, self.offered = in_play, offered
            self.changed.emit()
