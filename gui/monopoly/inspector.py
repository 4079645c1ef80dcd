"""The rules of Monopoly, and the fields of the chosen square."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QPushButton

from core.board import MAX_PLAYERS
from core.dice import Dice
from core.monopoly.analysis import rent_warnings
from core.monopoly.board import MAX_CARDS, MonopolyBoard, positions
from core.monopoly.board.parts import MAX_MONEY, TRIES, Street
from core.monopoly.board.records import HOUSE, MAIN, MORE, RULES
from core.monopoly.simulation.series import MAX_CAP, Terms
from core.monopoly.simulation.styles.catalogue import STYLES
from core.words import one_line, sentence
from gui.kit.commands import keep_filled
from gui.kit.numbers import read_numbers, write_numbers
from gui.kit.widgets import Choice, Number, button, label
from gui.monopoly.fields import KINDS, RENTS, SquareFields, suggested
from gui.monopoly.model import MonopolyModel
from gui.monopoly.position_editor import ways_to_leave
from gui.workspace.form import BOARD, Bind, Form
from gui.workspace.inspector import Inspector, dice_options
from gui.workspace.rule_fields import add_rules

_MOST_MINUTES = 100_000


def _dice(board: MonopolyBoard) -> dict[Dice, str]:
    """A spinner is no way to play Monopoly, so only the board's own is listed."""
    options = dice_options(board.dice).items()
    return {dice: name for dice, name in options if len(dice.faces) == 6 or dice == board.dice}


def add_money(form: Form, name: str, bind: Bind, low: float = 0) -> None:
    form.number(name, bind, low, MAX_MONEY, decimals=2, step=10)


