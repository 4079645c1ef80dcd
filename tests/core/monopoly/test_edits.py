from random import Random

import pytest

from core import BoardError, load
from core.monopoly.board import edits, positions
from core.monopoly.board.parts import Advance
from tests.boards import board_of, fields_of

US = load("monopoly-us")


def named(board):
    """Everything that refers to a square, by that square's name."""
    names = [square.name for square in board.squares]
    cards = [
        names[card.to]
        for deck in board.decks.values()
        for card in deck
        if isinstance(card, Advance)
    ]
    players = [
        (names[p.square], {names[i]: n for i, n in p.owns.items()}) for p in board.position.players
    ]
    return cards, players


def test_cards_deeds_and_tokens_follow_their_squares():
    board = positions.with_token(positions.with_owner(US, [37, 39], 1), 0, 24)
    board, rng = positions.with_buildings(board, 39, 1), Random(1)
    before, changes = named(board), 0
    for _ in range(200):
        first, second = rng.sample(range(1, len(board.squares)), 2)
        try:
            board = (
                edits.inserted(board, first)
                if rng.random() < 0.2
                else edits.swapped(board, first, second)
            )
            changes += 1
        except BoardError as error:
            assert "round for ever" in str(error)
        assert named(board) == before
    assert changes > 150


def test_a_fifth_railroad_extends_every_railroads_rents():
    board = edits.as_kind(US, 20, "railroad")
    assert [board.squares[i].rent for i in (5, 20)] == [(25, 50, 100, 200, 200)] * 2
    assert board.squares[20].name == "Free Parking"


def test_a_deed_that_stops_being_one_leaves_its_owner():
    board = edits.as_kind(positions.with_owner(US, [12], 0), 12, "parking")
    assert board.position.players[0].owns == {}


def test_renaming_a_deck_or_group_keeps_its_squares_and_its_place():
    board = edits.with_group(
        edits.with_deck(US, "Chance", "Luck", US.decks["Chance"]), "Brown", "Mud", "#123"
    )
    assert (next(iter(board.decks)), board.squares[7].deck) == ("Luck", "Luck")
    assert (next(iter(board.groups)), board.squares[1].group) == ("Mud", "Mud")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda: edits.with_group(US, "Brown", "Red", "#123"), "is taken"),
        (lambda: edits.in_group(US, 1, "Railroads"), "mixes a street"),
        (lambda: edits.without_deck(US, "Chance"), "still draw from"),
        (lambda: edits.as_kind(US, 20, "jail"), "only one jail"),
        (lambda: positions.with_owner(US, [20], 0), "not for sale"),
        (
            lambda: positions.with_buildings(positions.with_owner(US, [1], 0), 1, 1),
            "needs all of Brown",
        ),
        (lambda: positions.with_mortgage_toggled(US, 1), "Nobody owns"),
    ],
)
def test_an_edit_that_makes_no_sense_says_why(edit, reason):
    with pytest.raises(BoardError, match=reason):
        edit()


@pytest.mark.parametrize(
    ("first", "more", "reason"),
    [
        ({"jail_cards": 3}, {}, "hold 3 jail cards, but the decks have 2"),
        ({"jail_tries": 1}, {}, "not in jail"),
        ({"jail_tries": 3, "in_jail": True, "square": 10}, {}, "failed tries"),
        ({"bankrupt": True}, {}, "two players who are not bankrupt"),
        ({}, {"turn": 2}, "The turn must be"),
        ({}, {"pot": -1}, "The pot"),
    ],
)
def test_impossible_positions_are_refused_with_the_reason(first, more, reason):
    position = {"players": [{"cash": 0} | first, {"cash": 0}]} | more
    with pytest.raises(BoardError, match=reason):
        board_of(fields_of("monopoly-us", position=position))
