import pytest

from core import BoardError, load
from core.race.board import Jump, Miss, edits
from core.race.drawing.edits import losses, resized
from tests.boards import race


def test_a_resize_keeps_what_fits_and_names_the_rest():
    board = race(
        30, [(2, 20), (3, 21), (20, 4)], specials=(Miss(19), Miss(25)), labels={20: "a", 21: "b"}
    )
    smaller = resized(board, 20, 5)
    assert (smaller.jumps, smaller.specials, smaller.labels) == (
        (Jump(2, 20),),
        (Miss(19),),
        {20: "a"},
    )
    assert losses(board, smaller) == [
        "the ladder from 3 to 21",
        "the chute from 20 to 4",
        "the special square 25",
        "the text on 21",
    ]


def test_pasted_words_that_do_not_fit_are_refused_whole():
    assert edits.with_labels(race(4, labels={3: "x"}), 2, ["a", " ", "c"]).labels == {
        2: "a",
        4: "c",
    }
    with pytest.raises(BoardError, match="3 lines, but only 2 squares"):
        edits.with_labels(race(4), 3, ["a", "b", "c"])


def test_a_ladder_to_the_finish_cannot_be_flipped():
    with pytest.raises(BoardError, match="must start on a square from 1 to 99"):
        edits.with_jumps(load("classic"), [Jump(80, 100)], [edits.flipped(Jump(80, 100))])
