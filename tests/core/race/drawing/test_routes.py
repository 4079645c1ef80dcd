from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from core import BoardError, load
from core.files.boardfile import dumps, loads
from core.race.board import Draw, EventCard, Jump, RaceBoard
from core.race.board.bends import Bend
from core.race.board.edits import with_jumps, with_labels
from core.race.design import Brief, Effort, design
from core.race.drawing.bends import steadied, tidied, with_bend
from core.race.drawing.edits import with_shape, with_square_at
from core.race.drawing.routes import routing_of
from core.race.drawing.shapes import layout_of


def routes_of(board):
    return routing_of(board).routes


def drawing_of(board):
    """Each jump's curve and colour, from the board's file."""
    routes = routes_of(loads(dumps(board)))
    return {ends: (route.points.tolist(), route.bend.shade) for ends, route in routes.items()}


@pytest.mark.parametrize("shape", ["winding", "spiral", "trail", "path"])
@pytest.mark.parametrize("look", ["chutes", "snakes", "parchment"])
def test_each_curve_joins_its_squares_and_stays_on_the_board(shape, look):
    board = with_shape(replace(load("classic"), look=look), shape)
    layout, routes = layout_of(board), routes_of(board)
    for ends, route in routes.items():
        assert (layout.square_at(route.at(0)), layout.square_at(route.at(1))) == ends
        assert layout.bounds.margins(route.points).min() > 0.1


@pytest.mark.parametrize("name", ["classic", "classic-47", "classroom"])
def test_no_chute_passes_over_an_end_of_another_or_shares_its_colour_nearby(name):
    chutes = [route for (a, b), route in routes_of(load(name)).items() if b < a]
    for one, other in permutations(chutes, 2):
        assert min(one.distance(other.at(0)), one.distance(other.at(1))) > 0.45
        assert one.bend.shade != other.bend.shade or min(map(one.distance, other.points)) > 0.8


def test_a_jump_goes_round_text_and_its_end_keeps_out_of_the_way():
    board = load("classic")
    centres = layout_of(board).centres
    assert routes_of(board)[95, 75].distance(centres[86] + 0.15j) < 0.3
    routes = routes_of(replace(board, labels={86: "Mud", 75: "Pond"}))
    assert routes[95, 75].distance(centres[86] + 0.15j) > 0.3
    assert (routes[95, 75].at(1) - centres[75]).imag < -0.15


@pytest.mark.parametrize("name", ["goose", "colour-trail"])
def test_the_few_jumps_of_an_example_keep_well_away_from_each_others_ends(name):
    for one, other in permutations(routes_of(load(name)).values(), 2):
        assert min(one.distance(other.at(0)), one.distance(other.at(1))) > 0.9


@pytest.mark.parametrize("shape", ["winding", "spiral", "trail", "path"])
def test_an_edit_changes_only_the_jump_that_was_edited(shape):
    board, chance = with_shape(load("classic"), shape), Random(1)
    for _ in range(30):
        jump, before = chance.choice(board.jumps), drawing_of(board)
        free = sorted(set(range(1, 100)).difference(*before, board.labels))
        one, other = chance.sample(free, 2)
        edited = chance.choice(
            [
                with_jumps(board, new=[Jump(one, other)]),
                with_jumps(board, [jump]),
                with_jumps(board, [jump], [replace(jump, to=one)]),
                with_labels(board, one, ["Toffee"]),
            ]
        )
        board = steadied(board, edited)
        after = drawing_of(board)
        assert all(after[ends] == before[ends] for ends in before.keys() & after.keys())
        if moved := board.jump_from(jump.source):
            assert after[moved.source, moved.to][1] == before[jump.source, jump.to][1]


def test_moving_a_square_of_a_path_bends_only_its_own_jump_anew():
    board = with_shape(load("classic"), "path")
    moved = steadied(board, with_square_at(board, 87, layout_of(board).centres[87] + 0.1))
    before, after = drawing_of(board), drawing_of(moved)
    assert [ends for ends in before if before[ends] != after[ends]] == [(87, 24)]


def test_a_bend_by_hand_lasts_until_the_jumps_are_tidied_and_plays_no_differently():
    classic = load("classic")
    wanted = routes_of(classic)[87, 24].at(0.5) + 1
    bent = with_bend(classic, Jump(87, 24), routing_of(classic).bent_through((87, 24), wanted))
    assert routes_of(bent)[87, 24].distance(wanted) < 0.1 and bent.plays_like(classic)
    # An offered change was made from the board as it stood earlier.
    offered = steadied(bent, with_jumps(classic, [Jump(1, 38)]))
    assert offered.bends[87] == bent.bends[87]
    assert steadied(bent, replace(bent, look="snakes")).bends == bent.bends
    assert steadied(bent, tidied(bent)) == classic


def test_an_edit_that_disturbs_no_jump_writes_no_bends():
    classic = load("classic")
    assert not steadied(classic, replace(classic, players=3)).bends


@pytest.mark.parametrize(
    "keys", [{"arc": 3}, {"wave": float("nan")}, {"spots": (0, 9)}, {"shade": -1}]
)
def test_a_senseless_bend_is_named(keys):
    with pytest.raises(BoardError, match="of a bend"):
        Bend(**keys)


@pytest.mark.parametrize("seed", range(8))
def test_a_designed_jump_is_drawn_clear_of_the_event_squares(seed):
    events = tuple(map(Draw, (6, 13, 19, 27, 33, 40)))
    bare = RaceBoard(squares=45, specials=events, events=(EventCard(move=2),))
    *_, found = design(bare, Brief(15), Effort(seed, steps=30))
    centres, routes = layout_of(bare).centres, routes_of(found.board).values()
    assert min(route.distance(centres[e.square]) for route in routes for e in events) > 0.5
