"""The state of the window for a race board."""

from collections.abc import Callable
from typing import NamedTuple

from core.race import edits
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.play import play
from core.race.races import is_slow
from core.story import Story
from gui.model.document import Document
from gui.model.figure import NOTHING, Squares
from gui.model.jobs import Jobs
from gui.model.live import Feed, Question
from gui.model.model import Model
from gui.model.overlay import Overlay
from gui.race import overlays
from gui.race.lengths import Other
from gui.race.palette import Palette
from gui.race.selection import Selection

PLAY, WHERE, LENGTH = "This game", "Where a pawn is", "Exact"


class Placement(NamedTuple):
    squares: tuple[int, ...]
    first: int  # the seat that rolls next


class RaceModel(Model[RaceBoard, RaceAnalysis]):
    overlay_names = {  # noqa: RUF012
        "position": "Where after n turns",
        "visits": "Visits to each square",
        "to-go": "Turns still to go",
        "shortest": "The shortest game",
    }
    page_overlays = {WHERE: "position"}  # noqa: RUF012
    paste_hint = "To fill squares with words, click the first square and then paste."

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs, _at_once)
        self._exact: RaceAnalysis | None = None
        self.selection, self.palette = Selection(document, self), Palette(self)
        self.rival: Other | None = None
        self.after, self.among = 10, NOTHING  # where a pawn is after so many turns, among these
        self._placed: Placement | None = None
        self.selection.changed.connect(self.selected)
        self.clicked.connect(self._toggle_among)
        self.live.add(
            Feed(lambda: Question(_traps, self.analysis), lambda traps: self.mark(trapped=traps))
        )
        self.live.add(Feed(self._ask_exact, self._take_exact), "Solving the whole table")

    @property
    def picking_squares(self) -> bool:
        return self.page == WHERE

    @property
    def picked(self) -> Squares:
        track = range(self.board.rules.start, self.board.squares + 1)
        return frozenset(square for square in self.among if square in track)

    @property
    def placement(self) -> Placement:
        """Pawns that were placed by hand stay there for as long as the board allows."""
        board, placed = self.board, self._placed
        track = range(board.rules.start, board.squares)
        if (
            placed
            and len(placed.squares) == board.players
            and all(s in track for s in placed.squares)
        ):
            return placed
        return Placement((board.rules.start,) * board.players, 0)

    def starts(self) -> tuple[int, ...]:
        return self.placement.squares

    @property
    def pawns_placed(self) -> bool:
        return self.placement is self._placed

    def game_to_play(self, seed: int) -> Callable[[], Story]:
        return Question(play, self.board, seed, *self.placement)

    def overlay_question(self, name: str) -> Question[Overlay]:
        if name == "position":
            return Question(overlays.position_overlay, self.analysis, self.after, self.picked)
        plain = {
            "visits": overlays.visits_overlay,
            "to-go": overlays.to_go_overlay,
            "shortest": overlays.shortest_overlay,
        }
        return Question(plain[name], self.analysis)

    def place_pawn(self, seat: int, square: int) -> None:
        playback, last = self.playback, self.board.squares
        if square == last:
            self.said.emit("A pawn on the finish has already won.")
            return
        squares, first = self.placement
        if story := playback.story:
            done = min(playback.done, playback.length - 1)  # the winner has to step back
            squares, first = story.squares_after(done), story.rolls[done].seat
        self.place_pawns((*squares[:seat], square, *squares[seat + 1 :]), first)
        self.open(PLAY)
        self.said.emit("Play goes on from where the pawns stand.")

    def place_pawns(self, squares: tuple[int, ...] | None, first: int = 0) -> None:
        self._placed = Placement(squares, first) if squares else None
        self.playback.clear()

    def compare_with(self, other: Other | None) -> None:
        self.rival = other
        self.open(LENGTH)

    def pin(self) -> None:
        self.compare_with(Other("Pinned board", self.committed))

    def select_all(self) -> None:
        self.selection.select(self.board.jumps)

    def paste(self, text: str) -> bool:
        """With a square selected, lines of words fill the squares from there on."""
        square, lines = self.selection.square, text.strip("\r\n").splitlines()
        if not square:
            return False
        self.document.edit(
            "Paste text on squares", lambda board: edits.with_labels(board, square, lines)
        )
        return True

    def _ask_exact(self) -> Question[RaceAnalysis] | None:
        waiting = self.committed.is_slow and self.committed is not self._exact
        return Question(_solved, self.committed) if waiting else None

    def _take_exact(self, exact: RaceAnalysis) -> None:
        if exact.board == self.board:
            self.analysis = self.analysis if self.previewing else exact
            self.committed = self._exact = exact
            self.refresh()

    def _toggle_among(self, square: int) -> None:
        self.among = self.picked ^ {square}
        self.refresh()


def _at_once(board: RaceBoard) -> RaceAnalysis:
    """Simulated if the whole table is slow to solve. The exact one takes its place when ready."""
    return RaceAnalysis(board, quick=is_slow(board, board.players))


def _solved(stand_in: RaceAnalysis) -> RaceAnalysis:
    exact = RaceAnalysis(stand_in.board)
    exact.rounds  # noqa: B018
    return exact


def _traps(analysis: RaceAnalysis) -> Squares:
    """A well is meant to be there, and says so itself."""
    return frozenset(analysis.trap_squares) - frozenset(analysis.board.wells)
