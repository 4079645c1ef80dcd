"""Tab follows what is on screen: pane by pane, then row by row."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QScrollArea, QSplitter, QWidget

_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly
_ROW = 14  # controls whose middles are this close count as one row


def tab_stops(window: QWidget) -> list[QWidget]:
    splitters = [each for each in window.findChildren(QSplitter) if each.isVisible()]
    panes = [each.widget(index) for each in splitters for index in range(each.count())]
    scrollers = [pane.findChild(QScrollArea, options=_DIRECT) for pane in panes if pane]

    def place(widget: QWidget) -> tuple[int, int, int, int]:
        pane = next((n for n, p in enumerate(panes) if p and p.isAncestorOf(widget)), len(panes))
        middle = widget.mapTo(window, widget.rect().center())
        # What scrolls comes first: out of sight, it lies behind whatever stands under it.
        fixed = not any(area and area.isAncestorOf(widget) for area in scrollers)
        return pane, fixed, middle.y() // _ROW, middle.x()

    # PySide keeps whatever is found for as long as the finder lives, and a window outlives boards.
    parts = window.findChildren(QWidget, options=_DIRECT)
    widgets = [each for part in parts for each in (part, *part.findChildren(QWidget))]
    return sorted(filter(_takes_tab, widgets), key=place)


def move_focus(window: QWidget, forward: bool) -> bool:
    """Focus the next control on screen. Qt would follow the order in which they were made."""
    stops, focused = tab_stops(window), window.focusWidget()
    if not stops:
        return False
    if focused in stops:
        following = (stops.index(focused) + (1 if forward else -1)) % len(stops)
    else:
        following = 0 if forward else -1
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[following].setFocus(reason)
    return True


class TabbedDialog(QDialog):
    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward)


def _takes_tab(widget: QWidget) -> bool:
    inner = widget.focusProxy() or isinstance(widget.parent(), QAbstractSpinBox)
    wants = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(wants and not inner and widget.isVisible() and widget.isEnabled())
