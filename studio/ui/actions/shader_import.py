"""Bringing users' shaders into the project and the library."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from studio.document import edits, presets
from studio.document.edits import applying, shader_edits
from studio.document.layer import Transition
from studio.foundation import colour, limits
from studio.foundation.errors import StudioError
from studio.library import collections, user_folder
from studio.library.effect import Effect
from studio.library.headers import parse_effect
from studio.library.parts import Kind
from studio.render.metal_defaults import with_metal_defaults
from studio.render.stray_light import BLACK, stray_light
from studio.shaders.dialects.metal.source import MetalSource, file_name_for, is_stitchable
from studio.shaders.source_files import read_source
from studio.ui.actions import effect_commands
from studio.ui.actions.shader_source import (
    change_source,
    gathered,
    latest_source,
    metal_choices,
)
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item
from studio.ui.widgets.waiting import when_ready

_TRIAL_SIZE = 320, 180
_LIGHTS = (
    "This shader gives colour where it is clear, and a device adds that to what lies behind. "
    "A black background now shows it. Ctrl+U shows the source."
)
_PASSES_THROUGH = "[[ stitchable ]] half4 unchanged(float2 position, half4 color) { return color; }"


def use(editor: Editor, effect: Effect, path: Path | None = None) -> str:
    """Returns the id that the shader has in the project."""
    preset = presets.as_preset(effect)
    effect_id = shader_edits.free_id(editor.committed, effect.id, effect.source)
    if editor.is_untouched:
        effect_commands.try_preset(editor, preset)
        effect_id = effect.id
    else:
        effect_commands.add_preset(editor, preset)
    if path:
        editor.link_shader(effect_id, path)
    if effect.metal and effect.metal.others:
        editor.message.emit(
            f"Using {effect.metal.function}. Ctrl+U offers the file's other functions."
        )
    return effect_id


def show_stray_light(editor: Editor) -> None:
    """Give a shader that is shown alone a background, if it lights what lies behind it."""
    project, was_clean = editor.committed, editor.history.isClean()
    if len(project.layers) != 1 or colour.channels(project.background)[3]:
        return
    with suppress(StudioError):  # the preview will say what is wrong
        if when_ready(lambda: stray_light(replace(project, size=_TRIAL_SIZE))):
            editor.commit("Add a background", replace(project, background=BLACK))
            if was_clean:
                editor.history.setClean()
            editor.message.emit(_LIGHTS)


def metal_draft(path: Path) -> MetalSource | None:
    """A Metal file that is worth opening in the editor, though it does not work."""
    with suppress(StudioError):
        if user_folder.is_metal(path) and is_stitchable(text := read_source(path)):
            return gathered(MetalSource.of(path.name, text), path)
    return None


def use_draft(editor: Editor, source: MetalSource, path: Path | None) -> None:
    """Open Metal that has a fault, so that it can be mended here. Meanwhile it changes nothing."""
    name = source.files[0].name
    stand_in = MetalSource.of(name, _PASSES_THROUGH)
    effect = parse_effect(shader_edits.free_id(editor.committed, name), stand_in)
    effect_id = use(editor, effect, path)
    if effect_id in editor.committed.shaders:
        editor.message.emit(change_source(editor, editor.committed, effect_id, source))
        editor.source_wanted.emit()


def use_file(editor: Editor, path: Path) -> None:
    try:
        use(editor, user_folder.read_shader(path), path)
        show_stray_light(editor)
    except StudioError as error:
        editor.message.emit(str(error))
        if draft := metal_draft(path):
            use_draft(editor, draft, path)


def use_text(editor: Editor, source: str) -> None:
    source, metal = source.replace("\r\n", "\n"), None
    if len(source) <= limits.SHADER_BYTES and is_stitchable(source):
        metal = gathered(MetalSource.of(file_name_for(source), source), None)
    try:
        use(editor, parse_effect(metal.files[0].name if metal else "pasted.glsl", metal or source))
        editor.message.emit("Pasted a shader. Ctrl+U shows its source.")
        show_stray_light(editor)
    except StudioError as error:
        editor.message.emit(
            f"The clipboard holds no keyframes, picture or shader to paste. {error}"
        )
        if metal:
            use_draft(editor, metal, None)


def fill_templates(menu: QMenu, editor: Editor) -> None:
    def start(kind: str) -> None:
        use(editor, user_folder.template(kind))
        editor.source_wanted.emit()

    for kind in get_args(Kind):
        menu_item(menu, kind.capitalize(), partial(start, kind))
    menu_item(menu, "Metal, for SwiftUI", partial(start, "metal"))
    menu_item(menu, "ISF, with feedback and sound", partial(start, "isf"))
    menu_item(menu, "Shadertoy, with buffers", partial(start, "shadertoy"))


def add_collection(editor: Editor, path: Path) -> None:
    try:
        folder, count = collections.add_collection(path)
    except StudioError as error:
        editor.message.emit(str(error))
        return
    editor.presets_changed.emit()
    editor.message.emit(f"Added {count} shaders to the library, under {folder.name}.")


def ask_for_collection(editor: Editor, parent: QWidget, archive: bool) -> None:
    if archive:
        name = QFileDialog.getOpenFileName(
            parent, "Add shaders", "", "Archives (*.tgz *.tar.gz *.zip)"
        )[0]
    else:
        name = QFileDialog.getExistingDirectory(parent, "Add shaders")
    if name:
        add_collection(editor, Path(name))


def show_folder() -> None:
    with suppress(OSError):
        user_folder.folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(user_folder.folder()))


def use_function(editor: Editor, use_id: str, function: str, progress: str) -> str:
    """Use a Metal shader's function, as a transition if it has a progress. Returns any fault."""
    project, old = editor.committed, edits.find(editor.committed, use_id)[1]
    source, path = latest_source(project, old.effect), editor.shader_files.get(old.effect)
    assert isinstance(source, MetalSource)
    floats = metal_choices(project, old.effect).get(function, [])
    if progress not in floats:
        progress = floats[0] if progress and floats else ""
    source = replace(source, function=function, progress=progress)
    stays_filter = not progress and not isinstance(old, Transition)
    try:
        effect = parse_effect(source.files[0].name, source)
    except StudioError as error:
        return change_source(editor, project, old.effect, source) if stays_filter else str(error)
    if editor.is_untouched:
        use(editor, effect, path)
        return ""
    project = applying.in_place_of(project, use_id, effect)
    editor.commit(f"Use {effect.title}", when_ready(lambda: with_metal_defaults(project, use_id)))
    if path:
        editor.link_shader(edits.find(project, use_id)[1].effect, path)
    return ""
