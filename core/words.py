"""Numbers in words, the same way everywhere."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

AMOUNT = "{}"  # in a currency that does not simply come first
_LEAST_PERCENT = 0.000001
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, decimals: int = 1) -> str:
    if math.isnan(value):
        return "unknown"
    if math.isinf(value):
        return "endless"
    return f"{value:,.{decimals}f}" if abs(value) < 1e7 else re.sub(r"e\+0?", "e", f"{value:.3g}")


def signed(value: float, decimals: int = 1) -> str:
    """A change, with its sign unless it rounds to nothing."""
    text = number(abs(value), decimals)
    if math.isnan(value) or round(value, decimals) == 0:
        return text
    return ("+" if value > 0 else "−") + text


def percent(share: float, decimals: int = 1) -> str:
    """A chance that never rounds to a certainty or an impossibility that it is not."""
    if math.isnan(share):
        return "unknown"
    value, step = 100 * share, 10.0**-decimals
    if 0 < value < _LEAST_PERCENT:
        return f"<{_LEAST_PERCENT:f}%"
    if 0 < value <= step / 2:
        two_figures = Decimal(f"{value:.2g}")
        return f"{two_figures:f}%"
    if 100 - step / 2 <= value < 100 - 1e-10:
        return f">{100 - step:.{decimals}f}%"
    return f"{value:.{decimals}f}%"


def signed_percent(change: float, decimals: int = 1) -> str:
    """How much a chance goes up or down."""
    return signed(100 * change, decimals) + "%"


def one_in(log10_chance: float) -> str:
    """Long odds, such as "1 in 46,656". The chance itself may be too small for a float."""
    power = -log10_chance
    if power < 9:
        return f"1 in {10**power:,.0f}"
    figures, _, carry = f"{10 ** (power % 1):.1e}".partition("e+")
    exponent = str(int(power) + int(carry))
    return f"1 in {figures} × 10{exponent.translate(_SUPERSCRIPTS)}"


def if_simulated(games: int | None) -> str:
    """What to put after a figure that comes from simulated games. An exact one has no `games`."""
    return " (simulated)" if games else ""


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listed(items: Sequence[object], conjunction: str = "and", most: int = 12) -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def around_amount(currency: str) -> tuple[str, str]:
    """What is written before an amount and after it. In "{} Hugs", the braces are the amount."""
    before, _, after = currency.partition(AMOUNT)
    return before, after


def currency_name(currency: str) -> str:
    """Such as "$" or "Hugs"."""
    before, after = around_amount(currency)
    return before + after.removeprefix(" ")


def money(currency: str, amount: float, decimals: int | None = None) -> str:
    before, after = around_amount(currency)
    if decimals is None:
        decimals = 0 if amount == round(amount) else 2
    return f"{'−' if amount < 0 else ''}{before}{abs(amount):,.{decimals}f}{after}"


def duration(minutes: float, decimals: int = 0) -> str:
    """A time, to two figures or better: "45 s", "1.4 min", "18 min", "2 h 25 min", "3.5 days".

    `decimals` asks for finer minutes, so that close times can be told apart.
    """
    if not math.isfinite(minutes):
        return number(minutes)
    if round(60 * minutes) < 60:
        return f"{_two_figures(60 * minutes)} s"
    if round(minutes, decimals) < 120:
        return f"{number(minutes, decimals) if decimals else _two_figures(minutes)} min"
    hours, rest = divmod(round(minutes), 60)
    if hours < 10 and rest:
        return f"{hours} h {rest} min"
    if hours < 48:
        return f"{minutes / 60:.0f} hours"
    days = minutes / (24 * 60)
    return f"{_two_figures(days)} days" if days < 730 else f"{_two_figures(days / 365.25)} years"


def _two_figures(value: float) -> str:
    return number(value, 1 if value < 10 else 0).removesuffix(".0")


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
