"""Edits of the shaders that a project carries."""

from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress

from msgspec.structs import replace

from studio import library
from studio.animation.values import Value
from studio.document import edits
from studio.document.edits.layers import SomeOwner
from studio.document.layer import Owner, Part
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.library.effect import Effect
from studio.library.headers import parse_effect
from studio.library.parameters import Param
from studio.shaders.sources import ShaderSource, texts_of

StashedValues = MutableMapping[tuple[str, str], Value]  # by owner and name


def free_id(project: Project, wanted: str, source: ShaderSource | None = None) -> str:
    """An id that no other shader of the project has."""
    stem, dot, suffix = wanted.rpartition(".")
    names = (
        wanted if n == 1 else f"{stem}-{n}{dot}{suffix}" for n in range(1, len(project.shaders) + 2)
    )
    return next(name for name in names if project.shaders.get(name, source) == source)


def sources_of(project: Project, uses: Iterable[Part]) -> dict[str, ShaderSource]:
    return {u.effect: project.shaders[u.effect] for u in uses if u.effect in project.shaders}


def with_shaders(
    project: Project, shaders: Mapping[str, ShaderSource]
) -> tuple[Project, dict[str, str]]:
    """Take in shaders from elsewhere. Also returns the id that each has here."""
    ids = {}
    for name, source in shaders.items():
        ids[name] = free_id(project, name, source)
        project = replace(project, shaders={**project.shaders, ids[name]: source})
    return project, ids


def renamed(owner: SomeOwner, ids: Mapping[str, str]) -> SomeOwner:
    """A part from elsewhere, with the id that `with_shaders` gave its shader here."""
    return replace(owner, effect=ids[owner.effect]) if owner.effect in ids else owner


def as_own_copy(project: Project, use_id: str) -> tuple[Project, str]:
    """Give a use of a bundled effect a copy that can be edited. Also returns the copy's id."""
    effect_id = edits.find(project, use_id)[1].effect
    if effect_id in project.shaders:
        return project, effect_id
    copy = free_id(project, f"my-{effect_id}.glsl")
    project = replace(project, shaders={**project.shaders, copy: library.bundled(effect_id).source})
    return edits.update(project, use_id, effect=copy), copy


def with_draft(project: Project, effect_id: str, source: ShaderSource) -> Project:
    """Text that does not work yet is saved with the project, beside the last that did."""
    return replace(project, drafts={**project.drafts, effect_id: source})


def _fitted(param: Param, value: Value) -> Value | None:
    with suppress(ValueError):
        return param.check_value(edits.mapped(value, param.nearest))
    return None


def without_use(project: Project, use_id: str) -> Project:
    """Remove a use of a shader, and with the last one the shader itself."""
    effect_id, project = edits.find(project, use_id)[1].effect, edits.remove(project, use_id)
    if any(owner.effect == effect_id for _, owner in project.owners()):
        return project
    shaders, drafts = (
        {name: source for name, source in sources.items() if name != effect_id}
        for sources in (project.shaders, project.drafts)
    )
    return replace(project, shaders=shaders, drafts=drafts)


def values_that_fit(effect: Effect, values: Mapping[str, Value]) -> dict[str, Value]:
    known = (name for name in values if name in effect.params)
    fitted = {name: _fitted(effect.params[name], values[name]) for name in known}
    return {name: value for name, value in fitted.items() if value is not None}


def with_source(
    project: Project, effect_id: str, source: ShaderSource, stash: StashedValues
) -> Project:
    """Values survive. One with no place now waits in `stash`, in case its parameter returns."""
    if max(map(len, texts_of(source).values())) > limits.SHADER_BYTES:
        raise StudioError(
            f"{effect_id} is larger than the limit of {limits.SHADER_BYTES >> 10} KB."
        )
    effect, role = parse_effect(effect_id, source), project.effect(effect_id).role
    if effect.role != role:
        raise StudioError(
            f"{effect_id} is in use as a {role}, and this would make it a {effect.role}."
        )

    def carried(owner: Owner) -> Owner:
        if owner.effect != effect_id:
            return owner
        waiting = {name: stash.pop((own, name)) for own, name in list(stash) if own == owner.id}
        offered = {**waiting, **owner.values}
        values = values_that_fit(effect, offered)
        stash.update({(owner.id, name): offered[name] for name in offered.keys() - values.keys()})
        return replace(owner, values=values)

    drafts: Mapping[str, ShaderSource] = {
        name: text for name, text in project.drafts.items() if name != effect_id
    }
    shaders = {**project.shaders, effect_id: source}
    return replace(edits.with_each_owner(project, carried), shaders=shaders, drafts=drafts)
