"""A board's rules and cards in full sentences of our own, for people at a table."""

from collections.abc import Iterator

from ...words import count, listed, money
from ..board import MonopolyBoard
from ..board.banknotes import bank_notes, starting_hand
from ..board.parts import (
    TRIES,
    Advance,
    AnyCard,
    Back,
    Cash,
    FromEach,
    JailFree,
    Nearest,
    Repairs,
    ToJail,
)

_TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"


def rulebook(board: MonopolyBoard) -> dict[str, str]:
    """A paragraph under each heading."""
    parts = {
        "Before you start": _setting_up(board),
        "Your turn": _moving(board),
        "Where you land": _landing(board),
        "Jail": _jail(board),
    }
    return {heading: " ".join(lines) for heading, lines in parts.items()} | {
        "Building": "Once you own a whole group of streets, their bare rent is doubled, and you "
        "may build on them if none is mortgaged. Build evenly: no street may be more than one "
        "house ahead of another. A hotel replaces four houses, at the price of a fifth. The bank "
        f"has {count(board.rules.house_supply, 'house')} and "
        f"{count(board.rules.hotel_supply, 'hotel')}, and buys them back at half price.",
        "Raising money": "You may trade deeds and cash with other players, or mortgage a deed "
        "to the bank for half its price, when nothing is built on its group. Turn a mortgaged "
        "deed face down: it earns no rent until you repay the loan and a tenth more.",
        "Winning": "If you cannot pay what you owe, you are out, and all that you have goes to "
        "whoever you owed. The last player left wins.",
    }


def instruction(board: MonopolyBoard, card: AnyCard) -> str:
    """What a card tells its reader to do."""
    sign, go = board.currency, board.squares[0].name
    match card:
        case Advance(to=0, salary=True):
            return f"Move on to {go} and take your {money(sign, board.rules.salary)}."
        case Advance():
            salary = f"Passing {go} pays {'as usual' if card.salary else 'nothing'}."
            return f"Move on to {board.squares[card.to].name}. {salary}"
        case Nearest():
            move = f"Move on to the next {card.kind}."
            if card.dice_times is not None:
                return f"{move} Its owner gets {card.dice_times:,} times a new roll from you."
            if card.rent_times is not None:
                return f"{move} Its owner gets {card.rent_times:,} times the rent from you."
            return move
        case Back():
            return f"Move back {count(card.steps, 'square')}."
        case ToJail():
            return f"Off to {board.squares[board.jail].name}, with no salary on the way."
        case JailFree():
            return f"A pass out of {board.squares[board.jail].name}. Keep it until you need it."
        case Cash():
            owed = money(sign, abs(card.amount))
            return f"The bank pays you {owed}." if card.amount >= 0 else f"Pay the bank {owed}."
        case FromEach():
            owed = money(sign, abs(card.amount))
            return f"Everyone pays you {owed}." if card.amount >= 0 else f"Pay everyone {owed}."
        case Repairs():
            house, hotel = money(sign, card.house), money(sign, card.hotel)
            return f"Repairs cost you {house} a house and {hotel} a hotel."


def _setting_up(board: MonopolyBoard) -> Iterator[str]:
    sign, cash = board.currency, board.rules.starting_cash
    hand = starting_hand(cash, list(bank_notes(board)))
    notes = listed([f"{number}{_TIMES}{money(sign, value)}" for value, number in hand.items()])
    yield f"Each player puts a pawn on {board.squares[0].name} and takes {money(sign, cash)}" + (
        f": {notes}." if notes else "."
    )
    yield "The bank keeps the other money, the deeds and the buildings."
    if board.decks:
        yield f"Shuffle the {listed(list(board.decks))} cards, and lay each deck face down."


def _moving(board: MonopolyBoard) -> Iterator[str]:
    rules, dice, sign, go = board.rules, board.dice, board.currency, board.squares[0].name
    throw = f"Roll {dice.count} {'die' if dice.count == 1 else 'dice'}"
    if dice.weights or dice.faces != (1, 2, 3, 4, 5, 6):
        throw = "Use the spinner"
    yield f"{throw} and move that many squares clockwise."
    yield f"Whenever you reach or pass {go}, take {money(sign, rules.salary)}."
    if rules.go_bonus:
        yield f"Landing on it exactly pays {money(sign, rules.go_bonus)} more."
    if dice.count > 1 and rules.roll_again:
        yield "After a double, go again."
    if dice.count > 1 and rules.doubles_to_jail == 1:
        yield "A double sends you to jail instead."
    elif dice.count > 1 and rules.doubles_to_jail and rules.roll_again:
        yield f"Throw {rules.doubles_to_jail} doubles in one turn, and you go to jail instead."


def _landing(board: MonopolyBoard) -> Iterator[str]:
    rules = board.rules
    yield "You may buy a deed that nobody owns, at its price."
    if rules.auctions:
        yield "If you do not, it goes to the highest bidder."
    yield "If another player owns it, pay them the rent on the deed."
    if board.decks:
        yield "On a card's square, take the top card, do as it says and put it underneath."
    if rules.parking_pot:
        yield "Taxes, fines and what cards take for the bank go into a pot in the middle."
        rests = dict.fromkeys(each.name for each in board.squares if each.kind == "parking")
        if rests:
            yield f"Land on {listed(list(rests), 'or')} to win it."
        if rules.pot_seed:
            yield f"The bank starts each pot with {money(board.currency, rules.pot_seed)}."


def _jail(board: MonopolyBoard) -> Iterator[str]:
    rules, fine = board.rules, money(board.currency, board.rules.fine)
    yield "If you only land here, you are visiting. If you are sent here, your turn ends."
    tries = f"You then have {TRIES} turns to throw a double"
    yield {
        "pay": f"On your next turn, pay {fine} or use a pass, and play as usual.",
        "stay": f"{tries}, which frees you and is your move. After the last miss, pay {fine} and "
        "move. You may pay, or use a pass, to leave sooner.",
        "sit": f"{tries}, which frees you; after the last miss, pay {fine}. Either way, you move "
        "on the turn after.",
    }[rules.jail]
    if rules.jail == "stay" and rules.roll_again and rules.roll_again_after_jail:
        yield "The double that frees you gives another go."
    yield f"Prisoners {'still collect' if rules.rent_in_jail else 'collect no'} rent."
