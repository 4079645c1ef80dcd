"""This game: the seats, the open question, each player's chance, and the log."""

from collections.abc import Sequence
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.playing.prompt import Answer, Option
from core.playing.referee import Step
from core.playing.review import Judge, roll_bounds
from gui.kit.widgets import Choice, Number, column, flat_button, holding, row
from gui.model.chances import Point, chances_figure, followed
from gui.model.figure import Figure, Headline
from gui.model.live import Feed, Question
from gui.model.model import THIS_GAME, Model
from gui.workspace.panel import Panel
from gui.workspace.play.asker import Asker
from gui.workspace.play.log import Log
from gui.workspace.play.seats import Seats

M = TypeVar("M", bound=Model[Any, Any])

_ONE_LINE = 60  # characters
_LEARNING = "The computer is still learning this board, and plays as a family does until then."


class SplitPanel(Panel[M]):
    """A figure over a list, with a bar between them that can be dragged."""

    def put_under_figure(self, widget: QWidget, height: int) -> None:
        self.split = QSplitter(Qt.Orientation.Vertical, handleWidth=5)
        self.split.setObjectName("split")
        self.pane.setMinimumHeight(120)
        self.split.addWidget(self.pane)
        self.split.addWidget(widget)
        self.split.setCollapsible(1, False)
        self.split.setStretchFactor(0, 2)
        self.split.setStretchFactor(1, 1)
        self.split.setSizes([380 - height, height])
        self.body.addWidget(self.split, 1)


class TablePanel(SplitPanel[M]):
    title = THIS_GAME
    hint = "Space rolls. Type real dice, or an answer's first letter. Drag a pawn to correct it."

    def __init__(self, model: M) -> None:
        super().__init__(model)
        self.play = play = model.play
        self.asker = Asker(self._give, self._throw, model.board_wanted.emit)
        self.take_back = flat_button("Take back", play.take_back)
        self.hints = flat_button("Hint", model.toggle_hints)
        self.show_seats = flat_button("Seats", model.refresh)
        for switch in (self.hints, self.show_seats):
            switch.setCheckable(True)
        self.seats = Seats(model, model.board_wanted.emit)
        self.first: Choice = Choice(
            "Who rolls next", {}, lambda: model.give_turn(self.first.value())
        )
        self.seed: Number = Number(
            "Seed", 0, 999_999_999, 0, lambda: play.new_game(self.seed.whole())
        )
        self.seed.setToolTip("The same seed replays the same game")
        self._seeding = holding(row("Seed", self.seed))
        self._setting_up = holding(column(self.seats, row(self.first, None, self._seeding), gap=4))
        new_game = flat_button("New game", play.new_game)
        tools = row(self.take_back, self.hints, None, self.show_seats, new_game, gap=2)
        self.add_controls(self.asker, tools, self._setting_up)
        self.log = Log(lambda: play.playback)
        self.put_under_figure(self.log, 90)
        self._has_begun: bool | None = None
        self._problem = ""
        following = Feed(self._ask_chances, self._take_chances, self._lack_chances)
        model.live.add(following, "Working out the chances")
        model.live.add(Feed(self._ask_judge, self._take_judge), "Solving every position")
        model.live.add(Feed(self._ask_warm_up, lambda _: model.refresh()), "Learning the board")

    @property
    def follows_chances(self) -> bool:
        return True

    def compose(self, option: Option) -> Answer | None:
        """An answer that needs a dialog."""
        raise NotImplementedError

    def sync(self) -> None:
        model, play, game = self.model, self.play, self.play.game
        play.prepare()
        self.asker.present(model.turn, model.hint, game and game.now)
        self.log.sync()
        self.log.setVisible(play.playback.length > 0)
        if game and game.has_begun != self._has_begun:
            self._has_begun = game.has_begun
            self.show_seats.setChecked(not game.has_begun)
        if not self.show_seats.isChecked() and self._setting_up.isAncestorOf(self.focusWidget()):
            model.board_wanted.emit()
        self._setting_up.setVisible(self.show_seats.isChecked())
        self.take_back.setEnabled(bool(game and game.has_begun))
        self.hints.setChecked(model.gives_hints)
        self.hints.setVisible(play.has_people and play.has_choices)
        self._seeding.setHidden(play.has_people)
        self.seats.sync()
        self.seed.show_value(play.seed)
        if game:
            self.first.offer({n: f"{name} rolls next" for n, name in enumerate(game.referee.names)})
            self.first.choose(model.next_to_roll(game))

    def says(self) -> Headline:
        """Two lines of room: a long text takes the lower, which wraps."""
        prompt, hint, problem = self.model.turn.prompt, self.model.hint, self.play.problem
        advice = hint.words if hint else "Working out a hint…" if self.model.awaits_hint else ""
        last = advice or problem or (_LEARNING if self._is_hurried else "")
        chief, _, rest = prompt.detail.partition("\n")
        if len(prompt.detail) <= _ONE_LINE:
            return Headline(prompt.words, f"{chief} {rest}".strip(), last)
        if len(chief) > _ONE_LINE:
            return Headline(prompt.words, last, f"{chief} {rest}".strip())
        return Headline(prompt.words, chief, f"{rest} {last}".strip())

    def take_key(self, event: QKeyEvent) -> bool:
        return self.asker.take_key(event)

    def question(self) -> Question[Figure] | None:
        game, judge = self.play.game, self.play.judge
        if not (game and judge):
            return None
        known = ((rolls, judge.known.get(step)) for rolls, step in enumerate(self._steps_shown()))
        points: list[Point] = [(rolls, chances) for rolls, chances in known if chances]
        if self._problem or not points:
            return Question(self.no_figure, self._problem or "Working out the chances…")
        return Question(chances_figure, game.referee.names, points)

    def _steps_shown(self) -> tuple[Step[Any], ...]:
        """The one before each roll that has been shown, and the last."""
        if not (game := self.play.game):
            return ()
        return tuple(game.steps[index] for index in roll_bounds(game.up_to(self.play.shown_step)))

    def _ask_chances(self) -> Question[None] | None:
        judge, is_wanted = self.play.judge, self.is_open and self.follows_chances
        return Question(followed, judge, self._steps_shown()) if judge and is_wanted else None

    def _take_chances(self, _: None) -> None:
        self._problem = ""
        self.model.refresh()

    def _lack_chances(self, reason: str) -> None:
        self._problem = reason
        self.model.refresh()

    def _ask_warm_up(self) -> Question[None] | None:
        game = self.play.game
        return Question(game.referee.warm_up) if game and self._is_hurried else None

    @property
    def _is_hurried(self) -> bool:
        game = self.play.game
        return bool(game and game.has_people and game.referee.is_cold)

    def _ask_judge(self) -> Question[Judge] | None:
        game, judge = self.play.game, self.play.judge
        is_wanted = self.is_open and game and game.has_begun and self.follows_chances
        return Question(judge.prepare) if judge and is_wanted and judge.has_better else None

    def _take_judge(self, judge: Judge) -> None:
        if self.play.judge and self.play.judge.better is judge:
            self.play.judge = judge
            self.model.refresh()

    def _give(self, option: Option, amount: float) -> None:
        answer: Answer | None = option.answer
        if option.needs == "amount":
            answer = {**option.answer, "amount": amount}
        elif option.needs:
            answer = self.compose(option)
        if answer:
            self.play.answer(answer, option.menu or option.words.removesuffix("…"))

    def _throw(self, faces: Sequence[int]) -> None:
        if self.model.turn.prompt.dice:
            self.play.throw(faces)
            if (game := self.play.game) and game.now.asking == "chance":
                self.asker.list_cards()
