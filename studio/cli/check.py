"""`smoothstep check`: what is wrong with an effect or a project, where, and when."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from studio import api, library
from studio.document.layer import Layer, Part
from studio.document.project import Project
from studio.export.frames import loop_seam
from studio.foundation.colour import Pixels
from studio.foundation.errors import StudioError, UsageError
from studio.foundation.files import replacing
from studio.foundation.paths import SAMPLES
from studio.library import user_folder
from studio.media.opening import open_media
from studio.render import analysis
from studio.render.gl.headless import headless_renderer
from studio.render.plan.derived import blurred
from studio.render.plan.nodes import Node, Pass, covering
from studio.render.plan.planner import plan_effect, plan_scene
from studio.render.plan.sampling import Sampling, plan_sampled
from studio.render.stray_light import stray_light
from studio.scene import evaluate
from studio.scene.visibility import shown_layers

Kind = Literal["compile", "ends", "nan", "pop", "jagged", "light"]
FAULTS = ("compile", "ends", "nan")
SIZES = ((320, 180), (180, 320), (240, 240))
_STEPS = 48
_VISIBLE = 24  # levels; gentle blurs and rounding stay under this


@dataclass(frozen=True)
class Finding:
    kind: Kind
    message: str
    time: float | None = None
    frame: Pixels | None = field(default=None, repr=False)
    failing: NDArray[np.bool_] | None = field(default=None, repr=False)

    @property
    def is_fault(self) -> bool:
        return self.kind in FAULTS

    def described(self) -> dict[str, Any]:
        """The finding as JSON. `box` bounds the failing pixels, in a frame of `size`."""
        described = {"kind": self.kind, "fault": self.is_fault, "message": self.message}
        if self.failing is None:
            return described
        ys, xs = np.nonzero(self.failing)
        box = [int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1]
        size = list(self.failing.shape[::-1])
        return described | {"time": self.time, "size": size, "pixels": len(xs), "box": box}

    def __str__(self) -> str:
        found = self.described()
        if "box" not in found:
            return self.message
        place = "x {0}-{2}, y {1}-{3}".format(*found["box"])
        size = "{}x{}".format(*found["size"])
        return (
            f"{self.message} At {self.time:.3f} s, {found['pixels']:,} pixels in {place} of {size}."
        )

    def write_picture(self, path: Path) -> None:
        """The failing pixels in magenta, over the frame dimmed."""
        assert self.frame is not None
        picture = (self.frame[..., :3] * (self.frame[..., 3:] / 640)).astype(np.uint8)
        picture[self.failing] = 255, 0, 255
        with replacing(path) as draft:
            Image.fromarray(picture).save(draft, "PNG")


def _pixels(node: Node, project: Project) -> Pixels:
    with headless_renderer() as renderer:
        return renderer.pixels(node, project.size)


def _frame(project: Project, time: float) -> Pixels:
    """Clips are held still: their own cuts and grain are no fault of the design."""
    return _pixels(plan_scene(evaluate(project, time, clip_time=0)), project)


def _check_use(project: Project, layer: Layer, use: Part) -> Iterator[Finding]:
    """One effect alone, over the sample photos."""
    effect, (start, end) = project.effect(use.effect), project.tree.span(layer, use)
    photos = (open_media(SAMPLES / name) for name in ("mountains.jpg", "brushes.jpg"))
    inputs = {n: covering(m, project.size) for n, m in zip(effect.inputs, photos, strict=False)}

    def at(share: float, inputs: Mapping[str, Node]) -> tuple[Node, float]:
        time = start + share * (end - start)
        return plan_effect(project, layer, use, time, inputs, {}, share), time

    for share, name in ((0.0, "from"), (1.0, "to")) if effect.role == "transition" else ():
        # Blurred, so that a slight resampling of fine detail does not count.
        soft = {n: blurred(a, project.size, 0.03 * project.size[1]) for n, a in inputs.items()}
        node, time = at(share, soft)
        frame = _pixels(node, project)
        errors = analysis.differences(frame, _pixels(soft[name], project))
        if (errors > _VISIBLE).mean() > 0.002 or errors.mean() > 4:
            message = f"{effect.title} does not show only `{name}` at progress {share:g}."
            yield Finding("ends", message, time, frame, errors > 4)
    for share in np.linspace(0, 1, 13).tolist():
        node, time = at(share, inputs)
        with headless_renderer() as renderer:
            failing = renderer.not_a_number(node) if isinstance(node, Pass) else None
        if failing is not None and failing.any():
            yield Finding(
                "nan",
                f"{effect.title} gives NaN or infinity.",
                time,
                _pixels(node, project),
                failing,
            )
            break


def _pops(project: Project) -> Iterator[Finding]:
    """A change that stays as large however closely one looks is a jump, not fast motion."""
    times = np.linspace(0, project.duration, _STEPS + 1).tolist()
    frames = [_frame(project, time) for time in times]
    changes = np.array([analysis.differences(a, b).mean() for a, b in pairwise(frames)])
    if project.loop and (seam := loop_seam(project)) is not None:
        yield Finding("pop", "The loop has a seam.", project.duration, frames[-1], seam)
    cuts = [edge for layer in project.tree.layers for edge in project.tree.span(layer)]
    cuts = [cut for cut in cuts if 0 < cut < project.duration]
    for index in np.argsort(-changes)[:3]:
        (early, late), (before, after) = times[index : index + 2], frames[index : index + 2]
        if changes[index] < 8 or any(early <= cut <= late for cut in cuts):
            continue
        while late - early > 1e-4 * project.duration:
            middle = _frame(project, time := (early + late) / 2)
            if (
                analysis.differences(before, middle).mean()
                > analysis.differences(middle, after).mean()
            ):
                late, after = time, middle
            else:
                early, before = time, middle
        errors = analysis.differences(before, after)
        if errors.mean() > 6:
            yield Finding("pop", "The picture jumps.", late, after, errors > 4)
            return


def _jagged(project: Project) -> Iterator[Finding]:
    for share in (0.3, 0.5, 0.7):
        time = share * project.duration
        frame, dense = (_pixels(plan_sampled(project, time, Sampling(n)), project) for n in (1, 4))
        found = analysis.Aliasing(analysis.differences(frame, dense))
        if found.jagged > min(project.size) / 3 and found.score > 20:
            message = f"Edges are jagged, by {found.score:.0f} levels RMS. Supersampling hides it."
            yield Finding("jagged", message, time, frame, found.errors >= analysis.JAGGED)
            return


def _light(project: Project) -> Iterator[Finding]:
    if found := stray_light(project):
        message = "It gives colour where it is clear, which a device adds to what lies behind."
        yield Finding("light", message, *found)


def findings(project: Project) -> list[Finding]:
    """Each thing once, at the first aspect ratio that shows it."""
    found: dict[object, Finding] = {}
    layers = shown_layers(project, mattes=True)
    uses = [
        (a, u) for a in layers for u in a.effects if u.enabled and not library.is_core(u.effect)
    ]
    for size in SIZES:
        sized = replace(project, size=size)
        for layer, use in uses:
            try:
                for finding in _check_use(sized, layer, use):
                    found.setdefault((use.id, finding.message), finding)
            except StudioError as error:
                found.setdefault(str(error), Finding("compile", str(error)))
        if any(finding.kind == "compile" for finding in found.values()):
            break
        try:
            for finding in (*_pops(sized), *_jagged(sized), *_light(sized)):
                found.setdefault(finding.kind, finding)
        except StudioError as error:
            found.setdefault(str(error), Finding("compile", str(error)))
    return sorted(found.values(), key=lambda finding: not finding.is_fault)


def findings_in(source: str, function: str | None, progress: str | None) -> list[Finding]:
    """A source's findings. Unless one is named, each function of a Metal file is checked."""
    try:
        functions = [function] if function else user_folder.functions_in(Path(source))
        if functions[1:]:
            return [one for name in functions for one in findings_in(source, name, progress)]
        size = SIZES[0] if functions else None  # so that its places lie within the frame
        return findings(api.load(source, size=size, function=function, progress=progress))
    except UsageError:
        raise
    except StudioError as error:
        return [Finding("compile", str(error))]
