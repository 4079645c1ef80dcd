"""Scripted dice on the US board, against cash worked out on paper."""

import pytest
from msgspec.structs import replace

from core.files.examples import example
from core.monopoly.board.parts import (
    Advance,
    Back,
    Cash,
    FromEach,
    Holding,
    JailFree,
    MonopolyRules,
    Nearest,
    Position,
    Repairs,
    ToJail,
)
from core.monopoly.board.positions import with_seats
from core.monopoly.board.trades import Trade
from core.monopoly.rules.apply import apply
from core.monopoly.rules.game import (
    ASK_ANSWER,
    ASK_BID,
    ASK_BID_FOR_BUILDING,
    ASK_BUILD,
    ASK_BUILD_OR_TRADE,
    ASK_LEAVE_JAIL,
    ASK_THROW,
    ASK_THROW_FOR_RENT,
    GAME_OVER,
    NOBODY,
    put_first,
    question,
)
from core.monopoly.rules.moves import (
    AWARD,
    BID,
    BUILD,
    DEAL_DEED,
    NO,
    OFFER,
    STEP_IN,
    THROW,
    THROW_DOUBLE,
    YES,
    move_of,
)
from core.monopoly.rules.setup import lay_out
from core.monopoly.simulation.games import goes_on, next_move
from core.monopoly.simulation.series import Terms, kit_for, sit_down
from tests.core.monopoly.legality import is_legal

US = example("monopoly-us")
NO_SPENDING = 10**6
BLANK = (Cash(0),)
BROWNS, PINKS, GREENS = (1, 3), (11, 13, 14), (31, 32, 34)
CHEST, CHANCE = 2, 7


def owning(squares, buildings=0):
    return dict.fromkeys(squares, buildings)


class Scripted:
    """A game with these pairs of dice to come. `cards` are Chance's, from the top."""

    def __init__(
        self,
        players,
        throws=(),
        *,
        cards=BLANK,
        chest=BLANK,
        reserve=NO_SPENDING,
        styles="simple",
        minutes=0,
        **rules,
    ):
        decks = {"Chance": tuple(cards), "Community Chest": tuple(chest)}
        position = Position(players, minutes=minutes)
        board = replace(US, rules=MonopolyRules(**rules), decks=decks, position=position)
        terms = Terms(tuple(styles.split()), reserve)
        self.kit, self.sitting = kit_for(board, terms), sit_down(board, terms)
        self.state, self.throws = self.sitting.game, list(throws)
        self.players = self.state.players

    @property
    def asked(self):
        return question(self.state).kind, question(self.state).seat

    def make(self, *move):
        assert is_legal(self.kit.box, self.state, move_of(*move))
        apply(self.kit.box, self.state, move_of(*move))

    def step(self):
        if self.asked[0] in (ASK_THROW, ASK_THROW_FOR_RENT):
            one, other = self.throws.pop(0)
            self.make(THROW_DOUBLE if one == other else THROW, one + other)
        else:
            self.make(*next_move(self.kit.box, self.kit.values, self.sitting))

    def only(self, *questions):
        """Put these to the first player, the last first, in place of whatever was to come."""
        self.state.tasks, self.state.round = 0, 1
        put_first(self.state, GAME_OVER, NOBODY)
        for kind in questions:
            put_first(self.state, kind, 0)
        return self

    def roll(self):
        """One roll of the first player. Returns whether it earns another."""
        self.only(ASK_THROW, *[ASK_LEAVE_JAIL] * self.players[0].jailed)
        rolls = self.state.rolls
        while self.asked[0] != GAME_OVER:
            if self.asked[0] == ASK_THROW and self.state.rolls > rolls:
                return True
            self.step()
        return False

    def play(self, cap):
        """Returns the seats that have won."""
        while goes_on(self.state, cap):
            self.step()
        return [seat for seat, player in enumerate(self.players) if player.won]

    def offer(self, trade):
        lay_out(self.only(ASK_BUILD_OR_TRADE).state, trade)
        self.make(OFFER)
        return self


def rolled(players, *throws, **options):
    """The game after the first player has made all these throws."""
    game = Scripted(players, throws, **options)
    while game.throws:
        game.roll()
    return game


