"""Between the position that a board file holds and the game that is played from it."""

from dataclasses import replace as changed

from msgspec.structs import replace

from ..board import MonopolyBoard
from ..board.parts import Holding, JailFree, Money, Position
from ..board.positions import position_of
from ..board.trades import Trade
from .apply import play_on
from .bank import hand_over, set_buildings, set_mortgaged
from .box import Box, decks_in_use, rolls_in
from .debts import end_game, is_decided
from .events import Event
from .game import (
    ASK_BUILD,
    DEAL,
    MOST_EVENTS,
    NEXT_TURN,
    NOBODY,
    Deed,
    Game,
    GroupState,
    Pile,
    Player,
    put_first,
)


def new_game(board: MonopolyBoard, box: Box, is_recorded: bool = False) -> Game:
    """A game from the board's position, or else its opening, with the decks in printed order.

    Anyone may build between turns, so everyone is asked before the first roll.
    """
    position, rules = position_of(board), board.rules
    seats = len(position.players)
    game = Game(
        seats=seats,
        playing=len(position.solvent),
        first=position.turn,
        turn=(position.turn - 1) % seats,
        pot=float(rules.pot_seed if position.pot is None else position.pot),
        houses=rules.house_supply,
        hotels=rules.hotel_supply,
        players=[_player(box, holding, rules.first_lap) for holding in position.players],
        deeds=[Deed() for _ in range(box.size)],
        groups=[GroupState(unsold=group.size) for group in box.groups],
        piles=[Pile(list(range(size)), [NOBODY] * size) for size in box.deck_sizes],
        earlier_rolls=rolls_in(board, position.minutes),
    )
    _share_out(board, box, game, position)
    if is_recorded:
        game.is_recorded, game.log = True, [Event() for _ in range(MOST_EVENTS)]

    put_first(game, NEXT_TURN, NOBODY)
    for places in reversed(range(seats)):
        put_first(game, ASK_BUILD, (position.turn + places) % seats)
    if not any(holding.owns or holding.square for holding in position.players):
        put_first(game, DEAL, NOBODY)
        for seat in position.solvent:
            game.players[seat].deeds_to_be_dealt = min(rules.dealt, len(board.deeds) // seats)
    if is_decided(box, game):
        end_game(box, game)
    play_on(box, game)
    return game


def _player(box: Box, holding: Holding, waits_a_lap: bool) -> Player:
    return Player(
        cash=float(holding.cash),
        square=holding.square,
        jailed=holding.in_jail,
        tries=holding.jail_tries,
        jail_cards=holding.jail_cards,
        bankrupt=holding.bankrupt,
        on_first_lap=waits_a_lap and holding.on_first_lap,
        held=[0] * box.group_count,
    )


def _share_out(board: MonopolyBoard, box: Box, game: Game, position: Position) -> None:
    jail_cards = [
        (pile, number)
        for pile, deck in zip(game.piles, decks_in_use(board), strict=True)
        for number, card in enumerate(board.decks[deck])
        if isinstance(card, JailFree)
    ]
    for seat, holding in enumerate(position.players):
        for square, buildings in holding.owns.items():
            hand_over(box, game, square, seat)
            set_buildings(box, game, square, buildings)
            set_mortgaged(box, game, square, square in holding.mortgaged)
        for pile, number in jail_cards[: holding.jail_cards]:
            pile.holder[number] = seat
        del jail_cards[: holding.jail_cards]


def without_short_cuts(board: MonopolyBoard) -> MonopolyBoard:
    """The board with no deeds dealt, and no rule that ends a game early."""
    rules = replace(board.rules, dealt=0, time_limit=None, ends_at_bankruptcy=None)
    return replace(board, rules=rules)


def lay_out(game: Game, trade: Trade) -> None:
    """Put a trade on the table, for the move `OFFER`."""
    offer = game.offer
    offer.count = len(trade.deeds)
    for index, (square, seat) in enumerate(trade.deeds):
        offer.squares[index], offer.to[index] = square, seat
    offer.cash = [float(trade.cash_to(seat)) for seat in range(len(offer.cash))]


def trade_in(game: Game) -> Trade:
    """The trade that is being offered."""
    offer = game.offer
    deeds = zip(offer.squares[: offer.count], offer.to, strict=False)
    cash = [(seat, tidy(amount)) for seat, amount in enumerate(offer.cash) if amount]
    return Trade(tuple(sorted(deeds)), tuple(cash))


def position_in(board: MonopolyBoard, game: Game, turn: int) -> Position:
    """A game on this board as it stands, with seat `turn` about to roll."""
    players = []
    for seat, holding in enumerate(position_of(board).players):
        player = game.players[seat]
        owned = {square: deed for square, deed in enumerate(game.deeds) if deed.owner == seat}
        now = replace(
            holding,
            cash=tidy(player.cash),
            square=player.square,
            owns={square: deed.buildings for square, deed in owned.items()},
            mortgaged=tuple(square for square, deed in owned.items() if deed.mortgaged),
            in_jail=player.jailed,
            jail_cards=player.jail_cards,
            jail_tries=player.tries,
            bankrupt=player.bankrupt,
            on_first_lap=player.on_first_lap,
        )
        players.append(now)
    pot = None if game.pot == board.rules.pot_seed else tidy(game.pot)
    rolls = game.earlier_rolls + game.rolls if board.rules.time_limit else 0
    return Position(tuple(players), turn, pot, tidy(rolls * board.seconds_per_turn / 60))


def events_of(game: Game) -> list[Event]:
    """What the last move led to, in a game that is recorded."""
    return [changed(event) for event in game.log[: game.noted]]


def tidy(amount: Money) -> Money:
    """Whole sums as integers, as a person would write them in a file."""
    return int(amount) if amount == int(amount) else amount
