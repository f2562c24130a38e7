"""A frame as a graph of passes. Equal work has an equal key, which is what gets cached."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cached_property, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.animation.values import Constant
from studio.foundation import colour
from studio.foundation.colour import Floats
from studio.foundation.geometry import Affine, Box, Size
from studio.library.effect import Effect
from studio.media.base import USUAL_LAYOUT, Media
from studio.media.fitting import Window
from studio.media.playheads import Playhead, Playheads
from studio.media.prepared import prepared
from studio.scene.history import History

Precision = Literal["rgba8", "rgba16", "rgba16f", "rgba32f"]
Uniform = float | tuple[float, ...]
SUM = "sum"  # in place of a blend mode: the draws are added up, as for an average
MOST = "most"  # in place of a blend mode: each channel keeps the largest that is drawn


def _key(*parts: object) -> bytes:
    return blake2b(repr(parts).encode(), digest_size=16).digest()


@dataclass(eq=False)
class Upload:
    """Pixels that the CPU makes."""

    key: bytes
    make: Callable[[Playhead | None], NDArray[Any]]
    files: Mapping[Path, str] = field(default_factory=dict)  # that they come from, fingerprinted
    notes: Sequence[str] = ()  # what of those cannot be shown; making the pixels may add more
    media: Media | None = None
    use: Hashable = None  # of a clip: which use of it, since each has a playhead of its own
    # Where they are quick to make: the same at half the size, as packed YUV, as planes in a
    # layout, and only a box of them.
    halved: "Upload | None" = None
    packed: "Upload | None" = None
    planes: "Callable[[str], Upload | None] | None" = None
    part: "Callable[[Box], Upload] | None" = None
    _loading: Future[NDArray[Any]] | None = None
    dither = False

    @property
    def sources(self) -> Iterable["Node"]:
        return ()

    def load_on(self, threads: Executor, playheads: Playheads) -> Future[NDArray[Any]]:
        """Start making the pixels ahead of the renderer."""
        self._loading = threads.submit(self.make, playheads.of(self.use) if self.use else None)
        return self._loading

    def load(self) -> NDArray[Any]:
        return self._loading.result() if self._loading else self.make(None)


@dataclass(eq=False, kw_only=True)
class Remembered(Upload):
    """A pass of an effect with feedback, at one step. The renderer's memory has it, not the CPU."""

    history: History
    step: int
    name: str

    @classmethod
    def of(cls, history: History, step: int, name: str) -> "Remembered":
        key, make = _key(history.key, step, name), NOTHING.make
        return cls(key, make, history.files, history=history, step=step, name=name)


class Variant(NamedTuple):
    """An effect with what is compiled in, which is one GL program."""

    effect: Effect
    constants: tuple[tuple[str, Constant], ...]
    inputs: tuple[str, ...]
    clipped: bool = False
    watched: bool = False  # it can be probed for NaN and endless loops
    turned: bool = True  # its positions do not run along its pixels
    reframed: bool = True  # its pictures do not lie exactly over the frame
    placed: tuple[str, ...] = ()  # those of its pictures that it resamples as it reads them
    draws: str = ""  # the picture of its header's passes that it makes, if not its result
    per_copy: tuple[str, ...] = ()  # the uniforms of which each copy has its own
    packed: tuple[str, ...] = ()  # those of its pictures that are packed YUV
    packs: bool = False  # it writes packed YUV
    # The renderer sets the rest, by where the pass is drawn.
    blend: str = ""  # it reads what is below it, and composites itself in this mode
    shifted: bool = False  # its pixels are not those of its pictures
    blocked: tuple[str, ...] = ()  # those of its pictures that also come in blocks
    faded: bool = False
    encode: int = 0  # the bits of sRGB that it writes, if it does
    dither: bool = False


@dataclass(eq=False)
class Copies:
    """Quads that one pass draws in one call, each over the last. The arrays have a row for each."""

    corners: Floats  # four to a quad, clockwise, in the pass's pixels
    uniforms: Mapping[str, Floats]

    def __repr__(self) -> str:
        numbers = np.column_stack([self.corners.reshape(-1, 8), *self.uniforms.values()])
        return blake2b(numbers.astype(np.float32).tobytes(), digest_size=16).hexdigest()


@dataclass(eq=False)
class Pass:
    """One shader, run over a rectangle."""

    variant: Variant
    uniforms: Mapping[str, Uniform]
    inputs: Mapping[str, "Node"]
    size: Size
    precision: Precision = "rgba16f"
    dither: bool = False  # something in it asks for the frame to be dithered
    # If it is only one bilinear read of its source: the matrix to the source's pixels. A pass that
    # reads it pixel for pixel can then make that read itself.
    placing: Affine | None = None
    copies: Copies | None = None  # such a pass is only ever a draw of a stack
    key: bytes = field(init=False)

    def __post_init__(self) -> None:
        effect, *compiled = self.variant
        inputs = [node.key for node in self.inputs.values()]
        target = self.size, self.precision, self.copies
        self.key = _key(effect.digest, compiled, self.uniforms, inputs, target)

    @property
    def sources(self) -> Iterable["Node"]:
        return self.inputs.values()


