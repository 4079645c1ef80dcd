"""Tables with their roles to a race board."""

import re
from collections import Counter
from itertools import cycle, pairwise
from typing import NamedTuple

import msgspec

from ...board import MAX_PLAYERS
from ...errors import require, require_within
from ...race.board import RaceBoard
from ...race.board.effects import EFFECTS
from ...race.board.parts import MAX_SQUARES, Jump
from ...race.drawing.shapes import columns_for
from ...words import count, listed
from ..boardfile import AnyBoard
from ..settings import Fields
from ..tables import undefused
from .amounts import BLANK, more_in, parse_amount, parse_whole, square_in
from .effects import Effect, fault_of, read_effect, under
from .phrases import PIXELS, directed, read_pairs
from .source import (
    BLANKS,
    NOTHING,
    SETTING,
    SIZE_FLAG,
    Doubt,
    Place,
    Row,
    Source,
    Table,
    at,
    quoted,
)
from .vocabulary import has_digit, words_in
from .words import colour_in, end_in, kind_in, meanings, says

_WORDY = ("effect", "kind")  # the roles whose words may say what a square does
_LETTERS = {"L": "ladder", "S": "snake", "C": "chute"}
_Said = dict[str, str]  # a row's filled cells, by role
_Pair = tuple[int, int, set[str]]  # two columns, and what in the second stands for no jump


class _Thing(NamedTuple):
    """A jump or a special square."""

    words: str
    square: int
    to: int
    list_key: str  # under which a board file lists it
    keys: Fields


