"""What the tables mean: the game and each column's role, by headings, values and the user."""

import re
from itertools import cycle
from typing import NamedTuple

from ...errors import require
from ...words import listed
from .amounts import amounts_in
from .deed_columns import guess_deeds
from .deed_words import AMOUNTS, TEXTS, deed_role, is_deed_header, kind_named
from .layout import namesakes
from .phrases import NUMBER, read_facts
from .race_columns import guess_race
from .source import Doubt, Row, Source, Table, numbered, quoted
from .words import PARTNER, is_header, race_role, says

_OWNED = ("owned1", "owned2", "owned3", "owned4")
ROLES = {
    "race": (*PARTNER, "by", "pair", "kind", "chance", "effect", "turns", "colour", "text", "more"),
    "monopoly": (*TEXTS, *AMOUNTS, *_OWNED, "tax"),
}
_BY_HEADING = {"race": race_role, "monopoly": deed_role}
_BY_VALUES = {"race": guess_race, "monopoly": guess_deeds}
UNKNOWN = "?"  # in place of a role: amounts that nothing explains, or a column left to the guess
_NO_HEADING = "is in a column with no heading; text with the separator in it needs quotes"


class Choices(NamedTuple):
    """What the user says, in the dialog or with flags, in place of a guess."""

    columns: tuple[str, ...] = ()  # such as "from,to" or "Pole=from": for all tables, or one each
    squares: int | None = None
    encoding: str | None = None
    transpose: bool = False
    sheet: str | None = None  # of a workbook, by name or number
    game: str | None = None


class Reading(NamedTuple):
    game: str
    roles: list[list[str]]  # for each column of each table; "" leaves it out
    doubts: dict[int, Doubt]  # by table


def reading_of(source: Source, choices: Choices, game: str) -> Reading:
    tables, reading = source.tables, Reading(game, [], {})
    if not columns_fit(source, choices):
        found = "; ".join(table.mention(*table.columns) for table in tables)
        raise Doubt(f"--columns does not fit the columns {found}", "give a role or - for each")
    has_deeds = game == "monopoly" and any(map(is_deeds, tables))
    for index, (table, told) in enumerate(zip(tables, _told(source, choices), strict=True)):
        headed = [_BY_HEADING[game](table.heading(column)) for column in table.columns]
        roles = [told.get(column, role) for column, role in enumerate(headed)]
        filled = [column for column in table.columns if table.values(column)]
        is_told = {*filled} <= {*told}
        source.is_confirmed |= is_told
        try:
            if has_deeds and not told and not is_deeds(table):
                roles = [""] * len(roles)
                source.pass_over(table.rows[0].place, " ".join(table.headings))
            elif not is_told and not source.settings:  # the headings that we export are exact
                _guess(table, roles, told, source, game)
        except Doubt as doubt:
            reading.doubts[index] = doubt
        for column, role in enumerate(roles):
            is_open = role == UNKNOWN and game == "monopoly" and column in filled
            is_free = _is_role(role, game) and role not in told.values()
            roles[column] = told.get(column, role if is_open or is_free else "")
        guessed = [
            f"{table.mention(c)} as {roles[c]}"
            for c in filled
            if roles[c] not in ("", UNKNOWN, headed[c], told.get(c))
        ]
        source.notes += [f"Took the column {', '.join(guessed)}"] if guessed else []
        if left := [column for column in filled if roles[column] in ("", UNKNOWN)]:
            source.notes.append(f"Left out the {numbered('column', [*map(table.mention, left)])}")
        reading.roles.append(roles)
    return reading


def _guess(table: Table, roles: list[str], told: dict[int, str], source: Source, game: str) -> None:
    for row in table.rows if table.headings and not told else ():
        for stray in filter(NUMBER.match, row.cells[len(table.headings) :]):
            raise Doubt(row.place.says(f"{quoted(stray)} {_NO_HEADING}"))
    _BY_VALUES[game](table, roles, told, source)


def chosen_game(choices: Choices) -> str:
    """The game that the user names, or that alone has the roles that they give; or else none."""
    parts = (part for spec in choices.columns for part in spec.lower().split(","))
    named = {part.rpartition("=")[2].strip(" -?") for part in parts} - {""}
    known = ", ".join(dict.fromkeys(ROLES["race"] + ROLES["monopoly"]))
    for role in sorted(named):
        is_known = any(_is_role(role, game) for game in ROLES)
        require(is_known, f"{quoted(role)} is not a column's role; use {known} or - for none")
    games = [game for game in ROLES if all(_is_role(role, game) for role in named)]
    require(games, f"{listed(sorted(named))} are not all roles of one game")
    return choices.game or (games[0] if len(games) == 1 else "")


def columns_fit(source: Source, choices: Choices) -> bool:
    is_one_each = len(choices.columns) in (1, len(source.tables))
    return not any(choices.columns) or (is_one_each and any(_told(source, choices)))


def _told(source: Source, choices: Choices) -> list[dict[int, str]]:
    return [
        _chosen(table, spec) for table, spec in zip(source.tables, cycle(choices.columns or [""]))
    ]


def _is_role(role: str, game: str) -> bool:
    return re.sub(r"^owned[1-9]\d{0,2}$", "owned1", role) in ROLES[game]


def _chosen(table: Table, spec: str) -> dict[int, str]:
    """The roles that `spec` gives to this table's columns: none, if it is meant for another."""
    names = [(table.heading(column).lower(), str(column + 1)) for column in table.columns]
    roles: dict[int, str] = {}
    for index, part in enumerate(spec.lower().split(",") if spec else ()):
        heading, named, role = part.rpartition("=")
        columns = [column for column, name in enumerate(names) if heading.strip() in name]
        roles |= dict.fromkeys((columns or [len(names)]) if named else [index], role.strip(" -"))
    unnamed = [c for c in table.columns if c not in roles and table.values(c) and "=" not in spec]
    fits = not unnamed and max(roles, default=0) < len(names)
    return {column: role for column, role in roles.items() if fits and role != UNKNOWN}


def is_deeds(table: Table) -> bool:
    has_header = is_deed_header(table.headings)
    if has_header or {"to", "by", "top", "effect"} & {*map(race_role, table.headings)}:
        return has_header
    rows = [row.cells[:30] for row in table.rows[:40] if says(row.text, "?")]
    many_amounts = any(sum(len(amounts_in(c) or ()) for c in cells if c) > 6 for cells in rows)
    renames = {"position", "name"} == {*map(deed_role, table.headings)} - {"?", "kind"}
    return names_squares(table.rows) or many_amounts or renames


def names_squares(rows: list[Row]) -> bool:
    """Whether several cells name what only Monopoly has, under no header of a race."""
    cells = [cell for row in rows[:40] for cell in row.cells[:30] if says(cell, "?")]
    known = [c for c in cells if namesakes(c) or kind_named(c) in ("railroad", "utility", "tax")]
    is_race = any(is_header(row.cells) or read_facts(row.text) for row in rows[:3])
    return len(known) > 3 and not is_race
