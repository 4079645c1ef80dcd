"""My game: the chance of winning from the position on the board, and what to do in it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from core.monopoly.board.parts import MAX_MONEY
from core.monopoly.board.trades import Trade
from core.words import abridged
from gui.charts.pane import Veil
from gui.kit.paint import TOP_LEFT
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import Choice, Number, flat_button, holding, label, row
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.figures.advice import Advised, Line, advice_figures, bid_figure, trade_figures
from gui.monopoly.model import MY_GAME, MonopolyModel
from gui.workspace.panel import Panel

_MOST_LINES = 10
_SETTING_UP = (
    "Choose a player in the middle and click their deeds, or Shift-click for a group. "
    "Click a colour band for houses, and drag the pawns."
)
_ASKING = "Click an unowned deed for the most to bid.\nClick owned deeds to weigh a trade."


class MyGamePanel(Panel[MonopolyModel]):
    title = MY_GAME
    hint = "Right-click a deed for its owner, houses and mortgage, or a player for their turn."
    slow_task = "Playing it out"

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._game = game = model.my_game
        self._modes = {
            asking: flat_button(text, partial(game.use_clicks, asking))
            for asking, text in ((False, "Set up"), (True, "Bid or trade"))
        }
        for mode in self._modes.values():
            mode.setCheckable(True)
        self.spend = Number("Most to spend", 0, MAX_MONEY, 0, self._limit, 2, 50)
        self.spend.lineEdit().returnPressed.connect(self._limit)  # it may be just the cash shown
        self.partner = Choice("Trade with", {}, self._haggle)
        self.cash = Number("Cash paid", -MAX_MONEY, MAX_MONEY, 0, self._haggle, 2, 50)
        self.cash.setToolTip("What the chosen player pays. A negative sum is paid to them.")
        self.partner.setMaximumWidth(110)
        self._building = holding(row("Build with", self.spend, gap=6))
        self._trading = holding(row("Pay", self.partner, self.cash, gap=6))
        self._how = label(role="small", wrap=True)
        self._how.setAlignment(TOP_LEFT)
        self._how.setFixedHeight(32)
        top = row(*self._modes.values(), None, self._building, self._trading, gap=2)
        self.add_controls(top, self._how)
        self.advice = _Lines(model)
        self.body.insertWidget(1, self.advice)
        self.body.setStretchFactor(self.pane, 3)
        self.pane.add_tool(flat_button("Clear the position", self._clear))
        self.dimmed.connect(self.advice.veil.draw)

    def sync(self) -> None:
        game, position = self._game, self._game.position
        for asking, mode in self._modes.items():
            mode.setChecked(asking == game.asking)
        self._how.setText(_ASKING if game.asking else _SETTING_UP)
        self._building.setHidden(bool(game.marked))
        self._trading.setVisible(bool(game.trade))
        self.body.setStretchFactor(self.advice, 2 if game.trade else 3)  # two bars a player
        for box in (self.spend, self.cash):
            box.show_currency(self.model.board.currency)
        self.spend.show_value(
            position.players[game.seat].cash if game.spend is None else game.spend
        )
        if trade := game.trade:
            self.partner.offer({s: position.name(s) for s in position.solvent if s != game.seat})
            paid = [seat for seat, _ in trade.cash] + trade.parties(position)
            self.partner.choose(next(seat for seat in paid if seat != game.seat))
            self.cash.show_value(-trade.cash_to(game.seat))

    def question(self) -> Question[Figure]:
        game, model = self._game, self.model
        shared = model.committed, model.terms, model.games, game.seat
        if game.trade:
            return Question(trade_figures, *shared, game.trade)
        if game.bid is not None:
            return Question(bid_figure, *shared, game.bid)
        return Question(advice_figures, *shared, game.spend)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self.advice.present(figure if isinstance(figure, Advised) else None)

    def source(self) -> Callable[[], Figure] | None:
        if not (find := super().source()):
            return None
        return lambda: figure.captioned() if isinstance(figure := find(), Advised) else figure

    def explain(self, reason: str) -> None:
        super().explain(reason)
        self.advice.present(None)

    def _limit(self) -> None:
        self._game.spend = self.spend.number()
        self.model.refresh()

    def _haggle(self) -> None:
        if trade := self._game.trade:
            payment = self._game.seat, self.partner.value(), self.cash.number()
            self._game.weigh(trade.with_payment(*payment))

    def _clear(self) -> None:
        self.model.document.edit("Clear the position", partial(replace, position=None))


class _Lines(QScrollArea):
    """The advice in words. An offer can be taken up, to be weighed and haggled over."""

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._game, self._offers = model.my_game, dict[int, Trade]()
        self.setWidget(page := QWidget())
        for part in (page, self.viewport()):
            part.setAutoFillBackground(False)
        grid = QGridLayout(page)
        grid.setContentsMargins(MARGIN, 4, MARGIN, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(5)
        grid.setColumnMinimumWidth(0, 16)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(_MOST_LINES, 1)
        self._rows = [
            (label(role="strong"), label(wrap=True), flat_button("Weigh", partial(self._weigh, n)))
            for n in range(_MOST_LINES)
        ]
        for line, (topic, words, weigh) in enumerate(self._rows):
            topic.setAlignment(TOP_LEFT)
            words.setAlignment(TOP_LEFT)
            words.setMinimumWidth(1)
            grid.addWidget(topic, line, 0)
            grid.addLayout(row(words, weigh), line, 1)
        self.veil = Veil(self)
        self.present(None)

    def present(self, figure: Advised | None) -> None:
        lines = figure.lines if figure else ()
        self._offers = {line: each.offer for line, each in enumerate(lines) if each.offer}
        for line, (topic, words, weigh) in enumerate(self._rows):
            each = lines[line] if line < len(lines) else Line("")
            said = f"{each.number}." if each.number else "", each.words
            for widget, text in zip((topic, words), said, strict=True):
                widget.setText(abridged(text, 400))
                widget.setVisible(bool(text))
            weigh.setVisible(line in self._offers)

    def _weigh(self, line: int) -> None:
        self._game.weigh(self._offers[line])


PAGES = (MyGamePanel,)
