"""House rules for a time, as a figure. It is the same for every game."""

import math
from dataclasses import dataclass

from core.files.tables import Row
from core.shortening import Advice, Plan
from core.words import count, number
from gui.model.figure import Bar, Bars, Headline, Key, Table, Unit, simulated_from


@dataclass(frozen=True, eq=False)
class Plans(Bars):
    """There is a bar and a row for each of the advice's `listed` plans."""

    advice: Advice | None = None


def plans_figure(advice: Advice, in_use: Plan | None) -> Plans:
    limit, plans, bars = advice.limit, advice.listed, []
    unit = Unit(f"Minutes, {limit.how_often}, at {advice.pace}", decimals=1)
    rows: list[Row] = []
    for plan in plans:
        minutes = plan.time.minutes
        note = plan.with_caveats(number(minutes))
        bar = Bar.of(plan.words, minutes, "accent" if plan.rules else "faint", note, plan.squares)
        bars.append(Bar(bar.name, bar.pieces, note, exact=limit.minutes))
        rows.append([plan.words, minutes, plan.caveats, *(time for _, time in plan.by_trading)])
    columns = [Unit("House rules"), unit, Unit("Note")]
    columns += [Unit(f"Trading {how}", decimals=1) for how, _ in advice.printed.by_trading]
    players = count(advice.printed.board.players, "player")
    links = [plan.squares for plan in plans]
    method = simulated_from(*(plan.time.games for plan in plans))
    return Plans(
        f"House rules for {limit}",
        f"For {players}, {advice.model or 'on the board as it is printed'}",
        Table(columns, rows, links, method),
        unit,
        bars,
        [Key("The time that you have", "text", "tick")],
        advice,
        headline=headline_of(advice, in_use) if in_use else _suggestion(advice),
    )


def headline_of(advice: Advice, plan: Plan) -> Headline:
    """For a plan that is in use, or pointed at."""
    minutes = plan.time.minutes
    time = plan.time if math.isfinite(minutes) else "May never end"
    if not plan.rules:
        return Headline(f"{time} as printed", "No house rules", _as_printed(advice))
    main = f"{time} with {count(len(plan.rules), 'house rule')}"
    if shortfall := plan.shortfall(advice.limit):
        main += f": {shortfall}"
    return Headline(main, plan.words, _as_printed(advice))


def _as_printed(advice: Advice) -> str:
    """Short enough for one line."""
    printed = advice.printed
    if not math.isfinite(printed.time.minutes):
        return advice.as_printed
    time, players = printed.with_caveats(str(printed.time)), count(printed.board.players, "player")
    return f"As printed: {time}, for {players} at {advice.pace}."


def _suggestion(advice: Advice) -> Headline:
    limit, printed = advice.limit, _as_printed(advice)
    if advice.printed.meets(limit):
        time = advice.printed.time
        return Headline(f"It already fits: {time}", "No house rule is needed", printed)
    if advice.plans:
        first = advice.plans[0]
        rules = count(len(first.rules), "house rule")
        return Headline(f"Could be {first.time}, with {rules}", first.words, printed)
    if not advice.finished:
        # This stays on screen if the search is cancelled, so it must not say that it goes on.
        return Headline("No house rule found yet", f"To get it to {limit}", printed)
    second = "No house rule makes it shorter"
    if advice.nearest and math.isfinite(advice.nearest.time.minutes):
        second = f"The nearest that house rules get is {advice.nearest.time}"
    return Headline(f"{limit.minutes:,g} min is out of reach", second, printed, warning=True)
