"""A game being played is its list of answers."""

import json
import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from core import BoardError, load
from core.board import Seat
from core.files.boardfile import dumps, loads
from core.monopoly.board import positions
from core.monopoly.playing.referee import MonopolyReferee
from core.monopoly.playing.watching import brought_to, present_position
from core.monopoly.simulation.series import Terms
from core.playing.game import PlayedGame, replayed
from core.race.board import RaceBoard
from core.race.playing.referee import RaceReferee
from tests.boards import ROOT, board_of, fields_of
from tests.core.playing.test_review import SMALL_UR
from tests.strategies import monopolies, seeded, tables

PEOPLE = (Seat("Ann"), Seat("Bo"))
US = load("monopoly-us")


def referee_for(board, seats=PEOPLE):
    if isinstance(board, RaceBoard):
        return RaceReferee(board, seats)
    return MonopolyReferee(board, seats, Terms())


def any_answer(game, rng):
    """All that a prompt offers must be allowed, but for a price that the winner cannot pay."""
    prompt = game.prompt
    options = [option for option in prompt.options if option.needs != "trade"]
    if prompt.dice and rng.random() < 0.7:
        return game.thrown(rng.choices(prompt.dice.faces, k=prompt.dice.count))
    if prompt.leave_it and (not options or rng.random() < 0.4):
        return game.acted(rng.randrange(1000))
    option = rng.choice(options)
    if option.needs:
        amount = rng.choice([0, prompt.amount.usual]) if option.answer["do"] == "bid" else 0
        return game.answered({**option.answer, "amount": amount})
    return game.answered(option.answer)


def any_correction(game, rng):
    referee, seat = game.referee, rng.randrange(len(game.referee.seats))
    board = referee.board
    if isinstance(board, RaceBoard):
        moved = referee.with_pawn_moved(game.now, seat, None, rng.randint(1, board.squares))
        return game.answered(rng.choice([moved, {"turn": seat}]))
    board, square = (
        positions.with_position(board, present_position(game)),
        rng.randrange(len(board.squares)),
    )
    change = rng.choice(
        [
            lambda: positions.with_token(board, seat, square, rng.random() < 0.2),
            lambda: positions.with_owner(board, [square], seat),
            lambda: positions.with_player(board, seat, cash=rng.choice([0, 900])),
            lambda: positions.with_turn(board, seat),
            lambda: positions.with_bankruptcy(board, seat),
        ]
    )
    wanted = change().position
    game = brought_to(game, wanted)
    assert present_position(game).players[seat].square == wanted.players[seat].square
    return game


def check_any_game(board, seats, seed, answers=150):
    rng = Random(seed)
    game = PlayedGame.begin(referee_for(board, seats))
    for _ in range(answers):
        if game.now.ending:
            break
        if rng.random() < 0.06:
            try:
                game = any_correction(game, rng)
            except BoardError:
                continue
        elif game.prompt and rng.random() < 0.05:
            game = game.taken_back()
        else:
            game = any_answer(game, rng) if game.prompt else game.played_on(seed, 1)
    saved = loads(dumps(replace(board, players=len(seats), seats=seats, played=game.played)))
    again, problem = replayed(referee_for(saved, saved.seats), saved.played)
    assert (problem, again.story, again.prompt) == ("", game.story, game.prompt)
    assert all(roll.words and roll.round for roll in game.story.rolls)


@seeded(40)
@given(tables(), st.integers(0, 1000))
def test_any_race_is_saved_and_replayed_as_it_went(fields, seed):
    check_any_game(board_of(fields), (Seat("Ann"), Seat(style="random")), seed, 40)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["ludo-german", "ur", "colour-trail", "goose", "monopoly-us"])
def test_any_game_of_an_example_is_saved_and_replayed_as_it_went(name, seed):
    rival = Seat(style="family") if seed else Seat()
    check_any_game(load(name), (Seat("Ann"), rival, Seat())[: 2 + (name != "ur")], seed, 300)


def test_forks_and_a_choice_of_dice_are_saved_too():
    path = ROOT / "tests/data/formats/race-1-choices.boardodds"
    for seed in range(4):
        check_any_game(load(path), PEOPLE, seed)


@seeded(25)
@given(monopolies, st.integers(0, 1000))
def test_any_monopoly_is_saved_and_replayed_as_it_went(fields, seed):
    check_any_game(
        board_of(fields), (*PEOPLE, Seat(style="simple" if seed % 2 else None)), seed, 80
    )


