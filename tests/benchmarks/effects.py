"""Each effect's frame, at 1080p by default, as a multiple of `crossfade`.

Run: tests/run --benchmark effects [WxH [ROUNDS]]
"""

import statistics
import sys
import time

from studio import api, library
from studio.render.gl.headless import headless_renderer, shared_headless
from studio.render.plan.planner import plan_frame


def frame_seconds(renderer, project):
    """The mean over the opening animation, read-back included. Two frames warm the caches."""
    spans = []
    for step in range(-2, 10):
        start = time.perf_counter()
        renderer.pixels(plan_frame(project, abs(0.2 * step + 0.13), project.size), project.size)
        spans.append(time.perf_counter() - start)
    return statistics.mean(spans[2:])


def main():
    print(shared_headless().driver.name)
    size = tuple(map(int, sys.argv[1].split("x"))) if sys.argv[1:] else (1920, 1080)
    crossfade, turns = api.load("crossfade", size=size), int(sys.argv[2]) if sys.argv[2:] else 3
    with headless_renderer() as renderer:
        for name in [effect.id for effect in library.all_effects()]:
            project = api.load(name, size=size)
            rounds = [
                [frame_seconds(renderer, p) for p in (crossfade, project)] for _ in range(turns)
            ]
            ratio = statistics.median(ours / base for base, ours in rounds)
            print(f"{name:22} {min(ours for _, ours in rounds) * 1000:6.1f} ms  {ratio:4.1f}x")


if __name__ == "__main__":
    main()
