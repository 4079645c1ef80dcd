"""Changes to a Monopoly board. Each gives a new board, or a `BoardError` that says why not."""

import re
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from ...errors import BoardError, require
from ...words import count
from . import MonopolyBoard
from .parts import (
    Advance,
    AnyCard,
    AnySquare,
    CardSquare,
    Deed,
    Go,
    GoToJail,
    Holding,
    Jail,
    Parking,
    Position,
    Railroad,
    Street,
    Tax,
    Utility,
)

T = TypeVar("T")

_PLAIN: dict[str, type[Go | Jail | GoToJail | Parking]] = {
    "go": Go,
    "jail": Jail,
    "go_to_jail": GoToJail,
    "parking": Parking,
}
NEW_COLOUR = "#7a6ff0"
_NEW_COLOURS = (NEW_COLOUR, "#14a3a3", "#9bc53d", "#8c1c46", "#f4b6c2", "#1d3461", "#c9a227")


def with_square(board: MonopolyBoard, index: int, square: AnySquare) -> MonopolyBoard:
    """Replace a square, making its group and extending that group's rents as needed."""
    squares = [*board.squares[:index], square, *board.squares[index + 1 :]]
    groups = dict(board.groups)
    if isinstance(square, Deed):
        require(square.group.strip(), "A group needs a name")
        unused = (colour for colour in _NEW_COLOURS if colour not in groups.values())
        groups.setdefault(square.group, next(unused, NEW_COLOUR))
        members = [
            i for i, s in enumerate(squares) if isinstance(s, Deed) and s.group == square.group
        ]
        if board.members.get(square.group) != members:
            for member in members:
                squares[member] = _extended(squares[member], len(members))
    position = board.position
    if position and not isinstance(square, Deed):
        position = _moved(position, {i: i for i in range(len(squares)) if i != index}, index)
    return replace(board, squares=tuple(squares), groups=groups, position=position)


def with_names(board: MonopolyBoard, names: Sequence[str], start: int = 0) -> MonopolyBoard:
    """Rename the `squares_to_name`. An empty name leaves its square as it is."""
    new = dict(zip(squares_to_name(board, len(names), start), names, strict=True))
    squares = tuple(
        replace(square, name=new.get(index, "").strip() or square.name)
        for index, square in enumerate(board.squares)
    )
    return replace(board, squares=squares)


def whole_set(board: MonopolyBoard, size: int) -> Sequence[int]:
    """All the squares, the deeds or the streets, if there are just so many; or else none."""
    streets = [index for index, deed in board.deeds.items() if isinstance(deed, Street)]
    sets = (range(len(board.squares)), list(board.deeds), streets)
    return next((squares for squares in sets if len(squares) == size > 1), ())


def squares_to_name(board: MonopolyBoard, names: int, start: int = 0) -> Sequence[int]:
    if squares := whole_set(board, names):
        return squares
    size = len(board.squares)
    require(
        start + names <= size,
        f"There are {names} names, but only {count(size - start, 'square')} "
        f"from {board.squares[start].name} on",
    )
    return range(start, start + names)


def in_group(board: MonopolyBoard, index: int, name: str) -> MonopolyBoard:
    """Move a deed to a group, which is made if it is new. A group that it leaves empty goes."""
    old = board.deeds[index].group
    board = with_square(board, index, replace(board.squares[index], group=name))
    if old in board.members:
        return board
    return replace(board, groups={key: c for key, c in board.groups.items() if key != old})


def drawing_from(board: MonopolyBoard, index: int, deck: str) -> MonopolyBoard:
    square = board.squares[index]
    assert isinstance(square, CardSquare)
    return with_square(board, index, _following(square, deck))


def as_kind(board: MonopolyBoard, index: int, kind: str) -> MonopolyBoard:
    """Turn a square into another kind, modelled on the nearest one of that kind."""
    name = board.squares[index].name
    if kind in _PLAIN:
        return with_square(board, index, _PLAIN[kind](name))
    alike = [i for i, square in enumerate(board.squares) if square.kind == kind]
    if alike:
        model = board.squares[min(alike, key=lambda other: abs(other - index))]
        return with_square(board, index, replace(model, name=name))
    group = unused_name(f"New {kind} group", board.groups)
    if kind == "card":
        require(board.decks, "Add a deck first, under Cards")
        return with_square(board, index, CardSquare(name, next(iter(board.decks))))
    fresh: dict[str, AnySquare] = {
        "tax": Tax(name, 100),
        "street": Street(name, group, 100, 50, (6, 30, 90, 270, 400, 550)),
        "railroad": Railroad(name, group, 200, (25,)),
        "utility": Utility(name, group, 150, (4,)),
    }
    return with_square(board, index, fresh[kind])


