"""The most to bid for a deed that the bank still has."""

from dataclasses import dataclass
from functools import cache
from math import inf

from ...errors import BoardError, require, require_within
from ...markov.estimate import Estimate
from ..board import MonopolyBoard
from ..board.parts import Money
from ..board.positions import position_of, with_position
from ..rules.apply import apply, play_on
from ..rules.auctions import buy
from ..rules.bank import can_raise
from ..rules.events import AT_AUCTION
from ..rules.setup import position_in, tidy
from ..simulation.games import next_move
from ..simulation.series import Series, Terms, kit_for, sit_down
from ..simulation.styles.catalogue import habits_of
from ..simulation.styles.expert import expert_limit
from ..simulation.styles.mind import NO_SQUARE, new_mind
from ..simulation.tally import Tally
from .best_plan import search
from .contest import Contest
from .plans import Planner
from .price import Price, break_even

_GAMES_FOR_A_PLAN = 1_200  # fewer than for advice, since each price has its own search


@dataclass(frozen=True)
class Bid:
    """At `most`, buying and keeping the deed is as good as the keenest rival's buying it."""

    square: int
    rival: int
    most: Price
    over_cash: bool  # whether the deed is worth more than the cash in hand
    bought: Tally  # at that price


def require_unsold(board: MonopolyBoard, square: int) -> None:
    require_within(square, 0, len(board.squares) - 1, "The square to bid for")
    require(square in board.deeds, f"Nobody can bid for {board.mention(square)}: it is not a deed")
    position = position_of(board)
    if (seat := position.owner(square)) is not None:
        raise BoardError(
            f"Nobody can bid for {board.mention(square)}: {position.name(seat)} owns it"
        )


def most_to_bid(board: MonopolyBoard, terms: Terms, games: int, seat: int, square: int) -> Bid:
    """The buyer never sells it on, or the price would rest on a trade that may not come."""
    require_unsold(board, square)
    kit, game = kit_for(board, terms, must_appraise=True), sit_down(board, terms).game
    box, position = kit.box, position_of(board)
    expert = new_mind(box, kit.values, habits_of("expert", board, terms.reserve, "sometimes"))
    rival = max(
        (other for other in position.solvent if other != seat),
        key=lambda other: expert_limit(box, kit.values, game, expert, other, square),
    )

    @cache
    def sold(buyer: int, price: Money) -> Series:
        """The games after the sale, in which the player follows the best plan with no offer."""
        after = _after_sale(board, terms, buyer, square, price)
        plans, contest = Planner(after, terms, seat, inf).building_plans(), Contest(after, terms)
        for plan in plans:
            plan.sitting.minds[seat].orders.never_sells = square if buyer == seat else NO_SQUARE
        *_, options = search(contest, plans, min(games, _GAMES_FOR_A_PLAN), is_shown=False)
        return contest.series(options[0].plan)

    def edge(price: Money, some: int) -> Estimate:
        mine, theirs = (sold(buyer, price).tally(some).won(seat) for buyer in (seat, rival))
        return Estimate.of(mine - theirs)

    most = break_even(edge, 0, tidy(can_raise(box, game, seat)), box.coin, games)
    if 2 * most.se > max(most.amount, board.deeds[square].price):  # so vague as to say nothing
        most = Price(most.amount)
    over_cash = most.amount > position.players[seat].cash or most.beyond > 0
    return Bid(square, rival, most, over_cash, sold(seat, most.amount).tally(games))


def _after_sale(
    board: MonopolyBoard, terms: Terms, buyer: int, square: int, price: Money
) -> MonopolyBoard:
    """A buyer who cannot find the whole price pays all that they can raise."""
    kit, sitting = kit_for(board, terms), sit_down(board, terms)
    box, game, tasks = kit.box, sitting.game, sitting.game.tasks
    buy(game, buyer, square, min(price, can_raise(box, game, buyer)), AT_AUCTION)
    play_on(box, game)
    while game.tasks > tasks:
        apply(box, game, next_move(box, kit.values, sitting))
    return with_position(board, position_in(board, game, position_of(board).turn))
