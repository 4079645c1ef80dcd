"""My game: the chance of winning from the position on the board, and what to do in it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from core.board import MAX_PLAYERS
from core.monopoly.board.parts import MAX_MONEY
from core.monopoly.board.trades import Trade
from core.monopoly.playing.watching import debtor_in
from core.words import abridged, one_line
from gui.charts.pane import Veil
from gui.kit.paint import RIGHT, TOP_LEFT
from gui.kit.theme import GAP, MARGIN
from gui.kit.widgets import (
    Number,
    OneLine,
    column,
    divider,
    flat_button,
    holding,
    label,
    row,
    set_role,
)
from gui.model.figure import Figure
from gui.model.live import Question
from gui.monopoly.figures.advice import Advised, Line, advice_figures, bid_figure, trade_figures
from gui.monopoly.model import MY_GAME, MonopolyModel
from gui.workspace.panel import Panel

_MOST_LINES = 10
_AXES_HEIGHT, _BAR_HEIGHT = 140, 13  # the least; the words scroll before the chart is squeezed
_SETTING_UP = (
    "Choose a player in the middle and click their deeds, or Shift-click for a group. "
    "Click a colour band for houses, and drag the pawns."
)
_ASKING = "Click an unowned deed for the most to bid, or owned deeds to weigh a trade."
_MORE_SETTING_UP = "Right-click a deed for its owner, houses and mortgage."
_TRADING = "A deed takes the colour of whoever would get it. Right-click it to choose another."


class MyGamePanel(Panel[MonopolyModel]):
    title = MY_GAME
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
        self.spend.setSpecialValueText("any sum")
        self.spend.setToolTip("The most to build with. With 0, whatever can be raised.")
        self._building = holding(row(None, "Spend", self.spend, gap=6))
        self._payments = _Payments(model)
        self._how = label(role="muted", wrap=True)
        modes = column(row(*self._modes.values(), gap=2), None)
        self.add_controls(top := row(modes, None, self._building, self._payments), self._how)
        top.setStretch(1, 0)
        for place in (2, 3):
            top.setStretch(place, 1)
        self.advice = _Lines(model)
        self.body.insertWidget(1, self.advice)
        self.body.insertWidget(2, divider())
        self.body.setStretchFactor(self.advice, 5)
        self.pane.add_tool(flat_button("Clear the position", self._clear))
        self.dimmed.connect(self.advice.veil.draw)

    def sync(self) -> None:
        game, position = self._game, self._game.position
        for asking, mode in self._modes.items():
            mode.setChecked(asking == game.asking)
        # How to begin is said in the page, and once begun only in the status bar.
        has_begun = game.marked if game.asking else any(each.owns for each in position.players)
        self._how.setText(_ASKING if game.asking else _SETTING_UP)
        self._how.setHidden(bool(has_begun))
        self.hint = _MORE_SETTING_UP
        if has_begun:
            setting_up = f"{_SETTING_UP} {_MORE_SETTING_UP}"
            self.hint = _TRADING if game.trade else _ASKING if game.asking else setting_up
        self._building.setHidden(bool(game.marked))
        self._payments.sync()
        self.body.setStretchFactor(self.pane, 10 if game.trade else 4)  # twice the bars
        self.spend.show_currency(self.model.board.currency)
        self.spend.show_value(game.spend or 0)

    def question(self) -> Question[Figure]:
        game, model = self._game, self.model
        played = model.play.game
        if played and played.has_people and (debtor := debtor_in(played)):
            return Question(self.no_figure, f"{debtor} has a debt to settle first, under Play.")
        if played and played.has_people and played.now.ending:
            return Question(self.no_figure, f"The game is over. {played.now.ending}.")
        shared = model.committed, model.terms, model.games, game.seat
        if game.trade:
            return Question(trade_figures, *shared, game.trade)
        if game.bid is not None:
            return Question(bid_figure, *shared, game.bid)
        return Question(advice_figures, *shared, game.spend)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        if isinstance(figure, Advised):
            self.pane.setMinimumHeight(_AXES_HEIGHT + _BAR_HEIGHT * min(len(figure.bars), 10))
            self.advice.present(figure)

    def source(self) -> Callable[[], Figure] | None:
        if not (find := super().source()):
            return None
        return lambda: figure.captioned() if isinstance(figure := find(), Advised) else figure

    def explain(self, reason: str) -> None:
        super().explain(reason)
        self.advice.present(None)

    def _limit(self) -> None:
        self._game.spend = self.spend.number() or None
        self.model.refresh()

    def _clear(self) -> None:
        self.model.document.edit("Clear the position", partial(replace, position=None))


class _Payments(QWidget):
    """What each party to a trade pays the last of them. That can state any flow of cash."""

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__()
        self._model, self._game = model, model.my_game
        self._rows = []
        for place in range(1, MAX_PLAYERS):
            name = "Cash paid" if place == 1 else f"Cash paid by party {place}"
            who, cash = OneLine("muted"), Number(name, -MAX_MONEY, MAX_MONEY, 0, self._pay, 2, 50)
            who.setAlignment(RIGHT)
            cash.setToolTip("A negative sum goes the other way.")
            (line := row(who, cash, gap=6)).setStretch(0, 1)
            self._rows.append((holding(line), who, cash))
        self.setLayout(column(*(line for line, _, _ in self._rows), gap=4))

    def sync(self) -> None:
        game, parties = self._game, self._parties()
        names = [one_line(game.position.name(seat), 10) for seat in parties]
        self.setVisible(bool(parties))
        for place, (line, who, cash) in enumerate(self._rows):
            line.setVisible(place < len(parties) - 1)
            if game.trade and place < len(parties) - 1:
                who.setText(f"{names[place]} pays {names[-1]}")
                cash.show_currency(self._model.board.currency)
                cash.show_value(-game.trade.cash_to(parties[place]))

    def _parties(self) -> list[int]:
        parties = self._game.trade.parties(self._game.position) if self._game.trade else []
        return sorted(parties, key=lambda seat: seat != self._game.seat)

    def _pay(self) -> None:
        if trade := self._game.trade:
            *payers, payee = self._parties()
            paid = [cash.number() for _, _, cash in self._rows[: len(payers)]]
            gets = zip([*payers, payee], [*(-amount for amount in paid), sum(paid)], strict=True)
            cash = sorted((seat, amount) for seat, amount in gets if amount)
            self._game.weigh(replace(trade, cash=tuple(cash)))


class _Lines(QScrollArea):
    """The steps, and fainter notes. An offer can be taken up, to be weighed and haggled over."""

    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._game, self._offers = model.my_game, dict[int, Trade]()
        self.setWidget(page := QWidget())
        for part in (page, self.viewport()):
            part.setAutoFillBackground(False)
        self._rows = [
            (label(role="strong"), label(wrap=True), flat_button("Weigh", partial(self._weigh, n)))
            for n in range(_MOST_LINES)
        ]
        for number, words, weigh in self._rows:
            weigh.setProperty("role", "link")
            number.setAlignment(TOP_LEFT)
            number.setFixedWidth(18)
            words.setAlignment(TOP_LEFT)
            words.setMinimumWidth(1)
        lines = [row(*parts, gap=4) for parts in self._rows]
        for line in lines:
            line.setStretch(1, 1)
        page.setLayout(layout := column(*lines, None, gap=6))
        layout.setContentsMargins(MARGIN, GAP, MARGIN, 0)
        self.veil = Veil(self)
        self.present(None)

    def present(self, figure: Advised | None) -> None:
        lines = figure.lines if figure else ()
        self._offers = {line: each.offer for line, each in enumerate(lines) if each.offer}
        for line, (number, words, weigh) in enumerate(self._rows):
            each = lines[line] if line < len(lines) else Line("")
            said = f"{each.number}." if each.number else "", each.words
            for widget, text in zip((number, words), said, strict=True):
                widget.setText(abridged(text, 400))
                widget.setVisible(bool(text))
            set_role(words, "muted" if each.is_note else "")
            weigh.setVisible(line in self._offers)

    def _weigh(self, line: int) -> None:
        self._game.weigh(self._offers[line])


PAGES = (MyGamePanel,)
