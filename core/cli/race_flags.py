"""The race that the flags of `analyze` and `simulate` ask about, and words they share."""

from argparse import Namespace

from ..errors import require
from ..race.analysis import RaceAnalysis
from ..race.board import RaceBoard
from ..race.board.edits import with_rules
from ..race.rules.placing import Starts
from ..words import listed
from .best_play import solution_of
from .terminal import note

CHANCES_UNKNOWN = "Too many games were cut off to tell each seat's chance of winning."

_DECKS = {"cycled": "through", "independent": "replace"}


def race_of(board: RaceBoard, flags: Namespace, starts: Starts | None = None) -> RaceAnalysis:
    if flags.cards:
        require(board.cards or board.events, "--cards needs a deck, and this race has none")
        if board.cards:
            board = with_rules(board, deck=_DECKS[flags.cards])
        elif flags.cards == "cycled":
            note("--cards changes nothing here, since event cards are always put back")
    race = RaceAnalysis(board, flags.players, starts, styles=flags.style)
    if "best" in race.styles and board.has_choices:
        solution_of(race.seating.puzzle)
    return race


def styles_words(race: RaceAnalysis) -> str:
    if len(set(race.styles)) == 1:
        return f"Every seat plays in the style {race.styles[0]}."
    return f"The seats play in the styles {listed(race.styles)}."