def invested(*players, reserve=0, **rules):
    game = Scripted(players, reserve=reserve, **rules)
    game.play(cap=0)
    return game


def cash(game):
    return [player.cash for player in game.players]


def built(game, squares):
    return [game.state.deeds[square].buildings for square in squares]


def deeds(game, seat):
    return {square for square, deed in enumerate(game.state.deeds) if deed.owner == seat}


def mortgaged(game):
    return {square for square, deed in enumerate(game.state.deeds) if deed.mortgaged}


def deck(game, square):
    """The cards that nobody holds, from the top."""
    pile = game.state.piles[game.kit.box.squares[square].deck]
    return [card for card in pile.order if pile.holder[card] == NOBODY]


@pytest.mark.parametrize(
    ("square", "throw", "left", "pot"),
    [
        (36, (1, 3), 700, 0),  # onto Go
        (39, (5, 6), 700, 0),  # past Go
        (0, (1, 3), 300, 200),  # income tax
        (39, (2, 3), 500, 200),  # past Go, then income tax
        (35, (1, 2), 400, 100),  # luxury tax
        (0, (41, 49), 900, 0),  # two laps
    ],
)
@pytest.mark.parametrize("parking_pot", [False, True])
def test_salary_and_taxes(square, throw, left, pot, parking_pot):
    game = rolled((Holding(500, square), Holding(0)), throw, parking_pot=parking_pot)
    assert cash(game) == [left, 0]
    assert game.state.pot == (pot if parking_pot else 0)


@pytest.mark.parametrize(("parking_pot", "left"), [(False, 685), (True, 1000)])
def test_free_parking_collects_taxes_fines_and_card_payments(parking_pot, left):
    # Tax 200, a card for 15, a card to jail, the fine of 50, a card for 50, and on to parking.
    game = rolled(
        (Holding(1000), Holding(0)),
        *[(1, 3), (1, 2), (4, 6), (3, 4), (1, 2)],
        cards=[Cash(-15)],
        chest=[ToJail(), Cash(-50)],
        jail="pay",
        parking_pot=parking_pot,
    )
    assert (game.players[0].square, cash(game), game.state.pot) == (20, [left, 0], 0)


@pytest.mark.parametrize(("had", "left", "owns"), [(260, 200, {3}), (259, 259, set())])
def test_a_deed_is_bought_only_above_the_reserve(had, left, owns):
    game = rolled((Holding(had), Holding(0)), (1, 2), reserve=200)
    assert (cash(game), deeds(game, 0)) == ([left, 0], owns)


@pytest.mark.parametrize(
    ("owns", "pledged", "throw", "due"),
    [
        ({3: 0}, (), (1, 2), 4),
        ({1: 0, 3: 0}, (), (1, 2), 8),
        ({1: 0, 3: 0}, (1,), (1, 2), 8),
        ({1: 0, 3: 0}, (3,), (1, 2), 0),
        ({1: 1, 3: 0}, (), (1, 2), 8),
        ({1: 2, 3: 3}, (), (1, 2), 180),
        ({1: 5, 3: 5}, (), (1, 2), 450),
        ({5: 0}, (), (2, 3), 25),
        ({5: 0, 15: 0, 25: 0}, (25,), (2, 3), 100),
        ({12: 0}, (), (6, 6), 48),
        ({12: 0, 28: 0}, (), (6, 6), 120),
    ],
)
def test_rent(owns, pledged, throw, due):
    game = rolled((Holding(500), Holding(0, 10, owns, pledged, in_jail=True)), throw)
    assert cash(game) == [500 - due, due]


def test_no_rent_is_due_on_ones_own_deed():
    assert cash(rolled((Holding(0, owns={3: 0}), Holding(0)), (1, 2))) == [0, 0]


def test_a_utility_can_charge_for_a_fresh_roll():
    game = rolled((Holding(500), Holding(0, owns={12: 0})), (6, 6), (1, 2), utility_roll="fresh")
    assert (cash(game), game.state.rolls) == ([488, 12], 1)


