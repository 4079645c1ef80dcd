"""Between a game under way and the position that a person sees and corrects."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...errors import require
from ...playing.referee import duplicate
from ...words import listed, money
from ..board import MonopolyBoard
from ..board.parts import Holding, Position
from ..board.positions import with_position
from ..rules import game as asks
from ..rules.apply import apply, play_on
from ..rules.box import Box
from ..rules.game import LONGEST_AGENDA, NOBODY, Game, Task, question
from ..rules.moves import NO, move_of
from ..rules.setup import new_game
from ..text.holdings import buildings_words, deed_names

_ABOUT_A_DEED = (asks.ASK_BUY, asks.ASK_BID, asks.PURCHASE)
_ABOUT_OTHERS = (asks.EXCHANGE, asks.ASK_BID_FOR_BUILDING)


def next_to_roll(game: Game) -> int:
    """Whoever has a throw to come in this turn, or else the next who is still playing."""
    for task in game.agenda[: game.tasks]:
        player = game.players[task.seat]
        rolls_again = task.kind == asks.ROLL_AGAIN and not player.jailed
        if (task.kind == asks.ASK_THROW or rolls_again) and not player.bankrupt:
            return task.seat
    seats = [(game.turn + places) % game.seats for places in range(1, game.seats + 1)]
    return next(seat for seat in seats if not game.players[seat].bankrupt)


def with_names(position: Position, names: Sequence[str]) -> Position:
    named = (replace(each, name=name) for each, name in zip(position.players, names, strict=True))
    return replace(position, players=tuple(named))


def corrected(board: MonopolyBoard, box: Box, game: Game, was: Position, now: Position) -> Game:
    """The turn goes on from its open question if that still makes sense, and else begins anew."""
    require(len(now.players) == game.seats, f"The position must have {game.seats} players")
    fresh = new_game(with_position(board, now), box)
    if not game.rolls:
        return fresh  # it is still being set up
    for pile, old in zip(fresh.piles, game.piles, strict=True):
        pile.order = list(old.order)
    if [each.jail_cards for each in was.players] == [each.jail_cards for each in now.players]:
        fresh.piles = duplicate(game.piles)
    if question(fresh).kind == asks.GAME_OVER:
        return fresh
    rolls = fresh.earlier_rolls
    if _can_go_on(game, was, now):
        fresh.agenda = duplicate(game.agenda[: game.tasks])
        fresh.agenda += [Task() for _ in range(LONGEST_AGENDA - game.tasks)]
        fresh.auction, fresh.offer = duplicate(game.auction), duplicate(game.offer)
        for name in ("tasks", "turn", "total", "rolls_this_turn"):
            setattr(fresh, name, getattr(game, name))
        fresh.players[game.turn].doubles = game.players[game.turn].doubles
        for deed, old_deed in zip(fresh.deeds, game.deeds, strict=True):
            deed.is_returned = old_deed.is_returned and deed.owner == NOBODY
            deed.is_new = old_deed.is_new and deed.mortgaged and deed.owner == old_deed.owner
        play_on(box, fresh)
    else:
        while question(fresh).kind == asks.ASK_BUILD:
            apply(box, fresh, move_of(NO))
    fresh.first, fresh.round, fresh.rolls = game.first, game.round, game.rolls
    fresh.earlier_rolls = rolls - game.rolls if board.rules.time_limit else 0
    return fresh


def _can_go_on(game: Game, was: Position, now: Position) -> bool:
    if (was.turn, was.solvent) != (now.turn, now.solvent) or question(game).kind == asks.GAME_OVER:
        return False
    if was.players[game.turn].in_jail != now.players[game.turn].in_jail:
        return False
    has_moved = was.players[game.turn].square != now.players[game.turn].square
    for task in game.agenda[: game.tasks]:
        is_sold = task.kind in _ABOUT_A_DEED and now.owner(task.square) is not None
        is_left = has_moved and task.kind in (asks.ASK_BUY, asks.ASK_CARD)
        if is_sold or is_left or task.kind in _ABOUT_OTHERS:
            return False
    return True


def correction_words(board: MonopolyBoard, was: Position, now: Position) -> str:
    parts = [
        f"{now.name(seat)} {listed(changes)}"
        for seat, (old, new) in enumerate(zip(was.players, now.players, strict=True))
        if (changes := _changes(board, old, new))
    ]
    if was.turn != now.turn:
        parts.append(f"{now.name(now.turn)} is to roll")
    return f"By hand: {'; '.join(parts) or 'the position is corrected'}."


def _changes(board: MonopolyBoard, old: Holding, new: Holding) -> list[str]:
    if new.bankrupt:
        return [] if old.bankrupt else ["is bankrupt"]
    changes = [f"has {money(board.currency, new.cash)}"] if new.cash != old.cash else []
    if (new.square, new.in_jail) != (old.square, old.in_jail):
        changes.append("is in jail" if new.in_jail else f"is on {board.squares[new.square].name}")
    for verb, squares in (
        ("gets", new.owns.keys() - old.owns.keys()),
        ("gives up", old.owns.keys() - new.owns.keys()),
        ("has a mortgage on", {*new.mortgaged} - {*old.mortgaged}),
        ("has no mortgage on", ({*old.mortgaged} - {*new.mortgaged}) & new.owns.keys()),
    ):
        if squares:
            changes.append(f"{verb} {listed(deed_names(board, squares))}")
    if built := {at: count for at, count in new.owns.items() if count != old.owns.get(at, 0)}:
        changes.append(f"has {buildings_words(board, built)}")
    return changes
