"""The Strategy tab."""

import pytest

from core.race.simulation import learning
from core.race.solve.best import puzzle
from tests.boards import board_of, fields_of
from tests.gui.user import press, until

TRAIL = {"format": 1, "game": "race", "squares": 12, "players": 1}


def ur(pawns):
    return board_of(fields_of("ur", pawns=pawns))


def test_skill_and_the_first_seats_edge(user):
    user.show(ur(2))
    user.settle()
    user.page("Skill")
    assert "Perfect play wins" in user.headline
    assert "Luck alone gives 50%" in user.headline
    assert "the first seat wins 51.86%" in user.headline
    chances = {name: chance for name, chance, _ in user.figure.table.rows}
    assert chances["Random moves"] < chances["Family"] < chances["Perfect"]
    assert not user.panel.solve.isVisible()


def test_the_best_move_follows_pawns_that_are_dragged(user):
    user.show(ur(2))
    user.settle()
    user.page("Best move")
    assert "No throw leaves a choice" in user.headline
    for seat, square in (0, 2), (0, 8), (1, 7), (1, 10):
        user.model.place_pawn(seat, square, 0)
        user.settle()
    user.drag(2, 1)
    assert ["Roll 1", "1 to 2"] in [row[:2] for row in user.figure.table.rows]
    user.drag(1, 2)
    twos = [row[1:3] for row in user.figure.table.rows if row[0] == "Roll 2"]
    assert user.panel.title == "Best move"
    assert twos == [
        ["2 to 4", pytest.approx(0.513075, abs=2e-6)],
        ["8 to 10", pytest.approx(0.501283, abs=2e-6)],
    ]


def test_one_pawn_has_its_best_choice_on_every_square(user):
    user.show(board_of(TRAIL | {"dice_to_choose": ["1d2", "1d6"]}))
    user.settle()
    user.page("Best move")
    assert "Pick 1d6" in user.headline
    assert (user.model.overlay.marks[1], user.model.overlay.marks[11]) == ("d6", "d2")
    user.page("Skill")
    assert "Perfect play takes" in user.headline
    assert not user.model.overlay.marks


def test_a_long_solve_is_offered_stopped_and_made(user, monkeypatch):
    monkeypatch.setattr(puzzle, "QUICK_SECONDS", 0.2)
    monkeypatch.setattr(puzzle, "_recent", {})
    monkeypatch.setattr(puzzle.store, "save", lambda *_: None)
    monkeypatch.setattr(learning, "_learned", {})
    monkeypatch.setattr(learning, "ROLLS", 20_000)
    monkeypatch.setattr("gui.race.figures.strategy._EFFORTS", [(0.1, 100)])
    user.show(ur(3))
    user.settle()
    panel = user.page("Best move")
    assert "estimate" in user.headline
    offer = panel.solve.text()
    assert offer.startswith("Solve exactly (about")
    press(panel, offer)
    press(panel, "Stop solving")
    until(lambda: panel.solve.text() == offer)
    assert "estimate" in user.headline
    press(panel, offer)
    until(lambda: not user.model.solving.is_running, 120)
    assert "wins 51.6% from here" in user.headline
    assert not panel.solve.isVisible()
