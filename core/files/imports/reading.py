"""What the tables mean: the game and a role for each column, guessed and then overruled."""

import re
from typing import NamedTuple

from ...errors import require
from ...words import listed
from .guess import guess_deeds, guess_race, is_deeds
from .phrases import NUMBER
from .source import Doubt, Source, Table, quoted
from .words import AMOUNTS, PARTNER, deed_role, race_role

_OWNED = ("owned1", "owned2", "owned3", "owned4")
ROLES = {
    "race": (*PARTNER, "by", "pair", "kind", "chance", "effect", "colour", "text"),
    "monopoly": (
        "position",
        "name",
        "kind",
        "group",
        "colour",
        *AMOUNTS,
        *_OWNED,
        "tax",
        "currency",
    ),
}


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
        found = "; ".join(listed([*map(table.mention, table.columns)]) for table in tables)
        raise Doubt(f"--columns does not fit the columns {found}", "give a role or - for each")
    named = {role for roles in chosen for role in roles.values() if role}
    games = [game for game in ROLES if all(_is_role(role, game) for role in named)]
    require(games, f"{listed(sorted(named))} are not all roles of one game")
    guessed = "monopoly" if any(map(is_deeds, tables)) else "race"
    reading = Reading(choices.game or (guessed if games[1:] else games[0]), [], {})
    guess, by_heading = (
        (guess_race, race_role) if reading.game == "race" else (guess_deeds, deed_role)
    )
    for table, told in zip(tables, chosen, strict=True):
        roles = [by_heading(table.heading(column)) for column in table.columns]
        before = list(roles)
        try:
            guess(table, roles, source)
        except Doubt as doubt:
            reading.doubts.update({} if told else {len(reading.roles): doubt})
        for row in table.rows if table.headings and not told else ():
            if stray := [cell for cell in row.cells[len(table.headings) :] if NUMBER.match(cell)]:
                cause = "is in a column with no heading; text with the separator in it needs quotes"
                reading.doubts[len(reading.roles)] = Doubt(
                    row.place.says(f"{quoted(stray[0])} {cause}")
                )
        kept = [r if _is_role(r, reading.game) and r not in told.values() else "" for r in roles]
        roles = [told.get(column, role) for column, role in enumerate(kept)]
        reading.roles.append(roles)
        filled = [c for c in table.columns if table.values(c) and c not in told]
        taken = [
            f"{table.mention(c)} as {roles[c]}" for c in filled if roles[c] not in ("", before[c])
        ]
        for verb, names in (
            ("Took", taken),
            ("Left out", [table.mention(c) for c in filled if not roles[c]]),
        ):
            if names:
                source.notes.append(f"{verb} the column{'s' * bool(names[1:])} {listed(names)}")
    return reading


def _is_role(role: str, game: str) -> bool:
    return re.sub(r"^owned[1-9]\d{0,2}$", "owned1", role) in ROLES[game]


def _chosen(table: Table, spec: str) -> dict[int, str]:
    """The roles that `spec` gives to this table's columns: none, if it is meant for another."""
    parts = [part.lower().rpartition("=") for part in spec.split(",")] if spec else []
    names = [(table.heading(column).lower(), str(column + 1)) for column in table.columns]
    roles = {}
    for index, (heading, named, typed) in enumerate(parts):
        role, known = (
            typed.strip(" -"),
            listed(sorted({*ROLES["race"], *ROLES["monopoly"]}), "or", 40),
        )
        is_known = not role or any(_is_role(role, game) for game in ROLES)
        require(is_known, f"{quoted(typed)} is not a column's role; use - for none, or {known}")
        columns = (
            [c for c, name in enumerate(names) if heading.strip() in name] if named else [index]
        )
        roles |= dict.fromkeys(columns or [len(names)], role)
    unnamed = [c for c in table.columns if c not in roles and table.values(c) and "=" not in spec]
    return {} if unnamed or max(roles, default=0) >= len(names) else roles
