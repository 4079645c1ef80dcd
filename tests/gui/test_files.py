import gc
import json
import os
import signal
import subprocess
import sys
import weakref
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import Shiboken

from core import load
from core.files.boardfile import save
from core.race.board import Jump
from gui.kit import theme
from gui.shell.crashes import CrashReporter
from tests.gui.user import LEFT, NO_KEYS, answer, choose, field, fill, pause, press, until

ROOT = Path(__file__).parents[2]
IMPORTS = ROOT / "tests" / "data" / "imports"


@pytest.fixture
def path(tmp_path):
    save(load("classic"), tmp_path / "ours.boardodds")
    return tmp_path / "ours.boardodds"


@pytest.fixture
def crashed(launch, path, data_folder):
    """Leaves a recovery copy of `path`, with a ladder from 2 to 99."""
    first = launch(path)
    first.drag(2, 99)
    first.window.recovery.keep()
    (copy,) = data_folder.glob("recovery/*.json")
    left_behind = copy.read_bytes()
    first.expect(answer("Don't Save"))
    first.window.close()
    copy.write_bytes(left_behind)


@contextmanager
def disk_that_fills(after):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (after, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_save_open_recent_and_revert(user, tmp_path):
    user.drag(2, 99)
    user.expect(choose(tmp_path / "mine"))
    user.keys("Ctrl+S")
    saved = load(tmp_path / "mine.boardodds")
    assert saved == user.board
    assert not user.window.isWindowModified()
    user.new("Monopoly, UK")
    assert "£" in user.headline
    user.menu("File", "Open Recent", str(tmp_path))
    user.settle()
    user.drag(3, 97)
    user.expect(answer("Revert"))
    user.menu("File", "Revert")
    user.settle()
    assert user.board == saved


def test_nothing_is_discarded_without_a_prompt(launch, path):
    user = launch(path)
    user.drag(2, 99)
    user.expect(
        answer("Cancel", "Save the changes to ours.boardodds?"), answer("Cancel"), answer("Save")
    )
    assert not user.window.close()
    user.new("Snakes")
    assert Jump(2, 99) in user.board.jumps
    user.new("Snakes")
    assert Jump(2, 99) in load(path).jumps
    assert user.board == load("snakes")


def test_a_number_still_being_typed_is_saved(launch, path):
    user = launch(path)
    user.keys("Ctrl+B")
    user.set("Players", 2)
    user.keys("Ctrl+A", "5", "Ctrl+S")
    assert load(path).players == 5


def test_a_full_disk_leaves_the_old_file_whole(launch, path):
    user = launch(path)
    user.drag(2, 99)
    with disk_that_fills(after=100):
        user.expect(answer("Cancel", "was not saved"))
        user.keys("Ctrl+S")
    assert load(path) == load("classic")
    assert list(path.parent.iterdir()) == [path]
    assert user.window.isWindowModified()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that even root cannot write to")
def test_a_read_only_folder_offers_another_place(user, tmp_path):
    user.drag(2, 99)
    user.expect(choose("/sys/x"), answer("Save As", "Could not write"), choose(tmp_path / "x"))
    user.keys("Ctrl+S")
    assert load(tmp_path / "x.boardodds") == user.board


def test_a_file_changed_by_another_program_is_not_overwritten_unasked(launch, path):
    user = launch(path)
    user.drag(2, 99)
    save(load("snakes"), path)
    user.expect(answer("Cancel", "Another program has changed"), answer("Replace"))
    user.keys("Ctrl+S")
    assert load(path) == load("snakes")
    user.keys("Ctrl+S")
    assert load(path) == user.board


def test_a_bad_file_names_its_cause_and_replaces_nothing(user, path):
    path.write_text('{"format": 1, "game": "race",\n"squares": 9, "colour": 2}')
    user.expect(choose(path), answer("OK", 'Unknown key "colour"'))
    user.keys("Ctrl+O")
    user.settle()
    assert user.board == load("classic")


def test_a_dropped_table_is_shown_before_it_replaces_anything(user):
    def check(dialog):
        assert "3 ladders" in dialog.news.text()
        assert "since no size is given" in dialog.account.toPlainText()
        assert user.board == load("classic")
        fill(dialog, "Squares", 36)
        press(dialog, "Open")

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(IMPORTS / "pairs.txt")])
    user.expect(check)
    copy, spot = Qt.DropAction.CopyAction, QPointF(600, 400)
    QApplication.sendEvent(user.window, QDragEnterEvent(spot, copy, data, LEFT, NO_KEYS))
    QApplication.sendEvent(user.window, QDropEvent(spot, copy, data, LEFT, NO_KEYS))
    user.settle()
    assert (user.board.squares, len(user.board.jumps)) == (36, 6)
    assert user.window.isWindowModified()
    assert user.window.document.path is None


