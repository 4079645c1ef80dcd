"""The state of the window for a Monopoly board."""

from collections.abc import Callable

from core.monopoly import edits
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.play import play
from core.monopoly.positions import players_of
from core.story import Story
from core.words import count
from gui.model.document import Document
from gui.model.figure import NOTHING
from gui.model.jobs import Jobs
from gui.model.live import Question
from gui.model.model import Model
from gui.model.overlay import Overlay
from gui.monopoly import overlays, samples
from gui.monopoly.rents import USUAL

POSITION, TRADE, NEXT_TURN, HOUSE_RULES = "Position", "Trade", "Next turn", "House rules"


class MonopolyModel(Model[MonopolyBoard, MonopolyAnalysis]):
    overlay_names = {  # noqa: RUF012
        "landing": "Chance of landing",
        "rent": "Rent earned",
        "next": "Where next?",
        "played": "Landings in this game",
    }
    paste_hint = (
        "To name squares, paste a column with a name for every street, deed or square. "
        "For fewer, click the first square and then paste."
    )
    page_overlays = {"Landing": "landing", NEXT_TURN: "next", "This game": "played"}  # noqa: RUF012

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs, MonopolyAnalysis)
        self.basis = USUAL
        self.as_prisoner = False  # whether a turn from the jail square starts inside
        self.on_offer = NOTHING  # the deeds in a trade
        self._square: int | None = None

    @property
    def square(self) -> int | None:
        """The selected one."""
        return self._square if self._square in range(len(self.board.squares)) else None

    @property
    def pawns_placed(self) -> bool:
        return self.page in (POSITION, TRADE, HOUSE_RULES)

    @property
    def next_turn(self) -> tuple[int, bool]:
        square = self.square or 0
        return square, self.as_prisoner and square == self.analysis.board.jail

    def select(self, square: int | None) -> None:
        if square != self._square:
            self._square = square
            self.selected.emit()
            self.refresh()

    def open(self, page: str) -> None:
        super().open(page)
        if self.pawns_placed and self.playback.story:
            self.playback.clear()

    def starts(self) -> tuple[int, ...]:
        if self.pawns_placed:
            return tuple(player.square for player in players_of(self.analysis.board))
        return (0,) * self.board.players

    def game_to_play(self, seed: int) -> Callable[[], Story]:
        return Question(play, self.board, seed, self.board.players)

    def overlay_question(self, name: str) -> Question[Overlay]:
        story = self.playback.story
        if name == "played" and story:
            return Question(samples.played_overlay, self.board, story, self.playback.done)
        if name == "played":
            return Question(Overlay)
        if name == "next":
            return Question(overlays.next_overlay, self.analysis, *self.next_turn)
        tint = overlays.landing_overlay if name == "landing" else overlays.rent_overlay
        return Question(tint, self.analysis, self.basis)

    def paste(self, text: str) -> bool:
        """A column of names: for every street, deed or square, or from the selected square on."""
        names = text.strip("\r\n").splitlines()
        whole = edits.whole_set(self.board, len(names))
        if "\t" in text or text.lstrip().startswith("{") or (self.square is None and not whole):
            return False
        start = self.square or 0
        refusal = self.document.edit("Paste names", lambda b: edits.with_names(b, names, start))
        self.said.emit(refusal or f"Named {count(len(names), 'square')}.")
        return True

    def insert_square(self) -> None:
        after = len(self.board.squares) - 1 if self.square is None else self.square
        if not self.document.edit("Insert square", lambda board: edits.inserted(board, after)):
            self.select(after + 1)

    def remove_square(self) -> None:
        if (square := self.square) is None:
            self.said.emit("Click the square to remove first.")
        elif refusal := self.document.edit(
            "Remove square", lambda board: edits.removed(board, square)
        ):
            self.said_at.emit(square, refusal)
