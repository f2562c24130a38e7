"""Carries out an export. Nothing appears under its final name until all of it is written."""

from collections.abc import Callable, Generator
from contextlib import closing

from msgspec.structs import replace

from studio.document.project import Project
from studio.export.formats import gif, mattes, png, raw, webp
from studio.export.frames import loop_seam
from studio.export.inputs import check_inputs, clip_notes
from studio.export.session import Session, Writer
from studio.export.settings import VIDEO, ExportSettings
from studio.foundation.files import replacing
from studio.render.gl.headless import starting_early
from studio.scene.voices import voices

Progress = Callable[[int, int], None]
_LOOPING = (".json", ".gif", ".apng", ".webp")
_WRITERS: dict[str, Writer] = {
    ".png": png.write_still,
    ".apng": png.write_animation,
    ".gif": gif.write_gif,
    ".webp": webp.write_webp,
    ".pgm": mattes.write_luma,
}


def prepared(project: Project, settings: ExportSettings) -> Project:
    """What will be drawn. Raises if the job cannot be done."""
    drawn = (
        mattes.transition_alone(project, settings)
        if settings.obs or settings.suffix == ".pgm"
        else project
    )
    settings.check(
        replace(drawn, layers=project.layers)
    )  # the inputs left out are still not outputs
    check_inputs(drawn)
    return drawn


@starting_early()
def run_export(
    project: Project, settings: ExportSettings, progress: Progress | None = None
) -> list[str]:
    """Returns notes on anything that had to be adjusted. Raising in `progress` cancels."""
    project = prepared(project, settings)
    session = Session(project, settings, settings.times(project), project.rate)
    if (
        project.loop
        and settings.suffix in _LOOPING
        and not settings.frames
        and loop_seam(project) is not None
    ):
        session.notes.append("It does not end as it began, so it jumps each time that it loops.")
    if not (settings.is_still or settings.suffix in VIDEO) and any(
        voice.layer.is_sound for voice in voices(project)
    ):
        session.notes.append("This format has no sound. MP4, WebM and MOV keep it.")
    with closing(session.inputs.playheads), closing(_steps(session)) as steps:
        for done, _ in enumerate(steps, 1):
            if progress:
                progress(done, len(session.times))
    lengths = [] if settings.is_still or settings.frames else clip_notes(project)
    return [*session.inputs.notes, *lengths, *session.notes]


def _steps(session: Session) -> Generator[None, None, None]:
    if session.settings.is_pipe:
        yield from raw.write_pipe(session)
        return
    if session.settings.numbering:
        yield from png.write_sequence(session)
        return
    if session.settings.suffix == ".json":
        yield from png.write_sheet(session)
        return
    with replacing(session.settings.output) as draft:
        if session.settings.suffix in VIDEO:
            from studio.export.formats.movies import write_video  # PyAV takes a while to import

            yield from write_video(session, draft)
        else:
            yield from _WRITERS[session.settings.suffix](session, draft)