@pytest.mark.parametrize(
    ("card", "square", "after"),
    [
        (Advance(0), 0, [700, 100, 100]),
        (Advance(39), 39, [500, 100, 100]),
        (Advance(10), 10, [700, 100, 100]),
        (Advance(1, salary=False), 1, [500, 100, 100]),
        (Advance(5), 5, [675, 125, 100]),
        (Advance(4), 4, [500, 100, 100]),
        (Nearest("railroad", rent_times=2), 5, [650, 150, 100]),
        (Back(2), 34, [500, 100, 100]),
        (Back(32), 4, [300, 100, 100]),
        (Back(36), 0, [700, 100, 100]),
        (Back(37), 39, [500, 100, 100]),
        (ToJail(), 10, [500, 100, 100]),
        (Cash(150), 36, [650, 100, 100]),
        (Cash(-15), 36, [485, 100, 100]),
        (FromEach(10), 36, [520, 90, 90]),
        (FromEach(-50), 36, [400, 150, 150]),
        (Repairs(25, 100), 36, [300, 100, 100]),
    ],
)
def test_cards(card, square, after):
    players = Holding(500, 31, {1: 4, 3: 5}), Holding(100, owns={5: 0}), Holding(100)
    game = rolled(players, (2, 3), cards=[card])
    assert (game.players[0].square, cash(game)) == (square, after)


def test_nearest_utility_charges_ten_times_a_fresh_roll():
    players = Holding(500), Holding(0, owns={12: 0})
    game = rolled(players, (3, 4), (4, 5), cards=[Nearest("utility", dice_times=10)])
    assert cash(game) == [410, 90]


def test_going_back_onto_a_card_square_draws_again():
    game = rolled((Holding(0, 31), Holding(0)), (2, 3), cards=[Back(3)], chest=[Cash(25)])
    assert (game.players[0].square, cash(game)) == (33, [25, 0])


def test_decks_are_cycled():
    # Chance on squares 7, 22 and 36.
    game = rolled((Holding(0), Holding(0)), (3, 4), (7, 8), (6, 8), cards=[Cash(1), Cash(10)])
    assert cash(game) == [12, 0]


def test_a_jail_card_is_held_then_pays_the_fine_and_goes_back():
    throws = [(3, 4), (11, 12), (4, 6)]
    game = Scripted((Holding(100), Holding(0)), throws, cards=[JailFree(), Cash(0)], jail="pay")
    player = game.players[0]
    game.roll()
    game.roll()
    assert (player.square, deck(game, CHANCE)) == (10, [1])
    game.roll()
    assert (player.square, player.cash, player.jail_cards) == (20, 100, 0)
    assert deck(game, CHANCE) == [1, 0]


def test_a_deck_whose_cards_are_all_held_does_nothing():
    game = rolled((Holding(0), Holding(0)), (3, 4), (7, 8), cards=[JailFree()])
    assert (game.players[0].square, game.players[0].jail_cards) == (22, 1)


@pytest.mark.parametrize(
    ("rules", "throws", "square", "left", "again"),
    [
        ({"jail": "pay"}, [(1, 2)], 13, 50, False),
        ({"jail": "pay"}, [(2, 2)], 14, 50, True),
        ({"jail": "stay"}, [(1, 2), (1, 2)], 10, 100, False),
        ({"jail": "stay"}, [(1, 2), (2, 2)], 14, 100, False),
        ({"jail": "stay", "roll_again_after_jail": True}, [(2, 2)], 14, 100, True),
        ({"jail": "stay", "fine": 30}, [(1, 2)] * 3, 13, 70, False),
        ({"jail": "sit"}, [(2, 2)], 10, 100, False),
        ({"jail": "sit"}, [(2, 2), (1, 2)], 13, 100, False),
        ({"jail": "sit"}, [(1, 2)] * 3, 10, 50, False),
    ],
)
def test_leaving_jail(rules, throws, square, left, again):
    game = Scripted((Holding(100, 10, in_jail=True), Holding(0)), throws, **rules)
    player = game.players[0]
    agains = [game.roll() for _ in throws]
    assert (player.square, player.cash, agains[-1]) == (square, left, again)


