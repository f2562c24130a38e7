"""Which part of a project becomes code: a layer's chain of effects, or one of its transitions."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from studio.animation.values import File
from studio.codegen.curves import Curve, progress_curve
from studio.codegen.groups import group_stage, why_not_written
from studio.codegen.source_text import pascal
from studio.codegen.stages import Stage, played_duration, stage_of
from studio.codegen.stand_ins import gathers
from studio.document.layer import EffectInstance, Footage, Layer, Transition
from studio.document.project import Project
from studio.document.shapes import DRAW_ON, MORPH, OUTLINE, combines
from studio.document.tree import with_descendants
from studio.foundation import colour
from studio.foundation.errors import StudioError, UsageError, suggest
from studio.library.parts import Role
from studio.scene.letters import moves_letters

Side = Literal["effects", "in", "out"]
_SIDES: dict[str, Side] = {"effects": "effects", "in": "in", "out": "out"}
# With `Effect` after them, these are types of SwiftUI, Qt Quick or the browser.
_TAKEN = ("Shader", "Multi", "Visual", "EmptyVisual", "Geometry", "Symbol", "Keyframe", "Animation")
_LISTED = 4  # layers that a note names


class Map(NamedTuple):
    """The picture that a parameter names."""

    path: Path
    preparation: str
    keeps_size: bool  # it is read whole, and not cropped to the frame


@dataclass(frozen=True)
class Design:
    project: Project
    layer: Layer
    side: Side
    transition: Transition | None = None

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """Made when first needed, since a group's keys take a while to trace."""
        if self.transition:
            return (stage_of(self.project, self.transition),)
        chain = tuple(stage_of(self.project, use) for use in _uses_of(self.layer))
        return (group_stage(self.project, self.layer), *chain) if combines(self.layer) else chain

    @property
    def role(self) -> Role:
        return self.stages[0].effect.role

    @property
    def title(self) -> str:
        """A layer that is no more than one effect on a picture goes by the effect's name."""
        named = self.stages[1:] or self.role == "generator"
        return self.layer.name if named and self.layer.name.strip() else self.stages[0].effect.title

    @property
    def is_first(self) -> bool:
        """Whether it is a transition in, with nothing beneath its layer."""
        is_lowest = self.project.tree.layers[0].id == self.layer.id
        return self.side == "in" and is_lowest and not colour.channels(self.project.background)[3]

    @property
    def duration(self) -> float:
        if self.transition:
            return self.transition.duration
        return played_duration(self.project, self.layer)

    @property
    def start(self) -> float:
        """When the design starts, in the time of its layer's keyframes."""
        return self.layer.span_of(self.transition or self.layer)[0]

    @property
    def progress(self) -> Curve | None:
        """How a transition's progress follows its time."""
        return progress_curve(self.transition.easing, self.duration) if self.transition else None

    @property
    def loops(self) -> bool:
        return self.project.loop and not self.transition

    @property
    def description(self) -> list[str]:
        effects = [stage.effect for stage in self.stages]
        chain = f"{', then '.join(effect.title for effect in effects)}."
        return [
            f"{self.title}. {chain if effects[1:] else effects[0].description}",
            *(f"{effect.title}: {effect.credit}." for effect in effects if effect.credit),
            "Made with Smoothstep Studio.",
        ]

    def maps(self, stage: Stage) -> dict[str, Map]:
        is_foreign = bool(stage.effect.metal) or stage.effect.has_channels
        return {
            param.glsl: Map(value.path, param.prepare, bool(param.prepare) or is_foreign)
            for param in stage.effect.params.values()
            if isinstance(value := param.at(stage.values[param.name], self.start), File)
        }

    def name(self, wanted: str = "") -> str:
        """What files and types start with. Each adds a word, such as `Effect`."""
        effect = self.stages[0].effect
        title = effect.code_title if self.title == effect.title else self.title
        name = (pascal(wanted) or pascal(title) or pascal(effect.id))[:48]
        return name if name[:1].isalpha() and name not in _TAKEN else f"Design{name}"

    def _other_layers(self) -> list[Layer]:
        """Top first. A plain picture that the transition replaces is only one of its inputs."""
        tree, layer = self.project.tree, self.layer
        known = {layer.id, *(group.id for group in tree.groups_of(layer))}
        if combines(layer) and not self.transition:
            known |= {one.id for one in with_descendants(layer.children)}
        for below, above in pairwise(tree.siblings(layer)):
            is_plain = isinstance(below.content, Footage) and len(below.effects) == 1
            if above.id == layer.id and self.side == "in" and layer.replaces_below and is_plain:
                known.add(below.id)
        return [other for other in tree.layers[::-1] if other.id not in known]

    def refuse_copies(self) -> None:
        """Raises StudioError if it takes more than one shader can do, as many copies do."""
        layer = self.layer
        if self.transition and moves_letters(layer, self.transition):
            what = "Letters moves each part of it alone"
        elif not self.transition and layer.repeater and layer.repeater.enabled:
            what = "its repeater draws it many times, and only copies of a shape in a group "
            what += "that unites or melts them can be written"
        elif self.stages[0].effect.id in (OUTLINE, MORPH, DRAW_ON):
            what = f"{self.stages[0].effect.title} needs distances that only the studio can make"
        elif fault := not self.transition and why_not_written(self.project, layer):
            what = fault
        else:
            return
        raise StudioError(
            f"Layer '{layer.name}' cannot be written as code, since {what}. "
            "Bypass that, choose another layer, or export a video or pictures."
        )

    def notes(self) -> list[str]:
        """How the code differs from the preview, on any target."""
        defaults = self.project.effect(self.layer.effect).params
        changed = [n for n, value in self.layer.values.items() if value != defaults[n].default]
        layer = self.layer
        if layer.values.get("position") == layer.values.get("anchor"):  # as in a new group
            changed = [name for name in changed if name not in ("position", "anchor")]
        limited = any(one.masks or one.matte for one in layer.maskable)
        links = {
            "masks or mattes": limited,
            "parent": layer.parent,
            "group's speed, transform and effects": self.project.tree.group_of(layer),
        }
        changed += [name for name, has in links.items() if has]
        found = (
            [f"Left out, for your app to set: the layer's {', '.join(changed)}."] if changed else []
        )
        if others := [f"'{other.name}'" for other in self._other_layers()]:
            more = f" and {len(others) - _LISTED} more" if others[_LISTED:] else ""
            found.append(
                f"Only layer '{layer.name}' is written. "
                f"The project also has {', '.join(others[:_LISTED])}{more}."
            )
        found += [
            f"{stage.effect.title} reads its pictures without mipmaps here."
            for stage in self.stages
            if any(one.filter == "mipmap" for one in stage.effect.program("").channels.values())
        ]
        return found + [
            f"{title} is done in one pass here, which can read hundreds of pixels for each."
            for title in dict.fromkeys(s.effect.title for s in self.stages if gathers(s))
        ]


