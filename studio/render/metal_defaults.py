"""What a Metal function leaves unsaid: where the frame's middle is, and which way it runs."""

from contextlib import suppress

from msgspec.structs import replace

from studio.animation.values import Value
from studio.document import edits
from studio.document.layer import Layer, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.foundation.paths import SAMPLES
from studio.library.effect import Effect
from studio.media.opening import open_media

_TRIAL_SIZE = 320, 180


def with_metal_defaults(project: Project, use_id: str | None = None) -> Project:
    """Give first values to a new use of a Metal shader, by default to each in the project."""
    for layer, use in project.owners():
        if use_id in (None, use.id) and use.effect in project.shaders:
            effect = project.effect(use.effect)
            values = _in_frame(effect, project.size)
            if effect.metal and isinstance(use, Transition):
                with suppress(StudioError):  # drawing it will say what is wrong
                    values |= _direction(project, layer, use, effect.metal.progress)
            project = edits.update(project, use.id, values={**values, **use.values})
    return project


def _in_frame(effect: Effect, size: Size) -> dict[str, Value]:
    across, down = (side / usual for side, usual in zip(size, Project().size, strict=True))
    values: dict[str, Value] = {}
    for name, param in effect.params.items():
        match param.follows, param.default:
            case "size", (float(x), float(y)):
                values[name] = round(x * across, 3), round(y * down, 3)
            case (("width" | "height") as side, float(length)):
                values[name] = float(round(length * (across if side == "width" else down)))
    return values


def _direction(project: Project, layer: Layer, use: Transition, progress: str) -> dict[str, Value]:
    """Draw both ends, to see whether the view is revealed or removed as the float rises."""
    from studio.render import analysis  # GL takes a while to import
    from studio.render.gl.headless import headless_renderer
    from studio.render.plan.nodes import NOTHING, covering
    from studio.render.plan.planner import plan_effect

    photo = covering(open_media(SAMPLES / "mountains.jpg"), _TRIAL_SIZE)
    small, inputs = replace(project, size=_TRIAL_SIZE), {"from": photo, "to": NOTHING}
    ends = [plan_effect(small, layer, use, 0, inputs, {}, share) for share in (0, 1)]
    with headless_renderer() as renderer:
        plain, *drawn = (renderer.pixels(node, _TRIAL_SIZE) for node in (photo, *ends))
    first, last = (analysis.differences(plain, one).mean() for one in drawn)
    values: dict[str, Value] = {}
    if reveals := last < first - 1:
        whole, gone, defaults = (
            f"{progress}_whole",
            f"{progress}_gone",
            project.effect(use.effect).defaults,
        )
        values = {whole: defaults[gone], gone: defaults[whole]}
    # Between two pictures it runs as it was written. Otherwise it is applied to its own layer.
    if use is layer.transition_in and (reveals or not layer.replaces_below):
        values["applies_to"] = "incoming"
    return values
