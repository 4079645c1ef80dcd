"""The launcher, icon and file type, on real files in a scratch home."""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import Image

from core.about import NAME, RESOURCES, VERSION
from core.errors import BoardError
from gui.desktop import association, windows, xdg
from gui.desktop.icon import save_icon

linux = pytest.mark.skipif(sys.platform != "linux", reason="XDG folders are Linux's")
desktop = pytest.mark.skipif(
    not (shutil.which("gio") and shutil.which("update-mime-database")),
    reason="needs gio and shared-mime-info",
)
OURS = "application/x-boardodds=boardodds.desktop;"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path


def gio(*words):
    alone = {"LC_ALL": "C.UTF-8", "GIO_USE_VFS": "local", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    return subprocess.check_output(["gio", *words], env=os.environ | alone, text=True, timeout=60)


def test_the_command_starts_this_app_from_any_folder(home):
    command = [*association.launch_command(), "--version"]
    assert subprocess.check_output(command, cwd=home, text=True) == f"{NAME} {VERSION}\n"


@linux
@desktop
def test_the_desktop_learns_the_type_and_who_opens_it(home):
    board = shutil.copy(RESOURCES / "boards/classic.boardodds", home)
    assert association.register().endswith("opens .boardodds files by double-click.")
    assert "content-type: application/x-boardodds" in gio("info", board)
    assert gio("mime", xdg.MIME_TYPE).splitlines()[0].endswith(": boardodds.desktop")
    icon = home / "data/icons/hicolor/scalable/apps/boardodds.svg"
    assert icon.read_bytes() == (RESOURCES / "icon.svg").read_bytes()


@linux
@desktop
@pytest.mark.parametrize("name", ["plain", "two words", "100%f", "a=b", "é \"$HOME\" `x` \\ 'q'\t"])
def test_opening_a_file_starts_the_program_wherever_it_lies(home, name):
    program, heard = home / name / "python", home / "heard.json"
    program.parent.mkdir()
    program.symlink_to(sys.executable)
    script = program.with_name("main.py")
    script.write_text(
        "import json, os, pathlib, sys\n"
        "part = pathlib.Path.home() / 'part'\n"
        "part.write_text(json.dumps(sys.argv))\n"
        "part.rename(part.with_name('heard.json'))\n"
    )
    board = shutil.copy(RESOURCES / "boards/classic.boardodds", home / "my 5% board.boardodds")
    xdg.register([str(program), str(script)])
    gio("open", board)
    limit = time.monotonic() + 60
    while not heard.exists() and time.monotonic() < limit:
        time.sleep(0.02)
    assert json.loads(heard.read_text()) == [str(script), str(board)]


@linux
def test_other_choices_are_kept_and_registering_twice_changes_nothing(home):
    choices = home / "config/mimeapps.list"
    choices.parent.mkdir()
    before = (
        "# mine\n[Default Applications]\n{}\ntext/plain=ed.desktop\n\n"
        "[Added Associations]\napplication/x-boardodds=ed.desktop;\n"
    )
    choices.write_text(before.format("application/x-boardodds = ed.desktop"))
    for _ in range(2):
        association.register()
        assert choices.read_text() == before.format(OURS)


@linux
@pytest.mark.parametrize("unusable", ["", "relative"])
def test_the_usual_folders_stand_in_for_unusable_settings(home, monkeypatch, unusable):
    monkeypatch.setenv("XDG_DATA_HOME", unusable)
    monkeypatch.setenv("XDG_CONFIG_HOME", unusable)
    association.register()
    assert (home / ".local/share/applications/boardodds.desktop").exists()
    assert (home / ".config/mimeapps.list").read_text() == f"[Default Applications]\n{OURS}\n"


@linux
def test_a_folder_that_cannot_be_written_is_named(home):
    (home / "data").write_text("a file in the way")
    with pytest.raises(BoardError, match="Not a directory") as raised:
        association.register()
    assert str(home / "data") in str(raised.value)


@linux
def test_without_the_desktop_tools_it_says_what_is_left_to_do(home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert "install the package shared-mime-info" in association.register()
    assert (home / "data/applications/boardodds.desktop").exists()


@linux
@desktop
def test_a_failure_to_index_the_type_is_an_error(home):
    (home / "data/mime/globs2/in the way").mkdir(parents=True)
    with pytest.raises(BoardError, match=r"update-mime-database failed.*globs2"):
        association.register()


def test_the_windows_keys_lead_from_the_ending_to_a_quoted_command():
    keys = windows.classes([r"C:\My 100%\boardodds.exe"], "icon.ico")
    command = keys[keys[".boardodds"] + r"\shell\open\command"]
    assert command == r'"C:\My 100%%\boardodds.exe" "%1"'


@pytest.mark.parametrize(("name", "side"), [("icon.ico", 256), ("icon.icns", 1024)])
def test_the_other_icons_are_drawn_from_the_svg(home, name, side):
    save_icon(home / name)
    with Image.open(home / name) as icon:
        pixels = icon.convert("RGBA")
    assert pixels.size == (side, side)
    assert pixels.getpixel((0, 0))[3] == 0
    assert pixels.getpixel((side // 2, side // 2))[3] == 255
