"""A learner's work is an ordinary project, with one shader for each exercise that was begun.

The shader that is in use says which exercise is open. So saving, recovery and undo need nothing
of their own.
"""

from msgspec.structs import replace

from studio.document import edits
from studio.document.edits import applying
from studio.document.layer import Owner
from studio.document.presets import as_preset
from studio.document.project import Project
from studio.foundation.paths import SAMPLES
from studio.lessons.course import Exercise, exercise_named
from studio.library.headers import parse_effect
from studio.shaders.sources import texts_of


def open_in(project: Project) -> tuple[Exercise, Owner] | None:
    """The exercise that a project shows, and the use of its shader."""
    for _, owner in project.owners() if project.shaders else ():
        if owner.effect in project.shaders and (exercise := exercise_named(owner.effect)):
            return exercise, owner
    return None


def project_of(exercise: Exercise, text: str) -> Project:
    """The exercise alone, with this code."""
    effect = parse_effect(exercise.shader_id, exercise.as_source(text))
    first, second, *_ = (*(SAMPLES / name for name in exercise.course.pictures), None, None)
    project = applying.project_for(as_preset(effect), first, second)
    # Locked, since a layer that was nudged on the canvas would fail every check.
    *below, own = (replace(layer, locked=True) for layer in project.layers)
    layers = (*below, replace(own, name=exercise.course.title))
    return replace(project, size=exercise.canvas, fps=30.0, layers=layers)


def code_in(project: Project, exercise: Exercise) -> str:
    """As it was last typed, whether or not that works."""
    source = project.drafts.get(exercise.shader_id) or project.shaders[exercise.shader_id]
    return next(iter(texts_of(source).values()))


def has_only_lessons(project: Project) -> bool:
    """Whether the layers are those of an exercise, with no design of the user's beside them."""
    if not (found := open_in(project)):
        return False
    bare = project_of(found[0], found[0].start)
    return [use.effect for _, use in project.owners()] == [use.effect for _, use in bare.owners()]


def furthest(project: Project, first: Exercise) -> Exercise:
    """The last step of a course that has been begun."""
    steps = (first._replace(number=n) for n in range(len(first.course.steps), 1, -1))
    return next((one for one in steps if one.shader_id in project.shaders), first)


def turned_to(project: Project, exercise: Exercise, first_code: str = "") -> Project:
    """Open an exercise as it was left, or else with `first_code` or its starting code."""
    fresh, found = project_of(exercise, first_code or exercise.start), open_in(project)
    project = replace(project, shaders={**fresh.shaders, **project.shaders}, size=fresh.size)
    if found and found[0]._replace(number=exercise.number) == exercise:
        effect, use = project.effect(exercise.shader_id), found[1]
        values = {name: value for name, value in use.values.items() if name in effect.params}
        return edits.update(project, use.id, effect=effect.id, values=values)
    return replace(fresh, shaders=project.shaders, drafts=project.drafts)
