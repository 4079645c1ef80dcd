"""Cash, deeds and buildings, and the dealings with the bank that the rulebook allows."""

from ..board.parts import HOTEL
from .box import Box
from .events import BUILT, BY_SELLING, LIFTED, MORTGAGED, PAID, SOLD_DOWN
from .game import NOBODY, POT, Game, Player, note

HOUSES = HOTEL - 1  # that a hotel replaces


def pay(game: Game, payer: int, payee: int, amount: float, reason: int) -> None:
    """Either side may be the bank, which never runs dry, or the pot. The payer has the cash."""
    add_cash(game, payer, -amount)
    add_cash(game, payee, amount)
    if amount:
        note(game, PAID, payer, other=payee, amount=amount, reason=reason)


def add_cash(game: Game, purse: int, amount: float) -> None:
    if purse >= 0:
        game.players[purse].cash += amount
    elif purse == POT:
        game.pot += amount


def hand_over(box: Box, game: Game, square: int, seat: int) -> None:
    """Move a bare deed to a player, or to `NOBODY`, which clears its mortgage."""
    was_mortgaged, group = game.deeds[square].mortgaged, box.groups[box.squares[square].group]
    if game.deeds[square].owner != NOBODY:
        set_mortgaged(box, game, square, False)
        _return_to_bank(box, game, square)
    if seat != NOBODY:
        _take_from_bank(box, game, square, seat)
        set_mortgaged(box, game, square, was_mortgaged)
    for index in range(group.size):
        _update_earning(box, game, group.squares[index])


def _return_to_bank(box: Box, game: Game, square: int) -> None:
    number, player = box.squares[square].group, game.players[game.deeds[square].owner]
    game.deeds[square].owner = NOBODY
    game.groups[number].unsold += 1
    player.held[number] -= 1
    _strike_off(player, square)
    if game.groups[number].builder != NOBODY:
        game.groups[number].builder = NOBODY
        player.whole_groups -= 1


def _take_from_bank(box: Box, game: Game, square: int, seat: int) -> None:
    number, player = box.squares[square].group, game.players[seat]
    game.deeds[square].owner = seat
    game.groups[number].unsold -= 1
    player.held[number] += 1
    _write_in(player, square)
    if box.groups[number].is_streets and player.held[number] == box.groups[number].size:
        game.groups[number].builder = seat
        player.whole_groups += 1


def _write_in(player: Player, square: int) -> None:
    place = player.deed_count
    while place and player.deeds[place - 1] > square:
        player.deeds[place] = player.deeds[place - 1]
        place -= 1
    player.deeds[place] = square
    player.deed_count += 1


def _strike_off(player: Player, square: int) -> None:
    player.deed_count -= 1
    for place in range(player.deed_count):
        if player.deeds[place] >= square:
            player.deeds[place] = player.deeds[place + 1]


def _update_earning(box: Box, game: Game, square: int) -> None:
    deed = game.deeds[square]
    deed.earning = 0 if deed.owner == NOBODY or deed.mortgaged else stage(box, game, square)


def stage(box: Box, game: Game, square: int) -> int:
    """Where an owned deed stands on its scale of rents."""
    deed = game.deeds[square]
    return game.players[deed.owner].held[box.squares[square].group] + deed.buildings


def can_mortgage(box: Box, game: Game, seat: int, square: int) -> bool:
    deed = game.deeds[square]
    if deed.owner != seat or deed.mortgaged:
        return False
    return game.groups[box.squares[square].group].buildings == 0


def mortgage(box: Box, game: Game, square: int) -> None:
    owner, amount = game.deeds[square].owner, box.squares[square].mortgage
    set_mortgaged(box, game, square, True)
    game.players[owner].cash += amount
    note(game, MORTGAGED, owner, square=square, amount=amount)


def cost_to_lift(box: Box, game: Game, square: int) -> float:
    """Whoever has only just received a mortgaged deed has already paid the interest."""
    printed = box.squares[square]
    return printed.mortgage if game.deeds[square].is_new else printed.mortgage + printed.interest


def lift(box: Box, game: Game, square: int) -> None:
    deed, amount = game.deeds[square], cost_to_lift(box, game, square)
    set_mortgaged(box, game, square, False)
    deed.is_new = False
    game.players[deed.owner].cash -= amount
    note(game, LIFTED, deed.owner, square=square, amount=amount)


