"""Whole jobs at 360p and 4K, through the API, the command line and the window.

Run: tests/run --benchmark jobs
The inputs are made here, and are unlike the sample photos that the rest is tuned on.
"""

import os
import tempfile
import time
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.document import edits, presets
from studio.document.edits import applying, footage
from studio.document.project import Project
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from tests.benchmarks.processes import SMOOTHSTEP, measured
from tests.support import ffmpeg

SIZES = {"360p": ((640, 360), 60), "4K": ((3840, 2160), 12)}  # and how many frames are timed
FORMATS = ["%04d.png", "a.mp4", "a.webm", "a.mov", "a.gif", "a.apng", "a.webp"]


def slide_show(photos):
    show = footage.add_pictures(Project(), [(photo, 0) for photo in photos])
    wipe = presets.as_preset(library.bundled("clock-wipe"))
    for layer in show.layers[1:]:
        show = applying.apply(show, wipe, layer.id)[0]
    return show


def stack(photo, count):
    project = footage.add_pictures(Project(), [(photo, 0)])
    names = ["antialiased-circle", "sdf-shape", "glowing-edge", "distance-field-shape"]
    for index in range(count - 1):
        project, use = applying.apply(project, presets.as_preset(library.bundled(names[index % 4])))
        project = edits.put(
            project, edits.Address(use, "center"), (index * 0.37 % 1, index * 0.61 % 1)
        )
    return project


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def playing_rate(project):
    """New frames a second in the first three seconds of playback."""
    window, shown = Window(project), []
    window.ready.connect(window.library.stop)
    window.ready.connect(window.editor.playback.play)
    window.preview.view.frameSwapped.connect(
        lambda: shown.append(window.preview.view.frames._shown or window.editor.time)
    )
    window.show()
    while not window.editor.playback.speed:
        QApplication.processEvents()
    end = time.perf_counter() + 3
    while time.perf_counter() < end:
        QApplication.processEvents()
        time.sleep(0.0005)
    window.close()
    return len(list(groupby(shown))) / 3


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        ffmpeg(
            "-f",
            "lavfi",
            "-i",
            "testsrc2=s=4000x3000:r=1,noise=alls=12",
            "-frames:v",
            "30",
            "-q:v",
            "4",
            "%d.jpg",
        )
        photos = [Path(f"{number}.jpg").absolute() for number in range(1, 31)]
        print(
            "| Job | Size | API, ms a frame | CLI to MP4, ms a frame | Window, frames a second |\n|---|---|---|---|---|"
        )
        for name, (size, count) in SIZES.items():
            for clip, source in (("a.mp4", "testsrc2"), ("b.mp4", "smptehdbars")):
                ffmpeg(
                    "-f",
                    "lavfi",
                    "-i",
                    f"{source}=s={size[0]}x{size[1]}:r=30:d=2",
                    "-preset",
                    "ultrafast",
                    clip,
                )
            projects = {
                "Clip to clip": api.load("smooth-mask", from_="a.mp4", to="b.mp4"),
                "30 photos": slide_show(photos),
                "2 layers": stack(photos[0], 2),
                "20 layers": stack(photos[0], 20),
            }
            for title, project in projects.items():
                project = replace(project, size=size, fps=30.0)
                api.save(project, "job.smooth")
                first = 70 if title == "30 photos" else 0  # within a transition
                span = f"{first}:{first + count - 1}"
                times = [project.frame_time(index) for index in range(first, first + count)]
                library_call = timed(
                    lambda p=project, t=times: [0 for _ in api.output._frames(p, t, 8, 1, 0)]
                )
                command, _ = measured(
                    SMOOTHSTEP,
                    "export",
                    "job.smooth",
                    "--frames",
                    span,
                    "-o",
                    "job.mp4",
                    "--overwrite",
                )
                print(
                    f"| {title} | {name} | {1000 * library_call / count:.0f} | {1000 * command / count:.0f} | {playing_rate(project):.0f} |",
                    flush=True,
                )
        print(
            "\n| Format | "
            + " | ".join(f"{name}, ms a frame" for name in SIZES)
            + " |\n|---|---|---|"
        )
        for output in FORMATS:
            projects = [
                (api.load("page-curl", from_=photos[0], to=photos[9], size=s, fps=n / 2), n)
                for s, n in SIZES.values()
            ]
            spans = [
                timed(lambda p=p, o=output: api.export(p, f"out/{o}", overwrite=True)) / n
                for p, n in projects
            ]
            print(
                f"| {output} | " + " | ".join(f"{1000 * span:.0f}" for span in spans) + " |",
                flush=True,
            )
        for layers in (50, 500):
            project = stack(photos[0], layers)
            saving = min(timed(lambda p=project: api.save(p, "a.smooth")) for _ in range(5))
            opening = min(timed(lambda: api.load("a.smooth")) for _ in range(5))
            print(f"{layers} layers: save {1000 * saving:.0f} ms, open {1000 * opening:.0f} ms")


if __name__ == "__main__":
    main()
