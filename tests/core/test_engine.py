"""Records, luck, the compiler and the threads, on a toy game."""

import os
import subprocess
import sys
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


@pytest.fixture
def start(tmp_path):
    """Starts a process that plays the toy game with a die of so many sides."""
    (tmp_path / "toy.py").write_text(TOY)
    settings = {"BOARDODDS_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(ROOT)}

    def started(sides):
        (tmp_path / "sides.py").write_text(f"SIDES = {sides}")
        command = [sys.executable, "-B", "-c", PLAY]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=tmp_path, env=os.environ | settings, **streams)

    return started


def outcome(process):
    """Whether it threw over 5, and whether it showed progress in compiling."""
    return process.communicate()[0].strip()


def test_code_is_compiled_once_with_progress_and_again_if_anything_in_it_changes(start):
    assert outcome(start(6)) == "False True"
    assert outcome(start(6)) == "False False"
    assert outcome(start(1000)) == "True True"


def test_two_may_compile_at_once_and_one_wrong_byte_is_noticed(start, tmp_path):
    assert [outcome(each).split()[0] for each in [start(1000), start(1000)]] == ["True", "True"]
    assert outcome(start(1000)) == "True False"
    (code,) = tmp_path.glob("cache/compiled/*/*.nbc")
    damaged = bytearray(code.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    code.write_bytes(damaged)
    assert outcome(start(1000)) == "True True"


def test_the_cache_keeps_only_the_programs_last_used(start, tmp_path):
    cache = tmp_path / "cache/compiled"
    folders = [cache / "not ours", *(cache / f"play-{number:016x}" for number in range(40))]
    for age, folder in enumerate(folders):
        folder.mkdir(parents=True)
        os.utime(folder, (10**9 + age, 10**9 + age))
    assert outcome(start(6)) == "False True"
    assert [folder.exists() for folder in folders] == [True] + [False] * 9 + [True] * 31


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
