"""How time grows with the number of clips that show at once, and with their length.

Run: tests/run --benchmark clips
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from studio import api
from studio.document.edits.applying import picture_layer
from studio.document.project import Project
from tests.support import ffmpeg

SIZE = (320, 180)


def seconds(source, count, length):
    """Each layer has a file of its own, and is faint enough for all below it to show."""
    paths = [Path(shutil.copy(source, source.with_stem(str(n)))) for n in range(count)]
    layers = (replace(picture_layer(p, length), values={"opacity": 0.5}) for p in paths)
    project = Project(size=SIZE, fps=25, duration=length, loop=True, layers=tuple(layers))
    start = time.perf_counter()
    for _ in api.frames(project):
        pass
    return time.perf_counter() - start


def main():
    cases = [(6, 4.0), (12, 4.0), (12, 8.0)]
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("mp4", "gif"):
            source = Path(folder, f"source.{suffix}")
            layout = ["-pix_fmt", "yuv420p"] if suffix == "mp4" else []
            ffmpeg("-f", "lavfi", "-i", "testsrc2=s=320x180:r=25:d=8", *layout, source)
            rounds = [[seconds(source, *case) for case in cases] for _ in range(5)]
            few, many, long = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"{suffix}: 6 clips {few:.2f} s; 12 clips {many:.2f} s, {many / few:.2f}x; twice as long {long:.2f} s, {long / many:.2f}x"
            )


if __name__ == "__main__":
    main()
