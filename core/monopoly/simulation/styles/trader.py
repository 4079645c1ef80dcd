"""A player who bids by what deeds earn, chooses in jail and keeps cash against the rents ahead."""

from ....engine.records import inlined
from ...rules.bank import HOUSES, cost_to_lift, in_stock, lowest_level, stage
from ...rules.box import DEED, Box
from ...rules.game import NOBODY, Game
from ...rules.moves import BUILD, LIFT, MORTGAGE, NO, Move, move_of
from .appraisal import Appraisal
from .bargains import deed_worth, idle_credit, is_idle
from .mind import NO_SQUARE, Mind


def most_to_pay(
    box: Box, values: Appraisal, game: Game, mind: Mind, seat: int, square: int
) -> float:
    """A deed's worth, and a share of the harm if the keenest rival had it, as far as funds go."""
    funds = game.players[seat].cash + idle_credit(box, game, seat)
    funds -= cash_to_keep(box, values, game, mind, seat)
    mine, keenest = deed_worth(box, game, mind, seat, square), 0.0
    if mine >= funds:
        return funds
    for rival in range(game.seats):
        if rival != seat and not game.players[rival].bankrupt:
            keenest = max(keenest, deed_worth(box, game, mind, rival, square))
    harm = (keenest - box.squares[square].mortgage) / (game.playing - 1)
    return min(mine + mind.habits.blocking * harm, funds)


def cash_to_keep(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> float:
    """The cash to hold back against the rents that the next throw may bring."""
    expected = worst = 0.0
    for throw in range(values.throws):
        square = game.players[seat].square + values.steps[throw]
        if square >= box.size:
            square -= box.size
        deed = game.deeds[square]
        # A product is much quicker than a branch that the processor cannot foresee.
        rent = values.deeds[square].on_landing[deed.earning * (deed.owner != seat)]
        expected, worst = expected + values.chances[throw] * rent, max(worst, rent)
    return mind.habits.reserve + mind.habits.caution * expected + mind.habits.fear * worst


def rent_a_turn(box: Box, values: Appraisal, game: Game, square: int) -> float:
    """What an owned deed earns as it stands, if it is not mortgaged."""
    return values.deeds[square].rents[stage(box, game, square)]


def prefers_to_roam(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> bool:
    """Whether a turn on the board brings more than it costs, for one who is in jail."""
    player = game.players[seat]
    if player.cash < box.fine and not player.jail_cards:
        return False
    brings = box.salary * values.laps_a_turn - (0.0 if player.jail_cards else box.fine / 2)
    for square in range(box.size):
        deed = game.deeds[square]
        if box.squares[square].kind != DEED or deed.mortgaged:
            continue
        if deed.owner == NOBODY:
            chance = values.deeds[square].landings
            brings += mind.habits.roaming * chance * box.squares[square].price
        elif deed.owner != seat:
            brings -= rent_a_turn(box, values, game, square)
        elif not box.rent_in_jail:
            brings += rent_a_turn(box, values, game, square) * (game.playing - 1)
    return brings > 0


def best_site(
    box: Box, values: Appraisal, game: Game, mind: Mind, seat: int, takes_hotels: bool
) -> int:
    """Where a building returns most, even if mortgages must be lifted first."""
    best, most = NO_SQUARE, 0.0
    if not game.players[seat].whole_groups:
        return NO_SQUARE
    for number in range(box.group_count):
        if game.groups[number].builder != seat:
            continue
        group, level = box.groups[number], lowest_level(box, game, number)
        if not in_stock(game, level) or (level == HOUSES and not takes_hotels):
            continue
        for index in range(group.size):
            square = group.squares[index]
            own, shared = (
                values.deeds[square].returns[level],
                values.deeds[square].group_returns[level],
            )
            # A product is much quicker than a branch that the processor cannot foresee.
            gain = (own + mind.habits.focus * (shared - own)) * (
                game.deeds[square].buildings == level
            )
            if gain > most:
                best, most = square, gain
    return best


def site_return(values: Appraisal, game: Game, site: int) -> float:
    return values.deeds[site].returns[game.deeds[site].buildings]


@inlined
def cost_to_build(box: Box, game: Game, site: int) -> float:
    """The cost of a building, with that of lifting the mortgages in its group."""
    group, cost = box.groups[box.squares[site].group], box.squares[site].house_cost
    for index in range(group.size):
        if game.deeds[group.squares[index]].mortgaged:
            cost += cost_to_lift(box, game, group.squares[index])
    return cost


def lift_or_build(box: Box, game: Game, site: int) -> Move:
    group = box.groups[box.squares[site].group]
    for index in range(group.size):
        if game.deeds[group.squares[index]].mortgaged:
            return move_of(LIFT, group.squares[index])
    return move_of(BUILD, site)


@inlined
def invest_as_trader(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    """Build while there is anywhere to build, mortgaging idle deeds that earn less than a house."""
    site = best_site(box, values, game, mind, seat, True)
    if site == NO_SQUARE:
        return lift_with_spare_cash(box, values, game, mind, seat)
    needs = cost_to_build(box, game, site) + cash_to_keep(box, values, game, mind, seat)
    short = needs - game.players[seat].cash
    if short <= 0:
        return lift_or_build(box, game, site)
    player, pays = game.players[seat], site_return(values, game, site)
    for square in player.deeds[: player.deed_count]:
        credit = box.squares[square].mortgage
        if (
            is_idle(box, game, seat, square)
            and rent_a_turn(box, values, game, square) < pays * credit
        ):
            short -= credit
            if short <= 0:
                return move_of(MORTGAGE, square)
    return move_of(NO)


def lift_with_spare_cash(box: Box, values: Appraisal, game: Game, mind: Mind, seat: int) -> Move:
    player = game.players[seat]
    if player.mortgages:
        spare = player.cash - cash_to_keep(box, values, game, mind, seat)
        for square in player.deeds[: player.deed_count]:
            if game.deeds[square].mortgaged and cost_to_lift(box, game, square) <= spare:
                return move_of(LIFT, square)
    return move_of(NO)
