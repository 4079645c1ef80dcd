"""JSON, code, YAML and XML to one kind of tree, and that to tables. Nothing is run or fetched."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, count
from typing import Any, NamedTuple
from xml.parsers import expat

from ...errors import BoardError, require
from .amounts import text_of
from .deed_words import deed_role, is_deed_header
from .effects import read_effect
from .phrases import first_squares, numbers_in, read_facts
from .source import MAX_CELLS, MAX_COLUMNS, POINTS, TOO_MUCH, Place, Row, Source, Table
from .vocabulary import has_digit, words_in
from .words import end_in, is_header, kind_in, meanings, says

_MAX_DEPTH = 30
_OF_A_GROUP = ("group", "colour", "house-cost")
_TOO_DEEP = "The values are nested too deeply"
_RANGE = re.compile(r"\d ?\.\.")  # as of a die: 1...6
_YAML = re.compile(r"(?m)^ *+- ++(\w[\w ]{0,40}:\s|[\[{])|^\w[\w ]{0,40}:( *\n ++[^\W\d]\w*+:| &)")
_CODE = re.compile(
    r"""(?mx)^[ \t]*+(\w[\w .<>\[\]:,]{0,80}?[=:]\s*+([\w .]{1,20}\()?|export\ default\ )?
    (\{|\[\s*+[\[{("'\d\]]) | ^[^\t,;\n]*?((=|<-)\ *+(c\(|\[)|\w\[\d+\]\ *=)
    | ^[ \t]*+(\w++\.[\w.]++\(.*\)|\w++\(.*\);)$ | \w\ =\ (new\ [A-Za-z]|[A-Za-z]++\.\w++\()"""
)
_LENGTH = re.compile(r"\[(?:0|-1|None)\] ?\* ?(\d+)|(?<=\w)\[(\d+)\](?= *(?:;|= *\{\s*[-\d]))")
_TOKEN = re.compile(
    r"""(?x)(?P<comment>(?:\#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<type>:[ ]*+[A-Za-z][\w.]*+(?:[\[<][^=\n]{0,80}[\]>])?[ ]*+(?==)|\[\](?=[\w \[\]]{0,80}=))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^”\n]*+”)
    |(?P<open>[\[{(])|(?P<close>[\]})])|(?P<key>(?:=>|<-|[:=])\s*+)|(?P<end>[,;\n])|[^\S\n]++
    |(?P<bare>(?:[^\[\]{}():=,;\n\#/<]|/(?![/*])|<(?!-))++)"""
)


class Node(NamedTuple):
    """A value, or a list of nodes, under a key that may be empty."""

    place: Place
    key: str
    value: str
    items: list["Node"]

    @property
    def values(self) -> list[str]:
        """Every value at or below this node."""
        return [value for item in self.items for value in item.values] or [self.value.strip()]


def read_tree(text: str, suffix: str, name: str, source: Source) -> list[Node] | None:
    """The topmost nodes, or None for text that is in none of these forms."""
    if re.match(r"\s*<(?!\?php)[?!\w]", text):
        return _xml(text, name)
    if suffix in (".yaml", ".yml"):
        return _yaml(text, name)
    code, yaml = _CODE.search(text[:20_000]), _YAML.search(text[:20_000])
    opening = min((found.start() for found in (code, yaml) if found), default=0)
    if text.count('"', 0, opening) % 2:  # it is inside a cell of a table
        return None
    if yaml and yaml.start() == opening:
        with suppress(SyntaxError):
            return _yaml(text, name, SyntaxError)
    return _code(text, name, source) if code else None


def _code(text: str, name: str, source: Source) -> list[Node]:
    """Each language's literals are respelled as Python's, for `ast`, which unlike `json` keeps
    lines and repeated keys. Every item becomes `"key" == "name"([items])`, or a part of that."""

    def respelled(token: re.Match[str]) -> str:
        what, breaks = token.lastgroup, "\n" * token[0].count("\n")
        if what in ("text", "bare"):
            with suppress(ValueError):
                return " " + ascii(text_of(json.loads(token[0])) or " ")
            return " " + ascii(token[0][1:-1] if what == "text" else token[0].strip() + " ")
        if what == "comment" and len(source.notes) < 200 and has_digit(token[0]):
            source.pass_over(Place(text.count("\n", 0, token.start()) + 1, name), token[0])
        marks = {"open": '({}""', "close": ',{}),""', "key": '==""', "end": f',{breaks}""'}
        return marks.get(what or "", "").format(token[0]) + ("" if what == "end" else breaks)

    def nodes(bracket: Any, depth: int) -> list[Node]:
        require(depth <= _MAX_DEPTH, _TOO_DEEP)
        found = []
        for item in bracket.elts:
            *keys, last = [item.left, *item.comparators] if hasattr(item, "left") else [item]
            is_call = isinstance(last, ast.Call)  # the name in "Snake(27, 1)" is as good as a key
            key = " ".join(part.value for part in ([*keys, last.func] if is_call else keys))
            value, items = ("", nodes(last.args[0], depth + 1)) if is_call else (last.value, [])
            found.append(Node(Place(item.lineno, name), key.strip().lstrip("@"), value, items))
        return [node for node in found if node.key or node.value or node.items]

    require(sum(map(text.count, "\n,;:=[{(#/")) <= MAX_CELLS, TOO_MUCH)
    text = re.sub(r"(?<=\w)\[(\d+)\] *= *([-+]?\d+)", r"(\1, \2)", text)
    text = _LENGTH.sub(lambda length: f"; entries = {length[length.lastindex or 0]}; array", text)
    try:
        tree: Any = ast.parse(f'f([""{_TOKEN.sub(respelled, text)}])', mode="eval")
    except (SyntaxError, MemoryError) as error:
        require(isinstance(error, SyntaxError) and "nested" not in str(error), _TOO_DEEP)
        line = re.findall(r"line (\d+)", str(error))[0]
        raise BoardError(f"Line {line}: a bracket is never closed, or never opened") from None
    return nodes(tree.body.args[0], 0)


def _yaml(text: str, name: str, fault: type[Exception] = BoardError) -> list[Node]:
    """Only composed: no value is constructed, so a tag can do nothing."""
    import yaml

    def node(key: Any, value: Any, depth: int) -> Node:
        require(next(seen) <= 2 * len(text), "The YAML's aliases stand for too much")
        require(depth <= _MAX_DEPTH, _TOO_DEEP)
        place = Place((key or value).start_mark.line + 1, name)
        label = text_of(key.value) if isinstance(key, yaml.ScalarNode) else ""
        if isinstance(value, yaml.ScalarNode):
            return Node(place, label, text_of(value.value), [])
        pairs = (item if isinstance(item, tuple) else (None, item) for item in value.value)
        return Node(place, label, "", [node(a, b, depth + 1) for a, b in pairs])

    seen = count()
    require(len(text) <= MAX_CELLS, TOO_MUCH)
    try:
        # The composer recurses in C, so the depth is checked before it starts.
        events, opens = yaml.parse(text, yaml.CSafeLoader), yaml.CollectionStartEvent
        steps = (isinstance(e, opens) - isinstance(e, yaml.CollectionEndEvent) for e in events)
        require(all(depth <= _MAX_DEPTH for depth in accumulate(steps)), _TOO_DEEP)
        return [node(None, document, 0) for document in yaml.compose_all(text, yaml.CSafeLoader)]
    except yaml.YAMLError as error:
        require("flow level" not in str(error), _TOO_DEEP)
        cause = re.sub(r'\n +in "[^"]*",( line \d+).*', r" on\1,", str(error))
        raise fault(f"This is not valid YAML: {cause.rstrip(',')}") from None


def _xml(text: str, name: str) -> list[Node]:
    parser, stack = expat.ParserCreate(), [Node(Place(1), "", "", [])]

    def start(tag: str, attributes: dict[str, str]) -> None:
        require(len(stack) <= _MAX_DEPTH, _TOO_DEEP)
        place = Place(parser.CurrentLineNumber, name)
        stack.append(Node(place, tag, "", [Node(place, *pair, []) for pair in attributes.items()]))

    def write(data: str) -> None:
        stack[-1] = stack[-1]._replace(value=stack[-1].value + data)

    def end(tag: str) -> None:
        place, _, value, items = stack.pop()
        items += [Node(place, "value", value.strip(), [])] if items and value.strip() else []
        stack[-1].items.append(Node(place, tag, value.strip(), items))

    require(text.count("<") + text.count("=") <= MAX_CELLS, TOO_MUCH)
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.buffer_text = write, True
    parser.EntityDeclHandler = lambda *_: require(False, "XML entities are never expanded")
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise BoardError(f"This is not valid XML: {error}") from None
    return stack[0].items


def lines_of(items: list[Node], source: Source, key: str = "", kind: str = "") -> Iterator[Row]:
    """Records become a table of the source's, and all else becomes lines to read."""
    items = _handed_down(_by_rows(items))
    shapes = {(item.key, *(len(inner.items) for inner in item.items)) for item in items}
    if kind and shapes == {("", 2, 2)} and (len(items) > 1 or items[0].items[0].key):
        raise BoardError(POINTS.format(items[0].place))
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
        is_list = _is_flat(item)
        unnamed = not item.key[:1].isalpha()
        wanted = unnamed or _is_about_jumps(item.key) or _names_jumps(item)
        is_half = len(numbers_in(text)) == 1 and not end_in(item.key)
        may_be_jumps = has_digit(text) and (own or not _RANGE.search(text))
        if _is_legend(item):
            source.pass_over(item.place, text)
        elif not is_list and (wanted or not named or not _is_extra(item.key)):
            yield from lines_of(item.items, source, item.key, own)
        elif is_list and item.key and is_board and (facts := read_facts(text)):
            source.facts += facts
        elif is_board and not item.items and words_in(item.key) in (("name",), ("title",)):
            source.title = source.title or item.value.strip()
        elif is_list and item.items and numbers and read_effect(item.key):  # "skipTurn": [12]
            yield Row.of(item.place, [text])
        elif is_list and item.items and wanted and is_half:
            source.unread.append((Row.of(item.place, values), BoardError("half a pair")))
        elif is_list and may_be_jumps and (unnamed or _is_line(item, numbers, named)):
            label = [item.key] if has_digit(item.key) or end_in(item.key) else []
            label += ["advance"] if label and says(key, "by") else []  # offsets = {3: 9}
            yield Row.of(item.place, [*label, *values], "" if first_squares(values) else own)
        elif not item.key and is_header(values):
            yield Row.of(item.place, values)
        elif has_digit(text):
            source.pass_over(item.place, text)


def _by_rows(items: list[Node]) -> list[Node]:
    """Deeds that are kept column by column, or as rows beside their headings, as records."""
    lists = [item for item in items if item.items]
    header = next((i.values for i in lists if _is_flat(i) and is_deed_header(i.values)), [])
    for body in (i for i in lists if {len(row.items) for row in i.items} == {len(header)} != {0}):
        return [
            row._replace(items=[c._replace(key=h) for h, c in zip(header, row.items, strict=True)])
            for row in body.items
        ]
    columns = [{n.key or place: n for place, n in enumerate(item.items)} for item in items]
    is_table = len({frozenset(column) for column in columns}) == 1 and lists
    if not is_table or not is_deed_header([item.key for item in items]):
        return items
    named = [*zip((item.key for item in items), columns, strict=True)]
    return [
        first._replace(value="", items=[column[row]._replace(key=key) for key, column in named])
        for row, first in columns[0].items()
    ]


def _is_flat(node: Node) -> bool:
    return not any(inner.key or inner.items for inner in node.items)


def _handed_down(items: list[Node]) -> list[Node]:
    """What a group states of its streets, such as their house cost, becomes a field of each."""
    shared = [n for n in items if not n.items and deed_role(n.key) in _OF_A_GROUP]
    deeds = [n for n in items if any(is_deed_header([*_fields(each)]) for each in n.items[:1])]
    if not (shared and deeds):
        return items

    def with_shared(deed: Node) -> Node:
        own = {deed_role(field.key) for field in deed.items}
        return deed._replace(items=deed.items + [n for n in shared if deed_role(n.key) not in own])

    return [
        item._replace(items=[*map(with_shared, item.items)]) if item in deeds else item
        for item in items
        if item not in shared
    ]


def _is_legend(item: Node) -> bool:
    """Codes from 0 or 1 with a word for each, under a key such as "kinds"."""
    codes = [inner.key for inner in item.items if not inner.items and not numbers_in(inner.value)]
    return says(item.key, "kind", "?") and len(codes) == len(item.items) and "1" in codes[:2]


def _is_line(item: Node, numbers: list[str], named: bool) -> bool:
    """Whether a key's numbers are about the board, unlike those of "dice": [1, 6]."""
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
    keys = [*_fields(node)]
    if {"price", "rent", "position"} & {*map(deed_role, own)} and is_deed_header(keys):
        return True
    # A whole board may have a "start" and an "end" of its own.
    if node.key[:1].isalpha() and not (_is_about_jumps(node.key) or says(node.key, "square")):
        return False
    is_square = (
        any(map(end_in, own))
        or is_header(keys)
        or is_deed_header(keys)
        or _is_about_jumps(node.key)
    )
    has_values = own or any(end_in(field.key) and field.items[0].key for field in node.items)
    return bool(has_values) and _is_shallow(node) and is_square


def _is_shallow(node: Node) -> bool:
    """Whether it has named values, and none of them is a list of jumps or of records."""
    for field in (field for field in node.items if field.items):
        keys = "".join(inner.key[:1] for inner in field.items)
        is_jumps = (
            _is_about_jumps(field.key) or keys or (end_in(field.key) and len(field.items) > 2)
        )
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
