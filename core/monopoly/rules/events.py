"""What happens in a game. The events tell it all, so a ledger can follow it from them alone."""

from dataclasses import dataclass

(
    ROLLED,  # `number` is the total, and `other` is 1 for a double
    MOVED,  # to `square`, by `number` steps, or carried there if that is 0
    DREW,  # card `number` of the deck of `square`
    JAILED,
    STAYED_IN_JAIL,
    FREED,
    KEPT_CARD,
    USED_CARD,
    PAID,  # `amount` to `other`, for a `reason`; either may be the bank or the pot
    DECLINED,  # to buy `square`
    BOUGHT,  # `square` for `amount`, by the way that `reason` gives
    BUILT,  # `square` now has `number` buildings, for `amount`: negative for a sale
    SOLD_DOWN,  # the group of `square`, to `number` houses spread evenly, for `amount`
    MORTGAGED,  # `square` for `amount`
    LIFTED,  # the mortgage on `square` for `amount`
    TRADED,  # one for each party to the offer of `other`: `amount` is the cash received
    HANDED_OVER,  # `square` to `other`: one for each deed of that trade, offered by `number`
    WENT_BANKRUPT,  # owing `other` an `amount` for a `reason`
) = range(18)

# The reasons for a payment, and then the ways in which a deed or a building changes hands.
FOR_SALARY, FOR_BONUS, FOR_PARKING, FOR_JACKPOT, FOR_CARD = range(5)
FOR_TAX, FOR_FINE, FOR_RENT, FOR_INTEREST = range(5, 9)
AT_ITS_PRICE, AT_AUCTION, BY_THE_DEAL, BY_SELLING = range(9, 13)


@dataclass(slots=True)
class Event:
    kind: int = 0
    seat: int = 0
    square: int = 0
    number: int = 0
    other: int = 0
    amount: float = 0.0
    reason: int = 0
