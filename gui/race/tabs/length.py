"""Length: how long a game lasts."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox

from core.race.analysis import RaceAnalysis
from core.race.minutes import on_average, pace
from core.race.rules.throws import deals_through
from core.race.text.describe import if_put_back
from core.words import count, duration, if_simulated, number, percent
from gui.kit.commands import Command, Entries, Submenu, keep_filled
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import Choice, Number, flat_button, holding, label, menu_button, row
from gui.model.figure import Figure, Headline
from gui.model.live import Question
from gui.race.figures.headline import deadlocks_at_table, headlines
from gui.race.figures.length_tables import CURVES
from gui.race.figures.lengths import Lengths, lines_figure
from gui.race.figures.lines import Measured
from gui.race.figures.settings import Measure, Trial
from gui.race.model import LENGTH, RaceModel
from gui.race.model.analyses import simulated
from gui.race.tabs.pins import pin_commands
from gui.workspace.panel import Panel
from gui.workspace.simulation import save_log

_MEASURES = {"rounds": "In rounds", "minutes": "In minutes", "turns": "In turns alone"}
_GAMES = {games: f"{games:,} games" for games in (100, 10_000, 1_000_000)}


class LengthPanel(Panel[RaceModel]):
    title = LENGTH

    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        show = model.show_length
        self.curve: Choice = Choice("What to draw", CURVES, lambda: show(curve=self.curve.value()))
        self.measure: Choice = Choice(
            "Measured in", _MEASURES, lambda: show(measure=self.measure.value(), marker=None)
        )
        self.compare = menu_button("Compare")
        keep_filled(self.compare.menu(), self._comparisons)
        self.simulate = QCheckBox("Simulate")
        self.games = Choice("How many", _GAMES, self._choose_trial)
        self.games.choose(Trial.games)
        self.seed = Number("Seed", 0, 999_999_999, Trial.seed, self._choose_trial)
        self.simulate.clicked.connect(self._choose_trial)
        log = flat_button("CSV log…", self._save_log)
        self._trial = holding(row(self.games, "Seed", self.seed, None, log, gap=6))
        self.add_controls(row(self.curve, self.measure, None, self.compare), self._trial)
        self.facts = label(role="muted", wrap=True)
        self.facts.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.body.insertWidget(1, self.facts)
        self.pane.as_table.toggled.connect(self._show_facts)
        self.dimmed.connect(self.facts.setDisabled)
        self._show_facts()
        self.pane.add_tool(self.simulate)
        self.axes = menu_button("Axes")
        keep_filled(self.axes.menu(), self._axes)
        self.pane.add_tool(self.axes)
        self.pane.marked.connect(lambda x: show(marker=x))

    def sync(self) -> None:
        view = self.model.length
        self.curve.choose(view.curve)
        self.measure.choose(view.measure)
        self._trial.setVisible(view.trial is not None)

    def headline(self) -> Question[Headline]:
        model, board = self.model, self.model.analysis.board
        if model.length.measure == "turns" and (board.has_choices or deals_through(board)):
            return Question(headlines, model.lines()[0].analysis)  # simulated, as the chart is
        return Question(headlines_in, model.analysis, model.length.measure, model.can_simulate)

    def question(self) -> Question[Figure]:
        model = self.model
        return Question(lines_figure, model.lines(), model.length, model.played)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self._show_facts()

    def explain(self, reason: str) -> None:
        super().explain(reason)
        self._show_facts()

    def source(self) -> Callable[[], Figure] | None:
        """A saved picture has no headline over it, so it carries the facts."""
        make = super().source()
        return make and (lambda: _standing_alone(make()))

    def _show_facts(self) -> None:
        figure = self.pane.figure
        facts = figure.facts if isinstance(figure, Lengths) else ""
        is_wanted = bool(facts) and self.pane.as_table.isChecked()
        self.facts.setVisible(is_wanted)
        if is_wanted:
            self.facts.setText(facts)

    def _comparisons(self) -> Entries:
        pins = pin_commands(self.model, self)
        if self.model.length.measure == "turns":
            return pins
        return [Submenu("Numbers of Players", self._numbers_of_players), None, *pins]

    def _numbers_of_players(self) -> Entries:
        board = self.model.board
        drawn = frozenset(self.model.length.tables(board))
        every = frozenset(range(1, board.most_players + 1))

        def draw(tables: frozenset[int]) -> None:
            self.model.show_length(players=frozenset() if tables == {board.players} else tables)

        return [
            *(
                Command(count(n, "Player"), partial(draw, drawn ^ {n}), checked=n in drawn)
                for n in sorted(every)
            ),
            None,
            Command("All", partial(draw, every)),
            Command("Only This Board's", partial(draw, frozenset())),
        ]

    def _axes(self) -> Entries:
        view, show = self.model.length, self.model.show_length
        return [
            Command("Logarithmic Length", lambda: show(log_x=not view.log_x), checked=view.log_x),
            Command("Logarithmic Chance", lambda: show(log_y=not view.log_y), checked=view.log_y),
            None,
            Command("Scroll on the chart or an axis to zoom", list, enabled=False),
        ]

    def _choose_trial(self) -> None:
        trial = Trial(self.games.value(), self.seed.whole())
        self.model.show_length(trial=trial if self.simulate.isChecked() else None)

    def _save_log(self) -> None:
        if trial := self.model.trial:
            save_log(self, self.model.jobs, partial(simulated, *trial))


def headlines_in(
    analysis: RaceAnalysis, measure: Measure, timed: bool = True
) -> Iterator[Headline]:
    """A first word on a large board, or a warning that has no length in it, stands as it is."""
    for usual in headlines(analysis, timed):
        deadlocks = usual.warning and deadlocks_at_table(analysis.board) and bool(analysis.ended)
        if measure == "rounds" or not usual.third or (usual.warning and not deadlocks):
            yield usual
        elif measure == "turns":
            yield _alone(analysis) if analysis.turns.certain else _stuck_alone(analysis, usual)
        elif deadlocks:
            time = on_average(analysis)
            main = f"{duration(time.minutes, 1)} when it ends"
            yield replace(usual, main=main + if_simulated(time.games))
        else:
            yield _timed(analysis)


def _stuck_alone(analysis: RaceAnalysis, usual: Headline) -> Headline:
    main = f"Alone, only {percent(analysis.finish_probability)} of games end"
    return Headline(main, "A pawn can be left with no way on", usual.third, True)


def _alone(analysis: RaceAnalysis) -> Headline:
    turns = analysis.turns
    table = f"With {analysis.players} players, {number(analysis.rounds.mean)} rounds on average."
    by = f"9 in 10 games end by turn {number(turns.percentile(90) or math.nan, 0)}"
    by += if_put_back(analysis.board)
    return Headline(
        f"{number(turns.mean)} turns alone on average", by, table if analysis.players > 1 else ""
    )


def _timed(analysis: RaceAnalysis) -> Headline:
    its = Measured.of(analysis, "minutes")
    by, players = its.percentile(90), count(analysis.players, "player")
    within = f"9 in 10 games are over within {duration(by or math.nan, 1)}"
    return Headline(
        f"{duration(analysis.minutes, 1)} on average{if_simulated(analysis.rounds.games)}",
        within + if_simulated(its.length.games),
        f"That is {number(analysis.rounds.mean)} rounds for {players}, at {pace(analysis.board)}.",
    )


PAGES = (LengthPanel,)


def _standing_alone(figure: Figure) -> Figure:
    return figure.with_facts() if isinstance(figure, Lengths) else figure
