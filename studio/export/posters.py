"""One small picture of a project, for the start. Those of users' files are drawn in a process.

Each order names a project's file, and a report says that it is done.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from studio.document import storage
from studio.export.frames import render_frames
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing
from studio.foundation.fingerprints import fingerprint
from studio.foundation.link import Dismissed, Link
from studio.foundation.paths import cache_folder

SIZE = (448, 252)
_GROUND = "#2b3040"


def poster_of(path: Path) -> Image.Image:
    """The frame in the middle of a project, whole, over a dark ground."""
    project = storage.load(path)
    scale = min(SIZE[0] / project.size[0], SIZE[1] / project.size[1])
    width, height = (max(round(side * scale), 1) for side in project.size)
    (frame,) = render_frames(replace(project, size=(width, height)), [project.duration / 2])
    poster = Image.new("RGBA", SIZE, _GROUND)
    poster.alpha_composite(
        Image.fromarray(frame), ((SIZE[0] - width) // 2, (SIZE[1] - height) // 2)
    )
    return poster.convert("RGB")


def cached_path(path: Path) -> Path:
    """Among the library's thumbnails, so that it is trimmed with them."""
    digest = hashlib.sha256(ascii((SIZE, path, fingerprint(path))).encode()).hexdigest()
    return cache_folder() / "thumbnails" / f"{digest[:24]}.jpg"


def main() -> None:
    link = Link()
    while True:
        path = Path(link.order())
        with suppress(StudioError):  # its tile stays plain, and opening it says what is wrong
            poster = poster_of(path)
            with replacing(cached_path(path)) as draft:
                poster.save(draft, quality=90)
        link.report()


if __name__ == "__main__":
    with suppress(Dismissed):
        main()
