"""Boards that several tests and benchmarks share."""

from random import Random

from core.race.board import Jump, RaceBoard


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
