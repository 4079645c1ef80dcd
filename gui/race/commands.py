"""What the menus offer for a race board."""

from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from core.race import edits
from core.race.board import Again, Miss, RaceBoard
from core.race.describe import noun
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.widgets import run_dialog
from gui.race.dialogs import JumpDialog, SizeDialog
from gui.race.model import RaceModel


def board_commands(model: RaceModel, parent: QWidget) -> Entries:
    selection = model.selection
    return [
        Command("&Add Ladder or Chute…", partial(ask_for_jump, model, parent), "Ctrl+J"),
        Command("&Write on This Square", lambda: model.field_wanted.emit("Text"), "F2"),
        Command("&Flip", selection.flip, "Ctrl+Shift+F"),
        Command("&Lock or Unlock", selection.toggle_lock, "Ctrl+L"),
        Command("&Delete (Del)", selection.delete),
        Command("&Select All Jumps", lambda: selection.select(model.board.jumps), "Ctrl+A"),
        None,
        Command("&Resize…", partial(_resize, model, parent), "Ctrl+R"),
        Command("D&esign…", partial(design, model, parent), "Ctrl+D"),
        None,
        Command("&Pin to Compare", model.pin, "Ctrl+K"),
        Command("Send Pawns &Home", lambda: model.place_pawns(None)),
    ]


def tool_commands(model: RaceModel, parent: QWidget) -> Entries:
    return []


def commands_on(model: RaceModel, parent: QWidget, square: int | None) -> Entries:
    entries: list[Command | Submenu | None] = []
    if jumps := model.selection.jumps:
        lock = "Unlock" if all(jump.locked for jump in jumps) else "Lock"
        entries += [
            Command("Flip", model.selection.flip),
            Command(lock, model.selection.toggle_lock),
            Command("Delete", model.selection.delete),
            None,
        ]
    if square is not None and square < model.board.squares:
        seats = range(model.board.players)
        pawns = [
            Command(f"Player {seat + 1}", partial(model.place_pawn, seat, square)) for seat in seats
        ]
        entries += [Submenu("Put a Pawn Here", lambda: pawns)]
    if square and square < model.board.squares:
        now = model.board.special_on(square)
        entries += [
            Command(f"Add a Jump from {square}…", partial(ask_for_jump, model, parent, square))
        ]
        entries.append(Command("Paste as Text from Here", partial(_paste_words, model, square)))
        for text, kind in (("Miss a Turn", Miss), ("Roll Again", Again)):
            special = None if isinstance(now, kind) else kind(square)
            change = partial(edits.with_special, square=square, special=special)
            entries.append(
                Command(
                    text,
                    partial(model.document.edit, f"Change square {square}", change),
                    checked=special is None,
                )
            )
    return entries


def ask_for_jump(model: RaceModel, parent: QWidget, square: int | None = None) -> None:
    dialog = JumpDialog(parent, model.board, square or model.selection.square or 2)
    if run_dialog(dialog):
        jump = dialog.jump
        name = f"Add {noun(model.board, jump.is_ladder)} from {jump.source} to {jump.to}"
        model.document.edit(name, lambda board: edits.with_jumps(board, new=[jump]))
        model.selection.select([jump])


def design(model: RaceModel, parent: QWidget) -> None:
    from gui.race.design import DesignDialog  # loaded late, for a quick start

    dialog = DesignDialog(parent, model.board, model.jobs)
    if run_dialog(dialog) and (best := dialog.best):
        model.document.edit("Design", lambda _: best.board)


def _paste_words(model: RaceModel, square: int) -> None:
    """For text such as sums, which a plain paste would read as jumps."""
    model.selection.select([], square)
    model.paste(QApplication.clipboard().text())


def _resize(model: RaceModel, parent: QWidget) -> None:
    dialog = SizeDialog(parent, "Resize the board", "Resize", model.board)
    if run_dialog(dialog):
        model.document.edit("Resize board", lambda _: dialog.board)


def new_board(parent: QWidget) -> RaceBoard | None:
    dialog = SizeDialog(parent, "New race board", "Create", RaceBoard(squares=100))
    return dialog.board if run_dialog(dialog) else None
