"""A shader to paste into Shadertoy. A chain of effects takes a tab for each."""

from studio.codegen import glsl_curves
from studio.codegen.bundle import Bundle
from studio.codegen.compiler import check_for_browsers
from studio.codegen.design import Design
from studio.codegen.embedding import refuse_prepared
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob, knobs_of
from studio.codegen.portable import portable
from studio.codegen.source_text import comment, filled, number, vector
from studio.codegen.stages import Stage
from studio.foundation.errors import StudioError

_BUFFERS = ("Buffer A", "Buffer B", "Buffer C", "Buffer D")
_CHANNELS = 4
_REST = 0.5  # seconds on the second picture before a transition plays again


def _clock(design: Design) -> str:
    duration = number(design.duration)
    if design.transition:
        return f"min(mod(iTime, {number(design.duration + _REST)}), {duration})"
    return f"mod(iTime, {duration})" if design.loops else f"min(iTime, {duration})"


def _constant(knob: Knob) -> str:
    value = vector(list(map(number, knob.levels)))
    return f"{comment(knob.help)}\nconst {knob.glsl_type} {knob.name} = {value};".lstrip()


def _tab(design: Design, stage: Stage, knobs: list[Knob], buffer: str) -> tuple[str, list[str]]:
    """The code, and what to put in each channel. `buffer` is the tab before, if any."""
    effect = stage.effect
    files = design.maps(stage)
    channels = [*effect.inputs, *files]
    if len(channels) > _CHANNELS:
        raise StudioError(
            f"{effect.title} reads {len(channels)} pictures, and Shadertoy has {_CHANNELS} "
            "channels. Use the web target."
        )

    def read(picture: str) -> str:
        channel = channels.index(picture) if picture in channels else 0
        place = "vec2(uv.x, 1.0 - uv.y)"
        # A channel wraps round unless it is told not to.
        margin = f"0.5 / vec2(textureSize(iChannel{channel}, 0))"
        place = f"clamp({place}, {margin}, 1.0 - {margin})"
        call = f"textureLod(iChannel{channel}, {place}, 0.0)"
        return call if buffer and picture == "source" else f"premultiplied({call})"

    shader = portable(design, stage, knobs, Host(read, glsl_curves.host_value))
    stubs = [f"layout(binding = {i}) uniform sampler2D iChannel{i};" for i in range(_CHANNELS)]
    helper = "vec4 premultiplied(vec4 c) { return vec4(c.rgb * c.a, c.a); }"
    check_for_browsers(
        effect, [*stubs, helper, *glsl_curves.declared_for_checking(knobs)], shader.code
    )
    constants = [_constant(knob) for knob in shader.knobs if not knob.curves]
    functions, steps = glsl_curves.animation(shader.knobs, design.progress)
    code = filled(
        "shadertoy.glsl",
        constants=constants,
        animation=functions,
        helper=helper if shader.has("premultiplied") else "",
        code=shader.code,
        clock=_clock(design),
        steps=steps,
    )
    contents = {"source": buffer or "a picture", "from": "the first picture", "to": "the second"}
    contents |= {picture: file.path.name for picture, file in files.items()}
    return code, [f"iChannel{i}: {contents[c]}" for i, c in enumerate(channels) if shader.reads(c)]


def write(design: Design, name: str) -> Bundle:
    refuse_prepared(design, "Shadertoy")
    count = len(design.stages)
    if count > len(_BUFFERS) + 1:
        raise StudioError(
            f"{design.title} has {count} effects, and Shadertoy has tabs for {len(_BUFFERS) + 1}. "
            "Switch some off, or use the web target."
        )
    tabs = [*_BUFFERS[: count - 1], "Image"]
    made = [
        _tab(design, stage, knobs, before)
        for stage, knobs, before in zip(design.stages, knobs_of(design), ["", *tabs], strict=False)
    ]
    if count == 1:
        ((code, channels),) = made
        usage = ["Paste this into the Image tab at shadertoy.com/new.", *channels]
    else:
        usage = ["Paste this into each of these tabs at shadertoy.com/new, and set PASS there."]
        code = "#define PASS 1\n\n"
        for index, (tab, (part, channels)) in enumerate(zip(tabs, made, strict=True), 1):
            usage.append("; ".join([f"{tab}: PASS {index}", *channels]))
            code += f"#if PASS == {index}\n{part}#endif\n\n"
    heading = f"{comment(*design.description)}\n//\n{comment(*usage)}"
    return Bundle({f"{name}.glsl": f"{heading}\n\n{code.rstrip()}\n"})
