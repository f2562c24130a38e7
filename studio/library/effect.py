"""An effect: all that its header and its code say about it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from studio.animation.values import Constant
from studio.foundation.errors import suggest
from studio.foundation.geometry import Point
from studio.library.parameters import Param
from studio.library.parts import Edges, Kind, Part, Profile, Role
from studio.library.passes import PassSpec
from studio.shaders.dialects.metal.source import ShaderSource

if TYPE_CHECKING:
    from studio.shaders.dialects.metal.stitching import Stitched

INPUTS: dict[Role, tuple[str, ...]] = {
    "generator": (),
    "filter": ("source",),
    "transition": ("from", "to"),
}


@dataclass(frozen=True, eq=False)
class Effect:
    id: str
    title: str
    code_title: str  # what exported code is named after, which outlasts a change of title
    description: str
    credit: str
    source: ShaderSource
    metal: "Stitched | None"
    custom: bool  # not bundled, so it is watched for endless loops
    kind: Kind
    role: Role
    family: str  # what it is for, which groups the library
    keywords: str  # other words that people look for it by
    duration: float  # that suits a transition, with its easing
    easing: str
    presets: Mapping[str, Mapping[str, Any]]  # values, by title
    collection: str
    order: int
    poster: float  # how far into its opening it shows itself best
    sample: str  # the bundled picture that a filter shows by default
    params: Mapping[str, Param]
    fixed: Mapping[str, Param]  # declared by a library, but held at the default and not offered
    passes: Mapping[str, PassSpec]  # pictures that are made first, in order
    plot: Profile | None
    matte: bool  # it only mixes the two pictures in place, so a grey picture can stand for it
    steady: bool  # its opening animation is only a showing, which a value or a picture ends
    pointwise: bool  # a pixel's new colour depends on its old one alone, and stays opaque
    # How far it paints past its input, or from its centre: each parameter times its weights
    # across and down, added up. None if its header does not say.
    reach: Mapping[str, Point] | None
    own_reach: Mapping[str, Point]  # the same, without the borders, shadows and glows of libraries
    edges: Edges  # what a filter takes to lie past the sides of a picture that fills the frame
    opaque: tuple[str, ...] | None  # it is opaque wherever its inputs and these colours are
    names: tuple[str, ...]  # every choice that the GLSL can compare with
    parts: tuple[Part, ...]  # the libraries, the effect itself, then the host of its kind
    digest: str
    heavy: bool  # compiling it may take long
    loops: bool
    reads_progress: bool
    discards: bool
    counts_pixels: bool  # a user's, whose look may depend on the size that it is drawn at
    reads_time: bool  # if not, its frames can be cached while its values hold

    @property
    def inputs(self) -> tuple[str, ...]:
        return INPUTS[self.role]

    @cached_property
    def defaults(self) -> Mapping[str, Constant]:
        return {name: param.default for name, param in self.params.items()}

    @cached_property
    def all_params(self) -> tuple[Param, ...]:
        """The fixed ones too."""
        return (*self.params.values(), *self.fixed.values())

    @cached_property
    def special_params(self) -> tuple[Param, ...]:
        """Those that give the shader more than their value: a picture, or a total over time."""
        return tuple(p for p in self.params.values() if p.accumulate or p.type == "image")

    @cached_property
    def reads_speed(self) -> bool:
        """Whether it wants to know how fast its progress moves."""
        return any("ss_speed" in part.code for part in self.parts[1:])  # the first declares it

    @cached_property
    def words_of_passes(self) -> Mapping[str, frozenset[str]]:
        """For each picture that it draws, the names that this may depend on."""
        from studio.shaders.syntax import words_reached  # the parser takes a while to import

        code = "\n".join(part.guarded or part.code for part in self.parts)
        return {n: words_reached(code, spec.draw) for n, spec in self.passes.items() if spec.draw}

    @cached_property
    def changes_by_itself(self) -> bool:
        """Whether it moves with no keyframes."""
        return self.reads_time or any(param.accumulate for param in self.params.values())

    def described(self) -> dict[str, Any]:
        fields = ("id", "title", "description", "role", "kind", "family", "collection")
        params = [param.described() for param in self.params.values()]
        return {name: getattr(self, name) for name in fields} | {"params": params}

    def param(self, name: str) -> Param:
        if name not in self.params:
            advice = suggest(name, self.params)
            raise ValueError(f"{self.id} has no parameter '{name[:60]}'. {advice}")
        return self.params[name]
