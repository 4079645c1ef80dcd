"""The panels that set up a position and play it out: for a trade, or under house rules."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from core.board import MAX_PLAYERS
from core.errors import BoardError, require
from core.monopoly import positions
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import POLICY, Terms, Trade, compare_rules, judge_trade, traded
from core.monopoly.pieces import MAX_MONEY
from core.monopoly.positions import owner_of, players_of, position_of
from core.words import listed
from gui.kit.theme import MARGIN
from gui.kit.widgets import Choice, Number, OneLine, button, flat_button, label, row, tell
from gui.model.figure import NOTHING, Bars, Figure, Headline, Squares
from gui.model.live import Question
from gui.monopoly import headlines, whole_games
from gui.monopoly.inspector import add_money
from gui.workspace.form import Bind, Form
from gui.workspace.panel import Panel, RunPanel

if TYPE_CHECKING:
    from gui.monopoly.workspace import MonopolyWorkspace

_TOOLS = {
    "deed": "Give or take back a deed",
    "group": "Give a whole group",
    "build": "Add a house",
    "sell": "Remove a house",
    "mortgage": "Mortgage, or lift it",
    "token": "Place the token",
}
_GAMES_FOR_RULES = 1500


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


class PositionPanel(Panel):
    space: "MonopolyWorkspace"
    title = "Position"
    hint = "Choose a player and what a click does, then click squares on the board."

    def build(self) -> None:
        self.seat = Choice("Player", {}, self.refresh)
        self.tool = Choice("A click on the board will", _TOOLS)
        self._form = form = Form(self.space.document)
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
        self.pane.add_tool(
            flat_button("On to a trade", partial(self.space.open_panel, TradePanel.title))
        )
        self.space.view.clicked.connect(self._use_tool)

    def sync(self) -> None:
        self._form.sync()

    def question(self) -> Question[Figure]:
        return Question(_trade_flows, self.space.analysis.board, None)

    def headline(self) -> Question[Headline]:
        return Question(headlines.position, self.space.analysis)

    def _clear(self) -> None:
        self.space.document.edit("Clear position", lambda board: replace(board, position=None))

    def _use_tool(self, square: int) -> None:
        if self.space.panel is not self:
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
        refusal = self.space.document.edit(_TOOLS[tool], changes[tool])
        self.space.view.say(self.space.view.centre_of(square), refusal or "", warn=True)


class _GamesPanel(RunPanel):
    space: "MonopolyWorkspace"

    def add_terms(self) -> None:
        self.reserve = Number("Cash reserve", 0, MAX_MONEY, 200, self.discard, 2, 50)
        self.cap = Number("Cap in rounds", 1, 100_000, 300, self.discard, step=50)
        for field in (self.reserve, self.cap, self.seed):
            field.setFixedWidth(72)
        self.add_controls(
            row("Players keep", self.reserve, "in cash; stop after round", self.cap, None, gap=6),
            row(
                button("Set up the position", partial(self.space.open_panel, PositionPanel.title)),
                None,
                "Seed",
                self.seed,
                self.go,
                gap=6,
            ),
        )
        policy = flat_button("How they play…", lambda: tell(self, "How the players play", POLICY))
        self.pane.add_tool(policy)
        note = label(
            "Players follow one simple policy, with no auctions or further trades.", "small"
        )
        note.setContentsMargins(MARGIN, 0, 0, 6)
        self.body.addWidget(note)

    def headline(self) -> Question[Headline]:
        return Question(headlines.position, self.space.analysis)

    def terms(self) -> Terms:
        return Terms(self.reserve.number(), self.cap.whole(), self.seed.whole())


class TradePanel(_GamesPanel):
    """Shows the exact rents at once; Run plays the position out with and without the trade."""

    title = "Trade"
    hint = "Click the deeds that change hands, then Run."

    def build(self) -> None:
        self.deeds: Squares = NOTHING
        self._squares = self.space.board.squares
        self._judging = False
        self.first = Choice("First trader", {}, self.discard)
        self.second = Choice("Second trader", {}, self.discard)
        self.cash = Number(
            "Cash paid by the first trader", -MAX_MONEY, MAX_MONEY, 0, self.discard, 2, 50
        )
        self.cash.setToolTip("Cash that the first trader pays. A negative sum is paid to them.")
        self._gives, self._takes = OneLine(), OneLine()
        lines = row(self.first, self._gives, "and pays", self.cash), row(self.second, self._takes)
        for line in lines:
            line.setStretch(1, 1)
        self.add_controls(*lines)
        self.add_terms()
        self.space.view.clicked.connect(self._toggle)

    def sync(self) -> None:
        board = self.space.board
        if board.squares != self._squares:  # the deeds are remembered by where they lie
            self._squares, self.deeds = board.squares, NOTHING
        self.first.offer(_seat_names(board))
        self.second.offer(
            {seat: name for seat, name in _seat_names(board).items() if seat != self.first.value()}
        )
        self.cash.setPrefix(board.currency)
        self.go.setEnabled(any(player.owns for player in players_of(board)))
        trade = self.trade()
        self.deeds = trade.gives | trade.takes
        for words, squares in ((self._gives, trade.gives), (self._takes, trade.takes)):
            names = _deed_names(board, squares)
            words.setText(f"gives {listed(names)}" if names else "gives no deeds")
        self.space.view.update()

    def trade(self) -> Trade:
        seats, players = (self.first.value(), self.second.value()), players_of(self.space.board)
        gives, takes = (self.deeds & players[seat].owns.keys() for seat in seats)
        return Trade(*seats, frozenset(gives), frozenset(takes), self.cash.number())

    def question(self) -> Question[Figure] | None:
        if self._judging:
            return None
        if not any(player.owns for player in players_of(self.space.board)):
            return Question(_no_deeds)
        return Question(
            _trade_flows,
            self.space.board,
            self.trade() if self.deeds or self.cash.value() else None,
        )

    def discard(self) -> None:
        if self._judging:
            super().discard()
            self._judging = False
            self.feed.forget()
        self.refresh()

    def start(self) -> None:
        board, trade, terms = self.space.board, self.trade(), self.terms()
        self._judging = True
        self.refresh()

        def work() -> Iterator[Figure]:
            require(
                trade.gives or trade.takes or trade.cash, "Click the deeds that change hands first."
            )
            rents = _trade_flows(board, trade)
            for judgement in judge_trade(board, position_of(board), trade, terms):
                yield whole_games.trade_figure(judgement, rents)

        self.run("Playing the trade out", work)

    def _toggle(self, square: int) -> None:
        if self.space.panel is not self:
            return
        if owner_of(self.space.board, square) in (self.first.value(), self.second.value()):
            self.deeds ^= {square}
            self.discard()
        else:
            self.space.view.say(
                self.space.view.centre_of(square), "Neither trader owns this", warn=True
            )


def _no_deeds() -> Figure:
    raise BoardError("Nobody owns a deed yet. Set up the position first.")


class HouseRulesPanel(_GamesPanel):
    title = "House rules"
    invitation = (
        "Run plays the saved position, or else a new game, by the board's rules and by these."
    )

    def build(self) -> None:
        rules = self.space.board.rules
        self.pot = QCheckBox("Free Parking pot")
        self.pot.setChecked(not rules.parking_pot)
        self.pot.toggled.connect(self.discard)
        self.salary = Number("Salary", 0, MAX_MONEY, rules.salary, self.discard, 2, 50)
        self.cash = Number("Starting cash", 0, MAX_MONEY, rules.starting_cash, self.discard, 2, 100)
        self.add_controls(row(self.pot, None, "Salary", self.salary, "Cash", self.cash, gap=6))
        self.add_terms()

    def start(self) -> None:
        board, terms = self.space.board, self.terms()
        rules = replace(
            board.rules,
            parking_pot=self.pot.isChecked(),
            salary=self.salary.number(),
            starting_cash=self.cash.number(),
        )
        self.run(
            "Comparing the rules",
            lambda: (
                whole_games.rules_figure(tallies, terms.cap)
                for tallies in compare_rules(board, rules, board.position, _GAMES_FOR_RULES, terms)
            ),
        )
