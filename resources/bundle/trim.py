"""What PyInstaller would take along, but the app never uses."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

_UNUSED = {
    "": "_hashlib _ssl ssl "  # OpenSSL, without which hashlib uses digests of its own
    "curses pydoc_data readline sqlite3 tkinter "
    "_pytest pytest hypothesis mypy setuptools pygments rich threadpoolctl",
    "numba.": "cuda pycc testing tests np.ufunc.omppool np.ufunc.tbbpool",
    "PIL.": "_avif _webp _imagingft _imagingtk ImageQt ImageTk",
    "PySide6.": "QtNetwork QtOpenGL QtOpenGLWidgets QtTest QtUiTools",
    "scipy.": "cluster constants datasets differentiate fft fftpack integrate interpolate io "
    "ndimage odr optimize signal spatial special stats",
}
UNUSED_MODULES = [package + name for package, names in _UNUSED.items() for name in names.split()]
STAND_INS = [
    (name, str(Path(__file__).with_name("no_opengl.py")), "PYMODULE")
    for name in ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets")
]

# Every folder of Qt plugins that is kept, and what the names of the kept plugins match.
_PLUGINS = {
    "iconengines": "svg",
    "imageformats": "svg",
    "platforminputcontexts": "compose|ibus",
    "platforms": "xcb|wayland|windows|cocoa|offscreen",
    "platformthemes": "xdgdesktopportal",
    "printsupport": "",
    "styles": "",
    "wayland-decoration-client": "",
    "wayland-shell-integration": "xdg-shell",
}
_UNUSED_FILES = re.compile(
    r"/translations/|opengl32sw|Qt6?(Network|Pdf|Qml|Quick|VirtualKeyboard)|/peegee/"
    # A Linux desktop has these, and its drivers, fonts and printers are set up for its own copies.
    r"|^lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb|g(lib|thread)-2\.0|dbus-1|cups)\.so"
)
# No other file links to these: Python, Qt's plugins, and the compiler that numba uses.
_LOADED_BY_NAME = re.compile("^libpython|/plugins/|libllvmlite")


class Entry(NamedTuple):
    """A row of PyInstaller's tables. The source of a link is its target within the bundle."""

    name: str
    source: str
    kind: str


def needed(rows: Iterable[tuple[str, str, str]]) -> list[Entry]:
    entries = [Entry(*row) for row in rows if _wanted(Path(row[0]).as_posix())]
    if sys.platform == "linux":
        linked = _linked(entries)
        entries = [each for each in entries if each.kind != "BINARY" or each in linked]
    places = {place for each in entries for place in (Path(each.name), *Path(each.name).parents)}
    return [
        each
        for each in entries
        if each.kind != "SYMLINK"
        or ".framework" in each.name  # its links lead through other links
        or Path(each.name).parent / each.source in places
    ]


def shrunk(entries: Iterable[Entry], scratch: Path) -> Iterator[Entry]:
    """On Linux, each library once and without its symbols."""
    first: dict[tuple[str, int], Entry] = {}
    for entry in entries:
        if sys.platform != "linux" or entry.kind not in ("BINARY", "EXTENSION"):
            yield entry
            continue
        name = Path(entry.name)
        twin = first.setdefault((name.name, crc32(Path(entry.source).read_bytes())), entry)
        if twin is entry:
            yield _stripped(entry, scratch / name)
        else:
            yield Entry(entry.name, os.path.relpath(twin.name, name.parent), "SYMLINK")


def _stripped(entry: Entry, copy: Path) -> Entry:
    """`strip` corrupts some of the libraries that come in wheels, so the loader has a say."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    for command in (
        ["strip", "--strip-unneeded", "-o", str(copy), entry.source],
        ["ldd", str(copy)],
    ):
        if subprocess.run(command, capture_output=True).returncode:
            copy.unlink(missing_ok=True)  # or the check of a library that needs it would fail
            return entry
    return entry._replace(source=str(copy))


def _wanted(name: str) -> bool:
    if plugin := re.search("^PySide6/.*plugins/([^/]+)/(.+)", name):
        return plugin[1] in _PLUGINS and bool(re.search(_PLUGINS[plugin[1]], plugin[2]))
    return not _UNUSED_FILES.search(name)


def _linked(entries: list[Entry]) -> set[Entry]:
    """The modules and plugins, and the libraries that they load, directly or not."""
    libraries = [each for each in entries if each.kind == "BINARY"]
    found = {each for each in entries if each.kind == "EXTENSION"}
    found |= {each for each in libraries if _LOADED_BY_NAME.search(each.name)}
    waiting = list(found)
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop().source], text=True)
        names = re.findall(r"NEEDED\s+(\S+)", headers)
        more = {each for each in libraries if Path(each.name).name in names} - found
        found |= more
        waiting += more
    return found
