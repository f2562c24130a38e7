"""A plain fragment shader of WebGL 1 or 2, as tutorials write them."""

import re

from studio.shaders.channels import Channel
from studio.shaders.dialects import browser, uniforms
from studio.shaders.dialects.adapter import Adapted, Adapter


def adapt(source: str) -> Adapted:
    adapted = Adapted("webgl")
    is_second = re.search(r"^[ \t]*#[ \t]*version[ \t]+[3-9]", source, re.MULTILINE)
    adapter = Adapter(adapted, source, browser.WEBGL_2 if is_second else browser.WEBGL_1)
    if "gl_Position" in adapter.code.names:
        raise ValueError("it uses gl_Position, and a vertex shader alone is not supported.")
    adapter.take_inputs()
    unnamed = sorted(adapter.code.names & {f"iChannel{n}" for n in range(4)} - {*adapter.samplers})
    for index, name in enumerate(dict.fromkeys([*adapter.samplers, *unnamed])):
        if index:
            channel = Channel(adapter.add_parameter(name, uniforms.TEXTURE), "mipmap")
        else:
            channel = adapter.layer_channel(
                Channel("", "mipmap" if adapter.picks_levels() else "linear")
            )
        adapter.add_channel(name, channel)
        for size in adapter.code.defined:
            if re.fullmatch(rf"{name}_?(?i:resolution|size)", size) and _is_own_size(adapter, size):
                adapter.names[size] = f"vec2(textureSize({adapter.names[name]}, 0))"
    adapted.programs[""] = adapter.finished("main")
    return adapted


def _is_own_size(adapter: Adapter, name: str) -> bool:
    """Whether a uniform was taken for the size of a picture, and not for a control."""
    return adapter.names.get(name) == "ss_iResolution.xy"
