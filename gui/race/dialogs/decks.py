"""The two kinds of deck, each edited as a table with a row for each kind of card."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from core.errors import BoardError
from core.race.board import MAX_CARDS, MAX_SQUARES, Card, EventCard, RaceBoard
from core.race.text.describe import card_words
from core.words import count
from gui.kit.dialog import Dialog
from gui.kit.icons import qicon, swatch
from gui.kit.widgets import Choice, Number, button, column, flat_button, holding, label, row
from gui.model.document import refusal

AnyCard = Card | EventCard

_WIDTHS = {"Cards": 72, "What it does": 170, "Number": 84}
_MOVES = {"forward": "Forward", "back": "Back", "to": "Go to square"}
_EVENTS = _MOVES | {"miss": "Miss turns", "again": "Go again", "nothing": "Nothing"}


class DeckDialog(Dialog):
    """`key` is "cards" or "events". The edited board is `board`; nothing changes until Apply."""

    def __init__(self, parent: QWidget, board: RaceBoard, key: str) -> None:
        super().__init__(parent, "Event cards" if key == "events" else "The deck", "Apply")
        self._before = self.board = board
        self._key, self._rows = key, list[_Row]()
        painted = dict.fromkeys(map(board.colour_of, range(1, board.squares + 1)))
        self._colours = [] if key == "events" else [colour for colour in painted if colour]
        self._table = column(None, gap=4)
        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(holding(self._table))
        self._scroller.setMinimumSize(640, 350)
        headings = {name: label(name, "muted") for name in (*_WIDTHS, "Words on the card")}
        for name, width in _WIDTHS.items():
            headings[name].setFixedWidth(width)
        add = row(button("Add a card", self._add_another), None)
        table = column(row(*headings.values()), self._scroller, add, gap=6)
        self.body.insertLayout(0, table, 100)
        self.news.setMinimumHeight(36)
        for card in getattr(board, key):
            self._add(card)
        if not self._rows:
            self._add_another()
        self._check()

    def _add(self, card: AnyCard) -> "_Row":
        kinds = _EVENTS
        if isinstance(card, Card):
            kinds = {colour: f"Next {colour}" for colour in self._colours} | _MOVES
        added: _Row = _Row(card, kinds, self._check, lambda: self._remove(added))
        self._rows.append(added)
        self._table.insertWidget(len(self._rows) - 1, added)
        return added

    def _add_another(self) -> None:
        added = self._add(EventCard(move=1) if self._key == "events" else Card(move=1))
        added.kind.setFocus()
        QTimer.singleShot(0, added, lambda: self._scroller.ensureWidgetVisible(added))
        self._check()

    def _remove(self, gone: "_Row") -> None:
        self._rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self._check()

    def _check(self) -> None:
        try:
            deck = tuple(each.card() for each in self._rows)
            self.board = replace(self._before, **{self._key: deck})
        except BoardError as error:
            self.say(refusal(error), allow=False)
            return
        if not deck:
            self.say("With no cards, a die is rolled." if self._key == "cards" else "No cards.")
            return
        size = count(sum(card.count for card in deck), "card")
        self.say(f"{size}. The figures take every card to be drawn from the full deck.")


class _Row(QWidget):
    def __init__(
        self,
        card: AnyCard,
        kinds: Mapping[str, str],
        changed: Callable[[], None],
        remove: Callable[[], None],
    ) -> None:
        super().__init__()
        self._type, self._changed = type(card), changed
        kind, amount = _kind_of(card)
        self.count = Number("Cards", 1, MAX_CARDS, card.count, changed)
        self.kind = Choice("What it does", kinds, self._show)
        for index, name in enumerate(kinds):
            if name not in _EVENTS:
                self.kind.setItemIcon(index, swatch(name))
        self.kind.choose(kind)
        self.amount = Number("Number", 0, MAX_SQUARES, amount, self._show)
        self.text = QLineEdit(card.text, maxLength=2**24)
        self.text.setAccessibleName("Words on the card")
        self.text.setCursorPosition(0)
        self.text.textEdited.connect(changed)
        for field in (self.count, self.amount):
            field.setKeyboardTracking(True)
        for each, width in zip((self.count, self.kind, self.amount), _WIDTHS.values(), strict=True):
            each.setFixedWidth(width)
        bin_ = flat_button("Remove this card", remove)
        bin_.setIcon(qicon("erase"))
        bin_.setToolTip(bin_.text())
        self.setLayout(row(self.count, self.kind, self.amount, self.text, bin_))
        policy = self.amount.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.amount.setSizePolicy(policy)
        self._describe()

    def card(self) -> AnyCard:
        kind, amount = self.kind.value(), self.amount.whole()
        effects: dict[str, dict[str, Any]] = {
            "forward": {"move": amount},
            "back": {"move": -amount},
            "to": {"to": amount},
            "miss": {"miss": amount},
            "again": {"again": True},
            "nothing": {},
        }
        effect = effects.get(kind, {"colour": kind, "steps": amount})
        return self._type(count=self.count.whole(), text=self.text.text(), **effect)

    def _show(self) -> None:
        self._describe()
        self._changed()

    def _describe(self) -> None:
        kind = self.kind.value()
        self.amount.setHidden(kind in ("again", "nothing"))
        suffix = "" if kind in _EVENTS else " ×"
        if suffix != self.amount.suffix():  # setting it rewrites what is being typed
            self.amount.setSuffix(suffix)
        try:
            self.text.setPlaceholderText(card_words(replace(self.card(), text="")))
        except BoardError:  # the dialog says why
            self.text.setPlaceholderText("")


def _kind_of(card: AnyCard) -> tuple[str, int]:
    if card.move is not None:
        return "back" if card.move < 0 else "forward", abs(card.move)
    if card.to is not None:
        return "to", card.to
    if isinstance(card, Card):
        return str(card.colour).lower(), card.steps
    return ("miss", card.miss) if card.miss else ("again" if card.again else "nothing", 1)
