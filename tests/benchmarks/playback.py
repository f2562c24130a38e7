"""Playing six layers in a 960×540 preview, and scrubbing a 4K clip, with all docks open.

Run: tests/run --benchmark playback
"""

import os
import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from studio.document.edits.applying import picture_layer
from studio.document.layer import Generator, Modifier, Text, Transition
from studio.document.project import Project
from studio.ui.panels.preview import filler
from studio.ui.shell.application import start_application
from tests.benchmarks.footage import panning_clip
from tests.benchmarks.preview import run_for, studio_window
from tests.scene.layers import keyed, layer, photo

_UNDER_WAY = 0.4  # seconds, in which the first shaders are compiled


def six_layers(clip):
    def title(words, y):
        text = layer(Text({"text": words, "size": 0.08}), position=keyed((0.3, y), (0.35, y)))
        return replace(text, transition_in=Transition("crossfade", duration=0.5))

    star = {"shape": "star", "background": "#00000000"}
    glow = Modifier("layer-style", {"glow": 1.0})
    layers = (
        picture_layer(clip, 2.0),
        photo("brushes.jpg", scale=(0.4, 0.4), position=keyed((0.6, 0.3), (0.75, 0.35))),
        title("High passes", 0.72),
        title("A walk in June", 0.84),
        layer(
            Generator("sdf-shape", star),
            scale=(0.4, 0.4),
            position=(0.8, 0.75),
            rotation=keyed(0.0, 90.0),
        ),
        photo("logo.png", glow, fit="contain", scale=(0.3, 0.3), position=(0.15, 0.2)),
    )
    return Project(fps=30.0, duration=2.0, layers=layers)


def playing(project):
    """Of a first play, with nothing cached: the new frames a second once it is under way, their
    usual width, and the wait for the first."""
    filler.IDLE_MS = 10**6
    window, shown = studio_window(project), {}
    frames, playback = window.preview.view.frames, window.editor.playback
    while frames.busy:
        run_for(0.02)
    frames.drawn.connect(
        lambda: shown.setdefault(frames._shown, (time.perf_counter(), frames._picture.shape[1]))
    )
    start = time.perf_counter()
    playback.play()
    run_for(min(project.duration - 0.1, 3))  # short of the loop's end
    end = time.perf_counter()
    window.close()
    times, widths = zip(*shown.values(), strict=True)
    rate = sum(at > start + _UNDER_WAY for at in times) / (end - start - _UNDER_WAY)
    return rate, statistics.median_low(widths), times[0] - start


def scrubbing(project):
    """Jumps at random, 30 times a second. Gives the window's longest wait, and frames shown."""
    window, dice, beats, shown = studio_window(project), random.Random(1), [], []
    window.preview.view.frames.drawn.connect(lambda: shown.append(1))
    pulse, hand = QTimer(interval=1), QTimer(interval=33)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    hand.timeout.connect(lambda: window.editor.playback.seek(dice.uniform(0, project.duration)))
    pulse.start()
    hand.start()
    run_for(3)
    hand.stop()
    pulse.stop()
    window.close()
    return max(b - a for a, b in pairwise(beats)), len(shown) / 3


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        project = six_layers(panning_clip(Path(folder, "hd.mp4"), (1920, 1080)))
        rate, width, wait = sorted(playing(project) for _ in range(3))[1]
        print(
            f"six layers: {rate:.1f} frames a second, {width} pixels wide, after {1000 * wait:.0f} ms"
        )
        clip = picture_layer(panning_clip(Path(folder, "4k.mp4"), (3840, 2160)), 2.0)
        wait, rate = scrubbing(Project(size=(3840, 2160), fps=30.0, layers=(clip,)))
        print(f"scrubbing 4K: longest wait {1000 * wait:.0f} ms, {rate:.0f} frames a second")


if __name__ == "__main__":
    main()
