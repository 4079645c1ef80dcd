"""A Monopoly board. One that exists makes sense."""

import re
from graphlib import CycleError, TopologicalSorter

from ...board import MAX_PLAYERS, require_few_moves
from ...errors import BoardError, require, require_within
from ...rules import setting_in_words
from .keys import MonopolyKeys
from .parts import (
    HOTEL,
    MAX_MONEY,
    TRIES,
    Advance,
    AnyCard,
    Back,
    CardSquare,
    Cash,
    Deed,
    FromEach,
    Go,
    Holding,
    Jail,
    JailFree,
    Nearest,
    Position,
    Repairs,
    Street,
)
from .records import RULES

MAX_SQUARES = 120
MAX_CARDS = 100


class MonopolyBoard(MonopolyKeys, frozen=True, kw_only=True, tag="monopoly"):
    def __post_init__(self) -> None:
        super().__post_init__()
        for rule in RULES:
            rule.check(self)
        _check_squares(self)
        _check_groups(self)
        _check_decks(self)
        _check_dice(self)
        if self.position:
            _check_position(self, self.position)

    def setting_in_words(self, key: str) -> str:
        return setting_in_words(RULES, self, key)


def _check_squares(board: MonopolyBoard) -> None:
    require_within(len(board.squares), 2, MAX_SQUARES, "The number of squares")
    require(isinstance(board.squares[0], Go), f"The board must begin with Go: {board.mention(0)}")
    for kind, name in ((Go, "Go"), (Jail, "jail")):
        found = [board.mention(i) for i, each in enumerate(board.squares) if type(each) is kind]
        require(found, f"The board has no {name} square")
        require(len(found) == 1, f"The board can have only one {name}: {' and '.join(found)}")
    for index, square in enumerate(board.squares):
        if isinstance(square, Deed) and square.group not in board.groups:
            raise BoardError(f"There is no group {square.group!r} for {board.mention(index)}")
        if isinstance(square, CardSquare) and square.deck not in board.decks:
            raise BoardError(f"There is no deck {square.deck!r} for {board.mention(index)}")


def _check_groups(board: MonopolyBoard) -> None:
    for group, colour in board.groups.items():
        require(_is_colour(colour), f'The colour of {group!r} is {colour!r}, not like "#1fb25a"')
    deeds = board.deeds
    for group, members in board.members.items():
        for index in members:
            deed, first = deeds[index], deeds[members[0]]
            require(
                deed.kind == first.kind,
                f"The group {group!r} mixes a {first.kind}, {board.mention(members[0])}, "
                f"with a {deed.kind}, {board.mention(index)}",
            )
            require(
                isinstance(deed, Street) or len(deed.scale) >= len(members),
                f"The group {group!r} has {len(members)} squares, so {board.mention(index)} "
                f"needs a rent for each number owned, but it has {len(deed.scale)}",
            )


def _is_colour(text: str) -> bool:
    if re.fullmatch("#([0-9a-fA-F]{3}){1,2}", text):
        return True
    from PIL.ImageColor import colormap

    return text.lower() in colormap


def _check_decks(board: MonopolyBoard) -> None:
    for deck, cards in board.decks.items():
        require(cards, f"The deck {deck!r} is empty")
        require_within(len(cards), 1, MAX_CARDS, f"The number of cards in {deck!r}")
        for number, card in enumerate(cards, 1):
            _check_card(board, card, f"card {number} of {deck!r}")
    onward = {
        index: {board.destination(card, index) for card in board.decks[square.deck]}
        for index, square in enumerate(board.squares)
        if isinstance(square, CardSquare)
    }
    try:
        TopologicalSorter(onward).prepare()
    except CycleError as error:
        ring = " → ".join(board.mention(index) for index in reversed(error.args[1]))
        raise BoardError(f"Cards can send a token round for ever: {ring}") from None


