"""The squares, cards and rules that a Monopoly board is made of."""

import math
from typing import Literal

from ...board import Value
from ...errors import require, require_within
from ...words import one_line

Money = int | float
MAX_MONEY = 10**12
HOTEL = 5
TRIES = 3  # for a double, in jail
LEVELS = ("bare", "1 house", "2 houses", "3 houses", "4 houses", "hotels")

JailRule = Literal["pay", "stay", "sit"]


class Square(Value, frozen=True, tag_field="kind"):
    name: str

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Go(Square, frozen=True, tag="go"): ...


class Jail(Square, frozen=True, tag="jail"): ...


class GoToJail(Square, frozen=True, tag="go_to_jail"): ...


class Parking(Square, frozen=True, tag="parking"): ...


class Tax(Square, frozen=True, tag="tax"):
    amount: Money

    def __post_init__(self) -> None:
        require_within(self.amount, 0, MAX_MONEY, f"The tax on {self.name!r}")


class CardSquare(Square, frozen=True, tag="card"):
    deck: str


class Deed(Square, frozen=True):
    """A square that can be owned."""

    group: str
    price: Money

    def __post_init__(self) -> None:
        require_within(self.price, 0, MAX_MONEY, f"The price of {self.name!r}")
        for amount in self.scale:
            require_within(amount, 0, MAX_MONEY, f"A rent of {self.name!r}")

    @property
    def mortgage(self) -> float:
        return self.price / 2

    @property
    def interest(self) -> float:
        """A tenth of its mortgage, paid on lifting that. Whole money is rounded up."""
        is_whole = self.price == int(self.price)
        return math.ceil(11 * self.price / 20) - self.mortgage if is_whole else self.price / 20

    @property
    def scale(self) -> tuple[Money, ...]:
        """The rents or multipliers printed on the deed."""
        raise NotImplementedError


class Street(Deed, frozen=True, tag="street"):
    house_cost: Money
    rent: tuple[Money, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        require_within(self.house_cost, 0, MAX_MONEY, f"The house cost of {self.name!r}")
        require(
            len(self.rent) == len(LEVELS),
            f"{self.name!r} needs 6 rents (bare, 1 to 4 houses, hotel), not {len(self.rent)}",
        )

    @property
    def scale(self) -> tuple[Money, ...]:
        return self.rent


class Railroad(Deed, frozen=True, tag="railroad"):
    rent: tuple[Money, ...]

    @property
    def scale(self) -> tuple[Money, ...]:
        return self.rent


class Utility(Deed, frozen=True, tag="utility"):
    multiplier: tuple[Money, ...]

    @property
    def scale(self) -> tuple[Money, ...]:
        return self.multiplier


AnySquare = Go | Jail | GoToJail | Parking | Tax | CardSquare | Street | Railroad | Utility


class Card(Value, frozen=True, kw_only=True, tag_field="effect"):
    text: str = ""  # the user's own words

    @property
    def effect(self) -> str:
        return str(self.__struct_config__.tag)


class Advance(Card, frozen=True, tag="advance"):
    to: int
    salary: bool = True


class Nearest(Card, frozen=True, tag="nearest"):
    kind: Literal["street", "railroad", "utility"]
    rent_times: Money | None = None
    dice_times: Money | None = None


class Back(Card, frozen=True, tag="back"):
    steps: int


class ToJail(Card, frozen=True, tag="jail"): ...


class JailFree(Card, frozen=True, tag="jail_free"): ...


class Cash(Card, frozen=True, tag="cash"):
    amount: Money


class FromEach(Card, frozen=True, tag="from_each"):
    amount: Money


class Repairs(Card, frozen=True, tag="repairs"):
    house: Money
    hotel: Money


AnyCard = Advance | Nearest | Back | ToJail | JailFree | Cash | FromEach | Repairs


class MonopolyRules(Value, frozen=True):
    """Each has its limits and its words in `records.py`."""

    jail: JailRule = "stay"
    roll_again: bool = True
    roll_again_after_jail: bool = False
    doubles_to_jail: int = 3
    utility_roll: Literal["arriving", "fresh"] = "arriving"
    salary: Money = 200
    fine: Money = 50
    starting_cash: Money = 1500
    house_supply: int = 32
    hotel_supply: int = 12
    parking_pot: bool = False
    pot_seed: Money = 0
    go_bonus: Money = 0
    auctions: bool = True
    rent_in_jail: bool = True
    dealt: int = 0
    dealt_free: bool = False
    first_lap: bool = False
    ends_at_bankruptcy: int | None = None
    time_limit: int | float | None = None  # minutes

    @property
    def runs(self) -> int:
        """How many counts of doubles within a turn must be told apart."""
        return max(self.doubles_to_jail, 2) if self.roll_again and self.doubles_to_jail else 1


class Holding(Value, frozen=True):
    """One player's part of a position. `owns` maps a square to its buildings, 5 being a hotel."""

    cash: Money
    square: int = 0
    owns: dict[int, int] = {}  # noqa: RUF012 (msgspec copies it)
    mortgaged: tuple[int, ...] = ()
    in_jail: bool = False
    name: str = ""
    jail_cards: int = 0
    jail_tries: int = 0  # that have failed
    bankrupt: bool = False
    on_first_lap: bool = False  # and so may not buy yet, under the rule `first_lap`


class Position(Value, frozen=True):
    """A game in progress. The bank has the other deeds, and seat `turn` is about to roll."""

    players: tuple[Holding, ...]
    turn: int = 0
    pot: Money | None = None  # on Free Parking, if not just the rules' `pot_seed`
    minutes: int | float = 0  # played so far, which count towards a `time_limit`

    def name(self, seat: int) -> str:
        return one_line(self.players[seat].name) or f"Player {seat + 1}"

    def owner(self, square: int) -> int | None:
        """The seat that holds a deed, or None for the bank."""
        return next((seat for seat, each in enumerate(self.players) if square in each.owns), None)

    @property
    def solvent(self) -> list[int]:
        """The seats that are still in the game."""
        return [seat for seat, player in enumerate(self.players) if not player.bankrupt]
