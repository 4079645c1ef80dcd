"""What a board's deeds earn, from its exact chain. Rents here are for one turn of one rival."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Annotated

from ...board import MAX_SQUARES, MonopolyBoard
from ...board.parts import HOTEL
from ...rules.box import DEED, STAGES, Box, Square
from ...rules.rents import Surcharge, rent_due
from ...solve.chain import long_run

LIKELIEST = 12  # totals of the dice that a player looks ahead to


@dataclass(slots=True)
class DeedValue:
    landings: float = 0.0
    rents: Annotated[list[float], STAGES] = field(default_factory=list)
    on_landing: Annotated[list[float], STAGES] = field(default_factory=lambda: [0.0])
    # By buildings, the most rent for each unit spent that building on from there can reach.
    returns: Annotated[list[float], HOTEL] = field(default_factory=list)
    group_returns: Annotated[list[float], HOTEL] = field(default_factory=list)  # their mean


@dataclass(slots=True)
class Appraisal:
    laps_a_turn: float = 0.0
    deeds: Annotated[list[DeedValue], MAX_SQUARES] = field(default_factory=list)  # by square
    throws: int = 0
    steps: Annotated[list[int], LIKELIEST] = field(default_factory=list)  # less any whole laps
    chances: Annotated[list[float], LIKELIEST] = field(default_factory=list)


def appraise(board: MonopolyBoard, box: Box) -> Appraisal:
    run, mean = long_run(board), board.dice.mean
    visits = defaultdict(list)
    for rest, share, pips in zip(run.rests, run.per_roll, run.pips, strict=True):
        per_turn = float(share) * run.rolls_per_turn, float(pips) * run.rolls_per_turn
        visits[rest.square].append((Surcharge.of(rest.card), *per_turn))

    totals, chances = (column.tolist() for column in board.dice.totals())
    throws = sorted(zip(chances, totals, strict=True), reverse=True)[:LIKELIEST]
    seen = sum(chance for chance, _ in throws)
    deeds = [
        _value(box, square, visits[index], mean) if square.kind == DEED else DeedValue()
        for index, square in enumerate(box.squares)
    ]
    for group in box.groups:
        by_level = zip(*(deeds[square].returns for square in group.squares), strict=True)
        means = [sum(returns) / group.size for returns in by_level]
        for square in group.squares:
            deeds[square].group_returns = means
    return Appraisal(
        laps_a_turn=mean * run.rolls_per_turn / box.size,
        deeds=deeds,
        throws=len(throws),
        steps=[total % box.size for _, total in throws],
        chances=[chance / seen for chance, _ in throws],
    )


def _value(
    box: Box, deed: Square, visits: list[tuple[Surcharge, float, float]], mean_throw: float
) -> DeedValue:
    """Each kind of visit has its card's surcharge, how often it happens, and the pips thrown."""

    def earned(printed: float) -> float:
        total = 0.0
        for surcharge, share, pips in visits:
            due = rent_due(printed, deed.charges, surcharge)
            total += (due.fixed + due.fresh * mean_throw) * share + due.arriving * pips
        return total

    landings = sum(share for _, share, _ in visits)
    rents = [0.0, *map(earned, deed.rents[1:])]
    on_landing = [rent / landings if landings else 0.0 for rent in rents]
    returns = _returns(rents[-HOTEL - 1 :], deed) if box.groups[deed.group].is_streets else []
    return DeedValue(landings, rents, on_landing, returns)


def _returns(rents: list[float], street: Square) -> list[float]:
    gains = [
        max((rents[top] - rents[now]) / (top - now) for top in range(now + 1, HOTEL + 1))
        for now in range(HOTEL)
    ]
    return [gain / (street.house_cost or math.ulp(1)) for gain in gains]
