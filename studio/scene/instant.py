"""A project at one time: the clocks of its layers, and the values of their parts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from studio.animation.values import File
from studio.document.layer import Layer, Mask, Owner, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box, Size
from studio.library.trial import vet
from studio.media.opening import open_media
from studio.media.prepared import table_sizes
from studio.scene.history import Moment
from studio.scene.resolved import Applied, Frame
from studio.scene.shapes.outlines import is_outline, with_tables


@dataclass(slots=True)
class Instant:
    project: Project
    time: float
    size: Size
    frame: Box
    problems: list[str] | None  # given a list, what is missing is noted and not raised
    clip_time: float  # holds still while the shutter is open
    played: float  # where clips are then

    def local_time(self, layer: Layer) -> float:
        """The time of a layer's keys. Before its start, it waits there."""
        return max(self.project.local_time(layer, self.time), 0.0)

    def played_time(self, layer: Layer) -> float:
        """The time in a layer that its clips show."""
        project = self.project
        return project.tree.clock(layer).local(self.played + project.lap(layer, self.time))

    @contextmanager
    def noting_problems(self, layer: Layer) -> Iterator[None]:
        try:
            yield
        except StudioError as error:
            if self.problems is None:
                raise StudioError(f"Layer '{layer.name}': {error}") from None
            self.problems.append(str(error))

    def applied(self, layer: Layer, owner: Owner, progress: float = 0.0) -> Applied:
        """One part of a layer. Raises StudioError if its effect or a file of it is at fault."""
        project, time = self.project, self.local_time(layer)
        effect, values = project.effect(owner.effect), project.values_at(owner, time)
        vet(effect)
        clocks = {"progress": progress} if isinstance(owner, Transition) else {}
        if effect.reads_speed and isinstance(owner, Transition):
            clocks["ss_speed"] = owner.speed(time - layer.span_of(owner)[0])
        if effect.reads_time:
            clocks |= {"time": time, "ss_duration": layer.whole_duration}
        if effect.custom:
            clocks["ss_fps"] = project.fps
        if effect.metal:
            clocks["ss_viewHeight"] = project.size[1]
        pictures: dict[str, Frame | None] = {}
        sizes: dict[str, float] = {}
        for param in effect.special_params:
            if param.accumulate:
                clocks[f"{param.glsl}_total"] = project.motion.total(owner, param, time)
            elif isinstance(file := values[param.name], File):
                played = self.played_time(layer)
                pictures[param.glsl] = Frame(*open_media(file.path).frame_at(played, project.fps))
            else:
                pictures[param.glsl] = None
            if param.prepare:
                frame = pictures[param.glsl]
                sizes |= table_sizes(param.glsl, param.prepare, frame.media if frame else None)
        moment = Moment(project, self.clip_time, self.problems is not None)
        applied = Applied(owner.id, effect, values, clocks, pictures, sizes, moment=moment)
        return with_tables(applied, self.frame) if is_outline(effect) else applied

    def masks(self, layer: Layer, masks: Sequence[Mask]) -> list[Applied]:
        return [self.applied(layer, mask) for mask in masks if mask.enabled]
