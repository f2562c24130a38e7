"""Each effect's frame at 1080p, on stills and on a clip, as a multiple of `crossfade`'s.

It counts processor time, so that other work on the machine matters little.

Run: tests/run --benchmark effects [WxH [ROUNDS [EFFECT…]]]
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from studio import api, library
from studio.export.frames import render_frames
from studio.render.gl.headless import headless_renderer, shared_headless
from studio.render.plan.planner import plan_frame
from tests.benchmarks.footage import panning_clip
from tests.support import BRUSHES

TIMES = [0.2 * step + 0.1 for step in range(10)]


def still_seconds(project):
    """The mean over the opening animation, read-back included. Two frames warm the caches."""
    spans = []
    with headless_renderer() as renderer:
        for instant in (0.27, 0.07, *TIMES):
            start = time.process_time()
            renderer.pixels(plan_frame(project, instant, project.size), project.size)
            spans.append(time.process_time() - start)
    return statistics.mean(spans[2:])


def clip_seconds(project):
    """The mean over the clip's frames, with their decoding."""
    api.render(project, 0.9)
    start = time.process_time()
    count = sum(1 for _ in render_frames(project, TIMES))
    return (time.process_time() - start) / count


def on_clip(effect, clip):
    """A transition goes from the clip to a photo."""
    if effect.role == "filter":
        return api.load(effect.id, input=clip)
    return api.load(effect.id, from_=clip, to=BRUSHES)


def compared(seconds, base, project, turns):
    rounds = [(seconds(base), seconds(project)) for _ in range(turns)]
    ratio = statistics.median(ours / theirs for theirs, ours in rounds)
    return f"{min(ours for _, ours in rounds) * 1000:6.1f} ms  {ratio:4.1f}x"


def main():
    print(shared_headless().driver.name)
    size = tuple(map(int, sys.argv[1].split("x"))) if sys.argv[1:] else (1920, 1080)
    turns = int(sys.argv[2]) if sys.argv[2:] else 3
    with tempfile.TemporaryDirectory() as folder:
        clip = panning_clip(Path(folder, "clip.mp4"), size, fps=5)
        stills, filmed = (
            api.load("crossfade", size=size),
            on_clip(library.bundled("crossfade"), clip),
        )
        print(f"{'':22} {'Stills':>16}  {'Clip':>16}")
        for effect in map(library.bundled, sys.argv[3:] or library.effect_ids()):
            cells = [compared(still_seconds, stills, api.load(effect.id, size=size), turns)]
            if effect.inputs:
                cells.append(compared(clip_seconds, filmed, on_clip(effect, clip), turns))
            print(f"{effect.id:22} {'  '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
