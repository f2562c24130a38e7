"""Carries out an export. Nothing appears under its final name until all of it is written."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from studio.export.frames import check_inputs, is_opaque, on_black, render_frames
from studio.export.job import Job, Numbering
from studio.export.pipeline import behind
from studio.export.png import encode_png
from studio.model.files import replacing, staging_folder
from studio.model.project import Project
from studio.render.renderer import Pixels

Progress = Callable[[int, int], None]
_QUEUED_PIXELS = 24_000_000


def run_export(project: Project, job: Job, progress: Progress | None = None) -> list[str]:
    """Returns notes on anything that had to be adjusted. Raising in `progress` cancels."""
    job.check(project)
    check_inputs(project)
    notes: list[str] = []
    times = job.times(project)
    with closing(_steps(project, job, times, notes)) as steps:
        for done, _ in enumerate(steps, 1):
            if progress:
                progress(done, len(times))
    return notes


def _steps(
    project: Project, job: Job, times: list[float], notes: list[str]
) -> Generator[None, None, None]:
    if numbering := job.numbering:
        yield from _write_sequence(project, job, times, numbering)
        return
    with replacing(job.output) as draft:
        if job.is_still:
            (pixels,) = render_frames(project, times)
            draft.write_bytes(encode_png(pixels, not is_opaque(project), job.quality))
            yield
            return
        from studio.export import video  # PyAV takes a while to import

        if (size := video.even(project.size)) != project.size:
            notes.append(
                f"H.264 needs even sides, so the video is {size[0]}x{size[1]}: "
                "the last column or row is repeated."
            )
        frames = render_frames(project if is_opaque(project) else on_black(project), times)
        yield from video.write_mp4(frames, draft, project.size, project.rate, job.quality)


def _write_sequence(
    project: Project, job: Job, times: list[float], numbering: Numbering
) -> Iterator[None]:
    alpha, indices = not is_opaque(project), job.indices(project)
    room = _QUEUED_PIXELS // (project.size[0] * project.size[1])
    threads = max(min(os.cpu_count() or 1, room, 8), 1)
    with staging_folder(job.output) as folder:

        def write(numbered: tuple[int, Pixels]) -> None:
            index, pixels = numbered
            (folder / str(index)).write_bytes(encode_png(pixels, alpha, job.quality))

        yield from behind(write, zip(indices, render_frames(project, times), strict=True), threads)
        stale = set(job.replaced_files(project)) if job.overwrite else set()
        for index in indices:
            stale.discard((folder / str(index)).replace(numbering.path(index)))
        for path in stale:
            path.unlink()
