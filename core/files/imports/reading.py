"""What the tables mean: the game and a role for each column, guessed and then overruled."""

import re
from typing import NamedTuple

from ...errors import require
from ...words import listed
from .guess import guess_deeds, guess_race, is_deeds
from .monopoly import TEXTS
from .phrases import NUMBER
from .source import Doubt, Source, Table, quoted
from .words import AMOUNTS, PARTNER, deed_role, race_role

_OWNED = ("owned1", "owned2", "owned3", "owned4")
ROLES = {
    "race": (*PARTNER, "by", "pair", "kind", "chance", "effect", "colour", "text"),
    "monopoly": (*TEXTS, *AMOUNTS, *_OWNED, "tax"),
}
_GUESSERS = {"race": (race_role, guess_race), "monopoly": (deed_role, guess_deeds)}


class Choices(NamedTuple):
    """What the user says, in the dialog or with flags, in place of a guess."""

    columns: tuple[str, ...] = ()  # such as "from,to" or "Pole=from": for all tables, or one each
    squares: int | None = None
    encoding: str | None = None
    transpose: bool = False
    game: str | None = None


GUESSED = Choices()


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
    guessed = "monopoly" if any(map(is_deeds, tables)) else "race"
    reading = Reading(choices.game or (guessed if games[1:] else games[0]), [], {})
    by_heading, by_values = _GUESSERS[reading.game]
    for index, (table, told) in enumerate(zip(tables, chosen, strict=True)):
        headed = [by_heading(table.heading(column)) for column in table.columns]
        roles = list(headed)
        try:
            for row in table.rows if table.headings and not told else ():
                stray = next(filter(NUMBER.match, row.cells[len(table.headings) :]), "")
                cause = "is in a column with no heading; text with the separator in it needs quotes"
                if stray:
                    raise Doubt(row.place.says(f"{quoted(stray)} {cause}"))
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
