"""A large shader is first compiled in a child process, since a driver cannot be interrupted."""

import json
from functools import lru_cache

from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.isolation import run_capped, serve
from studio.library.headers import Effect, parse_effect
from studio.render.plan.nodes import NOTHING, make_pass


def vet(effect: Effect) -> None:
    """Raises StudioError if compiling it would take the process down, or take too long."""
    if effect.heavy:
        _trial(effect).result()


@lru_cache(maxsize=512)
def _trial(effect: Effect) -> Task[None]:
    def run() -> None:
        try:
            fault = run_capped(__name__, json.dumps([effect.id, effect.source]).encode())
        except ValueError as error:
            raise StudioError(
                f"{effect.id} is too much for the driver to compile: {error}. Simplify it."
            ) from None
        if fault:
            raise StudioError(fault.decode())

    return Task(run)


def _draw(order: bytes) -> bytes:
    """What is wrong with the shader, if anything. Some drivers finish compiling as they draw."""
    from studio.render.gl.headless import headless_renderer

    effect = parse_effect(*json.loads(order))
    pictures = [param.glsl for param in effect.params.values() if param.type == "image"]
    inputs = dict.fromkeys([*effect.inputs, *pictures, *effect.needs], NOTHING)
    try:
        with headless_renderer() as renderer:
            renderer.pixels(make_pass(effect, {}, inputs, (4, 4)), (4, 4))
    except StudioError as error:
        return str(error).encode(errors="replace")
    return b""


if __name__ == "__main__":
    serve(_draw)
