"""Players at a board, ready for one game to watch or for thousands."""

from collections.abc import Sequence
from copy import deepcopy

from ...engine.luck import Luck, engine_seed
from ...lazy import lazy
from ..board import RaceBoard
from ..rules.game import Game, Placing, begin_turn, new_game
from ..rules.placing import placed
from ..rules.roll import Rules
from ..rules.track import Track, track_of
from ..solve.best.puzzle import Puzzle
from ..solve.best.solution import Lookup
from ..solve.chain import RaceChain
from .deadlocks import Traps, state_of, traps_of_pawns, traps_of_token
from .evaluation import Evaluation
from .learning import evaluation_for
from .playout import Series
from .styles import BEST, EXPERT, FAMILY, NO_LOOKUP, STYLES, seated, styles_for

CAP = 100_000  # moves for each pawn: rolls, missed turns, quizzes and event cards
_PRACTICE_SEED = -1  # which no user can give, so the expert never meets the dice that it learned on


class Seating:
    """What the engine needs, each part made when it is first used. `chain` saves building one."""

    def __init__(
        self,
        board: RaceBoard,
        players: int,
        styles: Sequence[str] | None = None,
        chain: RaceChain | None = None,
    ) -> None:
        self.board, self.players, self._chain = board, players, chain
        self.styles = styles_for(players, styles)

    @lazy
    def chain(self) -> RaceChain:
        return self._chain or RaceChain(self.board)

    @lazy
    def rules(self) -> Rules:
        return self._chain.rules if self._chain else Rules(self.board)

    @lazy
    def track(self) -> Track:
        return track_of(self.rules, self.players)

    @lazy
    def traps(self) -> Traps:
        if self.board.has_choices:
            return traps_of_pawns(self.board, self.track)
        return traps_of_token(self.chain, self.players)

    @lazy
    def puzzle(self) -> Puzzle:
        return Puzzle(self.board, self.players)

    @lazy
    def lookup(self) -> Lookup:
        """For the style `best`, which solves the game if it must."""
        return self.puzzle.solve().lookup if BEST in self._ways_to_choose else NO_LOOKUP

    @lazy
    def evaluation(self) -> Evaluation:
        """For the style `expert`, which learns the board if it must."""

        def practice(known: Evaluation) -> Series:
            opening = self.game(placed(self.board, self.players, None))
            return self._series(opening, _PRACTICE_SEED, 0, known)

        is_needed = EXPERT in self._ways_to_choose
        return evaluation_for(self.puzzle, self.traps, practice) if is_needed else Evaluation()

    @lazy
    def _ways_to_choose(self) -> list[int]:
        """By seat. The expert plays perfectly where that takes no longer than learning would."""
        if not self.board.has_choices:
            return [FAMILY] * self.players
        is_solved = "expert" in self.styles and self.puzzle.is_quick and self.puzzle.at_hand()
        return [BEST if is_solved and name == "expert" else STYLES[name] for name in self.styles]

    @property
    def tokens_meet(self) -> bool:
        return self.players > 1 and self.board.tokens_meet

    def game(self, placing: Placing, first: int = 0, is_recording: bool = False) -> Game:
        return new_game(self.track, placing, first, is_recording)

    def game_in(self, states: Sequence[int]) -> Game:
        """With each seat's token in a state of the chain, between turns."""
        table, listed = self.chain.states, list(states)
        game = self.game(table.square_of[listed, None].tolist())
        for seat, state in zip(game.seats, listed, strict=True):
            seat.is_held = bool(table.held[state])
            seat.waits = 0 if seat.is_held else int(table.owed[state])
        begin_turn(self.track, game)
        return game

    def states_in(self, game: Game) -> list[int]:
        """The state of the chain of each token between turns, from the mover on."""
        seats = [(game.seat + place) % self.players for place in range(self.players)]
        return [state_of(self.traps, game, seat, 0) for seat in seats]

    def series(self, opening: Game, seed: int, seats_playing_on: int = 0) -> Series:
        return self._series(opening, seed, seats_playing_on, self.evaluation)

    def _series(self, opening: Game, seed: int, seats_playing_on: int, known: Evaluation) -> Series:
        answers_a_roll = 2 if self.board.has_choices else 1  # the throw, and which move
        if self.board.dice_to_choose:
            answers_a_roll += 1
        return Series(
            opening=opening,
            game=deepcopy(opening),
            spare=deepcopy(opening),
            luck=Luck(),
            players=seated(self.track, opening, self._ways_to_choose, known),
            seed=engine_seed(seed),
            most_answers=CAP * self.players * self.board.pawns * answers_a_roll,
            seats_playing_on=seats_playing_on,
            visits=[0] * (self.board.squares + 1),
        )
