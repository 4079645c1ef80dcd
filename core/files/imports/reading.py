"""What the tables mean: the game and each column's role, by headings, values and the user."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...errors import require
from ...words import listed
from . import words
from .amounts import parse_amount, parse_whole, parts_of
from .monopoly import KINDS, PRICED, TEXTS, namesakes
from .phrases import NUMBER, numbers_in, read_effect
from .source import POINTS, Doubt, Source, Table, quoted
from .words import AMOUNTS, DEEDS, PARTNER, RENTS, end_in, kind_in, meanings, says

_OWNED = ("owned1", "owned2", "owned3", "owned4")
ROLES = {
    "race": (*PARTNER, "by", "pair", "kind", "chance", "effect", "colour", "text"),
    "monopoly": (*TEXTS, *AMOUNTS, *_OWNED, "tax"),
}
_POINT = re.compile(r"\W*\d+, ?\d+[])]|\d+ / \d")
_MONEY = re.compile(r"\W*[A-Z]{0,3}\W*\d")
_NO_HEADING = "is in a column with no heading; text with the separator in it needs quotes"
_Street = dict[int, list[float]]  # a row's positive amounts, by column


class Choices(NamedTuple):
    """What the user says, in the dialog or with flags, in place of a guess."""

    columns: tuple[str, ...] = ()  # such as "from,to" or "Pole=from": for all tables, or one each
    squares: int | None = None
    encoding: str | None = None
    transpose: bool = False
    game: str | None = None


class Reading(NamedTuple):
    game: str
    roles: list[list[str]]  # for each column of each table; "" leaves it out
    doubts: dict[int, Doubt]  # by table


def reading_of(source: Source, choices: Choices) -> Reading:
    specs, tables = choices.columns or ("",), source.tables
    chosen = [_chosen(table, specs[index % len(specs)]) for index, table in enumerate(tables)]
    if tables and any(specs) and (not any(chosen) or len(specs) not in (1, len(tables))):
        found = "; ".join(table.mention(*table.columns) for table in tables)
        raise Doubt(f"--columns does not fit the columns {found}", "give a role or - for each")
    named = {role for roles in chosen for role in roles.values() if role}
    games = [game for game in ROLES if all(_is_role(role, game) for role in named)]
    require(games, f"{listed(sorted(named))} are not all roles of one game")
    guessed = "monopoly" if any(map(_is_deeds, tables)) else "race"
    reading = Reading(choices.game or (guessed if games[1:] else games[0]), [], {})
    by_heading = words.race_role if reading.game == "race" else words.deed_role
    by_values = _guess_race if reading.game == "race" else _guess_deeds
    for index, (table, told) in enumerate(zip(tables, chosen, strict=True)):
        headed = [by_heading(table.heading(column)) for column in table.columns]
        roles = list(headed)
        try:
            for row in table.rows if table.headings and not told else ():
                for stray in filter(NUMBER.match, row.cells[len(table.headings) :]):
                    raise Doubt(row.place.says(f"{quoted(stray)} {_NO_HEADING}"))
            by_values(table, roles, source)
        except Doubt as doubt:
            reading.doubts.update({} if told else {index: doubt})
        kept = [r if _is_role(r, reading.game) and r not in told.values() else "" for r in roles]
        reading.roles.append([told.get(column, role) for column, role in enumerate(kept)])
        guesses = [c for c in table.columns if table.values(c) and c not in told]
        for column in (c for c in guesses if kept[c] not in ("", headed[c])):
            source.notes.append(f"Took the column {table.mention(column)} as {kept[column]}")
        if left := [column for column in guesses if not kept[column]]:
            source.notes.append(f"Left out the column{'s' * bool(left[1:])} {table.mention(*left)}")
    return reading


def _is_role(role: str, game: str) -> bool:
    return re.sub(r"^owned[1-9]\d{0,2}$", "owned1", role) in ROLES[game]


def _chosen(table: Table, spec: str) -> dict[int, str]:
    """The roles that `spec` gives to this table's columns: none, if it is meant for another."""
    parts = [part.lower().rpartition("=") for part in spec.split(",")] if spec else []
    names = [(table.heading(column).lower(), str(column + 1)) for column in table.columns]
    roles: dict[int, str] = {}
    for index, (heading, named, typed) in enumerate(parts):
        role, known = typed.strip(" -"), ", ".join(dict.fromkeys(ROLES["race"] + ROLES["monopoly"]))
        is_known = not role or any(_is_role(role, game) for game in ROLES)
        require(is_known, f"{quoted(typed)} is not a column's role; use {known} or - for none")
        columns = [column for column, name in enumerate(names) if heading.strip() in name]
        roles |= dict.fromkeys((columns or [len(names)]) if named else [index], role)
    unnamed = [c for c in table.columns if c not in roles and table.values(c) and "=" not in spec]
    return {} if unnamed or max(roles, default=0) >= len(names) else roles


