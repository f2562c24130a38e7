"""Seeded random use of a window, by mouse and keyboard."""

import random

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QDialog,
    QLineEdit,
    QMenu,
    QToolButton,
)

from studio import library
from studio.document import presets
from studio.foundation.paths import SAMPLES
from studio.ui.actions import clipboard
from tests.sounds import beeps, make_sound
from tests.ui.user import ALT, CTRL, LEFT, NONE, SHIFT

# These end the run, or reach outside the window.
_LEFT_OUT = {"quit", "own-folder", "export", "code", "check", "reset-layout"}
_CANVAS_KEYS = ["Left", "Shift+Down", "Return", "Esc", "Ctrl+A", "Space", "X", "Backspace"]
_SLIDES = [SAMPLES / name for name in ("brushes.jpg", "blobs.png", "mountains.jpg")]
_TYPED = ["0", "1", "-5", "0.37", "12", "", "abc", "#ff8800", "spring(0.4,0.5)", "steps(3)"]


class Monkey:
    def __init__(self, user, dice):
        self.user, self.window = user, user.window
        self._seeds, self.dice, self._answers = dice, random.Random(), random.Random()
        self._actions = [a for name, a in self.window.commands.items() if name not in _LEFT_OUT]
        self._music = make_sound("music.wav", beeps(np.arange(8) / 2, 4))
        self._seconds = 0.0
        user.editor.playback.clock = lambda: self._seconds
        self._answerer = QTimer(self.window, interval=1, timeout=self._answer)

    def _answer(self):
        """Whatever pops up is used at random, or dismissed."""
        popup, box = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        if isinstance(popup, QMenu) and popup.actions() and self._answers.random() < 0.8:
            action = self._answers.choice(popup.actions())
            if action.menu() and action.isEnabled():
                action.menu().popup(popup.pos())
            else:
                popup.close()
                QTimer.singleShot(0, self.window, action.trigger)
        elif popup:
            popup.close()
        elif box:
            box.reject()

    def _spot(self):
        """Mostly in the panels where there is most to get wrong."""
        window, dice = self.window, self.dice
        panel = dice.choice(
            [window.timeline, window.curves, window.parameters] * 3
            + [window.preview, window.preview, window.library]
        )
        place = QPoint(dice.randrange(panel.width()), dice.randrange(panel.height()))
        widget = panel.childAt(place) or panel
        place = widget.mapFrom(panel, place)
        if (
            isinstance(widget.parent(), QAbstractScrollArea)
            and widget is widget.parent().viewport()
        ):
            widget = widget.parent()
        return widget, place

    def _act(self):
        user, dice = self.user, self.dice
        widget, place = self._spot()
        held, kind = dice.choice([NONE] * 5 + [SHIFT, CTRL, ALT]), dice.random()
        # What is picked from a menu may delete its button, so that is never dragged.
        has_menu = isinstance(widget, QToolButton) and widget.menu()
        entry = isinstance(widget, QLineEdit | QAbstractSpinBox)
        if kind < 0.25 or not widget.isVisible():
            action = dice.choice(self._actions)
            action.trigger() if action.isEnabled() else None
        elif kind < 0.3:
            effect = presets.as_preset(dice.choice(library.all_effects()))
            what = dice.choice(
                [clipboard.preset_mime(effect)] * 4
                + [[SAMPLES / "logo.png"], [self._music], _SLIDES]
            )
            user.drop(dice.choice([user.tracks, self.window.preview.overlay]), what)
        elif entry and widget.isEnabled():
            user.type(widget, dice.choice(_TYPED))
        elif widget is self.window.preview.overlay and kind < 0.36:
            user.double_click(widget, place)  # which may start typing or cropping
            user.press(*dice.sample(_CANVAS_KEYS, 3))
        elif kind < 0.6 or has_menu:
            target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            QTest.mouseClick(target, LEFT, held, place)
        elif kind < 0.85:
            end = place + QPoint(dice.randint(-200, 200), dice.randint(-60, 60))
            user.drag(widget, place, end, held=held)
        elif kind < 0.92:
            user.wheel(widget, place, dice.choice([-240, 120]), held)
        else:
            user.double_click(widget, place)

    def _finish(self):
        """Nothing of an action is left for the next, so that a run hardly depends on the clock."""
        self.user.settle()
        while QApplication.activePopupWidget() or QApplication.activeModalWidget():
            self._answer()
            self.user.settle()

    def run(self, count):
        self._answerer.start()
        for _ in range(count):
            self._seconds += 0.13
            if self.user.editor.playback.speed:
                self.user.editor.playback.tick()
            self.user.settle()
            for dice in (self.dice, self._answers):  # so that one action cannot shift the rest
                dice.seed(self._seeds.random())
            self._act()
            self._finish()
            for dialog in self.window.findChildren(QDialog):
                dialog.reject() if dialog.isVisible() else None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if max(self.user.project.size) > 2000 or len(self.user.project.layers) > 8:
                self.user.editor.history.undo()
        self._answerer.stop()


class Coder(Monkey):
    """Keeps to the shader editor, and to a lesson if one is open."""

    SNIPPETS = ("smoo", "p.", "(", ", ", ");", "}", "0.5", " * vec3(1.0, 0.5, 0.0)", "/*", "noise")
    KEYS = ("Return", "Tab", "Down", "Shift+Up", "Backspace", "Esc", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")

    def _act(self):
        user, dice, kind = self.user, self.dice, self.dice.random()
        panel, lesson = self.window.shader, self.window.lessons.panel
        code = panel.code
        self.window.show_shader()
        code.setTextCursor(code.cursor_over(dice.randrange(len(code.source) + 1)))
        user.settle()
        if kind < 0.15:
            QTest.keyClicks(code, dice.choice(self.SNIPPETS))
            user.press(dice.choice(self.KEYS))
        elif kind < 0.3:
            user.press(dice.choice(self.KEYS))
        elif kind < 0.6:
            user.press(dice.choice(code.commands).keys.split()[0])
        elif kind < 0.7:
            place = code.cursorRect().center()
            user.drag(code, place, place + QPoint(dice.randint(-40, 40), 0), held=CTRL)
        else:
            buttons = dice.choice([panel, lesson or panel]).findChildren(QAbstractButton)
            shown = [one for one in buttons if one.isVisible() and one is not panel.keep]
            user.click(dice.choice(shown)) if shown else None
