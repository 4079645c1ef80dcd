"""The rules of a race, and the fields of whatever is selected."""

from collections.abc import Callable

from core.board import MAX_PLAYERS
from core.dice import Dice
from core.race.board import MAX_SQUARES, Jump, RaceBoard, edits
from core.race.board.effects import EFFECTS
from core.race.board.records import MAIN, MORE, RULES, TRACK
from core.race.drawing.edits import with_colour
from core.race.text.describe import noun
from core.words import count, listed
from gui.kit.colours import PAINTS
from gui.kit.widgets import button, label
from gui.race.dialogs.decks import edit_deck
from gui.race.model import RaceModel
from gui.workspace.form import BOARD, Bind, Form, Section
from gui.workspace.inspector import Inspector, dice_options
from gui.workspace.rule_fields import add_field, add_rules

_CARDS, _CHOICE = "Cards", "A choice of dice"
_SAFE = next(rule for rule in RULES if rule.key == "safe")


class RaceInspector(Inspector):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._selection = model.selection
        self.add_house_rules()
        form = self.section(MAIN)
        form.number("Players", BOARD.part("players"), 1, MAX_PLAYERS)
        form.choice("Dice", Bind(_what_moves, _moved_by), _ways_to_move)
        self._add_deck(form, "cards", "card", lambda board: board.cards)
        add_rules(form, RULES, MAIN)
        warning = label(role="warning", wrap=True)
        form.add("", warning, Bind(_impossible, BOARD.put, _impossible), warning.setText)
        self._add_deck(form, "events", "event card", lambda board: board.events)
        for section in MORE, TRACK:
            add_rules(self.section(section, folded=True), RULES, section)
        self._own_dice = self.add_own_dice()
        self._add_jump()
        self._add_square()
        self.add_about()

    def sync(self) -> None:
        super().sync()
        jumps, square = self._selection.jumps, self._selection.square
        self._own_dice.setVisible(isinstance(_what_moves(self._selection.board), Dice))
        self._jump.setVisible(len(jumps) == 1)
        self._square.setVisible(square is not None)
        if len(jumps) == 1:
            self._jump.retitle(f"Selected {noun(self._selection.board, jumps[0].is_ladder)}")
            if jumps[0] != Jump(jumps[0].source, jumps[0].to):
                self._more_of_jump.fold(False)
        self._square.retitle(f"Square {square}")

    def _add_deck(
        self, form: Form, key: str, noun: str, shown: Callable[[RaceBoard], object]
    ) -> None:
        def show(size: int) -> None:
            opener.setText(f"Edit the {noun if size == 1 else count(size, noun)}…")

        opener = button("", lambda: edit_deck(self._document, self, key))
        size = Bind(lambda board: sum(card.count for card in getattr(board, key)), BOARD.put, shown)
        form.add("", opener, size, show)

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
        more = self.new_form(lambda: " of jump")
        self._more_of_jump = Section("Quiz and more", more, folded=True)
        form.add("", self._more_of_jump, jump, lambda _: None)
        chance = jump.part("chance").through(
            lambda share: 100 * share, lambda percent: percent / 100
        )
        more.number("Quiz chance", chance, 0, 100, decimals=2, step=5, suffix="%")
        more.flag("Earns another roll", jump.part("again"))
        more.flag("Locked: Design keeps it", jump.part("locked"))

    def _add_square(self) -> None:
        selection = self._selection

        def square() -> int:
            return selection.square or 0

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
        effect = Bind(
            lambda board: (now := board.special_on(square())) and now.effect,
            lambda board, name: edits.with_effect(board, square(), name),
            special.when,
        )
        colour = Bind(
            lambda board: board.colour_of(square()),
            lambda board, name: with_colour(board, [square()], name),
            special.when,
        )
        self._square, form = self.selection_section(lambda: f" on square {square()}")
        form.text("Text", text, "none", live=True)
        form.choice("Effect", effect, _effects)
        for detail in (detail for each in EFFECTS.values() for detail in each.details):
            add_field(form, detail.label, special.part(detail.key), detail.values)
        form.choice("Colour", colour, _colours)
        safe = Bind(
            lambda board: square() in board.safe,
            lambda board, is_safe: edits.with_safe(board, square(), is_safe),
            lambda board: 0 < square() < board.squares and _SAFE.matters_on(board),
        )
        form.flag("Safe from bumping", safe)


def _what_moves(board: RaceBoard) -> Dice | str:
    if board.cards:
        return _CARDS
    return _CHOICE if board.dice_to_choose else board.dice


def _moved_by(board: RaceBoard, what: Dice | str) -> RaceBoard:
    if what == _CHOICE:
        return edits.with_choice_of_dice(board)
    return edits.moved_by(board, what if isinstance(what, Dice) else None)


def _ways_to_move(board: RaceBoard) -> dict[Dice | str, str]:
    dice = dict[Dice | str, str](dice_options(board.dice).items())
    return dice | {_CHOICE: _CHOICE, _CARDS: _CARDS}


def _effects(board: RaceBoard) -> dict[str | None, str]:
    fitting = {name: effect.label for name, effect in EFFECTS.items() if effect.fits(board)}
    return {None: "Nothing"} | fitting


def _colours(board: RaceBoard) -> dict[str | None, str]:
    names = [*PAINTS, *(colour.lower() for colour in board.colours if colour)]
    return {None: "None"} | {name: name.capitalize() for name in names}


def _impossible(board: RaceBoard) -> str:
    thrown = {total for dice in board.kinds_of_dice for total in dice.totals()[0].tolist()}
    totals = {*board.rules.again_on, *board.rules.enter_on} - thrown
    return f"These dice never roll {listed(sorted(totals), 'or')}." if totals else ""
