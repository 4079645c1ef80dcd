"""A board as the engine reads it: one record of numbers, which no game changes."""

from array import array
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike

from ...board import MAX_MOVES, MAX_PLAYERS
from ...dice import MAX_DICE, MAX_FACE
from ...engine.records import Byte, Short
from ..board import MAX_CARDS, MAX_SQUARES, RaceBoard
from ..board.choices import MAX_KINDS_OF_DICE
from .roll import Rules
from .routes import has_walls, ways_of
from .throws import NOWHERE, deals_through

SHARE, BUMP, SWAP, BLOCK, WALL = range(5)  # what landing on another pawn means
ALL_HOME, FIRST_HOME, ROW = range(3)
PLAY, VOID, RESTART = range(3)  # the third in a row
MUST_CLEAR, MUST_ENTER, MUST_BUMP = range(3)

MAX_THROWS = MAX_KINDS_OF_DICE * (2 * MAX_DICE * MAX_FACE + 1)
GUIDES = 1024

_LANDING = {"share": SHARE, "bump": BUMP, "swap": SWAP, "block": BLOCK, "wall": WALL}
_HOME = {"all": ALL_HOME, "first": FIRST_HOME, "row": ROW}
_THIRD = {"play": PLAY, "void": VOID, "restart": RESTART}
_DUTY = {"clear": MUST_CLEAR, "enter": MUST_ENTER, "bump": MUST_BUMP}

Index = Annotated[int, np.int32]
FlagBySquare = Annotated[list[bool], MAX_SQUARES + 1]
NumberBySquare = Annotated[list[Short], MAX_SQUARES + 1]


@dataclass(slots=True)
class Squares:
    """What lies on each square."""

    carried_to: NumberBySquare  # by the jumps that are sure to follow a landing here
    asks_quiz: FlagBySquare  # whether a quiz is open after those jumps
    carry_earns_roll: FlagBySquare  # whether any of them does
    jump_to: NumberBySquare
    jump_earns_roll: FlagBySquare
    jump_chance: Annotated[list[float], MAX_SQUARES + 1]
    waits: NumberBySquare
    again: FlagBySquare
    draws: FlagBySquare
    holds: FlagBySquare
    is_well: FlagBySquare
    is_common: FlagBySquare
    is_safe: FlagBySquare


@dataclass(slots=True)
class Throws:
    """The throws of each kind of dice in turn, or the kinds of card in the deck."""

    count: int
    kinds: int
    first: Annotated[list[int], MAX_KINDS_OF_DICE + 1]  # of each kind of dice
    mean: Annotated[list[float], MAX_KINDS_OF_DICE]
    guide: Annotated[list[Index], MAX_KINDS_OF_DICE * GUIDES]  # where a search of `up_to` begins
    chance: Annotated[list[float], MAX_THROWS]
    up_to: Annotated[list[float], MAX_THROWS]  # the chance of this throw or an earlier one
    earns_roll: Annotated[list[bool], MAX_THROWS]


@dataclass(slots=True)
class Ways:
    """One pawn's own moves. A cell is a square and a throw, and its ways follow each other."""

    first: Annotated[list[Index], MAX_MOVES + 1]  # by cell
    can_move: Annotated[list[bool], MAX_MOVES + MAX_THROWS]  # by cell, on the last square too
    too_far: Annotated[list[bool], MAX_MOVES]  # by cell
    frees: Annotated[list[bool], MAX_MOVES]  # by cell: whether it lets a held pawn go
    quiet_end: Annotated[list[Short], MAX_MOVES]  # by cell, if the track `has_quiet_turns`
    landing: Annotated[list[Short], MAX_MOVES]  # by way
    first_step: Annotated[list[Index], MAX_MOVES + 1]  # by way, on a board with walls
    steps: Annotated[list[Short], MAX_MOVES]


@dataclass(slots=True)
class EventDeck:
    kinds: int
    size: int
    cards: Annotated[list[Short], MAX_CARDS]  # the kind of each
    copies: Annotated[list[Short], MAX_CARDS]
    move: Annotated[list[Short], MAX_CARDS]
    to: Annotated[list[Short], MAX_CARDS]
    miss: Annotated[list[Short], MAX_CARDS]
    again: Annotated[list[bool], MAX_CARDS]


@dataclass(slots=True)
class Track:
    start: int
    last: int
    pawns: int
    has_choices: bool
    has_quiet_turns: bool  # in which one throw only takes a lone token to its `quiet_end`
    chains_jumps: bool
    rerolls: bool
    third_in_a_row: int
    tries: int
    home: int
    duties: Annotated[list[Byte], 3]
    duty_count: int
    meet: int
    own: int
    has_walls: bool
    safe_blocks: bool
    can_bar: bool  # whether other pawns can ever forbid a landing
    again_on_bump: bool
    first_common: int
    last_common: int
    ring_places: int  # 0 without a ring
    ring_entry: Annotated[list[int], MAX_PLAYERS]  # each seat's first place on it
    deck_size: int  # 0 unless cards are dealt through
    copies: Annotated[list[Short], MAX_CARDS]
    squares: Squares
    events: EventDeck
    throws: Throws
    ways: Ways


def cell(track: Track, square: int, throw: int) -> int:
    return square * track.throws.count + throw


