"""The exact risk states the money of a turn for itself, so it is held to turns that are played."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from core import load
from core.monopoly.advice.risk import risk
from core.monopoly.board.parts import Holding, Position
from core.monopoly.games.game import Game, shuffled
from core.monopoly.games.tables import tables_of
from tests.core.race.test_simulate import check_shares

TURNS, RICH = 3000, 100_000
RIVALS = (
    Holding(RICH, 10, {1: 5, 3: 5, 5: 0}, in_jail=True),
    Holding(RICH, 0, {12: 0, 15: 0, 16: 1, 18: 1, 19: 1, 37: 0, 39: 0}),
)


class Idle:
    """Buys nothing, and leaves jail as the board's rule says."""

    def __init__(self, bank, player):
        self.pays_fine = lambda: bank.tables.rules.jail == "pay"

    def buys(self, lot):
        return False


def cost_of_a_turn(tables, position, rng):
    cash = [RICH]

    def note(event):
        cash.append(me.cash)

    game = Game(tables, position, [Idle] * 3, shuffled(tables, rng), tables.dice(rng), note)
    me = game.bank.players[0]
    while game.roll(me):
        pass
    return RICH - min(cash)


@pytest.mark.parametrize(
    ("rules", "me"),
    [
        ({"go_bonus": 300}, {"square": 34}),
        ({"rent_in_jail": False}, {"square": 36}),
        ({"parking_pot": True, "pot_seed": 500}, {"square": 12}),
        ({}, {"square": 10, "in_jail": True, "jail_tries": 2}),
        ({}, {"square": 10, "in_jail": True, "jail_tries": 2, "jail_cards": 1}),
    ],
    ids=str,
)
def test_the_risk_is_that_of_played_turns(rules, me):
    board, rng = load("monopoly-us"), Random(1)
    board = replace(board, rules=replace(board.rules, auctions=False, **rules))

    def holding(cash):
        return Position((Holding(cash, owns={6: 3, 8: 3, 9: 3}, **me), *RIVALS))

    tables, position = tables_of(board), holding(RICH)
    costs = np.array([cost_of_a_turn(tables, position, rng) for _ in range(TURNS)])
    sums = np.array([0, 40, 60, 100, 200])
    exact = [risk(board, holding(cash), 0).short_next_turn for cash in sums.tolist()]
    check_shares((costs > sums[:, None]).mean(axis=1), exact, TURNS)
