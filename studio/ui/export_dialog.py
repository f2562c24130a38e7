"""Export from the window. The work runs in another process, so the studio stays usable."""

import json
import time
from pathlib import Path
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import QProcess, QSettings, QStandardPaths, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QWidget,
)

from studio.export import worker
from studio.export.job import Job, Quality
from studio.model import limits
from studio.model.errors import StudioError
from studio.model.project import Project
from studio.ui import commands
from studio.ui.editor import Editor
from studio.ui.widgets import ComboBox, NumberBox, column, label, row, start_worker

# Each format's title, and how its output is named after a stem.
FORMATS = {
    "MP4 video": "{}.mp4",
    "PNG sequence": "{}/%04d.png",
    "PNG still, at the playhead": "{}.png",
}


def _stem_of(path: Path) -> Path:
    return path.parent if Job(path).numbering else path.with_suffix("") if path.name else path


class ExportDialog(QDialog):
    ended = Signal()

    def __init__(self, editor: Editor, settings: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self._editor, self._settings = editor, settings
        self._process: QProcess | None = None
        self._synced: object = None
        self._outcome: dict[str, Any] = {}
        self.output = QLineEdit()
        self.output.setMinimumWidth(320)
        self.format = ComboBox()
        self.format.addItems(list(FORMATS))
        self.format.setCurrentText(str(settings.value("export/format", "")))
        self.format.currentTextChanged.connect(
            lambda: self._name(_stem_of(Path(self.output.text())))
        )
        self.output.textEdited.connect(self._follow_name)
        browse = QPushButton("Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        self.width_box, self.height_box = (NumberBox(1, limits.FRAME_SIDE, 0) for _ in "wh")
        self.fps = NumberBox(0.01, limits.FPS)
        self.span = ComboBox()
        self.span.addItems(["Whole animation", "Loop range"])
        self.quality = ComboBox()
        self.quality.addItems([name.capitalize() for name in get_args(Quality)])
        self.quality.setCurrentText(str(settings.value("export/quality", "Good")))

        form = QFormLayout(horizontalSpacing=14, verticalSpacing=9)
        form.addRow("Format", self.format)
        form.addRow("Save as", row(self.output, browse, gap=6))
        form.addRow("Size", row(self.width_box, label("×", "dim"), self.height_box, None, gap=6))
        form.addRow("Frame rate", self.fps)
        form.addRow("Range", self.span)
        form.addRow("Quality", self.quality)
        self._form = QWidget()
        form.setContentsMargins(0, 0, 0, 0)
        self._form.setLayout(form)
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
        buttons = row(self.reveal, None, self.cancel, self.start, gap=8)
        self.setLayout(
            column(
                self._form, self.progress, self.status, buttons, margins=(18, 18, 18, 14), gap=12
            )
        )
        editor.history.indexChanged.connect(self._sync)
        editor.opened.connect(self._sync)

    @property
    def running(self) -> bool:
        return self._process is not None

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._sync()
        if not self.output.text():
            path, places = self._editor.path, QStandardPaths
            home = places.writableLocation(places.StandardLocation.HomeLocation)
            folder = path.parent if path else Path(str(self._settings.value("export/folder", home)))
            self._name(folder / (path.stem if path else "smoothstep"))

    def _sync(self) -> None:
        """Follow the canvas, but keep what was typed here for as long as that stays the same."""
        project = self._editor.committed
        if (project.size, project.fps) != self._synced:
            self._synced = project.size, project.fps
            for box, value in zip(
                (self.width_box, self.height_box, self.fps),
                (*project.size, project.fps),
                strict=True,
            ):
                box.setValue(value)
        self.span.setEnabled(project.play_range is not None)
        if not project.play_range:
            self.span.setCurrentIndex(0)

    def _name(self, stem: Path) -> None:
        self.output.setText(str(Path(FORMATS[self.format.currentText()].format(stem))))

    def _follow_name(self) -> None:
        """The name picks the format, as it does on the command line."""
        typed = Job(Path(self.output.text()))
        for title, pattern in FORMATS.items():
            other = Job(Path(pattern.format("name")))
            if (other.suffix, bool(other.numbering)) == (typed.suffix, bool(typed.numbering)):
                self.format.blockSignals(True)
                self.format.setCurrentText(title)
                self.format.blockSignals(False)

    def _browse(self) -> None:
        options = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(
            self, "Export to", self.output.text(), options=options
        )[0]:
            self.output.setText(name)
            self._follow_name()
            if not Job(Path(name)).numbering:
                self._name(_stem_of(Path(name)))

    def _order(self) -> tuple[Project, Job]:
        size = int(self.width_box.value()), int(self.height_box.value())
        project = replace(self._editor.committed, size=size, fps=self.fps.value())
        output = Path(self.output.text().strip()).expanduser().absolute()
        job = Job(output, quality=get_args(Quality)[self.quality.currentIndex()], overwrite=True)
        if job.is_still:
            return project, replace(job, time=self._editor.time)
        if self.span.currentIndex() and project.play_range:
            job = replace(job, frames=tuple(sorted(map(project.frame_at, project.play_range))))
        return project, job

    def _begin(self) -> None:
        project, job = self._order()
        try:
            job.check(project)
        except (StudioError, OSError) as error:
            self._say(str(error), bad=True)
            return
        if replaced := job.replaced_files(project):
            what = (
                f"{len(replaced)} files in {job.output.parent} exist"
                if replaced[1:]
                else f"{replaced[0]} exists"
            )
            if not commands.confirm(self, "Replace", f"{what} already.", "Replace"):
                return
        self._job, self._outcome = job, {}
        self._first_report: tuple[float, int] | None = None
        self._settings.setValue("export/format", self.format.currentText())
        self._settings.setValue("export/quality", self.quality.currentText())
        self._settings.setValue("export/folder", str(_stem_of(job.output).parent))
        self._editor.playback.pause()  # on a software renderer it would halve the speed
        self._process = start_worker(worker.__name__, self)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finish)
        self._process.write(worker.order(project, replace(job, overwrite=bool(replaced))))
        self.progress.setValue(0)
        self._say("Starting…")
        self._show_running()

    def _show_running(self) -> None:
        self._form.setEnabled(not self.running)
        self.start.setEnabled(not self.running)
        self.cancel.setText("Cancel" if self.running else "Close")
        self.reveal.setVisible("notes" in self._outcome)

    def _say(self, text: str, bad: bool = False) -> None:
        self.status.setText(text)
        self.status.setStyleSheet("color: #ffb4ad" if bad else "")

    def _read(self) -> None:
        while self._process and self._process.canReadLine():
            report = json.loads(bytes(self._process.readLine().data()))
            if "done" not in report:
                self._outcome |= report
                continue
            done, total, now = report["done"], report["total"], time.monotonic()
            began, before = self._first_report = self._first_report or (now, done)
            left = (
                f", about {(now - began) / (done - before) * (total - done):.0f} s left"
                if now - began > 1
                else ""
            )
            self.progress.setRange(0, total)
            self.progress.setValue(done)
            self._say(f"Frame {done} of {total}{left}")

    def stop(self, wait: bool = False) -> None:
        if process := self._process:
            self._outcome["cancelled"] = True
            process.closeWriteChannel()
            QTimer.singleShot(5000, process, process.kill)  # a frame that never ends
            if wait and not process.waitForFinished(5000):
                process.kill()
                process.waitForFinished()

    def _finish(self) -> None:
        self._read()
        process, self._process = self._process, None
        assert process
        outcome = self._outcome
        if "notes" in outcome:
            self._say(" ".join([f"Wrote {self._job.output}.", *outcome["notes"]]))
        elif "cancelled" in outcome:
            self._say("Cancelled. Nothing was written.")
        else:
            last = (
                bytes(process.readAllStandardError().data())
                .decode(errors="replace")
                .splitlines()[-1:]
            )
            self._say(
                outcome.get("error", " ".join(["The export stopped unexpectedly.", *last])),
                bad=True,
            )
        if "notes" not in outcome:
            self.progress.setValue(0)
        process.deleteLater()
        self._show_running()
        self._editor.message.emit(self.status.text())
        self.ended.emit()
