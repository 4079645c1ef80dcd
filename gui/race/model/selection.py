"""The selected jumps or square, and what can be done to them."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from core.race.board import Jump, RaceBoard, edits
from core.race.text.describe import noun
from gui.model.document import Document


class Selection(QObject):
    """Jumps are remembered by their first square, so they stay selected through undo."""

    changed = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._sources: frozenset[int] = frozenset()
        self._square: int | None = None
        self.on_purpose = False  # and not merely by having been added or moved

    @property
    def board(self) -> RaceBoard:
        assert isinstance(self._document.board, RaceBoard)
        return self._document.board

    @property
    def jumps(self) -> tuple[Jump, ...]:
        return tuple(jump for jump in self.board.jumps if jump.source in self._sources)

    @property
    def square(self) -> int | None:
        return self._square if self._square and self._square <= self.board.squares else None

    def select(
        self, jumps: Iterable[Jump], square: int | None = None, on_purpose: bool = True
    ) -> None:
        sources = frozenset(jump.source for jump in jumps)
        if (sources, square, on_purpose) != (self._sources, self._square, self.on_purpose):
            self._sources, self._square, self.on_purpose = sources, square, on_purpose
            self.changed.emit()

    def delete(self) -> None:
        if jumps := self.jumps:
            self._document.edit(
                f"Delete {self._words()}", lambda board: edits.with_jumps(board, jumps)
            )
            self.select(())

    def flip(self) -> None:
        self.change(f"Flip {self._words()}", edits.flipped)

    def toggle_lock(self) -> None:
        lock = not all(jump.locked for jump in self.jumps)
        self.change(
            f"{'Lock' if lock else 'Unlock'} {self._words()}",
            lambda jump: replace(jump, locked=lock),
        )

    def change(self, name: str, change: Callable[[Jump], Jump]) -> None:
        old = self.jumps
        if old and not self._document.edit(
            name, lambda board: edits.with_jumps(board, old, list(map(change, old)))
        ):
            self.select(map(change, old), on_purpose=self.on_purpose)

    def _words(self) -> str:
        jumps = self.jumps
        return noun(self.board, jumps[0].is_ladder) if len(jumps) == 1 else f"{len(jumps)} jumps"
