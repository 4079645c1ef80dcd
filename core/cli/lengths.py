"""The length of a game in JSON, with the same keys whether it was solved or counted."""

from ..markov.histogram import Histogram
from ..markov.length import PERCENTILES, Length


def length_json(length: Length) -> dict[str, object]:
    if length.too_long:
        unknown = {"mean": None, "sd": None, "min": length.min, "mode": None}
        return unknown | {"percentiles": dict.fromkeys(map(str, PERCENTILES)), "too_long": True}
    return {
        "mean": length.mean,
        "sd": length.sd,
        "min": length.min,
        "mode": length.mode,
        "percentiles": {str(p): length.percentile(p) for p in PERCENTILES},
        **({"mean_se": length.mean_se} if length.games else {}),
    } | ({} if length.complete else {"incomplete": True})


def counted_json(lengths: Histogram) -> dict[str, object]:
    moments = {"mean": lengths.mean, "mean_se": lengths.mean_se, "sd": lengths.sd}
    seen = lengths.counts.nonzero()[0]
    return {
        # Leaving out the longest games would bias these, so they stand under another name.
        **(dict.fromkeys(moments) | {"finished": moments} if lengths.unfinished else moments),
        "min": int(seen[0]) if len(seen) else None,
        "mode": int(lengths.counts.argmax()) if len(seen) else None,
        "percentiles": {str(p): lengths.percentile(p) for p in PERCENTILES},
        "unfinished": lengths.unfinished,
    }
