"""The source of a shader that is in the project: its files, and changing it."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from studio.document.edits import shader_edits
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.sources import ShaderSource, files_in
from studio.ui.state.editor import Editor
from studio.ui.widgets.waiting import when_ready


def gathered(source: MetalSource, path: Path | None) -> MetalSource:
    from studio.shaders.dialects.metal import linking  # the parser takes a while to import

    return linking.gathered(source, linking.Folder(path.parent) if path else None)


def change_source(
    editor: Editor, project: Project, effect_id: str, source: ShaderSource, typed: bool = True
) -> str:
    """Commit new source if it works, and otherwise as a draft. Returns what is wrong with it."""
    fault, stash = "", dict(editor.stash)
    try:
        if isinstance(source, MetalSource):
            source = gathered(source, editor.shader_files.get(effect_id))
        changed = shader_edits.with_source(project, effect_id, source, stash)
        when_ready(lambda: editor.try_drawing(changed, effect_id))
        editor.stash = stash
    except StudioError as error:
        fault, changed = str(error), shader_edits.with_draft(project, effect_id, source)
    editor.commit(
        "Edit shader" if typed else "Reload shader", changed, effect_id if typed else None
    )
    path = editor.shader_files.get(effect_id)
    if path and path.suffix.lower() != tabs.SUFFIX and tabs.is_export(str(source)):
        del editor.shader_files[effect_id]  # its file cannot hold tabs, so Save must leave it alone
    if files_in(source)[1:]:
        editor.shader_linked.emit()  # it may have new includes to watch
    return fault


def metal_choices(project: Project, effect_id: str) -> Mapping[str, list[str]]:
    """A shader's functions and their floats: those of its draft, if that can be read so far."""
    if isinstance(draft := project.drafts.get(effect_id), MetalSource):
        from studio.shaders.dialects.metal.linking import Linked

        with suppress(StudioError):
            return Linked(draft).choices
    metal = project.effect(effect_id).metal
    return metal.choices if metal else {}


def latest_source(project: Project, effect_id: str) -> ShaderSource:
    return project.drafts.get(effect_id, project.effect(effect_id).source)


def files_of(source: ShaderSource, path: Path) -> dict[Path, tuple[str, str]]:
    """Where each of a shader's files lies if its own is at `path`, with its name and its text."""
    if isinstance(source, str):
        return {path: ("", source)}
    own, *others = files_in(source)
    inside = {path.parent / file.name: (file.name, file.text) for file in others}
    folder = path.parent.resolve()
    return {path: (own.name, own.text)} | {
        place: file for place, file in inside.items() if place.resolve().is_relative_to(folder)
    }
