"""One effect of a design, with values that exported code can hold."""

from collections.abc import Mapping
from dataclasses import dataclass

from studio.animation.values import Constant, Driven, Track
from studio.document.baking import baked
from studio.document.layer import Layer, Owner
from studio.document.project import Project
from studio.library.effect import Effect
from studio.library.parameters import Param


@dataclass(frozen=True)
class Stage:
    effect: Effect
    values: Mapping[str, Constant | Track]  # of every parameter

    @property
    def steady(self) -> dict[str, Constant]:
        """The values that have no keys."""
        return {name: one for name, one in self.values.items() if not isinstance(one, Track)}

    @property
    def asks_for_derivatives(self) -> bool:
        """Whether the GPU's own derivatives were chosen by name, as Edge detection offers."""
        return not self.effect.custom and self.values.get("method") == "derivatives"

    def leaves_out(self, param: Param) -> bool:
        """Whether it is an optional part that stays at 0."""
        return param.optional and self.values[param.name] == 0


def plain_value(project: Project, owner: Owner, param: Param) -> Constant | Track:
    """A constant, or keys with no driver and no curved path."""
    value = owner.values.get(param.name, param.default)
    if isinstance(value, Driven) or (isinstance(value, Track) and value.is_curved):
        value = baked(project, owner, param)
    if isinstance(value, Track) and len({key.value for key in value.keys}) == 1:
        return value.keys[0].value
    return value


def played_duration(project: Project, layer: Layer) -> float:
    """How long a layer's code plays. One that outlasts a seamless loop is cut to one lap of it."""
    lap = project.duration * project.tree.clock(layer).speed
    return min(layer.duration, lap) if project.loop else layer.duration


def stage_of(project: Project, use: Owner) -> Stage:
    effect = project.effect(use.effect)
    return Stage(effect, {one.name: plain_value(project, use, one) for one in effect.all_params})
