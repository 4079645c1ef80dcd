"""Monopoly's expert: `python -m tests.benchmarks.expert [strength | tune | blind-spots]`.

`strength` seats one expert among traders, on the board that it is tuned on and on others.
`tune` improves its habits by self-play, and prints them for `styles/expert.py`.
`blind-spots` looks for positions in which a fixed rule does better than the expert.
"""

import sys
from dataclasses import replace as changed
from itertools import count, islice
from math import inf
from random import Random

import numpy as np
from msgspec import json
from msgspec.structs import replace

from core.files.examples import example
from core.markov.estimate import Estimate
from core.monopoly.advice.contest import Contest
from core.monopoly.advice.plans import Planner
from core.monopoly.board.positions import with_position
from core.monopoly.rules.apply import apply
from core.monopoly.rules.box import NO_LIMIT
from core.monopoly.rules.game import ASK_BUILD_OR_TRADE, question
from core.monopoly.rules.setup import position_in
from core.monopoly.simulation.dealer import shuffle
from core.monopoly.simulation.games import goes_on, next_move
from core.monopoly.simulation.series import Series, Terms, kit_for, sit_down
from core.monopoly.simulation.styles.expert import TUNED
from core.monopoly.simulation.styles.mind import Habits, new_mind


def with_rules(board, **rules):
    return replace(board, rules=replace(board.rules, **rules))


US = replace(example("monopoly-us"), players=4)
# Advice is mostly asked for when the deeds are sold and the trading is about to begin.
ALL_SOLD = replace(with_rules(US, dealt=9, dealt_free=True, starting_cash=900), players=3)
TRADER = Habits()

# The habits that are tuned, each with its least value, its greatest, and the size of a first step.
RANGES = {
    "laps": (2, 60, 3),
    "hope": (0, 1.5, 0.12),
    "hope_power": (0.5, 5, 0.4),
    "zeal": (0, 2, 0.15),
    "salaries": (0, 10, 0.8),
    "blocking": (0, 4, 0.4),
    "caution": (0, 8, 0.7),
    "fear": (0, 1, 0.06),
    "spite": (0, 4, 0.3),
    "credit": (0, 1.5, 0.2),
    "cushion": (10, 500, 35),
    "comfort": (0.01, 3, 0.15),
    "slow_start": (-0.5, 1, 0.2),
    "focus": (0, 0.95, 0.2),
    "thrift": (0, 5, 0.4),
    "least_return": (0, 2, 0.15),
    "hoard": (0, 33, 4),
    "premium": (0, 3, 0.25),
    "envy": (0, 4, 0.4),
    "generosity": (0.2, 2, 0.15),
    "least_gain": (0, 40, 3),
    "roaming": (0, 4, 0.4),
}
CANDIDATES, PARENTS = 24, 8


def wins(board, habits, rivals, games, seed):
    """For each game, whether `habits` won against `rivals`. The seed also picks the seat."""
    terms, seat = Terms(seed=seed), seed % board.players
    kit, sitting = kit_for(board, terms), sit_down(board, terms)
    sitting.minds = [new_mind(kit.box, kit.values, rivals) for _ in range(board.players)]
    sitting.minds[seat] = new_mind(kit.box, kit.values, habits)
    return Series(board, terms, sitting).tally(games).won(seat)


def expert(numbers):
    return changed(TUNED, **dict(zip(RANGES, map(float, numbers), strict=True)))


