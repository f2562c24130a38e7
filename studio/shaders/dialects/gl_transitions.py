"""gl-transitions: `vec4 transition(vec2 uv)`, with a default in a comment beside each uniform."""

from studio.shaders.dialects import browser, uniforms
from studio.shaders.dialects.adapter import Adapted, Adapter

GIVEN = {name: f"ss_{name}" for name in ("ratio", "getFromColor", "getToColor")}
GIVEN["progress"] = "progress"


def adapt(source: str) -> Adapted:
    adapted = Adapted("gl-transition", "transition")
    adapter = Adapter(adapted, source, browser.WEBGL_1 | GIVEN)
    adapter.take_inputs(knows_usual=False)
    for name in adapter.samplers:
        adapter.names[name] = f"ss_{adapter.add_parameter(name, uniforms.TEXTURE)}"
    adapted.programs[""] = adapter.finished("transition", SS_GL_TRANSITION="")
    return adapted
