"""A layer and its parts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, ClassVar

from msgspec import Meta, field

from studio.animation.easing import parse_easing
from studio.animation.values import File, Record, Seconds, Value, new_id
from studio.foundation import limits

Length = Annotated[float, Meta(gt=0, le=limits.DURATION)]
_Offcut = Annotated[float, Meta(ge=0, le=limits.DURATION)]
Side = Annotated[int, Meta(ge=1, le=limits.FRAME_SIDE)]
_FRAME = 1 / 60
_Finite = Annotated[float, Meta(ge=-1e9, le=1e9)]


class EffectInstance(Record, frozen=True):
    """An effect in use, with the values that differ from its defaults."""

    effect: str
    values: Mapping[str, Value] = {}
    enabled: bool = True
    id: str = field(default_factory=new_id)


class _BuiltIn(Record, frozen=True):
    """A part whose parameters are declared by the file of effects/layers that `effect` names."""

    effect: ClassVar[str]
    values: Mapping[str, Value] = {}
    enabled: bool = True
    id: str = field(default_factory=new_id)


class Mask(_BuiltIn, frozen=True):
    effect: ClassVar[str] = "mask"


class Matte(_BuiltIn, frozen=True, kw_only=True):
    effect: ClassVar[str] = "matte"
    layer: str  # the id of the layer whose alpha or brightness it is


class Repeater(_BuiltIn, frozen=True):
    effect: ClassVar[str] = "repeater"


_Masks = Annotated[tuple[Mask, ...], Meta(max_length=limits.MASKS)]


class Modifier(EffectInstance, frozen=True):
    """A filter. Its masks and its matte limit where it acts."""

    masks: _Masks = ()
    matte: Matte | None = None


class Transition(EffectInstance, frozen=True):
    duration: Length = 1.0
    easing: str = "smoothstep"
    # How much of it a split has left before its layer's start, or after its end.
    outside: _Offcut = 0.0

    def progress(self, elapsed: float) -> float:
        """From 0 to 1. An easing may overshoot, but a transition has nothing beyond its ends."""
        fraction = round(elapsed / self.duration, 9)
        return min(max(parse_easing(self.easing).at(fraction, self.duration), 0.0), 1.0)

    def speed(self, elapsed: float) -> float:
        """How much progress it makes in a second, over the time of a frame."""
        return (
            abs(self.progress(elapsed + _FRAME / 2) - self.progress(elapsed - _FRAME / 2)) / _FRAME
        )


class Generator(EffectInstance, frozen=True, tag="generator"):
    """Content that an effect draws."""


class Footage(_BuiltIn, frozen=True, tag="footage"):
    """A picture, a clip or a sequence."""

    effect: ClassVar[str] = "picture"


class Sound(_BuiltIn, frozen=True, tag="sound"):
    """Content that is heard and not seen."""

    effect: ClassVar[str] = "sound"
    outside: tuple[_Offcut, _Offcut] = (0.0, 0.0)  # as a transition's, of its fade in and out


class Text(_BuiltIn, frozen=True, tag="text"):
    effect: ClassVar[str] = "text"


class Adjustment(_BuiltIn, frozen=True, tag="adjustment"):
    """Content that is everything below its layer, for the layer's modifiers to act on."""

    effect: ClassVar[str] = "adjustment"


class Group(_BuiltIn, frozen=True, tag="group"):
    effect: ClassVar[str] = "group"
    layers: "tuple[Layer, ...]" = ()  # bottom first, and timed from the group's start
    speed: Annotated[float, Meta(ge=1 / limits.SPEED, le=limits.SPEED)] = 1.0


Content = Generator | Footage | Sound | Text | Adjustment | Group


class Origin(Record, frozen=True):
    """The frame that a layer was laid out in, and how it was brought from there to this one."""

    size: tuple[Side, Side]
    zoom: Annotated[float, Meta(ge=1e-9, le=1e9)]
    shift: tuple[_Finite, _Finite]
    middle: tuple[_Finite, _Finite]  # where that left it, in frame space


