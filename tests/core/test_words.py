"""Durations and chances are worded truly, at every size."""

import math
import re

import numpy as np
import pytest

from core.words import duration, one_in, percent, signed_percent

MINUTES_IN = {"s": 1 / 60, "min": 1, "h": 60, "hours": 60, "days": 1440, "years": 525_960}


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0.75, "45 s"),
        (0.999, "1 min"),
        (1.4, "1.4 min"),
        (18.2, "18 min"),
        (119.7, "2 hours"),
        (145, "2 h 25 min"),
        (800, "13 hours"),
        (5040, "3.5 days"),
        (math.inf, "endless"),
        (math.nan, "unknown"),
    ],
)
def test_durations(minutes, words):
    assert duration(minutes) == words


@pytest.mark.parametrize("decimals", [0, 1])
def test_no_duration_is_out_by_more_than_a_twentieth(decimals):
    for minutes in np.geomspace(1 / 60, 1e9, 3000).tolist():
        parts = re.findall(r"(\S+) (\w+)", duration(minutes, decimals).replace(",", ""))
        said = sum(float(amount) * MINUTES_IN[unit] for amount, unit in parts)
        assert said == pytest.approx(minutes, rel=0.05)


@pytest.mark.parametrize(
    ("share", "decimals", "words"),
    [
        (6.7e-7, 1, "0.000067%"),
        (1e-30, 2, "<0.000001%"),
        (0.005, 0, "0.5%"),
        (0.9999, 0, ">99%"),
        (0, 0, "0%"),
        (1, 1, "100.0%"),
    ],
)
def test_chances(share, decimals, words):
    assert percent(share, decimals) == words


def test_long_odds_and_changes_of_chance():
    assert one_in(-6 * math.log10(6)) == "1 in 46,656"
    assert one_in(-400.5) == "1 in 3.2 × 10⁴⁰⁰"
    assert one_in(-11.9999) == "1 in 1.0 × 10¹²"
    assert signed_percent(-0.123) == "−12.3%"
