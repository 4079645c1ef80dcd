"""The rules of a race, and the fields of whatever is selected."""

import re
from collections.abc import Callable

from core.board import MAX_PLAYERS
from core.dice import Dice
from core.errors import BoardError
from core.race.board import MAX_MISSED_TURNS, MAX_SQUARES, Jump, Opening, RaceBoard, edits
from core.race.drawing.edits import with_colour
from core.race.text.describe import noun
from core.words import abridged, count, listed
from gui.kit.colours import PAINTS
from gui.kit.numbers import (
    read_whole_numbers,
    write_numbers,
)
from gui.kit.widgets import button, label
from gui.race.dialogs.decks import edit_deck
from gui.race.model import RaceModel
from gui.workspace.form import BOARD, RULES, Bind, Form
from gui.workspace.inspector import Inspector, dice_options

_FINISHES = {
    "exact": "Exact roll",
    "overshoot": "Passing wins",
    "bounce": "Bounce back",
    "reroll": "Throw again",
}
_MEETINGS = {
    "share": "Both stay",
    "bump": "Bump to start",
    "swap": "Swap places",
    "block": "Not allowed",
}
_THIRDS = {"play": "Plays as usual", "void": "Does not count", "restart": "Back to start"}
_EFFECTS = {
    None: "Nothing",
    "miss": "Miss a turn",
    "again": "Roll again",
    "repeat": "Move again",
    "hold": "Hold",
    "draw": "Draw a card",
}
_WITH_CARDS = BOARD.only(lambda board: board.cards)
_WITH_DICE = BOARD.only(lambda board: not board.cards)
_THROWN = _WITH_DICE.part("rules")  # the rules that only dice can have


class RaceInspector(Inspector):
    def __init__(self, model: RaceModel) -> None:
        super().__init__(model)
        self._selection = model.selection
        form = self.section("Rules")
        form.number("Players", BOARD.part("players"), 1, MAX_PLAYERS)
        dice = Bind(lambda board: None if board.cards else board.dice, edits.moved_by)
        form.choice("Dice", dice, _dice_or_deck)
        self._add_deck(form, "cards", "card", lambda board: board.cards)
        form.choice("Finish", RULES.part("finish"), _FINISHES)
        form.choice("Landing on someone", RULES.part("meet"), _MEETINGS)
        self._add_deck(form, "events", "event card", lambda board: board.events)
        for name, boards in (("A roll takes", _WITH_DICE), ("A card takes", _WITH_CARDS)):
            form.number(name, boards.part("seconds_per_turn"), 0.1, 3600, decimals=1, suffix=" s")
        form = self.section("More rules", folded=True)
        form.choice("Start", RULES.part("start"), {0: "Off the board", 1: "On square 1"})
        form.text(
            "Enter on",
            _THROWN.part("enter_on").through(write_numbers, read_whole_numbers),
            "any roll",
        )
        form.text(
            "Roll again on",
            _THROWN.part("again_on").through(write_numbers, read_whole_numbers),
            "never",
        )
        form.choice(
            "Third in a row", RULES.part("third_in_a_row").only(lambda b: b.rules.again_on), _THIRDS
        )
        openings = _THROWN.part("openings").through(_opening_words, _openings)
        form.text("First throws", openings, "such as 4+5 to 53")
        warning = label(role="warning", wrap=True)
        form.add("", warning, Bind(_impossible, BOARD.put, _impossible), warning.setText)
        form.flag("One jump leads into the next", RULES.part("chain"))
        self._own_dice = self.add_own_dice().parentWidget()
        self._add_jump()
        self._add_square()
        self.add_about()

    def sync(self) -> None:
        super().sync()
        jumps, square = self._selection.jumps, self._selection.square
        if self._own_dice:
            self._own_dice.setVisible(not self._selection.board.cards)
        self._jump.setVisible(len(jumps) == 1)
        self._square.setVisible(square is not None)
        if len(jumps) == 1:
            self._jump.retitle(f"Selected {noun(self._selection.board, jumps[0].is_ladder)}")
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
        chance = jump.part("chance").through(
            lambda share: 100 * share, lambda percent: percent / 100
        )
        form.number("Quiz chance", chance, 0, 100, decimals=2, step=5, suffix="%")
        form.flag("Locked: Design keeps it", jump.part("locked"))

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
        form.choice("Effect", effect, _EFFECTS)
        form.number("Turns missed", special.part("turns"), 1, MAX_MISSED_TURNS)
        until = special.part("until").through(lambda keys: " ".join(map(str, keys)), _freeing)
        form.text("Freed by", until, "another player")
        form.choice("Colour", colour, _colours)


def _dice_or_deck(board: RaceBoard) -> dict[Dice | None, str]:
    return dict[Dice | None, str](dice_options(board.dice).items()) | {None: "Cards"}


def _colours(board: RaceBoard) -> dict[str | None, str]:
    names = [*PAINTS, *(colour.lower() for colour in board.colours if colour)]
    return {None: "None"} | {name: name.capitalize() for name in names}


def _freeing(text: str) -> tuple[int | str, ...]:
    """Totals, or colours."""
    words = [word for word in re.findall(r"[^\s,;]+", text.lower()) if word != "or"]
    return tuple(int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else word for word in words)


def _opening_words(openings: tuple[Opening, ...]) -> str:
    return ", ".join(f"{'+'.join(map(str, each.faces))} to {each.to}" for each in openings)


def _openings(text: str) -> tuple[Opening, ...]:
    openings = []
    for part in filter(str.strip, re.split("[,;]", text)):
        faces, *to = map(read_whole_numbers, re.split("to|→|:", part.lower().replace("+", " ")))
        if [*map(len, to)] != [1]:
            raise BoardError(f'{abridged(part.strip(), 40)!r} is not of the form "4+5 to 53"')
        openings.append(Opening(faces, to[0][0]))
    return tuple(openings)


def _impossible(board: RaceBoard) -> str:
    totals = {*board.rules.again_on, *board.rules.enter_on} - set(board.dice.totals()[0].tolist())
    return f"These dice never roll {listed(sorted(totals), 'or')}." if totals else ""
