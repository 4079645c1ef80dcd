"""The licence notices of whatever went into the bundle, found from the files themselves."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from core.about import NAME, RESOURCES, VERSION

MISSING = "NO NOTICE WAS FOUND. Add it before passing this app on."
_KEPT = Path(__file__).parent / "licences"
_QT = ("pyside6_essentials", "shiboken6")  # their wheels carry no licence text
_LICENCE = re.compile("licen[cs]e|copying|copyright|notice", re.IGNORECASE)


def notices(sources: Iterable[str]) -> str:
    paths = {Path(source).resolve() for source in sources}
    parts = {
        f"Python {platform.python_version()}": _python(),
        "The Inter typeface": _read(RESOURCES / "fonts/OFL.txt"),
        "Material Design Icons": _read(RESOURCES / "icons/LICENSE.txt"),
        "Qt": _read(*(_KEPT / f"{name}.txt" for name in ("Qt", "LGPL-3.0", "GPL-3.0", "ICU"))),
    }
    for package in sorted(distributions(), key=lambda each: each.name.lower()):
        if package.name == "boardodds":  # `pip install .` leaves its record in the checkout
            continue
        own = {Path(str(file.locate())).resolve() for file in package.files or []}
        if own & paths or package.name == "pyinstaller":  # whose loader starts the app
            parts[f"{package.name} {package.version}"] = _package(package)
        paths -= own
    if sys.platform == "linux":
        parts |= _system(path for path in paths if re.match(r"lib(?!python).*\.so", path.name))
    for title, text in parts.items():
        if not text:  # a bundle for one's own use is still worth having
            print(f"Found no licence notice for {title}.", file=sys.stderr)
            parts[title] = MISSING
    rule = "=" * 79
    return "\n".join(
        [
            f"{NAME} {VERSION} contains the following, each under its own licence.\n",
            *(f"  {title}" for title in parts),
            *(f"\n{rule}\n{title}\n{rule}\n\n{text}" for title, text in parts.items()),
        ]
    )


def _python() -> str:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    names = ("LICENSE.txt", "LICENSE_PYTHON.txt")  # the second is conda's
    return _read(*(Path(folder, name) for folder in folders for name in names))


def _package(package: Distribution) -> str:
    if package.name.lower().replace("-", "_") in _QT:
        return "See Qt, above."
    files = [Path(str(file.locate())) for file in package.files or [] if ".dist-info" in str(file)]
    texts = _read(*(file for file in files if _LICENCE.search(file.name)))
    crates = [line for file in files if file.match("*.cyclonedx.json") for line in _crates(file)]
    return "\n".join([texts, "Compiled into it:", *crates]) if texts and crates else texts


def _crates(bill: Path) -> Iterator[str]:
    for part in json.loads(bill.read_bytes()).get("components", []):
        terms = ", ".join(each.get("expression", "") for each in part.get("licenses", []))
        yield f"  {part['name']} {part.get('version', '')} ({terms}) {part.get('author', '')}"


def _system(libraries: Iterable[Path]) -> dict[str, str]:
    parts: dict[str, str] = {}
    for library in sorted(libraries):
        package, files = _owner(library)
        parts[f"{package} (system library)"] = _read(*files)
    # Debian's notices refer to these rather than repeat them.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", "".join(parts.values()))
    return parts | {path.name: _read(path) for path in sorted(map(Path, cited)) if path.is_file()}


def _owner(library: Path) -> tuple[str, list[Path]]:
    """The system package that a library came from, and that package's licence files."""
    # Where /lib is a link to /usr/lib, dpkg may know the file by either name.
    if found := _lines("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"):
        package = found[-1].partition(":")[0]
        return package, [Path("/usr/share/doc", package, "copyright")]
    if found := _lines("rpm", "--query", "--file", str(library)):
        return found[0], [Path(name) for name in _lines("rpm", "-q", "--licensefiles", found[0])]
    return library.name, []


def _lines(*command: str) -> list[str]:
    if not shutil.which(command[0]):
        return []
    done = subprocess.run(command, capture_output=True, text=True)
    return [] if done.returncode else done.stdout.splitlines()


def _read(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8", "replace") for path in paths if path.is_file())
