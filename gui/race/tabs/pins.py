"""Pinning variants of a board, to compare with it."""

from dataclasses import replace
from functools import partial

from msgspec import structs
from PySide6.QtWidgets import QLineEdit, QWidget

from core.files.examples import example, example_names
from core.race.board import RaceBoard
from gui.kit.choosers import choose_to_open
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.dialog import Dialog
from gui.kit.widgets import literal, run_dialog
from gui.race.figures.settings import MOST_PINS, Pin
from gui.race.model import RaceModel


def pin_commands(model: RaceModel, parent: QWidget) -> Entries:
    def examples() -> Entries:
        races = [b for b in map(example, example_names()) if isinstance(b, RaceBoard)]
        return [Command(literal(b.title), partial(_pin_other, model, b)) for b in races]

    pins = model.length.pins
    room = len(pins) < MOST_PINS
    return [
        Command("Pin This Board…", partial(_pin_this, model, parent), enabled=room),
        Submenu("Pin an Example", examples)
        if room
        else Command("Pin an Example", list, enabled=False),
        Command("Pin a File…", partial(_pin_file, model, parent), enabled=room),
        None,
        *(Submenu(literal(pin.name), partial(_for_pin, model, parent, pin)) for pin in pins),
        Command("Unpin All", lambda: model.show_length(pins=()), enabled=bool(pins)),
    ]


def _for_pin(model: RaceModel, parent: QWidget, pin: Pin) -> Entries:
    def put(*new: Pin) -> None:
        pins, index = model.length.pins, model.length.pins.index(pin)
        model.show_length(pins=(*pins[:index], *new, *pins[index + 1 :]))

    def rename() -> None:
        if name := _ask_name(parent, "Rename", pin.name):
            put(replace(pin, name=name))

    restore = partial(model.document.edit, "Go back to a pinned board", lambda _: pin.board)
    return [Command("Rename…", rename), Command("Use This Board", restore), Command("Unpin", put)]


def _ask_name(parent: QWidget, verb: str, name: str) -> str:
    dialog, box = Dialog(parent, f"{verb} a variant", verb), QLineEdit(name, maxLength=40)
    box.setAccessibleName("Name")
    dialog.add_fields(box)
    dialog.say("Its curve stays on the chart while you change the board.")
    return (box.text().strip() or name) if run_dialog(dialog) else ""


def _pin_this(model: RaceModel, parent: QWidget) -> None:
    if name := _ask_name(parent, "Pin", model.variant_name):
        model.pin(Pin(name, model.board))


def _pin_other(model: RaceModel, board: RaceBoard) -> None:
    players = min(model.board.players, board.most_players)
    model.pin(Pin(board.title, structs.replace(board, players=players)))


def _pin_file(model: RaceModel, parent: QWidget) -> None:
    from core.files.imports import Imported, read_files  # loaded late, for a quick start

    def read(found: Imported) -> None:
        if isinstance(found.board, RaceBoard):
            _pin_other(model, found.board)
            model.said.emit(" ".join(found.assumed))
        else:
            model.jobs.failed.emit("Only another race board can be laid over this one.")

    if paths := choose_to_open(parent, "Compare with"):
        model.jobs.once("Reading", lambda: read_files(paths), read)
