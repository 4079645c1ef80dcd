"""`boardodds review`: what was luck and what was play, in the game that a board file holds."""

from argparse import Namespace
from typing import Any

from ..errors import require
from ..files.boardfile import AnyBoard
from ..markov.estimate import Estimate
from ..monopoly.playing.judge import MonopolyJudge
from ..monopoly.playing.referee import MonopolyReferee, seats_of
from ..monopoly.simulation.series import Terms
from ..playing import verdicts
from ..playing.game import replayed, seats_for
from ..playing.referee import Referee
from ..playing.review import Chances, Judge, Review, ReviewedRoll, review
from ..race.board import RaceBoard
from ..race.playing.judge import RaceJudge
from ..race.playing.referee import RaceReferee
from ..words import count
from .terminal import as_json, last


def run(board: AnyBoard, flags: Namespace) -> str:
    require(board.played, 'This board has no game to review: its file has no key "played"')
    referee, judge = _officials(board)
    require(
        len(board.seats) in (0, len(referee.seats)),
        f"The file has {count(len(board.seats), 'seat')} for {count(len(referee.seats), 'player')}",
    )
    game, problem = replayed(referee, board.played)
    require(not problem, problem)
    found = last(review(game, judge.prepare()))
    return _json(found) if flags.json else _text(found)


def _officials(board: AnyBoard) -> tuple[Referee[Any], Judge]:
    if isinstance(board, RaceBoard):
        race = RaceReferee(board, seats_for(board.seats, board.players, None))
        return race, RaceJudge(race)
    monopoly = MonopolyReferee(board, seats_of(board, board.seats, None), Terms())
    return monopoly, MonopolyJudge(monopoly)


def _json(found: Review) -> str:
    def figure(key: str, value: Estimate) -> dict[str, float]:
        return {key: value.mean} | ({f"{key}_se": value.se} if found.games else {})

    def chances(after: Chances) -> dict[str, list[float]]:
        errors = {"win_by_seat_se": [win.se for win in after.wins]} if found.games else {}
        return {"win_by_seat": [win.mean for win in after.wins]} | errors

    def roll(each: ReviewedRoll) -> dict[str, object]:
        figures = figure("luck", each.luck) | figure("loss", each.loss)
        return {"seat": each.seat, **figures, **chances(each.after)}

    seats = [
        {"name": name, **figure("luck", found.luck(seat)), **figure("loss", found.loss(seat))}
        | figure("all_luck", found.all_luck(seat))
        for seat, name in enumerate(found.game.referee.names)
    ]
    return as_json(
        {
            "method": "simulated" if found.games else "exact",
            "start": chances(found.start),
            "rolls": [roll(each) for each in found.rolls],
            "seats": seats,
        }
    )


def _text(found: Review) -> str:
    ending = found.game.now.ending or f"Unfinished after {count(len(found.rolls), 'roll')}"
    seats = [verdicts.seat_words(found, seat) for seat in range(len(found.game.referee.seats))]
    moments = [each.words for each in verdicts.highlights(found)]
    parts = (
        [f"{ending}. {verdicts.verdict(found)}."],
        [*seats, verdicts.method_words(found)],
        moments,
    )
    return "\n\n".join("\n".join(part) for part in parts if part)
