"""Bending a jump by hand, with the handle in its middle or with the keys."""

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from core.race.board import Jump
from core.race.board.bends import MAX_ARC, Bend
from core.race.drawing.bends import with_bend
from core.race.drawing.routes import routing_of
from core.race.text.describe import noun
from gui.kit.theme import Theme
from gui.race.art.marks import paint_bend_handle
from gui.race.art.points import in_cells
from gui.race.model import RaceModel
from gui.race.tools.tool import Tool, Touch

_REACH = 9  # pixels from the middle of the handle
_NUDGE = 0.05


def bendable(model: RaceModel) -> Jump | None:
    """The jump that shows the handle: the one that was clicked."""
    jumps = model.selection.jumps
    return jumps[0] if len(jumps) == 1 and model.selection.on_purpose else None


def nudge(model: RaceModel, direction: complex) -> None:
    """Bow the selected jumps a little more in a direction on the screen."""
    for jump in model.selection.jumps[:1]:
        route = routing_of(model.board).routes[jump.source, jump.to]
        to_its_right = (direction / (route.at(1) - route.at(0))).imag > 0
        arc = route.bend.arc + (_NUDGE if to_its_right else -_NUDGE)
        _bend(model, jump, replace(route.bend, arc=round(min(max(arc, -MAX_ARC), MAX_ARC), 2)))


def _bend(model: RaceModel, jump: Jump, bend: Bend) -> None:
    name = f"Bend {noun(model.board, jump.is_ladder)}"
    model.document.edit(name, lambda board: with_bend(board, jump, bend))


class BendGesture(Tool):
    """The Move tool hands it a drag that starts on the handle."""

    _jump: Jump | None = None
    _bend: Bend | None = None

    def handle_at(self, touch: Touch) -> Jump | None:
        jump = None if touch.by_keys else bendable(self.model)
        if jump is None:
            return None
        handle = self.view.to_pixels.map(self.art.middle(jump))
        return jump if QLineF(handle, touch.pixel).length() <= _REACH else None

    def press(self, touch: Touch) -> bool:
        self._jump = self.handle_at(touch)
        return self._jump is not None

    def drag(self, touch: Touch) -> None:
        if jump := self._jump:
            inside = self.art.bounds.adjusted(30, 30, -30, -30)
            x = min(max(touch.point.x(), inside.left()), inside.right())
            y = min(max(touch.point.y(), inside.top()), inside.bottom())
            ends = jump.source, jump.to
            self._bend = self.art.routing.bent_through(ends, in_cells(QPointF(x, y)))
            self.view.update()

    def release(self, touch: Touch) -> None:
        if self._jump and self._bend:
            _bend(self.model, self._jump, self._bend)

    def abort(self) -> None:
        self._jump = self._bend = None

    def paint(self, painter: QPainter, colours: Theme) -> None:
        if self._jump and self._bend:
            painter.fillRect(self.art.bounds, colours.colour("window", 0.45))
            self.art.paint_jump(painter, self._jump, self._bend)
            paint_bend_handle(painter, colours, self.art.middle(self._jump, self._bend))
