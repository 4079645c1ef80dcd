"""A second Monopoly token, written from the rules alone.

It reads the JSON object of a board file and shares no code with `core`.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tests.core.exact import dice_throws, reach


class Token(NamedTuple):
    square: int = 0
    doubles: int = 0  # thrown so far in this turn
    tries: int = -1  # failed tries in jail, or -1 when free


class Roll(NamedTuple):
    chance: float
    token: Token
    total: int
    card: dict | None = None  # the `nearest` card that brought the token here
    held: bool = False  # jailed by this roll, or not freed by it

    @property
    def ends_turn(self):
        return self.token.doubles == 0


class Player:
    def __init__(self, fields):
        rules = fields.get("rules", {})
        self.squares, self.decks = fields["squares"], fields.get("decks", {})
        self.jail_rule = rules.get("jail", "stay")
        self.roll_again = rules.get("roll_again", True)
        self.after_jail = rules.get("roll_again_after_jail", False)
        self.doubles_to_jail = rules.get("doubles_to_jail", 3)
        self.fresh = rules.get("utility_roll") == "fresh"
        self.throws = {key: float(p) for key, p in dice_throws(fields.get("dice", "2d6")).items()}
        self.mean_total = sum(total * chance for (total, _), chance in self.throws.items())
        self.jail = [square["kind"] for square in self.squares].index("jail")

    def land(self, index, card=None):
        """(chance, square or None for prison, card) for a token that arrives on `index`."""
        index %= len(self.squares)
        square = self.squares[index]
        if square["kind"] == "go_to_jail":
            return [(1.0, None, None)]
        if square["kind"] != "card":
            return [(1.0, index, card)]
        deck, ends = self.decks[square["deck"]], []
        for card in deck:
            if card["effect"] == "jail":
                ends.append((1.0, None, None))
            elif card["effect"] == "advance":
                ends += self.land(card["to"])
            elif card["effect"] == "back":
                ends += self.land(index - card["steps"])
            elif card["effect"] == "nearest":
                to = index + 1
                while self.squares[to % len(self.squares)]["kind"] != card["kind"]:
                    to += 1
                ends += self.land(to, card)
            else:
                ends.append((1.0, index, None))
        return [(chance / len(deck), *end) for chance, *end in ends]

    def roll(self, token, total, double):
        """Everything that can come of one throw."""
        prisoner = Token(self.jail, tries=-1 if self.jail_rule == "pay" else 0)
        if token.tries < 0:
            if double and 0 < self.doubles_to_jail <= token.doubles + 1:
                return [Roll(1.0, prisoner, total, held=True)]
            doubles = token.doubles + 1 if double and self.roll_again else 0
        elif not double and token.tries < 2:
            return [Roll(1.0, token._replace(tries=token.tries + 1), total, held=True)]
        elif self.jail_rule == "sit":
            return [Roll(1.0, Token(self.jail), total, held=not double)]
        else:
            doubles = int(double and self.roll_again and self.after_jail)
        if not self.doubles_to_jail:
            doubles = min(doubles, 1)
        return [
            Roll(chance, prisoner, total, held=True)
            if square is None
            else Roll(chance, Token(square, doubles), total, card)
            for chance, square, card in self.land(token.square + total)
        ]

    def rolls(self, token):
        return [
            roll._replace(chance=chance * roll.chance)
            for throw, chance in self.throws.items()
            for roll in self.roll(token, *throw)
        ]

    def rent(self, roll, level):
        square, card = self.squares[roll.token.square], roll.card or {}
        if "group" not in square:
            return 0
        if "dice_times" in card:
            return card["dice_times"] * self.mean_total
        owned = sum(other.get("group") == square["group"] for other in self.squares)
        if square["kind"] == "street":
            rent = square["rent"][level] * (1 if level else 2)
        elif square["kind"] == "railroad":
            rent = square["rent"][owned - 1]
        else:
            rent = square["multiplier"][owned - 1] * (self.mean_total if self.fresh else roll.total)
        return rent * card.get("rent_times", 1)

    @cached_property
    def _settled(self):
        """The rolls from each token, and the long-run shares of the tokens from each token."""
        tokens = sorted(reach([Token()], lambda token: [r.token for r in self.rolls(token)]))
        index = {token: i for i, token in enumerate(tokens)}
        rolls = [self.rolls(token) for token in tokens]
        # Standing still half the time leaves the shares alone, and makes the powers settle.
        power = np.eye(len(tokens))
        for row, choices in zip(power, rolls, strict=True):
            for roll in choices:
                row[index[roll.token]] += roll.chance
        for _ in range(40):
            power /= power.sum(axis=1, keepdims=True)
            power = power @ power
        return rolls, power, power[index[Token()]]

    def long_run(self):
        """Every roll, with its long-run share as its chance, for a token that starts on Go."""
        rolls, _, shares = self._settled
        return [
            roll._replace(chance=share * roll.chance)
            for share, choices in zip(shares, rolls, strict=True)
            for roll in choices
        ]

    def end_of_turn(self):
        shares, ends = self._turn_ends()
        return shares @ (ends / ends.sum(axis=1, keepdims=True))

    def rolls_per_turn(self):
        shares, ends = self._turn_ends()
        return shares @ (1 / ends.sum(axis=1))

    def _turn_ends(self):
        """By where the token settles, since turns may be longer on one circuit than on another."""
        rolls, power, shares = self._settled
        return shares, power @ [self.by_square(row, lambda roll: roll.ends_turn) for row in rolls]

    def one_turn(self, token):
        """Every roll of the next turn, with the chance that it is thrown."""
        rolls, waiting = [], {token: 1.0}
        while sum(waiting.values()) > 1e-15:
            now, waiting = waiting, defaultdict(float)
            for token, chance in now.items():
                for roll in self.rolls(token):
                    rolls.append(roll._replace(chance=chance * roll.chance))
                    if not roll.ends_turn:
                        waiting[roll.token] += chance * roll.chance
        return rolls

    def by_square(self, rolls, amount=lambda roll: 1):
        sums = np.zeros(len(self.squares))
        for roll in rolls:
            sums[roll.token.square] += roll.chance * amount(roll)
        return sums
