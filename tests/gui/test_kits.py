"""Kits good enough to give away: what their pages say, where, how large and which way up."""

import math
import re
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF

from core import analyze, load
from core.dice import Dice
from core.files.examples import example_names
from core.house_rules import house_rule, with_house_rule
from core.monopoly.board import edits
from core.monopoly.board.parts import Cash, MonopolyRules, Street
from core.picture import as_uri
from core.race.board import Draw, EventCard, Jump, Miss
from core.race.text.exercises import exercises
from gui.export import recorder
from gui.export.formats import to_image, to_pillow
from gui.export.paper import MM, PAPERS, Setup
from gui.kit import theme
from gui.kit.colours import colour_of
from gui.kit.small_print import SmallPrint
from gui.monopoly.prints.kit import board_poster, monopoly_kit
from gui.race.prints.kit import race_kit
from gui.race.prints.worksheet import worksheet
from tests.boards import ROOT, race

GALLERY = [name for name in example_names() if "monopoly" not in name or name == "monopoly-uk"]
UK = load("monopoly-uk")
WORDY = " ".join(f"word{number}" for number in range(70))
LONGEST_TITLE = WORDY[:100].strip()
TRAIL = race(
    45,
    [(5, 17)],
    shape=load("colour-trail").shape,
    labels={5: "Sing Happy Birthday", 9: "Hop", 12: "Sing Happy Birthday", 20: WORDY},
    icons={12: "smile"},
    specials=(Miss(20), Miss(21, turns=2)),
)


class Run(NamedTuple):
    """Some words on one line of a page."""

    text: str
    points: float
    box: QRectF
    angle: int  # clockwise


@pytest.fixture
def runs_on(qapp, monkeypatch):
    theme.install_font()
    runs = []

    def note(engine, at, item):
        to_page, metrics = engine.painter().combinedTransform(), QFontMetricsF(item.font())
        box = QRectF(at - QPointF(0, metrics.ascent()), at + QPointF(item.width(), 0))
        points = item.font().pixelSize() * math.hypot(to_page.m21(), to_page.m22())
        angle = round(math.degrees(math.atan2(to_page.m12(), to_page.m11()))) % 360
        runs.append(Run(item.text().strip(), points, to_page.mapRect(box), angle))

    def runs_on(*pages):
        runs.clear()
        for page in pages:
            recorder.record(page.size, page.paint)
        return [run for run in runs if run.text]

    monkeypatch.setattr(recorder._Engine, "drawTextItem", note)
    return runs_on


def words(runs):
    return " ".join(" ".join(run.text for run in runs).split())


def kit_of(board, **setup):
    return (race_kit if board.game == "race" else monopoly_kit)(board, Setup(**setup))


def pages_of(kit):
    return [page for pages in kit.values() for page in pages]


def share_in(page, colour):
    """How much of a page has a colour."""
    image = np.asarray(to_pillow(to_image(page, 600)), int)[..., :3]
    return (np.abs(image - QColor(colour).getRgb()[:3]).max(axis=2) < 6).mean()


def wordy_monopoly():
    board = edits.with_deck(UK, "Chance", "Chance", (Cash(5, text=WORDY), Cash(5, text=WORDY * 9)))
    board = edits.with_square(board, 1, replace(board.squares[1], name=WORDY))
    return replace(board, name=LONGEST_TITLE, currency="{} Hugs and kisses")


def wordy_ludo(name):
    return replace(load(name), name=LONGEST_TITLE, labels={3: "Sing Happy Birthday", 6: WORDY})


AWKWARD = {
    "trail": lambda: TRAIL,
    "long-text": lambda: load(ROOT / "tests/data/faults/long-text.boardodds"),
    "ring": lambda: wordy_ludo("ludo"),
    "lanes": lambda: wordy_ludo("ur"),
    "long title": lambda: race(20, name=LONGEST_TITLE),
    "monopoly": wordy_monopoly,
}


@pytest.mark.parametrize("name", [*AWKWARD, *GALLERY])
def test_printed_words_are_at_least_7_points_and_on_the_page(runs_on, name):
    board = AWKWARD[name]() if name in AWKWARD else load(name)
    for part, pages in kit_of(board, paper="letter").items():
        for page in (pages[0], pages[-1]):
            runs, sheet = runs_on(page), QRectF(QPointF(), page.size)
            assert not [run for run in runs if run.points < 6.99 or "…" in run.text]
            assert part == "board" or all(sheet.contains(run.box) for run in runs)


@pytest.mark.parametrize("name", AWKWARD)
def test_the_users_words_are_printed_whole(runs_on, name):
    board = AWKWARD[name]()
    if board.game == "race":
        texts = [*board.labels.values(), *(card.text for card in board.events)]
    else:
        texts = [board.squares[1].name, *(card.text for card in board.decks["Chance"])]
    kit = kit_of(board)
    kit.pop("money", None)
    printed = words(runs_on(*pages_of(kit)))
    assert not [text for text in [board.title, *texts] if " ".join(text.split()) not in printed]


