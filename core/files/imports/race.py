"""Tables with their roles to a race board."""

import re
from collections import Counter
from itertools import cycle, pairwise

from ...board import MAX_PLAYERS
from ...errors import require, require_within
from ...race.board import RaceBoard
from ...race.board.parts import MAX_SQUARES, Again, Hold, Jump, Miss, Repeat, Special
from ...race.drawing.shapes import columns_for
from ...words import count, listed
from .amounts import parse_amount, parse_whole, square_in
from .phrases import PIXELS, SPECIALS, directed, read_effect, read_phrase
from .source import BLANKS, SIZE_FLAG, Doubt, Place, Row, Source, Table, at, quoted
from .words import colour_in, end_in, kind_in, says

_SPECIALS: dict[str, type[Again | Repeat | Hold]] = {"again": Again, "repeat": Repeat, "hold": Hold}
_LETTERS = {"l": "ladder", "s": "snake", "c": "snake"}
_Said = dict[str, str]  # a row's filled cells, by role
_Pair = tuple[int, int, set[str]]  # two columns, and what in the second stands for no jump


class Race:
    """Gathers what the tables put on each square, and then makes the board."""

    def __init__(self, tables: list[tuple[Table, list[str]]], source: Source) -> None:
        self.source = source
        self.things: dict[int, tuple[Jump | Special, Place]] = {}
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
        fault = f"half a pair: among {table.mention(*starts, *ends)}, one has no other end"
        require(len(starts) == len(ends) or described, table.rows[0].place.says(fault))
        pairs = [(a, b, self._idle(table, a, b)) for a, b in zip(cycle(starts), ends)]
        squares = sorted(parse_whole(cell) or 0 for start in starts for cell in table.values(start))
        if squares[3:] and squares in ([*range(first, first + len(squares))] for first in (0, 1)):
            self.last_listed = squares[-1]
        for row in table.rows:
            if not re.search(r"\d", row.text):
                self.source.pass_over(row.place, row.text)
                continue
            said = {r: c for r, c in zip(roles, row.cells, strict=False) if c.lower() not in BLANKS}
            with at(row.place):
                moves = (_move(table, roles, row, said, pair) for pair in pairs)
                things: list[Jump | Special] = [jump for jump in moves if jump]
                for column in (column for column, role in enumerate(roles) if role == "pair"):
                    part = row._replace(kind=kind_in(table.heading(column)))
                    phrases = read_phrase(row.cell(column), part) if row.cell(column) else ()
                    things += [_jump(p.cell(0), p.cell(1), p.kind, said) for p in phrases]
                if "from" in said and said.keys() & {"effect", "kind", "colour", "text"}:
                    things += self._describe(square_in(said["from"]), said, bool(things))
                for thing in things:
                    self._add(thing, row.place)

    def _idle(self, table: Table, start: int, end: int) -> set[str]:
        """What stands for "no jump", if the table lists the plain squares too."""
        cells = [(row.cell(start), row.cell(end).lower()) for row in table.rows]
        idle = Counter("=" if a == b else b for a, b in cells if b in (a, "0", "-1", *BLANKS))
        squares = {parse_whole(square) or 0 for square, _ in cells}
        is_run = max(squares) - min(squares) == len(cells) - 1
        if self.source.exported or idle.total() < (2 if is_run else max(3, len(cells) // 2 + 1)):
            return set()
        if (usual := idle.most_common(1)[0][0]) in ("0", "-1"):
            self.source.notes.append(f"Took {usual} under {table.mention(end)} as no jump")
        return {usual, "=", "-1", *BLANKS}

    def _describe(self, square: int, said: _Said, jumps: bool) -> list[Jump | Special]:
        """Keeps the square's text and colour, and gives what its words say that it does."""
        words, colour = said.get("effect") or said.get("kind", ""), said.get("colour", "")
        if square and "text" in said:
            self.labels[square] = said["text"]
        if square and (known := colour_in(colour).lower()):
            self.colours[square] = re.sub(r"^#(\w)(\w)(\w)$", r"#\1\1\2\2\3\3", known)
        elif colour:
            self.source.notes.append(f"Left out the colour {quoted(colour)}")
        name, amount = read_effect(words) or ("", 0)
        if name in SPECIALS:
            return [Miss(square, amount) if name == "miss" else _SPECIALS[name](square)]
        if name and not jumps:
            to = amount + square * (name == "by")
            return [_jump(str(square), str(to), kind_in(words), said)]
        unread = re.search("[1-9]", words) or says(words, "ladder", "snake", "back", "turn")
        require(jumps or not unread, f'{quoted(words)} is not an effect such as "go back 3"')
        if not jumps and square and said.get("effect", "0").lower() not in ("0", "normal"):
            self.labels.setdefault(square, words)
            self.source.notes.append(f"{quoted(words)} is written on its square, and does nothing")
        return []

    def _add(self, thing: Jump | Special, place: Place) -> None:
        square = thing.source if isinstance(thing, Jump) else thing.square
        other, first = self.things.setdefault(square, (thing, place))
        earlier = f"the {other}" if isinstance(other, Jump) else "an effect"
        require(other == thing, f"square {square} already has {earlier}, from {first}")
        if other is not thing:
            self.source.notes.append(place.says(f"{earlier} is repeated, and counts once"))

    def board(self, name: str) -> tuple[RaceBoard, str]:
        """The board, and what was understood."""
        used = [*self.things, *self.labels, *self.colours]
        cause = "No ladders, chutes or deeds were found. Give each jump as two numbers: 3 22"
        require(used or self.source.exported, cause)
        things = [self.things[square][0] for square in sorted(self.things)]
        jumps = tuple(thing for thing in things if isinstance(thing, Jump))
        highest = max(used + [jump.to for jump in jumps], default=0)
        squares, columns = self._size(highest)
        require_within(squares, 2, MAX_SQUARES, "The number of squares")
        for square, (thing, place) in self.things.items():
            what, to = (thing, thing.to) if isinstance(thing, Jump) else ("effect", 0)
            if not 0 < square < squares or to > squares:
                cause = f"the {what} must start on a square from 1 to {squares - 1}"
                raise Doubt(place.says(f"{cause}, and end by {squares}"), SIZE_FLAG * bool(square))
        board = RaceBoard(
            name=name,
            players=min(dict(self.source.facts).get("players") or 2, MAX_PLAYERS),
            squares=squares,
            columns=columns or (columns_for(squares) if squares % round(squares**0.5) else None),
            look="snakes" if self.source.snakes else "chutes",
            jumps=jumps,
            specials=tuple(thing for thing in things if not isinstance(thing, Jump)),
            labels=dict(sorted(self.labels.items())),
            colours=tuple(map(self.colours.get, range(1, squares + 1))) if self.colours else (),
        )
        parts = Counter(j.kind.replace("chute", board.look[:-1]) for j in jumps)
        parts.update({"special square": len(board.specials), "label": len(self.labels)})
        found = [count(number, noun) for noun, number in parts.items() if number] or ["No jumps"]
        return board, f"{listed(found)} on {count(squares, 'square')}"

    def _size(self, highest: int) -> tuple[int, int | None]:
        """The squares and the columns. Sides far too long for the jumps are in pixels."""
        if told := self.source.squares or self.source.exported:
            return told, None
        sides = {about: number for about, number in self.source.facts if 0 < number <= 100}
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
        squares = min(-(-max(needed, 100 * (highest > 80)) // 10) * 10, MAX_SQUARES)
        loose = [(quoted(key), n) for key, n in self.source.settings if not PIXELS.search(key)]
        for name, size in loose + [(f"{a} by {b}", m * n) for (a, m), (b, n) in pairwise(loose)]:
            if squares != 100 and needed <= size < 1.5 * highest and size - squares not in (0, 1):
                raise Doubt(f"{name} may say that there are {size} squares", SIZE_FLAG)
        self.source.notes.insert(0, f"{count(squares, 'square')}, since no size is given")
        return squares, columns


def _move(table: Table, roles: list[str], row: Row, said: _Said, pair: _Pair) -> Jump | None:
    start, end, idle = pair
    first, second = (re.split(r"\s(?:#|//)", row.cell(column))[0] for column in (start, end))
    words = said.get("kind") or said.get("effect", "")
    told = "" if words.endswith("Action") else kind_in(words)  # a LadderAction goes either way
    kind = kind_in(table.heading(end)) or told or _LETTERS.get(words.lower(), row.kind)
    plain = not end_in(table.heading(start)) and (second or words or {"text", "colour"} & {*said})
    shared = roles.count("from") == 1 < roles.count("to")
    optional = roles[end] == "by" or shared or plain or "effect" in said or read_effect(words)
    is_idle = ("=" if first == second else second.lower()) in idle
    if is_idle or not (first or second) or (optional and second.lower() in BLANKS):
        return None
    empty = table.mention(end if first else start)
    require(first and second, f"half a pair, with nothing under {empty}")
    if roles[end] == "by":
        back = second[0] in "-−" or kind == "snake" or says(f"{words} {table.heading(end)}", "back")
        steps = square_in(second.lstrip("+-−")) * (-1 if back else 1)
        return _jump(first, str(square_in(first) + steps), kind, said) if steps else None
    require((roles[start] == "top") == (roles[end] == "bottom"), "a top goes only with a bottom")
    kind = kind or kind_in(table.name) * (roles[start] == "top")
    ends = {roles[start]: first, roles[end]: second}
    return _jump(*directed(ends, kind, " ".join(table.headings)), kind, said)


def _jump(start: str, end: str, kind: str, said: _Said) -> Jump:
    cell = said.get("chance", "1")
    amount = parse_amount(cell.removesuffix("%").strip())
    chance = amount.value / (100 if cell.endswith("%") else 1) if amount else 0
    require(0 < chance <= 1, f"{quoted(cell)} is not a chance such as 0.5 or 50%")
    jump = Jump(square_in(start), square_in(end), chance)
    require(jump.source != jump.to, f"the jump from {start} ends where it starts")
    way, fits = ("up", "ladder") if jump.is_ladder else ("down", "snake")
    require(kind in ("", fits), f"the {kind} from {start} to {end} goes {way}")
    return jump
