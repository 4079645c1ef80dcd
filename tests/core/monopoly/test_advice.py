"""Advice on positions whose answers are plain, and the exact risk against a naive count."""

import math
from collections import defaultdict
from dataclasses import replace as changed

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.examples import example
from core.monopoly.advice.build import best_building
from core.monopoly.advice.flows import rent_flows
from core.monopoly.advice.house_rules import game_lengths, house_rules
from core.monopoly.advice.jail import jail_choice
from core.monopoly.advice.price import Price, break_even
from core.monopoly.advice.risk import Risk, risk
from core.monopoly.advice.trade import judge_trade, offers, traded
from core.monopoly.advice.whole import advise
from core.monopoly.board import MonopolyBoard
from core.monopoly.board import parts as pieces
from core.monopoly.board.parts import (
    Go,
    Holding,
    Jail,
    MonopolyRules,
    Position,
    Railroad,
    Street,
    Tax,
)
from core.monopoly.board.positions import with_position
from core.monopoly.games.events import Trade
from core.monopoly.play.series import Terms, Trial
from core.monopoly.play.tally import Estimate, percentile
from core.monopoly.solve.chain import long_run
from core.monopoly.text import advice as words
from tests.boards import board_of
from tests.core.monopoly.naive import Player, Token
from tests.strategies import monopolies, seeded

US = example("monopoly-us")
BROWNS, ORANGES, REDS, YELLOWS = (1, 3), (16, 18, 19), (21, 23, 24), (26, 27, 29)
THREE = with_position(
    US,
    Position(
        (
            Holding(300, owns={1: 1, 3: 0, 5: 0, 11: 0, 37: 0}, mortgaged=(5, 37)),
            Holding(100, 10, owns={13: 0, 39: 0}, in_jail=True, name="Bo"),
            Holding(50, owns={15: 0}),
        )
    ),
)
# Games on this board are over in a few rounds.
SMALL = MonopolyBoard(
    dice=Dice.parse("d5"),
    rules=MonopolyRules(salary=0),
    groups={"Rail": "#000"},
    squares=(
        Go("Go"),
        Jail("Jail"),
        Railroad("Station", "Rail", 100, (100,)),
        Tax("Tax", 100),
        Tax("Toll", 130),
    ),
)


def owning(*squares, buildings=0):
    return dict.fromkeys(squares, buildings)


def posed(board, *players):
    return with_position(board, Position(players))


def trade(gives=(), takes=(), cash=0, seats=(0, 1)):
    return Trade(*seats, frozenset(gives), frozenset(takes), cash)


def trial(board, games):
    trial = Trial(board, Terms(), games)
    trial.games = games
    return trial


def last(reports):
    return list(reports)[-1]


def test_deeds_and_cash_change_hands_and_a_mortgage_costs_its_interest():
    first, second, third = traded(THREE, trade({11, 37}, {39}, 120)).players
    assert first == Holding(180, owns={1: 1, 3: 0, 5: 0, 39: 0}, mortgaged=(5,))
    assert second == Holding(202.5, 10, {11: 0, 13: 0, 37: 0}, (37,), in_jail=True, name="Bo")
    assert third == THREE.position.players[2]
    assert traded(THREE, trade({11}, {15}, -50, (0, 2))) == traded(
        THREE, trade({15}, {11}, 50, (2, 0))
    )


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (trade({13}), "Player 1 does not own square 13"),
        (trade(takes={15}), "Bo does not own square 15"),
        (trade({99}), "Square 99 is not a deed"),
        (trade(takes={99}), "Square 99 is not a deed"),
        (trade({3}), "buildings on 'Brown'"),
        (trade(cash=301), r"Player 1 has \$300 but would have to pay \$301$"),
        (trade({5}, cash=-95), r"Bo has \$100 but would have to pay \$105, with \$10 of"),
        (trade(cash=float("nan")), "cash in a trade"),
        (trade(seats=(1, 1)), "two different players"),
        (trade(seats=(0, 3)), "no Player 4"),
    ],
)
def test_an_impossible_trade_is_refused_with_the_reason(proposal, reason):
    with pytest.raises(BoardError, match=reason):
        judge_trade(THREE, proposal, Terms(), 1)


