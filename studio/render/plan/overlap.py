"""Telling a transition which of its pictures can show, as effects/lib/overlap.glsl asks."""

from collections.abc import Sequence
from dataclasses import replace

from studio.render.plan.grids import Canvas
from studio.scene.resolved import Applied, Resolved, is_opaque

_SIDES = "opaque_sides"
_ROUNDING = 1e-6  # by which a shader's progress may differ from ours


def with_opaque_sides(stack: Sequence[Resolved], canvas: Canvas) -> Resolved:
    """The top layer of a stack, whose transitions know if they lie between opaque pictures."""
    layer = stack[-1]
    asks = any(one and _SIDES in one.effect.fixed for one in (layer.entering, layer.leaving))
    if not (asks and is_opaque(stack, False, canvas.rect, canvas.matrix.inverse())):
        return layer
    return replace(layer, entering=_told(layer.entering), leaving=_told(layer.leaving))


def _told(transition: Applied | None) -> Applied | None:
    if not (transition and _SIDES in transition.effect.fixed):
        return transition
    overlap, progress = transition.effect.fixed["overlap"].default, transition.clocks["progress"]
    assert isinstance(overlap, tuple)
    is_early, is_late = progress < overlap[0] - _ROUNDING, progress > overlap[1] + _ROUNDING
    sides = "old-side" if is_early else "new-side" if is_late else "both-sides"
    return replace(transition, values={**transition.values, _SIDES: sides})
