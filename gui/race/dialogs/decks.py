"""The two kinds of deck, each edited as a table with a row for each kind of card."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLineEdit, QScrollArea, QWidget

from core.errors import BoardError
from core.race.board import MAX_CARDS, MAX_SQUARES, Card, EventCard, RaceBoard
from core.race.text.describe import card_words
from core.words import count
from gui.kit.dialog import Dialog
from gui.kit.drafts import DialogDraft
from gui.kit.icons import qicon, swatch
from gui.kit.widgets import (
    Choice,
    Number,
    button,
    column,
    flat_button,
    holding,
    label,
    row,
    run_dialog,
)
from gui.model.document import Document, refusal
from gui.model.model import Model

AnyCard = Card | EventCard

_WIDTHS = {"Cards": 72, "What it does": 170, "Number": 84}
_MOVES = {"forward": "Forward", "back": "Back", "to": "Go to square"}
_EVENTS = _MOVES | {"miss": "Miss turns", "again": "Go again", "nothing": "Nothing"}


class _Entry(NamedTuple):
    """What the fields of a row hold, which need not make a valid card yet."""

    copies: int = 1
    kind: str = "forward"
    amount: int = 1
    text: str = ""


def edit_deck(
    document: Document, parent: QWidget, key: str, entries: Sequence[_Entry] | None = None
) -> None:
    assert isinstance(document.board, RaceBoard)
    dialog = DeckDialog(parent, document.board, key, entries)
    if run_dialog(dialog):
        step = "Change the event cards" if key == "events" else "Change the cards"
        document.edit(step, lambda _: dialog.board)


def reopen(model: Model[Any, Any], parent: QWidget, state: dict[str, Any]) -> None:
    edit_deck(model.document, parent, state["key"], [_Entry(*each) for each in state["rows"]])


class DeckDialog(Dialog):
    """`key` is "cards" or "events". The edited board is `board`; nothing changes until Apply."""

    def __init__(
        self, parent: QWidget, board: RaceBoard, key: str, entries: Sequence[_Entry] | None = None
    ) -> None:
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
        self._unchanged = [_entry_for(card) for card in getattr(board, key)] or [_Entry()]
        for entry in self._unchanged if entries is None else entries:
            self._add(entry)
        self._check()

    def unsaved_work(self) -> DialogDraft | None:
        entries = [each.entry() for each in self._rows]
        if entries == self._unchanged:
            return None
        return DialogDraft("deck", "your changes to the cards", {"key": self._key, "rows": entries})

    def _add(self, entry: _Entry) -> "_Row":
        kinds, card_type = _EVENTS, EventCard if self._key == "events" else Card
        if card_type is Card:
            kinds = {colour: f"Next {colour}" for colour in self._colours} | _MOVES
        added: _Row = _Row(card_type, entry, kinds, self._check, lambda: self._remove(added))
        self._rows.append(added)
        self._table.insertWidget(len(self._rows) - 1, added)
        return added

    def _add_another(self) -> None:
        added = self._add(_Entry())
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
        card_type: type[AnyCard],
        entry: _Entry,
        kinds: Mapping[str, str],
        changed: Callable[[], None],
        remove: Callable[[], None],
    ) -> None:
        super().__init__()
        self._type, self._changed = card_type, changed
        self.count = Number("Cards", 1, MAX_CARDS, entry.copies, changed)
        self.kind = Choice("What it does", kinds, self._show)
        for index, name in enumerate(kinds):
            if name not in _EVENTS:
                self.kind.setItemIcon(index, swatch(name))
        self.kind.choose(entry.kind)
        self.amount = Number("Number", 0, MAX_SQUARES, entry.amount, self._show)
        self.text = QLineEdit(entry.text, maxLength=2**24)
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

    def entry(self) -> _Entry:
        return _Entry(self.count.whole(), self.kind.value(), self.amount.whole(), self.text.text())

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


def _entry_for(card: AnyCard) -> _Entry:
    return _Entry(card.count, *_kind_and_amount(card), card.text)


def _kind_and_amount(card: AnyCard) -> tuple[str, int]:
    if card.move is not None:
        return "back" if card.move < 0 else "forward", abs(card.move)
    if card.to is not None:
        return "to", card.to
    if isinstance(card, Card):
        return str(card.colour).lower(), card.steps
    return ("miss", card.miss) if card.miss else ("again" if card.again else "nothing", 1)
