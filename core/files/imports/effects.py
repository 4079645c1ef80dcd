"""What words such as "go back 3" or "miss a turn" say that a square does."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...race.board.effects import EFFECTS
from .vocabulary import ruling, senses, true_of, vocabulary, words_in
from .words import RACE

# A number that is thrown, as in "Roll a 6 to start", and not a square.
THROW = re.compile(
    r"(?i)\b(an?|(?<!extra )(?<!free )roll\w*|throw\w*|needs?"
    r"|(rolls?|throws?|turn) (again )?(on|after)(?= [16]\W*$)) \d|^\W*[16] to (start|begin)"
)
_WORDS = RACE | vocabulary(
    {
        "restart": "start_again start_over begin_again",
        "same": "same_number same_amount same_distance same_count double_the double_your",
        "bonus": "another_turn another_go another_roll another_throw free_roll free_turn free_go",
        "held": "wait_until stay_until wait_for",
        "by": "move_on",
        "unclear": "swap everyone everybody opponent else go_home don_t do_not",
    }
)
_AROUND_A_NUMBER = {("square", "number"): "place", ("number", "square"): "steps"}
_MOVES = "to|by|back|ladder|snake|from"
_RIVALS = {name: "|".join([*EFFECTS.keys() - {name}, _MOVES]) for name in EFFECTS}
_RULES = {
    "throw|numbers|unclear": "",
    "restart -number": "restart",
    "same -number": "repeat",
    "hold held -number": "hold",
    f"bonus -number|miss|{_MOVES}": "again",
    f"miss turn|goes -again|bonus|repeat|{_MOVES}": "miss",  # even in a prison
    **{f"{name} turn -{rivals}": name for name, rivals in _RIVALS.items()},
    **{f"{name} -number|?|{rivals}": name for name, rivals in _RIVALS.items()},  # not "Well done"
    "|".join([*EFFECTS, "bonus", "held"]): "",
    "from to|back -number": "restart",
    "-number": "",
    "to": "to",
    f"place {_MOVES}": "to",
    "back|minus": "back",
    "snake by|plus|steps": "back",
    "by|plus|steps": "by",
    _MOVES: "to",
}
# Why words that are no effect cannot be just a square's name either.
_NO_EFFECT = 'is not an effect such as "go back 3" or "miss a turn"'
_FAULTS = {
    "ladder|snake -number|?": "does not say where it leads",
    "number|ladder|snake|back|by|turn|restart|same|bonus|held|unclear": _NO_EFFECT,
    f"{'|'.join(EFFECTS)} from|to": _NO_EFFECT,
    "goes to": "does not say which square it leads to",
}
_MARKS = vocabulary({"yes": "yes y x true 1", "no": "no n false 0"})
_ANSWERS = {"?": "{cell}", "no": "", "number": "{name} {cell} turns", "": "{heading}"}


class Effect(NamedTuple):
    name: str  # of a special square, or a move: "to", "by", "back" or "restart"
    number: int = 1

    def end(self, start: int) -> int:
        """Where a move leads."""
        ends = {"to": self.number, "by": start + self.number, "back": start - self.number}
        return ends.get(self.name, 0)


@lru_cache(4096)
def read_effect(text: str) -> Effect | None:
    name = text if text in EFFECTS else ruling(_said(text), _RULES)
    numbers = (int(word[:9]) for word in words_in(text) if word.isdecimal())
    return Effect(name, next(numbers, 1)) if name else None


def needs_no_number(words: str) -> bool:
    """Whether the words by themselves say what a square does, as "Back to start" does."""
    return bool(read_effect(words)) and not _said(words).isdisjoint(
        [*EFFECTS, "restart", "back", "bonus"]
    )


def under(heading: str, cell: str) -> str:
    """A cell's words. Under "Miss a turn", a mark stands for the heading, and 2 for two turns."""
    effect = read_effect(heading)
    if not (effect and needs_no_number(heading)):
        return cell
    return ruling({*senses(cell, _MARKS)}, _ANSWERS).format(
        name=effect.name, heading=heading, cell=cell
    )


def fault_of(words: str) -> str:
    """Why words that `read_effect` cannot read must be refused. A mere name has no fault."""
    return ruling(_said(words.strip("0")), _FAULTS)


def _said(text: str) -> set[str]:
    """The meanings of the words, and of how the number stands among them."""
    meant = senses(text, _WORDS)
    signs = {
        "throw": THROW.search(text),
        "numbers": meant.count("number") > 1,
        "minus": re.search(r"[-−]\d", text),
        "goes": {"go", "move", "jump"} & {*words_in(text)},
        "plus": re.search(r"\+\d", text),
    }
    around = (_AROUND_A_NUMBER.get(pair, "") for pair in pairwise(meant))
    return {*meant, *around, *true_of(signs)}
