"""Starting one of the studio's modules as a child process."""

import sys

from PySide6.QtCore import QObject, QProcess


def start_worker(module: str, parent: QObject, *arguments: str) -> QProcess:
    process = QProcess(parent)
    # -P keeps the working folder, which may hold anyone's files, off the import path.
    process.start(sys.executable, ["-P", "-m", module, *arguments])
    return process
