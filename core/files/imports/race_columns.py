"""The role of each column of a race's table, where its heading leaves that to its values."""

import re

from .amounts import parse_whole
from .effects import needs_no_number, read_effect
from .phrases import numbers_in
from .source import POINTS, Doubt, Source, Table, Tests
from .vocabulary import ruling, true_of, words_in
from .words import PARTNER, end_in, kind_in, says

_POINT = re.compile(r"\W*\d+, ?\d+[])]|\d+ / \d")
_LOOKS: Tests = {
    "numbers": re.compile(r"[-+−]?\d[\d.,]*").fullmatch,
    "effects": read_effect,
    "pairs": lambda cell: len(numbers_in(cell)) == 2,
    "kinds": lambda cell: kind_in(cell) and not says(cell, "?"),
}
# From the role by heading and what `_traits` finds. "=" keeps the role.
_ROLES = {
    "spare": "",
    "asks -empty": "effect",
    "to|? numbers signed": "by",
    "to|by|? effects -numbers": "effect",
    "from|to|top|bottom|chance": "=",
    "by|#|turns numbers": "=",
    "colour numbers": "",
    "numbers": "?",
    "pairs of_a_kind": "pair",
    "?|# kinds": "kind",
    "text acts -has_effect": "effect",
    "? headed acts -has_effect|only_leads": "effect",  # a remark on a jump says "to 22"
    "?|#|by|turns|empty": "",
    "": "=",
}


def guess_race(table: Table, roles: list[str], told: dict[int, str], source: Source) -> None:
    """Improves `roles`, which begin as the headings give them. Those that the user `told` stay."""
    headings = [table.heading(column) for column in table.columns]
    # Texts come last: they hold the effects only if no other column does.
    for column, role in sorted(enumerate(roles), key=lambda each: each[1] == "text"):
        if role == "from" and "from" in roles[:column] and not end_in(headings[column]):
            role = "?"  # "Position" beside "Square"
        guess = ruling({role, *_traits(table, roles, column)}, _ROLES).replace("=", role)
        roles[column] = told.get(column, guess)
    is_jumps = {*PARTNER, "pair"} & {*roles} or table.rows[0].kind or "kind" in roles
    if not is_jumps and table.is_extra:
        roles[:] = [""] * len(roles)
        return
    axes = [c for c in table.columns if {"x", "y", "row", "col"} & {*words_in(headings[c])}]
    points = [c for c in _having(roles, *PARTNER) if table.mostly(c, _POINT.match)]
    if points or (len(axes) > 3 and {*_having(roles, *PARTNER)} <= {*axes}):
        raise Doubt(POINTS.format(table.mention(*points or axes)), "")
    _find_ends(table, roles, source)


def _traits(table: Table, roles: list[str], column: int) -> set[str]:
    values, heading = table.values(column), table.heading(column)
    # A length beside both ends, or a "Square" beside a "From", tells nothing more.
    rivals = {"by": {"top", "to"}, "from": {"top", "from"}}.get(roles[column], set())
    wordy = (value for value in {*values} if not value.isdigit())
    effects = {effect.name for effect in map(read_effect, wordy) if effect}
    facts = {
        "spare": not end_in(heading) and rivals & {*map(end_in, table.headings)},
        "signed": any(value.startswith("+") for value in values),
        "of_a_kind": kind_in(heading),
        "empty": not values,
        "acts": effects,
        "only_leads": effects == {"to"},
        "has_effect": "effect" in roles,
        "asks": needs_no_number(heading),
        "headed": heading,
    }
    return table.looks(column, _LOOKS) | true_of(facts)


def _find_ends(table: Table, roles: list[str], source: Source) -> None:
    """Unexplained numbers are the ends that no heading names, if just enough of them are left."""
    unknown = _having(roles, "?")
    runs = [[str(first + n) for n in range(len(table.rows))] for first in (0, 1)]
    if [table.values(c) in runs for c in unknown] == [True, False, False]:
        roles[unknown.pop(0)] = ""
    if "#" in roles and not _having(roles, "from", "top") and ("to" in roles or len(unknown) < 2):
        roles[roles.index("#")] = "from"
    lacking = [ends[0] for ends in (["from"], ["to", "by"]) if not _having(roles, *ends)]
    if not lacking or _having(roles, "top", "bottom", "pair") or (not unknown and "from" in roles):
        return
    if len(unknown) == 1 < len(lacking) and _having(roles, "effect", "colour", "text", "kind"):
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
    if not fits or (others and len(lacking) == 2 and not table.rows[0].kind):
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


def _having(roles: list[str], *wanted: str) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]
