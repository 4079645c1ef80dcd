"""What makes the board a present: its title, its photo and its money, beside the printed board."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.errors import BoardError
from core.monopoly.board import MonopolyBoard
from core.picture import KEPT_SIDE, as_uri, open_photo
from core.words import AMOUNT, around_amount, currency_name, money
from gui.export.paper import Setup
from gui.export.preview import Preview
from gui.export.print_dialog import usual_paper
from gui.kit.choosers import choose_photo
from gui.kit.small_print import SmallPrint
from gui.kit.theme import MARGIN
from gui.kit.widgets import button, column, holding, label, row
from gui.model.document import Document
from gui.monopoly.prints.kit import board_poster
from gui.workspace.form import Bind, Form

_BEFORE, _APART, _AFTER = "{sign}", "{amount} {sign}", "{amount}{sign}"


class TitlePage(QWidget):
    refused = Signal(str)

    def __init__(self, draft: Document) -> None:
        super().__init__()
        self._draft, self._form, self._preview = draft, Form(draft), Preview(320, 320)
        self._placing = _placing_of(self._board.currency)
        title = self._form.title()
        self._form.text("Currency", Bind(_sign_of, self._with_sign), "$, € or Hugs", live=True)
        self._form.choice(
            "Written as", Bind(lambda _: self._placing, self._with_placing), _examples
        )
        self._remove = button("Remove the photo", lambda: self._show_photo(None))
        photo = row(button("Photo for the middle…", self._choose_photo), self._remove, None)
        side = holding(column(self._form, photo, None))
        side.setFixedWidth(356)
        printed = column(row(None, label("As it is printed", "small"), None), self._preview)
        printed.setStretch(1, 1)
        self.setLayout(row(side, printed, gap=MARGIN))
        self.setFocusProxy(title)
        draft.edited.connect(self._sync)
        self._sync()

    @property
    def _board(self) -> MonopolyBoard:
        assert isinstance(self._draft.board, MonopolyBoard)
        return self._draft.board

    def _sync(self) -> None:
        board = self._board
        if board.currency:  # an empty one cannot say where it stands
            self._placing = _placing_of(board.currency)
        self._form.sync()
        self._remove.setEnabled(bool(board.picture))
        self._preview.present(board_poster(board, Setup(usual_paper()), SmallPrint()).drawing)

    def _with_sign(self, board: MonopolyBoard, sign: str) -> MonopolyBoard:
        return replace(board, currency=_currency(sign, self._placing))

    def _with_placing(self, board: MonopolyBoard, placing: str) -> MonopolyBoard:
        self._placing = placing
        return self._with_sign(board, _sign_of(board))

    def _choose_photo(self) -> None:
        if not (path := choose_photo(self, "Choose a photo")):
            return
        try:
            photo = open_photo(path)
        except BoardError as error:
            self.refused.emit(str(error))
            return
        photo.thumbnail((KEPT_SIDE, KEPT_SIDE))
        self._show_photo(as_uri(photo))

    def _show_photo(self, uri: str | None) -> None:
        self._draft.edit("Change photo", lambda board: replace(board, picture=uri))


def _currency(sign: str, placing: str) -> str:
    return placing.format(sign=sign, amount=AMOUNT) if sign else ""


def _sign_of(board: MonopolyBoard) -> str:
    return currency_name(board.currency)


def _placing_of(currency: str) -> str:
    _, after = around_amount(currency)
    if not after:
        return _BEFORE
    return _APART if after.startswith(" ") else _AFTER


def _examples(board: MonopolyBoard) -> dict[str, str]:
    sign = _sign_of(board) or "$"
    return {placing: money(_currency(sign, placing), 200) for placing in (_BEFORE, _APART, _AFTER)}
