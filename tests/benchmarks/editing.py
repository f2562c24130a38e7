"""A step of a drag in a large project against one in a small project, rendering aside.

Run: tests/run --benchmark editing
"""

import math
import os
import statistics
import tempfile
import time

from PySide6.QtTest import QTest

from studio.animation.values import Key, Track
from studio.document.layer import Generator, Layer
from studio.document.project import Project
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from tests.ui.user import CTRL, LEFT, User, point, surface


def project_of(layers, keys):
    def layer(number):
        count = keys // layers
        track = tuple(
            Key(10 * i / (count - 1), 0.3 + 0.1 * math.sin(i * 0.7 + number)) for i in range(count)
        )
        return Layer(
            name=f"Disc {number}",
            duration=10.0,
            content=Generator("antialiased-circle", {"radius": Track(track)}),
        )

    return Project(duration=10.0, layers=tuple(map(layer, range(layers))))


def step_seconds(user, widget, start):
    """Each step is a mouse move, and all the painting that it causes."""
    x, y = point(widget, start).toTuple()
    spans = []
    QTest.mousePress(surface(widget), LEFT, CTRL, point(widget, (x, y)))
    user.settle()
    for step in range(60):
        began = time.perf_counter()
        user.hover(widget, (x + 5 + step, y), LEFT, CTRL)
        spans.append(time.perf_counter() - began)
    assert user.editor.project is not user.editor.committed or user.editor.time > 0
    QTest.mouseRelease(surface(widget), LEFT, CTRL, point(widget, (x, y)))
    user.editor.history.undo()
    user.editor.playback.seek(0)
    return statistics.median(spans)


def measure(layers, keys):
    window = Window(project_of(layers, keys))
    window.preview.view.hide()
    window.show()
    QTest.qWaitForWindowExposed(window)
    user = User(window, None, None)
    user.settle()
    channel = user.plot.active
    middle = len(channel.times) // 2
    result = {
        "key in the timeline": step_seconds(user, user.tracks, user.at(1, channel.times[middle])),
        "key in the curve editor": step_seconds(
            user, user.plot, user.on_curve(channel.times[middle], channel.levels[middle])
        ),
        "playhead": step_seconds(user, user.tracks, (user.tracks.axis.x(3), 18)),
    }
    window.close()
    return result


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        rounds = [(measure(5, 50), measure(50, 5000)) for _ in range(3)]
    for name in rounds[0][0]:
        small, large = (statistics.median(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:24} {small * 1000:5.2f} ms, {large * 1000:5.2f} ms: {large / small:.2f}x")


if __name__ == "__main__":
    main()
