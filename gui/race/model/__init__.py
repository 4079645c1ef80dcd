"""The state of the window for a race board."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.playing.game import PlayedGame
from core.playing.prompt import Answer, Option
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard, edits
from core.race.drawing.bends import same_but_for_bends, steadied
from core.race.playing.referee import RaceReferee
from core.race.rules.placing import placed
from core.race.text import describe
from core.shortening import Limit
from core.words import one_line, sentence
from gui.model.document import Document
from gui.model.figure import NOTHING, Figure, Squares
from gui.model.jobs import Jobs
from gui.model.live import Feed, Question
from gui.model.model import THIS_GAME, Model
from gui.model.overlay import NamedFigures, Overlay
from gui.race.figures import overlays
from gui.race.figures.headline import deadlocks_at_table
from gui.race.figures.lengths import Simulated, lines_figure
from gui.race.figures.lines import Line, lines_for
from gui.race.figures.pictures import Pictures
from gui.race.figures.settings import MOST_PINS, LengthView, MatrixView, Pin, Trial
from gui.race.figures.strategy import choice_overlay
from gui.race.model.analyses import Analyses, at_once, simulated, solved, warmed_up
from gui.race.model.host import RaceHost
from gui.race.model.moves import LegalMove, Moves
from gui.race.model.palette import Palette
from gui.race.model.selection import Selection
from gui.race.model.solving import Solving

WHERE, LENGTH, BEST_MOVE = "Where a pawn is", "Length", "Best move"


class RaceModel(Model[RaceBoard, RaceAnalysis]):
    overlay_names = {  # noqa: RUF012
        "position": "Where after n turns",
        "visits": "Visits to each square",
        "to-go": "Turns still to go",
        "shortest": "The shortest game",
        "choices": "The best choice on each square",
    }
    page_overlays = {WHERE: "position", BEST_MOVE: "choices"}  # noqa: RUF012
    paste_hint = "To fill squares with words, click the first square and then paste."

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs, at_once, RaceHost())
        self._analyse, document.complete = self._analysis_of, steadied
        self.selection, self.palette = Selection(document, self), Palette(self)
        self.moves = Moves(self)
        self.solving = Solving(jobs, self.refresh, self.play.judge_afresh)
        self.length, self.matrix = LengthView(), MatrixView()
        self.limit = Limit(20) if self.board.has_choices else Limit(10, nearly_always=True)
        self.longer = self.same_scale = False
        self._analyses, self._opened = Analyses(), self.board
        self._played: tuple[Question[Simulated] | None, Simulated] | None = None
        self.after, self.among = 10, NOTHING  # where a pawn is after so many turns, among these
        self.moves.picked.connect(self._make_move)
        self.moves.carried.connect(lambda seat, start, end: self.place_pawn(seat, end, start))
        self.palette.changed.connect(self._leave_play_to_edit)
        self.selection.changed.connect(self.selected)
        self.clicked.connect(self._toggle_among)
        self.live.add(
            Feed(lambda: Question(_traps, self.analysis), lambda traps: self.mark(trapped=traps))
        )
        self.live.add(Feed(self._ask_exact, self._take_exact), "Sharpening the figures")
        self.can_simulate = False  # at once, with no wait for the compiled code
        self.live.add(Feed(self._ask_warm_up, self._take_warm_up), "Simulating")
        self._trials = self.live.add(Feed(self._ask_trial, self._take_trial), "Simulating")

    @property
    def picking_squares(self) -> bool:
        return self.page == WHERE

    @property
    def picked(self) -> Squares:
        track = range(self.board.rules.start, self.board.squares + 1)
        return frozenset(square for square in self.among if square in track)

    def starts(self) -> tuple[int, ...]:
        return tuple(
            square for pawns in placed(self.board, self.board.players, None) for square in pawns
        )

    @property
    def pawns_placed(self) -> bool:
        return bool(self.play.game and not self.play.game.is_untouched)

    def refresh(self) -> None:
        if self.is_on_play:
            self.moves.offer(list(self._lit_moves()))
        else:
            self.moves.end_play()
        super().refresh()

    def overlays_offered(self) -> Mapping[str, str]:
        board = self.board
        lacking = ["position", "to-go", "shortest"] if board.has_choices else []
        if board.pawns > 1 or not (board.next or board.dice_to_choose):
            lacking.append("choices")
        return {name: words for name, words in self.overlay_names.items() if name not in lacking}

    def overlay_question(self, name: str) -> Question[Overlay]:
        if name == "position":
            asked = self.after, self.picked, self.same_scale
            return Question(overlays.position_overlay, self.analysis, *asked)
        if name == "choices":
            return Question(choice_overlay, self.board)
        plain = {
            "visits": overlays.visits_overlay,
            "to-go": overlays.to_go_overlay,
            "shortest": overlays.shortest_overlay,
        }
        return Question(plain[name], self.analysis)

    def place_pawn(self, seat: int, square: int, source: int | None = None) -> None:
        """Move by hand the seat's pawn that stands on `source`, or else its hindmost."""

        def correction(game: PlayedGame) -> Answer:
            assert isinstance(game.referee, RaceReferee)
            return game.referee.with_pawn_moved(game.now, seat, source, square)

        if self.page != BEST_MOVE:
            self.open(THIS_GAME)
        self.play.correct(correction)

    def give_turn(self, seat: int) -> None:
        self.play.correct(lambda _: {"turn": seat})

    def figures(self) -> NamedFigures:
        played, tables = self.played, self._analyses.for_a_worker()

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
        lines = lines_for(self.analysis, self.length, self._analyses.of)
        if self.previewing and len(lines) == 1:
            before = lines_for(self.committed, self.length, self._analyses.of)[0].analysis
            return (*lines, Line("Before", before, "muted", "ghost"))
        return lines

    @property
    def trial(self) -> tuple[RaceAnalysis, Trial] | None:
        """The games to simulate, and their table."""
        if not (trial := self.length.trial):
            return None
        return self._analyses.of(self.board, self.length.tables(self.board)[0]), trial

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
        return f"{one_line(name, 36)} {taken + 1}" if taken else one_line(name, 36)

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

    def _lit_moves(self) -> dict[LegalMove, Option]:
        game, lit = self.play.game, self.lit_options()
        seat = game.steps[self.play.shown_step].seat if game and lit else 0
        return {LegalMove(seat, *each.squares, label): each for each, label in lit if each.squares}

    def _make_move(self, move: LegalMove) -> None:
        if option := self._lit_moves().get(move):
            self.choose(option)

    def _leave_play_to_edit(self) -> None:
        if self.is_on_play and self.palette.tool != "move":
            tool = self.palette.tool
            self.open(LENGTH)
            self.palette.take(tool)

    def _analysis_of(self, board: RaceBoard) -> RaceAnalysis:
        """Bends are paint, so what has been worked out holds, and only its board is renewed."""
        for known in (self.committed, self.analysis):
            if same_but_for_bends(known.board, board):
                known.board = board
                return known
        return at_once(board)

    def _ask_exact(self) -> Question[RaceAnalysis] | None:
        if self.is_on_play:  # where it would hold up the game's own chances
            return None
        lines = self.lines() if self.page == LENGTH and not self.previewing else ()
        shown = [self.committed, *(line.analysis for line in lines)]
        return next((Question(solved, table) for table in shown if table.quick), None)

    def _take_exact(self, exact: RaceAnalysis) -> None:
        if exact.players == self.board.players and same_but_for_bends(exact.board, self.board):
            exact.board = self.board
            self.analysis = self.analysis if self.previewing else exact
            self.committed = exact
        self._analyses.keep(exact)
        self.refresh()

    def _ask_warm_up(self) -> Question[bool] | None:
        is_needed = not self.can_simulate and deadlocks_at_table(self.board)
        return Question(warmed_up, self.committed) if is_needed else None

    def _take_warm_up(self, is_warm: bool) -> None:
        self.can_simulate = is_warm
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