def tune(generations=40, games=400):
    """An evolution strategy. Each candidate meets traders, and then the expert as it now is."""
    least, most, step = np.array(list(RANGES.values()), float).T
    centre = np.array([getattr(TUNED, name) for name in RANGES])
    random = np.random.default_rng(0)
    weights = np.log((PARENTS + 0.5) / np.arange(1, PARENTS + 1))
    centres = []
    for seed in range(generations):
        steps = random.normal(size=(CANDIDATES // 2, len(centre))) * step
        tried = np.clip(centre + np.vstack([steps, -steps]), least, most)
        tables = (US, TRADER), (US, expert(centre)), (ALL_SOLD, expert(centre))
        scores = np.array(
            [
                [wins(board, expert(each), rivals, games, seed).mean() for board, rivals in tables]
                for each in tried
            ]
        )
        best = np.argsort(-scores.sum(axis=1))[:PARENTS]
        centre = np.average(tried[best], axis=0, weights=weights)
        centres.append(centre)
        print(f"{seed + 1}: {scores[:, 0].mean():.1%} against traders;", *centre.round(2))
    # The mean of the later generations has less of their noise than the last one.
    for name, value in zip(RANGES, np.mean(centres[generations // 2 :], axis=0), strict=True):
        print(f"    {name}={value:.2g},")


def over_all_seats(board, habits, rivals, games):
    """On dice that the tuning has not seen."""
    seeds = range(1000, 1000 + board.players)
    each = [wins(board, habits, rivals, games // board.players, seed) for seed in seeds]
    return Estimate.of(np.concatenate(each))


def strength(games=20_000):
    boards = {
        "US": US,
        "UK, classic": replace(example("monopoly-uk-classic"), players=4),
        "simplified": replace(example("monopoly-simple"), players=4),
        "US, pot and no auctions": with_rules(US, parking_pot=True, pot_seed=500, auctions=False),
        "US, little money": with_rules(US, starting_cash=700, salary=100),
        "US, much money, few houses": with_rules(US, starting_cash=3000, house_supply=16),
        "US, dealt, 45 minutes": with_rules(US, dealt=3, time_limit=45),
        "US, to the first bankruptcy": with_rules(US, ends_at_bankruptcy=1),
        "US, two players": replace(US, players=2),
        "US, six players": replace(US, players=6),
    }
    for name, board in boards.items():
        won = over_all_seats(board, TUNED, TRADER, games)
        print(f"{name}: one expert among traders wins {won.mean:.1%} ± {won.margin:.1%}")


FIXED_RULES = {
    "never trade": {"first_look": NO_LIMIT},
    "hold out for an equal gain": {"spite": 3},
    "never mortgage to build": {"thrift": 0},
    "mortgage anything to build": {"thrift": 1e9},
    "build hotels whatever the shortage": {"hoard": 0},
    "build no hotel while a rival has room": {"hoard": 1e9},
    "keep no cash": {"caution": 0, "fear": 0},
    "keep $300": {"caution": 0, "fear": 0, "reserve": 300},
    "never outbid for a house": {"premium": 0},
    "never bid to block": {"blocking": 0},
    "take any trade that gains": {"spite": 0},
}


def blind_spots(positions=40, games=1000):
    """First over whole games, and then in positions from them, against every plan to build."""
    for name, rule in FIXED_RULES.items():
        won = over_all_seats(US, changed(TUNED, **rule), TUNED, 8 * games)
        print(f"{name}: wins {won.mean:.1%} ± {won.margin:.1%} among experts")
    terms, losses = Terms(("expert",), seed=1), []
    for board in islice(building_positions(terms), positions):
        plans = Planner(board, terms, board.position.turn, inf).building_plans()
        (best, *_) = Contest(board, terms).ranked(plans, games // 2)
        # Fresh dice, since the best of several is partly the luckiest.
        again = Contest(board, changed(terms, seed=2))
        (theirs,), (own,) = (again.ranked([plan], games) for plan in (best.plan, plans[0]))
        losses.append(loss := theirs.gain_over(own))
        if loss.mean > 0 and loss.settled:
            print(f"{loss.mean:.1%} lost by {own.plan.buildings}, not {theirs.plan.buildings}, in")
            print(json.encode(board.position).decode())
    print(f"the expert's building loses {np.mean([loss.mean for loss in losses]):.2%} a position")


def building_positions(terms):
    """From each game, the first position after a random round in which the mover may build."""
    kit = kit_for(US, terms)
    for number in count():
        sitting = sit_down(US, terms)
        game, earliest = sitting.game, Random(number).randrange(8, 30)
        shuffle(kit.box, game, sitting.dealer, terms.seed, number)
        while goes_on(game, terms.cap):
            asked = question(game)
            if asked.kind == ASK_BUILD_OR_TRADE and game.round >= earliest:
                board = with_position(US, position_in(US, game, asked.seat))
                if len(Planner(board, terms, asked.seat, inf).building_plans()) > 2:
                    yield board
                    break
            apply(kit.box, game, next_move(kit.box, kit.values, sitting))


if __name__ == "__main__":
    verb, *numbers = sys.argv[1:] or ["strength"]
    {"strength": strength, "tune": tune, "blind-spots": blind_spots}[verb](*map(int, numbers))