class Layer(Record, frozen=True, kw_only=True):
    effect: ClassVar[str] = "layer"
    name: str
    start: Seconds = 0.0
    duration: Length
    # A piece of a split layer keeps the clock of the whole, which lasts so much longer each way.
    head: _Offcut = 0.0
    tail: _Offcut = 0.0
    content: Content
    masks: _Masks = ()
    modifiers: Annotated[tuple[Modifier, ...], Meta(max_length=limits.MODIFIERS)] = ()
    matte: Matte | None = None
    repeater: Repeater | None = None
    parent: str | None = None  # the id of a layer whose transform it follows
    # A fixed matrix between it and its parent or group, for a move that its values cannot hold.
    offset: tuple[_Finite, _Finite, _Finite, _Finite, _Finite, _Finite] | None = None
    origin: Origin | None = None
    transition_in: Transition | None = None
    transition_out: Transition | None = None
    replaces_below: bool = False  # the next layer down leaves by this one's transition in
    values: Mapping[str, Value] = {}  # its transform and how it is blended
    visible: bool = True
    solo: bool = False
    locked: bool = False  # the pointer cannot move it, on the canvas or in the timeline
    id: str = field(default_factory=new_id)

    @property
    def end(self) -> float:
        return self.start + self.duration

    @property
    def children(self) -> "tuple[Layer, ...]":
        return self.content.layers if isinstance(self.content, Group) else ()

    @property
    def is_sound(self) -> bool:
        return isinstance(self.content, Sound)

    @property
    def file(self) -> Path | None:
        """The file of its footage, unless that is keyed."""
        file = self.content.values.get("file")
        return file.path if isinstance(self.content, Footage) and isinstance(file, File) else None

    def span_of(self, owner: "Owner") -> tuple[float, float]:
        """When a part of the layer begins and ends, in the layer's own time."""
        first, last = self.head, self.head + self.duration
        if not isinstance(owner, Transition):
            return first, last
        leaving = owner is self.transition_out
        start = last + owner.outside - owner.duration if leaving else first - owner.outside
        return start, start + owner.duration

    @property
    def whole_duration(self) -> float:
        """How long it lasts for its effects, which no split changes."""
        return self.head + self.duration + self.tail

    @property
    def entrance_length(self) -> float:
        """For how much of its time it is still coming in."""
        if not self.transition_in:
            return 0.0
        rest = max(self.transition_in.duration - self.transition_in.outside, 0.0)
        return min(rest, self.duration) if self.tail else rest

    @property
    def transitions(self) -> list[Transition]:
        return [one for one in (self.transition_in, self.transition_out) if one]

    @property
    def effects(self) -> "list[Part]":
        """Its content, its modifiers and its transitions."""
        return [self.content, *self.modifiers, *self.transitions]

    @property
    def parts(self) -> "list[Part]":
        """All its parts, in the order in which they act."""
        parts: list[Part] = [self.content, *self.masks]
        for modifier in self.modifiers:
            parts += [modifier, *modifier.masks, *filter(None, [modifier.matte])]
        return [*parts, *filter(None, [self.repeater, self.matte]), *self.transitions]

    @property
    def owners(self) -> "list[Owner]":
        return [*self.parts, self]

    @property
    def maskable(self) -> "list[Layer | Modifier]":
        """Those of its owners that can have masks and a matte."""
        return [self, *self.modifiers]

    @property
    def mattes(self) -> list[Matte]:
        return [one.matte for one in self.maskable if one.matte]


Part = EffectInstance | Footage | Sound | Text | Adjustment | Group | Mask | Matte | Repeater
Owner = Layer | Part  # whatever has parameters


def content_for(instance: EffectInstance) -> Content:
    """The content that stands for an effect of the library or of a preset."""
    for kind in (Footage, Sound, Text, Adjustment):
        if instance.effect == kind.effect:
            return kind(instance.values, instance.enabled, instance.id)
    return Generator(instance.effect, instance.values, instance.enabled, instance.id)
