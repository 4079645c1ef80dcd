"""Advice on positions whose answers are plain, and the exact risk against a naive count."""

import math
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.examples import example
from core.markov.estimate import Estimate
from core.monopoly.advice import wording as words
from core.monopoly.advice.best_plan import advise
from core.monopoly.advice.bid import most_to_bid
from core.monopoly.advice.flows import rent_flows
from core.monopoly.advice.house_rules import game_lengths, variants
from core.monopoly.advice.plans import Planner
from core.monopoly.advice.price import Price, break_even
from core.monopoly.advice.risk import Risk, risk
from core.monopoly.advice.trade import judge_trade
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
from core.monopoly.board.trades import Trade
from core.monopoly.rules.setup import position_in
from core.monopoly.simulation.series import Terms
from core.monopoly.simulation.tally import percentile
from core.monopoly.solve.chain import long_run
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


def with_players(board, *players):
    return with_position(board, Position(players))


def trade(gives=(), takes=(), cash=0, seats=(0, 1)):
    return Trade.between(*seats, gives, takes, cash)


def traded(board, proposal):
    """Among players who spend nothing afterwards."""
    sitting = Planner(board, Terms(("simple",), 10**6), 0, 0).after_trade(proposal)
    return position_in(board, sitting.game, 0)


def advised(board, games, spend=None):
    return last(advise(board, Terms(), games, spend=spend))


def last(reports):
    return list(reports)[-1]


def test_deeds_and_cash_change_hands_and_a_mortgage_costs_its_interest():
    first, second, third = traded(THREE, trade({11, 37}, {39}, 120)).players
    assert first == Holding(180, owns={1: 1, 3: 0, 5: 0, 39: 0}, mortgaged=(5,))
    assert second == Holding(202, 10, {11: 0, 13: 0, 37: 0}, (37,), in_jail=True, name="Bo")
    assert third == THREE.position.players[2]
    assert traded(THREE, trade({11}, {15}, -50, (0, 2))) == traded(
        THREE, trade({15}, {11}, 50, (2, 0))
    )


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (trade({13}), "Bo already owns square 13"),
        (trade(takes={16}), "Nobody owns square 16"),
        (Trade(((11, 1), (11, 2))), "only one player"),
        (Trade(((11, 1),), ((0, 50), (2, -40))), "must equal what is received"),
        (trade({99}), "Square 99 is not a deed"),
        (trade(takes={99}), "Square 99 is not a deed"),
        (trade({3}), "buildings on 'Brown'"),
        (trade(cash=301), r"Player 1 has \$300 but would have to pay \$301$"),
        (trade({5}, cash=-95), r"Bo has \$100 but would have to pay \$105, with \$10 of"),
        (trade(cash=float("nan")), "cash in a trade"),
        (trade(seats=(1, 1)), "two different players"),
        (trade({11}, seats=(0, 3)), "no Player 4"),
    ],
)
def test_an_impossible_trade_is_refused_with_the_reason(proposal, reason):
    with pytest.raises(BoardError, match=reason):
        last(judge_trade(THREE, proposal, Terms(), 1))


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
    board, proposal = with_players(SMALL, Holding(500), Holding(500, owns={2: 0})), trade(takes={2})
    first, *_, final = judge_trade(board, proposal, Terms(), 3000)
    assert (first.fair, words.leaning_words(board, final)) == (None, "favours Player 1")
    assert words.fair_words(board, final) == f"Fair if Player 1 pays Player 2 ${final.fair.amount}"
    at_that_price = proposal.with_payment(0, 1, final.fair.amount)
    lead = last(judge_trade(board, at_that_price, Terms(seed=1), 140)).lead(0, 1)
    assert abs(lead.mean) < 3 * lead.se


def test_no_affordable_sum_pays_for_a_gift_to_a_pauper():
    board = with_players(SMALL, Holding(400, owns={2: 0}), Holding(5))
    final = last(judge_trade(board, trade({2}), Terms(), 200))
    assert final.favoured == 1
    assert words.fair_words(board, final).startswith("No sum that Player 2 can pay")


def test_a_trade_that_changes_nothing_is_too_close_to_call():
    board = with_players(MonopolyBoard(squares=SMALL.squares[:2]), Holding(10), Holding(10))
    final = last(judge_trade(board, trade(cash=5), Terms(cap=3), 20))
    assert words.leaning_words(board, final) == "is too close to call"
    assert words.fair_words(board, final) == "About fair as it stands"


