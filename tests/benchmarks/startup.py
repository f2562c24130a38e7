"""From starting the process to its first preview frame, against a bare window.

Run: tests/run --benchmark startup
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

STUDIO = """
import os
from studio import cli
from studio.ui.window import Window
Window._after_first_frame = lambda self: self.preview.view.frameSwapped.connect(lambda: os._exit(0))
cli.main([])
"""


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True)
    return time.perf_counter() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        rounds = [
            (seconds("-m", "tests.benchmarks.bare_window"), seconds("-c", STUDIO)) for _ in range(8)
        ][1:]
    bare, studio = map(statistics.median, zip(*rounds, strict=True))
    print(f"bare window {bare:.2f} s, studio {studio:.2f} s: {studio / bare:.2f}x")


if __name__ == "__main__":
    main()
