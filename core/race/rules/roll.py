"""One token's own moves, as small steps that take numbers or whole arrays alike.

A roll is two things. First, what it does to the mover alone: `aim`, then `arrive`, and for as long
as the token is left on a pending state, `take`, `settle` or `draw`. Second, the meeting: `meet`.
`chain` lists the first for every state and throw, for the exact solvers. The engine's `track` takes
its table of moves from `aim`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...lazy import lazy
from ...progress import checkpoint
from ..board import RaceBoard
from .states import States
from .throws import NOWHERE, throws_of

_ROLLS_AT_A_TIME = 200_000


class Stride(NamedTuple):
    """One move along the track. `passes` if it aimed beyond the last square."""

    target: Ints
    moves: Bools
    passes: Bools
    bounces: Bools
    onward: Ints  # the steps of a repeat of it


class Aim(NamedTuple):
    """Where a throw sends a token, before the square has its say.

    `streak` is 0 after a total that earns no roll, and otherwise how many such totals running
    the rules need to remember (at least 1).
    """

    target: Ints
    lands: Bools
    streak: Ints
    penalised: Bools


class Outcome(NamedTuple):
    state: Ints
    ends_turn: Bools


class Meeting(NamedTuple):
    mover: Outcome
    others: Ints
    blocked: Bools


def meets_in_arrays(board: RaceBoard) -> bool:
    """Whether `Rules.meet` knows the board's meeting, so that its table can be solved exactly."""
    bump_earns_roll = board.rules.again_on_bump and board.rules.meet == "bump"
    return not (board.has_choices or board.ring or bump_earns_roll)


def can_block(board: RaceBoard) -> bool:
    """Whether a token can be sent back for landing on another."""
    return board.rules.meet == "block" or (board.rules.on_safe == "block" and bool(board.safe))


