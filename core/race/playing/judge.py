"""The chances in a race being played: from the chain, the solved game, or games played out."""

from collections.abc import Iterator
from threading import Lock

from ...errors import require
from ...markov.estimate import Estimate
from ...playing.prompt import Answer
from ...playing.referee import Step, duplicate
from ...playing.review import Chances, Judge, Weighed
from ...progress import holding
from ..advice.chances import Adviser
from ..analysis import RaceAnalysis
from ..rules.chance import chance_of
from ..rules.game import OVER, Game
from ..rules.throws import deals_through
from ..rules.turn import apply
from ..simulation.playout import is_within_roll
from .prompts import answer_for, answers_to
from .referee import RaceReferee, State

MOST_SQUARES = 1_500
_GAMES = 1_000  # for a position, and for a first look at each move
_GAMES_IF_IN_DOUBT = 8_000
_SECONDS = 2.0


class RaceJudge(Judge):
    """An `analysis` that is `quick` plays games out where the whole table is slow to solve."""

    def __init__(self, referee: RaceReferee, analysis: RaceAnalysis | None = None) -> None:
        super().__init__()
        board, players = referee.board, len(referee.seats)
        self._referee, self._adviser = referee, Adviser(referee.seating)
        self._has_chain = not (board.has_choices or deals_through(board))
        self._analysis = analysis or RaceAnalysis(board, players).stand_in
        self._preparing = Lock()

    @property
    def has_better(self) -> bool:
        return self._has_chain and self._analysis.quick and self._analysis.is_slow

    def prepare(self) -> Judge:
        with holding(self._preparing):
            if self.has_better and not self.better:
                whole = RaceAnalysis(self._referee.board, self._analysis.players)
                (judge := RaceJudge(self._referee, whole)).work_out(self._referee.opening())
                self.better = judge
        return self.better or self

    def work_out(self, step: Step[State]) -> Chances:
        require(
            self._referee.board.squares <= MOST_SQUARES,
            f"Chances are followed on boards of up to {MOST_SQUARES:,} squares",
        )
        game = step.state.game
        if self._has_chain:
            wins, games = self._by_chain(game)
            require(sum(wins) >= 0, "The chances on a board this slow cannot be had")
            errors = [(win * (1 - win) / games) ** 0.5 if games else 0.0 for win in wins]
            return Chances(tuple(map(Estimate, wins, errors)), games)
        found = self._adviser.chances(game, _SECONDS, _GAMES)
        return Chances(found.wins, found.games)

    def weigh_against(self, step: Step[State], given: Answer) -> list[Weighed]:
        weighed = self._weighed(step, _GAMES)
        loss = next(each.loss for each in weighed if each.answer == given)
        is_in_doubt = loss.se and loss.mean > loss.se
        return self._weighed(step, _GAMES_IF_IN_DOUBT) if is_in_doubt else weighed

    def hints(self, step: Step[State]) -> Iterator[list[Weighed]]:
        yield (weighed := self._weighed(step, _GAMES))
        if weighed[0].chances.games:
            yield self._weighed(step, _GAMES_IF_IN_DOUBT)

    def _weighed(self, step: Step[State], games: int) -> list[Weighed]:
        game, seating = step.state.game, self._referee.seating
        return [
            Weighed(
                answer_for(seating, game, option.answer),
                Chances(option.chances.wins, option.chances.games),
                option.loss,
                option.chances.turns.mean if option.chances.turns else None,
            )
            for option in self._adviser.options(game, _SECONDS, games)
        ]

    def _by_chain(self, game: Game) -> tuple[list[float], int | None]:
        """The chain knows the positions between turns. Others are a mean over what comes next."""
        if game.question == OVER:
            return [float(seat == game.seat) for seat in range(game.players)], None
        if not (game.run or is_within_roll(game)):
            return self._analysis.chances_in(game)
        track, wins, games = self._referee.seating.track, [0.0] * game.players, None
        for outcome in answers_to(track, game):
            apply(track, after := duplicate(game), outcome)
            share, (then, played) = chance_of(track, game, outcome), self._by_chain(after)
            wins = [win + share * more for win, more in zip(wins, then, strict=True)]
            games = games or played
        return wins, games
