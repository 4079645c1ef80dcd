import numpy as np
import pytest

from core import analyze, load
from core.files.boardfile import save
from core.race.board import Jump
from core.race.board.edits import with_jumps
from gui.race.figures.effects import turns_added_words
from tests.boards import large_board, race, walled
from tests.gui.user import pause, press, until


def test_the_three_views_of_length_agree(user):
    curves = {}
    for view in ("Chance of ending", "Finished by", "Still playing"):
        user.set("What to draw", view)
        curves[view] = user.figure.series[0].y
    assert np.cumsum(curves["Chance of ending"]) == pytest.approx(curves["Finished by"])
    assert curves["Finished by"] + curves["Still playing"] == pytest.approx(1)


def test_seconds_per_turn_scale_the_minutes(user):
    user.set("A roll takes", 20)
    assert "about 18 min" in user.headline


def test_the_lost_pawn(launch):
    user = launch("snakes")
    user.set("Show on board", "Where after n turns")
    for square in (58, 59, 60):
        user.click(square)
    assert dict(user.figure.table.rows) == pytest.approx(
        {58: 0.1597003, 59: 0.5168209, 60: 0.3234788}, abs=1e-7
    )
    assert user.model.overlay.values[59] == pytest.approx(0.5168209)
    user.set("Turns", 1)
    assert user.figure is None
    assert "cannot be on any" in user.panel.pane.message


def test_the_heat_map_plays(user):
    panel = user.page("Where a pawn is")
    press(panel, "Play")
    until(lambda: "after 12 turns" in user.model.overlay.title)
    press(panel, "Pause")
    assert np.nansum(user.model.overlay.values) == pytest.approx(1)


def test_overlays(user):
    user.set("Show on board", "Turns still to go")
    user.settle()
    assert user.model.overlay.values[[0, 100]] == pytest.approx([39.5984, 0], abs=1e-4)
    assert not user.model.overlay.ringed
    user.set("Show on board", "The shortest game")
    user.settle()
    rolls = [arrow for arrow in user.model.overlay.arrows if arrow.text]
    assert len(rolls) == 7
    user.set("Show on board", "Nothing")
    assert not user.model.overlay.arrows


def test_a_view_too_large_to_have_says_so(launch, tmp_path):
    save(large_board(2000, 2000), tmp_path / "large.boardodds")
    user = launch(tmp_path / "large.boardodds")
    assert "drawn for up to" in user.page("Matrices").pane.message


def test_an_immense_game_still_has_figures(launch, tmp_path):
    board = walled(200, range(10, 190, 20))
    save(board, tmp_path / "walls.boardodds")
    user = launch(tmp_path / "walls.boardodds")
    assert "years" in user.headline
    assert user.figure.series[0].x[-1] > 1e7


def test_a_slow_solve_gives_its_mean_first_veils_the_old_chart_and_can_be_cancelled(
    launch, tmp_path
):
    save(race(10_000), tmp_path / "large.boardodds")
    user = launch(tmp_path / "large.boardodds")
    press(user.window, "Your own dice")
    user.set("Faces", "1 -1")
    until(user.window.status.cancel.isVisible)
    until(lambda: user.workspace.answers.headline.main.text() == "1e8 turns alone on average")
    assert not user.workspace.answers.headline.veil.isVisible()
    assert user.panel.pane.veil.isVisible()
    press(user.window.status, "Cancel")
    assert "Cancelled" in user.headline
    user.keys("Ctrl+B", "Ctrl+Z")
    assert "rounds on average" in user.headline


def test_a_fast_drag_ends_on_the_figures_of_its_last_square(user):
    user.grab(2)
    for square in range(30, 90):
        user.move(square)
        pause(0)
    user.release(89)
    assert f"{analyze(user.board).turns.mean:.2f} turns" in user.headline
    assert user.board != load("classic")


def test_the_whole_headline_returns_after_an_abandoned_drag_on_a_large_board(launch, tmp_path):
    save(large_board(10_000, 60), tmp_path / "large.boardodds")
    user = launch(tmp_path / "large.boardodds")
    before = user.headline
    user.grab(user.board.jumps[0].to)
    user.move(5000)
    until(lambda: "Working out" in user.workspace.answers.headline.second.text())
    user.keys("Esc")
    assert user.headline == before


def test_an_effect_lost_in_rounding_is_not_called_needed():
    board = with_jumps(walled(200, range(10, 190, 20)), new=[Jump(196, 197)])
    effect = analyze(board).jumps[-1]
    assert np.isnan(effect.turns_added)
    assert turns_added_words(effect) == "cannot be told"
