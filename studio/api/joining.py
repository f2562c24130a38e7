"""A show of photos and clips, one after another."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from studio.api import checking
from studio.api.arguments import FileName, Picture, path_of, picture_path
from studio.api.building import finished
from studio.api.gathering import Gathering
from studio.api.parts import BuiltEffect, as_list
from studio.api.varying import vary
from studio.document import overrides
from studio.document.edits import applying, panning, sounds, timing
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import UsageError, option
from studio.media.base import Media
from studio.media.opening import open_all, open_any, required_sound
from studio.render.metal_defaults import with_metal_defaults

_PHOTO_FPS = 30.0


def join(
    files: Sequence[Picture],
    /,
    *,
    transition: BuiltEffect | str | Sequence[BuiltEffect | str] = "crossfade",
    transition_duration: float | str = applying.SLIDE_OVERLAP,
    hold: float | str | None = None,
    pan_zoom: bool = False,
    music: FileName | None = None,
    size: Any = None,
    fps: Any = None,
    **changes: Any,
) -> Project:
    """Neighbours overlap by the transition, and several transitions take turns.

    `hold` is how long a photo shows, its transitions included. `changes` are those of `vary`.
    """
    paths = [picture_path(file).absolute() for file in as_list(files)]
    if not 0 < len(paths) <= limits.LAYERS:
        raise UsageError(f"A show has from 1 to {limits.LAYERS} files, and this has {len(paths)}.")
    opened = [one for one in open_all(paths) if isinstance(one, Media)]
    if len(opened) < len(paths):
        sound = next(path for path in paths if not isinstance(open_any(path), Media))
        raise UsageError(f"{sound} has only sound. Give it as {option('music')}.")
    first = next((one for one in opened if one.is_clip), opened[0])
    share = min(limits.FRAME_SIDE / max(first.size), 1)
    usual = {
        "size": tuple(max(round(side * share), 1) for side in first.size),
        "fps": min(first.fps or _PHOTO_FPS, limits.FPS),
    }
    canvas = overrides.with_canvas(
        overrides.with_canvas(Project(), usual), {"size": size, "fps": fps}
    )

    gathered = Gathering(canvas)
    named = [gathered.transition(one, option("transition")) for one in as_list(transition)]
    if not (transitions := list(filter(None, named))):
        raise UsageError(f"Name a transition. For cuts, give {option('transition_duration', 0)}.")
    overlap = checking.setting(
        replace(timing.DURATION, min=0), transition_duration, option("transition_duration")
    )
    held = 0.0 if hold is None else checking.setting(timing.DURATION, hold, option("hold"))
    lengths = [one.length(canvas.fps) if one.is_clip else held for one in opened]
    timed = list(zip(paths, lengths, strict=True))
    layers = applying.slides(timed, transitions, 0.0, overlap)
    show = replace(gathered.host, layers=tuple(layers), duration=round(layers[-1].end, 9))
    photos = [layer for layer, one in zip(layers, opened, strict=True) if not one.is_clip]
    if pan_zoom and photos:
        show = panning.pan_and_zoom(show, photos)
    if music is not None:
        path = path_of(music)
        show = sounds.add_sounds(show, [(path, required_sound(path).duration)], 0.0)
    return vary(with_metal_defaults(finished(show)), **changes)
