"""The board that a command or another program names: an example, or files."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ..errors import BoardError, require
from .examples import example, example_names, is_example
from .imports import GUESSED, Draft, File, Imported
from .imports.reading import Choices


def find(names: Sequence[str | PathLike[str]], choices: Choices = GUESSED) -> Imported:
    """An example, a file, or several files that make one board."""
    if len(names) == 1 and is_example(names[0]):
        found = Imported(example(str(names[0])), native=True)
    else:
        found = Draft([file_named(name) for name in names], choices).finished()
    is_plain = choices._replace(encoding=None) == GUESSED
    flags = "--columns, --sheet, --squares and --transpose"
    require(is_plain or not found.native, f"{flags} are for tables")
    return found


def file_named(name: str | PathLike[str]) -> File:
    path = Path(name)
    if not path.suffix and len(path.parts) == 1 and not path.exists():
        require(not is_example(name), f"The example {str(name)!r} is a whole board by itself")
        raise BoardError(
            f"There is no file or example named {str(name)!r}; "
            f"the examples are {', '.join(example_names())}"
        )
    return File.at(path)
