"""The window's contents for a race board."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QWidget

from core.race import edits
from core.race.analysis import RaceAnalysis
from core.race.board import Again, Miss, RaceBoard
from core.race.describe import noun
from core.race.play import play
from core.story import Story
from core.words import signed
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.widgets import run_dialog
from gui.model.document import Document
from gui.model.figure import Headline
from gui.model.jobs import Jobs
from gui.model.live import Feed, Question
from gui.model.overlay import Overlay
from gui.race import overlays, panels, tables
from gui.race.dialogs import JumpDialog, SizeDialog
from gui.race.editor import RaceEditor
from gui.race.game import RACE
from gui.race.headline import early_headline
from gui.race.inspector import RaceInspector
from gui.race.lengths import Other
from gui.race.selection import Selection
from gui.workspace.workspace import Workspace

_LARGE = 1000  # squares


class Placement(NamedTuple):
    squares: tuple[int, ...]
    first: int  # the seat that rolls next


def _change(before: RaceAnalysis, after: RaceAnalysis) -> float:
    return math.inf if math.isinf(after.turns.mean) else after.turns.mean - before.turns.mean


class RaceWorkspace(Workspace[RaceAnalysis]):
    game = RACE
    panel_kinds = (
        panels.LengthPanel,
        panels.PlayersPanel,
        tables.JumpsPanel,
        tables.ChangesPanel,
        panels.RaceGamePanel,
        panels.RaceSimulationPanel,
        panels.WherePanel,
        panels.ComparePanel,
        panels.MatrixPanel,
    )
    overlay_names = {  # noqa: RUF012
        "position": "Where after n turns",
        "visits": "Visits to each square",
        "to-go": "Turns still to go",
        "shortest": "The shortest game",
    }
    hint = "Drag between two squares to add a ladder or a chute. Drag an end to move it."
    paste_hint = "To fill squares with words, click the first square and then paste."
    view: RaceEditor

    def __init__(self, document: Document, jobs: Jobs) -> None:
        self.selection = Selection(document, document)
        self.rival: Other | None = None
        self._placed: Placement | None = None
        self._change = math.nan
        super().__init__(document, jobs)
        self._change_feed = Feed(
            self._pose_change, self._show_change, lambda _: None, lambda _: None
        )
        self.live.feeds.insert(0, self._change_feed)

    @property
    def board(self) -> RaceBoard:
        return self.selection.board

    @property
    def picking_squares(self) -> bool:
        return isinstance(self.panel, panels.WherePanel)

    @property
    def change(self) -> float:
        """What the previewed board does to the mean turns alone, or nan until that is known."""
        return math.nan if self._change_feed.stale or not self._change_feed.wanted else self._change

    def change_words(self, change: float) -> str:
        if math.isinf(change):
            return "The game may never end" if change > 0 else "Now it is sure to end"
        return "" if math.isnan(change) else f"{signed(change, 2)} turns alone"

    @staticmethod
    def new_board(parent: QWidget) -> RaceBoard | None:
        dialog = SizeDialog(parent, "New race board", "Create", RaceBoard(squares=100))
        return dialog.board if run_dialog(dialog) else None

    def make_view(self) -> RaceEditor:
        return RaceEditor(self)

    def make_inspector(self) -> RaceInspector:
        return RaceInspector(self.document, self.selection)

    def early_headline_question(self) -> Question[Headline] | None:
        large = self.analysis.board.squares > _LARGE
        return Question(early_headline, self.analysis) if large else None

    def overlay_question(self, name: str) -> Question[Overlay] | None:
        if name == "position":
            panel = self.panels.get(panels.WherePanel.title)
            if not isinstance(panel, panels.WherePanel):
                return None
            return Question(
                overlays.position_overlay, self.analysis, panel.after.whole(), panel.among
            )
        plain = {
            "visits": overlays.visits_overlay,
            "to-go": overlays.to_go_overlay,
            "shortest": overlays.shortest_overlay,
        }
        return Question(plain[name], self.analysis)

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

    def author(self, seed: int) -> Callable[[], Story]:
        return Question(play, self.board, seed, *self.placement)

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
        if not isinstance(self.panel, panels.RaceGamePanel):
            self.open_panel(panels.PlayersPanel.title)
            assert isinstance(self.panel, panels.PlayersPanel)
            self.panel.view.choose("seats")
            self.refresh()
        self.said.emit("Play goes on from where the pawns stand.")

    def place_pawns(self, squares: tuple[int, ...] | None, first: int = 0) -> None:
        self._placed = Placement(squares, first) if squares else None
        self.playback.clear()

    def pin(self) -> None:
        self.compare_with(Other("Pinned board", self.settled))

    def compare_with(self, other: Other | None) -> None:
        self.rival = other
        self.open_panel(panels.ComparePanel.title)

    def paste(self, text: str) -> bool:
        """With a square selected, lines of words fill the squares from there on."""
        square, lines = self.selection.square, text.strip("\r\n").splitlines()
        if not square:
            return False
        self.document.edit(
            "Paste text on squares", lambda board: edits.with_labels(board, square, lines)
        )
        return True

    def commands(self) -> Sequence[Command | None]:
        selection = self.selection
        return [
            Command("&Add Ladder or Chute…", self.ask_for_jump, "Ctrl+J"),
            Command("&Write on This Square", lambda: self.inspector.edit_field("Text"), "F2"),
            Command("&Flip", selection.flip, "Ctrl+Shift+F"),
            Command("&Lock or Unlock", selection.toggle_lock, "Ctrl+L"),
            Command("&Delete\tDel", selection.delete),
            Command("&Select All Jumps", lambda: selection.select(self.board.jumps), "Ctrl+A"),
            None,
            Command("&Resize…", self._resize, "Ctrl+R"),
            Command("D&esign…", self.design, "Ctrl+D"),
            None,
            Command("&Pin to Compare", self.pin, "Ctrl+K"),
            Command("Send Pawns &Home", lambda: self.place_pawns(None)),
        ]

    def tools(self) -> Sequence[Command]:
        return [Command("Design…", self.design)]

    def menu_on(self, square: int | None) -> Entries:
        entries: list[Command | Submenu | None] = []
        if jumps := self.selection.jumps:
            lock = "Unlock" if all(jump.locked for jump in jumps) else "Lock"
            entries += [
                Command("Flip", self.selection.flip),
                Command(lock, self.selection.toggle_lock),
                Command("Delete", self.selection.delete),
                None,
            ]
        if square is not None and square < self.board.squares:
            seats = range(self.board.players)
            pawns = [
                Command(f"Player {seat + 1}", partial(self.place_pawn, seat, square))
                for seat in seats
            ]
            entries += [Submenu("Put a Pawn Here", lambda: pawns)]
        if square and square < self.board.squares:
            now = self.board.special_on(square)
            entries += [Command(f"Add a Jump from {square}…", partial(self.ask_for_jump, square))]
            entries.append(Command("Paste as Text from Here", partial(self._paste_words, square)))
            for text, kind in (("Miss a Turn", Miss), ("Roll Again", Again)):
                special = None if isinstance(now, kind) else kind(square)
                change = partial(edits.with_special, square=square, special=special)
                entries.append(
                    Command(
                        text,
                        partial(self.document.edit, f"Change square {square}", change),
                        checked=special is None,
                    )
                )
        return [*entries, None, Command("Fit the Board", self.view.fit)]

    def ask_for_jump(self, square: int | None = None) -> None:
        dialog = JumpDialog(self, self.board, square or self.selection.square or 2)
        if run_dialog(dialog):
            jump = dialog.jump
            name = f"Add {noun(self.board, jump.is_ladder)} from {jump.source} to {jump.to}"
            self.document.edit(name, lambda board: edits.with_jumps(board, new=[jump]))
            self.selection.select([jump])

    def design(self) -> None:
        from gui.race.design import DesignDialog  # loaded late, for a quick start

        dialog = DesignDialog(self)
        if run_dialog(dialog) and (best := dialog.best):
            self.document.edit("Design", lambda _: best.board)
            self.view.setFocus()

    def _paste_words(self, square: int) -> None:
        """For text such as sums, which a plain paste would read as jumps."""
        self.selection.select([], square)
        self.paste(QApplication.clipboard().text())

    def _resize(self) -> None:
        dialog = SizeDialog(self, "Resize the board", "Resize", self.board)
        if run_dialog(dialog):
            self.document.edit("Resize board", lambda _: dialog.board)

    def _pose_change(self) -> Question[float] | None:
        return Question(_change, self.settled, self.analysis) if self.view.drag else None

    def _show_change(self, change: float) -> None:
        self._change = change
        self.view.tell_change()
