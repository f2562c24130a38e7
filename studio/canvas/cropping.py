"""Cropping layers by dragging the sides of their box."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from studio.canvas.holding import SIDES, Grip, Hold, is_repeated, is_square_on
from studio.canvas.moving import Changes
from studio.canvas.picking import own_box
from studio.document.edits import Address
from studio.document.project import Project
from studio.foundation.geometry import Affine, Box, Point, frame_box
from studio.scene import Evaluator
from studio.scene.resolved import Filmed, Lettered

_NAMES = [f"crop_{side}" for side in Box._fields]
_LEAST = 0.005  # the share that a crop always leaves


class Uncropped(NamedTuple):
    """A layer as it would be with no crop."""

    id: str
    matrix: Affine
    box: Box
    measure: Box  # what its crop's shares are of
    shares: list[float]  # that are cut from the left, top, right and bottom


def uncropped(project: Project, hold: Hold, time: float) -> list[Uncropped]:
    """Those layers of a hold that lie square to its box, and have no copies."""
    found = []
    for one in hold.layers:
        layer, to_box = project.tree.layer(one.id), hold.matrix.inverse() @ one.matrix
        if to_box.is_flat or not is_square_on(to_box) or is_repeated(layer):
            continue
        kept = {name: value for name, value in layer.values.items() if name not in _NAMES}
        evaluator = Evaluator(project, time, problems=[], on_frames=False)
        whole = evaluator.resolve(replace(layer, values=kept, masks=()))
        box = own_box(whole)
        measure = (
            whole.box if isinstance(one.content, Filmed | Lettered) else frame_box(project.size)
        )
        values: Any = project.values_at(layer, project.local_time(layer, time))
        if not measure.is_empty:
            found.append(Uncropped(one.id, one.matrix, box, measure, [values[n] for n in _NAMES]))
    return found


def cropped(hold: Hold, layers: list[Uncropped], grip: Grip, point: Point) -> Changes:
    """The shares that bring the sides at a grip to a point of frame space."""
    changes: Changes = {}
    for layer in layers:
        to_own = layer.matrix.inverse()
        outwards = (to_own @ hold.matrix)._replace(x=0, y=0)(grip)
        at, longest = to_own(point), max(map(abs, outwards))
        for index, side in enumerate(SIDES):
            axis, way = index % 2, sum(side)
            if outwards[axis] * way < 1e-6 * longest:
                continue
            length = layer.measure[axis + 2] - layer.measure[axis]
            share = way * (layer.measure[index] - at[axis]) / length
            is_whole = way * (at[axis] - layer.box[index]) >= -1e-9
            share = min(share, 1 - _LEAST - layer.shares[(index + 2) % 4])
            changes[Address(layer.id, _NAMES[index])] = (
                0.0 if is_whole else max(round(share, 6), 0.0)
            )
    return changes
