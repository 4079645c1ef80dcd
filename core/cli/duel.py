"""`boardodds duel`"""

from argparse import Namespace

from ..errors import BoardError, require
from ..files.boardfile import AnyBoard, loads_position
from ..files.disk import read_bytes
from ..files.text import decode
from ..monopoly.board import MonopolyBoard
from ..monopoly.board.positions import position_of, with_position
from ..monopoly.simulation.series import Terms, play_out
from ..monopoly.simulation.tally import Tally
from ..words import count, percent
from .terminal import as_json, last, seed_or_random, table


def run(board: AnyBoard, flags: Namespace) -> str:
    board = board_with_position(board, flags, "A duel")
    terms = terms_of(board, flags)
    tally = last(play_out(board, terms, flags.games))
    if flags.json:
        return as_json(chances_json(board, terms, tally))
    return f"{chances_text(board, terms, tally)}\n\n{terms.about}"


def board_with_position(board: AnyBoard, flags: Namespace, what: str) -> MonopolyBoard:
    """The board with the position that the command names, or else its own."""
    if not isinstance(board, MonopolyBoard):
        raise BoardError(f"{what} needs a Monopoly board, and this is a race board")
    if flags.position:
        return with_position(board, loads_position(decode(read_bytes(flags.position))[0]))
    require(board.position, "The board holds no position, so name a POSITION file")
    return board


def terms_of(board: MonopolyBoard, flags: Namespace) -> Terms:
    styles = flags.style or ("expert",)
    if flags.rivals:
        require(len(styles) == 1, "With --rivals, --style names only the first player's style")
        styles += (flags.rivals,) * (len(position_of(board).players) - 1)
    return Terms(styles, flags.reserve, flags.cap, seed_or_random(flags.seed), flags.trading)


def chances_json(board: MonopolyBoard, terms: Terms, tally: Tally) -> dict[str, object]:
    seats = range(tally.seats)
    return {
        "game": board.game,
        "games": tally.games,
        "seed": terms.seed,
        "cap": terms.cap,
        "style": terms.styles,
        "win_by_seat": tally.win_by_seat,
        "win_by_seat_se": [tally.chance(seat).se for seat in seats],
        "win_by_seat_interval": [tally.interval(seat) for seat in seats],
        "undecided": tally.undecided.mean,
        "undecided_se": tally.undecided.se,
    }


def chances_text(board: MonopolyBoard, terms: Terms, tally: Tally) -> str:
    position = position_of(board)
    rows = [
        [position.name(seat), percent(win), " to ".join(map(percent, tally.interval(seat)))]
        for seat, win in enumerate(tally.win_by_seat)
    ]
    rows.append([f"Undecided after {count(terms.cap, 'round')}", percent(tally.undecided.mean), ""])
    heading = f"{board.title}: {count(tally.games, 'game')}, seed {terms.seed}"
    return f"{heading}\n\n{table([['', 'wins', '95% interval'], *rows])}"
