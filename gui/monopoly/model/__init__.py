"""The state of the window for a Monopoly board."""

from collections.abc import Callable
from dataclasses import replace as changed
from functools import partial

from msgspec.structs import replace

from core.monopoly.advice.whole import GAMES
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard, edits
from core.monopoly.board.parts import Position
from core.monopoly.board.positions import with_position
from core.monopoly.play.series import Terms
from core.monopoly.text.story import GameStory, TokenStory, watch_game, watch_token
from core.story import Story
from core.words import count
from gui.model.document import Document
from gui.model.jobs import Jobs
from gui.model.live import Question
from gui.model.model import Model
from gui.model.overlay import NamedFigures, Overlay
from gui.monopoly.figures import overlays, samples
from gui.monopoly.figures.rents import USUAL
from gui.monopoly.kind import FIGURES
from gui.monopoly.model.my_game import MyGame

MY_GAME, THIS_GAME, ONE_TOKEN = "My game", "This game", "One token"


class MonopolyModel(Model[MonopolyBoard, MonopolyAnalysis]):
    overlay_names = {  # noqa: RUF012
        "landing": "Chance of landing",
        "rent": "Rent earned",
        "next": "Where next?",
        "played": "Landings of the one token",
    }
    paste_hint = (
        "To name squares, paste a column with a name for every street, deed or square. "
        "For fewer, click the first square and then paste."
    )
    page_overlays = {"Landing": "landing", ONE_TOKEN: "played"}  # noqa: RUF012

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs, MonopolyAnalysis)
        self.basis = USUAL
        self.budget = self.board.rules.starting_cash
        self.my_game = MyGame(self)
        self.terms, self.games = Terms(("expert",), seed=1), GAMES  # for all whole games
        self.timed = True  # whether their lengths are in time or in rounds
        self.from_position = True  # for the game that is watched, if there is a position
        self._one_token = False
        self.playback.changed.connect(self._follow_play)
        self._square: int | None = None

    @property
    def square(self) -> int | None:
        """The selected one."""
        return self._square if self._square in range(len(self.board.squares)) else None

    @property
    def seats(self) -> int:
        position = self.board.position
        return len(position.players) if position else self.board.players

    @property
    def pawns_placed(self) -> bool:
        return self.page == MY_GAME

    @property
    def shown_position(self) -> Position | None:
        """What the board shows of players and their deeds."""
        if isinstance(story := self.playback.story, GameStory):
            return story.positions[self.playback.done]
        return self.my_game.position if self.pawns_placed else None

    @property
    def next_turn(self) -> tuple[int, bool]:
        """The square that it starts from, and whether in jail."""
        if not self.pawns_placed:
            return self.square or 0, False
        player = self.my_game.position.players[self.my_game.seat]
        return player.square, player.in_jail

    def select(self, square: int | None) -> None:
        if square != self._square:
            self._square = square
            self.selected.emit()
            self.refresh()

    def open(self, page: str) -> None:
        """A game under way goes on behind other pages, but for those with pawns of their own."""
        watched = self._one_token
        if page in (MY_GAME, THIS_GAME, ONE_TOKEN):
            self._one_token = page == ONE_TOKEN
        begun = self.playback.done or self.playback.playing or page in (THIS_GAME, ONE_TOKEN)
        super().open(page)
        if page == MY_GAME or watched != self._one_token or not begun:
            self.playback.clear()
        self.selected.emit()

    def starts(self) -> tuple[int, ...]:
        players = self.my_game.position.players if self.pawns_placed else ()
        return tuple(player.square for player in players)

    def game_to_play(self, seed: int) -> Callable[[], Story]:
        board = self.board
        if self._one_token:
            return partial(watch_token, board, seed)
        if not self.from_position:
            board = replace(board, players=self.seats, position=None)
        return partial(watch_game, board, changed(self.terms, seed=seed))

    def play_from(self, position: bool) -> None:
        self.from_position = position
        self.playback.clear()

    def play_by(self, terms: Terms, games: int) -> None:
        self.terms, self.games = terms, games
        self.playback.clear()

    def take_moment(self) -> None:
        """Make the watched game, as it stands, the position of My game."""
        if position := self.shown_position:
            self.open(MY_GAME)
            self.document.edit("Take up a game", partial(with_position, position=position))
            self.my_game.choose(position.turn)

    def figures(self) -> NamedFigures:
        views = {name: partial(draw, basis=self.basis) for name, draw in FIGURES.items()}
        return views | {"budget": partial(views["budget"], budget=self.budget)}

    def overlay_question(self, name: str) -> Question[Overlay]:
        story = self.playback.story
        if name == "played" and isinstance(story, TokenStory):
            return Question(samples.played_overlay, self.board, story, self.playback.done)
        if name == "played":
            return Question(Overlay)
        if name == "next":
            basis = None if self.pawns_placed else self.basis  # My game has its own rents
            return Question(overlays.next_overlay, self.analysis, *self.next_turn, basis)
        tint = overlays.landing_overlay if name == "landing" else overlays.rent_overlay
        return Question(tint, self.analysis, self.basis)

    def paste(self, text: str) -> bool:
        """A column of names: for every street, deed or square, or from the selected square on."""
        names = text.strip("\r\n").splitlines()
        whole = edits.whole_set(self.board, len(names))
        if "\t" in text or text.lstrip().startswith("{") or (self.square is None and not whole):
            return False
        start = self.square or 0
        refusal = self.document.edit("Paste names", lambda b: edits.with_names(b, names, start))
        self.said.emit(refusal or f"Named {count(len(names), 'square')}.")
        return True

    def insert_square(self) -> None:
        after = len(self.board.squares) - 1 if self.square is None else self.square
        if not self.document.edit("Insert square", lambda board: edits.inserted(board, after)):
            self.select(after + 1)

    def remove_square(self) -> None:
        if (square := self.square) is None:
            self.said.emit("Click the square to remove first.")
        elif refusal := self.document.edit(
            "Remove square", lambda board: edits.removed(board, square)
        ):
            self.said_at.emit(square, refusal)

    def _on_edited(self) -> None:
        self.my_game.catch_up()
        super()._on_edited()

    def _follow_play(self) -> None:
        """My game is for setting up, so playing on from it leaves it."""
        if self.pawns_placed and self.playback.playing:
            self.from_position = True
            self.open(THIS_GAME)
