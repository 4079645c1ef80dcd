"""The `house_rules` key of a board file. The file's other keys are the board as printed."""

from collections.abc import Callable
from typing import Any

import msgspec

from ..board import MAX_HOUSE_RULES, Board, HouseRule, Value
from ..errors import BoardError, require, require_within
from ..house_rules import house_rule, swap
from ..words import one_line

# From a key, its value in the file and its type, the value; or from a key and value, the reverse.
Reader = Callable[[str, object, Any], Any]
Writer = Callable[[str, object], object]


class _Entry(Value, frozen=True):
    words: str
    values: dict[str, Any] = msgspec.field(name="set", default_factory=dict)
    taken_out: dict[str, Any] = msgspec.field(name="without", default_factory=dict)
    put_in: dict[str, Any] = msgspec.field(name="with", default_factory=dict)


def read_house_rules(printed: Board, listed: object, read: Reader) -> list[HouseRule]:
    entries = read("house_rules", listed, list[_Entry])
    require_within(len(entries), 0, MAX_HOUSE_RULES, "The number of house rules")
    return [_rule(printed, entry, read) for entry in entries]


def written_house_rule(rule: HouseRule, write: Writer) -> object:
    entry = _Entry(
        rule.words,
        {each.key: write(each.key, each.value) for each in rule.settings},
        {each.key: each.taken_out for each in rule.swaps if each.taken_out},
        {each.key: each.put_in for each in rule.swaps if each.put_in},
    )
    return msgspec.to_builtins(entry, str_keys=True)


def _rule(printed: Board, entry: _Entry, read: Reader) -> HouseRule:
    require(entry.words.strip(), 'A house rule needs "words"')
    types = _types_by_key(printed)

    def value(key: str, given: object) -> Any:
        require(key in types, f'It cannot change "{one_line(key, 40)}"')
        return read(key, given, types[key])

    try:
        values = {key: value(key, given) for key, given in entry.values.items()}
        rule, swaps = house_rule(printed, entry.words, values), []
        for key in {**entry.taken_out, **entry.put_in}:
            require(key in printed.lists_of_pieces, f'"{one_line(key, 40)}" is no list of pieces')
            require(key not in values, f'It changes "{key}" twice')
            out, new = (value(key, part.get(key, [])) for part in (entry.taken_out, entry.put_in))
            swaps.append(swap(printed, key, out, new))
    except BoardError as error:
        raise BoardError(f'The house rule "{one_line(entry.words)}": {error}') from None
    return HouseRule(rule.words, rule.settings, (*rule.swaps, *swaps))


def _types_by_key(board: Board) -> dict[str, Any]:
    """The keys that a house rule can change: the rules, the dice and the pieces."""
    own = {each.name: each.type for each in msgspec.structs.fields(board)}
    rules = {f"rules.{each.name}": each.type for each in msgspec.structs.fields(own["rules"])}
    return rules | {key: own[key] for key in (*board.house_rule_keys, *board.lists_of_pieces)}
