"""Making your own: pasted names, suggested rents, the balance, and what is printed."""

import pytest
from msgspec.structs import replace

from core import BoardError, load
from core.monopoly.advice.balance import balance, with_suggested_rents
from core.monopoly.analysis import MonopolyAnalysis, rent_warnings
from core.monopoly.board import edits
from core.monopoly.board.banknotes import bank_notes, starting_hand
from core.monopoly.board.parts import Advance, MonopolyRules, Street
from core.monopoly.text.rulebook import instruction, rulebook

US = load("monopoly-us")
STANDARD = MonopolyAnalysis(US)


def changed(board, index, **fields):
    return edits.with_square(board, index, replace(board.squares[index], **fields))


def renamed(board):
    return [i for i, square in enumerate(board.squares) if square.name != US.squares[i].name]


def times(board, factor):
    """The same game in other money."""

    def scaled(value, keys):
        fields = {key: getattr(value, key) for key in keys if hasattr(value, key)}
        return replace(
            value,
            **{
                key: tuple(factor * n for n in old) if isinstance(old, tuple) else factor * old
                for key, old in fields.items()
            },
        )

    keys = ("price", "house_cost", "rent", "multiplier", "amount", "house", "hotel")
    return replace(
        board,
        rules=scaled(board.rules, ("salary", "fine", "starting_cash")),
        squares=tuple(scaled(square, keys) for square in board.squares),
        decks={name: tuple(scaled(c, keys) for c in deck) for name, deck in board.decks.items()},
    )


def test_a_list_of_names_finds_the_squares_that_it_is_as_long_as():
    def paste(number, start=0):
        return renamed(edits.with_names(US, [f"Name {n}" for n in range(number)], start))

    assert paste(40, start=7) == list(range(40))
    assert paste(28) == list(US.deeds)
    assert paste(22) == [i for i, square in enumerate(US.squares) if isinstance(square, Street)]
    assert paste(3, start=16) == [16, 17, 18]
    assert renamed(edits.with_names(US, ["A", " ", "C"], 16)) == [16, 18]
    with pytest.raises(BoardError, match="3 names, but only 1 square from Boardwalk"):
        paste(3, start=39)


def test_a_deck_takes_its_squares_names_with_it_unless_they_are_the_users_own():
    board = changed(changed(US, 22, name="Second chance"), 36, name="Chancery Lane")
    board = edits.with_deck(board, "Chance", r"Luck \1", US.decks["Chance"])
    names = [board.squares[i].name for i in (7, 22, 36)]
    assert names == [r"Luck \1", r"Second Luck \1", "Chancery Lane"]
    assert edits.drawing_from(US, 7, "Community Chest").squares[7] == US.squares[2]


def test_groups_come_and_go_with_their_squares():
    board = edits.in_group(edits.in_group(US, 1, "Mud"), 3, "Sand")
    assert "Brown" not in board.groups
    assert len(set(board.groups.values())) == len(US.groups) + 1


@pytest.mark.parametrize("factor", [1, 1000])
def test_a_standard_price_gets_its_standard_rents(factor):
    board = times(US, factor)
    for index in set(US.deeds) - {3}:  # Baltic costs what Mediterranean does, and earns more
        assert with_suggested_rents(board, index, US) == board


def test_suggested_rents_rise_and_keep_any_price_in_balance():
    for price in (1, 17, 75, 130, 333, 900, 12_345):
        board = US
        for index in (16, 18, 19):
            board = with_suggested_rents(changed(board, index, price=price), index, US)
        assert not rent_warnings(board)
        orange = next(each for each in balance(board, STANDARD) if each.group == "Orange")
        assert 0.8 < orange.payback / orange.standard_payback < 2
    five = with_suggested_rents(edits.as_kind(US, 20, "railroad"), 20, US)
    assert five.squares[20].rent == (25, 50, 100, 200, 300)
    with pytest.raises(BoardError, match="a price first"):
        with_suggested_rents(changed(US, 1, price=0), 1, US)


def test_the_balance_flags_only_what_is_far_off():
    for board in (US, load("monopoly-uk"), times(US, 1000)):
        assert [each.verdict for each in balance(board, STANDARD)] == [""] * 10
    for each in balance(replace(US, rules=MonopolyRules(jail="pay")), STANDARD):
        assert each.payback == each.standard_payback
    board = changed(US, 39, rent=(50, 200, 600, 1400, 1700, 20_000))
    board = changed(changed(board, 16, price=9000), 1, rent=(0,) * 6)
    board = changed(board, 3, rent=(0,) * 6)
    assert {each.group: each.verdict for each in balance(board, STANDARD) if each.verdict} == {
        "Dark blue": "too strong",
        "Orange": "too weak",
        "Brown": "no rent",
    }


def test_the_money_suits_the_prices():
    assert list(bank_notes(US)) == [1, 5, 10, 20, 50, 100, 500]
    assert list(bank_notes(times(US, 10_000))) == [10_000 * value for value in bank_notes(US)]
    assert next(iter(bank_notes(changed(US, 1, price=59.5)))) == 0.1


@pytest.mark.parametrize("cash", [0, 3, 1500, 2750, 99.99, 15_000_000, 10**12])
def test_the_bank_can_deal_everyone_the_starting_cash(cash):
    board = replace(US, players=8, rules=MonopolyRules(starting_cash=cash))
    notes = bank_notes(board)
    hand = starting_hand(cash, list(notes))
    assert sum(value * number for value, number in hand.items()) == pytest.approx(cash)
    assert all(8 * number < notes[value] for value, number in hand.items())
    assert sum(notes.values()) < 1500


def test_the_printed_rules_are_the_boards_own():
    rules = MonopolyRules(jail="pay", fine=75, auctions=False, parking_pot=True, go_bonus=150)
    usual, own = (" ".join(rulebook(board).values()) for board in (US, replace(US, rules=rules)))
    for words in ("pay $75", "$150 more", "Land on Free Parking"):
        assert words in own and words not in usual
    jackpot = rulebook(replace(US, rules=MonopolyRules(pot_seed=500)))["Where you land"]
    assert "Land on Free Parking, and the bank pays you $500" in jackpot
    assert "highest bidder" in usual and "highest bidder" not in own
    assert (
        instruction(US, Advance(39, salary=False))
        == "Move on to Boardwalk. Passing Go pays nothing."
    )


def test_the_printed_rules_tell_how_a_short_game_begins_and_ends():
    rules = MonopolyRules(dealt=2, first_lap=True, ends_at_bankruptcy=2, time_limit=90)
    usual, short = (" ".join(rulebook(board).values()) for board in (US, replace(US, rules=rules)))
    for words in ("deal 2 to each", "passed Go once", "second bankruptcy", "after 90 minutes"):
        assert words in short and words not in usual
    assert "last player left" in usual and "last player left" not in short
    assert short.count("A tie is shared") == 1