@pytest.mark.parametrize(
    ("name", "played", "roll", "cause"),
    [
        ("classic", [{"total": 2}, {"total": 7}], 2, "cannot make 7"),
        ("classic", [{"total": 2, "from": 0, "to": 5}], 1, "from 0 to 5"),
        ("classic", [{"total": 2}, {"total": 1}, 4], 3, "an object"),
        ("classic", [{"total": "2"}], 1, "a whole number"),
        ("classic", [{"totl": 2}], 1, 'Unknown key "totl"'),
        ("classic", [{}], 1, "empty"),
        ("classic", [{"pawns": [[99], [0]]}, {"total": 1}, {"total": 1}], 2, "already over"),
        ("classic", [{"pawns": [[500], [0]]}], 1, "from 0 to 99"),
        ("ur", [{"total": 1}, {"total": 1}, {"total": 2}, {"total": 1}], 3, '"from" and "to"'),
        ("ur", [{"total": 1}, {"total": 1}, {"total": 2, "from": 5, "to": 7}], 3, "from 5 to 7"),
        ("goose", [{"faces": [1, 7]}], 1, "cannot show 1 and 7"),
        ("colour-trail", [{"card": 99}], 1, '"card"'),
        ("monopoly-us", [{"do": "buy"}], 1, "only throw"),
        ("monopoly-us", [{"do": "throw", "faces": [1, 2]}, {"do": "done"}], 1, "decline or buy"),
        ("monopoly-us", [{"do": "step_in", "seat": 0}, {"do": "offer"}], 1, "two different"),
    ],
)
def test_a_record_that_breaks_the_rules_names_the_roll(name, played, roll, cause):
    board = board_of(fields_of(name, played=played))
    game, problem = replayed(referee_for(board), board.played)
    assert f"at roll {roll}." in problem and cause in problem
    assert sum(step.opens_roll for step in game.steps) >= roll - 1


@pytest.mark.parametrize(
    ("game", "last"),
    [("race", "Ann rolls 1 with 1d4."), ("monopoly", "and buys it for $200.")],
)
def test_a_game_that_a_release_saved_opens_to_its_end(game, last):
    board = load(ROOT / f"tests/data/formats/{game}-1-played.boardodds")
    found, problem = replayed(referee_for(board, board.seats), board.played)
    assert not problem and found.story.rolls[-1].words.endswith(last)


def test_an_auction_held_aloud_and_a_refusal_open_as_they_were_saved():
    board = load(ROOT / "tests/data/formats/monopoly-1-house-rules.boardodds")
    found, problem = replayed(referee_for(board, board.seats), board.played)
    assert not problem and present_position(found) == board.position


def test_a_style_that_is_no_longer_known_still_plays():
    for board in (load("ur"), US):
        game = PlayedGame.begin(referee_for(board, [Seat(style="oracle")] * 2))
        assert game.played_on(1, 5).now.length == 5


def test_a_correction_of_cash_keeps_the_open_question_and_one_of_the_owner_drops_it():
    game = PlayedGame.begin(referee_for(US)).answered({"do": "throw", "faces": [1, 2]})
    board = positions.with_position(US, present_position(game))
    richer = brought_to(game, positions.with_player(board, 0, cash=2000).position)
    assert richer.prompt.words == game.prompt.words == "Ann, buy Baltic Avenue?"
    assert richer.story.rolls[-1].words == "By hand: Ann has $2,000."
    sold = brought_to(game, positions.with_owner(board, [3], 1).position)
    assert sold.prompt.words == "Bo to roll"


def test_a_computer_does_not_pester_a_person_with_offers():
    holdings = [{"cash": 900, "owns": {square: 0}} for square in (19, 24, 39)]
    holdings.insert(0, {"cash": 3000, "owns": dict.fromkeys((16, 18, 21, 23, 37), 0)})
    game = PlayedGame.begin(referee_for(US, [Seat(style="trader"), Seat(), Seat(), Seat()]))
    game = game.answered({"do": "correct", "position": {"players": holdings}}).played_on(1)
    while not game.prompt.dice:
        refusal = next(o for o in game.prompt.options if o.words in ("Refuse", "Pass"))
        game = game.answered(refusal.answer).played_on(1)
    assert [entry["do"] for entry in game.played].count("refuse") == 2