@dataclass(eq=False)
class Draw:
    """A pass that is laid over part of a stack."""

    node: Pass
    place: Box  # in the stack's pixels
    opacity: float = 1.0
    blend: str = "normal"
    changing: bool = True  # if not, what it reads is worth keeping at first sight
    key: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.key = _key(self.node.key, self.place, self.opacity, self.blend)

    @property
    def quads(self) -> Floats:
        """The corners of all that it may paint, in the stack's pixels."""
        copies = self.node.copies
        return copies.corners + self.place[:2] if copies else np.array([self.place.corners], float)


@dataclass(eq=False)
class Stack:
    """Draws over a base, all into one texture, so that each costs only by its area."""

    base: "Node"
    draws: tuple[Draw, ...]
    size: Size
    precision: Precision = "rgba16f"
    fused: bool = False  # the base is a pass that is run in place, with no texture of its own
    # All that it reads, where that is worth listing once for many frames.
    uploads: Sequence[Upload] = field(default=(), init=False)

    @cached_property
    def key(self) -> bytes:
        draws = b"".join(draw.key for draw in self.draws)
        return _key(self.base.key, draws, self.size, self.precision, self.fused)

    @property
    def passes(self) -> list[Pass]:
        """Those that run in its texture."""
        own = [self.base] if self.fused and isinstance(self.base, Pass) else []
        return [*own, *(draw.node for draw in self.draws)]

    @cached_property
    def dither(self) -> bool:
        return self.base.dither or any(draw.node.dither for draw in self.draws)

    @cached_property
    def sources(self) -> Iterable["Node"]:
        read = [source for one in self.passes for source in one.sources]
        return read if self.fused else [self.base, *read]

    def settled(self) -> "Stack":
        """Work out the key now. Asked for later, a tall pile of stacks would recurse."""
        _ = self.key, self.dither
        return self


@dataclass(eq=False)
class Worked:
    """Numbers that the CPU makes from the pixels of a node, which are read back for it."""

    key: bytes
    source: "Node"
    work: Callable[[Floats], Floats]
    dither = False

    @property
    def sources(self) -> Iterable["Node"]:
        return (self.source,)


Node = Upload | Pass | Stack | Worked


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
            pending += [(source, False) for source in reversed(list(node.sources))]
    return list(order.values())


def uploads_of(root: Node) -> list[Upload]:
    seen: dict[bytes, Node] = {}
    pending = [root]
    while pending:
        if (node := pending.pop()).key not in seen:
            seen[node.key] = node
            known = node.uploads if isinstance(node, Stack) else None
            pending += reversed(list(known or node.sources))
    return [node for node in seen.values() if isinstance(node, Upload)]


def passes_of(root: Node) -> list[Pass]:
    nodes = inputs_first(root)
    drawn = [one for node in nodes if isinstance(node, Stack) for one in node.passes]
    return [*(node for node in nodes if isinstance(node, Pass)), *drawn]


def upload(make: Callable[..., NDArray[Any]], *arguments: object) -> Upload:
    return Upload(_key(make.__qualname__, arguments), lambda _: make(*arguments))


def worked(work: Callable[..., Floats], source: Node, *arguments: object) -> Worked:
    key = _key(work.__qualname__, source.key, arguments)
    return Worked(key, source, lambda pixels: work(pixels, *arguments))


def media_upload(media: Media, number: int, window: Window, use: Hashable = None) -> Upload:
    def planes(layout: str) -> Upload | None:
        if not media.is_clip:
            is_even = window.size[0] % 2 == window.size[1] % 2 == 0
            suits = media.opaque and is_even and layout == USUAL_LAYOUT
            return _reading(media, use, media.still_planes, window) if suits else None
        is_quick = window.is_whole and media.has_planes(window.size, layout)
        return _reading(media, use, media.planes, number, window.size, layout) if is_quick else None

    node = _reading(media, use, media.fitted, number, window)
    node.planes = planes
    if node.use:
        node.part = lambda box: media_upload(media, number, window.within(box), use)
    if window.is_whole and media.has_planes(window.size, USUAL_LAYOUT):
        node.halved = _reading(media, use, media.halved, number, window.size)
        node.packed = _reading(media, use, media.packed, number, window.size)
    return node


def table_upload(preparation: str, media: Media, number: int, frame: Size) -> Upload:
    """A parameter's picture, as the numbers that its effect reads."""
    node = upload(
        prepared, preparation, media, number, frame if preparation == "evened" else (0, 0)
    )
    node.files, node.notes, node.media = media.files, media.notes, media
    return node


def _reading(media: Media, use: Hashable, read: Callable[..., Any], *arguments: object) -> Upload:
    key, make = _key(media, read.__name__, arguments), partial(read, *arguments)
    return Upload(key, make, media.files, media.notes, media, use if media.is_clip else None)


def covering(media: Media, size: Size) -> Upload:
    """A file's first picture, cropped to fill a frame."""
    return media_upload(media, 0, Window.covering(media.size, size))


def _one_pixel(color: str) -> NDArray[np.float32]:
    return np.array([[colour.premultiplied(color)]], np.float32)


def flat(color: str) -> Upload:
    return upload(_one_pixel, color)


NOTHING, WHITE = flat("#00000000"), flat("#ffffff")