@pytest.mark.parametrize(
    ("proposal", "parties"),
    [
        (Trade.between(1, 2, {24}, {19}), [1, 2]),
        (Trade(((19, 1), (24, 2), (29, 0)), ((0, -50), (1, 50))), [0, 1, 2]),
    ],
    ids=["between rivals", "among three"],
)
def test_a_verdict_names_every_deed_and_every_player(proposal, parties):
    board = with_players(
        US,
        Holding(900, owns=owning(26, 27)),
        Holding(900, owns=owning(16, 18, 24, 29)),
        Holding(900, owns=owning(21, 23, 19)),
    )
    final = last(judge_trade(board, proposal, Terms(), 300))
    said = " ".join(words.judgement_lines(board, final))
    assert final.parties == parties
    for square, taker in proposal.deeds:
        assert final.after.plan.position.owner(square) == taker
        assert board.squares[square].name in said
    assert all(f"Player {seat} from " in said for seat in (1, 2, 3))


@pytest.mark.parametrize(
    ("root", "expected"), [(337, Price(340, 2)), (5000, (1000, 1)), (-90, (0, -1))]
)
def test_the_break_even_price(root, expected):
    price = break_even(lambda cash, games: Estimate(root - cash, 2), 0, 1000, 10, 100)
    assert (price if isinstance(expected, Price) else (price.amount, price.beyond)) == expected


def test_money_goes_on_a_group_that_is_owned_and_within_the_sum():
    rival = Holding(600, 10, owning(*REDS, buildings=2))
    board = with_players(US, Holding(1000, 30, owning(*ORANGES, buildings=1) | owning(37)), rival)
    advice = advised(board, 1000, spend=600)
    plan = advice.best.plan
    assert (dict(plan.buildings), plan.cost, plan.cash) == (owning(*ORANGES, buildings=3), 600, 400)
    assert words.plan_steps(board, advice)[0].startswith("Build up to 3 houses each on Orange")
    plans = Planner(board, Terms(), 0, 600).building_plans()
    assert {0, 300, 600} <= {plan.cost for plan in plans} <= set(range(0, 601, 100))


# Hotels on Brown add a little more rent than two houses each on Orange, and win far less often.
TWO_GROUPS = with_players(
    US,
    Holding(600, 10, owning(*BROWNS, *ORANGES, 11, 21)),
    Holding(450, owns=owning(6, 8, 9, buildings=2) | owning(5, 13, 14, 15)),
    Holding(800, owns=owning(*YELLOWS, 23, 24)),
)


def test_a_little_more_rent_does_not_outweigh_more_wins():
    plan = advised(TWO_GROUPS, 1000, spend=600).without_offers[0].plan
    assert dict(plan.buildings) == owning(*ORANGES, buildings=2)


def test_a_plan_that_needs_mortgages_names_them():
    board = with_players(
        US, Holding(0, 10, owning(*ORANGES, 37, 31, 26)), Holding(300, 5, owning(*BROWNS, 5))
    )
    advice = advised(board, 500)
    plan, said = advice.best.plan, words.plan_steps(board, advice)[0]
    assert plan.buildings and plan.mortgages and said.startswith("Mortgage ")
    assert all(board.squares[square].name in said for square in plan.mortgages)
    assert plan.cash == sum(board.deeds[square].mortgage for square in plan.mortgages) - plan.cost


def test_rough_advice_comes_first_and_the_last_repeats_for_a_seed():
    board = with_players(SMALL, Holding(600, 1, in_jail=True), Holding(600))
    reports = list(advise(board, Terms(), 4000))
    games = [report.best.tally.games for report in reports]
    assert (games, games[0] <= 250, games[-1]) == (sorted(games), True, 4000)
    assert {option.tally.games for option in reports[-1].options} == {4000}
    again = advised(board, 4000)
    assert (again.best.win, again.risk) == (reports[-1].best.win, reports[-1].risk)


def test_building_lifts_the_mortgages_in_its_way():
    board = with_players(US, Holding(140, owns=owning(*BROWNS), mortgaged=(3,)), Holding(0))
    plans = Planner(board, Terms(), 0, 999).building_plans()
    assert {(plan.lifts, plan.cost) for plan in plans} == {((3,), 133), ((3,), 83), ((), 0)}