def test_rent_per_round_on_paper():
    # A spinner as large as the board lands on each square a fifth of the time.
    streets = [Street(name, "Red", 1, 1, (10, 40, 0, 0, 0, 0)) for name in "AB"]
    board = replace(SMALL, groups={"Rail": "#000", "Red": "#f00"})
    run = long_run(replace(board, squares=(*SMALL.squares[:3], *streets)))
    players = Holding(0, owns={3: 1, 4: 0}), Holding(0, owns={2: 0}), Holding(0)
    flows = rent_flows(run, Position(players))
    assert [flow.earned for flow in flows] == pytest.approx([2 * 12, 2 * 20, 0])
    assert [flow.paid for flow in flows] == pytest.approx([20, 12, 32])
    flows = rent_flows(run, Position((Holding(0, owns={2: 0, 3: 0}, mortgaged=(2,)), Holding(0))))
    assert (flows[0].earned, flows[0].paid) == pytest.approx((2, 0))


def test_the_fair_cash_restores_the_chances():
    board, proposal = posed(SMALL, Holding(500), Holding(500, owns={2: 0})), trade(takes={2})
    first, *_, final = judge_trade(board, proposal, Terms(), 300)
    assert (first.fair, final.favoured) == (None, 0)
    assert words.verdict_words(board.position, final).startswith("The trade favours Player 1.")
    said = words.fair_words(board, board.position, final)
    assert said == f"Fair if Player 1 pays Player 2 ${final.fair.amount}"
    check = last(judge_trade(board, replace(proposal, cash=final.fair.amount), Terms(seed=1), 140))
    assert abs(check.lead.mean) < 3 * check.lead.se


def test_no_affordable_sum_pays_for_a_gift_to_a_pauper():
    board = posed(SMALL, Holding(400, owns={2: 0}), Holding(5))
    final = last(judge_trade(board, trade({2}), Terms(), 200))
    assert final.favoured == 1
    assert words.fair_words(board, board.position, final).startswith("No sum that Player 2 can pay")


def test_a_trade_that_changes_nothing_is_too_close_to_call():
    board = posed(MonopolyBoard(squares=SMALL.squares[:2]), Holding(10), Holding(10))
    final = last(judge_trade(board, trade(cash=5), Terms(cap=3), 20))
    assert "too close to call" in words.verdict_words(board.position, final)
    assert words.fair_words(board, board.position, final) == "About fair as it stands"


@pytest.mark.parametrize(
    ("root", "expected"), [(337, Price(340, 2)), (5000, (1000, 1)), (-90, (0, -1))]
)
def test_the_break_even_price(root, expected):
    price = break_even(lambda cash, games: Estimate(root - cash, 2), 0, 1000, 10)
    assert (price if isinstance(expected, Price) else (price.amount, price.beyond)) == expected


def test_money_goes_on_a_group_that_is_owned_and_within_the_sum():
    rival = Holding(600, 10, owning(*REDS, buildings=2))
    board = posed(US, Holding(1000, 30, owning(*ORANGES, buildings=1) | owning(37)), rival)
    building = best_building(trial(board, 100), 0, 600)
    assert (dict(building.plan.buildings), building.plan.cost) == (
        owning(*ORANGES, buildings=3),
        600,
    )
    assert words.build_words(board, building).startswith(
        "Spend $600: build up to 3 houses each on O"
    )
    assert {plan.cost for plan, _ in building.options} == {0, 200, 400, 600}


# Hotels on Brown add a little more rent than two houses each on Orange, and win far less often.
TWO_GROUPS = posed(
    US,
    Holding(600, 10, owning(*BROWNS, *ORANGES, 11, 21)),
    Holding(450, owns=owning(6, 8, 9, buildings=2) | owning(5, 13, 14, 15)),
    Holding(800, owns=owning(*YELLOWS, 23, 24)),
)


def test_a_little_more_rent_does_not_outweigh_more_wins():
    building = best_building(trial(TWO_GROUPS, 24), 0, 600)
    (orange, wins), *others = building.options
    brown, fewer = next(each for each in others if (1, 5) in each[0].buildings)
    assert dict(orange.buildings) == owning(*ORANGES, buildings=2)
    assert (brown.rent > orange.rent, fewer.mean < wins.mean, building.clear) == (True, True, False)


def test_bolder_building_names_its_mortgages():
    building = best_building(trial(TWO_GROUPS, 2), 0, 600)
    said = words.build_words(US, changed(building, unbound=Estimate(0.61, 0.01)))
    assert said.endswith("St. Charles Place and Kentucky Avenue to build more wins 61%.")


