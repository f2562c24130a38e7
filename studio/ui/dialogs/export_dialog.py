"""Export from the window. The work runs in another process, so the studio stays usable."""

import json
import time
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

from studio.export import process
from studio.export.exporter import prepared
from studio.foundation.errors import StudioError
from studio.ui.dialogs.export_form import ExportForm
from studio.ui.state.editor import Editor
from studio.ui.state.workers import Worker
from studio.ui.widgets import questions
from studio.ui.widgets.controls import column, describe, label, row
from studio.ui.widgets.waiting import in_background

_PATIENCE = 5  # seconds in which a cancelled export may tidy up


class ExportDialog(QDialog):
    ended = Signal()

    def __init__(self, editor: Editor, settings: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._editor = editor
        self._process: Worker | None = None
        self._outcome: dict[str, Any] = {}
        self.form = ExportForm(editor, settings)
        self.progress = QProgressBar(textVisible=False)
        self.status = label(name="dim", wrap=True)
        self.status.setMinimumHeight(32)
        self.status.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reveal = QPushButton("Show in folder", autoDefault=False)
        self.reveal.hide()
        self.reveal.clicked.connect(
            lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._job.output.parent))
        )
        self.cancel = QPushButton("Close", autoDefault=False)
        self.cancel.clicked.connect(lambda: self.stop() if self.running else self.close())
        self.start = QPushButton("Export", default=True)
        self.start.clicked.connect(self._begin)
        describe(self.reveal, "Show in folder", "Open the folder that holds the export")
        describe(self.cancel, "Cancel or close", "A cancelled export leaves nothing behind")
        describe(self.start, "Export", "The studio stays usable meanwhile")
        buttons = row(self.reveal, None, self.cancel, self.start, gap=8)
        self.setLayout(
            column(self.form, self.progress, self.status, buttons, margins=(18, 18, 18, 14), gap=12)
        )

        for signal in (editor.opened, self.form.format.currentIndexChanged):
            signal.connect(self._forget_outcome)

    def _forget_outcome(self) -> None:
        if not self.running:
            self._outcome = {}
            self.progress.setValue(0)
            self._say("")
            self._show_running()

    @property
    def running(self) -> bool:
        return self._process is not None

    def _begin(self) -> None:
        project, job = self.form.order()
        try:
            drawn = in_background(lambda: prepared(project, replace(job, overwrite=True)))
        except (StudioError, OSError) as error:
            self._say(str(error), bad=True)
            return
        if replaced := job.replaced_files(drawn):
            what = (
                f"{len(replaced)} files in {job.output.parent} exist"
                if replaced[1:]
                else f"{replaced[0]} exists"
            )
            if not questions.confirm(self, "Replace", f"{what} already.", "Replace"):
                return
        self._job, self._outcome = job, {}
        self._first_report: tuple[float, int] | None = None
        self.form.remember(job)
        self._editor.playback.pause()  # on a software renderer it would halve the speed
        self._process = Worker(process.__name__, self)
        self._process.reported.connect(self._read)
        self._process.ended.connect(self._finish)
        self._process.send(process.order(project, replace(job, overwrite=bool(replaced))))
        self.progress.setValue(0)
        self._say("Starting…")
        self._show_running()

    def _show_running(self) -> None:
        self.form.setEnabled(not self.running)
        self.start.setEnabled(not self.running)
        self.cancel.setText("Cancel" if self.running else "Close")
        self.reveal.setVisible("notes" in self._outcome)

    def _say(self, text: str, bad: bool = False) -> None:
        self.status.setText(text)
        self.status.setStyleSheet("color: #ffb4ad" if bad else "")

    def _read(self, line: str) -> None:
        report = json.loads(line)
        if "done" not in report:
            self._outcome |= report
            return
        done, total, now = report["done"], report["total"], time.monotonic()
        began, before = self._first_report = self._first_report or (now, done)
        left = (
            f", about {(now - began) / (done - before) * (total - done):.0f} s left"
            if now - began > 1 and done > before
            else ""
        )
        self.progress.setRange(0, total)
        self.progress.setValue(done)
        self._say(f"Frame {done} of {total}{left}")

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
        outcome = self._outcome
        if "notes" in outcome:
            self._say(" ".join([f"Wrote {self._job.output}.", *outcome["notes"]]))
        elif "cancelled" in outcome:
            self._say("Cancelled. Nothing was written.")
        else:
            unexpected = f"The export stopped unexpectedly. {process.last_words}".strip()
            self._say(outcome.get("error", unexpected), bad=True)
        if "notes" not in outcome:
            self.progress.setValue(0)
        process.deleteLater()
        self._show_running()
        self._editor.message.emit(self.status.text())
        self.ended.emit()
