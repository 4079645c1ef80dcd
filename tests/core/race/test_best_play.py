"""The solver against plain value iteration over the naive player's positions."""

import math
import threading

import numpy as np
import pytest
from hypothesis import given

from core.errors import BoardError
from core.progress import Cancelled, watching
from core.race.advice.chances import Adviser
from core.race.analysis import RaceAnalysis
from core.race.simulation.simulate import sample_table
from core.race.solve.best import positions, puzzle, solver, store
from core.race.solve.best.puzzle import Puzzle
from tests.boards import board_of, fields_of
from tests.core.race.naive_choices import NaiveGame
from tests.strategies import choices, seeded

TINY = {"format": 1, "game": "race", "squares": 6, "players": 2}


def naive_best(fields, most):
    """The first seat's lead, or alone its chance. None past `most` positions, or if it drags."""
    game = NaiveGame(fields)
    found, number, links = [game.first], {game.first: 0}, []
    for source, position in enumerate(found):
        for dice, throws in enumerate(game.options(position)):
            for throw, (chance, _, moves) in enumerate(throws):
                for move, ends in enumerate(moves.values()):
                    for end, share in ends.items():
                        if not isinstance(end, int) and end not in number:
                            number[end] = len(found)
                            found.append(end)
                        sign = 1 if isinstance(end, int) or end.mover == position.mover else -1
                        target = -1 if isinstance(end, int) else number[end]
                        links.append((source, dice, throw, move, target, sign * chance * share))
        if len(found) > most:
            return None
    *keys, target, weight = map(np.array, zip(*links, strict=True))
    firsts = []  # of each move among the outcomes, of each throw among the moves, and so on
    rows = np.column_stack(keys)
    for depth in 4, 3, 2, 1:
        rows, first = np.unique(rows[:, :depth], axis=0, return_index=True)
        firsts.append(first)
    values = np.append(np.zeros(len(found)), 1)
    for _ in range(3000):
        new = weight * values[target]
        for gather, first in zip([np.add, np.maximum] * 2, firsts, strict=True):
            new = gather.reduceat(new, first)
        change, values[:-1] = np.abs(new - values[:-1]).max(), new
        if change < 1e-12:
            return values[0]
    return None


def exact(fields, starts=None, styles=None):
    analysis = RaceAnalysis(board_of(fields), starts=starts, styles=styles)
    game = analysis.seating.game(analysis.placing)
    return Adviser(analysis.seating, analysis.seating.puzzle.solve()), game


def solvable(fields, players):
    return fields | {"players": players, "rules": fields["rules"] | {"deck": "replace"}}


@seeded(120)
@given(choices(most=7, pawns=(1, 2, 2, 3)))
def test_two_players_have_the_chances_of_plain_value_iteration(fields):
    fields = solvable(fields, 2)
    if (lead := naive_best(fields, 500)) is None:
        return
    adviser, game = exact(fields, styles=["best"])
    first, second = (win.mean for win in adviser.chances(game).wins)
    assert first - second == pytest.approx(lead, abs=1e-6)
    if first + second > 1 - 1e-6:
        sample = sample_table(adviser.seating, game, 1000)
        assert sample.win_by_seat[0] == pytest.approx(first, abs=2.5 / sample.games**0.5)


@seeded(80)
@given(choices(most=9))
def test_one_player_finishes_as_surely_as_can_be_and_takes_the_turns_foretold(fields):
    fields = solvable(fields, 1)
    if (finishing := naive_best(fields, 300)) is None:
        return
    adviser, game = exact(fields, styles=["best"])
    chances = adviser.chances(game)
    assert chances.wins[0].mean == pytest.approx(finishing, abs=1e-6)
    assert math.isfinite(chances.turns.mean) == (finishing > 1 - 1e-9)
    if finishing > 1 - 1e-9:
        best = sample_table(adviser.seating, game, 1000).rounds
        assert best.mean == pytest.approx(chances.turns.mean, abs=5 * best.mean_se + 0.02)
        usual = sample_table(RaceAnalysis(board_of(fields)).seating, game, 200).rounds
        if not usual.unfinished:
            assert usual.mean > chances.turns.mean - 5 * usual.mean_se - 0.1


@pytest.mark.parametrize("name", ["classic", "goose"])
def test_a_game_without_choices_has_the_chances_of_its_chain(name):
    fields = fields_of(name, players=2)
    adviser, game = exact(fields)
    wins = [win.mean for win in adviser.chances(game).wins]
    assert wins == pytest.approx(RaceAnalysis(board_of(fields)).win_by_seat, abs=1e-6)


