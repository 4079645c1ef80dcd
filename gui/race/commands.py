"""What the menus offer for a race board."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QApplication, QWidget

from core.race.board import RaceBoard, edits
from core.race.drawing.branches import branches_at, without_branch
from core.race.text.describe import noun
from gui.kit.colours import PAINTS
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.widgets import run_dialog
from gui.race.dialogs.board import JumpDialog, SizeDialog
from gui.race.look_menu import look_commands, resize
from gui.race.model import RaceModel
from gui.race.model.palette import Brush
from gui.race.tools import TOOLS
from gui.race.tools.brushes import painted
from gui.race.tools.options import EFFECTS, choose_icon


def board_commands(model: RaceModel, parent: QWidget) -> Entries:
    selection, palette = model.selection, model.palette
    designing = Command("D&esign…", partial(design, model, parent), "Ctrl+D").action(parent)
    designing.setVisible(not model.board.has_choices)
    model.changed.connect(lambda: designing.setVisible(not model.board.has_choices))
    return [
        Command("&Add Ladder or Chute…", partial(ask_for_jump, model, parent), "Ctrl+J"),
        Command("&Write on This Square", lambda: model.field_wanted.emit("Text"), "F2"),
        Command("&Flip", selection.flip, "Ctrl+Shift+F"),
        Command("&Lock or Unlock", selection.toggle_lock, "Ctrl+L"),
        Command("&Delete (Del)", selection.delete),
        None,
        Submenu(
            "&Tool",
            lambda: [
                Command(tool.title, partial(palette.take, name), checked=name == palette.tool)
                for name, tool in TOOLS.items()
            ],
        ),
        Submenu("L&ook", partial(look_commands, model, parent)),
        Command("&Resize…", partial(resize, model, parent), "Ctrl+R"),
        designing,
        None,
        Command("&Pin to Compare", model.pin, "Ctrl+K"),
        Command("Send Pawns &Home", model.new_game),
    ]


def tool_commands(model: RaceModel, parent: QWidget) -> Entries:
    """The palette. Its letters are the board's own keys, so that they can be typed elsewhere."""
    palette, group = model.palette, QActionGroup(parent)
    actions = {}
    for name, tool in TOOLS.items():
        take = Command(
            tool.title, partial(palette.take, name), checked=name == palette.tool, icon=name
        )
        actions[name] = group.addAction(take.action(group))
        actions[name].setToolTip(f"{tool.title} ({chr(tool.key)})")
    palette.changed.connect(lambda: actions[palette.tool].setChecked(True))
    return [*actions.values(), None, Submenu("Look", partial(look_commands, model, parent))]


def commands_on(model: RaceModel, parent: QWidget, square: int | None) -> Entries:
    """For a right click: what suits the thing under it. During play, only pawns can be moved."""
    if model.moves.in_play:
        return [] if square is None else _putting_pawns(model, square)
    jumps = _on_jumps(model) if model.selection.jumps else []
    if square is None:
        return jumps or look_commands(model, parent)
    pawns = _on_pawns(model, square)
    squares = _on_square(model, parent, square) if square else []
    squares = [*squares, *_on_branches(model, square)]
    groups = jumps, squares, pawns
    return [entry for group in groups if group for entry in (None, *group)][1:]


def _on_jumps(model: RaceModel) -> Entries:
    selection = model.selection
    lock = "Unlock" if all(jump.locked for jump in selection.jumps) else "Lock"
    return [
        Command("Flip", selection.flip),
        Command(lock, selection.toggle_lock),
        Command("Delete", selection.delete),
    ]


def _on_branches(model: RaceModel, square: int) -> Entries:
    def remove(fork: int, way: int) -> None:
        model.document.edit("Remove a branch", lambda board: without_branch(board, fork, way))

    return [
        Command(f"Remove the Way from {fork or 'the Start'} to {way}", partial(remove, fork, way))
        for fork, way in branches_at(model.board, square)
    ]


def _on_pawns(model: RaceModel, square: int) -> Entries:
    home = [Command("Send Pawns Home", model.new_game)] if model.pawns_placed else []
    return [*_putting_pawns(model, square), *home]


def _putting_pawns(model: RaceModel, square: int) -> Entries:
    """Not on a ring, where each seat has its own number for a square. Pawns are dragged there."""
    if square >= model.board.squares or model.board.ring:
        return []
    seats = range(model.board.players)
    put = [Command(f"Player {seat + 1}", partial(model.place_pawn, seat, square)) for seat in seats]
    return [Submenu("Put a Pawn Here", lambda: put)]


def _on_square(model: RaceModel, parent: QWidget, square: int) -> Entries:
    board, special = model.board, model.board.special_on(square)
    edit = partial(model.document.edit, f"Change square {square}")

    def paint(brush: Brush) -> None:
        edit(lambda board: painted(board, [square], brush))

    def choose() -> None:
        if icon := choose_icon(parent):
            paint(Brush(icon=icon))

    def write() -> None:
        model.selection.select([], square)
        model.field_wanted.emit("Text")

    effects = [
        Command(
            text,
            partial(edit, partial(edits.with_effect, square=square, effect=effect)),
            checked=effect == (special and special.effect),
        )
        for effect, text in EFFECTS.items()
    ]
    colours = [
        Command(
            name.capitalize(), partial(paint, Brush(name)), checked=name == board.colour_of(square)
        )
        for name in PAINTS
    ]
    paints = [
        Command("Icon…", choose),
        None,
        *colours,
        None,
        Command("Wipe Off", partial(paint, Brush())),
    ]
    free = square < board.squares and not board.jump_from(square)
    add = Command(f"Add a Jump from {square}…", partial(ask_for_jump, model, parent, square))
    return [
        *([add] if free and not special else ()),
        *([Submenu("Effect", lambda: effects)] if free else ()),
        Submenu("Paint", lambda: paints),
        Command("Write Here", write),
        Command("Paste as Text from Here", partial(_paste_words, model, square)),
    ]


def ask_for_jump(model: RaceModel, parent: QWidget, square: int | None = None) -> None:
    dialog = JumpDialog(parent, model.board, square or model.selection.square or 2)
    if run_dialog(dialog):
        jump = dialog.jump
        name = f"Add {noun(model.board, jump.is_ladder)} from {jump.source} to {jump.to}"
        model.document.edit(name, lambda board: edits.with_jumps(board, new=[jump]))
        model.selection.select([jump], on_purpose=False)


def design(model: RaceModel, parent: QWidget) -> None:
    from gui.race.dialogs.design import DesignDialog  # loaded late, for a quick start

    dialog = DesignDialog(parent, model.board, model.jobs, model.limit.minutes)
    if run_dialog(dialog) and (best := dialog.best):
        model.document.edit("Design", lambda _: best.board)


def _paste_words(model: RaceModel, square: int) -> None:
    """For text such as sums, which a plain paste would read as jumps."""
    model.selection.select([], square)
    model.paste(QApplication.clipboard().text())


def new_board(parent: QWidget) -> RaceBoard | None:
    dialog = SizeDialog(parent)
    return dialog.board if run_dialog(dialog) else None
