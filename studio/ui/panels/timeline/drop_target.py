"""The sheet as a place to drop files, and effects from the library."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent

from studio.document.edits import applying
from studio.document.layer import Layer
from studio.document.presets import Preset
from studio.document.tree import with_descendants
from studio.ui.actions import clipboard, effect_commands, media_import
from studio.ui.panels.timeline.bar_gestures import gap_in
from studio.ui.panels.timeline.gestures import Snapper
from studio.ui.panels.timeline.sheet import Sheet
from studio.ui.panels.timeline.track_rows import NAMES, RULER, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.keys import Modifiers


class DropTarget(Sheet):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.setAcceptDrops(True)

    def snapper(self, *moving: Layer, to_markers: bool = True) -> Snapper:
        """To all that stands still while these layers move."""
        editor, view, tree = self.editor, self.viewport(), self.editor.project.tree
        ids = {layer.id for layer in with_descendants(moving)}
        drawn = {bar.layer.id: (bar.left, bar.right) for row in self.rows.all for bar in row.bars}
        still = (layer for layer in tree.layers if layer.id not in ids)
        others = [time for layer in still for time in drawn.get(layer.id) or tree.span(layer)]
        if to_markers:
            others += [marker.time for marker in editor.project.markers]
        if not (self.in_frames or (to_markers and editor.project.markers)):  # beats come first
            others += [
                time for time, labelled in self.axis.ticks(view.width(), 1, False) if labelled
            ]
        for row in self.rows_in_view():
            if row.layer.id not in ids and row.shows_keys:
                pairs = zip(row.times.tolist(), row.keys, strict=True)
                others += [
                    t for t, (address, key) in pairs if key not in editor.keys.get(address, ())
                ]
        return Snapper(editor, self.axis, others)

    def _target(self, preset: Preset, at: QPointF) -> tuple[Layer, bool, QRectF] | None:
        """The layer that takes an effect, whether that takes it out, and where it will lie.

        A transition that is dropped on the last third of a bar leads to the next, or else out.
        """
        if not (under := self.row_at(at.y())):
            return None
        time = self.axis.time(at.x())
        row = next(a for a in self.rows.all if any(b.layer is under.layer for b in a.bars))
        bars = [bar for bar in row.bars if under is row or bar.layer is under.layer]
        bar = min(bars, key=lambda bar: max(bar.left - time, time - bar.right))
        if applying.role_of(preset) != "transition":
            return bar.layer, False, self.box_of(row, bar.left, bar.right)
        third = (bar.right - bar.left) / 3
        leaving = at.x() >= NAMES and time > bar.right - third
        index = row.bars.index(bar) + leaving
        if row.is_storyline and 0 < index < len(row.bars):
            cut = row.bars[index].left
            return row.bars[index].layer, False, self.box_of(row, cut - third / 2, cut + third / 2)
        start = bar.right - third if leaving else bar.left
        return bar.layer, leaving, self.box_of(row, start, start + third)

    def _storyline_at(self, at: QPointF) -> Row | None:
        row = self.row_at(at.y())
        return row if row and row.is_storyline and not row.standing.locked else None

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        pictures = media_import.has_files(data) and all(
            map(media_import.is_media, media_import.named_files(data))
        )
        event.setAccepted(pictures or event.mimeData().hasFormat(clipboard.PRESET_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        at = event.position()
        if preset := clipboard.preset_in(event.mimeData()):
            self.mark(target[2] if (target := self._target(preset, at)) else None)
        elif row := self._storyline_at(at):
            self.mark(gap_in(self, row, self.axis.time(at.x()))[1])
        else:
            self.mark(QRectF(max(at.x(), self.axis.x(0)), RULER, 2, self.height()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.mark(None)
        editor, at = self.editor, event.position()
        if preset := clipboard.preset_in(event.mimeData()):
            layer, leaving, _ = self._target(preset, at) or (None, False, None)
            effect_commands.add_preset(editor, preset, layer.id if layer else None, leaving)
        else:
            paths = media_import.files_in(event.mimeData(), editor)
            time = self.snapper()(max(self.axis.time(at.x()), 0), Modifiers.NoModifier)
            row = self._storyline_at(at)
            media_import.add(editor, paths, self, time, row.layer if row else None)
        event.acceptProposedAction()
