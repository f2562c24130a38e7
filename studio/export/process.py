"""An export in a process of its own, so that a driver crash cannot take the document with it.

The first line of stdin is the order. Each line of stdout is a report. Closing stdin cancels.
"""

import json
import os
import sys
import threading

from studio.document import storage
from studio.document.project import Project
from studio.export.settings import ExportSettings
from studio.foundation.errors import StudioError


class _Cancelled(Exception):
    pass


def order(project: Project, settings: ExportSettings) -> bytes:
    return json.dumps(storage.to_plain((project, settings))).encode() + b"\n"


def _report(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def main() -> None:
    from studio.export.exporter import run_export

    project, settings = storage.from_plain(
        json.loads(sys.stdin.buffer.readline()), tuple[Project, ExportSettings]
    )
    listener = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    listener.start()

    def progress(done: int, total: int) -> None:
        if not listener.is_alive():
            raise _Cancelled
        _report(done=done, total=total)

    try:
        _report(notes=run_export(project, settings, progress))
    except StudioError as error:
        _report(error=str(error))
    except (_Cancelled, BrokenPipeError):
        pass


if __name__ == "__main__":
    main()
