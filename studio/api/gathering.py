"""Bringing effects and layers that were built apart into one project."""

from functools import partial

from studio import library
from studio.animation.values import File
from studio.api import parts
from studio.api.arguments import picture_path
from studio.api.parts import BuiltEffect, BuiltLayer, as_list, require_layer
from studio.document import edits
from studio.document.edits import shader_edits
from studio.document.layer import (
    Content,
    Footage,
    Group,
    Layer,
    Sound,
    Transition,
    content_for,
)
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError
from studio.library.parts import Role
from studio.media.base import Media
from studio.media.opening import open_any


class Gathering:
    """Takes in what was built apart: its shaders, and the layers that it is linked to."""

    def __init__(self, host: Project | None = None) -> None:
        self.host = host or Project()
        self.linked: list[BuiltLayer] = []

    def _take_in(self, built: BuiltEffect | BuiltLayer) -> dict[str, str]:
        """Returns the id that each of its shaders has here."""
        self.host, ids = shader_edits.with_shaders(self.host, built.shaders)
        self.linked += built.linked
        return ids

    def effect(self, one: object, role: Role, argument: str) -> BuiltEffect:
        built = parts.effect_for(one, role, argument)
        step = shader_edits.renamed(edits.renewed_owner(built.step), self._take_in(built))
        return BuiltEffect(step, built.role, built.duration, built.easing, {}, ())

    def transition(self, one: object, argument: str) -> Transition | None:
        if one is None:
            return None
        built = self.effect(one, "transition", argument)
        step = built.step
        return Transition(step.effect, step.values, duration=built.duration, easing=built.easing)

    def layers(self, several: object, argument: str) -> tuple[Layer, ...]:
        found: list[Layer] = []
        for built in (require_layer(one, argument) for one in as_list(several)):
            alone = Project(layers=(built.layer,))
            rename = partial(shader_edits.renamed, ids=self._take_in(built))
            found += edits.with_each_owner(alone, rename).layers
        return tuple(found)

    def content(self, content: object) -> Content:
        if isinstance(content, Project):
            inner = [BuiltLayer(one, content.shaders) for one in edits.renewed(content.layers)]
            return Group(layers=self.layers(inner, "content"))
        if isinstance(content, list | tuple | BuiltLayer):
            return Group(layers=self.layers(content, "A group"))
        if isinstance(content, BuiltEffect):
            return content_for(self.effect(content, "generator", "content").step)
        path = picture_path(content).absolute()  # type: ignore[arg-type]
        try:
            kind = Footage if isinstance(open_any(path), Media) else Sound
        except StudioError as error:
            is_effect = isinstance(content, str) and library.is_bundled(content)
            advice = f" For the effect, write api.effect({content!r})." if is_effect else ""
            raise UsageError(f"{error}{advice}") from None
        return kind({"file": File(path)})
