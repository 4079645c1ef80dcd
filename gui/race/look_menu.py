"""The one menu for how a race board looks: its look, its shape, its size and its photo."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.race.board import Shape
from core.race.drawing import edits
from core.race.drawing.bends import tidied
from core.race.drawing.shapes import arms_of
from gui.kit.commands import Command, Entries
from gui.kit.widgets import run_dialog
from gui.race.art.looks import LOOKS
from gui.race.dialogs.board import SHAPES, SizeDialog
from gui.race.model import RaceModel

_FADES = {0.25: "Strong Photo", 0.6: "Faded Photo", 0.85: "Faint Photo"}


def look_commands(model: RaceModel, parent: QWidget) -> Entries:
    board, edit = model.board, model.document.edit

    def setting(key: str, value: object, text: str) -> Command:
        change = partial(edit, f"Change {key}", partial(replace, **{key: value}))
        return Command(text, change, checked=getattr(board, key) == value)

    def reshape(shape: Shape) -> None:
        edit("Change shape", partial(edits.with_shape, shape=shape))
        if shape == "path":
            model.palette.take_path(branching=False)

    drawn = "trail" if board.next and board.shape != "path" else board.shape
    shapes = [
        Command(text, partial(reshape, shape), checked=shape == drawn)
        for shape, text in SHAPES.items()
        if not board.next or shape in ("trail", "path")  # only these have room for branches
    ]
    photo: Entries = [
        None,
        *(setting("fade", fade, text) for fade, text in _FADES.items()),
        Command("Remove the Photo", partial(edit, "Remove the photo", edits.without_picture)),
    ]
    return [
        *(setting("look", name, look.name) for name, look in LOOKS.items()),
        None,
        *(() if arms_of(board) else shapes),
        Command("Resize…", partial(resize, model, parent)),
        *([Command("Tidy the Jumps", partial(tidy, model))] if board.jumps else ()),
        *(photo if board.picture else ()),
    ]


def tidy(model: RaceModel) -> None:
    if model.board.bends:
        model.document.edit("Tidy the jumps", tidied)
    else:
        model.said.emit("The jumps are tidy already.")


def resize(model: RaceModel, parent: QWidget) -> None:
    dialog = SizeDialog(parent, model.board)
    if run_dialog(dialog):
        model.document.edit("Resize board", lambda _: dialog.board)
