"""Length: how long a game lasts."""

from functools import partial

from core.files.examples import example, example_names
from core.files.imports import Imported, read_files
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.words import count
from gui.kit.choosers import choose_to_open
from gui.kit.commands import Command, Entries, keep_filled
from gui.kit.widgets import Choice, Number, OneLine, label, literal, menu_button, row
from gui.model.figure import Figure, Headline
from gui.model.live import Feed, Question
from gui.race import lengths
from gui.race.headline import headlines
from gui.race.lengths import VIEWS, Other
from gui.race.model import LENGTH, RaceModel
from gui.race.players import players_figure
from gui.race.samples import sample_figures
from gui.workspace.panel import Panel
from gui.workspace.simulation import Simulation, SimulationPanel


class LengthPanel(Panel[RaceModel]):
    title = LENGTH

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self.view = Choice("What to draw", VIEWS, model.refresh)
        self.who = Choice("For whom", {}, model.refresh)
        others = menu_button("Compare")
        keep_filled(others.menu(), self._others)
        self.add_controls(row(self.view, self.who, None, others))
        self.share = Number(
            "Share of games", 0, 100, 90, self.model.refresh, decimals=4, step=5, suffix="%"
        )
        self.turn = Number("By turn or round", 0, 1e15, 30, self.model.refresh)
        self.by, self.done = OneLine("strong"), OneLine("strong")
        self.by_unit = label(role="muted")
        self.share.setFixedWidth(72)
        self.turn.setFixedWidth(64)
        line = row(self.share, "end", self.by, self.by_unit, self.turn, self.done, gap=5)
        line.setStretch(2, 2)
        line.setStretch(5, 1)
        self.add_controls(line)
        model.live.add(
            Feed(self._look_up, self._answer, lambda _: self._answer(("", "")), self._dim_answer)
        )

    @property
    def players(self) -> int:
        return 1 if self.who.value() == "alone" else self.model.board.players

    def sync(self) -> None:
        table = count(self.model.board.players, "player")
        self.who.offer({"table": table, "alone": "One player alone", "all": "1 to 8 players"})
        self.by_unit.setText(f"Over by {lengths.unit_of(self.players)}")

    def headline(self) -> Question[Headline]:
        return Question(headlines, self.model.analysis)

    def question(self) -> Question[Figure]:
        model, view, players = self.model, self.view.value(), self.players
        if self.who.value() == "all":
            return Question(players_figure, model.analysis, view)
        if model.rival:
            return Question(lengths.comparison_figure, model.analysis, model.rival, view, players)
        before = [Other("Before", model.committed, ghost=True)] if model.previewing else []
        return Question(lengths.length_figure, model.analysis, view, players, before)

    def _look_up(self) -> Question[tuple[str, str]] | None:
        asked = self.players, self.share.value(), self.turn.whole()
        return Question(lengths.look_up, self.model.analysis, *asked) if self.is_open else None

    def _answer(self, words: tuple[str, str]) -> None:
        self.by.setText(words[0])
        self.done.setText(words[1])

    def _dim_answer(self, stale: bool) -> None:
        self.by.setEnabled(not stale)
        self.done.setEnabled(not stale)

    def _others(self) -> Entries:
        races = [b for b in map(example, example_names()) if isinstance(b, RaceBoard)]
        return [
            Command("Pin This Board", self.model.pin),
            *(Command(literal(board.title), partial(self._compare, board)) for board in races),
            Command("A File…", self._open),
            Command("Nothing", partial(self.model.compare_with, None)),
        ]

    def _open(self) -> None:
        if paths := choose_to_open(self, "Compare with"):
            self.model.jobs.once("Reading", lambda: read_files(paths), self._read)

    def _read(self, found: Imported) -> None:
        if not isinstance(found.board, RaceBoard):
            self.model.jobs.failed.emit("Only another race board can be laid over this one.")
            return
        self._compare(found.board)
        self.model.said.emit(" ".join(found.assumed))

    def _compare(self, board: RaceBoard) -> None:
        self.model.compare_with(Other(board.title, RaceAnalysis(board)))


class SimulatedPanel(SimulationPanel[RaceModel]):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model, "games", (100, 10_000, 1_000_000))

    def headline(self) -> Question[Headline]:
        return Question(headlines, self.model.analysis)

    def simulation(self) -> Simulation:
        return sample_figures, (self.model.committed, self.amount.value(), self.seed.whole())


PAGES = (LengthPanel, SimulatedPanel)
