import csv
import gc
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QEvent, QPointF, QSize
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core import BoardError, analyze, load
from core.cli.commands import parse
from core.files.boardfile import save
from core.files.examples import example_names
from core.monopoly.board.edits import with_square
from gui.export.formats import to_pillow
from gui.export.report import gather
from gui.kit.paint import has_emoji
from gui.shell.export_command import export
from gui.shell.games import views_for
from tests.boards import race
from tests.gui.user import answer, choose, field, fill, pause, press

AWKWARD = '=A<B & "C" é'
FIGURES = [
    ("nine-squares" if name == "diagram" else board, name)
    for board in ("classic", "monopoly-us")
    for name in views_for(load(board).game).kind.pictures_of(load(board))
]


@pytest.fixture
def run(qapp, qtbot):
    return lambda *words: export(parse(["export", *map(str, words)]))


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"), float)


@pytest.mark.parametrize(("board", "figure"), FIGURES)
def test_every_figure_is_the_same_picture_as_png_and_as_vectors(run, tmp_path, board, figure):
    for ending in ("png", "svg", "pdf"):
        run(board, figure, "-o", tmp_path / f"f.{ending}", "--width", 720)
    png = pixels(tmp_path / "f.png")
    assert png[..., :3].std() > 10
    assert np.abs(svg_pixels(tmp_path / "f.svg", png) - png).mean() < 4
    assert "<image" not in (tmp_path / "f.svg").read_text(encoding="utf-8")
    assert b"/Subtype /Image" not in (tmp_path / "f.pdf").read_bytes()


def test_a_vector_picture_leaves_no_points_behind(user, tmp_path):
    def set_up(dialog):
        fill(dialog, "Picture", "Both")
        fill(dialog, "Format", "SVG drawing")
        press(dialog, "Save")

    press(user.panel, "Simulate")  # its outline is a curve that pyqtgraph draws in segments
    user.settle()
    counts = []
    for name in ("first.svg", "second.svg"):
        user.expect(set_up, choose(tmp_path / name))
        user.keys("Ctrl+E")
        user.settle()
        assert "Simulated" in (tmp_path / name).read_text(encoding="utf-8")
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        counts.append(sum(type(each) is QPointF for each in gc.get_objects()))
    assert counts[1] <= counts[0]


def test_a_word_broken_over_two_lines_keeps_its_hyphen_in_svg(run, tmp_path):
    run("monopoly-us", "board", "-o", tmp_path / "f.svg")
    words = [text.strip() for text in ElementTree.parse(tmp_path / "f.svg").getroot().itertext()]
    assert "Mediter-" in words


def svg_pixels(path, like):
    image = QImage(QSize(like.shape[1], like.shape[0]), QImage.Format.Format_ARGB32)
    image.fill("white")
    with QPainter(image) as painter:
        QSvgRenderer(str(path)).render(painter)
    return np.asarray(to_pillow(image), float)


def svg_words(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


def test_emoji_are_in_an_svg_where_they_are_in_a_png(run, tmp_path):
    save(race(4, name="Party 🎲🐍 👨‍👩‍👧 1️⃣ game"), tmp_path / "b.boardodds")
    for ending in ("png", "svg"):
        run(tmp_path / "b.boardodds", "board", "-o", tmp_path / f"f.{ending}", "--width", 2160)
    png = pixels(tmp_path / "f.png")
    title = np.s_[30:110, 150:550, :3]
    svg, png = svg_pixels(tmp_path / "f.svg", png)[title], png[title]
    assert np.abs(svg - png).mean() < 0.3 * (255 - png).mean()


def test_emoji_are_sharp_in_a_pdf(run, tmp_path):
    if not has_emoji("🎲"):
        pytest.skip("needs an emoji font")
    save(race(4, name="Party 🎲"), tmp_path / "b.boardodds")
    run(tmp_path / "b.boardodds", "board", "-o", tmp_path / "f.pdf")
    widths = re.findall(rb"/Subtype /Image\s+/Width (\d+)", (tmp_path / "f.pdf").read_bytes())
    assert min(map(int, widths)) > 80


def test_no_saved_picture_tells_its_reader_to_use_the_window(launch, tmp_path):
    def set_up(dialog):
        fill(dialog, "Format", "SVG drawing")
        press(dialog, "Save")

    user = launch("nine-squares")
    for number, page in enumerate(user.pages):
        user.page(page)
        user.expect(set_up, choose(tmp_path / f"{number}.svg"))
        user.keys("Ctrl+E")
        user.settle()
        assert not re.search(
            "(?i)click|drag|press |point at", svg_words(tmp_path / f"{number}.svg")
        )


def test_a_report_says_why_a_chart_is_missing_but_not_what_to_drag(qapp):
    notes = gather(views_for("race").kind, analyze(race(20))).notes
    assert "This board has no jumps yet." in notes


def test_a_saved_chart_takes_a_title_and_can_do_without_its_marker(user, run, tmp_path):
    def set_up(dialog):
        assert field(dialog, "Title").text() == "How long a game lasts, 2 players"
        field(dialog, "Title").selectAll()
        QTest.keyClicks(field(dialog, "Title"), "Before bed")
        fill(dialog, "Picture", "The chart")
        fill(dialog, "Format", "SVG drawing")
        press(dialog, "The marker")
        press(dialog, "Save")

    user.expect(set_up, choose(tmp_path / "window.svg"))
    user.keys("Ctrl+E")
    user.settle()
    run("classic", "length", "-o", tmp_path / "plain.svg")
    run("classic", "length", "-o", tmp_path / "asked.svg", "--title", "Before bed", "--no-marker")
    words = svg_words(tmp_path / "window.svg")
    assert "are over by" in svg_words(tmp_path / "plain.svg") and "are over by" not in words
    assert "Before bed" in words and "How long" not in words
    assert words == svg_words(tmp_path / "asked.svg")


def test_the_saved_picture_of_the_groups_carries_its_verdict(launch, run, tmp_path):
    verdict = "Green earns most, but Orange pays back first"

    def look(dialog):
        assert field(dialog, "Title").text() == verdict
        pause()
        assert not field(dialog, "Title").verticalScrollBar().maximum()
        press(dialog, "Cancel")

    user = launch("monopoly-us")
    user.expect(look)
    user.keys("Ctrl+E")
    user.settle()
    run("monopoly-us", "groups", "-o", tmp_path / "f.svg")
    assert verdict in svg_words(tmp_path / "f.svg") and verdict not in user.figure.title


def test_a_long_title_is_seen_whole_in_its_fields(user):
    title = "How long our game of Chutes and Ladders lasts on a school night, with Granny"

    def type_and_look(parent):
        box = field(parent, "Title")
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, title)
        pause()
        assert box.text() == title and box.document().size().height() > 1
        assert not box.verticalScrollBar().maximum()

    type_and_look(user.window)
    assert user.board.name == title
    user.settle()
    user.expect(lambda dialog: (type_and_look(dialog), press(dialog, "Cancel")))
    user.view.setFocus()
    user.keys("Ctrl+E")
    user.settle()


