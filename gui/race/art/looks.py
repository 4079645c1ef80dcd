"""The looks that a race board can have. A look is only data."""

from dataclasses import dataclass

from gui.race.art import jumps
from gui.race.art.jumps import JumpPainter


@dataclass(frozen=True)
class Look:
    """A board is a thing on the table: in the dark only its ground dims, so it stays as clear."""

    name: str
    ground: str
    night: str
    edge: str  # along both sides of the road
    road: str  # between the squares
    squares: tuple[str, ...]  # from the first to the last
    scenery: tuple[tuple[str, str], ...]  # icons and their colours
    up: JumpPainter
    up_colours: tuple[str, ...]
    down: JumpPainter
    down_colours: tuple[str, ...]
    mats: tuple[str, str] | None = None  # by day and night, if seats' colours clash with its ground

    def mat(self, dark: bool) -> str:
        """The ground under a board with arms."""
        return (self.mats or (self.ground, self.night))[dark]


def _scenery(words: str) -> tuple[tuple[str, str], ...]:
    return tuple(zip(words.split()[::2], words.split()[1::2], strict=True))


_WOOD = ("#c98a3d",)
LOOKS = {
    "chutes": Look(
        "Playground",
        ground="#8fd16f",
        night="#2c5a45",
        edge="#2f7d4f",
        road="#ffffff",
        squares=("#bfe99c", "#ffe985", "#ffc9a0", "#ffc2d9", "#d5c6ff", "#a9e0ff"),
        scenery=_scenery(
            "tree #2f8f4e flower #ffffff tulip #f0506e rabbit #fff6e5 butterfly #ffd23f "
            "pine #3aa05c mushroom #e8553d bird #3d8fe0 ladybird #e23b3b"
        ),
        up=jumps.ladder,
        up_colours=_WOOD,
        down=jumps.slide,
        down_colours=("#ee3f4d", "#1f86e5", "#9550e0", "#e04fb0", "#0fa596"),  # none like wood
        mats=("#f6e7bd", "#3a4256"),
    ),
    "snakes": Look(
        "Snakes",
        ground="#2c8a5b",
        night="#1d4a3a",
        edge="#14523a",
        road="#fffbe6",
        squares=("#c8ec9a", "#f4ee8c", "#ffd58a", "#ffbf9b"),
        scenery=_scenery(
            "palm #8fdc78 leaf #5cc271 elephant #cfdbe0 flower #ffc94d butterfly #ff9d7a "
            "tortoise #c6e87a bird #ff7d6b pineapple #ffd84d"
        ),
        up=jumps.ladder,
        up_colours=_WOOD,
        down=jumps.snake,
        down_colours=("#27a35a", "#8a56d8", "#e8503a", "#1f8fd6", "#e0459a"),
        mats=("#e2efc4", "#1d4a3a"),
    ),
    "sweets": Look(
        "Sweets",
        ground="#ffd3e4",
        night="#54304f",
        edge="#c9588c",
        road="#ffffff",
        squares=("#ffc6dd", "#ffe9a6", "#bff0dc", "#c3e0ff", "#e2ccff"),
        scenery=_scenery(
            "cupcake #ee6aa0 lolly #9b72e0 ice-cream #f59f45 candy-cane #ee5566 "
            "sweet #3cbfa4 cookie #c98f5a cherries #e5435e cake #5aa9ee"
        ),
        up=jumps.ladder,
        up_colours=("#8a4b2a",),
        down=jumps.slide,
        down_colours=("#e5304b", "#e8479a", "#16a890", "#8c5ae0", "#f0821e"),
    ),
    "space": Look(
        "Space",
        ground="#171a45",
        night="#11132e",
        edge="#7f8cff",
        road="#171a45",
        squares=("#1d5fa0", "#3f47b0", "#6d3aa8", "#9a3486"),
        scenery=_scenery(
            "star #ffe27a rocket #ff8f7a moon #e6e9ff star #9fd8ff robot #8ff0d0 sun #ffb84d"
        ),
        up=jumps.ladder,
        up_colours=("#d5deee",),
        down=jumps.slide,
        down_colours=("#ff5d8f", "#19c9a5", "#ffab2e", "#39b8ff", "#9ad82e"),
    ),
    "parchment": Look(
        "Storybook",
        ground="#f1dfb4",
        night="#463a2c",
        edge="#8a5a2b",
        road="#fffaf0",
        squares=("#cfe6b0", "#f9e3a0", "#f9c39b", "#f5b5b0"),
        scenery=_scenery(
            "tree #6f9e55 goose #c98a3d castle #b0714f flower #d9706a pine #55895c "
            "sheep #b59a6c house #c4654a tulip #d98c3a"
        ),
        up=jumps.arrow,
        up_colours=("#23894f", "#0f7c8a", "#5f7f12", "#2a5fc0", "#14604a"),
        down=jumps.arrow,
        down_colours=("#7d3fa8", "#d9640f", "#c93a32", "#4a3340", "#c22f7c"),
    ),
}

FINISH = "#ffcf3f"
EFFECT_COLOURS = {
    "miss": "#8f74d8",
    "again": "#ff9f43",
    "repeat": "#2874b8",
    "hold": "#5b6478",
    "draw": "#e0568f",
}
