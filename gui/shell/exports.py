"""The window's export commands. Workers solve and write; only charts are drawn on the UI thread."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage, QPageSize
from PySide6.QtWidgets import QApplication

from core.errors import BoardError
from core.files.tables import save_csv, tab_separated
from core.words import count, listed
from gui.export import animation, figures, formats, pages
from gui.export.dialogs import ImageDialog, PrintDialog, usual_paper
from gui.export.drawing import Drawing, Style, draw
from gui.export.game_kind import Picture
from gui.kit.choosers import choose_to_save
from gui.kit.widgets import confirm, run_dialog
from gui.model.figure import Figure
from gui.workspace.workspace import Workspace


class Exports:
    def __init__(self, space: Workspace[Any]) -> None:
        self._space, self._game, self._jobs = space, space.game, space.jobs

    @property
    def _board(self) -> Any:
        return self._space.document.board

    @property
    def _style(self) -> Style:
        return Style(caption=figures.caption(self._game, self._board))

    def save_image(self, chart_first: bool = False) -> None:
        board, chart = self._space.board_source(), self._chart_source()

        def gather() -> dict[str, Picture]:
            pictures: dict[str, Picture] = {"The board": board()}
            with suppress(BoardError):  # the panel says why it has no chart
                pictures |= {"The chart": chart()} if chart else {}
            return dict(reversed(pictures.items())) if chart_first else pictures

        self._jobs.once("Drawing", gather, self._preview)

    def copy_image(self) -> None:
        self._with_chart(lambda figure: self._copy(draw(figure, self._style), formats.USUAL_WIDTH))

    def copy_board(self) -> None:
        self._jobs.once(
            "Drawing",
            self._space.board_source(),
            lambda scene: self._copy(draw(scene, self._style), formats.USUAL_WIDTH),
        )

    def copy_table(self) -> None:
        def copy(figure: Figure) -> None:
            QApplication.clipboard().setText(tab_separated(figure.table.cells()))
            self._space.said.emit("Copied the table.")

        self._with_chart(copy)

    def save_table(self) -> None:
        def save(figure: Figure) -> None:
            if path := self._choose("Save the table", figure.title, {"csv": "CSV table"}):
                self._write(path, lambda: save_csv(path, figure.table.cells()))

        self._with_chart(save)

    def save_sheet(self) -> None:
        rows = self._game.sheet(self._board)
        if path := self._choose("Save the board as a table", "", {"csv": "CSV table"}):
            self._write(path, lambda: save_csv(path, rows))

    def save_all(self) -> None:
        pattern = self._choose(
            "Save all figures, each under this name and its own", "", figures.KINDS
        )
        if not pattern:
            return
        taken = [
            path.name
            for name in self._game.pictures
            if (path := figures.path_for(name, pattern)).exists()
        ]
        question = f"Replace {count(len(taken), 'file')}?"
        if taken and not confirm(self._space, question, listed(taken), "Replace"):
            return
        style, analysis = self._style, self._space.settled

        def save(found: tuple[dict[str, Picture], list[str]]) -> None:
            drawn = [(name, picture, draw(picture, style)) for name, picture in found[0].items()]
            news = " ".join(
                [f"Saved {count(len(drawn), 'figure')} in {pattern.parent}.", *found[1]]
            )
            self._write(pattern, lambda: figures.save_all(drawn, pattern), news)

        self._jobs.once(
            "Saving all figures",
            lambda: figures.every_picture(self._game, analysis),
            save,
            lasting=True,
        )

    def save_report(self) -> None:
        if not (path := self._choose("Save a report", "report", {"pdf": "PDF document"})):
            return
        analysis = self._space.settled

        def save(report: pages.Report) -> None:
            drawn = pages.report_pages(report, usual_paper())
            self._write(path, lambda: formats.save_pages(drawn, path))

        self._jobs.once(
            f"Saving {path.name}", lambda: pages.gather(self._game, analysis), save, lasting=True
        )

    def save_game(self) -> None:
        author, art = self._space.author(self._space.playback.seed), self._game.art(self._board)
        self._animate("game", lambda: animation.game_frames(art, author()))

    def save_spreading(self) -> None:
        analysis = self._space.settled
        self._animate("heat map", lambda: animation.spreading_frames(self._game, analysis))

    def print_board(self) -> None:
        dialog = PrintDialog(self._space, self._game, self._board)
        if not run_dialog(dialog):
            return
        page = dialog.page
        if dialog.printing:
            self._print(page)
        elif path := self._choose("Save a board to play on", "", {"pdf": "PDF document"}):
            self._write(path, lambda: formats.save_pages([page], path))

    def _print(self, page: Drawing) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(page.size, QPageSize.Unit.Point))
        printer.setDocName(page.title)
        if run_dialog(QPrintDialog(printer, self._space)):
            try:
                formats.print_pages([page], printer)
            except BoardError as error:
                self._jobs.failed.emit(str(error))

    def _preview(self, pictures: dict[str, Picture]) -> None:
        dialog = ImageDialog(self._space, pictures, self._style.caption)
        if not run_dialog(dialog):
            return
        picture, drawing = dialog.picture, dialog.drawing
        width, kind = dialog.pixels.whole(), dialog.kind.value()
        name = "" if picture.title == self._board.title else picture.title
        if dialog.copying:
            self._copy(drawing, width)
        elif path := self._choose("Save image", name, {kind: figures.KINDS[kind]}):
            self._write(path, lambda: figures.save_picture(picture, drawing, path, width))

    def _animate(self, name: str, frames: Callable[[], list[animation.Frame]]) -> None:
        style = self._style
        if path := self._choose("Save an animation", name, {"gif": "Animated GIF"}):
            self._write(path, lambda: animation.save_gif(frames(), path, style))

    def _copy(self, drawing: Drawing, width: int) -> None:
        def copy(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self._space.said.emit("Copied the image.")

        self._jobs.once("Drawing", lambda: formats.to_image(drawing, width), copy)

    def _chart_source(self) -> Callable[[], Figure] | None:
        self._space.come_to_rest()
        return self._space.panel.source() if self._space.panel else None

    def _with_chart(self, act: Callable[[Figure], None]) -> None:
        if source := self._chart_source():
            self._jobs.once("Drawing", source, act)
        else:
            self._space.said.emit("There is no chart to take yet.")

    def _choose(self, title: str, name: str, kinds: dict[str, str]) -> Path | None:
        return choose_to_save(self._space, title, f"{self._board.title} {name}", kinds)

    def _write(self, path: Path, work: Callable[[], None], news: str = "") -> None:
        news = news or f"Saved {path}"
        self._jobs.once(
            f"Saving {path.name}", work, lambda _: self._jobs.said.emit(news), lasting=True
        )
