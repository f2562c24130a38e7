"""For video, a clip whose colours alone are changed.

Every colour that it could hold is drawn once, and then its pixels are only looked up.
"""

from dataclasses import replace

from studio.animation.values import is_animated
from studio.document.project import Project
from studio.library.effect import Effect
from studio.media.base import USUAL_LAYOUT
from studio.render.plan.nodes import Pass, Upload, upload
from studio.render.plan.patches import Shot

_LEAST_PIXELS = 2 * 256**3  # in all of a layer's frames; fewer are drawn sooner than the table


def recoloured(shot: Shot, project: Project) -> Shot:
    """The shot as a clip's planes and a table of colours, if it can be, and otherwise as it is."""
    node = shot.node
    if not (isinstance(node, Pass) and node.variant.effect.pointwise and "source" in node.inputs):
        return shot
    source, variant = node.inputs["source"], node.variant
    is_in_place = not (variant.reframed or variant.clipped or variant.placed)
    planes = source.planes if isinstance(source, Upload) and source.use and is_in_place else None
    ground = planes(USUAL_LAYOUT) if planes else None
    if not (ground and _holds_for_long(variant.effect, project)):
        return shot
    from studio.media.clips.recolouring import SIDE, every_colour  # PyAV takes a while to import

    table = replace(node, inputs={**node.inputs, "source": upload(every_colour)}, size=(SIDE, SIDE))
    return Shot(table, table.size, "recoloured", grounds=[ground])


def _holds_for_long(effect: Effect, project: Project) -> bool:
    pixels_a_second = project.size[0] * project.size[1] * project.fps
    return all(
        layer.duration * pixels_a_second >= _LEAST_PIXELS
        and not any(map(is_animated, modifier.values.values()))
        for layer in project.tree.layers
        for modifier in layer.modifiers
        if modifier.effect == effect.id
    )
