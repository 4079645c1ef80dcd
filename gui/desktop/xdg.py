"""The launcher, icon and file type on Linux, as the freedesktop.org specifications lay them out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from core.about import NAME, RESOURCES
from core.errors import require
from core.files.disk import read_bytes, write_bytes

MIME_TYPE = "application/x-boardodds"
ENTRY = "boardodds.desktop"

_FILE_TYPE = f"""\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{MIME_TYPE}">
    <comment>{NAME} board</comment>
    <sub-class-of type="application/json"/>
    <icon name="boardodds"/>
    <glob pattern="*.boardodds"/>
  </mime-type>
</mime-info>
"""


def register(command: list[str]) -> str:
    data = _folder("XDG_DATA_HOME", ".local/share")
    choices = _folder("XDG_CONFIG_HOME", ".config") / "mimeapps.list"
    _write(data / "icons/hicolor/scalable/apps/boardodds.svg", _read(RESOURCES / "icon.svg"))
    os.utime(data / "icons/hicolor")  # tells running programs that their icon cache is stale
    _write(data / "applications" / ENTRY, desktop_entry(command))
    _write(data / "mime/packages/boardodds.xml", _FILE_TYPE)
    _write(choices, _with_us_as_default(_read(choices) if choices.exists() else ""))
    _refresh("update-desktop-database", data / "applications")  # only feeds "Open With" lists
    if not shutil.which("update-mime-database"):
        return (
            f"{NAME} is now among your applications; to open .boardodds files by double-click, "
            "install the package shared-mime-info and do this again."
        )
    complaint = _refresh("update-mime-database", data / "mime")
    require(not complaint, f"Could not register the file type: {complaint}")
    return f"{NAME} is now among your applications, and opens .boardodds files by double-click."


def desktop_entry(command: list[str]) -> str:
    if re.search("[%=]", command[0]):
        # A program's path may hold no "=", and GLib looks for it before turning "%%" into "%".
        command = ["/bin/sh", "-c", 'exec "$0" "$@"', *command]
    return f"""\
[Desktop Entry]
Type=Application
Name={NAME}
Comment=Exact odds for race games and Monopoly
Exec={" ".join(map(_quoted, command))} %f
Icon=boardodds
Terminal=false
Categories=Education;Math;
MimeType={MIME_TYPE};
StartupWMClass={NAME}
"""


def _quoted(word: str) -> str:
    """Escaped twice: as an argument, and then as any value in a desktop entry."""
    if not re.fullmatch(r"[\w/.+-]+", word):  # xdg-open's fallback cannot read quotes
        word = '"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"'
    return word.translate(
        str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "%": "%%"})
    )


def _with_us_as_default(choices: str) -> str:
    """Edited line by line, since a parser would drop the user's comments."""
    heading, ours = "[Default Applications]", f"{MIME_TYPE}={ENTRY};"
    lines, section = [], ""
    for line in choices.splitlines():
        section = line.strip() if line.startswith("[") else section
        if section != heading or line.partition("=")[0].strip() != MIME_TYPE:
            lines.append(line)
        if line.strip() == heading:
            lines.append(ours)
    if heading not in map(str.strip, lines):
        lines += [heading, ours]
    return "\n".join(lines) + "\n"


def _refresh(tool: str, folder: Path) -> str:
    """Rebuilds one of the desktop's indexes. Returns what went wrong, if anything."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # the system's programs must not load the bundle's libraries
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        done = subprocess.run([tool, folder], env=environment, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    said = " ".join(done.stderr.decode(errors="replace").split())
    return f"{tool} failed. {said}".strip() if done.returncode else ""


def _folder(variable: str, usual: str) -> Path:
    chosen = Path(os.environ.get(variable, ""))
    return chosen if chosen.is_absolute() else Path.home() / usual


def _read(path: Path) -> str:
    return read_bytes(path).decode(errors="surrogateescape")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, text.encode(errors="surrogateescape"))
