"""House rules: whole games by the board's rules, against games by others."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from core.monopoly.board import MonopolyBoard
from core.monopoly.games import POLICY, Terms, compare_rules
from core.monopoly.pieces import MAX_MONEY, MonopolyRules
from gui.kit.theme import MARGIN
from gui.kit.widgets import Number, column, holding, label, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly import whole_games
from gui.monopoly.model import HOUSE_RULES, MonopolyModel
from gui.workspace.form import Section
from gui.workspace.panel import Panel

_GAMES = 1500


class WholeGamesPanel(Panel[MonopolyModel]):
    slow_task = "Playing whole games"

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.reserve = Number("Cash reserve", 0, MAX_MONEY, 200, model.refresh, 2, 50)
        self.cap = Number("Cap in rounds", 1, 100_000, 300, model.refresh, step=50)
        self.seed = Number("Seed", 0, 999_999_999, 1, model.refresh)
        fields = row("Keep", self.reserve, "Stop at round", self.cap, "Seed", self.seed, gap=6)
        terms = holding(column(label(POLICY, "small", wrap=True), fields))
        folded = Section("How the games are played", terms, folded=True)
        folded.setContentsMargins(MARGIN, 0, MARGIN, 6)
        self.body.addWidget(folded)

    def terms(self) -> Terms:
        return Terms(self.reserve.number(), self.cap.whole(), self.seed.whole())


class HouseRulesPanel(WholeGamesPanel):
    title = HOUSE_RULES

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        rules = model.board.rules
        self.pot = QCheckBox("Free Parking pot")
        self.pot.setChecked(not rules.parking_pot)
        self.pot.toggled.connect(model.refresh)
        self.salary = Number("Salary", 0, MAX_MONEY, rules.salary, model.refresh, 2, 50)
        self.cash = Number(
            "Starting cash", 0, MAX_MONEY, rules.starting_cash, model.refresh, 2, 100
        )
        self.add_controls(row(self.pot, None, "Salary", self.salary, "Cash", self.cash, gap=6))

    def question(self) -> Question[Figure]:
        rules = replace(
            self.model.board.rules,
            parking_pot=self.pot.isChecked(),
            salary=self.salary.number(),
            starting_cash=self.cash.number(),
        )
        return Question(_compared, self.model.board, rules, self.terms())


def _compared(board: MonopolyBoard, rules: MonopolyRules, terms: Terms) -> Iterator[Figure]:
    for tallies in compare_rules(board, rules, board.position, _GAMES, terms):
        yield whole_games.rules_figure(tallies, terms.cap)


PAGES = (HouseRulesPanel,)
