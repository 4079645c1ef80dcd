"""A naive ledger: the rulebook stated a second time, which reads a game's events in order.

Where the rules say what must happen, it insists on that event. Where somebody chooses, it checks
that the choice was allowed. It reads the JSON object of a board file, and takes nothing from `core`
but the names of events and of purses.
"""

import math
from contextlib import suppress

from core.monopoly.rules import events as ev
from core.monopoly.rules.game import BANK, POT
from tests.core.exact import dice_throws

USUAL_RULES = {
    "jail": "stay",
    "roll_again": True,
    "roll_again_after_jail": False,
    "doubles_to_jail": 3,
    "utility_roll": "arriving",
    "salary": 200,
    "fine": 50,
    "starting_cash": 1500,
    "house_supply": 32,
    "hotel_supply": 12,
    "parking_pot": False,
    "pot_seed": 0,
    "go_bonus": 0,
    "auctions": True,
    "rent_in_jail": True,
    "dealt": 0,
    "dealt_free": False,
    "first_lap": False,
    "ends_at_bankruptcy": None,
    "time_limit": None,
}
NO_EVENT = ev.Event(kind=-1, seat=-9)


def same(amount, expected):
    return math.isclose(amount, expected, rel_tol=1e-9, abs_tol=1e-9)


def at_least(amount, least):
    return amount >= least or same(amount, least)


def tenth_of(loan):
    """The sum to repay on a deed with a whole price is itself whole."""
    return loan / 10 if 2 * loan % 1 else math.ceil(round(1.1 * loan, 2)) - loan


class GameOver(Exception):
    pass


