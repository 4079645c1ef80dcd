"""How computer players choose. A style returns one of the legal moves, and changes nothing.

To add one, give it a number and a name here, and a branch in `choose`. Whatever it has learned
about the board goes in `Players`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ...board import MAX_PLAYERS
from ...engine.luck import Luck, below
from ...errors import require
from ...words import count, listed
from ..board import MAX_SQUARES
from ..rules.game import WHICH_DICE, Game
from ..rules.moves import Moves, bumps, destination_of, legal_moves, origin_of, room_for_moves
from ..rules.track import Track

RANDOM, FAMILY = range(2)
STYLES = {"random": RANDOM, "family": FAMILY}
DEFAULT_STYLE = "family"

_SQUARES = MAX_SQUARES + 1


@dataclass(slots=True)
class Players:
    """Each seat's style, and what the styles work with. Their `luck` is apart from the dice."""

    styles: Annotated[list[int], MAX_PLAYERS]
    luck: Luck
    moves: Moves


def styles_for(players: int, names: Sequence[str] | None) -> tuple[str, ...]:
    """One for each seat, from one for all or none."""
    names = names or [DEFAULT_STYLE]
    for name in names:
        require(
            name in STYLES, f"A race is played in the style {listed([*STYLES], 'or')}, not {name!r}"
        )
    require(
        len(names) in (1, players),
        f"{count(players, 'player')} can have one style or one each, not {len(names)}",
    )
    return tuple(names) * (players // len(names))


def seated(track: Track, styles: Sequence[str]) -> Players:
    return Players([STYLES[name] for name in styles], Luck(), room_for_moves(track))


def choose(track: Track, game: Game, players: Players) -> int:
    """The mover's answer to any question that is not for chance."""
    moves = players.moves
    legal_moves(track, game, moves)
    if moves.count == 1:
        return moves.answers[0]
    if players.styles[game.seat] == RANDOM:
        return moves.answers[below(players.luck, moves.count)]
    return family_choice(track, game, moves)


def family_choice(track: Track, game: Game, moves: Moves) -> int:
    if game.question == WHICH_DICE:
        return _highest_dice(track)
    best, best_appeal = 0, -1
    for index in range(moves.count):
        appeal = _appeal(track, game, moves.answers[index])
        if appeal > best_appeal:
            best, best_appeal = index, appeal
    return moves.answers[best]


def _appeal(track: Track, game: Game, move: int) -> int:
    """First a bump, then leaving the start, then the pawn furthest on, then the furthest square."""
    origin = origin_of(game, move)
    appeal = 2 if bumps(track, game, move) else 0
    if origin == track.start:
        appeal += 1
    return (appeal * _SQUARES + origin) * _SQUARES + destination_of(track, move)


def _highest_dice(track: Track) -> int:
    highest = 0
    for dice in range(1, track.throws.kinds):
        if track.throws.mean[dice] > track.throws.mean[highest]:
            highest = dice
    return highest