def test_three_doubles_and_go_to_jail_end_the_turn_without_salary():
    game = Scripted((Holding(0, 31), Holding(0, 26)), [(2, 2), (2, 2), (3, 3), (2, 2)])
    assert not game.play(cap=1)
    assert [player.square for player in game.players] == [10, 10]
    assert (cash(game), game.state.rolls) == ([0, 0], 4)


def test_building_is_even_and_keeps_the_reserve():
    game = invested(Holding(650, owns=owning(PINKS)), Holding(0), reserve=200)
    assert (cash(game), built(game, PINKS)) == ([250, 0], [1, 1, 2])


def test_a_hotel_gives_its_houses_back():
    game = invested(Holding(1000, owns=owning(BROWNS)), Holding(0))
    assert (cash(game), built(game, BROWNS)) == ([500, 0], [5, 5])
    assert (game.state.houses, game.state.hotels) == (32, 10)


def test_building_stops_with_the_banks_stock():
    rich = Holding(5000, owns=owning(PINKS))
    assert built(invested(rich, Holding(0), house_supply=7), PINKS) == [2, 2, 3]
    assert sorted(built(invested(rich, Holding(0), hotel_supply=1), PINKS)) == [4, 4, 5]


def test_nothing_is_built_on_railroads_utilities_or_part_of_a_group():
    game = invested(Holding(5000, owns=owning((5, 15, 25, 35, 12, 28, 11, 13))), Holding(0))
    assert (cash(game), sum(built(game, range(40)))) == ([5000, 0], 0)


def test_a_mortgage_is_lifted_with_interest_before_building():
    # 33 lifts Baltic and 50 builds, which leaves too little for the railroad's 110.
    game = invested(Holding(120, owns=owning((1, 3, 5)), mortgaged=(3, 5)), Holding(0))
    assert (cash(game), mortgaged(game), built(game, BROWNS)) == ([37, 0], {5}, [0, 1])


def test_a_player_builds_once_houses_come_back_to_the_bank():
    # The tax costs the first player both houses, which the second buys in the same round.
    players = Holding(150, owns=owning(BROWNS, 1)), Holding(500, owns=owning(PINKS))
    game = Scripted(players, [(1, 3), (4, 6)], reserve=200, house_supply=2)
    game.play(cap=1)
    assert (cash(game), built(game, BROWNS), built(game, PINKS)) == ([0, 300], [0, 0], [1, 0, 1])


def test_a_debt_mortgages_the_cheapest_deeds_before_selling_houses():
    debtor = Holding(60, owns={**owning(BROWNS, 1), 5: 0, 6: 0, 39: 0})
    game = rolled((debtor, Holding(0)), (1, 3))
    assert (cash(game), mortgaged(game), built(game, BROWNS)) == ([10, 0], {5, 6}, [1, 1])


def test_buildings_are_sold_evenly_at_half_price():
    game = rolled((Holding(10, owns=owning(PINKS, 5)), Holding(0)), (1, 3))
    assert (cash(game), sorted(built(game, PINKS))) == ([10, 0], [3, 4, 4])
    assert (game.state.houses, game.state.hotels) == (21, 12)


def test_in_a_shortage_hotels_come_down_to_the_houses_that_there_are():
    game = rolled((Holding(199, owns=owning(PINKS, 5)), Holding(0)), (1, 3), house_supply=2)
    assert (cash(game), built(game, PINKS)) == ([199 + 13 * 50 - 200, 0], [0, 1, 1])
    assert (game.state.houses, game.state.hotels) == (0, 12)


def test_a_player_who_can_just_pay_stays_in():
    game = rolled((Holding(90, owns=owning(BROWNS, 1)), Holding(0)), (1, 3))
    assert (cash(game), mortgaged(game), game.state.playing) == ([0, 0], {1, 3}, 2)


def test_bankruptcy_to_a_player_hands_over_everything():
    debtor = Holding(40, 15, {**owning(BROWNS, 2), 5: 0}, mortgaged=(5,))
    players = debtor, Holding(0, owns=owning(GREENS, 5)), Holding(7)
    game = rolled(players, (3, 4), (4, 5), cards=[JailFree()])
    # 40 in cash and 100 for four houses, less 10 of interest on the railroad.
    assert cash(game) == [0, 130, 7]
    assert (deeds(game, 0), deeds(game, 1)) == (set(), {1, 3, 5, *GREENS})
    assert (mortgaged(game), game.state.houses) == ({5}, 32)
    assert [player.jail_cards for player in game.players] == [0, 1, 0]


