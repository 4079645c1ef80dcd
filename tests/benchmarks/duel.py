"""How fast whole games are played and trades judged: `python -m tests.benchmarks.duel`."""

from time import perf_counter

from core.files.examples import example
from core.monopoly.board import MonopolyBoard
from core.monopoly.games import Trade, duel, judge_trade
from core.monopoly.pieces import Holding, Position
from tests.boards import opening

PINKS, GREENS, BLUES = (11, 13, 14), (31, 32, 34), (37, 39)


def holding(cash: int, *squares: int) -> Holding:
    return Holding(cash, owns=dict.fromkeys(squares, 0))


def time_games(name: str, board: MonopolyBoard, position: Position) -> None:
    start = perf_counter()
    *_, tally = duel(board, position, 1000)
    rate = tally.rolls / (perf_counter() - start)
    print(f"{name:<36}{rate:>12,.0f} rolls a second, {tally.undecided_share:.0%} undecided")


def time_trade(name: str, board: MonopolyBoard, position: Position, trade: Trade) -> None:
    seconds: dict[str, float] = {}
    start = perf_counter()
    for judgement in judge_trade(board, position, trade):
        for what, reached in (
            ("first estimate", True),
            ("±2 points", max(judgement.before.margin, judgement.after.margin) <= 0.02),
            ("reserves", judgement.reserves),
            ("fair cash", judgement.fair),
        ):
            if reached:
                seconds.setdefault(what, perf_counter() - start)
    print(f"{name:<36}" + ", ".join(f"{what} {time:.2f} s" for what, time in seconds.items()))


def main() -> None:
    board = example("monopoly-us")
    assert isinstance(board, MonopolyBoard)
    pinks = Position((holding(1200, *PINKS), holding(200, *GREENS)))
    blues = Position((holding(800, *BLUES), holding(800, *GREENS)))
    four = Position(
        (holding(900, 16, 18, 24), holding(900, 19, 21, 23), holding(900, 5, 15), holding(900, 39))
    )
    time_games("Pinks against greens", board, pinks)
    time_games("Dark blues against greens", board, blues)
    time_games("Four players from the start", board, opening(board, 4))
    for name, position, gives, takes in (
        ("Pinks for greens", pinks, PINKS, GREENS),
        ("Dark blues for greens", blues, BLUES, GREENS),
        ("A red for an orange, four players", four, (24,), (19,)),
    ):
        time_trade(name, board, position, Trade(0, 1, frozenset(gives), frozenset(takes)))


if __name__ == "__main__":
    main()
