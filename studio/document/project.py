"""The immutable document: a canvas and a stack of layers."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from studio import library
from studio.animation.easing import parse_easing
from studio.animation.values import Constant, Record, Seconds, Value, files_in, new_id
from studio.foundation import limits
from studio.library.headers import Effect, parse_effect

_Side = Annotated[int, Meta(ge=1, le=limits.FRAME_SIDE)]
_Length = Annotated[float, Meta(gt=0, le=limits.DURATION)]


class EffectInstance(Record, frozen=True):
    """An effect with the values that differ from its defaults."""

    effect: str
    values: Mapping[str, Value] = {}
    enabled: bool = True
    id: str = field(default_factory=new_id)


class Transition(EffectInstance, frozen=True):
    duration: _Length = 1.0
    easing: str = "smoothstep"

    def progress(self, elapsed: float) -> float:
        """From 0 to 1. An easing may overshoot, but a transition has nothing beyond its ends."""
        fraction = round(elapsed / self.duration, 9)
        return min(max(float(parse_easing(self.easing)(fraction, self.duration)), 0.0), 1.0)


class Layer(Record, frozen=True, kw_only=True):
    name: str
    start: Seconds = 0.0
    duration: _Length
    content: EffectInstance
    modifiers: Annotated[tuple[EffectInstance, ...], Meta(max_length=limits.MODIFIERS)] = ()
    transition_in: Transition | None = None
    transition_out: Transition | None = None
    replaces_below: bool = False  # the next layer down leaves by this one's transition in
    values: Mapping[str, Value] = {}  # the parameters of effects/core/layer.glsl
    visible: bool = True
    solo: bool = False
    id: str = field(default_factory=new_id)

    @property
    def effect(self) -> str:
        return "layer"

    @property
    def end(self) -> float:
        return self.start + self.duration

    def span_of(self, owner: "Owner") -> tuple[float, float]:
        """When a part of the layer begins and ends, in the layer's own time."""
        length = owner.duration if isinstance(owner, Transition) else self.duration
        start = self.duration - length if owner is self.transition_out else 0.0
        return start, start + length

    def progress_at(self, time: float) -> tuple[float, float]:
        """How far it has come in and gone out, at a time from its own start."""
        entering, leaving = self.transition_in, self.transition_out
        return (
            entering.progress(time) if entering and entering.enabled else 1.0,
            leaving.progress(time - self.duration + leaving.duration)
            if leaving and leaving.enabled
            else 0.0,
        )

    @property
    def uses(self) -> list[EffectInstance]:
        transitions = (self.transition_in, self.transition_out)
        return [self.content, *self.modifiers, *filter(None, transitions)]

    @property
    def owners(self) -> list["Owner"]:
        return [*self.uses, self]


Owner = Layer | EffectInstance  # whatever has parameters


class Project(Record, frozen=True, kw_only=True):
    size: tuple[_Side, _Side] = (1920, 1080)
    fps: Annotated[float, Meta(ge=0.01, le=limits.FPS)] = 60.0
    duration: _Length = 2.0
    loop: bool = False  # a loop leaves out its last frame, which would repeat the first
    background: str = "#00000000"
    notes: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    play_range: tuple[Seconds, Seconds] | None = None
    layers: Annotated[tuple[Layer, ...], Meta(max_length=limits.LAYERS)] = ()  # bottom first
    shaders: Mapping[str, Annotated[str, Meta(max_length=limits.SHADER_BYTES)]] = {}
    drafts: Mapping[str, str] = {}  # edits of those shaders that do not work yet

    @property
    def rate(self) -> Fraction:
        """The exact frame rate: 29.97 means 30000/1001."""
        broadcast = Fraction(round(self.fps * 1.001) * 1000, 1001)
        if self.fps > 20 and abs(broadcast - self.fps) < 0.005:
            return broadcast
        return Fraction(self.fps).limit_denominator(1001)

    @property
    def frame_count(self) -> int:
        return max(1, int(self.duration * self.rate + 0.5))

    @property
    def frame_step(self) -> float:
        """A one-shot is spread over its frames so that the last shows its end."""
        return self.duration / max(1, self.frame_count - (not self.loop))

    def frame_time(self, index: int) -> float:
        return min(index * self.frame_step, self.duration)

    def frame_at(self, time: float) -> int:
        return min(max(round(time / self.frame_step), 0), self.frame_count - 1)

    def played_at(self, time: float) -> float:
        """When a frame shows in the export. Clips follow this, so none of theirs is skipped."""
        index = self.frame_at(time)
        return float(index / self.rate) if abs(self.frame_time(index) - time) < 1e-9 else time

    def replacements(self) -> dict[str, str]:
        """For each layer that takes the place of the one under it, that one's id."""
        return {
            above.id: below.id
            for below, above in pairwise(self.layers)
            if above.replaces_below and above.transition_in
        }

    def knows(self, effect_id: str) -> bool:
        return effect_id in self.shaders or library.is_bundled(effect_id)

    def effect(self, effect_id: str) -> Effect:
        if effect_id in self.shaders and not library.is_core(effect_id):
            return parse_effect(effect_id, self.shaders[effect_id])
        return library.bundled(effect_id)

    def values_at(self, owner: Owner, layer_time: float) -> dict[str, Constant]:
        return {
            name: param.at(owner.values.get(name, param.default), layer_time)
            for name, param in self.effect(owner.effect).params.items()
        }

    def owners(self) -> Iterator[tuple[Layer, Owner]]:
        return ((layer, owner) for layer in self.layers for owner in layer.owners)

    def files(self) -> set[Path]:
        return {path for _, owner in self.owners() for path in files_in(owner.values)}
