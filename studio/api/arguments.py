"""What the functions take: names of files, and pictures that are in memory."""

import os
from pathlib import Path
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


def require_project(project: object) -> None:
    if not isinstance(project, Project):
        raise UsageError(
            f"project must come from api.load or api.project, and is {kind_of(project)}."
        )
