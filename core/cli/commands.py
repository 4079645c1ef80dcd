"""The commands and their flags."""

import argparse
import json
import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from ..about import NAME, VERSION
from ..errors import BoardError
from ..files.examples import example, example_names
from .terminal import as_json

_BOARD = "a board file, an example's name, or one or more tables of jumps or deeds"
_PAWNS = "a square for each seat, or its pawns' squares joined by +, as in 2+8,7+10"
_RACE_STYLES = "family (the default), random, expert or best"
_WHOLE_GAME_STYLES = "trader (the default), expert, family or simple"
_READINESS = ("never", "rarely", "sometimes", "readily")
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BoardError(message)


def parse(words: Sequence[str]) -> argparse.Namespace:
    """A first word that is no command and no flag is a board for the window."""
    parser = _Parser(
        prog="boardodds",
        usage="boardodds [BOARD] | COMMAND ...",
        description="Exact odds for race games and Monopoly. With no command, opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"{NAME} {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="boardodds")
    for name, declare, purpose in (
        ("analyze", _analyze, "print the figures of a board, exact wherever they can be"),
        ("simulate", _simulate, "play many games or rolls"),
        ("design", _design, "place ladders and chutes to meet a target length"),
        ("shorten", _shorten, "find a few house rules that fit a game into so many minutes"),
        ("export", _export, "save a figure, a report, a board to print or an animation"),
        ("duel", _duel, "play a Monopoly position out many times"),
        ("advise", _advise, "advise the first player, in Monopoly or in a race with choices"),
        ("review", _json, "say what was luck and what was play in a saved game"),
        ("examples", _json, "list the boards that come with the app"),
    ):
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if name != "examples":
            _board(command)
        declare(command)
    has_flag = any(word.startswith("-") for word in words)
    if not words or (words[0] not in commands.choices and not has_flag):
        return argparse.Namespace(command=None, boards=list(words))
    flags = parser.parse_args(_with_columns_joined(words))
    if getattr(flags, "position", "") is None:  # of several files, the last may be the position
        *files, last = flags.board
        if files and not last.lower().endswith(_TABLES):
            flags.board, flags.position = files, Path(last)
    return flags


def _with_columns_joined(words: Sequence[str]) -> list[str]:
    """In `--columns -,name`, argparse would take the roles for a flag."""
    joined = list(words[:1])
    for word in words[1:]:
        if joined[-1] == "--columns" and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def run(arguments: argparse.Namespace) -> None:
    from . import advise, analyze, design, duel, review, shorten, simulate
    from .inputs import board_named

    if arguments.command == "examples":
        print(_examples(arguments.json))
        return
    command = {"analyze": analyze, "simulate": simulate, "design": design, "duel": duel}
    command |= {"shorten": shorten, "advise": advise, "review": review}
    with board_named(arguments) as found:
        output = command[arguments.command].run(found.board, arguments)
    if arguments.json and (found.assumed or not found.native):
        output = as_json(json.loads(output) | {"assumed": found.assumed})
    print(output)


def _examples(in_json: bool) -> str:
    boards = {name: example(name) for name in example_names()}
    if in_json:
        return as_json([{"example": k, "game": b.game, "name": b.name} for k, b in boards.items()])
    return "\n".join(f"{name:22}{board.title}" for name, board in boards.items())


def _board(command: argparse.ArgumentParser) -> None:
    command.add_argument("board", nargs="+", metavar="BOARD", help=_BOARD)
    command.set_defaults(only_for={})
    add = command.add_argument_group("reading a table").add_argument
    roles = "each column's role, as in from,to,- or Ziel=to; once for all tables, or once for each"
    add("--columns", action="append", default=[], metavar="ROLES", help=roles)
    add("--squares", type=_at_least(2), metavar="N", help="the size of a race board")
    add("--encoding", metavar="NAME", help="such as cp1250, instead of a guess")
    add("--sheet", metavar="NAME", help="the one sheet of a workbook to read, by name or number")
    add("--transpose", action="store_true", help="swap rows and columns")


def _only_for(command: argparse.ArgumentParser, game: str) -> Callable[..., None]:
    """For adding flags that `board_named` refuses with a board of another game."""
    group = command.add_argument_group(f"for a {game} board")

    def add(flag: str, **how: Any) -> None:
        command.get_default("only_for")[group.add_argument(flag, default=None, **how)] = game

    return add


def _json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON instead of a table")


def _players(command: argparse.ArgumentParser) -> None:
    command.add_argument("--players", type=int, metavar="K", help="instead of the board's number")


def _seed(command: argparse.ArgumentParser) -> None:
    command.add_argument("--seed", type=_at_least(0), metavar="S", help="to repeat a result")


def _analyze(command: argparse.ArgumentParser) -> None:
    _json(command)
    _players(command)
    shared = command.add_argument
    shared("--from", dest="starts", type=_pawns, metavar="A,B", help=_PAWNS)
    shared("--after", type=int, metavar="T", help="where the first seat is after T turns")
    shared("--among", type=_numbers, metavar="S,S", help="given that it is on one of these")
    add = _only_for(command, "race")
    add("--style", type=_words, metavar="S", help=f"{_RACE_STYLES}, or one for each seat")
    add("--cards", choices=("independent", "cycled"), help="instead of the board's rule")
    add("--fractions", action="store_true", help="the mean turns alone as an exact fraction")
    add("--solve", action="store_true", help="work out best play, for one player or two")
    add = _only_for(command, "monopoly")
    add("--jail", choices=("pay", "stay", "sit"), help="instead of the board's rule")
    add("--level", type=int, metavar="0..5", help="0 is bare, 5 (the default) hotels")


def _simulate(command: argparse.ArgumentParser) -> None:
    amount = command.add_mutually_exclusive_group(required=True)
    amount.add_argument("--games", type=_at_least(1), metavar="G", help="whole games to play")
    amount.add_argument("--rolls", type=_at_least(1), metavar="R", help="Monopoly: rolls to make")
    for shared in (_seed, _players, _json):
        shared(command)
    add = command.add_argument
    add("--csv", type=Path, metavar="FILE", help="log every game, or every square touched")
    add("--cards", choices=("independent", "cycled"), help="how cards are drawn")
    _style(command, f"races: {_RACE_STYLES}; Monopoly games: {_WHOLE_GAME_STYLES}")
    add("--cap", type=_at_least(1), metavar="ROUNDS", help="Monopoly games: 300 by default")
    _trading(command)


def _design(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--mean", type=float, required=True, metavar="M", help="the mean turns alone to aim at")
    add("--jumps", type=_at_least(0), metavar="J", help="the most jumps that the result may have")
    add("--any-layout", action="store_true", help="drop the rules of good looks")
    add("--steady", action="store_true", help="make the length as predictable as possible")
    effort = command.add_mutually_exclusive_group()
    effort.add_argument("--seconds", type=float, metavar="S", help="the longest to search")
    effort.add_argument("--steps", type=_at_least(1), metavar="K", help="the most steps to search")
    add("-o", dest="output", type=Path, required=True, metavar="FILE", help="the board to write")
    _seed(command)
    _json(command)


def _shorten(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--minutes", type=float, required=True, metavar="M", help="the time that you have")
    add("--nine-in-ten", action="store_true", help="in 9 games of 10, and not just on average")
    add("-o", dest="output", type=Path, metavar="FILE", help="write the first answer's board")
    _family_trading(command)
    _players(command)
    _json(command)


def _export(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("figure", metavar="FIGURE", help="such as board, length, groups, report, game, print, all")
    add(
        "-o",
        dest="output",
        type=Path,
        required=True,
        metavar="FILE",
        help="png, svg, pdf, csv, gif; for a matrix also tex, py, r, txt",
    )
    add("--width", type=_at_least(1), metavar="PIXELS")
    add("--height", type=_at_least(1), metavar="PIXELS")
    add("--dark", action="store_true")
    add("--transparent", action="store_true")
    add("--no-caption", action="store_true", help="leave out the line stating board and rules")
    add("--no-marker", action="store_true", help="leave out a length chart's marker")
    add("--title", default="", help="instead of the picture's own")
    add("--paper", choices=("a4", "letter", "a3"), default="a4", help="for report and print")
    add("--ink-saving", action="store_true", help="for print")
    add("--sheets", type=_sheets, metavar="AxD", help="print the board on A by D sheets, as 2x2")
    add("--parts", type=_words, metavar="LIST", help="print only these, as deeds,cards")
    add("--minutes", type=_above_zero, metavar="M", help="for a slip: the time that you have")
    add("--nine-in-ten", action="store_true", help="for a slip: in 9 games of 10")
    _seed(command)
    _race_figures(command)
    _family_trading(command)


def _race_figures(command: argparse.ArgumentParser) -> None:
    add = _only_for(command, "race")
    add(
        "--players", type=_numbers, metavar="K,K", help="one number, or a curve for each of several"
    )
    add("--unit", choices=("rounds", "minutes", "turns"), help="of a length")
    add("--power", type=_at_least(1), metavar="K", help="of the matrix")
    add("--turns", type=_at_least(0), metavar="T", help="of the heat map, or of its GIF")
    add("--frame-seconds", type=_above_zero, metavar="S", help="for each turn of that GIF")
    add("--log", action="store_true", help="draw a length's chances on a logarithmic axis")
    add("--decimals", action="store_true", help="in a matrix or diagram, instead of fractions")
    add("--same-scale", action="store_true", help="one colour scale for all turns of the heat map")


def _duel(command: argparse.ArgumentParser) -> None:
    _from_position(command, games=10_000)


def _advise(command: argparse.ArgumentParser) -> None:
    _from_position(command, games=8000)
    add = _only_for(command, "race")
    add("--from", dest="starts", type=_pawns, metavar="A,B", help=_PAWNS)
    add("--roll", type=int, metavar="TOTAL", help="what the first seat threw; by default, each")
    add("--players", type=int, metavar="K", help="instead of the board's number")
    add = _only_for(command, "monopoly")
    add("--spend", type=float, metavar="M", help="the most to build with; by default any sum")
    add("--bid", metavar="SQUARE", help="the number or name of a deed to bid for")


def _from_position(command: argparse.ArgumentParser, games: int) -> None:
    add = command.add_argument
    add("position", nargs="?", type=Path, metavar="POSITION", help="by default the board's own")
    add("--games", type=_at_least(1), default=games, metavar="G")
    add(
        "--reserve", type=_at_least(0), default=200, metavar="CASH", help="that simple players keep"
    )
    add("--cap", type=_at_least(1), default=300, metavar="ROUNDS", help="then a game is undecided")
    _style(command, "expert (the default), trader, family or simple")
    add("--rivals", metavar="S", help="the style of every seat but the first")
    _trading(command)
    _seed(command)
    _json(command)


def _trading(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--trading",
        choices=_READINESS,
        default="sometimes",
        help="how readily family players trade; never stops every style",
    )


def _family_trading(command: argparse.ArgumentParser) -> None:
    how = "how readily the family trades; sometimes by default"
    _only_for(command, "monopoly")("--trading", choices=_READINESS, help=how)


def _style(command: argparse.ArgumentParser, choices: str) -> None:
    command.add_argument(
        "--style",
        type=lambda text: tuple(style.strip() for style in text.split(",")),
        metavar="S",
        help=f"{choices}, or one for each seat with commas between",
    )


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(text)

    return whole_number


def _above_zero(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _sheets(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(10|[1-9])[xX×](10|[1-9])", text)
    if not match:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not sheets across by down, from 1x1 to 10x10"
        )
    return int(match[1]), int(match[2])


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _pawns(text: str) -> list[list[int]]:
    try:
        return [_numbers(seat.replace("+", ",")) for seat in text.split(",")]
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not a list of squares like 58,59 or 2+8,7+10"
        ) from None


def _numbers(text: str) -> list[int]:
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of numbers like 58,59") from None
