"""The rules of Monopoly, and the fields of the chosen square."""

from PySide6.QtWidgets import QPushButton

from core.monopoly.analysis import slips
from core.monopoly.pieces import MAX_MONEY, Street
from core.words import one_line
from gui.kit.widgets import button, label
from gui.monopoly.fields import KINDS, RENTS, SquareFields, suggested
from gui.monopoly.model import MonopolyModel
from gui.workspace.form import BOARD, RULES, Bind, Form
from gui.workspace.inspector import Inspector, number_list, numbers

_JAIL = {"stay": "Try for doubles", "pay": "Pay at once", "sit": "Sit it out"}


def add_money(form: Form, name: str, bind: Bind, low: float = 0) -> None:
    form.number(name, bind, low, MAX_MONEY, decimals=2, step=10)


class MonopolyInspector(Inspector):
    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._model = model
        form = self.section("Rules")
        self.add_players_and_dice(form)
        form.choice("In jail", RULES.part("jail"), _JAIL)
        form.flag("A double rolls again", RULES.part("roll_again"))
        form = self.section("More rules", folded=True)
        form.flag("So does one that frees from jail", RULES.part("roll_again_after_jail"))
        form.number("Doubles to jail", RULES.part("doubles_to_jail"), 0, 1000)
        form.choice(
            "Utilities use",
            RULES.part("utility_roll"),
            {"arriving": "The same roll", "fresh": "A fresh roll"},
        )
        form.text("Currency", BOARD.part("currency"), live=True)
        for name, key in (
            ("Salary", "salary"),
            ("Jail fine", "fine"),
            ("Starting cash", "starting_cash"),
        ):
            add_money(form, name, RULES.part(key))
        form.number("Houses", RULES.part("house_supply"), 0, 1_000_000)
        form.number("Hotels", RULES.part("hotel_supply"), 0, 1_000_000)
        form.flag("Free Parking pays a pot", RULES.part("parking_pot"))
        self.add_own_dice()
        self._add_square()
        self.add_about()

    def sync(self) -> None:
        super().sync()
        self._square.setVisible(self._model.square is not None)
        self._square.retitle(f"Square {self._model.square}")

    def _add_square(self) -> None:
        def index() -> int:
            return self._model.square or 0

        fields = SquareFields(lambda: self._model.square)
        square = fields.square
        street = square.only(lambda board: isinstance(square.get(board), Street))
        self._square, form = self.selection_section(lambda: f" of square {index()}")
        warning = label(role="warning", wrap=True)
        falls = Bind(lambda board: "\n".join(slips(board, index())[:1]), BOARD.put, square.when)
        form.add(
            "", warning, falls.only(falls.get), lambda text: warning.setText(one_line(text, 140))
        )
        form.text("Name", square.part("name"), live=True)
        form.choice("Kind", fields.kind, KINDS)
        form.choice("Group", fields.group, lambda board: {name: name for name in board.groups})
        form.choice("Deck", fields.deck, lambda board: {name: name for name in board.decks})
        for name, key in (("Tax", "amount"), ("Price", "price"), ("House cost", "house_cost")):
            add_money(form, name, square.part(key))
        for level, name in enumerate(RENTS):
            add_money(form, name, fields.rent(level).only(street.when))
        by_number = square.part("rent").only(lambda board: not street.when(board))
        for name, scale in (("Rents", by_number), ("Times the dice", square.part("multiplier"))):
            form.text(name, scale.through(number_list, numbers), "by number owned")
        rents = Bind(BOARD.get, lambda board, _: suggested(board, [index()]), fields.group.when)
        suggest: QPushButton = button(
            "Suggest rents", lambda: form.commit("Rents", suggest, rents, None)
        )
        form.add("", suggest, rents, lambda _: None)
