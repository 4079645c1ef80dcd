"""My game: the position, a trade, the next turn, and what to buy."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from core.board import MAX_PLAYERS
from core.errors import require
from core.monopoly import positions
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import Terms, Trade, judge_trade, traded
from core.monopoly.pieces import MAX_MONEY
from core.monopoly.positions import owner_of, players_of, position_of
from core.words import listed
from gui.kit.widgets import Choice, Number, OneLine, flat_button, label, row
from gui.model.figure import NOTHING, Bars, Figure, Headline, Squares
from gui.model.live import Question
from gui.monopoly import figures, headlines, whole_games
from gui.monopoly.house_rules_tab import WholeGamesPanel
from gui.monopoly.inspector import add_money
from gui.monopoly.model import NEXT_TURN, POSITION, TRADE, MonopolyModel
from gui.monopoly.values_tab import RentPanel
from gui.workspace.form import Bind, Form
from gui.workspace.panel import Panel

_TOOLS = {
    "deed": "Give or take back a deed",
    "group": "Give a whole group",
    "build": "Add a house",
    "sell": "Remove a house",
    "mortgage": "Mortgage, or lift it",
    "token": "Place the token",
}


def _seat_names(board: MonopolyBoard) -> dict[int, str]:
    return {seat: f"Player {seat + 1}" for seat in range(len(players_of(board)))}


def _deed_names(board: MonopolyBoard, squares: Squares) -> list[str]:
    """A whole group goes by its own name."""
    whole = {group for group, members in board.members.items() if squares >= set(members)}
    deeds = [board.deeds[square] for square in sorted(squares)]
    return list(dict.fromkeys(deed.group if deed.group in whole else deed.name for deed in deeds))


def _trade_flows(board: MonopolyBoard, trade: Trade | None) -> Bars:
    before = position_of(board)
    return whole_games.flows_figure(
        board, before, traded(board, before, trade) if trade else before
    )


class PositionPanel(Panel[MonopolyModel]):
    title = POSITION
    hint = "Choose a player and what a click does, then click squares on the board."

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.seat = Choice("Player", {}, self.model.refresh)
        self.tool = Choice("A click on the board will", _TOOLS)
        self._form = form = Form(self.model.document)
        form.number(
            "At the table", Bind(lambda b: len(players_of(b)), positions.with_seats), 2, MAX_PLAYERS
        )
        form.add(
            "Setting up", self.seat, Bind(_seat_names, lambda board, _: board), self.seat.offer
        )
        cash = Bind(
            lambda b: players_of(b)[self.seat.value()].cash,
            lambda b, cash: positions.with_player(b, self.seat.value(), cash=cash),
        )
        add_money(form, "Cash", cash)
        form.add("A click will", self.tool, cash, lambda _: None)
        self.add_controls(form)
        self.pane.add_tool(flat_button("Clear", self._clear))
        model.clicked.connect(self._use_tool)

    def sync(self) -> None:
        self._form.sync()

    def question(self) -> Question[Figure]:
        return Question(_trade_flows, self.model.analysis.board, None)

    def headline(self) -> Question[Headline]:
        return Question(headlines.position, self.model.analysis)

    def _clear(self) -> None:
        self.model.document.edit("Clear position", lambda board: replace(board, position=None))

    def _use_tool(self, square: int) -> None:
        if not self.is_open:
            return
        seat, tool = self.seat.value(), self.tool.value()
        changes: dict[str, Callable[[MonopolyBoard], MonopolyBoard]] = {
            "deed": lambda b: positions.with_owner(
                b, square, None if owner_of(b, square) == seat else seat
            ),
            "group": lambda b: positions.with_group_owner(b, square, seat),
            "build": partial(positions.with_buildings, square=square, more=1),
            "sell": partial(positions.with_buildings, square=square, more=-1),
            "mortgage": partial(positions.with_mortgage_toggled, square=square),
            "token": partial(positions.with_token, seat=seat, square=square),
        }
        refusal = self.model.document.edit(_TOOLS[tool], changes[tool])
        self.model.said_at.emit(square, refusal or "")


class TradePanel(WholeGamesPanel):
    """Shows the exact rents at once, then plays the position out with and without the trade."""

    title = TRADE
    hint = "Click the deeds that change hands."

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._squares = model.board.squares
        self.first = Choice("First trader", {}, model.refresh)
        self.second = Choice("Second trader", {}, model.refresh)
        self.cash = Number(
            "Cash paid by the first trader", -MAX_MONEY, MAX_MONEY, 0, model.refresh, 2, 50
        )
        self.cash.setToolTip("Cash that the first trader pays. A negative sum is paid to them.")
        self._gives, self._takes = OneLine(), OneLine()
        lines = row(self.first, self._gives, "and pays", self.cash), row(self.second, self._takes)
        for line in lines:
            line.setStretch(1, 1)
        self.add_controls(*lines)
        model.clicked.connect(self._toggle)

    def sync(self) -> None:
        board = self.model.board
        if board.squares != self._squares:  # the deeds are remembered by where they lie
            self._squares, self.model.on_offer = board.squares, NOTHING
        self.first.offer(_seat_names(board))
        self.second.offer(
            {seat: name for seat, name in _seat_names(board).items() if seat != self.first.value()}
        )
        self.cash.setPrefix(board.currency)
        trade = self.trade()
        self.model.on_offer = trade.gives | trade.takes
        for words, squares in ((self._gives, trade.gives), (self._takes, trade.takes)):
            names = _deed_names(board, squares)
            words.setText(f"gives {listed(names)}" if names else "gives no deeds")
        self.model.marked.emit()

    def trade(self) -> Trade:
        seats, players = (self.first.value(), self.second.value()), players_of(self.model.board)
        gives, takes = (self.model.on_offer & players[seat].owns.keys() for seat in seats)
        return Trade(*seats, frozenset(gives), frozenset(takes), self.cash.number())

    def question(self) -> Question[Figure]:
        return Question(_judged, self.model.board, self.trade(), self.terms())

    def _toggle(self, square: int) -> None:
        if not self.is_open:
            return
        if owner_of(self.model.board, square) in (self.first.value(), self.second.value()):
            self.model.on_offer ^= {square}
            self.model.refresh()
        else:
            self.model.said_at.emit(square, "Neither trader owns this")


def _judged(board: MonopolyBoard, trade: Trade, terms: Terms) -> Iterator[Figure]:
    owned = any(player.owns for player in players_of(board))
    require(owned, "Nobody owns a deed yet. Set up the position first.")
    proposed = trade.gives or trade.takes or trade.cash
    yield (rents := _trade_flows(board, trade if proposed else None))
    for judgement in judge_trade(board, position_of(board), trade, terms) if proposed else ():
        yield whole_games.trade_figure(judgement, rents)


class BudgetPanel(RentPanel):
    title = "Budget"
    draw, say = figures.budget_figure, headlines.budget
    has_level = False

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.budget = Number(
            "Budget", 0, MAX_MONEY, self.model.board.rules.starting_cash, self.model.refresh, 2, 100
        )
        self.options.insertLayout(0, row("To spend", self.budget))

    def arguments(self) -> tuple[object, ...]:
        return (self.budget.number(),)


class NextPanel(RentPanel):
    title = NEXT_TURN
    draw, say = figures.next_figure, headlines.next_turn
    has_unit = False
    hint = "Click the square from which the turn starts."

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self.jailed, self._hint = QCheckBox("As a prisoner"), label("Click a square", "muted")
        self.jailed.toggled.connect(self._choose_side)
        self.options.addWidget(self.jailed)
        self.options.addWidget(self._hint)

    def sync(self) -> None:
        super().sync()
        on_jail = self.model.square == self.model.analysis.board.jail
        self.jailed.setVisible(on_jail)
        self._hint.setHidden(on_jail)

    def arguments(self) -> tuple[object, ...]:
        return self.model.next_turn

    def _choose_side(self, jailed: bool) -> None:
        self.model.as_prisoner = jailed
        self.model.refresh()


PAGES = (PositionPanel, TradePanel, NextPanel, BudgetPanel)
