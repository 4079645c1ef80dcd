"""The window's contents for a Monopoly board."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from core.files.boardfile import AnyBoard
from core.files.examples import example
from core.monopoly import edits
from core.monopoly.analysis import MonopolyAnalysis
from core.monopoly.board import MonopolyBoard
from core.monopoly.play import MonopolyStory
from core.monopoly.positions import players_of
from gui.kit.commands import Command
from gui.kit.widgets import run_dialog
from gui.model.document import Document
from gui.model.figure import NOTHING, Squares
from gui.model.jobs import Jobs
from gui.model.live import Question
from gui.model.overlay import Overlay
from gui.monopoly import overlays, panels, samples, trading
from gui.monopoly.dialogs import CardsDialog, GroupsDialog
from gui.monopoly.editor import MonopolyEditor
from gui.monopoly.game import MONOPOLY
from gui.monopoly.inspector import MonopolyInspector
from gui.monopoly.rents import USUAL
from gui.workspace.workspace import Workspace


class MonopolyWorkspace(Workspace[MonopolyAnalysis]):
    game = MONOPOLY
    panel_kinds = (
        panels.GroupsPanel,
        panels.PropertiesPanel,
        panels.PaybackPanel,
        trading.TradePanel,
        panels.MonopolyGamePanel,
        panels.LandingPanel,
        panels.BudgetPanel,
        panels.JailPanel,
        panels.NextPanel,
        panels.MonopolySimulationPanel,
        trading.PositionPanel,
        trading.HouseRulesPanel,
    )
    overlay_names = {  # noqa: RUF012
        "landing": "Chance of landing",
        "rent": "Rent earned",
        "next": "Where next?",
        "played": "Landings in this game",
    }
    hint = "Click a square to edit it. Drag it on to another to swap the two."
    view: MonopolyEditor

    def __init__(self, document: Document, jobs: Jobs) -> None:
        self.basis = USUAL
        super().__init__(document, jobs)
        self.view.selected.connect(self.inspector.sync)
        self.view.selected.connect(self.refresh)

    @property
    def board(self) -> MonopolyBoard:
        assert isinstance(self.document.board, MonopolyBoard)
        return self.document.board

    @property
    def showing_position(self) -> bool:
        return isinstance(
            self.panel, trading.PositionPanel | trading.TradePanel | trading.HouseRulesPanel
        )

    @property
    def marked(self) -> Squares:
        return self.panel.deeds if isinstance(self.panel, trading.TradePanel) else NOTHING

    @staticmethod
    def new_board(parent: QWidget) -> AnyBoard:
        return replace(example("monopoly-us"), name="", notes="")

    def make_view(self) -> MonopolyEditor:
        return MonopolyEditor(self)

    def make_inspector(self) -> MonopolyInspector:
        return MonopolyInspector(self.document, lambda: self.view.square)

    def open_panel(self, title: str) -> None:
        super().open_panel(title)
        if self.showing_position and self.playback.story:
            self.playback.clear()
        self.view.follow()
        self.show_pawns()

    def overlay_question(self, name: str) -> Question[Overlay] | None:
        story, panel = self.playback.story, self.panels.get(panels.NextPanel.title)
        if name == "played":
            playing = isinstance(story, MonopolyStory)
            return (
                Question(samples.played_overlay, self.board, story, self.playback.done)
                if playing
                else Question(Overlay)
            )
        if name == "next":
            return (
                Question(overlays.next_overlay, self.analysis, *panel.arguments())
                if isinstance(panel, panels.NextPanel)
                else None
            )
        return Question(
            overlays.landing_overlay if name == "landing" else overlays.rent_overlay,
            self.analysis,
            self.basis,
        )

    def starts(self) -> tuple[int, ...]:
        if self.showing_position:
            return tuple(player.square for player in players_of(self.board))
        return (0,) * self.board.players

    def commands(self) -> Sequence[Command | None]:
        return [
            *self.square_commands(),
            None,
            Command("Re&name This Square", lambda: self.inspector.edit_field("Name"), "F2"),
            Command("&Groups…", self._groups, "Ctrl+G"),
            Command("&Cards…", self._cards, "Ctrl+K"),
        ]

    def square_commands(self, keys: bool = True) -> Sequence[Command]:
        return [
            Command("&Insert a Square After This", self.insert_square, "Ctrl+J" if keys else None),
            Command("&Remove This Square\tDel", self.remove_square),
        ]

    def tools(self) -> Sequence[Command]:
        return [
            Command("Groups…", self._groups),
            Command("Cards…", self._cards),
            Command("Trade…", self._trade),
        ]

    def insert_square(self) -> None:
        after = len(self.board.squares) - 1 if self.view.square is None else self.view.square
        if not self.document.edit("Insert square", lambda board: edits.inserted(board, after)):
            self.view.select(after + 1)

    def remove_square(self) -> None:
        if (square := self.view.square) is None:
            self.said.emit("Click the square to remove first.")
        elif refusal := self.document.edit(
            "Remove square", lambda board: edits.removed(board, square)
        ):
            self.view.say(self.view.centre_of(square), refusal, warn=True)

    def _groups(self) -> None:
        run_dialog(GroupsDialog(self, self.document))

    def _cards(self) -> None:
        run_dialog(CardsDialog(self, self.document))

    def _trade(self) -> None:
        owned = any(player.owns for player in players_of(self.board))
        self.open_panel((trading.TradePanel if owned else trading.PositionPanel).title)
