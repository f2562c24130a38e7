"""Works a window with mouse and key events, and looks at what it draws."""

import warnings
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QImage,
    QKeySequence,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFileDialog, QInputDialog

from studio.document import edits
from studio.ui.panels.timeline.track_rows import ROW

LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
SHIFT, ALT, CTRL = (
    getattr(Qt.KeyboardModifier, f"{n}Modifier") for n in ("Shift", "Alt", "Control")
)


def array(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4).astype(int)


def near(pixels, colour, within=12):
    """Which pixels have a colour."""
    return np.abs(pixels[..., :3] - colour.getRgb()[:3]).max(axis=-1) <= within


def surface(widget):
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


def point(widget, at):
    if at is None:
        return surface(widget).rect().center()
    return QPointF(*at).toPoint() if isinstance(at, tuple) else QPointF(at).toPoint()


def has_focus(window):
    """If it has not, this asks for it. A window manager answers later."""
    if QApplication.activeWindow() is not window:
        window.activateWindow()
        if QApplication.platformName() == "wayland":  # where a window may not take the focus
            with warnings.catch_warnings(action="ignore"):
                QApplication.setActiveWindow(window)
    return QApplication.activeWindow() is window


class User:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.editor = window, window.editor
        self.qtbot, self._patch = qtbot, monkeypatch

    @property
    def tracks(self):
        return self.window.timeline.tracks

    @cached_property
    def plot(self):
        plot = self.window.curves.time.plot
        self.settle()  # it may only now have been made, and is not laid out yet
        return plot

    @property
    def project(self):
        return self.editor.project

    @property
    def owner(self):
        return edits.find(self.project, self.editor.selected)[1]

    def row(self, name):
        form = self.window.parameters.form
        return getattr(form, "params", {}).get(name) or form.rows[name]

    def settle(self):
        for _ in range(3):
            QApplication.processEvents()

    def activate(self):
        self.settle()
        self.qtbot.waitUntil(lambda: has_focus(self.window))

    def click(self, widget, at=None, held=NONE):
        assert widget.isVisible()
        QTest.mouseClick(surface(widget), LEFT, held, point(widget, at))
        self.settle()

    def double_click(self, widget, at=None):
        QTest.mouseClick(surface(widget), LEFT, NONE, point(widget, at))
        QTest.mouseDClick(surface(widget), LEFT, NONE, point(widget, at))
        QTest.mouseRelease(surface(widget), LEFT, NONE, point(widget, at))
        self.settle()

    def hover(self, widget, at, button=Qt.MouseButton.NoButton, held=NONE):
        target, place = surface(widget), QPointF(point(widget, at))
        event = QMouseEvent(
            QEvent.Type.MouseMove,
            place,
            target.mapToGlobal(place),
            Qt.MouseButton.NoButton,
            button,
            held,
        )
        QApplication.sendEvent(target, event)
        self.settle()

    @contextmanager
    def dragging(self, widget, start, *ends, held=NONE):
        """The block runs with the button still down."""
        here = point(widget, start)
        QTest.mousePress(surface(widget), LEFT, held, here)
        for end in (point(widget, end) for end in ends):
            for share in (0.4, 0.7, 1):
                self.hover(widget, here + (end - here) * share, LEFT, held)
            here = end
        yield
        QTest.mouseRelease(surface(widget), LEFT, held, here)
        self.settle()

    def drag(self, widget, start, *ends, held=NONE):
        with self.dragging(widget, start, *ends, held=held):
            pass

    def wheel(self, widget, at, amount, held=NONE):
        place, phase = QPointF(point(widget, at)), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(
            place,
            surface(widget).mapToGlobal(place),
            QPoint(),
            QPoint(0, amount),
            Qt.MouseButton.NoButton,
            held,
            phase,
            False,
        )
        QApplication.sendEvent(surface(widget), event)
        self.settle()

    def press(self, *keys):
        for text in keys:
            self.activate()
            key = QKeySequence(text)[0]
            QTest.keyClick(self.window.windowHandle(), key.key(), key.keyboardModifiers())
            self.settle()

    @contextmanager
    def holding(self, text):
        """The block runs with a key down."""
        self.activate()
        key = QKeySequence(text)[0].key()
        QTest.keyPress(self.window.windowHandle(), key)
        yield
        QTest.keyRelease(self.window.windowHandle(), key)
        self.settle()

    def type(self, widget, text):
        widget.setFocus()
        widget.selectAll()
        QTest.keyClicks(widget, str(text))
        QTest.keyClick(widget, Qt.Key.Key_Return)
        self.settle()

    def choose(self, combo, text):
        combo.showPopup()
        view = combo.view()
        view.setCurrentIndex(view.model().index(combo.findText(text), 0))
        QTest.keyClick(view, Qt.Key.Key_Return)
        self.settle()

    def pick(self, menu, *path):
        """Open a menu, and click down a path of its entries."""
        if not menu.isVisible():
            menu.popup(self.window.geometry().center())
        action = next(a for a in menu.actions() if a.text().startswith(path[0]))
        assert action.isEnabled()
        if path[1:]:
            self.pick(action.menu(), *path[1:])
        else:
            QTest.mouseClick(menu, LEFT, NONE, menu.actionGeometry(action).center())
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.settle()

    def menu(self, title, *path):
        entry = next(
            a for a in self.window.menuBar().actions() if a.text().replace("&", "") == title
        )
        self.pick(entry.menu(), *path)

    def right_click(self, widget, at, *path):
        place = point(widget, at)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, widget.mapToGlobal(place))
        QApplication.sendEvent(surface(widget), event)
        self.pick(QApplication.activePopupWidget(), *path)

    def drop(self, widget, what, at=None):
        data = what
        if not isinstance(what, QMimeData):
            data = QMimeData()
            data.setUrls([QUrl.fromLocalFile(Path(path).absolute()) for path in what])
        # Through the native window, so that Qt finds the target as it does for a real drop.
        place = surface(widget).mapTo(self.window, point(widget, at))
        for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
            event = kind(QPointF(place), Qt.DropAction.CopyAction, data, LEFT, NONE)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle()

    def will_name(self, path):
        """The system's file dialogs are not ours to drive."""
        for name in ("getOpenFileName", "getSaveFileName"):
            self._patch.setattr(
                QFileDialog, name, lambda *_, **__: (str(Path(path).absolute()), "")
            )

    @contextmanager
    def answering(self, answer):
        """Answer the question that the block brings up. Yields a list that gets its text.

        It is answered once it has the focus, or the focus would leave the window later on.
        """
        asked, timer = [], QTimer(interval=10)

        def look():
            if (box := QApplication.activeModalWidget()) and has_focus(box):
                timer.stop()
                if isinstance(box, QInputDialog):
                    asked.append(box.labelText())
                    (box.setTextValue if isinstance(answer, str) else box.setDoubleValue)(answer)
                    box.accept()
                else:
                    asked.append(box.text())
                    buttons = [button for button in box.buttons() if button.text() == answer]
                    (buttons or box.buttons())[0].click()

        timer.timeout.connect(look)
        timer.start()
        yield asked
        timer.stop()
        assert asked

    def look(self, widget):
        self.settle()
        return array(surface(widget).grab().toImage())

    def picture(self):
        """The frame as the preview shows it."""
        view = self.window.preview.view
        self.qtbot.waitUntil(lambda: not view._settling.isActive())
        self.qtbot.waitUntil(lambda: bool(view.grabFramebuffer()) and not view.frames.busy)
        rect, ratio = view.frame_rect(), view.devicePixelRatioF()
        x, y, width, height = (round(value * ratio) for value in rect.getRect())
        return array(view.grabFramebuffer())[max(y, 0) : y + height, max(x, 0) : x + width]

    def at(self, row, time):
        """A place in the timeline. Row -1 is the ruler."""
        return self.tracks.axis.x(time), self.tracks.top_of(row + 1) - ROW * 0.35

    def seek(self, time):
        self.click(self.tracks, (self.tracks.axis.x(time), 13))

    def on_curve(self, time, level):
        return self.plot.pixel_of(time, self.plot.height_of(self.plot.active, level))

    def tile(self, title):
        grid = self.window.library.grid
        item = grid.findItems(title, Qt.MatchFlag.MatchExactly)[0]
        grid.scrollToItem(item)
        return grid.visualItemRect(item).center()
