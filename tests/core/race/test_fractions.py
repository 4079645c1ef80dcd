"""Exact fractions and the matrices, against published figures and the solver in floats."""

import runpy
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given

from core.dice import Dice
from core.errors import BoardError
from core.files import matrices as text
from core.files.examples import example
from core.markov.rational import ratio
from core.race.board import Miss
from core.race.solve.chain import RaceChain
from core.race.solve.matrices import Matrices
from core.race.solve.rational import mean_fraction
from tests.boards import board_of, race
from tests.strategies import races, seeded


def exact_mean(board):
    return mean_fraction(RaceChain(board), board.rules.start)


def test_the_mean_is_that_of_althoen_king_and_schilling():
    assert ratio(exact_mean(example("classic-47"))) == (
        "225837582538403273407117496273279920181931269186581786048583/"
        "5757472998140039232950575874628786131130999406013041613400"
    )


def test_decimals_are_taken_as_written():
    assert exact_mean(race(2, dice=Dice((0, 2), (0.7, 0.3)))) == Fraction(10, 3)
    assert exact_mean(race(3, [(1, 3, 0.1)], dice=Dice((1,)))) == Fraction(14, 5)


def test_no_fraction_for_a_game_that_may_not_end_or_a_large_board():
    assert exact_mean(example("goose")) is None
    assert ratio(exact_mean(race(200, dice=Dice((1,))))) == "200/1"
    with pytest.raises(BoardError, match="up to 200 states"):
        exact_mean(race(201))


def test_cards_in_fractions():
    assert float(exact_mean(example("colour-trail"))) == pytest.approx(39.161087, abs=1e-6)


def test_openings_and_holds_in_fractions():
    turn = Matrices(RaceChain(example("goose"))).matrix("P", fractions=True)
    assert turn.fractions[0][turn.labels.index("53")] == Fraction(2, 36)
    assert turn.fractions[turn.labels.index("31*")][turn.labels.index("31*")] == 1


@seeded(60)
@given(races())
def test_fractions_agree_with_floats_and_rows_of_n_add_up_to_the_mean(fields):
    board = board_of(fields)
    chain = RaceChain(board)
    start = chain.state_on(board.rules.start)
    assume(chain.playing[start])
    matrices = Matrices(chain)
    found = [matrices.matrix(*each, True) for each in (("P", 1), ("P", 3), ("Q", 1), ("N", 1))]
    for matrix in found:
        assert np.array(matrix.fractions, float) == pytest.approx(matrix.values, rel=1e-9)
    turn, _, moves, visits = found
    assert {sum(row) for row in turn.fractions} == {1}
    ones = np.eye(len(moves.labels))
    assert visits.values @ (ones - moves.values) == pytest.approx(ones, abs=1e-7)
    if chain.certain[start]:
        assert sum(visits.fractions[0]) == exact_mean(board)
        assert float(exact_mean(board)) == pytest.approx(chain.mean[start], rel=1e-9)


def test_a_large_board_keeps_its_states_in_order():
    chain = RaceChain(race(400, [(5, 90), (300, 20)], specials=(Miss(7, 2),)))
    visits = Matrices(chain).matrix("N", fractions=True)
    assert visits.labels[6:11] == ["6", "7", "7*", "7*2", "8"]
    assert visits.fractions is None
    assert visits.values[0].sum() == pytest.approx(chain.mean[0], rel=1e-9)


@pytest.mark.parametrize("fractions", [False, True])
def test_numpy_reads_what_is_written(tmp_path, fractions):
    visits = Matrices(RaceChain(example("nine-squares"))).matrix("N", fractions=fractions)
    (tmp_path / "n.py").write_text(text.numpy(visits))
    (tmp_path / "n.txt").write_text(text.plain(visits))
    assert runpy.run_path(str(tmp_path / "n.py"))["N"] == pytest.approx(visits.values)
    assert np.array_equal(np.loadtxt(tmp_path / "n.txt"), visits.values)


def test_latex_and_r_hold_the_cells():
    turn = Matrices(RaceChain(race(2, dice=Dice((1, 2, 2))))).matrix("P", fractions=True)
    assert r"0 & 0 & \frac{1}{3} & \frac{2}{3} \\" in text.latex(turn)
    assert "0, 1/3, 2/3,\n  0, 2/3, 1/3,\n  0, 0, 1\n" in text.r(turn)
