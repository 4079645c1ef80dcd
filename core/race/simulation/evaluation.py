"""How the expert judges a position, and learns to. This code is compiled.

Each seat gets a score from its features, such as how far its pawns have come and how likely they
are to be bumped. They go into a few weighted sums, or units. The score is the first unit, plus or
minus half of each other that is above 0: a very small neural network.

A seat's chance of winning is e^score over the sum of those for all seats.
A player alone has no rival, and the score is then minus the time that the game will take.

The weights are learned for each board by temporal differences, as in Sutton's TD(λ): after a game,
each judgement in it is moved towards the later ones, and the last towards the result.
"""

import math
from dataclasses import dataclass, field
from typing import Annotated

from ...board import MAX_PLAYERS
from ...engine.records import Byte, copy_record, inlined
from ..board import MAX_PAWNS, MAX_SQUARES
from ..rules.game import OVER, Game, pawns_on
from ..rules.meeting import same_place
from ..rules.throws import NOWHERE
from ..rules.track import BUMP, Track

FARTHEST = 64  # squares, from which a rival can be a danger
BANDS = 8  # of those distances
_SPOTS, _STRETCHES = 128, 8  # the track is seen in so many parts, finely and roughly
_REMEMBERED = 1024  # positions of one game
_LATER_COUNT = 0.8  # λ
UNITS = 8
_ALL_UNITS = MAX_PLAYERS * UNITS

# The features, each with the first of its numbers.
PROGRESS, _NEARLY_THERE, _WAITS, _WALL, _WALLED_PROGRESS = range(5)
TURN_ORDER = 5
_SPOT = TURN_ORDER + MAX_PLAYERS
_STRETCH = _SPOT + _SPOTS
_WAITING_AND_HOME = _STRETCH + _STRETCHES
_AT_STAKE = _WAITING_AND_HOME + (MAX_PAWNS + 1) ** 2  # these three by whether the rival is first
_AT_STAKE_LATE = _AT_STAKE + 2
_AIMING = _AT_STAKE_LATE + 2
_IN_RANGE = _AIMING + 2  # also by stretch
_CHASED = _IN_RANGE + 2 * _STRETCHES  # these two also by distance, by its waiting, and by safety
_CHASING = _CHASED + 8 * BANDS
FEATURES = _CHASING + 8 * BANDS

BySeat = Annotated[list[float], MAX_PLAYERS]


@dataclass(slots=True)
class Evaluation:
    """What is known about one board."""

    weights: Annotated[list[float], FEATURES * UNITS] = field(default_factory=list)
    progress: Annotated[list[float], MAX_SQUARES + 1] = field(default_factory=list)  # 0 to 1
    reach: Annotated[list[float], (MAX_SQUARES + 1) * FARTHEST] = field(default_factory=list)
    band: Annotated[list[Byte], FARTHEST] = field(default_factory=list)  # by distance
    turns_a_pawn: float = 1  # from the start to the end, alone


@dataclass(slots=True)
class Expert:
    """An evaluation, and room to work in. It learns from its games if `rate` is above 0."""

    known: Evaluation
    outlook: BySeat = field(default_factory=lambda: [0.0] * MAX_PLAYERS)
    units: Annotated[list[float], _ALL_UNITS] = field(default_factory=lambda: [0.0] * _ALL_UNITS)
    rate: float = 0
    has_just_chosen: bool = False
    is_correcting: bool = False
    later: BySeat = field(default_factory=list)
    steps: Annotated[list[float], _ALL_UNITS] = field(default_factory=list)  # by seat and unit
    remembered: int = 0
    positions: Annotated[list[Game], _REMEMBERED] = field(default_factory=list)


def judge(track: Track, game: Game, expert: Expert) -> None:
    """Put each seat's chance, or a lone player's score, in `expert.outlook`."""
    outlook = expert.outlook
    if game.question != OVER:
        _weigh_features(track, game, expert)
    if game.players == 1:
        still_to_come = (
            -1 / expert.known.turns_a_pawn if game.question == OVER else _score(expert, 0)
        )
        outlook[0] = still_to_come - (game.round - 1) / expert.known.turns_a_pawn
        return
    total = 0.0
    for seat in range(game.players):
        if game.question == OVER:
            outlook[seat] = 1.0 if seat == game.seat else 0.0
        else:
            outlook[seat] = math.exp(min(max(_score(expert, seat), -300), 300))
        total += outlook[seat]
    for seat in range(game.players):
        outlook[seat] /= total


def remember(game: Game, expert: Expert) -> None:
    """Keep the position that the expert's choice has led to, to learn from."""
    expert.has_just_chosen = False
    copy_record(expert.positions[expert.remembered % _REMEMBERED], game)
    expert.remembered += 1


def learn_from(track: Track, ended: Game, expert: Expert) -> None:
    """Go back through the positions that are remembered, and then forget them."""
    judge(track, ended, expert)
    for seat in range(ended.players):
        expert.later[seat] = expert.outlook[seat]
    for back in range(min(expert.remembered, _REMEMBERED)):
        game = expert.positions[(expert.remembered - 1 - back) % _REMEMBERED]
        judge(track, game, expert)
        for seat in range(game.players):
            error = expert.later[seat] - expert.outlook[seat]
            expert.later[seat] -= (1 - _LATER_COUNT) * error
            for unit in range(UNITS):
                expert.steps[seat * UNITS + unit] = (
                    expert.rate * error * _share_in_score(expert, seat, unit)
                )
        if game.question != OVER:
            expert.is_correcting = True
            _weigh_features(track, game, expert)
            expert.is_correcting = False
    expert.remembered = 0


