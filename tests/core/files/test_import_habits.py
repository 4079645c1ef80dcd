"""One town and one race, written down as different people would. No amount is the US board's."""

import json

import pytest

from core.errors import BoardError
from core.files.examples import example
from core.files.imports import Draft, File, read_text
from core.files.imports.reading import Choices
from core.race.board.parts import Again, Hold, Miss, Repeat

US = example("monopoly-us")
COLOURS = ("maroon", "cyan", "magenta", "gold", "crimson", "khaki", "olive", "navy")
RENTS = "Rent,1 house,2 houses,3 houses,4 houses,Hotel"


def our_square(at, usual):
    square = {"at": at, "name": usual.name, "kind": usual.kind}
    if usual.kind == "street":
        group = [name for name in US.groups if name not in ("Railroad", "Utility")].index(
            usual.group
        )
        rent = [(4 + at) * times for times in (1, 5, 14, 30, 38, 47)]
        name = f"{chr(65 + at % 26)}{'ae'[at // 26]}ston Road"
        square |= {"name": name, "price": 70 + 11 * at, "rent": rent, "colour": COLOURS[group]}
        return square | {"house": 60 + 30 * (group // 2)}
    if usual.kind == "railroad":
        name = f"{('Leeds', 'York', 'Hull', 'Bath')[at // 10]} Station"
        return square | {"name": name, "price": 220, "rent": [35, 70, 140, 280]}
    if usual.kind == "utility":
        return square | {"name": "Gas Works" if at == 12 else "Tram Company", "price": 170}
    return square | ({"tax": 184 - at} if usual.kind == "tax" else {})


TOWN = [our_square(at, usual) for at, usual in enumerate(US.squares)]
STREETS, STATIONS, WORKS = (
    [square for square in TOWN if square["kind"] == kind]
    for kind in ("street", "railroad", "utility")
)
DEEDS = [square for square in TOWN if "price" in square]
GROUPS = {colour: [s for s in STREETS if s["colour"] == colour] for colour in COLOURS}


def cells(square, keys):
    """A key is a field of the square, or a function of it."""
    for key in keys:
        if key == "rent":
            yield from [*square.get("rent", []), *[""] * 6][:6]
        else:
            yield key(square) if callable(key) else square.get(key, "")


def table(header, squares, *keys):
    rows = (",".join(map(str, cells(square, keys))) for square in squares)
    return "\n".join(filter(None, [header, *rows])) + "\n"


def tax_as(form, otherwise=""):
    return lambda square: form.format(square["tax"]) if "tax" in square else otherwise


def once_a_group(key):
    return lambda square: square[key] if square is GROUPS[square["colour"]][0] else ""


FULL = ("at", "name", "price", "house", "rent")
HEADER = f"Position,Name,Price,House cost,{RENTS}"
SPLIT = [line.split(",") for line in table(HEADER, DEEDS, *FULL).splitlines()]
WAYS = {
    "slips in the header": (
        table(f"Postion,Propety,Purchace,Bldg,{RENTS.replace('Hotel', 'Hotle')}", STREETS, *FULL),
        STREETS,
        "price house rent",
    ),
    "a table for each kind": (
        f"Streets\n{table(f'Name,Price,House cost,{RENTS}', STREETS, *FULL[1:])}\n"
        "Stations\nName,Price,1 owned,2 owned,3 owned,4 owned\n"
        + table("", STATIONS, "name", "price", "rent"),
        STREETS + STATIONS,
        "price house rent",
    ),
    "a typed list": (
        "".join(f"{s['name']} - £{s['price']}\n" for s in STREETS + STATIONS + WORKS),
        DEEDS,
        "price",
    ),
    "no header and one amount": (table("", DEEDS, "at", "name", "price"), DEEDS, "price"),
    "no header and no house cost": (
        table("", DEEDS, "at", "name", "colour", "price", "rent"),
        DEEDS,
        "price rent",
    ),
    "the tax in the name": (
        table("Pos,Name,Price", TOWN, "at", lambda s: s["name"] + tax_as(" (pay ${})")(s), "price"),
        [square for square in TOWN if square["kind"] != "tax"],
        "price",
    ),
    **{
        f"the tax under {heading}": (
            table(f"{HEADER},{heading}", TOWN, *FULL, tax_as(form, otherwise)),
            TOWN,
            "price house rent tax",
        )
        for heading, form, otherwise in [
            ("Cash", "-{}", 0),
            ("Value", "{}", ""),
            ("Description", "The mayor wants £{} from you", ""),
            ("Action", "10% or ${}", ""),
        ]
    },
    "sums worked out beside the deeds": (
        table(
            f"{HEADER},Return 1H,Rent/Price,Cost with 2 houses,Income per 100 rolls",
            STREETS,
            *FULL,
            lambda s: f"{100 * s['rent'][1] // s['price']}%",
            lambda s: round(s["rent"][0] / s["price"], 4),
            lambda s: s["price"] + 2 * s["house"],
            lambda s: s["rent"][0] * 2.5,
        ),
        STREETS,
        "price house rent",
    ),
    "headings wrapped onto two rows": (
        table(
            "Position,Name,Purchase,House,Rent,Rent with,Rent with,Rent with,Rent with,Rent with\n"
            ",,price,cost,,1 house,2 houses,3 houses,4 houses,hotel",
            STREETS,
            *FULL,
        ),
        STREETS,
        "price house rent",
    ),
    "a total under no header": (
        table("", STREETS, "kind", *FULL) + "Total,465,,6655,2310,553,2765,7742,16590,21014,25991",
        STREETS,
        "price house rent",
    ),
    "copied from a web page": (
        f"```csv\n{table(HEADER, STREETS, *FULL)}```".replace(" ", "\xa0"),
        STREETS,
        "price house rent",
    ),
    "a row of headings above the header": (
        table(
            ",,,,Rent,,,,,,Turns to recoup,\nPos,Name,Price,House,None,1H,2H,3H,4H,Hotel,None,3H",
            STREETS,
            *(*FULL, lambda _: 800, lambda _: 70),
        ),
        STREETS,
        "price house rent",
    ),
    "a sign before every amount": (
        table(
            "Pos,Name,Buy,Build,0,1,2,3,4,5",
            STREETS,
            *("at", "name", lambda s: f"-{s['price']} €", lambda s: f"-{s['house']} €"),
            lambda s: ",".join(f"+{rent} €" for rent in s["rent"]),
        ),
        STREETS,
        "price house rent",
    ),
    "dashes beside Go": (
        table("Name,Price,Rent", TOWN, "name", lambda s: s.get("price", "—"), tax_as("{}", "—")),
        TOWN,
        "price tax",
    ),
    "every square counted from 1": (
        table("", TOWN, lambda s: s["at"] + 1, "name", "colour"),
        TOWN,
        "colour",
    ),
    "a second row for the jail": (
        table("Name,Price", [*TOWN, {"name": "In Jail"}], "name", "price"),
        TOWN,
        "price",
    ),
    "merged cells": (
        table(
            f"Colour,Name,Price,House cost,{RENTS}",
            STREETS,
            *(once_a_group("colour"), "name", "price", once_a_group("house"), "rent"),
        ),
        STREETS,
        "price house rent colour",
    ),
    "a column for each deed": (
        "\n".join(map(",".join, zip(*SPLIT, strict=True))),
        DEEDS,
        "price house rent",
    ),
    "rows beside their headings": (
        json.dumps({"columns": SPLIT[0], "index": [*range(28)], "data": SPLIT[1:]}),
        DEEDS,
        "price house rent",
    ),
    "columns keyed in different orders": (
        json.dumps(
            {
                "name": {s["at"]: s["name"] for s in STREETS},
                "price": {s["at"]: s["price"] for s in reversed(STREETS)},
            }
        ),
        STREETS,
        "price",
    ),
    "groups that state their house cost": (
        json.dumps(
            [
                {"colour": colour, "house_cost": streets[0]["house"]}
                | {"deeds": [{key: s[key] for key in ("name", "price", "rent")} for s in streets]}
                for colour, streets in GROUPS.items()
            ]
        ),
        STREETS,
        "price house rent colour",
    ),
}
FIELDS = {"house": "house_cost", "tax": "amount", "colour": "group"}


@pytest.mark.parametrize("way", WAYS)
def test_the_same_town(way):
    text, squares, keys = WAYS[way]
    board = read_text(text).board
    for square in squares:
        for key in {"name", *keys.split()} & {*square}:
            read = getattr(board.squares[square["at"]], FIELDS.get(key, key))
            assert (list(read) if key == "rent" else read) == square[key]
    assert len(board.members) == 10


def test_a_tax_in_a_name_is_not_replaced_by_the_us_boards():
    assert read_text(WAYS["the tax in the name"][0]).board.squares[4].amount == 180


def test_one_role_does_not_vouch_for_the_other_columns():
    text = table("Pos,Name,Price,Income", STREETS, "at", "name", "price", lambda s: s["rent"][0])
    with pytest.raises(BoardError, match='"Income" are not understood'):
        read_text(text, Choices(("1=position",)))
    assert read_text(text, Choices(("Income=rent",))).board.squares[1].rent[0] == 5


SHORT = (
    "Name,Colour,Price,Rent\nGo\nA Lane,red,2,1\nJail\nB Lane,red,3,2\nGo to Jail\nC Lane,teal,4,3"
)


def test_a_short_board_is_refused_for_its_true_fault():
    assert len(read_text(SHORT).board.squares) == 6
    with pytest.raises(BoardError, match="no jail square"):
        read_text(SHORT.replace("\nJail", "\nChance"))
    with pytest.raises(BoardError, match=r'square 1 lacks a group.* headed "Group"'):
        read_text(SHORT.replace("red", ""))


@pytest.mark.parametrize(
    "text",
    [
        "Square,Kind,Goes to\n4,ladder,17\n12,lose a turn,\n31,back to start,\n42,finish,",
        "size: 42\ntype;from;to\nLADDER;4;17\nSKIP;12;12\nRESTART;31;0",
        "size: 42\ntype;from;to\nLADDER;4;17\nMiss a turn;12;0\nRESTART;31;0",
        "Our race, 42 spaces\n4. The Bridge (advance to 17)\n12. Sit out\n31. Start again",
        "size,42\nid,tileType,target\n4,LADDER,17\n12,LOSE_TURN,-1\n31,RETURN_TO_START,-1",
        "42 squares\n- 4: ladder up to 17\n- 12: stuck in the mud, miss a turn\nBack to start: 31",
        "42 cases\nCase;Type;Vers\n4;Échelle;17\n12;Passe ton tour;\n31;Retour au départ;",
        '{"size": 42, "ladders": {"4": 17}, "skipTurn": [12], "reset": [31]}',
        "42 squares\nKey: 1 = ladder, 2 = snake\nFor 2 to 4 players\nAges 4-8\nDie: 1-6\n"
        "4 17\n31 0\n12: miss a go\nRoll a 6 to start\n6 to start",
    ],
)
def test_the_same_race(text):
    board = read_text(text).board
    assert {jump.source: jump.to for jump in board.jumps} == {4: 17, 31: 0}
    assert (board.squares, board.specials) == (42, (Miss(12),))


def test_the_goose_in_its_own_words():
    board = read_text(
        "63 squares\nGeese: 5, 9\n14: Move again by the same number\n19. The Inn (lose 2 turns)\n"
        "20: Roll again\n31. The Well (wait until someone frees you)"
    ).board
    assert board.specials == (Repeat(5), Repeat(9), Repeat(14), Miss(19, 2), Again(20), Hold(31))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("31,Lose everything and begin from the first square,", "is not an effect such as"),
        ("12,Miss a turn,5", 'cannot have both a jump and "Miss a turn"'),
    ],
)
def test_words_that_act_are_never_dropped(row, message):
    with pytest.raises(BoardError, match=f"Line 3: .*{message}"):
        read_text(f"Square,Type,To\n4,Ladder,17\n{row}")


