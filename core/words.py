"""Numbers in words, the same way everywhere."""

import math
import re
from collections.abc import Sequence


def number(value: float, decimals: int = 1) -> str:
    if math.isnan(value):
        return "unknown"
    if math.isinf(value):
        return "endless"
    return f"{value:,.{decimals}f}" if abs(value) < 1e7 else re.sub(r"e\+0?", "e", f"{value:.3g}")


def signed(value: float, decimals: int = 1) -> str:
    text = number(abs(value), decimals)
    return (
        text
        if math.isnan(value) or not round(value, decimals)
        else ("+" if value > 0 else "−") + text
    )


def percent(share: float, decimals: int = 1) -> str:
    """A share that never rounds to a certainty or an impossibility that it is not."""
    if math.isnan(share):
        return "unknown"
    step = 10.0**-decimals
    if 0 < 100 * share < step / 2:
        return f"{100 * share:.2g}%"
    if 100 - step / 2 <= 100 * share < 100 - 1e-10:
        return f">{100 - step:.{decimals}f}%"
    return f"{100 * share:.{decimals}f}%"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Sequence[object], conjunction: str = "and", most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if words[1:] else "".join(words)


def money(currency: str, amount: float, decimals: int | None = None) -> str:
    if decimals is None:
        decimals = 0 if amount == round(amount) else 2
    return f"{'−' if amount < 0 else ''}{currency}{abs(amount):,.{decimals}f}"


def duration(minutes: float, decimals: int = 0) -> str:
    for limit, size, unit in ((1, 1 / 60, "s"), (120, 1, "min"), (2880, 60, "hours")):
        if minutes < limit:
            return f"{minutes / size:.{decimals * (size >= 1)}f} {unit}"
    days = minutes / 1440
    return f"{days:.0f} days" if days < 730 else f"{number(days / 365.25, 0)} years"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def one_line(text: str, most: int = 60) -> str:
    """Somebody's own text, made fit for a title or a label. A long one loses its middle."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).split())
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def abridged(text: str, width: int, lines: int = 12) -> str:
    """A message that may quote somebody's text, cut down to fit a screen."""
    kept = [one_line(line, width) for line in text.splitlines()]
    return "\n".join(kept if len(kept) <= lines else [*kept[: lines - 2], "…", kept[-1]])
