"""The chances in a game of Monopoly being played, from games played on in each seat's style.

People are played as experts, and a decision is measured against what an expert would have done.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ...board import Seat
from ...markov.estimate import Estimate
from ...playing.prompt import Answer
from ...playing.referee import Step, duplicate
from ...playing.review import Chances, Judge, Weighed
from ..rules.game import ASK_ANSWER, ASK_BUY, ASK_LEAVE_JAIL, GAME_OVER, question
from ..rules.moves import legal_moves
from ..simulation.games import Sitting
from ..simulation.series import MAX_CAP, Series
from ..simulation.tally import Tally
from .entries import answer_for
from .referee import STAND_IN, MonopolyReferee, State

_GAMES = 400  # for a position, and for a first look at a decision
_GAMES_IF_IN_DOUBT = 4_000
_YES_OR_NO = (ASK_BUY, ASK_LEAVE_JAIL, ASK_ANSWER)


class MonopolyJudge(Judge):
    def __init__(self, referee: MonopolyReferee) -> None:
        super().__init__()
        self._referee = referee
        self._experts = MonopolyReferee(
            referee.board, [Seat(seat.name, STAND_IN) for seat in referee.seats], referee.terms
        )

    def work_out(self, step: Step[State]) -> Chances:
        game = step.state.game
        if question(game).kind == GAME_OVER:
            winners = sum(player.won for player in game.players)
            return Chances(tuple(Estimate(each.won / winners, 0) for each in game.players))
        return _chances(self._series(step).tally(_GAMES))

    def suggestion(self, step: Step[State]) -> Answer:
        as_expert = replace(step, state=replace(step.state, minds=self._experts.new_minds))
        return self._experts.act(as_expert, Random(0)).answer

    def weigh_against(self, step: Step[State], given: Answer) -> list[Weighed]:
        """Stepping in decides nothing, and nobody knows the limits of an auction held aloud."""
        if given["do"] in ("step_in", "award") or self._referee.seats[step.seat].style == STAND_IN:
            return []
        is_unasked = given == self._referee.goes_without_saying(step)
        if is_unasked and self._referee.is_person(step.seat):
            return []
        if (better := self.suggestion(step)) == given:
            return []
        looks = self._weighed(step, [given, better])
        weighed = next(looks)
        loss = next(each.loss for each in weighed if each.answer == given)
        return next(looks) if loss.mean > loss.se else weighed

    def hints(self, step: Step[State]) -> Iterator[list[Weighed]]:
        game, answers = step.state.game, [self.suggestion(step)]
        for move in legal_moves(self._referee.box, game):
            answer = answer_for(game, move)
            is_plain = question(game).kind in _YES_OR_NO and answer["do"] != "step_in"
            if (is_plain or answer["do"] in ("done", "pass")) and answer not in answers:
                answers.append(answer)
        return self._weighed(step, answers)

    def _weighed(self, step: Step[State], answers: Sequence[Answer]) -> Iterator[list[Weighed]]:
        """All on the same dice. Of those that do equally well, the earlier stays ahead."""
        series = [self._series(self._referee.after(step, answer)) for answer in answers]
        for games in (_GAMES, _GAMES_IF_IN_DOUBT):
            tallies = [each.tally(games) for each in series]
            best = max((tally.won(step.seat) for tally in tallies), key=sum)
            weighed = [
                Weighed(answer, _chances(tally), Estimate.of(best - tally.won(step.seat)))
                for answer, tally in zip(answers, tallies, strict=True)
            ]
            yield sorted(weighed, key=lambda each: each.loss.mean)

    def _series(self, step: Step[State]) -> Series:
        referee, game = self._referee, step.state.game
        terms = replace(referee.terms, cap=min(game.round + referee.terms.cap, MAX_CAP), seed=0)
        return Series(referee.board, terms, Sitting(duplicate(game), list(referee.new_minds)))


def _chances(tally: Tally) -> Chances:
    return Chances(tuple(map(tally.chance, range(tally.seats))), tally.games)
