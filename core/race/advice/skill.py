"""Is it all luck? How each style does against family players, and what going first is worth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from ...errors import require
from ...markov.estimate import Estimate
from ...progress import stage
from ..board import RaceBoard
from ..rules.placing import placed
from ..simulation.seating import Seating
from ..simulation.simulate import RaceSample, sample_table
from .chances import Adviser

GAMES = (3_000, 12_000, 48_000)  # for each style, or fewer if they are long


@dataclass(frozen=True)
class Skill:
    """`styles` has each one's chance over all seats, or alone its turns; the strongest is last."""

    styles: dict[str, Estimate]
    seats: tuple[Estimate, ...]  # each one's chance, if all play in the strongest style
    games: int  # the fewest behind any figure


def skill(board: RaceBoard, amounts: tuple[int, ...] = GAMES) -> Iterator[Skill]:
    """Ever closer figures."""
    require(board.has_choices, "Nobody has a choice in this game, so it is all luck")
    players = board.players
    placing, experts = placed(board, players, None), Seating(board, players, ["expert"])
    is_solved = experts.puzzle.at_hand() is not None
    names = ["random", "family", "expert", "best"]
    if not is_solved:
        names.remove("best")
    elif experts.puzzle.is_quick:  # then they are the same
        names.remove("expert")
    tables = {
        name: [
            Seating(board, players, [name if seat == its else "family" for seat in range(players)])
            for its in range(1 if name == "family" else players)
        ]
        for name in names
    }
    opening = experts.game(placing)
    for games in amounts:
        styles, sizes = {}, []
        for step, (name, seatings) in enumerate(tables.items()):
            with stage(step, len(tables) + 1):
                samples = [sample_table(each, opening, games // len(seatings)) for each in seatings]
            styles[name] = _over_all_seats(samples)
            sizes.append(sum(sample.games for sample in samples))
        if is_solved:
            exact = Adviser(experts).chances(opening)
            seats = exact.wins
            if exact.turns:
                styles["best"] = exact.turns
        else:
            with stage(len(tables), len(tables) + 1):
                sample = sample_table(experts, opening, games)
            seats = tuple(
                map(Estimate, sample.win_by_seat.tolist(), sample.win_by_seat_se.tolist())
            )
        yield Skill(styles, seats, min(sizes))


def _over_all_seats(samples: list[RaceSample]) -> Estimate:
    """Of the player who sat in the first seat in the first sample, and so on."""
    first, seats = samples[0], len(samples[0].wins)
    if seats == 1:
        turns = first.as_length(first.rounds)
        return Estimate(turns.mean, turns.mean_se)
    if len(samples) == 1:  # all play alike, so they share the games that somebody wins
        won = float(first.win_by_seat.sum())
        return Estimate(won / seats, math.sqrt(round(won * (1 - won), 9) / first.games) / seats)
    wins = [float(each.win_by_seat[seat]) for seat, each in enumerate(samples)]
    errors = [float(each.win_by_seat_se[seat]) for seat, each in enumerate(samples)]
    return Estimate(sum(wins) / len(samples), math.hypot(*errors) / len(samples))