class Ledger:
    def __init__(self, fields, position, seconds_per_roll):
        self.rules, self.squares = USUAL_RULES | fields.get("rules", {}), fields["squares"]
        assert self.rules.keys() == USUAL_RULES.keys(), "teach the ledger the new rule"
        self.throws = dice_throws(fields.get("dice", "2d6"))
        self.jail = [square["kind"] for square in self.squares].index("jail")
        self.deeds = [i for i, square in enumerate(self.squares) if "price" in square]
        self.groups = {
            i: [j for j in self.deeds if self.squares[j]["group"] == self.squares[i]["group"]]
            for i in self.deeds
        }
        players = position.players
        self.seats, self.first = range(len(players)), position.turn
        self.cash = {seat: player.cash for seat, player in enumerate(players)}
        self.cash |= {
            BANK: 0,
            POT: self.rules["pot_seed"] if position.pot is None else position.pot,
        }
        self.owner = {i: seat for seat, player in enumerate(players) for i in player.owns}
        self.built = {i: n for player in players for i, n in player.owns.items() if n}
        self.mortgaged = {i for player in players for i in player.mortgaged}
        self.at = [player.square for player in players]
        self.tries = {seat: p.jail_tries for seat, p in enumerate(players) if p.in_jail}
        self.out = {seat for seat, player in enumerate(players) if player.bankrupt}
        self.waiting = {seat for seat, player in enumerate(players) if player.on_first_lap}
        self.waiting = self.waiting if self.rules["first_lap"] else set()

        # A deck is shuffled, so its order shows only as cards are put underneath.
        self.decks = {s["deck"]: fields["decks"][s["deck"]] for s in self.squares if "deck" in s}
        self.unseen = {name: set(range(len(deck))) for name, deck in self.decks.items()}
        self.underneath = {name: [] for name in self.decks}
        self.jail_cards = [
            (name, number)
            for name, deck in self.decks.items()
            for number, card in enumerate(deck)
            if card["effect"] == "jail_free"
        ]
        holders = [seat for seat, player in enumerate(players) for _ in range(player.jail_cards)]
        self.holder = dict(zip(self.jail_cards, holders, strict=False))
        for name, number in self.holder:
            self.unseen[name].remove(number)

        self.seconds_before, self.seconds_per_roll = 60 * position.minutes, seconds_per_roll
        self.rounds = self.rolls = self.trades = self.auctions = 0
        self.winners = set()
        self.states = []  # by the number of events that have been read

    def read(self, events, cap):
        """All the events of one game, which is given up after round `cap`."""
        self._events = events
        with suppress(GameOver):
            self._game(cap)
        assert self._next() is NO_EVENT
        self.states.append(self._state())

    # Reading.

    def _next(self, ahead=0):
        index = len(self.states) + ahead
        return self._events[index] if index < len(self._events) else NO_EVENT

    def _comes(self, kind, seat):
        return (self._next().kind, self._next().seat) == (kind, seat)

    def _take(self, kind, seat, **fields):
        event = self._next()
        assert self._comes(kind, seat), (len(self.states), event, kind, seat)
        assert all(same(getattr(event, key), value) for key, value in fields.items()), event
        assert seat not in self.out
        self.states.append(self._state())
        return event

    def _state(self):
        holders = list(self.holder.values())
        return {
            "cash": [self.cash[purse] for purse in (*self.seats, POT)],
            "owner": dict(self.owner),
            "built": dict(self.built),
            "mortgaged": set(self.mortgaged),
            "stock": self._stock(),
            "at": list(self.at),
            "jailed": set(self.tries),
            "cards": [holders.count(seat) for seat in self.seats],
            "out": set(self.out),
        }

    # The game and its turns.

    def _game(self, cap):
        self._end_if_decided()
        if not self.owner and not any(self.at):
            self._deal()
        self._dealings(set(self.seats))
        while True:
            seconds = self.seconds_before + self.rolls * self.seconds_per_roll
            if self.rules["time_limit"] and at_least(seconds, 60 * self.rules["time_limit"]):
                self._end()
            if self.rounds == cap:
                return
            self.rounds += 1
            for seat in self._from(self.first):
                if seat not in self.out:
                    self._turn(seat)
                if seat not in self.out:
                    self._dealings({seat})

    def _from(self, seat):
        return [*self.seats[seat:], *self.seats[:seat]]

    def _end_if_decided(self):
        limit = self.rules["ends_at_bankruptcy"] or math.inf
        if len(self.out) >= min(limit, len(self.seats) - 1):
            self._end()

    def _end(self):
        worths = {seat: self.cash[seat] for seat in self.seats if seat not in self.out}
        for i, seat in self.owner.items():
            worths[seat] += self.squares[i]["price"] / (2 if i in self.mortgaged else 1)
            worths[seat] += self.built.get(i, 0) * self.squares[i].get("house_cost", 0)
        self.winners = {seat for seat in worths if same(worths[seat], max(worths.values()))}
        raise GameOver

    def _deal(self):
        for _ in range(min(self.rules["dealt"], len(self.deeds) // len(self.seats))):
            for seat in (seat for seat in self._from(self.first) if seat not in self.out):
                prices = {
                    i: 0 if self.rules["dealt_free"] else self.squares[i]["price"]
                    for i in self.deeds
                    if i not in self.owner
                }
                sale = self._sale_ahead()
                if (sale.seat, sale.reason) == (seat, ev.BY_THE_DEAL):
                    self._buy(seat, sale.square, prices[sale.square], ev.BY_THE_DEAL)
                else:
                    assert at_least(max(prices.values()), self._means(seat))

    def _turn(self, seat):
        if seat in self.tries and self._comes(ev.FREED, seat):
            self._free(seat, is_fined=True)
        doubles, again = 0, True
        while again and seat not in self.out:
            rolled = self._take(ev.ROLLED, seat)
            self.total, is_double = rolled.number, bool(rolled.other)
            assert (self.total, is_double) in self.throws
            self.rolls, doubles = self.rolls + 1, doubles + is_double
            again = is_double and self.rules["roll_again"]
            if seat in self.tries:
                if not is_double and self.tries[seat] < 2:
                    self._take(ev.STAYED_IN_JAIL, seat)
                    self.tries[seat] += 1
                    return
                self._free(seat, is_fined=not is_double)
                if self.rules["jail"] == "sit" or seat in self.out:
                    return
                again = again and self.rules["roll_again_after_jail"]
            elif is_double and 0 < self.rules["doubles_to_jail"] <= doubles:
                self._imprison(seat)
                return
            laps, end = divmod(self.at[seat] + self.total, len(self.squares))
            self._go(seat, end, laps, {})
            again = again and seat not in self.tries

    def _imprison(self, seat):
        self._take(ev.JAILED, seat, square=self.jail)
        self.at[seat], self.tries[seat] = self.jail, 0

    def _free(self, seat, is_fined):
        self._take(ev.FREED, seat)
        del self.tries[seat]
        if is_fined and seat in self.holder.values():
            self._take(ev.USED_CARD, seat)
            self._pass_on(self._cards_of(seat)[0], BANK)
        elif is_fined:
            self._forfeit(seat, self.rules["fine"], ev.FOR_FINE)

    # Squares and cards.

    def _go(self, seat, end, salaries, card):
        self._take(ev.MOVED, seat, square=end)
        self.at[seat], square = end, self.squares[end]
        if salaries:
            self.waiting.discard(seat)
            self._pay(BANK, seat, salaries * self.rules["salary"], ev.FOR_SALARY)
            self._pay(BANK, seat, self.rules["go_bonus"] * (end == 0), ev.FOR_BONUS)
        if end in self.owner:
            self._owe(seat, self.owner[end], self._rents(seat, card), ev.FOR_RENT)
        elif end in self.deeds:
            self._offer_for_sale(seat, end)
        elif square["kind"] == "card":
            self._draw(seat, square["deck"])
        elif square["kind"] == "tax":
            self._forfeit(seat, square["amount"], ev.FOR_TAX)
        elif square["kind"] == "go_to_jail":
            self._imprison(seat)
        elif square["kind"] == "parking":
            self._pay(POT, seat, self.cash[POT], ev.FOR_PARKING)
            self._pay(BANK, POT, self.rules["pot_seed"], ev.FOR_JACKPOT)

    def _rents(self, seat, card):
        """Every rent that this seat could owe where it stands: several, if dice are thrown."""
        at = self.at[seat]
        owner, deed = self.owner[at], self.squares[at]
        is_asleep = owner in self.tries and not self.rules["rent_in_jail"]
        if owner == seat or at in self.mortgaged or is_asleep:
            return [0]
        totals = [total for total, _ in self.throws]
        if "dice_times" in card:
            return [card["dice_times"] * total for total in totals]
        held = [self.owner.get(i) for i in self.groups[at]].count(owner)
        if deed["kind"] == "street":
            is_bare_and_whole = held == len(self.groups[at]) and at not in self.built
            rents = [deed["rent"][self.built.get(at, 0)] * (2 if is_bare_and_whole else 1)]
        elif deed["kind"] == "railroad":
            rents = [deed["rent"][held - 1]]
        else:
            rolls = totals if self.rules["utility_roll"] == "fresh" else [self.total]
            rents = [deed["multiplier"][held - 1] * roll for roll in rolls]
        return [rent * card.get("rent_times", 1) for rent in rents]

    def _draw(self, seat, deck):
        unseen, underneath = self.unseen[deck], self.underneath[deck]
        if not (unseen or underneath):
            return
        number = self._take(ev.DREW, seat, square=self.at[seat]).number
        if unseen:
            unseen.remove(number)
        else:
            assert underneath.pop(0) == number
        if (deck, number) in self.jail_cards:
            self._take(ev.KEPT_CARD, seat)
            self.holder[deck, number] = seat
        else:
            underneath.append(number)
            self._obey(seat, self.decks[deck][number])

    def _obey(self, seat, card):
        at, size, effect = self.at[seat], len(self.squares), card["effect"]
        if effect == "advance":
            self._go(seat, card["to"], card["to"] < at and card.get("salary", True), {})
        elif effect == "nearest":
            ahead = ((at + steps) % size for steps in range(1, size))
            end = next(i for i in ahead if self.squares[i]["kind"] == card["kind"])
            self._go(seat, end, end < at, card)
        elif effect == "back":
            end = (at - card["steps"]) % size
            self._go(seat, end, end == 0, {})
        elif effect == "jail":
            self._imprison(seat)
        elif effect == "repairs":
            built = [n for i, n in self.built.items() if self.owner[i] == seat]
            bill = sum(card["hotel"] if n == 5 else n * card["house"] for n in built)
            self._forfeit(seat, bill, ev.FOR_CARD)
        elif effect == "from_each":
            for other in self._from(seat)[1:]:
                payer, payee = (other, seat) if card["amount"] > 0 else (seat, other)
                if not {payer, payee} & self.out:
                    self._owe(payer, payee, [abs(card["amount"])], ev.FOR_CARD)
        elif card["amount"] > 0:
            self._pay(BANK, seat, card["amount"], ev.FOR_CARD)
        else:
            self._forfeit(seat, -card["amount"], ev.FOR_CARD)

    def _cards_of(self, seat):
        return [card for card in self.jail_cards if self.holder.get(card) == seat]

    def _pass_on(self, card, heir):
        if heir in self.seats:
            self.holder[card] = heir
        else:
            del self.holder[card]
            self.underneath[card[0]].append(card[1])

    # Money.

    def _move(self, payer, payee, amount):
        assert payer == BANK or at_least(self.cash[payer], amount)
        self.cash[payer] -= amount
        self.cash[payee] += amount

    def _pay(self, payer, payee, amount, reason):
        if amount:
            self._take(ev.PAID, payer, other=payee, amount=amount, reason=reason)
            self._move(payer, payee, amount)

    def _forfeit(self, seat, amount, reason):
        self._owe(seat, POT if self.rules["parking_pot"] else BANK, [amount], reason)

    def _means(self, seat):
        return self.cash[seat] + sum(
            (deed["price"] + self.built.get(i, 0) * deed.get("house_cost", 0)) / 2
            for i, deed in enumerate(self.squares)
            if self.owner.get(i) == seat and i not in self.mortgaged
        )

    def _owe(self, seat, creditor, amounts, reason):
        if not any(amounts):
            return
        means, last_had = self._means(seat), self._raise_cash(seat)
        amount = self._next().amount
        assert any(same(amount, each) for each in amounts), (self._next(), amounts)
        if self._comes(ev.PAID, seat):
            assert at_least(amount, last_had)
            self._pay(seat, creditor, amount, reason)
        else:
            assert at_least(amount, means)
            self._take(ev.WENT_BANKRUPT, seat, other=creditor, reason=reason)
            self._wind_up(seat, creditor)

    def _raise_cash(self, seat):
        """Returns the cash in hand before the last step, which must have been too little."""
        had = 0
        while self._raises_cash(self._next()) and self._next().seat == seat:
            had = self.cash[seat]
            self._deal_with_bank(seat)
        return had

    def _raises_cash(self, event):
        return event.kind in (ev.MORTGAGED, ev.SOLD_DOWN) or (
            (event.kind, event.reason) == (ev.BUILT, ev.BY_SELLING)
        )

    def _wind_up(self, seat, creditor):
        deeds = sorted(i for i, owner in self.owner.items() if owner == seat)
        assert not self.built.keys() & deeds
        self._move(seat, creditor, self.cash[seat])
        self.out.add(seat)
        for card in self._cards_of(seat):
            self._pass_on(card, creditor)
        if creditor in self.seats:
            self.owner |= dict.fromkeys(deeds, creditor)
            self._end_if_decided()
            self._take_on_mortgages(creditor, deeds)
        else:
            self.owner = {i: owner for i, owner in self.owner.items() if owner != seat}
            self.mortgaged -= set(deeds)
            self._end_if_decided()
            for square in deeds:
                self._auction(square)

    def _take_on_mortgages(self, seat, deeds):
        """A tenth is due at once, and not again on those that are lifted at once."""
        halves = {i: self.squares[i]["price"] / 2 for i in deeds if i in self.mortgaged}
        self._owe(seat, BANK, [sum(map(tenth_of, halves.values()))], ev.FOR_INTEREST)
        while self._comes(ev.LIFTED, seat) and self._next().amount == halves.get(
            self._next().square
        ):
            self._lift(seat, halves.pop(self._next().square))

    # Buying.

    def _sale_ahead(self):
        """The next event, past any raising of cash, if it is the purchase of a deed."""
        ahead = 0
        while self._raises_cash(self._next(ahead)):
            ahead += 1
        return self._next(ahead) if self._next(ahead).kind == ev.BOUGHT else NO_EVENT

    def _offer_for_sale(self, seat, square):
        if seat in self.waiting:
            self._auction(square)
        elif self._comes(ev.DECLINED, seat):
            self._take(ev.DECLINED, seat, square=square)
            self._auction(square)
        else:
            self._buy(seat, square, self.squares[square]["price"], ev.AT_ITS_PRICE)

    def _auction(self, square):
        sale = self._sale_ahead()
        if self.rules["auctions"] and (sale.square, sale.reason) == (square, ev.AT_AUCTION):
            assert sale.amount > 0 and sale.seat not in self.waiting
            self._buy(sale.seat, square, sale.amount, ev.AT_AUCTION)
            self.auctions += 1

    def _buy(self, seat, square, price, way):
        assert at_least(price, self._raise_cash(seat))
        self._take(ev.BOUGHT, seat, square=square, amount=price, reason=way)
        self._move(seat, BANK, price)
        self.owner[square] = seat

    # What players choose to do between turns.

    def _dealings(self, seats):
        """Those who accept a trade may then build. Anyone may win a scarce building."""
        while True:
            event = self._next()
            if event.kind == ev.TRADED:
                assert event.other in seats
                seats |= self._trade(event.other)
            elif event.kind in (ev.BUILT, ev.SOLD_DOWN, ev.MORTGAGED, ev.LIFTED):
                is_won = event.kind == ev.BUILT and self._is_scarce(event.number)
                assert event.seat in seats or is_won
                self._deal_with_bank(event.seat)
            else:
                return

    def _trade(self, proposer):
        receipts, received = {}, {}
        while self._next().kind == ev.TRADED and self._next().seat not in receipts:
            event = self._take(ev.TRADED, self._next().seat, other=proposer)
            receipts[event.seat], received[event.seat] = event.amount, []
        assert len(receipts) > 1 and same(sum(receipts.values()), 0)
        for seat, amount in receipts.items():
            assert at_least(self.cash[seat], -amount)
            self.cash[seat] += amount
        while self._next().kind == ev.HANDED_OVER:
            event = self._take(ev.HANDED_OVER, self.owner[self._next().square], number=proposer)
            assert event.seat in receipts and event.other != event.seat
            assert not self.built.keys() & self.groups[event.square]
            self.owner[event.square] = event.other
            received[event.other].append(event.square)
        self.trades += 1
        while received:
            seat = self._next().seat if self._next().seat in received else max(received)
            self._take_on_mortgages(seat, received.pop(seat))
        return set(receipts)

    def _deal_with_bank(self, seat):
        event = self._next()
        square, group = event.square, self.groups[event.square]
        assert self.owner[square] == seat
        half = self.squares[square]["price"] / 2
        if event.kind == ev.LIFTED:
            self._lift(seat, half + tenth_of(half))
        elif event.kind == ev.MORTGAGED:
            self._take(ev.MORTGAGED, seat, amount=half)
            assert square not in self.mortgaged and not self.built.keys() & group
            self.mortgaged.add(square)
            self._move(BANK, seat, half)
        elif event.kind == ev.SOLD_DOWN:
            # The last streets get the odd houses.
            left = {i: (event.number + place) // len(group) for place, i in enumerate(group)}
            assert all(count <= self.built.get(i, 0) for i, count in left.items())
            self._rebuild(event, left, self._cost_of(left) / 2)
        elif event.reason == ev.BY_SELLING:
            assert event.number == self.built[square] - 1
            self._rebuild(event, {square: event.number}, self._cost_of({square: event.number}) / 2)
        else:
            assert event.number == self.built.get(square, 0) + 1 <= 5
            cost = self._cost_of({square: event.number})
            if event.reason == ev.AT_AUCTION:
                assert event.amount > cost and self._is_scarce(event.number)
                cost = event.amount
            self._rebuild(event, {square: event.number}, cost)

    def _lift(self, seat, cost):
        square = self._take(ev.LIFTED, seat, amount=cost).square
        self.mortgaged.remove(square)
        self._move(seat, BANK, cost)

    def _cost_of(self, counts):
        return sum(
            (count - self.built.get(i, 0)) * self.squares[i]["house_cost"]
            for i, count in counts.items()
        )

    def _rebuild(self, event, counts, cost):
        self._take(event.kind, event.seat, amount=-cost if event.kind == ev.SOLD_DOWN else cost)
        self._move(event.seat, BANK, cost)
        self.built = {i: count for i, count in (self.built | counts).items() if count}
        levels = [self.built.get(i, 0) for i in self.groups[event.square]]
        assert self._may_build(event.seat, event.square)
        assert max(levels) - min(levels) <= 1 and min(self._stock()) >= 0

    def _may_build(self, seat, square):
        return self.squares[square]["kind"] == "street" and all(
            self.owner.get(i) == seat and i not in self.mortgaged for i in self.groups[square]
        )

    def _stock(self):
        counts = list(self.built.values())
        houses = self.rules["house_supply"] - sum(count for count in counts if count < 5)
        return houses, self.rules["hotel_supply"] - counts.count(5)

    def _is_scarce(self, level):
        """Whether several players have room for more such buildings than the bank has."""
        room = dict.fromkeys(self.seats, 0)
        for i, seat in self.owner.items():
            if self._may_build(seat, i):
                has = self.built.get(i, 0)
                room[seat] += has == 4 if level == 5 else max(4 - has, 0)
        return sum(map(bool, room.values())) > 1 and sum(room.values()) > self._stock()[level == 5]
