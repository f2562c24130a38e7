"""200 moving letters, and 200 moving copies of a shape, beside a crossfade and beside Skia.

Each is a 1080p frame over a photo, in processor time, with its planning and its read-back. Skia's
CPU rasteriser draws the same picture from matrices that are worked out for it beforehand.

Run: tests/run --benchmark copies [ROUNDS]
"""

import statistics
import sys
import time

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


def letters():
    text = "\n".join([LINE] * 5)
    values = {"stagger": 0.1, "fade": 0.5, "slide": 0.5, "turn": 40.0, "start_scale": 0.6}
    moving = Transition("letters", values, duration=2.0, easing="linear")
    title = replace(layer(Text({"text": text, "size": 0.06})), transition_in=moving)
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


def skia_seconds(project, drawings, later):
    """The mean time of a frame, and the last frame. It draws straight into the array."""
    ground = api.render(replace(project, layers=project.layers[:1]), 0)
    pixels, spans = np.empty_like(ground), []
    surface = skia.Surface(pixels, skia.kRGBA_8888_ColorType, skia.kPremul_AlphaType)
    canvas = surface.getCanvas()
    for instant in np.add(TIMES, later).tolist():
        calls = [
            (skia.Matrix(matrix), getattr(canvas, name), (*given, skia.Paint(Color4f=(1, 1, 1, opacity), AntiAlias=True)))
            for matrix, opacity, name, given in drawings(project, instant)
        ]  # fmt: skip
        assert len(calls) == 200
        start = time.process_time()
        pixels[:] = ground
        for matrix, draw, arguments in calls:
            canvas.setMatrix(matrix)
            draw(*arguments)
        spans.append(time.process_time() - start)
    return statistics.mean(spans), pixels


def overlap(project, theirs):
    """Of the pixels that either of the two has clearly painted, the share that both have."""
    ground = api.render(replace(project, layers=project.layers[:1]), 0).astype(int)
    first, second = ((one - ground)[..., :3].sum(axis=2) for one in (api.render(project, TIMES[-1]), theirs))  # fmt: skip
    either = (first > 60) | (second > 60)
    return ((first > 0) & (second > 0))[either].mean()


def main():
    print(shared_headless().driver.name)
    turns, crossfade = int(sys.argv[1]) if sys.argv[1:] else 5, api.load("crossfade")
    side = 2 * RADIUS
    jobs = {
        "200 letters": (letters(), skia_letters),
        "200 dots": (grid(shape="circle"), skia_shapes),
        "200 rounded squares": (grid(width=side, height=side, corner=side / 4), skia_shapes),
        "200 stars": (grid(shape="star"), skia_shapes),
    }
    print(f"{'':20} {'Studio':>9} {'Crossfade':>16} {'Skia':>16}  Overlap")
    for name, (project, drawings) in jobs.items():
        rounds = []
        for turn in reversed(range(turns)):  # new frames, or Skia would have their glyphs ready
            theirs, picture = skia_seconds(project, drawings, turn / 60)
            rounds.append((still_seconds(project), still_seconds(crossfade), theirs))
        ours, *others = np.array(rounds).T * 1000
        cells = (f"{np.median(one):6.1f} ms {np.median(ours / one):5.2f}x" for one in others)
        print(
            f"{name:20} {np.median(ours):6.1f} ms {' '.join(cells)}  {overlap(project, picture):6.1%}"
        )


if __name__ == "__main__":
    main()
