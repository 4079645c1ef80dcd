"""The window's export commands. Workers solve and write; only charts are drawn on the UI thread."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from core.errors import BoardError
from core.files.tables import save_csv
from core.words import count, listed
from gui.export import animation, figures, formats, report
from gui.export.dialogs import ImageDialog
from gui.export.drawing import Drawing, Pair, Picture, Style, draw
from gui.export.game_kind import GameKind
from gui.export.print_dialog import PrintDialog, usual_paper
from gui.kit.choosers import choose_to_save
from gui.kit.clipboard import for_spreadsheet
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.widgets import confirm, run_dialog
from gui.model.figure import Figure
from gui.model.jobs import Jobs
from gui.model.model import Model
from gui.workspace.workspace import Workspace

Standard = QKeySequence.StandardKey


class Exports:
    workspace: Workspace  # the window sets it for each board

    def __init__(self, window: QWidget, jobs: Jobs) -> None:
        self._window, self._jobs = window, jobs

    def commands(self) -> Entries:
        def others() -> Entries:
            return [
                Command("&All Figures…", self.save_all),
                Command("&Report as PDF…", self.save_report),
                None,
                Command("&Chart as CSV…", self.save_table),
                Command("&Jumps or Deeds as CSV…", self.save_sheet),
                None,
                Command("This &Game as a GIF…", self.save_game),
                *self.workspace.views.exports(self._model, self.workspace),
            ]

        return [
            Command("Save &Image…", self.save_image, "Ctrl+E"),
            Submenu("E&xport", others),
            Command("&Print a Game to Play…", self.print_kit, Standard.Print, icon="print"),
        ]

    def copy_commands(self) -> Entries:
        return [
            Command("Copy Chart as &Image", self.copy_image),
            Command("Copy Chart as Tab&le", self.copy_table, "Ctrl+Shift+C"),
            Command("Copy &Board as Image", self.copy_board),
        ]

    def chart_commands(self) -> Entries:
        return [
            Command("Copy as Image", self.copy_image),
            Command("Copy as Table", self.copy_table),
            Command("Save as CSV…", self.save_table),
        ]

    @property
    def _model(self) -> Model[Any, Any]:
        return self.workspace.model

    @property
    def _game(self) -> GameKind:
        return self.workspace.views.kind

    @property
    def _as_shown(self) -> GameKind:
        return self._game.showing(self._model.figures())

    @property
    def _board(self) -> Any:
        return self._model.board

    @property
    def _style(self) -> Style:
        return Style(caption=figures.caption(self._game, self._board))

    def save_image(self) -> None:
        """Save a picture of the board, the chart, or the two side by side, as on screen."""
        board, chart = self.workspace.board_source(), self.workspace.chart_source()

        def gather() -> dict[str, Picture]:
            scene = board()
            with suppress(BoardError):  # the page says why it has no chart
                if figure := chart and chart():
                    return {"Both": Pair(scene, figure), "The board": scene, "The chart": figure}
            return {"The board": scene}

        self._jobs.once("Drawing", gather, self._preview)

    def copy_image(self) -> None:
        self._with_chart(self._copy_picture)

    def copy_board(self) -> None:
        self._jobs.once("Drawing", self.workspace.board_source(), self._copy_picture)

    def copy_table(self) -> None:
        def copy(figure: Figure) -> None:
            QApplication.clipboard().setText(for_spreadsheet(figure.table.cells()))
            self._jobs.said.emit("Copied the table.")

        self._with_chart(copy)

    def save_table(self) -> None:
        def save(figure: Figure) -> None:
            if path := self._choose("Save the table", figure.title, {"csv": "CSV table"}):
                self._jobs.save(path, lambda: save_csv(path, figure.table.cells()))

        self._with_chart(save)

    def save_sheet(self) -> None:
        rows = self._game.sheet(self._board)
        if path := self._choose("Save the board as a table", "", {"csv": "CSV table"}):
            self._jobs.save(path, lambda: save_csv(path, rows))

    def save_all(self) -> None:
        pattern = self._choose(
            "Save all figures, each under this name and its own", "", figures.KINDS
        )
        if not pattern:
            return
        taken = [
            path.name
            for name in self._game.pictures_of(self._board)
            if (path := figures.path_for(name, pattern)).exists()
        ]
        question = f"Replace {count(len(taken), 'file')}?"
        if taken and not confirm(self._window, question, listed(taken), "Replace"):
            return
        style, game, analysis = self._style, self._as_shown, self._model.committed

        def save(found: tuple[dict[str, Picture], list[str]]) -> None:
            drawn = [(name, picture, draw(picture, style)) for name, picture in found[0].items()]
            news = " ".join(
                [f"Saved {count(len(drawn), 'figure')} in {pattern.parent}.", *found[1]]
            )
            self._jobs.save(pattern, lambda: figures.save_all(drawn, pattern), news)

        self._jobs.once(
            "Saving all figures", lambda: figures.every_picture(game, analysis), save, lasting=True
        )

    def save_report(self) -> None:
        if not (path := self._choose("Save a report", "report", {"pdf": "PDF document"})):
            return
        game, analysis = self._as_shown, self._model.committed

        def save(found: report.Report) -> None:
            drawn = report.report_pages(found, usual_paper())
            self._jobs.save(path, lambda: formats.save_pages(drawn, path))

        self._jobs.once(
            f"Saving {path.name}", lambda: report.gather(game, analysis), save, lasting=True
        )

    def save_game(self) -> None:
        play, art = self._model.whole_story(), self._game.art(self._board)
        style = self._style
        if path := self._choose("Save an animation", "game", {"gif": "Animated GIF"}):
            self._jobs.save(
                path, lambda: animation.save_gif(animation.game_frames(art, play()), path, style)
            )

    def print_kit(self) -> None:
        kit = partial(self._game.printed, self._board)
        note = "" if self._board.name else "To name the game, fill in its Title beside the board."
        dialog = PrintDialog(self._window, "Print a game to play", kit, tiled=True, note=note)
        dialog.run(self._jobs, self._board.title)

    def _preview(self, pictures: dict[str, Picture]) -> None:
        dialog = ImageDialog(self._window, pictures, self._style.caption)
        if not run_dialog(dialog):
            return
        picture, drawing = dialog.picture, dialog.drawing
        width, kind = dialog.pixels.whole(), dialog.kind.value()
        name = "" if picture.title == self._board.title else picture.title
        if dialog.copying:
            self._copy(drawing, width)
        elif path := self._choose(
            "Save image", name, {kind: figures.KINDS[kind]} | figures.kinds_for(picture)
        ):
            self._jobs.save(path, lambda: figures.save_picture(picture, drawing, path, width))

    def _copy_picture(self, picture: Picture) -> None:
        self._copy(draw(picture, self._style), formats.USUAL_WIDTH)

    def _copy(self, drawing: Drawing, width: int) -> None:
        def copy(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._jobs.said.emit("Copied the image.")

        self._jobs.once("Drawing", lambda: formats.to_image(drawing, width), copy)

    def _with_chart(self, act: Callable[[Figure], None]) -> None:
        if source := self.workspace.chart_source():
            self._jobs.once("Drawing", source, act)
        else:
            self._jobs.said.emit("There is no chart to take yet.")

    def _choose(self, title: str, name: str, kinds: dict[str, str]) -> Path | None:
        return choose_to_save(self._window, title, f"{self._board.title} {name}", kinds)
