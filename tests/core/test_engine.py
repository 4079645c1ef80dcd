"""Records, luck, the compiler and the threads, on a toy game."""

import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
from scipy.stats import chisquare

from core.engine.luck import Luck, below, engine_seed, seed_luck
from core.engine.records import Byte, copy_of, copy_record, packed
from core.engine.threads import on_every_core
from core.progress import Cancelled, checkpoint, watching

ROOT = Path(__file__).parents[2]
TOY = """
from dataclasses import dataclass
from typing import Annotated
from core.engine.luck import Luck, below, seed_luck
from core.engine.records import copy_record
from sides import SIDES

@dataclass
class Toy:
    luck: Luck
    throws: Annotated[list[int], 5]

def play(toy, spare, count):
    seed_luck(toy.luck, 2**62 + 12345, 7, 1)
    for index in range(count):
        toy.throws[index] = below(toy.luck, SIDES)
    copy_record(spare, toy)
"""
PLAY = """
import sys
from core.engine.compiler import compiled, compiling
from core.engine.luck import Luck
from core.engine.records import packed
from core.progress import watching
from toy import Toy, play

plain, fast, shares = Toy(Luck(), [0] * 5), packed(Toy(Luck(), [])), set()
play(Toy(Luck(), [0] * 5), plain, 5)
assert "numba" not in sys.modules
with watching(lambda done: shares.add(compiling())):
    compiled(play)(packed(plain), fast, 5)
assert fast.throws.tolist() == plain.throws
try:
    compiled(play)(packed(plain), fast, 6)
except IndexError:
    print(max(plain.throws) > 5, len(shares) > 2)
"""


@dataclass
class Hand:
    cash: float
    cards: Annotated[list[Byte], 4]


@dataclass
class Round:
    over: bool
    hands: Annotated[list[Hand], 3]


def test_a_packed_record_reads_like_the_plain_one_and_copies_are_apart():
    plain = Round(True, [Hand(1.5, [3, -1]), Hand(2, [])])
    block = packed(plain)
    assert block.over and block.hands[0].cash == 1.5
    assert block.hands[0].cards.tolist() == [3, -1, 0, 0]
    copy_of(block).hands[0].cash = 9
    assert block.hands[0].cash == 1.5

    other = Round(False, [Hand(0, [0, 0]), Hand(0, [])])
    copy_record(other, plain)
    assert other == plain and other.hands[0].cards is not plain.hands[0].cards


def test_the_first_throws_of_neighbouring_games_and_streams_are_unrelated():
    luck, pairs = Luck(), np.zeros((6, 6, 6))

    def first_throw(game, stream):
        seed_luck(luck, engine_seed(-3), game, stream)
        return below(luck, 6)

    for game in range(0, 8000, 2):
        pairs[first_throw(game, 0), first_throw(game, 1), first_throw(game + 1, 0)] += 1
    assert chisquare(pairs.ravel()).pvalue > 0.001


def test_code_is_compiled_once_with_progress_and_again_if_anything_in_it_changes(tmp_path):
    def played(sides):
        """Whether it threw over 5, and whether it showed progress in compiling."""
        (tmp_path / "sides.py").write_text(f"SIDES = {sides}")
        settings = {"BOARDODDS_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-B", "-c", textwrap.dedent(PLAY)]
        done = subprocess.run(
            command, cwd=tmp_path, env=os.environ | settings, capture_output=True, text=True
        )
        assert not done.stderr
        return done.stdout.split()

    (tmp_path / "toy.py").write_text(TOY)
    assert played(6) == ["False", "True"]
    assert played(6) == ["False", "False"]
    assert played(1000) == ["True", "True"]
    for path in tmp_path.glob("cache/compiled/*/*.nbc"):
        path.write_bytes(b"damaged")
    assert played(1000)[0] == "True"


def test_every_number_is_worked_on_once():
    counts = np.zeros(1003, int)

    def work(first, end, stop):
        counts[first:end] += 1

    on_every_core(work, len(counts), 10)
    assert (counts == 1).all()


def test_cancelling_stops_the_threads_and_an_error_reaches_the_caller():
    def endless(first, end, stop):
        while True:
            checkpoint()

    def cancel(done):
        raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        on_every_core(endless, 100, 1)
    with pytest.raises(ZeroDivisionError):
        on_every_core(lambda first, end, stop: 1 / (first - 50), 100, 1)
