"""`boardodds design`"""

from argparse import Namespace

from msgspec.structs import replace

from ..errors import BoardError
from ..files.boardfile import AnyBoard, save
from ..race.board import RaceBoard
from ..words import count
from .terminal import as_json, last, seed_or_random


def run(board: AnyBoard, flags: Namespace) -> str:
    from ..race.design import Brief, Effort, design

    if not isinstance(board, RaceBoard):
        raise BoardError("Only race boards can be designed, and this is a Monopoly board")
    brief = Brief(
        flags.mean, most_jumps=flags.jumps, steady=flags.steady, any_layout=flags.any_layout
    )
    effort = Effort(seed_or_random(flags.seed), flags.seconds, flags.steps)
    best = last(design(board, brief, effort))
    save(replace(best.board, played=()), flags.output)
    jumps = len(best.board.jumps)
    if flags.json:
        figures = {"target": flags.mean, "mean": best.achieved, "met": best.met, "jumps": jumps}
        if best.unit != "turns":
            figures |= {"unit": best.unit, "never_ends": best.deadlock}
        return as_json({"game": board.game, **figures, "seed": effort.seed})
    outcome = "Wrote" if best.met else f"A mean of {flags.mean} could not be met. The nearest is"
    return f"{outcome} {flags.output}: {count(jumps, 'jump')}, {best.achieved:.9g} {best.measure}."
