"""The passes of a text layer: its box, its letters at rest or moving, and their style."""

from collections.abc import Callable

from studio.foundation.geometry import Box
from studio.media.text import glyphs
from studio.render.plan import sprites
from studio.render.plan.copies import stacked
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.grids import BLEED
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import MOST, NOTHING, Draw, Node, upload
from studio.render.plan.passes import View
from studio.render.plan.text_borders import borders_at_rest, moving_borders
from studio.scene.resolved import Lettered

_STYLES = ("border_width", "border2_width", "shadow", "glow")
_FARTHEST = 512  # pixels past the canvas from which letters throw a shadow or a glow into it


def plan_text(text: Lettered, view: View, effects: EffectPlanner) -> Node:
    """The text over all of a view."""
    if (view.to_pixels @ text.matrix).rounded().is_flat or not text.layout.glyphs:
        return NOTHING
    values = text.applied.values
    draws = _box(text, view, effects)
    is_plain = not any(values[name] for name in _STYLES)
    if text.poses and is_plain:
        draws += sprites.moving_letters(text, view, False, values["color"])
        draws += sprites.moving_letters(text, view, True, values["color"])
        return stacked(draws, view)
    if is_plain and not text.layout.has_colours:  # most text is, and this is quicker to plan
        node = sprites.tinted(_at_rest(text, view, False), view.rect.size, values["color"])
    else:
        node = _styled(text, view, effects)
    if not draws:
        return node
    draws.append(as_draw(Image(node, view.rect), view.rect, 1.0, "normal", True))
    return stacked(draws, view)


def _box(text: Lettered, view: View, effects: EffectPlanner) -> list[Draw]:
    if not (backing := text.backing):
        return []
    rect = backing.box.mapped(view.matrix).grown(BLEED, BLEED).outer_pixels(2) & view.rect
    if rect.is_empty:
        return []
    image = Image(effects.plan(backing.shape, {}, view._replace(rect=rect)), rect)
    # While letters move over it, it is drawn once and kept.
    return [as_draw(image, view.rect, backing.opacity, "normal", not text.poses)]


def _with_room(text: Lettered, view: View) -> View:
    """The view, with the letters beside it whose shadow or glow reaches in."""
    values = text.applied.values
    if not (values["shadow"] or values["glow"]):
        return view
    reach = Box.around((0, 0), text.reach, text.reach).mapped(view.matrix)
    room = min(max(reach.size) / 2, _FARTHEST)
    rect = view.rect.grown(room, room) & text.bounds.mapped(view.matrix)
    return view._replace(rect=rect.outer_pixels(2) | view.rect)


def _styled(text: Lettered, view: View, effects: EffectPlanner) -> Node:
    values, source = text.applied.values, _with_room(text, view)
    letters: Callable[[Lettered, View, bool], Node] = _moving if text.poses else _at_rest
    inputs = {"glyphs": letters(text, source, False)}
    if text.layout.has_colours:
        inputs["emoji"] = letters(text, source, True)
    if values["border_width"] or values["border2_width"]:
        inputs["borders"] = (
            stacked(moving_borders(text, source), source)
            if text.poses
            else borders_at_rest(text, source)
        )
    return effects.plan(text.applied, inputs, view, source)


def _at_rest(text: Lettered, view: View, is_colour: bool) -> Node:
    make = glyphs.colours if is_colour else glyphs.fine_coverage
    node = upload(make, text.layout, (view.to_pixels @ text.matrix).rounded(), view.rect.size)
    node.files, node.notes = text.layout.files, text.layout.notes
    return node


def _moving(text: Lettered, view: View, is_colour: bool) -> Node:
    blend = "normal" if is_colour else MOST  # as their borders are joined
    return stacked(sprites.moving_letters(text, view, is_colour, "#ffffff", blend), view)
