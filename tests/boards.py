"""Boards that several tests and benchmarks share."""

import json
from pathlib import Path
from random import Random

from core.files.boardfile import loads
from core.monopoly.board import MAX_CARDS, MAX_SQUARES, MonopolyBoard, parts
from core.race.board import Jump, RaceBoard

ROOT = Path(__file__).parent.parent


def board_of(fields):
    return loads(json.dumps(fields))


def fields_of(example, **changes):
    """The JSON object of an example's file, with some keys replaced; `rules` merges."""
    fields = json.loads((ROOT / f"resources/boards/{example}.boardodds").read_text("utf-8"))
    return fields | changes | {"rules": fields.get("rules", {}) | changes.get("rules", {})}


def race(squares, jumps=(), **more):
    return RaceBoard(squares=squares, jumps=tuple(Jump(*jump) for jump in jumps), **more)


def large_board(squares, longest, seed=1):
    """19 jumps per 100 squares, none sharing an end."""
    rng, used, jumps = Random(seed), set(), []
    while len(jumps) < squares * 19 // 100:
        source = rng.randrange(1, squares)
        to = rng.randint(max(1, source - longest), min(squares, source + longest))
        if source != to and not {source, to} & used:
            used |= {source, to}
            jumps.append((source, to))
    return race(squares, jumps)


def walled(squares, walls, back_to=0, **more):
    """Rows of five chutes, which only a six from the square before them gets past."""
    return race(squares, [(wall + i, back_to) for wall in walls for i in range(5)], **more)


def largest_monopoly(group_size):
    """As many squares, cards and players as a board may have, and sums as large."""
    most = parts.MAX_MONEY
    rents = tuple(most // 2**halvings for halvings in (8, 4, 3, 2, 1, 0))
    others = parts.Go("Go"), parts.Jail("Jail"), parts.Parking("Parking"), parts.Tax("Tax", most)
    squares = [*others, *[parts.CardSquare("Luck", "Luck")] * 16]
    streets = [
        parts.Street(f"Street {number}", f"Group {number // group_size}", most // 50, 10**9, rents)
        for number in range(MAX_SQUARES - len(squares))
    ]
    cards = parts.FromEach(10**9), parts.JailFree(), parts.Repairs(most, most), parts.Cash(most)
    supplies = {"house_supply": 400, "hotel_supply": 100}
    return MonopolyBoard(
        players=8,
        squares=(*squares[:10], *streets, *squares[10:]),
        groups={street.group: "#000" for street in streets},
        decks={"Luck": cards * (MAX_CARDS // len(cards))},
        rules=parts.MonopolyRules(salary=most, starting_cash=most, dealt=10, **supplies),
    )
