"""The events of a game in words."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from ...story import thrown_words
from ...words import listed, money, one_line
from ..board import MonopolyBoard
from ..board.parts import AnyCard, CardSquare, Position
from ..board.trades import Trade
from ..rules import events as ev
from ..rules.events import Event
from ..rules.game import POT
from .describe import card_words
from .holdings import buildings_words, trade_words

_PAID = {
    ev.FOR_TAX: " in tax",
    ev.FOR_FINE: " to get out",
    ev.FOR_INTEREST: " in interest",
    ev.FOR_RENT: " in rent",
}
_COLLECTED = {
    ev.FOR_SALARY: " in salary",
    ev.FOR_BONUS: " for landing on Go",
    ev.FOR_PARKING: " from the pot",
}
_WON = {ev.AT_ITS_PRICE: "buys", ev.AT_AUCTION: "wins", ev.BY_THE_DEAL: "is dealt"}


def card_drawn(board: MonopolyBoard, event: Event) -> AnyCard:
    square = board.squares[event.square]
    assert isinstance(square, CardSquare)
    return board.decks[square.deck][event.number]


def movement_clauses(board: MonopolyBoard, events: Sequence[Event]) -> list[str]:
    """Where one roll takes its token, with no word of money."""
    clauses = (_movement(board, events, index) for index in range(len(events)))
    return [clause for clause in clauses if clause]


def _movement(board: MonopolyBoard, events: Sequence[Event], index: int) -> str:
    event, earlier = events[index], [each.kind for each in events[:index]]
    if event.kind == ev.MOVED and ev.MOVED not in earlier:  # a card says for itself where it leads
        visiting = ", just visiting" if event.square == board.jail else ""
        return f"moves to {board.squares[event.square].name}{visiting}"
    if event.kind == ev.JAILED:
        return "is jailed" if ev.MOVED in earlier else "goes to jail for one double too many"
    if event.kind == ev.DREW:
        card = card_drawn(board, event)
        own = f"“{one_line(card.text, 120)}”" if card.text.strip() else "a card"
        return f"draws {own} ({card_words(board, card)})"
    if event.kind == ev.FREED and ev.ROLLED in earlier and board.rules.jail == "sit":
        return "is free to move next turn"
    return "stays in jail" if event.kind == ev.STAYED_IN_JAIL else ""


def movement_remark(events: Sequence[Event], rolls_again: bool) -> str:
    kinds = {event.kind for event in events}
    if ev.JAILED in kinds:
        return "To jail"
    if ev.STAYED_IN_JAIL in kinds:
        return "Still in jail"
    if ev.FREED in kinds and ev.MOVED not in kinds:
        return "Freed"
    if rolls_again:
        return "Double"
    is_fined = any(event.kind == ev.PAID and event.reason == ev.FOR_FINE for event in events)
    return "Pays the fine" if is_fined else ""


class Narrator:
    """Tells what happened from one position on. Each event is told of the player who acts."""

    def __init__(self, board: MonopolyBoard, position: Position) -> None:
        self.board, self.position = board, position

    def tell(self, faces: Sequence[int], events: Sequence[Event]) -> str:
        """A sentence for each run of events with one player. `faces` are those of the roll."""
        told: list[tuple[int, str]] = []
        for (seat, kind), alike in groupby(enumerate(events), lambda each: _run_of(each[1])):
            numbers, run = zip(*alike, strict=True)
            if kind:
                told.append((seat, self._run(kind, run)))
                continue
            for index, event in zip(numbers, run, strict=True):
                is_roll = event.kind == ev.ROLLED
                clause = thrown_words(faces) if is_roll else _movement(self.board, events, index)
                told.append((seat, clause or self._clause(event)))
        return " ".join(
            f"{self.position.name(seat)} {listed([clause for _, clause in run], most=99)}."
            for seat, run in groupby((each for each in told if each[1]), lambda each: each[0])
        )

    def remark(self, events: Sequence[Event]) -> str:
        """The greatest thing that happened to money or deeds, in a few words."""
        for kind in (ev.WENT_BANKRUPT, ev.TRADED, ev.BOUGHT, ev.PAID, ev.BUILT):
            for event in events:
                if event.kind == kind and (words := self._remark(event)):
                    return words
        return ""

    def _remark(self, event: Event) -> str:
        name = self.position.name
        match event:
            case Event(kind=ev.WENT_BANKRUPT):
                return f"{name(event.seat)} is bankrupt"
            case Event(kind=ev.TRADED) if event.seat != event.other:
                return f"{name(event.other)} trades with {name(event.seat)}"
            case Event(kind=ev.BOUGHT, reason=ev.BY_THE_DEAL):
                return "deeds are dealt"
            case Event(kind=ev.BOUGHT):
                return f"{name(event.seat)} {_WON[event.reason]} {self._name(event)}"
            case Event(kind=ev.PAID, reason=ev.FOR_RENT | ev.FOR_TAX):
                return (
                    f"{'rent' if event.reason == ev.FOR_RENT else 'tax'} {self._sum(event.amount)}"
                )
            case Event(kind=ev.BUILT) if not _is_sale(event):
                return f"{name(event.seat)} builds"
        return ""

    def _clause(self, event: Event) -> str:
        amount = self._sum(event.amount)
        match event:
            case Event(kind=ev.PAID) if event.seat >= 0:
                payee = f" {self.position.name(event.other)}" if event.other >= 0 else ""
                return f"pays{payee} {amount}{_PAID.get(event.reason, '')}"
            case Event(kind=ev.PAID) if event.other != POT:
                return f"collects {amount}{_COLLECTED.get(event.reason, '')}"
            case Event(kind=ev.USED_CARD):
                return "uses a card to get out"
            case Event(kind=ev.DECLINED):
                return "does not buy it"
            case Event(kind=ev.BOUGHT, reason=ev.AT_ITS_PRICE):
                return f"buys it for {amount}"
            case Event(kind=ev.BOUGHT, reason=ev.AT_AUCTION):
                return f"wins {self._name(event)} at auction for {amount}"
            case Event(kind=ev.BOUGHT):
                return f"is dealt {self._name(event)}" + (f" for {amount}" if event.amount else "")
            case Event(kind=ev.WENT_BANKRUPT):
                creditor = self.position.name(event.other) if event.other >= 0 else "the bank"
                return f"is bankrupt, owing {creditor} {amount}"
        return ""

    def _run(self, kind: str, events: Sequence[Event]) -> str:
        if kind == "trades":
            return self._trade(events)
        if kind not in ("builds", "sells"):
            return f"{kind} {listed([self._name(event) for event in events])}"
        standing = {square: count for event in events for square, count in self._built(event)}
        words, total = buildings_words(self.board, standing), sum(abs(e.amount) for e in events)
        if kind == "sells":
            return f"sells buildings for {self._sum(total)}, leaving {words}"
        auctioned = " at auction" if any(each.reason == ev.AT_AUCTION for each in events) else ""
        return f"spends {self._sum(total)}{auctioned} to have {words}"

    def _built(self, event: Event) -> list[tuple[int, int]]:
        if event.kind == ev.BUILT:
            return [(event.square, event.number)]
        group = self.board.members[self.board.deeds[event.square].group]
        return [
            (square, (event.number + place) // len(group)) for place, square in enumerate(group)
        ]

    def _trade(self, events: Sequence[Event]) -> str:
        deeds = [event for event in events if event.kind == ev.HANDED_OVER]
        cash = [(event.seat, event.amount) for event in events if event.kind == ev.TRADED]
        trade = Trade(tuple((event.square, event.other) for event in deeds), tuple(cash))
        proposer = events[0].other
        # The deeds may have changed hands since the position, so it lends only its names.
        names = Position(tuple(replace(player, owns={}) for player in self.position.players))
        words = trade_words(self.board, names, trade, proposer)
        return words.removeprefix(f"{self.position.name(proposer)} ")

    def _name(self, event: Event) -> str:
        return self.board.squares[event.square].name

    def _sum(self, amount: float) -> str:
        return money(self.board.currency, amount)


def _is_sale(event: Event) -> bool:
    return event.kind == ev.SOLD_DOWN or event.reason == ev.BY_SELLING


def _run_of(event: Event) -> tuple[int, str]:
    """Who acts, and for events that come in runs and are told as one, what they do."""
    match event.kind:
        case ev.BUILT | ev.SOLD_DOWN:
            return event.seat, "sells" if _is_sale(event) else "builds"
        case ev.MORTGAGED:
            return event.seat, "mortgages"
        case ev.LIFTED:
            return event.seat, "lifts the mortgage on"
        case ev.TRADED:
            return event.other, "trades"
        case ev.HANDED_OVER:
            return event.number, "trades"
        case ev.PAID if event.seat < 0:
            return event.other, ""
    return event.seat, ""
