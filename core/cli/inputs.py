"""Reading the board that a command names."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import BoardError
from ..files.disk import protecting, require_unprotected
from ..files.imports import Imported
from ..files.imports.reading import Choices
from ..files.named import find
from .terminal import note, progress_bar


@contextmanager
def board_named(flags: Namespace) -> Iterator[Imported]:
    """Read the board that a command names, and show progress while the command works on it.

    What the import assumed is printed only if the command succeeds, so an error stands alone.
    """
    choices = Choices(
        tuple(flags.columns), flags.squares, flags.encoding, flags.transpose, flags.sheet
    )
    found = find(flags.board, choices)
    game = found.board.game
    for flag, its_game in flags.only_for.items():
        if its_game != game and getattr(flags, flag.dest) is not None:
            raise BoardError(f"{flag.option_strings[0]} does not apply to a {game} board")
    with protecting(_inputs(flags, found)), progress_bar():
        for output in (getattr(flags, "output", None), getattr(flags, "csv", None)):
            if output and getattr(flags, "figure", None) != "all":  # now, before any long work
                require_unprotected(output)
        yield found
    for assumption in found.assumed:
        note(f"assumed: {assumption}")


def _inputs(flags: Namespace, found: Imported) -> list[Path]:
    """The files that a command must leave alone. A board may be saved over its own board file."""
    saves_board = flags.command in ("design", "shorten")
    return [] if saves_board and found.native else [Path(name) for name in flags.board]
