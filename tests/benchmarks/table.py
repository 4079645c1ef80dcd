"""The classic board with bumping, for two and three players, beside the Storm model checker.

Ours is from a loaded board to the whole distribution, each seat's chance and the minutes. Storm's
is from a parsed model to the mean alone, building included; the model is written in two ways, and
the quicker counts. Times are of the processor. Run with `python3 run bench table`.
"""

import tempfile
import time
from pathlib import Path

import stormpy

from core import analyze, load
from core.race.board.edits import with_rules

RUNS = {2: 15, 3: 1}


def ours(board, players):
    table = analyze(board, players=players)
    table.rounds.cdf(table.rounds.percentile(100 - 1e-7))
    assert table.method == "exact" and table.win_by_seat and table.minutes
    return table.rounds.mean


def prism_model(board, players, by_square):
    """With a command for each seat and square, or one for each seat and the jumps as a formula."""
    last, seats = board.squares, range(players)
    onward = {jump.source: jump.to for jump in board.jumps}
    playing = " & ".join(f"p{seat}<{last}" for seat in seats)

    def branch(seat, target, moves):
        bumps = [f"(p{o}'=({moves} & p{o}={target}) ? 0 : p{o})" for o in seats if o != seat]
        return " & ".join([f"1/6:(p{seat}'={target})", *bumps, f"(turn'={(seat + 1) % players})"])

    def listed(seat, square, roll):
        fits = square + roll <= last
        target = onward.get(square + roll, square + roll) if fits else square
        return branch(seat, target, str(fits).lower())

    def computed(seat, roll):
        jumps = "".join(f"p{seat}={source - roll} ? {to} : " for source, to in onward.items())
        target = f"(p{seat}>{last - roll} ? p{seat} : {jumps}p{seat}+{roll})"
        return branch(seat, target, f"p{seat}<={last - roll}")

    rolls, commands = range(1, 7), []
    for seat in seats:
        if by_square:
            commands += [
                f"[] turn={seat} & p{seat}={square} & {playing} -> "
                + " + ".join(listed(seat, square, roll) for roll in rolls)
                for square in range(last)
                if square not in onward
            ]
        else:
            branches = " + ".join(computed(seat, roll) for roll in rolls)
            commands.append(f"[] turn={seat} & {playing} -> {branches}")
    variables = [f"turn:[0..{players - 1}]", *(f"p{seat}:[0..{last}]" for seat in seats)]
    body = "".join(f"{line};\n" for line in variables + commands)
    return f'dtmc\nmodule race\n{body}endmodule\nlabel "won" = !({playing});\n' + (
        "rewards turn=0 : 1; endrewards\n"
    )


def parsed(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "race.pm")).write_text(text)
        return stormpy.parse_prism_program(str(path))


def theirs(program):
    formulas = stormpy.parse_properties('R=? [F "won"]', program)
    model = stormpy.build_model(program, formulas)
    return stormpy.model_checking(model, formulas[0]).get_value(model.initial_states[0])


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def main():
    board = with_rules(load("classic"), meet="bump")
    ours(board, 2)  # loads scipy
    for players, runs in RUNS.items():
        programs = [parsed(prism_model(board, players, by_square)) for by_square in (True, False)]
        # The two take turns, as a machine's speed drifts.
        pairs = [(timed(theirs, each), timed(ours, board, players)) for each in programs * runs]
        (other, expected), (mine, mean) = map(min, zip(*pairs, strict=True))
        assert abs(mean / expected - 1) < 1e-4
        print(
            f"{players} players, {mean:.6f} rounds: ours {mine:.3f} s, "
            f"Storm {other:.3f} s ({expected:.6f}), {other / mine:.1f}×",
            flush=True,
        )
    seconds, mean = timed(ours, load("goose"), 3)
    print(f"3 on the Goose, {mean:.6f} rounds: {seconds:.2f} s")


if __name__ == "__main__":
    main()
