"""Does anything that a user could, in any order, and checks that what is shown is current."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
    QToolButton,
    QWidget,
)

from core import BoardError
from core.board import Seat
from core.files.boardfile import dumps, loads
from core.files.examples import example_names
from core.playing.game import replayed
from core.race.analysis import RaceAnalysis
from core.words import abridged
from gui.model.live import Question
from gui.workspace.sheet import Sheet
from tests.gui.user import LEFT, NO_KEYS, User, choose, pause, scroll, until

_KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Shift+Return",
    "Shift+Left",
    "Del",
    "Esc",
    "Space",
    *"VVJEPTD",  # the tools
    *"12M+",  # a Monopoly position
]
_TEXTS = [
    "",
    "6",
    "1 2 3",
    "2, 4",
    "1 -2 5",
    "0",
    "x",
    "red blue",
    "6 to 20",
    "A<B & é",
    "1e999",
    "3 22\n27 1",
    "cat\ndog",
]
# These reach outside the window, or take seconds each.
_LEFT_OUT = ("Open Board Files", "Quit", "All Figures", "This Game as", "Heat Map as", "Print…")


def _shown(parent):
    """Not by `findChildren`: PySide would keep all it finds for as long as the window lives."""
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible():
            yield child
            yield from _shown(child)


class Monkey:
    def __init__(self, seed, folder):
        self.rng, self.folder = Random(seed), folder
        self._open()

    def act(self):
        actions = {
            self._drag: 10, self._press: 2, self._move: 4, self._release: 3, self._click: 6,
            self._key: 10, self._undo: 6, self._control: 22, self._tab: 8, self._menu: 7,
            self._context_menu: 1, self._paste: 1, self._example: 1, self._wait: 5,
            self._close: 0.2, self._chart: 5, self._sit: 2, self._play: 6,
        }  # fmt: skip
        self.rng.choices(list(actions), list(actions.values()))[0]()
        pause(0)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def check(self):
        """Once the work in hand is done, the headline and the chart are those of a fresh solve."""
        user = self.user
        user.model.playback.pause()
        until(self._cancel_long_jobs)
        user.settle()
        model, panel, answers = user.model, user.panel, user.workspace.answers
        surprises, user.surprises = user.surprises, []
        assert not surprises
        assert model.analysis.board == model.document.shown
        assert model.committed.board == user.board
        assert not answers.headline.veil.isVisible()
        self._check_game()
        assert not panel.pane.veil.isVisible()
        if question := panel.headline():
            try:
                shown, fresh = answers.headline.main.text(), self._afresh(question).main
                assert shown == fresh, (panel.title, shown, fresh, dumps(model.analysis.board))
            except BoardError:
                assert answers.headline.main.text() == "No figures"
        if not panel.slow_task and (question := panel.question()):
            try:
                figure = self._afresh(question)
            except BoardError as error:
                assert panel.pane.message == abridged(str(error), 400)
            else:
                assert repr(figure.table.rows) == repr(panel.pane.figure.table.rows)
                said = panel.says() or panel.headline() or figure.headline
                assert panel.headline() or answers.headline.main.text() == said.main

    def _check_game(self):
        """The file, as it would be saved now, opens as the game that people see."""
        play = self.user.model.play
        if not (play.game and play.has_people) or play.problem:
            return
        saved = loads(dumps(self.user.window.document.whole))
        host = play.host
        game, problem = replayed(host.referee(saved, host.seats(saved, saved.seats)), saved.played)
        assert not problem
        assert host.game_at(game, saved).story == play.game.story

    def _cancel_long_jobs(self):
        """Whether all is done. One job may start as another ends, so once is not enough."""
        jobs = self.user.window.jobs
        for job in jobs.running:
            if job.title not in ("Solving", "Reading", "Drawing"):
                job.cancel()
        return jobs.idle

    def _afresh(self, question):
        """From new analyses, so that one which the workers have spoilt is found out."""
        function, arguments = question._call
        kind, analyse = type(self.user.model.analysis), self.user.workspace.views.kind.analyse

        def anew(old):
            if not isinstance(old, RaceAnalysis):
                return analyse(old.board)
            new = RaceAnalysis(old.board, old.players)  # one player's turns have their own table
            return new.stand_in if old.quick else new  # it stays if its solve was cancelled

        return Question(function, *(anew(a) if type(a) is kind else a for a in arguments))()

    def finish(self):
        self.user.quit()

    def _open(self):
        self.user = User()
        self.user.fallback = self._in_dialog
        self._menus = QTimer(self.user.window, interval=5)
        self._menus.timeout.connect(self._in_menu)
        self._menus.start()

    def _spot(self, widget):
        return QPoint(
            self.rng.randrange(widget.width() or 1), self.rng.randrange(widget.height() or 1)
        )

    def _press(self):
        view = self.user.view
        view.setFocus()
        pawns = view.moment.pawns
        on_pawn = pawns and self.rng.random() < 0.1
        QTest.mousePress(
            view,
            LEFT,
            pos=view.to_pixels.map(pawns[0].centre).toPoint() if on_pawn else self._spot(view),
        )

    def _move(self):
        QTest.mouseMove(self.user.view, self._spot(self.user.view))

    def _release(self):
        QTest.mouseRelease(self.user.view, LEFT, pos=self._spot(self.user.view))

    def _drag(self):
        for step in (self._press, self._move, self._move, self._release):
            step()
            pause(0)

    def _click(self):
        keys = self.rng.choice([NO_KEYS, NO_KEYS, Qt.KeyboardModifier.ShiftModifier])
        QTest.mouseClick(self.user.view, LEFT, keys, self._spot(self.user.view))

    def _chart(self):
        """Drag its marker, click its key, zoom and pan."""
        chart = self.user.panel.pane.chart
        if chart and chart.isVisible():
            port = chart.viewport()
            scroll(port, self._spot(port), self.rng.choice([-3, 0, 0, 2, 20]))
            QTest.mousePress(port, LEFT, pos=self._spot(port))
            QTest.mouseMove(port, self._spot(port))
            QTest.mouseRelease(port, LEFT, pos=self._spot(port))

    def _key(self):
        self.user.view.setFocus()
        self.user.keys(self.rng.choice(_KEYS))

    def _sit(self):
        play = self.user.model.play
        styles = [None, None, self.rng.choice(list(play.host.styles(self.user.board))[:2])]
        self.user.model.open("This game")
        play.sit([Seat(seat.name, self.rng.choice(styles)) for seat in play.seats])

    def _play(self):
        """A few answers in a row, or no game would get far."""
        self.user.model.open("This game")
        for _ in range(self.rng.randrange(12)):
            if self.user.model.page != "This game":
                return
            if self.rng.random() < 0.3:
                self._control(self.user.panel.asker)
            else:
                self.user.view.setFocus()
                self.user.keys(self.rng.choice(["Space"] * 4 + [*"123456B", "Return"]))
            pause(self.rng.choice([0, 5]))

    def _undo(self):
        self.rng.choice(
            [self.user.window.undo, self.user.window.undo, self.user.window.redo]
        ).trigger()

    def _tab(self):
        self.user.model.open(self.rng.choice(list(self.user.pages)))

    def _example(self):
        self.user.window.files.open([self.rng.choice(example_names())])

    def _paste(self):
        QApplication.clipboard().setText(self.rng.choice(_TEXTS))
        self.user.menu("Edit", "Paste")

    def _wait(self):
        pause(self.rng.choice([5, 20, 60]))

    def _close(self):
        if self.user.window.close():
            self.finish()
            self._open()

    def _menu(self):
        self._choose_from(self.user.window.menuBar())

    def _context_menu(self):
        view = self.user.view
        spot = self._spot(view)
        QApplication.sendEvent(
            view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, view.mapToGlobal(spot))
        )

    def _in_menu(self):
        if menu := QApplication.activePopupWidget():
            menu.close()
            self._choose_from(menu)

    def _choose_from(self, menu):
        actions = [
            a
            for a in menu.actions()
            if a.isEnabled()
            and a.isVisible()
            and a.text()
            and not a.iconText().startswith(_LEFT_OUT)
        ]
        if actions and (inner := (action := self.rng.choice(actions)).menu()):
            inner.aboutToShow.emit()
            self._choose_from(inner)
        elif actions:
            action.trigger()

    def _control(self, parent=None):
        kinds = (
            QAbstractButton,
            QComboBox,
            QAbstractSpinBox,
            QLineEdit,
            QSlider,
            QAbstractItemView,
        )
        controls = [
            widget
            for widget in _shown(parent or self.user.window)
            if isinstance(widget, kinds) and widget.isEnabled()
            and not isinstance(widget.parent(), QAbstractSpinBox | QAbstractItemView)
            # It shows only when the machine is slow, and leaves no figure to check.
            and widget is not self.user.window.status.cancel
        ]  # fmt: skip
        if not controls:  # a board has just been opened, and is not on screen yet
            return
        widget, rng = self.rng.choice(controls), self.rng
        match widget:
            case QToolButton() if widget.menu():
                widget.menu().aboutToShow.emit()
                self._choose_from(widget.menu())
            case QAbstractButton() if not widget.text().startswith(_LEFT_OUT):
                widget.click()
            case QComboBox() if widget.count():
                widget.setCurrentIndex(rng.randrange(widget.count()))
                widget.activated.emit(widget.currentIndex())
            case QAbstractSpinBox():
                widget.stepBy(rng.choice([-7, -1, 1, 2]))
            case QLineEdit():
                widget.selectAll()
                widget.insert(rng.choice(_TEXTS))
                widget.editingFinished.emit()
            case QSlider():
                widget.setValue(rng.randint(0, widget.maximum()))
            case Sheet():
                QTest.mouseClick(widget.viewport(), LEFT, pos=self._spot(widget.viewport()))
                widget.paste(rng.choice([*_TEXTS, "tax", "railroad", "0", "A\tstreet\tNew\t90"]))
            case QAbstractItemView():
                spot = self._spot(widget.viewport())
                QTest.mouseMove(widget.viewport(), spot)
                QTest.mouseClick(widget.viewport(), LEFT, pos=spot)

    def _in_dialog(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.rng.choice(dialog.buttons()).click()
        elif isinstance(dialog, QFileDialog):
            path = self.folder / f"file.{dialog.defaultSuffix() or 'boardodds'}"
            if dialog.defaultSuffix():
                path.unlink(missing_ok=True)
            choose(path)(dialog) if dialog.defaultSuffix() or path.exists() else dialog.reject()
        else:
            for _ in range(self.rng.randrange(6)):
                if dialog.isVisible():
                    self._control(dialog)
                    pause(self.rng.choice([0, 10]))
            if dialog.isVisible():
                ok = getattr(dialog, "ok", None)
                ok.click() if ok and ok.isEnabled() else dialog.reject()
