"""The colours that users give to squares and cards."""

from functools import lru_cache

from PySide6.QtGui import QColor

# The plain names as a printer would mix them: on a screen, "blue" and "green" are harsh and dark.
PAINTS = {
    "red": "#ee4b4b",
    "orange": "#ff9a36",
    "yellow": "#ffdc3f",
    "green": "#4dbd5f",
    "blue": "#3a8ee8",
    "purple": "#8f55d4",
    "violet": "#b583ee",
    "pink": "#ffadcd",
    "brown": "#96613a",
    "tan": "#e2b884",
    "white": "#ffffff",
    "black": "#2a2d36",
}


@lru_cache(maxsize=256)
def colour_of(name: str) -> QColor:
    """How the colour of a square or a card is painted."""
    return QColor(PAINTS.get(name.lower(), name))
