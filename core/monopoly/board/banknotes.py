"""The paper money that suits a board's prices."""

import math
from collections.abc import Iterator, Sequence

from .keys import MonopolyKeys
from .parts import Cash, FromEach, Money, Repairs, Street, Tax

_STEPS = (1, 5, 10, 20, 50, 100)
_MOST_KINDS = 8
_OF_EACH = 24


def bank_notes(board: MonopolyKeys) -> dict[Money, int]:
    """How many there are of each note, smallest first. The smallest can pay any sum printed."""
    sums = [round(100 * abs(amount)) for amount in _sums(board)]  # in hundredths, to be exact
    common = math.gcd(*sums) or 100
    unit = 10 ** (len(str(common)) - len(str(common).rstrip("0")))
    largest = max(50 * board.rules.starting_cash, max(sums) / 4, unit)
    more = [step * 10**power for power in range(2, 15) for step in (5, 10)]
    values = [step * unit for step in (*_STEPS, *more) if step * unit <= largest]
    if len(values) > _MOST_KINDS:
        values = [value for value in values if str(value)[0] == "1"]
    notes = {value // 100 if value % 100 == 0 else value / 100: _OF_EACH for value in values}
    for value, number in starting_hand(board.rules.starting_cash, list(notes)).items():
        # After the deal, the bank must still have some of each.
        notes[value] *= math.ceil(number * board.players * 1.2 / _OF_EACH)
    return notes


def starting_hand(cash: Money, values: Sequence[Money]) -> dict[Money, int]:
    """Largest first, keeping back enough at each step to be dealt some of every smaller note."""
    left, hand = round(100 * cash), {}
    for index, value in reversed(list(enumerate(values))):
        change = round(100 * sum(values[:index]))
        if number := max(left - change, 0) // round(100 * value):
            hand[value] = number
            left -= number * round(100 * value)
    return hand


def _sums(board: MonopolyKeys) -> Iterator[Money]:
    rules = board.rules
    yield from (rules.starting_cash, rules.salary, rules.fine, rules.go_bonus, rules.pot_seed)
    for deed in board.deeds.values():
        yield from (deed.price, *deed.scale, deed.house_cost if isinstance(deed, Street) else 0)
    yield from (square.amount for square in board.squares if isinstance(square, Tax))
    for card in (card for deck in board.decks.values() for card in deck):
        if isinstance(card, Cash | FromEach):
            yield card.amount
        elif isinstance(card, Repairs):
            yield from (card.house, card.hotel)
