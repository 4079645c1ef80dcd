"""The records of a race's rules and effects, and all that is read from them."""

import json

import pytest
from msgspec.structs import replace

from core import BoardError, load
from core.dice import Dice
from core.files.boardfile import dumps, loads, without_keys
from core.race.board import Draw, EventCard, Opening, Ring, typed
from core.race.board.records import RULES
from core.race.text.describe import rulebook, summary
from core.rules import Amount, OneOf, Switch, require_records
from tests.boards import race

BY_NAME = {rule.name: rule for rule in RULES}
TYPED = {
    "dice_to_choose": (Dice.parse("d4"), Dice((0, 1), count=4), Dice((1, -2), (0.5, 3))),
    "openings": (Opening((6,), 9),),
    "next": {3: (4, 6), 5: (8,)},
    "common": (2, 9),
    "ring": Ring(24, 4),
    "enter_on": (1,),
    "again_on": (5,),
    "safe": (3,),
}
PLAIN = race(30, [(2, 20)])
BUSY = loads(
    json.dumps(
        {"format": 1, "game": "race", "squares": 30, "pawns": 2, "safe": [7]}
        | {"rules": {"meet": "bump", "enter_on": [6], "again_on": [6]}}
    )
)


def other_values(rule, board):
    match rule.values:
        case Switch():
            values = [False, True]
        case OneOf():
            values = rule.options_on(board)
        case Amount():
            values = [1, 2]
        case _:
            values = [TYPED[rule.name]]
    return [value for value in values if value != rule.value_on(board)]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.label)
def test_each_value_of_each_rule_changes_the_game_the_sheet_and_the_file(rule):
    choosing = replace(PLAIN, dice_to_choose=(Dice.parse("d4"), Dice.parse("d6")))
    board = next(b for b in (PLAIN, BUSY, choosing, load("colour-trail")) if rule.matters_on(b))
    assert other_values(rule, board)
    for value in other_values(rule, board):
        changed = rule.set_on(board, value)
        assert not changed.plays_like(board) and loads(dumps(changed)) == changed
        assert rulebook(changed) != rulebook(board) or rule.name == "seconds_per_turn"


def test_a_rule_without_a_record_is_an_error():
    with pytest.raises(NotImplementedError, match=r"rules\.weather"):
        require_records(RULES, ["rules.finish", "rules.weather"])


def test_rules_that_mean_nothing_on_a_board_are_left_out():
    trail = load("colour-trail")
    assert not any(BY_NAME[name].matters_on(trail) for name in ("again_on", "own", "tries"))
    assert list(BY_NAME["finish"].options_on(trail)) == ["exact", "overshoot"]
    alone = BY_NAME["pawns"].set_on(BY_NAME["own"].set_on(BUSY, "wall"), 1)
    assert "wall" not in summary(alone) + " ".join(rulebook(alone))


def test_a_rule_brings_what_it_needs():
    assert BY_NAME["home"].set_on(BUSY, "row").rules.own == "block"
    assert BY_NAME["ring"].set_on(BUSY, Ring(24, 4)).common == (1, 24)
    assert BY_NAME["pawns"].set_on(BY_NAME["begin_out"].set_on(BUSY, 2), 1).rules.begin_out == 1


def test_the_sheet_says_how_cards_are_put_back():
    board = race(9, specials=(Draw(3),), events=(EventCard(move=1),))
    assert "shuffle it back in" in " ".join(rulebook(board))
    assert "when the deck runs out" in rulebook(load("colour-trail"))[0]


@pytest.mark.parametrize("name", ["dice_to_choose", "openings", "next", "common", "ring"])
def test_what_is_typed_reads_back(name):
    values = BY_NAME[name].values
    assert values.read(values.write(TYPED[name])) == TYPED[name]
    assert not values.read(" ")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (typed.OPENINGS, "4 5 53"),
        (typed.FORKS, "5 to 6 or 1.8"),
        (typed.SQUARE_RANGE, "512"),
        (typed.RING, "52 by four"),
        (typed.KINDS_OF_DICE, "1 2 x"),
    ],
)
def test_no_typed_character_is_dropped(kind, text):
    with pytest.raises(BoardError, match="not of the form"):
        kind.read(text)


def test_a_refusal_names_both_rules_and_the_window_leaves_out_their_keys():
    with pytest.raises(BoardError, match=r"\(pawns\) cannot go with .*\(swap\)") as error:
        BY_NAME["meet"].set_on(BUSY, "swap")
    assert without_keys(str(error.value)) == "Several pawns cannot go with swapping places"
