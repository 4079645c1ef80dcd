"""Boards whose seats have squares of their own, and the board while a game is in play."""

from itertools import pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from core import load
from core.race.board import Jump, Miss, RaceBoard, Ring
from core.story import Move, Roll, Story
from gui.board.motion import moment_in, standing
from gui.kit.theme import LIGHT, SEATS
from gui.model.overlay import PLAIN, Overlay
from gui.model.playback import ROLL_TIME, move_time, showing_time
from gui.race.art import RaceArt
from gui.race.kind import RACE
from gui.race.model.moves import LegalMove
from tests.gui.test_race_tools import stroke
from tests.gui.user import LEFT

RING = RaceBoard(squares=57, common=(1, 51), ring=Ring(52, 4), players=2)
LUDO = replace(RING, pawns=4)


def colours_at(art, points, overlay=PLAIN):
    image = QImage(800, 800, QImage.Format.Format_RGB32)
    to_pixels = art.fitted(QRectF(image.rect()))
    with QPainter(image) as painter:
        painter.setTransform(to_pixels)
        art.paint(painter, LIGHT, overlay)
    return [image.pixelColor(to_pixels.map(point).toPoint()) for point in points]


def at(user, seat, square):
    return user.view.to_pixels.map(user.view.art.stand_for(seat, square).center()).toPoint()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_waits_in_the_yard_of_its_colour(qapp, players):
    art = RaceArt(replace(LUDO, players=players))
    pawns = standing(art, (0,) * 4 * players, 4)
    assert len({pawn.centre.toTuple() for pawn in pawns}) == 4 * players
    for pawn, colour in zip(pawns, colours_at(art, [p.centre for p in pawns]), strict=True):
        assert abs(colour.hue() - QColor(SEATS[pawn.seat]).hue()) < 3


def test_an_effect_is_marked_for_each_seat_on_its_own_square(qapp):
    art = RaceArt(replace(LUDO, players=4, specials=(Miss(7),)))
    rims = [art.stand_for(seat, 7).center() + QPointF(34, 0) for seat in range(4)]
    assert [colour.name() for colour in colours_at(art, rims)] == list(SEATS[:4])


def test_a_mark_is_drawn_on_its_square(qapp):
    art = RaceArt(RING)
    corner = [art.box(7).bottomRight() - QPointF(32, 12)]
    assert colours_at(art, corner, Overlay(marks={7: "i"})) != colours_at(art, corner)


def test_one_pawn_of_a_stack_moves_and_the_one_it_bumps_goes_to_its_own_yard(qapp):
    art, start = RaceArt(LUDO), (30, 0, 30, 3, 6, 0, 0, 20)
    moves = Move("walk", 30, 32, 2), Move("fly", 6, 0, seat=1)
    roll = Roll(0, 1, (2,), moves, (32, 0, 30, 3, 0, 0, 0, 20), "")
    story = Story(start, (roll,), "", pawns=4)
    stack = [pawn.centre for pawn in standing(art, start, 4) if pawn.square == 30]
    assert 10 < abs(stack[0].x() - stack[1].x()) < 40
    frames = [moment_in(art, story, 0, showing_time(roll) * n / 300).pawns for n in range(301)]
    for before, after in pairwise(frames):
        for pawn in after:
            gaps = (
                (pawn.centre - p.centre).manhattanLength() for p in before if p.seat == pawn.seat
            )
            assert min(gaps) < 25
    assert frames[-1][-1].centre == art.stand_for(0, 32).center()
    assert sum(art.for_seat(1).square_at(pawn.centre) == 0 for pawn in frames[-1]) == 3


def test_a_jump_is_dragged_on_to_a_ring_and_moved_by_its_end_on_any_arm(user):
    user.show(RING)
    user.drag(4, 9)
    assert user.board.jumps == (Jump(4, 9),)
    stroke(user.view, at(user, 1, 9), at(user, 1, 10))
    assert user.board.jumps == (Jump(4, 10),)


def test_a_pawn_is_carried_by_its_own_count(user):
    user.show(RING)
    stroke(user.view, at(user, 1, 0), at(user, 0, 30))
    user.settle()
    assert user.model.playback.story.start == (0, 4)


@pytest.fixture
def heard(user):
    user.show(RING)
    user.model.place_pawn(0, 3)
    user.model.place_pawn(1, 10)
    user.settle()
    heard, moves = [], user.model.moves
    moves.picked.connect(heard.append)
    moves.carried.connect(lambda *carried: heard.append(carried))
    return heard


def test_a_lit_move_is_picked_by_a_click_a_drag_or_the_keys(user, heard):
    near, far = LegalMove(1, 10, 12, "48%"), LegalMove(1, 10, 20, "52%")
    plain = user.view.grab().toImage()
    user.model.moves.offer([near, far])
    assert user.view.grab().toImage() != plain
    QTest.mouseClick(user.view, LEFT, pos=at(user, 1, 10))  # either could be meant
    QTest.mouseClick(user.view, LEFT, pos=at(user, 1, 20))
    stroke(user.view, at(user, 1, 10), at(user, 1, 12))
    user.model.moves.offer([far, near])
    user.view.setFocus()
    user.keys("Return", "Right", "Return")
    assert heard[:2] == [far, near] and set(heard[2:]) == {near, far}
    user.model.moves.offer([near])
    QTest.mouseClick(user.view, LEFT, pos=at(user, 1, 10))
    assert heard[4:] == [near]


def test_a_board_in_play_takes_pawns_and_no_edits(user, heard):
    user.drag(5, 9)
    user.keys("J", "Return", "Right", "Return")
    stroke(user.view, at(user, 0, 3), at(user, 0, 8))
    assert heard == [(0, 3, 8)] and user.board == RING
    user.page("Length")
    user.drag(5, 9)
    assert user.board.jumps == (Jump(5, 9),)


FORKED = RaceBoard(squares=40, pawns=2, next={5: (6, 18), 17: (24,)}, jumps=(Jump(20, 33),))


@pytest.mark.parametrize("name", ["ludo-stars", "ludo-german", "ur", "forked"])
def test_in_a_real_game_each_roll_leaves_the_pawns_where_the_rules_put_them(qapp, name):
    board = FORKED if name == "forked" else load(name)
    art, story = RaceArt(board), RACE.story(RACE.analyse(board), 1)
    moving = [(done, roll) for done, roll in enumerate(story.rolls) if roll.moves][:120]
    assert len(moving) > 10
    for done, roll in moving:
        arrival = ROLL_TIME + sum(map(move_time, roll.moves))
        arriving = moment_in(art, story, done, arrival - 1e-6).pawns
        drawn = sorted((p.seat, art.for_seat(p.seat).square_at(p.centre)) for p in arriving)
        squares = story.squares_after(done + 1)
        assert drawn == sorted((pawn // board.pawns, s) for pawn, s in enumerate(squares))
