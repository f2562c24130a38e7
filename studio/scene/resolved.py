"""The parts of a scene. Boxes are in a layer's own space, which its matrix takes to the frame's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from studio.foundation import colour
from studio.foundation.colour import Floats
from studio.foundation.geometry import IDENTITY, Affine, Box, Point, Size, frame_box
from studio.library.effect import Effect
from studio.media.base import Media
from studio.media.text.layout import Layout
from studio.scene.history import Moment
from studio.scene.shapes.tables import Table


class Frame(NamedTuple):
    """One picture of a file."""

    media: Media
    number: int


@dataclass(slots=True)
class Applied:
    """An effect with its values at an instant."""

    id: str
    effect: Effect
    values: Mapping[str, Any]
    clocks: Mapping[str, float]  # the time, a transition's progress, and the totals of speeds
    pictures: Mapping[str, Frame | None]  # of its picture parameters
    sizes: Mapping[str, float]  # of those that are look-up tables
    tables: Mapping[str, Table] = field(default_factory=dict)  # of a shape
    moment: Moment | None = None


@dataclass(slots=True)
class Cutter:
    """A matte, and the layer that it reads. That is None while the layer is out of its time."""

    matte: Applied
    layer: "Resolved | None"


class Extent(NamedTuple):
    """Where a picture lies, at some stage of a layer's modifiers."""

    bounds: Box  # it is clear outside this
    # Across and down: whether it ends sharply at its bounds, as a photo does and a logo does not.
    solid: tuple[bool, bool]
    opaque: Box  # its alpha is 1 all over this


@dataclass(slots=True)
class Filter:
    applied: Applied
    reach: Point | None  # how far from a pixel it reads and paints; None if its header is silent
    extent: Extent  # of its result
    masks: Sequence[Applied]
    cutter: Cutter | None


class Shape(NamedTuple):
    """Content that has a distance field, and so can be joined with more of its kind."""

    applied: Applied
    box: Box  # hugs its outline
    bounds: Box  # of all that it paints. It is EVERYWHERE for a user's shader
    outset: float = 0.0  # how far its edge may lie outside its box, by a stroke or by melting
    layers: int = 1  # that it is made of


@dataclass(slots=True)
class Generated:
    applied: Applied
    fills_frame: bool  # and so ends at the frame's sides
    shape: Shape | None = None


@dataclass(slots=True)
class Filmed:
    id: str
    frame: Frame
    clip: Media  # all of the file or the sequence


class Poses(NamedTuple):
    """Of the pieces of a text while `letters` moves them. Lengths are in ems."""

    matrices: Floats  # from each one's place at rest
    opacities: Floats
    blurs: Floats  # as deviations of a Gaussian
    widest_blur: float  # at any time
    slits: Floats | None  # the top and the bottom past which each is hidden


class Backing(NamedTuple):
    """The box behind a text."""

    shape: Applied
    box: Box
    opacity: float


@dataclass(slots=True)
class Lettered:
    applied: Applied
    layout: Layout
    matrix: Affine  # from ems
    ink: Box  # of its letters and their borders
    bounds: Box  # of those, their shadow and their glow
    reach: float  # of that style
    backing: Backing | None
    poses: Poses | None


@dataclass(slots=True)
class Grouped:
    layers: "Sequence[Resolved]"
    isolated: bool  # drawn on its own; otherwise its children meet what is below the group
    uncombined: "Sequence[Resolved]" = ()  # its layers, if one now stands for all their shapes

    @property
    def own_layers(self) -> "Sequence[Resolved]":
        """Those that can be picked, rather than those that are drawn."""
        return self.uncombined or self.layers


@dataclass(slots=True)
class Stamped:
    """A repeater's or a crowd's copies of one shape. Arrays and lists have an item for each."""

    applied: Applied
    box: Box | Floats  # of all that any copy paints, or that each does, in its own space
    matrices: Floats  # from there
    opacities: Floats
    values: Mapping[str, Sequence[Any]]  # those that differ among them


@dataclass(slots=True)
class Adjusting:
    placed: bool  # it has a transform of its own, and so acts only within its frame


Content = Generated | Filmed | Lettered | Grouped | Stamped | Adjusting
Found = tuple[Content | None, Box, Extent]  # content, the box that hugs it, and its extent


