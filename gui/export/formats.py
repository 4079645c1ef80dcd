"""Drawings to files. A failure leaves nothing behind."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from core.about import NAME
from core.errors import require
from core.files.disk import replacing, write_bytes
from core.progress import checkpoint
from core.words import listed
from gui.export.drawing import Drawing
from gui.export.recorder import record

if TYPE_CHECKING:
    from PIL import Image

STILLS = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF drawing"}
MAX_SIDE = 20_000
MAX_PIXELS = 150_000_000
USUAL_WIDTH = 2160


def ending(path: Path, allowed: Collection[str]) -> str:
    kind = path.suffix[1:].lower()
    require(
        kind in allowed,
        f"The name {path.name!r} must end in {listed([f'.{a}' for a in allowed], 'or')}",
    )
    return kind


def pixel_size(drawing: Drawing, width: int) -> QSize:
    return QSize(width, max(round(width * drawing.size.height() / drawing.size.width()), 1))


def save_still(drawing: Drawing, path: Path, width: int | None = None) -> None:
    kind = ending(path, STILLS)
    size = pixel_size(
        drawing, width or (USUAL_WIDTH if kind == "png" else round(drawing.size.width()))
    )
    if kind == "png":
        _save_png(to_image(drawing, size.width()), path, 96 * size.width() / drawing.size.width())
        return
    buffer = _buffer()
    if kind == "svg":
        _write_svg(drawing, buffer, size)
    else:
        page = QPageSize(
            QSizeF(size) * 0.75, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch
        )
        _write_pdf([drawing], buffer, page)
    write_bytes(path, bytes(buffer.data().data()))


def save_pages(pages: Sequence[Drawing], path: Path) -> None:
    """Pages are measured in points."""
    ending(path, ["pdf"])
    buffer = _buffer()
    _write_pdf(pages, buffer, paper_of(pages[0]))
    write_bytes(path, bytes(buffer.data().data()))


def paper_of(page: Drawing) -> QPageSize:
    return QPageSize(QSizeF(*sorted((page.size.width(), page.size.height()))), QPageSize.Unit.Point)


def to_image(drawing: Drawing, width: int) -> QImage:
    size = pixel_size(drawing, width)
    require(
        max(size.width(), size.height()) <= MAX_SIDE and size.width() * size.height() <= MAX_PIXELS,
        f"An image of {size.width():,} × {size.height():,} pixels is too large; "
        "SVG and PDF have no limit",
    )
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    require(not image.isNull(), "There is not enough memory for an image of that size")
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.paint_into(painter, QRectF(image.rect()))
    return image


def to_pillow(image: QImage) -> "Image.Image":
    from PIL import Image

    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return Image.frombytes("RGBA", (plain.width(), plain.height()), plain.constBits())


def _save_png(image: QImage, path: Path, dpi: float) -> None:
    """Pillow encodes without holding up the window, which Qt's own `save` does not.

    The largest image takes 600 MB, so it is converted in place and lent, never copied.
    """
    from PIL import Image

    image.convertTo(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8)
    lent = Image.frombuffer("RGBA", (image.width(), image.height()), pixels)
    with replacing(path) as scratch, scratch.open("wb") as file:
        lent.save(file, "PNG", dpi=(dpi, dpi))


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _write_svg(drawing: Drawing, buffer: QBuffer, size: QSize) -> None:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(size)
    svg.setViewBox(QRectF(QPointF(), drawing.size))
    svg.setTitle("".join(filter(str.isprintable, drawing.title)))
    svg.setDescription(f"Made with {NAME}")
    # Outlines, because whoever opens the file may not have our font.
    outlined = record(drawing.size, drawing.paint, outline_text=True)
    with QPainter(svg) as painter:
        outlined(painter)


def _write_pdf(pages: Sequence[Drawing], buffer: QBuffer, size: QPageSize) -> None:
    """Each page fills its sheet to the edges, with the paper turned to suit it."""
    pdf = QPdfWriter(buffer)
    pdf.setTitle(pages[0].title)
    pdf.setCreator(NAME)
    pdf.setPageSize(size)
    pdf.setPageMargins(QMarginsF())

    def turn_for(page: Drawing) -> None:
        paper, way = size.sizePoints(), QPageLayout.Orientation
        alike = (page.size.width() > page.size.height()) == (paper.width() > paper.height())
        pdf.setPageOrientation(way.Portrait if alike else way.Landscape)

    turn_for(pages[0])
    with QPainter(pdf) as painter:
        for number, page in enumerate(pages):
            checkpoint(number / len(pages))
            if number:
                turn_for(page)
                pdf.newPage()
            page.paint_into(painter, QRectF(0, 0, pdf.width(), pdf.height()))
