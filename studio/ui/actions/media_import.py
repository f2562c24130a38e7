"""Bringing pictures, clips and sound in: by dialog, by drop, or from the clipboard."""

import hashlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from studio.document import edits, storage
from studio.document.edits import footage, sounds
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing
from studio.foundation.paths import SAMPLES, data_folder
from studio.foundation.sequences import Numbering
from studio.library import collections, user_folder
from studio.media import cube
from studio.media.base import Media
from studio.media.opening import SUFFIXES, open_any
from studio.media.sound import soundtrack
from studio.media.sound.soundtrack import Soundtrack
from studio.media.svg.links import NotAllowed
from studio.media.text import fonts
from studio.ui.actions.selecting import added_layers
from studio.ui.state.editor import Editor
from studio.ui.widgets.questions import prefers, tell
from studio.ui.widgets.waiting import in_background

IMPORTS, MEDIA, PICTURES, SOUNDS, FONTS, CUBES = (
    f"{title} (*{' *'.join(suffixes)});;All files (*)"
    for title, suffixes in (
        ("Media and shaders", (*SUFFIXES, *soundtrack.SUFFIXES, *user_folder.SUFFIXES)),
        ("Pictures, clips and sound", (*SUFFIXES, *soundtrack.SUFFIXES)),
        ("Pictures and clips", SUFFIXES),
        ("Sound", soundtrack.SUFFIXES),
        ("Fonts", fonts.SUFFIXES),
        ("Look-up tables", [cube.SUFFIX]),
    )
)
_LEAST_FRAMES = 8  # fewer numbered pictures are taken for slides without asking


def is_media(path: Path) -> bool:
    """Whatever is not a project, shaders or a LUT is tried, since names can mislead."""
    if path.is_dir():
        inside = chain(path.glob("*"), path.glob("*/*"), path.rglob("*.metal"))
        return not any(map(user_folder.is_shader, inside))
    others = (storage.SUFFIX, cube.SUFFIX, *user_folder.SUFFIXES, *collections.ARCHIVES)
    return path.suffix.lower() not in others


def kinds_like(path: Path) -> str:
    """A file dialog's filter for what could take a file's place."""
    suffix = path.suffix.lower()
    if suffix in soundtrack.SUFFIXES:
        return SOUNDS
    return FONTS if suffix in fonts.SUFFIXES else CUBES if suffix == cube.SUFFIX else PICTURES


def named_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def has_files(data: QMimeData) -> bool:
    return bool(named_files(data)) or data.hasImage()


def files_in(data: QMimeData, editor: Editor) -> list[Path]:
    """Bare pixels, as from a screenshot or a browser, are given a file that stays."""
    if (files := named_files(data)) or not data.hasImage():
        return files
    image = QImage(data.imageData())
    digest = hashlib.sha256(repr(image.size()).encode() + bytes(image.constBits())).hexdigest()
    path = data_folder() / "pasted" / f"pasted-{digest[:10]}.png"
    try:
        with replacing(path) as draft:
            if not image.save(str(draft)):
                raise StudioError(f"Cannot write {path}.")
    except StudioError as error:
        editor.message.emit(str(error))
        return []
    return [path]


def ask_for_files(
    parent: QWidget, title: str, several: bool = False, kinds: str = MEDIA
) -> list[Path]:
    if several:
        return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title, "", kinds)[0]]
    name = QFileDialog.getOpenFileName(parent, title, "", kinds)[0]
    return [Path(name)] if name else []


def _in_folder(folder: Path) -> list[Path]:
    def natural(path: Path) -> list[object]:
        return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", path.name)]

    suffixes = (*SUFFIXES, *soundtrack.SUFFIXES)
    files = (path for path in folder.glob("[!.]*") if path.suffix.lower() in suffixes)
    return sorted(files, key=natural) or [folder]


def _opened(path: Path) -> Media | Soundtrack:
    return in_background(lambda: open_any(path))


