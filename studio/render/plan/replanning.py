"""Planning the frames of a drag. Layers that it leaves alone are planned, and drawn, only once."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from studio.animation.values import Driven, Link
from studio.document import edits
from studio.document.layer import Group, Layer, Owner
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation.geometry import Box, Size
from studio.render.plan.images import Image, as_draw, laid_over
from studio.render.plan.nodes import NOTHING, Draw, Node, Stack
from studio.render.plan.passes import core_pass
from studio.render.plan.planner import plan_scene
from studio.scene import Evaluator, Scene, evaluate
from studio.scene.resolved import only_fades

_FEWEST = 8  # layers that are left alone, for them to be worth a texture of their own


@dataclass(frozen=True)
class _Rest:
    """What lies under and over the layers that change."""

    below: Node
    between: frozenset[str]  # the ids of the layers that are planned at every step
    above: Draw | None


def _but_for_children(layer: Layer) -> Layer:
    return edits.with_children(layer, ()) if isinstance(layer.content, Group) else layer


def _but_for_values(layer: Layer) -> Layer:
    return edits.with_owners(_but_for_children(layer), lambda one: structs.replace(one, values={}))


def _retuned(old: Project, new: Project) -> frozenset[str] | None:
    """The layers whose values differ. None if anything else does."""
    before, after = old.tree.layers, new.tree.layers
    if len(before) != len(after) or structs.replace(old, layers=()) != structs.replace(
        new, layers=()
    ):
        return None
    pairs = [(a, b) for a, b in zip(before, after, strict=True) if a is not b]
    if any(
        _but_for_values(a) != _but_for_values(b) or len(a.children) != len(b.children)
        for a, b in pairs
    ):
        return None
    return frozenset(a.id for a, b in pairs if _but_for_children(a) != _but_for_children(b))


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


class Replanner:
    def __init__(self) -> None:
        self._base: tuple[Project, float, Scene, list[str]] | None = None  # planned whole
        self._rest: tuple[frozenset[str], _Rest | None] | None = None  # by what has changed

    def scene_of(self, project: Project, time: float) -> Scene | None:
        """The scene of the last frame that was planned whole, if it is this one."""
        base = self._base
        return base[2] if base and base[0] is project and base[1] == time else None

    def plan(
        self, project: Project, time: float, size: Size, problems: list[str], in_a_drag: bool
    ) -> Node:
        if in_a_drag and (node := self._step(project, time, size, problems)):
            return node
        scene = evaluate(project, time, size, problems)
        self._base, self._rest = (project, time, scene, list(problems)), None
        return plan_scene(scene)

    def _step(self, project: Project, time: float, size: Size, problems: list[str]) -> Node | None:
        if not self._base:
            return None
        base, then, scene, known = self._base
        if (then, scene.size) != (time, size) or len(scene.layers) <= _FEWEST:
            return None
        if (changed := _retuned(base, project)) is None:
            return None
        if not (self._rest and changed <= self._rest[0]):
            self._rest = changed, self._split(scene, _affected(project, changed))
        if not (rest := self._rest[1]):
            return None
        problems += known
        layers = list(_only(project.layers, rest.between, {one.id for one in scene.layers}))
        between = replace(scene, layers=Evaluator(project, time, size, problems).stack(layers))
        node = plan_scene(between, below=rest.below)
        if not rest.above:
            return node
        if isinstance(node, Stack):  # in one stack, only the tiles that change are shaded
            return Stack(node.base, (*node.draws, rest.above), size, node.precision, node.fused)
        return laid_over(node, Box(0, 0, *size), rest.above)

    def _split(self, scene: Scene, affected: set[str]) -> _Rest | None:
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
        below = core_pass("copy", plan_scene(replace(scene, layers=layers[:first])), scene.size)
        above, rect = None, Box(0, 0, *scene.size)
        if layers[end:]:
            node = plan_scene(replace(scene, layers=layers[end:]), below=NOTHING)
            above = as_draw(Image(node, rect), rect, 1.0, "normal", changing=False)
        return _Rest(below, frozenset(layer.id for layer in layers[first:end]), above)
