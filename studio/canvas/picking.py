"""Which layers lie under a point, or in a box."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import IDENTITY, NOWHERE, Affine, Box, Point, frame_box
from studio.scene import Resolved, Scene
from studio.scene.resolved import Adjusting, Filmed, Grouped, Lettered

# The most alpha that a layer, drawn alone, has in a small box of frame space.
AlphaIn = Callable[[Resolved, Box], float]
_FAINT = 0.02  # the least alpha that counts within a layer's box
_DENSE = 0.5  # and outside it, where shadows and glows lie


class _Leaf(NamedTuple):
    layer: Resolved
    groups: tuple[Resolved, ...]  # those that hold it and are more than folders


def _inked(layer: Resolved) -> Box:
    """A layer's box, without the clear margins of its picture."""
    if isinstance(layer.content, Filmed) and not layer.content.clip.opaque:
        with suppress(StudioError):  # the preview says what is wrong
            whole = layer.content_bounds
            to_own = Affine(whole.width, 0, 0, whole.height, whole.left, whole.top)
            return layer.box & layer.content.clip.ink().mapped(to_own)
    return layer.box


def box_in_frame(layer: Resolved, then: Affine = IDENTITY) -> Box:
    """The upright box that hugs a layer's content, in frame space or after a further matrix."""
    if not isinstance(layer.content, Grouped) or layer.crop or layer.masks:
        return _inked(layer).mapped(then @ layer.matrix)
    return union(box_in_frame(one, then) for one in layer.content.own_layers if _has_picture(one))


def own_box(layer: Resolved) -> Box:
    """The box that hugs a layer's content, in its own space."""
    if not isinstance(layer.content, Grouped) or layer.matrix.is_flat:
        return _inked(layer)
    hugging = box_in_frame(layer, layer.matrix.inverse())
    return layer.box if hugging.is_empty else hugging


def union(boxes: Iterable[Box]) -> Box:
    whole = NOWHERE
    for box in boxes:
        whole |= box
    return whole


def is_backdrop(box: Box, frame: Box) -> bool:
    """Whether a box fills the frame, to about a pixel."""
    return box.holds(frame, 2e-3)


def holds_point(box: Box, matrix: Affine, point: Point, slack: float = 0.0) -> bool:
    """Whether a point lies in a box of another space, or within `slack` of it."""
    if matrix.is_flat or box.is_empty:
        return False
    x, y = matrix.inverse()(point)
    nearest = min(max(x, box.left), box.right), min(max(y, box.top), box.bottom)
    return math.dist(matrix(nearest), point) <= slack + 1e-9


def _has_picture(layer: Resolved) -> bool:
    return layer.shows and layer.presence > 0 and not isinstance(layer.content, Adjusting)


def _leaves(layers: Sequence[Resolved], groups: tuple[Resolved, ...] = ()) -> Iterator[_Leaf]:
    """Top first. A group that makes one picture of its shapes still gives each of them."""
    for layer in filter(_has_picture, reversed(layers)):
        if isinstance(layer.content, Grouped):
            yield from _leaves(layer.content.own_layers, (*groups, layer))
        else:
            yield _Leaf(layer, groups)


def _is_cut(layer: Resolved) -> bool:
    return bool(layer.masks or layer.cutter or layer.entering or layer.leaving)


def _limits_its_layers(group: Resolved) -> bool:
    is_combined = isinstance(group.content, Grouped) and group.content.uncombined
    return bool(_is_cut(group) or group.crop or is_combined)


class Picker:
    """The layers of a scene by where they lie. Points and boxes are in frame space."""

    def __init__(self, project: Project, scene: Scene) -> None:
        self._tree, self._frame = project.tree, frame_box(scene.size)
        self._leaves = list(_leaves(scene.layers))
        reached = [(one.extent.bounds | one.box).mapped(one.matrix) for one, _ in self._leaves]
        self._reached = np.array(reached, float).reshape(-1, 4).T
        self.boxes: dict[str, Box] = {}  # the upright box of each layer that is no group, by id
        for one, _ in self._leaves:  # a repeater's copies share an id
            self.boxes[one.id] = self.boxes.get(one.id, NOWHERE) | box_in_frame(one)

    def _near(self, box: Box) -> Iterator[_Leaf]:
        """Those that are not locked, and may paint something in a box."""
        left, top, right, bottom = self._reached
        touch = (left <= box.right) & (right >= box.left)
        for index in np.flatnonzero(touch & (top <= box.bottom) & (bottom >= box.top)):
            if not self._tree.is_locked(self._tree.layer(self._leaves[index].layer.id)):
                yield self._leaves[index]

    def at(self, point: Point, slack: float, alpha_in: AlphaIn) -> Layer | None:
        """The top layer that is drawn within `slack` of a point. It is never a group."""
        spot = Box.around(point, slack, slack)

        def is_drawn(layer: Resolved) -> bool:
            inside = holds_point(layer.box, layer.matrix, point, slack)
            is_plain = not _is_cut(layer)
            # The gaps between letters count, or a title would be hard to hit.
            if is_plain and inside and isinstance(layer.content, Lettered):
                return True
            if is_plain and layer.covers(Box.around(point, 1e-6, 1e-6)):
                return True
            return alpha_in(layer, spot) >= (_FAINT if inside else _DENSE) * layer.opacity

        if not (spot & self._frame).is_empty:
            for layer, groups in self._near(spot):
                limiting = (group for group in groups if _limits_its_layers(group))
                if is_drawn(layer) and all(map(is_drawn, limiting)):
                    return self._tree.layer(layer.id)
        return None

    def within(self, box: Box) -> list[Layer]:
        """The layers that a box touches, bottom first. A backdrop must lie wholly in it."""

        def is_caught(layer: Resolved) -> bool:
            upright = box_in_frame(layer)
            if is_backdrop(upright, self._frame):
                return box.holds(self._frame)
            # Two boxes meet if they overlap along the sides of both.
            in_own_space = box.mapped(layer.matrix.inverse())
            return not ((upright & box).is_empty or (own_box(layer) & in_own_space).is_empty)

        caught = [self._tree.layer(one.id) for one, _ in self._near(box) if is_caught(one)]
        return caught[::-1]


def path_to(project: Project, layer: Layer) -> list[Layer]:
    """The groups that hold a layer, the outermost first, and then the layer."""
    return [*reversed(project.tree.groups_of(layer)), layer]


def at_open_level(project: Project, layer: Layer, selected: Iterable[Layer]) -> Layer:
    """What a click on a layer selects: its outermost group that the selection is not inside."""
    entered = {group.id for one in selected for group in project.tree.groups_of(one)}
    return next(one for one in path_to(project, layer) if one.id not in entered)
