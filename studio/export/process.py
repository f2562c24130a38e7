"""An export in a process of its own, so that a driver crash cannot take the document with it.

It takes one order, and reports its progress and its outcome. Dismissing it cancels.
"""

from contextlib import suppress

from studio.document import storage
from studio.document.project import Project
from studio.export.settings import ExportSettings
from studio.foundation.errors import StudioError
from studio.foundation.link import Dismissed, Link


def order(project: Project, settings: ExportSettings) -> object:
    return storage.to_plain((project, settings))


def main() -> None:
    from studio.export.exporter import run_export

    link = Link()

    def progress(done: int, total: int) -> None:
        link.order(0)  # raises once it is cancelled
        link.report(done=done, total=total)

    with suppress(Dismissed):
        project, settings = storage.from_plain(link.order(), tuple[Project, ExportSettings])
        try:
            link.report(notes=run_export(project, settings, progress))
        except StudioError as error:
            link.report(error=str(error))


if __name__ == "__main__":
    main()
