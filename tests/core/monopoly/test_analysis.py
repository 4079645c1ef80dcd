"""The Monopoly chain against the naive token, on edited boards and mixed rules."""

from collections import defaultdict
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import BoardError, analyze, load
from core.monopoly.analysis import rent_warnings
from tests.boards import board_of, fields_of
from tests.core.monopoly.naive import Player, Token
from tests.strategies import monopolies, random_monopoly, seeded


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-11)


def check_long_run(fields, level):
    player, analysis = Player(fields), analyze(board_of(fields), level=level)
    rolls, squares = player.long_run(), analysis.squares
    rents = player.by_square(rolls, lambda roll: player.rent(roll, level))
    assert [square.per_roll for square in squares] == close(player.by_square(rolls))
    assert [square.rent_per_roll for square in squares] == close(rents)
    assert analysis.in_jail == close(sum(roll.chance for roll in rolls if roll.held))
    assert analysis.rolls_per_turn == close(player.rolls_per_turn())
    assert [square.end_of_turn for square in squares] == close(player.end_of_turn())
    for group in analysis.groups:
        members = {i: s for i, s in enumerate(fields["squares"]) if s.get("group") == group.name}
        cost = sum(deed["price"] + level * deed.get("house_cost", 0) for deed in members.values())
        rent = rents[list(members)].sum()
        assert (group.rent_per_roll, group.cost) == close((rent, cost))
        assert group.payback_rolls == (close(cost / rent) if rent else None)
    earned = [round(group.rent_per_roll, 7) for group in analysis.groups]
    assert earned == sorted(earned, reverse=True)


@seeded(150)
@given(monopolies, st.integers(0, 5))
def test_the_long_run(fields, level):
    check_long_run(fields, level)


@pytest.mark.parametrize("seed", range(6))
def test_the_us_board_with_other_dice_rules_and_streets(seed):
    rng = Random(seed)
    other = random_monopoly(rng)
    fields = fields_of("monopoly-us", dice=other["dice"], rules=other["rules"])
    squares = fields["squares"]
    for _ in range(5):
        a, b = rng.sample([i for i, square in enumerate(squares) if "group" in square], 2)
        squares[a], squares[b] = squares[b], squares[a]
    check_long_run(fields, seed)


def test_dice_that_split_the_board_into_two_circuits():
    """One card decides for good whether the token keeps to odd squares or to even ones."""
    kinds = ["go", "parking", "card", "parking", "parking", "jail", "card", "parking"]
    fields = {
        "format": 1,
        "game": "monopoly",
        "dice": {"faces": [2]},
        "squares": [{"name": kind, "kind": kind} for kind in kinds],
        "decks": {
            "fork": [{"effect": "advance", "to": to} for to in (1, 4, 4, 4)],
            "back": [{"effect": "back", "steps": 2}],
        },
    }
    fields["squares"][2]["deck"], fields["squares"][6]["deck"] = "fork", "back"
    shares = [square.per_roll for square in analyze(board_of(fields)).squares]
    assert shares == close([0, 1 / 16, 0, 1 / 16, 3 / 4, 1 / 16, 0, 1 / 16])
    check_long_run(fields, 5)


def test_a_square_that_nobody_reaches_has_no_payback():
    fields = fields_of("monopoly-us", dice={"faces": [40]})
    assert {group.payback_rolls for group in analyze(board_of(fields)).groups} == {None}
    assert [group.name for group in analyze(board_of(fields)).groups][:2] == ["Brown", "Railroads"]


@seeded(50)
@given(monopolies, st.randoms(use_true_random=True))
def test_the_next_turn(fields, rng):
    player, analysis = Player(fields), analyze(board_of(fields))
    square = rng.randrange(len(fields["squares"]))
    prisoner = Token(player.jail, tries=-1 if player.jail_rule == "pay" else 0)
    for token, jailed in ((Token(square), False), (prisoner, True)):
        rolls, turn = player.one_turn(token), analysis.next_turn(token.square, jailed)
        rents = player.by_square(rolls, lambda roll: player.rent(roll, 3))
        ends = player.by_square(rolls, lambda roll: roll.ends_turn)
        assert turn.by_square(turn.per_roll) == close(player.by_square(rolls))
        assert turn.by_square(turn.end_of_turn) == close(ends)
        assert analysis.rents_of(turn, 3) == close(rents)


