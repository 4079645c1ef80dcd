import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageDraw
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core import analyze, load, picture
from core.files.examples import example_names
from core.race.board import Jump, Miss, Repeat
from core.race.board.edits import with_jumps
from core.race.drawing.edits import with_shape
from tests.boards import race
from tests.gui.user import LEFT, answer, choose, field, fill, press, until, words_in

SHAPES = ["winding", "spiral", "trail", "path"]


def stroke(widget, *points):
    QTest.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])


def on_body(user, jump):
    at = user.view.art.route(jump).at(0.43) * 100  # beside the handle that bends it
    return user.view.to_pixels.map(QPointF(at.real, at.imag)).toPoint()


def right_click(user, at, *path):
    """The texts in the menu, after choosing `path` from it."""
    texts = []

    def choose_entry():
        menu = top = QApplication.activePopupWidget()
        texts.extend(action.text() for action in menu.actions() if action.text())
        top.close()
        for text in path:
            action = next(action for action in menu.actions() if action.text() == text)
            if menu := action.menu():
                menu.aboutToShow.emit()
            else:
                action.trigger()

    QTimer.singleShot(0, choose_entry)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, user.view.mapToGlobal(at))
    QApplication.sendEvent(user.view, event)
    return texts


def test_a_drag_from_the_body_of_a_jump_moves_it_only_if_it_was_clicked(user):
    user.show(race(100))
    user.drag(7, 47)
    body = on_body(user, Jump(7, 47))
    assert user.view.square_at(QPointF(body)) == 27
    stroke(user.view, body, user.at(65))
    assert user.board.jumps == (Jump(7, 47), Jump(27, 65))
    user.keys("Ctrl+Z")
    QTest.mouseClick(user.view, LEFT, pos=body)
    stroke(user.view, body, user.at(65))
    assert user.board.jumps == (Jump(45, 85),)


@pytest.mark.parametrize("shape", SHAPES)
def test_jumps_and_pawns_are_dragged_on_every_shape_with_an_exact_tint(user, shape):
    board = with_shape(race(60, players=1), shape)
    user.show(board)
    user.grab(5)
    user.move(40)
    user.settle()
    change = analyze(with_jumps(board, new=[Jump(5, 40)])).turns.mean - analyze(board).turns.mean
    assert user.view.scene.overlay.values[40] == pytest.approx(change)
    user.release(40)
    user.drag(5, 6)
    assert user.board.jumps == (Jump(6, 40),)
    stroke(
        user.view, user.view.to_pixels.map(user.view.moment.pawns[0].centre).toPoint(), user.at(9)
    )
    user.settle()
    assert user.model.playback.story.start == (9,) and user.board.jumps == (Jump(6, 40),)


def test_the_jump_tool_starts_on_the_end_of_another(user):
    user.keys("Ctrl+B", "J")
    assert "Every drag adds" in user.status
    user.drag(84, 96)
    assert {Jump(28, 84), Jump(84, 96)} <= set(user.board.jumps)
    user.keys("Esc")
    assert user.model.palette.tool == "move"


def test_one_stroke_paints_every_square_that_it_passes_in_one_step(user):
    press(user.window, "Paint")
    press(user.view, "Blue")
    user.drag(2, 6)
    assert [user.board.colour_of(n) for n in range(1, 8)] == [None, *["blue"] * 5, None]
    assert user.window.document.history.count() == 1

    def pick(dialog):
        icons = field(dialog, "Icons")
        cat = icons.visualItemRect(icons.findItems("cat", Qt.MatchFlag.MatchExactly)[0])
        QTest.mouseClick(icons.viewport(), LEFT, pos=cat.center())

    user.expect(pick)
    press(user.view, "Icon")
    user.click(3)
    assert user.board.icons == {3: "cat"}
    press(user.view, "Wipe off")
    user.drag(6, 2)
    assert user.board == load("classic")