def test_lines_and_text_grow_with_the_picture(run, tmp_path):
    for width in (720, 2160):
        run("classic", "survival", "-o", tmp_path / f"{width}.png", "--width", width)
    ink = [255 - pixels(tmp_path / f"{width}.png")[..., :3].mean() for width in (720, 2160)]
    assert ink[1] == pytest.approx(ink[0], rel=0.15)


def test_size_theme_and_transparency(run, tmp_path):
    run("classic", "length", "-o", tmp_path / "a.png", "--width", 900, "--height", 300, "--dark")
    run("classic", "board", "-o", tmp_path / "b.png", "--width", 300, "--transparent")
    assert pixels(tmp_path / "a.png").shape == (300, 900, 4)
    assert pixels(tmp_path / "a.png")[0, 0].tolist() == [0x22, 0x26, 0x2F, 255]
    assert pixels(tmp_path / "b.png")[0, 0, 3] == 0


def test_users_text_stays_text(run, tmp_path):
    board = load("monopoly-us")
    save(with_square(board, 39, replace(board.squares[39], name=AWKWARD)), tmp_path / "b.boardodds")
    for ending in ("svg", "csv"):
        run(tmp_path / "b.boardodds", "properties", "-o", tmp_path / f"f.{ending}")
    assert AWKWARD in [element.text for element in ElementTree.parse(tmp_path / "f.svg").iter()]
    with (tmp_path / "f.csv").open(encoding="utf-8-sig") as table:
        assert list(csv.reader(table))[1][0] == f"'{AWKWARD}"


@pytest.mark.parametrize(("paper", "box"), [("a4", b"595"), ("letter", b"612"), ("a3", b"842")])
def test_a_board_to_play_on_fits_one_page_and_its_pawns_another(run, tmp_path, paper, box):
    run("classroom", "print", "-o", tmp_path / "f.pdf", "--paper", paper, "--ink-saving")
    assert (tmp_path / "f.pdf").read_bytes().count(b"/MediaBox [0 0 " + box) == 2


def test_a_report_has_its_charts_unless_the_game_is_endless(run, tmp_path):
    save(race(20, [(square, 4) for square in range(10, 16)]), tmp_path / "wall.boardodds")
    for board, pages in (("classic", 3), ("monopoly-uk", 3), (tmp_path / "wall.boardodds", 1)):
        run(board, "report", "-o", tmp_path / "f.pdf")
        assert (tmp_path / "f.pdf").read_bytes().count(b"/MediaBox") == pages