def test_pasted_pairs_are_a_board_even_with_a_square_selected(user):
    QApplication.clipboard().setText("3 22\n27 1\n")
    user.click(2)
    user.expect(answer("Open"))
    user.keys("Ctrl+V")
    user.settle()
    assert user.board.jumps == (Jump(3, 22), Jump(27, 1))


def test_work_survives_kill_9_and_a_running_copy_is_left_alone(launch, data_folder):
    script = (
        "from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from tests.gui.user import User\n"
        "user = User(); user.drag(2, 99); app.exec()"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=os.environ) as other:
        try:
            until(lambda: list(data_folder.glob("recovery/*.json")))
            second = launch()
            assert second.board == load("classic")
            assert second.window.close()
        finally:
            other.kill()
    third = launch(expecting=[answer("Recover", "Chutes and Ladders")])
    assert Jump(2, 99) in third.board.jumps
    assert third.window.isWindowModified()
    third.expect(answer("Don't Save"))
    assert third.window.close()
    assert not list(data_folder.glob("recovery/*"))


@pytest.mark.parametrize(
    "damage",
    [
        b"\xff\x00{",
        b"[]",
        json.dumps(
            {"geometry": "zz\u00e9", "panes": 3, "recent": [1], "theme": "x", "folder": "\0"}
        ).encode(),
    ],
)
def test_damaged_settings_fall_back_to_defaults(launch, data_folder, damage):
    (data_folder / "settings.json").write_bytes(damage)
    (data_folder / "recovery").mkdir()
    (data_folder / "recovery" / "broken.json").write_bytes(damage)
    user = launch()
    user.menu("File", "Open Recent", "Clear")
    assert "26.5 rounds" in user.headline


def test_with_nowhere_to_keep_a_recovery_copy_the_user_is_told(launch, path, monkeypatch):
    monkeypatch.setenv("BOARDODDS_DATA", str(path / "not a folder"))
    user = launch()
    user.drag(2, 99)
    until(lambda: "No recovery copy" in user.status)
    assert Jump(2, 99) in user.board.jumps


def test_theme_and_layout_are_remembered_and_can_be_reset(launch):
    first = launch()
    usual = first.workspace.sizes()
    first.workspace.setSizes([300, 360, 460])
    moved = first.workspace.sizes()
    first.menu("View", "Appearance", "Dark")
    assert first.panel.pane.chart.theme is theme.DARK
    first.window.close()
    second = launch()
    assert theme.current() is theme.DARK
    assert second.workspace.sizes() == pytest.approx(moved, abs=3) != usual
    second.menu("View", "Reset Layout")
    assert second.workspace.sizes()[0] == usual[0]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_logged_and_shown_and_work_can_be_saved(
    launch, path, data_folder, monkeypatch
):
    user = launch(path)
    user.drag(2, 99)
    monkeypatch.setattr(sys, "excepthook", CrashReporter(user.window).report)
    user.expect(lambda dialog: (press(dialog, "Copy Details"), press(dialog, "Save My Work")))
    QTimer.singleShot(0, lambda: 1 / 0)
    until(lambda: not user.window.isWindowModified())
    pause()
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text()
    assert Jump(2, 99) in load(path).jumps


def test_a_board_that_arrives_under_an_open_dialog_waits_for_it(user):
    def linger(dialog):
        user.window.files.open(["monopoly-us"])
        until(lambda: not user.window.jobs.running)
        press(dialog, "Cancel")
        pause(100)  # the dialog is hidden, but whoever opened it has not carried on yet
        assert user.board == load("classic")

    user.expect(linger)
    user.menu("Board", "Resize")
    assert "Green earns most" in user.headline


def test_recovered_work_does_not_overwrite_a_newer_file_unasked(launch, path, crashed):
    save(load("snakes"), path)
    second = launch(expecting=[answer("Recover")])
    second.expect(answer("Cancel", "Another program has changed"))
    second.keys("Ctrl+S")
    assert load(path) == load("snakes")


def test_pasting_from_an_empty_clipboard_says_so(user):
    QApplication.clipboard().clear()
    user.keys("Ctrl+V")
    assert "no text to paste" in user.status