def test_stay_in_jail_when_hotels_are_ahead():
    me = Holding(400, 10, owning(*YELLOWS, buildings=5), in_jail=True)
    board = with_players(US, me, Holding(400, 20, owning(11, 13, 14, *ORANGES, buildings=5)))
    advice = advised(board, 1000)
    assert advice.best.plan.pays_fine is False
    assert advice.best.gain_over(advice.in_jail(pays_fine=True)).clear
    assert last(advise(board, Terms(), 1, seat=1)).best.plan.pays_fine is None


def test_the_bid_is_the_price_at_which_neither_wants_it():
    board = with_players(SMALL, Holding(600), Holding(600))
    bid = most_to_bid(board, Terms(), 200, 0, 2)
    # Each lap moves $100 to the owner for $230 of tax each, so it is worth a good part of the cash.
    assert (bid.rival, bid.most.beyond, 100 < bid.most.amount < 400) == (1, 0, True)
    for square, reason in ((3, "not a deed"), (99, "square to bid for")):
        with pytest.raises(BoardError, match=reason):
            most_to_bid(board, Terms(), 1, 0, square)
    with pytest.raises(BoardError, match="Bo owns it"):
        most_to_bid(THREE, Terms(), 1, 0, 39)


def test_a_deed_may_be_worth_mortgaging_for():
    me = Holding(20, owns=owning(5, 15, 25, 35, 16, 18))
    board = with_players(US, me, Holding(900, owns=owning(*BROWNS, buildings=5)))
    bid = most_to_bid(board, Terms(), 500, 0, 19)
    assert (bid.over_cash, 100 < bid.most.amount <= 600) == (True, True)


def test_two_who_are_behind_are_told_to_complete_each_others_groups():
    board = with_players(
        US,
        Holding(900, owns=owning(16, 18, 24)),
        Holding(900, owns=owning(21, 23, 19)),
        Holding(300, owns=owning(*YELLOWS, buildings=3)),
    )
    advice = advised(board, 1000)
    assert advice.best.plan.offer.deeds == ((19, 0), (24, 1))
    assert advice.best.gain_over(advice.without_offers[0]).mean > 0


def test_risk_on_paper():
    # From 35, a 3 is Luxury Tax, a 4 is Boardwalk, and a 9 is Income Tax after the salary.
    board = replace(
        US, rules=MonopolyRules(roll_again=False), decks=dict.fromkeys(US.decks, (pieces.Cash(0),))
    )
    mean = pytest.approx((1500 + 2 * 100 + 3 * 2000) / 36)
    for cash, short in ((99, 6), (100, 4), (1500, 3), (2000, 0)):
        position = Position((Holding(cash, 35), Holding(0, owns={37: 5, 39: 5})))
        assert risk(board, position, 0) == Risk(
            chance := pytest.approx(short / 36), 2000, mean, chance
        )


def test_risk_with_no_limit_on_doubles():
    # Every roll lands on a tax of 10, and half of them are doubles.
    board = MonopolyBoard(
        squares=(Go("Go"), Jail("Jail"), *[Tax("Tax", 10)] * 118),
        dice=Dice((1, 2), count=2),
        rules=MonopolyRules(doubles_to_jail=0),
    )
    found = risk(board, Position((Holding(95), Holding(0))), 0)
    assert found == Risk(short := pytest.approx(0.5**9), 50, pytest.approx(20), short)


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
    assert len({rule.name for rule in variants(US, Terms())}) == 12
    changed = MonopolyRules(parking_pot=True, pot_seed=1, auctions=False, salary=0)
    names = [rule.name for rule in variants(replace(US, rules=changed), Terms())]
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
        e.rule.name: e.tally.games for e in last(game_lengths(board, Terms(cap=30), 250)).effects
    }
    assert (played["Salary of $10"], played["No trading"]) == (200, 250)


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
    advice = last(advise(board, terms, 4))
    assert words.plan_steps(board, advice) and advice.risk
    assert bid is None or words.bid_words(board, most_to_bid(board, terms, 4, 0, bid), 0)
    assert last(game_lengths(board, terms, 4)).effects