def _sorted_out(paths: Sequence[Path], parent: QWidget) -> list[Path]:
    """Open folders, and ask whether many numbered pictures are the frames of one clip."""
    files = [file for path in paths for file in (_in_folder(path) if path.is_dir() else [path])]
    numbering = Numbering.of_files(files) if len(files) >= _LEAST_FRAMES else None
    with suppress(StudioError):
        if numbering and isinstance(first := _opened(files[0]), Media) and not first.is_clip:
            question = f"Are these {len(files)} pictures the frames of one clip?"
            if prefers(parent, "Numbered pictures", question, "One clip", "A slide show"):
                return [numbering.pattern]
    return files


def _bring(
    editor: Editor,
    paths: Sequence[Path],
    parent: QWidget,
    edit: Callable[[Project, footage.ImportedFiles], Project],
    start: float = 0.0,
) -> None:
    imported, heard, faults = [], [], []
    opened: dict[Path, Media] = {}
    untouched = editor.is_untouched and bool(editor.project.layers)
    for path in _sorted_out(paths, parent):
        try:
            if isinstance(media := _opened(path), Soundtrack):
                heard.append((path, media.duration))
                continue
            opened[path] = media
            imported.append((path, media.length(editor.project.fps) if media.is_clip else 0.0))
        except NotAllowed:  # it comes in all the same, so that the preview can ask
            imported.append((path, 0.0))
        except StudioError as error:
            faults.append(str(error))

    def with_pictures(before: Project) -> Project:
        project = edit(before, imported)
        see_through = {path.absolute() for path, _ in imported} - {
            path.absolute() for path, media in opened.items() if media.opaque
        }
        for layer in added_layers(before, project):
            if layer.file in see_through:  # such as a logo
                project = edits.put(project, edits.Address(layer.content.id, "fit"), "contain")
        if not (first := opened.get(imported[0][0])):
            return project
        # A portrait picture turns a fresh canvas upright, rather than be cropped to it.
        width, height = first.size
        fresh = before.size == Project().size and all(p.parent == SAMPLES for p in before.files())
        if fresh and height > width and footage.slots(project):
            scale = min(max(before.size) / height, 1)
            project = replace(project, size=(max(round(width * scale), 1), round(height * scale)))
        return project

    def bring(before: Project) -> Project:
        project = with_pictures(before) if imported else before
        return sounds.add_sounds(project, heard, start) if heard else project

    old = editor.project
    if (imported or heard) and editor.attempt("Add media" if imported else "Add sound", bring):
        files = {path.absolute() for path, _ in imported}
        refilled = [layer for layer in editor.project.tree.layers if layer.file in files]
        layers = added_layers(old, editor.project) or refilled or editor.project.layers
        editor.select_layer(layers[-1 if imported else 0])
        if untouched and len(editor.project.layers) == len(old.layers):
            editor.trial = editor.project  # only its pictures, and its length with them, are new
    if faults:
        more = [f"So were {len(faults) - 5} more."] if faults[5:] else []
        box = tell(parent, "Some files were left out", "\n\n".join(faults[:5] + more))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()


def place(editor: Editor, paths: Sequence[Path], parent: QWidget, slot: int = -1) -> None:
    # Music that came first does not make the library's design the user's own.
    pictures, trial = footage.without_sound(editor.project), None if editor.path else editor.trial
    untouched = editor.is_untouched or bool(trial and footage.same_design(pictures, trial))
    _bring(
        editor,
        paths,
        parent,
        lambda project, imported: footage.place(project, imported, slot, untouched),
    )


def add(
    editor: Editor,
    paths: Sequence[Path],
    parent: QWidget,
    start: float = 0.0,
    among: Layer | None = None,
) -> None:
    """As new layers from a time, or as slides in the storyline of a layer."""

    def added(project: Project, imported: footage.ImportedFiles) -> Project:
        if among:
            return footage.add_slides(project, imported, among, start)
        return footage.add_pictures(project, imported, start)

    _bring(editor, paths, parent, added, start)


def add_sequence(editor: Editor, parent: QWidget) -> None:
    if paths := ask_for_files(parent, "Pick any frame of the sequence", kinds=PICTURES):
        numbering = Numbering.of_files(paths)
        add(editor, [numbering.pattern] if numbering else paths, parent)
