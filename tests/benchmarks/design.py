"""How soon a design meets its target. Run with `python -m tests.benchmarks.design`.

Everyday targets are timed as a whole command, start-up included.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as main.py does, before numpy loads

from msgspec.structs import replace

from core.files.boardfile import save
from core.files.examples import example
from core.race.advice.shorten import shorten
from core.race.board.edits import with_rules
from core.race.design import Brief, Effort, design
from core.shortening import Limit
from tests.boards import race

MAIN = Path(__file__).parents[2] / "main.py"
PUZZLE = 66.978705007555


def everyday(folder):
    empty, times, misses = folder / "empty.boardodds", [], []
    save(race(100), empty)
    for seed, mean in enumerate((15, 20, 25, 30, 40, 50, 70, 100)):
        flags = ["--mean", str(mean), "--seed", str(seed), "--json", "-o", folder / "new.boardodds"]
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, MAIN, "design", empty, *flags])
        times.append(time.perf_counter() - start)
        misses.append(abs(json.loads(output)["mean"] / mean - 1))
    print(
        f"100 squares, 15 to 100 turns: worst miss {max(misses):.2%}, "
        f"median {median(times):.2f} s, slowest {max(times):.2f} s"
    )
    return max(misses) <= 0.01 and max(times) <= 2


def seconds_to_come_within(error, board, brief, effort):
    start = time.perf_counter()
    for found in design(board, brief, effort):
        if abs(found.achieved - brief.target) <= error:
            return time.perf_counter() - start
    return float("inf")


def puzzle():
    brief = Brief(PUZZLE, most_jumps=10, any_layout=True)
    times = [seconds_to_come_within(1e-6, race(100), brief, Effort(seed, 20)) for seed in range(20)]
    print(
        f"Ponder This to 1e-6, 20 seeds: median {median(times):.2f} s, slowest {max(times):.2f} s"
    )
    return max(times) <= 20


def large():
    for squares, brief in (
        (1_000, Brief(200)),
        (1_000, Brief(60, "minutes")),
        (10_000, Brief(1_000)),
        (10_000, Brief(5_000)),
        (10_000, Brief(1_000, "rounds")),
    ):
        seconds = seconds_to_come_within(brief.target / 100, race(squares), brief, Effort())
        print(f"{squares:,} squares, {brief.target:,} {brief.unit}: within 1% in {seconds:.2f} s")


def house_rules():
    classic, firsts = example("classic"), []
    for name, board, limit in (
        ("classic, 4 players", replace(classic, players=4), Limit(10)),
        ("classic, 4 players", replace(classic, players=4), Limit(7, nearly_always=True)),
        ("classic, 3 who bump", with_rules(replace(classic, players=3), meet="bump"), Limit(6)),
        ("classic, roll again on 6", with_rules(classic, again_on=(6,)), Limit(5, True)),
        ("goose, 4 players", replace(example("goose"), players=4), Limit(5)),
        ("colour-trail", example("colour-trail"), Limit(5)),
        ("classic, out of reach", classic, Limit(1)),
    ):
        start = time.process_time()
        next(advice for advice in shorten(board, limit) if advice.plans or advice.finished)
        firsts.append(time.process_time() - start)
        print(f"House rules, {name}, {limit}: the first answer in {firsts[-1]:.2f} s of CPU")
    return max(firsts) <= 2


def main():
    with tempfile.TemporaryDirectory() as folder:
        passed = [everyday(Path(folder)), puzzle(), house_rules()]
    large()
    sys.exit(0 if all(passed) else "A design target was missed")


if __name__ == "__main__":
    main()
