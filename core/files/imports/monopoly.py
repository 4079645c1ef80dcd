"""Deeds to a Monopoly board: the US board, with what the table says written over it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ...errors import BoardError, require
from ...monopoly.board import MonopolyBoard
from ...monopoly.pieces import AnySquare, Deed, Money, Railroad, Street, Tax, Utility
from ..examples import example
from .deedtable import RENTS, Entry, read_entries
from .groups import Groups
from .positions import kind_of, positions
from .rows import Notes, Table, counted, listed, quoted


def read_monopoly(tables: Sequence[Table], name: str, notes: Notes) -> MonopolyBoard:
    usual = example("monopoly-us")
    assert isinstance(usual, MonopolyBoard)
    entries, currency = read_entries(tables, notes)
    require(entries, "There are no deeds under the header")
    placed = positions(entries, usual, notes)
    groups = Groups(usual, placed)
    squares = list(usual.squares)
    borrowed: dict[str, list[str]] = {}
    for index, entry in placed.items():
        try:
            squares[index], gaps = _square(entry, usual.squares[index], index, groups)
        except BoardError as error:
            raise entry.place.error(str(error)) from None
        for gap in gaps:
            borrowed.setdefault(gap, []).append(str(index))
    board = replace(
        usual,
        name=name,
        notes="",
        currency=currency or usual.currency,
        groups=groups.checked(squares, notes),
        squares=tuple(squares),
    )
    deeds = len(placed.keys() & board.deeds.keys())
    notes.understood.append(counted(deeds, "Monopoly deed"))
    if len(placed) > deeds:
        notes.understood.append(counted(len(placed) - deeds, "other square"))
    if currency:
        notes.understood.append(f"Prices in {quoted(currency)}")
    for gap, indices in borrowed.items():
        where = f"{'square' if len(indices) == 1 else 'squares'} {listed(indices)}"
        notes.assumed.append(f"The US board's {gap} for {where}")
    others = [counted(len(board.deeds) - deeds, "other deed")] if len(board.deeds) > deeds else []
    notes.assumed.append(f"The US board's {listed([*others, 'layout', 'cards', 'rules'])}")
    return board


def _square(
    entry: Entry, usual: AnySquare, index: int, groups: Groups
) -> tuple[AnySquare, list[str]]:
    """The square, and the names of the parts of it that the row left to the US board."""
    kind = kind_of(entry) or usual.kind
    name = entry.text("name") or usual.name
    if kind not in ("street", "railroad", "utility"):
        return _renamed(entry, usual, index, name), []
    require(usual.kind not in ("go", "jail"), f"square {index} is {usual.name}, not a deed")
    gaps = [] if entry.text("name") else ["name"]
    like = usual if isinstance(usual, Deed) and usual.kind == kind else None

    def amount(column: str, what: str, fallback: Money | None) -> Money:
        if column in entry.amounts:
            return entry.amounts[column]
        if fallback is None:
            raise BoardError(f"{quoted(name)} lacks a {what}, and the US board has none to lend")
        gaps.extend([what] if what not in gaps else [])
        return fallback

    group = groups.of(index)
    require(group, f"{quoted(name)} lacks a group, and the US board has none to lend")
    if not entry.text("group") and not entry.text("colour"):
        gaps.append("group")
    price = amount("price", "price", like.price if like else None)
    columns = _rent_columns(entry, kind, groups.size(group))
    lent = dict(enumerate(like.scale)) if like else {}
    scale = tuple(amount(column, "rent", lent.get(i)) for i, column in enumerate(columns))
    if kind == "street":
        cost = amount(
            "house cost", "house cost", like.house_cost if isinstance(like, Street) else None
        )
        return Street(name, group, price, cost, scale), gaps
    require(not entry.amounts.get("house cost"), f"square {index} is a {kind}, which has no houses")
    return (Railroad if kind == "railroad" else Utility)(name, group, price, scale), gaps


def _rent_columns(entry: Entry, kind: str, members: int) -> Sequence[str]:
    owned = [int(m[1]) for column in entry.amounts if (m := re.fullmatch(r"owned (\d+)", column))]
    by_houses = [i + 1 for i, column in enumerate(RENTS) if entry.amounts.get(column)]
    if kind == "street":
        require(not owned, "a street's rent goes by houses, not by the number owned")
        return RENTS
    if owned or not by_houses:
        require(not by_houses, f"this {kind} has rents both by houses and by the number owned")
        return [f"owned {count}" for count in range(1, max([members, *owned]) + 1)]
    # Most tables put a railroad's rents for 1 to 4 owned in the streets' first four columns.
    require(max(by_houses) < len(RENTS), f"this square is a {kind}, which has no hotel")
    require(members <= len(RENTS), f'a group of {members} needs columns "1 owned", "2 owned"...')
    return RENTS[: max(members, *by_houses)]


def _renamed(entry: Entry, usual: AnySquare, index: int, name: str) -> AnySquare:
    """A table of the whole board may rename any square, and set a tax."""
    amounts = [amount for amount in entry.amounts.values() if amount]
    if isinstance(usual, Tax) and len(amounts) == 1:
        return Tax(name, amounts[0])
    require(
        not amounts,
        f"square {index} is {usual.name}, not a deed (Go is 0); "
        'to put a deed there, give it a "Kind" column',
    )
    return replace(usual, name=name)
