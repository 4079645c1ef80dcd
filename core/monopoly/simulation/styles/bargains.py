"""How a player weighs a change of deeds and cash."""

import math

from ...rules.bank import worth
from ...rules.box import Box
from ...rules.game import NOBODY, Game, Offer
from ...rules.trades import is_party
from .mind import EXPERT, Mind, Outlook, Side


def deed_worth(box: Box, game: Game, mind: Mind, seat: int, square: int) -> float:
    """What one more deed from the bank is worth to a player."""
    deed = box.squares[square]
    held, group = game.players[seat].held[deed.group], box.groups[deed.group]
    if not (group.is_streets and held + 1 == group.size):
        more = group_worth(mind.own, deed.group, held + 1) - group_worth(mind.own, deed.group, held)
        return deed.mortgage + more
    mind.draft.count, mind.draft.squares[0], mind.draft.to[0] = 1, square, seat
    size_up(box, game, mind.own, mind.draft, seat, mind.mine)
    return gain_after_paying(mind.mine, deed.price) + deed.price


def group_worth(outlook: Outlook, group: int, held: int) -> float:
    return outlook.worths[outlook.prospects[group].first + held]


def size_up(box: Box, game: Game, outlook: Outlook, offer: Offer, seat: int, side: Side) -> None:
    """Write in `side` what the deeds of an offer do for a player."""
    player, habits = game.players[seat], outlook.habits
    side.gain, side.slow_start = 0.0, habits.slow_start
    side.means = player.cash + habits.salaries * box.salary
    if habits.credit:
        side.means += habits.credit * idle_credit(box, game, seat)
    if player.whole_groups or habits.comfort:
        _list_projects(box, game, outlook, seat, side)
        side.gain = -_profit(side, side.means)

    for index in range(offer.count):
        square = offer.squares[index]
        deed, printed, gets = game.deeds[square], box.squares[square], offer.to[index] == seat
        if gets or deed.owner == seat:
            had, more = player.held[printed.group] + side.change[printed.group], 1 if gets else -1
            side.change[printed.group] += more
            side.gain += group_worth(outlook, printed.group, had + more)
            side.gain -= group_worth(outlook, printed.group, had)
            if not deed.mortgaged:
                side.gain += more * printed.mortgage
                side.means += more * printed.mortgage * habits.credit
            elif gets:
                side.gain -= printed.interest
    _list_projects(box, game, outlook, seat, side)
    for index in range(offer.count):
        side.change[box.squares[offer.squares[index]].group] = 0


def gain_after_paying(side: Side, cash: float) -> float:
    """The whole gain. Cash is worth more than its face to one who has a use for it."""
    return side.gain - cash + _profit(side, side.means - cash)


def _profit(side: Side, means: float) -> float:
    profit = 0.0
    for index in range(side.count):
        project = side.projects[index]
        if means <= project.needs:
            if side.slow_start and means > 0:
                means *= 1 - side.slow_start * (1 - means / project.needs)
            return profit + project.rate * means
        profit, means = profit + project.rate * project.needs, means - project.needs
    return profit


def _list_projects(box: Box, game: Game, outlook: Outlook, seat: int, side: Side) -> None:
    """The uses that a player would have for cash, after the `change` in deeds."""
    side.count = 0
    if outlook.habits.comfort:
        _add_project(side, outlook.habits.comfort, outlook.habits.cushion * box.coin)
    for number in range(box.group_count):
        group, prospect = box.groups[number], outlook.prospects[number]
        if group.is_streets and game.players[seat].held[number] + side.change[number] == group.size:
            house_cost = box.squares[group.squares[0]].house_cost
            needs = max(prospect.needs - game.groups[number].buildings * house_cost, 0.0)
            if outlook.habits.style == EXPERT:
                needs = min(needs, game.houses * house_cost)
            if side.change[number]:
                side.means -= outlook.habits.credit * prospect.ties_up
            _add_project(side, prospect.rate, needs)


def _add_project(side: Side, rate: float, needs: float) -> None:
    place = side.count
    while place and side.projects[place - 1].rate < rate:
        worse = side.projects[place - 1]
        side.projects[place].rate, side.projects[place].needs = worse.rate, worse.needs
        place -= 1
    side.projects[place].rate, side.projects[place].needs = rate, needs
    side.count += 1


def idle_credit(box: Box, game: Game, seat: int) -> float:
    """What the deeds outside a player's whole groups of streets can still be mortgaged for."""
    player, credit = game.players[seat], 0.0
    for square in player.deeds[: player.deed_count]:
        if is_idle(box, game, seat, square):
            credit += box.squares[square].mortgage
    return credit


def is_idle(box: Box, game: Game, seat: int, square: int) -> bool:
    deed = game.deeds[square]
    if deed.owner != seat or deed.mortgaged:
        return False
    return game.groups[box.squares[square].group].builder == NOBODY


def harm_share(box: Box, game: Game, mind: Mind, seat: int, rival: int) -> float:
    """How much of a rival's gain is this player's loss. All the others pay for it between them."""
    rivals = game.playing - 1
    if rivals == 1:
        return 1.0
    share = mind.habits.spite / rivals
    if mind.habits.envy:
        mine, theirs = _standing(box, game, mind, seat), _standing(box, game, mind, rival)
        share *= math.pow(2 * theirs / (mine + theirs), mind.habits.envy)
    return share


def _standing(box: Box, game: Game, mind: Mind, seat: int) -> float:
    standing = worth(box, game, seat) + box.coin
    for group in range(box.group_count):
        standing += max(group_worth(mind.own, group, game.players[seat].held[group]), 0.0)
    return standing


def is_worth_it(box: Box, gain: float, harm: float) -> bool:
    slack = 2 * box.coin  # without which two players could never agree
    return gain > 0 and gain + slack >= harm


def accepts(box: Box, game: Game, mind: Mind, seat: int) -> bool:
    """Whether the offer on the table gains more than the other parties' gains cost."""
    offer, harm = game.offer, 0.0
    for index in range(offer.count):
        if offer.squares[index] == mind.orders.never_sells:
            return False
    size_up(box, game, mind.own, offer, seat, mind.mine)
    gain = gain_after_paying(mind.mine, -offer.cash[seat])
    if gain <= 0:
        return False
    for rival in range(game.seats):
        if rival != seat and is_party(game, offer, rival):
            size_up(box, game, mind.own, offer, rival, mind.theirs)
            theirs = gain_after_paying(mind.theirs, -offer.cash[rival])
            harm += harm_share(box, game, mind, seat, rival) * theirs
    return is_worth_it(box, gain, harm)
