"""Figures of the game being played."""

from dataclasses import replace

import numpy as np

from core.errors import require
from core.race.analysis import RaceAnalysis
from core.race.text.story import RaceStory, chances
from core.words import count, percent
from gui.kit.theme import SEATS
from gui.model.figure import Figure, Headline, Marker, Plot, Series, Unit, simulated_from, table_of
from gui.race.figures.lengths import length_figure
from gui.race.figures.seats import leader_headline, seats_figure, simulated_chances

_MOST_SQUARES = 1500


class Replay:
    """Works out the chances of winning no further ahead than has been watched."""

    def __init__(self, analysis: RaceAnalysis, story: RaceStory) -> None:
        self.analysis, self.story = analysis, story
        self._wins: dict[int, list[float]] = {}
        self._games: int | None = None

    def chances_figure(self, rolls: int) -> Figure:
        story, seats = self.story, len(self.story.start)
        require(
            self.analysis.board.squares <= _MOST_SQUARES,
            f"Chances are followed on boards of up to {_MOST_SQUARES:,} squares.",
        )
        seen = [standing for standing in story.standings if standing.rolls <= rolls]
        if len(seen) == 1 and rolls < len(story.rolls):
            return seats_figure(self.analysis, story.start, story.rolls[0].seat)
        fresh = replace(story, standings=tuple(seen[len(self._wins) :]))
        for index, (found, games) in enumerate(chances(self.analysis, fresh), len(self._wins)):
            self._wins[index], self._games = found, games
        rows = [self._wins[index] for index in range(len(seen))]
        over = rolls == len(story.rolls)
        if over and story.winner is not None:
            rows.append([float(seat == story.winner) for seat in range(seats)])
        wins, rounds = np.array(rows).T, np.arange(len(rows)) / seats
        require(not np.isnan(wins).any(), "The chances on a board this slow cannot be had.")
        series = [
            Series(f"Player {seat + 1}", rounds, wins[seat], SEATS[seat]) for seat in range(seats)
        ]
        x = Unit("Rounds played", decimals=1)
        table = table_of(
            (x, rounds),
            *((Unit(f"Player {n + 1}", "percent", 2), wins[n]) for n in range(seats)),
            method=simulated_from(self._games),
        )
        leader = int(wins[:, -1].argmax())
        ahead = f"Player {leader + 1} is ahead, with {percent(wins[leader, -1])}"
        subtitle = self._verdict() if over else ahead
        if self._games:
            subtitle += f". {simulated_chances(self._games)}"
        right = 10 * (int(rounds[-1] // 10) + 1)
        title = f"Each player's {'' if self._games else 'exact '}chance of winning"
        y = Unit("Chance of winning", "percent", 1)
        headline = Headline(story.ending) if over else leader_headline(rows[-1], self._games)
        return Plot(title, subtitle, table, x, y, series, top=1, right=right, headline=headline)

    def placed_figure(self, rolls: int) -> Plot:
        """The game so far, on the distribution of all games."""
        rounds = self.story.rolls[rolls - 1].round if rolls else 0
        figure = length_figure(self.analysis)
        over = rolls == len(self.story.rolls)
        words = self._verdict() if over else f"{count(rounds, 'round')} so far"
        right = max(float(figure.series[0].x[-1]), rounds * 1.05)
        marks = [Marker(rounds, f"this game: {rounds:,}", True)]
        return replace(
            figure,
            subtitle=words,
            markers=marks,
            reading=None,
            right=right,
            headline=Headline(words),
        )

    def _verdict(self) -> str:
        story = self.story
        if story.winner is None or story.start != self.analysis.starts:
            return story.ending
        rounds = self.analysis.ended or self.analysis.rounds
        shorter = float(rounds.at(np.array([story.rolls[-1].round - 1.0])).done[0])
        return f"{story.ending}: longer than {percent(shorter, 0)} of games"
