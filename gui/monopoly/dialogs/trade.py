"""Putting an offer together, in a game being played."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from core.errors import BoardError, require
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import MAX_MONEY, Position
from core.monopoly.board.trades import Trade, check_trade
from core.monopoly.text.holdings import trade_words
from core.words import one_line
from gui.kit.dialog import Dialog
from gui.kit.icons import swatch
from gui.kit.widgets import Choice, Number, column, label, row, run_dialog

_SQUARE = Qt.ItemDataRole.UserRole


class _Deeds(QListWidget):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a deed's name ticks it, as one on its box does."""
        if item := self.itemAt(event.position().toPoint()):
            is_ticked = item.checkState() == Qt.CheckState.Checked
            self.setCurrentItem(item)
            item.setCheckState(Qt.CheckState.Unchecked if is_ticked else Qt.CheckState.Checked)


class TradeDialog(Dialog):
    def __init__(
        self, parent: QWidget, board: MonopolyBoard, position: Position, seat: int
    ) -> None:
        super().__init__(parent, f"An offer from {position.name(seat)}", "Offer")
        self._board, self._position, self._seat = board, position, seat
        rivals = {other: position.name(other) for other in position.solvent if other != seat}
        self.partner = Choice("Trade with", rivals, self._list_theirs)
        self.gives, self.gets = self._deeds("Deeds to give"), self._deeds("Deeds to get")
        self.pays, self.asks = (
            Number(name, 0, MAX_MONEY, 0, self._check, 2, 10)
            for name in ("Cash to give", "Cash to get")
        )
        for cash in (self.pays, self.asks):
            cash.show_currency(board.currency)
        sides = (("Give", self.gives, self.pays), ("Get", self.gets, self.asks))
        self.add_fields(
            self.partner,
            row(*(column(label(name, "strong"), deeds, cash) for name, deeds, cash in sides)),
        )
        self._fill(self.gives, seat)
        self._list_theirs()

    @property
    def trade(self) -> Trade:
        paid = self.pays.number() - self.asks.number()
        given, got = _ticked(self.gives), _ticked(self.gets)
        return Trade.between(self._seat, self.partner.value(), given, got, paid)

    def _deeds(self, name: str) -> QListWidget:
        deeds = _Deeds()
        deeds.setAccessibleName(name)
        deeds.setMinimumSize(300, 240)
        deeds.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        deeds.itemChanged.connect(lambda: self._check())
        return deeds

    def _fill(self, deeds: QListWidget, seat: int) -> None:
        player = self._position.players[seat]
        deeds.clear()
        for square in sorted(player.owns):
            deed, state = (
                self._board.deeds[square],
                ", mortgaged" if square in player.mortgaged else "",
            )
            icon = swatch(self._board.groups[deed.group], margin=6)
            item = QListWidgetItem(icon, one_line(deed.name, 40) + state)
            item.setData(_SQUARE, square)
            item.setCheckState(Qt.CheckState.Unchecked)
            deeds.addItem(item)

    def _list_theirs(self) -> None:
        self._fill(self.gets, self.partner.value())
        self._check()

    def _check(self) -> None:
        trade = self.trade
        try:
            require(
                trade.deeds or trade.cash, "Tick the deeds that change hands, and add any cash."
            )
            check_trade(self._board, self._position, trade)
        except BoardError as error:
            self.say(str(error), allow=False)
        else:
            self.say(f"{trade_words(self._board, self._position, trade, self._seat)}.")


def ask_for_trade(parent: QWidget, board: MonopolyBoard, at: Position, seat: int) -> Trade | None:
    dialog = TradeDialog(parent, board, at, seat)
    return dialog.trade if run_dialog(dialog) else None


def _ticked(deeds: QListWidget) -> list[int]:
    items = (deeds.item(line) for line in range(deeds.count()))
    return [item.data(_SQUARE) for item in items if item.checkState() == Qt.CheckState.Checked]