@pytest.mark.parametrize("key", "VJEPD")
@pytest.mark.parametrize("ending", ["Esc", "T", "Ctrl+Z"])
def test_a_gesture_of_any_tool_can_be_given_up(user, key, ending):
    user.drag(2, 3)
    user.keys(key)
    before = user.board
    user.grab(30)
    user.move(70)
    user.keys(ending)
    user.release(70)
    assert user.board == (load("classic") if ending == "Ctrl+Z" else before)
    assert user.view.art.board == user.window.document.shown == user.board


def test_effects_are_stamped_and_a_square_that_is_taken_says_so(user):
    user.keys("Ctrl+B", "E")
    user.click(2)
    press(user.view, "Move Again")
    user.drag(5, 6)
    assert user.board.specials == (Miss(2), Repeat(5), Repeat(6))
    user.click(4)
    assert "Square 4 cannot hold both" in user.view.note[1]
    press(user.view, "Draw a Card")
    user.click(7)
    assert user.board.special_on(7).effect == "draw" and user.board.events


@pytest.mark.parametrize("start", [2, 4])
def test_a_stroke_skips_only_the_squares_that_are_taken(user, start):
    user.show(race(100, [(4, 14)]))
    user.settle()
    user.keys("Ctrl+B", "E")
    user.drag(start, 6)
    assert {each.square for each in user.board.specials} == set(range(start, 7)) - {4}


def test_the_box_on_a_square_follows_an_undo(user):
    user.keys("Ctrl+B", "T")
    user.click(2)
    QTest.keyClicks(user.window.focusWidget(), "vet")
    user.window.undo.trigger()
    QTest.keyClicks(user.window.focusWidget(), "zoo")
    assert user.board.labels == {2: "zoo"}


def test_text_is_typed_on_the_board_and_tab_goes_on(user):
    user.keys("Ctrl+B", "T")
    user.click(2)
    QTest.keyClicks(user.window.focusWidget(), "vet & pet")
    user.keys("Tab")
    QTest.keyClicks(user.window.focusWidget(), "dog")
    user.keys("Up", "Return")
    assert user.board.labels == {2: "vet & pet", 3: "dog"}
    assert user.view.hasFocus() and user.window.document.history.count() == 2


def test_the_squares_spread_along_a_stroke_and_any_can_then_be_dragged(user):
    user.show(race(12))
    user.keys("Ctrl+B", "D")
    middle = user.view.rect().center()
    arc = [
        middle + QPoint(int(190 * np.cos(a)), int(150 * np.sin(a))) for a in np.arange(0, 5, 0.1)
    ]
    stroke(user.view, *arc)
    assert user.board.shape == "path" and user.board.path[0][0] > 0.8
    before = user.board.path
    stroke(user.view, user.at(6), middle)
    assert [n for n in range(12) if user.board.path[n] != before[n]] == [5]
    assert user.view.square_at(QPointF(middle)) == 6


def test_the_look_menu_changes_look_and_shape_but_no_figure(user):
    before = user.headline
    user.menu("Board", "Look", "Snakes")
    user.menu("Board", "Look", "Spiral")
    assert (user.board.look, user.board.shape, user.headline) == ("snakes", "spiral", before)


def test_a_right_click_offers_what_suits_the_thing(user):
    assert right_click(user, user.at(36))[:3] == ["Flip", "Lock", "Delete"]
    assert "Flip" not in right_click(user, user.at(99), "Effect", "Miss a Turn")
    right_click(user, user.at(99), "Paint", "Green")
    assert (user.board.special_on(99), user.board.colour_of(99)) == (Miss(99), "green")
    assert "Spiral" in right_click(user, QPoint(3, 200))
    user.menu("View", "Play")
    assert right_click(user, user.at(36))[0] == "Put a Pawn Here"


def test_the_gallery_shows_each_game_once_with_every_example_inside(user):
    def look(gallery):
        until(lambda: user.window.jobs.idle)
        tiles = gallery.tiles.values()
        shown = [edition.picture.title for tile in tiles for edition in tile.editions]
        assert sorted(shown) == sorted(load(name).title for name in example_names())
        assert sum(tile.title.startswith(("Monopoly", "Chutes", "Ludo")) for tile in tiles) == 3
        assert "like Candy Land" in words_in(gallery)
        assert gallery.width() <= 1280 and gallery.height() <= 660
        gallery.reject()

    user.expect(look)
    user.keys("Ctrl+N")
    user.new("Chutes and Ladders, With a chute on 47")
    assert user.board == load("classic-47")


