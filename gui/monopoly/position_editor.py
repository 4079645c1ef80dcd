"""A position by hand: players, deeds, houses and pawns.

At the table a click only answers the open question, so that nothing is changed by accident.
"""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from core.monopoly.board import positions
from core.monopoly.board.parts import LEVELS, Street
from core.playing.prompt import Option
from core.words import sentence
from gui.board.motion import Moment
from gui.board.pieces import Pawn
from gui.board.view import BoardView
from gui.kit.commands import Command, Entries, Submenu
from gui.kit.widgets import literal
from gui.model.figure import NOTHING
from gui.monopoly.art import MonopolyArt
from gui.monopoly.model import MonopolyModel

_SLIP = 5  # pixels that the pointer may move in a click


def ways_to_leave(model: MonopolyModel, seat: int) -> Entries:
    position = model.my_game.position
    who, rivals = position.name(seat), [each for each in position.solvent if each != seat]
    may_leave = len(rivals) > 1

    def bankrupt_to(creditor: int | None) -> Command:
        name = "the Bank" if creditor is None else literal(position.name(creditor))
        change = partial(positions.with_bankruptcy, seat=seat, creditor=creditor)
        act = partial(model.document.edit, f"Bankrupt {who}", change)
        return Command(f"Bankrupt to {name}", act, enabled=may_leave and seat in position.solvent)

    remove = partial(
        model.document.edit, f"Remove {who}", partial(positions.without_player, seat=seat)
    )
    entries = [
        *map(bankrupt_to, [None, *rivals]),
        None,
        Command(f"Remove {literal(who)}", remove, enabled=may_leave),
    ]
    if not may_leave:
        entries += [None, Command("Two players must stay in the game", lambda: None, enabled=False)]
    return entries


