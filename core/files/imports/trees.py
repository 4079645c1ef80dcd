"""JSON, code, YAML and XML, each as the same tree. Nothing is ever run or fetched."""

import ast
import json
import re
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple
from xml.parsers import expat

from ...errors import BoardError, require
from .amounts import text_of
from .source import MAX_CELLS, TOO_MUCH, Place, Source

_MAX_DEPTH = 30
_TOO_DEEP = "The values are nested too deeply"
_YAML = re.compile(r"(?m)^ *+- ++(\w[\w ]{0,40}:\s|[\[{])|^\w[\w ]{0,40}:( *\n ++[^\W\d]\w*+:| &)")
_CODE = re.compile(
    r"""(?mx)^[ \t]*+(\w[\w .<>\[\]:,]{0,80}?[=:]\s*+([\w ]{1,20}\()?|export\ default\ )?
    (\{|\[\s*+[\[{("'\d\]]) | ^[^\t,;\n]*?((=|<-)\ *+(c\(|\[)|\w\[\d+\]\ *=)
    | ^[ \t]*+(\w++\.[\w.]++\(.*\)|\w++\(.*\);)$"""
)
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
        if what == "comment" and len(source.notes) < 200 and re.search(r"\d", token[0]):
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
            found.append(Node(Place(item.lineno, name), key.strip(), value, items))
        return [node for node in found if node.key or node.value or node.items]

    require(sum(map(text.count, "\n,;:=[{(#/")) <= MAX_CELLS, TOO_MUCH)
    text = re.sub(r"(?<=\w)\[(\d+)\] *= *([-+]?\d+)", r"(\1, \2)", text)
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
    require(not re.search(r"([\[{]\s*+){31}", text), _TOO_DEEP)  # which would be slow to find
    try:
        return [node(None, document, 0) for document in yaml.compose_all(text, yaml.SafeLoader)]
    except RecursionError:
        raise BoardError(_TOO_DEEP) from None
    except (yaml.YAMLError, ValueError) as error:
        cause = re.sub(r'\n +in "[^"]*",( line \d+).*\n.*\n.*', r" on\1,", str(error))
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
