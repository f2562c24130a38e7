"""Aligning layers, and spacing them evenly."""

from collections.abc import Iterable

from studio.canvas.holding import Hold
from studio.canvas.moving import Changes, carried, leaders
from studio.canvas.picking import box_in_frame, union
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Box, frame_box
from studio.scene import Resolved


def _with_boxes(project: Project, hold: Hold) -> list[tuple[Resolved, Box]]:
    pairs = ((one, box_in_frame(one)) for one in leaders(project, hold.layers))
    return [(one, box) for one, box in pairs if box.is_finite and not box.is_empty]


def _slid(
    project: Project, moves: Iterable[tuple[Resolved, float]], axis: int, time: float
) -> Changes:
    changes: Changes = {}
    for layer, distance in moves:
        matrix = Affine(y=distance) if axis else Affine(x=distance)
        changes |= carried(project, [layer], matrix, time)
    return changes


def aligned(project: Project, hold: Hold, axis: int, share: float, time: float) -> Changes:
    """Line up left sides or tops at share 0, middles at 0.5, and the far sides at 1.

    Several layers line up within their common box, and one alone within the frame.
    """
    layers = _with_boxes(project, hold)
    room = union(box for _, box in layers) if layers[1:] else frame_box(project.size)

    def line(box: Box) -> float:
        return box[axis] + share * (box[axis + 2] - box[axis])

    return _slid(project, ((one, line(room) - line(box)) for one, box in layers), axis, time)


def distributed(project: Project, hold: Hold, axis: int, time: float) -> Changes:
    """Make the gaps between layers equal. The first and the last stay."""
    layers = sorted(_with_boxes(project, hold), key=lambda pair: pair[1].middle[axis])
    if len(layers) < 3:
        raise StudioError("Select three or more layers to space them evenly.")
    edge, end = layers[0][1][axis], layers[-1][1][axis + 2]
    filled = sum(box[axis + 2] - box[axis] for _, box in layers)
    gap, moves = (end - edge - filled) / (len(layers) - 1), []
    for layer, box in layers:
        moves.append((layer, edge - box[axis]))
        edge += box[axis + 2] - box[axis] + gap
    return _slid(project, moves, axis, time)
