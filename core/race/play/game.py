"""One game, played by following the rules step by step and noting what happens."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ...arrays import Ints
from ..board import RaceBoard
from ..rules import events
from ..rules.events import Event
from ..rules.roll import Aim, Outcome, Rules
from ..rules.throws import NOWHERE

_RETHROWS_SHOWN = 5


class RaceGame:
    """`states` are those of each seat's token, as the chain numbers them."""

    def __init__(self, board: RaceBoard, rng: Random, starts: Sequence[int]) -> None:
        self._board, self._rng, self._rules = board, rng, Rules(board, stepwise=True)
        self._states = self._rules.states
        self._jumps = {jump.source: jump for jump in board.jumps}
        self.states = self._states.first[list(starts)]

    @property
    def squares(self) -> tuple[int, ...]:
        return tuple(self._states.square_of[self.states].tolist())

    def roll(self, seat: int) -> list[Event]:
        """Play one roll, or a turn without one. The turn goes on if the last is `RollsAgain`."""
        return list(self._roll(seat))

    def _roll(self, seat: int) -> Iterator[Event]:
        rules, states, state = self._rules, self._states, self.states[seat]
        origin = states.square_of[state]
        if states.idle[state]:
            self.states[seat] = rules.wait(state)
            yield events.Waited(seat, bool(states.held[state]))
            return
        throw, shown = self._throw(seat, origin)
        yield shown
        if states.held[state]:
            if not rules.frees(int(origin))[throw]:
                yield events.StillHeld(seat)
                return
            yield events.Freed(seat)
            state = states.first[origin]
        aim = rules.aim(origin, state - states.first[origin], np.array(throw))
        yield from self._travel(seat, origin, throw, aim)
        rest = rules.arrive(aim)
        while not states.rests[rest.state]:
            rest, happened = self._resolve(seat, states.square_of[rest.state], aim.streak)
            yield from happened
        if aim.lands:
            rest, happened = self._meet(seat, origin, aim.streak, rest)
            yield from happened
        self.states[seat] = rest.state
        if rest.state == states.goal:
            yield events.Won(seat)
        elif states.held[rest.state]:
            yield events.Held(seat)
        elif owed := int(states.owed[rest.state]):
            yield events.Delayed(seat, owed)
        elif not rest.ends_turn:
            yield events.RollsAgain(seat)

    def _throw(self, seat: int, square: Ints) -> tuple[int, Event]:
        board, rng, throws = self._board, self._rng, self._rules.throws
        chances, stands = self._rules.chances(square)
        if board.cards:
            (throw,) = rng.choices(range(len(throws)), chances.tolist())
            return throw, events.Drew(seat, board.cards[throw])
        stands = np.broadcast_to(stands, len(throws))
        rethrown: list[tuple[int, ...]] = []
        while not stands[throw := throws.index(faces := board.dice.roll(rng))]:
            rethrown.append(faces)
            if len(rethrown) == _RETHROWS_SHOWN:  # a fitting throw may be one in billions
                (throw,) = rng.choices(range(len(throws)), chances.tolist())
                while throws.index(faces) != throw:
                    faces = board.dice.roll_of(int(throws.total[throw]), rng)
                break
        return throw, events.Rolled(seat, faces, tuple(rethrown))

    def _travel(self, seat: int, origin: Ints, throw: int, aim: Aim) -> Iterator[Event]:
        board, start = self._board, int(origin)
        if aim.penalised:
            void = board.rules.third_in_a_row == "void"
            yield events.Voided(seat) if void else events.Restarted(seat, start, int(aim.target))
            return
        if not aim.lands:
            yield events.Refused(seat, start)
        opens = start == board.rules.start and self._rules.throws.opens[throw] != NOWHERE
        is_sent = opens or (board.cards and board.cards[throw].to is not None)
        kind: type[events.Moved] = events.Sent if is_sent else events.Walked
        for stride in self._rules.strides(origin, np.array(throw)):
            if stride.moves:
                yield (events.Bounced if stride.bounces else kind)(seat, start, int(stride.target))
            start, kind = int(stride.target), events.Repeated

    def _resolve(self, seat: int, square: Ints, streak: Ints) -> tuple[Outcome, list[Event]]:
        """Try the jump, or draw the event card, that is pending on a square."""
        rules, cards, start = self._rules, self._board.events, int(square)
        if jump := self._jumps.get(start):
            taken = self._rng.random() < jump.chance
            rest = (rules.take if taken else rules.settle)(square, streak)
            return rest, [events.Tried(seat, jump, taken)]
        (card,) = self._rng.choices(range(len(cards)), [card.count for card in cards])
        rest = rules.draw(square, streak, np.array(card))
        end = int(self._states.square_of[rest.state])
        kind = events.Walked if cards[card].move else events.Sent
        return rest, [events.Drew(seat, cards[card]), *[kind(seat, start, end)] * (end != start)]

    def _meet(
        self, seat: int, origin: Ints, streak: Ints, rest: Outcome
    ) -> tuple[Outcome, list[Event]]:
        square_of, seats = self._states.square_of, np.delete(np.arange(len(self.states)), seat)
        met = self._rules.meet(origin, streak, rest, self.states[seats])
        square = int(square_of[rest.state])
        happened: list[Event] = [events.Blocked(seat, square, int(origin))] if met.blocked else []
        kind = events.Bumped if self._board.rules.meet == "bump" else events.Swapped
        for other, state in zip(seats.tolist(), met.others.tolist(), strict=True):
            if self._states.held[self.states[other]] and not self._states.held[state]:
                happened.append(events.Freed(other))
            elif state != self.states[other]:
                happened.append(kind(other, square, int(square_of[state])))
        self.states[seats] = met.others
        return met.mover, happened
