"""A naive ledger, which replays a game's events and checks each against the rulebook.

It reads the JSON object of a board file, and takes nothing from `core` but the events' fields.
"""

import pytest

from tests.core.monopoly.naive import Player


def same(amount, expected):
    return abs(amount - expected) <= 1e-9 * max(1, abs(expected))


class Ledger:
    def __init__(self, fields, position):
        self.rules, self.squares = fields.get("rules", {}), fields["squares"]
        self.token = Player(fields)
        self.printed = sum(c["effect"] == "jail_free" for d in self.token.decks.values() for c in d)
        players = position.players
        self.cash = {seat: player.cash for seat, player in enumerate(players)}
        self.cash |= {"bank": 0, "pot": self.rules.get("pot_seed", 0)}
        self.money = sum(self.cash.values())
        self.owner = {i: seat for seat, player in enumerate(players) for i in player.owns}
        self.built = {i: n for player in players for i, n in player.owns.items() if n}
        self.mortgaged = {i for player in players for i in player.mortgaged}
        self.cards = [player.jail_cards for player in players]
        self.at = [player.square for player in players]
        self.jailed = [player.in_jail for player in players]
        self.out = set()
        self.fresh = set()  # mortgaged deeds that have only just changed hands
        self.interest = dict.fromkeys(range(len(players)), 0)  # due on them
        self.due = {}  # by reason, what this roll must still pay or collect

    def apply(self, event):
        assert event.seat not in self.out
        getattr(self, f"_{type(event).__name__.lower()}")(event)
        self._check()

    def matches(self, bank):
        assert [same(player.cash, self.cash[player.seat]) for player in bank.players].count(0) == 0
        assert same(bank.pot, self.cash["pot"])
        assert bank.cash == pytest.approx(self.cash["bank"], abs=1e-9 * max(self.money, 1e3))
        assert {i: owner.seat for i, owner in enumerate(bank.owners) if owner} == self.owner
        assert {lot.square: p.seat for p in bank.players for lot in p.deeds} == self.owner
        assert {i: n for i, n in enumerate(bank.buildings) if n} == self.built
        assert (bank.houses, bank.hotels) == self._stock()
        assert bank.mortgaged == self.mortgaged
        assert [len(player.cards) for player in bank.players] == self.cards
        assert [player.square for player in bank.players] == self.at
        assert {player.seat for player in bank.players if player.bankrupt} == self.out

    def _check(self):
        assert sum(self.cash.values()) == pytest.approx(self.money, abs=1e-6)
        assert all(cash >= -1e-9 for who, cash in self.cash.items() if who != "bank")
        assert min(*self._stock(), *self.cards, self.printed - sum(self.cards)) >= 0
        assert self.mortgaged <= self.owner.keys()
        for square, count in self.built.items():
            group = self._group(square)
            assert (self.squares[square]["kind"], 0 < count <= 5) == ("street", True)
            assert {self.owner.get(i) for i in group} == {self.owner[square]}
            assert not self.mortgaged & set(group)
            assert all(count - self.built.get(i, 0) <= 1 for i in group)

    def _stock(self):
        counts = list(self.built.values())
        return (
            self.rules.get("house_supply", 32) - sum(count for count in counts if count < 5),
            self.rules.get("hotel_supply", 12) - counts.count(5),
        )

    def _group(self, square):
        name = self.squares[square]["group"]
        return [i for i, other in enumerate(self.squares) if other.get("group") == name]

    def _move(self, payer, payee, amount):
        self.cash[payer] -= amount
        self.cash[payee] += amount

    def _receive(self, seat, squares):
        for square in squares:
            assert not any(i in self.built for i in self._group(square))
            self.owner[square] = seat
            if square in self.mortgaged:
                self.fresh.add(square)
                self.interest[seat] += self.squares[square]["price"] / 20

    def _rents(self, seat, card):
        """Every rent that this seat could owe where it stands."""
        at = self.at[seat]
        owner, deed = self.owner.get(at, seat), self.squares[at]
        asleep = self.jailed[owner] and not self.rules.get("rent_in_jail", True)
        if owner == seat or at in self.mortgaged or asleep:
            return [0]
        totals = [total for total, _ in self.token.throws]
        if getattr(card, "dice_times", None) is not None:
            return [card.dice_times * total for total in totals]
        held = [self.owner.get(i) for i in self._group(at)].count(owner)
        if deed["kind"] == "street":
            bare_and_whole = held == len(self._group(at)) and at not in self.built
            rents = [deed["rent"][self.built.get(at, 0)] * (1 + bare_and_whole)]
        elif deed["kind"] == "railroad":
            rents = [deed["rent"][held - 1]]
        else:
            rolls = totals if self.token.fresh else [self.total]
            rents = [deed["multiplier"][held - 1] * roll for roll in rolls]
        times = getattr(card, "rent_times", None)
        return [rent * (1 if times is None else times) for rent in rents]

    def _settle(self, reason, amount):
        if reason in ("rent", "tax", "salary", "bonus"):
            assert any(same(amount, due) for due in self.due.pop(reason))

    def _rolled(self, event):
        assert all(0 in amounts for amounts in self.due.values())
        assert all(same(due, 0) for seat, due in self.interest.items() if seat not in self.out)
        self.total, self.fresh, self.due = event.throw.total, set(), {}

    def _moved(self, event):
        seat, trip, size, passes = event.seat, event.trip, len(self.squares), 0
        at, card = self.at[seat], trip.steps[-1].card
        if trip.verdict.moves:
            passes, at = divmod(at + self.total, size)
        last = passes
        for step in trip.steps[1:]:
            if step.card.effect == "back":
                last = (at - step.card.steps) % size == 0
            else:
                last = step.end < at and getattr(step.card, "salary", True)
            passes, at = passes + last, step.end
        self.at[seat], self.jailed[seat] = trip.last.rest.square, trip.then.jailed
        assert self.at[seat] == (self.token.jail if trip.then.jailed else at)
        self.due = {
            "salary": [passes * self.rules.get("salary", 200)],
            "bonus": [self.rules.get("go_bonus", 0) * bool(last and at == 0)],
            "tax": [self.squares[self.at[seat]].get("amount", 0)],
            "rent": self._rents(seat, card),
        }

    def _owes(self, event, amount):
        self._settle(event.reason, amount)
        if event.reason == "interest":
            assert (same(amount, self.interest[event.seat]), event.to) == (True, "bank")
            self.interest[event.seat] = 0
        elif event.reason == "rent":
            assert event.to == self.owner[self.at[event.seat]]
        elif isinstance(event.to, str):
            assert event.to == ("pot" if self.rules.get("parking_pot") else "bank")
        if event.reason == "fine":
            assert (amount, self.cards[event.seat]) == (self.rules.get("fine", 50), 0)

    def _paid(self, event):
        self._owes(event, event.amount)
        self._move(event.seat, event.to, event.amount)

    def _collected(self, event):
        self._settle(event.reason, event.amount)
        if event.source == "pot":
            assert self.squares[self.at[event.seat]]["kind"] == "parking"
            assert same(event.amount, self.cash["pot"])
        self._move(event.source, event.seat, event.amount)

    def _potseeded(self, event):
        assert (event.amount, same(self.cash["pot"], 0)) == (self.rules["pot_seed"], True)
        self._move("bank", "pot", event.amount)

    def _keptcard(self, event):
        self.cards[event.seat] += 1

    def _usedcard(self, event):
        assert self.jailed[event.seat]
        self.cards[event.seat] -= 1

    def _declined(self, event):
        assert event.square == self.at[event.seat]
        assert event.square not in self.owner

    def _bought(self, event):
        assert event.square not in self.owner
        if event.at_auction:
            assert self.rules.get("auctions", True)
            assert event.price > 0
        else:
            assert event.square == self.at[event.seat]
            assert event.price == self.squares[event.square]["price"]
        self.owner[event.square] = event.seat
        self._move(event.seat, "bank", event.price)

    def _built(self, event):
        cost = 0
        for square, count in event.buildings.items():
            assert self.owner[square] == event.seat
            cost += (count - self.built.pop(square, 0)) * self.squares[square]["house_cost"]
            self.built |= {square: count} if count else {}
        assert same(event.cost, cost if cost > 0 else cost / 2)
        self._move(event.seat, "bank", event.cost)

    def _mortgaged(self, event):
        assert (self.owner[event.square], event.square in self.mortgaged) == (event.seat, False)
        assert event.amount == self.squares[event.square]["price"] / 2
        self.mortgaged.add(event.square)
        self._move("bank", event.seat, event.amount)

    def _lifted(self, event):
        assert self.owner[event.square] == event.seat
        half = self.squares[event.square]["price"] / 2
        at_once = event.square in self.fresh and same(event.amount, half)
        assert at_once or same(event.amount, 1.1 * half)
        self.mortgaged.remove(event.square)
        self._move(event.seat, "bank", event.amount)

    def _traded(self, event):
        trade = event.trade
        assert trade.second not in self.out | {trade.first}
        assert all(self.owner[i] == trade.first for i in trade.gives)
        assert all(self.owner[i] == trade.second for i in trade.takes)
        self._receive(trade.first, trade.takes)
        self._receive(trade.second, trade.gives)
        self._move(trade.first, trade.second, trade.cash)

    def _bankrupt(self, event):
        seat, deeds = event.seat, [i for i, owner in self.owner.items() if owner == event.seat]
        self._owes(event, event.owed)
        credit = sum(self.squares[i]["price"] / 2 for i in deeds if i not in self.mortgaged)
        assert self.cash[seat] + credit < event.owed + 1e-9
        assert not self.built.keys() & deeds
        self._move(seat, event.to, self.cash[seat])
        if isinstance(event.to, int):
            self._receive(event.to, deeds)
            self.cards[event.to] += self.cards[seat]
        else:
            self.owner = {i: owner for i, owner in self.owner.items() if owner != seat}
            self.mortgaged -= set(deeds)
        self.cards[seat] = 0
        self.out.add(seat)
