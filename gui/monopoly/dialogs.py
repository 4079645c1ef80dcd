"""Editing groups and decks. Each change is made at once, as its own undo step."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QListWidget, QListWidgetItem, QWidget

from core.monopoly import edits
from core.monopoly.board import MonopolyBoard
from core.monopoly.describe import card_words
from core.monopoly.pieces import (
    MAX_MONEY,
    Advance,
    AnyCard,
    Back,
    Cash,
    FromEach,
    JailFree,
    Nearest,
    Repairs,
    ToJail,
)
from core.words import sentence
from gui.kit.tabbing import TabbedDialog
from gui.kit.theme import MARGIN
from gui.kit.widgets import Choice, button, column, label, row, run_dialog
from gui.model.document import Document
from gui.monopoly.inspector import add_money
from gui.workspace.form import Bind, Form

_CARDS: dict[str, AnyCard] = {
    "Advance to a square": Advance(0),
    "Go to the nearest": Nearest("railroad"),
    "Go back": Back(3),
    "Go to jail": ToJail(),
    "Get out of jail": JailFree(),
    "Receive or pay": Cash(50),
    "From or to each player": FromEach(50),
    "Repairs": Repairs(25, 100),
}


class _ListDialog(TabbedDialog):
    """A list, beside the fields of its current item."""

    def __init__(self, parent: QWidget, title: str, document: Document) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.document = document
        self.items, self.form, self.refusal = (
            QListWidget(),
            Form(document),
            label(role="warning", wrap=True),
        )
        self.items.setAccessibleName(title)
        self.items.setMinimumSize(300, 330)
        self.form.setMinimumWidth(280)
        self.top = row()
        listing = column(
            self.top, self.items, row(button("Add", self.add), button("Remove", self.remove), None)
        )
        fields = column(
            self.form, self.refusal, None, row(None, button("Done", self.accept, primary=True))
        )
        self.setLayout(row(listing, fields, margin=MARGIN, gap=MARGIN))
        self.items.currentRowChanged.connect(self.form.sync)
        document.edited.connect(self.sync)

    @property
    def board(self) -> MonopolyBoard:
        assert isinstance(self.document.board, MonopolyBoard)
        return self.document.board

    @property
    def index(self) -> int:
        return self.items.currentRow()

    def entries(self) -> list[QListWidgetItem]:
        raise NotImplementedError

    def add(self) -> None:
        raise NotImplementedError

    def remove(self) -> None:
        raise NotImplementedError

    def edit(self, name: str, change: Callable[[Any], MonopolyBoard]) -> bool:
        self.refusal.setText(self.document.edit(name, change) or "")
        return not self.refusal.text()

    def sync(self) -> None:
        index = max(self.index, 0)
        with QSignalBlocker(self.items):
            self.items.clear()
            for entry in self.entries():
                self.items.addItem(entry)
            self.items.setCurrentRow(min(index, self.items.count() - 1))
        self.refusal.clear()
        self.form.sync()


class GroupsDialog(_ListDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, "Groups", document)
        name = Bind(
            lambda _: self.name,
            lambda b, new: edits.with_group(b, self.name, new, b.groups[self.name]),
            lambda b: b.groups,
        )
        self._colour = Bind(
            lambda b: b.groups[self.name],
            lambda b, new: edits.with_group(b, self.name, self.name, new),
            name.when,
        )
        self.form.text("Group name", name)
        self.form.text("Colour", self._colour, "#1fb25a")
        self.form.add("", button("Pick a colour…", self._pick), self._colour, lambda _: None)
        self.sync()

    @property
    def name(self) -> str:
        return list(self.board.groups)[self.index]

    def entries(self) -> list[QListWidgetItem]:
        entries = []
        for name, colour in self.board.groups.items():
            swatch = QPixmap(32, 32)
            swatch.fill(QColor(colour))
            entries.append(
                QListWidgetItem(QIcon(swatch), f"{name} ({len(self.board.members.get(name, ()))})")
            )
        return entries

    def add(self) -> None:
        name = edits.unused_name("New group", self.board.groups)
        self.edit("Add group", lambda board: edits.with_group(board, name, name, edits.NEW_COLOUR))
        self.items.setCurrentRow(self.items.count() - 1)

    def remove(self) -> None:
        if self.board.groups:
            self.edit("Remove group", lambda board: edits.without_group(board, self.name))

    def _pick(self) -> None:
        picker = QColorDialog(QColor(self._colour.get(self.board)), self)
        if run_dialog(picker):
            self.edit(
                "Change colour",
                lambda board: self._colour.put(board, picker.selectedColor().name()),
            )


class CardsDialog(_ListDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, "Cards", document)
        self.deck = Choice("Deck", {}, self.sync)
        for part in (
            self.deck,
            button("New deck", self._add_deck),
            button("Remove deck", self._remove_deck),
        ):
            self.top.addWidget(part)
        form = self.form
        name = Bind(
            lambda _: self.name,
            lambda b, new: edits.with_deck(b, self.name, new, self.cards),
            lambda b: b.decks,
        )
        card = Bind(
            lambda _: self.cards[self.index],
            lambda _, new: self._spliced(self.index, 1, new),
            name.when,
        )
        models = {type(model): model for model in _CARDS.values()}
        form.text("Deck name", name)
        form.choice(
            "Card",
            card.through(type, models.get),
            {type(model): words for words, model in _CARDS.items()},
        )
        form.choice(
            "To",
            card.part("to"),
            lambda b: {i: f"{i} {square.name}" for i, square in enumerate(b.squares)},
        )
        form.flag("Passing Go pays the salary", card.part("salary"))
        form.choice(
            "Nearest",
            card.part("kind"),
            {kind: kind.capitalize() for kind in ("street", "railroad", "utility")},
        )
        for words, key in (("Rent times", "rent_times"), ("A roll times", "dice_times")):
            times = card.part(key).through(lambda value: value or 0, lambda value: value or None)
            form.number(words, times, 0, MAX_MONEY, decimals=2)
        form.number("Steps", card.part("steps"), 1, 1_000_000)
        add_money(form, "Amount", card.part("amount"), low=-MAX_MONEY)
        add_money(form, "Each house", card.part("house"))
        add_money(form, "Each hotel", card.part("hotel"))
        self.sync()

    @property
    def name(self) -> str:
        return list(self.board.decks)[self.deck.value()]  # type: ignore[no-any-return]

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return self.board.decks[self.name] if self.board.decks else ()

    def sync(self) -> None:
        self.deck.offer(dict(enumerate(self.board.decks)))
        super().sync()

    def entries(self) -> list[QListWidgetItem]:
        return [
            QListWidgetItem(f"{n}.  {sentence(card_words(self.board, card))}")
            for n, card in enumerate(self.cards, 1)
        ]

    def add(self) -> None:
        if not self.cards:
            self._add_deck()
        elif self.edit("Add card", lambda _: self._spliced(len(self.cards), 0, Cash(50))):
            self.items.setCurrentRow(self.items.count() - 1)

    def remove(self) -> None:
        if self.cards:
            self.edit("Remove card", lambda _: self._spliced(self.index, 1))

    def _spliced(self, at: int, out: int, *new: AnyCard) -> MonopolyBoard:
        return edits.with_deck(
            self.board, self.name, self.name, (*self.cards[:at], *new, *self.cards[at + out :])
        )

    def _add_deck(self) -> None:
        name = edits.unused_name("New deck", self.board.decks)
        self.edit("Add deck", lambda board: edits.with_deck(board, name, name, [Cash(50)]))
        self.deck.choose(len(self.board.decks) - 1)
        self.sync()

    def _remove_deck(self) -> None:
        if self.cards:
            self.edit("Remove deck", lambda board: edits.without_deck(board, self.name))
