"""The window and the exports on a board with choices, where every figure is simulated."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton

from core import BoardError, analyze, load
from gui.export.figures import every_picture
from gui.export.report import gather
from gui.race.kind import RACE
from gui.race.tabs.length import headlines_in
from tests.boards import board_of, fields_of, race
from tests.gui.user import field, pick

SMALL_LUDO = board_of(
    fields_of("ludo", squares=14, pawns=2, common=[1, 11], ring={"places": 12, "arms": 4})
)


def buttons_in(widget):
    return {each.text() for each in widget.findChildren(QAbstractButton) if each.isVisible()}


def overlays_in(user):
    choice = field(user.window, "Show on board")
    return [choice.itemText(index) for index in range(choice.count())]


def test_figures_follow_a_drag_and_sharpen_at_rest(user):
    user.show(race(30, pawns=2))
    before = analyze(user.board).rounds.mean
    assert user.headline.startswith(f"{before:.1f} rounds on average")
    assert "for family players" in user.headline and "Alone" not in user.headline
    user.grab(3)
    user.move(27)
    assert user.figure.subtitle == "From 2,000 simulated games"
    assert float(user.headline.split()[0]) < before - 1
    user.release(27)
    assert user.figure.subtitle == "From 100,000 simulated games"
    user.page("Jumps")
    (row,) = user.figure.table.rows
    assert row[2] == pytest.approx(analyze(user.board).rounds.mean - before, abs=0.15)


def test_what_has_no_meaning_goes_with_the_second_pawn_and_comes_back(user):
    user.show(race(12))
    user.page("Where a pawn is")
    every_overlay = overlays_in(user)
    user.set("Pawns each", 2)
    user.settle()
    assert user.panel.title == "Length" and user.model.overlay_name is None
    assert "Maths" not in buttons_in(user.workspace.answers)
    assert "Turns still to go" not in overlays_in(user)
    user.keys("Ctrl+Z")
    assert overlays_in(user) == every_overlay
    user.keys("Ctrl+4")
    assert user.panel.title == "Where a pawn is"


def test_a_ring_is_compared_for_no_more_players_than_it_seats(user):
    user.show(replace(SMALL_LUDO, players=2))
    user.settle()
    pick(user.panel.compare, "Numbers of Players", "All")
    assert [series.name[0] for series in user.figure.series] == ["1", "2", "3", "4"]
    user.set("Measured in", "In turns alone")
    assert "turns on average" in user.headline


def test_exports_leave_out_what_has_no_meaning_without_complaint(qapp):
    analysis = analyze(SMALL_LUDO)
    pictures, missing = every_picture(RACE, analysis)
    assert not missing and {"board", "length", "players", "seats", "visits"} <= {*pictures}
    assert all("simulated" in pictures[name].table.method for name in ("length", "seats", "visits"))
    report = gather(RACE, analysis)
    assert len(report.figures) == 4 and "jump" not in " ".join(report.notes)
    assert report.figures[-1].title == pictures["skill"].title == "How much skill matters"
    with pytest.raises(BoardError, match="all luck"):
        RACE.picture("skill", analyze(load("classic")))


def test_the_real_deck_is_the_default_and_figures_of_the_chain_say_that_cards_go_back(launch):
    user = launch("colour-trail")
    assert user.headline.startswith("24.7 rounds") and "Simulated" in user.headline
    assert "Alone" not in user.headline  # which would be with each card put back
    analysis = user.model.committed
    (alone,) = headlines_in(analysis, "turns")
    assert "turns alone" in alone.main and "each card put back" in alone.second
    for name in ("matrix", "fundamental", "heatmap", "visits", "to-go", "shortest"):
        assert "each card put back" in RACE.figures[name](analysis).title
    assert "each card put back" in RACE.figures["jumps"](analysis).subtitle
    user.grab(3)
    user.move(100)
    assert user.figure.subtitle == "From 2,000 simulated games"
    assert float(user.headline.split()[0]) < 24
    user.release(100)
    user.keys("Ctrl+Z")
    user.set("A used card", "Is put back")
    assert user.headline.startswith("25.9 rounds") and "simulated" not in user.headline
