"""The exact rent that a position moves between its players, if nothing in it changes."""

import math
from dataclasses import dataclass

from msgspec.structs import replace

from ..board import MonopolyBoard
from ..chain import long_run
from ..moves import Rent, Rest, rent
from ..pieces import Position


@dataclass(frozen=True)
class RentFlow:
    """Rent per round, in the long run."""

    earned: float
    paid: float


def rent_flows(board: MonopolyBoard, position: Position) -> tuple[RentFlow, ...]:
    """For each seat. In a round, every opponent takes one turn on a player's deeds."""
    replace(board, position=position)  # refuses an impossible position
    run = long_run(board)
    per_roll = run.expected(_rents(board, position, run.rests))
    per_turn = [
        run.rolls_per_turn * math.fsum(per_roll[square] for square in player.owns)
        for player in position.players
    ]
    opponents = len(per_turn) - 1
    return tuple(
        RentFlow(own * opponents, math.fsum(per_turn[:seat] + per_turn[seat + 1 :]))
        for seat, own in enumerate(per_turn)
    )


def _rents(board: MonopolyBoard, position: Position, rests: list[Rest]) -> list[Rent]:
    deeds, members = board.deeds, board.members
    owners = {square: player for player in position.players for square in player.owns}

    def due(rest: Rest) -> Rent:
        owner = owners.get(rest.square)
        if owner is None or rest.square in owner.mortgaged:
            return Rent()
        deed = deeds[rest.square]
        group = members[deed.group]
        owned = sum(square in owner.owns for square in group)
        buildings = owner.owns[rest.square]
        return rent(board.rules, deed, buildings, owned, owned == len(group), rest.card)

    return [due(rest) for rest in rests]
