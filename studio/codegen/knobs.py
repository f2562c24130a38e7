"""The values that exported code takes as it runs, in the units that the studio shows."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from studio.animation.values import Constant, Track
from studio.codegen import curves
from studio.codegen.curves import Curve
from studio.codegen.design import Design
from studio.codegen.source_text import camel, pascal, template
from studio.codegen.stages import Stage
from studio.foundation.errors import StudioError, assignment
from studio.library.parameters import Param

Tracks = dict[str, tuple[Curve, ...]]
_TUNABLE = ("float", "int", "angle", "color", "point", "vector")


@dataclass(frozen=True)
class Knob:
    name: str
    param: Param
    symbol: str  # what the effect's GLSL calls it
    levels: tuple[float, ...]  # at the start
    curves: tuple[Curve, ...] = ()  # one for each level, if it is animated
    speed: "Knob | None" = None  # what it is the running total of

    @property
    def glsl_type(self) -> str:
        return f"vec{len(self.levels)}" if self.levels[1:] else "float"

    @property
    def offered(self) -> bool:
        """The running total of a speed is no business of the app's."""
        return self.speed is None

    @property
    def is_length(self) -> bool:
        return self.offered and self.param.type == "float" and self.param.unit == "height"

    @property
    def is_count(self) -> bool:
        return self.offered and self.param.type == "int"

    @property
    def gain_per_loop(self) -> float:
        """How much a running total grows over the design's duration."""
        stops = self.curves[0].stops
        return stops[-1].value - stops[0].value

    @property
    def help(self) -> str:
        param = self.param
        if not self.offered:
            return f"{param.full_title}, summed over time."
        units = {"height": " In frame heights.", "degrees": " In degrees."}.get(param.unit, "")
        units = " From the top left, 0 to 1." if param.type == "point" else units
        stop = "." if units and param.help[-1:].isalnum() else ""  # a user's comment may have none
        return f"{param.help}{stop}{units}"

    @property
    def slider_range(self) -> tuple[float, float]:
        param = self.param
        low, high = {"angle": (-180, 360), "point": (0, 1)}.get(param.type, (param.min, param.max))
        if high - low > 1e5:
            low, high = min(0, 2 * min(self.levels)), max(1, 2 * max(self.levels))
        low, high = param.slider or (low, high)
        values = [*self.levels, *(stop.value for curve in self.curves for stop in curve.stops)]
        return min(low, *values), max(high, *values)


def _matters(param: Param, stage: Stage) -> bool:
    return not param.fixed and not stage.leaves_out(param) and param.applies(stage.steady)


def _free_name(param: Param, words: set[str], lead: str, taken: set[str]) -> str:
    name = camel(f"{lead} {param.name}")
    reserved = template("reserved-names.txt").split()
    if not name[:1].isalpha() or name in reserved or (name in words and name != param.glsl):
        name = f"effect{pascal(name)}"
    while name in taken:
        name += "2"
    taken.add(name)
    return name


def _knobs(design: Design, param: Param, value: Constant | Track, name: str) -> list[Knob]:
    levels = curves.levels_of(param.at(value, design.start))
    if not isinstance(value, Track):
        return [Knob(name, param, param.glsl, levels)]
    moves = tuple(curve.earlier(design.start) for curve in curves.curves_of(param, value))
    found = [Knob(name, param, param.glsl, levels, moves)]
    if param.accumulate:
        total = curves.total_curve(param, value, design.start, design.start + design.duration)
        first, moves = (total.stops[0].value,), (total.earlier(design.start),)
        found.append(Knob(f"{name}Total", param, f"{param.glsl}_total", first, moves, found[0]))
    return found


def knobs_of(design: Design) -> list[list[Knob]]:
    """The parameters that an app can set, for each stage. The others are compiled in."""
    taken: set[str] = set()
    found: list[list[Knob]] = []
    for stage in design.stages:
        found.append([])
        lead = stage.effect.code_title[:24] if design.stages[1:] else ""
        code = "\n".join(part.code for part in stage.effect.parts)
        words = set(re.findall(r"\w+", re.sub("//.*", "", code)))
        for param in stage.effect.params.values():
            value = stage.values[param.name]
            if not _matters(param, stage):
                continue
            if param.type in _TUNABLE:
                name = _free_name(param, words, lead, taken)
                found[-1] += _knobs(design, param, value, name)
            elif isinstance(value, Track):
                raise StudioError(
                    f"{stage.effect.title}: '{param.name}' has keyframes, but a {param.type} is "
                    f"compiled into the shader. Remove them, "
                    f"or add {assignment(param.name, 'VALUE')}."
                )
    return found


def settings_of(knobs: list[Knob]) -> list[Knob]:
    """What an app can set, given the knobs that the shaders take: a speed stands for its total."""
    return list({one.name: one for one in (knob.speed or knob for knob in knobs)}.values())


def tracks_of(knobs: Iterable[Knob], progress: Curve | None) -> Tracks:
    """The curves of all that moves, by name."""
    tracks = {knob.name: knob.curves for knob in knobs if knob.curves}
    return tracks | {"progress": (progress,)} if progress else tracks