def test_a_new_grid_has_no_hole(user):
    def size(dialog):
        fill(dialog, "Squares", 63)
        press(dialog, "Create")

    user.new("A blank race", size)
    assert user.board == race(63, columns=9)


@pytest.fixture
def photo(tmp_path):
    """A red board, seen askew on a white table."""
    image = Image.new("RGB", (800, 600), "white")
    ImageDraw.Draw(image).polygon(CORNERS, "red")
    image.save(tmp_path / "board.jpg")
    return tmp_path / "board.jpg"


CORNERS = [(200, 80), (620, 110), (720, 540), (90, 500)]


def pull_corners(dialog):
    canvas = dialog.canvas
    for pin, corner in zip(list(canvas.pins), CORNERS, strict=True):
        stroke(canvas, *(canvas.to_pixels.map(at).toPoint() for at in (pin, QPointF(*corner))))


def test_a_photo_is_straightened_under_a_grid_and_can_be_faded_and_removed(user, photo):
    def fit(dialog):
        pull_corners(dialog)
        fill(dialog, "Squares", 30)
        press(dialog, "Create")

    user.new("From a photo", choose(photo), fit)
    until(lambda: user.board.picture)
    pixels = np.array(picture.decoded(user.board.picture))[6:-6, 6:-6]
    assert pixels[..., 1].max() < 60 and user.window.document.modified
    assert user.headline.startswith("No ladders or chutes traced yet")
    assert "on the bare track" in user.figure.title
    user.drag(3, 20)
    assert "rounds on average" in user.headline and "bare" not in user.figure.title
    user.menu("Board", "Look", "Faint Photo")
    assert user.board.fade == 0.85
    user.menu("Board", "Look", "Remove the Photo")
    assert user.board == replace(race(30, [(3, 20)], columns=6), fade=user.board.fade)


def test_a_path_is_clicked_out_on_a_dropped_photo(user, photo):
    def trace(dialog):
        pull_corners(dialog)
        fill(dialog, "Squares run", "Along a path that I click")
        canvas = dialog.canvas
        for at in [(150, 470), (400, 300), (600, 150), (20, 20)]:
            QTest.mouseClick(canvas, LEFT, pos=canvas.to_pixels.map(QPoint(*at)))
        assert "Square 4 is outside" in words_in(dialog) and not dialog.ok.isEnabled()
        press(dialog, "Take Back")
        press(dialog, "Create")

    user.expect(trace)
    user.window.files.open([str(photo)])
    until(lambda: user.board.picture)
    first, _, last = user.board.path
    assert first == pytest.approx((0.08, 0.95), abs=0.04)
    assert last == pytest.approx((0.93, 0.14), abs=0.04)


def test_a_clicked_path_outlives_a_stray_esc_and_a_cancelled_save(user, photo):
    def trace(dialog):
        fill(dialog, "Squares run", "Along a path that I click")
        canvas = dialog.canvas
        for at in [(250, 400), (400, 300), (550, 200)]:
            QTest.mouseClick(canvas, LEFT, pos=canvas.to_pixels.map(QPoint(*at)))
        user.expect(answer("Cancel", "Discard the path of 3 squares?"))
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        user.expect(answer("Cancel", "Save the changes"), answer("Don't Save"))
        press(dialog, "Create")
        assert dialog.isVisible() and not user.board.picture
        press(dialog, "Create")

    user.drag(3, 20)
    user.new("From a photo", choose(photo), trace)
    until(lambda: user.board.picture or user.surprises)
    assert user.board.squares == 3


def test_a_damaged_photo_is_refused_and_nothing_is_lost(user, photo):
    photo.write_bytes(photo.read_bytes()[:2000])
    user.new("From a photo", choose(photo), answer("OK", "board.jpg is damaged"))
    until(lambda: not user.expected)
    assert user.board == load("classic")