def set_mortgaged(box: Box, game: Game, square: int, mortgaged: bool) -> None:
    deed = game.deeds[square]
    if deed.mortgaged != mortgaged:
        deed.mortgaged, change = mortgaged, 1 if mortgaged else -1
        game.players[deed.owner].mortgages += change
        game.groups[box.squares[square].group].mortgages += change
        _update_earning(box, game, square)


def lowest_level(box: Box, game: Game, group: int) -> int:
    """The buildings on a group's barest street, which is where the next one must go."""
    return game.groups[group].buildings // box.groups[group].size


def in_stock(game: Game, level: int) -> int:
    """How many the bank has of the building that comes after this level."""
    if level == HOTEL:
        return 0
    return game.hotels if level == HOUSES else game.houses


def can_build(box: Box, game: Game, seat: int, square: int) -> bool:
    """Building is even, from stock, on a whole group with no mortgage. Cash is not looked at."""
    deed, group = game.deeds[square], box.squares[square].group
    if deed.owner != seat or game.groups[group].builder != seat or game.groups[group].mortgages:
        return False
    level = lowest_level(box, game, group)
    return deed.buildings == level and in_stock(game, level) > 0


def build(box: Box, game: Game, square: int, price: float, way: int) -> None:
    _change_buildings(box, game, square, 1, price, way)


def can_sell(box: Box, game: Game, seat: int, square: int) -> bool:
    """Buildings are sold evenly, so only from one of the fullest streets of a group."""
    deed, group = game.deeds[square], box.squares[square].group
    if deed.owner != seat or not deed.buildings:
        return False
    return deed.buildings * box.groups[group].size >= game.groups[group].buildings


def sell(box: Box, game: Game, square: int) -> None:
    """Sell one building at half its cost, or more if the bank lacks the houses to break a hotel."""
    if game.deeds[square].buildings < HOTEL or game.houses >= HOUSES:
        _change_buildings(box, game, square, -1, -box.squares[square].house_cost / 2, BY_SELLING)
        return
    number, houses = box.squares[square].group, game.houses
    for index in range(box.groups[number].size):
        houses += game.deeds[box.groups[number].squares[index]].buildings % HOTEL
    sell_down(box, game, number, houses)


def sell_down(box: Box, game: Game, number: int, houses: int) -> None:
    """Leave so many houses on a group, spread evenly. Its last streets get the odd ones."""
    group, seat, refund = box.groups[number], game.groups[number].builder, 0.0
    for index in range(group.size):
        square, left = group.squares[index], (houses + index) // group.size
        refund += (game.deeds[square].buildings - left) * box.squares[square].house_cost / 2
        set_buildings(box, game, square, left)
    game.players[seat].cash += refund
    note(game, SOLD_DOWN, seat, square=group.squares[0], number=houses, amount=refund)


def _change_buildings(box: Box, game: Game, square: int, more: int, cost: float, way: int) -> None:
    seat, count = game.deeds[square].owner, game.deeds[square].buildings + more
    set_buildings(box, game, square, count)
    game.players[seat].cash -= cost
    note(game, BUILT, seat, square=square, number=count, amount=cost, reason=way)


def set_buildings(box: Box, game: Game, square: int, count: int) -> None:
    before = game.deeds[square].buildings
    game.deeds[square].buildings = count
    game.groups[box.squares[square].group].buildings += count - before
    game.houses += before % HOTEL - count % HOTEL
    game.hotels += before // HOTEL - count // HOTEL
    _update_earning(box, game, square)


def can_raise(box: Box, game: Game, seat: int) -> float:
    """The cash that a player would have after selling and mortgaging everything."""
    player = game.players[seat]
    cash = player.cash
    for square in player.deeds[: player.deed_count]:
        deed, printed = game.deeds[square], box.squares[square]
        if not deed.mortgaged:
            cash += printed.mortgage + deed.buildings * printed.house_cost / 2
    return cash


def worth(box: Box, game: Game, seat: int) -> float:
    """Cash, deeds at their price or half if mortgaged, and buildings at cost."""
    player = game.players[seat]
    total = player.cash
    for square in player.deeds[: player.deed_count]:
        deed, printed = game.deeds[square], box.squares[square]
        total += printed.mortgage if deed.mortgaged else printed.price
        total += deed.buildings * printed.house_cost
    return total
