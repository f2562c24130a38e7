"""Tuned effects and chains of them: the bundled ones, and those that users save."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from studio import library
from studio.animation.easing import parse_easing
from studio.animation.values import File, Record, Value, is_animated
from studio.document import edits, storage
from studio.document.edits.shader_edits import sources_of
from studio.document.layer import Group, Layer, Mask, Matte, Modifier, Part, Repeater, Transition
from studio.document.migrations import FORMAT
from studio.document.project import Project
from studio.document.validation import checked_owner
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes, replacing
from studio.foundation.paths import RESOURCES, data_folder
from studio.library.effect import Effect
from studio.shaders.sources import ShaderSource

_OPENING_SECONDS = 2.0


def id_for(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")[:60] or "preset"


class Preset(Record, frozen=True):
    """Each generator among the steps is a layer, and filters follow it as its modifiers."""

    title: str
    steps: Annotated[tuple[Modifier, ...], Meta(min_length=1, max_length=limits.MODIFIERS)]
    description: str = ""
    duration: Annotated[float, Meta(gt=0)] = _OPENING_SECONDS  # that its keyframes were set for
    easing: str = "smoothstep"  # of a transition
    shaders: Mapping[str, ShaderSource] = {}
    opening: bool = False  # its keyframes are only there to show the effect off
    picture: File | None = None  # that a filter shows by default, if not its effect's sample

    @property
    def id(self) -> str:
        return id_for(self.title)

    def effect(self, step: Modifier) -> Effect:
        return Project(shaders=self.shaders).effect(step.effect)


def _checked(preset: Preset) -> Preset:
    host = Project(shaders=preset.shaders)
    for step in preset.steps:
        preset.effect(step)
    steps = (
        replace(checked_owner(host, step), masks=tuple(checked_owner(host, m) for m in step.masks))
        for step in preset.steps
    )
    return replace(preset, steps=tuple(steps))


def _opening_step(
    effect: Effect, values: Mapping[str, Value], animate: Mapping[str, list[float]]
) -> Modifier:
    params = (replace(p, animate=animate.get(n, p.animate)) for n, p in effect.params.items())
    if effect.steady and values:
        return Modifier(effect.id, values)
    tracks = {p.name: p.opening_track(_OPENING_SECONDS) for p in params if p.animate}
    return Modifier(effect.id, {**tracks, **values})


def as_preset(effect: Effect, title: str = "") -> Preset:
    """An effect with its opening animation. `title` picks a preset that its header names."""
    shaders = {effect.id: effect.source} if effect.custom else {}
    values = dict(effect.presets[title]) if title else {}
    values |= {name: File(path) for name, path in effect.found.items() if name in effect.params}
    has_easing = effect.role == "transition" and "easing" in values.keys() - effect.params.keys()
    easing = parse_easing(str(values.pop("easing"))).text if has_easing else effect.easing
    steps = (_opening_step(effect, values, {}),)
    about = f"A preset of {effect.title}." if title else effect.description
    preset = Preset(
        title or effect.title, steps, about, easing=easing, shaders=shaders, opening=True
    )
    if "source" in effect.found:
        preset = replace(preset, picture=File(effect.found["source"]))
    return _checked(preset) if title else preset


def without_opening(preset: Preset) -> Preset:
    """Drop the keyframes that are only there to show an effect off."""

    def still(step: Modifier) -> Modifier:
        values = {name: one for name, one in step.values.items() if not is_animated(one)}
        return replace(step, values=values)

    return replace(preset, steps=tuple(map(still, preset.steps))) if preset.opening else preset


def as_added(preset: Preset) -> Preset:
    """Without its opening, but with what that switches on in a filter left on, so that it shows."""

    def switched_on(shown: Modifier, still: Modifier) -> Modifier:
        effect, values = preset.effect(shown), dict(still.values)
        for name in shown.values.keys() - values.keys():
            param = effect.params[name]
            if effect.role == "filter" and param.optional and not param.default:
                values[name] = max(param.animate)
        return replace(still, values=values)

    steps = map(switched_on, preset.steps, without_opening(preset).steps)
    return replace(preset, steps=tuple(steps))


def named_values(effect: Effect) -> dict[str, dict[str, Value]]:
    """The defaults and each of an effect's presets, in the parameters that any of them sets."""
    own = {
        title: without_opening(as_preset(effect, title)).steps[0].values for title in effect.presets
    }
    defaults = {name: effect.defaults[name] for values in own.values() for name in values}
    return {title: {**defaults, **values} for title, values in {"Default": {}, **own}.items()}


