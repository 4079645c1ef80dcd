"""`review` against solvers that share no code with the app."""

import json
from itertools import combinations_with_replacement, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core import BoardError, analyze
from core.board import Seat
from core.cli import commands
from core.cli import review as review_command
from core.markov.estimate import Estimate
from core.playing.game import PlayedGame
from core.playing.review import NOTHING, Chances, Weighed, roll_bounds
from core.playing.verdicts import hint_words
from core.race.playing.referee import RaceReferee
from tests.boards import board_of, fields_of
from tests.core.exact import reach
from tests.core.race.naive_table import NaiveTable
from tests.strategies import seeded, tables

SMALL_UR = {
    "format": 1, "game": "race", "squares": 7, "pawns": 2, "common": [2, 5],
    "dice": {"faces": [0, 1], "count": 2}, "rules": {"meet": "bump", "own": "block"},
    "specials": [{"square": 3, "effect": "again"}],
}  # fmt: skip
TOTALS = {0: 0.25, 1: 0.5, 2: 0.25}


def reviewed(board, *flags):
    output = review_command.run(board, commands.parse(["review", "BOARD", *flags]))
    return json.loads(output) if flags else output


def naive_chances(table, start, players):
    """By position, each seat's chance: sweep until nothing changes."""
    wins = {position: [0.0] * players for position in reach([start], table.following)}
    for _ in range(3000):
        change = 0
        for position, old in wins.items():
            new = [0.0] * players
            for chance, _, to in table.steps(position):
                then = wins[to] if isinstance(to, tuple) else [to == s for s in range(players)]
                new = [sum_ + chance * win for sum_, win in zip(new, then, strict=True)]
            wins[position], change = new, max(change, sum(new) - sum(old))
        if change < 1e-10:
            return wins
    return None


@seeded(25)
@given(tables(most=8), st.integers(0, 1000))
def test_luck_without_choices_is_that_of_the_naive_table(fields, seed):
    board = board_of(fields | {"players": 2})
    try:
        if board.cards or not analyze(board).rounds.mean < 20:
            return
    except BoardError:  # a turn that can never end
        return
    game = PlayedGame.begin(RaceReferee(board, [Seat(style="family")] * 2)).played_on(seed)
    found = reviewed(replace(board, played=game.played), "--json")
    table = NaiveTable(fields)
    start = (0, (table.player.first,) * 2)
    wins = naive_chances(table, start, 2)
    assert found["method"] == "exact" and len(found["rolls"]) == len(game.played)
    before = wins[start]
    bounds = roll_bounds(game)[1:]
    for roll, bound in zip(found["rolls"], bounds, strict=True):
        step, after = game.steps[bound], roll["win_by_seat"]
        squares = [seat.pawns[0] for seat in step.state.game.seats]
        possible = [
            chances
            for (seat, rests), chances in wins.items()
            if (seat, [rest.square for rest in rests]) == (step.seat, squares)
        ]
        if "wins" in step.ending:
            possible = [[1 - step.seat, step.seat]]
        assert any(after == pytest.approx(each, abs=2e-5) for each in possible)
        seat = roll["seat"]
        assert (roll["luck"], roll["loss"]) == pytest.approx(
            (after[seat] - before[seat], 0), abs=4e-5
        )
        before = after


def ur_moves(mine, theirs, total):
    """By the two squares of each move: both sides afterwards, and whether it rolls again."""
    moves = {}
    for start in set(mine):
        end = start + total
        if total and end <= 7 and (end == 7 or end not in mine):
            rest = list(mine)
            rest[rest.index(start)] = end
            others = [0 if square == end and 2 <= end <= 5 else square for square in theirs]
            moves[start, end] = tuple(sorted(rest)), tuple(sorted(others)), end == 3
    return moves or {None: (mine, theirs, False)}


def ur_worth(wins, mine, theirs, again):
    if mine == (7, 7):
        return 1.0
    return wins[mine, theirs] if again else 1 - wins[theirs, mine]


@pytest.fixture(scope="module")
def ur_wins():
    sides = [side for side in combinations_with_replacement(range(8), 2) if side != (7, 7)]
    wins = dict.fromkeys(product(sides, sides), 0.5)
    moves = {key: [(c, ur_moves(*key, t).values()) for t, c in TOTALS.items()] for key in wins}
    for _ in range(120):
        for key, throws in moves.items():
            wins[key] = sum(c * max(ur_worth(wins, *to) for to in ways) for c, ways in throws)
    return wins


