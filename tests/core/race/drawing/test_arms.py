from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.race.board import RaceBoard, RaceRules, Ring
from core.race.drawing.shapes import arms_of, layout_of

ROW = RaceRules(own="block", home="row")
LUDO = RaceBoard(squares=57, pawns=4, common=(1, 51), ring=Ring(52, 4))
GERMAN = RaceBoard(squares=44, pawns=4, common=(1, 40), ring=Ring(40, 4), rules=ROW)
UR = RaceBoard(squares=15, pawns=7, common=(5, 12))


def cells(board, *squares):
    return layout_of(board).centres[list(squares)].round(6).tolist()


def test_ludo_is_the_cross_of_fifteen_by_fifteen():
    assert arms_of(LUDO).style == "tiles"
    assert cells(LUDO, 1, 5, 6, 12, 51, 52, 56) == [-1 + 6j, -1 + 2j, -2 + 1j, -7, 7j, 6j, 2j]
    assert len(arms_of(LUDO).tiles) == 52 + 4 * (1 + 5 + 1)


def test_the_german_board_is_the_cross_of_eleven_by_eleven():
    assert arms_of(GERMAN).style == "circles"
    assert cells(GERMAN, 1, 5, 10, 40, 41, 44) == [-1 + 5j, -1 + 1j, -5, 5j, 4j, 1j]


def test_ur_has_its_twenty_squares():
    squares = [tile for tile in arms_of(UR).tiles if not {0, 15} & {*tile.squares.values()}]
    notch = {complex(x, y) for x in (4, 5) for y in (-1, 1)}
    grid = {complex(x, y) for x in range(8) for y in (-1, 0, 1)}
    assert {tile.centre for tile in squares} == grid - notch
    assert cells(UR, 1, 4, 5, 8, 12, 14) == [3 + 1j, 1j, 0, 3, 7, 6 + 1j]


def test_a_long_or_shaped_board_with_own_squares_keeps_its_road():
    assert arms_of(RaceBoard(squares=100, common=(1, 90))) is None
    assert arms_of(RaceBoard(squares=15, common=(5, 12), shape="spiral")) is None


@st.composite
def boards(draw):
    first, home = draw(st.sampled_from([1, 1, 1, 2, 5])), draw(st.integers(1, 7))
    if draw(st.booleans()):
        arms = draw(st.integers(2, 8))
        ring = Ring(arms * draw(st.integers(1, 16)), arms)
        last = first + max(ring.places - 1 - draw(st.sampled_from([0, 1, 1, 9])), 0)
    else:
        arms, ring, last, home = 8, None, first + draw(st.integers(1, 5)), max(home, 2)
    return RaceBoard(
        squares=last + home,
        common=(first, last),
        ring=ring,
        players=draw(st.integers(1, arms)),
        pawns=draw(st.integers(1, 7)),
        rules=RaceRules(start=draw(st.integers(0, 1))),
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(boards())
def test_pawns_are_drawn_together_just_where_the_rules_have_them_meet(board):
    arms, players = arms_of(board), board.players
    places = {}
    for seat in range(players):
        layout = arms.layouts[board.ring.arm_of(seat, players) if board.ring else seat]
        assert layout.bounds == arms.layouts[0].bounds
        for square in layout.squares:
            place = board.place_of(square, seat, players)
            key = (seat, square) if place is None else place
            centre = layout.centres[square]
            assert places.setdefault(key, centre) == pytest.approx(centre)
            assert layout.square_at(centre) == square
    assert min((abs(a - b) for a, b in combinations(places.values(), 2)), default=1) > 0.7
    for berths in arms.arms[0].berths.values():
        assert len(np.unique(berths.centres.round(2))) == board.pawns
