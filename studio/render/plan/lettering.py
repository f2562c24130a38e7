"""The passes of a text layer: its box, its letters at rest or moving, and their style."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from studio import library
from studio.foundation.geometry import Affine, Box
from studio.media.text import glyphs
from studio.render.plan import sprites
from studio.render.plan.copies import stacked
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.grids import BLEED
from studio.render.plan.images import Image, as_draw, resampled
from studio.render.plan.nodes import MOST, NOTHING, Draw, Node, upload
from studio.render.plan.passes import View
from studio.render.plan.text_borders import borders_at_rest, moving_borders
from studio.scene.lettering import BORDERS
from studio.scene.resolved import Lettered

_FARTHEST = 512  # pixels past the canvas from which letters throw a shadow or a glow into it
_SHADOW_TEXELS = 2.5  # in a deviation of its blur, on the grid where it is drawn
_MOVING_SHADOW_TEXELS = 1.5  # likewise, while it is drawn anew for each frame
_GLOW_TEXELS = 20  # in its radius
_MOST_KEPT = 2048  # texels a side, of a shadow or a glow that is drawn whole wherever it lies


def plan_text(text: Lettered, view: View, effects: EffectPlanner) -> Node:
    """The text over all of a view."""
    if (view.to_pixels @ text.matrix).rounded().is_flat or not text.layout.glyphs:
        return NOTHING
    draws = _box(text, view, effects)
    behind = _behind(text, view, effects)
    if behind and text.poses and _has_borders(text) and not draws:
        return _letters(text, view, effects, behind)  # one pass then reads all three
    if behind:
        draws.append(as_draw(Image(behind, view.rect), view.rect, 1.0, "normal", True))
    if not (draws or text.poses):
        return _letters(text, view, effects)
    return stacked([*draws, *_letter_draws(text, view, effects)], view)


def _pixels(box: Box, view: View) -> Box:
    return box.mapped(view.matrix).grown(BLEED, BLEED).outer_pixels(2)


def _box(text: Lettered, view: View, effects: EffectPlanner) -> list[Draw]:
    if not (backing := text.backing):
        return []
    rect = _pixels(backing.box, view) & view.rect
    if rect.is_empty:
        return []
    image = Image(effects.plan(backing.shape, {}, view._replace(rect=rect)), rect)
    # While letters move over it, it is drawn once and kept.
    return [as_draw(image, view.rect, backing.opacity, "normal", not text.poses)]


def _behind(text: Lettered, view: View, effects: EffectPlanner) -> Node | None:
    """The shadow and the glow.

    Soft ones are drawn on a coarse grid of the layer's own space, and then placed. So they are
    drawn once, however the layer moves, and on few pixels while its letters do.
    """
    values = text.applied.values
    if not (values["shadow"] or values["glow"]):
        return None
    applied = replace(text.applied, effect=library.bundled("text-behind"))
    density = _soft_density(values, bool(text.poses))
    # What is kept may as well be finer than the view, so long as one read does for a pixel.
    if density > abs(view.matrix.determinant) ** 0.5 * (1 if text.poses else 2):
        source = _with_room(text, view)
        return effects.plan(applied, {"source": _silhouette(text, source, effects)}, view, source)
    grid = Affine.scaling(density, density)
    own = View(grid, text.bounds.mapped(grid).grown(BLEED, BLEED).outer_pixels(16))
    if max(own.rect.size) > _MOST_KEPT:
        seen = view.seen.grown(text.reach, text.reach).mapped(grid).grown(BLEED, BLEED)
        own = own._replace(rect=own.rect & seen.outer_pixels(128))
    if own.rect.is_empty:
        return None
    node = effects.plan(applied, {"source": _silhouette(text, own, effects)}, own)
    return resampled(Image(node, own.rect), grid, view, spread=2)


def _soft_density(values: Mapping[str, Any], is_moving: bool) -> float:
    """The texels in a frame's height that show all the detail of the shadow and the glow."""
    if values["shadow"] and not values["shadow_blur"]:
        return math.inf
    texels = _MOVING_SHADOW_TEXELS if is_moving else _SHADOW_TEXELS
    for_shadow = texels / values["shadow_blur"] if values["shadow"] else 0
    for_glow = _GLOW_TEXELS / values["glow_radius"] if values["glow"] else 0
    return float(2 ** math.ceil(math.log2(max(for_shadow, for_glow))))


def _with_room(text: Lettered, view: View) -> View:
    """The view, with the letters beside it whose shadow or glow reaches in."""
    reach = Box.around((0, 0), text.reach, text.reach).mapped(view.matrix)
    room = min(max(reach.size) / 2, _FARTHEST)
    rect = view.rect.grown(room, room) & text.bounds.mapped(view.matrix)
    return view._replace(rect=rect.outer_pixels(2) | view.rect)


def _silhouette(text: Lettered, view: View, effects: EffectPlanner) -> Node:
    return stacked(_letter_draws(text, view, effects), view)


def _has_borders(text: Lettered) -> bool:
    return any(text.applied.values[f"{border}_width"] for border in BORDERS)


def _letter_draws(text: Lettered, view: View, effects: EffectPlanner) -> list[Draw]:
    """The letters and their borders, over no more of the view than they cover."""
    if text.poses and not _has_borders(text):
        tint = text.applied.values["color"]
        plain = sprites.moving_letters(text, view, False, tint)
        return plain + sprites.moving_letters(text, view, True, tint)
    rect = _pixels(text.ink, view) & view.rect
    if rect.is_empty:
        return []
    image = Image(_letters(text, view._replace(rect=rect), effects), rect)
    return [as_draw(image, view.rect, 1.0, "normal", True)]


def _letters(
    text: Lettered, view: View, effects: EffectPlanner, behind: Node | None = None
) -> Node:
    """The letters and their borders, over all of a view."""
    inputs = _moving_inputs(text, view) if text.poses else _inputs_at_rest(text, view)
    if inputs.keys() == {"glyphs"}:  # most text is so, and this is quicker to plan
        return sprites.tinted(inputs["glyphs"], view.rect.size, text.applied.values["color"])
    if behind:
        inputs["under"] = behind
    return effects.plan(text.applied, inputs, view, fused=["under"])


def _inputs_at_rest(text: Lettered, view: View) -> dict[str, Node]:
    def drawn(make: Callable[..., Any]) -> Node:
        node = upload(make, text.layout, (view.to_pixels @ text.matrix).rounded(), view.rect.size)
        node.files, node.notes = text.layout.files, text.layout.notes
        return node

    inputs = {"glyphs": drawn(glyphs.fine_coverage)}
    if text.layout.has_colours:
        inputs["emoji"] = drawn(glyphs.colours)
    if _has_borders(text):
        inputs["borders"] = borders_at_rest(text, view)
    return inputs


def _moving_inputs(text: Lettered, view: View) -> dict[str, Node]:
    """Those of moving letters that have borders. The letters are joined as their borders are."""
    borders, has_second = moving_borders(text, view), text.applied.values["border2_width"]
    plain = sprites.moving_letters(text, view, False, "#ffffff" if has_second else "#0000ff", MOST)
    draws = {"glyphs": plain, "borders": borders} if has_second else {"borders": borders + plain}
    if text.layout.has_colours:
        draws["emoji"] = sprites.moving_letters(text, view, True, "#ffffff")
    return {name: stacked(own, view) for name, own in draws.items()}
