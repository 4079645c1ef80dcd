from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace
from PIL import Image

from core import analyze, load
from core.picture import as_uri
from core.race.board import Jump, RaceBoard
from core.race.drawing.edits import with_shape
from core.race.text.describe import noun
from core.story import Move
from gui.board.scene import Scene
from gui.export.drawing import Style, draw
from gui.export.formats import save_still, to_image
from gui.kit import theme
from gui.race.art import RaceArt
from gui.race.art.looks import LOOKS
from gui.race.art.points import in_cells
from gui.race.figures.overlays import to_go_overlay
from tests.boards import race

SHAPES = ["winding", "spiral", "trail", "path"]


@pytest.fixture(autouse=True)
def font(qapp):
    theme.install_font()


def drawn(board):
    return draw(Scene(RaceArt(board)), Style())


def test_every_look_in_a_file_can_be_painted_and_names_its_jumps():
    assert set(get_args(get_type_hints(RaceBoard)["look"])) == set(LOOKS)
    boards = [replace(load("classroom"), look=look) for look in LOOKS]
    assert len({bytes(to_image(drawn(b), 200).constBits()) for b in boards}) == len(LOOKS)
    assert {noun(board, False) for board in boards} == {"chute", "snake", "setback"}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_pawn_follows_the_curve_of_its_jump(shape):
    art = RaceArt(with_shape(load("classic"), shape))
    move, route = Move("jump", 87, 24), art.route(Jump(87, 24))
    start, end = art.stand(87).center(), art.stand(24).center()

    def along(share):
        return start + (end - start) * share + art.detour(0, move, share)

    assert (along(0), along(1)) == (start, end)
    assert max(route.distance(in_cells(along(n / 10))) for n in range(2, 9)) < 1e-6


@pytest.mark.parametrize("shape", SHAPES)
def test_an_svg_has_every_number_and_word_as_text_and_no_bitmap(shape, tmp_path):
    board = with_shape(race(12, [(2, 9)], labels={5: "Toffee"}, icons={6: "cat"}), shape)
    save_still(drawn(board), tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert all(f">{text}</text>" in svg for text in [*range(1, 13), "Toffee", "Start"])
    assert "<image" not in svg


def test_a_round_start_shows_its_figure_in_place_of_its_name(tmp_path):
    board = with_shape(load("classic"), "spiral")
    scene = Scene(RaceArt(board), to_go_overlay(analyze(board)))
    save_still(draw(scene, Style()), tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert f">{scene.overlay.words(0)}</text>" in svg and ">Start</text>" not in svg


def test_a_photo_is_one_bitmap_in_an_svg(tmp_path):
    board = race(12, picture=as_uri(Image.effect_noise((300, 300), 60).convert("RGB")))
    save_still(drawn(board), tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert svg.count("<image") == 1 and len(svg) < 1_000_000


def test_a_lock_is_no_part_of_the_picture():
    board = race(12, [(2, 9)])
    locked = replace(board, jumps=(Jump(2, 9, locked=True),))
    assert to_image(drawn(board), 300) == to_image(drawn(locked), 300)