def test_the_chances_and_the_risk_come_first_and_then_a_part_at_a_time():
    board = posed(SMALL, Holding(600, 1, in_jail=True), Holding(600))
    reports = list(advise(board, Terms(), 200, bid=2))
    assert (reports[0].risk, reports[1].tally.games, bool(reports[1].risk)) == (None, 8, True)
    assert next(each.tally.games for each in reports if each.build) <= 24
    once = list(advise(board, Terms(), 200, bid=2, drafts=False))
    assert {each.tally.games for each in once if each.risk} == {200}
    assert changed(once[-1], tally=None) == changed(reports[-1], tally=None)
    only = last(advise(board, Terms(), 200, bid=2, topics=["bid"]))
    assert (only.bid, only.jail) == (once[-1].bid, None)


def test_a_verdict_is_checked_with_bolder_and_more_cautious_players():
    # The station pays only if Player 1 buys it, which a reserve of 2.5 times $200 forbids.
    board = posed(SMALL, Holding(400), Holding(200))
    final = last(judge_trade(board, trade(cash=-100), Terms(("simple",)), 100))
    bold, cautious = final.tempers
    assert len({each.after.rounds.sum() for each in (final, bold, cautious)}) == 3
    assert "the same if all keep no cash" in words.temper_words(board.position, final)
    undone = changed(final, tempers=(changed(bold, after=bold.before), cautious))
    assert "If all keep none it is too close to call" in words.temper_words(board.position, undone)


def test_building_lifts_the_mortgages_in_its_way():
    board = posed(US, Holding(140, owns=owning(*BROWNS), mortgaged=(3,)), Holding(0))
    plans = [plan for plan, _ in best_building(trial(board, 2), 0, 999).options]
    assert {(plan.lifts, plan.cost) for plan in plans} == {((3,), 133), ((3,), 83), ((), 0)}


def test_stay_in_jail_when_hotels_are_ahead():
    me = Holding(400, 10, owning(*YELLOWS, buildings=5), in_jail=True)
    board = posed(US, me, Holding(400, 20, owning(11, 13, 14, *ORANGES, buildings=5)))
    choice = jail_choice(trial(board, 300), 0)
    assert (choice.best, choice.lead.clear) == ("stay", True)
    assert jail_choice(trial(board, 1), 1) is None


def test_the_bid_is_the_price_at_which_neither_wants_it():
    board = posed(SMALL, Holding(600), Holding(600))
    bid = last(advise(board, Terms(), 200, bid=2)).bid
    # Each lap moves $100 to the owner for $230 of tax each, so it is worth a good part of the cash.
    assert (bid.rival, bid.most.beyond, 100 < bid.most.amount < 400) == (1, 0, True)
    for square, reason in ((3, "not a deed"), (99, "square to bid for")):
        with pytest.raises(BoardError, match=reason):
            advise(board, Terms(), 1, bid=square)
    with pytest.raises(BoardError, match="Bo owns it"):
        advise(THREE, Terms(), 1, bid=39)


def test_a_deed_may_be_worth_mortgaging_for():
    me = Holding(20, owns=owning(5, 15, 25, 35, 16, 18))
    board = posed(US, me, Holding(900, owns=owning(*BROWNS, buildings=5)))
    bid = last(advise(board, Terms(), 100, bid=19, topics=["bid"])).bid
    assert (bid.over_cash, 100 < bid.most.amount <= 600) == (True, True)


def test_two_who_are_behind_are_told_to_complete_each_others_groups():
    board = posed(
        US,
        Holding(900, owns=owning(16, 18, 24)),
        Holding(900, owns=owning(21, 23, 19)),
        Holding(300, owns=owning(*YELLOWS, buildings=3)),
    )
    best, *_ = offers(trial(board, 60), 0)
    assert (best.trade.gives, best.trade.takes, best.trade.second) == ({24}, {19}, 1)
    assert min(best.gain(seat).mean for seat in (0, 1)) > 0


def test_risk_on_paper():
    # From 35, a 3 is Luxury Tax, a 4 is Boardwalk, and a 9 is Income Tax after the salary.
    board = replace(
        US, rules=MonopolyRules(roll_again=False), decks=dict.fromkeys(US.decks, (pieces.Cash(0),))
    )
    mean = pytest.approx((1500 + 2 * 100 + 3 * 2000) / 36)
    for cash, short in ((99, 6), (100, 4), (1500, 3), (2000, 0)):
        position = Position((Holding(cash, 35), Holding(0, owns={37: 5, 39: 5})))
        assert risk(board, position, 0) == Risk(pytest.approx(short / 36), 2000, mean)


