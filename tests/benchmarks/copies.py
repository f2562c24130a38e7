"""200 moving letters, and 200 moving copies of a shape, beside a crossfade and beside Skia.

Each is a 1080p frame over a photo, in processor time, with its planning and its read-back. Skia's
CPU rasteriser draws the same picture from matrices that are worked out for it beforehand.

Run: tests/run --benchmark copies [ROUNDS]
"""

import statistics
import sys
import time
from functools import partial

import numpy as np
import skia
from msgspec.structs import replace

from studio import api
from studio.document.layer import Generator, Repeater, Text, Transition
from studio.document.project import Project
from studio.foundation import matrices
from studio.foundation.geometry import frame_to_pixels
from studio.foundation.paths import FONTS
from studio.media.text.pieces import pieces_of
from studio.render.gl.headless import shared_headless
from studio.scene import evaluate
from tests.benchmarks.effects import TIMES, still_seconds
from tests.scene.layers import keyed, layer, photo

LINE = "Sphinx of black quartz judges my vow every night"  # 40 letters
RADIUS = 0.02
STYLES = {  # of the letters, which are then timed only beside the crossfade
    "With a shadow": {"shadow": 0.6},
    "With a border": {"border_width": 0.004},
    "With both and a glow": {"shadow": 0.6, "border_width": 0.004, "glow": 0.6},
}


def letters(**style):
    text = "\n".join([LINE] * 5)
    values = {"stagger": 0.1, "fade": 0.5, "slide": 0.5, "turn": 40.0, "start_scale": 0.6}
    moving = Transition("letters", values, duration=2.0, easing="linear")
    title = replace(layer(Text({"text": text, "size": 0.06, **style})), transition_in=moving)
    return Project(layers=(photo(), title))


def grid(**shape):
    values = {"radius": RADIUS, "corner": 0.0, "fill": "#ffffff", **shape}
    one = layer(
        Generator("sdf-shape", values),
        rotation=keyed(0.0, 170.0),
        scale=keyed((0.8, 0.8), (1.2, 1.2)),
        opacity=keyed(1.0, 0.6),
    )
    values = {"layout": "grid", "columns": 20.0, "rows": 10.0, "stagger": 0.002}
    repeater = Repeater(values | {"spacing": 0.085, "row_spacing": 0.09})
    return Project(layers=(photo(), replace(one, repeater=repeater)))


def skia_letters(project, instant):
    """Skia's own way with text: it draws each glyph through the canvas's matrix."""
    text = evaluate(project, instant).layers[1].content
    em = text.matrix.a * project.size[1]
    font = skia.Font(skia.Typeface.MakeFromFile(str(FONTS / "Inter-SemiBold.otf")), em)
    font.setSubpixel(True)
    font.setHinting(skia.FontHinting.kNone)
    to_pixels = matrices.as_array(frame_to_pixels(project.size) @ text.matrix) @ text.poses.matrices
    for glyphs, matrix, opacity in zip(
        pieces_of(text.layout).glyphs, to_pixels, text.poses.opacities, strict=True
    ):
        builder = skia.TextBlobBuilder()
        places = [skia.Point(em * one.x, em * one.y) for one in glyphs]
        builder.allocRunPos(font, [one.id for one in glyphs], places)
        yield matrix / (em, em, 1), opacity, "drawTextBlob", (builder.make(), 0, 0)


def skia_shapes(project, instant):
    copies = evaluate(project, instant).layers[1].content
    values, to_pixels = copies.applied.values, matrices.as_array(frame_to_pixels(project.size))
    if values["shape"] == "star":
        tips = RADIUS * np.tile((1, 0.5), 5) * np.exp(2j * np.pi * (np.arange(10) / 10 - 0.25))
        drawing = "drawPath", (skia.Path.Polygon([(tip.real, tip.imag) for tip in tips], True),)
    elif values["shape"] == "circle":
        drawing = "drawCircle", (0, 0, RADIUS)
    else:
        box = skia.Rect(-RADIUS, -RADIUS, RADIUS, RADIUS)
        drawing = "drawRoundRect", (box, values["corner"], values["corner"])
    for matrix, opacity in zip(to_pixels @ copies.matrices, copies.opacities, strict=True):
        yield matrix, opacity, *drawing


