"""The pictures that the studio makes in passes of their own, as functions of a single pass."""

from collections.abc import Iterator

from studio.codegen.source_text import filled, number
from studio.codegen.stages import Stage
from studio.library.effect import Effect
from studio.library.passes import PassSpec

_FARTHEST = 0.25  # frame heights from its outline that an effect may look, if it does not say
_NARROW = 0.012  # frame heights: a blur that never passes this needs few taps


def _is_blurred(stage: Stage, spec: PassSpec) -> bool:
    return not all(stage.leaves_out(stage.effect.params[length]) for length in spec.blur)


def gathers(stage: Stage) -> bool:
    """Whether it has a blur or an outline, which take many reads for each pixel."""
    used = (spec for spec in stage.effect.passes.values() if spec.applies(stage.steady))
    return any(spec.outline or _is_blurred(stage, spec) for spec in used)


def _taps(effect: Effect, spec: PassSpec) -> int:
    """How many places a blur reads on each side of a pixel."""
    widest = {name: param.max for name, param in effect.params.items()}
    if spec.deviation(widest, 0.5) <= _NARROW:
        return 3
    blurs = sum(bool(other.blur) for other in effect.passes.values())
    return 5 if blurs > 1 or spec.draw or spec.shrink > 1 else 10


def _blur(effect: Effect, spec: PassSpec, name: str, read: str) -> str:
    size, taps = spec.deviation_in_glsl, _taps(effect, spec)
    return filled(
        "gaussian.glsl", name=name, size=size, taps=str(taps), spacing=number(3 / taps), read=read
    )


def _outline(effect: Effect, name: str, read: str) -> str:
    """It is looked for as far as the effect paints."""
    if any(part.name == "lib/style.glsl" for part in effect.parts):
        reach = "ss_styleReach()"
    elif effect.reach:
        terms = (
            f"{number(max(pair))} * abs(float({effect.params[n].glsl}))"
            for n, pair in effect.reach.items()
            if n in effect.params
        )
        reach = f"{' + '.join(terms)} + 2.0 * pixel"
    else:
        reach = number(_FARTHEST)
    read = "ss_readSource" if read == "source" else read  # alpha needs no decoding
    return filled("outline.glsl", name=name, reach=reach, read=read)


def stand_ins(stage: Stage) -> Iterator[str]:
    """The GLSL that defines each pass's picture, in the forms that an effect may read it by."""
    for name, spec in stage.effect.passes.items():
        read = spec.draw or spec.of
        yield f"const bool has_{name} = {str(spec.applies(stage.steady)).lower()};"
        if _is_blurred(stage, spec):
            blurred = f"{name}Blurred" if spec.outline else name
            yield _blur(stage.effect, spec, blurred, read)
            read = blurred
        if spec.outline:
            yield _outline(stage.effect, name, read)
        elif not _is_blurred(stage, spec):
            yield f"vec4 {name}(vec2 p) {{ return {read}(p); }}"
        yield f"vec4 {name}() {{ return {name}(ss_p); }}"
        yield f"vec4 {name}(vec2 p, vec2 dx, vec2 dy) {{ return {name}(p); }}"
