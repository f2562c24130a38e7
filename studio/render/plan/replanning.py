"""Planning the frames of a drag. Layers that it leaves alone are planned, and drawn, only once."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from studio.animation.values import Driven, Link
from studio.document import edits
from studio.document.edits import batches
from studio.document.layer import Layer, Owner
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation.geometry import Box, Size
from studio.render.plan.images import Image, as_draw, laid_over
from studio.render.plan.nodes import NOTHING, Draw, Node, Stack, uploads_of
from studio.render.plan.passes import core_pass
from studio.render.plan.planner import plan_scene
from studio.scene import Evaluator, Resolved, Scene, evaluate
from studio.scene.resolved import only_fades

_FEWEST = 8  # layers that are left alone, for them to be worth a texture of their own


@dataclass(frozen=True)
class _Rest:
    """What lies under and over the layers that change."""

    below: Node
    between: frozenset[str]  # the ids of the layers that are planned at every step
    above: Draw | None


def _follows_a_value(owner: Owner) -> bool:
    return any(isinstance(v, Driven) and isinstance(v.source, Link) for v in owner.values.values())


def _affected(project: Project, changed: frozenset[str]) -> set[str]:
    """With their children, and whatever has one of them for a parent or a matte, or may."""
    layers = project.tree.layers
    found = {
        one.id for one in layers if one.id in changed or any(map(_follows_a_value, one.owners))
    }
    while True:
        count = len(found)
        found |= {
            one.id
            for one in with_descendants(tuple(a for a in layers if a.id in found and a.children))
        }
        held = found | {
            g.id for one in layers if one.id in found for g in project.tree.groups_of(one)
        }
        found |= {
            a.id for a in layers if a.parent in found or any(m.layer in held for m in a.mattes)
        }
        if len(found) == count:
            return held


def _only(layers: Sequence[Layer], ids: Container[str], whole: Container[str]) -> Iterator[Layer]:
    """Some layers of a scene, in the folders that hold them. `whole` has all that it lists."""
    for layer in layers:
        if layer.id in ids:
            yield layer
        elif layer.id not in whole and (children := list(_only(layer.children, ids, whole))):
            yield edits.with_children(layer, children)


def _planned_for_good(scene: Scene, layers: Sequence[Resolved], below: Node | None = None) -> Node:
    node = plan_scene(replace(scene, layers=layers), below=below)
    if isinstance(node, Stack):
        node.uploads = uploads_of(node)
    return node


def _split(scene: Scene, affected: set[str]) -> _Rest | None:
    layers = scene.layers
    changing = [index for index, layer in enumerate(layers) if layer.id in affected]
    if not changing:
        return None
    # These look different if they are drawn over nothing, and then laid over what is below.
    mingling = [index for index, layer in enumerate(layers) if not only_fades(layer)]
    first, end = changing[0], max(changing + mingling) + 1
    while first and layers[first].replaces_below:
        first -= 1
    if len(layers) - (end - first) < _FEWEST:
        return None
    below = core_pass("copy", _planned_for_good(scene, layers[:first]), scene.size)
    above, rect = None, Box(0, 0, *scene.size)
    if layers[end:]:
        node = _planned_for_good(scene, layers[end:], NOTHING)
        above = as_draw(Image(node, rect), rect, 1.0, "normal", changing=False)
    return _Rest(below, frozenset(layer.id for layer in layers[first:end]), above)


@dataclass
class _Whole:
    """A frame that was planned whole, on which the steps of a drag are built."""

    project: Project
    time: float
    scene: Scene
    problems: list[str]
    changed: frozenset[str] = frozenset()  # the layers that `rest` allows for
    rest: _Rest | None = None

    def step(self, project: Project, problems: list[str]) -> Node | None:
        """None if too much has changed."""
        scene, size = self.scene, self.scene.size
        changed = batches.retuned(self.project, project) if len(scene.layers) > _FEWEST else None
        if changed is None:
            return None
        if not changed <= self.changed:
            self.changed, self.rest = changed, _split(scene, _affected(project, changed))
        if not (rest := self.rest):
            return None
        problems += self.problems
        layers = list(_only(project.layers, rest.between, {one.id for one in scene.layers}))
        between = replace(scene, layers=Evaluator(project, self.time, size, problems).stack(layers))
        node = plan_scene(between, below=rest.below)
        if not rest.above:
            return node
        if isinstance(node, Stack):  # in one stack, only the tiles that change are shaded
            return Stack(node.base, (*node.draws, rest.above), size, node.precision, node.fused)
        return laid_over(node, Box(0, 0, *size), rest.above)


class Replanner:
    def __init__(self) -> None:
        self._wholes: dict[Size, _Whole] = {}  # a drag may be drawn coarse and sharp by turns

    def scene_of(self, project: Project, time: float) -> Scene | None:
        """The scene of this frame, if that has just been planned whole."""
        wholes = self._wholes.values()
        return next(
            (one.scene for one in wholes if one.project is project and one.time == time), None
        )

    def plan(
        self, project: Project, time: float, size: Size, problems: list[str], in_a_drag: bool
    ) -> Node:
        whole = self._wholes.get(size)
        if in_a_drag and whole and whole.time == time and (node := whole.step(project, problems)):
            return node
        scene = evaluate(project, time, size, problems)
        others = self._wholes if in_a_drag else {}
        self._wholes = others | {size: _Whole(project, time, scene, list(problems))}
        return plan_scene(scene)
