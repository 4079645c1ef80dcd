"""What a race gives to take away: a worksheet, and the heat map as a GIF."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from core.race.text.exercises import Exercises, exercises
from core.words import count
from gui.export import animation
from gui.export.drawing import Style
from gui.export.figures import caption
from gui.export.print_dialog import PrintDialog
from gui.kit.choosers import choose_to_save
from gui.kit.commands import Command, Entries
from gui.kit.dialog import Dialog
from gui.kit.widgets import Number, run_dialog
from gui.race.figures.overlays import MOST_TURNS
from gui.race.kind import RACE
from gui.race.model import RaceModel
from gui.race.prints.worksheet import worksheet


def export_commands(model: RaceModel, parent: QWidget) -> Entries:
    if model.board.has_choices:  # both follow one token alone
        return []
    return [
        Command("&Heat Map as a GIF…", partial(save_gif, model, parent)),
        Command("&Worksheet…", partial(print_worksheet, model, parent)),
    ]


def print_worksheet(model: RaceModel, parent: QWidget) -> None:
    def offer(sheet: Exercises) -> None:
        dialog = PrintDialog(parent, "A worksheet", partial(worksheet, sheet))
        dialog.run(model.jobs, f"{sheet.board.title} worksheet")

    model.jobs.once("Setting questions", partial(exercises, model.committed), offer)


class _GifDialog(Dialog):
    def __init__(self, parent: QWidget, same_scale: bool) -> None:
        super().__init__(parent, "The heat map as a GIF", "Save…")
        self.turns = Number("Turns", 0, MOST_TURNS, 0, self._explain)
        self.turns.setSpecialValueText("to suit")
        self.seconds = Number(
            "A turn lasts", 0.02, 60, animation.USUAL_SECONDS, self._explain, 2, 0.1, " s"
        )
        self.pixels = Number(
            "Width", 120, animation.WIDEST, animation.USUAL_WIDTH, step=80, suffix=" px"
        )
        self.same_scale = QCheckBox("One colour scale for all turns")
        self.same_scale.setChecked(same_scale)
        self.add_fields(self.turns, self.seconds, self.pixels, self.same_scale)
        self._explain()

    def _explain(self) -> None:
        frames = self.turns.whole() + 1
        lasts = f"{count(frames, 'frame')}, {frames * self.seconds.value():,.1f} s in all."
        self.say(lasts if frames > 1 else "It runs until three games in four are over.")


def save_gif(model: RaceModel, parent: QWidget) -> None:
    dialog, board, analysis = _GifDialog(parent, model.same_scale), model.board, model.committed
    if not run_dialog(dialog):
        return
    asked = dialog.turns.whole() or None, dialog.same_scale.isChecked(), dialog.seconds.value()
    frames = partial(animation.spreading_frames, RACE, analysis, *asked)
    style, width = Style(caption=caption(RACE, board)), dialog.pixels.whole()
    name = f"{board.title} heat map"
    if path := choose_to_save(parent, "Save an animation", name, {"gif": "Animated GIF"}):
        model.jobs.save(path, lambda: animation.save_gif(frames(), path, style, width))
