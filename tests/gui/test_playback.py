from itertools import combinations

import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest

from core import analyze, load
from core.race.playing.watching import play
from gui.board import motion
from gui.board.pieces import PAWN_WIDTH
from gui.model.playback import showing_time
from gui.monopoly.art import MonopolyArt
from gui.race.art import RaceArt
from tests.gui.user import LEFT, choose, pause, press, until


def play_out(user):
    user.set("Speed", "Instant")
    press(user.workspace.transport, "Play")
    until(lambda: user.model.playback.over)


def test_space_plays_and_pauses(user):
    playback = user.model.playback
    user.set("Players", 3)
    user.keys("Space")
    until(lambda: user.view.moment.faces)
    assert user.view.moment.faces == playback.story.rolls[0].faces
    user.keys("Space")
    moment = (playback.done, playback.time)
    pause(60)
    assert (playback.done, playback.time) == moment


def test_a_seed_replays_and_the_transport_moves_through_the_game(user):
    assert not user.workspace.transport.isVisible()
    panel, playback = user.page("This game"), user.model.playback
    user.set("Seed", 7)
    play_out(user)
    assert playback.story == play(user.board, 7, (0, 0))
    assert [series.y[0] for series in user.figure.series] == pytest.approx(
        analyze(user.board).win_by_seat
    )
    assert user.figure.series[playback.roll.seat].y[-1] == 1
    assert not user.window.document.modified
    press(panel, "Among all games")
    assert "longer than" in user.figure.subtitle
    press(user.workspace.transport, "Step back")
    assert playback.done == playback.length - 1
    panel.log.verticalScrollBar().setValue(0)
    third = panel.log.cursorRect(QTextCursor(panel.log.document().findBlockByNumber(2)))
    QTest.mouseDClick(panel.log.viewport(), LEFT, pos=third.center())
    assert playback.done == 3
    press(user.workspace.transport, "Step forward")
    until(lambda: playback.done == 4 and not playback.playing)


def test_nothing_gives_away_how_long_a_game_will_last(user):
    user.page("This game")
    for rolls in (1, 2):
        press(user.workspace.transport, "Step forward")
        until(lambda: not user.model.playback.playing)
        assert user.workspace.transport.scrubber.maximum() == rolls


def test_an_edit_puts_the_running_game_away_and_says_so(user):
    user.keys("Space")
    until(lambda: user.model.playback.time)
    user.page("Length")
    user.drag(50, 70)
    assert user.model.playback.story is None
    assert "the game was put away" in user.status


def test_a_dragged_pawn_asks_who_is_ahead_and_play_goes_on_from_there(user):
    view = user.view
    QTest.mousePress(view, LEFT, pos=view.to_pixels.map(view.moment.pawns[1].centre).toPoint())
    user.move(77)
    user.release(77)
    wins = analyze(user.board, starts=(0, 77)).win_by_seat
    assert [row[1] for row in user.figure.table.rows] == pytest.approx(wins)
    user.set("Who rolls next", "Player 2 rolls next")
    play_out(user)
    story = user.model.playback.story
    assert (story.start, story.rolls[0].seat) == ((0, 77), 1)


@pytest.mark.parametrize("art", [RaceArt(load("classic")), MonopolyArt(load("monopoly-us"))])
@pytest.mark.parametrize("square", [0, 5, 12])
def test_pawns_on_one_square_never_overlap(art, square):
    for crowd in range(2, 9):
        for a, b in combinations(motion.standing(art, [square] * crowd), 2):
            apart = a.centre - b.centre
            assert max(abs(apart.x()) / PAWN_WIDTH, abs(apart.y())) >= a.height - 1e-9


def test_a_pawn_visits_every_square_on_its_way():
    board = load("classic")
    art, story = RaceArt(board), play(board, 1, (20,))
    roll = story.rolls[0]
    moments = (motion.moment_in(art, story, 0, showing_time(roll) * n / 400) for n in range(1, 400))
    seen = {art.square_at(moment.pawns[0].centre) for moment in moments}
    assert seen >= set(range(20, 21 + sum(roll.faces)))


def test_monopoly_landings_and_rents_build_up(launch):
    user = launch("monopoly-us")
    user.page("One token")
    play_out(user)
    story = user.model.playback.story
    assert sum(row[1] for row in user.figure.table.rows) == pytest.approx(
        sum(story.rents) / len(story.rolls)
    )
    assert sum(row[2] for row in user.model.overlay.table.rows) == len(story.rolls)


def test_cancel_keeps_the_sample_so_far_and_leaves_no_log(launch, tmp_path):
    user = launch("monopoly-us")
    panel = user.page("Simulated")
    first = panel.pane.figure
    user.set("How many", "100,000,000 rolls")
    user.expect(choose(tmp_path / "log.csv"))
    press(panel, "Save a CSV log")
    until(lambda: panel.pane.figure is not first)
    while not user.window.jobs.idle:
        if user.window.status.cancel.isVisible():
            press(user.window.status, "Cancel")
        pause()
    assert "simulated rolls" in user.figure.title
    assert not user.figure.title.startswith("100,000,000")
    assert not list(tmp_path.iterdir())


def test_a_simulation_stops_with_its_page_or_its_window_and_holds_up_nothing(launch):
    user = launch("monopoly-us")
    user.page("Simulated")
    user.set("How many", "100,000,000 rolls")
    user.set("Show on board", "Rent earned")
    until(lambda: user.model.overlay.scale)
    (job,) = (job for job in user.window.jobs.running if job.title == "Simulating")
    user.page("Groups")
    assert (job.done or 0) < 1  # on a busy machine it may not have reported yet
    user.page("Simulated", settle=False)
    (job,) = (job for job in user.window.jobs.running if job.title == "Simulating")
    assert user.window.close()
    assert job.cancelled


def test_a_monopoly_sample_is_drawn_by_group_or_by_square(launch):
    user = launch("monopoly-us")
    user.page("Simulated")
    assert user.figure.bars[0].name == "Green"
    user.set("What to draw", "Squares")
    assert user.figure.bars[0].name == "Jail"


def test_the_slider_keeps_a_track_in_the_narrowest_window(user):
    user.page("This game")
    transport = user.workspace.transport
    for width in (1000, 1200, 1260, 1366):
        user.window.resize(width, 768)
        pause(20)
        assert transport.scrubber.width() > 80
    assert transport.place.isVisible()
