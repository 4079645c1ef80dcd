"""How much skill matters, the best move as the pawns stand, and the best choice on each square."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.errors import require
from core.files.tables import Row
from core.markov.estimate import Estimate
from core.race.advice.chances import Adviser, RatedAnswer
from core.race.advice.moves import SquareAdvice, ThrowAdvice, advise_squares, advise_throws
from core.race.advice.skill import Skill, skill
from core.race.analysis import RaceAnalysis
from core.race.board import RaceBoard
from core.race.rules.game import OVER, WHICH_DICE, Game
from core.race.solve.best.puzzle import Puzzle
from core.race.text.describe import card_effect, square_words
from core.words import count, number, percent, sentence
from gui.kit.theme import SEATS
from gui.model.figure import Bar, Bars, Headline, Key, Piece, Table, Unit, simulated_from
from gui.model.overlay import Overlay

_CHANCE, _TURNS = Unit("Chance of winning", "percent", 2), Unit("Turns to finish", decimals=2)
_PLAYERS = {"random": "Random moves", "family": "Family", "expert": "Expert", "best": "Perfect"}
_RIVALS = ("a", "two", "three", "four", "five", "six", "seven")
_EFFORTS = ((0.5, 300), (6.0, 8_000))  # seconds, and games for each move
_MOST_THROWS = 40


@dataclass(frozen=True, eq=False)
class Strategy(Bars):
    solve_seconds: float | None = None  # if the game could be solved, and is not yet


def _seconds_to_solve(puzzle: Puzzle) -> float | None:
    is_open = puzzle.fits and not (puzzle.is_quick or puzzle.at_hand())
    return puzzle.seconds if is_open else None


def skill_figures(board: RaceBoard, solves: int = 0) -> Iterator[Strategy]:
    """`solves` counts those that have ended, since each may make the figures exact."""
    puzzle = Puzzle(board, board.players)
    for found in skill(board):
        figure = _skill_alone(found) if board.players == 1 else _skill_at_table(found)
        yield replace(figure, solve_seconds=_seconds_to_solve(puzzle))


def _skill_at_table(found: Skill) -> Strategy:
    seats, (strongest, win) = len(found.seats), [*found.styles.items()][-1]
    require(not math.isnan(win.mean), "Too many games never end to tell how much skill matters.")
    fair, rivals = 1 / seats, f"{_RIVALS[seats - 2]} family player{'s' if seats > 2 else ''}"
    who, among = (
        ("An expert", "experts") if strongest == "expert" else ("Perfect play", "perfect players")
    )
    first = found.seats[0]
    edge = "" if abs(first.mean - fair) > first.margin else ": no clear edge"
    headline = Headline(
        f"{who} wins {percent(win.mean, 0)} of games",
        f"against {rivals}. Luck alone gives {percent(fair, 0)}.",
        f"Among {among}, the first seat wins {_chance_words(first)}{edge}.",
    )
    named = [(_PLAYERS[name], each, "muted") for name, each in found.styles.items()]
    named += [(f"Seat {seat + 1}", each, SEATS[seat]) for seat, each in enumerate(found.seats)]
    decimals = 1 if found.games else 2
    bars = [
        replace(_bar(name, each, colour, _chance_words(each, decimals)), exact=fair)
        for name, each, colour in named
    ]
    rows: list[Row] = [[name, each.mean, each.margin] for name, each, _ in named]
    columns = [Unit("Player"), _CHANCE, replace(_CHANCE, name="Margin")]
    return Strategy(
        "How much skill matters",
        f"Each style against family players, who bump, else bring a pawn out, else move the "
        f"furthest on. Then each seat among {among}.",
        Table(columns, rows, method=simulated_from(found.games)),
        _CHANCE,
        bars,
        [Key("Luck alone", "text", "tick")],
        headline=headline,
    )


def _skill_alone(found: Skill) -> Strategy:
    styles = found.styles
    strongest, turns = [*styles.items()][-1]
    require(math.isfinite(turns.mean), "However it is played, this game may never end.")
    who = "An expert" if strongest == "expert" else "Perfect play"
    headline = Headline(
        f"{who} takes {number(turns.mean)} turns",
        f"A family player takes {number(styles['family'].mean)}, "
        f"and random moves {number(styles['random'].mean)}.",
    )
    named = [(_PLAYERS[name], each) for name, each in styles.items() if math.isfinite(each.mean)]
    rows: list[Row] = [[name, each.mean, each.margin] for name, each in named]
    columns = [Unit("Player"), _TURNS, replace(_TURNS, name="Margin")]
    return Strategy(
        "How much skill matters",
        "The mean turns of one player alone, in each style.",
        Table(columns, rows, method=simulated_from(found.games)),
        _TURNS,
        [_bar(name, each, "muted", number(each.mean)) for name, each in named],
        headline=headline,
    )


def _bar(name: str, value: Estimate, colour: str, note: str) -> Bar:
    error = (value.mean - value.margin, value.mean + value.margin) if value.se else None
    return replace(Bar.of(name, value.mean, colour, note, ()), error=error)


def _chance_words(chance: Estimate, exact_decimals: int = 2) -> str:
    if not chance.se:
        return percent(chance.mean, exact_decimals)
    return f"{percent(chance.mean)} ±{number(100 * chance.margin)}"


def move_figures(
    board: RaceBoard, game: Game | None = None, mover: str = "Player 1", solves: int = 0
) -> Iterator[Strategy]:
    """For each throw, from a game as it stands or else from the start."""
    analysis = RaceAnalysis(board)
    seating = analysis.seating
    adviser, game = Adviser(seating), game or seating.game(analysis.placing)
    require(game.question != OVER, "The game is over. Drag a pawn, or start a new one under Play.")
    require(
        seating.track.throws.count <= _MOST_THROWS,
        f"The best move is listed for up to {_MOST_THROWS} throws. Play gives hints for any.",
    )
    for effort in _EFFORTS:
        throws = advise_throws(adviser, game, None, *effort)
        require(throws, f"{mover} has no move to choose just now.")
        dice = adviser.options(game, *effort) if game.question == WHICH_DICE else []
        now = adviser.chances(game, *effort)
        best = [each for each in throws if not dice or each.dice == dice[0].answer]
        figure = _moves_figure(board, game.seat, dice, best, now.games)
        stands = f"needs {number(now.turns.mean)} turns" if now.turns else ""
        stands = stands or f"wins {percent(now.wins[game.seat].mean, 0 if now.games else 1)}"
        how = "The expert's estimate." if now.games else "Exact, with perfect play."
        headline = Headline(
            f"{mover} {stands} from here",
            _what_matters(board, game.seat, dice, best),
            f"{how} Drag a pawn to try another position.",
        )
        yield replace(figure, headline=headline, solve_seconds=_seconds_to_solve(seating.puzzle))
        if not now.games:
            return


def _moves_figure(
    board: RaceBoard,
    seat: int,
    dice: list[RatedAnswer],
    throws: list[ThrowAdvice],
    games: int | None,
) -> Strategy:
    lines: list[tuple[str, str, RatedAnswer | None, frozenset[int]]] = [
        ("Pick", str(board.kinds_of_dice[each.answer]), each, frozenset()) for each in dice
    ]
    for throw in throws:
        name = _throw_words(board, throw)
        for start, end, its_option in throw.moves:
            # The board lights squares by the first seat's count.
            squares = frozenset({start, end} if seat == 0 else ())
            lines.append((name, _move_words(board, seat, start, end), its_option, squares))
        if not throw.moves:
            lines.append((name, "no move", None, frozenset()))
    options = [option for _, _, option, _ in lines if option]
    in_turns = board.players == 1 and all(math.isfinite(each.turns) for each in options)
    unit = _TURNS if in_turns else _CHANCE
    bars: list[Bar] = []
    rows: list[Row] = []
    for at, (name, move, option, squares) in enumerate(lines):
        is_best = at == 0 or lines[at - 1][0] != name
        if option is None:
            bars.append(Bar(name, [Piece(0, "muted", f"{name}: {move}")], move))
            rows.append([name, move, None, None])
            continue
        worth = option.turns if in_turns else option.chances.wins[seat].mean
        note = f"{move}: {unit.write(worth, 1)}"
        piece = Piece(worth, SEATS[seat], f"{name}, {note}", squares, pale=not is_best)
        if is_best or bars[-1].name:
            bars.append(Bar(name if is_best else "", [piece], note))
        rows.append([name, move, worth, option.loss.mean])
    columns = [Unit("Throw"), Unit("Move"), unit, replace(unit, name="Worse by")]
    method = f"estimated by the expert from {count(games, 'game')}" if games else ""
    table = Table(columns, rows, [squares for *_, squares in lines], method)
    subtitle = "With the next best under it. The table has all."
    return Strategy("The best move for each throw", subtitle, table, unit, bars)


def _throw_words(board: RaceBoard, throw: ThrowAdvice) -> str:
    return sentence(card_effect(board.cards[throw.throw])) if board.cards else f"Roll {throw.total}"


def _move_words(board: RaceBoard, seat: int, start: int, end: int) -> str:
    origin, goal = (square_words(board, square, seat, board.players) for square in (start, end))
    return f"{origin} to {'home' if end == board.squares else goal}".replace("the start", "start")


def _what_matters(
    board: RaceBoard, seat: int, dice: list[RatedAnswer], throws: list[ThrowAdvice]
) -> str:
    if dice:
        return f"Pick {board.kinds_of_dice[dice[0].answer]}."
    choices = [each for each in throws if len(each.moves) > 1]
    if not choices:
        return "No throw leaves a choice of moves."
    throw = max(choices, key=lambda each: each.moves[1].option.loss.mean)
    best, name = throw.moves[0], _throw_words(board, throw).lower()
    move = _move_words(board, seat, best.start, best.end)
    return sentence(f"{name} matters most: move from {move}.")


def choice_overlay(board: RaceBoard) -> Overlay:
    """For one pawn alone."""
    squares = list(advise_squares(board))
    kinds = [re.sub("^1d", "d", str(dice)) for dice in board.kinds_of_dice]
    rows: list[Row] = [
        [each.square, each.turns, kinds[each.dice], _turning(each)] for each in squares
    ]
    table = Table([Unit("Square"), _TURNS, Unit("Dice"), Unit("Turn off on")], rows)
    if board.dice_to_choose:
        marks = {each.square: kinds[each.dice] for each in squares}
        return Overlay("The dice to pick, to finish soonest", table=table, marks=marks)
    marks = {each.square: _turning(each) for each in squares if each.turns_off}
    return Overlay("The rolls on which to turn off, to finish soonest", table=table, marks=marks)


def _turning(advice: SquareAdvice) -> str:
    totals = [total for total, turns_off in advice.turns_off.items() if turns_off]
    if not totals:
        return "none" if advice.turns_off else ""
    is_run = len(totals) > 2 and totals[-1] - totals[0] == len(totals) - 1
    return f"{totals[0]}–{totals[-1]}" if is_run else " ".join(map(str, totals))
