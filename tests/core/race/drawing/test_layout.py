import numpy as np
import pytest
from msgspec.structs import replace

from core import BoardError, load
from core.files.boardfile import dumps, loads
from core.race.analysis import RaceAnalysis
from core.race.design import Brief, Effort, design
from core.race.drawing import edits
from core.race.drawing.shapes import columns_for, layout_of
from tests.boards import race

SHAPES = ["winding", "spiral", "trail", "path"]


def shaped(shape, squares, **keys):
    board = edits.with_shape(race(squares, **keys), "trail" if shape == "path" else shape)
    return edits.with_shape(board, shape)


def test_a_grid_with_no_columns_winds_from_the_bottom_left_as_it_always_has():
    cells = layout_of(race(10)).centres.conj() - (0.5 + 0.5j)
    assert cells[[1, 3, 4, 6, 7, 10]].tolist() == [0, 2, 2 + 1j, 1j, 2j, 2 + 3j]


def test_new_grids_leave_no_hole_where_that_is_possible():
    found = {squares: columns_for(squares) for squares in (2, 5, 12, 30, 50, 63, 100, 10_000)}
    assert found == {2: 2, 5: 5, 12: 4, 30: 6, 50: 10, 63: 9, 100: 10, 10_000: 100}
    assert -97 % columns_for(97) == 1


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("squares", [2, 3, 7, 30, 63, 134, 500])
def test_squares_follow_each_other_without_overlapping(shape, squares):
    layout = layout_of(shaped(shape, squares))
    centres = layout.centres
    assert [layout.square_at(centre) for centre in centres] == list(range(squares + 1))
    assert (abs(centres[:, None] - centres) + np.eye(squares + 1)).min() > 0.85
    assert abs(np.diff(layout.road)).max() < 2
    assert layout.bounds.margins(layout.outlines).min() > 0
    assert layout.square_at(layout.bounds.low - 1) is None
    assert layout.under(centres[1:]).tolist() == list(range(1, squares + 1))


@pytest.mark.parametrize("shape", SHAPES)
def test_the_arrow_keys_reach_every_square(shape):
    layout, reached, fresh = layout_of(shaped(shape, 134)), set(), {1}
    while fresh:
        reached |= fresh
        fresh = {layout.beside(square, way) for square in fresh for way in (1, -1, 1j, -1j)}
        fresh -= reached | {None}
    assert reached == set(range(135))


def test_a_stroke_spreads_the_squares_evenly_and_one_can_then_be_moved():
    stroke = 5 - 5j + 4 * np.exp(1j * np.linspace(0, 5, 200) ** 1.0)
    board = edits.along_stroke(race(100), stroke)
    steps = abs(np.diff(layout_of(board).centres[1:]))
    assert board.shape == "path" and steps.max() < 1.05 * steps.min()
    middle = layout_of(board).frame.size / 2
    moved = edits.with_square_at(board, 7, middle)
    assert moved.path == (*board.path[:6], (0.5, 0.5), *board.path[7:])
    with pytest.raises(BoardError, match="longer line"):
        edits.along_stroke(board, [1, 1.1])


def test_a_resized_path_keeps_its_road_and_the_icons_that_fit():
    board = replace(shaped("path", 30), icons={3: "cat", 25: "dog"})
    smaller = edits.resized(board, 20, None)
    assert (smaller.path[0], smaller.path[-1]) == (board.path[0], board.path[-1])
    assert (len(smaller.path), smaller.icons) == (20, {3: "cat"})


def test_drawing_changes_no_figure_and_survives_a_file():
    classic = load("classic")
    board = edits.with_icon(edits.with_shape(classic, "path"), [5, 6], "cat")
    board = edits.with_colour(replace(board, look="space"), [2], "#123456")
    assert loads(dumps(board)) == board
    assert RaceAnalysis(board).turns.mean == RaceAnalysis(classic).turns.mean
    assert edits.with_colour(board, [2], None).colours == ()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"shape": "path"}, "0 points, but needs one for each of the 2 squares"),
        ({"shape": "path", "path": ((0, 0), (0.5, 2))}, "The y of square 2"),
        ({"shape": "path", "path": ((float("nan"), 0), (0, 0))}, "The x of square 1"),
        ({"icons": {3: "cat"}}, "The square of an icon"),
        ({"aspect": 0}, "aspect"),
        ({"fade": 2}, "fade"),
    ],
)
def test_bad_keys_are_named(keys, words):
    with pytest.raises(BoardError, match=words):
        race(2, **keys)


@pytest.mark.parametrize("path", [((0.5, 0.5),) * 30, ((0, 0), (1, 1)) * 15])
def test_squares_on_top_of_each_other_can_still_be_laid_out_and_designed(path):
    board = race(30, shape="path", path=path)
    assert np.isfinite(layout_of(board).outlines).all()
    assert list(design(board, Brief(14), Effort(1, steps=10)))


@pytest.mark.parametrize("shape", SHAPES[1:])
def test_the_designer_lays_short_jumps_across_any_road(shape):
    found = list(design(shaped(shape, 80), Brief(30), Effort(1, steps=50)))[-1]
    centres = layout_of(found.board).centres
    lengths = [abs(centres[jump.to] - centres[jump.source]) for jump in found.board.jumps]
    assert found.met and len(lengths) >= 8 and np.median(lengths) < 4.5
