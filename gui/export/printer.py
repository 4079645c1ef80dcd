"""Pages to a printer: on the paper that they were laid out for, on one side, at their true size."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPageLayout, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from core.errors import require
from gui.export.drawing import Drawing
from gui.export.formats import paper_of
from gui.kit.paint import saved
from gui.kit.widgets import run_dialog


def ask_and_print(parent: QWidget, pages: Sequence[Drawing]) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(paper_of(pages[0]))
    printer.setDuplex(QPrinter.DuplexMode.DuplexNone)
    printer.setDocName(pages[0].title)
    dialog = QPrintDialog(printer, parent)
    dialog.setMinMax(1, len(pages))
    if not run_dialog(dialog):
        return
    if not (wanted := printer.pageRanges()).isEmpty():
        pages = [page for number, page in enumerate(pages, 1) if wanted.contains(number)]
    require(pages, "None of those pages is in the kit")
    _load_paper(printer, pages[0])
    _print(printer, pages)


def _load_paper(printer: QPrinter, page: Drawing) -> None:
    """After the dialog, which on Linux puts the printer's usual paper in place of ours."""
    paper, offered = paper_of(page), QPrinterInfo(printer).supportedPageSizes()
    require(
        not offered or any(paper.isEquivalentTo(each) for each in offered),  # a file takes any
        f"{printer.printerName()} takes no {paper.name()} paper, so nothing was printed. "
        "Choose another paper or another printer",
    )
    printer.setFullPage(True)  # or the margins would move the page
    printer.setPageOrientation(QPageLayout.Orientation.Portrait)
    printer.setPageSize(paper)


def _print(printer: QPrinter, pages: Sequence[Drawing]) -> None:
    """A job has one orientation, so a wide page is turned on its upright sheet."""
    painter = QPainter()
    require(painter.begin(printer), "The printer could not be started")
    with painter:
        for number, page in enumerate(pages):
            if number:
                printer.newPage()
            with saved(painter):
                painter.scale(printer.logicalDpiX() / 72, printer.logicalDpiY() / 72)
                if page.size.width() > page.size.height():
                    painter.translate(0, page.size.width())
                    painter.rotate(-90)
                page.paint_into(painter, QRectF(QPointF(), page.size))
