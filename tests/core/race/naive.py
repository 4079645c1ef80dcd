"""A second race player, written from the rules alone, in exact fractions.

It reads the JSON object of a board file and shares no code with `core`.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tests.core.exact import dice_faces, reach, solve


class Rest(NamedTuple):
    """A token between two rolls."""

    square: int
    run: int = 0  # totals running that earned another roll
    owed: int = 0  # turns still to miss
    again: bool = False  # in the middle of its turn
    held: bool = False


class Throw(NamedTuple):
    total: int = 0
    opens: int | None = None
    card: int | None = None


class Roll(NamedTuple):
    chance: Fraction
    rest: Rest
    jumps: tuple[int, ...] = ()
    refused: Rest | None = None  # if the token landed, where it would be had it not
    timed: bool = True


class Player:
    def __init__(self, fields, origin=None, number=Fraction):
        self.number = number
        rules = fields.get("rules", {})
        self.last = fields["squares"]
        self.start = rules.get("start", 0)
        self.finish = rules.get("finish", "exact")
        self.chain = rules.get("chain", False)
        self.again_on = rules.get("again_on", ())
        self.third = rules.get("third_in_a_row", "play")
        self.enter_on = rules.get("enter_on", ())
        self.jumps = {jump["from"]: jump for jump in fields.get("jumps", ())}
        self.specials = {special["square"]: special for special in fields.get("specials", ())}
        self.openings = {tuple(sorted(o["faces"])): o["to"] for o in rules.get("openings", ())}
        self.cards, self.events = fields.get("cards", []), fields.get("events", [])
        self.colours = fields.get("colours", [None])
        self.throws = defaultdict(Fraction)
        for index, chance in enumerate(_shares(self.cards)):
            self.throws[Throw(self.cards[index].get("move", 0), card=index)] = chance
        for faces, chance in () if self.cards else dice_faces(fields.get("dice", "1d6")):
            self.throws[self.throw_of(faces)] += chance
        self.first = Rest(self.start if origin is None else origin)
        self.won = Rest(self.last)
        self.steps = cache(self._steps)

    def throw_of(self, faces):
        return Throw(sum(faces), self.openings.get(tuple(sorted(faces))))

    def standing_throws(self, square):
        """Those that are not thrown again."""
        fit = {
            throw: chance
            for throw, chance in self.throws.items()
            if self.set_square(square, throw) is not None or square + throw.total <= self.last
        }
        if self.finish != "reroll" or not fit:
            return self.throws
        return {throw: chance / sum(fit.values()) for throw, chance in fit.items()}

    def roll(self, rest, throw):
        """Everything that can come of a throw, for this token."""
        if rest.held:
            key = self.cards[throw.card].get("colour") if self.cards else throw.total
            if key not in self.specials[rest.square]["until"]:
                return [Roll(Fraction(1), rest)]
        lucky = throw.total in self.again_on
        if lucky and rest.run == 2:
            return [Roll(Fraction(1), Rest(rest.square if self.third == "void" else self.start))]
        run = rest.run + 1 if lucky and self.third != "play" else 0
        refused = Rest(rest.square, run, again=lucky)
        target = self.target(rest.square, throw)
        if target is None:
            return [Roll(Fraction(1), refused)]
        return [
            Roll(chance * share, after, taken, refused)
            for chance, square, taken in self.land(target)
            for share, after in self.act(square, run, lucky or self.earn_a_roll(taken))
        ]

    def earn_a_roll(self, jumps):
        return any(self.jumps[square].get("again") for square in jumps)

    def act(self, square, run, lucky):
        """What the special on a square does."""

        def rest(to, miss=0, again=False):
            to = min(max(to, self.start), self.last)
            if to == self.last or miss:
                return Rest(to, owed=miss)
            return Rest(to, run, again=lucky or again)

        special = self.specials.get(square, {})
        effect = special.get("effect")
        if effect == "hold":
            return [(1, Rest(square, held=True))]
        if effect == "draw":
            return [
                (
                    share,
                    rest(c.get("to", square + c.get("move", 0)), c.get("miss", 0), "again" in c),
                )
                for share, c in zip(_shares(self.events), self.events, strict=True)
            ]
        miss = special.get("turns", 1) if effect == "miss" else 0
        return [(1, rest(square, miss, effect == "again"))]

    def set_square(self, square, throw):
        """Where an opening or an entry puts a token on the start."""
        if square == self.start and throw.opens is not None:
            return throw.opens
        return int(throw.total in self.enter_on) if square == 0 and self.enter_on else None

    def target(self, square, throw):
        """Where the token lands, or None if it does not."""
        card = self.cards[throw.card] if self.cards else {}
        to, way = card.get("to", self.set_square(square, throw)), 1
        if "colour" in card:
            ahead = range(square + 1, self.last + 1)
            alike = [
                s for s in ahead if self.colours[(s - 1) % len(self.colours)] == card["colour"]
            ]
            steps = card.get("steps", 1)
            to = alike[steps - 1] if len(alike) >= steps else self.last + 1
        if to is None:
            to, way = square + throw.total, 1 if throw.total > 0 else -1
        if not (moved := self.move(square, to, way)):
            return None
        left = set()
        while self.specials.get(moved[0], {}).get("effect") == "repeat" and moved not in left:
            left.add(moved)
            square, way = moved
            moved = self.move(square, square + way * abs(throw.total), way) or moved
        return moved[0]

    def move(self, square, to, way):
        """The square reached and the way last moved, or None for a move that is not made."""
        if to > self.last:
            if self.finish == "bounce":
                return max(self.start, self.last - (to - self.last)), -1
            return (self.last, way) if self.finish == "overshoot" else None
        to = max(self.start, to)
        return None if to == square else (to, way)

    def land(self, square, taken=()):
        jump = self.jumps.get(square)
        if not jump or (taken and not self.chain):
            return [(Fraction(1), square, taken)]
        chance = Fraction(jump.get("chance", 1))
        ends = [(chance * p, *end) for p, *end in self.land(jump["to"], (*taken, square))]
        return ends + [(1 - chance, square, taken)] * (chance < 1)

    def _steps(self, rest):
        """The next roll, or the next missed turn."""
        if rest == self.won:
            return []
        if self.is_idle(rest):
            after = rest if rest.held else Rest(rest.square, owed=rest.owed - 1)
            return [Roll(self.number(Fraction(1)), after, timed=False)]
        return [
            roll._replace(chance=self.number(chance * roll.chance))
            for throw, chance in self.standing_throws(rest.square).items()
            for roll in self.roll(rest, throw)
        ]

    def is_idle(self, rest):
        return rest.owed or (rest.held and not self.specials[rest.square].get("until"))


def _shares(cards):
    counts = [card.get("count", 1) for card in cards]
    return [Fraction(count, sum(counts)) for count in counts]


class Solver:
    """Every figure of a solo game. One that does not exist is None.

    Fractions grow too long on large boards, and there `number` can round them.
    """

    def __init__(self, fields, origin=None, number=Fraction):
        self.player = player = Player(fields, origin, number)
        self.rests = reach([player.first], lambda rest: [r.rest for r in player.steps(rest)])
        self.alive = self._leading_to({player.won} & self.rests)
        self.certain = self.alive == self.rests
        self.trap_squares = sorted({rest.square for rest in self.rests - self.alive})
        self.playing = self.alive - {player.won}
        self.finish_probability, self._to_go = cache(self.finish_probability), cache(self._to_go)

    def _leading_to(self, goals):
        before = defaultdict(list)
        for rest in self.rests:
            for roll in self.player.steps(rest):
                before[roll.rest].append(rest)
        return reach(goals, before.__getitem__)

    def _gather(self, rests, reward, one_turn=False):
        """The expected sum of `reward(roll)` from each of `rests`, until play leaves them."""
        links = {rest: defaultdict(int) for rest in rests}
        gains = {rest: defaultdict(int) for rest in rests}
        for rest in rests:
            for roll in self.player.steps(rest):
                if roll.rest in rests and (roll.rest.again or not one_turn):
                    links[rest][roll.rest] += roll.chance
                for key, amount in reward(roll).items():
                    gains[rest][key] += roll.chance * amount
        return solve(links, gains)

    def _expected(self, reward):
        sums = self._gather(self.playing, lambda roll: {"sum": reward(roll)})
        return defaultdict(int, {rest: sums[rest]["sum"] for rest in sums})

    def finish_probability(self):
        if self.certain:
            return 1
        return self._expected(lambda roll: roll.rest == self.player.won)[self.player.first]

    def mean(self):
        return self._to_go()[self.player.first] if self.certain else None

    def _to_go(self):
        return self._expected(lambda roll: not roll.rest.again)

    def variance(self):
        to_go, first = self._to_go(), self.player.first
        squares = self._expected(lambda roll: 0 if roll.rest.again else 1 + 2 * to_go[roll.rest])
        return squares[first] - to_go[first] ** 2

    def uses(self):
        sums = self._gather(self.playing, lambda roll: dict.fromkeys(roll.jumps, 1))
        return sums[self.player.first]

    def shortest(self):
        if not self.playing:
            return None
        steps, turns, at = self.player.steps, 0, {self.player.first}
        while self.player.won not in at:
            within = reach(at, lambda rest: [r.rest for r in steps(rest) if r.rest.again])
            at = {roll.rest for rest in within for roll in steps(rest) if not roll.rest.again}
            turns += 1
        return turns

    def turns(self):
        """For each state between turns, the chance of each such state one turn later.

        What a row lacks of 1 is the chance of a turn that never ends.
        """
        ending = self._leading_to({rest for rest in self.rests if not rest.again})
        ends = self._gather(
            ending - {self.player.won},
            lambda roll: {} if roll.rest.again else {roll.rest: 1},
            one_turn=True,
        )
        rows = {rest: ends[rest] for rest in ends if not rest.again}
        return rows | {self.player.won: {self.player.won: Fraction(1)}}

    def history(self, turns, number=Fraction):
        """The chance of each state after 0, 1, ... `turns` turns."""
        rows = {a: [(b, number(p)) for b, p in row.items()] for a, row in self.turns().items()}
        history = [{self.player.first: number(1)}]
        for _ in range(turns):
            after = defaultdict(number)
            for rest, chance in history[-1].items():
                for to, step in rows[rest]:
                    after[to] += chance * step
            history.append(after)
        return history