@seeded(60)
@given(monopolies, st.integers(0, 2500))
def test_a_budget_buys_the_best_even_building(fields, budget):
    analysis = analyze(board_of(fields))
    for purchase in analysis.purchases(budget):
        deeds = {i: s for i, s in enumerate(fields["squares"]) if s.get("group") == purchase.group}
        options = {}
        for level, extra in product(range(5), product((0, 1), repeat=len(deeds))):
            built = {
                i: (level + x) * ("house_cost" in deeds[i])
                for i, x in zip(deeds, extra, strict=True)
            }
            cost = sum(d["price"] + built[i] * d.get("house_cost", 0) for i, d in deeds.items())
            if cost <= budget:
                options[tuple(built.items())] = (
                    cost,
                    sum(analysis.rents[n, i] for i, n in built.items()),
                )
        assert (purchase.buildings is None) == (not options)
        if options:
            chosen = options[tuple(purchase.buildings.items())]
            assert (purchase.spent, purchase.rent_per_roll) == close(chosen)
            assert purchase.rent_per_roll == close(max(rent for _, rent in options.values()))


def test_the_simple_board_ranks_boardwalk_first_and_park_place_sixth():
    squares = analyze(load("monopoly-simple")).squares
    ranked = [squares[i].name for i in np.argsort([-square.rent_per_roll for square in squares])]
    assert (ranked[0], ranked[5]) == ("Boardwalk", "Park Place")


def test_a_dropped_zero_is_warned_of():
    fields = fields_of("monopoly-us")
    assert rent_warnings(board_of(fields)) == []
    fields["squares"][39]["rent"][5] = 200
    (warning,) = rent_warnings(board_of(fields))
    assert "Boardwalk falls from 1,700 to 200" in warning


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("squares", 0, "kind"), "parking", "must begin with Go"),
        (("squares", 10, "kind"), "parking", "no jail"),
        (("squares", 20, "kind"), "jail", "only one jail.*Free Parking"),
        (("squares", 20, "kind"), "go", "only one Go.*Free Parking"),
        (("squares", 1, "group"), "Beige", "no group 'Beige'.*Mediterranean"),
        (("squares", 1, "group"), "Railroads", "mixes.*Mediterranean.*Reading"),
        (("squares", 1, "rent"), [2, 10], "Mediterranean.*6 rents"),
        (("squares", 1, "price"), -1, "price of 'Mediterranean"),
        (("squares", 5, "rent"), [25, 50], "Reading.*each number owned"),
        (("squares", 2, "deck"), "Luck", "no deck 'Luck' for square 2"),
        (("squares",), [{"name": "Go", "kind": "go"}] * 121, "120"),
        (("groups", "Red"), "reddish", "colour of 'Red'"),
        (("decks", "Chance"), [], "'Chance' is empty"),
        (("decks", "Chance"), [{"effect": "jail"}] * 101, "cards in 'Chance'.*100"),
        (("decks", "Chance", 1, "to"), 40, "no square 40 for card 2 of 'Chance'"),
        (("decks", "Chance", 1, "to"), 7, "round for ever: square 7"),
        (("decks", "Community Chest", 0, "to"), 36, "round for ever.*33.*36|for ever.*36.*33"),
        (("decks", "Chance", 8, "steps"), 0, "steps back on card 9"),
        (("decks", "Chance", 8, "steps"), 40, "round for ever"),
        (("decks", "Chance", 5, "dice_times"), 10, "Only one of.*card 6"),
        (("dice",), {"faces": [0, 1]}, "at least 1"),
        (("dice",), "2d1", "always throw a double"),
        (("dice",), {"faces": [1, 2], "weights": [1, 0], "count": 2}, "always throw a double"),
        (("rules", "doubles_to_jail"), 20_000, "limit is 5,000,000"),
        (("rules", "jail"), "escape", "escape"),
    ],
)
def test_a_board_that_makes_no_sense_names_the_cause(path, value, cause):
    part = fields = fields_of("monopoly-us")
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(BoardError, match=cause):
        board_of(fields)


def test_a_card_needs_somewhere_to_lead():
    fields = fields_of("monopoly-us")
    fields["squares"][12] = fields["squares"][28] = {"name": "Lawn", "kind": "parking"}
    with pytest.raises(BoardError, match="no utility for card 8 of 'Chance'"):
        board_of(fields)


@seeded(40)
@given(monopolies, st.integers(0, 3), st.integers(0, 99))
def test_where_a_token_is_after_some_turns(fields, turns, start):
    player, start = Player(fields), start % len(fields["squares"])
    tokens, squares = {Token(start): 1.0}, np.zeros(len(player.squares))
    for _ in range(turns):
        before, tokens = tokens, defaultdict(float)
        for token, chance in before.items():
            for roll in player.one_turn(token):
                tokens[roll.token] += chance * roll.chance * roll.ends_turn
    for token, chance in tokens.items():
        squares[token.square] += chance
    found = analyze(board_of(fields)).position(turns, start=start)
    assert [found.get(square, 0) for square in range(len(squares))] == close(squares)


def test_after_a_million_turns_the_start_is_forgotten():
    analysis = analyze(load("monopoly-us"))
    found = analysis.position(1_000_000, range(40), start=7)
    assert list(found.values()) == close(analysis.end_of_turn)
