"""The engine against the naive player, plain and compiled, on boards that mix every rule."""

import math
from collections import defaultdict
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import BoardError, analyze
from core.engine.compiler import compiled
from core.engine.luck import Luck, seed_luck
from core.engine.records import packed
from core.engine.threads import Stop
from core.race.analysis import RaceAnalysis
from core.race.playing.watching import play
from core.race.rules import events
from core.race.rules.chance import chance_of
from core.race.rules.game import (
    EVENT_CARD,
    MISSED_TURN,
    OVER,
    PASS,
    QUIZ,
    WHICH_DICE,
    WHICH_MOVE,
)
from core.race.rules.moves import destination_of, legal_moves, origin_of, room_for_moves
from core.race.rules.throws import NOWHERE
from core.race.rules.turn import apply
from core.race.simulation.playout import next_answer, play_games, room_for_results
from core.race.simulation.simulate import Simulator, sample_table
from tests.boards import board_of, fields_of
from tests.core.race.naive import Throw
from tests.core.race.naive_choices import NaiveGame, Position, Seat
from tests.strategies import choices, seeded, tables

MOVING = {events.RESTARTED, events.MOVED, events.JUMPED, events.SENT, events.BLOCKED}
SENDING = {events.BUMPED, events.SWAPPED}


def position_of(game):
    if game.question == OVER:
        return game.seat
    seats = tuple(Seat(tuple(sorted(s.pawns)), s.waits, bool(s.is_held)) for s in game.seats)
    dealt = tuple(kind for kind, copies in enumerate(game.dealt) for _ in range(copies))
    return Position(seats, game.seat, game.run, game.tries, dealt)


class Referee:
    """Plays one plain game, and checks each question against the naive player.

    A compiled game is given the same answers, and must log the same events.
    """

    def __init__(self, fields, seed):
        self.naive, analysis = NaiveGame(fields), RaceAnalysis(board_of(fields))
        self.seating, self.track = analysis.seating, analysis.seating.track
        self.game = self.seating.game(analysis.placing, is_recording=True)
        self.packed_track, self.packed_game = packed(self.track), packed(self.game)
        self.family = self.seating.series(self.game, seed).players
        self.room, self.rng, self.luck = room_for_moves(self.track), Random(seed), Luck()
        seed_luck(self.luck, seed, 0, 0)
        assert position_of(self.game) == self.naive.first

    def legal(self, game):
        legal_moves(self.track, game, self.room)
        return list(self.room.answers[: self.room.count])

    def usual_answer(self):
        return next_answer(self.track, self.seating.lookup, self.game, self.luck, self.family)

    def answer(self, answer):
        game, twin = self.game, self.packed_game
        pawns = [list(seat.pawns) for seat in game.seats]
        apply(self.track, game, answer)
        compiled(apply)(self.packed_track, twin, answer)
        log = [(e.kind, e.seat, e.start, e.end) for e in game.log[: game.events]]
        assert twin["log"][: twin["events"]].tolist() == log
        assert (twin["question"], twin["seat"]) == (game.question, game.seat)
        for kind, seat, start, end in log:
            assert start in pawns[seat]
            if kind in MOVING:
                pawns[seat][pawns[seat].index(start)] = end
            elif kind in SENDING:
                pawns[seat] = [end if pawn == start else pawn for pawn in pawns[seat]]
        assert [*map(sorted, pawns)] == [sorted(seat.pawns) for seat in game.seats]

    def ends_of(self, game, answer):
        """The chance of each position that an answer leads to, through quizzes and cards."""
        game = deepcopy(game)
        apply(self.track, game, answer)
        if game.question not in (QUIZ, EVENT_CARD):
            return {position_of(game): 1.0}
        ends = defaultdict(float)
        for outcome in self.legal(game):
            for end, chance in self.ends_of(game, outcome).items():
                ends[end] += chance * chance_of(self.track, game, outcome)
        return ends

    def naive_throw(self, index):
        throws = self.seating.rules.throws
        opens = None if throws.opens[index] == NOWHERE else int(throws.opens[index])
        return Throw(int(throws.total[index]), opens, index if self.naive.player.cards else None)

    def roll(self):
        naive, game, position = self.naive, self.game, position_of(self.game)
        assert (game.question == MISSED_TURN) == bool(naive.is_idle(position))
        if game.question == MISSED_TURN:
            self.answer(PASS)
            assert position_of(game) == naive.idle_turn(position)
            return
        if game.question == WHICH_DICE:
            assert self.usual_answer() == naive.family_dice()
            self.answer(self.rng.choice(self.legal(game)))
        chances = defaultdict(float)
        for index in self.legal(game):
            chances[self.naive_throw(index)] += chance_of(self.track, game, index)
        assert chances == pytest.approx(naive.throws(position, game.dice))
        self.move(position, self.usual_answer())

    def move(self, position, answer):
        naive, game, throw = self.naive, self.game, self.naive_throw(answer)
        position, is_over = naive.thrown(position, throw)
        moves = {} if is_over else naive.moves(position, throw)
        move = next(iter(moves.values()), None)
        if self.track.has_choices and not is_over:
            self.answer(answer)
            assert game.question == WHICH_MOVE
            answer = self.choose(position, moves)
            move = moves and moves[self.squares_of(answer)]
        ends = {position: 1.0} if is_over else naive.after(position, throw, move or None)
        assert self.ends_of(game, answer) == pytest.approx(ends)
        self.answer(answer)
        while game.question in (QUIZ, EVENT_CARD):
            self.answer(self.usual_answer())
        assert position_of(game) in ends

    def squares_of(self, answer):
        return origin_of(self.game, answer), destination_of(self.track, answer)

    def choose(self, position, moves):
        legal = self.legal(self.game)
        if not moves:
            assert legal == [PASS]
            return PASS
        assert sorted(map(self.squares_of, legal)) == sorted(moves)
        assert self.squares_of(self.usual_answer()) == self.naive.family_move(position, moves)[:2]
        return self.rng.choice(legal)


