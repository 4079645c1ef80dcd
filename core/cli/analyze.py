"""`boardodds analyze`"""

import math
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from ..board import MAX_PLAYERS
from ..errors import require, require_within
from ..files.boardfile import AnyBoard
from ..markov.length import PERCENTILES, Length
from ..markov.rational import ratio
from ..monopoly.analysis import MonopolyAnalysis, rent_warnings
from ..monopoly.board.parts import HOTEL, LEVELS
from ..monopoly.text import describe as monopoly_words
from ..race.advice.measure import table_effects
from ..race.analysis import JumpEffect, RaceAnalysis
from ..race.board import RaceBoard
from ..race.minutes import pace
from ..race.rules.throws import deals_through
from ..race.solve.rational import mean_fraction
from ..race.text import describe as race_words
from ..words import count, currency_name, duration, listed, number, percent, signed, signed_percent
from .best_play import BestPlay, best_play
from .lengths import length_json
from .race_flags import CHANCES_UNKNOWN, race_of, styles_words
from .terminal import as_json, table


def run(board: AnyBoard, flags: Namespace) -> str:
    require(flags.among is None or flags.after is not None, "--among needs --after")
    if isinstance(board, RaceBoard):
        race = race_of(board, flags, flags.starts)
        require(
            not (board.has_choices and (flags.fractions or flags.after is not None)),
            "--after and --fractions follow one token alone, so not on a board with choices",
        )
        position = None if flags.after is None else race.position(flags.after, flags.among)
        exact = _exact_mean(race) if flags.fractions else {}
        best = best_play(race) if flags.solve else None
        if flags.json:
            return _race_json(race, position, exact, best)
        in_full = [f"Mean turns alone, exactly: {mean or 'none'}" for mean in exact.values()]
        solved = [best.words()] if best else []
        return "\n\n".join([_race_text(race, position, flags.after), *in_full, *solved])
    if flags.players is not None:
        require_within(flags.players, 1, MAX_PLAYERS, "The number of players")
    analysis = MonopolyAnalysis(board, HOTEL if flags.level is None else flags.level)
    analysis = analysis.with_jail(flags.jail or board.rules.jail)
    position = _monopoly_position(analysis, flags)
    if flags.json:
        return _monopoly_json(analysis, position)
    if position is None:
        return _monopoly_text(analysis)
    rows = [[board.squares[at].name, at, percent(chance, 4)] for at, chance in position.items()]
    heading = ["square", "index", f"after {count(flags.after, 'turn')}"]
    return f"{_monopoly_text(analysis)}\n\n{table([heading, *rows])}"


def _exact_mean(race: RaceAnalysis) -> dict[str, object]:
    mean = mean_fraction(race.chain, race.starts[0])
    return {"mean_fraction": None if mean is None else ratio(mean)}


def _errors(race: RaceAnalysis) -> dict[str, object]:
    """What a simulated table adds."""
    if not (games := race.rounds.games):
        return {}
    return {
        "games": games,
        "win_by_seat_se": [_share_se(win, games) for win in race.win_by_seat],
        "never_ends_se": _share_se(race.never_ends, games),
        "minutes_se": race.minutes_se,
    }


def _share_se(share: float, games: int) -> float:
    return math.sqrt(share * (1 - share) / games)


def _jump(effect: JumpEffect, certain: bool) -> dict[str, object]:
    ends = {"from": effect.jump.source, "to": effect.jump.to}
    missing = {"incomplete": True} if certain and math.isnan(effect.turns_added) else {}
    return {**ends, "uses": effect.uses, "turns_added": effect.turns_added, **missing}


def _race_json(
    race: RaceAnalysis,
    position: dict[int, float] | None,
    exact: dict[str, object],
    best: BestPlay | None,
) -> str:
    fields: dict[str, object] = {
        "game": race.board.game,
        "squares": race.board.squares,
        "players": race.players,
        "style": race.styles,
        **dict.fromkeys(["finish_probability", "trap_squares", "turns"]),
        "rounds": length_json(race.rounds),
        "win_by_seat": race.win_by_seat,
        "minutes": race.minutes,
        "never_ends": race.never_ends,
        "ended": race.ended and length_json(race.ended),
        "method": race.method,
        **_errors(race),
        "jumps": None,
    }
    if not race.board.has_choices:
        fields |= {
            "finish_probability": race.finish_probability,
            "trap_squares": race.trap_squares,
            "turns": length_json(race.turns) | exact,
            "jumps": [_jump(effect, race.turns.certain) for effect in race.jumps],
        }
    if best:
        fields["solved"] = best.fields()
    if race.board.cards:
        fields["deck"] = {"table": race.board.rules.deck, "alone": "replace"}
    return as_json(fields | ({} if position is None else {"position": position}))


