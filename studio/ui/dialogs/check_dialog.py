"""`smoothstep check` on the open project, run in another process."""

import json
import tempfile
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QLayout, QListWidget, QProgressBar, QWidget

from studio.document import storage
from studio.ui.state.editor import Editor
from studio.ui.state.workers import Worker
from studio.ui.widgets.controls import column, label, row


class CheckDialog(QDialog):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor = editor
        self.findings: list[dict[str, Any]] | None = None
        self.status = label("Checking at three aspect ratios…", "heading", wrap=True)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(4)
        self.list.setMinimumWidth(320)
        self.list.currentRowChanged.connect(self._show)
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.picture.setFixedWidth(320)
        self._details = QWidget()
        self._details.setLayout(row(self.list, self.picture, gap=12))
        self._details.hide()
        self._busy = QProgressBar(textVisible=False, maximum=0)
        self.status.setMinimumWidth(344)
        page = column(self.status, self._busy, self._details, margins=(18, 16, 18, 16), gap=10)
        page.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # it grows with its findings
        self.setLayout(page)
        self._folder = tempfile.TemporaryDirectory(prefix="smoothstep-")
        path = Path(self._folder.name, "project.smooth")
        path.write_bytes(storage.dumps(editor.committed))
        editor.playback.pause()
        self._process = Worker(
            "studio.cli", self, "check", str(path), "--json", "--pictures", self._folder.name
        )
        self._lines: list[str] = []
        self._process.reported.connect(self._lines.append)
        self._process.ended.connect(self._finish)

    def _finish(self) -> None:
        self._busy.hide()
        try:
            (report,) = json.loads("".join(self._lines))
        except ValueError:
            self.status.setText("The check stopped unexpectedly.")
            return
        self.findings = found = report["findings"]
        faults = sum(finding["fault"] for finding in found)
        clean = "It compiles, meets its ends, and has no NaN, no pops and no jagged edges."
        self.status.setText(f"Faults: {faults}. Advice: {len(found) - faults}." if found else clean)
        for finding in found:
            when = f" At {finding['time']:.2f} s." if "time" in finding else ""
            self.list.addItem(
                f"{'Fault' if finding['fault'] else 'Advice'}: {finding['message']}{when}"
            )
        self._details.setVisible(bool(found))
        self.list.setCurrentRow(0)

    def _show(self, index: int) -> None:
        finding = self.findings[index] if self.findings and index >= 0 else {}
        self.picture.setPixmap(QPixmap(finding["picture"]) if "picture" in finding else QPixmap())
        if "time" in finding:
            self._editor.playback.stop_at(finding["time"])

    def done(self, result: int) -> None:
        self._process.discard()
        self._folder.cleanup()
        super().done(result)