def _is_deeds(table: Table) -> bool:
    has_header = words.is_deed_header(table.headings)
    if has_header or {"to", "by", "top", "effect"} & {*map(words.race_role, table.headings)}:
        return has_header
    rows = [row.cells[:30] for row in table.rows[:40] if says(row.text, "?")]
    known_names = sum(bool(namesakes(cell)) for cells in rows for cell in cells) > 3
    many_amounts = any(sum(len(_amounts(cell)) for cell in cells) > 6 for cells in rows)
    renames = {"position", "name"} == {*map(words.deed_role, table.headings)} - {"?", "kind"}
    return known_names or many_amounts or renames


def _guess_race(table: Table, roles: list[str], source: Source) -> None:
    headings = [table.heading(column) for column in table.columns]
    for column, role in enumerate(roles):
        # A length beside both ends, or a "Square" beside a "From", tells nothing more.
        spare = role in ("from", "by") and not end_in(headings[column])
        stated = {"top", "to" if role == "by" else "from"} & {*map(end_in, headings)}
        role = "?" if spare and role == "from" and "from" in roles[:column] else role
        roles[column] = "" if spare and stated else _race_role(table, column, role)
    is_jumps = {*PARTNER, "pair"} & {*roles} or table.rows[0].kind or "kind" in roles
    if not is_jumps and table.is_extra:
        roles[:] = [""] * len(roles)
        return
    axes = [c for c in table.columns if {"x", "y", "row", "col"} & {*words.words_in(headings[c])}]
    points = [c for c in _having(roles, *PARTNER) if _mostly(table, c, _POINT.match)]
    if points or (axes[3:] and {*_having(roles, *PARTNER)} <= {*axes}):
        raise Doubt(POINTS.format(table.mention(*points or axes)), "")
    _find_ends(table, roles, source)


def _race_role(table: Table, column: int, role: str) -> str:
    values, kind = table.values(column), kind_in(table.heading(column))
    numeric = _mostly(table, column, re.compile(r"[-+−]?\d[\d.,]*").fullmatch)
    if role in ("to", "?") and numeric and any(value[0] == "+" for value in values):
        return "by"
    if not numeric and role in ("to", "by", "?") and _mostly(table, column, read_effect):
        return "effect"
    if role in (*PARTNER, "chance") or (numeric and role in ("by", "#")):
        return role
    if numeric:
        return "" if role == "colour" else "?"
    if kind and _mostly(table, column, lambda value: len(numbers_in(value)) == 2):
        return "pair"
    if role in ("?", "#") and _mostly(table, column, lambda v: kind_in(v) and not says(v, "?")):
        return "kind"
    return role if values and role not in ("?", "#", "by") else ""