def test_words_with_no_room_leave_a_letter_that_a_key_explains(runs_on):
    (sheet,) = kit_of(replace(TRAIL, labels={5: "Sing Happy Birthday", 9: "Hop"}))["board"]
    printed = words(runs_on(sheet))
    assert " 5 A 6 " in printed and " 9 Hop 10 " in printed
    assert printed.endswith("A Sing Happy Birthday")


@pytest.mark.parametrize("paper", PAPERS)
def test_folding_a_sheet_puts_each_deeds_mortgage_behind_it(runs_on, paper):
    streets = [
        replace(s, name=f"S{n}") if isinstance(s, Street) else s for n, s in enumerate(UK.squares)
    ]
    page = kit_of(replace(UK, squares=tuple(streets)), paper=paper)["deeds"][0]
    runs, sides = runs_on(page), {}
    for run in runs:
        if re.fullmatch(r"S\d+", run.text):
            sides.setdefault(run.text, []).append(run)
    assert len(sides) >= 4 and words(runs).count("Mortgaged") == len(sides)
    assert "Mortgaged for £30 No rent is due until you repay £33." in words(runs)
    # Reflections in one line: across it the two places have the same sum, and along it they agree.
    upright = all(run.angle == 0 for run in runs)
    pairs = np.array([[run.box.center().toTuple() for run in two] for two in sides.values()])
    across, along = (pairs[..., 0], pairs[..., 1]) if upright else (pairs[..., 1], pairs[..., 0])
    assert np.ptp(across.sum(axis=1)) < 3 * MM and np.abs(np.diff(along)).max() < 4 * MM


def test_each_deck_has_a_back_of_its_own(runs_on):
    chance, chest = (kit_of(UK)["cards"][n] for n in (0, -1))
    assert words(runs_on(chance)).count("Chance") == words(runs_on(chest)).count("Community Chest")
    assert "Community Chest" not in words(runs_on(chance)) and "Chance" in words(runs_on(chance))
    board = replace(load("colour-trail"), specials=(Draw(2),), events=(EventCard(miss=1),))
    backs = Counter(run.text for run in runs_on(*kit_of(board)["cards"]))
    assert (backs["Move"], backs["Event"]) == (66, 1)


def test_an_event_card_has_the_colour_of_its_squares_and_no_needless_caption(runs_on):
    board = race(20, specials=(Draw(3),), events=(EventCard(text="Sing a song"),))
    kit = kit_of(board)
    assert "Nothing happens" not in words(runs_on(*kit["cards"]))
    assert share_in(kit["board"][0], "#e0568f") and share_in(kit["cards"][0], "#e0568f") > 0.02
    (green,) = kit_of(replace(board, colours=(None, None, "green", *(None,) * 17)))["cards"]
    assert share_in(green, colour_of("green")) > 0.02 > share_in(green, "#e0568f")


@pytest.mark.parametrize("paper", PAPERS)
def test_a_monopoly_board_faces_outward_and_no_seam_cuts_a_word(runs_on, paper):
    poster = board_poster(UK, Setup(paper), SmallPrint())
    runs, (across, down) = runs_on(poster.drawing), poster.joins
    angles = {run.text: run.angle for run in runs}
    assert [angles[name] for name in ("Euston", "Whitehall", "Strand", "Mayfair")] == [
        0,
        90,
        180,
        270,
    ]
    assert across and down
    for run in runs:
        assert not any(run.box.left() < at < run.box.right() for at in across), run
        assert not any(run.box.top() < at < run.box.bottom() for at in down), run


def test_a_monopoly_board_has_the_users_photo_in_the_middle():
    board = replace(UK, picture=as_uri(Image.new("RGB", (400, 300), "#8000ff")))
    (page,) = kit_of(board, sheets=(1, 1))["board"]
    assert share_in(page, "#8000ff") > 0.08 and board.plays_like(UK)


def test_monopolys_rules_are_in_the_boards_own_names_and_money(runs_on):
    board = replace(UK, currency="{} Hugs")
    for square, name in {4: "Pocket money", 10: "Bed", 20: "The sofa", 30: "Bedtime"}.items():
        board = edits.with_square(board, square, replace(board.squares[square], name=name))
    kit = kit_of(board)
    rules = words(runs_on(*kit["rules"]))
    for said in (
        "Pay 200 Hugs on Pocket money and 100 Hugs on Super Tax.",
        "On The sofa, nothing happens.",
        "Bedtime sends you to Bed.",
        "The highest starts",
    ):
        assert said in rules
    assert "Jail" not in rules and "{}" not in words(runs_on(*(each[0] for each in kit.values())))


