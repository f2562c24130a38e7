"""An unexpected exception costs no work: a recovery copy is saved, and the log is pointed out."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from studio.foundation.paths import data_folder
from studio.ui.shell.window import Window
from studio.ui.widgets.questions import tell

_MOST_LOGGED = 1 << 20


def log_path() -> Path:
    return data_folder() / "errors.log"


def watch(window: Window) -> None:
    told: set[str] = set()

    def handle(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        report = "".join(traceback.format_exception(kind, error, trace))
        if report in told:  # a fault in painting comes again with every frame
            return
        told.add(report)
        print(report, file=sys.stderr)
        with suppress(OSError):
            log_path().parent.mkdir(parents=True, exist_ok=True)
            full = log_path().exists() and log_path().stat().st_size > _MOST_LOGGED
            with log_path().open("w" if full else "a", encoding="utf-8", errors="replace") as log:
                log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{report}\n")
        saved = window.documents.autosave.save()
        text = (
            f"Something went wrong: {kind.__name__}: {str(error)[:300]}\n\n"
            + ("A recovery copy holds any unsaved work. " if saved else "Save your work now. ")
            + f"The details are in {log_path()}"
        )
        # Later, since this may have come from inside a paint.
        QTimer.singleShot(0, window, lambda: tell(window, "Unexpected error", text).open())

    sys.excepthook = handle
