"""What the menus offer for a Monopoly board."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.files.boardfile import AnyBoard
from core.files.examples import example
from gui.kit.commands import Command, Entries
from gui.monopoly.dialogs.make_your_own import CARDS, make_your_own
from gui.monopoly.model import MonopolyModel


def board_commands(model: MonopolyModel, parent: QWidget) -> Entries:
    return [
        *square_commands(model),
        None,
        Command("Re&name This Square", partial(model.field_wanted.emit, "Name"), "F2"),
        Command("All Squares and &Groups…", partial(make_your_own, model, parent), "Ctrl+G"),
        Command("&Cards…", partial(make_your_own, model, parent, CARDS), "Ctrl+K"),
    ]


def square_commands(model: MonopolyModel, keys: bool = True) -> Entries:
    return [
        Command("&Insert a Square After This", model.insert_square, "Ctrl+J" if keys else None),
        Command("&Remove This Square (Del)", model.remove_square),
    ]


def tool_commands(model: MonopolyModel, parent: QWidget) -> Entries:
    return [Command("Make your own…", partial(make_your_own, model, parent))]


def new_board(parent: QWidget) -> AnyBoard:
    return replace(example("monopoly-us"), name="", notes="")