def swapped(board: MonopolyBoard, first: int, second: int) -> MonopolyBoard:
    require(first and second, "Go stays the first square")
    order = list(range(len(board.squares)))
    order[first], order[second] = second, first
    return _reordered(board, board.squares, order)


def inserted(board: MonopolyBoard, after: int) -> MonopolyBoard:
    size = len(board.squares)
    order = [*range(after + 1), size, *range(after + 1, size)]
    return _reordered(board, (*board.squares, Parking("New square")), order)


def removed(board: MonopolyBoard, index: int) -> MonopolyBoard:
    for deck, cards in board.decks.items():
        for number, card in enumerate(cards, 1):
            if isinstance(card, Advance) and card.to == index:
                raise BoardError(
                    f"Card {number} of {deck!r} leads to {board.mention(index)}: change it first"
                )
    return _reordered(board, board.squares, [i for i in range(len(board.squares)) if i != index])


def with_group(board: MonopolyBoard, old: str, name: str, colour: str) -> MonopolyBoard:
    """Rename or recolour a group; its squares follow."""
    squares = tuple(
        replace(s, group=name)
        if isinstance(s, Street | Railroad | Utility) and s.group == old
        else s
        for s in board.squares
    )
    return replace(board, groups=_renamed(board.groups, old, name, colour), squares=squares)


def with_deck(board: MonopolyBoard, old: str, name: str, cards: Sequence[AnyCard]) -> MonopolyBoard:
    """Add, rename or refill a deck; its squares follow."""
    squares = tuple(
        _following(s, name) if isinstance(s, CardSquare) and s.deck == old else s
        for s in board.squares
    )
    return replace(board, decks=_renamed(board.decks, old, name, tuple(cards)), squares=squares)


def without_deck(board: MonopolyBoard, name: str) -> MonopolyBoard:
    used = any(isinstance(s, CardSquare) and s.deck == name for s in board.squares)
    require(not used, f"Some squares still draw from {name!r}: change them first")
    return replace(board, decks={key: cards for key, cards in board.decks.items() if key != name})


def unused_name(stem: str, taken: dict[str, T]) -> str:
    names = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _renamed(entries: dict[str, T], old: str, name: str, value: T) -> dict[str, T]:
    require(name.strip(), "A name cannot be empty")
    require(name == old or name not in entries, f"The name {name!r} is taken")
    return {name if key == old else key: kept for key, kept in entries.items()} | {name: value}


def _following(square: CardSquare, deck: str) -> CardSquare:
    """Wherever its name has that of its deck, it takes the new one."""
    old = rf"(?<!\w){re.escape(square.deck)}(?!\w)"
    return CardSquare(re.sub(old, lambda _: deck, square.name, flags=re.IGNORECASE), deck)


def _extended(square: AnySquare, size: int) -> AnySquare:
    if not isinstance(square, Railroad | Utility) or not square.scale:
        return square
    scale = square.scale + square.scale[-1:] * (size - len(square.scale))
    return replace(square, **{"rent" if isinstance(square, Railroad) else "multiplier": scale})


def _reordered(
    board: MonopolyBoard, squares: Sequence[AnySquare], order: list[int]
) -> MonopolyBoard:
    """Cards, deeds and tokens follow the squares that they name."""
    now = {old: new for new, old in enumerate(order)}
    decks = {
        deck: tuple(replace(c, to=now[c.to]) if isinstance(c, Advance) else c for c in cards)
        for deck, cards in board.decks.items()
    }
    position = board.position and _moved(board.position, now, 0)
    return replace(board, squares=tuple(squares[i] for i in order), decks=decks, position=position)


def _moved(position: Position, now: dict[int, int], otherwise: int) -> Position:
    def follow(player: Holding) -> Holding:
        return replace(
            player,
            square=now.get(player.square, otherwise),
            owns={now[index]: built for index, built in player.owns.items() if index in now},
            mortgaged=tuple(now[index] for index in player.mortgaged if index in now),
        )

    return replace(position, players=tuple(follow(player) for player in position.players))
