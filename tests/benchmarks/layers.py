"""Whether a layer costs by its area: many small moving layers over a photo, at 1080p.

Run: tests/run --benchmark layers [ROUNDS]
"""

import random
import statistics
import sys
import tempfile
import time

from studio import api
from studio.document.layer import Generator, Text
from studio.document.project import Project
from tests.benchmarks.processes import SMOOTHSTEP, measured
from tests.scene.layers import keyed, layer, photo


def crowd(count, content):
    dice = random.Random(count)

    def moving():
        path = keyed(*((dice.uniform(0.05, 0.95), dice.uniform(0.05, 0.95)) for _ in range(2)))
        return layer(content(dice), position=path)

    return Project(fps=30.0, layers=(photo(), *(moving() for _ in range(count))))


def star(_):
    return Generator("sdf-shape", {"shape": "star", "radius": 0.03, "corner": 0.0})


def title(dice):
    return Text({"text": f"Title {dice.randrange(1000)}", "size": 0.05})


def frame_seconds(project):
    start = time.perf_counter()
    return 1 / sum(1 for _ in api.frames(project)) * (time.perf_counter() - start)


def exported(project):
    with tempfile.TemporaryDirectory() as folder:
        api.save(project, f"{folder}/a.smooth")
        return measured(SMOOTHSTEP, "export", f"{folder}/a.smooth", "-o", f"{folder}/a.mp4")


def compare(what, unit, measure, few, many):
    rounds = [(measure(few), measure(many)) for _ in range(int(sys.argv[1]) if sys.argv[1:] else 3)]
    small, large = (statistics.median(column) for column in zip(*rounds, strict=True))
    ratio = statistics.median(second / first for first, second in rounds)
    print(f"{what:34} {small:7.2f} and {large:7.2f} {unit:3} {ratio:5.2f}x")


def main():
    stars, titles = (crowd(1, star), crowd(50, star)), (crowd(10, title), crowd(100, title))
    frame_seconds(stars[0])
    compare("1 and 50 stars, a frame", "ms", lambda p: 1000 * frame_seconds(p), *stars)
    compare("1 and 50 stars, to MP4", "s", lambda p: exported(p)[0], *stars)
    compare("10 and 100 titles, to MP4", "s", lambda p: exported(p)[0], *titles)
    compare("10 and 100 titles, peak memory", "MB", lambda p: exported(p)[1], *titles)


if __name__ == "__main__":
    main()
