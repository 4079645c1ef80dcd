"""Print kits: what is on their pages, and how large."""

import re
import sys

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog

from core import BoardError, load
from core.cli.commands import parse
from core.dice import Dice
from core.monopoly.board import edits
from core.monopoly.board.parts import Cash
from core.race.board import Draw, EventCard
from gui.export import recorder
from gui.export.dice import sectors
from gui.export.drawing import Drawing
from gui.export.formats import to_image, to_pillow
from gui.export.paper import EDGE, MM, PAPERS, Setup
from gui.export.poster import OVERLAP, Poster
from gui.kit import theme
from gui.kit.icons import icon_names, paint_icon
from gui.monopoly.prints.kit import monopoly_kit
from gui.race.prints.kit import race_kit
from gui.shell.export_command import export
from tests.gui.user import answer, choose, fill, press, words_in

UK, CLASSIC = load("monopoly-uk"), load("classic")


@pytest.fixture(autouse=True)
def fonts(qapp):
    theme.install_font()


@pytest.fixture
def text_of(monkeypatch):
    """The words that pages hand to their device as text."""
    runs = []
    monkeypatch.setattr(
        recorder._Engine, "drawTextItem", lambda _, at, run: runs.append(run.text())
    )

    def text_of(pages):
        runs.clear()
        for page in pages:
            recorder.record(page.size, page.paint)
        return " ".join(" ".join(runs).split())

    return text_of


def pixels(page, scale=1):
    """By default, one to a point."""
    return np.asarray(to_pillow(to_image(page, round(page.size.width() * scale))), int)[..., :3]


def within_reach(page):
    """Whether the outer 17 mm are blank."""
    reach, image = int(17 * MM), pixels(page).copy()
    image[reach:-reach, reach:-reach] = 255
    return image.min() == 255


def paper_in(path):
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", path.read_bytes())
    return [(round(float(width)), round(float(height))) for width, height in boxes]


def test_a_monopoly_kit_has_the_whole_game_in_the_users_words(text_of):
    cards = (Cash(75, text="A <b> & C"), *UK.decks["Chance"][1:])
    kit = monopoly_kit(edits.with_deck(UK, "Chance", "Luck", cards), Setup())
    pages = {part: len(pages) for part, pages in kit.items()}
    assert pages == {"board": 6, "rules": 1, "pieces": 1, "deeds": 7, "cards": 8, "money": 14}
    board, deeds, cards = (text_of(kit[part]) for part in ("board", "deeds", "cards"))
    assert all(deed.name in board and deed.name in deeds for deed in UK.deeds.values())
    assert "With 4 houses £1,700 With a hotel £2,000" in deeds
    assert (cards.count("Luck"), cards.count("Community Chest")) == (16, 16)
    assert "A <b> & C The bank pays you £75." in cards


@pytest.mark.parametrize("paper", PAPERS)
def test_real_sizes_are_the_same_on_any_paper_and_within_a_printers_reach(paper):
    kit = monopoly_kit(UK, Setup(paper))
    for pages in kit.values():
        for page in (pages[0], pages[-1]):
            assert within_reach(page)
    for part, width in (("deeds", 56), ("cards", 84), ("money", 84)):
        marks = pixels(kit[part][0], 2)[round(2 * (EDGE - 2 * MM))].min(axis=1) < 200
        assert np.diff(np.flatnonzero(np.diff(marks.astype(int)) == 1)) / 2 / MM == pytest.approx(
            width, abs=0.4
        )


@pytest.mark.parametrize("name", ["classic", "colour-trail", "berry-basket"])
def test_a_race_is_within_a_printers_reach(name):
    for sheets in (None, (2, 2)):
        for pages in race_kit(load(name), Setup("letter", sheets)).values():
            assert within_reach(pages[0]) and within_reach(pages[-1])


def test_the_sheets_of_a_poster_repeat_their_overlap_exactly():
    def ramps(painter):
        for x, y in np.ndindex(100, 140):
            painter.fillRect(QRectF(x, y, 2, 2), QColor(2 * x, y, 0))

    def span(page):
        """Of the drawing, across and down."""
        image = pixels(page)
        seen = image[(image[..., 2] == 0)]
        return seen[:, 0].min() / 2, seen[:, 1].min(), seen[:, 0].max() / 2, seen[:, 1].max()

    drawing, a4 = Drawing(QSizeF(100, 140), ramps), Setup().size
    poster = Poster(drawing, a4, (2, 2))
    first, right, under, last = map(span, poster.pages())
    assert first[:2] == (0, 0) and last[2:] == (99, 139)
    for repeated in (first[2] - right[0], first[3] - under[1]):
        assert repeated == pytest.approx(OVERLAP / poster.scale, abs=1)
    assert len(Poster(drawing, a4, (5, 1)).pages()) == 2