def test_risk_with_no_limit_on_doubles():
    # Every roll lands on a tax of 10, and half of them are doubles.
    board = MonopolyBoard(
        squares=(Go("Go"), Jail("Jail"), *[Tax("Tax", 10)] * 118),
        dice=Dice((1, 2), count=2),
        rules=MonopolyRules(doubles_to_jail=0),
    )
    found = risk(board, Position((Holding(95), Holding(0))), 0)
    assert found == Risk(pytest.approx(0.5**9), 50, pytest.approx(20))


@seeded(30)
@given(monopolies, st.integers(0, 1500))
def test_risk_against_the_naive_token(fields, cash):
    # With no other money about, a turn costs the sum of its rents.
    fields["rules"] |= {"salary": 0, "fine": 0, "utility_roll": "arriving", "hotel_supply": 99}
    fields["rules"] |= {"doubles_to_jail": 2}
    for each in (*fields["squares"], *(card for deck in fields["decks"].values() for card in deck)):
        each |= {key: 0 for key in ("amount", "dice_times") if key in each}
    board, naive, costs = board_of(fields), Player(fields), defaultdict(float)
    rolling = [(Token(), 0, 1.0)]
    for token, spent, chance in rolling:
        for roll in naive.rolls(token):
            if roll.ends_turn:
                costs[spent + naive.rent(roll, 5)] += chance * roll.chance
            else:
                rolling.append((roll.token, spent + naive.rent(roll, 5), chance * roll.chance))
    owns = {i: 5 * isinstance(deed, Street) for i, deed in board.deeds.items()}
    found = risk(board, Position((Holding(cash), Holding(0, owns=owns))), 0)
    assert found.short_next_turn == pytest.approx(sum(p for c, p in costs.items() if c > cash))
    assert sum(p for cost, p in costs.items() if cost <= found.keep) > 0.95 - 1e-9
    assert sum(p for cost, p in costs.items() if cost < found.keep) < 0.95


def test_each_house_rule_is_switched_from_the_boards():
    assert len({rule.name for rule in house_rules(US)}) == 10
    changed = MonopolyRules(parking_pot=True, pot_seed=1, auctions=False, salary=0)
    names = [rule.name for rule in house_rules(replace(US, rules=changed))]
    assert names[:3] == ["No Free Parking pot", "No jackpot", "Auctions"]
    assert not any("Salary" in name for name in names)


def test_house_rules_on_paper_where_unfinished_games_are_longest():
    # Both tokens step together, pay the tax in rounds 1, 5, 9 and 13, and pass Go between.
    board = MonopolyBoard(
        squares=(Go("Go"), Tax("Tax", 10), Jail("Jail"), pieces.Parking("Parking")),
        dice=Dice.parse("d1"),
        rules=MonopolyRules(salary=5, starting_cash=20),
    )
    lengths = last(game_lengths(board, Terms(), 3))
    added = {effect.rule.name: effect.rounds.mean for effect in lengths.effects}
    assert percentile(lengths.usual.rounds, 50) == 13
    assert (added["Salary of $10"], added["Salary of $2.50"]) == (math.inf, -4)
    assert (added["Start with $40"], added["No trading"]) == (16, 0)
    played = {
        e.rule.name: e.tally.games for e in last(game_lengths(board, Terms(cap=30), 160)).effects
    }
    assert (played["Salary of $10"], played["No trading"]) == (150, 160)


HUGE = 10**12
ODD = {
    "nothing for sale": MonopolyBoard(squares=SMALL.squares[:2]),
    "no streets": SMALL,
    "one free group": replace(
        SMALL, squares=(*SMALL.squares[:2], *[Street("S", "Rail", 0, 0, (0,) * 6)] * 3)
    ),
    "huge sums": replace(
        SMALL,
        rules=MonopolyRules(salary=HUGE, starting_cash=HUGE, pot_seed=HUGE),
        squares=(*SMALL.squares[:2], *[Street("S", "Rail", HUGE, 1e-9, (HUGE,) * 6)] * 3),
    ),
}


@pytest.mark.parametrize("board", ODD.values(), ids=ODD)
def test_odd_boards_get_an_answer(board):
    terms, bid = Terms(cap=20), next(iter(board.deeds), None)
    advice = last(advise(board, terms, 4, bid=bid))
    assert {"Build", "Cash"} <= {
        topic for topic, _ in words.advice_lines(board, Position((Holding(0),) * 2), advice)
    }
    assert last(game_lengths(board, terms, 4)).effects
