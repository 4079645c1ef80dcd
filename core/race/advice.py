"""Single changes that someone who owns the board could make, and what each does to its length."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from ..dice import Dice
from ..errors import BoardError
from ..progress import stage
from ..words import listed
from .analysis import RaceAnalysis
from .board import Jump, RaceBoard
from .describe import noun
from .edits import with_jumps, with_rules
from .whatif import mean_turns, means_without

_FINISHES = {
    "exact": "Require an exact finish",
    "overshoot": "Let passing the end win",
    "bounce": "Bounce back from the end",
}
_DICE = {
    "2d6": "Roll two dice",
    "1d6": "Roll one ordinary die",
    **{f"d{sides}": f"Use a spinner of 1 to {sides}" for sides in (3, 4, 8, 10, 12, 15, 20)},
}


@dataclass(frozen=True)
class Change:
    """`mean` is the turns alone afterwards. Boards are made on demand: there may be thousands."""

    words: str
    mean: float
    base: RaceBoard
    ignored: Jump | None = None

    @property
    def board(self) -> RaceBoard:
        return with_jumps(self.base, [self.ignored]) if self.ignored else self.base


def changes(analysis: RaceAnalysis) -> list[Change]:
    """Shortest game first. Jumps whose effect cannot be had at this size are left out."""
    board = analysis.board
    others = list(_other_rules(board))
    with stage(0, 2):
        means = means_without(analysis.chain, board.rules.start).tolist()
    found = [
        Change(f"Ignore the {noun(board, j.is_ladder)} from {j.source} to {j.to}", mean, board, j)
        for j, mean in zip(board.jumps, means, strict=True)
        if not math.isnan(mean)
    ]
    for index, (words, other) in enumerate(others):
        with stage(len(others) + index, 2 * len(others)):
            found.append(Change(words, mean_turns(other), other))
    return sorted(found, key=lambda change: change.mean)


def _other_rules(board: RaceBoard) -> Iterator[tuple[str, RaceBoard]]:
    rules, top = board.rules, int(board.dice.totals()[0][-1])
    options: dict[str, dict[str, object]] = {
        words: {"finish": finish} for finish, words in _FINISHES.items()
    }
    if rules.again_on:
        options[f"No extra roll on {listed(rules.again_on, 'or')}"] = {"again_on": ()}
    else:
        options[f"Roll again on {top}"] = {"again_on": (top,)}
    if rules.enter_on:
        options["Enter on any roll"] = {"enter_on": ()}
    else:
        options[f"Need a {top} to enter"] = {"enter_on": (top,)}
    # A change that this board cannot take is simply not offered.
    for words, change in options.items():
        with suppress(BoardError):
            if (other := with_rules(board, **change)) != board:
                yield words, other
    for dice, words in _DICE.items():
        with suppress(BoardError):
            if (other := replace(board, dice=Dice.parse(dice))) != board:
                yield words, other
