"""The open question's controls: one big button, the faces of real dice, and the other answers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QToolButton, QWidget

from core.playing.prompt import Option, Prompt
from core.words import listed
from gui.board.pieces import paint_dice
from gui.kit import theme
from gui.kit.commands import Command, pop_up
from gui.kit.paint import smooth
from gui.kit.theme import GAP, SEATS, ink_on
from gui.kit.typed import ENTER
from gui.kit.widgets import Number, button, column, holding, label, literal, row
from gui.model.chances import Hint
from gui.model.turn import Turn

_MOST_FACES = 8  # as buttons; any more are typed
_MOST_BUTTONS = 4  # any more answers go in a menu
_BIG = QSize(140, 44)
_FACE = 32


class Asker(QWidget):
    """It keeps its size, whatever is asked. `give` takes an option and any amount typed."""

    def __init__(
        self,
        give: Callable[[Option, float], object],
        throw: Callable[[Sequence[int]], object],
        release_focus: Callable[[], object],
    ) -> None:
        super().__init__()
        self._give, self._throw, self._release_focus = give, throw, release_focus
        self._turn = Turn(Prompt(""), lambda: None)
        self._shown: object = None
        self._picked: list[int] = []
        self._acts: list[Callable[[], object]] = []
        self.big = button("", self.press, primary=True)
        self.big.setObjectName("big")
        self.big.setMinimumSize(_BIG)
        self._faces = [_Face(partial(self._pick_face, place)) for place in range(_MOST_FACES)]
        self._about = label(role="small")
        self.typed = Number("The real throw", -100_000, 100_000)
        self.amount = Number("Amount", 0, 0, decimals=2, step=10)
        for field in (self.typed, self.amount):
            field.setFixedWidth(110)
        self.typed.lineEdit().returnPressed.connect(self._pick_typed)
        self.amount.installEventFilter(self)
        self._buttons = [
            button("", partial(self._act, place)) for place in range(_MOST_BUTTONS + 1)
        ]
        fields = holding(row(*self._faces, self.typed, self.amount, None, gap=2))
        fields.setFixedHeight(_FACE)
        answers = holding(row(*self._buttons, None, gap=4))
        answers.setFixedHeight(30)
        answers.setMinimumWidth(1)
        self.setLayout(column(row(self.big, column(self._about, fields, gap=0)), answers, gap=GAP))

    def present(self, turn: Turn, hint: Hint | None, asked: object) -> None:
        """`asked` tells one question from the next, though they may look alike."""
        self._turn, prompt = turn, turn.prompt
        is_new = (asked, prompt) != self._shown
        if is_new:
            if self.isAncestorOf(self.focusWidget()) and not self.big.hasFocus():
                self._release_focus()
            self._shown, self._picked = (asked, prompt), []
            self._show_fields(prompt)
        self._show_big(turn, hint)
        self._show_answers(turn, hint)
        if is_new and prompt.amount and self.isVisible():
            self.amount.setFocus()
            self.amount.selectAll()

    def press(self) -> None:
        if usual := self._turn.prompt.usual:
            self._choose(usual)
        else:
            self._turn.press()

    def list_cards(self) -> None:
        """After real dice, the cards are listed at once, which spares a click."""
        options = self._turn.prompt.others
        if options and all(option.menu for option in options):
            self._act(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While an amount is typed, the keys that are no part of one still answer."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() not in (*ENTER, Qt.Key.Key_Space):
            return event.text().isalpha() and self.take_key(event)
        if self._turn.prompt.usual:
            self.press()
        elif self.amount.take_typed():
            self._buttons[0].setFocus()
        return True

    def take_key(self, event: QKeyEvent) -> bool:
        """A digit is a face of real dice, and a letter the answer that begins with it."""
        key, dice = event.text().lower(), self._turn.prompt.dice
        if event.key() == Qt.Key.Key_Backspace and self._picked:
            self._picked.pop()
            self._show_picked()
        elif dice and self.typed.isVisible() and key and key in "-0123456789":
            self.typed.setFocus()
            self.typed.lineEdit().selectAll()
            self.typed.lineEdit().insert(key)
        elif dice and key.isdecimal():
            self._pick(int(key))
        else:
            buttons = [each for each in (*self._buttons, self.big) if each.isVisible()]
            fitting = [each for each in buttons if key.isalpha() and each.text()[:1].lower() == key]
            if len(fitting) == 1:
                fitting[0].click()
            elif fitting:  # the letter goes from one to the next, and Space chooses
                focused = [each.hasFocus() for each in fitting]
                fitting[(focused.index(True) + 1) % len(fitting) if any(focused) else 0].setFocus()
            return bool(fitting)
        return True

    def _show_big(self, turn: Turn, hint: Hint | None) -> None:
        usual = turn.prompt.usual
        words = _labelled(usual, hint) if usual else turn.prompt.leave_it
        self.big.setText(literal(words))
        self.big.setVisible(bool(words))
        sheet = ""
        if turn.seat is not None:
            ground = QColor(SEATS[turn.seat])
            sheet = f"background: {ground.name()}; color: {ink_on(ground).name()};"
            sheet = f"#big {{ {sheet} }} #big:!focus {{ border-color: {ground.name()}; }}"
        if sheet != self.big.styleSheet():
            self.big.setStyleSheet(sheet)

    def _show_fields(self, prompt: Prompt) -> None:
        faces = prompt.dice.faces if prompt.dice else ()
        has_buttons = len(faces) <= _MOST_FACES
        for place, face in enumerate(self._faces):
            face.setVisible(has_buttons and place < len(faces))
            face.show_face(faces[place] if place < len(faces) else 0)
        self.typed.setVisible(any(not 0 <= face <= 9 for face in faces) or not has_buttons)
        self.typed.setFixedWidth(60 if has_buttons else 110)
        self.amount.setVisible(prompt.amount is not None)
        if amount := prompt.amount:
            self.amount.setAccessibleName(amount.name)
            self.amount.show_currency(amount.currency)
            self.amount.setMaximum(amount.most)
            self.amount.show_value(amount.usual)
        self._show_picked()

    def _show_picked(self) -> None:
        prompt = self._turn.prompt
        words = prompt.amount.name if prompt.amount else ""
        if dice := prompt.dice:
            thing = "total" if dice.are_totals and len(dice.faces) != 6 else "die"
            words = "Or enter the real dice" if dice.count > 1 else f"Or enter the real {thing}"
            words = f"{listed(self._picked)} and…" if self._picked else words
        self._about.setText(words or " ")

    def _show_answers(self, turn: Turn, hint: Hint | None) -> None:
        options = turn.prompt.others
        loose = [option for option in options if not option.menu]
        groups: dict[str, list[Option]] = {}
        for option in options:
            is_crowded = len(loose) > _MOST_BUTTONS and option in loose[_MOST_BUTTONS - 1 :]
            if menu := "More" if is_crowded else option.menu:
                groups.setdefault(menu, []).append(option)
        listed_options = [option for group in groups.values() for option in group]
        answers: list[tuple[str, Callable[[], object]]] = [
            (_labelled(option, hint), partial(self._choose, option))
            for option in loose
            if option not in listed_options
        ]
        for menu, group in groups.items():
            answers.append((f"{menu}…", partial(self._pop_up, len(answers), group, hint)))
        answers += turn.commands
        self._acts = [act for _, act in answers]
        for place, each in enumerate(self._buttons):
            each.setVisible(place < len(answers))
            each.setText(literal(answers[place][0]) if place < len(answers) else "")
            each.setToolTip(each.text())

    def _pop_up(self, place: int, options: Sequence[Option], hint: Hint | None) -> None:
        under: QPushButton = self._buttons[place]
        commands = [Command(literal(_labelled(o, hint)), partial(self._choose, o)) for o in options]
        pop_up(self, under.mapToGlobal(under.rect().bottomLeft()), commands)

    def _act(self, place: int) -> None:
        self._acts[place]()

    def _choose(self, option: Option) -> None:
        if option in self._turn.prompt.options and (
            option.needs != "amount" or self.amount.take_typed()
        ):
            self._give(option, self.amount.number())

    def _pick_face(self, place: int) -> None:
        if dice := self._turn.prompt.dice:
            self._pick(dice.faces[place])

    def _pick_typed(self) -> None:
        if self.typed.take_typed():
            self.typed.selectAll()
            self._pick(self.typed.whole())

    def _pick(self, face: int) -> None:
        if not (dice := self._turn.prompt.dice):
            return
        self._picked.append(face)
        if len(self._picked) == dice.count or face not in dice.faces:
            picked, self._picked = self._picked, []
            self._throw(picked)
        self._show_picked()


class _Face(QToolButton):
    def __init__(self, act: Callable[[], object]) -> None:
        super().__init__()
        self._face = 0
        self.setFixedSize(_FACE, _FACE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: act())

    def show_face(self, face: int) -> None:
        self._face = face
        self.setText(str(face))
        self.setAccessibleName(f"A real {face}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        is_lit = self.hasFocus() or self.underMouse()
        with QPainter(self) as painter:
            smooth(painter)
            edge = theme.current().colour("accent" if is_lit else "faint")
            paint_dice(painter, QRectF(self.rect()), [self._face], edge)


def _labelled(option: Option, hint: Hint | None) -> str:
    chance = hint.label(option.answer) if hint else ""
    return f"{option.words}: {chance}" if chance else option.words