def referee_a_game(fields, seed, most_rolls):
    referee = Referee(fields, seed)
    for _ in range(most_rolls):
        if referee.game.question != OVER:
            referee.roll()


@seeded(200)
@given(choices() | tables(), st.integers(0, 1000))
def test_every_question_and_event_is_the_naive_players_plain_and_compiled(fields, seed):
    referee_a_game(fields, seed, 30)


@pytest.mark.parametrize("name", ["ludo", "ludo-stars", "ludo-german", "ludo-28", "ur"])
def test_so_it_is_in_the_examples(name):
    referee_a_game(fields_of(name, players=2 if name == "ur" else 3), 1, 400)


@seeded(60)
@given(choices() | tables(), st.sampled_from(["random", "family"]))
def test_whole_games_come_out_the_same_plain_and_compiled(fields, style):
    """The plain games are recorded, so they also go without the shortcut for quiet turns."""
    analysis = RaceAnalysis(board_of(fields), styles=[style])
    seating, games = analysis.seating, 4
    series = seating.series(seating.game(analysis.placing, is_recording=True), 7)
    series.most_answers = 400
    plain = room_for_results(np.arange(games), seating.players)
    play_games(seating.track, seating.traps, seating.lookup, series, plain, 0, games, Stop())
    won = plain.rounds < 400
    if won.all():
        fast = Simulator(seating, seating.game(analysis.placing), 7).play(0, games, (0, 1))
        assert np.array_equal(fast[:4], plain[:4])


@seeded(50)
@given(choices(most=7, pawns=(1, 2)), st.sampled_from(["random", "family"]))
def test_chances_and_rolls_are_those_of_the_naive_players_whole_game(fields, style):
    if not (solved := NaiveGame(fields).solve(style, most=250)):
        return
    (wins, rolls), analysis = solved, RaceAnalysis(board_of(fields), styles=[style])
    sample = sample_table(analysis.seating, analysis.seating.game(analysis.placing), 4000)
    assert sample.win_by_seat == pytest.approx(wins, abs=4.5 * 0.5 / math.sqrt(sample.games))
    assert sample.rolls.mean == pytest.approx(rolls, abs=4.5 * sample.rolls.mean_se + 1e-6)
    if not analysis.is_slow:
        assert analysis.win_by_seat == pytest.approx(wins, abs=1e-6)


