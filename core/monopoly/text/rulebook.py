"""A board's rules and cards in full sentences of our own, for people at a table."""

from ...rules import sentences
from ...words import count, listed, money
from ..board import MonopolyBoard
from ..board.parts import (
    Advance,
    AnyCard,
    Back,
    Cash,
    FromEach,
    JailFree,
    Nearest,
    Repairs,
    Tax,
    ToJail,
)
from ..board.records import BUILDING, JAIL, LANDING, RULES, SETTING_UP, TURN, WINNING


def rulebook(board: MonopolyBoard) -> dict[str, str]:
    """A paragraph under each heading: what holds on every board, then what its rules say."""
    always = {
        SETTING_UP: _setting_up(board),
        TURN: f"{_throw(board)} and move that many squares clockwise.",
        LANDING: _landing(board),
        JAIL: "If you only land here, you are visiting. If you are sent here, go straight "
        "there, take no salary, and end your turn.",
        BUILDING: "Once you own a whole group of streets, their bare rent is doubled, and you "
        "may build on them if none is mortgaged. Build evenly: no street may be more than one "
        "house ahead of another. A hotel replaces four houses, at the price of a fifth.",
        "Raising money": "You may trade deeds and cash with other players, or mortgage a deed "
        "to the bank for half its price, when nothing is built on its group. Turn a mortgaged "
        "deed over: it earns no rent until you repay the loan and a tenth more, rounded up.",
        WINNING: "If you cannot pay what you owe, you are out, and all that you have goes to "
        "whoever you owed.",
    }
    book = {
        heading: " ".join([opening, *sentences(RULES, board, heading)])
        for heading, opening in always.items()
    }
    book[SETTING_UP] += f" {_who_starts(board)}"
    return book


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


def _setting_up(board: MonopolyBoard) -> str:
    words = "The bank keeps the money, the deeds and the buildings."
    if board.decks:
        words += f" Shuffle the {listed(list(board.decks))} cards, and lay each deck face down."
    return words


def _throw(board: MonopolyBoard) -> str:
    dice = board.dice
    if dice.weights or dice.faces != (1, 2, 3, 4, 5, 6):
        return "Use the spinner" + (f" {dice.count} times" if dice.count > 1 else "")
    return f"Roll {dice.count} {'die' if dice.count == 1 else 'dice'}"


def _who_starts(board: MonopolyBoard) -> str:
    verb = "spins" if "spinner" in _throw(board) else "rolls"
    return f"Everyone {verb} once. The highest starts, and play passes to the left."


def _landing(board: MonopolyBoard) -> str:
    """Deeds come last, since the rules go on to speak of them."""
    words = []
    if cards := board.names_of("card"):
        words.append(f"On {cards}, take the top card of its deck, obey it and put it underneath.")
    taxes = [square for square in board.squares if isinstance(square, Tax)]
    if dues := [f"{money(board.currency, tax.amount)} on {tax.name}" for tax in taxes]:
        words.append(f"Pay {listed(list(dict.fromkeys(dues)), most=len(dues))}.")
    if arrests := board.names_of("go_to_jail"):
        words.append(f"{arrests} sends you to {board.squares[board.jail].name}.")
    has_prize = board.rules.parking_pot or board.rules.pot_seed
    if not has_prize and (rests := board.names_of("parking")):
        words.append(f"On {rests}, nothing happens.")
    words.append("On another player's deed, pay them the rent that it shows.")
    return " ".join([*words, "You may buy a deed that nobody owns, at its price."])
