"""House rules in the window: they stay listed, come off, and are always compared with the box."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from core import analyze, load
from core.cli.commands import parse
from core.files.boardfile import save
from core.house_rules import as_printed
from core.race.text.describe import summary
from core.shortening import Limit
from core.words import duration
from gui.export import slips
from gui.export.figures import caption
from gui.race.kind import RACE
from gui.shell.export_command import export
from tests.gui.user import LEFT, answer, choose, press, words_in

EVERY_CHUTE = "Ignore every chute"
TRADING = ["Trading readily", "Trading rarely"]


def click_row(user, words):
    table = user.panel.pane.table
    row = [offer.words for offer in user.panel.offers()].index(words)
    index = table.model().index(row, 0)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
    user.settle()


@pytest.fixture
def slip_words(monkeypatch):
    """All that is written on slips."""
    written, write = [], slips.write

    def recording(painter, room, text, *rest):
        written.append(text)
        write(painter, room, text, *rest)

    monkeypatch.setattr(slips, "write", recording)
    return written


@pytest.fixture
def no_chutes(user):
    user.page("One change")
    click_row(user, EVERY_CHUTE)
    return user


def test_a_rule_outlives_a_change_of_players_and_is_compared_with_the_box(
    no_chutes, slip_words, tmp_path
):
    user = no_chutes
    user.set("Players", 4)
    panel = user.page("Fit the time")
    user.set("How often", "on average")
    box, house = (analyze(board, players=4).minutes for board in (load("classic"), user.board))
    assert user.headline.startswith(f"{duration(house, 1)} with 1 house rule")
    assert f"As printed: {duration(box, 1)}, for 4 players" in words_in(user.workspace)
    assert EVERY_CHUTE in words_in(user.workspace.inspector)
    assert EVERY_CHUTE in caption(RACE, user.board)
    user.expect(answer("Save PDF"), choose(tmp_path / "slip.pdf"))
    press(panel, "Print a slip")
    user.settle()
    assert f"{EVERY_CHUTE}." in slip_words
    assert f"As printed: {duration(box, 1)}" in slip_words[-1]
    assert summary(load("classic")) in slip_words[-1]
    click_row(user, "As printed")
    assert user.board.jumps == load("classic").jumps and user.board.players == 4


def test_a_rule_is_saved_and_taken_off_with_undo(no_chutes, launch, slip_words, tmp_path):
    save(no_chutes.board, path := tmp_path / "ours.boardodds")
    export(parse(["export", str(path), "slip", "-o", str(tmp_path / "slip.pdf")]))
    assert f"{EVERY_CHUTE}." in slip_words
    user = launch(str(path))
    press(user.workspace.inspector, "Take off")
    assert user.board.plays_like(load("classic")) and not user.board.house_rules
    assert "House rules" not in words_in(user.workspace.inspector)
    user.window.undo.trigger()
    assert user.board == no_chutes.board
    press(user.workspace.inspector, "Make these the printed")
    assert as_printed(user.board).jumps == no_chutes.board.jumps


def test_no_chute_can_be_drawn_while_every_chute_is_ignored(no_chutes):
    before = no_chutes.board
    no_chutes.drag(30, 3)
    assert no_chutes.board == before
    assert f'Take off the house rule "{EVERY_CHUTE}"' in no_chutes.status


def test_the_headline_follows_the_rule_in_use(user):
    user.page("Fit the time")
    user.set("Minutes", 12)
    plans = user.figure.advice.plans
    for plan in plans[1], plans[0]:
        click_row(user, plan.words)
        assert user.headline.startswith(f"{duration(plan.time.minutes, 1)} with ")
        assert f"| {plan.words} |" in user.headline
        assert user.figure.advice.plans == plans


def test_the_headline_of_one_change_follows_the_rule_in_use_too(no_chutes):
    minutes = analyze(no_chutes.board).minutes
    assert no_chutes.headline.startswith(f"{duration(minutes, 1)} with 1 house rule | ")


def test_one_change_offers_a_cure_and_what_is_in_the_box_first(launch):
    user = launch("classic")
    user.page("One change")
    needs = [change.option.needs for change in user.figure.changes if not change.never_ends]
    assert user.figure.changes[0].words == EVERY_CHUTE and needs == sorted(needs)
    user.show(load("goose"))
    user.settle()
    user.page("One change")
    assert user.figure.changes[0].words.startswith("Nobody is held")


def test_ninety_minutes_of_monopoly_by_a_family(launch, slip_words, tmp_path):
    user = launch("monopoly-us")
    user.menu("View", "House rules")
    panel = user.panel
    assert user.headline.startswith("Could be ") and "Stop after 85 minutes" in user.headline
    assert "This is a model" in words_in(panel)
    sometimes = user.figure.advice.printed
    user.set("The family trades", "rarely")
    advice = user.figure.advice
    assert advice.printed.time.minutes == dict(sometimes.by_trading)["rarely"]
    heading, first, *_ = user.figure.table.cells()
    assert "Trading readily" in heading and first[-1] == "simulated from 30 games"
    click_row(user, advice.plans[0].words)
    assert user.board.rules.time_limit == 85 and as_printed(user.board) == load("monopoly-us")
    assert " with 1 house rule | Stop after 85" in user.headline
    assert user.figure.advice is advice
    user.expect(answer("Save PDF"), choose(tmp_path / "slip.pdf"))
    press(panel, "Print a slip")
    user.settle()
    slip = " ".join(slip_words)
    assert "finish the round" in slip and "a model of a family that trades rarely" in slip
    assert f"As printed: {advice.printed.time}" in slip
    assert user.model.terms.styles == ("expert",)  # for My game and Play
    press(user.workspace.inspector, "Take off")
    assert user.board == load("monopoly-us")


def test_the_rule_in_use_stays_listed_when_the_family_changes(launch):
    user = launch("monopoly-us")
    user.menu("View", "House rules")
    user.set("The family trades", "readily")
    plan = user.figure.advice.plans[-1]
    click_row(user, plan.words)
    user.set("The family trades", "never")
    assert user.figure.advice.in_use.rules == plan.rules
    assert user.headline.startswith("May never end with ")


def test_a_monopoly_rule_set_on_the_left_is_a_house_rule(launch, slip_words, tmp_path):
    user = launch("monopoly-us")
    user.page("Each rule")
    assert user.headline.startswith("Half of games end within")
    assert "| Free Parking pot: " in user.headline
    assert [bar.name for bar in user.figure.bars[-3:]] == [*TRADING, "No trading"]
    assert user.figure.table.method == "simulated from 30 games"
    press(user.window, "Add a house rule")
    press(user.window, "Free Parking pays")
    user.set("Jackpot", 500)
    assert user.figure.bars[0].name == "No Free Parking pot"
    assert [rule.words for rule in user.board.house_rules] == [
        "Free Parking pot",
        "Jackpot of $500",
    ]
    assert as_printed(user.board) == load("monopoly-us")
    save(user.board, path := tmp_path / "ours.boardodds")
    export(parse(["export", str(path), "slip", "-o", str(tmp_path / "slip.pdf")]))
    assert "2.  Jackpot of $500." in slip_words
    user.set("Jackpot", 0)
    press(user.window, "Free Parking pays")
    assert user.board == load("monopoly-us")


def test_the_length_of_monopoly_is_drawn_for_each_readiness_to_trade(launch):
    user = launch("monopoly-us")
    user.page("Length")
    assert [each.name for each in user.figure.series[:3]] == ["Trading sometimes", *TRADING]
    assert "| If they trade readily, " in user.headline
    assert user.figure.table.method == "simulated from 30 games"
    press(user.window, "Simulated games")
    user.set("Most rounds", 5)
    assert user.headline.startswith("100% of games do not end")
    user.set("Most rounds", 300)
    user.set("Length in", "In rounds")
    assert (user.figure.x.name, 0.9 < user.figure.series[0].y.sum() < 1.001) == ("Rounds", True)


def test_improve_on_a_board_with_choices(user):
    user.show(replace(load("ludo-28"), players=2, pawns=3, seconds_per_turn=20))
    panel = user.page("Fit the time")
    assert user.figure.advice.limit == Limit(20)
    assert user.figure.table.method.startswith("simulated")
    assert not any(each.isVisible() for each in buttons(user, "Jumps", "Design new jumps…"))
    click_row(user, "The first pawn home wins")
    assert user.board.rules.home == "first" and " with 1 house rule | " in user.headline
    assert panel.slip.isEnabled()
    user.page("One change")
    click_row(user, "No bumping")
    assert "as printed" in user.headline and len(user.board.house_rules) == 2
    assert as_printed(user.board).rules == load("ludo-28").rules


def buttons(user, *texts):
    return [each for each in user.window.findChildren(QAbstractButton) if each.text() in texts]
