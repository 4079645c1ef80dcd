"""`run`, copied into a tiny project whose packages come from a folder of wheels."""

import ast
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
SCRIPT = runpy.run_path(str(ROOT / "run"))
INSTALLING = "Installing packages"
PROJECT = """
[project]
dependencies = ["needed"]
[project.optional-dependencies]
test = ["pytest"]
bench = ["rival"]
lint = ["nowhere"]
"""
ECHO = """
import json, os, sys, needed
if __name__ == "__main__":
    threads = os.environ.get("OPENBLAS_NUM_THREADS")
    print(json.dumps({"arguments": sys.argv[1:], "folder": os.getcwd(), "threads": threads}))
    sys.exit(7 if "fail" in sys.argv else 0)
"""
linux = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux lacks displays and libraries"
)


class Project:
    def __init__(self, folder):
        self.root, self.wheels, self.caller = folder / "a b", folder / "wheels", folder / "caller"
        for each in (self.root / "tests/benchmarks", self.wheels, self.caller):
            each.mkdir(parents=True)
        for name in ("run", "run.cmd", "run.command"):
            shutil.copy(ROOT / name, self.root)
        (self.root / "pyproject.toml").write_text(PROJECT)
        (self.root / "main.py").write_text(ECHO)
        (self.root / "tests/benchmarks/speed.py").write_text("import rival" + ECHO)
        for name in ("needed", "later", "rival", "pytest"):
            self._add_wheel(name)

    def _add_wheel(self, name):
        with zipfile.ZipFile(self.wheels / f"{name}-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr(f"{name}/__init__.py", "")
            wheel.writestr(f"{name}/__main__.py", ECHO)
            info = f"{name}-1.dist-info"
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")

    def run(self, *words, through=None, **variables):
        unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "OPENBLAS_NUM_THREADS")
        environment = {name: value for name, value in os.environ.items() if name not in unset}
        environment |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri(), **variables}
        program = [self.root / through] if through else [sys.executable, self.root / "run"]
        return subprocess.run(
            [*program, *words], cwd=self.caller, env=environment, capture_output=True, text=True
        )

    @property
    def site(self):
        return next((self.root / ".venv").rglob("site-packages"))


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("first"))
    return project, project.run("analyze", "two words", "--json")


@pytest.fixture
def project(first_run, tmp_path):
    """Already set up, and then moved."""
    moved = Project(tmp_path)
    old, new = first_run[0].root / ".venv", moved.root / ".venv"
    shutil.copytree(old, new, symlinks=True, copy_function=shutil.copy)  # Wine lacks CopyFile2
    return moved


def test_the_first_run_installs_quietly_and_keeps_arguments_and_folder(first_run):
    project, done = first_run
    assert INSTALLING in done.stderr
    said = json.loads(done.stdout)
    assert said["arguments"] == ["analyze", "two words", "--json"]
    assert project.caller.samefile(said["folder"])
    assert not (project.site / "pytest").exists()


def test_a_later_run_installs_nothing_and_passes_on_the_status(project):
    done = project.run("analyze", "fail")
    assert (done.returncode, done.stderr) == (7, "")


def test_each_task_adds_its_own_extras_once(project):
    said = json.loads(project.run("test", "-k", "dice").stdout)
    assert said["arguments"] == ["-k", "dice"]
    assert project.root.samefile(said["folder"])
    assert not (project.site / "rival").exists()
    assert json.loads(project.run("bench", "speed").stdout)["threads"] == "1"
    assert project.run("test").stderr == project.run("examples").stderr == ""


def test_a_changed_project_is_installed_again(project):
    (project.root / "pyproject.toml").write_text(PROJECT.replace('"needed"', '"needed", "later"'))
    assert project.run("examples").returncode == 0
    assert (project.site / "later").exists()


@pytest.mark.parametrize("lost", ["package", "python"])
def test_a_broken_environment_is_made_anew(project, lost):
    if lost == "package":
        shutil.rmtree(project.site / "needed")
    else:
        (project.root / Path(SCRIPT["PYTHON"]).relative_to(ROOT)).unlink()
    done = project.run("examples")
    assert INSTALLING in done.stderr
    assert json.loads(done.stdout)["arguments"] == ["examples"]


def test_a_failed_install_says_so_and_is_tried_again(project):
    for _ in range(2):
        done = project.run("lint")
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.endswith("could not be installed; pip's message is above.\n")


def test_an_unknown_benchmark_gets_the_list(tmp_path):
    done = Project(tmp_path).run("bench", "sped")
    assert (done.returncode, done.stderr) == (1, "Name a benchmark: speed.\n")


def test_the_file_to_double_click_finds_python_and_passes_everything_on(project):
    script = "run.cmd" if os.name == "nt" else "run.command"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = project.run("analyze", "two words", "fail", through=script, PATH=path)
    assert done.returncode == 7
    said = json.loads(done.stdout)
    assert said["arguments"] == ["analyze", "two words", "fail"]
    assert project.caller.samefile(said["folder"])


