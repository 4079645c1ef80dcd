"""Animated GIFs: a played game, or a heat map spreading."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from core.errors import BoardError, require, require_within
from core.files.disk import write_bytes
from core.progress import checkpoint
from core.story import Story
from core.words import one_line
from gui.board import motion
from gui.board.layers import LayerCache
from gui.board.scene import Art, Scene
from gui.export.drawing import Style, draw
from gui.export.formats import ending, to_image, to_pillow
from gui.export.game_kind import GameKind
from gui.model.overlay import Overlay
from gui.model.playback import showing_time

USUAL_WIDTH = 560
WIDEST = 1400
USUAL_SECONDS = 0.3
_SHORTEST = 0.02  # browsers slow down anything quicker
_LONGEST_GAME = 400  # rolls; of a longer one only the start is shown
_MOST_ROLLS = 120
_MOST_FRAMES = 700
_MOST_PIXELS = 500e6  # over all frames, which the encoder holds at a byte each
_SPEED = 2.5


@dataclass(frozen=True)
class Frame:
    scene: Scene
    seconds: float


def game_frames(art: Art, story: Story) -> list[Frame]:
    rolls = story.rolls if len(story.rolls) <= _LONGEST_GAME else story.rolls[:_MOST_ROLLS]
    interval = max(0.16, sum(map(showing_time, rolls)) / _MOST_FRAMES)
    frames = []
    for done, roll in enumerate(rolls):
        checkpoint()
        title = Overlay(one_line(f"Round {roll.round}. {roll.words}", 130))
        steps = max(round(showing_time(roll) / interval), 1)
        for step in range(1, steps + 1):
            moment = motion.moment_in(art, story, done, showing_time(roll) * step / steps)
            shown = art.during(story, done + (step == steps))
            scene = Scene(shown, title, moment.pawns, moment.faces, moment.card)
            frames.append(Frame(scene, interval / _SPEED))
    cut = f"The first {_MOST_ROLLS} rolls of a longer game"
    last = Overlay(story.ending if len(rolls) == len(story.rolls) else cut)
    art = art.during(story, len(rolls))
    return [*frames, Frame(Scene(art, last, motion.moment_in(art, story, len(rolls)).pawns), 3)]


def spreading_frames(
    game: GameKind, analysis: Any, turns: int | None, same_scale: bool, seconds: float
) -> list[Frame]:
    if not game.spreading:
        raise BoardError("Only a race board has a heat map that spreads")
    require_within(seconds, _SHORTEST, 60, "The seconds for a frame")
    return [Frame(scene, seconds) for scene in game.spreading(analysis, turns, same_scale)]


def _milliseconds(frames: list[Frame]) -> list[int]:
    """A GIF counts in hundredths. Each frame ends on the nearest, so that no error builds up."""
    ends = [round(100 * end) for end in accumulate((each.seconds for each in frames), initial=0.0)]
    return [10 * (end - start) for start, end in pairwise(ends)]


def save_gif(frames: list[Frame], path: Path, style: Style, width: int | None = None) -> None:
    from PIL import Image

    ending(path, ["gif"])
    width = width or USUAL_WIDTH
    require(not style.transparent, "A GIF cannot have a transparent background")
    require(width <= WIDEST, f"A GIF can be up to {WIDEST:,} pixels wide")

    cache = LayerCache()

    def paint(scene: Scene) -> "Image.Image":
        return to_pillow(
            to_image(draw(replace(scene, cache=cache), style, USUAL_WIDTH), width)
        ).convert("RGB")

    # One palette for all frames, so that only what moves is stored again.
    samples = [paint(frames[n * (len(frames) - 1) // 3].scene) for n in range(4)]
    require(
        len(frames) * width * samples[0].height <= _MOST_PIXELS,
        "That GIF would be too large: make it narrower",
    )
    strip = Image.new("RGB", (width * len(samples), samples[0].height))
    for index, sample in enumerate(samples):
        strip.paste(sample, (index * width, 0))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)

    def images() -> Iterator["Image.Image"]:
        for index, frame in enumerate(frames):
            checkpoint(index / len(frames))
            yield paint(frame.scene).quantize(palette=palette, dither=Image.Dither.NONE)

    data, rest = io.BytesIO(), images()
    durations = _milliseconds(frames)
    next(rest).save(
        data, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    write_bytes(path, data.getvalue())
