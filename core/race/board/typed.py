"""The keys of a race that are typed as a short text, such as "4+5 to 53"."""

import re

from ...dice import Dice
from ...errors import BoardError
from ...rules import Typed
from ...words import one_line
from .parts import Opening, Ring

_WHOLE = r"[-−]?[0-9]{1,9}"
_TO = r"\s*(?:to|→|->|:)\s*"
_WEIGHT = r"[0-9]{1,15}(?:\.[0-9]+)?(?:e[-+]?[0-9]{1,3})?"


def _match(pattern: str, text: str, example: str) -> re.Match[str]:
    if match := re.fullmatch(pattern, text.strip().lower()):
        return match
    raise BoardError(f'{one_line(text, 40)!r} is not of the form "{example}"')


def _parts(text: str) -> list[str]:
    return [part for part in re.split("[,;]", text) if part.strip()]


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(word.replace("−", "-")) for word in re.findall(_WHOLE, text))


def _read_openings(text: str) -> tuple[Opening, ...]:
    pattern = rf"({_WHOLE}(?:[\s+]+{_WHOLE})*){_TO}({_WHOLE})"
    matches = (_match(pattern, part, "4+5 to 53") for part in _parts(text))
    return tuple(Opening(_numbers(match[1]), *_numbers(match[2])) for match in matches)


def _write_openings(openings: tuple[Opening, ...]) -> str:
    return ", ".join(f"{'+'.join(map(str, each.faces))} to {each.to}" for each in openings)


def _read_forks(text: str) -> dict[int, tuple[int, ...]]:
    forks: dict[int, tuple[int, ...]] = {}
    for part in _parts(text):
        match = _match(rf"{_WHOLE}{_TO}{_WHOLE}(?:\s+(?:or\s+)?{_WHOLE})*", part, "5 to 6 or 18")
        square, *ways = _numbers(match[0])
        forks[square] = (*forks.get(square, ()), *ways)
    return forks


def _write_forks(forks: dict[int, tuple[int, ...]]) -> str:
    return ", ".join(f"{fork} to {' or '.join(map(str, ways))}" for fork, ways in forks.items())


def _read_range(text: str) -> tuple[int, int] | None:
    if not text.strip():
        return None
    match = _match(r"([0-9]{1,9})(?:\s*(?:to|-|–|,)\s*|\s+)([0-9]{1,9})", text, "5 to 12")
    return int(match[1]), int(match[2])


def _read_ring(text: str) -> Ring | None:
    if not text.strip():
        return None
    pattern = r"([0-9]{1,9})(?:\s*places)?[\s,;]+([0-9]{1,9})(?:\s*arms)?"
    match = _match(pattern, text, "52 places, 4 arms")
    return Ring(int(match[1]), int(match[2]))


def _read_dice(text: str) -> Dice:
    """As "2d6", or by their faces: "1 1 3", four dice "4 × 0 1", or with weights "1:3 2:1"."""
    if "d" in text.lower():
        return Dice.parse(text)
    face = rf"{_WHOLE}(?::{_WEIGHT})?"
    match = _match(rf"(?:([0-9]{{1,9}})\s*[x×]\s*)?({face}(?:\s+{face})*)", text, "2d6 or 1 1 3")
    faces = [word.partition(":") for word in match[2].split()]
    weights = tuple(float(weight or 1) for _, _, weight in faces) if ":" in text else None
    return Dice(_numbers(" ".join(face for face, _, _ in faces)), weights, int(match[1] or 1))


def _write_dice(dice: Dice) -> str:
    faces = [str(face) for face in dice.faces]
    if dice.weights:
        faces = [f"{face}:{weight}" for face, weight in zip(faces, dice.weights, strict=True)]
    several = f"{dice.count} × " if dice.count > 1 else ""
    return dice.notation or several + " ".join(faces)


def _read_totals_or_colours(text: str) -> tuple[int | str, ...]:
    words = [word for word in re.findall(r"[^\s,;]+", text.lower()) if word != "or"]
    return tuple(_numbers(word)[0] if re.fullmatch(_WHOLE, word) else word for word in words)


OPENINGS = Typed(_write_openings, _read_openings, "like 4+5 to 53")
FORKS = Typed(_write_forks, _read_forks, "like 5 to 6 or 18")
SQUARE_RANGE = Typed(lambda ends: "{} to {}".format(*ends) if ends else "", _read_range, "all")
RING = Typed(
    lambda ring: f"{ring.places} places, {ring.arms} arms" if ring else "",
    _read_ring,
    "like 52, 4 arms",
)
KINDS_OF_DICE = Typed(
    lambda kinds: " or ".join(map(_write_dice, kinds)),
    lambda text: tuple(map(_read_dice, _parts(re.sub(r"(?i)\bor\b", ",", text)))),
    "like 1d6 or 2d6",
)
TOTALS_OR_COLOURS = Typed(
    lambda keys: " ".join(map(str, keys)), _read_totals_or_colours, "another player"
)
