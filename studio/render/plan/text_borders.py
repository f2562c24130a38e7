"""The borders of text, from the distance to its outline, as effects/layers/text.glsl reads them."""

import math
from collections.abc import Iterable

import numpy as np

from studio import library
from studio.animation.values import Constant
from studio.foundation import matrices
from studio.media.outlines.field import field_table, tolerance_for
from studio.media.outlines.letters import outline_of
from studio.media.text.pieces import pieces_of
from studio.media.text.shaping import Glyph
from studio.media.text.sheets import specimen_of
from studio.render.plan.copies import copied
from studio.render.plan.nodes import MOST, Draw, Node, Pass, upload
from studio.render.plan.passes import View, make_pass
from studio.render.plan.sprites import slit_values
from studio.scene.lettering import BORDERS, border_outset
from studio.scene.resolved import Lettered

_CLEARANCE = 0.2  # ems round a border, for its anti-aliasing while a letter is small
_SOFTNESS = math.sqrt(20)  # the width of a smoothstep that has the variance of a unit Gaussian


def _pass(text: Lettered, view: View, glyphs: Iterable[Glyph], **own: Constant) -> Pass:
    """Its positions are in ems."""
    outline = outline_of(glyphs, with_emoji=True)
    in_ems = view._replace(matrix=view.matrix @ text.matrix)
    tolerance = tolerance_for(outline, abs(in_ems.matrix.determinant) ** -0.5)
    lengths = (f"{border}_{length}" for border in BORDERS for length in ("width", "offset"))
    values = {name: text.applied.values[name] / text.matrix.a for name in lengths}
    inputs = {"outline": upload(field_table, outline, tolerance)}
    return make_pass(library.bundled("text-borders"), values | own, inputs, in_ems)


def borders_at_rest(text: Lettered, view: View) -> Node:
    return _pass(text, view, text.layout.glyphs)


def moving_borders(text: Lettered, view: View) -> list[Draw]:
    pieces, poses, values = pieces_of(text.layout), text.poses, text.applied.values
    assert poses
    outset = border_outset(values) / text.matrix.a
    # In powers of two, so that one table serves while a border's width changes.
    margin = 2.0 ** math.ceil(math.log2(_CLEARANCE + outset + _SOFTNESS / 2 * poses.widest_blur))
    glyphs, shifts = specimen_of(pieces, 2 * margin)
    moved = poses.matrices @ matrices.placings(-shifts)
    to_pixels = matrices.as_array(view.to_pixels @ text.matrix) @ moved
    pixels = np.maximum(np.abs(matrices.determinants(to_pixels)), 1e-9) ** -0.5
    reach = np.minimum(outset + _SOFTNESS / 2 * poses.blurs + 1.5 * pixels, margin)
    boxes = matrices.grown(pieces.inks + np.tile(shifts, 2), reach)
    own = slit_values(poses, moved)
    if poses.widest_blur:
        own["softness"] = _SOFTNESS * poses.blurs
    node = _pass(text, view, glyphs, masked="slit" in own, softness=float("softness" in own))
    return copied(node, to_pixels, boxes, poses.opacities, own, MOST)
