"""A step of a drag in a large project against one in a small project, rendering aside. Then how long
the window stalls while thumbnails and waveforms are read, and how a reversed clip's time grows.

Run: tests/run --benchmark editing
"""

import math
import os
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PySide6.QtTest import QTest

from studio import api
from studio.animation.values import File, Key, Track
from studio.document.edits import applying
from studio.document.layer import Footage, Generator, Layer, Sound, Transition
from studio.document.project import Project
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from tests.benchmarks.footage import panning_clip
from tests.support import ffmpeg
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


def opened(project):
    window = Window(project)
    window.preview.view.hide()
    window.show()
    QTest.qWaitForWindowExposed(window)
    user = User(window, None, None)
    user.settle()
    return user


def measure(layers, keys):
    user = opened(project_of(layers, keys))
    user.window.docks["Curves"].raise_()
    user.settle()
    channel = user.plot.active
    middle = len(channel.times) // 2
    key = user.on_curve(channel.times[middle], channel.levels[middle])
    result = {"key in the curve editor": step_seconds(user, user.plot, key)}
    user.window.docks["Timeline"].raise_()
    user.settle()
    result |= {
        "key in the timeline": step_seconds(user, user.tracks, user.at(1, channel.times[middle])),
        "playhead": step_seconds(user, user.tracks, (user.tracks.axis.x(3), 18)),
    }
    user.window.close()
    return result


def scrub_while(user, going_on):
    """How long each step of the playhead takes, with the rest that the window then does."""
    spans = []
    while going_on(len(spans)):
        began = time.perf_counter()
        user.editor.playback.seek(len(spans) % 100 * user.project.duration / 100)
        user.settle()
        spans.append(time.perf_counter() - began)
        time.sleep(0.004)
    return spans


def measure_previews(folder, clip):
    """Twelve 1080p clips in a storyline, over ten minutes of music, none of it read before."""
    copies = [folder / f"{number}.mp4" for number in range(12)]
    for copy in copies:
        copy.write_bytes(clip.read_bytes())
    ffmpeg("-f", "lavfi", "-i", "anoisesrc=d=600", "-ac", "2", music := folder / "music.flac")
    slides = applying.slides([(copy, 50.0) for copy in copies], [Transition("crossfade")], 0.0)
    slowed = {"clip_speed": 0.04}  # so that each bar shows all of its short file
    slides = [replace(a, content=Footage({**a.content.values, **slowed})) for a in slides]
    sound = Layer(name="Music", duration=slides[-1].end, content=Sound({"file": File(music)}))
    user = opened(Project(duration=sound.duration, layers=(sound, *slides)))
    previews, began = user.tracks.previews, time.perf_counter()
    previews.start()
    reading = scrub_while(user, lambda _: previews.busy)
    print(f"thumbnails and waveforms took {time.perf_counter() - began:.2f} s to read")
    idle = scrub_while(user, lambda steps: steps < 200)
    for name, spans in (("while reading", reading), ("afterwards", idle)):
        usual, rare, longest = np.percentile(spans, [50, 99, 100]) * 1000
        print(f"a step {name:17} {usual:5.2f} ms, 99% in {rare:.1f} ms, longest {longest:.1f} ms")
    user.window.close()


def export_seconds(folder, clip, seconds, backwards):
    content = Footage({"file": File(clip), "clip_reverse": backwards})
    layer = Layer(name="Clip", duration=seconds, content=content)
    project = Project(size=(640, 360), fps=30, duration=seconds, layers=(layer,))
    began = time.process_time()
    api.export(project, folder / "out.mp4", quality="draft", overwrite=True)
    return time.process_time() - began


def measure_reversing(folder):
    """A clip with a single keyframe is the worst case."""
    options = "-pix_fmt", "yuv420p", "-preset", "ultrafast", "-g", "9999"
    clip = panning_clip(folder / "long.mp4", (640, 360), *options, seconds=12)
    export_seconds(folder, clip, 0.5, False)
    for seconds in (3.0, 12.0):
        ahead, back = (export_seconds(folder, clip, seconds, way) for way in (False, True))
        print(
            f"{seconds:2.0f} s of clip: {ahead:.2f} s of CPU, reversed {back:.2f} s: {back / ahead:.2f}x"
        )


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ["SMOOTHSTEP_DATA"], folder = name, Path(name)
        start_application()
        rounds = [(measure(5, 50), measure(50, 5000)) for _ in range(3)]
        for step in rounds[0][0]:
            small, large = (
                statistics.median(pair[side][step] for pair in rounds) for side in (0, 1)
            )
            print(f"{step:24} {small * 1000:5.2f} ms, {large * 1000:5.2f} ms: {large / small:.2f}x")
        measure_previews(folder, panning_clip(folder / "clip.mp4", (1920, 1080)))
        measure_reversing(folder)


if __name__ == "__main__":
    main()
