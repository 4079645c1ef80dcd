"""The kinds of event in a game's log. Each happens to a seat, from a `start` square to an `end`."""

WAITED = 0  # a missed turn
TOO_FAR = 1  # the dice must be thrown again
STILL_HELD = 2
FREED = 3
VOIDED = 4  # the third in a row did not count
RESTARTED = 5  # the third in a row sent the pawn back
REFUSED = 6  # no pawn could move
MOVED = 7  # by the throw, with any bounce and repeats
JUMPED = 8  # along one jump, or a chain of them
FAILED_QUIZ = 9
SENT = 10  # by an event card
BLOCKED = 11  # it found the square taken, and went back
BUMPED = 12  # every pawn of that seat on the square
SWAPPED = 13
HELD = 14
DELAYED = 15  # `end` is the number of turns
ROLLS_AGAIN = 16
TRIES_AGAIN = 17
LEFT_IN_WELL = 18
WON = 19
