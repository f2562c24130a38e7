"""Export from the window. The work runs in another process, so the studio stays usable."""

import json
import os
import time
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QProgressBar,
    QPushButton,
    QWidget,
)

from studio.document.project import Project
from studio.export import process
from studio.export.exporter import prepared
from studio.export.settings import ExportSettings
from studio.foundation.errors import StudioError
from studio.ui.dialogs.export_form import ExportForm
from studio.ui.state.editor import Editor
from studio.ui.state.workers import Worker
from studio.ui.widgets import questions
from studio.ui.widgets.controls import StatusLabel, column, describe, row
from studio.ui.widgets.waiting import in_background

_PATIENCE = 5  # seconds in which a cancelled export may tidy up


def _replaced_by(project: Project, job: ExportSettings) -> list[Path]:
    """The files that an export would replace. Raises if it cannot be done."""
    return job.replaced_files(prepared(project, replace(job, overwrite=True)))


class ExportDialog(QDialog):
    ended = Signal()
    code_wanted = Signal()

    def __init__(self, editor: Editor, settings: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._editor = editor
        self._process: Worker | None = None
        self._outcome: dict[str, Any] = {}
        self._orders: list[tuple[Project, ExportSettings]] = []
        self._written: list[Path] = []
        self._notes: list[str] = []
        self.form = ExportForm(editor, settings)
        self.progress = QProgressBar(textVisible=False)
        self.status = StatusLabel()
        self.status.setMinimumHeight(32)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reveal = QPushButton("Show in folder", autoDefault=False)
        self.reveal.hide()
        self.reveal.clicked.connect(
            lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._written[0].parent))
        )
        self.cancel = QPushButton("Close", autoDefault=False)
        self.cancel.clicked.connect(lambda: self.stop() if self.running else self.close())
        self.start = QPushButton("Export", default=True)
        self.start.clicked.connect(self._begin)
        describe(self.reveal, "Show in folder", "Open the folder that holds the export")
        describe(self.cancel, "Cancel or close", "A cancelled export leaves nothing behind")
        describe(self.start, "Export", "The studio stays usable meanwhile")
        self.as_code = QPushButton("As code…", autoDefault=False)
        self.as_code.clicked.connect(self.close)
        self.as_code.clicked.connect(self.code_wanted)
        describe(self.as_code, "Export as code", "For SwiftUI, Android, the web and more")
        buttons = row(self.as_code, self.reveal, None, self.cancel, self.start, gap=8)
        self.setLayout(
            column(self.form, self.progress, self.status, buttons, margins=(18, 18, 18, 14), gap=12)
        )

        for signal in (editor.opened, self.form.format.currentIndexChanged):
            signal.connect(self._forget_outcome)

    def _forget_outcome(self) -> None:
        if not self.running:
            self._written = []
            self.progress.setValue(0)
            self.status.say("")
            self._show_running()

    @property
    def running(self) -> bool:
        return self._process is not None

    def _begin(self) -> None:
        """All the sizes are checked before the first is written."""
        try:
            orders = self.form.orders()
            replaced = in_background(lambda: [_replaced_by(*order) for order in orders])
        except (StudioError, OSError) as error:
            self.status.say(str(error), bad=True)
            return
        if files := [file for some in replaced for file in some]:
            folder = os.path.commonpath(files)
            what = f"{len(files)} files in {folder} exist" if files[1:] else f"{files[0]} exists"
            if not questions.confirm(self, "Replace", f"{what} already.", "Replace"):
                return
        self._orders = [
            (project, replace(job, overwrite=bool(some)))
            for (project, job), some in zip(orders, replaced, strict=True)
        ]
        self._written, self._notes = [], []
        self._first_report: tuple[float, int] | None = None
        self.form.remember(orders[0][1])
        self._editor.playback.pause()  # on a software renderer it would halve the speed
        self.progress.setValue(0)
        self.status.say("Starting…")
        self._start_next()

    def _start_next(self) -> None:
        self._outcome = {}
        self._process = Worker(process.__name__, self)
        self._process.reported.connect(self._read)
        self._process.ended.connect(self._finish)
        self._process.send(process.order(*self._orders[len(self._written)]))
        self._show_running()

    def _show_running(self) -> None:
        self._editor.is_exporting = self.running
        self.form.setEnabled(not self.running)
        self.start.setEnabled(not self.running)
        self.as_code.setEnabled(not self.running)
        self.cancel.setText("Cancel" if self.running else "Close")
        self.reveal.setVisible(bool(self._written) and not self.running)

    def _read(self, line: str) -> None:
        report = json.loads(line)
        if "done" not in report:
            self._outcome |= report
            return
        each, now = report["total"], time.monotonic()  # every size has as many frames
        done, total = report["done"] + each * len(self._written), each * len(self._orders)
        began, before = self._first_report = self._first_report or (now, done)
        left = (
            f", about {(now - began) / (done - before) * (total - done):.0f} s left"
            if now - began > 1 and done > before
            else ""
        )
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self.status.say(f"Frame {done} of {total}{left}")

    def stop(self, wait: bool = False) -> None:
        if process := self._process:
            self._outcome["cancelled"] = True
            process.dismiss()
            # A frame may never end.
            QTimer.singleShot(_PATIENCE * 1000, process, lambda: process.end_within(0))
            if wait:
                process.end_within(_PATIENCE)

    def _finish(self) -> None:
        process, self._process = self._process, None
        assert process
        process.deleteLater()
        outcome = self._outcome
        if "notes" in outcome:
            self._written.append(self._orders[len(self._written)][1].output)
            self._notes += [note for note in outcome["notes"] if note not in self._notes]
        is_complete = len(self._written) == len(self._orders)
        if not is_complete and outcome.keys() == {"notes"}:
            self._start_next()
            return
        others = (os.path.relpath(path, self._written[0].parent) for path in self._written[1:])
        wrote = (
            f"Wrote {', '.join([*map(str, self._written[:1]), *others])}." if self._written else ""
        )
        if is_complete:
            self.status.say(" ".join([wrote, *self._notes]))
        elif "cancelled" in outcome:
            self.status.say(f"Cancelled. {wrote or 'Nothing was written.'}")
        else:
            unexpected = f"The export stopped unexpectedly. {process.last_words}".strip()
            self.status.say(f"{outcome.get('error', unexpected)} {wrote}".strip(), bad=True)
        if not is_complete:
            self.progress.setValue(0)
        self._show_running()
        self._editor.message.emit(self.status.text())
        self.ended.emit()