def _uses_of(layer: Layer) -> list[EffectInstance]:
    """Its generator and its modifiers. Any other content is the picture that an app brings."""
    parts = (layer.content, *layer.modifiers)
    return [one for one in parts if isinstance(one, EffectInstance) and one.enabled]


def designs_of(project: Project, layer: Layer) -> list[Design]:
    found = [Design(project, layer, "effects")] if _uses_of(layer) or combines(layer) else []
    for side, use in ((_SIDES["in"], layer.transition_in), (_SIDES["out"], layer.transition_out)):
        if use and use.enabled:
            found.append(Design(project, layer, side, use))
    return found


def designs_offered(project: Project, selected: Layer | None) -> list[Design]:
    """A shape stands for the group that it melts in. With no layer, those of the likeliest."""
    if selected:
        groups = [group for group in project.tree.groups_of(selected) if combines(group)]
        outermost = [a for a in groups if not any(map(combines, project.tree.groups_of(a)))]
        return designs_of(project, outermost[0] if outermost else selected)
    return next(filter(None, (designs_of(project, one) for one in _likeliest_first(project))), [])


def _likeliest_first(project: Project) -> list[Layer]:
    apart = (a for a in project.tree.layers if not any(map(combines, project.tree.groups_of(a))))
    return sorted(apart, key=lambda layer: (layer.visible, layer.solo))[::-1]


def _layers_named(project: Project, name: str) -> list[Layer]:
    return [layer for layer in project.tree.layers[::-1] if name in (layer.name, layer.id)]


def choose_design(project: Project, wanted: str | None, prefer_transition: bool) -> Design:
    """Pick what to write: a layer's name or id, perhaps with `:in`, `:out` or `:effects`."""
    side = None
    if wanted is None:
        layers = _likeliest_first(project)
    elif not (layers := _layers_named(project, wanted)):
        name, _, suffix = wanted.rpartition(":")
        side = _SIDES.get(suffix)
        if not side or not (layers := _layers_named(project, name)):
            advice = suggest(wanted, [layer.name for layer in project.tree.layers])
            raise UsageError(f"There is no layer '{wanted[:60]}'. {advice}")
    designs = [d for layer in layers for d in designs_of(project, layer) if side in (None, d.side)]
    if not designs:
        where = "The project" if wanted is None else f"Layer '{layers[0].name}'"
        what = f"transition {side}" if side in ("in", "out") else "effect"
        raise StudioError(f"{where} has no {what} to write as code. Add one from the library.")
    return next((d for d in designs if prefer_transition and d.transition), designs[0])