def test_bankruptcy_to_the_bank_puts_deeds_and_cards_back():
    debtor = Holding(10, 31, {**owning(BROWNS, 1), 5: 0}, mortgaged=(5,))
    players = debtor, Holding(0), Holding(0)
    game = rolled(players, (1, 1), (5, 6), chest=[JailFree()], parking_pot=True, salary=0)
    assert (cash(game), game.state.pot, game.state.playing) == ([0, 0, 0], 60, 2)
    assert (len(deeds(game, NOBODY)), mortgaged(game), game.state.houses) == (40, set(), 32)
    assert deck(game, CHEST) == [0]


def test_a_card_can_bankrupt_another_player():
    game = Scripted((Holding(0), Holding(4)), [(1, 1)], chest=[FromEach(10)])
    assert (game.play(cap=5), game.state.round, cash(game)) == ([0], 1, [4, 0])


def test_paying_each_player_stops_at_the_first_who_cannot_be_paid():
    players = Holding(70), Holding(0), Holding(0), Holding(0)
    assert cash(rolled(players, (3, 4), cards=[FromEach(-50)])) == [0, 50, 20, 0]


def test_a_fine_that_bankrupts_does_not_move_the_token():
    game = Scripted((Holding(49, 10, in_jail=True), Holding(0)), [(1, 2)], jail="pay")
    assert (game.play(cap=1), game.players[0].square) == ([1], 10)


def test_a_bankrupt_player_takes_no_further_part():
    # The first goes out on a double; the second then collects from the third alone.
    throws = [(2, 2), (3, 4), (4, 6), (1, 2), (4, 6)]
    game = Scripted((Holding(0), Holding(0), Holding(50)), throws, cards=[FromEach(10)])
    assert not game.play(cap=2)
    assert [player.square for player in game.players] == [4, 10, 20]
    assert (cash(game), game.state.rolls) == ([0, 10, 40], 5)


@pytest.mark.parametrize(
    ("square", "throw", "card", "left"),
    [(36, (1, 3), Cash(0), 275), (36, (2, 3), Cash(0), 200), (0, (3, 4), Advance(0), 275)],
)
def test_the_bonus_is_for_landing_exactly_on_go(square, throw, card, left):
    assert (
        cash(rolled((Holding(0, square), Holding(0)), throw, cards=[card], go_bonus=75))[0] == left
    )


@pytest.mark.parametrize(("parking_pot", "left"), [(False, 1000), (True, 1200)])
def test_the_bank_seeds_the_pot_at_the_start_and_after_each_collection(parking_pot, left):
    throws = (1, 3), (7, 9), (19, 21)  # tax, parking, and round to parking again
    game = rolled(
        (Holding(200), Holding(0)), *throws, pot_seed=500, parking_pot=parking_pot, salary=0
    )
    assert (cash(game)[0], game.state.pot) == (left, 500)


@pytest.mark.parametrize(("in_jail", "due"), [(True, 0), (False, 4)])
def test_no_rent_in_jail(in_jail, due):
    players = Holding(10), Holding(0, 10, {3: 0}, in_jail=in_jail)
    assert cash(rolled(players, (1, 2), rent_in_jail=False)) == [10 - due, due]


def test_a_position_can_have_held_cards_and_failed_tries():
    prisoner = Holding(100, 10, in_jail=True, jail_cards=1, jail_tries=2)
    game = Scripted((prisoner, Holding(0)), [(1, 2)], cards=[JailFree(), Cash(0)])
    assert deck(game, CHANCE) == [1]
    player = game.players[0]
    game.roll()
    assert (player.square, player.cash, deck(game, CHANCE)) == (13, 100, [1, 0])


