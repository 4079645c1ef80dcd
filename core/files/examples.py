"""The boards that come with the product."""

from os import PathLike
from pathlib import Path

from ..about import RESOURCES
from .boardfile import SUFFIX, AnyBoard, loads

_FOLDER = RESOURCES / "boards"


def example_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob(f"*{SUFFIX}"))


def example(name: str) -> AnyBoard:
    return loads((_FOLDER / f"{name}{SUFFIX}").read_text(encoding="utf-8"))


def is_example(board: str | PathLike[str]) -> bool:
    return board in example_names() and not Path(board).is_file()
