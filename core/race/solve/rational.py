"""One token's chain with its chances as exact fractions: the same moves, weighed again."""

import math
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np

from ...dice import Dice
from ...errors import require
from ...markov.rational import Row, as_written, solve
from ...progress import checkpoint
from .chain import RaceChain

MOST_STATES = 200

Rows = dict[int, Row]


def mean_fraction(chain: RaceChain, square: int) -> Fraction | None:
    """The mean turns alone from a square, or None if the token may never finish."""
    start = chain.state_on(square)
    reached = chain.edges.reachable(chain.edges.mask(start)) & chain.playing
    states = int((reached & chain.rests).sum())
    require(
        states <= MOST_STATES,
        f"Fractions are given for up to {MOST_STATES} states, and this board has {states:,}",
    )
    if not chain.certain[start]:
        return None
    links: Rows = {state: defaultdict(Fraction) for state in np.flatnonzero(reached).tolist()}
    turns: Rows = {state: {0: Fraction(0)} for state in links}
    for source, target, ends_turn, chance in _moves(chain):
        if source in links:
            links[source][target] += chance
            turns[source][0] += chance * ends_turn
    return solve(links, turns)[start][0]


def turn_matrix(chain: RaceChain) -> Rows:
    """P by state: the moves within a turn, summed up to the one that ends it."""
    edges, absorbing = chain.edges, chain.absorbing
    within: Rows = {state: defaultdict(Fraction) for state in range(edges.size)}
    ending: Rows = {state: defaultdict(Fraction) for state in range(edges.size)}
    for source, target, ends_turn, chance in _moves(chain):
        if not absorbing[source]:
            (ending if ends_turn else within)[source][target] += chance
    ending |= {state: {state: Fraction(1)} for state in np.flatnonzero(absorbing).tolist()}
    return solve(within, ending)


def _moves(chain: RaceChain) -> list[tuple[int, int, bool, Fraction]]:
    """Source, target, whether it ends the turn, and its chance among those from the source."""
    board, states, edges = chain.board, chain.states, chain.edges
    throws = _throws(chain)

    def weight(state: int, pick: int) -> Fraction:
        square = int(states.square_of[state])
        if states.rests[state]:
            return throws[pick] if states.rolls[state] else Fraction(1)
        if states.draws[square]:
            return Fraction(board.events[pick].count)
        odds = as_written(float(states.odds[square]))
        return 1 - odds if pick else odds

    sources = edges.source.tolist()
    weights = list(map(weight, sources, chain.pick.tolist()))
    sums: Row = defaultdict(Fraction)
    for source, each in zip(sources, weights, strict=True):
        sums[source] += each
    moves = zip(sources, edges.target.tolist(), chain.ends_turn.tolist(), weights, strict=True)
    return [(source, to, ends, each / sums[source]) for source, to, ends, each in moves if each]


def _throws(chain: RaceChain) -> list[Fraction]:
    """A weight for each throw or card, in proportion to its chance."""
    board, throws = chain.board, chain.rules.throws
    if board.cards:
        return [Fraction(card.count) for card in board.cards]
    die = _die(board.dice)
    ways = Counter({0: 1})
    for _ in range(board.dice.count):
        before, ways = ways, Counter()
        for face, weight in die.items():
            checkpoint()
            ways.update({total + face: weight * so_far for total, so_far in before.items()})
    openings = []
    for opening in throws.openings:
        alike = math.prod(map(math.factorial, Counter(opening.faces).values()))
        orders = math.factorial(len(opening.faces)) // alike
        openings.append(orders * math.prod(die[face] for face in opening.faces))
        ways[sum(opening.faces)] -= openings[-1]
    others = [ways[total] for total in throws.total[len(openings) :].tolist()]
    return [Fraction(each) for each in openings + others]


def _die(dice: Dice) -> Counter[int]:
    """Whole-number weights, by face."""
    weights = [as_written(weight) for weight in dice.weights or (1,) * len(dice.faces)]
    scale, die = math.lcm(*(weight.denominator for weight in weights)), Counter[int]()
    for face, weight in zip(dice.faces, weights, strict=True):
        die[face] += int(weight * scale)
    return die
