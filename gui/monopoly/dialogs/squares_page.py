"""Every square in one table, beside its groups and how well each pays."""

from functools import partial

from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QColorDialog, QWidget

from core.errors import BoardError, require
from core.files.imports.amounts import parse_amount
from core.monopoly.advice.balance import FAR_OFF, GroupBalance, balance
from core.monopoly.analysis import rent_warnings
from core.monopoly.board import MonopolyBoard, edits
from core.monopoly.board.parts import CardSquare, Money, Railroad, Utility
from core.words import count, listed, number, one_line, sentence
from gui.kit.icons import painted_icon, qicon
from gui.kit.numbers import read_number, write_number
from gui.kit.paint import TOP_LEFT
from gui.kit.theme import MARGIN
from gui.kit.widgets import button, column, label, row, run_dialog
from gui.model.document import Document
from gui.model.live import Feed, Live, Question
from gui.monopoly.art.emblems import emblem
from gui.monopoly.fields import KINDS, RENTS, SquareFields, standard, suggested
from gui.workspace.cells import Column
from gui.workspace.form import BOARD, Bind
from gui.workspace.sheet import Sheet

_HOW = "Type over a cell, or paste a column of names: one for every street, deed or square."
_BY_NUMBER = {
    Railroad: "This row has the rent for owning one of the group, two, and so on.",
    Utility: "This row has what the roll is multiplied by, for owning one of the group, and two.",
}


class SquaresPage(QWidget):
    def __init__(self, draft: Document, live: Live) -> None:
        super().__init__()
        self._draft = draft
        self.sheet = Sheet("Squares", draft, _square_columns(), lambda b: range(len(b.squares)))
        self.groups = GroupsPane(draft, live)
        self._hint = label(_HOW, "small")
        buttons = row(
            button("Suggest rents", self._suggest),
            button("Insert a square", self._insert),
            button("Remove", self._remove),
            None,
        )
        self.setLayout(row(column(self._hint, self.sheet, buttons), self.groups, gap=MARGIN))
        self.sheet.selectionModel().currentChanged.connect(self._explain)
        draft.edited.connect(self.sheet.sync)

    def _explain(self) -> None:
        squares = BOARD.get(self._draft.board).squares
        self._hint.setText(_BY_NUMBER.get(type(squares[self.sheet.row]), _HOW))

    def _suggest(self) -> None:
        rows = [
            row for row in self.sheet.selected_rows if row in BOARD.get(self._draft.board).deeds
        ]

        def change(board: MonopolyBoard) -> MonopolyBoard:
            require(rows, "Select the rows of the deeds whose rents should suit their prices")
            return suggested(board, rows)

        if not self._draft.edit("Suggest rents", change):
            self.sheet.said.emit(f"Set the rents of {count(len(rows), 'deed')} to suit the price.")

    def _insert(self) -> None:
        after = self.sheet.row
        if not self._draft.edit("Insert square", lambda board: edits.inserted(board, after)):
            self.sheet.go_to(after + 1)

    def _remove(self) -> None:
        def change(board: MonopolyBoard) -> MonopolyBoard:
            for index in reversed(self.sheet.selected_rows):
                board = edits.removed(board, index)
            return board

        self._draft.edit("Remove squares", change)


