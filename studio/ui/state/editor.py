"""The one state that all panels share: the document with its history, and what lies outside it."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from studio import library
from studio.animation.values import Constant
from studio.document import edits
from studio.document.edits import Address, batches, keyframes, naming
from studio.document.edits.footage import same_design
from studio.document.edits.keyframes import Selection
from studio.document.edits.shader_edits import StashedValues
from studio.document.layer import Group, Layer, Owner, Part
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.fingerprints import fingerprint
from studio.ui.state.canvas_options import CanvasOptions
from studio.ui.state.file_watch import FileWatch
from studio.ui.state.inspection import Inspection
from studio.ui.state.playback import Playback

_MERGE_SECONDS = 1.0


class OneStep:
    """A `merge` whose edits share a step of undo, however long the pauses between them."""


class _Snapshot(QUndoCommand):
    def __init__(self, editor: "Editor", label: str, after: Project, merge: object) -> None:
        super().__init__(label)
        self._editor, self._before, self._after = editor, editor.committed, after
        self._merge, self._when = merge, time.monotonic()
        self._chosen = [*editor.also_selected, *filter(None, [editor.selected])]

    def id(self) -> int:
        return -1 if self._merge is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        assert isinstance(other, _Snapshot)
        is_late = other._when - self._when > _MERGE_SECONDS and not isinstance(self._merge, OneStep)
        if other._merge != self._merge or is_late:
            return False
        self._after, self._when = other._after, other._when
        return True

    def redo(self) -> None:
        self._editor._settle(self._after)

    def undo(self) -> None:
        self._editor._settle(self._before, self._chosen)


class Editor(QObject):
    changed = Signal()  # the project, during a drag too
    opened = Signal()  # another document or design altogether
    saved = Signal()
    selection_changed = Signal()
    message = Signal(str)
    profile_wanted = Signal()
    text_wanted = Signal()
    fold_wanted = Signal(str)  # the id of a layer that was just added
    source_wanted = Signal()
    shader_linked = Signal()
    presets_changed = Signal()
    preset_used = Signal(str, bool)  # its title, and whether it is only being tried

    def __init__(self, project: Project, path: Path | None, parent: QObject) -> None:
        super().__init__(parent)  # so that no signal of its own can outlive the panels
        self.project = self.committed = project
        self.path = path
        self.saved_as = fingerprint(path) if path else None  # what the file held when last seen
        self.history = QUndoStack(self)
        self.playback = Playback(lambda: self.project, self)
        self.inspection = Inspection(self)
        self.canvas = CanvasOptions(self)
        self.auto_key = False
        self.is_exporting = False
        self.shader_files: dict[str, Path] = {}  # where the project's shaders came from
        self.stash: StashedValues = {}
        # The preview supplies this. It raises StudioError if a shader of the project is broken.
        self.try_drawing: Callable[[Project, str], None] = lambda project, effect_id: None
        self.trial: Project | None = project  # as the library last showed it
        self.pictures: list[Path] = []  # the user's from and to, kept while effects are tried
        self.selected: str | None = None  # the id of a layer or of one of its effects
        self.focus: Address | None = None
        self.keys: Selection = {}
        self.also_selected: frozenset[str] = frozenset()  # the ids of layers
        self.whole_layer = False  # the layer was chosen, and `selected` is only the part on show
        self._select_main_effect()
        self.files = FileWatch(lambda: self.committed, self)
        self.files.follow_project()
        self.playback.speaker.failed.connect(self.message)
        for signal in (self.changed, self.files.changed):
            signal.connect(self._follow_with_sound)

    def _follow_with_sound(self) -> None:
        self.playback.speaker.follow(self.project if self.files.has_sound else None)

    @property
    def is_untouched(self) -> bool:
        """Whether the design is an effect as the library showed it, which a click may swap."""
        if not self.project.layers:
            return not self.project.notes
        return bool(self.trial and not self.path and same_design(self.project, self.trial))

    @property
    def time(self) -> float:
        return self.playback.time

    def open(self, project: Project, path: Path | None = None) -> None:
        self.path, self.trial, self.shader_files = path, None, {}
        self.saved_as = fingerprint(path) if path else None
        self.history.clear()
        self._settle(project)
        self.inspection.line = None
        self.inspection.show("picture")
        self.show_afresh()

    def link_shader(self, effect_id: str, path: Path) -> None:
        self.shader_files[effect_id] = path.absolute()
        self.shader_linked.emit()

    def show_afresh(self) -> None:
        self._select_main_effect()
        self.playback.seek(0)
        self.opened.emit()

    def preview(self, project: Project) -> None:
        """Show a step of a drag. Build each step from `committed`, then commit or cancel."""
        self.project = project
        self.changed.emit()

    def commit(self, label: str, project: Project | None = None, merge: object = None) -> None:
        """One step of undo. Quick edits in a row with an equal `merge` share a step."""
        project = naming.following(self.committed, project or self.project)
        if project == self.committed:
            self.cancel()
        else:
            self.history.push(_Snapshot(self, label, project, merge))

    def cancel(self) -> None:
        if self.project is not self.committed:
            self._settle(self.committed)

    def attempt(self, label: str, edit: Callable[[Project], Project]) -> bool:
        """Commit an edit that may be refused, and say why if it is."""
        try:
            self.commit(label, edit(self.committed))
        except StudioError as error:
            self.message.emit(str(error))
            return False
        return True

    def _settle(self, project: Project, fallback: Sequence[str] = ()) -> None:
        """If what is selected has gone, the layers of the ids in `fallback` are selected."""
        self.project = self.committed = project
        self.files.follow_project()
        ids = {owner.id for _, owner in project.owners()}
        self.keys = {address: keys for address, keys in self.keys.items() if address.owner in ids}
        lost = self.selected is not None and self.selected not in ids
        if lost or (self.focus and self.focus.owner not in ids):
            if layers := [project.tree.layer(one) for one in fallback if one in ids]:
                self.select_layer(layers[-1], layers)
            else:
                self._select_main_effect()
        self.changed.emit()
        if self.time > project.duration:
            self.playback.seek(project.duration)

    def with_value(
        self, address: Address, value: Constant, project: Project | None = None, base: bool = False
    ) -> Project:
        """The committed project with a value set, or keyed at the playhead.

        With `base`, the value is the one that a driver adds to, and not the result.
        """
        project = project or self.committed
        layer, owner = edits.find(project, address.owner)
        if self.auto_key or keyframes.track_of(layer, owner, address.name):
            self.playback.pause()  # or the key would slide away under the user's hand
        write = keyframes.set_base if base else keyframes.set_value
        return write(project, address, value, self.time, self.auto_key)

    def with_values(
        self, values: Mapping[Address, Constant], project: Project | None = None
    ) -> Project:
        return batches.with_values(project or self.committed, values, self.with_value)

    @property
    def selection(self) -> tuple[Layer, Owner] | None:
        return edits.find(self.project, self.selected) if self.selected else None

    @property
    def layer(self) -> Layer | None:
        return selection[0] if (selection := self.selection) else None

    @property
    def layers(self) -> list[Layer]:
        """The selected layers, bottom first."""
        main, every = self.layer, self.project.tree.layers
        return [layer for layer in every if layer is main or layer.id in self.also_selected]

    def local_time(self, layer: Layer) -> float:
        return self.project.local_time(layer, self.time)

    def select(
        self,
        owner_id: str | None,
        focus: Address | None = None,
        keys: Selection | None = None,
        also: Iterable[Layer] = (),
        whole_layer: bool = False,
    ) -> None:
        self.whole_layer = whole_layer
        state = owner_id, focus, keys or {}, frozenset(layer.id for layer in also)
        if state != (self.selected, self.focus, self.keys, self.also_selected):
            self.selected, self.focus, self.keys, self.also_selected = state
            self.selection_changed.emit()

    def select_layer(self, layer: Layer, also: Iterable[Layer] = ()) -> None:
        """Select a layer, and show the part of it that is most worth tuning."""
        effects = (part for part in layer.effects if not library.is_core(part.effect))
        plain = layer if isinstance(layer.content, Group) else layer.content
        self.select(next(effects, plain).id, also=also, whole_layer=True)

    @property
    def selected_part(self) -> Part | None:
        """The effect, mask or matte that was chosen for itself, rather than with its layer."""
        if not self.selection or self.whole_layer or len(self.layers) > 1:
            return None
        layer, owner = self.selection
        return None if isinstance(owner, Layer) or owner is layer.content else owner

    def held_with(self, layer: Layer) -> list[Layer]:
        """What a press on a layer takes hold of: the whole selection, if the layer is in it."""
        return self.layers if layer.id in self.also_selected else []

    def _select_main_effect(self) -> None:
        layers = self.project.tree.layers[::-1]
        tuned = (a for a in layers if not all(library.is_core(use.effect) for use in a.effects))
        if layers:
            self.select_layer(layer := next(tuned, layers[0]))
            self.whole_layer = False
            if (entrance := layer.transition_in) and entrance.duration == self.project.duration:
                self.select(entrance.id)  # the design is this transition
        else:
            self.select(None)
