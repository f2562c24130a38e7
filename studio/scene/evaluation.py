"""Resolving a project at a time: its clocks, values, matrices, bounds and opacity."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from msgspec import structs

from studio import library
from studio.animation.values import SAME_TIME, File, is_animated
from studio.document.layer import (
    Adjustment,
    Footage,
    Generator,
    Group,
    Layer,
    Mask,
    Matte,
    Owner,
    Text,
    Transition,
)
from studio.document.project import Project
from studio.document.shapes import changes_shape, combines, is_joined, morphs_from
from studio.document.transform import Transforms, has_transform
from studio.foundation.errors import StudioError
from studio.foundation.geometry import (
    NOWHERE,
    Affine,
    Box,
    Size,
    frame_box,
)
from studio.library.trial import vet
from studio.media.opening import open_media
from studio.media.prepared import table_sizes
from studio.scene import bounds, letters, shutter, visibility
from studio.scene.bounds import SOFT, SOLID
from studio.scene.contents import Found, footage, group
from studio.scene.history import Moment
from studio.scene.lettering import lettered
from studio.scene.repeating import repeated
from studio.scene.resolved import (
    Adjusting,
    Applied,
    Content,
    Cutter,
    Extent,
    Filmed,
    Filter,
    Frame,
    Grouped,
    Lettered,
    Resolved,
    Scene,
)
from studio.scene.shapes.combining import with_shapes_combined
from studio.scene.shapes.outlines import is_outline, with_tables
from studio.scene.shapes.shape import generated
from studio.scene.shapes.transitions import restacked

_FEWEST_SAMPLES, _MOST_SAMPLES, _PIXELS_A_SAMPLE = 8, 48, 1.5
_WHITE = Generator("color", {"color": "#ffffff"})


def evaluate(
    project: Project,
    time: float,
    size: Size | None = None,
    problems: list[str] | None = None,
    clip_time: float | None = None,
) -> Scene:
    """The scene at a time. Given a list for `problems`, what is missing becomes a placeholder."""
    return Evaluator(project, time, size, problems, clip_time).scene()


class Evaluator:
    def __init__(
        self,
        project: Project,
        time: float,
        size: Size | None = None,
        problems: list[str] | None = None,
        clip_time: float | None = None,
        on_frames: bool = True,
    ) -> None:
        """`clip_time` is the time that clips show, where that is not `time`.

        If it is not `on_frames`, it has no shutter, and its clips' time is exactly as given.
        """
        self._project, self._tree, self._time = project, project.tree, time
        self._size, self._problems = size or project.size, problems
        self._clip_time = time if clip_time is None else clip_time
        self._played = project.played_at(self._clip_time) if on_frames else time
        self._frame = frame_box(self._size)
        self._transforms = Transforms(project, time, self._frame)
        self._solo = visibility.soloed(project)
        self._cutters: dict[str, Resolved | None] = {}
        self._has_shutter = on_frames

    def scene(self) -> Scene:
        return Scene(self._size, self._project.background, self.stack(self._project.layers))

    def _local_time(self, layer: Layer) -> float:
        return self._project.local_time(layer, self._time)

    def _played_time(self, layer: Layer) -> float:
        """The time in a layer that its clips show."""
        return self._tree.clock(layer).local(self._played + self._project.lap(layer, self._time))

    def _is_in_time(self, layer: Layer) -> bool:
        # A layer that runs to the end of the project is still there on the last frame.
        past_end = SAME_TIME if self._project.runs_to_end(layer) else -SAME_TIME
        return -SAME_TIME <= self._local_time(layer) - layer.head <= layer.duration + past_end

    def _present(self, layers: Sequence[Layer]) -> Iterator[Layer]:
        for layer in layers:
            chosen = self._solo is None or layer.id in self._solo
            if chosen and visibility.is_on(layer) and self._is_in_time(layer):
                yield from self._present(layer.children) if visibility.is_folder(layer) else [layer]

    def stack(self, layers: Sequence[Layer]) -> list[Resolved]:
        """Those of some layers that show at this time, with their transitions."""
        found, below = [], None
        for layer in self._present(layers):
            found.append(resolved := self._with_transitions(layer))
            entrance = layer.transition_in
            if below and entrance and not letters.moves_letters(layer, entrance):
                resolved.replaces_below = self._replaces(layer, below, layers)
            if changes_shape(layer):
                with self._noting_problems(layer):
                    found = self._with_shape_changed(found, layer)
            below = layer
        return found

    def _with_shape_changed(self, found: list[Resolved], layer: Layer) -> list[Resolved]:
        source, outgoing, has_begun = morphs_from(self._tree, layer), None, True
        if source and layer.transition_in and self._local_time(source) >= -SAME_TIME:
            outgoing = next((one for one in found[::-1] if one.id == source.id), None)
            outgoing = outgoing or self.with_copies(source)
            has_begun = layer.transition_in.progress(max(self._local_time(layer), 0)) > 0
        return restacked(found, outgoing, has_begun, self._frame)

    def _replaces(self, layer: Layer, below: Layer, stack: Sequence[Layer]) -> bool:
        """Whether the layer under one leaves by its entrance, where it would show through."""
        if layer.replaces_below:
            order = [one.id for one in visibility.opened(stack)]
            if order.index(layer.id) == order.index(below.id) + 1:
                return True
        return self._project.ends_with_entrance(below, layer)

    @contextmanager
    def _noting_problems(self, layer: Layer) -> Iterator[None]:
        try:
            yield
        except StudioError as error:
            if self._problems is None:
                raise StudioError(f"Layer '{layer.name}': {error}") from None
            self._problems.append(str(error))

    def _with_transitions(self, layer: Layer) -> Resolved:
        resolved, time = self.with_copies(layer), max(self._local_time(layer), 0.0)
        exposed = self._has_shutter and resolved.animated and not resolved.passes_through
        if exposed and (degrees := shutter.angle_of(self._project, layer, self._time)):
            resolved.samples = self._samples(layer, degrees)
        for transition in layer.transitions:
            if not transition.enabled or letters.moves_letters(layer, transition):
                continue
            leaving = transition is layer.transition_out
            progress = transition.progress(time - layer.span_of(transition)[0])
            share, applied = 1 - progress if leaving else progress, None
            if 0 < progress < 1:
                with self._noting_problems(layer):
                    applied = self.applied(layer, transition, progress)
            resolved.presence *= share if applied else round(share)  # a missing one is a cut
            resolved.has_transition = True
            if leaving:
                resolved.leaving = applied
            else:
                resolved.entering = applied
        return resolved

    def _at(self, time: float, problems: list[str] | None) -> "Evaluator":
        """For part of this scene at another time, with no shutter, and with clips as they are."""
        other = Evaluator(self._project, time, self._size, problems, self._clip_time)
        other._has_shutter, other._solo = False, self._solo
        return other

    def with_copies(self, layer: Layer) -> Resolved:
        """A layer as `resolve` gives it, and repeated if it has a repeater."""

        def resolve_copy(time: float, matrix: Affine) -> Resolved:
            other = self._at(time, None if self._problems is None else [])
            other._transforms.place(layer, matrix)
            return other.resolve(layer)

        resolved = self.resolve(layer)
        if layer.repeater and layer.repeater.enabled:
            with self._noting_problems(layer):
                project, frame = self._project, self._frame
                stamps = not is_joined(self._tree, layer)
                return repeated(project, layer, self._time, frame, resolved, resolve_copy, stamps)
        return resolved

    def applied(self, layer: Layer, owner: Owner, progress: float = 0.0) -> Applied:
        """One part of a layer. Raises StudioError if its effect or a file of it is at fault."""
        project, time = self._project, max(self._local_time(layer), 0.0)
        effect, values = project.effect(owner.effect), project.values_at(owner, time)
        vet(effect)
        clocks = {"progress": progress} if isinstance(owner, Transition) else {}
        if effect.reads_speed and isinstance(owner, Transition):
            clocks["ss_speed"] = owner.speed(time - layer.span_of(owner)[0])
        if effect.reads_time:
            clocks |= {"time": time, "ss_duration": layer.whole_duration}
        if effect.custom:
            clocks["ss_fps"] = project.fps
        if effect.metal:
            clocks["ss_viewHeight"] = project.size[1]
        pictures: dict[str, Frame | None] = {}
        sizes: dict[str, float] = {}
        for param in effect.special_params:
            if param.accumulate:
                clocks[f"{param.glsl}_total"] = project.motion.total(owner, param, time)
            elif isinstance(file := values[param.name], File):
                played = self._played_time(layer)
                pictures[param.glsl] = Frame(*open_media(file.path).frame_at(played, project.fps))
            else:
                pictures[param.glsl] = None
            if param.prepare:
                frame = pictures[param.glsl]
                sizes |= table_sizes(param.glsl, param.prepare, frame.media if frame else None)
        moment = Moment(project, self._clip_time, self._problems is not None)
        applied = Applied(owner.id, effect, values, clocks, pictures, sizes, moment=moment)
        return with_tables(applied, self._frame) if is_outline(effect) else applied

    def resolve(self, layer: Layer) -> Resolved:
        """A layer without its copies or its transitions, whether or not it shows at this time."""
        values: Any = self._project.values_at(layer, max(self._local_time(layer), 0.0))
        matrix = self._transforms.world(layer)
        content, box, whole = self._content(layer, values, matrix)
        masks = self._masks(layer, layer.masks)
        crop = bounds.crop_box(
            values, box if isinstance(content, Filmed | Lettered) else self._frame
        )
        source = bounds.cut(whole, crop, masks, self._frame)
        frame = self._frame
        if values["measure"] == "content":
            frame = bounds.frame_around(frame, box)
        moves, peak_scale = self._transforms.motion(layer)
        resolved = Resolved(
            id=layer.id,
            matrix=matrix,
            outer=self._transforms.world(self._tree.group_of(layer)),
            carrier=self._transforms.outer(layer),
            moves=moves,
            peak_scale=peak_scale,
            animated=moves or self._changes(layer, content),
            content=content,
            box=bounds.cut(whole._replace(bounds=box), crop, masks, self._frame).bounds,
            content_bounds=whole.bounds,
            crop=crop,
            masks=masks,
            source=source,
            modifier_frame=frame,
            filters=self._filters(layer, source, frame),
            cutter=self._cutter(layer, layer.matte),
            opacity=values["opacity"],
            blend=values["blend"],
        )
        if (cutter := resolved.cutter) and cutter.layer and cutter.layer.animated:
            resolved.animated = True
        return resolved

    def _changes(self, layer: Layer, content: Content | None) -> bool:
        """Whether a layer's own picture is animated, its opacity and transitions aside."""
        if isinstance(content, Grouped) and any(child.animated for child in content.layers):
            return True
        if isinstance(content, Filmed) and content.clip.is_clip:
            return True
        if isinstance(content, Lettered) and content.poses:
            return True
        parts = (part for part in layer.parts if not isinstance(part, Transition))
        return any(
            any(map(is_animated, part.values.values()))
            or (
                self._project.knows(part.effect)
                and self._project.effect(part.effect).changes_by_itself
            )
            for part in parts
        )

    def _content(self, layer: Layer, values: Mapping[str, Any], matrix: Affine) -> Found:
        content = layer.content
        if isinstance(content, Group):
            return self._group(layer, values, matrix)
        if isinstance(content, Adjustment):
            placed = layer.parent or layer.offset or has_transform(layer)
            return Adjusting(bool(placed)), self._frame, Extent(self._frame, SOLID, NOWHERE)
        with self._noting_problems(layer):
            if isinstance(content, Footage):
                times = self._local_time(layer), self._played_time(layer)
                return footage(self._project, layer, *times, self._size)
            applied = self.applied(layer, content)
            if isinstance(content, Text):
                return self._text(layer, applied)
            return generated(applied, self._frame)
        return generated(
            Applied(content.id, library.bundled("missing"), {}, {}, {}, {}), self._frame
        )

    def _text(self, layer: Layer, applied: Applied) -> Found:
        phases = letters.phases_of(self._project, layer, self._local_time(layer))
        text = lettered(applied, self._frame, phases)
        if self._problems is not None:
            self._problems += text.layout.notes
        box = text.backing.box if text.backing else text.layout.box.mapped(text.matrix)
        return text, box, Extent(text.bounds | box if text.backing else text.bounds, SOFT, NOWHERE)

    def _group(self, layer: Layer, values: Mapping[str, Any], matrix: Affine) -> Found:
        children, frame = self.stack(layer.children), self._frame
        if uncombined := children if combines(layer) and not matrix.is_flat else []:
            own = self._project.values_at(layer.content, max(self._local_time(layer), 0.0))
            with self._noting_problems(layer):
                children = with_shapes_combined(children, own, matrix, frame)
        moves = self._transforms.motion(layer)[0]
        return group(
            self._project, layer, values["blend"], children, uncombined, matrix, moves, frame
        )

    def _masks(self, layer: Layer, masks: Sequence[Mask]) -> list[Applied]:
        return [self.applied(layer, mask) for mask in masks if mask.enabled]

    def _filters(self, layer: Layer, extent: Extent, frame: Box) -> list[Filter]:
        found = []
        for modifier in layer.modifiers:
            applied = None
            with self._noting_problems(layer):
                applied = self.applied(layer, modifier) if modifier.enabled else None
            if applied is None:
                continue
            reach, effect = None, applied.effect
            if effect.reach is not None:
                peaks = bounds.at_their_peaks(applied, modifier.values)
                across, down = bounds.reach_of(effect, effect.reach, peaks)
                reach = across * frame.height, down * frame.height
            extent = bounds.filtered(extent, applied, reach, frame)
            masks, cutter = self._masks(layer, modifier.masks), self._cutter(layer, modifier.matte)
            found.append(Filter(applied, reach, extent, masks, cutter))
        return found

    def _cutter(self, layer: Layer, matte: Matte | None) -> Cutter | None:
        if not (matte and matte.enabled):
            return None
        if matte.layer not in self._cutters:
            source, resolved = self._tree.layer(matte.layer), None
            if all(map(self._is_in_time, [source, *self._tree.groups_of(source)])):
                if isinstance(source.content, Adjustment):  # it stands for where it acts
                    source = structs.replace(source, content=_WHITE, modifiers=())
                solo, self._solo = self._solo, None
                resolved, self._solo = self._with_transitions(source), solo
            self._cutters[matte.layer] = resolved
        return Cutter(self.applied(layer, matte), self._cutters[matte.layer])

    def _samples(self, layer: Layer, degrees: float) -> list[Resolved]:
        """The layer across its shutter, often enough that neighbours lie close together."""

        def across(count: int) -> list[Resolved]:
            found = []
            for instant in shutter.instants(self._project, self._time, degrees, count):
                other = self._at(instant, [])  # a group blurs all that is in it
                found.append(replace(other.with_copies(layer), opacity=1.0))
            return found

        ends = across(2)
        if len(ends) < 2:
            return []
        first, last = (dict(shutter.landmarks(end, self._frame)) for end in ends)
        moved = max((math.dist(first[key], last[key]) for key in first.keys() & last), default=0)
        count = math.ceil(2 * moved * self._size[1] / _PIXELS_A_SAMPLE)  # they are half way apart
        return across(min(max(count, _FEWEST_SAMPLES), _MOST_SAMPLES))
