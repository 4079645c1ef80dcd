"""Playing games to their end with nobody watching. This is the code that is compiled."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np

from ...arrays import Floats, Ints
from ...engine.luck import Luck, seed_luck
from ...engine.records import copy_record, inlined
from ...engine.threads import Stop
from ...markov.histogram import CUT_OFF, NEVER
from ..board import MAX_SQUARES
from ..rules.chance import any_throw, by_chance, is_for_chance
from ..rules.events import JUMPED, MOVED, SENT
from ..rules.game import EVENT_CARD, OVER, QUIZ, THROW, WHICH_MOVE, Game, begin_turn, end_turn
from ..rules.throws import NOWHERE
from ..rules.track import Track, cell
from ..rules.turn import apply
from ..solve.best.solution import Lookup
from .deadlocks import Traps, is_deadlock, state_of
from .evaluation import judge, learn_from, remember
from .styles import Players, choose

DICE_STREAM, STYLE_STREAM = 0, 1
_ANSWERS_BETWEEN_CHECKS = 100


@dataclass(slots=True)
class Series:
    """Games that all begin from one position. Each thread plays on a copy of its own."""

    opening: Game
    game: Game
    spare: Game
    luck: Luck
    players: Players
    seed: int
    most_answers: int  # then a game is cut off
    seats_playing_on: int  # so many play on alone after the win, to their own finish
    visits: Annotated[list[int], MAX_SQUARES + 1]  # by the first seat, if the game `is_recording`
    is_judged: bool = False  # whether the expert gives its `outlook` where each game stops


class Results(NamedTuple):
    """By game. A length is NEVER after a deadlock, or CUT_OFF, and then there is no winner."""

    number: Ints  # which decides its dice
    rounds: Ints
    rolls: Ints
    winner: Ints
    turns: Ints  # by game and seat, of those who play on
    states: Ints  # by game and seat, from the mover on, where it was cut off
    outlook: Floats  # by game and seat


def room_for_results(numbers: Ints, seats: int) -> Results:
    rounds, rolls, winner = np.zeros((3, len(numbers)), np.int64)
    turns, states = np.zeros((2, len(numbers), seats), np.int64)
    outlook = np.zeros((len(numbers), seats))
    return Results(numbers.astype(np.int64), rounds, rolls, winner, turns, states, outlook)


def play_games(
    track: Track,
    traps: Traps,
    lookup: Lookup,
    series: Series,
    results: Results,
    first: int,
    end: int,
    stop: Stop,
) -> None:
    game = series.game
    for index in range(first, end):
        copy_record(game, series.opening)
        seed_luck(series.luck, series.seed, results.number[index], DICE_STREAM)
        if track.has_choices:
            seed_luck(series.players.luck, series.seed, results.number[index], STYLE_STREAM)
        rounds = play_out(track, traps, lookup, series, stop)
        results.rounds[index] = rounds
        results.rolls[index] = game.rolls if rounds < NEVER else rounds
        results.winner[index] = game.seat
        if rounds == CUT_OFF:
            _note_states(traps, game, results.states[index])
        if series.is_judged and rounds != NEVER:
            judge(track, game, series.players.expert)
            for seat in range(game.players):
                results.outlook[index, seat] = series.players.expert.outlook[seat]
        if series.players.expert.rate > 0:
            learn_from(track, game, series.players.expert)
        if series.seats_playing_on > 0:
            _play_on(track, traps, lookup, series, rounds, results.turns[index], stop)
        if stop.wanted:
            return


def play_out(track: Track, traps: Traps, lookup: Lookup, series: Series, stop: Stop) -> int:
    """Play `series.game`, and give the round in which it is won, or NEVER, or CUT_OFF."""
    game, answers = series.game, 0
    while answers < series.most_answers and not stop.wanted:
        _play_a_while(track, traps, lookup, series)
        answers += _ANSWERS_BETWEEN_CHECKS
        if game.question == OVER:
            return game.round
        if is_deadlock(track, traps, game, series.spare, series.players.moves):
            return NEVER
    return CUT_OFF


@inlined
def next_answer(track: Track, lookup: Lookup, game: Game, luck: Luck, players: Players) -> int:
    if is_for_chance(game):
        return by_chance(track, game, luck)
    return choose(track, lookup, game, players)


def is_within_roll(game: Game) -> bool:
    return game.question == WHICH_MOVE or game.question == QUIZ or game.question == EVENT_CARD


def _play_a_while(track: Track, traps: Traps, lookup: Lookup, series: Series) -> None:
    game, answers = series.game, 0
    hurries = track.has_quiet_turns and not (traps.has_endless_turns or game.is_recording)
    while game.question != OVER and (answers < _ANSWERS_BETWEEN_CHECKS or is_within_roll(game)):
        if hurries and game.question == THROW:
            answers += _play_quiet_turns(
                track, game, series.luck, _ANSWERS_BETWEEN_CHECKS - answers
            )
            continue
        answers += 1
        if traps.has_endless_turns and _is_in_endless_turn(traps, game):
            game.rolls += 1  # it is out of the race, and the others play on
            end_turn(track, game)
        else:
            apply(track, game, next_answer(track, lookup, game, series.luck, series.players))
            if game.is_recording:
                _count_visits(series)
            if series.players.expert.has_just_chosen and not is_within_roll(game):
                remember(game, series.players.expert)


def _play_quiet_turns(track: Track, game: Game, luck: Luck, most: int) -> int:
    """Look up where each throw ends, which is far quicker than `apply`, for as long as it can.

    It gives the number of throws.
    """
    throws = 0
    while throws < most and game.question == THROW:
        throws += 1
        seat = game.seats[game.seat]
        throw = by_chance(track, game, luck) if track.rerolls else any_throw(track, game, luck)
        end = track.ways.quiet_end[cell(track, seat.pawns[0], throw)]
        if end == NOWHERE or seat.is_held:
            apply(track, game, throw)
        else:
            seat.pawns[0] = end
            game.rolls += 1
            end_turn(track, game)
    return throws


def _count_visits(series: Series) -> None:
    for index in range(series.game.events):
        event = series.game.log[index]
        if event.seat == 0 and (event.kind == MOVED or event.kind == JUMPED or event.kind == SENT):
            series.visits[event.end] += 1


def _is_in_endless_turn(traps: Traps, game: Game) -> bool:
    state = state_of(traps, game, game.seat, 0) + game.run
    return game.question == THROW and traps.is_endless_turn[state]


def _note_states(traps: Traps, game: Game, states: Ints) -> None:
    for place in range(game.players):
        states[place] = state_of(traps, game, (game.seat + place) % game.players, 0)
    states[0] += game.run


def _play_on(
    track: Track, traps: Traps, lookup: Lookup, series: Series, rounds: int, turns: Ints, stop: Stop
) -> None:
    """Tokens that do not affect each other go on alone, one after another, from where they are."""
    game = series.game
    winner = game.seat
    for seat in range(series.seats_playing_on):
        if rounds >= NEVER or seat == winner:
            turns[seat] = rounds
            continue
        if seat > 0:
            copy_record(game.seats[0], game.seats[seat])
        game.players, game.seat = 1, 0
        game.round = rounds + 1 if seat < winner else rounds
        begin_turn(track, game)
        turns[seat] = play_out(track, traps, lookup, series, stop)
