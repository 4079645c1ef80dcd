"""The page "We have so many minutes". A game supplies the search; all else is the same for any."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from core.board import HouseRule
from core.house_rules import as_printed, played_by
from core.shortening import Advice, Limit, Plan
from core.words import one_line, sentence
from gui.charts.table import Index
from gui.export.print_dialog import PrintDialog
from gui.export.slips import slips
from gui.kit import theme
from gui.kit.paint import LEFT, TOP_LEFT, height_of, pen, saved, shape, smooth, write
from gui.kit.widgets import Choice, Number, flat_button, row
from gui.model.figure import Figure, Headline, Table
from gui.model.live import Question
from gui.model.plans import Plans, headline_of, plans_figure
from gui.workspace.offers import Offer, OfferList, OfferPanel
from gui.workspace.panel import M

_HOW_OFTEN = {False: "on average", True: "9 times in 10"}
_TIME_WIDTH = 114


class TimePanel(OfferPanel[M]):
    """A subclass gives `search`. The time that is wanted is the model's `limit`."""

    title = "Fit the time"
    slow_task = "Looking for house rules"

    def __init__(self, model: M) -> None:
        self.plans = PlanList()
        super().__init__(model, self.plans)
        self._asked_of = model.board
        self.minutes = Number("Minutes", 0.1, 100_000, model.limit.minutes, self._choose, 1)
        self.minutes.setFixedWidth(72)
        self.often = Choice("How often", _HOW_OFTEN, self._choose)
        self.often.choose(model.limit.nearly_always)
        self.add_controls(row("We have", self.minutes, "minutes,", self.often, None))
        self.body.insertSpacing(1, 6)
        self.slip = flat_button("Print a slip for the box…", self._print)
        self.slip.setEnabled(False)
        self.pane.add_tool(self.slip)

    def search(self, board: Any, limit: Limit) -> Question[Advice]:
        """A question whose answers are advice that grows."""
        raise NotImplementedError

    @property
    def advice(self) -> Advice | None:
        figure = self.pane.figure
        return figure.advice if isinstance(figure, Plans) else None

    def sync(self) -> None:
        """The answers stay while one is in use, so that another can be tried in its place."""
        board, advice = self.model.board, self.advice
        if not (advice and self._still_holds(advice)):
            self._asked_of = board
        elif board.house_rules != self.plans.in_use and not self.feed.stale:
            self._show(advice)

    def question(self) -> Question[Figure]:
        return Question(_figures, self.search(self._asked_of, self.model.limit))

    def headline(self) -> Question[Headline] | None:
        advice, shown = self.advice, self.model.document.shown
        plan = advice and self.is_previewing and advice.plan_with(shown.house_rules)
        return Question(headline_of, advice, plan) if plan else None

    def present(self, figure: Figure) -> None:
        assert isinstance(figure, Plans) and figure.advice
        self._show(figure.advice)

    def offers(self) -> list[Offer]:
        return [
            Offer(plan.words, partial(played_by, rules=plan.rules)) for plan in self.plans.plans
        ]

    def _still_holds(self, advice: Advice) -> bool:
        board = self.model.board
        is_listed = advice.plan_with(board.house_rules) is not None
        same_box = all(_is_same_box(each, board) for each in (advice.printed.board, self._asked_of))
        return self.feed.answered == self.question() and is_listed and same_box

    def _plan_in_use(self, advice: Advice) -> Plan | None:
        rules = self.model.board.house_rules
        return advice.plan_with(rules) if rules else None

    def _show(self, advice: Advice) -> None:
        in_use = self._plan_in_use(advice)
        self.plans.advice, self.plans.in_use = advice, self.model.board.house_rules
        self.slip.setEnabled(bool(in_use or advice.offered))
        super().present(plans_figure(advice, in_use))

    def _choose(self) -> None:
        self.model.limit = Limit(self.minutes.value(), self.often.value())
        self.model.refresh()

    def _print(self) -> None:
        """Print a slip for the rules in use, or else one for each offer."""
        if not (advice := self.advice) or self.feed.stale:
            return
        in_use = self._plan_in_use(advice)
        plans = [in_use] if in_use else list(advice.plans or advice.offered)
        dialog = PrintDialog(
            self, "A slip for the box", lambda setup: {"slips": slips(advice, plans, setup)}
        )
        dialog.run(self.model.jobs, f"{self.model.board.title} house rules")


