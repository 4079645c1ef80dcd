"""How a player thinks of trades, and puts a price on them."""

import math

from ....engine.records import copy_record, inlined
from ...rules.box import Box
from ...rules.game import Game, Offer
from ...rules.trades import interest_due
from .bargains import gain_after_paying, group_worth, harm_share, is_worth_it, size_up
from .mind import EXPERT, FAMILY, NO_GROUP, Idea, Mind, Outlook

PRICE_STEPS = 5  # towards the price that shares the gain as wanted
FIRM = 0.0  # the generosity of an expert's first offer: the least that a trader would take


@inlined
def lays_out_offer(box: Box, game: Game, mind: Mind, seat: int) -> bool:
    """Write the next offer of this turn in `game.offer`, if there is one."""
    if game.trades_this_turn or game.round < max(mind.next_look, mind.habits.first_look):
        return False
    if not game.refusals_this_turn:
        list_ideas(box, game, mind, seat)
    while mind.tries < 2 * mind.idea_count:
        idea, is_second_try = divmod(mind.tries, 2)
        mind.tries += 1
        if not is_second_try and mind.habits.style != EXPERT:
            continue
        generosity = mind.habits.generosity if is_second_try else FIRM
        is_good = _is_worth_offering(box, game, mind, seat, mind.ideas[idea], generosity)
        if is_good and not _was_just_refused(game, mind.draft, mind.ideas[idea].rival):
            copy_record(game.offer, mind.draft)
            return True
    mind.next_look = game.round + mind.habits.patience
    return False


def _was_just_refused(game: Game, draft: Offer, rival: int) -> bool:
    """Whether the same deeds have been turned down at this price, or at a better one."""
    last = game.offer
    is_same = game.refusals_this_turn > 0 and draft.count == last.count
    for index in range(draft.count):
        is_same = is_same and draft.squares[index] == last.squares[index]
    return is_same and draft.cash[rival] <= last.cash[rival]


def list_ideas(box: Box, game: Game, mind: Mind, seat: int) -> None:
    """For each rival, take their part of the best shared group, for cash or for part of another."""
    mind.idea_count = mind.tries = 0
    for rival in range(game.seats):
        if rival == seat or game.players[rival].bankrupt:
            continue
        takes = _best_shared_group(box, game, mind, seat, rival, NO_GROUP)
        gives = _best_shared_group(box, game, mind, rival, seat, takes)
        if takes != NO_GROUP:
            _add_idea(box, game, mind, seat, rival, takes, NO_GROUP)
        if gives != NO_GROUP and takes != NO_GROUP:
            _add_idea(box, game, mind, seat, rival, takes, gives)
        if gives != NO_GROUP and mind.habits.style == EXPERT:
            _add_idea(box, game, mind, seat, rival, NO_GROUP, gives)


def _best_shared_group(box: Box, game: Game, mind: Mind, taker: int, giver: int, but: int) -> int:
    best, most = NO_GROUP, -math.inf
    for group in range(box.group_count):
        has, gets = game.players[taker].held[group], game.players[giver].held[group]
        if min(has, gets) == 0 or group == but:
            continue
        if gets > has and mind.habits.style != EXPERT:
            continue
        if game.groups[group].unsold and mind.habits.style != EXPERT:
            continue
        if mind.habits.style == FAMILY and has + gets < box.groups[group].size:
            continue
        surplus = _surplus(box, game, mind.own, group, taker, giver)
        if surplus > most:
            best, most = group, surplus
    return best


def _surplus(box: Box, game: Game, outlook: Outlook, group: int, one: int, other: int) -> float:
    """What two players' parts of a group are worth together, more than apart."""
    if group == NO_GROUP:
        return 0.0
    first, second = game.players[one].held[group], game.players[other].held[group]
    surplus = group_worth(outlook, group, first + second)
    surplus -= group_worth(outlook, group, first) + group_worth(outlook, group, second)
    if first + second == box.groups[group].size:
        surplus += outlook.prospects[group].rate * outlook.prospects[group].needs
    return surplus


