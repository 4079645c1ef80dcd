"""The page of what each jump does, over a table in which the jumps can be edited."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent

from core.files.tables import Row
from core.race.analysis import JumpEffect
from core.race.board import Jump, RaceBoard
from core.race.text.describe import noun
from gui.charts.table import Index, Role, TableModel, TableView
from gui.kit.numbers import (
    read_number,
    read_whole_number,
    write_number,
)
from gui.kit.widgets import flat_button, label
from gui.model.figure import Figure, Table, Unit
from gui.model.live import Question
from gui.race.commands import ask_for_jump, design
from gui.race.figures import effects
from gui.race.model import RaceModel
from gui.race.model.selection import Selection
from gui.workspace.panel import Panel

_COLUMNS = (
    Unit("Kind"),
    Unit("From"),
    Unit("To"),
    Unit("Chance", "percent"),
    Unit("Uses", decimals=3),
    Unit("Turns added", "signed", 2),
    Unit("Locked"),
)
_FIELDS = {1: "source", 2: "to", 3: "chance"}
_LOCKED = 6


class _JumpsModel(TableModel):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.selection = selection
        self.jumps: list[Jump] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() == _LOCKED:
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if index.column() in _FIELDS else Qt.ItemFlag(0)
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        jump = self.jumps[index.row()]
        if role == Role.EditRole:
            return (
                write_number(round(100 * jump.chance, 10))
                if index.column() == 3
                else str(self.table.rows[index.row()][index.column()])
            )
        if role == Role.CheckStateRole and index.column() == _LOCKED:
            return Qt.CheckState.Checked if jump.locked else Qt.CheckState.Unchecked
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        self.selection.select([self.jumps[index.row()]])
        if role == Role.CheckStateRole:
            self.selection.toggle_lock()
            return True
        field = _FIELDS[index.column()]

        def change(jump: Jump) -> Jump:
            if field == "chance":
                return replace(jump, chance=read_number(value, "%") / 100)
            return replace(jump, **{field: read_whole_number(value)})

        self.selection.change("Edit jump", change)
        return True


class _JumpsTable(TableView):
    stands_alone = True
    _following = True

    def __init__(self, selection: Selection) -> None:
        self.jumps = _JumpsModel(selection)
        super().__init__("Jumps", self.jumps)
        self._selection, self._following = selection, False
        selection.changed.connect(self.follow)

    def follow(self) -> None:
        self._following = True
        chosen, rows = set(self._selection.jumps), QItemSelection()
        for line, jump in enumerate(self.jumps.jumps):
            if jump in chosen:
                rows.select(self.jumps.index(line, 0), self.jumps.index(line, _LOCKED))
        self.selectionModel().select(rows, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._following:
            rows = self.selectionModel().selectedRows()
            self._selection.select(self.jumps.jumps[index.row()] for index in rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._selection.delete()
        else:
            super().keyPressEvent(event)


class JumpsPanel(Panel[RaceModel]):
    title = "Jumps"

    def __init__(self, model: RaceModel) -> None:
        self.table = _JumpsTable(model.selection)
        super().__init__(model, self.table)
        self._listed: object = None
        self._design = flat_button("Design new jumps…", partial(design, model, self))
        self.pane.add_tool(self._design)
        self.pane.as_table.setText("Edit as table")
        self.pane.add_tool(flat_button("Add…", partial(ask_for_jump, model, self)))
        self._refusal = label(role="warning", wrap=True)
        self._refusal.setMargin(8)
        self._refusal.hide()
        self.body.insertWidget(1, self._refusal)
        self.model.document.refused.connect(self._refuse)
        self.model.document.edited.connect(self._refusal.hide)

    @classmethod
    def suits(cls, board: RaceBoard) -> bool:
        return bool(board.jumps) or not board.has_choices

    def question(self) -> Question[Figure]:
        return Question(effects.jumps_figure, self.model.analysis)

    def present(self, figure: Figure) -> None:
        super().present(figure)
        self.sync()

    def sync(self) -> None:
        """The jumps are listed at once; their effects stay blank until they are known."""
        board, figure = self.model.analysis.board, self.pane.figure
        self._design.setVisible(not board.has_choices)
        current = figure if figure and self.feed.answered == self.question() else None
        if (board, current) == self._listed:
            return
        self._listed = (board, current)
        jumps = sorted(board.jumps, key=lambda jump: jump.source)
        known = current.effects if isinstance(current, effects.Effects) else ()
        by_jump = {effect.jump: effect for effect in known}
        rows = [_cells(board, jump, by_jump.get(jump)) for jump in jumps]
        self.table.jumps.jumps = jumps
        self.table.present(Table(_COLUMNS, rows, [frozenset({jump.source}) for jump in jumps]))
        self.table.follow()

    def _refuse(self, reason: str) -> None:
        self._refusal.setText(reason)
        self._refusal.setVisible(self.pane.as_table.isChecked())


def _cells(board: RaceBoard, jump: Jump, effect: JumpEffect | None) -> Row:
    kind = noun(board, jump.is_ladder).capitalize()
    if effect and effect.backfires:
        kind += " ⚠"
    uses, added = (effect.uses, effect.turns_added) if effect else (None, None)
    return [kind, jump.source, jump.to, jump.chance, uses, added, ""]
