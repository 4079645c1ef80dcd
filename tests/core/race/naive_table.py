"""The naive player at a table with others: every position is listed, and solved as one system."""

from collections import defaultdict
from functools import cache

import numpy as np
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import splu

from tests.core.exact import reach
from tests.core.race.naive import Player, Rest


class NaiveTable:
    """A position is the seat that is to roll, and every token's `Rest`."""

    def __init__(self, fields):
        self.player = Player(fields)
        self.rule = fields.get("rules", {}).get("meet", "share")
        self.steps = cache(self._steps)

    def meet(self, rests, seat, roll):
        player, square, after = self.player, roll.rest.square, list(rests)
        after[seat] = roll.rest
        special = player.specials.get(square, {})
        for other, rest in enumerate(rests):
            if other == seat or rest.square != square or not roll.refused:
                continue
            if special.get("effect") == "hold":
                if roll.rest.held and not special.get("until"):
                    after[other] = Rest(square)
            elif self.rule == "block":
                after[seat] = roll.refused
            elif self.rule != "share":
                after[other] = Rest(player.start if self.rule == "bump" else rests[seat].square)
        return tuple(after)

    def _steps(self, position):
        """Each roll's chance, whether it takes time, and the next position or the winner."""
        seat, rests = position
        steps = []
        for roll in self.player.steps(rests[seat]):
            after = self.meet(rests, seat, roll)
            following = ((seat + (not after[seat].again)) % len(rests), after)
            won = after[seat] == self.player.won
            steps.append((float(roll.chance), roll.timed, seat if won else following))
        return steps

    def following(self, position):
        return [to for *_, to in self.steps(position) if isinstance(to, tuple)]

    def can_win(self, position):
        return any(isinstance(to, int) for *_, to in self.steps(position))

    def is_deadlock(self, seat, rests):
        return not any(map(self.can_win, reach([(seat, rests)], self.following)))

    def solve(self, starts, horizon):
        return _Figures(self, (0, tuple(map(Rest, starts))), horizon)


class _Figures:
    def __init__(self, table, first, horizon):
        positions, before = reach([first], table.following), defaultdict(list)
        for position in positions:
            for to in table.following(position):
                before[to].append(position)
        alive = reach([*filter(table.can_win, positions)], before.__getitem__)
        ends = [
            position
            for position in positions
            if table.can_win(position)
            or any(not to[1][position[0]].again for to in table.following(position))
        ]
        self.endless_turns = {
            rests[seat].square for seat, rests in positions - reach(ends, before.__getitem__)
        }
        self.certain, self.possible = alive == positions, first in alive
        if self.possible:
            self._solve(table, first, [first, *sorted(alive - {first})], horizon)

    def _solve(self, table, first, alive, horizon):
        index, seats = {position: i for i, position in enumerate(alive)}, len(first[1])
        wins, rolls, links = np.zeros((seats, len(alive))), np.zeros(len(alive)), defaultdict(list)
        for position, i in index.items():
            for chance, timed, to in table.steps(position):
                rolls[i] += chance * timed
                if isinstance(to, int):
                    wins[to, i] += chance
                elif to in index:
                    ends_round = position[0] == seats - 1 and not to[1][-1].again
                    links[ends_round].append((chance, index[to], i))
        within, across = (_matrix(links[ends], len(alive)) for ends in (False, True))
        identity, spread = eye_array(len(alive), format="csc"), np.eye(1, len(alive))[0]
        whole, one_round = splu(identity - within - across), splu(identity - within)
        visits = whole.solve(spread)
        self.wins, self.rolls = wins @ visits, rolls @ visits
        rounds_before = wins.sum(axis=0) @ whole.solve(across @ visits)
        self.mean_when_ended = 1 + rounds_before / self.wins.sum()
        ending = [0.0]
        for _ in range(horizon):
            visits = one_round.solve(spread)
            ending.append(wins.sum(axis=0) @ visits)
            spread = across @ visits
        self.done = np.cumsum(ending)


def _matrix(links, size):
    chances, rows, columns = np.array(links).reshape(-1, 3).T
    return csc_array((chances, (rows.astype(int), columns.astype(int))), shape=(size, size))
