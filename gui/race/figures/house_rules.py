"""House rules for a time: as a figure, and as slips for the box."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from core.about import NAME
from core.files.tables import Row
from core.race.advice.shorten import Advice, Limit, Plan, shorten
from core.race.board import RaceBoard
from core.race.minutes import pace
from core.words import count, duration, number, one_line
from gui.export.drawing import Drawing
from gui.export.paper import INK, MM, MUTED, Flow, Setup
from gui.kit.paint import TOP_LEFT, height_of, pen, shape, write
from gui.kit.theme import font
from gui.model.figure import Bar, Bars, Headline, Key, Table, Unit, simulated_from

_SLIP_WIDTH, _PADDING = 125 * MM, 7 * MM


@dataclass(frozen=True, eq=False)
class Plans(Bars):
    """There is a bar and a row for each of the advice's `offered` plans."""

    advice: Advice | None = None


def plans_figures(board: RaceBoard, limit: Limit) -> Iterator[Plans]:
    return map(_figure, shorten(board, limit))


def _figure(advice: Advice) -> Plans:
    limit, board, bars = advice.limit, advice.now.board, []
    unit = Unit(f"Minutes, {limit.how_often}, at {pace(board)}", decimals=1)
    rows: list[Row] = []
    for plan in (*advice.offered, advice.now):
        words, minutes = ". ".join(rule.words for rule in plan.rules), plan.time.minutes
        note = number(minutes) + f" ({plan.caveats})" * bool(plan.caveats)
        squares = [jump.source for rule in plan.rules for jump in rule.ignores]
        bar = Bar.of(words or "As it is", minutes, "accent" if words else "faint", note, squares)
        bars.append(Bar(bar.name, bar.pieces, note, exact=limit.minutes))
        rows.append([bar.name, minutes, plan.caveats])
    links = [bar.pieces[0].squares for bar in bars]
    method = simulated_from(*(plan.time.games for plan in (*advice.offered, advice.now)))
    return Plans(
        f"House rules for {limit}",
        f"For {count(board.players, 'player')}, without moving a jump",
        Table([Unit("House rules"), unit, Unit("Note")], rows, links, method),
        unit,
        bars,
        [Key("The time that you have", "text", "tick")],
        advice,
        headline=_headline(advice),
    )


def _headline(advice: Advice) -> Headline:
    limit, now = advice.limit, advice.as_it_is
    if advice.now.meets(limit):
        time = duration(advice.now.time.minutes, 1)
        return Headline(f"It already fits: {time}", "No house rule is needed", now)
    if advice.plans:
        first = advice.plans[0]
        main = f"{duration(first.time.minutes, 1)} with {count(len(first.rules), 'house rule')}"
        return Headline(main, ". ".join(rule.words for rule in first.rules), now)
    if not advice.finished:
        # This stays on screen if the search is cancelled, so it must not say that it goes on.
        return Headline("No house rule found yet", f"To get it to {limit}", now)
    nearest = advice.nearest and advice.nearest.time.minutes
    second = "No house rule makes it shorter"
    if nearest and math.isfinite(nearest):
        second = f"The nearest that house rules get is {duration(nearest, 1)}"
    return Headline(f"{limit.minutes:,g} min is out of reach", second, now, warning=True)


def slips(advice: Advice, plans: list[Plan], setup: Setup) -> list[Drawing]:
    """One for each plan, to cut out."""
    flow, width = Flow(setup.size, f"House rules for {advice.now.board.title}"), _SLIP_WIDTH
    for plan in plans:
        lines = _slip_lines(advice, plan)
        heights = [height_of(line.text, line.face, width - 2 * _PADDING) for line in lines]
        room = flow.take(sum(heights) + sum(line.gap for line in lines) + 2 * _PADDING, 5 * MM)
        slip = QRectF(room.center().x() - width / 2, room.top(), width, room.height())
        flow.add(partial(_paint_slip, slip, lines, heights))
    return flow.pages()


@dataclass(frozen=True)
class _Line:
    text: str
    face: QFont
    gap: float
    muted: bool = False


def _slip_lines(advice: Advice, plan: Plan) -> list[_Line]:
    board, now = plan.board, advice.now.time.minutes
    before = f", instead of {duration(now, 1)}" if math.isfinite(now) else ""
    figures = (
        f"A game for {board.players} then takes {advice.limit.words_for(plan.time.minutes)}"
        f"{before}, at {pace(board)}"
        f"{f' ({plan.caveats})' * bool(plan.caveats)}. Worked out by {NAME}."
    )
    numbered = len(plan.rules) > 1
    return [
        _Line(one_line(board.title, 60), font(10), 1, muted=True),
        _Line(f"House rule{'s' * numbered} for a quicker game", font(17, True), 9),
        *(
            _Line(f"{f'{index}.  ' * numbered}{rule.words}.", font(13), 5)
            for index, rule in enumerate(plan.rules, 1)
        ),
        _Line("All the other rules stay as they are.", font(10), 9),
        _Line(figures, font(9), 0, muted=True),
    ]


def _paint_slip(slip: QRectF, lines: list[_Line], heights: list[float], painter: QPainter) -> None:
    shape(painter, None, pen(MUTED, 0.6, Qt.PenStyle.DashLine))
    painter.drawRect(slip)
    room = slip.adjusted(_PADDING, _PADDING, -_PADDING, 0)
    for line, height in zip(lines, heights, strict=True):
        write(painter, room, line.text, line.face, MUTED if line.muted else INK, TOP_LEFT, True)
        room.setTop(room.top() + height + line.gap)