@pytest.mark.parametrize(("auctions", "left", "owns"), [(True, 40, {3}), (False, 90, set())])
def test_a_declined_deed_goes_for_a_coin_over_the_second_bid(auctions, left, owns):
    players = Holding(500), Holding(45), Holding(90, owns={1: 0}, mortgaged=(1,))
    game = rolled(players, (1, 2), styles="simple trader trader", auctions=auctions)
    assert (cash(game), deeds(game, 2) - {1}) == ([500, 45, left], owns)


def test_what_a_bankrupt_returns_is_auctioned_unmortgaged():
    players = Holding(0, owns={5: 0, 39: 0}, mortgaged=(5, 39)), Holding(500), Holding(500)
    game = rolled(players, (1, 3), styles="simple simple trader")
    assert (cash(game), deeds(game, 2), mortgaged(game)) == ([0, 500, 480], {5, 39}, set())


@pytest.mark.parametrize(("reserve", "at_once", "in_all"), [(0, 220, 220), (NO_SPENDING, 20, 240)])
def test_lifting_a_mortgage_on_receiving_it_pays_the_interest_once(reserve, at_once, in_all):
    game = Scripted((Holding(500), Holding(0, owns={39: 0}, mortgaged=(39,))), reserve=reserve)
    game.offer(Trade.between(0, 1, (), {39})).make(YES)
    while game.asked[0] != ASK_BUILD:
        game.step()
    assert cash(game)[0] == 500 - at_once
    game.sitting.minds[0].habits.reserve = 0
    game.play(cap=1)
    assert (cash(game)[0], mortgaged(game)) == (500 - in_all, set())


def test_a_trader_leaves_jail_early_and_stays_late():
    prisoner = Holding(500, 10, in_jail=True)
    for owns, square in (({}, 20), (owning((*PINKS, *GREENS), 5), 10)):
        game = rolled((prisoner, Holding(0, owns=owns)), (4, 6), styles="trader")
        assert game.players[0].square == square


def test_a_trader_keeps_cash_against_the_rents_ahead():
    rival = Holding(0, owns=owning(GREENS, 3))
    safe, exposed = (
        cash(invested(Holding(900, square, owning(PINKS)), rival, styles="trader"))[0]
        for square in (0, 25)
    )
    assert (safe, exposed >= 600) == (0, True)


def test_a_trader_sells_the_last_of_a_group_only_at_a_price():
    players = Holding(2000, owns=owning(PINKS[:2])), Holding(500, owns={14: 0}), Holding(500)
    for price, sold in ((320, set()), (900, {14})):
        game = Scripted(players, styles="trader").offer(Trade.between(0, 1, (), {14}, price))
        game.step()
        assert deeds(game, 0) - set(PINKS[:2]) == sold


@pytest.mark.parametrize(("last_answer", "left"), [(YES, [50, 130, 120]), (NO, [100] * 3)])
def test_a_trade_among_three_needs_every_yes(last_answer, left):
    players = [Holding(100, owns={square: 0}) for square in (1, 6, 11)]
    trade = Trade(((1, 1), (6, 2), (11, 0)), ((0, -50), (1, 30), (2, 20)))
    game = Scripted(tuple(players)).offer(trade)
    for seat, answer in ((1, YES), (2, last_answer)):
        assert game.asked == (ASK_ANSWER, seat)
        game.make(answer)
    assert (cash(game), deeds(game, 0)) == (left, {11} if last_answer == YES else {1})


@pytest.mark.parametrize(("free", "left"), [(False, [40, 340]), (True, [500, 500])])
def test_deeds_are_dealt_in_turn_and_paid_for_unless_free(free, left):
    game = Scripted((Holding(500), Holding(500)), dealt=2, dealt_free=free)
    for square in (39, 1, 3, 6):
        game.make(DEAL_DEED, square)
    assert (cash(game), deeds(game, 0), deeds(game, 1)) == (left, {39, 3}, {1, 6})
    assert game.asked == (ASK_BUILD, 0)


def test_a_dealt_deed_that_cannot_be_paid_for_stays_in_the_bank():
    game = Scripted((Holding(399), Holding(60)), dealt=1)
    game.make(DEAL_DEED, 39)
    game.make(DEAL_DEED, 1)
    assert (cash(game), deeds(game, 0), deeds(game, 1)) == ([399, 0], set(), {1})


