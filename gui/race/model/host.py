"""A race, as the window plays it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.board import Seat
from core.playing.game import seats_for
from core.playing.referee import Referee
from core.race.board import RaceBoard
from core.race.playing.judge import RaceJudge
from core.race.playing.referee import RaceReferee
from core.race.simulation.styles import DEFAULT_STYLE, STYLES
from gui.model.host import Host


@dataclass(frozen=True)
class RaceHost(Host[RaceBoard]):
    def styles(self, board: RaceBoard) -> Mapping[str, str]:
        if board.has_choices:
            return {
                style: style.title() for style in STYLES if style != "best" or board.players <= 2
            }
        return {DEFAULT_STYLE: "Computer"}

    def seats(self, board: RaceBoard, chosen: Sequence[Seat]) -> tuple[Seat, ...]:
        return seats_for(chosen, board.players, DEFAULT_STYLE)

    def referee(self, board: RaceBoard, seats: Sequence[Seat]) -> RaceReferee:
        return RaceReferee(board, seats)

    def judge(self, referee: Referee[Any]) -> RaceJudge:
        assert isinstance(referee, RaceReferee)
        return RaceJudge(referee)
