"""The wheel, built from a copy of the checkout and used elsewhere; and the bundle's notices."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest

from resources.bundle import notices

ROOT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]


@pytest.fixture(scope="module")
def shipped():
    """The tracked files that an installed copy needs."""
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("only git knows which files are the project's")
    wanted = ["main.py", "core", "gui", "resources", ":!resources/bundle"]
    listing = subprocess.check_output(["git", "ls-files", "-z", *wanted], cwd=ROOT, text=True)
    return {name for name in listing.split("\0") if (ROOT / name).is_file()}


@pytest.fixture(scope="module")
def wheel(shipped, tmp_path_factory):
    source, built = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    leave = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "venv")
    shutil.copytree(ROOT, source, ignore=leave, dirs_exist_ok=True)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([*PIP, "wheel", *offline, "--wheel-dir", built, source], check=True)
    return next(built.glob("*.whl"))


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([*PIP, "install", "--no-index", "--no-deps", "-t", folder, wheel], check=True)
    return folder


@pytest.fixture
def elsewhere(site, tmp_path):
    environment = os.environ | {"PYTHONPATH": str(site)}
    return lambda *command: subprocess.check_output(
        command, cwd=tmp_path, env=environment, text=True
    )


@pytest.fixture
def command(site):
    return next(site.glob("*/boardodds.exe" if os.name == "nt" else "bin/boardodds"))


def names(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def test_the_wheel_lacks_no_source_or_resource(wheel, shipped):
    assert {"main.py", "resources/boards/classic.boardodds"} <= shipped
    assert {f"boardodds/{name}" for name in shipped} - names(wheel) == set()


def test_the_wheel_adds_only_our_name_to_site_packages(wheel):
    tops = {name.split("/")[0] for name in names(wheel)}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"boardodds"}
    inside = {name.split("/")[1] for name in names(wheel) if name.startswith("boardodds/")}
    assert inside == {"main.py", "core", "gui", "resources"}


def test_the_library_solves_both_games_without_qt(elsewhere, site):
    script = """
import sys
sys.modules.update(PySide6=None, shiboken6=None, pyqtgraph=None)  # importing them now fails
from boardodds.core import analyze, load
analyze(load("monopoly-simple"))
print(round(analyze(load("classic")).turns.mean, 4), sys.modules["boardodds.core"].__file__)
"""
    mean, source = elsewhere(sys.executable, "-c", script).strip().split(" ", 1)
    assert mean == "39.5984"
    assert Path(source).is_relative_to(site)


def test_the_command_analyzes(elsewhere, command):
    assert json.loads(elsewhere(command, "analyze", "classic", "--json"))["squares"] == 100


def test_the_command_plays_and_keeps_no_machine_code_in_its_own_folder(elsewhere, command, site):
    played = elsewhere(command, "simulate", "monopoly-us", "--rolls", "1000", "--json")
    assert json.loads(played)["rolls"] == 1000
    assert not list(site.rglob("*.nb[ci]"))


def test_there_is_a_command_that_needs_no_console(site):
    (ours,) = distributions(name="boardodds", path=[str(site)])
    groups = {entry.group: entry.value for entry in ours.entry_points}
    assert groups["gui_scripts"] == groups["console_scripts"]


def test_the_command_draws(elsewhere, command, tmp_path):
    elsewhere(command, "export", "classic", "board", "--width", "300", "-o", "board.png")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")


def test_notices_pass_over_our_own_record_and_find_the_licence_of_condas_python(
    tmp_path, monkeypatch
):
    record = tmp_path / "boardodds.egg-info"
    record.mkdir()
    (record / "PKG-INFO").write_text("Metadata-Version: 2.1\nName: boardodds\nVersion: 1\n")
    (record / "SOURCES.txt").write_text("main.py\n")
    (tmp_path / "main.py").touch()
    (tmp_path / "LICENSE_PYTHON.txt").write_text("The terms of conda's Python")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    text = notices.notices([str(tmp_path / "main.py")])
    assert "The terms of conda's Python" in text
    assert notices.MISSING not in text
