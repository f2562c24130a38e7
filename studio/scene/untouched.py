"""Which part of a scene is a clip that nothing has touched, and so need not be drawn."""

from collections.abc import Iterator

from studio.foundation.geometry import IDENTITY, Box, frame_box
from studio.scene.resolved import Filmed, Grouped, Resolved, Scene, only_mixes


def _is_bare_clip(layer: Resolved, frame: Box) -> bool:
    """Whether all of a clip's frame shows just as it is, over all of the scene."""
    content = layer.content
    if not (isinstance(content, Filmed) and content.clip.is_clip and layer.covers(frame)):
        return False
    changed = layer.filters or layer.crop or layer.samples or layer.blend != "normal"
    in_place = layer.matrix == IDENTITY and frame.holds(layer.content_bounds)
    return in_place and layer.presence == 1 and not changed


def _painted_by(layer: Resolved) -> Iterator[Box]:
    """Boxes in frame space, outside which a layer leaves what is below it alone."""
    for sample in layer.samples or [layer]:
        if sample.shows:
            yield sample.extent.bounds.mapped(sample.matrix)


def _stays_in_bounds(layer: Resolved) -> bool:
    transitions = filter(None, (layer.entering, layer.leaving))
    if layer.replaces_below or not all(map(only_mixes, transitions)):
        return False
    if isinstance(layer.content, Grouped) and layer.passes_through:
        return all(map(_stays_in_bounds, layer.content.layers))
    return not layer.passes_through


def untouched_clip(scene: Scene) -> tuple[Filmed, list[Box]] | None:
    """The clip that the scene shows as it is, outside some boxes of frame space."""
    frame = frame_box(scene.size)
    touched: list[Box] = []
    for layer in reversed([layer for layer in scene.layers if layer.presence > 0]):
        if _is_bare_clip(layer, frame):
            assert isinstance(layer.content, Filmed)
            return layer.content, touched
        if not _stays_in_bounds(layer):
            return None
        touched += _painted_by(layer)
    return None
