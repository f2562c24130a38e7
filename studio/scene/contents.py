"""The footage and the groups of a scene: what each shows, and how far it reaches."""

from typing import Any

from studio.document.clip_time import frame_position
from studio.document.layer import (
    Layer,
)
from studio.document.project import Project
from studio.foundation.geometry import (
    NOWHERE,
    Affine,
    Box,
    Size,
    frame_box,
    frame_to_pixels,
)
from studio.media.fitting import fitted_box
from studio.media.opening import open_media
from studio.scene.bounds import SOFT, SOLID
from studio.scene.resolved import (
    Adjusting,
    Content,
    Extent,
    Filmed,
    Frame,
    Grouped,
    Resolved,
    is_opaque,
)

Found = tuple[Content | None, Box, Extent]  # content, the box that hugs it, and its extent
_NO_EXTENT = Extent(NOWHERE, SOFT, NOWHERE)


def footage(project: Project, layer: Layer, time: float, played: float, size: Size) -> Found:
    """`time` is that of its values, and `played` that of its clip, both in the layer's own time."""
    whole = frame_box(size)
    values: Any = project.values_at(layer.content, max(time, 0.0))
    if not values["file"]:
        return None, whole, _NO_EXTENT
    clip = open_media(values["file"].path)
    position = frame_position(project, layer, played, time)
    frame = Frame(*clip.frame_at(position, values["sequence_fps"] or project.fps))
    in_pixels = fitted_box(frame.media.size, size, values["fit"])
    box = in_pixels.mapped(frame_to_pixels(size).inverse())
    solid = box.width > whole.width - 1e-9, box.height > whole.height - 1e-9
    if layer.modifiers and not frame.media.opaque:
        across, down = clip.solid_sides()
        solid = solid[0] and across, solid[1] and down
    content = Filmed(layer.content.id, frame, clip)
    return content, box, Extent(box, solid, box if frame.media.opaque else NOWHERE)


def group(
    project: Project,
    layer: Layer,
    blend: str,
    children: list[Resolved],
    uncombined: list[Resolved],
    matrix: Affine,
    moves: bool,
    frame: Box,
) -> Found:
    modifiers = [modifier for modifier in layer.modifiers if modifier.enabled]
    # Children that merely lie over what is below look the same drawn apart, at less cost.
    mingles = any(
        one.passes_through or one.blend != "normal" or one.entering or one.leaving
        for one in children
    )
    apart = modifiers or blend != "normal"
    content = Grouped(children, bool(apart) or not mingles, uncombined)
    if matrix.is_flat:
        return content, NOWHERE, _NO_EXTENT
    box, reached, to_group = NOWHERE, NOWHERE, matrix.inverse()
    for child in children:
        if isinstance(child.content, Adjusting):
            for one in child.filters:
                reached = reached.grown(*one.reach) if one.reach else reached | frame
            continue
        box |= child.box.mapped(to_group @ child.matrix)
        for sample in child.samples or [child]:
            reached |= sample.extent.bounds.mapped(to_group @ sample.matrix)
        if child.entering or child.leaving:
            reached |= frame.mapped(to_group @ child.outer)
    if reached.is_finite and is_opaque(children, False, reached, matrix):
        return content, box, Extent(reached, SOLID if reached.holds(frame) else SOFT, reached)
    if not is_opaque(children, False, frame, matrix):
        return content, box, Extent(reached, SOFT, NOWHERE)
    # A blur needs one rectangle whose sides it can repeat, or the frame's edges would fade.
    effects = (project.effect(m.effect) for m in modifiers if project.knows(m.effect))
    hides_the_rest = not moves and frame.holds(frame.mapped(to_group))
    if hides_the_rest and any(effect.edges == "repeat" for effect in effects):
        return content, box, Extent(frame, SOLID, frame)
    return content, box, Extent(reached, SOFT, frame)
