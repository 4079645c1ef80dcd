"""The exact risk lists every way that a turn can go, so it is held to turns that are played."""

import numpy as np
import pytest
from msgspec.structs import replace

from core import load
from core.monopoly.advice.risk import risk
from core.monopoly.board.parts import Holding, Position
from core.monopoly.board.positions import with_position
from core.monopoly.rules.events import PAID, ROLLED
from core.monopoly.simulation.series import Series, Terms

TURNS, RICH = 1000, 100_000
RIVALS = (
    Holding(RICH, 10, {1: 5, 3: 5, 5: 0}, in_jail=True),
    Holding(RICH, 0, {12: 0, 15: 0, 16: 1, 18: 1, 19: 1, 37: 0, 39: 0}),
)


def cost_of_first_turn(events):
    spent = deepest = 0
    for event in events:
        if event.kind == ROLLED and event.seat != 0:
            break
        if event.kind == PAID and 0 in (event.seat, event.other):
            spent += event.amount if event.seat == 0 else -event.amount
            deepest = max(deepest, spent)
    return deepest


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
    board = load("monopoly-us")
    board = replace(board, rules=replace(board.rules, auctions=False, **rules))

    def holding(cash):
        return Position((Holding(cash, owns={6: 3, 8: 3, 9: 3}, **me), *RIVALS))

    series = Series(with_position(board, holding(RICH)), Terms(("simple",), reserve=10 * RICH))
    costs = np.array([cost_of_first_turn(series.events(game, 1)) for game in range(TURNS)])
    sums = np.array([0, 40, 60, 100, 200])
    exact = [risk(board, holding(cash), 0).short_next_turn for cash in sums.tolist()]
    errors = np.sqrt(np.multiply(exact, np.subtract(1, exact)) / TURNS)
    assert np.all(np.abs((costs > sums[:, None]).mean(axis=1) - exact) <= 4 * errors + 1e-12)
