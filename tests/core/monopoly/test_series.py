"""Many games: how the styles fare, the tallies, and the threads that share the work."""

import threading

import numpy as np
import pytest
from msgspec.structs import replace

from core.dice import Dice
from core.engine import threads
from core.errors import BoardError
from core.files.examples import example
from core.markov.estimate import Estimate
from core.monopoly.board import MonopolyBoard, parts
from core.monopoly.board.parts import Holding, MonopolyRules, Position
from core.monopoly.simulation.games import LONGEST_TURN, ROLLS
from core.monopoly.simulation.series import Series, Terms, play_out
from core.monopoly.simulation.styles.catalogue import STYLES
from core.monopoly.simulation.tally import Tally, percentile
from core.progress import Cancelled, watching

US = example("monopoly-us")
GO, JAIL = parts.Go("Go"), parts.Jail("Jail")
SIMPLE = Terms(("simple",))


def played(board, games, terms=SIMPLE, **changes):
    return list(play_out(replace(board, **changes), terms, games))[-1]


@pytest.mark.parametrize("name", ["monopoly-us", "monopoly-uk"])
@pytest.mark.parametrize("players", [3, 4, 6])
def test_traders_finish(name, players):
    tally = played(example(name), 400, Terms(), players=players)
    assert tally.undecided.mean <= 0.05
    assert min(tally.trades.mean, tally.auctions.mean) > 1


def test_a_trader_beats_a_simple_player_from_either_seat():
    for seat, styles in enumerate([("trader", "simple"), ("simple", "trader")]):
        tally = played(US, 600, Terms(styles), players=2)
        assert tally.interval(seat)[0] > 0.58
        assert tally.trades.mean == 0


def test_tallies_grow_and_the_last_repeats_for_a_seed():
    tallies = list(play_out(US, Terms(seed=5), 500))
    counts = [tally.games for tally in tallies]
    assert (counts, counts[-1], len(counts) > 1) == (sorted(set(counts)), 500, True)
    assert all(sum(t.win_by_seat) + t.undecided.mean == pytest.approx(1) for t in tallies)
    assert np.array_equal(played(US, 20, Terms(seed=5)).results, tallies[-1].results[:20])
    assert not np.array_equal(played(US, 20, Terms(seed=6)).results, tallies[-1].results[:20])


def test_games_at_the_cap_are_undecided_and_count_as_longest():
    tally = played(US, 20, Terms(cap=2), players=2)
    assert (tally.win_by_seat, tally.undecided.mean) == ([0, 0], 1)
    assert percentile(tally.rounds, 5) == percentile(tally.minutes(30), 5) == np.inf


def test_a_game_counts_the_round_in_which_it_is_won_and_begins_with_whose_turn_it_is():
    board = MonopolyBoard(squares=(GO, JAIL, parts.Tax("Tax", 9)), dice=Dice.parse("d1"))
    tally = played(board, 1, position=Position((Holding(9), Holding(8))))
    assert (tally.win_by_seat, tally.rounds, tally.minutes(30)) == ([1, 0], [2], [2])
    players = Holding(0, bankrupt=True), Holding(0), Holding(0)
    assert played(board, 1, position=Position(players, turn=2)).win_by_seat == [0, 1, 0]


@pytest.mark.parametrize("doubles_to_jail", [0, 100_000])
def test_a_turn_that_never_ends_leaves_the_game_undecided(doubles_to_jail):
    board = MonopolyBoard(
        squares=(GO, JAIL),
        dice=Dice((1, 2), (1, 1e-300), count=2),
        rules=MonopolyRules(doubles_to_jail=doubles_to_jail),
    )
    tally = played(board, 3)
    assert (tally.unfinished, tally.results[:, ROLLS].sum()) == (3, 3 * LONGEST_TURN)
    with pytest.raises(BoardError, match="double so often"):
        played(board, 3, Terms())


def test_the_statistics_of_a_tally():
    rounds = [1, 1, 1, 1, 2, 6, 9, 9, 9, 9]
    tally = Tally(2, np.array([[n < 9, n, 0, 0, 0] for n in rounds]))
    assert tally.interval(0) == pytest.approx((0.3127, 0.8318), abs=1e-4)
    assert tally.interval(1) == pytest.approx((0, 0.2775), abs=1e-4)
    assert tally.chance(0).se == pytest.approx((0.6 * 0.4 / 9) ** 0.5)
    assert [percentile(tally.rounds, p) for p in (40, 50, 60, 61)] == [1, 2, 6, np.inf]
    assert [Estimate(mean, 1).clear for mean in (-2, 1.9, 2)] == [True, False, True]


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (lambda: play_out(US, SIMPLE, 0), "number of games"),
        (lambda: play_out(US, Terms(("simple", "trader")), 1), "2 styles for 4 players"),
        (lambda: Terms(("shark",)), "'shark' is not simple, family, trader or expert"),
        (lambda: Terms(reserve=-1), "reserve"),
        (lambda: Terms(reserve=float("nan")), "reserve"),
        (lambda: Terms(cap=0), "cap"),
        (lambda: Terms(readiness="madly"), "not 'madly'"),
    ],
)
def test_bad_requests_are_refused_at_once(request_, reason):
    with pytest.raises(BoardError, match=reason):
        request_()


def test_a_run_can_be_cancelled_within_its_games_and_leaves_no_thread():
    def cancel(done):
        if any(thread.name.startswith("games") for thread in threading.enumerate()):
            raise Cancelled

    # Nobody can lose, and each game has fifty million rolls.
    dice = Dice((1, 2), (1, 0.01), count=2)
    board = MonopolyBoard(squares=(GO, JAIL), dice=dice, rules=MonopolyRules(doubles_to_jail=0))
    played(US, 1)
    with watching(cancel), pytest.raises(Cancelled):
        played(board, 10**6, Terms(("simple",), cap=100_000), players=8)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("games")]


def test_a_seed_gives_the_same_games_on_any_number_of_cores(monkeypatch):
    terms, results = Terms(tuple(STYLES), seed=3), []
    for cores, steps in ((1, [750]), (2, [750]), (7, [750]), (3, [1, 333, 750])):
        monkeypatch.setattr(threads, "cores", lambda cores=cores: cores)
        series = Series(US, terms)
        results.append([series.tally(games) for games in steps][-1].results)
    assert all(np.array_equal(each, results[0]) for each in results)


def test_a_tie_is_shared():
    board = MonopolyBoard(squares=(GO, JAIL), dice=Dice.parse("d1"), players=3)
    tally = played(board, 5, rules=MonopolyRules(time_limit=10))
    assert (tally.win_by_seat, tally.unfinished) == (pytest.approx([1 / 3] * 3), 0)