@pytest.mark.parametrize("seed", range(3))
def test_luck_and_loss_with_choices_are_those_of_a_naive_solver(ur_wins, seed):
    rng, played, expected = Random(seed), [], []
    seat, mine, theirs = 0, (0, 0), (0, 0)
    while (7, 7) not in (mine, theirs):
        total = rng.randint(0, 1) + rng.randint(0, 1)
        moves = ur_moves(mine, theirs, total)
        worths = {move: ur_worth(ur_wins, *after) for move, after in moves.items()}
        move, best = rng.choice(sorted(moves)), max(worths.values())
        squares = {"from": move[0], "to": move[1]} if move and (len(moves) > 1 or seed) else {}
        played.append({"total": total, **squares})
        first = worths[move] if seat == 0 else 1 - worths[move]
        expected.append((seat, best - ur_wins[mine, theirs], best - worths[move], first))
        mine, theirs, again = moves[move]
        if not again:
            seat, mine, theirs = 1 - seat, theirs, mine
    board = board_of(SMALL_UR | {"seats": [{"name": "Ann"}, {"style": "random"}], "played": played})
    found = reviewed(board, "--json")
    assert found["method"] == "exact"
    for roll, naive in zip(found["rolls"], expected, strict=True):
        figures = roll["seat"], roll["luck"], roll["loss"], roll["win_by_seat"][0]
        assert figures == pytest.approx(naive, abs=1e-5)
    ann, other = found["seats"]
    change = found["rolls"][-1]["win_by_seat"][0] - ur_wins[(0, 0), (0, 0)]
    assert ann["loss"] + other["loss"] > 0
    assert ann["luck"] - other["luck"] - ann["loss"] + other["loss"] == pytest.approx(
        change, abs=1e-4
    )
    assert "Better: " in reviewed(board)


def test_without_choices_the_luckiest_rolls_are_named():
    played = [{"total": total} for total in (2, 3, 2, 2)]
    text = reviewed(board_of(fields_of("classic", seats=[{"name": "Ann"}, {}], played=played)))
    assert "Roll 3, lucky, +" in text and "Ann rolls 2: moves to 4, climbs to 14." in text
    assert "play" not in text


def test_a_correction_is_neither_luck_nor_play():
    played = [{"total": 2}, {"pawns": [[97], [0]]}, {"total": 3}]
    first, second = reviewed(board_of(fields_of("classic", played=played)), "--json")["rolls"]
    assert abs(first["luck"]) < 0.05 and abs(second["luck"]) < 0.05
    assert first["win_by_seat"][0] > 0.75
    assert first["win_by_seat"] == pytest.approx(
        analyze(board_of(fields_of("classic")), starts=(0, 97)).win_by_seat[::-1]
    )


def test_a_monopoly_blunder_is_found_and_a_close_call_is_not():
    players = [
        {"cash": 1500, "square": 14, "owns": {"16": 0, "18": 0}},
        {"cash": 1500, "owns": {"1": 0}},
    ]
    throw = {"do": "throw", "faces": [2, 3]}
    start = [{"do": "correct", "position": {"players": players}}, *[{"do": "done"}] * 2, throw]
    gift = {"do": "offer", "deeds": {"16": 1, "18": 1, "19": 1}, "cash": {"0": -1000, "1": 1000}}

    def loss(*answers):
        found = reviewed(
            board_of(fields_of("monopoly-us", players=2, played=[*start, *answers])), "--json"
        )
        assert found["method"] == "simulated" and found["rolls"][0]["luck_se"] > 0
        return found["seats"][0]["loss"]

    assert loss({"do": "buy"}, gift, {"do": "accept"}) > 0.5
    assert loss({"do": "buy"}, {"do": "build", "square": 16}) == 0


def test_an_estimated_hint_never_has_a_margin_of_zero():
    game = PlayedGame.begin(RaceReferee(board_of(SMALL_UR), [Seat(), Seat()]))
    for total in (1, 2, 2):
        game = game.answered({"total": total})
        while game.now.asking == "decision" and len(game.story.rolls) < 3:
            game = game.answered(game.referee.prompt(game.now).others[0].answer)
    answer = game.referee.prompt(game.now).others[0].answer
    chances = Chances((Estimate(0.25, 0.002), Estimate(0.75, 0.002)), 50_000)
    assert hint_words(game, [Weighed(answer, chances, NOTHING)]).endswith("(25% ± 1).")
