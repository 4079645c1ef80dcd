"""Slips for the box: house rules, and how long a game takes with them and as printed."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from core.about import NAME
from core.errors import require
from core.shortening import Advice, Limit, Plan
from core.words import one_line
from gui.export.drawing import Drawing
from gui.export.paper import INK, MM, MUTED, Flow, Kit, Setup
from gui.kit.paint import TOP_LEFT, height_of, pen, shape, write
from gui.kit.theme import font

_SLIP_WIDTH, _PADDING = 125 * MM, 7 * MM


def slips_for_command(
    search: Callable[[Any, Limit], Iterator[Advice]], board: Any, flags: Namespace, setup: Setup
) -> Kit:
    """For the rules that fit `--minutes`, or without it for the board's own house rules."""
    if flags.minutes is None:
        require(board.house_rules, "A slip needs --minutes, or a board with house rules")
        advice = next(search(board, Limit(1, flags.nine_in_ten)))  # before any search
        return {"slips": slips(advice, [advice.listed[0]], setup)}
    *_, advice = search(board, Limit(flags.minutes, flags.nine_in_ten))
    require(advice.plans, advice.verdict)
    return {"slips": slips(advice, list(advice.plans), setup)}


def slips(advice: Advice, plans: list[Plan], setup: Setup) -> list[Drawing]:
    """One for each plan, to cut out."""
    flow, width = Flow(setup.size, f"House rules for {advice.printed.board.title}"), _SLIP_WIDTH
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
    board, minutes, printed = plan.board, plan.time.minutes, advice.printed.time.minutes
    figures = [f"With {'these' if len(plan.rules) > 1 else 'this'}, a game {advice.takes(plan)}."]
    if plan.dependence:
        figures += [advice.played_by, f"{plan.dependence}."]
    if math.isfinite(printed):
        figures.append(f"As printed: {advice.printed.with_caveats(str(advice.printed.time))}.")
    if advice.printed_rules:
        figures.append(f"The printed rules are taken to be: {advice.printed_rules}.")
    details = [_Line(plan.details, font(10), 5)] if plan.details else []
    rules = [f"{one_line(rule.words, 200)}." for rule in plan.rules]
    title = "House rule"
    if len(rules) > 1:
        title, rules = "House rules", [f"{n}.  {words}" for n, words in enumerate(rules, 1)]
    if minutes < printed:
        title += " for a quicker game"
    return [
        _Line(one_line(board.title, 60), font(10), 1, muted=True),
        _Line(title, font(17, True), 9),
        *(_Line(words, font(13), 5) for words in rules),
        *details,
        _Line("All the other rules stay as they are.", font(10), 9),
        _Line(" ".join([*figures, f"Worked out by {NAME}."]), font(9), 0, muted=True),
    ]


def _paint_slip(slip: QRectF, lines: list[_Line], heights: list[float], painter: QPainter) -> None:
    shape(painter, None, pen(MUTED, 0.6, Qt.PenStyle.DashLine))
    painter.drawRect(slip)
    room = slip.adjusted(_PADDING, _PADDING, -_PADDING, 0)
    for line, height in zip(lines, heights, strict=True):
        write(painter, room, line.text, line.face, MUTED if line.muted else INK, TOP_LEFT, True)
        room.setTop(room.top() + height + line.gap)