def _check_card(board: MonopolyBoard, card: AnyCard, which: str) -> None:
    match card:
        case Advance():
            require(
                0 <= card.to < len(board.squares),
                f"There is no square {card.to} for {which} to advance to",
            )
        case Nearest():
            require(
                any(square.kind == card.kind for square in board.squares),
                f"There is no {card.kind} for {which} to lead to",
            )
            require(
                card.rent_times is None or card.dice_times is None,
                f"Only one of rent_times and dice_times can be on {which}",
            )
            times = card.rent_times or card.dice_times or 0
            require_within(times, 0, MAX_MONEY, f"The multiple on {which}")
        case Back():
            require_within(card.steps, 1, 1_000_000, f"The steps back on {which}")
        case Cash() | FromEach():
            require_within(card.amount, -MAX_MONEY, MAX_MONEY, f"The amount on {which}")
        case Repairs():
            for amount in (card.house, card.hotel):
                require_within(amount, 0, MAX_MONEY, f"The repairs on {which}")


def _check_dice(board: MonopolyBoard) -> None:
    require(min(board.dice.faces) >= 1, "Every face of Monopoly dice must be at least 1")
    require(
        board.dice.count == 1 or len(board.dice.chances) > 1,
        "These dice always throw a double",
    )
    require_few_moves(len(board.squares) * board.rules.runs + 3, len(board.dice.totals()[0]))


def _check_position(board: MonopolyBoard, position: Position) -> None:
    require_within(len(position.players), 2, MAX_PLAYERS, "The number of players in a position")
    require(len(position.solvent) > 1, "A position needs two players who are not bankrupt")
    require(
        position.turn in position.solvent,
        f"The turn must be that of a seat still playing, counted from 0, not {position.turn}",
    )
    require_within(position.pot or 0, 0, MAX_MONEY, "The pot")
    require_within(position.minutes, 0, MAX_MONEY, "The minutes played")
    owners: dict[int, int] = {}
    for number, player in enumerate(position.players, 1):
        _check_holding(board, player, f"Player {number}")
        for index in player.owns:
            require(
                owners.setdefault(index, number) == number,
                f"Players {owners[index]} and {number} both own {board.mention(index)}",
            )
    built = [count for player in position.players for count in player.owns.values()]
    for what, used, supply in (
        ("houses", sum(count for count in built if count < HOTEL), board.rules.house_supply),
        ("hotels", built.count(HOTEL), board.rules.hotel_supply),
    ):
        require(used <= supply, f"The position has {used} {what}, but the bank has only {supply}")
    held = sum(player.jail_cards for player in position.players)
    printed = sum(isinstance(card, JailFree) for deck in board.decks.values() for card in deck)
    require(held <= printed, f"The players hold {held} jail cards, but the decks have {printed}")


def _check_holding(board: MonopolyBoard, player: Holding, who: str) -> None:
    require_within(player.cash, 0, MAX_MONEY, f"{who}'s cash")
    require_within(player.square, 0, len(board.squares) - 1, f"{who}'s square")
    require(
        not player.in_jail or player.square == board.jail,
        f"{who} is in jail, so must stand on square {board.jail}, not {player.square}",
    )
    require_within(player.jail_cards, 0, MAX_CARDS, f"{who}'s jail cards")
    require_within(player.jail_tries, 0, TRIES - 1, f"{who}'s failed tries in jail")
    require(player.in_jail or not player.jail_tries, f"{who} has jail_tries but is not in jail")
    require(
        not player.bankrupt or not (player.cash or player.owns or player.jail_cards),
        f"{who} is bankrupt, so can have no cash, deeds or cards",
    )
    deeds, members = board.deeds, board.members
    for index in player.mortgaged:
        require(index in player.owns, f"{who} has mortgaged square {index} without owning it")
    for index, count in player.owns.items():
        require_within(index, 0, len(board.squares) - 1, f"A square that {who} owns")
        require(index in deeds, f"{who} owns {board.mention(index)}, which is not for sale")
        require_within(count, 0, HOTEL, f"The buildings on {board.mention(index)}")
        if not count:
            continue
        deed = deeds[index]
        group = members[deed.group]
        require(isinstance(deed, Street), f"Nothing can be built on {board.mention(index)}")
        require(
            all(other in player.owns for other in group),
            f"{who} has houses on {deed.name!r} but owns only part of {deed.group!r}",
        )
        require(
            not set(group) & set(player.mortgaged),
            f"{who} has houses on {deed.name!r} while part of {deed.group!r} is mortgaged",
        )
        require(
            count - min(player.owns[other] for other in group) <= 1,
            f"{who} has built unevenly on {deed.group!r}: streets may differ by one house at most",
        )