class Rules:
    def __init__(self, board: RaceBoard) -> None:
        self.board, self.rules = board, board.rules
        self.throws, self.states = throws_of(board), States(board)
        self._one_roll_a_turn = self.states.streaks == 1 and not board.specials

    def in_batches(self, rolls_a_square: int) -> Iterator[Ints]:
        """All squares but the last, a few at a time, to bound memory and waiting."""
        squares, step = np.arange(self.board.squares), max(_ROLLS_AT_A_TIME // rolls_a_square, 1)
        for first in range(0, len(squares), step):
            checkpoint()
            yield squares[first : first + step]

    def too_far(self, square: Ints, throw: Ints) -> Bools:
        """Whether a throw aims beyond the last square."""
        return self._first_stride(square, throw).passes

    def chances(self, square: Ints) -> tuple[Floats, Bools | bool]:
        """Along a last axis, the chance of each throw from a square, and whether it can stand."""
        chance = self.throws.chance
        if self.rules.finish != "reroll":
            return chance, True
        fits = ~self.too_far(square, np.arange(len(chance)))
        fits |= ~fits.any(axis=-1, keepdims=True)
        kept = np.maximum(chance, 1e-300) * fits  # the sum must not underflow
        return kept / kept.sum(axis=-1, keepdims=True), fits

    def frees(self, square: int) -> Bools:
        """By throw, whether it lets a held token go."""
        until = self.states.until[square]
        if not self.board.cards:
            return np.isin(self.throws.total, until)
        colours = {str(colour).lower() for colour in until}
        return np.array([str(card.colour).lower() in colours for card in self.board.cards])

    def aim(self, square: Ints, run: Ints, throw: Ints) -> Aim:
        rules, strides = self.rules, self.strides(square, throw)
        target, lands, *_ = next(strides)
        for stride in strides:
            target = stride.target
        streak = np.zeros(target.shape, int)
        if not rules.again_on:
            return Aim(target, lands, streak, np.zeros(target.shape, bool))
        streak = np.where(np.isin(self.throws.total[throw], rules.again_on), run + 1, streak)
        penalised = streak == 3
        back_to = square if rules.third_in_a_row == "void" else rules.start
        target = np.where(penalised, back_to, target)
        return Aim(target, lands & ~penalised, streak * ~penalised, penalised)

    def strides(self, square: Ints, throw: Ints) -> Iterator[Stride]:
        """The move that a throw makes, then each repeat of it.

        Only a bounce turns a token round, and only from forwards, so the repeats never circle.
        """
        stride, on_repeat = self._first_stride(square, throw), self.states.repeats
        yield stride
        while self.board.specials and (repeats := stride.moves & on_repeat[stride.target]).any():
            checkpoint()
            stride = self.stride(stride.target, stride.onward * repeats)
            yield stride

    def _first_stride(self, square: Ints, throw: Ints) -> Stride:
        stride = self.stride(square, self.distance(square, throw))
        if not (self.rules.enter_on or self.rules.openings):
            return stride
        is_set = (square == self.rules.start) & (self._set_to[throw] != NOWHERE)
        forwards = np.abs(self.throws.total[throw])
        return stride._replace(onward=np.where(is_set, forwards, stride.onward))

    def distance(self, square: Ints, throw: Ints) -> Ints:
        """How many squares on a throw aims."""
        if self.board.cards:
            return np.asarray(self._card_targets[square, throw] - square)
        total = self.throws.total[throw]
        if not (self.rules.enter_on or self.rules.openings):
            return total
        set_to = self._set_to[throw]
        return np.where((square == self.rules.start) & (set_to != NOWHERE), set_to - square, total)

    @lazy
    def _set_to(self) -> Ints:
        """By throw, where an opening or `enter_on` puts a token on the start, or NOWHERE."""
        opens, enter_on = self.throws.opens, self.rules.enter_on
        if not enter_on:
            return opens
        return np.where(opens == NOWHERE, np.isin(self.throws.total, enter_on), opens)

    def stride(self, square: Ints, steps: Ints) -> Stride:
        """A move of so many steps, under the rule for the finish."""
        finish, last = self.rules.finish, self.board.squares
        target = square + steps
        passes = target > last
        bounces = passes & (finish == "bounce")
        if finish == "bounce":
            target, steps = np.where(passes, 2 * last - target, target), steps * (1 - 2 * passes)
        else:
            target = np.where(passes, last if finish == "overshoot" else square, target)
        target = np.maximum(target, self.rules.start)
        return Stride(target, (target != square) | bounces, passes, bounces, steps)

    @lazy
    def _card_targets(self) -> Ints:
        """By square and card, where it aims: beyond the end if too few of its colour lie ahead."""
        board, squares = self.board, np.arange(self.board.squares + 1)
        colours = np.array([board.colour_of(square) or "" for square in squares.tolist()])
        targets = squares[:, None] + self.throws.total
        for index, card in enumerate(board.cards):
            if card.to is not None:
                targets[:, index] = card.to
            elif card.colour:
                alike = np.append(squares[colours == card.colour.lower()], board.squares + 1)
                ahead = np.searchsorted(alike, squares, "right") + card.steps - 1
                targets[:, index] = alike.take(ahead, mode="clip")
        return targets

    def arrive(self, aim: Aim) -> Outcome:
        """Land where a throw aims. A token that it does not move stays, and sets off nothing."""
        return self.land(aim.target, aim.streak, aim.lands)

    def land(self, square: Ints, streak: Ints, acts: Bools | bool = True) -> Outcome:
        """Land on a square, setting off its jump if it `acts`."""
        states = self.states
        rest = self.settle(np.where(acts, states.onward[square], square), streak, acts)
        if not states.has_pending:
            return rest
        tried = states.tries[square] & acts
        state = np.where(tried, states.pending[square] + streak, rest.state)
        return Outcome(state, rest.ends_turn & ~tried)

    def take(self, square: Ints, streak: Ints) -> Outcome:
        """Take the jump that is pending on a square. Not to take it is to `settle` there."""
        return self.alight(self.states.onward[square], self.streak_after(square, streak))

    def streak_after(self, square: Ints, streak: Ints) -> Ints:
        """The streak that a token has once it takes the jump on a square."""
        return np.where(self.states.jumps_again[square] & (streak == 0), self.states.runs, streak)

    def alight(self, square: Ints, streak: Ints) -> Outcome:
        """Arrive at the end of a jump."""
        return (self.land if self.rules.chain else self.settle)(square, streak)

    def settle(self, square: Ints, streak: Ints, acts: Bools | bool = True) -> Outcome:
        """Come to rest on a square, setting off its special if it `acts`."""
        states = self.states
        if not self.board.specials:
            return self.stay(square, streak)
        rest = self.stay(square, streak, states.waits[square] * acts, states.agains[square] & acts)
        if not self.board.events:
            return rest
        draws = states.draws[square] & acts
        state = np.where(draws, states.pending[square] + streak, rest.state)
        return Outcome(state, rest.ends_turn & ~draws)

    def draw(self, square: Ints, streak: Ints, card: Ints) -> Outcome:
        """Follow the event card that is pending on a square."""
        move, to, miss, again = self._events[:, card]
        target = np.where(to == NOWHERE, square + move, to)
        target = np.clip(target, self.rules.start, self.board.squares)
        return self.stay(target, streak, miss, again > 0)

    @lazy
    def _events(self) -> Ints:
        effects = [
            (card.move or 0, NOWHERE if card.to is None else card.to, card.miss or 0, card.again)
            for card in self.board.events
        ]
        return np.array(effects).T

    def stay(
        self, square: Ints, streak: Ints, waits: Ints | int = 0, again: Bools | bool = False
    ) -> Outcome:
        """End a roll on a square, setting off nothing."""
        runs = self.states.runs
        if self._one_roll_a_turn:
            state = self.states.first[square] + streak  # which is 0, but has a shape
            return Outcome(state, ~np.zeros(state.shape, bool))
        stops = (waits > 0) | (square == self.board.squares)
        goes_on = ((streak > 0) | again) & ~stops
        offset = np.where(waits, runs + waits - 1, streak % runs * goes_on)
        return Outcome(self.states.first[square] + offset, ~goes_on)

    def wait(self, state: Ints) -> Ints:
        """The state after a turn without a roll. Missed turns run out, and a hold does not."""
        states = self.states
        square, owed = states.square_of[state], states.owed[state]
        return np.where(
            states.held[state], state, np.where(owed > 1, state - 1, states.first[square])
        )

    def meet(self, origin: Ints, streak: Ints, mover: Outcome, others: Ints) -> Meeting:
        """A token that began its roll on `origin` has landed. `others` has a row for each other.

        This is the engine's `meeting` for whole arrays, on boards where `meets_in_arrays`.
        """
        states, rule = self.states, self.rules.meet
        square = states.square_of[mover.state]
        there = states.square_of[others] == square
        others = np.where(there & states.awaits_relief[mover.state], states.first[square], others)
        there &= states.meets[square]
        blocks = (rule == "block") | (states.safe[square] & (self.rules.on_safe == "block"))
        blocked = there.any(axis=0) & blocks
        if rule == "swap":
            others = np.where(there & ~blocked, states.first[origin], others)
        if rule == "bump":
            others = np.where(there & ~states.safe[square], states.first[self.rules.start], others)
        if can_block(self.board):
            refused = self.stay(origin, streak)
            mover = Outcome(
                np.where(blocked, refused.state, mover.state),
                np.where(blocked, refused.ends_turn, mover.ends_turn),
            )
        return Meeting(mover, others, blocked)