class PositionEditor:
    def __init__(self, view: BoardView, model: MonopolyModel) -> None:
        self._view, self._model, self._game = view, model, model.my_game
        self._pressed: QPointF | None = None
        self._pawn: Pawn | None = None
        self._carried: QPointF | None = None  # where that pawn is, once it has been moved

    @property
    def _art(self) -> MonopolyArt:
        assert isinstance(self._view.art, MonopolyArt)
        return self._view.art

    def with_carried(self, moment: Moment) -> Moment:
        if not self._pawn or self._carried is None:
            return moment
        others = [pawn for pawn in moment.pawns if pawn.seat != self._pawn.seat]
        return Moment([*others, replace(self._pawn, centre=self._carried, height=60)])

    def abandon(self) -> None:
        self._pressed = self._pawn = self._carried = None

    def pressed(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        self._pawn = self._pawn_at(self._view.to_board(self._pressed))

    def moved(self, event: QMouseEvent) -> None:
        view, pixel = self._view, event.position()
        point, square = view.to_board(pixel), view.square_at(pixel)
        self._model.mark(pointed=NOTHING if square is None else frozenset({square}))
        if self._pawn and self._pressed is not None:
            if self._carried is not None or (pixel - self._pressed).manhattanLength() > _SLIP:
                self._carried = point
                self._model.play.halt()
                view.say(pixel, "In jail" if self._art.cell.contains(point) else "")
                view.show_pawns()
            return
        shape, words = Qt.CursorShape.PointingHandCursor, ""
        if self._pawn_at(point):
            shape = Qt.CursorShape.OpenHandCursor
        elif self._model.is_at_table:
            option = self._option_at(pixel)
            shape, words = (shape, option.words) if option else (Qt.CursorShape.ArrowCursor, "")
        elif self._band_at(point) is not None:
            words = "Add a house; Shift takes one off"
        elif self._deed_at(pixel) is None and self._art.player_at(point) is None:
            shape = Qt.CursorShape.ArrowCursor
        view.setCursor(shape)
        view.say(pixel, words)

    def released(self, event: QMouseEvent) -> None:
        pressed, pawn, carried = self._pressed, self._pawn, self._carried
        self._view.abandon()
        pixel, game = event.position(), self._game
        point, square = self._view.to_board(pixel), self._deed_at(pixel)
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if pawn and carried is not None:
            if (dropped := self._view.square_at(pixel)) is not None and self._may_correct():
                game.place(pawn.seat, dropped, self._art.cell.contains(point))
        elif pressed is None or self._deed_at(pressed) != square:
            return
        elif self._model.is_at_table:
            if option := self._option_at(pixel):
                self._model.choose(option)
        elif (seat := self._art.player_at(point)) is not None:
            game.choose(seat)
        elif (street := self._band_at(point)) is not None:
            game.step_buildings(street, -1 if shifted else 1)
        elif square is not None:
            game.click(square, shifted)
        elif pawn:
            game.choose(pawn.seat)

    def key(self, event: QKeyEvent) -> bool:
        """Whether the key was one of these. They act on the square that the arrows have reached."""
        game, square, key = self._game, self._model.square, event.text().lower()
        if key.isdecimal() and 0 < int(key) <= len(game.position.players):
            game.choose(int(key) - 1)
        elif key == "t":
            game.pass_dice(game.seat)
        elif event.key() == Qt.Key.Key_Escape and game.marked and self._pressed is None:
            game.weigh(None)
        elif square is None:
            return False
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            game.click(square, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            game.give([square], None)
        elif key in ("+", "=", "-"):
            game.step_buildings(square, -1 if key == "-" else 1)
        elif key == "m":
            game.mortgage(square)
        elif key == "p":
            game.place(game.seat, square)
        else:
            return False
        return True

    def menu(self, pixel: QPointF | None) -> Entries:
        """For what is under the pointer, or else for the selected square."""
        self._model.play.halt()
        if refusal := self._refusal:
            return [Command(refusal, lambda: None, enabled=False)]
        game, square, position = self._game, self._model.square, self._game.position
        seat = game.seat
        if pixel is not None:
            square = self._deed_at(pixel)
            square = self._view.square_at(pixel) if square is None else square
            pointed = self._art.player_at(self._view.to_board(pixel))
            seat = seat if pointed is None else pointed
        who, jail = literal(position.name(seat)), self._model.board.jail
        jailed = position.players[seat].in_jail
        if square is None:
            return [
                Command(
                    f"{who} Is About to Roll",
                    partial(game.pass_dice, seat),
                    None,
                    seat == position.turn,
                ),
                Command(
                    f"{who} Is in Jail", partial(game.place, seat, jail, not jailed), None, jailed
                ),
                Submenu(f"{who} Leaves the Game", partial(ways_to_leave, self._model, seat)),
            ]
        here = Command(f"Move {who} Here", partial(game.place, seat, square))
        return [*self._deed_menu(square), here] if square in self._model.board.deeds else [here]

    def _deed_menu(self, square: int) -> Entries:
        game, board, position = self._game, self._model.board, self._game.position
        owner, deed = position.owner(square), board.deeds[square]
        group = board.members[deed.group]

        def owners(squares: list[int]) -> Entries:
            return [
                Command(
                    "The Bank" if seat is None else literal(position.name(seat)),
                    partial(game.give, squares, seat),
                    checked=all(position.owner(each) == seat for each in squares),
                )
                for seat in (*position.solvent, None)
            ]

        houses = [
            Command(
                sentence(name), partial(game.build, square, n), None, n == game.buildings(square)
            )
            for n, name in enumerate((*LEVELS[:-1], "hotel"))
        ]
        mortgaged = owner is not None and square in position.players[owner].mortgaged
        return [
            Submenu("&Owner", partial(owners, [square])),
            Submenu(f"Owner of All {literal(deed.group)}", partial(owners, group)),
            *([Submenu("&Houses", lambda: houses)] if isinstance(deed, Street) else ()),
            Command(
                "&Mortgaged", partial(game.mortgage, square), None, mortgaged, owner is not None
            ),
            None,
            self._asking_about(square, owner),
        ]

    def _asking_about(self, square: int, owner: int | None) -> Command | Submenu:
        game, position = self._game, self._game.position
        if owner is None:
            ask = partial(game.ask_about, square, [square])
            return Command("The Most to &Bid", ask, checked=square == game.bid)
        taker = dict(game.trade.deeds).get(square) if game.trade else None
        takers = [
            Command(
                "Nobody" if seat is None else literal(position.name(seat)),
                partial(game.trade_to, [square], seat),
                checked=seat == taker,
            )
            for seat in (*position.solvent, None)
            if seat != owner
        ]
        return Submenu("&Trade To", lambda: takers)

    @property
    def _refusal(self) -> str:
        """Only the present of a game with people is the position of My game."""
        play = self._model.play
        if not self._model.is_at_table:
            return ""
        if not play.has_people:
            return "Take a seat to move things by hand, or set them up in My game."
        return "Go back to the game first, or play on from here." if play.is_looking_back else ""

    def _may_correct(self) -> bool:
        if self._refusal:
            self._model.said.emit(self._refusal)
        return not self._refusal

    def _option_at(self, pixel: QPointF) -> Option | None:
        square = self._deed_at(pixel)
        lit = (option for option, _ in self._model.lit_options())
        return next((option for option in lit if option.squares == (square, square)), None)

    def _pawn_at(self, point: QPointF) -> Pawn | None:
        return next((pawn for pawn in self._view.moment.pawns if pawn.covers(point)), None)

    def _deed_at(self, pixel: QPointF) -> int | None:
        """The square itself, or its owner's tag."""
        square = self._view.square_at(pixel)
        square = self._art.owner_at(self._view.to_board(pixel)) if square is None else square
        return square if square in self._model.board.deeds else None

    def _band_at(self, point: QPointF) -> int | None:
        """A band builds only where its whole group has one owner. Elsewhere it is just the deed."""
        square, board = self._art.band_at(point), self._model.board
        if square is None or self._game.asking:
            return None
        owners = set(map(self._game.position.owner, board.members[board.deeds[square].group]))
        return square if len(owners) == 1 and None not in owners else None
