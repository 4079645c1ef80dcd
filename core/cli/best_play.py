"""`boardodds analyze --solve`, and `boardodds advise` on a race"""

import math
from argparse import Namespace
from dataclasses import dataclass

from ..errors import require
from ..race.advice.chances import Adviser, Prospects, RatedAnswer
from ..race.advice.moves import Move, ThrowAdvice, advise_throws
from ..race.analysis import RaceAnalysis
from ..race.board import RaceBoard
from ..race.rules.game import WHICH_DICE
from ..race.solve.best.puzzle import Puzzle
from ..race.solve.best.solution import Solution
from ..words import count, duration, number, percent
from .terminal import as_json, note, table


@dataclass(frozen=True)
class BestPlay:
    positions: int
    chances: Prospects

    @property
    def never_ends(self) -> float:
        return max(round(1 - sum(win.mean for win in self.chances.wins), 9), 0.0)

    def fields(self) -> dict[str, object]:
        return {
            "positions": self.positions,
            "win_by_seat": [win.mean for win in self.chances.wins],
            "turns": self.chances.turns and self.chances.turns.mean,
            "never_ends": self.never_ends,
        }

    def words(self) -> str:
        wins, turns = [percent(win.mean, 4) for win in self.chances.wins], self.chances.turns
        opening = f"With best play, solved over {count(self.positions, 'position')}"
        if turns and math.isfinite(turns.mean):
            return f"{opening}, one player takes {number(turns.mean, 4)} turns on average."
        if turns:
            return f"{opening}, one player finishes {wins[0]} of the time."
        nobody = f" Nobody wins {percent(self.never_ends, 4)}." if self.never_ends > 1e-6 else ""
        return f"{opening}, the first player wins {wins[0]} and the second {wins[1]}.{nobody}"


def best_play(race: RaceAnalysis) -> BestPlay:
    game, solution = race.seating.game(race.placing), solution_of(race.seating.puzzle)
    if not solution.covers(game):
        solution = solution_of(Puzzle(race.board, race.players, whole=True))
    return BestPlay(solution.positions, Adviser(race.seating, solution).chances(game))


def solution_of(puzzle: Puzzle) -> Solution:
    """A long solve is announced."""
    if puzzle.fits and not (puzzle.is_quick or puzzle.at_hand()):
        positions = count(puzzle.positions.count, "position")
        note(f"solving {positions} takes about {duration(puzzle.seconds / 60)}, this once")
    return puzzle.solve()


def advise(board: RaceBoard, flags: Namespace) -> str:
    require(board.has_choices, "There is nothing to advise on: a race like this has no choices")
    require(not flags.position, "A race takes its position from --from, and not from a file")
    require(not (flags.style or flags.rivals), "In a race, advice is against the best of rivals")
    race = RaceAnalysis(board, flags.players, flags.starts)
    adviser, game = Adviser(race.seating), race.seating.game(race.placing)
    effort = math.inf, flags.games  # no time limit, so that the answer is repeatable
    throws = advise_throws(adviser, game, flags.roll, *effort)
    picks_dice = game.question == WHICH_DICE and flags.roll is None
    dice = adviser.options(game, *effort) if picks_dice else []
    games = None if adviser.solution_for(game) else effort[1]
    if not flags.json:
        return _advice_text(board, dice, throws, games)
    fields: dict[str, object] = {"game": board.game, "method": "estimated" if games else "exact"}
    if games:
        fields["games"] = games
    if flags.roll is not None:
        return as_json(fields | {"roll": flags.roll, "moves": _moves_json(throws[0].moves)})
    if dice:
        fields["dice"] = [{"dice": str(board.kinds_of_dice[o.answer]), **_json(o)} for o in dice]
    fields["rolls"] = [
        {"dice": str(board.kinds_of_dice[each.dice])}
        | {"roll": each.total, "chance": each.chance, "moves": _moves_json(each.moves)}
        for each in throws
    ]
    return as_json(fields)


def _moves_json(moves: list[Move]) -> list[dict[str, object]]:
    return [{"from": move.start, "to": move.end, **_json(move.option)} for move in moves]


def _json(option: RatedAnswer) -> dict[str, object]:
    chances = option.chances
    figures = {"win": chances.wins[0], "turns": chances.turns, "loss": option.loss}
    fields: dict[str, object] = {key: each.mean for key, each in figures.items() if each}
    if chances.games:
        fields |= {f"{key}_se": each.se for key, each in figures.items() if each}
    return fields


def _advice_text(
    board: RaceBoard, dice: list[RatedAnswer], throws: list[ThrowAdvice], games: int | None
) -> str:
    options = [*dice, *(move.option for each in throws for move in each.moves)]
    in_turns = any(option.turns < math.inf for option in options)
    heading = ["turns to go" if in_turns else "chance of winning", "worse by"]

    def write(figure: float) -> str:
        return number(figure, 3) if in_turns else percent(figure, 2)

    def figures(option: RatedAnswer) -> list[str]:
        loss = option.loss
        margin = f" ±{write(loss.margin)}" if loss.se else ""
        worth = option.turns if in_turns else option.chances.wins[0].mean
        return [write(worth), write(loss.mean) + margin if loss.mean > 1e-6 else ""]

    rows: list[list[str]] = []
    for each in throws:
        roll = f"{each.total} on {board.kinds_of_dice[each.dice]}" if dice else str(each.total)
        lines = [[f"{m.start} to {m.end}", *figures(m.option)] for m in each.moves]
        for place, line in enumerate(lines or [["none", "", ""]]):
            rows.append([roll if place == 0 else "", *line])
    picks = [[str(board.kinds_of_dice[option.answer]), *figures(option)] for option in dice]
    parts = [table([["dice", *heading], *picks])] if dice else []
    parts.append(table([["roll", "move", *heading], *rows]))
    method = f"Estimated by the expert, from {count(games or 0, 'game')} for each move."
    return "\n\n".join([*parts, method if games else "Exact, if everybody plays perfectly."])
