"""House rules: how long a game lasts from the opening, and what each rule does to that."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gui.kit.widgets import Choice, label, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.figures import whole_games
from gui.monopoly.model import MonopolyModel
from gui.workspace.panel import Panel


class _GamesPanel(Panel[MonopolyModel]):
    slow_task = "Playing whole games"
    draw: Callable[..., Iterator[Figure]]

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.timed = Choice("Length in", {True: "In time", False: "In rounds"}, self._choose)
        note = label("To play by a rule, set it under House rules on the left.", "small")
        self.add_controls(row(note, None, self.timed))

    def sync(self) -> None:
        self.timed.choose(self.model.timed)

    def question(self) -> Question[Figure]:
        model = self.model
        opening = replace(model.board, players=model.seats, position=None, name="", notes="")
        return Question(type(self).draw, opening, model.terms, model.games, model.timed)

    def _choose(self) -> None:
        self.model.timed = self.timed.value()
        self.model.refresh()


class EachRulePanel(_GamesPanel):
    title = "Each rule"
    draw = whole_games.rule_figures


class LengthPanel(_GamesPanel):
    title = "Length"
    draw = whole_games.length_figures


PAGES = (EachRulePanel, LengthPanel)
