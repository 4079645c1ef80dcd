"""Best play for one player or two, by value iteration over every position.

A position is a game between two rolls. Its value, to the player who is about to roll, is

    the best of the dice, of the mean over throws, of the best move, of the value that follows.

Between two players a value is the chance of winning less that of losing, so it changes sign when
the turn passes. Alone it is minus the turns still to play.

`sides` and `positions` number the positions, and `index` finds the number of a game. `plans` asks
the engine, once, what can follow each; `sweep` works out the formula above from those plans, and
`solver` repeats that until nothing changes. `size` says beforehand what it will take, `store` keeps
what took long, and `puzzle` is how the rest of the app asks for a `solution`.
"""