def _race_text(race: RaceAnalysis, position: dict[int, float] | None, after: int) -> str:
    columns = {} if race.board.has_choices else {"turns alone": race.turns}
    columns[f"rounds, {count(race.players, 'player')}"] = race.rounds
    if race.ended and not race.rounds.certain:
        columns["when it ends"] = race.ended
    lengths = columns.values()
    parts = [
        f"{race.board.title}: {race_words.summary(race.board)}",
        table(
            [
                ["", *columns],
                ["mean", *(_moment(length, length.mean) for length in lengths)],
                ["standard deviation", *(_moment(length, length.sd) for length in lengths)],
                ["shortest", *(length.min for length in lengths)],
                ["most likely", *(length.mode for length in lengths)],
                *(
                    [f"{p}% end by", *(length.percentile(p) for length in lengths)]
                    for p in PERCENTILES
                ),
            ]
        ),
        _chances(race.win_by_seat),
        *_remarks(race),
    ]
    if not race.board.has_choices:
        parts += _jump_tables(race)
    if position is not None:
        rows = [[square, percent(chance, 4)] for square, chance in position.items()]
        parts.append(table([["square", f"after {count(after, 'turn')}"], *rows]))
    return "\n\n".join(parts)


def _chances(wins: list[float]) -> str:
    if math.isnan(wins[0]):
        return CHANCES_UNKNOWN
    return "Chance of winning, by seat: " + ", ".join(percent(win, 2) for win in wins)


def _jump_tables(race: RaceAnalysis) -> Iterator[str]:
    if race.trap_squares and race.ended and race.board.tokens_meet:
        rows = [
            [e.jump, _change(e.rounds_added), signed_percent(e.deadlock_added, 2)]
            for e in table_effects(race)
        ]
        if rows:
            note = " (simulated)" if race.is_slow else ""
            yield table([["jump" + note, "rounds added", "deadlocks added"], *rows])
    elif race.jumps and not race.trap_squares:
        rows = [
            [e.jump, number(e.uses, 4), _change(e.turns_added), "backfires" if e.backfires else ""]
            for e in race.jumps
        ]
        yield table([["jump", "uses a game", "turns added", ""], *rows])


def _why_simulated(race: RaceAnalysis) -> str:
    if race.board.has_choices:
        return f"{styles_words(race)} The figures"
    if deals_through(race.board):
        return (
            "Turns alone and jumps are exact for cards that are put back. "
            "The table deals through a real deck, so its figures"
        )
    return "This table is too large or slow to solve, so its figures"


def _remarks(race: RaceAnalysis) -> Iterator[str]:
    rounds = race.rounds
    if rounds.games:
        error = number((race.ended or rounds).mean_se, 3)
        yield (
            f"{_why_simulated(race)} are from {rounds.games:,} simulated "
            f"games. The standard error is {error} rounds for the mean, and at most "
            f"{percent(_share_se(0.5, rounds.games), 2)} for a chance."
        )
    if not race.board.has_choices and race.trap_squares:
        alone = (
            f"one player finishes {percent(race.finish_probability, 2)} of the time. "
            f"No way leads on from {listed(race.trap_squares, most=40)}."
        )
        yield f"Alone, {alone}" if rounds.certain else f"This game may never end: {alone}"
    if not rounds.certain:
        if race.players > 1 or race.board.has_choices:
            yield f"Nobody wins {percent(race.never_ends, 2)} of {race.players}-player games."
    elif not rounds.complete:
        yield "This game is too long for its whole distribution to be had on this board."
    else:
        yield f"About {duration(race.minutes)} at {pace(race.board)}."


def _moment(length: Length, value: float) -> str:
    """A game that is sure to end is never called endless."""
    return "too long" if length.certain and math.isinf(value) else number(value, 4)


def _change(turns: float) -> str:
    return number(turns) if math.isnan(turns) else signed(turns, 4)


def _monopoly_position(analysis: MonopolyAnalysis, flags: Namespace) -> dict[int, float] | None:
    if flags.after is None:
        require(not flags.starts, "On a Monopoly board, --from needs --after")
        return None
    squares = [square for seat in flags.starts or [[0]] for square in seat]
    require(len(squares) == 1, "On a Monopoly board, --from takes one square")
    return analysis.position(flags.after, flags.among, squares[0])


def _monopoly_json(analysis: MonopolyAnalysis, position: dict[int, float] | None) -> str:
    return as_json(
        {
            "game": analysis.board.game,
            "level": analysis.level,
            "rolls_per_turn": analysis.rolls_per_turn,
            "in_jail": analysis.in_jail,
            "squares": [asdict(square) for square in analysis.squares],
            "groups": [asdict(group) for group in analysis.groups],
        }
        | ({} if position is None else {"position": position})
    )


def _monopoly_text(analysis: MonopolyAnalysis) -> str:
    board = analysis.board
    groups = [
        [
            g.name,
            number(g.rent_per_roll, 2),
            f"{g.cost:,}",
            g.payback_rolls and number(g.payback_rolls),
        ]
        for g in analysis.groups
    ]
    squares = [
        [
            s.name,
            s.index,
            percent(s.per_roll, 3),
            percent(s.end_of_turn, 3),
            number(s.rent_per_roll, 2),
        ]
        for s in sorted(analysis.squares, key=lambda square: -square.rent_per_roll)
    ]
    return "\n\n".join(
        [
            f"{board.title}: {monopoly_words.summary(board)}\n"
            f"Rents in {currency_name(board.currency)}, {LEVELS[analysis.level]}. "
            f"{analysis.rolls_per_turn:.4f} rolls a turn; {percent(analysis.in_jail, 2)} of rolls "
            "end in jail.",
            table([["group", "rent per roll", "cost", "payback, rolls"], *groups]),
            table([["square", "index", "per roll", "end of turn", "rent per roll"], *squares]),
            *rent_warnings(board),
        ]
    )
