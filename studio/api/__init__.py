"""The Python API. docs/python.md describes it."""

from studio.api import showing
from studio.api.animating import follow, keys
from studio.api.applying import apply
from studio.api.building import adjustment, layer, project
from studio.api.joining import join
from studio.api.loading import allow, collect, effects, load, save
from studio.api.output import code, export, frames, render
from studio.api.parts import BuiltEffect, BuiltLayer, effect, mask, matte, repeater
from studio.api.showing import show
from studio.api.varying import values, vary
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError

# The document lies below the renderer, so it is given its picture from here.
Project._repr_mimebundle_ = showing.in_notebook  # type: ignore[attr-defined]

__all__ = [
    "BuiltEffect",
    "BuiltLayer",
    "Project",
    "StudioError",
    "UsageError",
    "adjustment",
    "allow",
    "apply",
    "code",
    "collect",
    "effect",
    "effects",
    "export",
    "follow",
    "frames",
    "join",
    "keys",
    "layer",
    "load",
    "mask",
    "matte",
    "project",
    "render",
    "repeater",
    "save",
    "show",
    "values",
    "vary",
]