def _is_same_box(one: Any, other: Any) -> bool:
    return bool(one.name == other.name and as_printed(one).plays_like(as_printed(other)))


def _figures(search: Question[Advice]) -> Iterator[Plans]:
    return (plans_figure(advice, advice.in_use) for advice in search.answers())


class PlanList(OfferList):
    """Each row is a card. `in_use` is the board's house rules."""

    def __init__(self) -> None:
        super().__init__("House rules")
        self.advice: Advice | None = None
        self.in_use: tuple[HouseRule, ...] = ()
        self.setItemDelegate(_Card(self))
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().sectionResized.connect(self.resizeRowsToContents)

    @property
    def plans(self) -> Sequence[Plan]:
        return self.advice.listed if self.advice else ()

    def remark_on(self, plan: Plan) -> str:
        shortfall = plan.shortfall(self.advice.limit) if self.advice and plan.rules else ""
        return sentence(shortfall) or "Click to use"

    def small_print_of(self, plan: Plan) -> str:
        """It leaves out what the headline says of the printed game."""
        is_said = self.advice and plan.caveats == self.advice.printed.caveats
        caveats = "" if is_said else sentence(plan.caveats)
        return ". ".join(filter(None, [caveats, plan.dependence]))

    def present(self, table: Table) -> None:
        rows = [[f"{plan.words}: {plan.time}"] for plan in self.plans]
        super().present(Table(table.columns[:1], rows, table.links, table.method))
        self.resizeRowsToContents()


class _Line(NamedTuple):
    words: str
    face: QFont
    colour: str
    height: float


def _lines(plan: Plan, small_print: str, width: float) -> list[_Line]:
    rules = [rule.words for rule in plan.rules] or ["As printed, with no house rules"]
    lines = [(one_line(words, 200), theme.font(13), "text") for words in rules]
    if small_print:
        lines.append((small_print, theme.font(11), "muted"))
    return [_Line(*line, height_of(line[0], line[1], width) + 2) for line in lines]


class _Card(QStyledItemDelegate):
    def __init__(self, owner: PlanList) -> None:
        super().__init__(owner)
        self._list = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        words = _room_for_words(_card(QRectF(0, 0, self._list.columnWidth(0), 100)))
        plan = self._list.plans[index.row()]
        lines = _lines(plan, self._list.small_print_of(plan), max(words.width(), 100))
        return QSize(200, 24 + max(round(sum(line.height for line in lines)), 42))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        plan, colours = self._list.plans[index.row()], theme.current()
        in_use, card = plan.has(self._list.in_use), _card(option.rect.toRectF())
        pointed = option.state & (
            QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver
        )
        with saved(painter):
            painter.fillRect(option.rect, colours.colour("surface"))  # over the selection
            smooth(painter)
            edge = pen(colours.colour("accent" if pointed or in_use else "line"))
            shape(painter, colours.colour("wash" if in_use else "surface"), edge)
            painter.drawRoundedRect(card, 8, 8)
            left = card.adjusted(12, 0, _TIME_WIDTH - card.width(), 0)
            time = str(plan.time) if plan.time.minutes < math.inf else "May stall"
            state = "In use" if in_use else self._list.remark_on(plan)
            ink = colours.colour("text")
            write(painter, left.translated(0, -8), time, theme.font(18, True), ink, LEFT)
            ink = colours.colour("accent" if pointed or in_use else "muted")
            write(painter, left.translated(0, 12), state, theme.font(11, in_use), ink, LEFT)
            room = _room_for_words(card)
            lines = _lines(plan, self._list.small_print_of(plan), room.width())
            room.setTop(card.center().y() - sum(line.height for line in lines) / 2 + 1)
            for line in lines:
                ink = colours.colour(line.colour)
                write(painter, room, line.words, line.face, ink, TOP_LEFT, wrap=True)
                room.setTop(room.top() + line.height)


def _card(row: QRectF) -> QRectF:
    return row.adjusted(4.5, 4.5, -16.5, -3.5)


def _room_for_words(card: QRectF) -> QRectF:
    return card.adjusted(_TIME_WIDTH + 6, 0, -8, 0)
