"""An effect: all that its header and its code say about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from studio.animation.values import Constant
from studio.foundation.errors import suggest
from studio.foundation.geometry import Point
from studio.library.parameters import Param
from studio.library.parts import Edges, Kind, Part, Profile, Role
from studio.library.passes import PassSpec
from studio.library.programs import Program
from studio.shaders.channels import SOUNDS
from studio.shaders.sources import ShaderSource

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
    dialect: str  # the form that it is written in, if not ours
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
    overlay: tuple[str, ...]  # it does no more than that, and paints these colours on top
    steady: bool  # its opening animation is only a showing, which a value or a picture ends
    pointwise: bool  # a pixel's new colour depends on its old ones alone, and stays opaque
    # How far it paints past its input, or from its centre: each parameter times its weights
    # across and down, added up. None if its header does not say.
    reach: Mapping[str, Point] | None
    own_reach: Mapping[str, Point]  # the same, without the borders, shadows and glows of libraries
    edges: Edges  # what a filter takes to lie past the sides of a picture that fills the frame
    opaque: tuple[str, ...] | None  # it is opaque wherever its inputs and these colours are
    names: tuple[str, ...]  # every choice that the GLSL can compare with
    parts: tuple[Part, ...]  # the libraries, the effect itself, then the host of its kind
    # In a browser's form: the program of each pass, the last of which is its result, or else its
    # one program, which has no name. `parts` are those of the last.
    programs: Mapping[str, Program]
    files: Mapping[str, str]  # the pictures that its source names, by parameter or input
    digest: str
    heavy: bool  # compiling it may take long
    loops: bool
    reads_progress: bool
    discards: bool
    counts_pixels: bool  # a user's, whose look may depend on the size that it is drawn at
    reads_time: bool  # if not, its frames can be cached while its values hold
    found: Mapping[str, Path] = field(default_factory=dict)  # where `files` lie, if it was opened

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
    def has_feedback(self) -> bool:
        return any(spec.feedback for spec in self.passes.values())

    @cached_property
    def listens(self) -> bool:
        """Whether it reads the project's sound."""
        channels = (one for program in self.programs.values() for one in program.channels.values())
        return any(channel.reads in SOUNDS for channel in channels)

    @cached_property
    def has_channels(self) -> bool:
        """Whether it reads its pictures as a browser's textures, each at its own size."""
        return bool(self.programs) and self.dialect != "gl-transition"

    def program(self, draws: str) -> Program:
        """That of one of its passes, or with no name that of its result."""
        return self.programs.get(draws) or Program(self.parts)

    @cached_property
    def changes_by_itself(self) -> bool:
        """Whether it moves with no keyframes."""
        accumulates = any(param.accumulate for param in self.params.values())
        return self.reads_time or self.has_feedback or self.listens or accumulates

    def described(self) -> dict[str, Any]:
        fields = ("id", "title", "description", "role", "kind", "family", "collection")
        params = [param.described() for param in self.params.values()]
        return {name: getattr(self, name) for name in fields} | {"params": params}

    def param(self, name: str) -> Param:
        if name not in self.params:
            advice = suggest(name, self.params)
            raise ValueError(f"{self.id} has no parameter '{name[:60]}'. {advice}")
        return self.params[name]
