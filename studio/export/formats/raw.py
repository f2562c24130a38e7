"""Frames with no container, on standard output, for FFmpeg or any other program to read."""

import sys

from studio.export.parallel import ordered_map
from studio.export.session import Session, Steps
from studio.foundation.errors import UsageError


def write_pipe(session: Session) -> Steps:
    (width, height), depth = session.project.size, session.settings.depth
    layout = "rgba" if depth == 8 else "rgba64le"
    reader = f"ffmpeg -f rawvideo -pix_fmt {layout} -s {width}x{height} -r {session.rate} -i -"
    if sys.stdout.isatty():
        raise UsageError(f"Raw frames would fill the terminal. Add: | {reader} out.mp4")
    session.note(f"Wrote raw frames, as this reads them: {reader}")
    frames = (pixels.tobytes() for pixels in session.frames(depth))
    for _ in ordered_map(sys.stdout.buffer.write, frames, threads=1):
        yield
    sys.stdout.buffer.flush()
