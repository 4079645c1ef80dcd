"""One game told for watching: its events as moves and words, and each seat's chance of winning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count as counting
from random import Random

from ...progress import checkpoint, stage
from ...story import Move, Roll, ShownCard, Story, rolled
from ...words import count, listed
from ..analysis import RaceAnalysis
from ..board import Card, RaceBoard
from ..play.game import RaceGame
from ..play.games import hopeless
from ..rules import events
from ..solve.chain import RaceChain
from .describe import card_words, noun

MAX_ROLLS = 5_000


@dataclass(frozen=True)
class Standing:
    """The state of every token when `seat` is about to begin a turn, after some rolls."""

    rolls: int
    seat: int
    states: tuple[int, ...]


@dataclass(frozen=True)
class RaceStory(Story):
    standings: tuple[Standing, ...]
    winner: int | None


def play(board: RaceBoard, seed: int, starts: Sequence[int], first: int = 0) -> RaceStory:
    game, winner, ending = RaceGame(board, Random(seed), starts), None, ""
    stuck = hopeless(RaceChain(board)) if board.tokens_meet else None
    rolls: list[Roll] = []
    standings = []
    for turn in counting(first):
        round_, seat = divmod(turn, len(starts))
        standings.append(Standing(len(rolls), seat, tuple(game.states.tolist())))
        if rolls and stuck is not None and stuck[game.states].all():
            ending = f"Deadlock in round {rolls[-1].round:,}: nobody can finish"
            break
        while True:
            checkpoint(len(rolls) / MAX_ROLLS)
            happened = game.roll(seat)
            rolls.append(_Telling(board, seat).told(happened, round_ + 1, game.squares))
            if len(rolls) >= MAX_ROLLS or not isinstance(happened[-1], events.RollsAgain):
                break
        if isinstance(happened[-1], events.Won):
            winner, ending = seat, f"Player {seat + 1} wins in round {round_ + 1:,}"
            break
        if len(rolls) >= MAX_ROLLS:
            ending = f"Unfinished: cut off after {MAX_ROLLS:,} rolls"
            break
    return RaceStory(tuple(starts), tuple(rolls), ending, tuple(standings), winner)


def chances(analysis: RaceAnalysis, story: RaceStory) -> Iterator[tuple[list[float], int | None]]:
    """At each standing, each seat's chance of winning, and the games simulated if not exact."""
    for index, standing in enumerate(story.standings):
        seat, states = standing.seat, standing.states
        with stage(index, len(story.standings)):
            wins, games = analysis.races.chances(states[seat:] + states[:seat])
        yield wins[-seat:] + wins[:-seat], games


@dataclass
class _Telling:
    """The events of one roll, gathered into what playback shows."""

    board: RaceBoard
    seat: int
    faces: tuple[int, ...] = ()
    lead: str = ""
    remark: str = ""
    cards: list[ShownCard] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)

    def told(self, happened: list[events.Event], round_: int, squares: tuple[int, ...]) -> Roll:
        for event in happened:
            if isinstance(event, events.Moved):
                self._move(event)
            else:
                self._note(event)
        words = f"{self.lead}: {', '.join(self.clauses)}." if self.clauses else f"{self.lead}."
        moves, cards = tuple(self.moves), tuple(self.cards)
        return Roll(self.seat, round_, self.faces, moves, squares, words, self.remark, cards)

    def _say(self, clause: str, remark: str = "") -> None:
        self.clauses.append(clause)
        self.remark = remark or self.remark

    def _note(self, event: events.Event) -> None:
        board, player = self.board, f"Player {event.seat + 1}"
        match event:
            case events.Waited(held=True):
                self.lead, self.remark = f"{player} is held until someone else comes", "Still held"
            case events.Waited():
                self.lead, self.remark = f"{player} misses this turn", "Turn missed"
            case events.Rolled(seat, faces, rethrown):
                self.faces, self.lead = faces, rolled(seat, faces)
                if rethrown:
                    self.lead += f" after {listed([*map(sum, rethrown)])} went too far"
                    self.remark = "Thrown again"
            case events.Drew(_, card):
                name, colour = card_words(card), card.colour if isinstance(card, Card) else None
                marks = card.steps if isinstance(card, Card) else 1
                self.cards.append(ShownCard(name, colour, marks, len(self.moves)))
                if isinstance(card, Card):
                    self.lead = f"{player} draws “{name}”"
                else:
                    self._say(f"draws “{name}”")
            case events.Tried(_, jump, True):
                self.moves.append(Move("jump", jump.source, jump.to))
                self._say(f"{'climbs' if jump.is_ladder else 'slides down'} to {jump.to}")
            case events.Tried(_, jump):
                thing = noun(board, jump.is_ladder)
                self._say(f"does not take the {thing} this time", f"No {thing}")
            case events.Refused(_, 0) if board.rules.enter_on:
                self._say("cannot enter yet", "Cannot enter")
            case events.Refused(_, square):
                self._say(f"cannot move, stays on {square}", "Cannot move")
            case events.Voided():
                self._say("the third in a row does not count", "Third in a row")
            case events.StillHeld():
                self._say("is still held", "Still held")
            case events.Held():
                self._say("is held there", self.remark if "freed" in self.remark else "Held")
            case events.Freed(seat) if seat != self.seat:
                self._say(f"frees {player}", f"{player} is freed")
            case events.Freed():
                self._say("is free", "Free!")
            case events.Delayed(_, turns):
                self._say(f"must miss {count(turns, 'turn')}", f"Miss {count(turns, 'turn')}")
            case events.RollsAgain():
                verb = "draw" if board.cards else "roll"
                also = f"{self.remark}, {verb}" if self.remark else verb.title()
                self._say(f"{verb}s again", f"{also} again")
            case events.Won():
                self._say("wins", "Wins!")

    def _move(self, event: events.Moved) -> None:
        start, end, last = event.start, event.end, self.board.squares
        player, place = f"Player {event.seat + 1}", end or "the start"
        walks = isinstance(event, events.Walked)
        move = Move("walk", start, end, end - start) if walks else Move("fly", start, end)
        match event:
            case events.Walked():
                self._say(f"moves to {place}")
            case events.Bounced():
                self.moves.append(Move("walk", start, last, last - start))
                move = Move("walk", last, end, end - last)
                self._say(f"bounces off {last} back to {place}", "Bounce")
            case events.Repeated():
                self._say(f"hops on to {place}", "The same again")
            case events.Sent():
                self._say(f"goes straight to {place}", "" if self.cards else "Opening throw")
            case events.Restarted():
                self._say("third in a row, back to the start", "Restart")
            case events.Blocked():
                self._say(f"finds it taken and goes back to {place}", "Blocked")
            case events.Bumped():
                move = Move("fly", start, end, seat=event.seat)
                self._say(f"knocks {player} back to the start", f"{player} knocked back")
            case events.Swapped():
                move = Move("fly", start, end, seat=event.seat)
                self._say(f"swaps {player} to {place}", f"Swap with {player}")
        self.moves.append(move)