def with_named(project: Project, owner_id: str, title: str) -> Project:
    """Give a part one of its effect's `named_values`, and the easing if its presets have any."""
    owner = edits.find(project, owner_id)[1]
    effect = project.effect(owner.effect)
    for name, value in named_values(effect)[title].items():
        unlike = None if value == effect.defaults[name] else value
        project = edits.put(project, edits.Address(owner_id, name), unlike)
    easings = {name: as_preset(effect, name).easing for name in effect.presets}
    if isinstance(owner, Transition) and set(easings.values()) != {effect.easing}:
        project = edits.update(project, owner_id, easing=easings.get(title, effect.easing))
    return project


def saved_for(effect: Effect) -> list[Preset]:
    """The user's presets that are this effect alone, with no animation to fit to a layer."""
    return [
        preset
        for preset in user_presets([])
        if [step.effect for step in preset.steps] == [effect.id]
        and not (preset.shaders or preset.steps[0].masks)
        and not any(map(is_animated, preset.steps[0].values.values()))
    ]


def with_saved(project: Project, owner_id: str, preset: Preset) -> Project:
    """Give a part all the values of one of `saved_for` its effect, and a transition its easing."""
    project = edits.update(project, owner_id, values=preset.steps[0].values)
    if isinstance(edits.find(project, owner_id)[1], Transition):
        project = edits.update(project, owner_id, easing=preset.easing)
    return project


def can_hold(project: Project, part: Part) -> bool:
    return project.knows(part.effect) and not isinstance(part, Group | Mask | Matte | Repeater)


def made_of(project: Project, layer: Layer, parts: Sequence[Part], title: str = "") -> Preset:
    """One effect of a layer, or a chain of them, as they are tuned. Mattes stay behind."""
    duration, easing, lead = layer.duration, "smoothstep", layer.head
    if isinstance(first := parts[0], Transition):
        duration, easing, lead = first.duration, first.easing, layer.span_of(first)[0]
    uses = tuple(
        replace(edits.shifted(part, -lead), matte=None)
        if isinstance(part, Modifier)
        else Modifier(part.effect, edits.shifted(part, -lead).values, part.enabled)
        for part in parts
    )
    names = " + ".join(project.effect(use.effect).title for use in uses)
    return Preset(title or names, uses, f"{names}.", duration, easing, sources_of(project, uses))


@cache
def exercises() -> list[Preset]:
    """The presets that answer the exercises of the chapter and the tutorials."""
    presets = []
    for table in tomllib.loads((RESOURCES / "presets.toml").read_text("utf-8"))["presets"]:
        steps = tuple(
            _opening_step(library.bundled(s["effect"]), s["values"], s.get("animate", {}))
            for s in table["steps"]
        )
        presets.append(_checked(Preset(table["title"], steps, table["description"])))
    return presets


@cache
def bundled_presets() -> dict[str, Preset]:
    named = (as_preset(one, title) for one in library.all_effects() for title in one.presets)
    return {preset.id: preset for preset in (*exercises(), *named)}


def preset_path(preset: Preset) -> Path:
    return data_folder() / "presets" / f"{preset.id}.json"


def save_preset(preset: Preset) -> None:
    with replacing(preset_path(preset)) as draft:
        draft.write_text(
            json.dumps({"format": FORMAT, **storage.to_plain(preset, draft.parent.parent)})
        )


def user_presets(problems: list[str]) -> list[Preset]:
    presets = []
    for path in sorted((data_folder() / "presets").glob("*.json")):
        try:
            document = storage.versioned_json(read_bytes(path, limits.PROJECT_BYTES), str(path))
            presets.append(_checked(storage.from_plain(document, Preset, path.resolve().parent)))
        except (StudioError, ValueError) as error:
            problems.append(f"The preset {path.name} was left out. {error}")
    return presets
