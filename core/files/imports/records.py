"""A tree to tables. Records become rows under their keys, and all else becomes lines to read."""

import re
from collections.abc import Iterator

from ...errors import require
from .phrases import first_squares, numbers_in, read_facts
from .source import MAX_CELLS, MAX_COLUMNS, TOO_MUCH, Row, Source, Table
from .trees import Node
from .words import deed_role, end_in, is_deed_header, is_header, kind_in, meanings, says, words_in


def lines_of(items: list[Node], source: Source, key: str = "", kind: str = "") -> Iterator[Row]:
    named = any(map(_names_jumps, items))  # then what lies beside the jumps may be anything
    extra, records = _is_extra(key), _records(items)
    is_board = named or records or not extra
    fields = [_fields(item) for item in records.values()]
    table = Table(tuple(dict.fromkeys(h for row in fields for h in row)), key, [], extra)
    require(len(table.headings) <= min(MAX_COLUMNS, MAX_CELLS // (len(fields) + 1)), TOO_MUCH)
    for item, row in zip(records.values(), fields, strict=True):
        table.rows.append(Row.of(item.place, (row.get(h, "") for h in table.headings), kind))
    source.tables.append(table)
    for item in (item for index, item in enumerate(items) if index not in records):
        own, values = kind_in(item.key) or kind, item.values
        text, numbers = f"{item.key}: {', '.join(values)}", numbers_in(" ".join(values))
        is_list = not any(inner.key or inner.items for inner in item.items)
        wanted = not item.key[:1].isalpha() or _is_about_jumps(item.key) or _names_jumps(item)
        is_half = len(numbers_in(text)) == 1 and not end_in(item.key)
        if not is_list and (wanted or not named or not _is_extra(item.key)):
            yield from lines_of(item.items, source, item.key, own)
        elif is_list and item.key and is_board and (facts := read_facts(text)):
            source.facts += facts
        elif is_board and not item.items and words_in(item.key) in (("name",), ("title",)):
            source.title = source.title or item.value.strip()
        elif is_list and item.items and wanted and is_half:
            source.unread.append((Row.of(item.place, values), "half a pair"))
        elif is_list and re.search(r"\d", text) and _is_line(item, numbers, named):
            label = [item.key] if re.search(r"\d", item.key) or end_in(item.key) else []
            label += ["advance"] if label and says(key, "by") else []  # offsets = {3: 9}
            yield Row.of(item.place, [*label, *values], "" if first_squares(values) else own)
        elif not item.key and is_header(values):
            yield Row.of(item.place, values)
        elif re.search(r"\d", text):
            source.pass_over(item.place, text)


def _is_line(item: Node, numbers: list[str], named: bool) -> bool:
    """Whether a key's numbers are about the board, unlike those of "dice": [1, 6]."""
    if not item.key[:1].isalpha():
        return True
    if _is_about_jumps(item.key) or end_in(item.key) or re.search(r"(?i)square \d", item.key):
        return len(numbers + numbers_in(item.key)) > 1 or bool(item.items)
    is_call = len(numbers) == 2 and not meanings(item.key)  # board.put(3, 22)
    is_deed = len(numbers) > 3 and says(" ".join(item.values), "?")
    return not named and bool(is_call or is_deed or first_squares(item.values))


def _is_extra(key: str) -> bool:
    return says(key, "?", "players", "colour") and not re.search("(?i)game|config|setting", key)


def _is_about_jumps(key: str) -> bool:
    return says(key, "ladder", "snake") or not {"jump", "jumps"}.isdisjoint(words_in(key))


def _names_jumps(node: Node) -> bool:
    return bool(node.items) and (_is_about_jumps(node.key) or any(map(_names_jumps, node.items)))


def _records(items: list[Node]) -> dict[int, Node]:
    """The items that are rows of one table: known by their keys, or by being a list of them."""
    sure = {index: item for index, item in enumerate(items) if _is_record(item)}
    keys = {item.key for item in sure.values()}
    listed = {i: n for i, n in enumerate(items) if not n.key[:1].isalpha() or n.key in keys}
    listed = {index: item for index, item in listed.items() if _is_shallow(item)}
    is_table = sure or sum(len(item.items) > 1 for item in listed.values()) > 1
    return dict(sorted((sure | listed).items())) if is_table else {}


def _is_record(node: Node) -> bool:
    own = [field.key for field in node.items if not field.items]
    if {"price", "rent"} & {*map(deed_role, own)} and is_deed_header([*_fields(node)]):
        return True
    # A whole board may have a "start" and an "end" of its own.
    if node.key[:1].isalpha() and not (_is_about_jumps(node.key) or says(node.key, "square")):
        return False
    is_square = any(map(end_in, own)) or is_header([*_fields(node)]) or _is_about_jumps(node.key)
    has_values = own or any(end_in(field.key) and field.items[0].key for field in node.items)
    return bool(has_values) and _is_shallow(node) and is_square


def _is_shallow(node: Node) -> bool:
    """Whether it has named values, and none of them is a list of jumps or of records."""
    for field in (field for field in node.items if field.items):
        keys = "".join(inner.key[:1] for inner in field.items)
        is_jumps = _is_about_jumps(field.key) or keys or (end_in(field.key) and field.items[2:])
        if any(inner.items for inner in field.items) or (is_jumps and not keys.isalpha()):
            return False
    return any(field.key[:1].isalpha() for field in node.items)


def _fields(node: Node, prefix: str = "") -> dict[str, str]:
    """Nested keys are joined, and a list is one cell: "rent bare" or "3 / 15 / 45"."""
    fields = {"Key": node.key} if node.key and not prefix else {}
    for item in node.items:
        key, inner = prefix + item.key, {inner.key for inner in item.items}
        if len(inner) == len(item.items) and any(name[:1].isalpha() for name in inner):
            fields |= _fields(item, f"{key} ")
        else:
            fields[key] = " / ".join([fields[key], *item.values] if key in fields else item.values)
    return fields