def track_of(rules: Rules, players: int) -> Track:
    board, house = rules.board, rules.board.rules
    board.require_seats(players)
    first_common, last_common = board.common_squares
    copies = [card.count for card in board.cards]
    safe_blocks = house.on_safe == "block" and bool(board.safe)
    own = house.own if board.pawns > 1 else "share"
    is_apart = not (
        board.has_choices or deals_through(board) or (board.tokens_meet and players > 1)
    )
    return Track(
        start=house.start,
        last=board.squares,
        pawns=board.pawns,
        has_choices=board.has_choices,
        has_quiet_turns=is_apart,
        chains_jumps=house.chain,
        rerolls=house.finish == "reroll",
        third_in_a_row=_THIRD[house.third_in_a_row],
        tries=house.tries,
        home=_HOME[house.home],
        duties=[_DUTY[duty] for duty in house.must],
        duty_count=len(house.must),
        meet=_LANDING[house.meet],
        own=_LANDING[own],
        has_walls=has_walls(board),
        safe_blocks=safe_blocks,
        can_bar=safe_blocks or own != "share" or house.meet == "block",
        again_on_bump=house.again_on_bump,
        first_common=first_common,
        last_common=last_common,
        ring_places=board.ring.places if board.ring else 0,
        ring_entry=[board.place_of(first_common, seat, players) or 0 for seat in range(players)],
        deck_size=sum(copies) if deals_through(board) else 0,
        copies=copies,
        squares=_squares(rules),
        events=_events(board),
        throws=_throws(rules),
        ways=_ways(rules, is_apart),
    )


def as_list(values: ArrayLike, kind: type = np.int16) -> Any:
    """Reads as a list of Python's own numbers, in the memory of an array: there can be millions."""
    numbers: np.ndarray = np.asarray(values, kind)
    return array("b" if kind is bool else numbers.dtype.char, numbers.tobytes())


def _squares(rules: Rules) -> Squares:
    board, states = rules.board, rules.states
    every = np.arange(board.squares + 1)
    is_quiz = states.odds < 1
    carried_to = np.where(is_quiz, every, states.onward)
    earns_roll = states.jumps_again & ~is_quiz
    while board.rules.chain and ((further := carried_to[carried_to]) != carried_to).any():
        carried_to, earns_roll = further, earns_roll | earns_roll[carried_to]
    return Squares(
        carried_to=as_list(carried_to),
        asks_quiz=as_list(is_quiz[carried_to] if board.rules.chain else is_quiz, bool),
        carry_earns_roll=as_list(earns_roll, bool),
        jump_to=as_list(states.onward),
        jump_earns_roll=as_list(states.jumps_again, bool),
        jump_chance=as_list(states.odds, float),
        waits=as_list(np.where(states.holds, 0, states.waits)),
        again=as_list(states.agains, bool),
        draws=as_list(states.draws, bool),
        holds=as_list(states.holds, bool),
        is_well=as_list(np.isin(every, board.wells), bool),
        is_common=as_list(states.meets, bool),
        is_safe=as_list(states.safe, bool),
    )


def _events(board: RaceBoard) -> EventDeck:
    kinds = board.events
    cards = [kind for kind, card in enumerate(kinds) for _ in range(card.count)]
    return EventDeck(
        kinds=len(kinds),
        size=len(cards),
        cards=cards,
        copies=[card.count for card in kinds],
        move=[card.move or 0 for card in kinds],
        to=[NOWHERE if card.to is None else card.to for card in kinds],
        miss=[card.miss or 0 for card in kinds],
        again=[card.again for card in kinds],
    )


def _throws(rules: Rules) -> Throws:
    throws, board = rules.throws, rules.board
    firsts = throws.firsts
    up_to = [np.append(each.cumsum()[:-1], np.inf) for each in np.split(throws.chance, firsts[1:])]
    marks = np.arange(GUIDES) / GUIDES
    guide = [np.searchsorted(each, marks, "right") + firsts[k] for k, each in enumerate(up_to)]
    return Throws(
        count=len(throws),
        kinds=len(firsts),
        first=[*firsts, len(throws)],
        mean=[dice.mean for dice in board.kinds_of_dice],
        guide=as_list(np.concatenate(guide), np.int32),
        chance=as_list(throws.chance, float),
        up_to=as_list(np.concatenate(up_to), float),
        earns_roll=as_list(np.isin(throws.total, board.rules.again_on), bool),
    )


def _ways(rules: Rules, has_quiet_turns: bool) -> Ways:
    ways = ways_of(rules)
    frees = np.zeros((rules.board.squares if rules.states.until else 0, len(rules.throws)), bool)
    for square, until in rules.states.until.items():
        if until:
            frees[square] = rules.frees(square)
    return Ways(
        first=_firsts(ways.counts),
        can_move=as_list(np.pad(ways.counts > 0, (0, len(rules.throws))), bool),
        too_far=as_list(ways.too_far, bool),
        frees=as_list(frees.ravel(), bool),
        quiet_end=as_list(_quiet_ends(rules) if has_quiet_turns else []),
        landing=as_list(ways.landing),
        first_step=_firsts([len(route) for route in ways.steps]),
        steps=as_list([*chain(*ways.steps)]),
    )


def _quiet_ends(rules: Rules) -> ArrayLike:
    """By cell, where the turn leaves the token, or NOWHERE if there is more to it than that."""
    states, throws, parts = rules.states, np.arange(len(rules.throws)), []
    for squares in rules.in_batches(len(throws)):
        state, ends_turn = rules.arrive(rules.aim(squares[:, None], np.array(0), throws))
        end = states.square_of[state]
        is_quiet = ends_turn & (state == states.first[end]) & (state != states.goal)
        parts.append(np.where(is_quiet, end, NOWHERE).ravel().astype(np.int16))
    return np.concatenate(parts)


def _firsts(lengths: ArrayLike) -> Any:
    """Where each of some runs begins when they are laid end to end, and where the last ends."""
    return as_list(np.insert(np.cumsum(lengths, dtype=np.int32), 0, 0), np.int32)
