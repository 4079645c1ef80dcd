"""`boardodds shorten`"""

from argparse import Namespace

from msgspec.structs import replace

from ..errors import BoardError
from ..files.boardfile import AnyBoard, save
from ..race.advice.shorten import shorten
from ..race.board import RaceBoard
from ..shortening import Advice, Limit, Plan
from ..words import duration, one_line
from .terminal import as_json, last


def run(board: AnyBoard, flags: Namespace) -> str:
    if not isinstance(board, RaceBoard):
        raise BoardError("Only race boards can be shortened, and this is a Monopoly board")
    if flags.players is not None:
        board = replace(board, players=flags.players)
    advice = last(shorten(board, Limit(flags.minutes, flags.nine_in_ten)))
    if flags.output:
        save(replace(best(advice).board, played=()), flags.output)
    return _json(advice) if flags.json else _text(advice)


def best(advice: Advice) -> Plan:
    return (*advice.offered, advice.printed)[0]


def _json(advice: Advice) -> str:
    board = advice.printed.board
    return as_json(
        {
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
    )


def _plan(plan: Plan) -> dict[str, object]:
    return {
        "rules": [rule.words for rule in plan.rules],
        "minutes": plan.time.minutes,
        "never_ends": plan.never_ends,
        "method": "simulated" if plan.time.games else "exact",
    } | ({"minutes_se": plan.time.error} if plan.time.games else {})


def _text(advice: Advice) -> str:
    parts = [f"{advice.printed.board.title}: {advice.verdict}.\n{advice.as_printed}"]
    if advice.in_use:
        parts.append(_paragraph("With its house rules, ", advice.in_use))
    parts += [_paragraph("", plan) for plan in advice.plans]
    if advice.nearest:
        parts.append(_paragraph("The nearest is ", advice.nearest))
    return "\n\n".join(parts)


def _paragraph(opening: str, plan: Plan) -> str:
    heading = opening + plan.with_caveats(duration(plan.time.minutes, 1))
    return "\n".join([f"{heading}:", *(f"  {one_line(rule.words, 200)}" for rule in plan.rules)])