@pytest.mark.skipif(os.name != "nt", reason="only Windows has batch files")
def test_a_python_that_is_a_batch_file_will_do(project, tmp_path):
    (tmp_path / "python.bat").write_text(f'@"{sys.executable}" %*\n')
    done = project.run("analyze", "fail", through="run.cmd", PATH=str(tmp_path))
    assert done.returncode == 7


@pytest.mark.skipif(os.name != "nt", reason="only Windows has a Python without a console")
def test_a_double_click_leaves_no_console_open(project):
    script = "import os, sys; os.mkdir(os.path.basename(sys.executable))"
    (project.root / "main.py").write_text(script)
    assert project.run().returncode == 0
    stop = time.monotonic() + 60
    while not (made := list(project.caller.iterdir())) and time.monotonic() < stop:
        time.sleep(0.1)
    assert [each.name for each in made] == ["pythonw.exe"]


@pytest.mark.skipif(os.name == "nt", reason="stands in for a program with a shell script")
@pytest.mark.parametrize(
    ("version", "said"),
    [("13.7.1", "Board Odds needs macOS 14 or later, and this is 13.7.1.\n"), ("14.0", "")],
)
def test_an_old_macos_is_told_so(project, tmp_path, version, said):
    (tmp_path / "sw_vers").write_text(f"#!/bin/sh\necho {version}\n")
    (tmp_path / "sw_vers").chmod(0o755)
    done = project.run("examples", PATH=str(tmp_path))
    assert (done.stderr, bool(done.stdout)) == (said, not said)


@pytest.mark.parametrize(
    ("system", "said"),
    [
        (("linux", "x86_64", 64, "2.34"), ""),
        (("linux", "x86_64", 64, "2.4"), "needs glibc 2.34"),
        (("linux", "x86_64", 64, ""), "another C library"),
        (("linux", "aarch64", 64, "2.36"), "Use Ubuntu 24.04"),
        (("linux", "aarch64", 64, "2.39"), ""),
        (("linux", "riscv64", 64, "2.40"), "this is riscv64"),
        (("win32", "AMD64", 32, ""), "this Python is 32-bit"),
        (("win32", "ARM64", 64, ""), ""),
    ],
)
def test_a_system_without_a_wheel_is_told_what_it_needs(system, said):
    reason = SCRIPT["unsupported"](*system)
    assert said in reason and bool(reason) == bool(said)


@linux
def test_an_old_glibc_is_refused_before_installing(tmp_path):
    project = Project(tmp_path)
    stand_in = "import platform; platform.libc_ver = lambda: ('glibc', '2.31')"
    (tmp_path / "sitecustomize.py").write_text(stand_in)
    done = project.run("examples", PYTHONPATH=str(tmp_path))
    assert done.returncode == 1 and "this system has 2.31" in done.stderr
    assert not (project.root / ".venv").exists()


@linux
@pytest.mark.parametrize("words", [[], ["classic"]])
def test_no_display_points_to_analyze_before_installing(tmp_path, words):
    project = Project(tmp_path)
    done = project.run(*words)
    assert done.returncode == 2
    assert re.fullmatch("There is no display.*python3 run analyze classic\n", done.stderr)
    assert not (project.root / ".venv").exists()


@linux
def test_a_missing_library_is_named_and_holds_up_only_the_window(project, tmp_path):
    plugins = project.site / "PySide6/Qt/plugins/platforms"
    plugins.mkdir(parents=True)
    # Any program will do as a plugin, once it asks for a library that does not exist.
    program = Path(shutil.which("true")).read_bytes()
    (plugins / "libqxcb.so").write_bytes(program.replace(b"libc.so.6\0", b"libQ.so.6\0"))
    tools = tmp_path / "tools"  # with no package manager, so that nothing is installed
    tools.mkdir()
    (tools / "ldd").symlink_to(shutil.which("ldd"))

    assert project.run("bench", "speed", PATH=str(tools)).returncode == 0
    for words in ([], ["bench", "speed"]):
        done = project.run(*words, PATH=str(tools), DISPLAY=":70")
        assert done.returncode == 1
        assert done.stderr.startswith("Qt needs system libraries that are missing: libQ.so.6.\n")
    for words in (["analyze", "classic"], ["--help"], ["export"]):
        assert project.run(*words, PATH=str(tools), DISPLAY=":70").returncode == 0


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libEGL.so.1", "libegl1"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libgthread-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_debian_names(library, package):
    assert SCRIPT["debian_package"](library) == package


def test_it_knows_the_same_commands_as_the_app():
    usage = subprocess.check_output([sys.executable, ROOT / "main.py", "--help"], text=True)
    assert set(re.findall(r"^    (\w+)", usage, re.MULTILINE)) == set(SCRIPT["COMMANDS"].split())


def test_an_old_python_can_parse_it_and_so_reach_the_plain_message():
    tree = ast.parse((ROOT / "run").read_text(), feature_version=(3, 6))
    assert ast.unparse(tree.body[2].test) == "sys.version_info < (3, 11)"
