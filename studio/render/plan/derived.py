"""The pictures that a header's `passes` ask for. A blur or an outline takes several."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from studio import library
from studio.foundation.geometry import Affine, Box, Size
from studio.library.effect import Effect
from studio.library.passes import PassSpec, own_sizes, shrink_of
from studio.render.plan.channels import textures
from studio.render.plan.nodes import NOTHING, Node, Pass, Precision, Upload
from studio.render.plan.passes import View, coarser, core_pass, make_pass
from studio.scene.resolved import Applied
from studio.shaders.faults import faults_named

_FARTHEST = 0.7  # frame heights from its outline that an effect may look, if it does not say
_FAST = 3.0  # pixels of streak, for a picture that moves by its height
_LEAST_SHRUNK = 540  # rows: in a smaller frame, coarse pixels get no coarser
_UNIFORMS = ("float", "int", "angle", "color", "point", "curve")
COARSE = 4
_SHRINKING = 1 / 12 + 1 / 6  # the variance of averaging a pixel, and of reading it bilinearly
_UNSEEN, _WIDE = 0.2, 9.6  # pixels of deviation


def with_pace(applied: Applied, density: float) -> Applied:
    """Tell a transition that has motion blur whether its streak is long."""
    if not (applied.effect.reads_speed and "fast" in applied.effect.fixed):
        return applied
    progress = applied.clocks.get("progress", 0.0)
    shutter = applied.values["motion_blur"] * applied.clocks.get("ss_speed", 0.0) / 30
    least = _FAST if density >= _LEAST_SHRUNK else 2 * _FAST  # a small frame can afford more taps
    fast = min(shutter, 2 * progress, 2 - 2 * progress) * density > least
    return replace(applied, values={**applied.values, "fast": fast})


def derive(
    applied: Applied,
    given: Mapping[str, Node],
    source: View,
    frame: Box,
    reach: float | None,
    before: Mapping[str, Node] | None = None,
) -> dict[str, Node]:
    """The given pictures, and those of the effect's passes. They all lie over `source`.

    `before` has the passes as the last frame left them, for those that have feedback.
    """
    effect, values = applied.effect, applied.values
    full, sizes = abs(source.matrix.determinant) ** 0.5, _sizes(applied, source)
    pictures = {**given, **dict.fromkeys(effect.passes, NOTHING)}
    for name in (name for name, spec in effect.passes.items() if spec.feedback):
        pictures[name] = (before or {}).get(name) or core_pass("copy", NOTHING, sizes[name])
    for name, spec in effect.passes.items():
        if not spec.applies(values):
            pictures[name] = NOTHING
            continue
        size = sizes[name]
        shrink = source.rect.height / size[1] if spec.size else _shrink(effect, name, full)
        density = full / shrink
        if effect.programs:
            node: Node = _run(applied, name, pictures, source.rect.size, size)
        elif spec.draw:
            node = _drawn(applied, name, pictures, source, frame, size)
        else:
            node = _reduced(pictures[spec.of], sizes.get(spec.of, source.rect.size), size)
        length = spec.deviation(values, applied.clocks.get("progress", 0.5))
        spent = _SHRINKING if shrink > 1 else 0
        blur = _grey_blurred if spec.grey else blurred
        node = blur(node, size, math.sqrt(max((length * density) ** 2 - spent, 0)))
        if spec.outline:
            node = outlined(node, size, (_FARTHEST if reach is None else reach) * density, density)
        pictures[name] = node
    return pictures


def _shrink(effect: Effect, name: str, density: float) -> float:
    return max(shrink_of(effect.passes, name) * min(density / _LEAST_SHRUNK, 1), 1)


def _sizes(applied: Applied, source: View) -> dict[str, Size]:
    effect, density = applied.effect, abs(source.matrix.determinant) ** 0.5
    with faults_named(effect.id):
        sizes = own_sizes(effect.passes, source.rect.size, effect.params, applied.values)
    for name in effect.passes:
        if name not in sizes:
            width, height = (side / _shrink(effect, name, density) for side in source.rect.size)
            sizes[name] = math.ceil(width), math.ceil(height)
    return sizes


def _precision(spec: PassSpec) -> Precision:
    return "rgba32f" if spec.precise else "rgba8" if spec.bytes else "rgba16f"


def _run(
    applied: Applied, name: str, pictures: Mapping[str, Node], whole: Size, size: Size
) -> Pass:
    """A pass that has a program of its own, to which its own pixels are the whole frame."""
    effect, inputs = applied.effect, textures(applied, name, pictures, whole)
    precision = _precision(effect.passes[name])
    node = make_pass(effect, applied.values, inputs, size, applied.clocks, precision)
    return replace(node, variant=node.variant._replace(draws=name))


def _reduced(source: Node, size: Size, smaller: Size) -> Node:
    """The same picture on as few as half as many pixels a side."""
    if smaller == size:
        return source
    ratio = size[0] / smaller[0], size[1] / smaller[1]
    plain = ratio == (2, 2)  # otherwise one read may fall on a single pixel, and average nothing
    if plain and isinstance(source, Upload) and source.halved:
        return source.halved
    return core_pass("halve", source, smaller, plain=plain, ratio=ratio)


def _drawn(
    applied: Applied, name: str, pictures: Mapping[str, Node], view: View, frame: Box, size: Size
) -> Pass:
    """It is given only what its function reads, so that it is kept while the rest changes."""
    effect, words = applied.effect, applied.effect.words_of_passes[name]
    values = dict(applied.values)
    for param in effect.params.values():
        if param.type in _UNIFORMS and param.glsl not in words and not param.optional:
            del values[param.name]
    clocks = {
        one: at for one, at in applied.clocks.items() if one in words or one.endswith("_total")
    }
    inputs = {
        one: NOTHING if words.isdisjoint((one, f"ss_{one}")) else node
        for one, node in pictures.items()
    }
    precision = _precision(effect.passes[name])
    node = make_pass(
        effect, values, inputs, view, clocks, precision, frame=frame, sizes=applied.sizes
    )
    if size != node.size:
        node = coarser(node, node.size[0] / size[0], node.size[1] / size[1])
    return replace(node, variant=node.variant._replace(draws=name), size=size)


def blurred(source: Node, size: Size, sigma: float) -> Node:
    """Halve until the blur is a few pixels, blur there, and enlarge again."""
    if sigma < _UNSEEN:
        return source
    sizes = [size]
    while sigma / 2 ** len(sizes) >= 1.2:
        sizes.append((math.ceil(sizes[-1][0] / 2), math.ceil(sizes[-1][1] / 2)))
        # A wide blur hides what a plain mean lets through, and that is a quarter of the work.
        plain = len(sizes) == 2 and sigma >= _WIDE
        if plain and isinstance(source, Upload) and source.halved:
            source = source.halved
        else:
            source = core_pass("halve", source, sizes[-1], plain=plain)
    factor = 2.0 ** (len(sizes) - 1)
    # Halving and enlarging blur too, and variances add.
    spent = (factor**2 - 1) / 4 - (0.5 if sigma >= _WIDE else 0)
    if factor > 1:
        spent += factor**2 / 3
    if factor > 2:
        spent += 2 / 3
    rest = math.sqrt(sigma**2 - spent) / factor
    for vertical in (False, True):
        source = core_pass("gaussian", source, sizes[-1], sigma=rest, vertical=vertical)
    if factor > 2:
        source = core_pass("enlarge", source, sizes[1], factor=factor / 2, cubic=True)
    if factor > 1:
        source = core_pass("enlarge", source, size, factor=2.0, cubic=factor == 2)
        source.placing = Affine.scaling(0.5, 0.5) if factor > 2 else None
    return source


def _grey_blurred(source: Node, size: Size, sigma: float) -> Node:
    """A narrow blur is made at full size, and so is worth doing on four quarters at once."""
    if not _UNSEEN <= sigma < _WIDE:
        return blurred(source, size, sigma)
    rows, overlap = math.ceil(size[1] / 4), math.ceil(4 * sigma) + 1
    folded = size[0], rows + 2 * overlap
    node = core_pass("fold", source, folded, rows=rows, overlap=overlap)
    return core_pass(
        "fold", blurred(node, folded, sigma), size, rows=rows, overlap=overlap, back=True
    )


def is_blur(effect: Effect) -> bool:
    """Whether an effect shows its blurred picture and nothing else."""
    return effect is library.bundled("blur")


def coarsely(node: Node) -> Pass | None:
    """The node on pixels that are `COARSE` times as large, if it is a blur that wide."""
    if not (isinstance(node, Pass) and is_blur(node.variant.effect) and node.variant.placed):
        return None
    half = node.inputs["blurred"]
    if not (isinstance(half, Pass) and half.variant.effect is library.bundled("enlarge")):
        return None
    values: Any = {**node.uniforms, "factor": half.uniforms["factor"]}
    if (factor := 2 * values["factor"] / COARSE) < 2:
        return None
    width, height = (math.ceil(side / COARSE) for side in node.size)
    coarse = core_pass("enlarge", half.inputs["source"], (width, height), factor=factor)
    shift = tuple(side / COARSE for side in values["ss_inputShift"])
    return replace(coarse, uniforms={**coarse.uniforms, "ss_inputShift": shift}, dither=node.dither)


def outlined(source: Node, size: Size, reach: float, density: float) -> Node:
    """The signed distance to where alpha is one half, by jump flooding."""
    seeds = core_pass("outline-seed", source, size, "rgba32f")
    longest = math.ceil(math.log2(min(reach, max(size)) / 2 + 2))  # the jumps add up to twice this
    for power in (*range(longest, -1, -1), 0):
        seeds = core_pass("outline-flood", seeds, size, "rgba32f", jump=2.0**power)
    inputs = {"from": source, "to": seeds}
    return make_pass(
        library.bundled("outline-distance"), {"density": density}, inputs, size, precision="rgba32f"
    )
