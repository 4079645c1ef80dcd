"""A picture with its size and colours settled, which any thread can paint on any device."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from core.errors import require
from gui.board.scene import Scene
from gui.export.recorder import record
from gui.kit.paint import TOP_LEFT, Paint, height_of, saved, smooth, write
from gui.kit.theme import LIGHT, MARGIN, Theme, font
from gui.model.figure import Bars, Diagram, Figure, MatrixGrid, Plot, Table

WIDTH = 720  # in the units in which text is 12 high; every size of export is this, scaled
_PAIR_WIDTH = 1.6


@dataclass(frozen=True)
class Pair:
    """A board with a chart beside it, as in the window."""

    scene: Scene
    figure: Figure

    @property
    def title(self) -> str:
        return self.figure.title

    @property
    def table(self) -> Table:
        return self.figure.table


Picture = Figure | Scene | Pair


@dataclass(frozen=True)
class Style:
    theme: Theme = LIGHT
    transparent: bool = False
    caption: str = ""
    ratio: float | None = None  # height over width, if not the picture's own
    title: str = ""  # if not the picture's own
    marker: bool = True  # whether a chart keeps the marker that is dragged along it

    def __post_init__(self) -> None:
        require(
            0.1 <= (self.ratio or 1) <= 10,
            "An image can be at most ten times as wide as it is high, or as high as wide",
        )


@dataclass(frozen=True)
class Drawing:
    size: QSizeF
    paint: Paint
    title: str = ""
    transparent: bool = False

    def paint_into(self, painter: QPainter, area: QRectF) -> None:
        """Paint it as large as fits, centred."""
        fitted = QRectF(
            QPointF(), self.size.scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(area.center())
        with saved(painter):
            smooth(painter)
            painter.translate(fitted.topLeft())
            painter.scale(fitted.width() / self.size.width(), fitted.height() / self.size.height())
            self.paint(painter)


def draw(picture: Picture, style: Style, width: float = WIDTH) -> Drawing:
    """A figure must be drawn on the UI thread, since it takes a widget; a scene can be on any."""
    picture = _edited(picture, style)
    if isinstance(picture, Pair):
        width *= _PAIR_WIDTH
    if style.ratio:
        width = max(width, 360 / style.ratio)
    below = height_of(style.caption, font(11), width - 2 * MARGIN) + 10 if style.caption else 0
    height = width * style.ratio - below if style.ratio else _natural_height(picture, width)
    body, whole = QRectF(0, 0, width, height), QRectF(0, 0, width, height + below)
    parts = [_painter_of(part, area, style.theme) for part, area in _placed(picture, body)]

    def paint(painter: QPainter) -> None:
        if not style.transparent:
            painter.fillRect(whole.adjusted(-1, -1, 1, 1), style.theme.colour("surface"))
        for part in parts:
            with saved(painter):
                part(painter)
        under = QRectF(MARGIN, height, width - 2 * MARGIN, below)
        write(painter, under, style.caption, font(11), style.theme.colour("muted"), TOP_LEFT, True)

    return Drawing(whole.size(), paint, picture.title, style.transparent)


def title_of(picture: Picture) -> str:
    """The title that a picture is saved with, unless the user gives another."""
    return _edited(picture, Style()).title


def has_marker(picture: Picture) -> bool:
    figure = picture.figure if isinstance(picture, Pair) else picture
    return isinstance(figure, Plot) and figure.reading is not None


def _edited(picture: Picture, style: Style) -> Picture:
    if isinstance(picture, Scene):
        titled = replace(picture.overlay, title=style.title)
        return replace(picture, overlay=titled) if style.title else picture
    figure = picture.figure if isinstance(picture, Pair) else picture
    if title := style.title or figure.verdict:
        figure = replace(figure, title=title)
    if isinstance(figure, Plot) and not style.marker:
        figure = replace(figure, reading=None)
    return replace(picture, figure=figure) if isinstance(picture, Pair) else figure


def _placed(picture: Picture, body: QRectF) -> list[tuple[Figure | Scene, QRectF]]:
    if not isinstance(picture, Pair):
        return [(picture, body)]
    half = round(body.width() / 2)
    return [
        (picture.scene, body.adjusted(0, 0, -half, 0)),
        (picture.figure, body.adjusted(half, 0, 0, 0)),
    ]


def _painter_of(part: Figure | Scene, area: QRectF, theme: Theme) -> Paint:
    if isinstance(part, Figure):
        return _record_chart(part, area, theme)
    return lambda painter: part.paint(painter, area, theme)


def _natural_height(picture: Picture, width: float) -> float:
    if isinstance(picture, Pair):
        return min(max(_natural_height(picture.scene, width / 2), 450), width * 0.6)
    if isinstance(picture, Scene):
        return picture.size(width).height()
    if isinstance(picture, Bars):
        return max(130 + 17 * len(picture.bars), min(130 + 40 * len(picture.bars), 450))
    if isinstance(picture, MatrixGrid):
        return min(width + 50, 150 + 54 * len(picture.labels))
    return 0.85 * width if isinstance(picture, Diagram) else 450


def _record_chart(figure: Figure, area: QRectF, theme: Theme) -> Paint:
    from gui.charts.chart import Chart

    chart = Chart(theme)
    chart.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    chart.resize(area.size().toSize())
    chart.show()
    chart.present(figure)
    try:
        return record(
            QSizeF(area.right(), area.bottom()),
            lambda painter: chart.render(painter, area, chart.rect()),
        )
    finally:
        chart.hide()
        chart.deleteLater()
