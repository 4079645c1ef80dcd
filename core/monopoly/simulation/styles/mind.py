"""All that a computer player brings to a seat: its habits, its values and its notes."""

from dataclasses import dataclass, field
from typing import Annotated

from ....board import MAX_PLAYERS
from ...board import MAX_SQUARES
from ...rules.box import Box, Group
from ...rules.game import Offer
from .appraisal import Appraisal

SIMPLE, FAMILY, TRADER, EXPERT = range(4)
NO_SQUARE = NO_GROUP = -1
MOST_IDEAS = 3 * MAX_PLAYERS


@dataclass(slots=True)
class Habits:
    """The numbers that set one style apart from another. These defaults are a trader's."""

    style: int = TRADER
    # Deeds.
    laps: float = 10.0  # that the rivals' tokens are expected to make between them
    hope: float = 0.5  # of a whole group's worth, this much is counted before it is built on
    hope_power: float = 2.0  # and of that, the share of the group that is held, to this power
    zeal: float = 0.5  # this much of the profit from building is counted for cash that can build
    salaries: float = 2.0  # that are counted on, besides cash, when planning to build
    blocking: float = 1.0  # how much it matters to keep a deed from a rival
    # Cash.
    reserve: float = 0.0  # kept in hand
    caution: float = 2.0  # kept in hand, in multiples of the rent to expect of the next throw
    fear: float = 0.0  # and of the worst rent that it could bring
    # Trades.
    first_look: int = 0  # the round in which it begins to trade
    patience: int = 6  # turns between looks for a trade, when the last found none
    spite: float = 1.0  # how much a partner's gain counts against a trade
    # The expert's alone.
    credit: float = 0.0  # how far idle deeds, which can be mortgaged, count as cash
    cushion: float = 0.0  # coins that it likes to have, for rents and for bargains
    comfort: float = 0.0  # how much more than their face those are worth
    slow_start: float = 0.0  # how much less the first houses of a group are worth than the later
    focus: float = 0.0  # how far a site is judged by its whole group, which must be built evenly
    thrift: float = 1.0  # it mortgages deeds that return less than this times what a house would
    least_return: float = 0.0  # on a house, over the `laps`
    hoard: float = 0.0  # with fewer houses in the bank than this, it frees none that a rival wants
    premium: float = 0.0  # the share of a scarce house's rent, over the `laps`, that it would bid
    envy: float = 0.0  # how much more a strong rival's gain counts than a weak one's
    generosity: float = 1.0  # its last offer gives the rival this much for each unit that it gains
    least_gain: float = 0.0  # for which it would bother to trade, in the box's coins
    roaming: float = 1.0  # the share of an unsold deed's price that a chance to buy it is worth


@dataclass(slots=True)
class Prospect:
    """What a group promises. Once it is whole, spending `needs` on it brings a profit at `rate`."""

    first: int  # where its worths begin
    rate: float
    needs: float
    ties_up: float  # in mortgages that cannot be had while it is built on


@dataclass(slots=True)
class Outlook:
    """What a player with these habits takes a board's groups to be worth."""

    habits: Habits
    prospects: Annotated[list[Prospect], MAX_SQUARES]  # by group
    # For each group and each number held of it, the worth beyond what mortgages would raise.
    worths: Annotated[list[float], 2 * MAX_SQUARES]


@dataclass(slots=True)
class Project:
    rate: float = 0.0
    needs: float = 0.0


@dataclass(slots=True)
class Side:
    """What a change of deeds does for one player, before any cash is paid for it."""

    change: Annotated[list[int], MAX_SQUARES]  # in the deeds held of each group
    gain: float = 0.0
    means: float = 0.0
    slow_start: float = 0.0
    count: int = 0
    projects: Annotated[list[Project], MAX_SQUARES + 1] = field(default_factory=list)  # best first


@dataclass(slots=True)
class Idea:
    """Take a rival's part of one group, and give one's own part of another. One may be none."""

    surplus: float = 0.0
    rival: int = 0
    takes: int = 0
    gives: int = 0


@dataclass(slots=True)
class Orders:
    """Choices that are made for a player, to find out what comes of them."""

    waits_until: int = 0  # this round, before it builds or makes an offer
    deed_count: int = 0  # that it has: a deed or a group more ends the wait
    whole_groups: int = 0
    jail_choice_until: int = 0  # this round
    pays_fine: bool = False
    never_sells: int = NO_SQUARE


@dataclass(slots=True)
class Mind:
    habits: Habits
    own: Outlook
    usual: Outlook  # a trader's, which is how it expects a rival to see things
    # The rest is paper to work on.
    mine: Side
    theirs: Side
    draft: Offer = field(default_factory=Offer)
    ideas: Annotated[list[Idea], MOST_IDEAS] = field(
        default_factory=lambda: [Idea() for _ in range(MOST_IDEAS)]
    )
    idea_count: int = 0
    tries: int = 0  # offers thought of in this turn
    next_look: int = 0  # the round in which to think of trades again
    orders: Orders = field(default_factory=Orders)


def forget_trades(mind: Mind) -> None:
    """Drop all that it remembers from one question to the next, as before another game."""
    mind.idea_count = mind.tries = mind.next_look = 0


def new_mind(box: Box, values: Appraisal, habits: Habits) -> Mind:
    own, usual = (_outlook(box, values, each, habits.style) for each in (habits, Habits()))
    mine, theirs = (
        Side([0] * box.group_count, projects=[Project() for _ in range(box.group_count + 1)])
        for _ in range(2)
    )
    return Mind(habits, own, usual, mine, theirs)


def _outlook(box: Box, values: Appraisal, habits: Habits, style: int) -> Outlook:
    outlook = Outlook(habits, [], [])
    if style == SIMPLE:  # it values nothing
        return outlook
    for group in box.groups:
        worths, rate, needs = _prospect(box, values, habits, group)
        ties_up = sum(box.squares[square].mortgage for square in group.squares)
        outlook.prospects.append(Prospect(len(outlook.worths), rate, needs, ties_up))
        outlook.worths += worths
    return outlook


def _prospect(
    box: Box, values: Appraisal, habits: Habits, group: Group
) -> tuple[list[float], float, float]:
    """The worths by the number held, and the rate and the cost of building."""
    size, turns = group.size, habits.laps / values.laps_a_turn
    floor = sum(box.squares[square].house_cost for square in group.squares)
    stages = zip(*(values.deeds[square].rents for square in group.squares), strict=True)
    whole = [turns * sum(rents) for rents in stages]
    sure = [whole[held] * held / size for held in range(size + 1)]
    gains = [earned - whole[size] for earned in whole[size:]]
    # Build to the level with the best return, if that is a profit.
    level = max(range(len(gains)), key=lambda level: gains[level] / (level or 1))
    profit = max(gains[level] - level * floor, 0)
    worths = [
        rent + habits.hope * (held / size) ** habits.hope_power * (profit + sure[size] - rent)
        for held, rent in enumerate(sure)
    ]
    if not (needs := level * floor):
        return [*worths[:-1], sure[size] + profit], 0.0, 0.0
    return worths, habits.zeal * profit / needs, needs
