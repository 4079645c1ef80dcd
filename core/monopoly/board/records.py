"""One record for each rule of Monopoly, in the order of the inspector and of the rules sheet."""

from collections.abc import Callable

from ...rules import Amount, OneOf, Rule, Switch, require_records
from ...words import count, listed, money
from .banknotes import bank_notes, starting_hand
from .keys import MonopolyKeys
from .parts import MAX_MONEY, TRIES, MonopolyRules

MonopolyRule = Rule[MonopolyKeys]

# The sections of the inspector, and the headings of the rules sheet.
MAIN, HOUSE, MORE = "Rules", "Add a house rule", "More rules"
SETTING_UP, TURN, LANDING = "Before you start", "Your turn", "Where you land"
JAIL, BUILDING, WINNING = "Jail", "Building", "Winning"

_MONEY = Amount(0, MAX_MONEY, decimals=2, step=10)
_MANY = Amount(0, 1_000_000)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_WORTH = (
    "Count cash, deeds at their price (half if mortgaged) and buildings at cost, a hotel being "
    "five houses. A tie is shared."
)
_TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"


def _has_doubles(board: MonopolyKeys) -> bool:
    return board.dice.count > 1


def _starting_cash(board: MonopolyKeys) -> str:
    sign, cash = board.currency, board.rules.starting_cash
    hand = starting_hand(cash, list(bank_notes(board)))
    notes = listed([f"{number}{_TIMES}{money(sign, value)}" for value, number in hand.items()])
    words = f"Each player puts a pawn on {board.squares[0].name} and takes {money(sign, cash)}"
    return f"{words}: {notes}." if notes else f"{words}."


def _salary(board: MonopolyKeys) -> str:
    salary = money(board.currency, board.rules.salary)
    return f"Whenever you reach or pass {board.squares[0].name}, take {salary}."


def _go_bonus(board: MonopolyKeys) -> str:
    bonus = board.rules.go_bonus
    return f"Landing on it exactly pays {money(board.currency, bonus)} more." if bonus else ""


def _doubles_that_jail(board: MonopolyKeys) -> int:
    """0 if no turn can hold so many."""
    doubles = board.rules.doubles_to_jail
    return doubles if doubles == 1 or board.rules.roll_again else 0


def _doubles_sentence(board: MonopolyKeys) -> str:
    doubles, jail = _doubles_that_jail(board), board.squares[board.jail].name
    if doubles == 1:
        return f"A double sends you to {jail} instead."
    return f"Throw {doubles} doubles in one turn, and you go to {jail} instead." if doubles else ""


def _doubles_caption(board: MonopolyKeys) -> str:
    doubles = _doubles_that_jail(board)
    return f"jail on {count(doubles, 'double')}" if doubles else ""


def _parking(board: MonopolyKeys) -> str:
    return board.names_of("parking")


def _pot(board: MonopolyKeys) -> str:
    if not board.rules.parking_pot:
        return ""
    words = "Taxes, fines and what cards take for the bank go into a pot in the middle."
    return f"{words} Land on {_parking(board)} to win it." if _parking(board) else words


def _jackpot(board: MonopolyKeys) -> str:
    jackpot = money(board.currency, board.rules.pot_seed)
    if not (board.rules.pot_seed and _parking(board)):
        return ""
    if board.rules.parking_pot:
        return f"The bank starts each pot with {jackpot}."
    return f"Land on {_parking(board)}, and the bank pays you {jackpot}."


def _leaving_jail(board: MonopolyKeys) -> str:
    fine = money(board.currency, board.rules.fine)
    tries = f"You then have {TRIES} turns to throw a double"
    return {
        "pay": f"On your next turn, pay {fine} or use a pass, and play as usual.",
        "stay": f"{tries}, which frees you and is your move. After the last miss, pay {fine} and "
        "move. You may pay, or use a pass, to leave sooner.",
        "sit": f"{tries}, which frees you; after the last miss, pay {fine}. Either way, you move "
        "on the turn after.",
    }[board.rules.jail]


def _buildings(board: MonopolyKeys) -> str:
    houses, hotels = board.rules.house_supply, board.rules.hotel_supply
    supply = f"{count(houses, 'house')} and {count(hotels, 'hotel')}"
    return (
        f"The bank has {supply}, and buys them back at half price. When players want more than "
        "it has left, each is auctioned, for at least its usual price."
    )


