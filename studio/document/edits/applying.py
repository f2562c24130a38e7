"""Putting effects and presets to use: in a new project, or in one that exists."""

from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from msgspec.structs import replace

from studio.animation.values import File
from studio.document import edits
from studio.document.edits import shader_edits
from studio.document.edits.layers import SomeOwner
from studio.document.edits.naming import name_for
from studio.document.edits.rippling import Slide, end_to_end
from studio.document.layer import (
    Content,
    Footage,
    Generator,
    Group,
    Layer,
    Modifier,
    Part,
    Text,
    Transition,
    content_for,
)
from studio.document.presets import Preset
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.library.effect import Effect
from studio.library.parts import Role

SAMPLE_PAIR = SAMPLES / "mountains.jpg", SAMPLES / "brushes.jpg"
SLIDE_SECONDS, SLIDE_OVERLAP = 2.0, 1.0


def role_of(preset: Preset) -> Role:
    return preset.effect(preset.steps[0]).role


def picture_layer(path: Path, duration: float, start: float = 0.0) -> Layer:
    content = Footage({"file": File(path.absolute())})
    return Layer(name=name_for(path), start=start, duration=duration, content=content)


def _fitted(preset: Preset, step: Modifier, duration: float, start: float = 0.0) -> Modifier:
    """A fresh copy of a step, with its keyframes stretched over `duration` from `start`."""

    def fit(part: SomeOwner) -> SomeOwner:
        stretched = edits.stretched(part, duration / preset.duration)
        return edits.renewed_owner(edits.shifted(stretched, start))

    return replace(fit(step), masks=tuple(map(fit, step.masks)), matte=None)


def apply(
    project: Project, preset: Preset, layer_id: str | None = None, leaving: bool = False
) -> tuple[Project, str]:
    """Add a preset on or above a layer (the top one by default). Also returns the new part's id."""
    project, ids = shader_edits.with_shaders(project, preset.shaders)
    preset = replace(preset, steps=tuple(shader_edits.renamed(one, ids) for one in preset.steps))
    layer = edits.find(project, layer_id)[0] if layer_id else next(reversed(project.layers), None)
    for step in preset.steps:
        effect = project.effect(step.effect)
        if effect.role == "generator":
            content = content_for(_fitted(preset, step, project.duration))
            new = Layer(name=preset.title, duration=project.duration, content=content)
            part: Part = content
            project, layer = _add_for_whole_time(project, new, layer), new
        elif layer is None:
            raise StudioError(f"{effect.title} works on a layer. Add a picture first.")
        elif layer.is_sound:
            raise StudioError(f"{effect.title} works on a picture, and {layer.name} is a sound.")
        elif effect.role == "filter":
            part = _fitted(preset, step, layer.duration, layer.head)
            project = edits.add_modifier(project, layer.id, part)
        else:
            old = layer.transition_out if leaving else layer.transition_in
            if old and old.outside >= old.duration:  # a split has left none of it
                old = None
            length = old.duration if old else min(effect.duration, layer.duration)
            start = layer.head + (layer.duration - length if leaving else 0)
            values = _fitted(preset, step, length, layer.span_of(old)[0] if old else start).values
            part = Transition(step.effect, values, duration=length, easing=preset.easing)
            part = replace(part, outside=old.outside) if old else part
            side = "transition_out" if leaving else "transition_in"
            project = edits.update(project, layer.id, **{side: part})
    return project, part.id


def in_place_of(project: Project, use_id: str, effect: Effect) -> Project:
    """Swap a filter or a transition for a user's shader, of either role, keeping all that fits."""
    layer, old = edits.find(project, use_id)
    preset = Preset(effect.title, (Modifier(effect.id),), shaders={effect.id: effect.source})
    project = shader_edits.without_use(project, use_id)
    project, new_id = apply(project, preset, layer.id, leaving=old is layer.transition_out)
    new = edits.find(project, new_id)[1]
    kept = replace(old, effect=new.effect) if type(new) is type(old) else replace(new, id=use_id)
    kept = replace(kept, values=shader_edits.values_that_fit(effect, old.values))
    project = edits.with_each_owner(project, lambda one: kept if one.id == new_id else one)
    if isinstance(old, Modifier) and isinstance(new, Modifier):
        return edits.reorder(project, use_id, layer.modifiers.index(old))
    return project


