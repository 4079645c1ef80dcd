"""The race panels that are a few controls over one figure."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, QTimer
from PySide6.QtWidgets import QCheckBox

from core.files.examples import example, example_names
from core.files.imports import Imported, read_files
from core.race.analysis import MAX_AFTER, RaceAnalysis
from core.race.board import RaceBoard
from core.race.play import RaceStory
from core.race.simulate import simulate
from core.words import count
from gui.kit.choosers import choose_to_open
from gui.kit.commands import Command, Entries, keep_filled
from gui.kit.widgets import (
    Choice,
    Number,
    OneLine,
    button,
    flat_button,
    label,
    literal,
    menu_button,
    row,
    slider,
)
from gui.model.figure import NOTHING, Figure
from gui.model.live import Feed, Question
from gui.race import figures, lengths, samples
from gui.race.lengths import VIEWS, Other
from gui.race.players import players_figure, seats_figure
from gui.race.replay import Replay
from gui.workspace.panel import GamePanel, Panel
from gui.workspace.simulation import Simulation, SimulationPanel

if TYPE_CHECKING:
    from gui.race.workspace import RaceWorkspace


class RacePanel(Panel):
    space: "RaceWorkspace"


class _LengthControls(RacePanel):
    def build(self) -> None:
        self.view = Choice("What to draw", VIEWS, self.refresh)
        self.who = Choice("For whom", {}, self.refresh)

    def sync(self) -> None:
        players = self.space.board.players
        self.who.offer({False: count(players, "player"), True: "One player alone"})
        self.who.setVisible(players > 1)

    @property
    def players(self) -> int:
        return 1 if self.who.value() else self.space.board.players


class LengthPanel(_LengthControls):
    title = "Length"

    def build(self) -> None:
        super().build()
        self.add_controls(row(self.view, self.who, None))
        self.share = Number(
            "Share of games", 0, 100, 90, self.refresh, decimals=4, step=5, suffix="%"
        )
        self.turn = Number("By turn or round", 0, 1e15, 30, self.refresh)
        self.by, self.done = OneLine("strong"), OneLine("strong")
        self.by_unit = label(role="muted")
        self.share.setFixedWidth(72)
        self.turn.setFixedWidth(64)
        line = row(self.share, "end", self.by, self.by_unit, self.turn, self.done, gap=5)
        line.setStretch(2, 2)
        line.setStretch(5, 1)
        self.add_controls(line)
        self.space.live.feeds.append(
            Feed(self._look_up, self._answer, lambda _: self._answer(("", "")), self._dim)
        )

    def sync(self) -> None:
        super().sync()
        self.by_unit.setText(f"Over by {lengths.unit_of(self.players)}")

    def question(self) -> Question[Figure]:
        space = self.space
        others = (
            [] if space.analysis is space.settled else [Other("Before", space.settled, ghost=True)]
        )
        others += [space.rival] if space.rival else []
        return Question(
            lengths.length_figure, space.analysis, self.view.value(), self.players, others
        )

    def _look_up(self) -> Question[tuple[str, str]] | None:
        if self.space.panel is not self:
            return None
        return Question(
            lengths.look_up,
            self.space.analysis,
            self.players,
            self.share.value(),
            self.turn.whole(),
        )

    def _answer(self, words: tuple[str, str]) -> None:
        self.by.setText(words[0])
        self.done.setText(words[1])

    def _dim(self, stale: bool) -> None:
        self.by.setEnabled(not stale)
        self.done.setEnabled(not stale)


class PlayersPanel(RacePanel):
    title = "Players"

    def build(self) -> None:
        views = {"seats": "Who wins"} | {
            view: f"{name}, 1 to 8 players" for view, name in VIEWS.items()
        }
        self.view = Choice("What to draw", views, self.refresh)
        self.view.choose("ending")
        self.first = Choice(
            "Who rolls next",
            {},
            lambda: self.space.place_pawns(self.space.starts(), self.first.value()),
        )
        self.home = flat_button("Pawns home", lambda: self.space.place_pawns(None))
        self.add_controls(row(self.view, self.first, None))
        self.pane.add_tool(self.home)

    def sync(self) -> None:
        self.first.offer(
            {seat: f"Player {seat + 1} rolls" for seat in range(self.space.board.players)}
        )
        self.first.choose(self.space.placement.first)
        for control in (self.first, self.home):
            control.setVisible(self.view.value() == "seats")

    def question(self) -> Question[Figure]:
        space = self.space
        if self.view.value() == "seats":
            return Question(seats_figure, space.analysis, *space.placement)
        return Question(players_figure, space.analysis, self.view.value())


class ComparePanel(_LengthControls):
    title = "Compare"

    def build(self) -> None:
        super().build()
        self.clear = flat_button("Clear", lambda: self.space.compare_with(None))
        others = menu_button("Another board")
        keep_filled(others.menu(), self._others)
        self.add_controls(
            row(button("Pin this board", self.space.pin), others, None, self.clear),
            row(self.view, self.who, None),
        )

    def sync(self) -> None:
        super().sync()
        self.clear.setEnabled(self.space.rival is not None)
        if not self.space.rival:
            self.feed.forget()
            self.pane.explain(
                "Pin this board and keep editing to see what changes, or lay another board over it."
            )

    def question(self) -> Question[Figure] | None:
        space = self.space
        if not space.rival:
            return None
        return Question(
            lengths.comparison_figure, space.analysis, space.rival, self.view.value(), self.players
        )

    def _others(self) -> Entries:
        boards = [
            board for name in example_names() if isinstance(board := example(name), RaceBoard)
        ]
        examples = [
            Command(literal(board.title), partial(self._compare, board)) for board in boards
        ]
        return [*examples, None, Command("A File…", self._open)]

    def _open(self) -> None:
        if paths := choose_to_open(self, "Compare with"):
            self.space.jobs.once("Reading", lambda: read_files(paths), self._read)

    def _read(self, found: Imported) -> None:
        if not isinstance(found.board, RaceBoard):
            self.space.jobs.failed.emit("Only another race board can be laid over this one.")
            return
        self._compare(found.board)
        self.space.said.emit(" ".join(found.assumed))

    def _compare(self, board: RaceBoard) -> None:
        self.space.compare_with(Other(board.title, RaceAnalysis(board)))


class WherePanel(RacePanel):
    title = "Lost pawn"
    hint = "Pick the turn, then click the squares on which the pawn may have stood."
    overlay = "position"

    def build(self) -> None:
        self.among = NOTHING
        self.after = Number("Turns", 0, MAX_AFTER, 10, self.refresh)
        self.scrubber = slider(
            "Turn slider", 100, 10, lambda: self.after.setValue(self.scrubber.value())
        )
        self.play = button("Play", self._toggle)
        self.clear = flat_button("Clear squares", lambda: self._choose(NOTHING))
        self._clock = QTimer(self, interval=220)
        self._clock.timeout.connect(self._advance)
        self.add_controls(row(self.play, self.scrubber, "After turn", self.after))
        self.pane.add_tool(self.clear)
        self.space.view.clicked.connect(lambda square: self._choose(self.among ^ {square}))

    def sync(self) -> None:
        self.among = frozenset(filter(self.space.view.art.squares.__contains__, self.among))
        self.space.view.chosen = self.among
        self.clear.setEnabled(bool(self.among))
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(max(self.space.board.squares, self.after.whole()))
            self.scrubber.setValue(self.after.whole())

    def question(self) -> Question[Figure]:
        return Question(
            figures.position_figure, self.space.analysis, self.after.whole(), self.among
        )

    def _choose(self, squares: frozenset[int]) -> None:
        self.among = squares
        self.refresh()
        self.space.view.update()

    def _toggle(self) -> None:
        if self._clock.isActive():
            self._clock.stop()
        else:
            self.after.setValue(self.after.whole() % self.scrubber.maximum())
            self._clock.start()
        self.play.setText("Pause" if self._clock.isActive() else "Play")

    def _advance(self) -> None:
        if self.space.panel is not self or self.after.whole() >= self.scrubber.maximum():
            self._toggle()
        elif self.space.live.settled:
            self.after.setValue(self.after.whole() + 1)


class MatrixPanel(RacePanel):
    title = "Matrix"
    hint = "Scroll on the matrix to zoom, drag to pan, and double-click to see all of it."

    def build(self) -> None:
        self.power = Number("Power", 1, MAX_AFTER, 1, self.refresh)
        self.jumps = QCheckBox("With jumps")
        self.jumps.setChecked(True)
        self.jumps.toggled.connect(self.refresh)
        self.add_controls(row("Power", self.power, self.jumps, None))

    def question(self) -> Question[Figure]:
        return Question(
            figures.matrix_figure, self.space.analysis, self.power.whole(), self.jumps.isChecked()
        )


class RaceGamePanel(GamePanel):
    hint = "Press Space to play, or drag the pawns to where yours stand."
    space: "RaceWorkspace"

    def build(self) -> None:
        super().build()
        self._replay: Replay | None = None
        self.view = Choice(
            "What to draw", {"chances": "Who is ahead", "placed": "Among all games"}, self.refresh
        )
        self.options.insertWidget(0, self.view)

    def question(self) -> Question[Figure] | None:
        playback = self.space.playback
        if not isinstance(playback.story, RaceStory):
            return None
        if not self._replay or self._replay.story is not playback.story:
            self._replay = Replay(self.space.settled, playback.story)
        placed = self.view.value() == "placed"
        return Question(
            self._replay.placed_figure if placed else self._replay.chances_figure, playback.done
        )


class RaceSimulationPanel(SimulationPanel):
    space: "RaceWorkspace"
    unit = "games"
    invitation = "Run plays many games and sets them against the exact distribution."

    def simulation(self) -> Simulation:
        analysis, games, seed = self.space.settled, self.amount.value(), self.seed.whole()
        return lambda log: (
            samples.sample_figure(analysis, sample)
            for sample in simulate(analysis, games, seed, log)
        )
