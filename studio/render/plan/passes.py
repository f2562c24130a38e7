"""Making a pass from an effect, its values, and where it is drawn."""

import math
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from studio import library
from studio.animation.values import Constant
from studio.foundation.geometry import (
    IDENTITY,
    Affine,
    Box,
    Point,
    Size,
    frame_box,
    frame_to_pixels,
)
from studio.library import units
from studio.library.effect import Effect
from studio.library.parameters import LETTERING
from studio.render.plan.nodes import Node, Pass, Precision, Uniform, Variant

_UNMOVED = IDENTITY[:4], IDENTITY[4:]


class View(NamedTuple):
    """Part of a grid of pixels."""

    matrix: Affine  # from a shader's positions to the grid
    rect: Box

    @classmethod
    def of(cls, size: Size) -> "View":
        return cls(frame_to_pixels(size), Box(0, 0, *size))

    @property
    def seen(self) -> Box:
        """The box of a shader's positions that holds the rectangle."""
        return self.rect.mapped(self.matrix.inverse())

    @property
    def to_pixels(self) -> Affine:
        """Counted from the rectangle's corner."""
        return self.matrix.shifted(-self.rect.left, -self.rect.top).rounded()


def _tidy(*numbers: float) -> tuple[float, ...]:
    return tuple([round(number, 7) + 0.0 for number in numbers])


@lru_cache(maxsize=256)
def _view_uniforms(view: View, source: View, frame: Box) -> Mapping[str, Uniform]:
    """The uniforms of effects/lib/frame.glsl."""
    target, given = view.to_pixels, source.to_pixels
    density = math.sqrt(abs(target.determinant))
    a, b, c, d, _, _ = target.inverse()
    width, height = source.rect.size
    from_uv = Affine(frame.width, 0, 0, frame.height, frame.left, frame.top)
    to_texture = Affine.scaling(1 / width, 1 / height) @ given @ from_uv
    return {
        "frame": (frame.width, frame.height),
        "resolution": (frame.width * density, frame.height * density),
        "pixel": 1 / density,
        "ss_passOrigin": (target.x, target.y),
        "ss_passAxes": _tidy(a * density, b * density, c * density, d * density),
        "ss_inputShift": (view.rect.left - source.rect.left, view.rect.top - source.rect.top),
        "ss_inputAxes": _tidy(*to_texture[:4]),
        "ss_inputOrigin": _tidy(*to_texture[4:]),
    }


@lru_cache(maxsize=512)
def _compiled(
    effect: Effect, values: tuple[Constant, ...], frame: Box
) -> tuple[tuple[tuple[str, Constant], ...], dict[str, Uniform]]:
    # A software renderer pays for both sides of a branch, so whatever picks one is compiled in.
    constants: list[tuple[str, Constant]] = []
    uniforms: dict[str, Uniform] = {}
    for param, value in zip(effect.all_params, values, strict=True):
        if param.type == "image":
            constants.append((f"has_{param.glsl}", bool(value)))
        elif param.type in ("bool", "choice") or (param.optional and value == 0):
            constants.append((param.glsl, value))
        elif param.type not in LETTERING:
            uniforms[param.glsl] = units.in_shader(param, value, frame)
    return tuple(constants), uniforms


def make_pass(
    effect: Effect,
    values: Mapping[str, Constant],
    inputs: Mapping[str, Node],
    view: View | Size,
    clocks: Mapping[str, float] | None = None,
    precision: Precision = "rgba16f",
    *,
    frame: Box | None = None,
    source: View | None = None,
    clip: Box | None = None,
    fused: Container[str] = (),
    sizes: Mapping[str, float] | None = None,
) -> Pass:
    """Make a pass of an effect. Its inputs lie in `source`, by default its own view.

    Given only a size, the pass is a whole frame. `clip` is a box outside which it is clear.
    An input that is only a placing is not drawn first if it is named in `fused`.
    `sizes` are those of its tables, which are compiled in.
    """
    view = view if isinstance(view, View) else View.of(view)
    size, source = view.rect.size, source or view
    frame = frame or frame_box(size)
    given = tuple([values.get(param.name, param.default) for param in effect.all_params])
    constants, own = _compiled(effect, given, frame)
    constants += tuple((sizes or {}).items())
    uniforms = {**own, **(clocks or {}), **_view_uniforms(view, source, frame)}
    if inputs:
        is_filter = effect.role == "filter"
        within = source.seen if is_filter else frame
        uniforms["ss_sourceBox"] = _tidy(*within)
    inputs, placed = dict(inputs), []
    for name, node in inputs.items():
        if name in fused and isinstance(node, Pass) and node.placing:
            (inputs[name],) = node.sources
            uniforms[f"ss_{name}Axes"] = _tidy(*node.placing[:4])
            uniforms[f"ss_{name}Origin"] = _tidy(*node.placing[4:])
            placed.append(name)
    if clip and clip.holds(view.seen):
        clip = None
    if clip:
        uniforms["ss_clipBox"] = tuple(clip)
    dither = values.get("dither") is True or any(node.dither for node in inputs.values())
    # Where a shader is slow to compile, one program serves it wherever it lies.
    turned = effect.heavy or effect.loops or uniforms["ss_passAxes"] != IDENTITY[:4]
    reframed = effect.heavy or (
        bool(inputs) and (uniforms["ss_inputAxes"], uniforms["ss_inputOrigin"]) != _UNMOVED
    )
    variant = Variant(
        effect, constants, tuple(inputs), bool(clip), effect.custom, turned, reframed, tuple(placed)
    )
    return Pass(variant, uniforms, inputs, size, precision, dither)


def core_pass(
    name: str, source: Node, size: Size, precision: Precision = "rgba16f", **values: Constant
) -> Pass:
    return make_pass(library.bundled(name), values, {"source": source}, size, precision=precision)


def coarser(node: Pass, across: float, down: float, corner: Point = (0, 0)) -> Pass:
    """The pass on pixels that are so many times larger, on a grid where it starts at `corner`."""
    uniforms: Any = node.uniforms
    (a, b, c, d), (x, y) = uniforms["ss_passAxes"], uniforms["ss_passOrigin"]
    spread = {
        "ss_passAxes": (a * across, b * across, c * down, d * down),
        "ss_passOrigin": ((x + corner[0]) / across, (y + corner[1]) / down),
    }
    return replace(node, variant=node.variant._replace(turned=True), uniforms=uniforms | spread)


def cropped(node: Pass, box: Box) -> Pass:
    """The pass over only a box of its pixels."""
    uniforms: Any = node.uniforms
    (x, y), (across, down) = uniforms["ss_passOrigin"], uniforms["ss_inputShift"]
    moved = {
        "ss_passOrigin": (x - box.left, y - box.top),
        "ss_inputShift": (across + box.left, down + box.top),
    }
    return replace(node, uniforms=uniforms | moved, size=box.size)
