"""The naive player with several pawns, a ring, forks or a choice of dice, from the rules alone.

A lone token on one track is the simplest case of it. It shares no code with `core`.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import spsolve

from tests.core.race.naive import Player


class Seat(NamedTuple):
    pawns: tuple[int, ...]  # in order of square
    owed: int = 0
    held: bool = False

    def moved(self, source, to):
        pawns = [*self.pawns, to]
        pawns.remove(source)
        return self._replace(pawns=tuple(sorted(pawns)))


class Position(NamedTuple):
    """Between two rolls. Once the game is won there is only the winner's number instead."""

    seats: tuple[Seat, ...]
    mover: int = 0
    run: int = 0
    tries: int = 0
    dealt: tuple[int, ...] = ()

    @property
    def own(self):
        return self.seats[self.mover]

    def with_seat(self, index, seat):
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def next_turn(self):
        return Position(self.seats, (self.mover + 1) % len(self.seats), dealt=self.dealt)


class Move(NamedTuple):
    """`to` is after the jumps that are certain. It is `sure` if no quiz or card follows."""

    source: int
    to: int
    landing: int
    sure: bool


class NaiveGame:
    def __init__(self, fields):
        self.fields, self.rules = fields, fields.get("rules", {})
        dice = fields.get("dice_to_choose")
        self.kinds = [Player(fields | {"dice": each}) for each in dice or ()] or [Player(fields)]
        self.player = player = self.kinds[0]
        self.start, self.last, self.players = player.start, player.last, fields["players"]
        self.pawns, self.ring = fields.get("pawns", 1), fields.get("ring")
        self.forks = {int(square): ways for square, ways in fields.get("next", {}).items()}
        self.safe, self.meet = fields.get("safe", ()), self.rules.get("meet", "share")
        self.own, self.home = self.rules.get("own", "share"), self.rules.get("home", "all")
        meets_on_start = self.pawns == 1 and not self.ring
        self.common = fields.get("common", (0 if meets_on_start else 1, self.last - 1))
        out = self.rules.get("begin_out", 0)
        seat = Seat(tuple(sorted([1] * out + [self.start] * (self.pawns - out))))
        self.first = Position((seat,) * self.players)
        self.routes = cache(self._routes)

    def effect(self, square):
        return self.player.specials.get(square, {}).get("effect")

    def place(self, seat, square):
        """Where a seat's square lies, if other seats can stand there too."""
        first, last = self.common
        if not first <= square <= last or self.effect(square) == "hold":
            return None
        if not self.ring:
            return square
        places, arms = self.ring["places"], self.ring["arms"]
        arm = seat * (arms // 2) if self.players == 2 else seat
        return (square - first + arm * places // arms) % places

    def rivals_on(self, position, square):
        """How many pawns each rival has on the mover's square, and what that rival calls it."""
        place = self.place(position.mover, square)
        return Counter(
            (index, pawn)
            for index, seat in enumerate(position.seats)
            for pawn in seat.pawns
            if index != position.mover and place is not None and self.place(index, pawn) == place
        )

    def is_idle(self, position):
        seat = position.own
        return seat.owed or (seat.held and not self.player.specials[seat.pawns[0]].get("until"))

    def idle_turn(self, position):
        seat = position.own._replace(owed=max(position.own.owed - 1, 0))
        return position.with_seat(position.mover, seat).next_turn()

    def throws(self, position, kind):
        """The chance of each throw that stands."""
        chances = self.kinds[kind].throws
        if self.player.cards and self.rules.get("deck", "through") == "through":
            cards = self.player.cards
            chances = {
                throw: cards[throw.card].get("count", 1) - position.dealt.count(throw.card)
                for throw in chances
            }
        if self.player.finish == "reroll":
            fitting = {t: chance for t, chance in chances.items() if self._fits(position, t)}
            chances = fitting if any(fitting.values()) else chances
        return {t: float(c / sum(chances.values())) for t, c in chances.items() if c}

    def _fits(self, position, throw):
        return any(
            route[-1] <= self.last
            for square in position.own.pawns
            if square != self.last
            for route in self.routes(square, throw)
        )

    def _routes(self, square, throw):
        """Each list of squares to step on, as if the track went on at both ends."""
        card = self.player.cards[throw.card] if self.player.cards else {}
        if "colour" in card:
            return [(self.player.target(square, throw) or square,)]
        if (to := card.get("to", self.player.set_square(square, throw))) is not None:
            return [(to,)]
        routes = [(square,)]
        for _ in range(abs(throw.total)):
            routes = [
                (*route, onward)
                for route in routes
                for at in route[-1:]
                for onward in (self.forks.get(at, [at + 1]) if throw.total > 0 else [at - 1])
            ]
        return sorted((route[1:] or route for route in routes), key=lambda route: route[-1])

    def _landings(self, square, throw):
        """Each square that the throw can land on, with the squares stepped on to get there."""
        for route in self.routes(square, throw):
            if self.forks:
                landing, _ = self.player.move(square, route[-1], 1) or (None, None)
            else:
                landing = self.player.target(square, throw)
            if self.player.finish == "bounce":
                route = [min(step, 2 * self.last - step) for step in route]
            if landing is not None:
                yield landing, route

    def moves(self, position, throw):
        """The legal ones, by their two squares."""
        legal = {}
        for square in sorted(set(position.own.pawns) - {self.last}):
            for landing, route in self._landings(square, throw):
                to, sure = self._certain_end(landing)
                is_walled = any(self._is_wall(position, step) for step in route)
                if not (is_walled or (sure and self._is_barred(position, square, to))):
                    legal.setdefault((square, to), Move(square, to, landing, sure))
        for duty in self.rules.get("must", ()):
            legal = {k: m for k, m in legal.items() if self._fulfils(position, m, duty)} or legal
        return legal

    def _certain_end(self, square):
        while jump := self.player.jumps.get(square):
            if jump.get("chance", 1) < 1:
                return square, False
            square = jump["to"]
            if not self.player.chain:
                break
        return square, self.effect(square) != "draw"

    def _is_wall(self, position, square):
        return self.own == "wall" and any(n > 1 for n in self.rivals_on(position, square).values())

    def _is_barred(self, position, source, square):
        others = list(position.own.pawns)
        others.remove(source)
        is_roomy = square == self.start or (square == self.last and self.home != "row")
        if self.own == "block" and square in others and not is_roomy:
            return True
        safe_blocks = self.rules.get("on_safe") == "block"
        return self._is_wall(position, square) or any(
            self.meet == "block" or (safe_blocks and theirs in self.safe)
            for _, theirs in self.rivals_on(position, square)
        )

    def _bumps_on(self, position, square):
        rivals = self.rivals_on(position, square) if self.meet == "bump" else ()
        return any(theirs != self.start and theirs not in self.safe for _, theirs in rivals)

    def _fulfils(self, position, move, duty):
        if duty == "clear":
            return move.source == 1 and 0 in position.own.pawns
        if duty == "enter":
            return move.source == self.start
        return move.sure and self._bumps_on(position, move.to)

    def family_move(self, position, moves):
        def appeal(move):
            bumps, enters = (self._fulfils(position, move, duty) for duty in ("bump", "enter"))
            return bumps, enters, move.source, move.to

        return max(moves.values(), key=appeal)

    def family_dice(self):
        means = [sum(t.total * chance for t, chance in kind.throws.items()) for kind in self.kinds]
        return means.index(max(means))

    def thrown(self, position, throw):
        """The position once the throw is counted, and whether that has ended the turn."""
        if self.player.cards and self.rules.get("deck", "through") == "through":
            dealt = tuple(sorted([*position.dealt, throw.card]))
            size = sum(card.get("count", 1) for card in self.player.cards)
            position = position._replace(dealt=dealt if len(dealt) < size else ())
        seat = position.own
        if seat.held:
            key = self.player.cards[throw.card].get("colour") if self.player.cards else throw.total
            if key not in self.player.specials[seat.pawns[0]]["until"]:
                return position.next_turn(), True
            position = position.with_seat(position.mover, Seat(seat.pawns))
        counts = throw.total in self.player.again_on and self.player.third != "play"
        if counts and position.run == 2:
            if self.player.third == "restart":
                position = position.with_seat(position.mover, Seat((self.start,)))
            return position.next_turn(), True
        return position._replace(run=position.run + 1 if counts else 0), False

    def after(self, position, throw, move):
        """The chance of each position, or winner, after a move; None is for having no move."""
        lucky = throw.total in self.player.again_on
        if move is None:
            is_out = self._home(position.own) + position.own.pawns.count(self.start) < self.pawns
            if not (lucky or is_out) and position.tries + 1 < self.rules.get("tries", 1):
                return {position._replace(tries=position.tries + 1): 1.0}
            return {position if lucky else position.next_turn(): 1.0}
        position, ends = position._replace(tries=0), defaultdict(float)
        for chance, square, jumps in self.player.land(move.landing):
            again = lucky or self.player.earn_a_roll(jumps)
            for share, rest in self.player.act(square, 0, again):
                if self._is_barred(position, move.source, rest.square):
                    end = position if lucky else position.next_turn()
                else:
                    end = self._at_rest(position, move.source, rest, again)
                ends[end] += float(chance * share)
        return ends

    def _at_rest(self, position, source, rest, again):
        square, mover = rest.square, position.mover
        again = again or rest.again
        again = again or (self.rules.get("again_on_bump") and self._bumps_on(position, square))
        for index, theirs in self.rivals_on(position, square):
            if self.meet == "swap" or (self.meet == "bump" and theirs not in self.safe):
                seat, to = position.seats[index], source if self.meet == "swap" else self.start
                pawns = tuple(sorted(to if pawn == theirs else pawn for pawn in seat.pawns))
                position = position.with_seat(index, Seat(pawns, seat.owed * (self.pawns > 1)))
        if rest.held and not self.player.specials[square].get("until"):
            for index, seat in enumerate(position.seats):
                if index != mover and seat.pawns == (square,):
                    position = position.with_seat(index, seat._replace(held=False))
        seat = position.own.moved(source, square)._replace(owed=rest.owed, held=rest.held)
        if self._home(seat) >= (1 if self.home == "first" else self.pawns):
            return mover
        position = position.with_seat(mover, seat)
        return position if again and not (rest.owed or rest.held) else position.next_turn()

    def _home(self, seat):
        """The pawns that have no further to go."""
        if self.home != "row":
            return seat.pawns.count(self.last)
        return next(n for n in range(self.pawns + 1) if self.last - n not in seat.pawns)

    def options(self, position):
        """For each kind of dice, each throw's chance and what can come of each of its moves."""
        if self.is_idle(position):
            return [[(1.0, position, {None: {self.idle_turn(position): 1.0}})]]
        return [
            [
                (chance, *self._by_move(position, t))
                for t, chance in self.throws(position, k).items()
            ]
            for k in range(len(self.kinds))
        ]

    def _by_move(self, position, throw):
        position, is_over = self.thrown(position, throw)
        if is_over:
            return position, {None: {position: 1.0}}
        moves = self.moves(position, throw).values() or [None]
        return position, {move: self.after(position, throw, move) for move in moves}

    def roll(self, position, style):
        """The chance of each position or winner one roll later."""
        kinds, ends = self.options(position), defaultdict(float)
        if style == "family" and len(kinds) > 1:
            kinds = [kinds[self.family_dice()]]
        for chance, thrown, by_move in (throw for kind in kinds for throw in kind):
            moves = list(by_move)
            if style == "family" and len(moves) > 1:
                moves = [self.family_move(thrown, dict(enumerate(moves)))]
            for move in moves:
                for end, share in by_move[move].items():
                    ends[end] += chance * share / len(kinds) / len(moves)
        return ends

    def solve(self, style, most):
        """Each seat's chance, and the mean rolls. None past `most` positions, or if it drags."""
        positions, index, links, wins = [self.first], {self.first: 0}, [(0.0, 0, 0)], []
        for source, position in enumerate(positions):
            wins.append([0.0] * self.players)
            for end, chance in self.roll(position, style).items():
                if isinstance(end, int):
                    wins[source][end] += chance
                    continue
                if end not in index:
                    index[end] = len(positions)
                    positions.append(end)
                links.append((chance, source, index[end]))
            if len(positions) > most:
                return None
        chances, sources, ends = zip(*links, strict=True)
        moves = csc_array((chances, (sources, ends)), shape=(len(positions),) * 2)
        # A chance of stopping that is too small to matter keeps a deadlock from making it singular.
        system = eye_array(len(positions), format="csc") - moves * (1 - 1e-12)
        visits = spsolve(system.T.tocsc(), np.eye(1, len(positions))[0])
        rolls = visits @ [not self.is_idle(position) for position in positions]
        return (visits @ np.array(wins), rolls) if visits.sum() < 300 else None
