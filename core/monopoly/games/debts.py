"""Paying what is owed, and going bankrupt."""

from .bank import Bank, Player
from .policy import raise_cash


def pay_player(bank: Bank, debtor: Player, creditor: Player, amount: float) -> None:
    if debtor.cash >= amount or _can_raise(bank, debtor, amount):
        debtor.cash -= amount
        creditor.cash += amount
    else:
        _bankrupt_to_player(bank, debtor, creditor)


def pay_bank(bank: Bank, debtor: Player, amount: float, into_pot: bool = False) -> None:
    if debtor.cash < amount and not _can_raise(bank, debtor, amount):
        _bankrupt_to_bank(bank, debtor)
        amount = debtor.cash
    debtor.cash -= amount
    if into_pot:
        bank.pot += amount
    else:
        bank.cash += amount


def _can_raise(bank: Bank, debtor: Player, amount: float) -> bool:
    """A player who cannot pay does not try, so a creditor gets the deeds as they stood."""
    if bank.worth(debtor) >= amount:
        raise_cash(bank, debtor, amount)
    return debtor.cash >= amount


def _bankrupt_to_player(bank: Bank, debtor: Player, creditor: Player) -> None:
    _retire(bank, debtor)
    interest = sum(lot.interest for lot in debtor.deeds if lot.square in bank.mortgaged)
    for lot in debtor.deeds:
        bank.grant(creditor, lot)
    creditor.cards += debtor.cards
    creditor.cash += debtor.cash
    creditor.saving_for = debtor.cash = 0.0
    debtor.deeds, debtor.cards = [], []
    if len(bank.playing) > 1:
        pay_bank(bank, creditor, interest)


def _bankrupt_to_bank(bank: Bank, debtor: Player) -> None:
    _retire(bank, debtor)
    for lot in debtor.deeds:
        bank.owners[lot.square] = None
        bank.mortgaged.discard(lot.square)
    for card in debtor.cards:
        card.put_back()
    debtor.deeds, debtor.cards = [], []


def _retire(bank: Bank, debtor: Player) -> None:
    for lot in debtor.deeds:
        if bank.buildings[lot.square]:
            bank.sell_down(debtor, lot, 0)
    debtor.groups = []
    debtor.bankrupt = True
    bank.playing.remove(debtor)
