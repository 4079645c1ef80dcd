"""The rules of a race, and the fields of whatever is selected."""

from core.race import edits
from core.race.board import MAX_MISSED_TURNS, MAX_SQUARES, Again, Jump, Miss, RaceBoard, Special
from core.race.describe import noun
from core.words import listed
from gui.kit.widgets import label
from gui.race.model import RaceModel
from gui.workspace.form import BOARD, RULES, Bind
from gui.workspace.inspector import Inspector, number_list, whole_numbers

_FINISHES = {"exact": "Exact roll", "overshoot": "Passing wins", "bounce": "Bounce back"}
_THIRDS = {"play": "Plays as usual", "void": "Does not count", "restart": "Back to start"}
_EFFECTS = {type(None): "Nothing", Miss: "Miss a turn", Again: "Roll again"}


class RaceInspector(Inspector):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._selection = model.selection
        form = self.section("Rules")
        self.add_players_and_dice(form)
        form.choice("Finish", RULES.part("finish"), _FINISHES)
        form.number(
            "A turn takes", BOARD.part("seconds_per_turn"), 0.1, 3600, decimals=1, suffix=" s"
        )
        form = self.section("More rules", folded=True)
        form.choice("Start", RULES.part("start"), {0: "Off the board", 1: "On square 1"})
        form.text(
            "Enter on", RULES.part("enter_on").through(number_list, whole_numbers), "any roll"
        )
        form.text(
            "Roll again on", RULES.part("again_on").through(number_list, whole_numbers), "never"
        )
        form.choice(
            "Third in a row", RULES.part("third_in_a_row").only(lambda b: b.rules.again_on), _THIRDS
        )
        warning = label(role="warning", wrap=True)
        form.add("", warning, Bind(_impossible, BOARD.put, _impossible), warning.setText)
        form.flag("One jump leads into the next", RULES.part("chain"))
        self.add_own_dice()
        self._add_jump()
        self._add_square()
        self.add_about()

    def sync(self) -> None:
        super().sync()
        jumps, square = self._selection.jumps, self._selection.square
        self._jump.setVisible(len(jumps) == 1)
        self._square.setVisible(square is not None)
        if len(jumps) == 1:
            self._jump.retitle(f"Selected {noun(self._selection.board, jumps[0].is_ladder)}")
        self._square.retitle(f"Square {square}")

    def _add_jump(self) -> None:
        selection = self._selection

        def put(board: RaceBoard, jump: Jump) -> RaceBoard:
            changed = edits.with_jumps(board, selection.jumps, [jump])
            selection.select([jump])
            return changed

        jump = Bind(lambda _: selection.jumps[0], put, lambda _: len(selection.jumps) == 1)
        self._jump, form = self.selection_section(lambda: " of jump")
        form.number("From", jump.part("source"), 0, MAX_SQUARES)
        form.number("To", jump.part("to"), 0, MAX_SQUARES)
        chance = jump.part("chance").through(
            lambda share: 100 * share, lambda percent: percent / 100
        )
        form.number("Quiz chance", chance, 0, 100, decimals=2, step=5, suffix="%")
        form.flag("Locked: Design keeps it", jump.part("locked"))

    def _add_square(self) -> None:
        selection = self._selection

        def square() -> int:
            return selection.square or 0

        def special_of(kind: type) -> Special | None:
            return None if kind is type(None) else kind(square())

        text = Bind(
            lambda board: board.labels.get(square(), ""),
            lambda board, words: edits.with_labels(board, square(), [words]),
            lambda _: square(),
        )
        special = Bind(
            lambda board: board.special_on(square()),
            lambda board, new: edits.with_special(board, square(), new),
            lambda _: square(),
        )
        self._square, form = self.selection_section(lambda: f" on square {square()}")
        form.text("Text", text, "none", live=True)
        form.choice("Effect", special.through(type, special_of), _EFFECTS)
        form.number("Turns missed", special.part("turns"), 1, MAX_MISSED_TURNS)


def _impossible(board: RaceBoard) -> str:
    totals = {*board.rules.again_on, *board.rules.enter_on} - set(board.dice.totals()[0].tolist())
    return f"These dice never roll {listed(sorted(totals), 'or')}." if totals else ""
