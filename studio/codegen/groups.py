"""A group that combines its shapes, as one stage. The shader works out where each of them lies."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from studio import library
from studio.animation.values import SAME_TIME, Constant, Track, is_animated
from studio.codegen.copies import COUNTED_BY, Copy, copies_of
from studio.codegen.stages import Stage, plain_value, played_duration, stage_of
from studio.document.baking import retimed, track_through
from studio.document.layer import Layer, Owner
from studio.document.motion import as_constant
from studio.document.project import Project
from studio.document.shapes import combines
from studio.foundation import limits
from studio.foundation.colour import Floats
from studio.library.combining import Member, Placing, can_join, combination, prefix_of
from studio.library.effect import Effect
from studio.library.parameters import Param
from studio.scene import visibility
from studio.scene.arranging import grid_of
from studio.scene.shapes.outlines import is_outline

Values = dict[str, Constant | Track]
# A layer whose clock is not the group's is sampled this often, within these counts.
_SAMPLES_A_SECOND, _FEWEST_SAMPLES, _MOST_SAMPLES = 120, 240, 1200
_PLACED_BY = ("position", "anchor", "scale", "rotation")
_STEP = "p = rotate(p - {0}position, -{0}rotation) / (max({0}scale, 1e-6) * {1}) + {0}anchor;"
_COPY_STEP = "p = rotate(p - {0}offset, -{0}rotation) / (max({0}scale, 1e-6) * {1});"
_OFFSET = Param("offset", "point", (0.0, 0.0), "From the middle, in frame heights.")
_CLOCK = Param("time", "float", 0.0, "Its own clock.")


class _Inside(NamedTuple):
    """A shape of a group, after the plain groups that hold it there."""

    layers: tuple[Layer, ...]
    copy: Copy | None = None  # of the shape, if it has a repeater

    @property
    def shape(self) -> Layer:
        return self.layers[-1]


def _insides(layers: Sequence[Layer], within: tuple[Layer, ...] = ()) -> Iterator[_Inside]:
    for layer in filter(visibility.is_on, layers):
        if visibility.is_folder(layer):
            yield from _insides(layer.children, (*within, layer))
        else:
            yield _Inside((*within, layer))


def _repeats(layer: Layer) -> bool:
    return bool(layer.repeater and layer.repeater.enabled)


class _Group:
    def __init__(self, project: Project, top: Layer) -> None:
        self._project = project
        duration = played_duration(project, top)
        count = min(max(round(duration * _SAMPLES_A_SECOND), _FEWEST_SAMPLES), _MOST_SAMPLES)
        self._times = top.head + np.linspace(0, duration, count + 1)
        instants = np.array(list(map(project.tree.clock(top).project_time, self._times)))
        if project.loop and project.wraps:
            is_outside = (instants < -SAME_TIME) | (instants > project.duration + SAME_TIME)
            instants = np.where(is_outside, instants % project.duration, instants)
        self._instants: list[float] = instants.tolist()

    def _local_times(self, layer: Layer) -> Floats:
        """A layer's own time, all through the group's."""
        return np.array([self._project.local_time(layer, one) for one in self._instants])

    def _members(self, group: Layer) -> Iterator[_Inside]:
        for inside in _insides(group.children):
            if _repeats(shape := inside.shape):
                copies = copies_of(self._project, shape, self._local_times(shape))
                yield from (inside._replace(copy=copy) for copy in copies)
            else:
                yield inside

    def _count(self, layer: Layer) -> int:
        if layer.repeater and _repeats(layer) and not layer.children:
            return math.prod(grid_of(self._project.values_at(layer.repeater, 0.0)))
        return sum(self._count(one.shape) for one in _insides(layer.children)) or 1

    def fault(self, group: Layer) -> str:
        insides = list(_insides(group.children))
        for inside in insides:
            shape = inside.shape
            if not combines(shape):
                effect = self._project.effect(shape.content.effect)
                if not can_join(effect) or shape.children or is_outline(effect):
                    return f"'{shape.name}' in it is not a shape that one formula draws"
            for layer in inside.layers:
                if has := self._extras(layer):
                    return f"'{layer.name}' in it has {has}"
            if fault := combines(shape) and self.fault(shape):
                return fault
        if (count := self._count(group)) > limits.JOINED_SHAPES:
            return f"it joins {count} shapes, and the limit is {limits.JOINED_SHAPES}"
        return "" if insides else "it has no shapes"

    def _extras(self, layer: Layer) -> str:
        times = self._local_times(layer) - layer.head
        pattern = layer.repeater.values if layer.repeater and _repeats(layer) else {}
        extras = {
            "a modifier, mask, matte or transition": any(
                part.enabled for part in layer.parts[1:] if part is not layer.repeater
            ),
            "both layers and a repeater": layer.children and _repeats(layer),
            "a changing number of copies": any(is_animated(pattern.get(n)) for n in COUNTED_BY),
            "a parent": layer.parent or layer.offset,
            "a crop or a blend mode": any(n.startswith(("crop", "blend")) for n in layer.values),
            "a keyed flip": any(isinstance(layer.values.get(f"flip_{n}"), Track) for n in "xy"),
            "a start or an end within the group's time": times.min() < -SAME_TIME
            or times.max() > layer.duration + SAME_TIME,
        }
        return next((name for name, has in extras.items() if has), "")

    def _value(self, owner: Owner, param: Param, times: Floats) -> Constant | Track:
        """With its keys in the group's time. `times` are its own, all through that."""
        moves = is_animated(owner.values.get(param.name))
        is_mixed = param.is_numeric or param.type == "color"  # keys on others are refused later
        if not (moves and is_mixed) or np.allclose(times, self._times):
            return plain_value(self._project, owner, param)
        return retimed(self._project, owner, param, self._times, times)

    def _through(self, param: Param, levels: Floats) -> Constant | Track:
        if np.ptp(levels, axis=0).max() < 1e-9:
            return as_constant(param, levels[0].round(6))
        return track_through(param, self._times, levels)

    def _own_values(self, layer: Layer, copy: Copy | None = None) -> Values:
        params = self._project.effect(layer.content.effect).all_params
        times = copy.times if copy else self._local_times(layer)
        values = {param.name: self._value(layer.content, param, times) for param in params}
        clock = self._through(_CLOCK, times[:, None])
        return values | {"time": clock, "ss_duration": layer.whole_duration}

    def _placing(self, inside: _Inside) -> tuple[Placing, Values]:
        declared = {**library.bundled(Layer.effect).params, "offset": _OFFSET}
        steps, unit, params = [], "1.0", []
        values: Values = {}
        for depth, layer in enumerate(inside.layers):
            lead = f"layer{depth}_"
            if copy := inside.copy if layer is inside.shape else None:
                own = {n: self._through(declared[n], levels) for n, levels in copy.placing.items()}
                step = _COPY_STEP
            else:
                is_placed = not layer.values.keys().isdisjoint((*_PLACED_BY, "flip_x", "flip_y"))
                times, names = self._local_times(layer), _PLACED_BY if is_placed else ()
                own = {n: self._value(layer, declared[n], times) for n in (*names, "opacity")}
                step = _STEP if is_placed else ""
            for name, value in own.items():
                param = declared[name]
                # What the design leaves as it is needs no knob.
                fixed = not isinstance(value, Track) and (bool(copy) or name not in layer.values)
                kind = "vector" if name in ("scale", "offset") else param.type
                params.append(
                    structs.replace(param, name=lead + name, type=kind, fixed=fixed, when={})
                )
                values[lead + name] = value
            if step:
                across, down = (-1.0 if layer.values.get(f"flip_{n}") else 1.0 for n in "xy")
                steps.append(step.format(lead, f"vec2({across}, {down})"))
                unit += f" * max(min({lead}scale.x, {lead}scale.y), 1e-6)"
        opacity = f"layer{len(inside.layers) - 1}_opacity"
        code = f"""vec3 ss_lengths = vec3({unit}, 0.0, {opacity});
vec2 ss_place(vec2 p) {{ {" ".join(steps)} return rotate(p - center, -rotation); }}"""
        return Placing(code, tuple(params)), values

    def joined(self, group: Layer) -> tuple[Effect, Values, dict[str, str]]:
        """Its effect, its values, and what to call each parameter of its members."""
        values, members = self._own_values(group), []
        names: dict[str, str] = {}
        if values["combine"] == "none":
            values["combine"] = "unite"
        for index, inside in enumerate(self._members(group)):
            shape, m = inside.shape, prefix_of(index)
            effect = self._project.effect(shape.content.effect)
            own = self._own_values(shape, inside.copy)
            inner: dict[str, str] = {}
            if combines(shape):
                effect, own, inner = self.joined(shape)
            placing, placed = self._placing(inside)
            members.append(Member(effect, placing=placing))
            values |= {m + name: value for name, value in (own | placed).items()}
            names |= {m + name: inner.get(name, f"{shape.name} {name}") for name in own}
            for name in placed:
                depth, _, what = name.removeprefix("layer").partition("_")
                names[m + name] = f"{inside.layers[int(depth)].name} layer {what}"
        effect = combination(tuple(members))
        return effect, {one.name: one.default for one in effect.all_params} | values, names


def why_not_written(project: Project, layer: Layer) -> str:
    """What keeps a group that combines its shapes from being code. Empty for any other layer."""
    return _Group(project, layer).fault(layer) if combines(layer) else ""


def group_stage(project: Project, layer: Layer) -> Stage:
    """Each shape's parameters are named after its layer."""
    if why_not_written(project, layer):  # which is said when it is to be written
        return stage_of(project, layer.content)
    effect, values, wanted = _Group(project, layer).joined(layer)
    names, uses = {name: name for name in values}, Counter[str]()
    for name, words in wanted.items():  # layers may share a name
        uses[words] += 1
        names[name] = f"{words} {uses[words]}" if uses[words] > 1 else words

    def renamed(param: Param) -> Param:
        when = {names.get(name, name): held for name, held in param.when.items()}
        label = names[param.name].replace("_", " ") if param.name in wanted else param.label
        return structs.replace(param, name=names[param.name], when=when, label=label)

    params = {names[name]: renamed(param) for name, param in effect.params.items()}
    effect = replace(effect, title=layer.name, code_title=layer.name)
    effect = replace(effect, description="Shapes that are joined.", params=params)
    return Stage(effect, {names[name]: value for name, value in values.items()})
