"""Round numbers along an axis."""

import math

import numpy as np

from gui.model.figure import Unit

Ticks = list[tuple[float, str]]

_ROUNDING = 1e-9


def round_step(span: float, count: float, whole: bool = False) -> float:
    """The smallest round step that cuts `span` into at most `count` parts."""
    rough = max(span / max(count, 1), 1 if whole else 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= rough * 0.999)


def ticks(unit: Unit, low: float, high: float, count: float) -> Ticks:
    step = round_step(high - low, count, whole=_is_whole(unit))
    places = range(math.ceil(low / step - _ROUNDING), math.floor(high / step + _ROUNDING) + 1)
    return [(n * step, _written(unit, n * step, step)) for n in places if _exists(unit, n * step)]


def log_ticks(unit: Unit, low: float, high: float, count: float) -> Ticks:
    """`low`, `high` and the places of the ticks are powers of ten."""
    if high - low < 0.7:
        plain = ticks(unit, 10**low, 10**high, count / 2)
        return [(math.log10(value), text) for value, text in plain]
    stride = math.ceil((high - low) / max(count, 1))
    multiples = (1, 2, 5) if (high - low) * 3.4 <= count else (1,)
    powers = [p for p in range(math.floor(low), math.ceil(high) + 1) if p % stride == 0]
    return [
        (math.log10(value), _written(unit, value, value))
        for value in (times * 10.0**power for power in powers for times in multiples)
        if low - _ROUNDING <= math.log10(value) <= high + _ROUNDING
        and _exists(unit, value)
        and (value >= 1 or not _is_whole(unit))
    ]


def _is_whole(unit: Unit) -> bool:
    return unit.kind == "number" and not unit.decimals


def _exists(unit: Unit, value: float) -> bool:
    return unit.kind != "percent" or value < 1 + _ROUNDING


def _written(unit: Unit, value: float, step: float) -> str:
    times, suffix = (100, "%") if unit.kind == "percent" else (1, "")
    decimals = max(0, -math.floor(math.log10(step * times) + _ROUNDING))
    if decimals <= 3:
        return unit.write(value, decimals)
    written = f"{value * times:.{decimals}f}"
    if decimals > 5:  # it would not fit beside an axis
        written = np.format_float_scientific(float(written), trim="-", exp_digits=1)
    return (written if value else "0") + suffix