def _dealt(board: MonopolyKeys) -> str:
    rules = board.rules
    if not rules.dealt:
        return ""
    price = "They cost nothing." if rules.dealt_free else "Pay the bank the price of each."
    if rules.dealt * max(board.players, 2) > len(board.deeds):
        return f"Shuffle the deeds, and deal as many as go round equally. {price}"
    return f"Shuffle the deeds, and deal {rules.dealt} to each player. {price}"


def _dealing_rule(board: MonopolyKeys) -> str:
    dealt = board.rules.dealt
    if dealt >= len(board.deeds):
        return "Deal out all the deeds"
    return f"Deal {count(dealt, 'deed')} to each player" if dealt else "Deal no deeds"


def _sum_rule(name: str, words: str, without: str) -> Callable[[MonopolyKeys], str]:
    """A house rule's `words`, with a {} for the sum that the rule of this name sets."""

    def house_rule(board: MonopolyKeys) -> str:
        amount = getattr(board.rules, name)
        return words.format(money(board.currency, amount)) if amount else without

    return house_rule


def _first_lap(board: MonopolyKeys) -> str:
    words = f"Nobody may buy or bid until they have passed {board.squares[0].name} once."
    return words if board.rules.first_lap else ""


def _bankruptcy(board: MonopolyKeys) -> str:
    """Such as "second bankruptcy", for the one that ends the game."""
    which = board.rules.ends_at_bankruptcy
    return f"{_ORDINALS[which - 1]} bankruptcy" if which else ""


def _end_at_bankruptcy(board: MonopolyKeys) -> str:
    if not board.rules.ends_at_bankruptcy:
        return "The last player left wins."
    return f"The game ends at the {_bankruptcy(board)}, and the richest player wins. {_WORTH}"


def _bankruptcy_rule(board: MonopolyKeys) -> str:
    if not board.rules.ends_at_bankruptcy:
        return "Play until one player is left"
    return f"Stop at the {_bankruptcy(board)}: the richest wins"


def _time_limit_rule(board: MonopolyKeys) -> str:
    minutes = board.rules.time_limit
    if not minutes:
        return "No time limit"
    return f"Stop after {minutes:,g} {'minute' if minutes == 1 else 'minutes'}: the richest wins"


def _time_limit(board: MonopolyKeys) -> str:
    if not board.rules.time_limit:
        return ""
    words = (
        f"If the game is still going after {board.rules.time_limit:,g} minutes, "
        "finish the round, and the richest player wins."
    )
    return words if board.rules.ends_at_bankruptcy else f"{words} {_WORTH}"


