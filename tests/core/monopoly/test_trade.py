"""Trades: the position that follows, the exact rent, and the judgement."""

from dataclasses import replace as changed

import pytest
from msgspec.structs import replace

from core.dice import Dice
from core.errors import BoardError
from core.files.examples import example
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import Tally, Terms, Trade, duel, judge_trade, rent_flows, traded
from core.monopoly.games.verdict import reserve_words, verdict_words
from core.monopoly.pieces import Go, Holding, Jail, MonopolyRules, Position, Railroad, Street, Tax
from core.progress import watching

US = example("monopoly-us")
POSITION = Position(
    (
        Holding(300, owns={1: 1, 3: 0, 5: 0, 11: 0, 37: 0}, mortgaged=(5, 37)),
        Holding(100, 10, owns={13: 0, 39: 0}, in_jail=True),
        Holding(50, owns={15: 0}),
    )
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


def trade(gives=(), takes=(), cash=0, seats=(0, 1)):
    return Trade(*seats, frozenset(gives), frozenset(takes), cash)


def test_deeds_and_cash_change_hands_and_a_mortgage_costs_its_interest():
    first, second, third = traded(US, POSITION, trade({11, 37}, {39}, 120)).players
    assert first == Holding(180, owns={1: 1, 3: 0, 5: 0, 39: 0}, mortgaged=(5,))
    assert second == Holding(202.5, 10, {11: 0, 13: 0, 37: 0}, (37,), in_jail=True)
    assert third == POSITION.players[2]


def test_a_trade_is_the_same_from_either_side():
    one = traded(US, POSITION, trade({11}, {15}, -50, seats=(0, 2)))
    assert one == traded(US, POSITION, trade({15}, {11}, 50, seats=(2, 0)))
    assert [player.cash for player in one.players] == [350, 100, 0]


@pytest.mark.parametrize(
    ("proposal", "reason"),
    [
        (trade({13}), "Player 1 does not own square 13"),
        (trade(takes={15}), "Player 2 does not own square 15"),
        (trade({99}), "Square 99 is not a deed"),
        (trade({3}), "buildings on 'Brown'"),
        (trade(cash=301), r"Player 1 has \$300 but would have to pay \$301$"),
        (trade({5}, cash=-95), r"Player 2 has \$100 but would have to pay \$105, with \$10 of"),
        (trade(cash=float("nan")), "cash in a trade"),
        (trade(seats=(1, 1)), "two different players"),
        (trade(seats=(0, 3)), "no Player 4"),
    ],
)
def test_an_impossible_trade_is_refused_with_the_reason(proposal, reason):
    for attempt in (traded, judge_trade):
        with pytest.raises(BoardError, match=reason):
            attempt(US, POSITION, proposal)


def test_rent_per_round_on_paper():
    # A spinner as large as the board lands on each square a fifth of the time.
    streets = [Street(name, "Red", 1, 1, (10, 40, 0, 0, 0, 0)) for name in "AB"]
    board = replace(SMALL, groups={"Rail": "#000", "Red": "#f00"})
    board = replace(board, squares=(*SMALL.squares[:3], *streets))
    players = Holding(0, owns={3: 1, 4: 0}), Holding(0, owns={2: 0}), Holding(0)
    flows = rent_flows(board, Position(players))
    assert [flow.earned for flow in flows] == pytest.approx([2 * 12, 2 * 20, 0])
    assert [flow.paid for flow in flows] == pytest.approx([20, 12, 32])
    flows = rent_flows(board, Position((Holding(0, owns={2: 0, 3: 0}, mortgaged=(2,)), Holding(0))))
    assert (flows[0].earned, flows[0].paid) == pytest.approx((2, 0))


def test_the_fair_cash_restores_the_chances():
    position = Position((Holding(500), Holding(500, owns={2: 0})))
    proposal, shares = trade(takes={2}), []
    with watching(shares.append):
        *earlier, final = judge_trade(SMALL, position, proposal)
    assert max(final.before.margin, final.after.margin) <= 0.02
    assert final.verdict.startswith("The trade favours Player 1.")
    assert final.reserves == (
        "The verdict holds with both a bold reserve of $0 and a cautious one of $500."
    )
    assert final.fair == f"The trade is fair if Player 1 pays Player 2 about ${final.fair_cash}."
    assert (earlier[0].reserves, earlier[-1].reserves) == (None, final.reserves)
    assert {judgement.fair for judgement in earlier} == {None}
    known = [share for share in shares if share is not None]
    assert known == sorted(known)
    assert 0.75 < known[-1] < 1

    fair = traded(SMALL, position, changed(proposal, cash=final.fair_cash))
    *_, check = duel(SMALL, fair, 2400, Terms(seed=1))
    assert check.win_by_seat[0] == pytest.approx(final.before.win_by_seat[0], abs=0.04)


def test_no_affordable_sum_pays_for_a_gift_to_a_pauper():
    position = Position((Holding(400, owns={2: 0}), Holding(5)))
    *_, final = judge_trade(SMALL, position, trade({2}))
    assert final.verdict.startswith("The trade favours Player 2.")
    assert final.fair.startswith("No affordable sum makes the trade fair: it favours Player 2")
    assert final.fair_cash is None
    assert list(judge_trade(SMALL, position, trade({2})))[-1] == final


def test_a_trade_that_changes_nothing_is_too_close_to_call():
    board = MonopolyBoard(squares=SMALL.squares[:2])
    position = Position((Holding(10), Holding(10)))
    *_, final = judge_trade(board, position, trade(cash=5), Terms(cap=3))
    assert "too close to call" in final.verdict
    assert (final.fair, final.fair_cash) == ("The trade is about fair as it stands.", 5)


@pytest.mark.parametrize(
    ("after", "opening", "ending"),
    [
        ((320, 280, 400), "is too close to call", "from 30% to 28%."),
        ((400, 200, 400), "favours Player 1", "from 30% to 20%."),
        ((200, 400, 400), "favours Player 2", "from 30% to 40%."),
        ((450, 450, 100), "is too close to call", "Both win more often with it."),
        ((380, 600, 20), "favours Player 2", "Both win more often with it."),
        ((200, 200, 600), "is too close to call", "Both win less often with it."),
    ],
)
def test_the_verdict_follows_the_intervals(after, opening, ending):
    words = verdict_words(Tally(1000, (300, 300, 400), 0, 0), Tally(1000, after, 0, 0), trade())
    assert words.startswith(f"The trade {opening}.")
    assert words.endswith(ending)


def test_a_verdict_that_depends_on_the_reserve_says_how():
    assert reserve_words(US, 1, (0, 1250.0), [None, 1]) == (
        "The verdict depends on the reserve. With a bold reserve of $0 the trade is too close to "
        "call, and with a cautious one of $1,250 it favours Player 2."
    )