def test_monopolys_rules_cover_the_short_games(runs_on):
    short = MonopolyRules(dealt=2, first_lap=True, ends_at_bankruptcy=2, time_limit=45)
    rules = words(runs_on(*kit_of(replace(UK, rules=short))["rules"]))
    for said in ("deal 2 to each", "until they have passed Go", "second bankruptcy", "45 minutes"):
        assert said in rules


@pytest.mark.parametrize(
    ("name", "key", "value", "rule"),
    [
        ("classic", "rules.finish", "overshoot", "reach or pass 100"),
        ("monopoly-uk", "rules.dealt", 3, "deal 3 to each"),
    ],
)
def test_house_rules_are_in_the_rules_and_listed_under_them(runs_on, name, key, value, rule):
    def sheet(board):
        kit = kit_of(board)
        return words(runs_on(*kit.get("rules", kit["board"])))

    board = load(name)
    ours = sheet(with_house_rule(board, house_rule(board, "Granny's way", {key: value})))
    assert rule in ours and re.search("House rules .* Granny's way", ours)
    assert rule not in sheet(board) and "House rules" not in sheet(board)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["ludo", "ludo-stars", "ludo-german", "ludo-28", "ur"])
def test_a_board_with_choices_has_pawns_for_every_seat_and_its_dice(runs_on, name, players):
    board = replace(load(name), players=players)
    (pieces,) = kit_of(board)["pieces"]
    image = np.asarray(to_pillow(to_image(pieces, 1200)), int)[..., :3]
    for colour in theme.SEATS[: 4 if board.ring else players]:
        inked = np.abs(image - QColor(colour).getRgb()[:3]).max(axis=2) < 6
        down, across = (np.ptp(places) for places in np.nonzero(inked))
        assert across / down == pytest.approx(board.pawns * 48 / 108, rel=0.03)  # all in a row
    advice = words(runs_on(pieces))
    assert advice.endswith("all 4 coins. 0 1 2 3 4") if name == "ur" else "Die " in advice


def test_the_rules_of_a_board_with_choices_name_only_what_is_printed_on_it(runs_on):
    for name in ("ludo", "ludo-stars", "ludo-german", "ludo-28"):
        rules = words(runs_on(*kit_of(load(name), sheets=(2, 2))["rules"]))
        assert not re.search(r"(squares?|on|to) \d", rules.lower())
        assert ("A pawn on a star is safe" in rules) == (name == "ludo-stars")
    board, rules = (words(runs_on(*kit_of(load("ur"))[part])) for part in ("board", "rules"))
    assert "On 4, 8 or 14, roll again" in rules and "toss 4 coins" in rules
    assert [board.split().count(number) for number in ("4", "8", "14")] == [2, 1, 2]


def test_the_rules_say_whose_a_ladder_on_a_ring_is(runs_on):
    rules = words(runs_on(*kit_of(replace(load("ludo"), jumps=(Jump(4, 12),)))["rules"]))
    assert "climb it. Only those of your own colour count." in rules


def test_each_kind_of_dice_to_choose_is_in_the_kit(runs_on):
    board = race(30, dice_to_choose=tuple(map(Dice.parse, ("d4", "2d6", "5d8"))))
    kit = kit_of(board, sheets=(2, 1))
    rules, pieces = (words(runs_on(*kit[part])) for part in ("rules", "pieces"))
    assert "one die numbered 1 to 4; or 2 dice; or 5 dice numbered 1 to 8." in rules
    assert "flick it. 1 2 3 4 Dice " in pieces and "Spin 5 times" in pieces


@pytest.mark.parametrize("name", ["classic", "classroom", "snakes", "goose", "berry-basket"])
def test_a_worksheets_key_is_what_its_own_figures_give(runs_on, name):
    sheet = exercises(analyze(load(name)))
    *_, equation, last = sheet.exercises
    given = {
        s: Fraction(value) for s, value in re.findall(r"\((\S+)\)\s=\s([\d.]*\d)", last.question)
    }
    terms = {
        s: Fraction(chance) for chance, s in re.findall(r"([\d./]+) \w\((\S+)\)", equation.answer)
    }
    staying = terms.pop("0", 0)
    found = (equation.answer.count("= 1 +") + sum(terms[s] * given[s] for s in terms)) / (
        1 - staying
    )
    key = Fraction(last.answer.split("≈")[1].strip(" ."))
    assert abs(key - found) <= Fraction(1, 20_000)
    runs = runs_on(*pages_of(worksheet(sheet, Setup())))
    assert "Square 0 is the start" in words(runs) and min(run.points for run in runs) > 6.99


def test_the_rules_name_every_jump_that_earns_another_roll(runs_on):
    jumps = tuple(Jump(square, square + 1, again=True) for square in range(2, 50, 2))
    rules = words(runs_on(*kit_of(replace(race(60), jumps=jumps), sheets=(2, 1))["rules"]))
    assert "44, 46 or 48, go again." in rules
