"""The state of the window for a race board."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard, edits
from core.race.drawing.bends import same_but_for_bends, steadied
from core.race.text import describe
from core.race.text.story import play
from core.shortening import Limit
from core.story import Story
from core.words import one_line, sentence
from gui.model.document import Document
from gui.model.figure import NOTHING, Figure, Squares
from gui.model.jobs import Jobs
from gui.model.live import Feed, Question
from gui.model.model import Model
from gui.model.overlay import NamedFigures, Overlay
from gui.race.figures import overlays
from gui.race.figures.lengths import Simulated, lines_figure
from gui.race.figures.lines import Line, lines_for
from gui.race.figures.pictures import Pictures
from gui.race.figures.settings import MOST_PINS, LengthView, MatrixView, Pin, Trial
from gui.race.model.analyses import Tables, at_once, simulated, solved
from gui.race.model.moves import Moves
from gui.race.model.palette import Palette
from gui.race.model.selection import Selection

PLAY, WHERE, LENGTH = "This game", "Where a pawn is", "Length"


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
        super().__init__(document, jobs, at_once)
        self._analyse, document.complete = self._analysis_of, steadied
        self.selection, self.palette = Selection(document, self), Palette(self)
        self.moves = Moves(self)
        self.length, self.matrix = LengthView(), MatrixView()
        self.limit, self.longer, self.same_scale = Limit(10, nearly_always=True), False, False
        self._tables, self._opened = Tables(), self.board
        self._played: tuple[Question[Simulated] | None, Simulated] | None = None
        self.after, self.among = 10, NOTHING  # where a pawn is after so many turns, among these
        self._placed: Placement | None = None
        self.selection.changed.connect(self.selected)
        self.clicked.connect(self._toggle_among)
        self.live.add(
            Feed(lambda: Question(_traps, self.analysis), lambda traps: self.mark(trapped=traps))
        )
        self.live.add(Feed(self._ask_exact, self._take_exact), "Working out the whole table")
        self._trials = self.live.add(Feed(self._ask_trial, self._take_trial), "Simulating")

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
        track = range(board.rules.start, board.squares + (board.pawns > 1))
        if (
            placed
            and len(placed.squares) == board.players * board.pawns
            and all(s in track for s in placed.squares)
        ):
            return placed
        out = board.rules.begin_out
        return Placement(
            ((1,) * out + (board.rules.start,) * (board.pawns - out)) * board.players, 0
        )

    def starts(self) -> tuple[int, ...]:
        return self.placement.squares

    @property
    def pawns_placed(self) -> bool:
        return self.placement is self._placed

    def game_to_play(self, seed: int) -> Callable[[], Story]:
        return Question(play, self.board, seed, *self.placement)

    def overlays_offered(self) -> Mapping[str, str]:
        lacking = ("position", "to-go", "shortest") if self.board.has_choices else ()
        return {name: words for name, words in self.overlay_names.items() if name not in lacking}

    def overlay_question(self, name: str) -> Question[Overlay]:
        if name == "position":
            asked = self.after, self.picked, self.same_scale
            return Question(overlays.position_overlay, self.analysis, *asked)
        plain = {
            "visits": overlays.visits_overlay,
            "to-go": overlays.to_go_overlay,
            "shortest": overlays.shortest_overlay,
        }
        return Question(plain[name], self.analysis)

    def place_pawn(self, seat: int, square: int, source: int | None = None) -> None:
        """Move the seat's pawn that stands on `source`, or else its hindmost."""
        playback, last, each = self.playback, self.board.squares, self.board.pawns
        if square == last and each == 1:
            self.said.emit("A pawn on the finish has already won.")
            return
        squares, first = self.placement
        if story := playback.story:
            done = min(playback.done, playback.length - 1)  # the winner has to step back
            squares, first = story.squares_after(done), story.rolls[done].seat
        own = squares[seat * each : (seat + 1) * each]
        moved = seat * each + own.index(source if source in own else min(own))
        self.place_pawns((*squares[:moved], square, *squares[moved + 1 :]), first)
        self.open(PLAY)
        self.said.emit("Play goes on from where the pawns stand.")

    def place_pawns(self, squares: tuple[int, ...] | None, first: int = 0) -> None:
        self._placed = Placement(squares, first) if squares else None
        self.playback.clear()

    def figures(self) -> NamedFigures:
        played, tables = self.played, self._tables.for_a_worker()

        def draw(analysis: RaceAnalysis, view: LengthView) -> Figure:
            lines = lines_for(analysis, view, tables)
            return lines_figure(lines, view, played if view.trial else None).with_facts()

        settings = self.after, self.picked, self.same_scale, self.longer
        return Pictures(self.length, self.matrix, *settings).figures(draw)

    def show_length(self, **changes: Any) -> None:
        self.length = replace(self.length, **changes)
        self.refresh()

    def lines(self) -> tuple[Line, ...]:
        """The curves of the Length chart."""
        lines = lines_for(self.analysis, self.length, self._tables.of)
        if self.previewing and not lines[1:]:
            before = lines_for(self.committed, self.length, self._tables.of)[0].analysis
            return (*lines, Line("Before", before, "muted", "ghost"))
        return lines

    @property
    def trial(self) -> tuple[RaceAnalysis, Trial] | None:
        """The games to simulate, and their table."""
        if not (trial := self.length.trial):
            return None
        return self._tables.of(self.board, self.length.tables(self.board)[0]), trial

    @property
    def played(self) -> Simulated | None:
        """The simulated games so far, unless they belong to another board."""
        if self._played and not self.previewing and self._played[0] == self._trial_question():
            return self._played[1]
        return None

    @property
    def variant_name(self) -> str:
        """What sets this board's rules apart from those that it had when it was opened."""
        before, now = (describe.summary(board).split(", ") for board in (self._opened, self.board))
        name = sentence(", ".join(part for part in now if part not in before))
        name = name or ("As it was" if self.board.plays_like(self._opened) else "Variant")
        taken = sum(pin.name.startswith(name) for pin in self.length.pins)
        return one_line(name, 36) + f" {taken + 1}" * bool(taken)

    def pin(self, pin: Pin | None = None) -> None:
        """By default, this board as it stands."""
        pins = self.length.pins
        if pin in pins:
            self.said.emit("That is already pinned.")
        elif len(pins) < MOST_PINS:
            self.show_length(pins=(*pins, pin or Pin(self.variant_name, self.board)))
            self.said.emit("Pinned. Change the board or its rules, and compare.")
        else:
            self.said.emit(f"{MOST_PINS} variants can be pinned. Unpin one under Compare.")
        self.open(LENGTH)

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

    def _analysis_of(self, board: RaceBoard) -> RaceAnalysis:
        """Bends are paint, so what has been worked out holds, and only its board is renewed."""
        for known in (self.committed, self.analysis):
            if same_but_for_bends(known.board, board):
                known.board = board
                return known
        return at_once(board)

    def _ask_exact(self) -> Question[RaceAnalysis] | None:
        lines = self.lines() if self.page == LENGTH and not self.previewing else ()
        shown = [self.committed, *(line.analysis for line in lines)]
        return next((Question(solved, table) for table in shown if table.quick), None)

    def _take_exact(self, exact: RaceAnalysis) -> None:
        if exact.players == self.board.players and same_but_for_bends(exact.board, self.board):
            exact.board = self.board
            self.analysis = self.analysis if self.previewing else exact
            self.committed = exact
        self._tables.keep(exact)
        self.refresh()

    def _trial_question(self) -> Question[Simulated] | None:
        return Question(simulated, *trial) if (trial := self.trial) else None

    def _ask_trial(self) -> Question[Simulated] | None:
        return self._trial_question() if self.page == LENGTH else None

    def _take_trial(self, played: Simulated) -> None:
        self._played = (self._trials.answered, played)
        self.refresh()

    def _toggle_among(self, square: int) -> None:
        self.among = self.picked ^ {square}
        self.refresh()


def _traps(analysis: RaceAnalysis) -> Squares:
    """A well is meant to be there, and says so itself."""
    if analysis.board.has_choices:
        return NOTHING
    return frozenset(analysis.trap_squares) - frozenset(analysis.board.wells)