def _add_idea(
    box: Box, game: Game, mind: Mind, seat: int, rival: int, takes: int, gives: int
) -> None:
    """The list is kept with the most promising first."""
    surplus = _surplus(box, game, mind.own, takes, seat, rival)
    surplus += _surplus(box, game, mind.own, gives, seat, rival)
    if mind.habits.least_gain and surplus < mind.habits.least_gain * box.coin:
        return
    place = mind.idea_count
    while place and mind.ideas[place - 1].surplus < surplus:
        copy_record(mind.ideas[place], mind.ideas[place - 1])
        place -= 1
    idea = mind.ideas[place]
    idea.surplus, idea.rival, idea.takes, idea.gives = surplus, rival, takes, gives
    mind.idea_count += 1


def _is_worth_offering(
    box: Box, game: Game, mind: Mind, seat: int, idea: Idea, generosity: float
) -> bool:
    """Draft an idea, and say whether the rival should take it and the player should want to."""
    rival = idea.rival
    if not drafts_offer(box, game, mind, seat, idea, generosity):
        return False
    cash = mind.draft.cash[rival]
    mine, theirs = gain_after_paying(mind.mine, cash), gain_after_paying(mind.theirs, -cash)
    if generosity == FIRM:
        if not is_worth_it(box, theirs, mine / (game.playing - 1)):
            return False
        _size_up_both(box, game, mind.own, mind, seat, rival)
        mine, theirs = gain_after_paying(mind.mine, cash), gain_after_paying(mind.theirs, -cash)
    if mine <= 0:
        return False
    share = harm_share(box, game, mind, seat, rival)
    suits_rival = generosity == FIRM or is_worth_it(box, theirs, share * mine)
    bother = mind.habits.least_gain * box.coin
    return suits_rival and is_worth_it(box, mine, share * theirs + bother)


def drafts_offer(
    box: Box, game: Game, mind: Mind, seat: int, idea: Idea, generosity: float
) -> bool:
    """Put an idea in the `draft`, with its price, if both sides could pay what falls due.

    The rival is to gain `generosity` times as much as the player, unless that is `FIRM`.
    """
    draft, rival = mind.draft, idea.rival
    draft.count = 0
    if not (
        _adds_part(box, game, mind, idea.takes, rival, seat)
        and _adds_part(box, game, mind, idea.gives, seat, rival)
    ):
        return False
    least = interest_due(box, game, draft, rival) - game.players[rival].cash
    most = game.players[seat].cash - interest_due(box, game, draft, seat)
    if least > most:
        return False

    if generosity == FIRM:
        _size_up_both(box, game, mind.usual, mind, seat, rival)
        coins = math.ceil(_price(box, mind, 1 / (game.playing - 1), least, most) / box.coin)
    else:
        _size_up_both(box, game, mind.own, mind, seat, rival)
        coins = math.trunc(_price(box, mind, generosity, least, most) / box.coin)
    cash = coins * box.coin
    for other in range(game.seats):
        draft.cash[other] = 0.0
    draft.cash[seat], draft.cash[rival] = -cash, cash
    return least <= cash <= most


def _size_up_both(
    box: Box, game: Game, outlook: Outlook, mind: Mind, seat: int, rival: int
) -> None:
    size_up(box, game, outlook, mind.draft, seat, mind.mine)
    size_up(box, game, outlook, mind.draft, rival, mind.theirs)


def _adds_part(box: Box, game: Game, mind: Mind, group: int, giver: int, taker: int) -> bool:
    """Add a player's deeds of a group to the draft, unless one of them is not for sale."""
    if group == NO_GROUP:
        return True
    draft = mind.draft
    for index in range(box.groups[group].size):
        square = box.groups[group].squares[index]
        if game.deeds[square].owner == giver:
            if square == mind.orders.never_sells:
                return False
            draft.squares[draft.count], draft.to[draft.count] = square, taker
            draft.count += 1
    return True


def _price(box: Box, mind: Mind, share: float, low: float, high: float) -> float:
    """The cash at which the rival gains `share` times as much as the player, by false position."""
    lead_low, lead_high = _lead(mind, share, low), _lead(mind, share, high)
    if not lead_low > 0 > lead_high:
        return low if lead_low <= 0 else high
    cash = low
    for _ in range(PRICE_STEPS):
        cash = low + (high - low) * lead_low / (lead_low - lead_high)
        lead = _lead(mind, share, cash)
        if abs(lead) < box.coin:
            break
        if lead > 0:
            low, lead_low = cash, lead
        else:
            high, lead_high = cash, lead
    return cash


def _lead(mind: Mind, share: float, cash: float) -> float:
    return share * gain_after_paying(mind.mine, cash) - gain_after_paying(mind.theirs, -cash)