def test_from_goose_to_goose():
    board = read_text("Square,To,Effect\n5,9,Goose\n6,12,Roll again\n20,3,").board
    assert [(jump.to, jump.again) for jump in board.jumps] == [(9, True), (12, True), (3, False)]


def test_turns_to_miss():
    assert read_text("Square,Type,Turns\n12,Miss,2").board.specials == (Miss(12, 2),)
    assert read_text("Squares 12 and 15: miss a turn").board.specials == (Miss(12), Miss(15))


@pytest.mark.parametrize(
    "text",
    [
        table("", DEEDS, "name", "price", lambda s: s["at"] + 30),
        table("Pos,Name,Price,Worth", STREETS, "at", "name", "price", lambda s: f"{s['at']}k"),
        table("Pos,Name,Colour,Price", STREETS, "at", "name", "colour", "price") + "5,Halt,220",
    ],
)
def test_nothing_is_lent_beside_an_amount_that_is_not_understood(text):
    with pytest.raises(BoardError, match="are not understood"):
        read_text(text)


def test_a_column_of_names_is_no_table():
    """The window then offers it to the board on show, to name its squares."""
    names = "\n".join(square["name"] for square in TOWN)
    draft = Draft([File("", names.encode())])
    assert (draft.imported, draft.source.tables) == (None, [])


