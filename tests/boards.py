"""Boards that several tests and benchmarks share."""

import json
from pathlib import Path
from random import Random

from core.files.boardfile import loads
from core.race.board import Jump, RaceBoard

ROOT = Path(__file__).parent.parent
_FOLDERS = ("resources/boards", "tests/data/choices")


def board_of(fields):
    return loads(json.dumps(fields))


def fields_of(example, **changes):
    """The JSON object of an example's file, with some keys replaced; `rules` merges."""
    paths = (ROOT / folder / f"{example}.boardodds" for folder in _FOLDERS)
    fields = json.loads(next(path for path in paths if path.exists()).read_text("utf-8"))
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