@dataclass(slots=True, eq=False)
class Resolved:
    """A layer at an instant."""

    id: str
    matrix: Affine
    outer: Affine  # of its group, in whose space its transitions lie
    carrier: Affine  # of its group and its parent, in whose space its position lies
    moves: bool
    peak_scale: float  # the largest that it is ever drawn
    animated: bool  # its picture or its place changes from frame to frame
    content: Content | None
    box: Box  # hugs the content
    content_bounds: Box
    crop: Box | None
    masks: Sequence[Applied]
    source: Extent  # of what its modifiers are given
    modifier_frame: Box  # what its modifiers take for the frame
    filters: Sequence[Filter]
    cutter: Cutter | None
    opacity: float
    blend: str
    entering: Applied | None = None
    leaving: Applied | None = None
    presence: float = 1.0  # how far it has come in, and not gone out
    has_transition: bool = False
    replaces_below: bool = False
    samples: "Sequence[Resolved]" = ()  # itself across the shutter, for motion blur

    @property
    def extent(self) -> Extent:
        return self.filters[-1].extent if self.filters else self.source

    @property
    def shows(self) -> bool:
        return bool(self.content and self.opacity and not self.matrix.is_flat)

    @property
    def counts_pixels(self) -> bool:
        own = isinstance(self.content, Generated) and self.content.applied.effect.counts_pixels
        return own or any(one.applied.effect.counts_pixels for one in self.filters)

    @property
    def passes_through(self) -> bool:
        """Whether it is made from what is below it, rather than laid over that."""
        content = self.content
        return isinstance(content, Adjusting) or (
            isinstance(content, Grouped) and not content.isolated
        )

    def covers(self, region: Box, space: Affine = IDENTITY) -> bool:
        """Whether nothing below shows through it, all over a region. Transitions aside."""
        if not self.shows or self.opacity < 1 or self.cutter or self.extent.opaque.is_empty:
            return False
        if self.samples:
            return all(sample.covers(region, space) for sample in self.samples)
        return self.extent.opaque.holds(region.mapped(self.matrix.inverse() @ space))


def keeps_opaque(applied: Applied) -> bool:
    """Whether the effect is opaque wherever its inputs are."""
    names = applied.effect.opaque
    return names is not None and all(colour.channels(applied.values[n])[3] == 255 for n in names)


def only_mixes(transition: Applied) -> bool:
    """Whether it leaves alone every pixel in which its two pictures agree."""
    effect, values = transition.effect, transition.values
    if effect.kind != "wipe" or effect.custom:
        return effect.matte and not effect.custom
    return not any(values.get(name) for name in ("glow", "edge_width", "refraction"))


def only_fades(layer: Resolved) -> bool:
    """Whether its transitions do no more than scale its alpha, pixel by pixel."""
    lies_on_top = layer.blend == "normal" and not (layer.passes_through or layer.replaces_below)
    return lies_on_top and all(
        only_mixes(one) and one.values.get("blend_space", "linear") == "linear"
        for one in filter(None, (layer.entering, layer.leaving))
    )


def is_opaque(layers: Sequence[Resolved], below: bool, region: Box, space: Affine) -> bool:
    """Whether a stack has full alpha all over a region. In doubt it says no."""
    beneath = below  # the stack without its top layer
    for layer in layers:
        before = below
        if layer.presence > 0:
            below = _opaque_with(layer, beneath if layer.replaces_below else below, region, space)
            for transition in filter(None, (layer.entering, layer.leaving)):
                below = below and before and keeps_opaque(transition)
        beneath = before
    return below


def _opaque_with(layer: Resolved, below: bool, region: Box, space: Affine) -> bool:
    if not layer.shows:
        return below
    if isinstance(layer.content, Adjusting):
        return below and all(
            keeps_opaque(one.applied)
            and (one.applied.effect.edges == "repeat" or not any(one.reach or ()))
            for one in layer.filters
        )
    if isinstance(layer.content, Grouped) and layer.passes_through:
        whole = layer.opacity == 1 and not (layer.masks or layer.cutter or layer.crop)
        return is_opaque(layer.content.layers, below, region, space) and (whole or below)
    return below or layer.covers(region, space)


@dataclass(slots=True)
class Scene:
    size: Size
    background: str
    layers: Sequence[Resolved]  # bottom first

    @property
    def is_opaque(self) -> bool:
        below = colour.channels(self.background)[3] == 255
        return is_opaque(self.layers, below, frame_box(self.size), IDENTITY)
