"""A transition without its pictures, for programs that bring their own: OBS, Kdenlive and MLT."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from studio.animation.values import Value
from studio.document import edits
from studio.document.layer import Generator, Layer, Transition
from studio.document.project import Project
from studio.export.frames import render_frames
from studio.export.session import Session, Steps
from studio.export.settings import ExportSettings
from studio.foundation.errors import UsageError
from studio.foundation.geometry import Size
from studio.render.gl.headless import headless_renderer
from studio.render.plan.nodes import NOTHING
from studio.render.plan.planner import plan_effect
from studio.scene.visibility import shown_layers


def transition_alone(project: Project, settings: ExportSettings) -> Project:
    """The project's one transition, bringing in white over nothing. Its alpha is the matte."""
    found = [
        (layer, use)
        for layer in shown_layers(project)
        for use in layer.effects
        if isinstance(use, Transition) and use.enabled
    ]
    what = "A track matte" if settings.obs else "A luma file"
    if len(found) != 1:
        mend = " For a stinger of all the layers, export plain WebM." if settings.obs else ""
        raise UsageError(f"{what} is made from one transition, and there are {len(found)}.{mend}")
    ((layer, transition),) = found
    effect = project.effect(transition.effect)
    if not (effect.kind == "wipe" or (settings.obs and (effect.matte or effect.overlay))):
        kinds = "a wipe or a crossfade" if settings.obs else "a wipe"
        raise UsageError(
            f"{what} cannot hold {effect.title}. Use {kinds}: "
            "an effect that only decides which picture each pixel shows."
        )
    lead, _ = layer.span_of(transition)
    transition = edits.stretched(
        edits.shifted(transition, -lead), 1 / project.tree.clock(layer).speed
    )
    white = Layer(
        name=layer.name,
        duration=transition.duration,
        content=Generator("color", {"color": "#ffffff"}),
    )
    white = replace(white, transition_in=replace(transition, outside=0.0))
    return replace(
        project, duration=white.duration, loop=False, background="#00000000", layers=(white,)
    )


def _varied(project: Project, colour: str, values: Mapping[str, Value]) -> Project:
    (layer,) = project.layers
    assert layer.transition_in
    transition = replace(layer.transition_in, values={**layer.transition_in.values, **values})
    content = Generator("color", {"color": colour})
    return replace(project, layers=(replace(layer, content=content, transition_in=transition),))


def own_frames(session: Session, depth: int) -> Iterator[NDArray[Any]]:
    """What the transition draws of its own, such as a glow."""
    project = _varied(session.project, "#00000000", {})
    return render_frames(project, session.times, session.settings.sampling, depth, spare=True)


def stinger_frames(session: Session, depth: int) -> tuple[Size, Iterator[NDArray[Any]]]:
    """The transition's own frames on the left, and the matte on the right."""
    width, height = session.project.size
    transition = session.project.layers[0].transition_in
    assert transition
    painted = ("edge_color", *session.project.effect(transition.effect).overlay)
    bare = _varied(session.project, "#ffffff", {"glow": 0.0, **dict.fromkeys(painted, "#00000000")})
    full = (1 << depth) - 1
    session.note(
        "It holds the transition without its pictures. In OBS, add a Stinger transition, "
        f"tick Use a Track Matte, and choose the {session.settings.obs} layout."
    )

    def grey(pixels: NDArray[Any]) -> NDArray[Any]:
        """OBS takes the stored level as the share, so it is not put through the sRGB curve."""
        words: Any = pixels.view(f"<u{depth // 2}")  # whole pixels are far quicker than channels
        words >>= 3 * depth
        words *= 1 | 1 << depth | 1 << 2 * depth
        words |= full << 3 * depth
        return pixels

    mattes = map(grey, render_frames(bare, session.times, session.settings.sampling, depth))
    if session.settings.obs == "mask-only":
        return (width, height), mattes
    pairs = zip(own_frames(session, depth), mattes, strict=True)
    return (2 * width, height), (np.hstack(pair) for pair in pairs)


def write_luma(session: Session, draft: Path) -> Steps:
    """Dark pixels switch first."""
    project, (time,) = session.project, session.times
    (layer,) = project.layers
    assert layer.transition_in
    inputs = {"from": NOTHING, "to": NOTHING}
    node = plan_effect(project, layer, layer.transition_in, time, inputs, {"luma_map": True})
    with headless_renderer() as renderer:
        when = renderer.linear(node, project.size)[..., 0]
    header = "P5\n{} {}\n65535\n".format(*project.size).encode()
    draft.write_bytes(header + np.rint(when * 65535).astype(">u2").tobytes())
    softness = project.values_at(layer.transition_in, time)["softness"]
    session.notes.append(
        f"A luma file holds only the order of pixels. Set its softness to {softness:g}."
    )
    yield
