"""The file that a layer plays, and how much of it the layer leaves unused."""

from contextlib import suppress
from math import inf
from pathlib import Path

from studio.animation.values import File
from studio.document import clip_time
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.media.opening import open_any
from studio.media.sound.soundtrack import Soundtrack
from studio.ui.widgets.waiting import when_ready


def file_of(layer: Layer) -> Path | None:
    """The file of its footage or its sound, unless that is keyed."""
    file = layer.content.values.get("file")
    return file.path if clip_time.plays_a_file(layer) and isinstance(file, File) else None


def rate_of(project: Project, layer: Layer) -> float:
    own = layer.content.values.get("sequence_fps")
    return own if isinstance(own, float) and own else project.fps


def unused_of(project: Project, layer: Layer) -> tuple[float, float]:
    """For how long a clip or a sound could play on before its start, and after its end."""
    with suppress(StudioError):  # the preview says what is wrong
        if path := file_of(layer):
            media = when_ready(lambda: open_any(path))
            if isinstance(media, Soundtrack):
                return clip_time.unused(project, layer, media.duration)
            if media.is_clip:
                return clip_time.unused(project, layer, media.length(rate_of(project, layer)))
    return inf, inf
