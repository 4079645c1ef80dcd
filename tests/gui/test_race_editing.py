import math

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core import analyze, load
from core.files.boardfile import save
from core.race.board import Again, Jump, Miss
from core.race.board.edits import with_jumps
from tests.boards import race
from tests.gui.user import LEFT, answer, fill, pause, press, until, words_in


def test_opens_on_the_classic_board_solved(user):
    assert "26.5 rounds" in user.headline
    assert "39.60 turns" in user.headline
    user.set("Measured in", "In turns alone")
    marks = [marker.text for marker in user.figure.markers]
    assert marks == ["mean 39.6", "median 33"]
    facts = "Shortest 7, likeliest 22, middle half 22 to 50, 95% by 90"
    assert not user.figure.subtitle and facts not in words_in(user.panel)
    press(user.panel, "Table")
    assert facts in words_in(user.panel)


def test_players_change_the_rounds(launch):
    user = launch("snakes")
    for players, mean in ((1, "33.2 turns"), (2, "24.4 rounds"), (3, "21.0 rounds")):
        user.set("Players", players)
        assert user.headline.startswith(mean)


def test_dragging_79_to_81_lengthens_the_game_and_undo_takes_it_back(launch):
    user = launch("classic-47")
    user.grab(79)
    user.move(81)
    assert "41.95 turns" in user.headline
    assert user.view.note[1] == "+2.72 turns alone"
    assert [series.style for series in user.figure.series] == ["columns", "ghost"]
    assert user.board == load("classic-47")
    user.release(81)
    assert Jump(79, 81) in user.board.jumps
    assert user.window.undo.text() == "&Undo Add ladder from 79 to 81"
    assert user.window.isWindowModified()
    user.keys("Ctrl+Z")
    assert "39.23 turns" in user.headline
    assert not user.window.isWindowModified()
    user.keys("Ctrl+Shift+Z")
    assert "41.95 turns" in user.headline


@pytest.mark.parametrize(
    ("start", "end", "moved"), [(28, 27, Jump(27, 84)), (84, 85, Jump(28, 85))]
)
def test_either_end_moves(user, start, end, moved):
    user.drag(start, end)
    assert user.board.jumps == with_jumps(load("classic"), [Jump(28, 84)], [moved]).jumps
    assert user.window.document.history.count() == 1


def test_selected_jumps_move_whole_flip_and_delete(user):
    user.click(36)
    user.click(4, Qt.KeyboardModifier.ShiftModifier)
    user.drag(36, 45)
    assert {Jump(45, 57), Jump(17, 27)} <= set(user.board.jumps)
    user.keys("Ctrl+Shift+F")
    assert {Jump(57, 45), Jump(27, 17)} <= set(user.board.jumps)
    user.keys("Del")
    assert len(user.board.jumps) == 17


def test_escape_abandons_a_drag(user):
    user.grab(2)
    user.move(99)
    assert "39.60" not in user.headline
    user.keys("Esc")
    user.release(99)
    assert "39.60" in user.headline
    assert not user.window.document.modified


def test_a_drop_that_is_not_allowed_says_why_beside_the_pointer(user):
    user.drag(4, 9)
    assert "Square 9 cannot hold both" in user.view.note[1]
    assert user.board == load("classic")


def test_the_map_is_exact_and_marks_endless_squares(launch, tmp_path):
    board = race(20, [(square, 4) for square in range(10, 15)])
    save(board, tmp_path / "wall.boardodds")
    user = launch(tmp_path / "wall.boardodds")
    user.grab(15)
    user.move(18)
    user.settle()
    tint, before = user.view.scene.overlay.values, analyze(board).turns.mean
    assert tint[18] == pytest.approx(
        analyze(with_jumps(board, new=[Jump(15, 18)])).turns.mean - before
    )
    assert tint[3] == math.inf
    assert math.isnan(tint[15])
    user.move(3)
    user.release(3)
    assert "can never end" in user.headline
    assert "Start to 9. The chutes at 10 to 15 block the way" in user.headline
    assert user.model.trapped == set(range(10))
    assert "never end" in user.panel.pane.message


def test_the_keyboard_adds_moves_and_deletes(user):
    user.keys("Ctrl+B", "Right", "Return", "Up", "Up", "Return")
    assert Jump(2, 22) in user.board.jumps
    user.keys("Return", "Right", "Return")
    assert Jump(2, 23) in user.board.jumps
    user.keys("Del")
    assert user.board == load("classic")