def street_rent(square):
    return square["rent"][0]


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Total rent", street_rent),
        ("Rent with colour set", lambda s: 2 * street_rent(s)),
        ("Mortgage", lambda s: s["price"] // 2),
        ("Cost with 3 houses", lambda s: s["price"] + 3 * s["house"]),
        ("Notes", lambda s: f"Houses £{s['house']} each"),
        ("Houses", lambda s: s["at"] % 4),
    ],
)
def test_nothing_is_lent_that_a_spare_column_speaks_of(heading, cell):
    text = table(f"Pos,Name,{heading}", STREETS, "at", "name", cell)
    with pytest.raises(BoardError, match=f'"{heading}" are not understood'):
        read_text(text, Choices(game="monopoly"))
    assert read_text(text, Choices(("position,name,-",))).board.squares[1].price == 60


def test_the_rent_under_no_houses():
    header = "Pos,Name,Price,House cost,No houses,1 house,2 houses,3 houses,4 houses,Hotel"
    assert read_text(table(header, STREETS, *FULL)).board.squares[1].rent[0] == 5


def test_lines_beside_the_deeds_are_heeded():
    streets = table(HEADER, STREETS, *FULL)
    imported = read_text(f'{streets}\nStarting money,"$2,000"\nPass Go,300\nJail fine,75')
    rules = imported.board.rules
    assert (rules.starting_cash, rules.salary, rules.fine) == (2000, 300, 75)
    assert not any("passed over" in note for note in imported.assumed)
    for line in "Income tax,180", "All stations cost 220":
        with pytest.raises(BoardError, match=r"Line 25: .* may give the amounts of a"):
            read_text(f"{streets}\n{line}")
    assert read_text(f"{streets}\nAll stations cost 200").board.squares[5].price == 200


