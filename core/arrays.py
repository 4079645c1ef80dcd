"""The kinds of array in use."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def everywhere(mask: Bools) -> bool:
    """`mask.all()`, which on a small array takes ten times as long."""
    return 0 not in mask.tobytes()


def rises(values: Floats, first: float) -> Floats:
    """`np.diff(values, prepend=first)`, which on a small array takes five times as long."""
    return np.asarray(values - np.concatenate([[first], values[:-1]]))
