"""A person at the real window: mouse, keys, menus and dialogs."""

import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QWidget,
)

from core.engine.compiler import compiling
from gui.shell.app import start

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def pause(milliseconds=1):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)  # with no context, PySide leaks a string
    loop.exec()


def until(condition, seconds=60):
    """The time runs only while nothing is being compiled, which a cold cache makes long."""
    stop = time.monotonic() + seconds
    while not condition():
        if compiling() is not None:
            stop = time.monotonic() + seconds
        assert time.monotonic() < stop, "timed out"
        pause()


def activate(window):
    """Off screen, a tooltip or a menu can take the activation at any time.

    Asked for while a menu is open, it is lost for good: Qt ignores it then, and later sees no
    change of focus.
    """

    def ask():
        if not QApplication.activePopupWidget():
            window.activateWindow()

    until(lambda: window.isActiveWindow() or ask())


def press(parent, text):
    (button,) = (
        each
        for each in parent.findChildren(QAbstractButton)
        if each.text().replace("&", "").startswith(text) and each.isVisible()
    )
    QTest.mouseClick(button, LEFT, pos=QPoint(10, button.height() // 2))


def pick(button, *path):
    menu = button.menu()
    for text in path:
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().startswith(text))
        menu = action.menu()
    action.trigger()


def scroll(widget, spot, notches):
    at, phase = QPointF(spot), Qt.ScrollPhase.NoScrollPhase
    turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, NO_KEYS, phase, False
    QApplication.sendEvent(widget, QWheelEvent(at, widget.mapToGlobal(at), *turn))


def field(parent, name):
    (widget,) = (
        each
        for each in parent.findChildren(QWidget)
        if each.accessibleName() == name
        and each.isVisible()
        and not isinstance(each, QAbstractButton)
    )
    return widget


def fill(parent, name, value):
    """Type into a field, or pick the option of that name."""
    widget = field(parent, name)
    if isinstance(widget, QComboBox):
        wanted = widget.findText(value)
        assert wanted >= 0, value
        widget.setCurrentIndex(wanted)
        widget.activated.emit(wanted)
        return
    widget.setFocus()
    widget.selectAll()
    QTest.keyClick(widget, Qt.Key.Key_Delete)
    QTest.keyClicks(widget, str(value))
    if isinstance(widget, QAbstractSpinBox):
        widget.interpretText()
    else:
        QTest.keyClick(widget, Qt.Key.Key_Return)


def words_in(parent):
    return "\n".join(each.text() for each in parent.findChildren(QLabel) if each.isVisible())


def answer(button, saying=""):
    def handle(dialog):
        assert saying in words_in(dialog)
        press(dialog, button)

    return handle


def choose(path):
    def handle(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return handle


class User:
    def __init__(self, boards=(), expecting=()):
        self.expected, self.surprises = list(expecting), []
        self.fallback = None
        self._handling = set()
        self.window = start([str(board) for board in boards])
        self.window.resize(1366, 768)
        self.watch = QTimer(self.window, interval=5)
        self.watch.timeout.connect(lambda: QTimer.singleShot(0, self.window, self._meet_dialog))
        self.watch.start()
        self.window.activateWindow()
        self.settle()

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def model(self):
        return self.workspace.model

    @property
    def view(self):
        return self.workspace.view

    @property
    def panel(self):
        return self.workspace.answers.panel

    @property
    def pages(self):
        """The tab of each page."""
        return {
            kind.title: tab
            for tab, kinds in self.workspace.views.tabs.items()
            for kind in kinds
            if kind.suits(self.board)
        }

    @property
    def board(self):
        return self.window.document.board

    @property
    def figure(self):
        self.settle()
        return self.panel.pane.figure

    @property
    def headline(self):
        self.settle()
        return " | ".join(each.text() for each in self.workspace.answers.headline.lines)

    @property
    def status(self):
        return self.window.status.words.text()

    def expect(self, *handlers):
        """What to do with each of the next dialogs."""
        self.expected += handlers

    def pick_from_next_menu(self, text):
        def meet():
            if not (menu := QApplication.activePopupWidget()):
                QTimer.singleShot(5, self.window, meet)
                return
            actions = [each for each in menu.actions() if each.text().startswith(text)]
            if not actions:
                self.surprises.append([each.text() for each in menu.actions()])
            menu.close()
            for action in actions[:1]:
                action.trigger()

        meet()

    def settle(self):
        pause()
        until(lambda: self.window.jobs.idle and self.model.live.up_to_date)
        pause()

    def rest(self, milliseconds):
        self.watch.stop()
        pause(milliseconds)
        self.watch.start()

    def at(self, square):
        return self.view.centre_of(square).toPoint()

    def grab(self, square):
        self.view.setFocus()
        QTest.mousePress(self.view, LEFT, pos=self.at(square))

    def move(self, square):
        QTest.mouseMove(self.view, self.at(square))

    def release(self, square):
        QTest.mouseRelease(self.view, LEFT, pos=self.at(square))

    def drag(self, start, end):
        self.grab(start)
        self.move(end)
        self.release(end)

    def click(self, square, keys=NO_KEYS):
        self.view.setFocus()
        QTest.mouseClick(self.view, LEFT, keys, self.at(square))

    def keys(self, *sequences):
        for sequence in sequences:
            activate(self.window)
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(sequence))

    def menu(self, *path):
        owner = self.window.menuBar()
        for text in path:
            action = next(
                a for a in owner.actions() if a.isVisible() and a.iconText().startswith(text)
            )
            if owner := action.menu():
                owner.aboutToShow.emit()
        action.trigger()

    def new(self, title, *then):
        """Choose from the gallery, and then meet these dialogs. An edition follows a comma."""
        title, _, edition = title.partition(", ")

        def choose(gallery):
            if edition:
                buttons = {b.accessibleName(): b for b in gallery.findChildren(QAbstractButton)}
                pick(buttons[f"Editions of {title}"], edition)
                return
            tile = next(tile for tile, it in gallery.tiles.items() if it.title.startswith(title))
            QTest.mouseClick(tile, LEFT)

        self.expected[:0] = [choose, *then]
        self.menu("File", "New")

    def page(self, title, settle=True):
        self.menu("View", self.pages[title])
        if self.panel.title != title:
            press(self.workspace.answers, title)
        if settle:
            self.settle()
        return self.panel

    def set(self, name, value):
        fill(self.window, name, value)

    def show(self, board):
        self.window.document.history.setClean()
        self.window.files.replace(board)

    def quit(self):
        self.window.document.history.setClean()
        for job in self.window.jobs.running:
            job.cancel()
        assert self.window.close()
        self.watch.stop()
        self.window.deleteLater()

    def _meet_dialog(self):
        dialog = QApplication.activeModalWidget()
        if not dialog or dialog in self._handling or not self.window.isVisible():
            return
        self._handling.add(dialog)
        try:
            handler = self.expected.pop(0) if self.expected else self.fallback
            assert handler, f"unexpected dialog {dialog.windowTitle()}: {words_in(dialog)}"
            activate(dialog)  # until then it has no focus, and nobody could type in it
            handler(dialog)
        except Exception as error:
            self.surprises.append(error)
            dialog.done(0)  # rejecting it might ask a question
        finally:
            self._handling.discard(dialog)
