"""The order of a roll: `apply` takes the answer to one question, and runs on to the next."""

from ...engine.records import inlined
from .chance import is_thrown_again
from .events import (
    BLOCKED,
    DELAYED,
    FAILED_QUIZ,
    FREED,
    HELD,
    JUMPED,
    LEFT_IN_WELL,
    MOVED,
    REFUSED,
    RESTARTED,
    ROLLS_AGAIN,
    SENT,
    STILL_HELD,
    TOO_FAR,
    TRIES_AGAIN,
    VOIDED,
    WAITED,
    WON,
)
from .game import (
    EVENT_CARD,
    OVER,
    PASS,
    PASSED,
    QUIZ,
    THROW,
    WHICH_DICE,
    WHICH_MOVE,
    Game,
    begin_roll,
    end_turn,
    has_pawn_on,
    note,
    pawns_on,
)
from .meeting import is_barred, meet, relieve
from .moves import is_sure, landing_of, move_of, pawn_of
from .throws import NOWHERE
from .track import BUMP, FIRST_HOME, PLAY, ROW, SWAP, VOID, Track, cell


def apply(track: Track, game: Game, move: int) -> None:
    """`move` is one of `legal_moves`, or any throw of real dice."""
    game.events = 0
    if game.question == THROW:
        _throw(track, game, move)
    elif game.question == WHICH_MOVE:
        _move(track, game, move)
    elif game.question == WHICH_DICE:
        game.dice = move
        game.question = THROW
    elif game.question == QUIZ:
        _answer_quiz(track, game, move)
    elif game.question == EVENT_CARD:
        _follow_event_card(track, game, move)
    else:
        _miss_turn(track, game)


def _miss_turn(track: Track, game: Game) -> None:
    seat = game.seats[game.seat]
    seat.waits = max(seat.waits - 1, 0)
    _tell(game, LEFT_IN_WELL if seat.is_held else WAITED)
    end_turn(track, game)


@inlined
def _throw(track: Track, game: Game, throw: int) -> None:
    if track.rerolls and is_thrown_again(track, game, throw):
        _tell(game, TOO_FAR)
        return
    game.throw = throw
    game.rolls += 1
    if track.deck_size > 0:
        _deal(track, game, throw)
    if _stays_held(track, game) or _is_third_in_a_row(track, game):
        end_turn(track, game)
    elif track.has_choices:
        game.question = WHICH_MOVE
    else:
        _move(track, game, _only_move(track, game))


def _deal(track: Track, game: Game, card: int) -> None:
    game.dealt[card] += 1
    game.cards_dealt += 1
    if game.cards_dealt == track.deck_size:
        game.cards_dealt = 0
        for kind in range(track.throws.count):
            game.dealt[kind] = 0


def _stays_held(track: Track, game: Game) -> bool:
    """A throw that frees a held pawn is then played as usual."""
    seat = game.seats[game.seat]
    if seat.is_held:
        seat.is_held = not track.ways.frees[cell(track, seat.pawns[0], game.throw)]
        _tell(game, STILL_HELD if seat.is_held else FREED)
    return seat.is_held


def _is_third_in_a_row(track: Track, game: Game) -> bool:
    """Count the run, and if this throw is penalised, apply the penalty."""
    if track.third_in_a_row == PLAY:
        return False
    game.run = game.run + 1 if track.throws.earns_roll[game.throw] else 0
    if game.run < 3:
        return False
    if track.third_in_a_row == VOID:
        _tell(game, VOIDED)
    else:
        _put(game, RESTARTED, track.start)
    return True


def _only_move(track: Track, game: Game) -> int:
    """The move of a lone token on one track. It learns that it is blocked only on arriving."""
    here = cell(track, game.seats[game.seat].pawns[0], game.throw)
    way = track.ways.first[here]
    return move_of(0, track.ways.landing[way]) if way < track.ways.first[here + 1] else PASS


@inlined
def _move(track: Track, game: Game, move: int) -> None:
    if move == PASS:
        _tell(game, REFUSED)
        _finish_wasted_roll(track, game)
        return
    game.pawn = pawn_of(move)
    game.origin = _square(game)
    game.tries = 0
    game.is_known_open = track.has_choices and is_sure(track, move)
    _put(game, MOVED, landing_of(move))
    _land(track, game, landing_of(move))


