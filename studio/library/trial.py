"""A large shader is first compiled in a child process, since a driver cannot be interrupted."""

import json
from functools import lru_cache

import msgspec

from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.isolation import run_capped
from studio.library.effect import Effect


def vet(effect: Effect) -> None:
    """Check that compiling an effect is quick and does not crash. Raises StudioError."""
    if effect.heavy:
        _trial(effect).result()


@lru_cache(maxsize=512)
def _trial(effect: Effect) -> Task[None]:
    order = msgspec.to_builtins([effect.id, effect.source])

    def run() -> None:
        try:
            fault = run_capped("studio.render.gl.trial_process", json.dumps(order).encode())
        except ValueError as error:
            raise StudioError(
                f"{effect.id} is too much for the driver to compile: {error}. Simplify it."
            ) from None
        if fault:
            raise StudioError(fault.decode())

    return Task(run)