def _add_for_whole_time(project: Project, new: Layer, below: Layer | None) -> Project:
    """Above a layer. In a group it lasts as long as the group does."""
    group = project.tree.group_of(below) if below else None
    if group and isinstance(group.content, Group):
        factor = group.whole_duration * group.content.speed / new.duration
        new = edits.with_owners(new, lambda owner: edits.stretched(owner, factor))
    return edits.add_above(project, [new], below)


def _is_for_text(preset: Preset) -> bool:
    return preset.effect(preset.steps[0]).sample == "text"


def has_sample_layers(preset: Preset) -> bool:
    """Whether it shows itself on text or on shapes, rather than on photos."""
    return preset.effect(preset.steps[0]).sample in ("text", "shapes")


def evenly_eased(preset: Preset) -> Preset:
    """Half way through at half its time. One for text eases each letter, and so keeps its own."""
    return preset if _is_for_text(preset) else replace(preset, easing="smoothstep")


def _sample_layers(sample: str, duration: float) -> list[Layer]:
    contents: dict[str, Content] = {"Ground": Generator("color", {"color": "#1b1e33"})}
    if sample == "shapes":
        contents["Logo"] = Generator("outline", {"fill": "#7c5cff"})
        contents["Word"] = Generator("outline", {"text": "Flow", "size": 0.5, "fill": "#ffd166"})
    else:
        contents["Title"] = Text({"text": "Make every\nword move", "size": 0.24, "leading": 1.1})
    return [Layer(name=name, duration=duration, content=one) for name, one in contents.items()]


def _loops(preset: Preset) -> bool:
    """Whether it ends as it began, which a transition or a Metal function's progress does not."""
    effect = preset.effect(preset.steps[0])
    runs_once = effect.metal and any(param.animate for param in effect.params.values())
    return not (effect.role == "transition" or runs_once)


def project_for(
    preset: Preset, first: Path | None = None, second: Path | None = None, duration: float = 2.0
) -> Project:
    """A filter reads `first`; a transition goes from `first` to `second`."""
    role = role_of(preset)
    paths = [path for path in (first, second) if path]
    if role == "generator":
        paths = []
    elif role == "filter":
        sample = SAMPLES / preset.effect(preset.steps[0]).sample
        paths = paths[:1] or [preset.picture.path if preset.picture else sample]
    layers = [picture_layer(path, duration) for path in paths]
    leaving = bool(first and not second)
    if role == "transition":
        if has_sample_layers(preset) and not layers:
            layers = _sample_layers(preset.effect(preset.steps[0]).sample, duration)
        layers = layers or [picture_layer(path, duration) for path in SAMPLE_PAIR]
        is_pair = len(layers) == 2 and bool(layers[0].file)
        side = "transition_out" if leaving else "transition_in"
        transition = {side: Transition("crossfade", duration=duration)}
        layers[-1] = replace(layers[-1], **transition, replaces_below=is_pair)
    project = Project(duration=duration, loop=_loops(preset), layers=tuple(layers))
    return apply(project, preset, leaving=leaving)[0]


def slides(
    lengths: Sequence[tuple[Path, float]],
    transitions: Sequence[Transition],
    start: float,
    overlap: float = SLIDE_OVERLAP,
) -> list[Layer]:
    """Each file shows for its length, or a picture with none for a while, and the next comes in.

    The transitions take turns. With no `overlap` there are cuts.
    """
    found: list[Slide] = []
    turns = cycle(transitions)
    for index, (path, length) in enumerate(lengths):
        overlaps = (index > 0) + (index < len(lengths) - 1)
        layer = picture_layer(path, length or SLIDE_SECONDS + overlaps * overlap)
        if index and overlap:
            model = next(turns)
            entrance = edits.renewed_owner(edits.stretched(model, overlap / model.duration))
            layer = replace(layer, transition_in=entrance)
        found.append(Slide(layer, overlap))
    return end_to_end(found, start)
