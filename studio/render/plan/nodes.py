"""A frame as a graph of passes. Equal work has an equal key, which is what gets cached."""

from collections.abc import Callable, Container, Hashable, Mapping
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from studio import library
from studio.animation.values import Constant
from studio.foundation import colour
from studio.foundation.geometry import Size
from studio.library.headers import Effect
from studio.library.parameters import LETTERING, Param, padded
from studio.media.base import Media
from studio.media.playheads import Playhead, Playheads

Precision = Literal["rgba8", "rgba16", "rgba16f", "rgba32f"]
Uniform = float | tuple[float, ...]


def _key(*parts: object) -> bytes:
    return blake2b(repr(parts).encode(), digest_size=16).digest()


@dataclass(eq=False)
class Upload:
    """Pixels that the CPU makes."""

    key: bytes
    make: Callable[[Playhead | None], NDArray[Any]]
    opaque: bool = False
    files: Mapping[Path, str] = field(default_factory=dict)  # that they come from, fingerprinted
    media: Media | None = None
    use: Hashable = None  # of a clip: which use of it, since each has a playhead of its own
    _loading: Future[NDArray[Any]] | None = None

    def load_on(self, threads: Executor, playheads: Playheads) -> Future[NDArray[Any]]:
        """Start making the pixels ahead of the renderer."""
        self._loading = threads.submit(self.make, playheads.of(self.use) if self.use else None)
        return self._loading

    def load(self) -> NDArray[Any]:
        return self._loading.result() if self._loading else self.make(None)


@dataclass(frozen=True)
class Variant:
    """An effect with the values that are compiled in, which is one GL program."""

    effect: Effect
    constants: tuple[tuple[str, Constant], ...]
    inputs: tuple[str, ...]
    encode: bool = False
    dither: bool = False
    watched: bool = False  # it can be probed for NaN and endless loops
    clearance: int = 0  # it draws how far tiles of this side are from anything that it paints


@dataclass(frozen=True, eq=False)
class Pass:
    variant: Variant
    uniforms: Mapping[str, Uniform]
    inputs: Mapping[str, "Node"]
    size: Size
    precision: Precision = "rgba16f"
    opaque: bool = False
    key: bytes = field(init=False)

    def __post_init__(self) -> None:
        variant = self.variant
        shader = (
            variant.effect.digest,
            variant.constants,
            variant.encode,
            variant.dither,
            variant.watched,
            variant.clearance,
        )
        inputs = [node.key for node in self.inputs.values()]
        key = _key(shader, self.uniforms, inputs, self.size, self.precision)
        object.__setattr__(self, "key", key)


Node = Upload | Pass


def inputs_first(root: Node, done: Container[bytes] = ()) -> list[Node]:
    """Each node once, stopping at those that are done. A stack of layers is too deep to recurse."""
    order: dict[bytes, Node] = {}
    pending: list[tuple[Node, bool]] = [(root, False)]
    while pending:
        node, ready = pending.pop()
        if ready or isinstance(node, Upload) or node.key in done:
            order.setdefault(node.key, node)
        elif node.key not in order:
            pending.append((node, True))
            pending += [(source, False) for source in reversed(list(node.inputs.values()))]
    return list(order.values())


def uploads_of(root: Node) -> list[Upload]:
    return [node for node in inputs_first(root) if isinstance(node, Upload)]


def upload(make: Callable[..., NDArray[Any]], *arguments: object, opaque: bool = False) -> Upload:
    return Upload(_key(make.__qualname__, arguments), lambda _: make(*arguments), opaque)


def media_upload(media: Media, index: int, size: Size, fit: str, use: Hashable = None) -> Upload:
    return Upload(
        _key(media, index, size, fit),
        partial(media.fitted, index, size, fit),
        media.opaque and fit != "contain",
        media.files,
        media,
        use if media.is_clip else None,
    )


def _one_pixel(color: str) -> NDArray[np.float32]:
    return np.array([[colour.premultiplied(color)]], np.float32)


def flat(color: str) -> Upload:
    return upload(_one_pixel, color, opaque=colour.channels(color)[3] == 255)


NOTHING = flat("#00000000")


def _uniform(param: Param, value: Any, size: Size) -> Uniform:
    """A value in the shader's units."""
    match param.type:
        case "angle":
            return float(np.radians(value % 360))
        case "color":
            return colour.premultiplied(value)
        case "point":
            return (value[0] - 0.5) * size[0] / size[1], value[1] - 0.5
        case "vector":
            return tuple(value)
        case "curve":
            return padded(value)
    return float(value)


def make_pass(
    effect: Effect,
    values: Mapping[str, Constant],
    inputs: Mapping[str, Node],
    size: Size,
    extra: Mapping[str, float] | None = None,
    precision: Precision = "rgba16f",
    opaque: bool = False,
) -> Pass:
    # A software renderer pays for both sides of a branch, so whatever picks one is compiled in.
    constants: list[tuple[str, Constant]] = []
    uniforms: dict[str, Uniform] = dict(extra or {})
    for name, param in (*effect.params.items(), *effect.fixed.items()):
        value = values.get(name, param.default)
        if param.type == "image":
            constants.append((f"has_{param.glsl}", bool(value)))
        elif param.type in ("bool", "choice") or (param.optional and value == 0):
            constants.append((param.glsl, value))
        elif param.type not in LETTERING:
            uniforms[param.glsl] = _uniform(param, value, size)
    dither = values.get("dither") is True or any(
        isinstance(node, Pass) and node.variant.dither for node in inputs.values()
    )
    variant = Variant(effect, tuple(constants), tuple(inputs), dither=dither, watched=effect.custom)
    return Pass(variant, uniforms, inputs, size, precision, opaque)


def laid_over(node: Pass, below: Node, opacity: float) -> Pass:
    """The same pass, compositing as it draws, which saves a pass of its own for that."""
    inputs = {**node.inputs, "ss_below": below}
    dither = node.variant.dither or (isinstance(below, Pass) and below.variant.dither)
    variant = replace(node.variant, inputs=tuple(inputs), dither=dither)
    uniforms = {**node.uniforms, "ss_opacity": opacity}
    return replace(node, variant=variant, uniforms=uniforms, inputs=inputs, opaque=below.opaque)


def core_pass(
    name: str, source: Node, size: Size, precision: Precision = "rgba16f", **values: Constant
) -> Pass:
    return make_pass(library.bundled(name), values, {"source": source}, size, precision=precision)
