"""Tables of Monopoly deeds: their amounts, their places and their gaps."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from core.errors import BoardError
from core.files.examples import example
from core.files.imports import read_files, read_text
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import AnySquare, Street, Tax

DATA = Path(__file__).parents[2] / "data"
US = example("monopoly-us")


def changed(squares: dict[int, AnySquare], **fields: object) -> MonopolyBoard:
    merged = tuple(squares.get(index, square) for index, square in enumerate(US.squares))
    return replace(US, squares=merged, **fields)


def test_the_european_sample_changes_two_squares() -> None:
    imported = read_files([DATA / "imports/deeds-european.csv"])
    squares = {
        1: replace(US.squares[1], name="Mühlenweg"),
        39: replace(US.squares[39], name="=Château Row", rent=(50, 200, 600, 1400, 1700, 2400)),
    }
    assert imported.board == changed(squares, name="Our town", notes="", currency="€")
    assert "The US board's 26 other deeds, layout, cards and rules" in imported.assumed


@pytest.mark.parametrize("name", ["deeds.xlsx", "deeds.ods"])
def test_spreadsheets(name: str) -> None:
    squares = read_files([DATA / "sheets" / name]).board.squares
    assert squares[1].rent[0] == 1.125
    assert squares[39] == Street(
        "Château Row", "Dark blue", 400, 200, (50, 200, 600, 1400, 1700, 2400)
    )


@pytest.mark.parametrize(
    ("typed", "price", "currency"),
    [
        ("$1,400", 1400, "$"),
        ("1.400 €", 1400, "€"),
        ("1 400", 1400, "$"),
        ("1\u202f400,50\xa0kr", 1400.5, "kr"),
        ("CHF 1’400.-", 1400, "CHF"),
        ("₹1,40,000", 140_000, "₹"),
        ("M60", 60, "M"),
        ("£60.00", 60, "£"),
        ("R$ 1.400,25", 1400.25, "R$"),
        ("0.125", 0.125, "$"),
        ("1.4E+03", 1400, "$"),
    ],
)
def test_prices_as_people_type_them(typed: str, price: float, currency: str) -> None:
    board = read_text(f"Position\tPrice\n1\t{typed}").board
    assert (board.squares[1].price, board.currency) == (price, currency)


@pytest.mark.parametrize("typed", ["1.5M", "60k", "1,40,0", "1.400.5", "6 0", "free", "$6€"])
def test_prices_that_are_in_doubt(typed: str) -> None:
    with pytest.raises(BoardError, match=r"Line 2: the price .* is not an amount"):
        read_text(f"Position\tPrice\n1\t{typed}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Position;Price", "no deeds under the header"),
        ("Position;Price\n1;60\n3;-60", "Line 3: the price is negative, unlike"),
        ("Position;Price\n1;2.50\n3;1.400", "Line 3: .* may be 1400 or 1.4, since line 2"),
        ("Position;Price\n1;1,400\n3;1.400", "Line 3: .* may be 1400 or 1.4, since line 2"),
        ("Position;Rent;1 house\n1;1,125;10", "Line 2: .* may be 1125 or 1.125"),
        ("Position;Price\n1;$60\n3;£60", "currency is both .* line 2 and .* line 3"),
        ("Position,Name,Price\n1,Lane,$1,400", "Line 2: .* needs quotes"),
        ("Position;Price\n1;60\n1;70", "Line 3: square 1 is already given on line 2"),
        ("Position;Price\n1;60\n40;70", "Line 3: there is no square 40"),
        ("Position;Price\n1;60\n;70", "Line 3: the position is missing"),
        ("Position;Price\n1;60\n7;70", "Line 3: square 7 is Chance, not a deed"),
        ("Position;Kind;Price\n1;street;60\n10;street;70", "Line 3: square 10 is Jail"),
        ("Position;Group;Price\n5;Brown;60", "Brown. mixes a railroad and a street"),
        ("Position;Group;Colour;Price\n1;A;red;1\n3;A;blue;1", "two colours: red and blue"),
        ("Position;Price;Cost\n1;60;50", "Line 2: .* head the same thing"),
        ("Name;Price\nNowhere Lane;60", 'Line 2: nothing says where "Nowhere Lane" is'),
    ],
)
def test_what_is_in_doubt_is_refused(text: str, message: str) -> None:
    with pytest.raises(BoardError, match=message):
        read_text(text)


def test_gaps_are_filled_from_the_us_board_and_listed() -> None:
    imported = read_text("Price,Colour,Position,Mortgage\n70,dark-blue,37,35")
    assert imported.board.squares == changed({37: replace(US.squares[37], price=70)}).squares
    assert "The US board's rent for square 37" in imported.assumed
    assert 'Left out the column "Mortgage"' in imported.assumed


def test_positions_may_count_go_as_one() -> None:
    imported = read_text("Position,Name,Price\n2,First,60\n40,Last,400")
    assert [imported.board.squares[index].name for index in (1, 39)] == ["First", "Last"]
    assert any("Go as 1" in note for note in imported.assumed)


def test_without_positions_rows_go_by_name_or_in_order() -> None:
    assert read_text("Name,Price\nboardwalk,500").board.squares[39].price == 500
    board = read_text("Name,Price\n" + "\n".join(f"Lane {n},{n}" for n in range(28))).board
    assert [deed.price for deed in board.deeds.values()] == list(range(28))


def test_a_table_of_the_whole_board() -> None:
    squares = read_text(
        "#;Name;Price;Rent;1 house;2 houses;3 houses;4 houses;Hotel\n"
        "0;Start\n4;Toll;150\n5;Halt;200;30;60;120;240;-;-\n12;Gas;150;5x / 12x\n"
        "39;Quay;400;1 / 2 / 3 / 4 / 5 / 6"
    ).board.squares
    assert (squares[0].name, squares[4]) == ("Start", Tax("Toll", 150))
    scales = [squares[index].scale for index in (5, 12, 39)]
    assert scales == [(30, 60, 120, 240), (5, 12), (1, 2, 3, 4, 5, 6)]


def test_deeds_in_json() -> None:
    text = '[{"name": "Lane", "position": 1, "price": 70, "rent": [1, 2, 3, 4, 5, 6]}]'
    assert read_text(text).board.squares[1] == Street("Lane", "Brown", 70, 50, (1, 2, 3, 4, 5, 6))
