"""Frames of a project as arrays."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from numpy.typing import NDArray

from studio.document.project import Project
from studio.export.inputs import Inputs
from studio.foundation.colour import Pixels
from studio.media.fitting import as_bytes
from studio.render import analysis
from studio.render.gl.headless import headless_renderer, held_keys
from studio.render.plan.nodes import Upload
from studio.render.plan.patches import Encoding, Patch, Shot
from studio.render.plan.sampling import Sampling, plan_shot, scenes_of

if TYPE_CHECKING:
    from studio.render.gl.renderer import Renderer

_AHEAD = 2
_MOST_LOOKED_AT = 100_000


def render_frames(
    project: Project,
    times: Iterable[float],
    sampling: Sampling | None = None,
    depth: int = 8,
    inputs: Inputs | None = None,
    spare: bool = False,
) -> Iterator[NDArray[Any]]:
    """Draw whole frames. Whoever gives `inputs` also closes its playheads."""
    shots = (
        plan_shot(project, time, sampling or Sampling(), Encoding(depth=depth)) for time in times
    )
    for _, pixels in render_shots(shots, depth, inputs, spare):
        assert pixels is not None
        yield pixels


def render_shots(
    shots: Iterable[Shot], depth: int = 8, inputs: Inputs | None = None, spare: bool = False
) -> Iterator[tuple[Shot, NDArray[Any] | None]]:
    """Draw each: all of its frame, unless it is YUV. Files are read on other threads, ahead."""
    queue: deque[tuple[Shot, list[Upload]]] = deque()
    held = held_keys()
    # A clip always goes to the same thread, so that its frames are asked for in order.
    lanes: dict[object, int] = {}
    table: dict[bytes, NDArray[Any]] = {}  # the last table of colours, which is drawn only once
    with ExitStack() as stack:
        if inputs is None:
            inputs = Inputs()
            stack.callback(inputs.playheads.close)
        threads = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(2)]
        for shot in chain(shots, [None] * _AHEAD):
            if shot:
                inputs.read_by(uploads := shot.uploads)
                for upload in uploads:
                    if upload.key not in held or upload in shot.grounds:
                        lane = lanes.setdefault(upload.use or upload.key, len(lanes) % 2)
                        upload.load_on(threads[lane], inputs.playheads)
                held = {upload.key for upload in uploads if upload not in shot.grounds}
                queue.append((shot, uploads))
            if queue and (len(queue) > _AHEAD or not shot):
                inputs.playheads.keep_only({one.use for _, uploads in queue for one in uploads})
                (due, _), pixels = queue.popleft(), None
                if due.node and due.node.key in table:
                    pixels = table[due.node.key]
                elif due.node:
                    with headless_renderer(spare) as renderer:
                        pixels = _drawn(renderer, due, depth)
                    table = {due.node.key: pixels} if due.form == "recoloured" else table
                grounds = [one.load() for one in due.grounds]  # while their clips are still open
                if grounds and due.form == "rgba":
                    pixels = _patched(as_bytes(grounds[0]), due.patches, pixels)
                if not queue:
                    inputs.check_unchanged()
                yield due, pixels


def _drawn(renderer: "Renderer", shot: Shot, depth: int) -> NDArray[Any]:
    assert shot.node
    if shot.form == "packed":
        return renderer.linear(shot.node, shot.size)
    # Enlarged, the rounding of 8 bits would be blotches, on which the encoder would spend bits.
    return renderer.pixels(shot.node, shot.size, 16 if shot.form == "enlarged" else depth)


def _patched(frame: Pixels, patches: Sequence[Patch], drawn: Any) -> Pixels:
    for place, source in patches:
        frame[place.slices] = drawn[source.slices]
    return frame


def loop_seam(project: Project) -> NDArray[Any] | None:
    """The pixels in which the end of a loop differs from its start, if they would show."""
    scale = min(320 / max(project.size), 1)
    small = replace(project, size=tuple(max(round(side * scale), 1) for side in project.size))
    errors = analysis.differences(*render_frames(small, [0, project.duration]))
    return errors > 4 if (errors > 24).mean() > 0.002 else None


def is_opaque(project: Project, times: Sequence[float], sampling: Sampling) -> bool:
    """Whether none of these frames can have transparency. In doubt it says no."""
    return len(times) <= _MOST_LOOKED_AT and all(
        scene.is_opaque for time in times for scene in scenes_of(project, time, sampling)
    )
