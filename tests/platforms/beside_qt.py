"""A caller with a Qt application of its own, made `before` or `after` the first frame."""

import sys
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QApplication

from studio import api

COLOURS = {"#ff0000": (255, 0, 0), "#00ff00": (0, 255, 0), "#0000ff": (0, 0, 255)}
COLOUR_BUFFER = 0x4000


def check(colour):
    frame = api.render(api.load("antialiased-circle", size=(32, 32), background=colour))
    assert tuple(frame[0, 0, :3]) == COLOURS[colour], frame[0, 0]


def check_on_threads():
    """The threads have ended by the time this returns, the first to draw among them."""
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(check, [*COLOURS] * 2))


class Own(QOpenGLWidget):
    def paintGL(self):
        gl = self.context().functions()
        gl.glClearColor(1, 1, 0, 1)
        check("#0000ff")
        gl.glClear(COLOUR_BUFFER)  # its own context is current again, as it was left


if sys.argv[1] == "after":
    check_on_threads()
    assert QApplication.instance() is None
application = QApplication([])
sys.excepthook = lambda *error: (sys.__excepthook__(*error), sys.exit(1))
widget = Own()
for _ in range(2):
    assert widget.grabFramebuffer().pixelColor(1, 1).name() == "#ffff00"
    check_on_threads()
    check("#ff0000")
