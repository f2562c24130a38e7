"""A layer with a repeater, as one layer that holds all its copies."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from studio.animation.values import is_animated
from studio.document.layer import Layer, Text
from studio.document.project import Project
from studio.foundation import limits, matrices
from studio.foundation.errors import StudioError
from studio.foundation.geometry import NOWHERE, Affine, Box
from studio.library.effect import Effect
from studio.library.parameters import NUMBERS
from studio.media.text.pieces import Units
from studio.scene import bounds, letters
from studio.scene.arranging import Arrangement, arranged, grid_of, levels_at
from studio.scene.bounds import SOFT
from studio.scene.groups import meet_below
from studio.scene.instant import Instant
from studio.scene.resolved import Extent, Generated, Grouped, Resolved, Stamped

# That differ among stamped copies. A vertex has 16 attributes, and placing a copy takes 5.
MOST_VALUES = 11
PER_COPY = ("float", "angle", "point", "color")  # the types that an attribute can hold

ResolveCopy = Callable[[float, Affine], Resolved]  # at a time of the project, with this matrix


def _layers_drawn(project: Project, layer: Layer, time: float) -> int:
    inside = sum(_layers_drawn(project, child, time) for child in layer.children) or 1
    if not (layer.repeater and layer.repeater.enabled):
        return inside
    values = project.values_at(layer.repeater, project.local_time(layer, time))
    return inside * math.prod(grid_of(values))


def repeated(
    now: Instant, layer: Layer, original: Resolved, resolve_copy: ResolveCopy, stamps: bool
) -> Resolved:
    """Its matte and its transitions act on all the copies at once, and all else on each.

    Copies of a plain shape are `Stamped`, unless `stamps` is off. Any others are `Grouped`.
    """
    assert layer.repeater
    project, frame, local = now.project, now.frame, now.local_time(layer)
    if (count := _layers_drawn(project, layer, now.time)) > limits.COPIES:
        raise StudioError(
            f"A repeater makes {count:,} layers, and the limit is "
            f"{limits.COPIES:,}. Ask for fewer copies."
        )
    values = project.values_at(layer.repeater, local)
    copies = arranged(project, layer, values, local, frame)
    phases = [] if isinstance(layer.content, Text) else letters.phases_of(project, layer, local)
    for phase in phases:
        copies = _moved(copies, phase, original)
    animated = original.animated or bool(phases) or is_animated(layer.values.get("opacity"))
    content: Stamped | Grouped
    if stamped := _stamped(project, layer, original, copies, frame) if stamps else None:
        content = stamped
        box = matrices.union(matrices.mapped(np.array([original.box]), copies.matrices))
        reached = matrices.union(matrices.mapped(np.array([stamped.box]), copies.matrices))
    else:
        each = list(_each(project, layer, original, copies, resolve_copy, animated))
        content = Grouped(each, isolated=not meet_below(each))
        box = _union(original, each, lambda one: one.box)
        reached = _union(original, each, lambda one: one.extent.bounds)
        animated = animated or any(one.animated for one in each)
    return replace(
        original,
        matrix=original.carrier,
        content=content,
        animated=animated,
        box=box,
        content_bounds=reached,
        source=Extent(reached, SOFT, NOWHERE),
        crop=None,
        masks=(),
        filters=(),
        opacity=1.0,
        blend="normal",
        samples=(),
    )


def _union(original: Resolved, copies: list[Resolved], box_of: Callable[[Resolved], Box]) -> Box:
    if original.carrier.is_flat:
        return NOWHERE
    back = original.carrier.inverse()
    return reduce(or_, (box_of(one).mapped(back @ one.matrix) for one in copies), NOWHERE)


def _moved(copies: Arrangement, phase: letters.Phase, original: Resolved) -> Arrangement:
    """`letters` takes each copy for a letter, and each row of a grid for a word or a line."""
    number = np.arange(len(copies.times))
    if phase.values["by"] != "letter":
        number //= copies.columns
    size = original.box.height * np.sqrt(np.abs(matrices.determinants(copies.matrices)).max())
    size = size if 0 < size < math.inf else 1.0
    poses = letters.posed(phase, Units(number, copies.pivots / size), None)
    moves = poses.matrices.copy()
    moves[:, :2, 2] *= size
    return copies._replace(
        matrices=moves @ copies.matrices, opacities=copies.opacities * poses.opacities
    )


def _each(
    project: Project,
    layer: Layer,
    original: Resolved,
    copies: Arrangement,
    resolve_copy: ResolveCopy,
    animated: bool,
) -> Iterator[Resolved]:
    clock, alike = project.tree.clock(layer), dict[float, Resolved]()
    placed = matrices.as_array(original.carrier) @ copies.matrices
    sizes = np.linalg.norm(placed[:, :2, :2], axis=1).max(axis=1)
    peak_scale = max(original.peak_scale, float(sizes.max()))
    for time, array, opacity in zip(copies.times.tolist(), placed, copies.opacities, strict=True):
        matrix = matrices.as_affine(array)
        if layer.children or time not in alike:  # a group's layers each have their own matrix
            alike[time] = resolve_copy(clock.project_time(time), matrix)
        one = alike[time]
        # Taken to move, copies with modifiers share one picture, which is then placed.
        yield replace(
            one,
            matrix=matrix,
            opacity=float(opacity),
            cutter=None,
            moves=True,
            peak_scale=peak_scale,
            animated=one.animated or animated,
        )


def is_plain_shape(layer: Resolved) -> bool:
    """Whether one pass draws all of it, within bounds."""
    content = layer.content
    if not isinstance(content, Generated) or content.fills_frame or layer.blend != "normal":
        return False
    effect = content.applied.effect
    if layer.filters or layer.masks or layer.crop or effect.passes or content.applied.pictures:
        return False
    return effect.kind == "shape" and layer.content_bounds.is_finite


def _stamped(
    project: Project, layer: Layer, original: Resolved, copies: Arrangement, frame: Box
) -> Stamped | None:
    """The copies as one shader with arrays of values, if they are of a shape and nothing more."""
    if not (isinstance(original.content, Generated) and is_plain_shape(original)):
        return None
    applied, effect = original.content.applied, original.content.applied.effect
    is_staggered = bool(np.ptp(copies.times))
    moving = [name for name, value in layer.content.values.items() if is_animated(value)]
    if not is_staggered or not (moving or effect.changes_by_itself):
        return Stamped(applied, original.content_bounds, copies.matrices, copies.opacities, {})
    are_uniforms = all(effect.params[name].type in PER_COPY for name in moving)
    if effect.changes_by_itself or applied.tables or not are_uniforms or moving[MOST_VALUES:]:
        return None
    own = {name: _values_at(project, layer, name, copies) for name in moving}
    # The shader is compiled, and the box is measured, for the largest of each number.
    peaks = {n: max(own[n], key=abs) for n in own if effect.params[n].type in NUMBERS}
    applied = replace(applied, values={**applied.values, **peaks})
    box = _box_of_all(applied.effect, applied.values, own, frame)
    return Stamped(applied, box, copies.matrices, copies.opacities, own)


def _values_at(project: Project, layer: Layer, name: str, copies: Arrangement) -> list[Any]:
    param = project.effect(layer.content.effect).params[name]
    if param.type == "color":
        times = copies.times.tolist()
        colours = {time: project.motion.at(layer.content, param, time) for time in set(times)}
        return [colours[time] for time in times]
    levels = levels_at(project, layer.content, name, copies.times)
    return list(map(tuple, levels.tolist())) if param.type == "point" else levels[:, 0].tolist()


def _box_of_all(
    effect: Effect, values: Mapping[str, Any], own: Mapping[str, list[Any]], frame: Box
) -> Box:
    """What any of the copies paints, in its own space."""
    unplaced = {**values, "center": (0.5, 0.5)}
    _, box = bounds.of_shape(effect, tuple(unplaced.items()), frame)
    if "rotation" in own:
        radius = max(math.hypot(*corner) for corner in box.corners)
        box = Box.around((0, 0), radius, radius)
    centres = (np.array(own.get("center", [values["center"]])) - 0.5) * (frame.width, frame.height)
    return matrices.union(np.tile(centres, 2) + box)
