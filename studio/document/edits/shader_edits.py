"""Edits of the shaders that a project carries."""

from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress

from msgspec.structs import replace

from studio import library
from studio.animation.values import Value
from studio.document import edits
from studio.document.layer import Owner, Part
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.library.headers import parse_effect
from studio.library.parameters import Param

StashedValues = MutableMapping[tuple[str, str], Value]  # by owner and name


def free_id(project: Project, wanted: str, source: str | None = None) -> str:
    """An id that no other shader of the project has."""
    stem, dot, suffix = wanted.rpartition(".")
    names = (
        wanted if n == 1 else f"{stem}-{n}{dot}{suffix}" for n in range(1, len(project.shaders) + 2)
    )
    return next(name for name in names if project.shaders.get(name, source) == source)


def sources_of(project: Project, uses: Iterable[Part]) -> dict[str, str]:
    return {u.effect: project.shaders[u.effect] for u in uses if u.effect in project.shaders}


def with_shaders(project: Project, shaders: Mapping[str, str]) -> tuple[Project, dict[str, str]]:
    """Take in shaders from elsewhere. Also returns the id that each has here."""
    ids = {}
    for name, source in shaders.items():
        ids[name] = free_id(project, name, source)
        project = replace(project, shaders={**project.shaders, ids[name]: source})
    return project, ids


def as_own_copy(project: Project, use_id: str) -> tuple[Project, str]:
    """Give a use of a bundled effect a copy that can be edited. Also returns the copy's id."""
    effect_id = edits.find(project, use_id)[1].effect
    if effect_id in project.shaders:
        return project, effect_id
    copy = free_id(project, f"my-{effect_id}.glsl")
    project = replace(project, shaders={**project.shaders, copy: library.bundled(effect_id).source})
    return edits.update(project, use_id, effect=copy), copy


def with_draft(project: Project, effect_id: str, source: str) -> Project:
    """Text that does not work yet is saved with the project, beside the last that did."""
    return replace(project, drafts={**project.drafts, effect_id: source})


def _fitted(param: Param, value: Value) -> Value | None:
    with suppress(ValueError):
        return param.check_value(edits.mapped(value, param.nearest))
    return None


def with_source(project: Project, effect_id: str, source: str, stash: StashedValues) -> Project:
    """Values survive. One with no place now waits in `stash`, in case its parameter returns."""
    if len(source) > limits.SHADER_BYTES:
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
        values = {}
        for name, value in {**waiting, **owner.values}.items():
            if (
                name in effect.params
                and (fitted := _fitted(effect.params[name], value)) is not None
            ):
                values[name] = fitted
            else:
                stash[owner.id, name] = value
        return replace(owner, values=values)

    drafts: Mapping[str, str] = {
        name: text for name, text in project.drafts.items() if name != effect_id
    }
    shaders = {**project.shaders, effect_id: source}
    return replace(edits.with_each_owner(project, carried), shaders=shaders, drafts=drafts)
