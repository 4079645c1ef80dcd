"""Monopoly's rolls against a plain Python loop that calls `random.randint` for each move."""

from collections import deque
from random import randint

from core import analyze, load
from core.monopoly.simulation.landings import simulate as simulate_rolls
from tests.benchmarks.timing import best_of


def plain_monopoly(board, rolls):
    """The US rules with prisoners trying for doubles, counting landings and hotel rents."""
    decks = {
        index: [
            -1 if card.effect == "jail" else board.destination(card, index)
            for card in board.decks[square.deck]
        ]
        for index, square in enumerate(board.squares)
        if square.kind == "card"
    }
    rent = [board.deeds[i].scale[-1] if i in board.deeds else 0 for i in range(40)]
    landings, rents, square, doubles, tries = [0] * 40, [0] * 40, 0, 0, 0
    for _ in range(rolls):
        first, second = randint(1, 6), randint(1, 6)
        if tries > 1 and first != second:
            tries -= 1
        else:
            doubles = doubles + 1 if first == second and not tries else 0
            square, tries = -1 if doubles == 3 else (square + first + second) % 40, 0
            while square in decks and (to := decks[square][randint(0, 15)]) is not None:
                square = to
            if square in (-1, 30):
                square, doubles, tries = 10, 0, 3
        landings[square] += 1
        rents[square] += rent[square]
    return landings, rents


def report(name, unit, ours, plain):
    rates = [count / best_of(function, count)[0] for function, count in (ours, plain)]
    print(f"{name}: {rates[0]:,.0f} {unit}/s, plain {rates[1]:,.0f}, {rates[0] / rates[1]:.1f}×")


def main():
    ring = load("monopoly-us")
    report(
        "monopoly-us",
        "rolls",
        (lambda n: deque(simulate_rolls(ring, n, 1), 1), 3_000_000),
        (lambda n: plain_monopoly(ring, n), 300_000),
    )
    edited = best_of(lambda: analyze(ring).groups)[0]
    print(f"monopoly-us, solved afresh: {edited * 1e3:.1f} ms")


if __name__ == "__main__":
    main()
