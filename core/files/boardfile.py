"""The `.boardodds` format: strict to read, and written for people to read and diff."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from ..board import Board
from ..dice import Dice
from ..errors import BoardError, in_plain_words, require
from ..house_rules import as_printed, played_by
from ..monopoly.board import MonopolyBoard
from ..monopoly.board.parts import Position
from ..race.board import RaceBoard, RaceRules
from ..race.board.effects import EFFECTS
from ..race.board.traits import CARDS, CHOICE_OF_DICE
from .disk import write_bytes
from .house_rules import read_house_rules, written_house_rule

FORMAT = 1
SUFFIX = ".boardodds"
_LONG_LIST = 20
_IN_A_ROW = 10

AnyBoard = RaceBoard | MonopolyBoard

_KEYS = {*RaceBoard.__struct_fields__, *RaceRules.__struct_fields__, *EFFECTS}
_KEYS |= {"until", "bounce", "reroll", "swap", "restart"}


def loads(text: str) -> AnyBoard:
    fields = parse_json(text)
    require(isinstance(fields, dict), "A board file must hold one JSON object")
    require("format" in fields, 'The key "format" is missing')
    version = fields.pop("format")
    require(type(version) is int and version >= 1, f'"format" must be {FORMAT}, not {version!r}')
    require(version <= FORMAT, f"A newer release of Board Odds wrote this file (format {version})")
    require("game" in fields, 'The key "game" is missing')
    require(
        fields["game"] in ("race", "monopoly"),
        f'"game" must be "race" or "monopoly", not {fields["game"]!r}',
    )
    house_rules = fields.pop("house_rules", [])
    board: AnyBoard = _convert({key: _in_full(key, fields[key]) for key in fields}, AnyBoard)
    # The board cannot tell the usual die from none.
    if isinstance(board, RaceBoard) and "dice" in fields:
        for trait in CARDS, CHOICE_OF_DICE:
            trait.refuse(board, 'the key "dice"')
    rules = read_house_rules(board, house_rules, _read_value)
    return played_by(board, rules) if rules else board


def loads_position(text: str) -> Position:
    position: Position = _convert(parse_json(text), Position)
    return position


def dumps(board: Board) -> str:
    fields = msgspec.to_builtins(as_printed(board), str_keys=True)
    fields = {key: _in_short(key, value) for key, value in fields.items() if value != {}}
    if board.house_rules:
        fields["house_rules"] = [written_house_rule(rule, _in_short) for rule in board.house_rules]
    if board.played:  # last, since it is long and grows
        fields["played"] = fields.pop("played")
    return _layout({"format": FORMAT, **fields}, "") + "\n"


def save(board: Board, path: Path) -> bytes:
    write_bytes(path, data := dumps(board).encode(errors="replace"))
    return data


def without_keys(message: str) -> str:
    """A message without the keys that follow a rule's name for those who write board files."""
    return re.sub(r' \(([a-z_]+)( "[a-z]+")?\)', lambda m: "" if m[1] in _KEYS else m[0], message)


def parse_json(text: str) -> Any:
    """JSON, refusing repeated keys, and naming the line of a syntax error."""
    try:
        value = json.loads(text, object_pairs_hook=_unique_keys)
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise BoardError(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}"
        ) from None
    except UnicodeEncodeError:
        raise BoardError("A \\u escape in the file stands for half a character") from None
    except RecursionError:
        raise BoardError("The file's lists or objects are nested too deeply") from None
    except ValueError:
        raise BoardError("A number in the file has too many digits") from None
    return value


def _read_value(key: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(_in_full(key, value), kind, str_keys=True)
    except msgspec.ValidationError as error:
        message = str(error)
        located = message.replace("`$", f"`$.{key}") if "`$" in message else f"{message} in {key}"
        raise BoardError(in_plain_words(located)) from None


def _in_full(key: str, value: object) -> object:
    """The value of a key, with any dice such as "2d6" spelt out."""
    if key == "dice_to_choose" and isinstance(value, list):
        return [_in_full("dice", dice) for dice in value]
    if key == "dice" and isinstance(value, str):
        return msgspec.to_builtins(Dice.parse(value))
    return value


def _in_short(key: str, value: Any) -> object:
    if key == "dice_to_choose":
        return [_in_short("dice", dice) for dice in value]
    if key == "dice":
        return msgspec.convert(value, Dice).notation or value
    return value


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise BoardError(f"The key {key!r} is repeated")
        fields[key] = value
    return fields


def _convert(fields: object, kind: Any) -> Any:
    try:
        return msgspec.convert(fields, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise BoardError(in_plain_words(str(error))) from None


def _layout(value: object, indent: str) -> str:
    """JSON with one line for each jump, square or card, and long lists in rows."""
    inner = indent + "  "
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        lines = [inner + json.dumps(item, ensure_ascii=False) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    line = json.dumps(value, ensure_ascii=False)
    if isinstance(value, list | tuple) and len(value) > _LONG_LIST:
        rows = (value[at : at + _IN_A_ROW] for at in range(0, len(value), _IN_A_ROW))
        lines = [inner + json.dumps(row, ensure_ascii=False)[1:-1] for row in rows]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    if isinstance(value, dict) and (not indent or len(line) > 80):
        lines = [f"{inner}{_layout(key, inner)}: {_layout(v, inner)}" for key, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return line
