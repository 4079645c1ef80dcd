"""A race's answer in words."""

import math
from collections.abc import Iterator
from itertools import groupby

from core.markov.length import Length
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.minutes import pace
from core.race.text.describe import if_put_back, noun
from core.words import duration, listed, number, percent
from gui.model.figure import Headline

_LARGE = 1000  # squares
_PLAYERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


def is_untraced(board: RaceBoard) -> bool:
    """A photo of a board, on which nothing but the squares has been marked yet."""
    return bool(board.picture) and not (board.jumps or board.specials or board.cards)


def headline(analysis: RaceAnalysis, timed: bool = True) -> Headline:
    """Unless `timed`, a game that can deadlock has no minutes, since they must be simulated."""
    if is_untraced(analysis.board):
        return Headline(
            "No ladders or chutes traced yet",
            "The photo is only a background: each one on it has to be drawn over",
        )
    rounds = analysis.rounds
    if not rounds.certain:
        return _may_not_end(analysis, timed)
    alone = _alone(analysis)
    if rounds.too_long:
        return Headline("Far too long to play", "It ends, but not in 1e15 turns", alone, True)
    if not rounds.complete:
        main = f"{number(analysis.turns.mean)} turns alone on average" if alone else ""
        why = "Too large and slow for its whole distribution"
        if rounds.games:
            why = "Some simulated games went on so long that they were cut off"
        return Headline(main or "Too long to work out", why, warning=True)
    unit = "round" if analysis.players > 1 else "turn"
    return Headline(
        f"{number(rounds.mean)} {unit}s on average, about {duration(analysis.minutes)}",
        f"9 in 10 games end by {unit} {number(rounds.percentile(90) or 0, 0)}",
        " ".join(filter(None, [_pace(analysis), _simulated(rounds) or alone])),
    )


def headlines(analysis: RaceAnalysis, timed: bool = True) -> Iterator[Headline]:
    """The mean takes one solve, where a large board's distribution takes a step for every turn."""
    board = analysis.board
    has_large_chain = board.squares > _LARGE and not board.has_choices
    if has_large_chain and not (analysis.trap_squares or is_untraced(board)):
        yield Headline(
            f"{number(analysis.turns.mean)} turns alone on average", "Working out the rest…"
        )
    yield headline(analysis, timed)


def _may_not_end(analysis: RaceAnalysis, timed: bool) -> Headline:
    ended, why = analysis.ended, _why_trapped(analysis)
    if not ended:
        seen = f"None of {analysis.rounds.games or 0:,} simulated games was won"
        if analysis.rounds.games:
            return Headline("This game may never end", seen, why, True)
        return Headline("This game can never end", "No roll leads to the finish", why, True)
    if analysis.board.has_choices and not ended.complete:
        stuck = f"{percent(analysis.never_ends, 0)} of simulated games deadlock"
        return Headline("This game may never end", stuck, why, True)
    if not (deadlocks_at_table(analysis.board) and ended.complete):
        chance = percent(analysis.finish_probability)
        alone = f"One player finishes only {chance} of the time"
        return Headline("This game may never end", alone, why, True)
    minutes, players, how = math.nan, analysis.players, ""
    if timed:
        minutes = analysis.stand_in.sample.rolls.mean * analysis.minutes_per_roll
        how = f"Minutes are simulated, at {pace(analysis.board)}."
    return Headline(
        f"{number(ended.mean)} {'rounds' if players > 1 else 'turns'} when it ends"
        + (f", about {duration(minutes)}" if math.isfinite(minutes) else ""),
        f"{percent(analysis.never_ends, 0)} of {_PLAYERS[players - 1]}-player games deadlock",
        " ".join(filter(None, [how, why, _simulated(ended) or _first_seat(analysis)])),
        warning=True,
    )


def deadlocks_at_table(board: RaceBoard) -> bool:
    """Whether a game that may not end is told of by the whole table, and not by one token."""
    return board.tokens_meet or board.has_choices


def _alone(analysis: RaceAnalysis) -> str:
    board = analysis.board
    if board.has_choices or not math.isfinite(analysis.turns.mean):
        return ""
    return f"Alone, {number(analysis.turns.mean, 2)} turns{if_put_back(board) or ' on average'}."


def _pace(analysis: RaceAnalysis) -> str:
    styles = listed(list(dict.fromkeys(analysis.styles)))
    players = f", for {styles} players" if analysis.board.has_choices else ""
    return f"At {pace(analysis.board)}{players}."


def _first_seat(analysis: RaceAnalysis) -> str:
    first = percent(analysis.win_by_seat[0], 0 if analysis.rounds.games else 1)
    return f"The first of {analysis.players} players wins {first}." if analysis.players > 1 else ""


def _simulated(length: Length) -> str:
    error = number(length.mean_se, 2 if length.mean_se < 1 else 1)
    return f"Simulated, ±{error} rounds." if length.games else ""


def _why_trapped(analysis: RaceAnalysis) -> str:
    if analysis.board.has_choices:
        return "A pawn can be left with no way on."
    board, squares = analysis.board, analysis.trap_squares
    if not squares:
        return "The pawns can block each other for good."
    if set(squares) <= set(board.wells):
        return f"A pawn on {listed(squares, 'or', 6)} can be left with nobody to free it."
    words = f"No way leads on from the marked squares: {_runs(squares)}."
    longest = 0 if board.cards else int(board.dice.totals()[0][-1])
    reach = range(squares[-1] + 1, squares[-1] + longest + 1)
    if wall := sorted(j.source for j in board.jumps if j.source in reach and not j.is_ladder):
        return f"{words} The {noun(board, False)}s at {_runs(wall)} block the way."
    return words


def _runs(squares: list[int]) -> str:
    runs = [
        [square for _, square in run]
        for _, run in groupby(enumerate(squares), lambda pair: pair[1] - pair[0])
    ]
    return listed([_stretch(run[0], run[-1]) for run in runs], most=6)


def _stretch(first: int, last: int) -> str:
    name = str(first) if first else "Start"
    return name if first == last else f"{name} to {last}"
