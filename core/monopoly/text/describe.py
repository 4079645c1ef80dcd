"""A Monopoly board's rules and cards in words of our own."""

from ...rules import captions
from ...words import count, money
from ..board import MonopolyBoard
from ..board.parts import Advance, AnyCard, Back, Cash, FromEach, JailFree, Nearest, Repairs, ToJail
from ..board.records import RULES


def summary(board: MonopolyBoard) -> str:
    """One line, for a caption."""
    return ", ".join([str(board.dice), *captions(RULES, board)])


def assumptions(board: MonopolyBoard) -> list[str]:
    roll = "the roll that arrived" if board.rules.utility_roll == "arriving" else "a fresh roll"
    return [
        f"Movement: {summary(board)}.",
        "Figures are long-run averages for one opponent's token. Tries in jail count as rolls.",
        "Every group is whole. Railroads and utilities count as all owned at every level.",
        f"Utility rent multiplies {roll}.",
        "Each card is drawn independently, and nobody holds a card that frees from jail.",
    ]


def card_words(board: MonopolyBoard, card: AnyCard) -> str:
    sign = board.currency
    match card:
        case Advance():
            return f"go to {board.squares[card.to].name}" + ("" if card.salary else ", no salary")
        case Nearest(rent_times=None, dice_times=None):
            return f"go to the next {card.kind}"
        case Nearest():
            owed = (
                f"{card.rent_times}× rent"
                if card.dice_times is None
                else f"{card.dice_times}× a roll"
            )
            return f"go to the next {card.kind}, pay {owed}"
        case Back():
            return f"go back {count(card.steps, 'square')}"
        case ToJail():
            return "off to jail"
        case JailFree():
            return "a pass out of jail"
        case Cash():
            return f"{'receive' if card.amount >= 0 else 'pay'} {money(sign, abs(card.amount))}"
        case FromEach():
            owed = money(sign, abs(card.amount))
            return (
                f"receive {owed} from each player"
                if card.amount >= 0
                else f"pay each player {owed}"
            )
        case Repairs():
            return f"repairs: {money(sign, card.house)} a house, {money(sign, card.hotel)} a hotel"
