"""The checks of a race with several pawns, a ring, forks or a choice of dice."""

from ...errors import require, require_within
from .keys import RaceKeys
from .parts import Draw
from .traits import FORKS, SEVERAL_PAWNS

MAX_KINDS_OF_DICE = 4
MAX_FORKS = 100
MAX_WAYS = 4
MAX_STEPS_WITH_FORKS = 60


def check_choices(board: RaceKeys) -> None:
    _check_pawns(board)
    _check_meeting_places(board)
    if board.dice_to_choose:
        kinds = len(board.dice_to_choose)
        require_within(kinds, 2, MAX_KINDS_OF_DICE, "The kinds of dice to choose (dice_to_choose)")
    if board.next:
        _check_forks(board)
        _check_one_way_back(board)
    if any(card.colour for card in board.cards):
        for trait in FORKS, SEVERAL_PAWNS:
            trait.refuse(board, "cards with a colour (cards)")


def _check_pawns(board: RaceKeys) -> None:
    require_within(board.rules.begin_out, 0, board.pawns, "The pawns that begin out (begin_out)")
    require(
        board.rules.home != "row" or board.pawns <= board.squares - board.rules.start,
        f"A row at home (home) for {board.pawns} pawns (pawns) needs more squares",
    )


def _check_meeting_places(board: RaceKeys) -> None:
    first, last = board.common_squares
    require_within(first, 1, board.squares - 1, "The first common square (common)")
    require_within(last, first, board.squares - 1, "The last common square (common)")
    for square in board.safe:
        require_within(square, 1, board.squares - 1, "A safe square (safe)")
    if ring := board.ring:
        require(
            last - first < ring.places,
            f"The {last - first + 1} common squares (common) do not fit "
            f"on a ring of {ring.places} places (ring)",
        )
        board.require_seats(board.players)


def _check_forks(board: RaceKeys) -> None:
    require_within(len(board.next), 1, MAX_FORKS, "The number of forks and joins (next)")
    for square, ways in board.next.items():
        require_within(square, board.rules.start, board.squares - 1, "A fork or join (next)")
        require_within(len(ways), 1, MAX_WAYS, f"The number of ways on from {square} (next)")
        require(len(set(ways)) == len(ways), f"A way on from {square} (next) is listed twice")
        for way in ways:
            require_within(way, square + 1, board.squares, f"A square that follows {square} (next)")
    require(
        not (board.rules.enter_on and 0 in board.next),
        "A fork on the start (next) cannot go with a roll to enter (enter_on)",
    )


def _check_one_way_back(board: RaceKeys) -> None:
    """Only a throw has a choice of ways, and only forwards."""
    totals = [card.move for card in board.cards if card.move is not None]
    if not board.cards:
        totals = [total for dice in board.kinds_of_dice for total in dice.totals()[0].tolist()]
    longest = max(totals, default=0)
    require(
        longest <= MAX_STEPS_WITH_FORKS,
        f"With forks (next) a move is at most {MAX_STEPS_WITH_FORKS} squares, not {longest}",
    )
    if min(totals, default=0) < 0:
        FORKS.refuse(board, f"stepping backwards ({'cards' if board.cards else 'dice'})")
    if board.rules.finish == "bounce" and _passes_a_fork(board, board.squares, 1 - longest):
        FORKS.refuse(board, "bouncing back through one of them (bounce)")
    for special in board.specials:
        if isinstance(special, Draw):
            moves = (card.move for card in board.events if card.move)
            if any(_passes_a_fork(board, special.square, move) for move in moves):
                card = f"an event card that moves a pawn from square {special.square}"
                FORKS.refuse(board, f"{card} through one of them (events)")


def _passes_a_fork(board: RaceKeys, square: int, steps: int) -> bool:
    """Whether so many steps, forwards or back, meet a fork or a join."""
    forks = {fork: ways for fork, ways in board.next.items() if ways != (fork + 1,)}
    if steps > 0:
        return any(square <= fork < square + steps for fork in forks)
    joins = {way for fork, ways in forks.items() for way in ways if way != fork + 1}
    dead_ends = {fork + 1 for fork, ways in forks.items() if fork + 1 not in ways}
    return any(square + steps < left <= square for left in joins | dead_ends)
