"""Exports by name, for the command line and for Save All Figures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from core.errors import BoardError
from core.files.disk import require_unprotected, write_bytes
from core.files.tables import save_csv
from core.progress import stage
from core.words import one_line
from gui.export.drawing import Drawing, Picture
from gui.export.formats import STILLS, ending, save_still
from gui.export.game_kind import GameKind
from gui.model.figure import Figure

KINDS = STILLS | {"csv": "CSV table"}
TEXTS = {"tex": "LaTeX document", "py": "numpy", "r": "R", "txt": "Plain numbers"}


def kinds_for(picture: Picture) -> dict[str, str]:
    texts = picture.texts if isinstance(picture, Figure) else ()
    return KINDS | {kind: TEXTS[kind] for kind in texts}


def caption(game: GameKind, board: Any) -> str:
    words = f"Board: {board.title}. Rules: {game.summary(board)}."
    if house_rules := "; ".join(rule.words for rule in board.house_rules):
        words += f" House rules among them: {one_line(house_rules, 200)}."
    return words


def save_picture(picture: Picture, drawing: Drawing, path: Path, width: int | None = None) -> None:
    if ending(path, kinds_for(picture)) in STILLS:
        save_still(drawing, path, width)
    else:
        save_text(picture, path)


def save_text(picture: Picture, path: Path) -> None:
    kind = ending(path, kinds_for(picture))
    if isinstance(picture, Figure) and kind in picture.texts:
        write_bytes(path, picture.texts[kind]().encode())
    else:
        save_csv(path, picture.table.cells())


def every_picture(game: GameKind, analysis: Any) -> tuple[dict[str, Picture], list[str]]:
    """The pictures that this board has, and why it lacks the others."""
    pictures, missing = {}, []
    names = game.pictures_of(analysis.board)
    for index, name in enumerate(names):
        with stage(index, len(names)):
            try:
                pictures[name] = game.picture(name, analysis)
            except BoardError as error:
                missing.append(f"No {name}: {error}")
    return pictures, missing


def path_for(name: str, pattern: Path) -> Path:
    """`odds.png` gives `odds-length.png`."""
    return pattern.with_stem(f"{pattern.stem}-{name}")


def save_all(
    drawn: Sequence[tuple[str, Picture, Drawing]], pattern: Path, width: int | None = None
) -> None:
    for name, _, _ in drawn:  # a refusal must come before the first file is written
        require_unprotected(path_for(name, pattern))
    for index, (name, picture, drawing) in enumerate(drawn):
        with stage(index, len(drawn)):
            save_picture(picture, drawing, path_for(name, pattern), width)
