"""The decks: each card's own words in a table, beside what the chosen card does."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.monopoly.board import MonopolyBoard, edits
from core.monopoly.board.parts import (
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
from core.monopoly.text.rulebook import instruction
from core.words import one_line
from gui.export.preview import Preview
from gui.kit.theme import MARGIN
from gui.kit.widgets import Choice, button, column, holding, label, row
from gui.model.document import Document
from gui.monopoly.inspector import add_money
from gui.monopoly.prints.cards import card_drawing
from gui.workspace.cells import Column
from gui.workspace.form import BOARD, Bind, Form
from gui.workspace.sheet import Sheet

_EFFECTS: dict[str, AnyCard] = {
    "Advance to a square": Advance(0),
    "Go to the nearest": Nearest("railroad"),
    "Go back": Back(3),
    "Go to jail": ToJail(),
    "Get out of jail": JailFree(),
    "Receive or pay": Cash(50),
    "From or to each player": FromEach(50),
    "Repairs": Repairs(25, 100),
}


class CardsPage(QWidget):
    def __init__(self, draft: Document) -> None:
        super().__init__()
        self._draft = draft
        self._deck = Choice("Deck", dict(enumerate(self._board.decks)), self._sync)
        columns = [
            Column("Your words", lambda index: self._card(index).part("text"), optional=True),
            Column("What it does", self._instruction, 470, read_only=True),
        ]
        self.sheet = Sheet("Cards", draft, columns, lambda b: range(1, len(self._cards(b)) + 1))
        self._form, self._preview = Form(draft), Preview(356, 230)
        self._add_fields()
        top = row(
            self._deck,
            button("New deck", self._add_deck),
            button("Remove deck", self._remove_deck),
            None,
        )
        bottom = row(button("Add a card", self._add), button("Remove", self._remove), None)
        side = holding(column(self._form, None, label("As it is printed", "small"), self._preview))
        side.setFixedWidth(356)
        self.setLayout(row(column(top, self.sheet, bottom), side, gap=MARGIN))
        self.sheet.selectionModel().currentChanged.connect(self._show_card)
        draft.edited.connect(self._sync)
        self._sync()

    @property
    def _board(self) -> MonopolyBoard:
        assert isinstance(self._draft.board, MonopolyBoard)
        return self._draft.board

    def _name(self, board: MonopolyBoard) -> str:
        names = list(board.decks) or [""]
        return names[min(self._deck.currentIndex(), len(names) - 1)]

    def _cards(self, board: MonopolyBoard) -> tuple[AnyCard, ...]:
        return board.decks.get(self._name(board), ())

    def _with(self, board: MonopolyBoard, cards: Sequence[AnyCard]) -> MonopolyBoard:
        return edits.with_deck(board, self._name(board), self._name(board), cards)

    def _card(self, index: int | None = None) -> Bind:
        """By default, whichever is chosen."""

        def at() -> int:
            return self.sheet.row if index is None else index

        def put(board: MonopolyBoard, card: AnyCard) -> MonopolyBoard:
            cards = self._cards(board)
            return self._with(board, (*cards[: at()], card, *cards[at() + 1 :]))

        return Bind(lambda b: self._cards(b)[at()], put, lambda b: at() < len(self._cards(b)))

    def _instruction(self, index: int) -> Bind:
        card = self._card(index)
        return Bind(lambda board: instruction(board, card.get(board)), BOARD.put, card.when)

    def _add_fields(self) -> None:
        form, card = self._form, self._card()
        models = {type(model): model for model in _EFFECTS.values()}
        name = Bind(
            self._name,
            lambda b, new: edits.with_deck(b, self._name(b), new, self._cards(b)),
            lambda b: b.decks,
        )
        effect = Bind(
            lambda b: type(card.get(b)),
            lambda b, new: card.put(b, replace(models[new], text=card.get(b).text)),
            card.when,
        )
        form.text("Deck name", name)
        form.choice("This card", effect, {type(model): words for words, model in _EFFECTS.items()})
        form.choice(
            "To",
            card.part("to"),
            lambda b: {i: f"{i} {one_line(square.name)}" for i, square in enumerate(b.squares)},
        )
        form.flag("Passing Go pays the salary", card.part("salary"))
        kinds = {kind: kind.capitalize() for kind in ("street", "railroad", "utility")}
        form.choice("Nearest", card.part("kind"), kinds)
        for words, key in (("Rent times", "rent_times"), ("A roll times", "dice_times")):
            times = card.part(key).through(lambda value: value or 0, lambda value: value or None)
            form.number(words, times, 0, MAX_MONEY, decimals=2)
        form.number("Steps", card.part("steps"), 1, 1_000_000)
        add_money(form, "Amount", card.part("amount"), low=-MAX_MONEY)
        add_money(form, "Each house", card.part("house"))
        add_money(form, "Each hotel", card.part("hotel"))

    def _sync(self) -> None:
        self._deck.offer(dict(enumerate(map(one_line, self._board.decks))))
        self.sheet.sync()
        self._show_card()

    def _show_card(self) -> None:
        self._form.sync()
        board, card = self._board, self._card()
        self._preview.setVisible(bool(card.when(board)))
        if card.when(board):
            self._preview.present(card_drawing(board, self._name(board), card.get(board)))

    def _add(self) -> None:
        if not self._board.decks:
            self._add_deck()
        elif not self._draft.edit("Add card", lambda b: self._with(b, (*self._cards(b), Cash(50)))):
            self.sheet.go_to(len(self._cards(self._board)) - 1)

    def _remove(self) -> None:
        if gone := self.sheet.selected_rows:
            kept = [card for n, card in enumerate(self._cards(self._board)) if n not in gone]
            self._draft.edit("Remove cards", lambda board: self._with(board, kept))

    def _add_deck(self) -> None:
        name = edits.unused_name("New deck", self._board.decks)
        self._draft.edit("Add deck", lambda board: edits.with_deck(board, name, name, [Cash(50)]))
        self._deck.choose(len(self._board.decks) - 1)
        self._sync()

    def _remove_deck(self) -> None:
        self._draft.edit("Remove deck", lambda board: edits.without_deck(board, self._name(board)))
