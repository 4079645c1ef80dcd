"""The plans that are worth trying: what to offer, mortgage and build before the next roll."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace

from ..board import MonopolyBoard
from ..board.parts import TRIES, Money, Position
from ..board.positions import position_of
from ..board.trades import Trade, most_payable
from ..rules.apply import apply
from ..rules.bank import in_stock, lowest_level
from ..rules.game import ASK_ANSWER, ASK_BUILD_OR_TRADE, put_first, question
from ..rules.moves import BUILD, MORTGAGE, NO, OFFER, YES, Move, move_of
from ..rules.setup import lay_out, position_in, tidy, trade_in
from ..simulation.games import Sitting, next_move
from ..simulation.series import Terms, kit_for, sit_down
from ..simulation.styles.decide import invest, takes_offer
from ..simulation.styles.expert import can_mortgage_for, cheapest_to_mortgage
from ..simulation.styles.mind import NO_GROUP, NO_SQUARE, Orders
from ..simulation.styles.offers import drafts_offer, list_ideas
from ..simulation.styles.trader import cost_to_build, lift_or_build, site_return

MOST_GROUPS = 3  # that are each tried as the first to build on
MOST_IDEAS = 5  # for trades
SHORT_OF_MOST = 2  # plans that stop so many buildings short of the most that can be afforded
_PLAN_ENDS = 2  # the round in which the player is free to build and to make offers again


@dataclass(frozen=True)
class Plan:
    """Steps in this order. The player then builds and offers no more for a round."""

    seat: int
    offer: Trade | None
    parties: tuple[int, ...]  # to the offer
    mortgages: tuple[int, ...]
    lifts: tuple[int, ...]
    buildings: tuple[tuple[int, int], ...]  # each square that changes, with what then stands on it
    cost: Money  # of the lifts and the buildings
    position: Position = field(compare=False)  # that the steps lead to
    sitting: Sitting = field(compare=False, repr=False)  # likewise
    pays_fine: bool | None = None  # for a player in jail

    @property
    def cash(self) -> Money:
        return self.position.players[self.seat].cash

    @property
    def rival(self) -> int:
        """The other party to an offer that the player makes."""
        return next(seat for seat in self.parties if seat != self.seat)

    @property
    def is_to_wait(self) -> bool:
        return not (self.offer or self.mortgages or self.lifts or self.buildings)

    def in_jail(self, pays_fine: bool) -> "Plan":
        """Pay or use a card at once, or else try for a double as long as the rules allow."""
        sitting = deepcopy(self.sitting)
        orders, tries = sitting.minds[self.seat].orders, sitting.game.players[self.seat].tries
        orders.pays_fine, orders.jail_choice_until = pays_fine, 1 if pays_fine else TRIES - tries
        return replace(self, sitting=sitting, pays_fine=pays_fine)


class Planner:
    """Carries plans out by the rules, so that each is legal and its figures are the game's own."""

    def __init__(self, board: MonopolyBoard, terms: Terms, seat: int, spend: Money) -> None:
        self.board, self.terms, self.seat, self.spend = board, terms, seat, spend
        kit = kit_for(board, terms, must_appraise=True)
        self._box, self._values = kit.box, kit.values

    def building_plans(self, trade: Trade | None = None) -> list[Plan]:
        """The style's own first, then to wait, and then ever more buildings on each good group."""
        plans = [self.own_plan(trade), self._plan(trade, lambda _: move_of(NO))]
        for group in self._groups(self.after_trade(trade))[:MOST_GROUPS]:
            plans += [self._building(trade, group, count) for count in self._stops(trade, group)]
        return list(dict.fromkeys(plans))

    def own_plan(self, trade: Trade | None) -> Plan:
        """What the player's style would do, as far as the sum to spend allows."""
        box, values, seat = self._box, self._values, self.seat
        plan = self._plan(trade, lambda at: invest(box, values, at.game, at.minds[seat], seat))
        return plan if plan.cost <= self.spend else self._building(trade, None, None)

    def offers(self) -> list[Trade]:
        """The most promising that complete a group of streets, each at the rival's lowest price."""
        sitting = sit_down(self.board, self.terms)
        box, game, seat = self._box, sitting.game, self.seat
        mind, found = sitting.minds[seat], []
        if mind.habits.first_look:
            return []
        list_ideas(box, game, mind, seat)
        for idea in mind.ideas[: mind.idea_count]:
            mine, theirs = game.players[seat].held, game.players[idea.rival].held
            completes = any(
                box.groups[group].is_streets
                and mine[group] + theirs[group] == box.groups[group].size
                for group in {idea.takes, idea.gives} - {NO_GROUP}
            )
            if completes and drafts_offer(box, game, mind, seat, idea, 1.0):
                game.offer = deepcopy(mind.draft)
                found.append(self._cheapest(sitting, trade_in(game), idea.rival))
        return [trade for trade in found if trade][:MOST_IDEAS]

    def _cheapest(self, sitting: Sitting, trade: Trade, rival: int) -> Trade | None:
        """With the least payment that the rival's style would agree to, if there is one."""
        coin = self._box.coin

        def paying(coins: int) -> Trade:
            return trade.with_payment(self.seat, rival, tidy(round(coins * coin, 9)))

        def is_accepted(coins: int) -> bool:
            lay_out(sitting.game, paying(coins))
            return takes_offer(self._box, sitting.game, sitting.minds[rival], rival)

        fewest = -int(most_payable(self.board, trade, rival, self.seat) // coin)
        prices = range(fewest, int(most_payable(self.board, trade, self.seat, rival) // coin) + 1)
        place = bisect_left(prices, True, key=is_accepted)
        return paying(prices[place]) if place < len(prices) else None

    def after_trade(self, trade: Trade | None) -> Sitting:
        """With the player asked what to build, once the other parties have built."""
        sitting = sit_down(self.board, self.terms)
        put_first(sitting.game, ASK_BUILD_OR_TRADE, self.seat)
        if trade:
            lay_out(sitting.game, trade)
            self._make(sitting, move_of(OFFER))
        return sitting

    def _make(self, sitting: Sitting, move: Move) -> None:
        """What it leads to, such as an auction, is left to the styles. An offer is accepted."""
        game, tasks = sitting.game, sitting.game.tasks
        apply(self._box, game, move)
        while game.tasks > tasks:
            is_offered = question(game).kind == ASK_ANSWER
            answer = move_of(YES) if is_offered else next_move(self._box, self._values, sitting)
            apply(self._box, game, answer)

    def _plan(self, trade: Trade | None, choose: Callable[[Sitting], Move]) -> Plan:
        sitting, seat, start = self.after_trade(trade), self.seat, position_of(self.board)
        while (move := choose(sitting)).kind != NO:
            self._make(sitting, move)
        apply(self._box, sitting.game, move)
        player = sitting.game.players[seat]
        sitting.minds[seat].orders = Orders(_PLAN_ENDS, player.deed_count, player.whole_groups)

        position = position_in(self.board, sitting.game, start.turn)
        was, now = start.players[seat], position.players[seat]
        pledged = {square for player in start.players for square in player.mortgaged}
        mortgages = tuple(square for square in now.mortgaged if square not in pledged)
        lifts = tuple(square for square in now.owns if square in pledged - set(now.mortgaged))
        built = tuple((at, count) for at, count in now.owns.items() if count != was.owns.get(at, 0))
        raised = sum(self._box.squares[square].mortgage for square in mortgages)
        cost = was.cash + (trade.cash_to(seat) if trade else 0) + raised - now.cash
        parties = tuple(trade.parties(start)) if trade else ()
        return Plan(
            seat, trade, parties, mortgages, lifts, built, tidy(round(cost, 9)), position, sitting
        )

    def _building(self, trade: Trade | None, group: int | None, count: int | None) -> Plan:
        """So many buildings, or all that can be afforded, with one group before the others."""
        moves: Iterator[Move] | None = None

        def choose(sitting: Sitting) -> Move:
            nonlocal moves
            moves = moves or self._building_moves(sitting, group, count)
            return next(moves, move_of(NO))

        return self._plan(trade, choose)

    def _building_moves(
        self, sitting: Sitting, first: int | None, count: int | None
    ) -> Iterator[Move]:
        """The moves that put up buildings. Each must be made before the next is asked for."""
        box, game, seat = self._box, sitting.game, self.seat
        built, spent = 0, 0.0
        while built != count and (site := self._site(sitting, first)) != NO_SQUARE:
            cost = cost_to_build(box, game, site)
            credit = sum(
                printed.mortgage
                for square, printed in enumerate(box.squares)
                if can_mortgage_for(box, game, seat, square, site)
            )
            if cost > min(game.players[seat].cash + credit, self.spend - spent):
                return
            while game.players[seat].cash < cost:
                yield move_of(MORTGAGE, cheapest_to_mortgage(box, self._values, game, seat, site))
            had = game.players[seat].cash
            while (move := lift_or_build(box, game, site)).kind != BUILD:
                yield move
            yield move
            built, spent = built + 1, spent + had - game.players[seat].cash

    def _stops(self, trade: Trade | None, group: int) -> list[int]:
        """Counts of buildings: each that leaves groups level, the last for cash, and the most."""
        sitting = self.after_trade(trade)
        game, built, stops, has_mortgaged = sitting.game, 0, set[int](), False
        for move in self._building_moves(sitting, group, None):
            self._make(sitting, move)
            if move.kind == MORTGAGE and not has_mortgaged:
                stops, has_mortgaged = stops | {built}, True
            elif move.kind == BUILD:
                built += 1
                number = self._box.squares[move.number].group
                if game.groups[number].buildings % self._box.groups[number].size == 0:
                    stops.add(built)
        return sorted(
            stop for stop in {*stops, *range(built - SHORT_OF_MOST, built + 1)} if stop > 0
        )

    def _groups(self, sitting: Sitting) -> list[int]:
        """Those on which the player could build now, the most rewarding first."""
        game = sitting.game
        sites = sorted(self._sites(sitting), key=lambda at: -site_return(self._values, game, at))
        return list(dict.fromkeys(self._box.squares[site].group for site in sites))

    def _site(self, sitting: Sitting, first: int | None) -> int:
        def promise(site: int) -> tuple[bool, float]:
            is_first = self._box.squares[site].group == first
            return is_first, site_return(self._values, sitting.game, site)

        return max(self._sites(sitting), key=promise, default=NO_SQUARE)

    def _sites(self, sitting: Sitting) -> Iterator[int]:
        """Where the next building could stand, once any mortgages were lifted."""
        box, game = self._box, sitting.game
        for number, group in enumerate(box.groups):
            level = lowest_level(box, game, number)
            if game.groups[number].builder == self.seat and in_stock(game, level):
                yield from (at for at in group.squares if game.deeds[at].buildings == level)