class MonopolyInspector(Inspector):
    def __init__(self, model: MonopolyModel) -> None:
        super().__init__(model)
        self._model = model
        form = self.section(MAIN)
        self._add_seats(form, lambda _: not model.pawns_placed)
        form.choice("Dice", BOARD.part("dice"), _dice)
        add_rules(form, RULES, MAIN)
        add_rules(self.section(HOUSE, folded=True), RULES, HOUSE, as_house_rules=True)
        self.add_house_rules()
        add_rules(self.section(MORE, folded=True), RULES, MORE)
        self.add_own_dice()
        self._add_terms()
        self._add_table()
        self._add_player()
        self._add_square()
        self.add_about()

    def sync(self) -> None:
        super().sync()
        placing, game = self._model.pawns_placed, self._model.my_game
        self.lead_with_selection(placing)
        self._table.setVisible(placing)
        self._player.setVisible(placing)
        self._player.retitle(f"Player {game.seat + 1}")
        self._square.setVisible(self._model.square is not None and not placing)
        self._square.retitle(f"Square {self._model.square}")

    def _add_seats(self, form: Form, when: Callable[[MonopolyBoard], bool]) -> None:
        seats = Bind(lambda _: self._model.seats, positions.with_seats, when)
        form.number("Players", seats, 1, MAX_PLAYERS)

    def _add_table(self) -> None:
        """What a position holds besides its players."""

        def field(key: str) -> Bind:
            def put(board: MonopolyBoard, value: object) -> MonopolyBoard:
                position = replace(positions.position_of(board), **{key: value})
                return positions.with_position(board, position)

            return Bind(lambda board: getattr(positions.position_of(board), key), put)

        rules = BOARD.part("rules").get
        self._table, form = self.selection_section(str)
        self._table.retitle("The game")
        self._table.hide()
        self._add_seats(form, lambda _: self._model.pawns_placed)
        pot = field("pot").through(
            lambda pot: self._model.board.rules.pot_seed if pot is None else pot, lambda pot: pot
        )
        add_money(form, "In the pot", pot.only(lambda board: rules(board).parking_pot))
        minutes = field("minutes").only(lambda board: rules(board).time_limit)
        form.number("Minutes played", minutes, 0, _MOST_MINUTES, decimals=1, step=5)

    def _add_terms(self) -> None:
        """These belong to the window, not to the board."""
        model, form = self._model, self.section("Simulated games", folded=True)

        def choose() -> None:
            terms = Terms((style.value(),), reserve.number(), cap.whole(), seed.whole())
            model.play_by(terms, games.whole())
            form.sync()

        styles = {name: sentence(f"{STYLES[name].noun}s") for name in reversed(STYLES)}
        style = Choice("Played by", styles, choose)
        reserve = Number("Cash reserve", 0, MAX_MONEY, model.terms.reserve, choose, 2, 50)
        games = Number("Games", 1, 1_000_000, model.games, choose, step=1000)
        cap = Number("Most rounds", 1, MAX_CAP, model.terms.cap, choose, step=50)
        seed = Number("Games' seed", 0, 999_999_999, model.terms.seed, choose)
        for box in (style, reserve, games, cap, seed):
            when = BOARD.only(lambda _: style.value() == "simple") if box is reserve else BOARD
            form.add(box.accessibleName(), box, when, lambda _: None)
        about = label(role="small", wrap=True)
        form.add("", about, BOARD, lambda _: about.setText(model.terms.about))

    def _add_player(self) -> None:
        game = self._model.my_game

        def field(key: str) -> Bind:
            return Bind(
                lambda board: getattr(positions.players_of(board)[game.seat], key),
                lambda board, value: positions.with_player(board, game.seat, **{key: value}),
            )

        def lock_up(board: MonopolyBoard, jailed: bool) -> MonopolyBoard:
            return positions.with_token(board, game.seat, board.jail, jailed)

        def pass_dice(board: MonopolyBoard, theirs: bool) -> MonopolyBoard:
            solvent = game.position.solvent
            after = next((seat for seat in solvent if seat > game.seat), solvent[0])
            return positions.with_turn(board, game.seat if theirs else after)

        self._player, form = self.selection_section(lambda: f" of player {game.seat + 1}")
        self._player.hide()  # or the window would open tall enough for this and a square
        form.text("Called", field("name"), "A name", live=True)
        add_money(form, "Cash", field("cash"))
        form.number("Jail cards", field("jail_cards"), 0, MAX_CARDS)
        form.flag("About to roll", Bind(lambda _: game.position.turn == game.seat, pass_dice))
        form.flag("Is in jail", Bind(field("in_jail").get, lock_up))
        form.number("Failed tries", field("jail_tries").only(field("in_jail").get), 0, TRIES - 1)
        first_lap = field("on_first_lap").only(lambda board: board.rules.first_lap)
        form.flag("Has yet to pass Go", first_lap)
        leave = QPushButton("Leave the game", autoDefault=False)
        leave.setMenu(keep_filled(QMenu(leave), lambda: ways_to_leave(self._model, game.seat)))
        form.add("", leave, BOARD, lambda _: None)

    def _add_square(self) -> None:
        def index() -> int:
            return self._model.square or 0

        fields = SquareFields(lambda: self._model.square)
        square = fields.square
        street = square.only(lambda board: isinstance(square.get(board), Street))
        self._square, form = self.selection_section(lambda: f" of square {index()}")
        warning = label(role="warning", wrap=True)
        falls = Bind(
            lambda board: "\n".join(rent_warnings(board, index())[:1]), BOARD.put, square.when
        )
        form.add(
            "", warning, falls.only(falls.get), lambda text: warning.setText(one_line(text, 140))
        )
        form.text("Name", square.part("name"), live=True)
        form.choice("Kind", fields.kind, KINDS)
        form.choice("Group", fields.group, lambda board: {name: name for name in board.groups})
        form.choice("Deck", fields.deck, lambda board: {name: name for name in board.decks})
        for name, key in (("Tax", "amount"), ("Price", "price"), ("House cost", "house_cost")):
            add_money(form, name, square.part(key))
        for level, name in enumerate(RENTS):
            add_money(form, name, fields.rent(level).only(street.when))
        by_number = square.part("rent").only(lambda board: not street.when(board))
        for name, scale in (("Rents", by_number), ("Times the dice", square.part("multiplier"))):
            form.text(name, scale.through(write_numbers, read_numbers), "by number owned")
        rents = Bind(BOARD.get, lambda board, _: suggested(board, [index()]), fields.group.when)
        suggest: QPushButton = button(
            "Suggest rents", lambda: form.commit("Rents", suggest, rents, None)
        )
        form.add("", suggest, rents, lambda _: None)
