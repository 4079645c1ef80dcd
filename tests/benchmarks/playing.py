"""How long a person waits for a computer's move. `python3 run bench playing`.

Times are processor time, for one roll with all its decisions, over whole games on five seeds.
"""

import time
from statistics import median

from core import load
from core.board import Seat
from core.monopoly.playing.referee import MonopolyReferee
from core.monopoly.simulation.series import Terms
from core.playing.game import PlayedGame
from core.race.playing.referee import RaceReferee


def waits(referee):
    referee.warm_up()
    for seed in range(5):
        game = PlayedGame.begin(referee)
        while not game.now.ending:
            start = time.process_time()
            game = game.played_on(seed, 1)
            yield 1000 * (time.process_time() - start)


def main():
    experts = [Seat(style="expert")] * 4
    for name, referee in (
        ("Ur, two experts", RaceReferee(load("ur"), experts[:2])),
        ("Ludo, four experts", RaceReferee(load("ludo"), experts)),
        ("Monopoly, four experts", MonopolyReferee(load("monopoly-us"), experts, Terms())),
    ):
        times = list(waits(referee))
        print(f"{name}: {median(times):.1f} ms at the median, {max(times):.0f} ms at most")


if __name__ == "__main__":
    main()
