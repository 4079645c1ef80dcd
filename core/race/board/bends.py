"""How one jump is drawn. It is paint, and changes no figure."""

from ...board import Value
from ...errors import require_within

MAX_ARC = 1.0
SHADES = 5
SPOTS = 5


class Bend(Value, frozen=True):
    """`arc` bows a jump to its right, as a share of its length, and `wave` gives it an S.

    `spots` say where on their squares its two ends lie, and `shade` picks its colour.
    """

    arc: float = 0.0
    wave: float = 0.0
    spots: tuple[int, int] = (0, 0)
    shade: int = 0

    def __post_init__(self) -> None:
        require_within(self.arc, -MAX_ARC, MAX_ARC, "The arc of a bend (bends)")
        require_within(self.wave, -2, 2, "The wave of a bend (bends)")
        require_within(self.shade, 0, SHADES - 1, "The shade of a bend (bends)")
        for spot in self.spots:
            require_within(spot, 0, SPOTS - 1, "A spot of a bend (bends)")
