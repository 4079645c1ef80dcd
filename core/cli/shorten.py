"""`boardodds shorten`"""

from argparse import Namespace
from dataclasses import replace as changed

from msgspec.structs import replace

from ..files.boardfile import AnyBoard, save
from ..monopoly.advice import shorten as monopoly
from ..race.advice import shorten as race
from ..race.board import RaceBoard
from ..shortening import Advice, Limit, Plan
from ..words import one_line
from .terminal import as_json, last


def run(board: AnyBoard, flags: Namespace) -> str:
    if flags.players is not None:
        board = replace(board, players=flags.players)
    limit, who_plays = Limit(flags.minutes, flags.nine_in_ten), {}
    if isinstance(board, RaceBoard):
        advice = last(race.shorten(board, limit))
    else:
        family = changed(monopoly.FAMILY, readiness=flags.trading or monopoly.FAMILY.readiness)
        advice = last(monopoly.shorten(board, limit, family))
        who_plays = {"style": "family", "trading": family.readiness}
    if flags.output:
        save(replace(best(advice).board, played=()), flags.output)
    return as_json(_fields(advice) | who_plays) if flags.json else _text(advice)


def best(advice: Advice) -> Plan:
    return (*advice.offered, advice.printed)[0]


def _fields(advice: Advice) -> dict[str, object]:
    board = advice.printed.board
    return {
        "game": board.game,
        "players": board.players,
        "seconds_per_turn": board.seconds_per_turn,
        "target": advice.limit.minutes,
        "nine_in_ten": advice.limit.nearly_always,
        "met": best(advice).meets(advice.limit),
        "now": _plan(advice.printed),
        "in_use": advice.in_use and _plan(advice.in_use),
        "answers": [_plan(plan) for plan in advice.plans],
        "nearest": advice.nearest and _plan(advice.nearest),
    }


def _plan(plan: Plan) -> dict[str, object]:
    fields: dict[str, object] = {
        "rules": [rule.words for rule in plan.rules],
        "minutes": plan.time.minutes,
        "never_ends": plan.never_ends,
        "method": "simulated" if plan.time.games else "exact",
    }
    if plan.time.games:
        fields["minutes_se"] = plan.time.error
    if plan.by_trading:
        fields["minutes_by_trading"] = dict(plan.by_trading)
    return fields


def _text(advice: Advice) -> str:
    parts = [f"{advice.printed.board.title}: {advice.verdict}.\n{advice.as_printed}"]
    if advice.printed.dependence:
        parts[0] += f"\n{advice.played_by}\n{advice.printed.dependence}."
    if advice.in_use:
        parts.append(_paragraph("With its house rules, ", advice.in_use))
    parts += [_paragraph("", plan) for plan in advice.plans]
    if advice.nearest:
        opening = "Without a time limit, the nearest is " if advice.plans else "The nearest is "
        parts.append(_paragraph(opening, advice.nearest))
    return "\n\n".join(parts)


def _paragraph(opening: str, plan: Plan) -> str:
    lines = [f"{opening}{plan.with_caveats(str(plan.time))}:"]
    lines += [f"  {one_line(rule.words, 200)}" for rule in plan.rules]
    if plan.dependence:
        lines.append(f"  ({plan.dependence})")
    return "\n".join(lines)
