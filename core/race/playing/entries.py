"""What happened in a race, in the words of the file. One entry holds a whole roll."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import field

from ...board import Value
from ...playing.prompt import Answer
from ...playing.referee import Step


class Entry(Value, frozen=True):
    """Kinds of dice and of cards are counted from 0, in the order of the board's lists."""

    dice: int | None = None
    total: int | None = None
    faces: tuple[int, ...] | None = None
    card: int | None = None
    origin: int | None = field(name="from", default=None)
    to: int | None = None
    passed: tuple[bool, ...] = ()  # each quiz
    event: int | None = None
    # A correction by hand: the squares of each seat's pawns, or whose turn it is.
    pawns: tuple[tuple[int, ...], ...] | None = None
    turn: int | None = None

    @property
    def is_correction(self) -> bool:
        return self.pawns is not None or self.turn is not None


def split(entry: Answer) -> Iterator[Answer]:
    """The answers in an entry, in the order in which they are asked for."""
    for keys in (("pawns", "turn"), ("dice",), ("total", "faces", "card"), ("from", "to")):
        if answer := {key: entry[key] for key in keys if key in entry}:
            yield answer
    for passed in entry.get("passed", ()):
        yield {"passed": [passed]}
    if "event" in entry:
        yield {"event": entry["event"]}


def joined(steps: Sequence[Step[Any]]) -> list[Answer]:
    entries: list[dict[str, Any]] = []
    is_open = False
    for step in steps:
        if step.opens_roll or step.is_correction or not is_open:
            entries.append({})
        entry, is_open = entries[-1], not step.is_correction
        for key, value in step.answer.items():
            entry[key] = [*entry.get(key, ()), *value] if key == "passed" else value
    return list(entries)
