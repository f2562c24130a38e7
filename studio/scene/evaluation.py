"""Resolving a project at a time: which layers show, where, and with what transitions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import structs

from studio.animation.values import SAME_TIME
from studio.document.layer import Adjustment, Generator, Group, Layer, Matte, Owner, Transition
from studio.document.project import Project
from studio.document.shapes import changes_shape, is_joined, morphs_from
from studio.document.transform import Transforms
from studio.foundation.geometry import Affine, Size, frame_box
from studio.scene import letters, shutter, visibility
from studio.scene.groups import grouped
from studio.scene.instant import Instant
from studio.scene.looks import look_of, look_with
from studio.scene.repeating import repeated
from studio.scene.resolved import Applied, Cutter, Resolved, Scene
from studio.scene.shapes.morphing import resting_times
from studio.scene.shapes.transitions import restacked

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
        size, clip_time = size or project.size, time if clip_time is None else clip_time
        played = project.played_at(clip_time) if on_frames else time
        self._now = Instant(project, time, size, frame_box(size), problems, clip_time, played)
        self._project, self._tree, self._time = project, project.tree, time
        self._transforms = Transforms(project, time, self._now.frame)
        self._solo = visibility.soloed(project)
        self._cutters: dict[str, Resolved | None] = {}
        self._has_shutter = on_frames

    def scene(self) -> Scene:
        return Scene(self._now.size, self._project.background, self.stack(self._project.layers))

    def stack(self, layers: Sequence[Layer]) -> list[Resolved]:
        """Those of some layers that show at this time, with their transitions."""
        found, below = [], None
        for layer in self._present(layers):
            found.append(resolved := self._with_transitions(layer))
            entrance = layer.transition_in
            if below and entrance and not letters.moves_letters(layer, entrance):
                resolved.replaces_below = visibility.replaces(self._project, layer, below, layers)
            if changes_shape(layer):
                with self._now.noting_problems(layer):
                    found = self._with_shape_changed(found, layer)
            below = layer
        return found

    def with_copies(self, layer: Layer) -> Resolved:
        """A layer as `resolve` gives it, and repeated if it has a repeater."""
        resolved = self.resolve(layer)
        if not (layer.repeater and layer.repeater.enabled):
            return resolved

        def resolve_copy(time: float, matrix: Affine) -> Resolved:
            other = self._at(time, None if self._now.problems is None else [])
            other._transforms.place(layer, matrix)
            return other.resolve(layer)

        with self._now.noting_problems(layer):
            stamps = not is_joined(self._tree, layer)
            return repeated(self._now, layer, resolved, resolve_copy, stamps)
        return resolved

    def resolve(self, layer: Layer) -> Resolved:
        """A layer without its copies or its transitions, whether or not it shows at this time."""
        project, transforms, time = self._project, self._transforms, self._now.local_time(layer)
        matrix, (moves, peak_scale) = transforms.world(layer), transforms.motion(layer)
        if isinstance(layer.content, Group):
            content = grouped(self._now, layer, self.stack(layer.children), matrix, moves)
            look = look_with(self._now, layer, content, self._cutter)
        else:
            look = look_of(self._now, layer, self._cutter)
        cutter = self._cutter(layer, layer.matte)
        matte_changes = bool(cutter and cutter.layer and cutter.layer.animated)
        return Resolved(
            id=layer.id,
            matrix=matrix,
            outer=transforms.world(self._tree.group_of(layer)),
            carrier=transforms.outer(layer),
            moves=moves,
            peak_scale=peak_scale,
            animated=moves or look.animated or matte_changes,
            content=look.content,
            box=look.box,
            content_bounds=look.content_bounds,
            crop=look.crop,
            masks=look.masks,
            source=look.source,
            modifier_frame=look.modifier_frame,
            filters=look.filters,
            cutter=cutter,
            opacity=project.value_at(layer, "opacity", time),
            blend=project.value_at(layer, "blend", time),
        )

    def applied(self, layer: Layer, owner: Owner, progress: float = 0.0) -> Applied:
        """One part of a layer. Raises StudioError if its effect or a file of it is at fault."""
        return self._now.applied(layer, owner, progress)

    def _is_in_time(self, layer: Layer) -> bool:
        time = self._project.local_time(layer, self._time) - layer.head
        if -SAME_TIME <= time <= layer.duration - SAME_TIME:
            return True
        # A layer that runs to the end of the project is still there on the last frame.
        return abs(time - layer.duration) <= SAME_TIME and self._project.runs_to_end(layer)

    def _present(self, layers: Sequence[Layer]) -> Iterator[Layer]:
        for layer in layers:
            chosen = self._solo is None or layer.id in self._solo
            if chosen and visibility.is_on(layer) and self._is_in_time(layer):
                yield from self._present(layer.children) if visibility.is_folder(layer) else [layer]

    def _with_shape_changed(self, found: list[Resolved], layer: Layer) -> list[Resolved]:
        source, outgoing, has_begun = morphs_from(self._tree, layer), None, True
        entrance, resting = layer.transition_in, {}
        if source and entrance and self._project.local_time(source, self._time) >= -SAME_TIME:
            outgoing = next((one for one in found[::-1] if one.id == source.id), None)
            outgoing = outgoing or self.with_copies(source)
            has_begun = entrance.progress(self._now.local_time(layer)) > 0
            ends = (source, outgoing), (layer, found[-1])
            moving = [end.id for end, resolved in ends if resolved.animated]
            if found[-1].entering and moving:
                resting = self._at_rest(source, layer, entrance, moving)
        return restacked(found, outgoing, has_begun, resting, self._now.frame)

    def _at_rest(
        self, source: Layer, layer: Layer, morph: Transition, moving: Sequence[str]
    ) -> dict[str, Resolved]:
        """The ends of a morph whose values move, each at the time that its shape is held at."""
        elapsed = self._now.local_time(layer) - layer.span_of(morph)[0]
        speed, resting = self._tree.clock(layer).speed, {}
        for end, held in zip((source, layer), resting_times(morph, elapsed), strict=True):
            if end.id in moving:
                then = self._at(self._time + (held - elapsed) / speed, [])
                resting[end.id] = then._as_shaped(end, with_entrance=end is source)
        return resting

    def _as_shaped(self, layer: Layer, with_entrance: bool) -> Resolved:
        """A layer that is morphed from may still be drawing itself on."""
        if not (with_entrance and changes_shape(layer) and self._is_in_time(layer)):
            return self.with_copies(layer)
        found = self._with_shape_changed([own := self._with_transitions(layer)], layer)
        return next((one for one in found[::-1] if one.id == layer.id), own)

    def _with_transitions(self, layer: Layer) -> Resolved:
        resolved = self.with_copies(layer)
        exposed = self._has_shutter and resolved.animated and not resolved.passes_through
        if exposed and (degrees := shutter.angle_of(self._project, layer, self._time)):
            resolved.samples = self._samples(layer, degrees)
        for transition in layer.transitions:
            if not transition.enabled or letters.moves_letters(layer, transition):
                continue
            leaving = transition is layer.transition_out
            progress = transition.progress(
                self._now.local_time(layer) - layer.span_of(transition)[0]
            )
            share, applied = 1 - progress if leaving else progress, None
            if 0 < progress < 1:
                with self._now.noting_problems(layer):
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
        other = Evaluator(self._project, time, self._now.size, problems, self._now.clip_time)
        other._has_shutter, other._solo = False, self._solo
        return other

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
        """The layer across its shutter. A group blurs all that is in it."""

        def across(count: int) -> list[Resolved]:
            instants = shutter.instants(self._project, self._time, degrees, count)
            return [replace(self._at(at, []).with_copies(layer), opacity=1.0) for at in instants]

        ends = across(2)
        return across(shutter.samples_needed(ends, self._now.size)) if len(ends) == 2 else []
