"""The child process in which a large shader is tried. `studio.library.trial` starts it."""

import json
from dataclasses import replace

import msgspec

from studio.foundation.errors import StudioError
from studio.foundation.isolation import serve
from studio.library.headers import parse_effect
from studio.render.gl.headless import headless_renderer
from studio.render.plan.nodes import NOTHING
from studio.render.plan.passes import make_pass
from studio.shaders.sources import ShaderSource


def _draw(order: bytes) -> bytes:
    """What is wrong with the shader, if anything. Some drivers finish compiling as they draw."""
    effect = parse_effect(*msgspec.convert(json.loads(order), tuple[str, ShaderSource]))
    pictures = [param.glsl for param in effect.params.values() if param.type == "image"]
    codes = (([part.guarded for part in one.parts], name) for name, one in effect.programs.items())
    distinct = {"".join(code): name for code, name in codes}  # ISF's passes all share theirs
    try:
        with headless_renderer() as renderer:
            for draws in distinct.values() or [""]:
                channels = effect.program(draws).channels
                names = (
                    channels if effect.has_channels else [*effect.inputs, *pictures, *effect.passes]
                )
                node = make_pass(effect, {}, dict.fromkeys(names, NOTHING), (4, 4))
                renderer.pixels(replace(node, variant=node.variant._replace(draws=draws)), (4, 4))
    except StudioError as error:
        return str(error).encode(errors="replace")
    return b""


if __name__ == "__main__":
    serve(_draw)