def test_nothing_is_dealt_into_a_game_in_progress():
    assert Scripted((Holding(500, 5), Holding(500)), dealt=2).asked == (ASK_BUILD, 0)


def test_nobody_buys_or_bids_before_passing_go():
    players = Holding(500, on_first_lap=True), Holding(500, on_first_lap=True), Holding(500)
    game = rolled(players, (1, 2), (20, 23), styles="trader", first_lap=True)
    assert (cash(game), deeds(game, 0), deeds(game, 2)) == ([600, 500, 490], {6}, {3})


def test_a_newcomer_is_on_the_first_lap_and_can_leave_again():
    position = Position((Holding(900, 5), Holding(900, 9)))
    board = replace(US, rules=MonopolyRules(first_lap=True), position=position, players=2)
    assert with_seats(board, 3).position.players[2].on_first_lap
    assert with_seats(with_seats(board, 3), 2) == board


@pytest.mark.parametrize(("had", "winners"), [(419, [1]), (420, [1, 2]), (421, [2])])
def test_at_the_first_bankruptcy_the_richest_wins_and_a_tie_is_shared(had, winners):
    # Worth: 100 in cash, Brown at 120, two houses at 50, and half of a railroad.
    builder = Holding(100, owns={1: 1, 3: 1, 5: 0}, mortgaged=(5,))
    game = Scripted((Holding(0), builder, Holding(had)), [(1, 3)], ends_at_bankruptcy=1)
    assert game.play(cap=5) == winners


def test_rounding_does_not_break_a_tie():
    players = Holding(0), Holding(0.1 + 0.2), Holding(0.3)
    assert Scripted(players, [(1, 3)], ends_at_bankruptcy=1).play(cap=5) == [1, 2]


@pytest.mark.parametrize(("rolls_left", "rolls"), [(0, 0), (1, 2), (2, 2), (3, 4)])
def test_the_round_in_which_the_time_runs_out_is_finished(rolls_left, rolls):
    played = 30 - rolls_left * US.seconds_per_turn / 60
    game = Scripted((Holding(5), Holding(9)), [(4, 6)] * 4, time_limit=30, minutes=played)
    assert (game.play(cap=9), game.state.rolls) == ([1], rolls)


@pytest.mark.parametrize(
    ("theirs", "mine", "left", "houses"),
    [(0, 0, [450, 500], [1, 0]), (150, 0, [500, 400], [0, 1]), (150, 200, [340, 500], [1, 0])],
)
def test_a_scarce_house_is_auctioned_for_no_less_than_its_cost(theirs, mine, left, houses):
    players = Holding(500, owns=owning(BROWNS)), Holding(500, owns=owning(PINKS))
    game = Scripted(players, house_supply=1)
    game.make(BUILD, 1)
    for seat, site, limit in ((1, 11, theirs), (0, 1, mine)):
        assert game.asked == (ASK_BID_FOR_BUILDING, seat)
        game.make(*((BID, site, limit) if limit else (NO,)))
    assert (cash(game), built(game, (1, 11))) == (left, houses)


@pytest.mark.parametrize(("supply", "rivals_cash"), [(32, 5000), (1, 99)])
def test_a_house_that_is_not_contested_goes_at_its_cost(supply, rivals_cash):
    players = Holding(500, owns=owning(BROWNS)), Holding(rivals_cash, owns=owning(PINKS))
    game = Scripted(players, house_supply=supply)
    game.make(BUILD, 1)
    assert (game.asked, cash(game)[0]) == ((ASK_BUILD, 0), 450)


def test_people_can_settle_an_auction_themselves_and_step_in_before_a_throw():
    game = Scripted((Holding(500), Holding(500), Holding(500))).only(ASK_THROW)
    game.make(STEP_IN, 2)
    assert game.asked == (ASK_BUILD_OR_TRADE, 2)
    for move in ((NO,), (THROW, 3), (NO,)):
        game.make(*move)
    assert game.asked == (ASK_BID, 1)
    game.make(AWARD, 2, 77)
    assert (cash(game), deeds(game, 2)) == ([500, 500, 423], {3})