def _find_ends(table: Table, roles: list[str], source: Source) -> None:
    """Unexplained numbers are the ends that no heading names, if just enough of them are left."""
    unknown = _having(roles, "?")
    runs = [[str(first + n) for n in range(len(table.rows))] for first in (0, 1)]
    if [table.values(c) in runs for c in unknown] == [True, False, False]:
        roles[unknown.pop(0)] = ""
    if "#" in roles and not _having(roles, "from", "top") and ("to" in roles or not unknown[1:]):
        roles[roles.index("#")] = "from"
    lacking = ["from"] * ("from" not in roles) + ["to"] * (not _having(roles, "to", "by"))
    if not lacking or _having(roles, "top", "bottom", "pair") or (not unknown and "from" in roles):
        return
    if len(unknown) == 1 and lacking[1:] and _having(roles, "effect", "colour", "text"):
        lacking.pop()
    bare = all(kind_in(table.heading(c)) or not table.heading(c) for c in unknown)
    fits = unknown and len(unknown) % len(lacking) == 0 and (bare or len(unknown) == len(lacking))
    for index, column in enumerate(unknown if fits else ()):
        roles[column] = lacking[index % len(lacking)]
    starts, ends = table.rows[0].filled, table.rows[-1].filled
    if not table.headings and len(table.rows) == 2 and len(ends) == len({*starts}) > 2:
        readings = f"starts above ends ({starts[0]} to {ends[0]}) or pairs side by side"
        way_out = "give --transpose for starts above ends, or --columns from,to,from,to for pairs"
        raise Doubt(f"The two lines may be {readings} ({starts[0]} to {starts[1]})", way_out)
    # Beside distinct names or places, two such columns may as well be a price and a rent.
    others = [table.values(column) for column in _having(roles, "", "#") if not bare]
    others = [each for each in others if len({*each}) == len(table.rows) and each not in runs]
    if not fits or (others and lacking[1:] and not table.rows[0].kind):
        raise Doubt(table.rows[0].place.says("nothing says which columns hold the ends of jumps"))
    if "to" in lacking and not bare:
        _to_or_by(table, roles, source)


def _to_or_by(table: Table, roles: list[str], source: Source) -> None:
    """Under a heading that does not tell, 9 beside 3 may be square 9 or 9 squares on."""
    start, end = roles.index("from"), roles.index("to")
    values = table.values(end)
    if any(value[0] in "-−" and (value != "-1" or "0" in values) for value in values):
        roles[end] = "by"
        return
    rows = [[parse_whole(row.cell(column)) or 0 for column in (start, end)] for row in table.rows]
    size = dict(source.facts).get("size") or max(100, *map(max, rows))
    falls = [(value < at, at + value <= size) for at, value in rows if value not in (0, at)]
    may_be_steps = 2 * sum(down for down, _ in falls) > len(falls) and all(fit for _, fit in falls)
    kinds = " ".join(v for column in _having(roles, "kind", "effect") for v in table.values(column))
    if says(kinds, "by", "back") or (may_be_steps and not (table.rows[0].kind or kinds)):
        cause = f"The column {table.mention(end)} may hold squares to go to or steps to move by"
        raise Doubt(cause, f"give --columns {end + 1}=to or --columns {end + 1}=by")


def _guess_deeds(table: Table, roles: list[str], source: Source) -> None:
    if not _is_deeds(table) and any(map(_is_deeds, source.tables)):
        roles[:] = [""] * len(roles)
        return
    vague = {c for c in table.columns if "?" in meanings(table.heading(c), DEEDS)}
    exact = {roles[column] for column in table.columns if column not in vague} - {*RENTS, "?"}
    for column in sorted(table.columns, key=lambda column: roles[column] == "?"):
        role, values = roles[column], table.values(column)
        idle = {"true", "false", "-1", "0" if role in AMOUNTS[1:] else ""}
        if {value.lower() for value in values} <= idle or (column in vague and role in exact):
            roles[column] = ""
        elif role == "house-cost" and " / " in values[0]:
            roles[column] = "rent1"
        elif role in ("?", "#", "position") and not _mostly(table, column, _MONEY.match):
            is_kind = _mostly(table, column, lambda value: words.folded(value) in KINDS)
            role = "kind" if is_kind else "name" * (2 * len({*values}) > len(values))
            roles[column] = "" if role in roles else role
    _find_position(table, roles)
    money = _having(roles, *AMOUNTS, "?")[:40]
    rows = [{c: n for c in money if (n := _amounts(row.cell(c)))} for row in table.rows[:200]]
    fullest = max(rows, key=lambda row: sum(map(len, row.values())))
    streets = [row for row in rows if all(len(row.get(c, ())) == len(fullest[c]) for c in fullest)]
    _drop_derived(table, roles, [fullest, *streets])
    _level_rents(table, roles, [fullest, *streets])
    # Nothing is borrowed from the US board while the table has amounts that may be it.
    unknown = [c for c in fullest if roles[c] == "?" and any(s[c][0] > 10 for s in streets)]
    lacking = [role.replace("-", " ") for role in AMOUNTS[:2] if role not in roles]
    lacking += ["rent"] * (sum(len(fullest[c]) for c in fullest if roles[c] in RENTS) < len(RENTS))
    if unknown and lacking:
        cause = f"The amounts under {table.mention(*unknown)} are not understood"
        raise Doubt(f"{cause}, and may be a deed's {listed(lacking, 'or')}")


