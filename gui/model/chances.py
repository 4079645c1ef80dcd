"""The chances of a game being played, as figures and as hints. Workers make these."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.playing import verdicts
from core.playing.game import PlayedGame
from core.playing.prompt import Answer
from core.playing.referee import Step
from core.playing.review import Chances, Judge, Review, review
from core.playing.verdicts import Highlight
from core.progress import stage
from core.words import count, one_line, percent
from gui.kit.theme import SEATS
from gui.model.figure import (
    Bar,
    Bars,
    Figure,
    Headline,
    Marker,
    Plot,
    Series,
    Table,
    Unit,
    simulated_from,
    table_of,
)

Point = tuple[int, Chances]  # after so many rolls

_MOST_ESTIMATES = 48  # of earlier rolls, to fill in a chart
_MOST_MARKERS = 4
_LONGEST_CAPTION = 320
_CHANCE = Unit("Chance of winning", "percent", 1)
_UNNAMED = replace(_CHANCE, name="")  # on screen there is little room, and the title names it


@dataclass(frozen=True)
class Hint:
    step: Step[Any]
    words: str
    labels: tuple[tuple[Answer, str], ...] = ()  # best first

    def label(self, answer: Answer) -> str:
        return next((label for its, label in self.labels if its == answer), "")


@dataclass(frozen=True, eq=False, kw_only=True)
class Reviewed(Plot):
    game: PlayedGame
    highlights: Sequence[Highlight]

    def captioned(self) -> "Reviewed":
        """A saved picture has no list beside it, so it carries the verdict and what moments fit."""
        assert self.headline
        said = [self.headline.third, *(each.words for each in self.highlights)]
        while len(" ".join(said)) > _LONGEST_CAPTION:
            said.pop()
        title, y = f"{self.headline.main}. {self.headline.second}", _CHANCE
        return replace(self, title=title, subtitle="\n".join(said), y=y)


def followed(judge: Judge, steps: Sequence[Step[Any]]) -> Iterator[None]:
    """Work out the chances at these steps, the last first. Of estimates, only some are made."""
    is_estimated = judge.chances(steps[-1]).games or judge.chances(steps[0]).games
    stride = 2 ** (len(steps) // _MOST_ESTIMATES).bit_length() if is_estimated else 1
    yield None
    wanted = [step for step in steps[::stride] if step not in judge.known]
    for index, step in enumerate(wanted):
        with stage(index, len(wanted)):
            judge.chances(step)
        if is_estimated or step is wanted[-1]:
            yield None


def hints(game: PlayedGame, judge: Judge) -> Iterator[Hint]:
    step = game.now
    if answer := judge.suggestion(step):
        yield Hint(step, f"An expert would {game.referee.describe(step, answer)}.")
    for weighed in judge.hints(step):
        labels = tuple((each.answer, verdicts.chance_label(each, step.seat)) for each in weighed)
        yield Hint(step, verdicts.hint_words(game, weighed), labels)


def chances_figure(names: Sequence[str], points: Sequence[Point]) -> Figure:
    now = points[-1][1]
    if len(points) == 1:
        return _bars(names, now)
    keys = [f"{one_line(name, 16)} {_share(now, seat)}" for seat, name in enumerate(names)]
    games = _fewest_games(points)
    title = f"{'Estimated' if games else 'Exact'} chance of winning"
    return _plot(title + (f", {_margin(games)}" if games else ""), names, keys, points)


def review_figures(game: PlayedGame, judge: Judge) -> Iterator[Reviewed]:
    """Exact figures come so quickly that they are drawn only now and then."""
    for found in review(game, judge.prepare()):
        if found.is_complete or len(found.rolls) % (5 if found.games else 200) == 1:
            yield _reviewed(found)


def _reviewed(found: Review) -> Reviewed:
    game, names = found.game, found.game.referee.names
    points = list(enumerate([found.start, *(roll.after for roll in found.rolls)]))
    keys = [verdicts.seat_words(found, seat) for seat in range(len(names))]
    plot = _plot("Chance of winning, luck and play", names, keys, points)
    highlights = verdicts.highlights(found)
    greatest = sorted(highlights, key=lambda each: (not each.slip, -abs(each.points)))
    markers = {
        each.roll: Marker(each.roll, f"Roll {each.roll}", bool(each.slip))
        for each in reversed(greatest[:_MOST_MARKERS])
    }
    rolls = count(len(found.rolls), "roll")
    main = game.now.ending or f"After {rolls}"
    headline = Headline(
        main if found.is_complete else f"Reviewing: {rolls} so far",
        verdicts.verdict(found),
        verdicts.method_words(found),
    )
    table = plot.table
    luck = [[None, None, None]] + [
        [names[roll.seat], roll.luck.mean, roll.loss.mean] for roll in found.rolls
    ]
    columns = [*table.columns, Unit("By"), Unit("Luck", "percent", 2), Unit("Loss", "percent", 2)]
    rows = [[*row, *more] for row, more in zip(table.rows, luck, strict=True)]
    return Reviewed(
        plot.title,
        "",
        Table(columns, rows, method=table.method),
        plot.x,
        plot.y,
        plot.series,
        list(markers.values()),
        top=plot.top,
        right=max(len(found.rolls), 1),
        headline=headline,
        game=game,
        highlights=highlights,
    )


def _plot(title: str, names: Sequence[str], keys: Sequence[str], points: Sequence[Point]) -> Plot:
    rolls = np.array([rolls for rolls, _ in points], float)
    wins = np.array([[win.mean for win in chances.wins] for _, chances in points]).T
    series = [Series(key, rolls, wins[seat], SEATS[seat]) for seat, key in enumerate(keys)]
    x = Unit("Rolls")
    columns = ((Unit(name, "percent", 2), wins[seat]) for seat, name in enumerate(names))
    table = table_of((x, rolls), *columns, method=simulated_from(_fewest_games(points)))
    right = 20 * (int(rolls[-1]) // 20 + 1)
    top = 0.5 if wins.max() < 0.48 else 1
    return Plot(title, "", table, x, _UNNAMED, series, top=top, right=right)


def _bars(names: Sequence[str], chances: Chances) -> Bars:
    bars = [
        Bar.of(one_line(name, 20), win.mean, SEATS[seat], _share(chances, seat), ())
        for seat, (name, win) in enumerate(zip(names, chances.wins, strict=True))
    ]
    unit = Unit("Chance of winning", "percent", 4)
    rows: list[Any] = [[name, win.mean] for name, win in zip(names, chances.wins, strict=True)]
    table = Table([Unit("Seat"), unit], rows, method=simulated_from(chances.games))
    title = "Each seat's chance of winning" + (
        f", {_margin(chances.games)}" if chances.games else ""
    )
    return Bars(title, "", table, unit, bars)


def _share(chances: Chances, seat: int) -> str:
    return percent(chances.wins[seat].mean, 0 if chances.games else 1)


def _fewest_games(points: Sequence[Point]) -> int | None:
    return min((chances.games for _, chances in points if chances.games), default=None)


def _margin(games: int) -> str:
    """The widest that a 95% interval can be."""
    return f"±{percent(0.98 / games**0.5, 0)}"