def ground_of(project):
    return api.render(replace(project, layers=project.layers[:1]), 0)


def skia_seconds(project, drawings, later, linear):
    """The mean time of a frame, and the last frame.

    It blends either sRGB values, straight in the array, or linear light in half floats as we do.
    """
    ground, spans = ground_of(project), []
    pixels = ground.copy()
    in_srgb = skia.ImageInfo.Make(*project.size, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType, skia.ColorSpace.MakeSRGB())  # fmt: skip
    canvas, drawn = skia.Canvas.MakeRasterDirect(in_srgb, pixels), pixels
    if linear:
        info = in_srgb.makeColorType(skia.kRGBA_F16_ColorType).makeColorSpace(skia.ColorSpace.MakeSRGBLinear())  # fmt: skip
        drawn = np.empty(ground.shape, np.float16)
        canvas = skia.Canvas.MakeRasterDirect(info, drawn)
        canvas.writePixels(in_srgb, ground)
        ground = drawn.copy()
    for instant in np.add(TIMES, later).tolist():
        calls = [
            (skia.Matrix(matrix), getattr(canvas, name), (*given, white(opacity)))
            for matrix, opacity, name, given in drawings(project, instant)
        ]
        assert len(calls) == 200
        start = time.process_time()
        drawn[:] = ground
        for matrix, draw, arguments in calls:
            canvas.setMatrix(matrix)
            draw(*arguments)
        if linear:
            canvas.readPixels(in_srgb, pixels)
        spans.append(time.process_time() - start)
    return statistics.mean(spans), pixels


def white(opacity):
    return skia.Paint(Color4f=skia.Color4f(1, 1, 1, opacity), AntiAlias=True)


def difference(project, theirs, instant):
    """The mean in levels, over the pixels that we paint."""
    ours = api.render(project, instant).astype(int)
    return np.abs(ours - theirs)[(ours != ground_of(project)).any(axis=2), :3].mean()


def main():
    print(shared_headless().driver.name)
    turns, crossfade = int(sys.argv[1]) if sys.argv[1:] else 3, api.load("crossfade")
    side = 2 * RADIUS
    jobs = {
        "200 letters": (letters(), skia_letters),
        "200 dots": (grid(shape="circle"), skia_shapes),
        "200 rounded squares": (grid(width=side, height=side, corner=side / 4), skia_shapes),
        "200 stars": (grid(shape="star"), skia_shapes),
    }
    print("The studio's time, and then each other's, with the studio's as a multiple of it.")
    print(f"{'':20} {'Studio':>9} {'Crossfade':>16} {'Skia, linear':>16} {'Skia, sRGB':>16}  Levels from ours")  # fmt: skip
    for name, (project, drawings) in jobs.items():
        rounds = []
        for turn in range(turns):  # each has new frames, or Skia would have their glyphs ready
            laters = turn / 100, turn / 100 + 0.005
            spans, pictures = zip(*map(partial(skia_seconds, project, drawings), laters, (True, False)), strict=True)  # fmt: skip
            rounds.append((still_seconds(project), still_seconds(crossfade), *spans))
        ours, *others = np.array(rounds).T * 1000
        cells = (f"{np.median(one):6.1f} ms {np.median(ours / one):5.2f}x" for one in others)
        linear, srgb = map(partial(difference, project), pictures, np.add(TIMES[-1], laters).tolist())  # fmt: skip
        print(f"{name:20} {np.median(ours):6.1f} ms {' '.join(cells)}  {linear:.1f} and {srgb:.1f}")
    for name, style in STYLES.items():
        rounds = [(still_seconds(letters(**style)), still_seconds(crossfade)) for _ in range(turns)]
        ours, other = np.array(rounds).T * 1000
        print(f"{name:20} {np.median(ours):6.1f} ms {np.median(other):6.1f} ms {np.median(ours / other):5.2f}x")  # fmt: skip


if __name__ == "__main__":
    main()
