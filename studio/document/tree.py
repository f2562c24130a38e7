"""Where each layer stands among the others, and how its time relates to the project's."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from studio.document.layer import Group, Layer, Owner


class Clock(NamedTuple):
    zero: float = 0.0  # the project's time when this clock starts
    speed: float = 1.0

    def local(self, project_time: float) -> float:
        return (project_time - self.zero) * self.speed

    def project_time(self, local: float) -> float:
        return self.zero + local / self.speed


class Tree:
    def __init__(self, top: tuple[Layer, ...]) -> None:
        self._top = top
        self.layers: list[Layer] = []  # at every depth, bottom first, a group after its children
        self._groups: dict[str, Layer | None] = {}
        self._clocks: dict[str, Clock] = {}
        # Layers and their content, which are asked for most, and at every step of a drag.
        self._main: dict[str, tuple[Layer, Owner]] = {}
        self._add(top, None, Clock())

    def _add(self, layers: tuple[Layer, ...], group: Layer | None, around: Clock) -> None:
        for layer in layers:
            clock = Clock(around.project_time(layer.start - layer.head), around.speed)
            self._groups[layer.id], self._clocks[layer.id] = group, clock
            self._main[layer.id], self._main[layer.content.id] = (
                (layer, layer),
                (layer, layer.content),
            )
            if isinstance(content := layer.content, Group):
                self._add(content.layers, layer, Clock(clock.zero, clock.speed * content.speed))
            self.layers.append(layer)

    @cached_property
    def _owners(self) -> dict[str, tuple[Layer, Owner]]:
        return {owner.id: (layer, owner) for layer in self.layers for owner in layer.owners}

    def __contains__(self, owner_id: object) -> bool:
        return owner_id in self._main or owner_id in self._owners

    def find(self, owner_id: str) -> tuple[Layer, Owner]:
        """A layer or one of its parts, and the layer. Raises KeyError."""
        return self._main.get(owner_id) or self._owners[owner_id]

    def layer(self, owner_id: str) -> Layer:
        return self.find(owner_id)[0]

    def group_of(self, layer: Layer) -> Layer | None:
        return self._groups[layer.id]

    def groups_of(self, layer: Layer) -> list[Layer]:
        """The groups that hold a layer, the innermost first."""
        group = self.group_of(layer)
        return [group, *self.groups_of(group)] if group else []

    def is_locked(self, layer: Layer) -> bool:
        """Whether it is locked, or lies in a group that is."""
        return layer.locked or any(group.locked for group in self.groups_of(layer))

    def siblings(self, layer: Layer) -> tuple[Layer, ...]:
        """The layers of the same group, this one included."""
        return group.children if (group := self.group_of(layer)) else self._top

    def stacks_of(self, layers: Iterable[Layer]) -> list[tuple[Layer, ...]]:
        """The siblings of some layers, with each stack once."""
        return list({id(stack): stack for stack in map(self.siblings, layers)}.values())

    def clock(self, layer: Layer) -> Clock:
        """The time of its keyframes and its transitions, which is `head` at its start."""
        return self._clocks[layer.id]

    def clock_inside(self, group: Layer | None) -> Clock:
        """The time in which a group's children, or the project's layers, start and end."""
        if group is None or not isinstance(group.content, Group):
            return Clock()
        zero, speed = self.clock(group)
        return Clock(zero, speed * group.content.speed)

    def span(self, layer: Layer, owner: Owner | None = None) -> tuple[float, float]:
        """When a layer, or a part of it, begins and ends in the project's time."""
        start, end = layer.span_of(owner or layer)
        clock = self.clock(layer)
        return clock.project_time(start), clock.project_time(end)


def with_descendants(layers: tuple[Layer, ...]) -> list[Layer]:
    return Tree(layers).layers