def test_a_one_line_board_is_pasted_as_a_board_and_notes_keep_their_spaces(user):
    QApplication.clipboard().setText("{1: 38, 16: 6}")
    user.click(2)
    user.expect(answer("Open"))
    user.keys("Ctrl+V")
    user.settle()
    assert user.board.jumps == (Jump(1, 38), Jump(16, 6))
    press(user.window, "Notes")
    field(user.window, "Notes").insertPlainText("1\N{NO-BREAK SPACE}km\nfar")
    assert user.board.notes == "1\N{NO-BREAK SPACE}km\nfar"


def test_a_board_that_is_replaced_is_freed(user):
    old = [
        weakref.ref(part) for part in (user.workspace, user.window.document, user.model.analysis)
    ]
    for example in ("Snakes", "Monopoly, UK"):
        user.new(example)
        user.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [part() is None for part in old] == [True] * 3


def test_reopening_the_open_file_after_saving_it_shows_what_was_saved(launch, path):
    user = launch(path)
    user.drag(2, 99)
    user.expect(answer("Save"))
    user.menu("File", "Open Recent", str(path))
    user.settle()
    user.drag(3, 97)
    user.keys("Ctrl+S")
    assert {Jump(2, 99), Jump(3, 97)} <= set(load(path).jumps)


def test_a_file_that_changes_during_the_prompt_is_opened_as_it_then_is(user, path):
    user.drag(2, 99)
    user.expect(lambda dialog: (save(load("snakes"), path), press(dialog, "Don't Save")))
    user.window.files.open([str(path)])
    user.settle()
    assert user.board == load("snakes")


def test_work_recovered_for_the_file_being_started_with_stays_open(launch, path, crashed):
    second = launch(path, expecting=[answer("Recover")])
    assert second.window.isWindowModified()
    assert "not opened" not in second.status
    second.keys("Ctrl+S")
    assert Jump(2, 99) in load(path).jumps


@pytest.mark.parametrize("choice", ["Recover", "Later"])
def test_recovered_work_goes_before_another_file(launch, tmp_path, crashed, choice):
    save(load("snakes"), other := tmp_path / "other.boardodds")
    second = launch(other, expecting=[answer(choice)])
    assert not second.surprises
    if choice == "Recover":
        assert Jump(2, 99) in second.board.jumps
        assert "other.boardodds was not opened" in second.status
    else:
        assert second.board == load("snakes")


def test_a_name_with_a_dot_gets_its_ending_and_replaces_nothing_unasked(user, tmp_path):
    user.expect(choose(tmp_path / "My board v1.2"), choose(tmp_path / "rep v1.2"))
    user.keys("Ctrl+S")
    user.menu("File", "Export", "Report")
    user.settle()
    user.drag(2, 99)
    user.expect(choose(tmp_path / "My board v1.2"), answer("Cancel", "Replace My board v1.2.b"))
    user.menu("File", "Save As")
    assert load(tmp_path / "My board v1.2.boardodds") == load("classic")
    assert (tmp_path / "rep v1.2.pdf").read_bytes().startswith(b"%PDF")


def wrappers():
    """Those of live objects, and those of widgets, whether Qt has deleted them or not."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    widgets = sum(issubclass(type(each), QWidget) for each in gc.get_objects())
    return len(Shiboken.getAllValidWrappers()), widgets


def test_opening_boards_leaves_no_wrappers_behind(user):
    counts = []
    for _ in range(4):
        for name in ("monopoly-us", "classic"):
            user.show(load(name))
            for tab in "1231":
                user.keys(f"Ctrl+{tab}", "Tab")
            user.settle()
        QTest.keyClicks(field(user.window, "Title"), "abc")  # which Undo merges into one step
        assert "abc" in user.board.name
        user.settle()
        counts.append(wrappers())
    assert all(late <= early for early, late in zip(counts[1], counts[3], strict=True)), counts


@pytest.mark.parametrize("path", [("Board", "Resize"), ("File", "Export", "Worksheet")])
def test_a_dialog_with_fields_that_it_does_not_show_is_freed(user, path):
    dialogs = []
    user.expect(lambda dialog: (dialogs.append(weakref.ref(dialog)), dialog.reject()))
    user.menu(*path)
    user.settle()
    wrappers()
    assert dialogs[0]() is None


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGSEGV", "SIGTERM"])
def test_a_native_crash_is_logged_and_termination_is_prompt(qapp, data_folder, ending):
    number = getattr(signal, ending)
    with subprocess.Popen([sys.executable, "main.py"], cwd=ROOT, env=os.environ) as app:
        try:
            until((data_folder / "errors.log").exists)
            pause(200)
            app.send_signal(number)
            assert app.wait(60) == -number
        finally:
            app.kill()
    assert ("Segmentation" in (data_folder / "errors.log").read_text()) == (ending == "SIGSEGV")
