"""What feedback costs: in an export, and when seeking back in a minute that has been played.

Run: tests/run --benchmark feedback
"""

import json
import os
import random
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from studio import api
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window

FPS, SEEKS = 30, 40
TRAIL = """void mainImage(out vec4 color, vec2 at) {
    vec2 uv = at / iResolution.xy, dot = 0.5 + 0.35 * sin(iTime * vec2(1.3, 2.1));
    color = 0.97 * texture(iChannel0, 0.5 + 0.99 * (uv - 0.5));
    color += smoothstep(0.03, 0.02, distance(uv, dot)) * vec4(uv, 1, 1);
}"""
IMAGE = "void mainImage(out vec4 color, vec2 at) { color = texelFetch(iChannel0, ivec2(at), 0); }"


def write_shader(path):
    """A trail in a buffer of 32-bit floats, as Shadertoy exports it."""
    reads = [{"channel": 0, "type": "buffer", "id": "4dXGR8"}]
    passes = [
        {"type": "image", "code": IMAGE, "inputs": reads},
        {"type": "buffer", "name": "Buffer A", "code": TRAIL, "inputs": reads},
    ]
    path.write_text(json.dumps({"renderpass": passes}), "utf-8")
    return path


def exports(shader):
    print("Export to MP4 at 640×360")
    for frames in (10, 100, 200, 400):
        project = api.load(shader, size=(640, 360), fps=FPS, duration=frames / FPS)
        began = time.perf_counter()
        api.export(project, shader.with_name(f"{frames}.mp4"))
        seconds = time.perf_counter() - began
        if frames > 10:  # the first compiles the shader
            print(f"{frames:5} frames: {seconds:5.2f} s, {1000 * seconds / frames:5.1f} ms a frame")


def go_to(window, frame):
    """Returns the longest that the window took to answer on the way, in seconds."""
    view, loop, ticks = window.preview.view, QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if not view.frames.busy:
            loop.quit()

    window.editor.playback.seek(window.editor.project.frame_time(frame))
    view.repaint()
    timer = QTimer(interval=1)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    return max(later - earlier for earlier, later in pairwise(ticks))


def seeks(shader):
    window = Window(api.load(shader, size=(640, 360), fps=FPS, duration=60))
    window.resize(1366, 740)
    window.show()
    QTest.qWaitForWindowExposed(window)
    window.library.stop()
    window.editor.playback.pause()
    go_to(window, 0)
    memory, last = window.preview.view.spare_renderer().memory, 60 * FPS - 1
    began = time.perf_counter()
    longest = go_to(window, last)
    print(
        f"To the end of a minute at {FPS} fps, in the window: {time.perf_counter() - began:.1f} s,"
        f" answering at least every {1000 * longest:.0f} ms"
    )
    print(f"Checkpoints: {len(memory.checkpoints)}, {memory.checkpoints.weight >> 20} MB")
    steps = []
    for frame in sorted(random.Random(1).sample(range(last), SEEKS), reverse=True):
        before = memory.steps_taken
        go_to(window, frame)
        steps.append(memory.steps_taken - before)
    print(
        f"{SEEKS} seeks back: {sum(steps) / SEEKS:.0f} steps on average, and {max(steps)} at most"
    )
    window.editor.history.setClean()
    window.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"SMOOTHSTEP_DATA": folder, "SMOOTHSTEP_CACHE": folder}
        start_application()
        shader = write_shader(Path(folder, "trail.json"))
        exports(shader)
        seeks(shader)


if __name__ == "__main__":
    main()