def test_a_race_kit_has_what_its_rules_need_and_no_editing_marks(text_of):
    locked = replace(CLASSIC, jumps=tuple(replace(jump, locked=True) for jump in CLASSIC.jumps))
    (sheet,) = race_kit(locked, Setup())["board"]
    words = text_of([sheet])
    assert "How to play" in words and "Pawns" not in words and "locked" not in words
    pieces = text_of(race_kit(locked, Setup())["pieces"])
    assert "Pawns" in pieces and "Spinner" not in pieces
    events = (EventCard(move=-3, count=20, text="Puncture"), EventCard(miss=1))
    board = replace(CLASSIC, dice=Dice.parse("2d4"), events=events, specials=(Draw(2),))
    kit = race_kit(board, Setup(sheets=(2, 2)))
    pages = {part: len(pages) for part, pages in kit.items()}
    assert pages == {"board": 4, "rules": 1, "pieces": 1, "cards": 4}
    assert "One spin stands for all 2 dice" in text_of(kit["pieces"])
    assert text_of(kit["cards"]).count("Puncture Back 3") == 20


def test_a_spinners_sectors_are_as_wide_as_their_chances():
    assert sectors(Dice((1, 2, 3, -2), (1, 0, 2, 1))) == [(1, 90), (3, 180), (-2, 90)]


def test_saving_ink_saves_most_of_it():
    def ink(saving):
        kit = monopoly_kit(UK, Setup(ink_saving=saving))
        return sum(255 - pixels(page, 0.2).mean() for pages in kit.values() for page in pages)

    assert ink(True) < 0.5 * ink(False)


def test_every_icon_and_an_unknown_one_draws_something_of_its_own():
    def drawn(name):
        def paint(painter):
            paint_icon(painter, name, QRectF(0, 0, 24, 24), QColor("red"))

        return pixels(Drawing(QSizeF(24, 24), paint))

    assert all(drawn(name).any() for name in (*icon_names(), "from a newer release"))
    assert (drawn("goose") != drawn("from a newer release")).any()


def test_the_command_prints_the_parts_asked_for_with_the_paper_turned_to_suit(tmp_path):
    def run(*words):
        export(parse(["export", "monopoly-uk", "print", "-o", str(tmp_path / "f.pdf"), *words]))

    run("--parts", "deeds,board", "--sheets", "1x1")
    assert paper_in(tmp_path / "f.pdf") == [(595, 842)] + [(842, 595)] * 7
    assert b"/Subtype /Image" not in (tmp_path / "f.pdf").read_bytes()
    with pytest.raises(BoardError, match="no part 'hats'; it has board, rules, pieces, deeds"):
        run("--parts", "hats")


def test_the_dialog_turns_the_pages_and_saves_those_that_are_ticked(launch, tmp_path):
    def set_up(dialog):
        fill(dialog, "Paper", "Letter")
        fill(dialog, "Board on", "4 sheets, 2 × 2")
        for part in ("Money", "Cards", "Deeds"):
            press(dialog, part)
        for _ in range(9):
            press(dialog, "Next page")
        assert "Page 6 of 6: pieces" in words_in(dialog)
        press(dialog, "Save PDF")

    user = launch("monopoly-uk")
    user.expect(set_up, choose(tmp_path / "kit.pdf"))
    user.keys("Ctrl+P")
    user.settle()
    assert paper_in(tmp_path / "kit.pdf") == [(612, 792)] * 6


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the dialog is the system's own")
def test_a_printer_gets_the_pages_asked_of_it_with_no_margins_added(launch, tmp_path):
    def to_a_file(dialog):
        printer = dialog.printer()
        printer.setOutputFileName(str(tmp_path / "printed.pdf"))
        printer.setFromTo(12, 14)
        QDialog.done(dialog, QDialog.DialogCode.Accepted)

    user = launch("monopoly-uk")
    user.expect(lambda dialog: (fill(dialog, "Paper", "A4"), answer("Print")(dialog)), to_a_file)
    user.keys("Ctrl+P")
    assert paper_in(tmp_path / "printed.pdf") == [(595, 842)] * 3


def test_the_rules_speak_only_of_what_is_on_the_board(text_of):
    def rules(name):
        kit = race_kit(load(name), Setup())
        return " ".join(text_of(kit.get("rules", kit["board"])).split())

    assert "ladder" in rules("colour-trail") and "chute" not in rules("colour-trail")
    assert "Put the pawns on Start" in rules("goose") and "On 19, miss 1 turn" in rules("goose")
    assert "spin a spinner" in rules("berry-basket") and "A minus" in rules("berry-basket")


def test_printing_a_board_with_no_title_says_where_to_give_it_one(launch):
    user = launch()
    user.show(replace(CLASSIC, name=""))
    user.expect(answer("Cancel", "fill in its Title"))
    user.keys("Ctrl+P")
    assert not user.expected and not user.surprises


def test_control_characters_in_names_are_not_printed(text_of):
    squares = list(UK.squares)
    squares[1] = replace(squares[1], name="Old\x01Mill\nLane")
    cards = {deck: (Cash(amount=5, text="Tea\x07time"),) for deck in UK.decks}
    kit = monopoly_kit(replace(UK, squares=tuple(squares), decks=cards), Setup())
    assert "Old Mill Lane" in text_of(kit["deeds"]) and "Tea time" in text_of(kit["cards"])


def test_monopolys_pawns_shrink_with_its_board():
    def ink(sheets):
        page = monopoly_kit(UK, Setup(sheets=sheets))["pieces"][-1]
        return (np.array(to_pillow(to_image(page, 300)).convert("L")) < 200).sum()

    assert ink((1, 1)) < 0.8 * ink(None)
