"""The rules of Monopoly, and the fields of the chosen square."""

from core.monopoly import edits
from core.monopoly.analysis import slips
from core.monopoly.pieces import LEVELS, MAX_MONEY, Street
from gui.kit.widgets import label
from gui.monopoly.model import MonopolyModel
from gui.workspace.form import BOARD, RULES, Bind, Form
from gui.workspace.inspector import Inspector, number_list, numbers

_JAIL = {"stay": "Try for doubles", "pay": "Pay at once", "sit": "Sit it out"}
_KINDS = {
    "street": "Street",
    "railroad": "Railroad",
    "utility": "Utility",
    "card": "Draw a card",
    "tax": "Tax",
    "parking": "Free parking",
    "go_to_jail": "Go to jail",
    "jail": "Jail",
    "go": "Go",
}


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

        square = Bind(
            lambda board: board.squares[index()],
            lambda board, new: edits.with_square(board, index(), new),
            lambda _: self._model.square is not None,
        )
        kind = Bind(
            lambda b: square.get(b).kind, lambda b, new: edits.as_kind(b, index(), new), square.when
        )
        self._square, form = self.selection_section(lambda: f" of square {index()}")
        warning = label(role="warning", wrap=True)
        falls = Bind(lambda board: "\n".join(slips(board, index())), BOARD.put, square.when)
        form.add("", warning, falls.only(falls.get), warning.setText)
        form.text("Name", square.part("name"), live=True)
        form.choice("Kind", kind, _KINDS)
        form.choice(
            "Group", square.part("group"), lambda board: {name: name for name in board.groups}
        )
        form.choice("Deck", square.part("deck"), lambda board: {name: name for name in board.decks})
        for name, key in (("Tax", "amount"), ("Price", "price"), ("House cost", "house_cost")):
            add_money(form, name, square.part(key))
        rents = square.part("rent")
        for level, name in enumerate(("Rent", *LEVELS[1:-1], "Hotel")):
            add_money(
                form, name, _item(rents, level).only(lambda b: isinstance(square.get(b), Street))
            )
        by_number = rents.only(lambda board: not isinstance(square.get(board), Street))
        form.text("Rents", by_number.through(number_list, numbers), "by number owned")
        form.text(
            "Times the dice",
            square.part("multiplier").through(number_list, numbers),
            "by number owned",
        )


def _item(values: Bind, index: int) -> Bind:
    def put(board: object, value: object) -> object:
        old = values.get(board)
        return values.put(board, (*old[:index], value, *old[index + 1 :]))

    return Bind(lambda board: values.get(board)[index], put, values.when)
