"""One record for each effect that a square can have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from ...rules import Amount, Trait, Typed
from ...words import count, listed
from . import typed
from .keys import RaceKeys
from .parts import MAX_MISSED_TURNS, Again, Draw, Hold, Miss, Repeat, Special
from .traits import CARDS, FORKS, RING, SEVERAL_PAWNS


class Detail(NamedTuple):
    """A key of an effect, besides its square."""

    key: str
    label: str
    values: Amount | Typed


@dataclass(frozen=True)
class Effect:
    kind: type[Special]
    label: str  # in players' words
    noun: str  # for messages
    sentence: Callable[[RaceKeys, Any], str]  # for the rules sheet, to follow "On 5 or 9,"
    caption: Callable[[Any], str]  # on the square
    icon: str
    colour: str
    details: tuple[Detail, ...] = ()
    not_with: tuple[Trait[RaceKeys], ...] = ()
    import_words: str = ""  # what people's own files call it

    @property
    def name(self) -> str:
        """What a board file calls it."""
        return str(self.kind.__struct_config__.tag)

    def fits(self, board: RaceKeys) -> bool:
        return not any(trait.found_on(board) for trait in self.not_with)

    def check(self, board: RaceKeys, square: int) -> None:
        for trait in self.not_with:
            trait.refuse(board, f"{self.noun} on square {square} ({self.name})")


def _verb(board: RaceKeys) -> str:
    return "draw" if board.cards else "roll"


def _held(board: RaceKeys, hold: Hold) -> str:
    if hold.until:
        return f"stay until you {_verb(board)} {listed(hold.until, 'or')}, then move by it"
    return "stay until another player lands there and takes your place"


_RECORDS = (
    Effect(
        Miss,
        "Miss a turn",
        "a missed turn",
        sentence=lambda board, miss: f"miss {count(miss.turns, 'turn')}",
        caption=lambda miss: f"Miss {count(miss.turns, 'turn')}",
        icon="miss",
        colour="#8f74d8",
        details=(Detail("turns", "Turns missed", Amount(1, MAX_MISSED_TURNS)),),
        import_words="miss skip lose wait sit freeze frozen pause passe aussetzen",
    ),
    Effect(
        Again,
        "Roll again",
        "a roll again",
        sentence=lambda board, _: f"{_verb(board)} again",
        caption=lambda _: "Roll again",
        icon="again",
        colour="#ff9f43",
        import_words="again extra another reroll rejoue rejouez nochmal",
    ),
    Effect(
        Repeat,
        "Move again",
        "a repeated move",
        sentence=lambda *_: "move the same number again, in the direction that you were going",
        caption=lambda _: "Go on",
        icon="repeat",
        colour="#2874b8",
        not_with=(CARDS, SEVERAL_PAWNS, FORKS),
        import_words="goose geese oie gans oca",
    ),
    Effect(
        Hold,
        "Hold",
        "a hold",
        sentence=_held,
        caption=lambda hold: f"Need {listed(hold.until, 'or')}" if hold.until else "Stuck",
        icon="hold",
        colour="#5b6478",
        details=(Detail("until", "Freed by", typed.TOTALS_OR_COLOURS),),
        not_with=(SEVERAL_PAWNS, FORKS, RING),
        import_words="well prison puits brunnen pozo",
    ),
    Effect(
        Draw,
        "Draw a card",
        "an event card",
        sentence=lambda *_: (
            "draw an event card, follow it and shuffle it back in; "
            "wherever it takes you, nothing on that square acts"
        ),
        caption=lambda _: "Card",
        icon="draw",
        colour="#e0568f",
    ),
)
EFFECTS = {effect.name: effect for effect in _RECORDS}

if {effect.kind for effect in _RECORDS} != set(get_args(Special)):
    raise NotImplementedError("Each kind of special square needs a record")
