"""Meetings, geese, holds and decks: edited, answered and played in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core import analyze, load
from core.race.board import Card, EventCard, Hold, Opening
from core.race.board.edits import with_rules
from core.race.playing.watching import play
from gui.board.motion import moment_in, standing
from gui.model.playback import showing_time
from gui.race.art import RaceArt
from tests.gui.user import answer, field, fill, press, until, words_in


def rows_of(dialog):
    kinds = (w for w in dialog.findChildren(QWidget) if w.accessibleName() == "What it does")
    return [kind.parentWidget() for kind in kinds if kind.isVisible()]


def test_landing_on_someone_changes_the_answer_and_can_be_undone(user):
    before = user.headline
    user.set("Landing on someone", "Bump to start")
    assert "28.2 rounds" in user.headline
    user.menu("Edit", "Undo")
    assert user.headline == before


def test_the_goose_speaks_of_the_table(launch):
    user = launch("goose")
    assert "when it ends" in user.headline and "23% of two-player games deadlock" in user.headline
    assert "Minutes are simulated, at 10 s a roll" in user.headline
    user.grab(10)
    user.move(40)
    until(lambda: user.view.note and "deadlock" in user.view.note[1])
    assert "rounds when it ends" in user.view.note[1]
    user.release(40)


def test_a_slow_table_is_simulated_at_once_and_then_solved(launch):
    user = launch("goose")
    user.set("Players", 3)
    assert user.model.analysis.method == "simulated"
    user.settle()
    assert user.model.analysis.method == "exact" and "simulated" not in user.headline
    assert user.model.analysis.rounds.mean == pytest.approx(19.912907638)


def test_a_jump_is_made_to_earn_another_roll(user):
    user.drag(2, 15)
    before = user.headline
    press(user.workspace.inspector, "Quiz and more")
    press(user.workspace.inspector, "Earns another roll")
    assert user.board.jump_from(2).again and user.headline != before


def test_a_square_gets_its_effect_and_colour(user):
    user.click(12)
    user.set("Effect", "Hold")
    user.set("Freed by", "5 or 6")
    user.set("Colour", "Green")
    assert (user.board.specials, user.board.colour_of(12)) == ((Hold(12, (5, 6)),), "green")
    user.set("Freed by", "red")
    assert "only totals can free it" in words_in(user.window)
    assert user.board.specials == (Hold(12, (5, 6)),)


def test_first_throws_are_typed(user):
    user.set("Dice", "Two dice")
    press(user.window, "More rules")
    user.set("First throws", "4+5 to 53, 3+6 to 26")
    assert user.board.rules.openings == (Opening((4, 5), 53), Opening((3, 6), 26))
    user.set("First throws", "4 5 53")
    assert "not of the form" in words_in(user.window) and len(user.board.rules.openings) == 2


def test_a_deck_replaces_the_dice_unless_a_rule_needs_them(user):
    user.set("Finish", "Bounce back")
    before = user.board
    user.set("Dice", "Cards")
    assert user.board == before
    assert "deck of cards" in words_in(user.window) and "bouncing back" in words_in(user.window)
    user.set("Finish", "Passing wins")
    user.set("Dice", "Cards")
    assert user.board.cards and "rounds" in user.headline
    user.set("Dice", "Two dice")
    assert not user.board.cards and user.board.dice.count == 2


def test_a_refusal_stays_with_its_choice_until_that_is_put_right(user):
    user.show(with_rules(user.board, finish="bounce"))
    user.settle()
    before = user.board
    dice = field(user.window, "Dice").currentText()
    user.set("Dice", "Cards")
    user.settle()
    assert field(user.window, "Dice").currentText() == "Cards" and user.board == before
    assert "A deck of cards replaces the dice" in words_in(user.window)
    assert "(cards)" not in words_in(user.window) + user.status
    user.set("Dice", dice)
    assert "replaces the dice" not in words_in(field(user.window, "Dice").parentWidget())
    assert user.board == before and not user.window.document.modified


def test_a_refused_choice_goes_back_when_another_field_is_changed(user):
    user.show(with_rules(user.board, finish="bounce"))
    user.settle()
    dice = field(user.window, "Dice")
    before = dice.currentText()
    user.set("Dice", "Cards")
    user.set("A roll takes", 5)
    assert dice.currentText() == before and user.board.seconds_per_turn == 5
    assert "replaces the dice" not in words_in(dice.parentWidget())


def test_a_deck_is_edited_in_a_table_with_cancel_and_undo(launch):
    user = launch("colour-trail")
    before = user.board

    def edit(then):
        def handle(dialog):
            first, second, *_ = rows_of(dialog)
            fill(first, "Cards", 3)
            press(second, "Remove")
            press(dialog, "Add a card")
            until(lambda: len(rows_of(dialog)) == len(before.cards))
            added = rows_of(dialog)[-1]
            fill(added, "What it does", "Go to square")
            fill(added, "Number", 135)
            assert "135" in words_in(dialog) and not dialog.ok.isEnabled()
            fill(added, "Number", 7)
            if then == "Cancel":
                user.expect(answer("Discard"))
            press(dialog, then)

        user.expect(handle)
        press(user.window, "Edit the 66 cards")

    edit("Cancel")
    assert user.board == before
    edit("Apply")
    assert user.board.cards == (Card(colour="red", count=3), *before.cards[2:], Card(to=7))
    user.menu("Edit", "Undo")
    assert user.board == before


def test_event_cards_come_with_the_first_square_that_draws(user):
    user.click(12)
    user.set("Effect", "Draw a card")

    def handle(dialog):
        fill(rows_of(dialog)[0], "What it does", "Miss turns")
        fill(rows_of(dialog)[0], "Words on the card", "Tea & <cake>")

    user.expect(handle)
    press(user.window, "Edit the 4 event cards")
    assert user.board.events[0] == EventCard(miss=3, text="Tea & <cake>")


def told(board, word):
    stories = (play(board, seed, [0, 0]) for seed in range(200))
    return next(
        (story, done)
        for story in stories
        for done, roll in enumerate(story.rolls)
        if word in roll.words
    )


def moments(board, word):
    (story, done), art = told(board, word), RaceArt(board)
    time = showing_time(story.rolls[done])
    return (
        art,
        story.rolls[done],
        [moment_in(art, story, done, time * n / 60) for n in range(1, 61)],
    )


@pytest.mark.parametrize(("meet", "word"), [("bump", "knocks"), ("swap", "swaps")])
def test_the_other_pawn_is_seen_to_move(qapp, meet, word):
    art, roll, seen = moments(with_rules(load("classic"), meet=meet), word)
    other = 1 - roll.seat
    path = [next(pawn.centre for pawn in each.pawns if pawn.seat == other) for each in seen]
    assert len({point.toTuple() for point in path}) > 5
    assert path[-1] == standing(art, roll.squares)[other].centre
    assert f"Player {other + 1}" in seen[-1].remark


@pytest.mark.parametrize(
    ("word", "remark"), [("finds it taken", "Blocked"), ("frees", "freed"), ("hops on", "")]
)
def test_the_goose_is_told(qapp, word, remark):
    _, roll, seen = moments(load("goose"), word)
    assert remark in seen[-1].remark and len(roll.moves) >= 1 + (word != "frees")


def test_play_pauses_on_the_card_that_was_drawn(qapp):
    trail = load("colour-trail")
    _, _, seen = moments(replace(trail, cards=(Card(colour="red", text="Cherry"),)), "Cherry")
    assert {(each.card.text, each.card.colour) for each in seen if each.reading} == {
        ("Cherry", "red")
    }


def test_the_chances_follow_a_slow_table_and_become_exact(launch):
    user = launch("goose")
    user.set("Players", 3)
    user.page("This game")
    user.set("Seed", 1)
    user.set("Speed", "Instant")
    user.model.press()
    until(lambda: user.model.playback.over)
    user.model.playback.seek(3)
    figure, squares = user.figure, user.model.playback.story.squares_after(3)
    assert "Exact" in figure.title
    exact = analyze(user.board, starts=squares).win_by_seat
    assert [series.y[-1] for series in figure.series] == pytest.approx(exact, abs=1e-5)
