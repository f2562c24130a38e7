"""What the functions take: names of files, and pictures that are in memory."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import UnionType
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.document.project import Project
from studio.foundation.errors import UsageError
from studio.foundation.files import named_path
from studio.media.pictures import in_memory

FileName = str | os.PathLike[str]
Picture = FileName | NDArray[Any] | Image.Image


def path_of(name: FileName) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise UsageError(f"Expected the name of a file, and got {kind_of(name)}.")
    try:
        return named_path(name)
    except ValueError as error:
        raise UsageError(f"{error}.") from None


def is_in_memory(value: object) -> bool:
    return isinstance(value, Image.Image) or (isinstance(value, np.ndarray) and value.ndim > 1)


def picture_path(picture: Picture) -> Path:
    if isinstance(picture, in_memory.InMemory):
        return picture
    if not isinstance(picture, np.ndarray | Image.Image):
        return path_of(picture)
    try:
        return in_memory.hold(picture)
    except ValueError as error:
        raise UsageError(f"{error}.") from None


def kind_of(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"


def require(name: str, value: object, kinds: type | UnionType, wanted: str) -> None:
    """Refuse an argument of another type. `wanted` says in words what it must be."""
    if not isinstance(value, kinds):
        raise UsageError(f"{name} must {wanted}, and is {kind_of(value)}.")


def require_project(project: object) -> None:
    require("project", project, Project, "come from api.load or api.project")


def require_values(values: object) -> None:
    require("values", values, Mapping | None, "be a dict of values by their names")
