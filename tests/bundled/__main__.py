"""Writes the bundled projects anew. `tests/run --docs` does this too."""

from studio import api
from studio.export.posters import poster_of
from studio.foundation.paths import TEMPLATES
from tests.bundled import BUILDERS
from tests.bundled.comparing import without_ids


def write_all():
    for path, build in BUILDERS.items():
        project = build()
        if not path.exists() or without_ids(api.load(path)) != without_ids(project):
            api.save(project, path)
        if path.parent == TEMPLATES:
            poster_of(path).save(path.with_suffix(".jpg"), quality=90)


if __name__ == "__main__":
    write_all()
