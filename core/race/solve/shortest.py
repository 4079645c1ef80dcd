"""The shortest game of one token, roll by roll."""

from dataclasses import dataclass, replace

import numpy as np

from ..board.parts import Card
from ..rules.throws import NOWHERE
from .chain import RaceChain


@dataclass(frozen=True)
class Hop:
    """One roll: its `total`, or its `card` on a board with a deck."""

    total: int
    card: Card | None
    start: int
    landing: int
    rest: int


@dataclass(frozen=True)
class ShortestGame:
    """The likeliest way to finish in the fewest turns. Its chance can underflow; its log cannot."""

    turns: int
    hops: tuple[Hop, ...]
    log10_chance: float


def shortest_game(chain: RaceChain, state: int) -> ShortestGame | None:
    moves = chain.shortest(state)
    if moves is None:
        return None
    hops: list[Hop] = []
    for move in moves:
        source, target = chain.edges.source[move], chain.edges.target[move]
        start, rest = int(chain.square_of[source]), int(chain.square_of[target])
        if not chain.rests[source]:
            hops[-1] = replace(hops[-1], rest=rest)
        elif chain.states.rolls[source]:
            landing = rest if chain.lands[move] == NOWHERE else int(chain.lands[move])
            throw, cards = int(chain.pick[move]), chain.board.cards
            total = int(chain.rules.throws.total[throw])
            hops.append(Hop(total, cards[throw] if cards else None, start, landing, rest))
    logs = np.log10(np.maximum(chain.edges.chance[moves], 5e-324))
    return ShortestGame(int(chain.ends_turn[moves].sum()), tuple(hops), float(logs.sum()))
