"""The window's frame and its live editor, each against its floor.

Run: tests/run --benchmark preview
"""

import os
import statistics
import tempfile
import time

from PySide6.QtCore import QEventLoop, QSize, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter
from vispy import gloo

from studio import api
from studio.foundation.geometry import Box
from studio.render.gl.context import GlooContext
from studio.render.gl.programs import Programs, Target
from studio.render.gl.surfaces import Pool
from studio.render.plan.planner import plan_frame
from studio.ui.panels.curves.plot import pg
from studio.ui.panels.preview.pace import Pace
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window

SIZE = (960, 540)


class Bare(QOpenGLWidget):
    """Draws the same shader straight to the screen."""

    def __init__(self, project):
        super().__init__()
        self.setFixedSize(*SIZE)
        self.project, self.time = project, 1.0

    def initializeGL(self):
        self.gl = GlooContext()
        self.node, self.programs = plan_frame(self.project, 1.0, SIZE), Programs(self.gl)
        self.textures = {one.key: Pool(4096).holding(one.load()) for one in self.node.sources}

    def paintGL(self):
        self.gl.activate(self.defaultFramebufferObject())
        self.node.uniforms["progress"] = self.time / 2
        target = Target(Box(0, 0, *SIZE), self.node.variant._replace(encode=8))
        self.programs.draw(self.node, self.textures, target)


def seconds_a_frame(widget, show):
    """From asking for a frame until it is on the screen, over the whole animation."""
    swapped, spans = [], []
    widget.frameSwapped.connect(lambda: swapped.append(1))
    for frame in range(1, 119):
        start, before = time.perf_counter(), len(swapped)
        show(frame)
        while len(swapped) == before:
            QApplication.processEvents()
        spans.append(time.perf_counter() - start)
    return statistics.mean(spans[3:])


def run_for(seconds):
    """Unlike QTest.qWait, it lets Python's other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def studio_window(project):
    window = Window(project)
    window.preview.view.setFixedSize(QSize(*SIZE) + QSize(36, 36))  # with its margins
    window.resize(1600, 960)
    window.reset_layout()
    window.show()
    run_for(2)  # until the library is filled, and the timeline has its thumbnails
    window.library.stop()
    return window


def frames(source):
    window = studio_window(api.load(source))
    ours = seconds_a_frame(window.preview.view, window.editor.playback.seek_frame)
    window.close()
    bare, holder = Bare(api.load(source)), QSplitter()
    holder.addWidget(bare)
    holder.addWidget(pg.plot([0, 0.1, 0.5, 0.9, 1]))
    holder.resize(1366, 540)
    holder.show()
    QTest.qWait(300)
    floor = seconds_a_frame(bare, lambda frame: setattr(bare, "time", frame / 60) or bare.update())
    holder.close()
    return ours, floor


def edits(source):
    """Each edit is new to the driver's cache. A first draw is part of compiling on Mesa."""
    window = studio_window(api.load(source))
    window.editor.playback.stop_at(1)
    window.show_shader()
    QTest.qWait(600)
    view, code, spans = window.preview.view, window.shader.code, []
    driver, draw = [], Programs.draw

    def timed(*arguments, **options):
        start = time.perf_counter()
        draw(*arguments, **options)
        gloo.finish()
        driver.append(time.perf_counter() - start)

    Programs.draw = timed
    for _ in range(6):
        code.moveCursor(QTextCursor.MoveOperation.End)
        code.find("return", code.document().FindFlag.FindBackward)
        code.insertPlainText(f"return {1 + time.time() % 1 / 1000} *")
        driver.clear()
        start = time.perf_counter()
        window.shader.session.apply()
        view.repaint()
        spans.append((time.perf_counter() - start, sum(driver)))
    Programs.draw = draw
    window.editor.history.setClean()
    window.close()
    return map(statistics.median, zip(*spans[1:], strict=True))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        Pace.size_in_motion = lambda self, full, fps: full  # compare like with like
        for source in ("circular-reveal", "page-curl", "crossfade"):
            ours, floor = map(
                statistics.median, zip(*(frames(source) for _ in range(3)), strict=True)
            )
            print(
                f"frame of {source:16} {1000 * ours:5.1f} ms, bare {1000 * floor:5.1f} ms: {ours / floor:.2f}x"
            )
        for source in ("circular-reveal", "radar-sweep"):
            whole, driver = edits(source)
            print(
                f"edit of {source:17} {1000 * whole:5.0f} ms, driver {1000 * driver:3.0f} ms: {whole / driver:.2f}x"
            )


if __name__ == "__main__":
    main()
