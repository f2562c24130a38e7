"""Carries out an export. Nothing appears under its final name until all of it is written."""

from collections.abc import Callable, Generator
from contextlib import closing

from msgspec.structs import replace

from studio.export import gif, matte, png, webp
from studio.export.frames import loop_seam
from studio.export.inputs import check_inputs, clip_notes
from studio.export.job import VIDEO, Job
from studio.export.work import Work, Writer
from studio.model.files import replacing
from studio.model.project import Project

Progress = Callable[[int, int], None]
_LOOPING = (".json", ".gif", ".apng", ".webp")
_WRITERS: dict[str, Writer] = {
    ".png": png.write_still,
    ".apng": png.write_animation,
    ".gif": gif.write_gif,
    ".webp": webp.write_webp,
    ".pgm": matte.write_luma,
}


def prepared(project: Project, job: Job) -> Project:
    """What will be drawn. Raises if the job cannot be done."""
    drawn = matte.transition_alone(project, job) if job.obs or job.suffix == ".pgm" else project
    job.check(replace(drawn, layers=project.layers))  # the inputs left out are still not outputs
    check_inputs(drawn)
    return drawn


def run_export(project: Project, job: Job, progress: Progress | None = None) -> list[str]:
    """Returns notes on anything that had to be adjusted. Raising in `progress` cancels."""
    project = prepared(project, job)
    work = Work(project, job, job.times(project), project.rate)
    if (
        project.loop
        and job.suffix in _LOOPING
        and not job.frames
        and loop_seam(project) is not None
    ):
        work.notes.append("It does not end as it began, so it jumps each time that it loops.")
    with closing(work.inputs.playheads), closing(_steps(work)) as steps:
        for done, _ in enumerate(steps, 1):
            if progress:
                progress(done, len(work.times))
    lengths = [] if job.is_still or job.frames else clip_notes(project)
    return [*work.inputs.notes, *lengths, *work.notes]


def _steps(work: Work) -> Generator[None, None, None]:
    if work.job.numbering:
        yield from png.write_sequence(work)
        return
    if work.job.suffix == ".json":
        yield from png.write_sheet(work)
        return
    with replacing(work.job.output) as draft:
        if work.job.suffix in VIDEO:
            from studio.export.video import write_video  # PyAV takes a while to import

            yield from write_video(work, draft)
        else:
            yield from _WRITERS[work.job.suffix](work, draft)
