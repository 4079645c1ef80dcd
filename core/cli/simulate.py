"""`boardodds simulate`"""

import math
from argparse import Namespace
from collections.abc import Sequence
from contextlib import nullcontext

from ..board import MAX_PLAYERS
from ..errors import require, require_within
from ..files.boardfile import AnyBoard
from ..files.tables import csv_writer
from ..markov.length import PERCENTILES
from ..monopoly.board import MonopolyBoard
from ..monopoly.simulation import landings as monopoly
from ..race.analysis import RaceAnalysis
from ..race.board import RaceBoard
from ..race.minutes import pace
from ..race.simulation import simulate as race
from ..words import count, number, percent
from . import whole_games
from .lengths import counted_json
from .race_flags import CHANCES_UNKNOWN, race_of, styles_words
from .terminal import as_json, last, seed_or_random, table


def run(board: AnyBoard, flags: Namespace) -> str:
    seed = seed_or_random(flags.seed)
    if flags.players is not None:
        require_within(flags.players, 1, MAX_PLAYERS, "The number of players")
    with csv_writer(flags.csv) if flags.csv else nullcontext() as log:
        if isinstance(board, MonopolyBoard) and flags.games:
            return whole_games.run(board, flags, seed, log)
        require(not flags.cap, "--cap is for whole Monopoly games")
        if isinstance(board, RaceBoard):
            require(not flags.rolls, "--rolls does not apply to a race board")
            analysis = race_of(board, flags)
            games = last(race.simulate(analysis, flags.games, seed, log))
            return (_race_json if flags.json else _race_text)(analysis, games, seed)
        require(not flags.style, "--style is for whole games")
        cycled = flags.cards == "cycled"
        rolls = last(monopoly.simulate(board, flags.rolls, seed, cycled, log))
        return (_monopoly_json if flags.json else _monopoly_text)(board, rolls, seed)


def _minutes(board: RaceBoard, sample: race.RaceSample) -> tuple[float, float]:
    """The mean minutes of the games that finished, and its standard error."""
    per_roll = board.seconds_per_turn / 60
    return sample.rolls.mean * per_roll, sample.rolls.mean_se * per_roll


def _race_json(analysis: RaceAnalysis, sample: race.RaceSample, seed: int) -> str:
    board = analysis.board
    minutes, error = (None, None) if sample.rolls.unfinished else _minutes(board, sample)
    return as_json(
        {
            "game": board.game,
            "games": sample.games,
            "players": len(sample.wins),
            "seed": seed,
            "style": analysis.styles,
            "cap": race.CAP,
            "unfinished": sample.rounds.unfinished,
            "turns": None if board.has_choices else counted_json(sample.turns),
            "rounds": counted_json(sample.rounds),
            "win_by_seat": sample.win_by_seat.tolist(),
            "win_by_seat_se": sample.win_by_seat_se.tolist(),
            "minutes": minutes,
            "minutes_se": error,
        }
    )


def _race_text(analysis: RaceAnalysis, sample: race.RaceSample, seed: int) -> str:
    board = analysis.board
    columns = {} if board.has_choices else {"turns alone": sample.turns}
    columns[f"rounds, {count(analysis.players, 'player')}"] = sample.rounds
    both = columns.values()
    lengths: list[Sequence[object]] = [
        ["", *columns],
        ["mean of finished games", *(number(each.mean, 3) for each in both)],
        ["standard error", *(number(each.mean_se, 3) for each in both)],
        *([f"{p}% end by", *(each.percentile(p) for each in both)] for p in PERCENTILES),
        [f"unfinished (stuck, or past {race.CAP:,} moves)", *(each.unfinished for each in both)],
    ]
    seats = [
        [seat + 1, percent(sample.win_by_seat[seat], 2), percent(error, 2)]
        for seat, error in enumerate(sample.win_by_seat_se)
    ]
    heading = f"{board.title}: {count(sample.games, 'game')}, seed {seed}"
    parts = [heading, table(lengths), table([["seat", "wins", "standard error"], *seats])]
    if math.isnan(sample.win_by_seat[0]):
        parts[-1] = CHANCES_UNKNOWN
    if board.has_choices:
        parts.append(styles_words(analysis))
    if sample.rolls.finished:
        minutes, error = _minutes(board, sample)
        parts.append(
            f"A finished game takes {number(minutes, 2)} minutes (standard error "
            f"{number(error, 2)}) at {pace(board)}."
        )
    return "\n\n".join(parts)


def _groups(
    board: MonopolyBoard, sample: monopoly.MonopolySample
) -> list[tuple[str, float, float]]:
    rents = sample.rent_per_roll
    groups = zip(board.members, rents.mean.tolist(), rents.se.tolist(), strict=True)
    return sorted(groups, key=lambda group: -group[1])


def _monopoly_json(board: MonopolyBoard, sample: monopoly.MonopolySample, seed: int) -> str:
    shares, errors = sample.per_roll.mean.tolist(), sample.per_roll.se.tolist()
    squares = [
        {"index": i, "name": square.name, "per_roll": shares[i], "per_roll_se": errors[i]}
        for i, square in enumerate(board.squares)
    ]
    groups = [
        {"name": name, "rent_per_roll": rent, "rent_per_roll_se": error}
        for name, rent, error in _groups(board, sample)
    ]
    return as_json(
        {
            "game": board.game,
            "rolls": sample.rolls,
            "seed": seed,
            "squares": squares,
            "groups": groups,
        }
    )


def _monopoly_text(board: MonopolyBoard, sample: monopoly.MonopolySample, seed: int) -> str:
    groups = [[name, number(rent, 2), number(se, 2)] for name, rent, se in _groups(board, sample)]
    squares = [
        [square.name, percent(sample.per_roll.mean[i], 3), percent(sample.per_roll.se[i], 3)]
        for i, square in enumerate(board.squares)
    ]
    return "\n\n".join(
        [
            f"{board.title}: {count(sample.rolls, 'roll')} with hotels, seed {seed}",
            table([["group", "rent per roll", "standard error"], *groups]),
            table([["square", "per roll", "standard error"], *squares]),
        ]
    )
