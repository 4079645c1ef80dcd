"""The ways in which a seat can be played."""

from .simple import Simple
from .trader import Trader

STYLES: dict[str, type[Simple]] = {"simple": Simple, "trader": Trader}
