"""What an exported Metal shader costs, beside the chapter's listing for the same effect.

Run: tests/run --benchmark shipped FOLDER, where FOLDER has the listings as .metal files.

Both are opened as users' Metal and drawn at 1080p. The figures are CPU time a frame, and the floor
is a shader that returns its colour. An effect that does more than the listing by default is
measured twice: with the values that do the listing's job, and with its defaults.
"""

import sys
import tempfile
import time
from pathlib import Path

from studio import api, library
from studio.render.gl.headless import headless_renderer, shared_headless
from studio.render.plan.planner import plan_frame

SIZE, ROUNDS = (1920, 1080), 7
FLOOR = "[[ stitchable ]] half4 same(float2 position, half4 color, float a) { return color * a; }"
LISTINGS_JOB = {
    "edge-detection": {"method": "derivatives", "line_width": 0},
    "smooth-gradient": {"blend_space": "srgb", "mirror": True},
    "transition-curves": {"grid": False, "dots": False},
}


def moving(path):
    """A project for each round. They differ a little, so that none is drawn from a cache."""
    project = api.load(path, size=SIZE)
    (effect,) = map(project.effect, project.shaders)
    numbers = [name for name, param in effect.params.items() if param.type == "float"]
    return [
        api.load(
            path, size=SIZE, values={n: 1 if n == "scale" else 0.02 + turn / 1e4 for n in numbers}
        )
        for turn in range(ROUNDS)
    ]


def milliseconds(renderer, *paths):
    spans = []
    for projects in zip(*map(moving, paths), strict=True):
        spans.append([])
        for project in projects:
            renderer.pixels(plan_frame(api.load("band", size=SIZE), 0.5, SIZE), SIZE)
            start = time.process_time()
            renderer.pixels(plan_frame(project, 0.5, SIZE), SIZE)
            spans[-1].append(1000 * (time.process_time() - start))
    return list(map(min, zip(*spans, strict=True)))


def exported(name, values, folder):
    output = Path(tempfile.mkdtemp(dir=folder), name)
    api.code(api.load(name, values=values), "swiftui", output)
    (metal,) = output.glob("*.metal")
    return metal


def main():
    print(shared_headless().driver.name)
    ids = {name.replace("-", ""): name for name in library.effect_ids()}
    with tempfile.TemporaryDirectory() as folder, headless_renderer() as renderer:
        (floor := Path(folder, "floor.metal")).write_text(FLOOR)
        for listing in sorted(Path(sys.argv[1]).glob("*.metal")):
            name = ids[listing.stem.lower()]
            tunings = {name: LISTINGS_JOB.get(name, {})}
            if name in LISTINGS_JOB:
                tunings["  with its defaults"] = {}
            exports = [exported(name, values, folder) for values in tunings.values()]
            least, theirs, *costs = milliseconds(renderer, floor, listing, *exports)
            for title, ours in zip(tunings, costs, strict=True):
                print(
                    f"{title:22} floor {least:5.1f}  listing {theirs:5.1f}  ours {ours:6.1f} ms"
                    f"  {ours / theirs:5.2f}x",
                    flush=True,
                )


if __name__ == "__main__":
    main()
