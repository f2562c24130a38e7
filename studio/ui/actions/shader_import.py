"""Bringing users' shaders into the project, and following their files."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from studio.document import edits, presets
from studio.document.edits import applying, shader_edits
from studio.document.layer import Transition
from studio.document.project import Project
from studio.foundation import colour, limits
from studio.foundation.errors import StudioError
from studio.library import collections, user_folder
from studio.library.effect import Effect
from studio.library.headers import parse_effect
from studio.library.parts import Kind
from studio.render.metal_defaults import with_metal_defaults
from studio.render.stray_light import BLACK, stray_light
from studio.shaders.dialects.metal.source import MetalSource, file_name_for, is_stitchable
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.source_files import read_source
from studio.shaders.sources import ShaderSource, edited, files_in
from studio.ui.actions import commands
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import menu_item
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
        commands.try_preset(editor, preset)
        effect_id = effect.id
    else:
        commands.add_preset(editor, preset)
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
            return _gathered(MetalSource.of(path.name, text), path)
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


def _gathered(source: MetalSource, path: Path | None) -> MetalSource:
    from studio.shaders.dialects.metal import linking  # the parser takes a while to import

    return linking.gathered(source, linking.Folder(path.parent) if path else None)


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
        metal = _gathered(MetalSource.of(file_name_for(source), source), None)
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


def change_source(
    editor: Editor, project: Project, effect_id: str, source: ShaderSource, typed: bool = True
) -> str:
    """Commit new source if it works, and otherwise as a draft. Returns what is wrong with it."""
    fault, stash = "", dict(editor.stash)
    try:
        if isinstance(source, MetalSource):
            source = _gathered(source, editor.shader_files.get(effect_id))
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


class Watcher(QObject):
    """Reloads shaders that are edited elsewhere, and the library when its folder changes."""

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._watcher = QFileSystemWatcher(self)
        self._known: dict[Path, str] = {}
        self._listed: object = None
        # Editors save in several steps, so wait for the last.
        self._settle = QTimer(self, singleShot=True, interval=80)
        self._settle.timeout.connect(self._reload)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda: self._settle.start())
        editor.shader_linked.connect(self._watch)

    def start(self) -> None:
        with suppress(OSError):
            user_folder.folder().mkdir(parents=True, exist_ok=True)
        self._listed = user_folder.library_files()
        self._watch()

    def _watch(self) -> None:
        """Folders too, since a file that is saved by renaming drops out of the watcher."""
        project, linked = self._editor.committed, self._editor.shader_files
        files = list(linked.values())
        for effect_id in linked.keys() & project.shaders.keys():
            files += files_of(latest_source(project, effect_id), linked[effect_id])
        for path in files:
            with suppress(StudioError):
                self._known.setdefault(path, read_source(path))
        wanted = {
            str(p) for p in (user_folder.folder(), *files, *(f.parent for f in files)) if p.exists()
        }
        if new := wanted - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(list(new))

    def _reload(self) -> None:
        editor = self._editor
        known = dict(self._known)  # two of the project's shaders may share a file
        for effect_id, own in editor.shader_files.items():
            if effect_id not in editor.committed.shaders:
                continue
            for path, (name, _) in files_of(
                latest_source(editor.committed, effect_id), own
            ).items():
                with suppress(StudioError):
                    if (text := read_source(path)) != known.get(path):
                        self._known[path] = text
                        source = edited(latest_source(editor.committed, effect_id), name, text)
                        fault = change_source(editor, editor.committed, effect_id, source, False)
                        editor.message.emit(fault or f"Reloaded {path.name}. Undo takes it back.")
        if (listed := user_folder.library_files()) != self._listed:
            self._listed = listed
            editor.presets_changed.emit()
        self._watch()
