"""`boardodds duel`"""

from argparse import Namespace

from ..errors import BoardError
from ..files.boardfile import AnyBoard, loads_position
from ..files.disk import read_bytes
from ..files.text import decode
from ..monopoly.board import MonopolyBoard
from ..monopoly.games import POLICY, Terms, duel
from ..words import count, percent
from .terminal import as_json, last, seed_or_random, table


def run(board: AnyBoard, flags: Namespace) -> str:
    if not isinstance(board, MonopolyBoard):
        raise BoardError("A duel needs a Monopoly board, and this is a race board")
    position = board.position
    if flags.position:
        position = loads_position(decode(read_bytes(flags.position))[0])
    if position is None:
        raise BoardError("The board holds no position, so name a POSITION file")
    terms = Terms(flags.reserve, flags.cap, seed_or_random(flags.seed))
    tally = last(duel(board, position, flags.games, terms))
    intervals = [tally.interval(seat) for seat in range(len(position.players))]
    if flags.json:
        return as_json(
            {
                "game": board.game,
                "games": tally.games,
                "seed": terms.seed,
                "cap": terms.cap,
                "win_by_seat": tally.win_by_seat,
                "win_by_seat_interval": intervals,
                "undecided": tally.undecided_share,
            }
        )
    rows = [
        [
            f"Player {seat + 1}",
            percent(tally.win_by_seat[seat]),
            f"{percent(low)} to {percent(high)}",
        ]
        for seat, (low, high) in enumerate(intervals)
    ]
    rows.append(
        [f"Undecided after {count(terms.cap, 'round')}", percent(tally.undecided_share), ""]
    )
    heading = f"{board.title}: {count(tally.games, 'game')}, seed {terms.seed}"
    return "\n\n".join([heading, table([["", "wins", "95% interval"], *rows]), POLICY])
