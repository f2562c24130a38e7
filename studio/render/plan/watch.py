"""The picture of a value inside a shader, or of one of its passes."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import structs

from studio.document import edits
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Box, Size
from studio.language.names import Shader
from studio.language.watching import Value, noting, passes_running
from studio.library.effect import Effect
from studio.library.parts import Header, Part, library_part
from studio.render.plan.images import Image, resampled
from studio.render.plan.nodes import Node, Pass, passes_of
from studio.render.plan.passes import View
from studio.render.plan.planner import plan_frame
from studio.render.plan.steps import passes_at
from studio.shaders.sources import ShaderSource, edited, texts_of

ABSENT = 1e29  # a component that is not there is below minus this, and NaN is above it


class Watch(NamedTuple):
    use_id: str
    what: Value | str  # or the name of a pass

    @property
    def title(self) -> str:
        return self.what if isinstance(self.what, str) else " ".join(self.what.text.split())


def _shader_with(effect: Effect, value: Value) -> Shader:
    texts = texts_of(effect.source)
    return Shader(effect, texts, value.file if value.file in texts else next(iter(texts)))


@lru_cache(maxsize=4)
def _noting(effect: Effect, value: Value) -> ShaderSource:
    shader = _shader_with(effect, value)
    return edited(effect.source, shader.file, noting(shader, value))


@lru_cache(maxsize=4)
def _showing(effect: Effect, draws: str) -> Effect:
    """The effect, with the value that it notes as its result."""
    samples_area = not draws and "area" in effect.parts[-1].header.uses
    flag = Part("", "#define SS_SAMPLES_AREA" if samples_area else "", Header())
    program = effect.program(draws)
    program = replace(program, parts=(*program.parts, flag, library_part("hosts/watched")))
    showing = replace(effect, digest=f"{effect.digest} watched", matte=False)
    if effect.programs:
        return replace(showing, programs={**effect.programs, draws: program})
    return replace(showing, parts=program.parts)


@lru_cache(maxsize=4)
def _pass_with(effect: Effect, value: Value) -> str:
    """The pass that runs a value's function. Empty for the effect's result, which comes first."""
    from studio.shaders.syntax import words_reached  # the parser takes a while to import

    if value.file in effect.passes or not effect.passes:
        return value.file if effect.passes else ""
    if effect.programs:  # code that its passes share
        names, shader = [*effect.passes], _shader_with(effect, value)
        if effect.dialect == "isf":
            return names[max(passes_running(shader, value, len(names)), default=-1)]
        codes = {name: f"{shader.text}\n{shader.texts.get(name, '')}" for name in reversed(names)}
        callers = (n for n in codes if value.function in words_reached(codes[n], "mainImage"))
        return next(callers, names[-1])
    code = "\n".join(part.guarded or part.code for part in effect.parts)
    if value.function in words_reached(code, "ss_main"):
        return ""
    return next((n for n, words in effect.words_of_passes.items() if value.function in words), "")


def plan_watched(project: Project, time: float, size: Size, watch: Watch) -> Node:
    """Four floats for each pixel of a frame in the effect's own space. Raises StudioError."""
    if watch.use_id not in {owner.id for _, owner in project.owners()}:
        raise StudioError("The effect that was watched is gone.")
    plain = project.effect(edits.find(project, watch.use_id)[1].effect)
    source = plain.source if isinstance(watch.what, str) else _noting(plain, watch.what)
    own_id = f"watched {plain.id}"  # other uses of the effect stay as they are
    project = structs.replace(project, shaders={**project.shaders, own_id: source})
    project = edits.update(project, watch.use_id, effect=own_id)
    effect = project.effect(own_id)
    draws = watch.what if isinstance(watch.what, str) else _pass_with(plain, watch.what)
    if effect.has_feedback and draws:
        passes = passes_of(passes_at(project, time, watch.use_id)[draws])
    else:
        passes = passes_of(plan_frame(project, time, size, []))
    wanted = (one for one in passes if (one.variant.effect, one.variant.draws) == (effect, draws))
    if not (node := next(wanted, None)):
        raise StudioError(f"{watch.title} cannot be watched here, where the effect is not drawn.")
    if not isinstance(watch.what, str):
        variant = node.variant._replace(effect=_showing(effect, draws), clipped=False)
        node = replace(node, variant=variant, precision="rgba32f", dither=False)
    return _over_frame(node, size)


def _over_frame(node: Pass, size: Size) -> Pass:
    uniforms: Any = node.uniforms
    a, b, c, d = (side * uniforms["pixel"] for side in uniforms["ss_passAxes"])
    grid = Affine(a, b, c, d, 0, 0).inverse().shifted(*uniforms["ss_passOrigin"])
    rect, view = Box(0, 0, *node.size), View.of(size)
    if node.variant.effect.programs and node.variant.draws:  # stretched, with its bottom row first
        stretch = Affine.scaling(rect.width * size[1] / size[0], -rect.height)
        grid = stretch.shifted(*rect.middle)
    if node.size == size and grid.rounded() == view.to_pixels:
        return node
    return replace(resampled(Image(node, rect), grid, view), precision="rgba32f")
