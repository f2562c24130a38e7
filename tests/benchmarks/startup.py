"""From starting the process to its first preview frame, against a bare window.

Run: tests/run --benchmark startup
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDIO = """
import os
from studio import cli
from studio.ui.shell.window import Window
%s
cli.main([])
"""
FIRST_FRAME = """
Window._after_first_frame = lambda w: w.preview.view.frameSwapped.connect(lambda: os._exit(0))
"""
LIBRARY = """
from studio.ui.shell.documents import Documents
Documents.offer_recovery = lambda documents: (documents._window.library.stop(), os._exit(0))
"""


def seconds(data, *arguments):
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *arguments], check=True, env=os.environ | {"SMOOTHSTEP_DATA": data}
    )
    return time.perf_counter() - start


def add_shaders(folder):
    subprocess.run(
        ["npm", "pack", "gl-transitions@1.71.0"], cwd=folder, check=True, capture_output=True
    )
    archive = next(Path(folder).glob("*.tgz"))
    seconds(folder, "-m", "studio.cli", "add", archive)


def main():
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        add_shaders(full)
        runs = {
            "bare window": (empty, "-m", "tests.benchmarks.bare_window"),
            "first frame": (empty, "-c", STUDIO % FIRST_FRAME),
            "library filled": (empty, "-c", STUDIO % LIBRARY),
            "with 125 shaders added": (full, "-c", STUDIO % LIBRARY),
        }
        rounds = [[seconds(*run) for run in runs.values()] for _ in range(8)][1:]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    for name, span, floor in zip(runs, medians, [medians[0]] * 3 + [medians[2]], strict=True):
        print(f"{name:24} {span:.2f} s {span / floor:.2f}x")


if __name__ == "__main__":
    main()
