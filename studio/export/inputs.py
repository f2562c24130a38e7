"""The files that an export reads. It uses one version of each throughout, or stops."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from studio.animation.values import files_in
from studio.document import clip_time
from studio.document.project import Project
from studio.foundation.fingerprints import changed, fingerprint
from studio.media.opening import check_readable, open_all, open_media
from studio.media.playheads import Playheads
from studio.media.sound.soundtrack import Soundtrack
from studio.render.plan.nodes import Upload
from studio.scene.visibility import shown_layers

_SLACK = 0.1  # seconds by which a clip and its layer may differ unremarked


class Inputs:
    def __init__(self, playheads: Playheads | None = None) -> None:
        self.playheads = playheads or Playheads()
        self._fingerprints: dict[Path, str] = {}
        self._notes: dict[object, Sequence[str]] = {}

    def read_by(self, uploads: Iterable[Upload]) -> None:
        for upload in uploads:
            self.pin(upload.files)
            if upload.media or upload.notes:  # kept by reference, since drawing may add to them
                self._notes[upload.media.path if upload.media else tuple(upload.notes)] = (
                    upload.notes
                )

    def heard(self, sounds: Iterable[Soundtrack]) -> None:
        for sound in sounds:
            self.pin(sound.files)
            self._notes[sound] = sound.notes

    def pin(self, files: Mapping[Path, str]) -> None:
        for path, version in files.items():
            if self._fingerprints.setdefault(path, version) != version:
                raise changed(path)

    def check_unchanged(self) -> None:
        for path, version in self._fingerprints.items():
            if fingerprint(path) != version:
                raise changed(path)

    @property
    def notes(self) -> list[str]:
        """What of the files could not be shown or played."""
        return [note for notes in self._notes.values() for note in notes]


def check_inputs(project: Project) -> None:
    """Fail now on a missing file or effect that a later frame would need."""
    layers = list(shown_layers(project, mattes=True))
    open_all(layer.file for layer in layers if layer.file)
    for layer in layers:
        for use in layer.parts:
            if use.enabled:
                project.effect(use.effect)
                for path in files_in(use.values):
                    check_readable(path)


def clip_notes(project: Project) -> list[str]:
    """Clips keep their speed, so one whose layer has another length is cut, or runs out."""
    cut, held = [], []
    for layer in shown_layers(project):
        if (path := layer.file) and (media := open_media(path)).is_clip:
            ends = (project.tree.span(one)[1] for one in (layer, *project.tree.groups_of(layer)))
            last = project.tree.clock(layer).local(min(project.duration, *ends))
            shown = clip_time.played_between(project, layer, layer.head, last)
            values: Any = project.values_at(layer.content, last)
            length = media.length(values["sequence_fps"] or project.fps)
            left = length - values["clip_start"] - shown
            if shown > 0 and left > _SLACK and not layer.tail:  # a split was meant to cut it
                cut.append(f"the last {left:.3g} s of {path.name}")
            elif shown > 0 and left < -_SLACK:
                held.append(f"{path.name} for {-left:.3g} s")
    notes = [f"Clips keep their speed, so this cuts {_some_of(cut)}."] if cut else []
    if held:
        notes.append(f"Clips that run out hold their last frame: {_some_of(held)}.")
    return notes


def _some_of(phrases: list[str]) -> str:
    distinct = list(dict.fromkeys(phrases))
    more = f" and {len(distinct) - 3} more" if len(distinct) > 3 else ""
    return ", ".join(distinct[:3]) + more
