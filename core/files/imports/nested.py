"""A tree of lists and maps to tables: keys become headers, and pairs become lines."""

from collections.abc import Iterator
from itertools import zip_longest

from .amounts import parse_whole
from .brackets import Node, parse_brackets
from .columns import find_header
from .deedtable import is_deed_header
from .phrases import is_plain, numbers_in, read_size
from .rows import Row, Table, quoted
from .words import end_in, kind_in, meanings


def read_nested(text: str, source: str) -> list[Table]:
    root, comments = parse_brackets(text, source)
    return [*_tables(root, ""), *map(_aside, comments)]


def _tables(node: Node, label: str) -> Iterator[Table]:
    """`label` is the nearest key above that names a kind of jump."""
    items = node.items or []
    label = node.key if kind_in(node.key) else label
    kind = kind_in(label)
    if columns := [item for item in items if _is_column(item)]:
        yield Table(_from_columns(columns), kind, label)
        items = [item for item in items if not _is_column(item)]
    elif items and node.is_flat and not any(item.key for item in items):
        yield Table((_line(node),), kind, label)
        return
    elif kind and not node.key and items and all(_is_beside_the_point(i, False) for i in items):
        raise node.place.error(f'this {kind} needs keys such as "from" and "to"')
    names_jumps = any(map(_names_jumps, items))
    for item in items:
        if _is_record(item):
            own = item.key if kind_in(item.key) else label
            yield Table(_from_record(item), kind_in(own), own)
        elif _is_beside_the_point(item, names_jumps):
            yield _aside(item)
        elif item.items is None or (_is_square(item.key) and item.is_flat):
            yield Table((_line(item),), kind, label)
        else:
            yield from _tables(item, label)


def _is_square(key: str) -> bool:
    return parse_whole(key) is not None


def _is_about_jumps(key: str) -> bool:
    return bool({"ladder", "snake"} & set(meanings(key))) or key.lower() == "jumps"


def _names_jumps(node: Node) -> bool:
    if node.items is None:
        return False
    return _is_about_jumps(node.key) or any(map(_names_jumps, node.items))


def _is_beside_the_point(item: Node, names_jumps: bool) -> bool:
    """Whether this is a key such as "dice": [1, 6], whose numbers are not a jump."""
    if not item.key or item.key[0] in "+-0123456789" or _has_size(item):
        return False
    if item.items is None:
        return not (_is_about_jumps(item.key) and len(numbers_in(item.value)) > 1)
    return not _names_jumps(item) and (names_jumps or not _may_hold_jumps(item))


def _may_hold_jumps(node: Node) -> bool:
    return not node.is_flat or any(_is_square(item.key) for item in node.items or ())


def _has_size(node: Node) -> bool:
    if node.items is None:
        return read_size(f"{node.key}: {node.value}", node.place) is not None
    return is_plain(node.key) and any(_has_size(item) for item in node.items if item.key)


def _line(node: Node) -> Row:
    text = " ".join(value or "nothing" for value in node.values)
    if node.key and (node.items is None or _is_square(node.key)):
        text = f"{node.key}: {text}"
    if node.items and len(numbers_in(text)) == 1:
        raise node.place.error(f"half a pair in {quoted(text)}")
    if node.items and len(node.items) > 2 and not is_plain(text):
        return Row.of(node.place, node.values)
    return Row(node.place, (text,), text)


def _aside(node: Node) -> Table:
    text = f"{node.key}: {', '.join(node.values)}" if node.key else node.value
    return Table((Row(node.place, ("#",), text, aside=True),))


def _fields(node: Node) -> list[Node]:
    """A record's fields. In `"3": {"to": 22}` the key is the missing one."""
    fields = node.items or []
    if _is_square(node.key) and [end_in(f.key) for f in fields if end_in(f.key)] == ["to"]:
        return [Node(node.place, "from", node.key), *fields]
    return fields


def _is_record(node: Node) -> bool:
    fields = _fields(node)
    keys = Row.of(node.place, (field.key for field in fields))
    if is_deed_header(keys):
        return True
    # A board may have a "start" and an "end" of its own.
    if node.key and not (_is_square(node.key) or _is_about_jumps(node.key)):
        return False
    if any(_names_jumps(field) or _may_hold_jumps(field) for field in fields):
        return False
    return any(end_in(field.key) and field.items is None for field in fields)


def _from_record(record: Node) -> tuple[Row, Row]:
    """The record under a header of its own keys, since no two need have the same."""
    fields = _fields(record)
    header = Row.of(record.place, (field.key for field in fields))
    cells = tuple(" / ".join(field.values) for field in fields)
    if not is_deed_header(header) and not (find_header(header) and any(map(numbers_in, cells))):
        raise record.place.error("half a pair: a jump needs a square for each of its ends")
    return header, Row(record.place, cells, ", ".join(cells))


def _is_column(node: Node) -> bool:
    """Like each list in `{"from": [3, 8], "to": [22, 26]}`."""
    return bool(node.items) and node.is_flat and end_in(node.key) is not None


def _from_columns(columns: list[Node]) -> tuple[Row, ...]:
    header = Row.of(columns[0].place, (column.key for column in columns))
    if not find_header(header):
        raise header.place.error("half a pair: a list of one end needs a list of the other")
    rows = zip_longest(*(column.values for column in columns), fillvalue="")
    return (header, *(Row.of(header.place, cells) for cells in rows))
