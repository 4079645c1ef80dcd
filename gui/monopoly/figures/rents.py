"""How rent is counted, and the pieces that Monopoly figures share."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.arrays import Floats
from core.errors import require
from core.files.tables import Row
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.board.parts import HOTEL, LEVELS, Deed, JailRule
from core.monopoly.board.records import LEAVING_JAIL
from gui.model.figure import Bar, Piece, Table, Unit


@dataclass(frozen=True)
class RentBasis:
    """How rent is counted: at which level of building, and per opponent's roll or turn."""

    level: int = HOTEL
    per: str = "roll"

    @property
    def built(self) -> str:
        return "with no houses" if not self.level else f"with {LEVELS[self.level]}"

    def factor(self, analysis: MonopolyAnalysis) -> float:
        return analysis.rolls_per_turn if self.per == "turn" else 1.0

    def rents(self, analysis: MonopolyAnalysis) -> Floats:
        return analysis.rents[self.level] * self.factor(analysis)  # type: ignore[no-any-return]

    def unit(self, board: MonopolyBoard) -> Unit:
        return Unit(f"Rent per opponent's {self.per}", decimals=2, currency=board.currency)

    def subtitle(self, board: MonopolyBoard) -> str:
        return f"Whole groups {self.built}; {LEAVING_JAIL.caption_on(board)}"


USUAL = RentBasis()


def colour_of(board: MonopolyBoard, index: int) -> str:
    square = board.squares[index]
    return board.groups[square.group] if isinstance(square, Deed) else "faint"


def group_bar(board: MonopolyBoard, group: str, value: float, note: str, pale: bool = False) -> Bar:
    piece = Piece(
        value, board.groups[group], f"{group}: {note}", frozenset(board.members[group]), pale
    )
    return Bar("" if pale else group, [piece], note)


def group_table(board: MonopolyBoard, columns: list[Unit], rows: Sequence[Row]) -> Table:
    links = [frozenset(board.members[str(row[0])]) for row in rows]
    return Table([Unit("Group"), *columns], rows, links)


def require_deeds(board: MonopolyBoard) -> None:
    require(board.deeds, "This board has no properties, so nothing earns rent.")


def square_table(board: MonopolyBoard, unit: Unit, values: dict[int, float]) -> Table:
    rows: list[Row] = [[board.squares[index].name, index, value] for index, value in values.items()]
    return Table([Unit("Square"), Unit("Index"), unit], rows, [frozenset({i}) for i in values])


def shares_of(analysis: MonopolyAnalysis, basis: RentBasis) -> tuple[Unit, Floats]:
    shares = analysis.per_roll if basis.per == "roll" else analysis.end_of_turn
    return Unit(f"Share of {basis.per}s that end there", "percent", 2), shares


def paying_and_staying(analysis: MonopolyAnalysis) -> tuple[MonopolyAnalysis, MonopolyAnalysis]:
    staying: JailRule = "sit" if analysis.board.rules.jail == "sit" else "stay"
    return analysis.with_jail("pay"), analysis.with_jail(staying)
