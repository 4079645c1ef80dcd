"""Advice as a tournament player would try it, and the expert's strength."""

from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from msgspec import json
from msgspec.structs import replace

from core.files.examples import example
from core.monopoly.advice import wording as words
from core.monopoly.advice.best_plan import advise
from core.monopoly.advice.bid import most_to_bid
from core.monopoly.advice.contest import Contest
from core.monopoly.advice.plans import Planner
from core.monopoly.board.parts import HOTEL, Holding, Position
from core.monopoly.board.positions import with_position
from core.monopoly.rules.events import TRADED
from core.monopoly.simulation.series import Series, Terms
from core.monopoly.simulation.styles.expert import TUNED
from core.monopoly.simulation.tally import percentile
from tests.benchmarks.expert import TRADER, US, building_positions, over_all_seats, with_rules

POSITIONS = Path(__file__).parents[2] / "data" / "positions"
EXPERTS = Terms(("expert",))
GAMES = 1000


@cache
def advised(name):
    position = json.decode((POSITIONS / f"{name}.json").read_bytes(), type=Position)
    board = with_position(US, position)
    *_, advice = advise(board, EXPERTS, GAMES)
    return board, advice


def test_whoever_holds_every_house_builds_no_hotel():
    board, advice = advised("shortage")
    assert advice.best.plan.is_to_wait and advice.best.win.mean >= 0.85
    assert words.plan_steps(board, advice)[0].startswith("Build no hotel: the bank has no houses")


def test_houses_are_not_handed_back_to_rivals_who_wait_for_them():
    _, advice = advised("near-shortage")
    assert HOTEL not in dict(advice.best.plan.buildings).values()
    assert advice.best.win.mean >= 0.56


def test_the_plan_mortgages_to_build_and_says_what():
    board, advice = advised("mortgage-to-build")
    plan, said = advice.best.plan, " ".join(words.plan_steps(board, advice))
    assert plan.mortgages and min(plan.position.players[0].owns[at] for at in (6, 8, 9)) >= 3
    for deed in (board.deeds[at] for at in (*plan.mortgages, *dict(plan.buildings))):
        assert deed.name in said or deed.group in said


def test_late_in_the_game_jail_is_the_place_to_be():
    _, advice = advised("jail-late")
    assert advice.best.plan.pays_fine is False
    assert advice.best.gain_over(advice.in_jail(pays_fine=True)).clear


def test_orange_is_built_before_green():
    owns = advised("orange-first")[1].best.plan.position.players[0].owns
    assert min(owns[at] for at in (16, 18, 19)) >= 3 and not any(owns[at] for at in (31, 32, 34))


def test_the_headline_is_the_chance_with_the_swap_and_no_worse_than_an_experts_own():
    board, advice = advised("swap")
    best, own = advice.best, Series(board, EXPERTS).tally(GAMES).chance(0)
    assert (19, 0) in best.plan.offer.deeds and best.plan.buildings
    assert best.gain_over(advice.without_offers[0]).clear and best.win.mean > own.mean - own.margin


def test_a_plan_to_wait_does_not_stop_the_trade_that_a_new_deed_allows():
    # A throw of 3 or 8 brings a second Pink or Orange, and a rival has the third of each.
    rivals = [Holding(1200, 20, dict.fromkeys(deeds, 0)) for deeds in ((14, 21), (19, 23), (24,))]
    board = with_position(US, Position((Holding(1200, 10, {11: 0, 16: 0}), *rivals)))
    plan = Planner(board, EXPERTS, 0, 0).building_plans()[0]
    series = Contest(board, EXPERTS).series(plan)
    events = (event for game in range(40) for event in series.events(game, 1))
    assert any(event.kind == TRADED and event.other == 0 for event in events)


def test_a_chance_that_rests_on_a_later_trade_names_it():
    board, advice = advised("mortgage-to-build")
    assert "Player 3 gets the rest of Yellow" in words.advice_notes(board, advice)[0][0]


def test_a_bid_does_not_rest_on_selling_the_deed_again():
    board, _ = advised("bid")
    assert most_to_bid(board, EXPERTS, GAMES, 0, 34).most.amount < 500


@pytest.mark.parametrize("name", sorted(path.stem for path in POSITIONS.iterdir()))
def test_the_steps_add_up_and_every_chance_is_from_the_same_games(name):
    board, advice = advised(name)
    plan = advice.best.plan
    raised = sum(board.deeds[square].mortgage for square in plan.mortgages)
    traded = plan.offer.cash_to(0) if plan.offer else 0
    assert plan.cash == board.position.players[0].cash + traded + raised - plan.cost >= 0
    assert {option.tally.games for option in advice.options} == {GAMES}
    assert advice.best.win.mean == max(option.win.mean for option in advice.options)


def test_no_option_that_is_shown_beats_the_plan_on_fresh_dice():
    compared = 0
    for board in islice(building_positions(EXPERTS), 4):
        *_, advice = advise(board, EXPERTS, GAMES, seat=board.position.turn)
        fresh = Contest(board, Terms(("expert",), seed=1))
        (plan,) = fresh.ranked([advice.best.plan], GAMES)
        for other in fresh.ranked([option.plan for option in advice.options[1:]], GAMES):
            gain, compared = other.gain_over(plan), compared + 1
            assert gain.mean <= 1.5 * gain.margin
    assert compared >= 4


@pytest.mark.parametrize(
    ("board", "least"),
    [
        (US, 0.36),
        (replace(example("monopoly-uk-classic"), players=4), 0.32),
        (with_rules(US, starting_cash=700, salary=100, auctions=False), 0.32),
    ],
    ids=["tuned on", "another board", "other rules"],
)
def test_one_expert_beats_three_traders(board, least):
    won = over_all_seats(board, TUNED, TRADER, 1200)
    assert won.mean - won.margin > least


def test_a_family_finishes_its_games_but_takes_far_longer_than_traders():
    family, traders = (Series(US, Terms((style,))).tally(600) for style in ("family", "trader"))
    assert family.undecided.mean <= 0.2
    assert percentile(family.rounds, 50) >= 1.5 * percentile(traders.rounds, 50)


def test_a_bid_rests_on_the_best_plan_with_the_deed_and_without_it():
    """Boardwalk completes a group, and pays for the orange houses that keep the bank short."""
    ann = Holding(700, 24, dict.fromkeys((5, 12, 16, 18, 19, 31, 37), 0))
    rivals = (
        Holding(400, 10, {6: 3, 8: 3, 9: 3, 15: 0, 21: 0, 23: 0}),
        Holding(900, 8, dict.fromkeys((11, 13, 24, 25, 26, 27, 35), 0)),
        Holding(600, 12, dict.fromkeys((1, 3, 14, 28, 29, 32, 34), 0)),
    )
    bid = most_to_bid(with_position(US, Position((ann, *rivals))), EXPERTS, 400, 0, 39)
    assert bid.most.amount >= 200 and bid.bought.chance(0).mean > 0.7
