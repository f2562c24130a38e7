"""A repeater's copies through time, so that exported code can hold each as a shape of its own."""

from typing import NamedTuple

import numpy as np

from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.colour import Floats
from studio.foundation.geometry import frame_box
from studio.scene.arranging import arranged

# The repeater's values that decide which copies there are.
COUNTED_BY = ("layout", "count", "columns", "rows")


class Copy(NamedTuple):
    """The arrays have a row for each moment."""

    times: Floats  # of its layer, that it shows
    placing: dict[str, Floats]  # in the place of its layer's own values


def copies_of(project: Project, layer: Layer, times: Floats) -> list[Copy]:
    """`times` are the layer's own. A copy's `offset` is from the middle, in frame heights."""
    assert layer.repeater
    frame = frame_box(project.size)
    moments = [
        arranged(project, layer, project.values_at(layer.repeater, time), time, frame)
        for time in np.maximum(times, 0).tolist()
    ]
    shown = np.stack([one.times for one in moments], 1)
    matrices = np.stack([one.matrices for one in moments], 1)
    opacities = np.stack([one.opacities for one in moments], 1)
    flips = [-1 if layer.values.get(name) else 1 for name in ("flip_x", "flip_y")]
    axes = (matrices[..., 0, :2] + 1j * matrices[..., 1, :2]) * flips
    # Both axes are asked, since a scale of 0 leaves one with no direction.
    angles = np.degrees(np.unwrap(np.angle(axes[..., 0] - 1j * axes[..., 1])))
    placings = {
        "offset": matrices[..., :2, 2],
        "scale": np.abs(axes),
        "rotation": angles[..., None],
        "opacity": opacities[..., None],
    }
    return [
        Copy(own, {name: levels[index] for name, levels in placings.items()})
        for index, own in enumerate(shown)
    ]
