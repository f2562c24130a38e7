"""What a layer that is no group shows, and how far that reaches."""

from typing import Any

from studio import library
from studio.document.clip_time import frame_position
from studio.document.layer import Adjustment, Footage, Layer, Text
from studio.document.transform import has_transform
from studio.foundation.geometry import NOWHERE, Box, Size, frame_to_pixels
from studio.media.fitting import fitted_box
from studio.media.opening import open_media
from studio.scene import letters
from studio.scene.bounds import NO_EXTENT, SOFT, SOLID
from studio.scene.instant import Instant
from studio.scene.lettering import lettered
from studio.scene.resolved import Adjusting, Applied, Extent, Filmed, Found, Frame
from studio.scene.shapes.shape import generated


def content_of(now: Instant, layer: Layer) -> Found:
    content = layer.content
    if isinstance(content, Adjustment):
        placed = layer.parent or layer.offset or has_transform(layer)
        return Adjusting(bool(placed)), now.frame, Extent(now.frame, SOLID, NOWHERE)
    with now.noting_problems(layer):
        if isinstance(content, Footage):
            return _footage(now, layer)
        applied = now.applied(layer, content)
        if isinstance(content, Text):
            return _text(now, layer, applied)
        return generated(applied, now.frame)
    return generated(Applied(content.id, library.bundled("missing"), {}, {}, {}, {}), now.frame)


def footage_box(picture: Size, frame: Size, fit: str) -> Box:
    """Where a picture of some size lies in its layer's own space."""
    return fitted_box(picture, frame, fit).mapped(frame_to_pixels(frame).inverse())


def _footage(now: Instant, layer: Layer) -> Found:
    project, whole = now.project, now.frame
    values: Any = project.values_at(layer.content, now.local_time(layer))
    if not values["file"]:
        return None, whole, NO_EXTENT
    clip = open_media(values["file"].path)
    time = project.local_time(layer, now.time)
    position = frame_position(project, layer, now.played_time(layer), time)
    frame = Frame(*clip.frame_at(position, values["sequence_fps"] or project.fps))
    box = footage_box(frame.media.size, now.size, values["fit"])
    solid = box.width > whole.width - 1e-9, box.height > whole.height - 1e-9
    if layer.modifiers and not frame.media.opaque:
        across, down = clip.solid_sides()
        solid = solid[0] and across, solid[1] and down
    content = Filmed(layer.content.id, frame, clip)
    return content, box, Extent(box, solid, box if frame.media.opaque else NOWHERE)


def _text(now: Instant, layer: Layer, applied: Applied) -> Found:
    phases = letters.phases_of(now.project, layer, now.project.local_time(layer, now.time))
    text = lettered(applied, now.frame, phases)
    if now.problems is not None:
        now.problems += text.layout.notes
    box = text.backing.box if text.backing else text.layout.box.mapped(text.matrix)
    return text, box, Extent(text.bounds | box if text.backing else text.bounds, SOFT, NOWHERE)
