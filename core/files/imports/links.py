"""A jump as a file gives it, and the check that its direction agrees with its label."""

from dataclasses import dataclass

from ...race.board import Jump
from .rows import Kind, Place
from .words import End

PARTNER: dict[End, End] = {"from": "to", "to": "from", "top": "bottom", "bottom": "top"}


@dataclass(frozen=True)
class Link:
    place: Place
    ends: dict[End, int]
    kind: Kind | None = None
    chance: float = 1.0

    def jump(self, usual: Kind | None) -> Jump:
        """`usual` is the kind to take when the direction depends on it and nothing states it."""
        kind = self.kind
        if "from" in self.ends:
            source, to = self.ends["from"], self.ends["to"]
        elif kind := kind or usual:
            top, bottom = self.ends["top"], self.ends["bottom"]
            source, to = (top, bottom) if kind == "snake" else (bottom, top)
        else:
            raise self.place.error(
                "nothing says whether this top and bottom are a ladder's or a snake's"
            )
        if source == to:
            raise self.place.error(f"the jump from {source} ends where it starts")
        if kind and (kind == "ladder") != (to > source):
            way = "up" if to > source else "down"
            raise self.place.error(f"the {kind} from {source} to {to} goes {way}")
        return Jump(source, to, self.chance)