def _score(expert: Expert, seat: int) -> float:
    score = 0.0
    for unit in range(UNITS):
        score += expert.units[seat * UNITS + unit] * _share_in_score(expert, seat, unit)
    return score


@inlined
def _share_in_score(expert: Expert, seat: int, unit: int) -> float:
    """How much a unit counts in the score."""
    if unit == 0:
        return 1.0
    return (unit % 2 - 0.5) * (expert.units[seat * UNITS + unit] > 0)


def _weigh(expert: Expert, seat: int, feature: int, amount: float) -> None:
    """Add a feature to a seat's units, or else correct its weights."""
    weights, first_weight, first_unit = expert.known.weights, feature * UNITS, seat * UNITS
    if first_weight < 0 or first_unit < 0:  # never so, but then no index below is tested for it
        return
    if expert.is_correcting:
        for unit in range(UNITS):
            weights[first_weight + unit] += expert.steps[first_unit + unit] * amount
    else:
        for unit in range(UNITS):
            expert.units[first_unit + unit] += weights[first_weight + unit] * amount


def _weigh_features(track: Track, game: Game, expert: Expert) -> None:
    for unit in range(game.players * UNITS):
        expert.units[unit] = 0.0
    for seat in range(game.players):
        left = _weigh_own_pawns(track, game, seat, expert)
        if track.meet == BUMP:
            for pawn in range(track.pawns):
                square = game.seats[seat].pawns[pawn]
                if square != track.start and track.squares.is_common[square]:
                    _weigh_danger(track, game, seat, square, left, expert)


def _weigh_own_pawns(track: Track, game: Game, seat: int, expert: Expert) -> float:
    """Gives the root of the share of the way that is left, by which luck can still spread."""
    done, waiting, home = 0.0, 0, 0
    for pawn in range(track.pawns):
        square = game.seats[seat].pawns[pawn]
        done += expert.known.progress[square]
        if square == track.start:
            waiting += 1
        elif square == track.last:
            home += 1
        else:
            spot = square if track.last <= _SPOTS else square * _SPOTS // track.last
            _weigh(expert, seat, _SPOT + spot, 1.0)
            _weigh(expert, seat, _STRETCH + _stretch(track, square), 1.0)
    left = math.sqrt(max(1 - done / track.pawns, 0) + 0.01)
    _weigh(expert, seat, PROGRESS, 2 * done - track.pawns)
    _weigh(expert, seat, _NEARLY_THERE, 4 * track.pawns * (0.6 - left))
    _weigh(expert, seat, TURN_ORDER + _turns_before(game, seat), 1.0)
    _weigh(expert, seat, _WAITING_AND_HOME + waiting * (MAX_PAWNS + 1) + home, 1.0)
    if game.seats[seat].waits > 0:
        _weigh(expert, seat, _WAITS, float(game.seats[seat].waits))
    return left


def _weigh_danger(
    track: Track, game: Game, seat: int, square: int, left: float, expert: Expert
) -> None:
    """Weigh the danger that a pawn on a common square is in, from each rival pawn behind it."""
    known = expert.known
    stake, is_safe = known.progress[square], bool(track.squares.is_safe[square])
    if track.has_walls and pawns_on(track, game.seats[seat], square) > 1:
        is_safe = True
        _weigh(expert, seat, _WALL, 0.5)
        _weigh(expert, seat, _WALLED_PROGRESS, 0.5 * stake)
    for rival in range(game.players):
        target = same_place(track, square, seat, rival)
        if rival == seat or target == NOWHERE:
            continue
        is_first = 1 if _turns_before(game, rival) < _turns_before(game, seat) else 0
        hit, has_counted_waiting = 0.0, False
        for pawn in range(track.pawns):
            origin = game.seats[rival].pawns[pawn]
            distance, is_waiting = target - origin, origin == track.start
            if 0 < distance < FARTHEST and not (is_waiting and has_counted_waiting):
                has_counted_waiting |= is_waiting
                hit += known.reach[origin * FARTHEST + distance]
                kind = 8 * known.band[distance] + 4 * is_safe + 2 * is_waiting + is_first
                _weigh(expert, seat, _CHASED + kind, stake)
                _weigh(expert, rival, _CHASING + kind, 1.0)
        if hit > 0 and not is_safe:
            _weigh(expert, seat, _AT_STAKE + is_first, 4 * hit * stake)
            _weigh(expert, seat, _AT_STAKE_LATE + is_first, 4 * hit * stake / (left + 0.1))
            _weigh(expert, seat, _IN_RANGE + 2 * _stretch(track, square) + is_first, 4 * hit)
            _weigh(expert, rival, _AIMING + is_first, 4 * hit)


@inlined
def _turns_before(game: Game, seat: int) -> int:
    return seat - game.seat if seat >= game.seat else seat - game.seat + game.players


@inlined
def _stretch(track: Track, square: int) -> int:
    return int(square / track.last * _STRETCHES)
