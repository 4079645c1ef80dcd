"""House rules, kept apart from the board as printed.

A board's keys are those of the game as it is played, so nothing that plays or draws it needs to
know of house rules. Each of its `house_rules` remembers what it changed, and can be taken off.
No two of them change the same thing.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from .board import Board, HouseRule, Setting, Swap
from .errors import BoardError, require
from .rules import with_values
from .words import one_line

B = TypeVar("B", bound=Board)


def house_rule(printed: Board, words: str, values: Mapping[str, Any]) -> HouseRule:
    """The rule that gives these keys of the file these values. It may change nothing."""
    settings, swaps = [], []
    for key, value in values.items():
        was = attrgetter(key)(printed)
        if value == was:
            continue
        if key in printed.lists_of_pieces:
            swaps.append(swap(printed, key, _less(was, value), _less(value, was)))
        else:
            settings.append(Setting(key, value, was))
    return HouseRule(words, tuple(settings), tuple(swaps))


def worded(printed: Board, key: str, value: object) -> HouseRule:
    """The rule that sets one key, in the words of that key's record."""
    words = with_values(printed, {key: value}).setting_in_words(key)
    return house_rule(printed, words, {key: value})


def swap(printed: Board, key: str, taken_out: Iterable[Any], put_in: Iterable[Any]) -> Swap:
    pieces, wanted, places = getattr(printed, key), Counter(taken_out), []
    for place, piece in enumerate(pieces):
        if wanted[piece]:
            wanted[piece] -= 1
            places.append(place)
    require(not wanted.total(), f'A house rule takes out something that is not in "{key}"')
    return Swap(key, tuple(pieces[place] for place in places), tuple(places), tuple(put_in))


def as_printed(board: B) -> B:
    """The board without its house rules."""
    if not (rules := board.house_rules):
        return board
    values = {each.key: each.printed for rule in rules for each in rule.settings}
    for key, swaps in _swaps_by_list(rules).items():
        pieces = _less(getattr(board, key), [piece for each in swaps for piece in each.put_in])
        hidden = {at: piece for s in swaps for at, piece in zip(s.places, s.taken_out, strict=True)}
        for place in sorted(hidden):
            pieces.insert(place, hidden[place])
        values[key] = tuple(pieces)
    return with_values(board, {**values, "house_rules": ()})


def played_by(board: B, rules: Sequence[HouseRule]) -> B:
    """The board with these house rules, in place of any that it has."""
    printed = as_printed(board)
    for index, rule in enumerate(rules):
        for other in rules[:index]:
            if rule.overlaps(other):
                both = f"{_quoted(other)} and {_quoted(rule)}"
                raise BoardError(f"The house rules {both} change the same thing")
    values = {each.key: each.value for rule in rules for each in rule.settings}
    for key, swaps in _swaps_by_list(rules).items():
        kept = _less(getattr(printed, key), [piece for each in swaps for piece in each.taken_out])
        values[key] = (*kept, *(piece for each in swaps for piece in each.put_in))
    return with_values(printed, {**values, "house_rules": tuple(rules)})


def with_house_rule(board: B, rule: HouseRule) -> B:
    """The board with one more house rule, which replaces any that change the same thing."""
    others = [other for other in board.house_rules if not rule.overlaps(other)]
    return played_by(board, [*others, rule])


def without_house_rule(board: B, rule: HouseRule) -> B:
    return played_by(board, [other for other in board.house_rules if other != rule])


def set_by_house_rule(board: B, key: str, value: object) -> B:
    """An edit that leaves the printed board alone. A rule that sets this key already is changed."""
    if any(each.key == key for rule in board.house_rules for each in rule.settings):
        return reconciled(board, with_values(board, {key: value}))
    words = with_values(board, {key: value}).setting_in_words(key)
    rule = house_rule(as_printed(board), words, {key: value})
    return with_house_rule(board, rule) if rule.changes_something else board


def reconciled(before: B, after: B) -> B:
    """`after`, with house rules that are still true of it. An edit that breaks one is refused.

    To change a value that a house rule has set is to change that rule. Any other edit is one of the
    board as printed.
    """
    if not after.house_rules or after.house_rules != before.house_rules:
        return after
    for rule in after.house_rules:
        if any(_is_disturbed(each, before, after) for each in rule.swaps):
            raise BoardError(f"Take off the house rule {_quoted(rule)} first")
    rules = [_following(rule, after) for rule in after.house_rules]
    try:
        printed = as_printed(after)
    except BoardError as error:
        raise BoardError(f"Take off the house rules first. As printed: {error}") from None
    rules = [_placed_on(printed, rule) for rule in rules if rule.changes_something]
    return replace(after, house_rules=tuple(rules))


def _is_disturbed(change: Swap, before: Board, after: Board) -> bool:
    """Words such as "Ignore every chute" would be false of a board with a new chute."""
    was, now = getattr(before, change.key), getattr(after, change.key)
    if was == now:
        return False
    if change.put_in or not now:
        return True
    kinds = {_kind(piece) for piece in change.taken_out}
    adds_its_kind = any(_kind(piece) in kinds for piece in _less(now, was))
    return adds_its_kind and len(change.taken_out) > 1


def _following(rule: HouseRule, board: Board) -> HouseRule:
    """The rule, with the values that the board now has."""
    settings = tuple(replace(each, value=attrgetter(each.key)(board)) for each in rule.settings)
    if settings == rule.settings:
        return rule
    settings = tuple(each for each in settings if each.value != each.printed)
    words = ". ".join(board.setting_in_words(each.key) for each in settings)
    return HouseRule(words or rule.words, settings, rule.swaps)


def _placed_on(printed: Board, rule: HouseRule) -> HouseRule:
    swaps = (swap(printed, each.key, each.taken_out, each.put_in) for each in rule.swaps)
    return replace(rule, swaps=tuple(swaps))


def _swaps_by_list(rules: Iterable[HouseRule]) -> dict[str, list[Swap]]:
    found: dict[str, list[Swap]] = {}
    for rule in rules:
        for each in rule.swaps:
            found.setdefault(each.key, []).append(each)
    return found


def _less(pieces: Iterable[Any], others: Iterable[Any]) -> list[Any]:
    """The pieces in their order, with one fewer for each of the others."""
    unwanted, kept = Counter(others), []
    for piece in pieces:
        if unwanted[piece]:
            unwanted[piece] -= 1
        else:
            kept.append(piece)
    return kept


def _kind(piece: object) -> object:
    return getattr(piece, "kind", type(piece))


def _quoted(rule: HouseRule) -> str:
    return f'"{one_line(rule.words)}"'
