"""JSON, and lists and dictionaries copied from code, as a tree. Nothing is ever run.

`json` and `ast` each know one language, and `json` forgets both lines and repeated keys.
"""

import json
import re
from dataclasses import dataclass, field

from ...errors import require
from .amounts import written
from .rows import MAX_CELLS, TOO_MUCH, Place, quoted

_MAX_DEPTH = 30
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_OPENING = re.compile(
    r"""^[ \t]*+(?:\w[\w .<>\[\]:,]{0,80}?[=:]\s*+(?:[\w ]{1,20}\()?)?(?:\{|\[\s*+[\[{("'\d\]])""",
    re.MULTILINE,
)
_TOKEN = re.compile(
    r"""(?P<comment>(?:\#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<type>:[ ]*+[A-Za-z][\w.]*+(?:\[[^=\n]{0,80}\])?[ ]*+(?==)|\[\](?=[\w \[\]]{0,80}=))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^”\n]*+”)
    |(?P<open>[\[{(])|(?P<close>[\]})])|(?P<key>=>|[:=])|(?P<end>[,;])|(?P<space>\s++)
    |(?P<bare>(?:[^\[\]{}():=,;\n\#/]|/(?![/*]))++)""",
    re.VERBOSE,
)


@dataclass
class Node:
    """A value, or a bracket with the nodes in it, under a key that may be empty."""

    place: Place
    key: str = ""
    value: str = ""
    items: list["Node"] | None = None

    @property
    def values(self) -> list[str]:
        """Every value at or below this node."""
        if self.items is None:
            return [self.value]
        return [value for item in self.items for value in item.values]

    @property
    def is_flat(self) -> bool:
        return all(item.items is None for item in self.items or ())


@dataclass
class _Bracket:
    """A bracket that is still open, and the item in it that is being read."""

    place: Place
    opener: str
    items: list[Node] = field(default_factory=list)
    pending: Node | None = None
    awaits_value: bool = False

    def add_value(self, place: Place, value: str) -> None:
        if self.pending and self.awaits_value:
            self.pending.value, self.awaits_value = value, False
        else:
            self.end_item()
            self.pending = Node(place, value=value)

    def make_key(self) -> None:
        if node := self.pending:
            node.key, node.value = f"{node.key} {node.value}".strip(), ""
            self.awaits_value = True

    def open(self, place: Place, opener: str) -> "_Bracket":
        if self.pending and not self.awaits_value and self.pending.place != place:
            self.end_item()
        self.make_key()  # the name in "Snake(27, 1)" is as good as a key
        inner = _Bracket(place, opener)
        self.pending = self.pending or Node(place)
        self.pending.items = inner.items
        self.end_item()
        return inner

    def end_item(self) -> None:
        if self.pending:
            self.items.append(self.pending)
        self.pending, self.awaits_value = None, False


def is_bracketed(text: str) -> bool:
    opening = _OPENING.search(text[:20_000])
    # After an odd number of quotes, the bracket is inside a cell of a table.
    return opening is not None and text.count('"', 0, opening.start()) % 2 == 0


def parse_brackets(text: str, source: str) -> tuple[Node, list[Node]]:
    """The tree, and the comments."""
    line, comments = 1, []
    stack = [_Bracket(Place(line, source), "")]
    for count, token in enumerate(_TOKEN.finditer(text)):
        require(count <= 2 * MAX_CELLS, TOO_MUCH)
        place, inner = Place(line, source), stack[-1]
        match token.lastgroup:
            case "comment":
                comments.append(Node(place, value=token[0]))
            case "text":
                inner.add_value(place, _unquoted(token[0]))
            case "bare":
                inner.add_value(place, _bare(token[0].strip()))
            case "key":
                inner.make_key()
            case "end":
                inner.end_item()
            case "open":
                if len(stack) > _MAX_DEPTH:
                    raise place.error("the brackets are nested too deeply")
                stack.append(inner.open(place, token[0]))
            case "close":
                if _CLOSERS.get(inner.opener) != token[0]:
                    raise place.error(f"{quoted(token[0])} has no bracket to close")
                stack.pop().end_item()
        line += token[0].count("\n")
    if len(stack) > 1:
        raise stack[-1].place.error(f"{quoted(stack[-1].opener)} is never closed")
    stack[0].end_item()
    return Node(stack[0].place, items=stack[0].items), comments


def _unquoted(token: str) -> str:
    try:
        return str(json.loads(token)).encode(errors="replace").decode()
    except ValueError:
        return token[1:-1]


def _bare(token: str) -> str:
    if token in ("null", "None", "nil"):
        return ""
    is_float = re.fullmatch(r"[0-9]{1,18}(\.[0-9]+|(\.[0-9]+)?[eE][-+]?[0-9]{1,2})", token)
    return written(float(token)) if is_float else token
