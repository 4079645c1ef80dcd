"""The exact rent that a position moves between its players, if nothing in it changes."""

import math
from dataclasses import dataclass

from ..board.parts import Position
from ..rules.rents import rent_in
from ..solve.chain import LongRun


@dataclass(frozen=True)
class RentFlow:
    """Rent per round, in the long run."""

    earned: float
    paid: float


def rent_flows(run: LongRun, position: Position) -> list[RentFlow]:
    """What each seat earns and pays in a round, in which every player takes one turn."""
    per_roll = run.expected([rent_in(run.board, position, rest) for rest in run.rests])
    per_turn = [
        run.rolls_per_turn * math.fsum(per_roll[square] for square in player.owns)
        for player in position.players
    ]
    solvent = position.solvent
    return [
        RentFlow(own * (len(solvent) - 1), math.fsum(per_turn[:seat] + per_turn[seat + 1 :]))
        if seat in solvent
        else RentFlow(0, 0)
        for seat, own in enumerate(per_turn)
    ]