def _find_position(table: Table, roles: list[str]) -> None:
    """Positions are distinct, and put what has a price on squares that have one."""
    money = _having(roles, *AMOUNTS, "?")[:40]
    for column in [] if "position" in roles else _having(roles, "#") + _having(roles, "?")[:40]:
        rows = {n: r for r in table.rows[:99] if (n := parse_whole(r.cell(column))) is not None}
        priced = {n for n, r in rows.items() if sum(len(_amounts(r.cell(c))) for c in money) > 2}
        is_run = len(rows) > 1 and max(rows) - min(rows) == len(rows) - 1 != 39
        fits = any({n - go for n in priced or rows} <= PRICED for go in (0, 1))
        is_distinct = len(rows) == len(table.values(column)) > 1
        if rows and (fits and is_distinct if roles[column] == "?" else fits or not is_run):
            roles[column] = "position"
            return


def _drop_derived(table: Table, roles: list[str], streets: list[_Street]) -> None:
    """Leaves out a mortgage, the doubled rent of a whole group, and the cost of a hotel."""
    first = streets[0]
    least = min(first, key=lambda column: first[column][0], default=0)
    rents = [column for column in first if roles[column] in RENTS]
    levels = sum(len(first[column]) for column in rents)
    for half, double in ((half, double) for half in first for double in first):
        if all(street[double] == [2 * street[half][0]] for street in streets):
            if half == least and (roles[double] == "?" or (double in rents and levels > 6)):
                roles[double] = ""
            elif half != least and roles[half] == "?" and roles[double] in ("?", "price"):
                roles[half], roles[double] = "", "price"
    for hotel in (c for c in rents if meanings(table.heading(c), DEEDS) == {"hotel"}):
        others = [c for c in first if c != hotel and roles[c] in (*RENTS, "house-cost")]
        is_low = others and all(s[hotel][0] <= max(max(s[c]) for c in others) for s in streets)
        if is_low or sum(len(first[c]) for c in rents if roles[c]) > len(RENTS):
            roles[hotel] = ""


def _level_rents(table: Table, roles: list[str], streets: list[_Street]) -> None:
    """Six amounts that rise in every row are a street's rents, whatever their headings count."""
    first = streets[0]
    rents, unknown = ([c for c in first if roles[c] in kinds][:30] for kinds in (RENTS, ["?"]))
    levels = sorted(RENTS.index(roles[c]) + step for c in rents for step in range(len(first[c])))
    fitting = []
    for run in [[], *(unknown[a:b] for b in range(len(unknown) + 1) for a in range(b))]:
        columns = sorted([*rents, *run], key=lambda column: first[column][0])
        scales = [[amount for c in columns for amount in street[c]] for street in streets]
        rise = all(a < b for scale in scales for a, b in pairwise(scale))
        if rise and len(scales[0]) == len(RENTS) and run == [c for c in columns if c in run]:
            fitting.append(columns)
    numbered = any(not {"house", "hotel"} & meanings(table.heading(c), DEEDS) for c in rents)
    if len(fitting) == 1 and levels != [*range(len(RENTS))]:
        for index, column in enumerate(fitting[0]):
            roles[column] = RENTS[sum(len(first[c]) for c in fitting[0][:index])]
    elif fitting[1:] or (numbered and (0 not in levels or len({*levels}) < len(levels))):
        names = table.mention(*sorted({*rents}.union(*fitting)))
        raise Doubt(f"Nothing says which of the columns {names} is the rent with no houses")


def _amounts(cell: str) -> list[float]:
    return [a.value for a in map(parse_amount, parts_of(cell[:200])) if a and a.value]


def _having(roles: list[str], *wanted: str) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]


def _mostly(table: Table, column: int, test: Callable[[str], object]) -> bool:
    values = Table((), rows=[row for row in table.rows[:200] if row.filled[1:]]).values(column)
    return 2 * sum(bool(test(value)) for value in values) > len(values)
