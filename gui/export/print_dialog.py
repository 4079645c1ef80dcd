"""The dialog in which a kit is set up, and looked through page by page."""

from collections.abc import Callable

from PySide6.QtCore import QLocale, QSize
from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QWidget

from core.errors import BoardError
from core.words import count
from gui.export import formats
from gui.export.drawing import Drawing
from gui.export.paper import PAPERS, Kit, Setup
from gui.export.preview import Preview
from gui.kit.choosers import choose_to_save
from gui.kit.dialog import Dialog
from gui.kit.icons import qicon
from gui.kit.paint import CENTRE
from gui.kit.settings import recall, remember
from gui.kit.widgets import Choice, button, column, flat_button, holding, label, row, run_dialog
from gui.model.jobs import Jobs

_SHEETS = {None: "As suits the game", (1, 1): "One sheet"} | {
    (across, down): f"{across * down} sheets, {across} × {down}"
    for across, down in ((2, 1), (1, 2), (2, 2), (3, 2), (2, 3), (3, 3), (4, 3))
}
# The countries that use Letter paper, from the `paperSize` data of Unicode's CLDR.
_ON_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


class PrintDialog(Dialog):
    """Accepted to save a PDF of `pages`, or with `printing` set, to print them."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        make: Callable[[Setup], Kit],
        tiled: bool = False,
        note: str = "",
    ) -> None:
        self.preview, self._place = Preview(540, 520), label(role="muted")
        self._place.setAlignment(CENTRE)
        self._place.setMinimumWidth(180)
        self._back = flat_button("Previous page", lambda: self._show(self._page - 1))
        self._on = flat_button("Next page", lambda: self._show(self._page + 1))
        for turner, icon in ((self._back, "previous"), (self._on, "next")):
            turner.setIcon(qicon(icon, "text"))
            turner.setIconSize(QSize(20, 20))
            turner.setAutoRepeat(True)
        viewer = column(self.preview, row(None, self._back, self._place, self._on, None))
        viewer.setStretch(0, 1)
        super().__init__(parent, title, "Save PDF…", holding(viewer))
        self._parent, self._make, self.printing = parent, make, False
        self._kit: Kit = {}
        self._parts: dict[str, QCheckBox] = {}
        self._page, self._note = 0, note
        self.paper = Choice("Paper", PAPERS, self._lay_out)
        self.paper.choose(usual_paper())
        self.sheets = Choice("Board on", _SHEETS, self._lay_out)
        self.ink_saving = Choice("Ink", {False: "Colour", True: "Ink-saving"}, self._lay_out)
        self.add_fields(self.paper, self.sheets, self.ink_saving)
        self.fields.setRowVisible(self.sheets, tiled)
        self._print_button = button("Print…", self._print)
        self.buttons.addButton(self._print_button, QDialogButtonBox.ButtonRole.ActionRole)
        self.accepted.connect(lambda: remember(paper=self.paper.value()))
        self._lay_out()

    @property
    def pages(self) -> list[Drawing]:
        return [page for _, page in self._chosen()]

    def run(self, jobs: Jobs, name: str) -> None:
        """Show it, and then print its pages or save them under some such name."""
        if not run_dialog(self):
            return
        parent, pages = self._parent, self.pages
        if self.printing:
            _send_to_printer(parent, jobs, pages)
        elif path := choose_to_save(parent, "Save as PDF", name, {"pdf": "PDF document"}):
            jobs.save(path, lambda: formats.save_pages(pages, path))

    def _chosen(self) -> list[tuple[str, Drawing]]:
        wanted = [part for part in self._kit if self._parts[part].isChecked()]
        return [(part, page) for part in wanted for page in self._kit[part]]

    def _lay_out(self) -> None:
        setup = Setup(self.paper.value(), self.sheets.value(), self.ink_saving.value())
        self._kit = self._make(setup)
        for part in self._kit:
            if part not in self._parts:
                self._parts[part] = box = QCheckBox()
                box.setChecked(True)
                box.clicked.connect(lambda: self._show(0))
                self.add_fields(box)
        for part, box in self._parts.items():
            box.setText(f"{part.capitalize()}: {count(len(self._kit.get(part, ())), 'page')}")
            box.setVisible(part in self._kit and len(self._kit) > 1)
            box.setChecked(box.isChecked() or len(self._kit) == 1)
        self._show(self._page)

    def _show(self, page: int) -> None:
        chosen = self._chosen()
        self._page = page = max(min(page, len(chosen) - 1), 0)
        self._back.setEnabled(page > 0)
        self._on.setEnabled(page < len(chosen) - 1)
        self._print_button.setEnabled(bool(chosen))
        if not chosen:
            self.say("Tick something to print.", allow=False)
            return
        part, drawing = chosen[page]
        self.preview.present(drawing)
        self._place.setText(f"Page {page + 1} of {len(chosen)}: {part}")
        pages = f"{count(len(chosen), 'page')}. Print at actual size, on one side of the paper."
        self.say(f"{pages}\n\n{self._note}".strip())

    def _print(self) -> None:
        self.printing = True
        self.accept()


def _send_to_printer(parent: QWidget, jobs: Jobs, pages: list[Drawing]) -> None:
    from gui.export.printer import ask_and_print  # Qt's print support is slow to load

    try:
        ask_and_print(parent, pages)
    except BoardError as error:
        jobs.failed.emit(str(error))


def usual_paper() -> str:
    """The last one used, or else that of the user's country."""
    if (paper := recall("paper", "")) in PAPERS:
        return paper
    return "letter" if QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER else "a4"
