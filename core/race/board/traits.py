"""What a race board can have that some rules and effects cannot go with."""

from ...rules import Trait
from .keys import RaceKeys

CARDS = Trait[RaceKeys](
    lambda board: board.cards, "A deck of cards (cards) replaces the dice, so it cannot go with {}"
)
SEVERAL_PAWNS = Trait[RaceKeys](
    lambda board: board.pawns > 1, "Several pawns (pawns) cannot go with {}"
)
FORKS = Trait[RaceKeys](lambda board: board.next, "Forks (next) cannot go with {}")
RING = Trait[RaceKeys](lambda board: board.ring, "A ring (ring) cannot go with {}")
CHOICE_OF_DICE = Trait[RaceKeys](
    lambda board: board.dice_to_choose, "A choice of dice (dice_to_choose) cannot go with {}"
)
START_ON_1 = Trait[RaceKeys](
    lambda board: board.rules.start, "Starting on square 1 (start) cannot go with {}"
)
