"""Tables to a race board: the jumps of them all, on a board of the right size."""

from collections.abc import Sequence

from ...errors import BoardError, require
from ...race.board import MAX_SQUARES, Jump, RaceBoard
from .phrases import Size
from .rows import Notes, Place, Table, counted, quoted
from .scan import Scan
from .words import kind_in, speaks_of_snakes, words_in


def read_race(tables: Sequence[Table], name: str, notes: Notes) -> tuple[RaceBoard, bool]:
    """The board, and whether its size is a guess."""
    found: dict[int, tuple[Jump, Place]] = {}
    sizes: list[Size] = []
    for table in tables:
        scan = Scan(table, notes)
        scan.read()
        sizes += scan.sizes
        jumps = _directed(scan, notes)
        for jump, link in zip(jumps, scan.links, strict=True):
            _add(found, jump, link.place, notes)
    require(found, "No ladders, chutes or deeds were found. Give each jump as two numbers: 3 22")
    size = _stated(sizes)
    squares = size.squares if size else _size_for([jump for jump, _ in found.values()])
    for jump, place in found.values():
        try:
            RaceBoard(squares=squares, jumps=(jump,))
        except BoardError as error:
            raise place.error(f"t{str(error)[1:]}") from None
    jumps = [jump for jump, _ in found.values()]
    said = [name, *(t.name for t in tables), *(row.text for t in tables for row in t.rows)]
    snakes = speaks_of_snakes(" ".join(said))
    ladders = sum(jump.is_ladder for jump in jumps)
    chutes = counted(len(jumps) - ladders, "snake" if snakes else "chute")
    notes.understood.append(f"{counted(ladders, 'ladder')} and {chutes}")
    if size:
        notes.understood.append(counted(squares, "square"))
    else:
        notes.assumed.insert(0, f"{counted(squares, 'square')}, since no size is given")
    board = RaceBoard(
        name=name,
        squares=squares,
        columns=size.columns if size else None,
        look="snakes" if snakes else "chutes",
        jumps=tuple(sorted(jumps, key=lambda jump: jump.source)),
    )
    return board, size is None


def _directed(scan: Scan, notes: Notes) -> list[Jump]:
    """The jumps, with a word about any reading that the numbers make doubtful."""
    table, links = scan.table, scan.links
    named = kind_in(table.name)
    heads = any({"head", "tail"} <= set(words_in(row.text)) for row in table.rows)
    jumps = [link.jump(named or ("snake" if heads else None)) for link in links]
    if named and jumps and all(jump.is_ladder != (named == "ladder") for jump in jumps):
        notes.assumed.append(
            f"Read pairs as from and to, though {quoted(table.name)} then has no {named}"
        )
    if len(jumps) > 2 and not scan.sizes and links[0].place != links[1].place:
        first, rest = jumps[0], jumps[1:]
        if first.to == len(rest) and all(first.source > jump.source for jump in rest):
            note = f"took {first.source} and {first.to} as a jump, not as the size and a count"
            notes.assumed.append(links[0].place.says(note))
    return jumps


def _add(found: dict[int, tuple[Jump, Place]], jump: Jump, place: Place, notes: Notes) -> None:
    if jump.source not in found:
        found[jump.source] = jump, place
        return
    other, first = found[jump.source]
    require(
        other == jump,
        f"Square {jump.source} starts two jumps, to {other.to} and to {jump.to}, "
        f"on {first.beside(place)}",
    )
    notes.assumed.append(place.says(f"the {jump} is repeated, and counts once"))


def _stated(sizes: list[Size]) -> Size | None:
    for size in sizes:
        if not 2 <= size.squares <= MAX_SQUARES:
            raise size.place.error(
                f"a board has from 2 to {MAX_SQUARES:,} squares, not {size.squares:,}"
            )
        require(
            size.squares == sizes[0].squares,
            f"The size is both {sizes[0].squares} and {size.squares}, "
            f"on {sizes[0].place.beside(size.place)}",
        )
    return sizes[0] if sizes else None


def _size_for(jumps: list[Jump]) -> int:
    """The usual 100 if the jumps come near it, or else whole rows of ten."""
    needed = max(max(jump.source + 1, jump.to) for jump in jumps)
    if max(max(jump.source, jump.to) for jump in jumps) > 80:
        needed = max(needed, 100)
    return min(-(-needed // 10) * 10, MAX_SQUARES)
