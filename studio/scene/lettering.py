"""A text layer at an instant: its layout, its box, and where its letters have moved to."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np

from studio import library
from studio.foundation import matrices
from studio.foundation.geometry import Affine, Box, fractions_in, point_in
from studio.foundation.paths import FONTS
from studio.media.text.fonts import Font, open_font
from studio.media.text.layout import Layout, Setting, set_text
from studio.media.text.pieces import pieces_of
from studio.scene import bounds, letters
from studio.scene.resolved import Applied, Backing, Lettered

BORDERS = ("border", "border2")
_WEIGHTS = {"regular": "Inter-Regular.otf", "semibold": "Inter-SemiBold.otf"}
_BLUR_REACH = 5  # deviations. A letter is mixed from a sheet that is up to twice as blurred
_BOX_FADE = 0.35  # of the time of `letters`, at its start or its end


def font_of(values: Mapping[str, Any]) -> Font:
    if not values["font"]:
        return open_font(FONTS / _WEIGHTS[values["weight"]])
    return open_font(values["font"].path, int(values["face"]), round(values["font_weight"], 1))


def set_in_frame(values: Mapping[str, Any], frame: Box) -> tuple[Layout, Affine]:
    """The layout, and the matrix from its ems to the layer's own space."""
    size = values["size"]
    setting = Setting(
        align=values["align"],
        tracking=values["tracking"],
        leading=values["leading"],
        width=values["width"] / size or math.inf,
        height=values["height"] / size or math.inf if values["shrink"] else math.inf,
        wrap=values["wrap"],
        shrink=values["shrink"],
    )
    layout = set_text(values["text"], font_of(values), setting)
    size *= layout.scale
    return layout, Affine.scaling(size, size).shifted(*point_in(frame, values["anchor"]))


def border_outset(values: Mapping[str, Any]) -> float:
    """How far the borders reach past the letters."""
    edges = ((values[f"{one}_offset"], values[f"{one}_width"]) for one in BORDERS)
    return float(max([0, *(offset + width / 2 for offset, width in edges if width)]))


def lettered(applied: Applied, frame: Box, phases: Sequence[letters.Phase]) -> Lettered:
    layout, matrix = set_in_frame(applied.values, frame)
    ink, poses = layout.ink, None
    if phases and layout.glyphs:
        pieces = pieces_of(layout)
        slits = pieces.slits + np.array([-1, 1]) * border_outset(applied.values) / matrix.a
        each = (letters.posed(one, pieces.units[one.values["by"]], slits) for one in phases)
        poses = reduce(letters.both, each)
        blurred = matrices.grown(pieces.inks, _BLUR_REACH * poses.blurs)
        ink |= matrices.union(matrices.mapped(blurred, poses.matrices)[poses.opacities > 0])
    reach, _ = bounds.reach_of(applied.effect, applied.effect.reach or {}, applied.values)
    outset = border_outset(applied.values)
    if poses:  # borders grow with their letters
        growth = max(float(abs(matrices.determinants(poses.matrices)).max()), 1) ** 0.5
        reach, outset = reach * growth, outset * growth
    backing = _backing(applied, layout.box, matrix, frame, phases) if layout.glyphs else None
    bordered, reached = (ink.mapped(matrix).grown(by, by) for by in (outset, reach))
    return Lettered(applied, layout, matrix, bordered, reached, reach, backing, poses)


def _backing(
    text: Applied, lines: Box, matrix: Affine, frame: Box, phases: Sequence[letters.Phase]
) -> Backing | None:
    values = text.values
    if not values["box"]:
        return None
    box = lines.grown(values["box_across"], values["box_down"]).mapped(matrix)
    own = {
        "center": fractions_in(frame, box.middle),
        "width": box.width,
        "height": box.height,
        "corner": min(values["box_corner"] * matrix.a, box.width / 2, box.height / 2),
        "fill": values["box_color"],
        "dither": False,
    }
    effect, opacity = library.bundled("sdf-shape"), 1.0
    for phase in phases:
        share = min(
            max((1 - phase.fraction if phase.leaving else phase.fraction) / _BOX_FADE, 0), 1
        )
        opacity *= share * share * (3 - 2 * share)
    return Backing(Applied(text.id, effect, {**effect.defaults, **own}, {}, {}, {}), box, opacity)
