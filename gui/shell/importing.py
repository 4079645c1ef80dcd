"""The table that was read, beside the board that it gives, with every guess open to correction."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QSizePolicy, QStackedWidget, QWidget

from core.files.imports import Draft, File
from core.files.imports.reading import ROLES, UNKNOWN
from core.files.imports.source import COLUMNS_FLAG, SHEET_FLAG, SIZE_FLAG
from core.files.text import ENCODINGS
from core.words import count, one_line
from gui.board.scene import Scene
from gui.export.preview import Preview
from gui.kit.dialog import Dialog
from gui.kit.widgets import Choice, Number, button, column, holding, label, row
from gui.model.jobs import Job, Jobs
from gui.shell.games import views_for
from gui.shell.role_table import RoleTable

_GAMES = {"race": "Race board", "monopoly": "Monopoly deeds"}
_EXAMPLE = """Type or paste your board, or cells from a spreadsheet:

48 squares
Ladders: 3-22, 8-26
Snakes: 27-1, 44-21
Square 12: miss a turn"""
_WAYS_OUT = {
    SIZE_FLAG: ". Set the squares above.",
    SHEET_FLAG: ". Pick one sheet above.",
    COLUMNS_FLAG: ". Pick a role over each column.",
}
_MOST_TO_EDIT = 200_000


class ImportDialog(Dialog):
    """Once it is accepted, `draft.imported` holds the board."""

    def __init__(self, parent: QWidget, jobs: Jobs, draft: Draft) -> None:
        self._preview = Preview(360, 320)
        self.account = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="Nothing"
        )
        self.account.setAccessibleName("What was assumed")
        self.account.setFixedHeight(132)
        self._result = QStackedWidget()
        waiting = label("The board will appear here.", "muted")
        waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._result.addWidget(waiting)
        self._result.addWidget(holding(column(self._preview, "Assumed", self.account)))
        self._preview.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._result.setFixedWidth(400)
        super().__init__(parent, "Import a board", "Open", self._result)
        self.draft, self._jobs = draft, jobs
        self._files, self._choices = draft.files, draft.choices
        self._job: Job | None = None

        self._game = Choice("Game", _GAMES, lambda: self._choose(game=self._game.value()))
        self._squares = Number("Squares", 1, 99_999, 1, self._resize)
        self._squares.setSpecialValueText("?")  # so that any size which is typed is a change
        self._encoding = Choice("Encoding", ENCODINGS, self._recode)
        self._encoding.choose(draft.encoding)
        self._swap = QCheckBox("Swap rows and columns")
        self._swap.toggled.connect(lambda on: self._choose(transpose=on))
        self._text = QPlainTextEdit(tabChangesFocus=True, placeholderText=_EXAMPLE)
        self._text.setAccessibleName("Text")
        self._text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        sheets = {None: "All with a board"} | {name: one_line(name, 30) for name in draft.sheets}
        self._sheet = Choice("Sheet", sheets, self._take_sheet)
        self._sheet.choose(draft.choices.sheet)
        self._which = Choice("Table", {}, self._show_table)
        self.table = RoleTable(self._take_roles)
        self._confirm = button("Use These Columns", lambda: self._take_roles(UNKNOWN))
        self._edit = button("Edit the Text", self._show_text)

        self._size_label = label("Squares", "muted")
        sheet = holding(row("Sheet", self._sheet))
        settings = row(self._game, sheet, self._which, self._size_label, self._squares, None)
        if len(draft.sheets) < 2:
            sheet.hide()
        settings.addWidget(encoding := holding(row("Encoding", self._encoding)))
        if not draft.encoding:  # hidden, not left out: a widget with no parent would outlive us
            encoding.hide()
        self.body.takeAt(self.body.count() - 1)  # the table takes up the slack
        self.body.insertLayout(0, settings)
        self.body.insertWidget(1, self._text, 1)
        self.body.insertWidget(2, self.table, 1)
        self.body.insertLayout(3, row(self._swap, None, self._confirm, self._edit))
        self.news.setMinimumWidth(480)
        self._text.hide()
        self._edit.setVisible(
            len(draft.files) == len(draft.texts) == 1 and len(draft.texts[0]) < _MOST_TO_EDIT
        )
        if not draft.source.tables and not self._edit.isHidden():
            self._show_text()
        self._show(draft)
        self.resize(min(1260 if self.table.columnCount() > 5 else 1040, parent.width() - 40), 620)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._text.isVisible():
            self._text.setFocus()

    def done(self, result: int) -> None:
        self._squares.interpretText()
        if self._job:  # what the user chose last counts, even if its answer has not come yet
            self._job.cancel()
            if result:
                self._show(Draft(self._files, self._choices))
        if self.draft.imported or not result:
            super().done(result)

    def _choose(self, **changes: object) -> None:
        """Roles that the user picked last until something changes what the columns are."""
        if "squares" not in changes:
            changes = {"columns": (), **changes}
        if changes.get("game") == "monopoly":
            changes["squares"] = None
        self._choices = choices = self._choices._replace(**changes)  # type: ignore[arg-type]
        files = self._files
        if self._job:
            self._job.cancel()
        self._job = self._jobs.start("Reading", lambda: [Draft(files, choices)], self._show)

    def _resize(self) -> None:
        self._choose(squares=self._squares.whole() if self._squares.whole() > 1 else None)

    def _recode(self) -> None:
        self._choose(encoding=self._encoding.value(), columns=self._choices.columns)

    def _take_sheet(self) -> None:
        self._choose(sheet=self._sheet.value(), game=None)

    def _take_roles(self, left_out: str = "") -> None:
        """A column that is not understood stays so, until the user agrees to leave it out."""
        roles = ["-" if role in ("", left_out) else role for role in self.table.roles()]
        specs = list(self._choices.columns or [""] * len(self.draft.source.tables))
        specs[self._which.value()] = ",".join(roles)
        self._choose(columns=tuple(specs), game=self._game.value())

    def _show_text(self) -> None:
        self._text.setPlainText(self.draft.texts[0] if self.draft.texts else "")
        self._text.textChanged.connect(self._retype)
        self._text.show()
        self._text.setFocus()
        self._edit.hide()
        self._encoding.setEnabled(False)

    def _retype(self) -> None:
        self._files = [File(self._files[0].name, self._text.toPlainText().encode(errors="replace"))]
        self._choose(encoding="utf-8")

    def _show(self, draft: Draft) -> None:
        self.draft, self._job, found = draft, None, draft.imported
        game = draft.reading.game if draft.reading else found.board.game if found else "race"
        self._game.choose(game)
        for widget in self._game, self._swap:
            widget.setEnabled(bool(draft.source.tables) or self._swap.isChecked())
        self._swap.setVisible(not draft.is_sideways)
        for part in self._squares, self._size_label:
            part.setVisible(game == "race" and not (found and found.native))
        if found and isinstance(squares := found.board.squares, int):
            self._squares.show_value(squares)
        elif not self._choices.squares:
            self._squares.show_value(1)
        tables = list(enumerate(draft.source.tables))
        self._which.offer(
            {n: f"{t.name or 'Table'}, {count(len(t.rows), 'row')}" for n, t in tables}
        )
        self._which.setVisible(len(tables) > 1)
        doubts = draft.reading.doubts if draft.reading else {}
        self._which.choose(next(iter(doubts), None))
        self._confirm.setVisible(bool(tables) and (bool(doubts) or draft.way_out == COLUMNS_FLAG))
        self._show_table()
        self._result.setCurrentIndex(bool(found))
        if found:
            self._preview.present(Scene(views_for(game).kind.art(found.board)))
        assumed = found.assumed if found else ()
        self.account.setPlainText("\n".join(f"•  {line}" for line in assumed[:200]))
        if found:
            self.say(": ".join([found.board.title, *found.understood]))
        elif self._text.isHidden() or self._text.toPlainText().strip():
            self.say(draft.problem + _WAYS_OUT.get(draft.way_out, ""), allow=False, warn=True)
        else:
            self.say("", allow=False)

    def _show_table(self) -> None:
        index, reading = self._which.value(), self.draft.reading
        if index is None or reading is None:
            self.table.present(None, [], ())
        else:
            self.table.present(
                self.draft.source.tables[index], reading.roles[index], ROLES[reading.game]
            )
