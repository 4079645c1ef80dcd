"""The `.boardodds` format: strict to read, and written for people to read and diff."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from ..board import Board
from ..dice import Dice
from ..errors import BoardError, require
from ..monopoly.board import MonopolyBoard
from ..monopoly.board.parts import Position
from ..race.board import RaceBoard, RaceRules
from ..race.board.effects import EFFECTS
from ..race.board.traits import CARDS, CHOICE_OF_DICE
from .disk import write_bytes

FORMAT = 1
SUFFIX = ".boardodds"
_LONG_LIST = 20
_IN_A_ROW = 10

AnyBoard = RaceBoard | MonopolyBoard

_KEYS = {*RaceBoard.__struct_fields__, *RaceRules.__struct_fields__, *EFFECTS}
_KEYS |= {"until", "bounce", "reroll", "swap", "restart"}
_TYPE_WORDS = {
    "int | float": "a number",
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}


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
    if "dice" in fields:
        fields["dice"] = _dice_in_full(fields["dice"])
    if isinstance(fields.get("dice_to_choose"), list):
        fields["dice_to_choose"] = [_dice_in_full(dice) for dice in fields["dice_to_choose"]]
    board: AnyBoard = _convert(fields, AnyBoard)
    # The board cannot tell the usual die from none.
    if isinstance(board, RaceBoard) and "dice" in fields:
        for trait in CARDS, CHOICE_OF_DICE:
            trait.refuse(board, 'the key "dice"')
    return board


def loads_position(text: str) -> Position:
    position: Position = _convert(parse_json(text), Position)
    return position


def dumps(board: Board) -> str:
    fields = msgspec.to_builtins(board, str_keys=True)
    if "dice" in fields:
        fields["dice"] = _dice_in_short(fields["dice"])
    if "dice_to_choose" in fields:
        fields["dice_to_choose"] = [_dice_in_short(dice) for dice in fields["dice_to_choose"]]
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


def _dice_in_full(dice: object) -> object:
    return msgspec.to_builtins(Dice.parse(dice)) if isinstance(dice, str) else dice


def _dice_in_short(dice: object) -> object:
    return msgspec.convert(dice, Dice).notation or dice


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
        raise BoardError(_in_plain_words(str(error))) from None


def _in_plain_words(message: str) -> str:
    message = re.sub(r"Object contains unknown field `(.*?)`", r'Unknown key "\1"', message)
    message = re.sub(r"Object missing required field `(.*?)`", r'Missing key "\1"', message)
    message = re.sub(r"Invalid (enum )?value", "Unknown value", message)
    message = re.sub(r" - at (`key` in )?`\$\.?(.*)`", r" in \2", message)
    message = re.sub(r"`(.*?)( \| null)?`", lambda m: _TYPE_WORDS.get(m[1], m[1]), message)
    if message.startswith("Unknown key"):
        message += "; a newer release of Board Odds may have written it"
    return " ".join(message.split())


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
