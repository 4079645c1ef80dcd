from itertools import permutations

import numpy as np
import pytest

from core import load
from core.race.board import Jump
from core.race.board.edits import with_jumps
from core.race.drawing.edits import with_shape
from core.race.drawing.routes import Routing
from core.race.drawing.shapes import layout_of


def routed(board, worded=(), down="sweeping", up="straight"):
    ends = tuple((jump.source, jump.to) for jump in board.jumps)
    return Routing(layout_of(board), ends, frozenset(worded), up, down)


@pytest.mark.parametrize("shape", ["winding", "spiral", "trail", "path"])
@pytest.mark.parametrize("down", ["sweeping", "wriggling"])
def test_each_curve_joins_its_squares_and_stays_on_the_board(shape, down):
    board = with_shape(load("classic"), shape)
    layout, routes = layout_of(board), routed(board, down=down).routes
    again = routed(board, down=down).routes
    for ends, route in routes.items():
        assert (layout.square_at(route.at(0)), layout.square_at(route.at(1))) == ends
        assert layout.bounds.margins(route.points).min() > 0.1
        assert np.array_equal(route.points, again[ends].points)


@pytest.mark.parametrize("name", ["classic", "classic-47", "classroom"])
def test_no_chute_passes_over_an_end_of_another_or_shares_its_colour_nearby(name):
    chutes = [route for (a, b), route in routed(load(name)).routes.items() if b < a]
    for one, other in permutations(chutes, 2):
        assert min(one.distance(other.at(0)), one.distance(other.at(1))) > 0.45
        assert one.shade != other.shade or min(map(one.distance, other.points)) > 0.8


def test_a_jump_goes_round_text_and_its_end_keeps_out_of_the_way():
    board = load("classic")
    centres = layout_of(board).centres
    assert routed(board).routes[95, 75].distance(centres[86] + 0.15j) < 0.3
    routes = routed(board, [86, 75]).routes
    assert routes[95, 75].distance(centres[86] + 0.15j) > 0.3
    assert (routes[95, 75].at(1) - centres[75]).imag < -0.15


@pytest.mark.parametrize(("name", "up"), [("goose", "sweeping"), ("colour-trail", "straight")])
def test_the_few_jumps_of_an_example_keep_well_away_from_each_others_ends(name, up):
    board = load(name)
    worded = {0, *board.labels, *board.icons, *(special.square for special in board.specials)}
    for one, other in permutations(routed(board, worded, up=up).routes.values(), 2):
        assert min(one.distance(other.at(0)), one.distance(other.at(1))) > 0.9


def test_one_more_jump_shifts_few_of_the_others():
    board, chance = load("classic"), np.random.default_rng(1)
    before, shifted = routed(board).routes, []
    free = sorted(set(range(1, 100)).difference(*before))
    for _ in range(20):
        jump = Jump(*chance.choice(free, 2, replace=False).tolist())
        after = routed(with_jumps(board, new=[jump])).routes
        shifted.append(sum(not np.array_equal(after[e].points, before[e].points) for e in before))
    assert np.mean(shifted) < 2.5
