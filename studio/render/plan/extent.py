"""The canvas on which a moved layer is drawn, so that moving it shows what the frame cut off."""

import math
from typing import Any

from studio.animation.values import constants_of
from studio.document.edits.footage import picture_of
from studio.document.project import Layer, Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.media.opening import open_media
from studio.media.text import lettering

_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 8192


def is_placed(layer: Layer) -> bool:
    return not layer.values.keys().isdisjoint(("position", "scale", "rotation"))


def extent_of(project: Project, layer: Layer, time: float) -> tuple[float, float]:
    """How many frames wide and high the layer's content is, about the middle of the frame."""
    if not is_placed(layer) or layer.content.effect not in ("picture", "text"):
        return 1.0, 1.0
    values: Any = project.values_at(layer.content, time)
    aspect = project.size[0] / project.size[1]
    try:
        if layer.content.effect == "text":
            return lettering.reach(lettering.Lettering.of(values), aspect)
        size = open_media(path).size if (path := picture_of(layer)) else project.size
    except StudioError:
        return 1.0, 1.0  # it is drawn as a placeholder
    wider = size[0] / size[1] / aspect if values["fit"] == "cover" else 1.0
    return max(wider, 1.0), max(1 / wider, 1.0)


def drawing_size(layer: Layer, size: Size, extent: tuple[float, float], multiple: int) -> Size:
    """Large enough to stay sharp at the layer's greatest scale, within a budget."""
    scales: Any = constants_of(layer.values.get("scale", 1.0))
    width, height = size[0] * extent[0], size[1] * extent[1]
    room = min(
        math.sqrt(max(_MOST_PIXELS, size[0] * size[1]) / width / height),
        max(_LONGEST_SIDE, *size) / max(width, height),
    )
    factor = min(max(math.ceil(max(scales) - 0.05), 1), room)
    across, down = (max(round(side * factor / multiple), 1) * multiple for side in (width, height))
    return across, down
