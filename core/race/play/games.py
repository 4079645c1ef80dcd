"""Many whole games at once, from the chain's list of moves and the rule of meeting."""

from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Ints
from ...markov.histogram import CUT_OFF, NEVER
from ...markov.sampling import Sampler
from ...progress import checkpoint
from ..rules.roll import Outcome
from ..rules.throws import NOWHERE
from ..solve.chain import RaceChain
from ..solve.together.exact import Table

CAP = 100_000  # moves: rolls, missed turns, event cards and tries at a quiz or chained jump
_SUSPICIOUS = 2_000  # moves
_CARDS_AT_A_TIME = 5_000_000


class Played(NamedTuple):
    """By game. The `winner` means nothing in one whose length is NEVER or more."""

    rounds: Ints
    winner: Ints
    rolls: Ints


class Games:
    """With `cycled`, each game deals from its own decks, shuffled again when they run out."""

    def __init__(
        self, chain: RaceChain, starts: tuple[int, ...], rng: np.random.Generator, cycled: bool
    ) -> None:
        self._chain, self._starts, self._rng, self._cycled = chain, starts, rng, cycled
        edges, board = chain.edges, chain.board
        self._sampler = Sampler(edges.with_loops(np.array([chain.goal])))
        # The moves from a state that draws a card follow each other in the order of the cards.
        self._by_source = np.argsort(edges.source, kind="stable")
        self._firsts = np.searchsorted(edges.source[self._by_source], np.arange(edges.size))
        self._meets = board.tokens_meet and len(starts) > 1
        self._table = Table(chain, len(starts), starts) if self._meets else None
        if self._table and _may_roll_for_ever(chain):  # the search is dear
            self._table.refuse_endless_turns(starts)
        self._hopeless = hopeless(chain) if self._meets else chain.dead
        cards = sum(card.count for card in board.cards) + sum(card.count for card in board.events)
        self.most_at_a_time = _CARDS_AT_A_TIME // max(cards * cycled, 250)
        self.work, self._patience = 0, _SUSPICIOUS

    def play(self, games: int, before: float, share: float) -> Played:
        """Progress goes from `before` through a further `share`."""
        chain, seats = self._chain, len(self._starts)
        played = Played(np.full(games, CUT_OFF), np.zeros(games, int), np.full(games, CUT_OFF))
        decks = self._decks(games)
        # Row 0 is the mover's, and the rest follow in the order of play.
        states = np.repeat(self._starts, games).reshape(seats, games)
        game, turns, rolls = np.arange(games), np.zeros(games, int), np.zeros(games, int)
        opening = np.zeros(games, int)  # the move with which the roll in hand began
        may_stick = self._meets or chain.has_traps
        for made in range(CAP):
            checkpoint(before + share * max(made / CAP, 1 - len(game) / games))
            self.work += len(game) + 1000
            move = self._moves(states[0], game, decks)
            rolls += chain.states.rolls.take(states[0])
            opening = np.where(chain.rests.take(states[0]), move, opening)
            states[0], ends_turn = chain.edges.target.take(move), chain.ends_turn.take(move)
            if self._meets:
                self._meet(states, ends_turn, opening)
            won = states[0] == chain.goal
            states = np.where(ends_turn, np.roll(states, -1, axis=0), states)
            over = won | self._stuck(states, won, made) if may_stick else won
            if over.any():
                done, has_winner, going = game[over], won[over], np.flatnonzero(~over)
                played.rounds[done] = np.where(has_winner, turns[over] // seats + 1, NEVER)
                played.rolls[done] = np.where(has_winner, rolls[over], NEVER)
                played.winner[done] = turns[over] % seats
                if not len(going):
                    break
                game, turns, rolls, opening = (
                    game[going],
                    turns[going],
                    rolls[going],
                    opening[going],
                )
                states, ends_turn = states.take(going, 1), ends_turn[going]
            turns += ends_turn
        return played

    def _stuck(self, states: Ints, won: Bools, made: int) -> Bools:
        """Most deadlocks are plain to see. Games that drag on are looked up in the whole graph,
        and so are all games once that has found one."""
        stuck = np.asarray(self._hopeless.take(states).all(axis=0))
        if made >= self._patience and self._table and self._table.is_solvable:
            some = ~won & self._chain.rests[states[0]]
            stuck[some] |= (found := self._table.deadlocked(states[:, some]))
            if found.any():
                self._patience = 0
        return stuck

    def _moves(self, states: Ints, game: Ints, decks: list["_Deck"]) -> Ints:
        move: Ints = self._sampler.order.take(
            self._sampler.pick(states, self._rng.random(len(states)))
        )
        for deck in decks:
            draws = np.flatnonzero(deck.drawn_in.take(states))
            move[draws] = self._by_source[self._firsts[states[draws]] + deck.deal(game[draws])]
        return move

    def _meet(self, states: Ints, ends_turn: Bools, opening: Ints) -> None:
        chain = self._chain
        squares = chain.square_of.take(states)
        some = np.flatnonzero((squares[1:] == squares[0]).any(axis=0))
        some = some[chain.rests[states[0, some]] & (chain.lands[opening[some]] != NOWHERE)]
        if len(some):
            origin = chain.square_of[chain.edges.source[opening[some]]]
            mover = Outcome(states[0, some], ends_turn[some])
            met = chain.rules.meet(origin, chain.streak[opening[some]], mover, states[1:, some])
            (states[0, some], ends_turn[some]), states[1:, some] = met.mover, met.others

    def _decks(self, games: int) -> list["_Deck"]:
        board, states = self._chain.board, self._chain.states
        kinds = (
            (board.cards, states.rolls),
            (board.events, states.draws[states.square_of] & ~states.rests),
        )
        return [
            _Deck([card.count for card in cards], drawn_in, games, self._rng)
            for cards, drawn_in in kinds
            if cards and self._cycled
        ]


class _Deck:
    """One deck for each game. `drawn_in` marks the states whose next move is to draw from it."""

    def __init__(
        self, counts: list[int], drawn_in: Bools, games: int, rng: np.random.Generator
    ) -> None:
        self.drawn_in, self._rng = drawn_in, rng
        self._cards = np.tile(np.repeat(np.arange(len(counts), dtype=np.int16), counts), (games, 1))
        self._dealt = np.zeros(games, int)

    def deal(self, games: Ints) -> Ints:
        place = self._dealt[games] % self._cards.shape[1]
        spent = games[place == 0]
        self._cards[spent] = self._rng.permuted(self._cards[spent], axis=1)
        self._dealt[games] += 1
        return np.asarray(self._cards[games, place])


def _may_roll_for_ever(chain: RaceChain) -> bool:
    """Alone, or by being blocked in a state where every throw earns another."""
    always_again = chain.states.rolls & ~chain.edges.mask(chain.edges.source[chain.streak == 0])
    blocks = chain.board.rules.meet == "block"
    return bool(chain.endless_turn[: chain.goal].any() or (blocks and always_again.any()))


def hopeless(chain: RaceChain) -> Bools:
    """By state: a token in it cannot finish, nor ever put another where that one could.

    When every token is in such a state, nobody will win.
    """
    if not chain.has_traps:
        return chain.dead
    edges, states, rules = chain.edges, chain.states, chain.board.rules
    square_alive = np.bincount(chain.square_of, ~chain.dead & chain.rests) > 0
    origin, end = chain.square_of[edges.source], chain.square_of[edges.target]
    moves = (chain.lands != NOWHERE) | ~chain.rests[edges.source]
    helps = states.awaits_relief[edges.target] & square_alive[end]
    if rules.meet != "share":
        helps |= square_alive[rules.start if rules.meet == "bump" else origin]
    return chain.dead & ~edges.leading_to(edges.mask(edges.source[moves & helps]))
