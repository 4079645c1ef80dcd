"""Monopoly's expert: `python -m tests.benchmarks.expert [strength | tune | blind-spots]`.

`strength` seats one expert among traders, on the board that it is tuned on and on others.
`tune` improves its habits by self-play, and prints them for `styles/expert.py`.
`blind-spots` looks for positions in which a fixed rule does better than the expert.
"""

import sys
from dataclasses import replace as changed

import numpy as np
from msgspec.structs import replace

from core.files.examples import example
from core.markov.estimate import Estimate
from core.monopoly.play.series import Series, Terms, kit_for, sit_down
from core.monopoly.play.styles.expert import TUNED
from core.monopoly.play.styles.mind import Habits, new_mind

US = replace(example("monopoly-us"), players=4)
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
    "slow_start": (-0.5, 1, 0.2),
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
    """For each game, whether `habits` won against `rivals`. They take each seat in turn."""
    terms, won = Terms(seed=seed), []
    kit = kit_for(board, terms)
    for seat in range(board.players):
        sitting = sit_down(board, terms)
        sitting.minds = [
            new_mind(kit.box, kit.values, habits if each == seat else rivals)
            for each in range(board.players)
        ]
        series = Series(board, changed(terms, seed=seed * board.players + seat), sitting)
        won.append(series.tally(games // board.players).won(seat))
    return np.concatenate(won)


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
        tables = TRADER, expert(centre)
        scores = np.array(
            [[wins(US, expert(t), r, games, seed).mean() for r in tables] for t in tried]
        )
        best = np.argsort(-scores.sum(axis=1))[:PARENTS]
        centre = np.average(tried[best], axis=0, weights=weights)
        centres.append(centre)
        print(f"{seed + 1}: {scores[:, 0].mean():.1%} against traders;", *centre.round(2))
    # The mean of the later generations has less of their noise than the last one.
    for name, value in zip(RANGES, np.mean(centres[generations // 2 :], axis=0), strict=True):
        print(f"    {name}={value:.2g},")


def with_rules(board, **rules):
    return replace(board, rules=replace(board.rules, **rules))


def strength(games=20_000):
    boards = {
        "US": US,
        "UK, classic": replace(example("monopoly-uk-classic"), players=4),
        "simplified": replace(example("monopoly-simple"), players=4),
        "US, pot and no auctions": with_rules(US, parking_pot=True, pot_seed=500, auctions=False),
        "US, little money": with_rules(US, starting_cash=700, salary=100),
        "US, much money, few houses": with_rules(US, starting_cash=3000, house_supply=16),
        "US, dealt, 90 minutes": with_rules(US, dealt=3, time_limit=90),
        "US, to the first bankruptcy": with_rules(US, ends_at_bankruptcy=1),
        "US, two players": replace(US, players=2),
        "US, six players": replace(US, players=6),
    }
    for name, board in boards.items():
        won = Estimate.of(wins(board, TUNED, TRADER, games, seed=1000))
        print(f"{name}: one expert among traders wins {won.mean:.1%} ± {won.margin:.1%}")


if __name__ == "__main__":
    verb, *numbers = sys.argv[1:] or ["strength"]
    {"strength": strength, "tune": tune}[verb](*map(int, numbers))
