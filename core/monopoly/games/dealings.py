"""Where money or deeds change hands and players have a say: debts, sales, auctions and trades."""

from .bank import Bank, Player
from .events import Bankrupt, Bought, Paid, Purse, Reason, Trade, Traded
from .tables import Lot


def pay(bank: Bank, debtor: Player, to: Player | Purse, amount: float, reason: Reason) -> None:
    """Pay a debt, or go bankrupt."""
    if debtor.cash < amount and not _raises(bank, debtor, amount):
        _bankrupt(bank, debtor, to, amount, reason)
        return
    _transfer(bank, debtor, to, amount)
    if bank.record and amount:
        bank.record(Paid(debtor.seat, to if isinstance(to, str) else to.seat, amount, reason))


def buy(bank: Bank, player: Player, lot: Lot, price: float, at_auction: bool = False) -> bool:
    """Whether the player found the money."""
    if player.cash < price and not _raises(bank, player, price):
        return False
    _transfer(bank, player, "bank", price)
    bank.hand_over(lot, player)
    bank.auctions += at_auction
    if bank.record:
        bank.record(Bought(player.seat, lot.square, price, at_auction))
    return True


def auction(bank: Bank, lot: Lot, bidders: list[Player]) -> None:
    """Bids rise a coin at a time, so the keenest pays just over the limit of the next keenest."""
    if not bank.tables.rules.auctions:
        return
    limits = [(min(bid, bank.can_raise(p)), p) for p in bidders if (bid := p.agent.bid(lot)) > 0]
    coin = bank.tables.coin
    bids = sorted(((limit // coin * coin, p) for limit, p in limits), key=lambda bid: -bid[0])
    if bids and bids[0][0]:
        (highest, winner), beaten = bids[0], bids[1][0] if bids[1:] else 0
        buy(bank, winner, lot, min(highest, beaten + coin), at_auction=True)


def exchange(bank: Bank, trade: Trade) -> None:
    """Make a trade of bare deeds, whose payer has the cash."""
    first, second = bank.players[trade.first], bank.players[trade.second]
    received = [
        (player, [bank.tables.lots[square] for square in sorted(squares)])
        for player, squares in ((first, trade.takes), (second, trade.gives))
    ]
    for player, lots in received:
        for lot in lots:
            bank.hand_over(lot, player)
    _transfer(bank, first, second, trade.cash)
    bank.trades += 1
    if bank.record:
        bank.record(Traded(first.seat, trade))
    for player, lots in received:
        _take_on_mortgages(bank, player, lots)


def _take_on_mortgages(bank: Bank, player: Player, lots: list[Lot]) -> None:
    """The interest is due at once. It is due again on lifting, unless that too is done at once."""
    mortgaged = [lot for lot in lots if lot.square in bank.mortgaged]
    if not mortgaged or len(bank.playing) == 1:
        return
    pay(bank, player, "bank", sum(lot.interest for lot in mortgaged), "interest")
    for lot in mortgaged:
        if not player.bankrupt and player.cash >= lot.mortgage and player.agent.lifts_at_once(lot):
            bank.lift(player, lot, interest_paid=True)


def _transfer(bank: Bank, payer: Player, to: Player | Purse, amount: float) -> None:
    payer.cash -= amount
    if not isinstance(to, str):
        to.cash += amount
    elif to == "pot":
        bank.pot += amount
    else:
        bank.cash += amount


def _raises(bank: Bank, player: Player, amount: float) -> bool:
    """A player who cannot pay does not try, so a creditor gets the deeds as they stood."""
    if bank.can_raise(player) >= amount:
        player.agent.raise_cash(amount)
    return player.cash >= amount


def _bankrupt(bank: Bank, debtor: Player, to: Player | Purse, owed: float, reason: Reason) -> None:
    lots, heir = list(debtor.deeds), None if isinstance(to, str) else to
    if built := {lot.square: 0 for lot in lots if bank.buildings[lot.square]}:
        bank.sell_down(debtor, built)
    debtor.bankrupt = True
    bank.playing.remove(debtor)
    _transfer(bank, debtor, to, debtor.cash)
    for lot in lots:
        bank.hand_over(lot, heir)
    while debtor.cards:
        card = debtor.cards.pop(0)
        if heir:
            heir.cards.append(card)
        else:
            card.put_back()
    if bank.record:
        bank.record(Bankrupt(debtor.seat, to if isinstance(to, str) else to.seat, owed, reason))
    if heir:
        _take_on_mortgages(bank, heir, lots)
    elif len(bank.playing) > 1:
        for lot in lots:
            auction(bank, lot, bank.others(debtor))
