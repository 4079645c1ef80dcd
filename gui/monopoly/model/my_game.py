"""What is being asked about the position, and the edits that set it up."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard, positions
from core.monopoly.board.parts import HOTEL, Money, Position
from core.monopoly.board.trades import Trade
from gui.model.figure import NOTHING, Squares
from gui.model.model import Model


class MyGame:
    """Advice is for the chosen `seat`. While `asking`, clicks name a bid or a trade."""

    def __init__(self, model: Model[MonopolyBoard, MonopolyAnalysis]) -> None:
        self._model, self._squares = model, model.board.squares
        self.seat, self.asking = 0, False
        self.spend: Money | None = None
        self.bid: int | None = None
        self.trade: Trade | None = None
        self.catch_up()

    @property
    def position(self) -> Position:
        return positions.position_of(self._model.board)

    @property
    def marked(self) -> Squares:
        if self.trade:
            return frozenset(square for square, _ in self.trade.deeds)
        return NOTHING if self.bid is None else frozenset({self.bid})

    def catch_up(self) -> None:
        """After an edit, drop whatever it has made meaningless."""
        board, position, trade = self._model.board, self.position, self.trade
        moved, self._squares = board.squares != self._squares, board.squares
        if self.seat >= len(position.players):
            self.seat, self.spend = 0, None
        if moved or (self.bid is not None and position.owner(self.bid) is not None):
            self.bid = None
        if trade and (
            moved
            or not {seat for _, seat in trade.deeds} <= set(position.solvent)
            or any(position.owner(square) in (None, taker) for square, taker in trade.deeds)
        ):
            self.trade = None

    def choose(self, seat: int) -> None:
        if seat != self.seat:
            self.seat, self.spend, self.trade = seat, None, None
            self._model.selected.emit()
            self._model.refresh()

    def use_clicks(self, asking: bool) -> None:
        self.asking, self.bid, self.trade = asking, None, None
        self._model.refresh()

    def weigh(self, trade: Trade | None) -> None:
        self.asking, self.bid, self.trade = True, None, trade
        self._model.refresh()

    def click(self, square: int, whole_group: bool = False) -> None:
        """Give a deed to the chosen player or take it back; or else ask about it."""
        board = self._model.board
        if square not in board.deeds:
            self._model.said_at.emit(square, f"{board.squares[square].name} is not for sale")
            return
        squares = board.members[board.deeds[square].group] if whole_group else [square]
        if self.asking:
            self.ask_about(square, squares)
        else:
            theirs = all(self.position.owner(each) == self.seat for each in squares)
            self.give(squares, None if theirs else self.seat)

    def ask_about(self, square: int, squares: list[int]) -> None:
        """The most to bid for a deed of the bank's. Owned deeds go into the trade, or come out."""
        position = self.position
        if (owner := position.owner(square)) is None:
            self.asking, self.trade, self.bid = True, None, None if square == self.bid else square
            self._model.refresh()
            return
        clicked = [each for each in squares if position.owner(each) == owner]
        is_traded = self.trade and self.marked.issuperset(clicked)
        self.trade_to(clicked, None if is_traded else self._likeliest_taker(clicked))

    def trade_to(self, squares: list[int], taker: int | None) -> None:
        """Put deeds in the trade, or with no taker leave them out. Cash goes if a party does."""
        before = self.trade or Trade()
        deeds = {square: seat for square, seat in before.deeds if square not in squares}
        if taker is not None:
            deeds |= dict.fromkeys(squares, taker)
        trade = Trade(tuple(sorted(deeds.items())))
        if dict(before.cash).keys() <= set(trade.parties(self.position)):
            trade = replace(trade, cash=before.cash)
        self.weigh(trade if deeds else None)

    def _likeliest_taker(self, squares: list[int]) -> int:
        """Whose group they complete, or else someone at the table for this trade already."""
        board, position = self._model.board, self.position
        group = board.members[board.deeds[squares[0]].group]
        others = [position.owner(square) for square in group if square not in squares]
        parties = [self.seat, *(self.trade or Trade()).parties(position)]

        def interest(seat: int) -> tuple[bool, bool, int, bool]:
            return set(others) == {seat}, seat in parties, others.count(seat), seat == self.seat

        owner = position.owner(squares[0])
        return max((seat for seat in position.solvent if seat != owner), key=interest)

    def give(self, squares: list[int], seat: int | None) -> None:
        change = partial(positions.with_owner, squares=squares, seat=seat)
        self._edit("Change the owner", squares[0], change)

    def buildings(self, square: int) -> int:
        return sum(player.owns.get(square, 0) for player in self.position.players)

    def build(self, square: int, count: int) -> None:
        change = partial(positions.with_buildings, square=square, count=count)
        self._edit("Change the buildings", square, change)

    def step_buildings(self, square: int, more: int) -> None:
        """Past a hotel, the whole group is bare again."""
        board, count = self._model.board, self.buildings(square) + more
        if count <= HOTEL:
            self.build(square, count)
            return
        bare = dict.fromkeys(board.members[board.deeds[square].group], 0)
        seat = self.position.owner(square) or 0
        owns = self.position.players[seat].owns | bare
        self._edit(
            "Clear the buildings", square, partial(positions.with_player, seat=seat, owns=owns)
        )

    def mortgage(self, square: int) -> None:
        self._edit("Mortgage", square, partial(positions.with_mortgage_toggled, square=square))

    def place(self, seat: int, square: int, in_jail: bool = False) -> None:
        change = partial(positions.with_token, seat=seat, square=square, in_jail=in_jail)
        self._edit("Move a pawn", square, change)

    def pass_dice(self, seat: int) -> None:
        square = self.position.players[seat].square
        self._edit("Change whose turn it is", square, partial(positions.with_turn, seat=seat))

    def _edit(self, name: str, at: int, change: Callable[[MonopolyBoard], MonopolyBoard]) -> None:
        self._model.said_at.emit(at, self._model.document.edit(name, change) or "")
