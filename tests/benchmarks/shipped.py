"""What an exported Metal shader costs, beside the chapter's listing for the same effect.

Run: tests/run --benchmark shipped FOLDER, where FOLDER has the listings as .metal files.

Both are opened as users' Metal and drawn at 1080p by a host that, like SwiftUI, converts no colours.
The figures are CPU time a frame, and the floor is a shader that returns its colour. An effect that
does more than the listing by default is measured twice: with the values that do the listing's job,
and with its defaults.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from studio import api, library
from studio.foundation.geometry import Box
from studio.render.gl.assembly import assemble
from studio.render.gl.context import GlooContext
from studio.render.gl.programs import Programs, Target
from studio.render.gl.surfaces import Pool
from studio.render.gl.windowless import WindowlessContext
from studio.render.plan.planner import plan_frame

SIZE, ROUNDS = (1920, 1080), 9
FLOOR = "[[ stitchable ]] half4 same(float2 position, half4 color, float a) { return color * a; }"
LISTINGS_JOB = {
    "edge-detection": {"method": "derivatives", "line_width": 0},
    "smooth-gradient": {"blend_space": "srgb", "mirror": True},
    "transition-curves": {"grid": False, "dots": False},
}


def in_srgb(variant):
    source = assemble(variant)
    first, *rest = source.pieces
    return replace(source, pieces=(first, ("the host", "#define SS_IN_SRGB"), *rest))


def pass_of(path):
    """With values that put it part of the way, so that no shader can return at once."""
    project = api.load(path, size=SIZE)
    (effect,) = map(project.effect, project.shaders)
    numbers = [name for name, param in effect.params.items() if param.type == "float"]
    values = {name: 1 if name == "scale" else 0.02 for name in numbers}
    return plan_frame(api.load(path, size=SIZE, values=values), 0.5, SIZE)


def milliseconds(context, *paths):
    programs, pool = Programs(context), Pool(context.driver.largest_texture)
    view, frame = pool.take(SIZE, "rgba8"), pool.take(SIZE, "rgba8")
    view.texture.write(np.full((*SIZE[::-1], 4), 255, np.uint8))

    def timed(node):
        inputs = {source.key: view for source in node.sources}
        variant = node.variant._replace(watched=node.variant.effect.loops)
        start = time.process_time()
        programs.draw(node, inputs, Target(Box(0, 0, *SIZE), variant))
        context.read_pixels((1, 1), np.uint8)
        return 1000 * (time.process_time() - start)

    nodes = list(map(pass_of, paths))
    with frame.framebuffer, patch("studio.render.gl.programs.assemble", in_srgb):
        rounds = [list(map(timed, nodes)) for _ in range(ROUNDS)]
    return list(map(min, zip(*rounds, strict=True)))


def exported(name, values, folder):
    output = Path(tempfile.mkdtemp(dir=folder), name)
    api.code(api.load(name, values=values), "swiftui", output)
    (metal,) = output.glob("*.metal")
    return metal


def main():
    ids = {name.replace("-", ""): name for name in library.effect_ids()}
    with tempfile.TemporaryDirectory() as folder, WindowlessContext().current():
        context = GlooContext()
        context.activate()
        print(context.driver.name)
        (floor := Path(folder, "floor.metal")).write_text(FLOOR)
        for listing in sorted(Path(sys.argv[1]).glob("*.metal")):
            name = ids[listing.stem.lower()]
            tunings = {name: LISTINGS_JOB.get(name, {})}
            if name in LISTINGS_JOB:
                tunings["  with its defaults"] = {}
            exports = [exported(name, values, folder) for values in tunings.values()]
            least, theirs, *costs = milliseconds(context, floor, listing, *exports)
            for title, ours in zip(tunings, costs, strict=True):
                print(
                    f"{title:22} floor {least:5.1f}  listing {theirs:5.1f}  ours {ours:6.1f} ms"
                    f"  {ours / theirs:5.2f}x",
                    flush=True,
                )


if __name__ == "__main__":
    main()