@inlined
def _land(track: Track, game: Game, square: int) -> None:
    """Set off the jump on a square."""
    end = track.squares.carried_to[square]
    if end != square:
        game.has_earned_roll |= track.squares.carry_earns_roll[square]
        _put(game, JUMPED, end)
    if track.squares.asks_quiz[square]:
        game.question = QUIZ
    else:
        _settle(track, game, end)


def _answer_quiz(track: Track, game: Game, answer: int) -> None:
    if answer == PASSED:
        game.has_earned_roll |= track.squares.jump_earns_roll[_square(game)]
        _put(game, JUMPED, track.squares.jump_to[_square(game)])
    else:
        _tell(game, FAILED_QUIZ)
    if answer == PASSED and track.chains_jumps:
        _land(track, game, _square(game))
    else:
        _settle(track, game, _square(game))


def _settle(track: Track, game: Game, square: int) -> None:
    """Set off the special on a square."""
    squares = track.squares
    if squares.draws[square]:
        game.question = EVENT_CARD
        return
    game.has_earned_roll |= squares.again[square]
    _come_to_rest(track, game, square, squares.waits[square], squares.holds[square])


def _follow_event_card(track: Track, game: Game, card: int) -> None:
    deck = track.events
    aim = _square(game) + deck.move[card] if deck.to[card] == NOWHERE else deck.to[card]
    square = min(max(aim, track.start), track.last)
    if square != _square(game):
        _put(game, SENT, square)
    game.has_earned_roll |= deck.again[card]
    _come_to_rest(track, game, square, deck.miss[card], False)


def _come_to_rest(track: Track, game: Game, square: int, waits: int, is_held: bool) -> None:
    if track.can_bar and not game.is_known_open and is_barred(track, game, game.pawn, square):
        _put(game, BLOCKED, game.origin)
        game.has_earned_roll = False
        _finish_roll(track, game)
        return
    if is_held and track.squares.is_well[square]:
        relieve(game, square)
    if (track.meet == BUMP or track.meet == SWAP) and track.squares.is_common[square]:
        meet(track, game, square)
    seat = game.seats[game.seat]
    if square > track.last - track.pawns and _has_won(track, game):
        _tell(game, WON)
        game.question = OVER
    elif is_held:
        seat.is_held = True
        _tell(game, HELD)
        end_turn(track, game)
    elif waits > 0:
        seat.waits = waits
        note(game, DELAYED, game.seat, square, waits)
        end_turn(track, game)
    else:
        _finish_roll(track, game)


@inlined
def _finish_roll(track: Track, game: Game) -> None:
    """However many reasons there are to roll again, they give one roll."""
    if game.has_earned_roll or track.throws.earns_roll[game.throw]:
        _tell(game, ROLLS_AGAIN)
        begin_roll(track, game)
    else:
        end_turn(track, game)


def _finish_wasted_roll(track: Track, game: Game) -> None:
    has_tries_left = game.tries + 1 < track.tries and not track.throws.earns_roll[game.throw]
    if has_tries_left and _has_none_on_the_way(track, game):
        game.tries += 1
        _tell(game, TRIES_AGAIN)
        begin_roll(track, game)
    else:
        _finish_roll(track, game)


def _has_won(track: Track, game: Game) -> bool:
    return _pawns_home(track, game) >= (1 if track.home == FIRST_HOME else track.pawns)


def _has_none_on_the_way(track: Track, game: Game) -> bool:
    """Whether all the mover's pawns wait on the start or have no further to go."""
    waiting = pawns_on(track, game.seats[game.seat], track.start)
    return waiting + _pawns_home(track, game) == track.pawns


def _pawns_home(track: Track, game: Game) -> int:
    """How many of the mover's pawns are on the last square, or in an unbroken row from there."""
    seat = game.seats[game.seat]
    if track.home != ROW:
        return pawns_on(track, seat, track.last)
    filled = 0
    while filled < track.pawns and has_pawn_on(track, seat, track.last - filled):
        filled += 1
    return filled


def _square(game: Game) -> int:
    """The square of the pawn that is being moved."""
    return game.seats[game.seat].pawns[game.pawn]


def _put(game: Game, event: int, square: int) -> None:
    note(game, event, game.seat, _square(game), square)
    game.seats[game.seat].pawns[game.pawn] = square


def _tell(game: Game, event: int) -> None:
    """Note an event in which the mover stays where it is."""
    note(game, event, game.seat, _square(game), _square(game))
