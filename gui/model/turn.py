"""What the table says and offers at this moment, whether or not a person is being asked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from core.playing.game import PlayedGame
from core.playing.prompt import Prompt
from gui.model.play import Play

Act = Callable[[], object]


@dataclass(frozen=True)
class Turn:
    """`press` is the big button, and `commands` stand beside the prompt's own options."""

    prompt: Prompt
    press: Act
    commands: tuple[tuple[str, Act], ...] = ()
    seat: int | None = None  # of the person who is asked


def turn_in(play: Play, review: Act) -> Turn:
    game, playback = play.game, play.playback
    if not game:
        return Turn(
            Prompt("Setting out the game…", play.problem, "Roll"), _when_ready(play, review)
        )
    if not game.has_people:
        return _watching(play, game, review)
    if play.is_looking_back:
        words = f"Looking back at {_round(play).lower()}"
        commands = (("Play on from here", play.play_on_from_here),)
        return Turn(Prompt(words, _last_words(play), "Back to the game"), play.resume, commands)
    if prompt := game.prompt:
        usual, press = prompt.usual, partial(play.leave_it, prompt.leave_it)
        if usual and not usual.needs:
            press = partial(play.answer, usual.answer, usual.words)
        return Turn(prompt, press if usual or prompt.leave_it else _nothing, seat=game.now.seat)
    if playback.over:
        return Turn(Prompt(game.now.ending, "", "Review"), review)
    moving = game.story.rolls[playback.done].seat if not playback.has_caught_up else game.now.seat
    name = game.referee.names[moving]
    if playback.playing:
        return Turn(Prompt(f"{name} is playing", "", "Skip"), play.skip)
    if not game.has_begun:
        return Turn(Prompt("Ready", "", "Begin"), play.resume)
    return Turn(Prompt(f"{name} is next", "", "Go on"), play.resume)


def _watching(play: Play, game: PlayedGame, review: Act) -> Turn:
    playback = play.playback
    if playback.over:

        def watch_another() -> None:
            play.new_game()
            playback.run()

        return Turn(
            Prompt(game.now.ending, "", "Watch another"), watch_another, (("Review", review),)
        )
    if game.has_begun or playback.playing:
        press = "Pause" if playback.playing else "Play"
        return Turn(Prompt(_round(play), "", press), playback.toggle)
    people = tuple(replace(seat, style=None) for seat in play.seats)
    commands: list[tuple[str, Act]] = [("I play", partial(play.sit, people))]
    if len(people) > 1:
        style = play.host.rival_style(play.board)
        rivals = (replace(seat, style=style) for seat in play.seats[1:])
        commands = [
            ("People play each other", partial(play.sit, people)),
            ("I play the computer", partial(play.sit, (people[0], *rivals))),
        ]
    prompt = Prompt("Who is playing?", "Take a seat, with real dice or without, or watch.", "Watch")
    return Turn(prompt, playback.run, tuple(commands))


def _when_ready(play: Play, review: Act) -> Act:
    return partial(play.when_ready, lambda _: turn_in(play, review).press())


def _round(play: Play) -> str:
    roll = play.playback.roll
    return f"Round {roll.round:,}" if roll else "The start"


def _last_words(play: Play) -> str:
    playback = play.playback
    return playback.story.rolls[playback.done - 1].words if playback.story and playback.done else ""


def _nothing() -> None:
    """Some questions have no usual answer, and a stray Space must not give one."""