@pytest.mark.parametrize(
    "text",
    [
        "size: 42\nSquare,Go to,Miss turns\n4,17,0\n12,,1\n20,,1",
        "size: 42\nSquare,Forward,Skip?\n4,13,no\n12,,x\n20,,yes",
        "size: 42\nSpace,Steps,Note\n4,13,Good deed\n9,0,Rain\n10,0,Sun\n12,0,Skip\n20,0,Wait",
        "size: 42\nSquare,Action,Event\n4,Move on 13,\n12,Miss next go,Rain\n20,,Miss a turn",
        "Miss a turn:\n12 20\nLadders:\n4 17\nFinish: 42",
        "4 17\nMiss a turn\n12\n20\nFirst to 42 wins",
        "4 17\nLanding on 12 costs you, so miss a turn\n20 Prison - miss one turn\n42 squares",
    ],
)
def test_an_effect_counts_wherever_it_is_written(text):
    board = read_text(text).board
    assert {jump.source: jump.to for jump in board.jumps} == {4: 17}
    assert (board.squares, board.specials) == (42, (Miss(12), Miss(20)))


def test_a_square_that_mentions_players_is_no_rule():
    assert read_text("31 Well - stay until another player arrives").board.specials == (Hold(31),)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Safe squares: 5, 15", "cannot read"),
        ("Safe squares\n5 15", "cannot read"),
        ("Go forward\n9 3", "do not make pairs"),
        ("Square 9: everyone else goes back 2", "cannot read"),
        ("Square 9: swap places with the leader", "is not an effect"),
        ("Square 9: go to jail", "does not say which square it leads to"),
        ("Square 9 - Ladder", "does not say where it leads"),
        ("Snake at 9", "does not say where it leads"),
    ],
)
def test_a_line_that_is_no_jump_is_refused_for_what_it_is(line, message):
    with pytest.raises(BoardError, match=message):
        read_text(f"4 17\n{line}")


def test_a_mark_under_back_to_start():
    board = read_text("Square,To,Back to start\n4,17,\n31,,x").board
    assert {jump.source: jump.to for jump in board.jumps} == {4: 17, 31: 0}