class GroupsPane(QWidget):
    """Each group's name and colour, and its payback beside the standard board's."""

    def __init__(self, draft: Document, live: Live) -> None:
        super().__init__()
        self.setFixedWidth(344)
        self._draft = draft
        self._found: dict[str, GroupBalance] = {}
        figure = partial(Column, numeric=True, read_only=True)
        columns = [
            Column("Group", _group_name, icon=_group_icon),
            figure("Payback", partial(self._figure, "payback"), 62),
            figure("Standard", partial(self._figure, "standard_payback"), 68),
            Column("Balance", self._verdict, 102, read_only=True, icon=self._flag),
        ]
        self.sheet = Sheet("Groups", draft, columns, lambda board: list(board.members))
        self.sheet.verticalHeader().hide()
        self.verdict = label(role="strong", wrap=True)
        self._rent_warnings = label(role="warning", wrap=True)
        meaning = (
            "Payback is how many of an opponent's rolls repay a whole group with hotels. Standard "
            f"is the same for the US board's group in that place. {FAR_OFF} times more or less is "
            "far off."
        )
        note = label(meaning, "small", wrap=True)
        note.setAlignment(TOP_LEFT)
        colour = row(button("Group colour…", self._pick), None)
        self.setLayout(
            column(
                label("Groups", "small"),
                self.sheet,
                self.verdict,
                self._rent_warnings,
                note,
                colour,
            )
        )
        live.add(Feed(lambda: Question(balance, draft.board, standard()), self._show, self._fail))
        draft.edited.connect(self.sheet.sync)

    def _balance(self, index: int) -> Bind:
        """Reads one group's balance. A new group has none until it has been worked out."""

        def found(board: MonopolyBoard) -> GroupBalance | None:
            return self._found.get(list(board.members)[index])

        return Bind(found, BOARD.put, found)

    def _figure(self, key: str, index: int) -> Bind:
        rolls = self._balance(index).part(key)
        return rolls.through(lambda value: "never" if value is None else number(value), float)

    def _verdict(self, index: int) -> Bind:
        return self._balance(index).part("verdict").through(lambda words: words or "fair", str)

    def _flag(self, board: MonopolyBoard, index: int) -> QIcon:
        if not (found := self._balance(index).get(board)):
            return QIcon()
        return qicon("warning", "warning") if found.verdict else qicon("tick", "faint")

    def _show(self, found: list[GroupBalance]) -> None:
        self._found = {each.group: each for each in found}
        off = [one_line(each.group, 24) for each in found if each.verdict]
        verdict = f"{listed(off, most=4)} {'are' if len(off) > 1 else 'is'} far off the standard."
        self.verdict.setText(sentence(verdict) if off else "Every group is near the standard.")
        falls = rent_warnings(BOARD.get(self._draft.board))
        self._rent_warnings.setText(one_line(falls[0], 140) if falls else "")
        self._rent_warnings.setVisible(bool(falls))
        self.sheet.sync()

    def _fail(self, reason: str) -> None:
        self._show([])
        self.verdict.setText(reason)

    def _pick(self) -> None:
        board = BOARD.get(self._draft.board)
        if not board.members:
            return
        name = list(board.members)[self.sheet.row]
        picker = QColorDialog(QColor(board.groups[name]), self)
        picker.setWindowTitle(f"The colour of {one_line(name)}")
        if run_dialog(picker):
            colour = picker.selectedColor().name()
            self._draft.edit("Change colour", lambda b: edits.with_group(b, name, name, colour))


def _group_name(index: int) -> Bind:
    def name(board: MonopolyBoard) -> str:
        return list(board.members)[index]

    return Bind(name, lambda b, new: edits.with_group(b, name(b), new, b.groups[name(b)]))


def _group_icon(board: MonopolyBoard, index: int) -> QIcon:
    return _square_icon(board, list(board.members.values())[index][0])


def _square_icon(board: MonopolyBoard, index: int) -> QIcon:
    return painted_icon(emblem(board, index).paint)


def _square_columns() -> list[Column]:
    def of(index: int) -> SquareFields:
        return SquareFields(lambda: index)

    def amounts(index: int, *keys: str) -> Bind:
        return _any(*(of(index).square.part(key) for key in keys)).through(write_number, _amount)

    def rents(level: int, index: int) -> Bind:
        scales = (of(index).rent(level, key) for key in ("rent", "multiplier"))
        return _any(*scales).through(write_number, _amount)

    return [
        Column(
            "Name",
            lambda index: of(index).square.part("name"),
            icon=_square_icon,
            rows_for=edits.squares_to_name,
        ),
        Column(
            "Kind",
            lambda index: of(index).kind.through(KINDS.get, _kind),
            92,
            options=lambda board, index: KINDS.values(),
        ),
        Column(
            "Group or deck",
            lambda index: _any(of(index).group, of(index).deck),
            124,
            options=_groups_or_decks,
            open_ended=True,
        ),
        Column("Price", lambda index: amounts(index, "price", "amount"), 52, numeric=True),
        Column("House", lambda index: amounts(index, "house_cost"), 52, numeric=True),
        *(
            Column(title, partial(rents, level), 64 if level % 5 else 50, numeric=True)
            for level, title in enumerate(RENTS)
        ),
    ]


def _any(*binds: Bind) -> Bind:
    """Whichever of them this square has."""

    def first(board: MonopolyBoard) -> Bind:
        return next(bind for bind in binds if bind.when(board))

    return Bind(
        lambda board: first(board).get(board),
        lambda board, value: first(board).put(board, value),
        lambda board: any(bind.when(board) for bind in binds),
    )


def _groups_or_decks(board: MonopolyBoard, index: int) -> list[str]:
    square = board.squares[index]
    if isinstance(square, CardSquare):
        return list(board.decks)
    kinds = {name: board.squares[members[0]].kind for name, members in board.members.items()}
    return [name for name in board.groups if kinds.get(name, square.kind) == square.kind]


def _amount(text: str) -> Money:
    """Pasted prices often come with their currency."""
    priced = parse_amount(text)
    return read_number(text, priced.sign if priced else "")


def _kind(text: str) -> str:
    for kind, words in KINDS.items():
        if text.lower() in (kind, words.lower()):
            return kind
    raise BoardError(
        f"{one_line(text)!r} is not a kind of square: {listed(list(KINDS.values()), 'or')}"
    )