@pytest.mark.parametrize("figure", ["game", "heatmap"])
def test_animations_move(run, tmp_path, figure):
    run("classroom", figure, "-o", tmp_path / "f.gif", "--width", 200, "--seed", 1)
    with Image.open(tmp_path / "f.gif") as gif:
        assert gif.n_frames > 10
        assert gif.width == 200


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (("classic", "groups", "f.png"), "has no figure 'groups'"),
        (("monopoly-us", "board", "f.png", "--turns", 0), "--turns does not apply to a monopoly"),
        (("monopoly-us", "groups", "f.png", "--log"), "--log does not apply to a monopoly"),
        (("classic", "length", "f.bmp"), "must end in"),
        (("classic", "report", "f.png"), "must end in .pdf"),
        (("classic", "length", "nowhere/f.png"), "Could not write"),
        (("classic", "length", "f.png", "--width", 90_000), "too large"),
    ],
)
def test_a_failed_export_says_why_and_leaves_nothing(run, tmp_path, words, reason):
    with pytest.raises(BoardError, match=reason):
        run(*words[:2], "-o", tmp_path / words[2], *words[3:])
    assert not list(tmp_path.iterdir())


def test_the_command_needs_no_display(tmp_path):
    env = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    main = Path(__file__).parents[2] / "main.py"
    words = [sys.executable, main, "export", "classic", "matrix", "-o", "f.png", "--width", "500"]
    done = subprocess.run(words, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert pixels(tmp_path / "f.png").shape[1] == 500


def test_the_window_saves_what_the_command_does_whatever_its_size_and_theme(user, run, tmp_path):
    def set_up(dialog):
        fill(dialog, "Picture", "The chart")
        fill(dialog, "Width", 1000)
        press(dialog, "Save")

    run("classic", "length", "-o", tmp_path / "command.png", "--width", 1000)
    user.window.resize(1200, 600)
    user.menu("View", "Appearance", "Dark")
    user.expect(set_up, choose(tmp_path / "window"))
    user.keys("Ctrl+E")
    user.settle()
    assert np.array_equal(pixels(tmp_path / "window.png"), pixels(tmp_path / "command.png"))


@pytest.mark.parametrize("height", [16, 0])
def test_an_image_can_be_copied_only_if_it_could_be_saved(user, height):
    def set_up(dialog):
        fill(dialog, "Height", 16)
        fill(dialog, "Height", height)
        press(dialog, "Copy")
        if dialog.isVisible():
            dialog.reject()

    QApplication.clipboard().clear()
    user.expect(set_up)
    user.keys("Ctrl+E")
    user.settle()
    assert QApplication.clipboard().image().isNull() == bool(height)


def test_copying_a_chart_as_a_table_and_as_an_image(launch):
    user = launch("monopoly-simple")
    user.keys("Ctrl+Shift+C")
    user.settle()
    assert QApplication.clipboard().text().splitlines()[1].startswith("Green\t93.9615")
    user.keys("Ctrl+C")
    user.settle()
    assert QApplication.clipboard().image().width() == 2160


def test_the_export_menu(launch, tmp_path):
    user = launch("nine-squares")
    for entry, name in (
        ("All", "all.svg"),
        ("Report", "r.pdf"),
        ("Chart", "c.csv"),
        ("Jumps", "j.csv"),
        ("Heat", "h.gif"),
    ):
        user.expect(*[answer("Save")] * (entry == "Heat"), choose(tmp_path / name))
        user.menu("File", "Export", entry)
        user.settle()
    user.expect(answer("Save PDF"), choose(tmp_path / "p.pdf"))
    user.keys("Ctrl+P")
    user.settle()
    pictures = user.workspace.views.kind.pictures_of(user.board)
    assert len(list(tmp_path.iterdir())) == 5 + len(pictures)
    assert load(tmp_path / "j.csv").jumps == user.board.jumps
    assert (tmp_path / "r.pdf").read_bytes().count(b"/MediaBox") == 3
    assert (tmp_path / "c.csv").read_text("utf-8-sig").startswith("Round,Chance of ending")
    assert ElementTree.parse(tmp_path / "all-matrix.svg").getroot().tag.endswith("svg")


def test_an_export_outlives_its_board_and_quitting_under_it_asks_first(user, tmp_path):
    user.expect(choose(tmp_path / "r.pdf"), answer("Cancel", "Saving r.pdf"))
    user.menu("File", "Export", "Report")
    user.show(load("monopoly-uk"))  # with no dialog, during which the export could finish
    assert not user.window.close()
    user.settle()
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


def test_a_copy_made_in_the_middle_of_a_drag_is_of_the_document(user):
    user.keys("Ctrl+Shift+C")
    user.settle()
    before = QApplication.clipboard().text()
    user.grab(2)
    user.move(99)
    user.keys("Ctrl+Shift+C")
    user.settle()
    assert QApplication.clipboard().text() == before


@pytest.mark.parametrize("name", [name for name in example_names() if "monopoly" not in name])
def test_a_table_of_jumps_opens_again_as_the_same_squares_and_jumps(run, tmp_path, name):
    path = tmp_path / "jumps.csv"
    export(parse(["export", name, "board", "-o", str(path)]))
    board, again = load(name), load(path)
    assert path.read_text("utf-8-sig").startswith("Square,To,Chance,")
    assert (again.squares, set(again.jumps)) == (board.squares, set(board.jumps))
    assert (again.rules, set(again.specials)) == (board.rules, set(board.specials))
