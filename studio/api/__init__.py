"""The Python API. docs/python.md describes it."""

from studio.api.loading import allow, collect, effects, load, save
from studio.api.output import code, export, frames, render
from studio.foundation.errors import StudioError, UsageError

__all__ = [
    "StudioError",
    "UsageError",
    "allow",
    "code",
    "collect",
    "effects",
    "export",
    "frames",
    "load",
    "render",
    "save",
]
