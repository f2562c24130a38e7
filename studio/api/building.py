"""Layers, and projects of them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from inspect import getfullargspec
from typing import Any

from msgspec.structs import replace

from studio.animation.values import File
from studio.api import checking, parts
from studio.api.arguments import Picture, require
from studio.api.gathering import Gathering
from studio.api.parts import BuiltEffect, BuiltLayer, BuiltMatte, as_list, require_layer
from studio.document import edits, overrides, storage, validation
from studio.document.edits import markers, naming, open_ends, timing
from studio.document.edits.open_ends import ENDLESS
from studio.document.layer import (
    Adjustment,
    Footage,
    Group,
    Layer,
    Mask,
    Repeater,
    Sound,
)
from studio.document.project import Project
from studio.foundation.errors import UsageError, sentence, suggest
from studio.foundation.geometry import Size
from studio.library.parameters import Param
from studio.media.base import Media
from studio.media.opening import open_any
from studio.render.metal_defaults import with_metal_defaults

LayerContent = Picture | BuiltEffect | Sequence[BuiltLayer] | Project
_SWITCHES = ("visible", "solo", "locked", "replaces_below")
_SWITCH = Param("", "bool", False, "")


def layer(
    content: LayerContent,
    /,
    *,
    name: str | None = None,
    start: float | str = 0,
    duration: float | str | None = None,
    modifiers: Sequence[BuiltEffect | str] = (),
    masks: Sequence[Mask] = (),
    matte: BuiltLayer | BuiltMatte | None = None,
    repeater: Repeater | None = None,
    parent: BuiltLayer | None = None,
    transition_in: BuiltEffect | str | None = None,
    transition_out: BuiltEffect | str | None = None,
    **values: Any,
) -> BuiltLayer:
    """A layer of a file, an array, an image, a generator, a list of layers or a project.

    `values` are the layer's own, such as `position`, and its content's, such as `fit` or `melt`.
    """
    gathered, cutter = Gathering(), parts.matte_of(matte)
    if duration is None and isinstance(content, Project):
        duration = content.duration
    made = Layer(
        name="",
        start=checking.setting(timing.START, start),
        duration=ENDLESS if duration is None else checking.setting(timing.DURATION, duration),
        content=gathered.content(content),
        masks=parts.masks_of(masks),
        modifiers=tuple(
            gathered.effect(one, "filter", "modifiers").step for one in as_list(modifiers)
        ),
        matte=cutter.matte if cutter else None,
        repeater=parts.repeater_of(repeater),
        parent=None if parent is None else require_layer(parent, "parent").layer.id,
        transition_in=gathered.transition(transition_in, "transition_in"),
        transition_out=gathered.transition(transition_out, "transition_out"),
    )
    if leaving := made.transition_out:  # its keys were timed from its own start
        made = replace(made, transition_out=edits.shifted(leaving, made.span_of(leaving)[0]))
    if made.is_sound and made.parts[1:]:
        raise UsageError("A sound takes no modifier, transition, mask, matte or repeater.")
    made = _with_values(gathered.host, made, values)
    made = replace(made, name=naming.own_name(gathered.host, made) if name is None else str(name))
    _check(replace(gathered.host, layers=(made,)), storage.check_limits)
    linked = [*gathered.linked, *([cutter.source] if cutter else []), *([parent] if parent else [])]
    return BuiltLayer(made, gathered.host.shaders, tuple(linked))


def _with_values(host: Project, made: Layer, values: dict[str, Any]) -> Layer:
    content = made.content
    own, inner = host.effect(made.effect), host.effect(content.effect)
    switches = {
        one: checking.setting(_SWITCH, values.pop(one), one) for one in _SWITCHES if one in values
    }
    if "speed" in values and isinstance(content, Group):
        content = replace(content, speed=checking.setting(timing.SPEED, values.pop("speed")))
    elif "speed" in values and "clip_speed" in inner.params:
        values["clip_speed"] = values.pop("speed")
    if unknown := [name for name in values if name not in {*own.params, *inner.params}]:
        arguments = getfullargspec(layer).kwonlyargs
        advice = suggest(unknown[0], [*arguments, *_SWITCHES, *own.params, *inner.params])
        raise UsageError(f"A layer of {inner.id} has no '{unknown[0]}'. {advice}")
    outer = checking.checked(own, {name: values.pop(name) for name in own.params if name in values})
    content = replace(content, values={**content.values, **checking.checked(inner, values)})
    return replace(made, content=content, values=outer, **switches)


def adjustment(*modifiers: BuiltEffect | str, **settings: Any) -> BuiltLayer:
    """A layer whose filters act on all below it. `settings` are those of `layer`."""
    chain = [one for several in modifiers for one in as_list(several)]
    return layer(parts.effect(Adjustment.effect), modifiers=chain, **settings)


def project(
    layers: Sequence[BuiltLayer],
    /,
    *,
    size: Size | str = (1920, 1080),
    fps: float | str | Fraction = 60,
    duration: float | str | None = None,
    loop: bool = False,
    background: str = "transparent",
    markers: Iterable[float] = (),
    notes: str = "",
) -> Project:
    """A project of layers, bottom first. By default it lasts until the last of them has ended."""
    made = overrides.with_fps(overrides.with_size(Project(), size), fps)
    made = replace(overrides.with_background(made, background), notes=str(notes))
    made = replace(made, loop=checking.setting(_SWITCH, loop, "loop"))
    made = with_layers(made, layers, "project")
    length = open_ends.natural_length(made, _length_of) if duration is None else duration
    made = replace(made, duration=checking.setting(timing.DURATION, length))
    return with_metal_defaults(finished(_with_markers(made, markers)))


def _length_of(project: Project, layer: Layer) -> float:
    """The seconds in the file of a clip or a sound."""
    file = layer.content.values.get("file")
    if not (isinstance(layer.content, Footage | Sound) and isinstance(file, File)):
        return 0.0
    opened = open_any(file.path)
    if not isinstance(opened, Media):
        return opened.duration
    values: Any = project.values_at(layer.content, 0)
    return opened.length(values["sequence_fps"] or project.fps) if opened.is_clip else 0.0


def _with_markers(project: Project, times: Iterable[float]) -> Project:
    require("markers", times, Iterable, "be a list of times")
    return markers.add(project, [checking.setting(timing.START, time, "markers") for time in times])


def with_layers(project: Project, layers: object, argument: str) -> Project:
    """Add layers on top. A parent or a matte that is in no list joins the layer that names it."""
    gathered = Gathering(project)
    added = gathered.layers(layers, argument)
    project = replace(gathered.host, layers=(*project.layers, *added))
    for linked in gathered.linked:  # the list grows as they bring theirs
        if (wanted := linked.layer.id) not in project.tree:
            tree = project.tree
            user = next(
                a for a in tree.layers if wanted in (a.parent, *(m.layer for m in a.mattes))
            )
            (hidden,) = gathered.layers(linked, argument)
            stack = [*tree.siblings(user), replace(hidden, visible=False)]
            project = edits.with_stack(project, tree.group_of(user), stack)
    return replace(project, shaders=gathered.host.shaders)


def _check(project: Project, *steps: Callable[[Project], Project]) -> Project:
    try:
        for step in steps:
            project = step(project)
        return project
    except ValueError as error:
        raise UsageError(sentence(error)) from None


def finished(project: Project) -> Project:
    return _check(project, open_ends.closed, storage.check_limits, validation.checked)
