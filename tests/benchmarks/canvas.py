"""A hit test and a step of a drag on the canvas, with 200 layers against 5.

Run: tests/run --benchmark canvas
"""

import os
import random
import statistics
import tempfile
import time

from PySide6.QtTest import QTest

from studio.document.layer import Generator, Layer, Text
from studio.document.project import Project
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from tests.ui.canvas import on_frame
from tests.ui.user import LEFT, NONE, User, point

TARGET = (0.3, 0.5)
STEPS = 25


def project_of(count):
    """A ground, and discs and words all over it. The one in the middle of the pile is dragged."""
    dice = random.Random(1)

    def content(number):
        at = TARGET
        while number != count // 2 and abs(at[0] - TARGET[0]) + abs(at[1] - TARGET[1]) < 0.15:
            at = dice.uniform(0.05, 0.95), dice.uniform(0.05, 0.95)
        if number % 4 == 3:
            return Text({"text": f"Word {number}", "size": 0.04, "anchor": at})
        return Generator("antialiased-circle", {"center": at, "radius": 0.04})

    contents = [Generator("color"), *map(content, range(1, count))]
    layers = (Layer(name=f"Layer {n}", duration=2.0, content=c) for n, c in enumerate(contents))
    return Project(layers=tuple(layers))


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began


def measure(count):
    window = Window(project_of(count))
    window.resize(1366, 740)
    window.show()
    QTest.qWaitForWindowExposed(window)
    user, overlay, frames = (
        User(window, None, None),
        window.preview.overlay,
        window.preview.view.frames,
    )
    frames.pace.record = lambda *_: None  # so that both are drawn at the size shown
    dice, drawn = random.Random(2), []
    frames.drawn.connect(lambda: drawn.append(True))

    def until_drawn():
        drawn.clear()
        window.preview.view.update()
        while not drawn:
            user.settle()

    def step(x, y):
        drawn.clear()
        user.hover(overlay, (x, y), LEFT)
        while not drawn:
            user.settle()

    QTest.qWait(500)
    until_drawn()
    window.library.stop()
    window.preview.view.filler.stop()
    places = [complex(*on_frame(user, dice.random(), dice.random())) for _ in range(60)]
    # The first round draws the coverage of each layer that it meets.
    first, hits = ([timed(overlay.stage.layer_at, place) for place in places] for _ in "ab")
    x, y = point(overlay, on_frame(user, *TARGET)).toTuple()
    steps, after = [], []
    for _ in range(3):
        QTest.mousePress(overlay, LEFT, NONE, point(overlay, (x + 5, y + 5)))
        steps += [timed(step, x + 9 + 3 * n, y + 5) for n in range(STEPS)]
        QTest.mouseRelease(overlay, LEFT, NONE, point(overlay, (x + 9, y + 5)))
        assert user.editor.layer.name == f"Layer {count // 2}"
        assert "position" in user.editor.layer.values
        user.editor.history.undo()
        until_drawn()
        after.append(timed(overlay.stage.layer_at, complex(*on_frame(user, 0.01, 0.01))))
    window.close()
    return {
        "hit test": statistics.mean(hits),
        "drag step, drawn": statistics.median(steps),
        "hit test, places met first": statistics.mean(first),
        "first hit test after an edit": statistics.median(after),
        "first step of a drag": statistics.median(steps[::STEPS]),
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        rounds = [(measure(5), measure(200)) for _ in range(2)]
    for name in rounds[0][0]:
        small, large = (min(pair[side][name] for pair in rounds) for side in (0, 1))
        print(f"{name:30} {small * 1000:6.2f} ms, {large * 1000:6.2f} ms: {large / small:.2f}x")


if __name__ == "__main__":
    main()
