"""A token's simulated walk against the exact chain, and played rolls against the naive token."""

from collections import deque
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import analyze, load
from core.markov.longrun import long_runs
from core.monopoly.playing.one_token import watch_token
from core.monopoly.rules.apply import apply
from core.monopoly.rules.game import question
from core.monopoly.rules.movement import FREE
from core.monopoly.rules.moves import DRAW
from core.monopoly.simulation.landings import LOG_HEADER, simulate
from core.monopoly.simulation.token import lone_token, token_move
from tests.boards import board_of, fields_of
from tests.core.monopoly.naive import Player, Token
from tests.strategies import monopolies, seeded

RULES = [
    {"jail": "pay"},
    {"jail": "stay", "roll_again_after_jail": True, "doubles_to_jail": 2},
    {"jail": "sit", "utility_roll": "fresh"},
    {"roll_again": False, "doubles_to_jail": 1},
    {"doubles_to_jail": 0},
]


def sample_of(analysis, rolls, seed=1, **more):
    return deque(simulate(analysis.board, rolls, seed, **more), 1)[0]


def check_sample(analysis, rolls, cycled=False):
    sample = sample_of(analysis, rolls, cycled=cycled)
    earned = {group.name: group.rent_per_roll for group in analysis.groups}
    dearest = max((max(deed.scale) for deed in analysis.board.deeds.values()), default=0)
    assert sample.rolls == rolls
    for seen, exact, most in (
        (sample.per_roll, analysis.per_roll, 1),
        (sample.rent_per_roll, [earned[name] for name in analysis.board.members], 40 * dearest),
    ):
        # A few rolls pass before the start is forgotten.
        assert np.all(np.abs(seen.mean - exact) <= 5 * seen.se + 5 * most / rolls)


@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("cycled", [False, True])
def test_each_rule_meets_the_exact_figures(rules, cycled):
    analysis = analyze(board_of(fields_of("monopoly-us", rules=rules)))
    check_sample(analysis, 400_000, cycled)


@seeded(40)
@given(monopolies)
def test_mixed_boards_meet_the_exact_figures(fields):
    analysis = analyze(board_of(fields))
    # One walk keeps to one circuit, so it cannot show an average over several.
    if len(list(long_runs(analysis.chain.edges, analysis.chain.state(FREE, 0)))) == 1:
        check_sample(analysis, 15_000)


def test_standard_errors_are_the_scatter_between_runs():
    analysis = analyze(load("monopoly-us"))
    samples = [sample_of(analysis, 20_000, seed).per_roll for seed in range(40)]
    scatter = np.std([sample.mean for sample in samples], axis=0, ddof=1)
    assert np.mean([s.se for s in samples], axis=0).sum() == pytest.approx(scatter.sum(), rel=0.1)


def test_a_cycled_deck_deals_each_card_once_a_round():
    box, game, dealer = lone_token(load("monopoly-us"), 1, cycled=True)
    cards = []
    while len(cards) < 32:
        move = token_move(box, game, dealer)
        if move.kind == DRAW and question(game).square in (7, 22, 36):
            cards.append(move.number)
        apply(box, game, move)
    assert cards[:16] == cards[16:] != sorted(cards[:16]) == list(range(16))


@seeded(30)
@given(monopolies, st.booleans())
def test_the_log_is_one_unbroken_walk(fields, cycled):
    player, rows, rolls = Player(fields), [], 700
    sample = sample_of(analyze(board_of(fields)), rolls, cycled=cycled, log=rows.extend)
    assert rows[0] == LOG_HEADER
    logged = [list(touched) for _, touched in groupby(rows[1:], lambda row: row[0])]
    assert [touched[0][0] for touched in logged] == list(range(1, rolls + 1))
    tokens, size = {Token()}, len(player.squares)
    for touched in logged:
        first, last = touched[0][1], touched[-1][1]
        tokens = {
            roll.token
            for token in tokens
            for roll in player.rolls(token)
            if roll.token.square == last
            and (first == (token.square + roll.total) % size or first == last == player.jail)
        }
        assert tokens
        assert all(player.squares[row[1]]["kind"] in ("card", "go_to_jail") for row in touched[:-1])
        assert not any(row[4] for row in touched[:-1])
    ends = np.bincount([touched[-1][1] for touched in logged], minlength=size)
    assert ends / rolls == pytest.approx(sample.per_roll.mean)
    assert sum(row[4] for row in rows[1:]) / rolls == pytest.approx(sample.rent_per_roll.mean.sum())


@seeded(15)
@given(monopolies, st.integers(0, 1000))
def test_each_step_of_a_watched_token_is_legal(fields, seed):
    player, story = Player(fields), watch_token(board_of(fields), seed)
    tokens, turn, size = [Token()], 0, len(player.squares)
    for told, rent in zip(story.rolls, story.rents, strict=True):
        assert (told.round - 1, told.seat) == (turn, 0)
        throw = sum(told.faces), len(told.faces) > 1 and len(set(told.faces)) == 1
        assert throw in player.throws
        token, square = tokens[told.seat], told.squares[told.seat]
        sat_out_last_try = told.remark == "Freed" and not throw[1]
        jailed = told.remark in ("To jail", "Still in jail") or sat_out_last_try
        rolls = [
            r for r in player.roll(token, *throw) if (r.token.square, r.held) == (square, jailed)
        ]
        assert rolls
        if player.squares[square]["kind"] != "utility" and not any(roll.card for roll in rolls):
            assert rent == player.rent(rolls[0], 5)
        path = [token.square, *(move.end for move in told.moves)]
        assert [*(move.start for move in told.moves), square] == path
        assert all((x.start + x.steps) % size == x.end for x in told.moves if x.kind == "walk")
        tokens[told.seat] = rolls[0].token
        assert told.squares == tuple(token.square for token in tokens)
        turn += rolls[0].ends_turn
