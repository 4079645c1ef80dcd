"""The questions of Monopoly as they are put to a person, one at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...playing.prompt import Amount, Option, Prompt, RealDice
from ...playing.referee import LONGEST_NAME
from ...words import count, money, one_line, sentence
from ..board import MonopolyBoard
from ..board.parts import CardSquare, Position
from ..board.trades import interest_in
from ..rules import game as asks
from ..rules import moves
from ..rules.bank import HOUSES, can_raise, cost_to_lift
from ..rules.box import Box
from ..rules.game import NOBODY, Game, question
from ..rules.moves import Move, legal_moves, move_of
from ..rules.setup import trade_in
from ..text.describe import card_words
from ..text.holdings import receipts_words, trade_words
from .entries import Entry, answer_for

_MENUS = {moves.BUILD: "Build", moves.SELL: "Sell", moves.MORTGAGE: "Mortgage", moves.LIFT: "Lift"}
_STEP_IN = "Build or trade"


def has_stepped_in(game: Game) -> bool:
    """Whether the open question is one that a player asked for, before a throw."""
    if question(game).kind != asks.ASK_BUILD_OR_TRADE:
        return False
    return game.agenda[game.tasks - 2].kind in (asks.ASK_THROW, asks.ASK_LEAVE_JAIL)


def describe(board: MonopolyBoard, game: Game, position: Position, entry: Entry) -> str:
    asked, amount = question(game), money(board.currency, entry.amount)
    if entry.do == "offer":
        return f"offer that {trade_words(board, position, entry.trade, asked.seat)}"
    square = asked.square if entry.square is None else entry.square
    deed = board.squares[square].name
    words = {
        "buy": f"buy {deed}",
        "decline": f"turn down {deed}",
        "bid": f"bid up to {amount} for {deed}",
        "pass": "make no bid",
        "pay": "leave jail at once",
        "stay": "stay in jail",
        "accept": "accept the trade",
        "refuse": "refuse the trade",
        "build": f"build on {deed}",
        "sell": f"sell a building on {deed}",
        "mortgage": f"mortgage {deed}",
        "lift": f"lift the mortgage on {deed}",
    }
    return words.get(entry.do, "do nothing more")


@dataclass(frozen=True)
class Asker:
    """`people` are the seats still in the game that no computer plays."""

    board: MonopolyBoard
    box: Box
    game: Game
    position: Position
    people: Sequence[int]

    def ask(self) -> Prompt:
        by_kind = {
            asks.ASK_THROW: self._throw,
            asks.ASK_THROW_FOR_RENT: self._throw_for_rent,
            asks.ASK_CARD: self._card,
            asks.ASK_DEAL: self._deal,
            asks.ASK_BUILD: self._dealings,
            asks.ASK_BUILD_OR_TRADE: self._dealings,
            asks.ASK_LEAVE_JAIL: self._jail,
            asks.ASK_BUY: self._buy,
            asks.ASK_BID: self._auction,
            asks.ASK_BID_FOR_BUILDING: self._bid_for_building,
            asks.ASK_ANSWER: self._offer,
            asks.ASK_RAISE_CASH: self._raise_cash,
            asks.ASK_LIFT_AT_ONCE: self._lift_at_once,
        }
        return by_kind[question(self.game).kind]()

    def _throw(self) -> Prompt:
        again = " again" if self.game.rolls_this_turn else ""
        others = self._stepping_in()
        return Prompt(f"{self._name} to roll{again}", "", "Roll", others=others, dice=self._dice)

    def _throw_for_rent(self) -> Prompt:
        detail = f"The rent is {question(self.game).amount:g} times the throw."
        return Prompt(f"{self._name} to roll for the rent", detail, "Roll", dice=self._dice)

    def _card(self) -> Prompt:
        square = self.board.squares[question(self.game).square]
        assert isinstance(square, CardSquare)
        cards: dict[str, Option] = {}
        for move in self._legal(moves.DRAW):
            card = self.board.decks[square.deck][move.number]
            words = one_line(card.text, 70) or sentence(card_words(self.board, card))
            cards.setdefault(words, self._option(words, move, "A real card"))
        listed = tuple(cards[words] for words in sorted(cards))
        return Prompt(f"Which card did {self._name} draw?", square.deck, "Draw", others=listed)

    def _deal(self) -> Prompt:
        deeds = tuple(
            self._option(self._deed(move.number), move, "A real deed", is_lit=True)
            for move in self._legal(moves.DEAL_DEED)
        )
        return Prompt(f"Which deed is dealt to {self._name}?", "", "Deal", others=deeds)

    def _jail(self) -> Prompt:
        has_card = self.game.players[self._seat].jail_cards
        way = "Use the card" if has_card else f"Pay {self._sum(self.box.fine)}"
        stay = "Sit it out" if self.board.rules.jail == "sit" else "Try for a double"
        tries = self.game.players[self._seat].tries
        return Prompt(
            f"{self._name} is in jail",
            f"{count(tries, 'turn')} there so far. {self._purse}" if tries else self._purse,
            usual=self._option(stay, move_of(moves.NO)),
            others=(self._option(way, move_of(moves.YES)), *self._stepping_in()),
            dice=self._dice,
        )

    def _buy(self) -> Prompt:
        square = question(self.game).square
        price = self._sum(self.box.squares[square].price)
        return Prompt(
            f"{self._name}, buy {self._deed(square)}?",
            f"It costs {price}. {self._purse}",
            usual=self._option("Buy", move_of(moves.YES)),
            others=(self._option("Auction" if self.box.auctions else "No", move_of(moves.NO)),),
        )

    def _auction(self) -> Prompt:
        """People bid aloud among themselves. Against a computer, each names a limit."""
        square, currency = question(self.game).square, self.board.currency
        deed, price = self._deed(square), self.box.squares[square].price
        if len(self.people) == self.game.playing:
            awards = self._legal(moves.AWARD)
            winners = tuple(
                self._option("Nobody", move)
                if move.number == NOBODY
                else self._option(self.position.name(move.number), move, needs="amount")
                for move in sorted(awards, key=lambda move: move.number == NOBODY)
            )
            amount = Amount("Price paid", price, max(move.amount for move in awards), currency)
            detail = "Bid aloud. Then type the price, and say who paid it."
            return Prompt(f"Who won {deed}?", detail, others=winners, amount=amount)
        most = can_raise(self.box, self.game, self._seat)
        return Prompt(
            f"{self._name}, bid for {deed}?",
            f"{self._purse}\nName your limit: you pay just over the next best bid.",
            usual=self._option("Bid", move_of(moves.BID, square), needs="amount"),
            others=(self._option("Pass", move_of(moves.NO)),),
            amount=Amount("Most to bid", min(price, most), most, currency),
        )

    def _bid_for_building(self) -> Prompt:
        square, cash = question(self.game).square, self.game.players[self._seat].cash
        thing = "hotel" if self.game.deeds[square].buildings == HOUSES else "house"
        sites = self._legal(moves.BID)
        cost = min((self.box.squares[move.number].house_cost for move in sites), default=0)
        bids = (self._option(self._deed(m.number), m, "Bid, for", needs="amount") for m in sites)
        return Prompt(
            f"{self._name}, bid for a {thing}?",
            f"The bank is short of them. Name your limit.\n{self._purse}",
            usual=self._option("Pass", move_of(moves.NO)),
            others=tuple(bids),
            amount=Amount("Most to bid", min(cost, cash), cash, self.board.currency),
        )

    def _offer(self) -> Prompt:
        trade, other = trade_in(self.game), question(self.game).other
        gets, gives = (receipts_words(self.board, trade, seat) for seat in (self._seat, other))
        detail = f"You get {gets}.\nYou give {gives}."
        if len(trade.parties(self.position)) > 2:
            detail = f"{trade_words(self.board, self.position, trade, other)}."
        if interest := interest_in(self.board, self.position, trade, self._seat):
            detail += f" Interest of {self._sum(interest)} is due on the mortgages."
        return Prompt(
            f"{self._name}, trade with {self.position.name(other)}?",
            detail,
            usual=self._option("Refuse", move_of(moves.NO)),
            others=(self._option("Accept", move_of(moves.YES)),),
        )

    def _raise_cash(self) -> Prompt:
        due = question(self.game).amount
        short = self._sum(due - self.game.players[self._seat].cash)
        return Prompt(
            f"{self._name} must raise {short}",
            f"{self._sum(due)} is due.\nClick a lit deed to sell a building or mortgage it.",
            "Choose for me",
            others=self._with_the_bank(lit=(moves.SELL, moves.MORTGAGE)),
        )

    def _lift_at_once(self) -> Prompt:
        return Prompt(
            f"{self._name}, lift a mortgage now?",
            f"Later, the interest is due again. {self._purse}",
            usual=self._option("Not now", move_of(moves.NO)),
            others=self._with_the_bank(lit=(moves.LIFT,)),
        )

    def _dealings(self) -> Prompt:
        options = self._with_the_bank(lit=(moves.BUILD,))
        if self._legal(moves.OFFER):
            options += (Option("Trade…", {"do": "offer"}, needs="trade"),)
        how = "Click a lit street to build. " if self._legal(moves.BUILD) else ""
        done = self._option("Done", move_of(moves.NO))
        return Prompt(f"{self._name}, build or trade?", how + self._purse, "", done, options)

    def _with_the_bank(self, lit: Sequence[int]) -> tuple[Option, ...]:
        return tuple(
            self._option(self._dealing(move), move, menu, is_lit=kind in lit)
            for kind, menu in _MENUS.items()
            for move in self._legal(kind)
        )

    def _dealing(self, move: Move) -> str:
        printed, deed = self.box.squares[move.number], self._deed(move.number)
        if move.kind == moves.BUILD:
            built = self.game.deeds[move.number].buildings
            thing = "a hotel" if built == HOUSES else f"house {built + 1}"
            return f"{deed}: {thing} for {self._sum(printed.house_cost)}"
        if move.kind == moves.LIFT:
            return f"{deed}: pay {self._sum(cost_to_lift(self.box, self.game, move.number))}"
        if move.kind == moves.MORTGAGE:
            return f"{deed}: get {self._sum(printed.mortgage)}"
        return f"{deed}: a building for {self._sum(printed.house_cost / 2)}"

    def _stepping_in(self) -> tuple[Option, ...]:
        if not any(player.owns for player in self.position.players):
            return ()
        if len(self.people) == 1:
            return (self._option(_STEP_IN, move_of(moves.STEP_IN, self.people[0])),)
        return tuple(
            self._option(self.position.name(seat), move_of(moves.STEP_IN, seat), _STEP_IN)
            for seat in self.people
        )

    def _option(
        self, words: str, move: Move, menu: str = "", is_lit: bool = False, needs: str = ""
    ) -> Option:
        answer = answer_for(self.game, move_of(move.kind, move.number))
        return Option(words, answer, menu, (move.number, move.number) if is_lit else None, needs)

    def _legal(self, kind: int) -> list[Move]:
        return [move for move in legal_moves(self.box, self.game) if move.kind == kind]

    def _deed(self, square: int) -> str:
        return one_line(self.board.squares[square].name, 40)

    def _sum(self, amount: float) -> str:
        return money(self.board.currency, amount)

    @property
    def _seat(self) -> int:
        return question(self.game).seat

    @property
    def _name(self) -> str:
        return one_line(self.position.name(self._seat), LONGEST_NAME)

    @property
    def _purse(self) -> str:
        return f"You have {self._sum(self.game.players[self._seat].cash)}."

    @property
    def _dice(self) -> RealDice:
        dice = self.board.dice
        return RealDice(tuple(sorted(dice.chances)), dice.count, stem={"do": "throw"})