def test_an_expert_that_is_turned_down_does_not_ask_the_same_again_at_once():
    holdings = [{"cash": 150, "owns": {16: 0, 18: 0}}, {"cash": 3000, "owns": {19: 0}}]
    holdings += [{"cash": 3000}] * 2
    game = PlayedGame.begin(referee_for(US, [Seat(style="expert"), Seat(), Seat(), Seat()]))
    game = game.answered({"do": "correct", "position": {"players": holdings}})
    offers = []
    while game.now.state.game.round < 9:
        if game.prompt and game.prompt.usual and game.prompt.usual.words == "Refuse":
            offers.append((game.now.state.game.round, game.prompt.detail))
            game = game.answered(game.prompt.usual.answer)
        else:
            game = game.acted(1)
    rounds = sorted({round_ for round_, _ in offers})
    assert offers and len(set(offers)) == len(offers)
    assert all(later - earlier >= 4 for earlier, later in pairwise(rounds))


def test_the_app_deals_every_card_of_a_deck_before_any_comes_again():
    squares = [{"name": "Go", "kind": "go"}, {"name": "Jail", "kind": "jail"}]
    squares += [{"name": "Luck", "kind": "card", "deck": "Luck"}] * 38
    decks = {"Luck": [{"effect": "cash", "amount": amount} for amount in range(7)]}
    board = board_of({"format": 1, "game": "monopoly", "squares": squares, "decks": decks})
    game = PlayedGame.begin(referee_for(board, [Seat(style="simple")] * 2)).played_on(1, 30)
    cards = [entry["card"] for entry in game.played if entry["do"] == "draw"]
    assert sorted(cards[:7]) == list(range(7)) and cards[7:14] == cards[:7]


def test_an_expert_that_has_yet_to_learn_keeps_no_person_waiting():
    def played(style, warm_up=False):
        referee = referee_for(board_of(SMALL_UR), [Seat(), Seat(style=style)])
        if warm_up:
            referee.warm_up()
        games = [PlayedGame.begin(referee)] * 5
        for seed in range(5):
            while not games[seed].now.ending:
                games[seed] = games[seed].acted(seed).played_on(seed)
        return [game.played for game in games]

    assert played("expert") == played("family") != played("expert", warm_up=True)


def test_a_game_is_played_and_watched_without_numba():
    script = """
import json, sys
from core import load
from core.monopoly.simulation.series import Terms
from core.monopoly.playing.watching import watch_game
from core.race.playing.watching import play
stories = play(load("ur"), 1), watch_game(load("monopoly-us"), Terms(("expert",), cap=20))
print(json.dumps([all(story.ending for story in stories), "numba" in sys.modules]))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert json.loads(done.stdout) == [True, False]


@pytest.mark.parametrize(("seat", "start", "words"), [(1, 11, "24 to 28"), (3, 9, "48 to a blank")])
def test_on_a_ring_squares_are_named_as_they_are_drawn(seat, start, words):
    game = PlayedGame.begin(referee_for(load("ludo"), [Seat()] * 4))
    pawns = [[start if each == seat else 0, 0, 0, 0] for each in range(4)]
    pawns[seat][1] = 30
    game = game.answered({"pawns": pawns, "turn": seat}).thrown([4])
    move = next(each for each in game.prompt.options if each.answer["from"] == start)
    assert move.words.startswith(words.replace("to", "→"))
    assert game.referee.describe(game.now, move.answer).startswith(f"move from {words}")
    assert f"moves from {words}" in game.answered(move.answer).story.rolls[-1].words


def test_the_log_has_a_refusal_where_it_happened():
    game = PlayedGame.begin(referee_for(US)).thrown([1, 2]).answered({"do": "buy"})
    for cash, answer in ((900, "refuse"), (90, "accept")):
        game = game.answered({"do": "offer", "deeds": {"3": 1}, "cash": {"0": cash, "1": -cash}})
        game = game.answered({"do": answer})
    words = game.story.rolls[-1].words
    assert words.index("buys") < words.index("turns down") < words.index("$90")


def test_a_mortgage_is_lifted_for_whole_money():
    game = PlayedGame.begin(referee_for(US)).thrown([6, 6]).answered({"do": "buy"})
    game = game.answered({"do": "step_in", "seat": 0})
    for deed in ("mortgage", "lift"):
        game = game.answered({"do": deed, "square": 12})
    assert present_position(game).players[0].cash == 1500 - 150 + 75 - 83