class Race:
    """Gathers what the tables put on each square, and then makes the board."""

    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        self.source = source
        self.things: dict[int, tuple[_Thing, Place]] = {}  # by square
        self.more: dict[int, Fields] = {}  # their other keys
        self.labels: dict[int, str] = {}
        self.colours: dict[int, str] = {}
        self.last_listed = 0  # by a table with a row for every square
        for table, roles in tables:
            self._read(table, roles)

    def _read(self, table: Table, roles: list[str]) -> None:
        by_kind = sorted(table.columns, key=lambda column: kind_in(table.heading(column)))
        starts = [column for column in by_kind if roles[column] in ("from", "top")]
        ends = [column for column in by_kind if roles[column] in ("to", "by", "bottom")]
        described = len(starts) == 1 and (ends or {"effect", "kind", "colour", "text"} & {*roles})
        fault = (
            f"half a pair: among the columns {table.mention(*starts, *ends)}, one has no other end"
        )
        require(
            starts or ends or "pair" in roles,
            table.rows[0].place.says("no column says which square a row is about"),
        )
        require(len(starts) == len(ends) or described, table.rows[0].place.says(fault))
        pairs = [(a, b, self._idle(table, a, b)) for a, b in zip(cycle(starts), ends)]
        squares = sorted(parse_whole(cell) or 0 for start in starts for cell in table.values(start))
        if len(squares) > 3 and squares in (
            [*range(first, first + len(squares))] for first in (0, 1)
        ):
            self.last_listed = squares[-1]
        for row in table.rows:
            with at(row.place):
                self._read_row(table, roles, row, pairs)

    def _read_row(self, table: Table, roles: list[str], row: Row, pairs: list[_Pair]) -> None:
        if not has_digit(row.text):
            self.source.pass_over(row.place, row.text)
            return
        blanks = ("",) if self.source.settings else BLANKS
        cells = [(role, _words(table, row, column, role)) for column, role in enumerate(roles)]
        cells = [(role, cell) for role, cell in cells if cell.lower() not in blanks]
        said, wordy = dict(cells), [c for role in _WORDY for r, c in cells if r == role]
        things = [jump for pair in pairs if (jump := _move(table, roles, row, said, pair))]
        for column in (c for c, role in enumerate(roles) if role == "pair" and row.cell(c)):
            part = row._replace(kind=kind_in(table.heading(column)))
            things += [
                _jump(p.cell(0), p.cell(1), p.kind, said)
                for p in read_pairs(row.cell(column), part)
            ]
        if "from" in said and said.keys() & {*_WORDY, "colour", "text", "more"}:
            self._paint(square := square_in(said["from"]), said)
            things += self._effects(square, wordy, said, bool(things))
        for thing in things:
            other, first = self.things.setdefault(thing.square, (thing, row.place))
            require(
                other == thing, f"square {thing.square} already has {other.words}, from {first}"
            )
            if other is not thing:
                self.source.notes.append(
                    row.place.says(f"{other.words} is repeated, and counts once")
                )

    def _idle(self, table: Table, start: int, end: int) -> set[str]:
        """What stands for "no jump", if the table lists the plain squares too."""
        cells = [(row.cell(start), row.cell(end).lower()) for row in table.rows]
        idle = Counter("=" if a == b else b for a, b in cells if b in (a, "0", "-1", *BLANKS))
        squares = {parse_whole(square) or 0 for square, _ in cells}
        is_run = max(squares) - min(squares) == len(cells) - 1
        if self.source.settings or idle.total() < (2 if is_run else max(3, len(cells) // 2 + 1)):
            return set()
        if (usual := idle.most_common(1)[0][0]) in ("0", "-1"):
            self.source.notes.append(f"Took {usual} under {table.mention(end)} as no jump")
        return {usual, "=", "-1", *BLANKS}

    def _paint(self, square: int, said: _Said) -> None:
        colour, self.more[square] = said.get("colour", ""), more_in(said.get("more", ""))
        if square and "text" in said:
            self.labels[square] = undefused(said["text"])
        words = " ".join(said.get(role, "") for role in ("text", "kind", "effect"))
        if set() < meanings(words) - {"square"} <= {"to", "size"} and not has_digit(words):
            self.last_listed = max(self.last_listed, square)  # "Finish"
        if square and (known := colour_in(colour)):
            self.colours[square] = re.sub(r"^#(\w)(\w)(\w)$", r"#\1\1\2\2\3\3", known)
        elif colour:
            self.source.notes.append(f"Left out the colour {quoted(colour)}")

    def _effects(self, square: int, wordy: list[str], said: _Said, has_jump: bool) -> list[_Thing]:
        """What the row's words say that the square does. Words that do nothing are owned up to."""
        things: list[_Thing] = []
        for words in wordy:
            effect = read_effect(words)
            if things or not effect:  # beside "miss 2 turns", "Prison" is only a name
                fault = fault_of(words)
                require(has_jump or things or not fault, f"{quoted(words)} {fault}")
                self._own_up(square, words, has_jump and words == said.get("kind"))
            elif not has_jump:
                things.append(thing := _thing(square, effect, kind_in(words), said))
                if says(words, "?") and words not in EFFECTS:
                    self.source.notes.append(f"Took {quoted(words)} as {thing.words}")
            elif effect.name in EFFECTS:
                cause = f"a square cannot have both a jump and {quoted(words)}"
                require(effect.name in ("again", "repeat"), cause)
                self.more[square] |= {"again": True}
                self.source.notes.append(f"Took {quoted(words)} beside a jump as another roll")
        return things

    def _own_up(self, square: int, words: str, is_kind_of_jump: bool) -> None:
        """Words that say more than "normal" or "ladder" are listed."""
        if meanings(words) <= {"plain", "square", "ladder", "snake", "effect"}:
            return
        if is_kind_of_jump or not square:
            self.source.notes.append(f"Left out the kind {quoted(words)}")
        else:
            self.labels.setdefault(square, words)
            self.source.notes.append(f"{quoted(words)} is only written on its square")

    def fields(self) -> Fields:
        source, used = self.source, [*self.things, *self.labels, *self.colours]
        require(used or source.settings, NOTHING)
        ends = [thing.to for thing, _ in self.things.values()]
        squares, columns = self._size(max(used + ends, default=0))
        require_within(squares, 2, MAX_SQUARES, "The number of squares")
        fields: Fields = {"squares": squares, "jumps": [], "specials": []}
        for square, (thing, place) in sorted(self.things.items()):
            with at(place):
                cause = f"{thing.words} must start on a square from 1 to {squares - 1}"
                require(square, cause)
                if square >= squares or thing.to > squares:
                    raise Doubt(f"{cause}, and end by {squares}", SIZE_FLAG)
            fields[thing.list_key].append(thing.keys | self.more.get(square, {}))
        fields["labels"] = {str(square): text for square, text in sorted(self.labels.items())}
        if self.colours:
            fields["colours"] = [self.colours.get(square) for square in range(1, squares + 1)]
        if source.settings:
            source.settings["squares"] = squares
            return fields
        return fields | {
            "players": min(dict(source.facts).get("players") or 2, MAX_PLAYERS),
            "columns": columns or (columns_for(squares) if squares % round(squares**0.5) else None),
            "look": "snakes" if source.snakes else "chutes",
        }

    def understood(self, board: AnyBoard) -> str:
        assert isinstance(board, RaceBoard)
        chute = "snake" if board.look == "snakes" else "chute"
        parts = Counter(jump.kind.replace("chute", chute) for jump in board.jumps)
        parts.update({"special square": len(board.specials), "label": len(self.labels)})
        found = [count(number, noun) for noun, number in parts.items() if number] or ["No jumps"]
        return f"{listed(found)} on {count(board.squares, 'square')}"

    def _size(self, highest: int) -> tuple[int, int | None]:
        """The squares and the columns. Sides far too long for the jumps are in pixels."""
        if told := self.source.squares or parse_whole(str(self.source.settings.get("squares"))):
            return told, None
        found = (SETTING.fullmatch(text[:80]) for _, text in self.source.passed_over)
        loose = [(m[1], int(m[2]) * int(m[3] or 1)) for m in found if m and not PIXELS.search(m[1])]
        lengths = [("rows", number) for key, number in loose if "length" in words_in(key)]
        sides = {
            about: number for about, number in lengths + self.source.facts if 0 < number <= 100
        }
        if sides.get("rows", 1) * sides.get("columns", 1) > max(400, 4 * highest):
            sides = {}
        columns, needed = sides.get("columns"), max(highest, max(self.things, default=0) + 1)
        sizes = {number for about, number in self.source.facts if about == "size"}
        for side in sorted(sizes):
            is_side = side < highest <= side**2 < 2 * highest or 2 * side < highest <= side**2 < 101
            if is_side or (side > 1 and side**2 in sizes):
                sizes, columns = sizes - {side} | {side**2}, side
                self.source.notes.append(f"The size {side} is the side of a square board")
        if columns and "rows" in sides and not any(n <= columns * sides["rows"] for n in sizes):
            sizes.add(columns * sides["rows"])
        if len(sizes) > 1:
            raise Doubt(f"The size is both {listed(sorted(sizes))}", SIZE_FLAG)
        if sizes or self.last_listed >= needed:
            return (sizes or {self.last_listed}).pop(), columns
        # The usual 100 if the jumps come near it, or else whole rows of ten.
        squares = min(-(-max(needed, 100 if highest > 80 else 0) // 10) * 10, MAX_SQUARES)
        loose = [(quoted(key), number) for key, number in loose]
        for name, size in loose + [(f"{a} by {b}", m * n) for (a, m), (b, n) in pairwise(loose)]:
            if squares != 100 and needed <= size < 1.5 * highest and size - squares not in (0, 1):
                raise Doubt(f"{name} may say that there are {size} squares", SIZE_FLAG)
        self.source.notes.insert(0, f"{count(squares, 'square')}, since no size is given")
        return squares, columns


def _words(table: Table, row: Row, column: int, role: str) -> str:
    """A cell, with a letter or a mark that stands for an effect spelt out."""
    cell = row.cell(column)
    if role not in _WORDY or cell.lower() in BLANKS:
        return cell
    return _LETTERS.get(cell.upper()) or under(table.heading(column), cell)


def _move(table: Table, roles: list[str], row: Row, said: _Said, pair: _Pair) -> _Thing | None:
    start, end, idle = pair
    first, second = (re.split(r"\s(?:#|//)", row.cell(column))[0] for column in (start, end))
    words = said.get("kind") or said.get("effect", "")
    kind = kind_in(table.heading(end)) or kind_in(words) or row.kind
    plain = not end_in(table.heading(start)) and (
        second or words or {"text", "colour", "effect", "kind"} & {*roles}
    )
    shared = roles.count("from") == 1 < roles.count("to")
    optional = roles[end] == "by" or shared or plain or "effect" in said or read_effect(words)
    if read_effect(words):  # the words say what happens, and the number only fills its column
        idle = idle | {"=", "0", "-1"}
    is_idle = ("=" if first == second else second.lower()) in idle
    if is_idle or not (first or second) or (optional and second.lower() in BLANKS):
        return None
    empty = table.mention(end if first else start)
    require(first and second, f"half a pair, with nothing under {empty}")
    if roles[end] == "by":
        back = second[0] in "-−" or kind == "snake" or says(f"{words} {table.heading(end)}", "back")
        steps = Effect("back" if back else "by", square_in(second.lstrip("+-−")))
        return _thing(square_in(first), steps, kind, said) if steps.number else None
    require((roles[start] == "top") == (roles[end] == "bottom"), "a top goes only with a bottom")
    kind = kind or (kind_in(table.name) if roles[start] == "top" else "")
    ends = {roles[start]: first, roles[end]: second}
    return _jump(*directed(ends, kind, " ".join(table.headings)), kind, said)


def _thing(square: int, effect: Effect, kind: str, said: _Said) -> _Thing:
    if effect.name not in EFFECTS:
        return _jump(str(square), str(effect.end(square)), kind, said)
    keys: Fields = {"effect": effect.name, "square": square}
    if effect.name == "miss" and (turns := square_in(said.get("turns", str(effect.number)))) != 1:
        keys["turns"] = turns
    return _Thing(EFFECTS[effect.name].noun, square, 0, "specials", keys)


def _jump(start: str, end: str, kind: str, said: _Said) -> _Thing:
    cell = said.get("chance", "1")
    amount = parse_amount(cell.removesuffix("%").strip()) or BLANK
    chance = amount.value / 100 if cell.endswith("%") else amount.value
    require(0 < chance <= 1, f"{quoted(cell)} is not a chance such as 0.5 or 50%")
    ends = square_in(start), square_in(end)
    jump = Jump(*ends, chance) if chance < 1 else Jump(*ends)  # so that a saved file omits it
    require(jump.source != jump.to, f"the jump from {start} ends where it starts")
    way, fits = ("up", "ladder") if jump.is_ladder else ("down", "snake")
    require(kind in ("", fits), f"the {kind} from {start} to {end} goes {way}")
    return _Thing(f"the {jump}", *ends, "jumps", msgspec.to_builtins(jump))
