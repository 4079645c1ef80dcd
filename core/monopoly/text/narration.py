"""The events of a game in words."""

from itertools import groupby

from ...words import listed, money, one_line
from ..board import MonopolyBoard
from ..board.parts import AnyCard, Position
from ..games import events as ev
from ..rules.moves import Trip
from .advice import buildings_words, trade_words
from .describe import card_words

_PAID = {"tax": " in tax", "fine": " to get out", "interest": " in interest", "rent": " in rent"}
_COLLECTED = {"salary": " in salary", "bonus": " for landing on Go", "parking": " from the pot"}


def thrown_words(faces: tuple[int, ...]) -> str:
    return f"rolls {' + '.join(map(str, faces))}" + f" = {sum(faces)}" * (len(faces) > 1)


def trip_clauses(board: MonopolyBoard, trip: Trip) -> list[str]:
    verdict, first = trip.verdict, trip.steps[0]
    if verdict.jails:
        return ["goes to jail for one double too many"]
    if not verdict.moves:
        return ["stays in jail" if verdict.then.jailed else "is free to move next turn"]
    visiting = ", just visiting" * (first.end == board.jail)
    clauses = [f"moves to {board.squares[first.end].name}{visiting}"]
    clauses += [f"draws {_card(board, step.card)}" for step in trip.steps if step.card]
    return clauses + ["is jailed"] * trip.last.rest.jailed


def _card(board: MonopolyBoard, card: AnyCard) -> str:
    own = f"“{one_line(card.text, 120)}”" if card.text.strip() else "a card"
    return f"{own} ({card_words(board, card)})"


def trip_remark(trip: Trip) -> str:
    if trip.last.rest.jailed:
        return "To jail"
    if not trip.verdict.moves:
        return "Still in jail" if trip.verdict.held else "Freed"
    return "Double" if trip.again else "Pays the fine" if trip.verdict.fined else ""


class Narrator:
    def __init__(self, board: MonopolyBoard, position: Position) -> None:
        self.board, self.position = board, position

    def tell(self, seat: int, faces: tuple[int, ...], events: list[ev.Event], was: Position) -> str:
        """A sentence for each run of events with one player, the roll first."""
        told = [(seat, thrown_words(faces))] if faces else []
        standing = {i: built for player in was.players for i, built in player.owns.items()}
        for (who, kind), alike in groupby(events, lambda event: (event.seat, _kind(event))):
            run = list(alike)
            if kind in ("builds", "sells"):
                built = [event for event in run if isinstance(event, ev.Built)]
                told.append((who, self._built(built, standing)))
            elif kind:
                names = [self._name(getattr(event, "square", 0)) for event in run]
                told.append((who, f"{kind} {listed(names)}"))
            else:
                told += [(who, clause) for event in run for clause in self._clauses(event)]
        return " ".join(
            f"{self.position.name(who)} {listed([clause for _, clause in run], most=99)}."
            for who, run in groupby(told, lambda each: each[0])
        )

    def remark(self, events: list[ev.Event]) -> str:
        """The greatest thing that happened, in a few words."""
        for kind in (ev.Bankrupt, ev.Traded, ev.Bought, ev.Paid, ev.Built, ev.Moved):
            for event in events:
                if isinstance(event, kind) and (words := self._remark(event)):
                    return words
        return ""

    def _remark(self, event: ev.Event) -> str:
        who = self.position.name(event.seat)
        match event:
            case ev.Bankrupt():
                return f"{who} is bankrupt"
            case ev.Traded():
                return f"{who} trades with {self.position.name(event.trade.second)}"
            case ev.Bought():
                return f"{who} {'wins' if event.at_auction else 'buys'} {self._name(event.square)}"
            case ev.Paid(reason="rent" | "tax"):
                return f"{event.reason} {self._sum(event.amount)}"
            case ev.Built() if event.cost > 0:
                return f"{who} builds"
            case ev.Moved():
                return trip_remark(event.trip)
        return ""

    def _clauses(self, event: ev.Event) -> list[str]:
        match event:
            case ev.Moved():
                return trip_clauses(self.board, event.trip)
            case ev.Paid():
                to = f" {self.position.name(event.to)}" if isinstance(event.to, int) else ""
                return [f"pays{to} {self._sum(event.amount)}{_PAID.get(event.reason, '')}"]
            case ev.Collected() if event.amount:
                return [f"collects {self._sum(event.amount)}{_COLLECTED.get(event.reason, '')}"]
            case ev.UsedCard():
                return ["uses a card to get out"]
            case ev.Declined():
                return ["does not buy it"]
            case ev.Bought(at_auction=False):
                return [f"buys it for {self._sum(event.price)}"]
            case ev.Bought():
                return [f"wins {self._name(event.square)} at auction for {self._sum(event.price)}"]
            case ev.Traded():
                words = trade_words(self.board, self.position, event.trade)
                return [words.removeprefix(f"{self.position.name(event.seat)} ")]
            case ev.Bankrupt():
                to = self.position.name(event.to) if isinstance(event.to, int) else "the bank"
                return [f"is bankrupt, owing {to} {self._sum(event.owed)}"]
        return []

    def _built(self, events: list[ev.Built], standing: dict[int, int]) -> str:
        now = {square: built for event in events for square, built in event.buildings.items()}
        cost, rose = (
            sum(e.cost for e in events),
            any(n > standing.get(i, 0) for i, n in now.items()),
        )
        standing.update(now)
        words = buildings_words(self.board, now)
        if rose:
            return f"spends {self._sum(cost)} to have {words}"
        return f"sells buildings for {self._sum(-cost)}, leaving {words}"

    def _name(self, square: int) -> str:
        return self.board.squares[square].name

    def _sum(self, amount: float) -> str:
        return money(self.board.currency, amount)


def _kind(event: ev.Event) -> str:
    """Events of these kinds come in runs, which are told as one."""
    match event:
        case ev.Built():
            return "sells" if event.cost < 0 else "builds"
        case ev.Mortgaged():
            return "mortgages"
        case ev.Lifted():
            return "lifts the mortgage on"
    return ""
