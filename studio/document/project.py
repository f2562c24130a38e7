"""The immutable document: a canvas and a tree of layers."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, field

from studio import library
from studio.animation.values import SAME_TIME, Constant, Record, Seconds, files_in, new_id
from studio.document.layer import Layer, Length, Owner, Side
from studio.document.motion import Motion
from studio.document.tree import Tree
from studio.foundation import limits
from studio.library.effect import Effect
from studio.library.headers import parse_effect
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.source_files import Files
from studio.shaders.sources import ShaderSource

SAME_EDGE = 1e-4  # seconds
_Text = Annotated[str, Meta(max_length=limits.SHADER_BYTES)]


class Marker(Record, frozen=True):
    """A moment of the project that drags snap to, such as a beat."""

    time: Seconds
    name: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    id: str = field(default_factory=new_id)


class Project(Record, frozen=True, kw_only=True, dict=True):
    size: tuple[Side, Side] = (1920, 1080)
    fps: Annotated[float, Meta(ge=0.01, le=limits.FPS)] = 60.0
    duration: Length = 2.0
    loop: bool = False  # a loop leaves out its last frame, which would repeat the first
    wraps: bool = True  # in a loop, a layer that runs past one end comes round at the other
    background: str = "#00000000"
    notes: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    play_range: tuple[Seconds, Seconds] | None = None
    markers: Annotated[tuple[Marker, ...], Meta(max_length=limits.MARKERS)] = ()  # by time
    layers: Annotated[tuple[Layer, ...], Meta(max_length=limits.LAYERS)] = ()  # bottom first
    shaders: Mapping[str, _Text | Files | MetalSource] = {}
    drafts: Mapping[str, ShaderSource] = {}  # edits of those shaders that do not work yet

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.layers)

    @cached_property
    def motion(self) -> Motion:
        return Motion(self)

    @cached_property
    def rate(self) -> Fraction:
        """The exact frame rate: 29.97 means 30000/1001."""
        broadcast = Fraction(round(self.fps * 1.001) * 1000, 1001)
        if self.fps > 20 and abs(broadcast - self.fps) < 0.005:
            return broadcast
        return Fraction(self.fps).limit_denominator(1001)

    @cached_property
    def frame_count(self) -> int:
        return max(1, int(self.duration * self.rate + 0.5))

    @property
    def frame_step(self) -> float:
        """A one-shot is spread over its frames so that the last shows its end."""
        steps = self.frame_count if self.loop else self.frame_count - 1
        return self.duration / max(1, steps)

    def frame_time(self, index: int) -> float:
        return min(index * self.frame_step, self.duration)

    def frame_at(self, time: float) -> int:
        return min(max(round(time / self.frame_step), 0), self.frame_count - 1)

    def played_at(self, time: float) -> float:
        """When a frame shows in the export. Clips follow this, so none of theirs is skipped."""
        index = self.frame_at(time)
        return float(index / self.rate) if abs(self.frame_time(index) - time) < 1e-9 else time

    def lap(self, layer: Layer, time: float) -> float:
        """What to add to a time to find a layer that has wrapped round the loop. Mostly 0."""
        if not (self.loop and self.wraps):
            return 0.0
        group = self.tree.group_of(layer)
        lap = self.lap(group, time) if group else 0.0
        start, end = (edge - SAME_TIME - lap for edge in self.tree.span(layer))
        if time < start and time + self.duration < end:
            return lap + self.duration
        if time >= end and time - self.duration >= start and start < -2 * SAME_TIME:
            return lap - self.duration
        return lap

    def local_time(self, layer: Layer, time: float) -> float:
        """The time of a layer's keyframes and transitions, at a time of the project."""
        return self.tree.clock(layer).local(time + self.lap(layer, time))

    def runs_to_end(self, layer: Layer) -> bool:
        return self.tree.span(layer)[1] > self.duration - SAME_EDGE

    def ends_with_entrance(self, slide: Layer, above: Layer) -> bool:
        """Whether a layer ends just as another has come in, as a slide of a show does."""
        if not above.transition_in or self.runs_to_end(slide):
            return False
        arrives = self.tree.span(above, above.transition_in)[1]
        if slide.tail and above.tail:  # both were split, perhaps before it had come in
            if abs(arrives - self.duration) < SAME_EDGE:  # the whole slide ran to the end
                return False
            arrives = min(arrives, self.tree.span(above)[1])
        if abs(self.tree.span(slide)[1] - arrives) >= SAME_EDGE:
            return False
        # One that cuts to the next has not left by the entrance of a title above them.
        neighbours = pairwise(self.tree.siblings(slide))
        return not any(a.id == slide.id and abs(b.start - a.end) < SAME_EDGE for a, b in neighbours)

    def knows(self, effect_id: str) -> bool:
        return effect_id in self.shaders or library.is_bundled(effect_id)

    def effect(self, effect_id: str) -> Effect:
        if effect_id in self.shaders and not library.is_core(effect_id):
            return parse_effect(effect_id, self.shaders[effect_id])
        return library.bundled(effect_id)

    def values_at(self, owner: Owner, layer_time: float) -> dict[str, Constant]:
        effect = self.effect(owner.effect)
        values = dict(effect.defaults)
        for name in owner.values:
            if name in values:
                values[name] = self.motion.at(owner, effect.params[name], layer_time)
        return values

    def value_at(self, owner: Owner, name: str, layer_time: float) -> Any:
        return self.motion.at(owner, self.effect(owner.effect).params[name], layer_time)

    def owners(self) -> Iterator[tuple[Layer, Owner]]:
        return ((layer, owner) for layer in self.tree.layers for owner in layer.owners)

    def files(self) -> set[Path]:
        return {path for _, owner in self.owners() for path in files_in(owner.values)}