LEAVING_JAIL = MonopolyRule(
    "rules.jail",
    "In jail",
    OneOf({"stay": "Try for doubles", "pay": "Pay at once", "sit": "Sit it out"}),
    MAIN,
    JAIL,
    sentence=_leaving_jail,
    caption={
        "stay": "prisoners try for doubles",
        "pay": "prisoners pay at once",
        "sit": "prisoners sit it out",
    },
)
RULES = (
    LEAVING_JAIL,
    MonopolyRule(
        "rules.starting_cash",
        "Starting cash",
        _MONEY,
        MORE,
        SETTING_UP,
        sentence=_starting_cash,
        as_house_rule=_sum_rule("starting_cash", "Start with {}", "Start with no cash"),
    ),
    MonopolyRule(
        "rules.dealt",
        "Deeds dealt to each",
        Amount(0, 120),
        HOUSE,
        SETTING_UP,
        sentence=_dealt,
        as_house_rule=_dealing_rule,
    ),
    MonopolyRule(
        "rules.dealt_free",  # the sentence on dealing gives it
        "Dealt deeds are free",
        Switch(),
        HOUSE,
        needs=lambda board: board.rules.dealt,
        as_house_rule={True: "Dealt deeds are free", False: "Dealt deeds are paid for"},
    ),
    MonopolyRule(
        "rules.salary",
        "Salary",
        _MONEY,
        MORE,
        TURN,
        sentence=_salary,
        as_house_rule=_sum_rule("salary", "Salary of {}", "No salary"),
    ),
    MonopolyRule(
        "rules.go_bonus",
        "Bonus on Go",
        _MONEY,
        HOUSE,
        TURN,
        sentence=_go_bonus,
        as_house_rule=_sum_rule("go_bonus", "Bonus of {} on Go", "No bonus on Go"),
    ),
    MonopolyRule(
        "rules.roll_again",
        "A double rolls again",
        Switch(),
        MAIN,
        TURN,
        sentence={True: "After a double, go again."},
        caption={True: "doubles roll again", False: "no extra roll for doubles"},
        needs=_has_doubles,
    ),
    MonopolyRule(
        "rules.doubles_to_jail",
        "Doubles to jail",
        _MANY,
        MORE,
        TURN,
        sentence=_doubles_sentence,
        caption=_doubles_caption,
        needs=_has_doubles,
    ),
    MonopolyRule(
        "rules.auctions",
        "Declined deeds are auctioned",
        Switch(),
        HOUSE,
        LANDING,
        sentence={True: "If you do not, it goes to the highest bidder."},
        as_house_rule={True: "Auctions", False: "No auctions"},
    ),
    MonopolyRule(
        "rules.first_lap",
        "One lap before buying",
        Switch(),
        HOUSE,
        LANDING,
        sentence=_first_lap,
        as_house_rule={True: "One lap before buying", False: "Buy from the first turn"},
    ),
    MonopolyRule(
        "rules.parking_pot",
        "Free Parking pays a pot",
        Switch(),
        HOUSE,
        LANDING,
        sentence=_pot,
        as_house_rule={True: "Free Parking pot", False: "No Free Parking pot"},
    ),
    MonopolyRule(
        "rules.pot_seed",
        "Jackpot",
        _MONEY,
        HOUSE,
        LANDING,
        sentence=_jackpot,
        as_house_rule=_sum_rule("pot_seed", "Jackpot of {}", "No jackpot"),
    ),
    MonopolyRule(
        "rules.utility_roll",
        "Utilities use",
        OneOf({"arriving": "The same roll", "fresh": "A fresh roll"}),
        MORE,
        LANDING,
        sentence={"fresh": "For the rent of a utility, throw the dice afresh."},
        needs=lambda board: any(square.kind == "utility" for square in board.squares),
    ),
    MonopolyRule("rules.fine", "Jail fine", _MONEY, MORE),  # the sentence on jail gives it
    MonopolyRule(
        "rules.roll_again_after_jail",
        "A double out of jail rolls again",
        Switch(),
        MORE,
        JAIL,
        sentence={True: "The double that frees you gives another go."},
        caption={True: "the freeing double rolls again"},
        needs=lambda board: (
            _has_doubles(board) and board.rules.roll_again and board.rules.jail == "stay"
        ),
    ),
    MonopolyRule(
        "rules.rent_in_jail",
        "Prisoners collect rent",
        Switch(),
        HOUSE,
        JAIL,
        sentence={True: "Prisoners still collect rent.", False: "Prisoners collect no rent."},
        as_house_rule={True: "Rent in jail", False: "No rent in jail"},
    ),
    MonopolyRule("rules.house_supply", "Houses", _MANY, MORE, BUILDING, _buildings),
    MonopolyRule("rules.hotel_supply", "Hotels", _MANY, MORE),  # the sentence on houses gives it
    MonopolyRule(
        "rules.ends_at_bankruptcy",
        "Ends at bankruptcy",
        Amount(1, len(_ORDINALS), none="the last"),
        HOUSE,
        WINNING,
        sentence=_end_at_bankruptcy,
        as_house_rule=_bankruptcy_rule,
    ),
    MonopolyRule(
        "rules.time_limit",
        "Time limit",
        Amount(0.01, 1_000_000, decimals=2, step=15, suffix=" min", none="none"),
        HOUSE,
        WINNING,
        sentence=_time_limit,
        as_house_rule=_time_limit_rule,
    ),
    MonopolyRule("seconds_per_turn", "A roll takes", Amount(0.1, 3600, 1, suffix=" s"), MAIN),
)
require_records(RULES, (f"rules.{name}" for name in MonopolyRules.__struct_fields__))