def test_every_rule_can_be_set_in_the_inspector(user):
    for section in ("More rules", "Your own dice"):
        press(user.window, section)
    user.set("Finish", "Bounce back")
    user.set("Roll again on", "6")
    user.set("Third in a row", "Back to start")
    user.set("Enter on", "1, 6")
    user.set("Faces", "1 2 6 -2")
    user.set("Weights", "3 2 1 0.5")
    press(user.window, "One jump leads")
    rules, dice = user.board.rules, user.board.dice
    assert (rules.finish, rules.again_on, rules.third_in_a_row) == ("bounce", (6,), "restart")
    assert (rules.enter_on, rules.chain) == ((1, 6), True)
    assert (dice.faces, dice.weights) == ((1, 2, 6, -2), (3, 2, 1, 0.5))
    assert f"{analyze(user.board).turns.mean:.2f} turns" in user.headline
    user.set("Start", "On square 1")
    assert "cannot go with a roll to enter" in words_in(user.workspace.inspector)
    assert user.board.rules.start == 0
    user.set("Roll again on", "7")
    assert "never roll 7" in words_in(user.workspace.inspector)
    assert "cannot go with" not in user.status


def test_squares_take_text_effects_and_a_pasted_column(user):
    user.click(2)
    user.set("Text", "A<B & co")
    user.set("Effect", "Miss a turn")
    user.set("Turns missed", 3)
    user.click(3)
    user.set("Effect", "Roll again")
    assert user.board.specials == (Miss(2, 3), Again(3))
    QApplication.clipboard().setText("cat\r\ndog\r\n")
    user.click(3)
    user.keys("Ctrl+V")
    user.settle()
    assert user.board.labels == {2: "A<B & co", 3: "cat", 4: "dog"}
    assert user.window.document.history.count() == 5


def test_resizing_names_its_losses_and_can_be_undone(user):
    def shrink(dialog):
        fill(dialog, "Squares", 96)
        answer("Resize", "the ladder from 80 to 100 and the chute from 98 to 78")(dialog)

    user.expect(shrink)
    user.menu("Board", "Resize")
    assert (user.board.squares, len(user.board.jumps)) == (96, 17)
    user.keys("Ctrl+Z")
    assert user.board == load("classic")


def test_new_gives_an_empty_board(user):
    user.new("A blank race", answer("Create"))
    assert user.board == race(100, columns=10)
    assert "33.33 turns" in user.headline


def test_the_table_of_jumps_is_in_step_with_the_board(user):
    panel = user.page("Jumps")
    press(panel, "Edit as table")
    table = panel.table

    def type_into(row, column, text):
        table.setCurrentIndex(table.model().index(row, column))
        table.edit(table.currentIndex())
        editor = table.indexWidget(table.currentIndex())
        editor.selectAll()
        QTest.keyClicks(editor, text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        user.settle()

    type_into(0, 2, "39")
    type_into(0, 3, "50")
    assert user.model.selection.jumps == (Jump(1, 39, 0.5),)
    type_into(0, 1, "4")
    assert "Square 4 cannot hold both" in words_in(panel)
    user.click(28)
    assert [index.row() for index in table.selectionModel().selectedRows()] == [5]
    assert table.rows.table.rows[5][5] == pytest.approx(analyze(user.board).jumps[5].turns_added)


def test_a_change_is_previewed_on_hover_and_applied_by_a_click(user):
    table = user.page("One change").pane.table
    line = [cells[0] for cells in table.rows.table.rows].index("Let passing the end win")
    spot = table.visualRect(table.model().index(line, 0)).center()
    QTest.mouseMove(table.viewport(), spot + QPoint(1, 0))
    QTest.mouseMove(table.viewport(), spot)
    assert user.headline.startswith(f"{analyze(user.window.document.shown).minutes:.1f} min on")
    assert user.window.document.shown.rules.finish == "overshoot"
    assert user.board.rules.finish == "exact"
    QTest.mouseClick(table.viewport(), LEFT, pos=spot)
    user.settle()
    QTest.mouseMove(table.viewport(), spot + QPoint(1, 0))
    assert user.board.rules.finish == "overshoot"
    assert not user.model.previewing
    user.page("Length")
    assert "36.19 turns" in user.headline


def test_a_design_meets_its_target_keeps_locks_and_is_one_step(user):
    def search(dialog):
        fill(dialog, "About", 30)
        fill(dialog, "Measured in", "turns alone")
        until(lambda: not dialog.job.running)
        assert dialog.ok.isEnabled()
        fill(dialog, "About", 31)
        assert not dialog.ok.isEnabled()
        fill(dialog, "About", 30)
        until(lambda: not dialog.job.running)
        press(dialog, "Apply")

    user.click(28)
    user.keys("Ctrl+L")
    user.expect(search)
    user.keys("Ctrl+D")
    assert analyze(user.board).turns.mean == pytest.approx(30, rel=0.01)
    assert Jump(28, 84, locked=True) in user.board.jumps
    assert user.board.notes == load("classic").notes
    assert user.window.document.history.count() == 2


def test_the_wheel_zooms_about_the_pointer_and_fit_goes_back(user):
    view, before = user.view, user.at(1)
    spot = QPointF(user.at(55))
    turn = QWheelEvent(
        spot,
        spot,
        QPoint(),
        QPoint(0, 480),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view, turn)
    pause()
    assert view.square_at(spot) == 55
    assert user.at(1) != before
    user.keys("Ctrl+0")
    assert user.at(1) == before
