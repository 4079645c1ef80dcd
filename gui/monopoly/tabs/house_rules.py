"""House rules: how long a family's game lasts from the opening, and how to change that."""

from collections.abc import Callable, Iterator
from dataclasses import replace as changed

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.monopoly.advice.shorten import FAMILY, GAMES, shorten
from core.monopoly.board import MonopolyBoard
from core.monopoly.simulation.series import Terms
from core.monopoly.simulation.styles.catalogue import READINESS, STYLES
from core.shortening import Advice, Limit
from gui.kit.widgets import Choice, label, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.figures import whole_games
from gui.monopoly.model import MonopolyModel
from gui.workspace.panel import Panel
from gui.workspace.time_page import TimePanel


def _family(model: MonopolyModel) -> Terms:
    return changed(model.terms, styles=FAMILY.styles, readiness=model.readiness)


class _Trading(QWidget):
    """How readily the family trades, which all the pages share."""

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__()
        self._model = model
        options = {readiness: readiness for readiness in reversed(READINESS)}
        self._choice = Choice("The family trades", options, self._choose)
        note = label("This is a model: no real family was measured.", "small", wrap=True)
        line = row("The family trades", self._choice, note)
        line.setStretch(2, 1)
        self.setLayout(line)
        self.setToolTip(f"<p>{STYLES['family'].about}</p>")

    def sync(self) -> None:
        self._choice.choose(self._model.readiness)

    def _choose(self) -> None:
        self._model.readiness = self._choice.value()
        self._model.refresh()


class MonopolyTimePanel(TimePanel[MonopolyModel]):
    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._trading = _Trading(model)
        self.add_controls(self._trading)

    def search(self, board: MonopolyBoard, limit: Limit) -> Question[Advice]:
        model = self.model
        return Question(shorten, board, limit, _family(model), min(model.games, GAMES))

    def sync(self) -> None:
        super().sync()
        self._trading.sync()


class _GamesPanel(Panel[MonopolyModel]):
    slow_task = "Playing whole games"
    draw: Callable[..., Iterator[Figure]]

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._trading = _Trading(model)
        self.add_controls(self._trading)
        self.timed = Choice("Length in", {True: "In time", False: "In rounds"}, self._choose)
        self.pane.add_tool(self.timed)

    def sync(self) -> None:
        self._trading.sync()
        self.timed.choose(self.model.timed)

    def question(self) -> Question[Figure]:
        model = self.model
        opening = replace(model.board, players=model.seats, position=None, name="", notes="")
        return Question(type(self).draw, opening, _family(model), model.games, model.timed)

    def _choose(self) -> None:
        self.model.timed = self.timed.value()
        self.model.refresh()


class EachRulePanel(_GamesPanel):
    title = "Each rule"
    hint = "To play by a rule, choose it under Add a house rule on the left."
    draw = whole_games.rule_figures


class LengthPanel(_GamesPanel):
    title = "Length"
    draw = whole_games.length_figures


PAGES = (MonopolyTimePanel, EachRulePanel, LengthPanel)
