"""A repeater's copies of a shape, each shaded through its own matrix, in one draw."""

from collections.abc import Container, Iterable
from dataclasses import replace

import numpy as np

from studio.foundation import matrices
from studio.foundation.geometry import Box
from studio.library import units
from studio.library.parameters import Param
from studio.render.plan.copies import copied, stacked
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.nodes import Node, Pass
from studio.render.plan.passes import View
from studio.scene.resolved import Stamped

_BLEED = {"smoothstep": 2.0}  # pixels past an edge, by kind of anti-aliasing
_FEW = 32  # whole numbers, each of which may have a program
_EXACT_BLEED = 0.75  # half of a pixel's diagonal


def plan_stamped(copies: Stamped, view: View, effects: EffectPlanner, frame: Box) -> Node:
    applied = copies.applied
    to_pixels = matrices.as_array(view.to_pixels) @ copies.matrices
    areas = np.abs(matrices.determinants(to_pixels))
    if not areas.max() > 1e-9:
        return stacked([], view)
    # It is planned as the largest copy, since that needs the finest tables.
    largest = matrices.as_affine(copies.matrices[areas.argmax()])
    node = effects.plan(applied, {}, view._replace(matrix=view.matrix @ largest))
    assert isinstance(node, Pass)
    # Across and down, how far a pixel reaches in a copy's own space.
    pixels = np.linalg.norm(to_pixels[:, :2, 1::-1], axis=1) / np.maximum(areas, 1e-9)[:, None]
    bleed = pixels * _BLEED.get(applied.values["antialias"], _EXACT_BLEED)
    boxes = copies.box + np.hstack([-bleed, bleed])
    params = applied.effect.params
    values = {
        params[name].glsl: np.array([units.in_shader(params[name], one, frame) for one in each])
        for name, each in copies.values.items()
    }
    node = _compiled_in(node, params.values(), values)
    return stacked(copied(node, to_pixels, boxes, copies.opacities, values), view)


def _compiled_in(node: Pass, params: Iterable[Param], varying: Container[str]) -> Pass:
    """Small copies are nearly all edge, and so are worth a program for their zeros and counts."""
    constants: dict[str, float] = {}
    for param in params:
        value = node.uniforms.get(param.glsl)
        if value is None or param.glsl in varying or node.variant.effect.custom:
            continue
        if not np.any(value):
            constants[param.glsl] = 0.0
        elif param.type == "int" and param.max - param.min < _FEW:
            constants[param.glsl] = float(np.max(value))
    variant = node.variant._replace(constants=(*node.variant.constants, *constants.items()))
    uniforms = {name: value for name, value in node.uniforms.items() if name not in constants}
    return replace(node, variant=variant, uniforms=uniforms)