@seeded(40)
@given(choices(most=9), st.sampled_from(["random", "family"]), st.integers(0, 1000))
def test_each_roll_of_a_watched_game_is_one_that_its_style_can_make(fields, style, seed):
    naive = NaiveGame(fields)
    if not naive.solve(style, most=150):  # so it is sure to be over soon
        return
    story, possible = play(board_of(fields), seed, styles=[style]), {naive.first}
    for told in story.rolls:
        by_seat = np.sort(np.reshape(told.squares, (naive.players, naive.pawns))).tolist()
        possible = {
            end
            for position in possible
            if isinstance(position, Position) and position.mover == told.seat
            for end in naive.roll(position, style)
            if isinstance(end, int) or [list(seat.pawns) for seat in end.seats] == by_seat
        }
        assert possible, told
    assert told.seat in possible


def test_visits_add_up_to_the_moves_of_the_first_seat():
    fields = {"format": 1, "game": "race", "squares": 6, "pawns": 2, "dice": {"faces": [1]}}
    visits = analyze(board_of(fields | {"jumps": [{"from": 2, "to": 4}]})).visits
    assert visits.tolist() == [0, 2, 2, 0, 2, 2, 2]


SEVERAL, FORKED = {"pawns": 2}, {"next": {"26": [27, 28]}}
SENSELESS = {
    "hold": {"specials": [{"square": 3, "effect": "hold"}]},
    "repeat": {"specials": [{"square": 3, "effect": "repeat"}]},
    "swap": {"rules": {"meet": "swap"}},
    "restart": {"rules": {"again_on": [6], "third_in_a_row": "restart"}},
    "openings": {"rules": {"openings": [{"faces": [3], "to": 9}]}},
    "cards": {"colours": ["red"], "cards": [{"colour": "red"}]},
}
RING = {"common": [1, 20], "ring": {"places": 20, "arms": 4}}
TWO_DICE = {"dice_to_choose": ["1d4", "1d6"]}
DRAW = {"specials": [{"square": 25, "effect": "draw"}], "events": [{"move": 3}]}


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        *((SEVERAL | keys, ("pawns", name)) for name, keys in SENSELESS.items()),
        *((FORKED | keys, ("next", name)) for name, keys in SENSELESS.items()),
        *((RING | SENSELESS[name], ("ring", name)) for name in ("hold", "swap")),
        (FORKED | {"rules": {"finish": "bounce"}}, ("next", "bounce")),
        (FORKED | {"dice": {"faces": [-1, 2]}}, ("next", "dice")),
        (FORKED | DRAW, ("next", "events")),
        ({"next": {"0": [1, 5]}, "rules": {"enter_on": [6]}}, ("next", "enter_on")),
        (TWO_DICE | {"dice": "2d6"}, ("dice_to_choose", "dice")),
        (TWO_DICE | {"cards": [{"move": 1}]}, ("dice_to_choose", "cards")),
        (TWO_DICE | SENSELESS["openings"], ("dice_to_choose", "openings")),
        (SEVERAL | {"rules": {"home": "row"}}, ("home", "own")),
        (SEVERAL | {"rules": {"begin_out": 2, "own": "block"}}, ("begin_out", "own")),
        (SEVERAL | {"rules": {"begin_out": 1, "start": 1}}, ("begin_out", "start")),
        (RING | {"common": [1, 25]}, ("common", "ring")),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, tuple) else "",
)
def test_rules_that_cannot_go_together_are_both_named(keys, names):
    with pytest.raises(BoardError) as refusal:
        board_of({"format": 1, "game": "race", "squares": 30} | keys)
    assert all(f"({name}" in str(refusal.value) for name in names), refusal.value
