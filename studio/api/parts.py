"""Effects, masks and mattes, to give to a layer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from studio import library
from studio.api import checking
from studio.api.arguments import FileName, kind_of, require, require_values
from studio.api.sources import preset_of
from studio.document import edits
from studio.document.edits import timing
from studio.document.layer import Layer, Mask, Matte, Modifier, Repeater
from studio.document.presets import without_opening
from studio.foundation.errors import StudioError, UsageError
from studio.library.parts import Role
from studio.shaders.sources import ShaderSource


@dataclass(frozen=True)
class BuiltLayer:
    """A layer that is in no project yet."""

    layer: Layer
    shaders: Mapping[str, ShaderSource] = field(default_factory=dict)
    linked: "tuple[BuiltLayer, ...]" = ()  # its parent and its mattes, and those of its children


@dataclass(frozen=True)
class BuiltMatte:
    matte: Matte
    source: BuiltLayer


@dataclass(frozen=True)
class BuiltEffect:
    """An effect with its values, which is on no layer yet."""

    step: Modifier
    role: Role
    duration: float  # of a transition
    easing: str
    shaders: Mapping[str, ShaderSource]
    linked: tuple[BuiltLayer, ...]


def effect(
    source: FileName,
    /,
    *,
    duration: float | str | None = None,
    easing: str | None = None,
    masks: Sequence[Mask] = (),
    matte: BuiltLayer | BuiltMatte | None = None,
    function: str | None = None,
    progress: str | None = None,
    values: Mapping[str, Any] | None = None,
    **named: Any,
) -> BuiltEffect:
    """An effect, a preset or a shader file, with values for its parameters.

    A transition takes a `duration` and an `easing`, and a filter `masks` and a `matte`.
    `values` is for parameters whose names Python or this function has taken.
    """
    require_values(values)
    try:
        preset = without_opening(preset_of(source, function, progress))
    except StudioError as error:
        raise UsageError(str(error)) from None
    step, *others = preset.steps
    if others:
        raise UsageError(f"{source} is a chain of {len(preset.steps)} effects. Open it with load.")
    found, named = preset.effect(step), {**named, **(values or {})}
    for name, value, role in (
        ("duration", duration, "transition"),
        ("easing", easing, "transition"),
        ("masks", masks or None, "filter"),
        ("matte", matte, "filter"),
    ):
        if value is not None and found.role != role:
            if name not in found.params:
                raise UsageError(f"{name} is for a {role}, and {found.id} is a {found.role}.")
            named[name] = value
    step = replace(step, values={**step.values, **checking.checked(found, named)})
    length, linked = found.duration, None
    if found.role == "transition":
        length = length if duration is None else checking.setting(timing.DURATION, duration)
        preset = replace(preset, easing=checking.easing_text(easing or preset.easing))
    elif found.role == "filter":
        linked = matte_of(matte)
        step = replace(step, masks=masks_of(masks), matte=linked.matte if linked else None)
    sources = (linked.source,) if linked else ()
    return BuiltEffect(step, found.role, length, preset.easing, preset.shaders, sources)


def mask(**values: Any) -> Mask:
    """A rectangle or an ellipse that limits a layer or a filter."""
    return Mask(checking.checked(library.bundled(Mask.effect), values))


def repeater(**values: Any) -> Repeater:
    """Copies of a layer in a row, a grid or a ring, for its `repeater`."""
    return Repeater(checking.checked(library.bundled(Repeater.effect), values))


def repeater_of(given: Repeater | None) -> Repeater | None:
    require("repeater", given, Repeater | None, "come from api.repeater")
    return given and edits.renewed_owner(given)


def matte(layer: BuiltLayer, **values: Any) -> BuiltMatte:
    """A layer as a matte, with a `mode` or `invert`. A plain layer cuts by its alpha."""
    own = checking.checked(library.bundled(Matte.effect), values)
    return BuiltMatte(Matte(own, layer=require_layer(layer, "matte").layer.id), layer)


def matte_of(given_matte: BuiltLayer | BuiltMatte | None) -> BuiltMatte | None:
    if given_matte is None or isinstance(given_matte, BuiltMatte):
        return given_matte
    return matte(given_matte)


def masks_of(masks: object) -> tuple[Mask, ...]:
    listed = as_list(masks)
    for one in listed:
        require("Each of masks", one, Mask, "come from api.mask")
    return tuple(listed)


def as_list(several: Any) -> list[Any]:
    """One item, where a list of them is expected, is that list's only item."""
    return list(several) if isinstance(several, list | tuple) else [several]


def require_layer(layer: object, argument: str) -> BuiltLayer:
    if not isinstance(layer, BuiltLayer):
        kind = "an effect" if isinstance(layer, BuiltEffect) else kind_of(layer)
        raise UsageError(f"{argument} takes layers, and got {kind}. Put it in api.layer(…).")
    return layer


def effect_for(one: object, role: Role, argument: str) -> BuiltEffect:
    """An effect, or the id of one, that must have a role."""
    built = effect(one) if isinstance(one, str) else one
    if not isinstance(built, BuiltEffect):
        raise UsageError(f"{argument} takes what api.effect gives, and got {kind_of(one)}.")
    if built.role != role:
        place = {
            "filter": "modifiers",
            "transition": "transition_in",
            "generator": "a layer's content",
        }
        raise UsageError(
            f"{argument} takes a {role}, and {built.step.effect} is a {built.role}. "
            f"Give it as {place[built.role]}."
        )
    return built