def test_a_deadlock_is_a_win_for_nobody():
    """A 3 leaves a pawn for ever before the end, so a player needs two 4s running."""
    adviser, game = exact(TINY | {"squares": 4, "dice": {"faces": [3, 4]}, "pawns": 2})
    assert [win.mean for win in adviser.chances(game).wins] == pytest.approx([1 / 4, 3 / 16])


def test_the_dice_that_risk_never_finishing_are_not_picked():
    fields = TINY | {"players": 1, "dice_to_choose": [{"faces": [5, 6]}, {"faces": [2]}]}
    adviser, game = exact(fields)
    safe, risky = adviser.options(game)
    assert (safe.answer, safe.chances.turns.mean) == (1, pytest.approx(3))
    assert (risky.chances.wins[0].mean, risky.chances.turns.mean) == (0.5, math.inf)


def test_small_batches_on_threads_and_no_room_for_plans_change_nothing(monkeypatch):
    monkeypatch.setattr(positions, "_POSITIONS_AT_A_TIME", 300)
    monkeypatch.setattr(solver, "PLAN_BYTES", 20_000)
    board = board_of(fields_of("ur", pawns=2))
    assert solver.solve(positions.Positions(board, 2)).values == pytest.approx(
        Puzzle(board, 2).solve().solved.values, abs=1e-7
    )


@pytest.mark.parametrize(
    ("name", "players", "words"),
    [
        ("ludo", 4, "one player or two, not 4. It would fit for 2 players with 2 pawns each"),
        ("ludo", 2, "too many positions to solve. It would fit for 2 players with 2 pawns each"),
        ("colour-trail", 2, "each card is put back"),
    ],
)
def test_past_the_limit_it_says_what_would_fit(name, players, words):
    with pytest.raises(BoardError, match=words):
        Puzzle(board_of(fields_of(name)), players).solve()


def test_the_whole_game_of_ur_fits():
    whole = Puzzle(board_of(fields_of("ur")), 2)
    assert whole.fits
    assert not whole.is_quick
    assert round(whole.positions.count, -6) == 138_000_000


@pytest.fixture
def slow(tmp_path, monkeypatch):
    """Gives puzzles that count as long, as if in a new run of the app each time."""

    def new(pawns=2):
        puzzle._recent.clear()
        return Puzzle(board_of(fields_of("ur", pawns=pawns)), 2)

    new().solve()  # the compiled code is loaded from its usual place
    monkeypatch.setattr(puzzle, "QUICK_SECONDS", 0)
    monkeypatch.setenv("BOARDODDS_CACHE", str(tmp_path))
    return new


def test_a_long_solve_is_paid_for_once(slow):
    assert slow().at_hand() is None
    values = slow().solve().solved.values
    assert np.array_equal(slow().at_hand().solved.values, values)
    assert slow(pawns=1).at_hand() is None


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 0.99])
@pytest.mark.parametrize("is_cut_off", [False, True])
def test_a_damaged_copy_is_never_trusted(slow, tmp_path, share, is_cut_off):
    values = slow().solve().solved.values
    (path,) = tmp_path.glob("solved/*")
    data, at = bytearray(path.read_bytes()), int(share * path.stat().st_size)
    data[at] ^= 0xFF
    path.write_bytes(data[:at] if is_cut_off else data)
    assert slow().at_hand() is None
    assert slow().solve().solved.values == pytest.approx(values)


def test_a_copy_from_another_release_is_not_used(slow, monkeypatch):
    slow().solve()
    monkeypatch.setattr(puzzle, "VERSION", "0.0.1")
    assert slow().at_hand() is None


def test_the_oldest_copy_makes_room(slow, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 104_000)
    slow(pawns=1).solve()
    slow().solve()
    assert len([*tmp_path.glob("solved/*")]) == 1
    assert slow().at_hand()


def test_a_solve_shows_progress_and_can_be_cancelled(slow, tmp_path):
    shares, threads = [], threading.active_count()

    def watch(done):
        shares.extend([] if done is None else [done])
        if done and done > 0.5:
            raise Cancelled

    with watching(watch), pytest.raises(Cancelled):
        slow().solve()
    assert len(set(shares)) > 10
    assert shares == pytest.approx(sorted(shares))
    assert threading.active_count() <= threads
    assert not [*tmp_path.glob("solved/*")]
