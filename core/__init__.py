"""Exact odds for board games. Only the names in `__all__` are promised; submodules are internal.

>>> round(analyze(load("classic")).turns.mean, 4)
39.5984
"""

from .api import analyze, load
from .errors import BoardError

__all__ = ["BoardError", "analyze", "load"]
