"""The state of the window for a Monopoly board."""

import secrets
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from core.monopoly.advice.best_plan import GAMES
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard, edits
from core.monopoly.board.parts import Position
from core.monopoly.board.positions import with_position, with_turn
from core.monopoly.playing.one_token import TokenStory, watch_token
from core.monopoly.playing.watching import present_position
from core.monopoly.simulation.series import Terms
from core.monopoly.text.story import GameStory
from core.playing.game import PlayedGame
from core.story import Story
from core.words import count
from gui.model.document import Document
from gui.model.jobs import Jobs
from gui.model.live import Feed, Question
from gui.model.model import REVIEW, THIS_GAME, Model
from gui.model.overlay import NamedFigures, Overlay
from gui.model.playback import Playback
from gui.monopoly.figures import overlays, samples
from gui.monopoly.figures.rents import USUAL
from gui.monopoly.kind import FIGURES
from gui.monopoly.model.host import MonopolyHost
from gui.monopoly.model.my_game import MyGame

MY_GAME, ONE_TOKEN = "My game", "One token"

_TERMS = Terms(("expert",), seed=1)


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
    play_pages = (THIS_GAME, REVIEW, ONE_TOKEN)
    page_overlays = {"Landing": "landing", ONE_TOKEN: "played"}  # noqa: RUF012

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__(document, jobs, MonopolyAnalysis, MonopolyHost(_TERMS))
        self.basis = USUAL
        self.budget = self.board.rules.starting_cash
        self.my_game = MyGame(self)
        self.terms, self.games = _TERMS, GAMES
        self.readiness = Terms.readiness  # of the family that plays the games of House rules
        self.timed = True  # whether their lengths are in time or in rounds
        self.token, self.token_seed = Playback(self), secrets.randbelow(10_000)
        self._no_playback = Playback(self)
        self.token.changed.connect(self.refresh)
        self.token.moved.connect(self.moved)
        self.live.add(Feed(self._ask_token, lambda story: self.token.show(story, 0)))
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
        if self.pawns_placed:
            return self.my_game.position
        story = self.playback.story
        return story.positions[self.playback.done] if isinstance(story, GameStory) else None

    @property
    def playback(self) -> Playback:
        """My game has pawns of its own, and other pages show a game only once it has begun."""
        if self.page == ONE_TOKEN:
            return self.token
        game = self.play.game
        is_shown = self.is_on_play or (game and game.has_begun and not self.pawns_placed)
        return self.play.playback if is_shown else self._no_playback

    @property
    def is_at_table(self) -> bool:
        return self.page in (THIS_GAME, REVIEW)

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
        super().open(page)
        if page != ONE_TOKEN:
            self.token.pause()
        self.selected.emit()

    def press(self) -> None:
        if self.page != ONE_TOKEN:
            super().press()
            return
        if self.token.over:
            self.token.seek(0)
        self.token.toggle()

    def new_game(self, seed: int | None = None) -> None:
        if self.page == ONE_TOKEN:
            self.token_seed = secrets.randbelow(10_000) if seed is None else seed
            self.refresh()
        else:
            self.play.new_game(seed)

    def next_to_roll(self, game: PlayedGame) -> int:
        return present_position(game).turn

    def give_turn(self, seat: int) -> None:
        self.document.edit("Change whose turn it is", partial(with_turn, seat=seat))

    def whole_story(self) -> Callable[[], Story]:
        return self._ask_token() or super().whole_story()

    def starts(self) -> tuple[int, ...]:
        players = self.my_game.position.players if self.pawns_placed else ()
        return tuple(player.square for player in players)

    def play_by(self, terms: Terms, games: int) -> None:
        self.terms, self.games = terms, games
        self.play.use(MonopolyHost(terms))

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
        story = self.token.story
        if name == "played" and isinstance(story, TokenStory):
            return Question(samples.played_overlay, self.board, story, self.token.done)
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

    def close(self) -> None:
        super().close()
        self.token.pause()

    def _on_edited(self) -> None:
        self.my_game.catch_up()
        super()._on_edited()

    def _ask_token(self) -> Question[TokenStory] | None:
        board = replace(self.board, position=None, name="", notes="")
        return Question(watch_token, board, self.token_seed) if self.page == ONE_TOKEN else None
