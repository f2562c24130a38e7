"""The `smoothstep` command. Heavy modules are imported by the command that needs them."""

import json
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from studio.foundation.errors import StudioError, UsageError, suggest

app = typer.Typer(
    help="Design smooth transitions and effects. With no command, `smoothstep [SOURCE]` opens "
    "the studio.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_SOURCE = "An effect or preset id, a shader (.glsl, .frag) or a project (.smooth)."
_OUTPUT = (
    "frames/%04d.png, .png, .mp4, .webm, .mov, .gif, .apng, .webp, "
    ".json (a sprite sheet and its atlas) or .pgm (a luma wipe)."
)
_COMMANDS = (
    "open",
    "list",
    "export",
    "check",
    "code",
    "collect",
    "allow",
    "add",
    "doctor",
    "desktop",
)
_EXAMPLE = "smoothstep export circular-reveal -o reveal.mp4"


def _option(*names: str, form: str, help: str) -> Any:
    return Option(*names, metavar=form, help=help, show_default=False)


def _frame_range(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*:\s*(\d{1,9})\s*", text)):
        raise UsageError(f"--frames {text} is not understood. Write it like 0:59.")
    return int(match[1]), int(match[2])


def _assignments(texts: list[str]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise UsageError(f"--set {text} has no value. Write NAME=VALUE, like softness=0.2.")
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal; elsewhere a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Exporting", total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
        return
    last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > 5:
            last = time.monotonic()
            print(f"Frame {done} of {total}", file=sys.stderr)

    yield report


@app.command("open")
def open_window(source: Annotated[str | None, Argument(help=_SOURCE)] = None) -> None:
    """Open the studio."""
    from studio import api
    from studio.cli import doctor

    project = api.load(source) if source else None
    if not doctor.has_display():
        raise StudioError(
            f"There is no display to open the studio on. Exporting needs none; try:\n  {_EXAMPLE}"
        )
    from studio.ui.shell.application import run_window

    raise typer.Exit(run_window(project, Path(source).absolute() if source else None))


@app.command("list")
def list_effects(
    as_json: Annotated[bool, Option("--json", help="Every effect and parameter, as JSON.")] = False,
) -> None:
    """Show the effect library."""
    from studio import library
    from studio.document import presets
    from studio.document.edits import applying
    from studio.library import user_folder

    if as_json:
        print(json.dumps([effect.described() for effect in library.all_effects()], indent=2))
        return
    rows: list[tuple[str, str, str, str]]
    rows = [(e.collection, e.id, e.role, e.description) for e in library.all_effects()]
    for preset in presets.bundled_presets().values():
        rows.append(("presets", preset.id, applying.role_of(preset), preset.description))
    for path in user_folder.library_files():
        rows.append((path.parent.name, path.stem, "", user_folder.summary(path)))
    width, previous = max(len(row[1]) for row in rows), None
    for collection, name, role, description in rows:
        if collection != previous:
            print(f"\n{collection.capitalize()}" if previous else collection.capitalize())
        previous = collection
        print(f"  {name:{width}}  {role:10}  {description}")


@app.command()
def export(
    source: Annotated[str, Argument(help=_SOURCE)],
    output: Annotated[Path, _option("-o", "--output", form="OUT", help=_OUTPUT)],
    from_: Annotated[
        str | None,
        _option("--from", form="FILE", help="The picture or clip that a transition leaves."),
    ] = None,
    to: Annotated[
        str | None,
        _option("--to", form="FILE", help="The picture or clip that a transition reveals."),
    ] = None,
    input: Annotated[str | None, _option(form="FILE", help="A filter's picture or clip.")] = None,
    size: Annotated[
        str | None,
        _option(form="WxH", help="Default: the project's, the first input's, or 1920x1080."),
    ] = None,
    fps: Annotated[
        str | None, _option(form="R", help="60, 29.97 or 30000/1001. Default: --input's, or 60.")
    ] = None,
    duration: Annotated[
        str | None, _option(form="S", help="Seconds. Default: --input's, or 2.")
    ] = None,
    time: Annotated[
        str | None, _option(form="S", help="The time of a still. Default: the middle.")
    ] = None,
    frames: Annotated[
        str | None, _option(form="A:B", help="Only these frames, both included, counted from 0.")
    ] = None,
    easing: Annotated[
        str | None,
        _option(form="E", help="A name, cubic-bezier(…) or spring(…). Default: smoothstep."),
    ] = None,
    assignments: Annotated[
        list[str] | None, _option("--set", form="NAME=VALUE", help="Set a parameter. Repeatable.")
    ] = None,
    quality: Annotated[
        Literal["draft", "good", "best"], Option(help="How hard the encoder works.")
    ] = "good",
    background: Annotated[
        str | None, _option(form="COLOUR", help="#rrggbb[aa], a name, or transparent.")
    ] = None,
    depth: Annotated[int, _option(form="8|16", help="Bits in a channel of a PNG.")] = 8,
    supersample: Annotated[int, _option(form="N", help="Draw N×N samples a pixel, up to 4.")] = 1,
    shutter: Annotated[str, _option(form="DEGREES", help="Motion blur. 180 is usual.")] = "0",
    obs: Annotated[
        Literal["side-by-side", "mask-only"] | None,
        Option(help="Write the transition as an OBS track-matte stinger."),
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing OUT.")] = False,
) -> None:
    """Render frames or video. Needs no display."""
    from studio import api

    span = _frame_range(frames)
    project = api.load(
        source,
        from_=from_,
        to=to,
        input=input,
        size=size,
        fps=fps,
        duration=duration,
        easing=easing,
        background=background,
        values=_assignments(assignments or []),
    )
    # Unwind on a polite kill too, so that no half-written files stay behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with _progress() as progress:
        notes = api.export(
            project,
            output,
            time=time,
            frames=span,
            quality=quality,
            depth=depth,
            supersample=supersample,
            shutter=shutter,
            obs=obs,
            overwrite=overwrite,
            progress=progress,
        )
    print(*notes, f"Wrote {output}", sep="\n", file=sys.stderr)


@app.command("check")
def run_check(
    sources: Annotated[list[str], Argument(help=f"{_SOURCE} Or a folder of shaders.")],
    as_json: Annotated[bool, Option("--json", help="The findings as JSON.")] = False,
    pictures: Annotated[
        Path | None, _option(form="FOLDER", help="Write a picture of each finding's pixels here.")
    ] = None,
) -> None:
    """Test for compile errors, missed ends and NaN (faults), and pops and jagged edges (advice)."""
    from studio import api
    from studio.cli import check
    from studio.library import user_folder

    reports = []
    for source in user_folder.with_folders_opened(sources):
        try:
            found = check.findings(api.load(source))
        except UsageError:
            raise
        except StudioError as error:
            found = [check.Finding("compile", str(error))]
        described = [finding.described() for finding in found]
        for number, finding in enumerate(found, 1):
            if pictures and finding.failing is not None:
                path = pictures / f"{Path(source).stem}-{number}-{finding.kind}.png"
                finding.write_picture(path)
                described[number - 1]["picture"] = str(path)
        sound = not any(finding.is_fault for finding in found)
        reports.append({"source": source, "ok": sound, "findings": described})
        if not as_json:
            lines = (f"\n  {'FAULT' if f.is_fault else 'advice'}: {f}" for f in found)
            print(f"{source}: {'ok' if sound else 'FAILED'}{''.join(lines)}", flush=True)
    if as_json:
        print(json.dumps(reports, indent=2))
    raise typer.Exit(0 if all(report["ok"] for report in reports) else 1)


@app.command("code")
def write_code(
    source: Annotated[str, Argument(help=_SOURCE)],
    target: Annotated[
        Literal["swiftui", "web", "qtquick", "gl-transition", "shadertoy"],
        Option(help="What to write. swiftui and qtquick are folders.", show_default=False),
    ],
    output: Annotated[Path, _option("-o", "--output", form="OUT", help="A file or a folder.")],
    layer: Annotated[
        str | None,
        _option(form="NAME", help="A layer, or its NAME:in or NAME:out. Default: the top effect."),
    ] = None,
    name: Annotated[str, _option(form="NAME", help="What to call its files and types.")] = "",
    duration: Annotated[str | None, _option(form="S", help="Seconds. Default: 2.")] = None,
    easing: Annotated[str | None, _option(form="E", help="The easing of a transition.")] = None,
    assignments: Annotated[
        list[str] | None, _option("--set", form="NAME=VALUE", help="Set a parameter. Repeatable.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing OUT.")] = False,
) -> None:
    """Write the design as code that needs nothing of ours to run."""
    from studio import api

    values = _assignments(assignments or [])
    project = api.load(source, duration=duration, easing=easing, values=values)
    notes = api.code(project, target, output, layer=layer, name=name, overwrite=overwrite)
    print(*notes, f"Wrote {output}", sep="\n", file=sys.stderr)


@app.command()
def collect(
    project: Annotated[Path, Argument(help="A project (.smooth).")],
    output: Annotated[Path, _option("-o", "--output", form="FOLDER", help="Where to copy it.")],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an earlier copy.")] = False,
) -> None:
    """Copy a project with all its pictures, clips and fonts to one folder."""
    from studio import api

    if project.suffix.lower() != ".smooth":
        raise UsageError(f"{project} is not a project. Name a .smooth file.")
    copy = output if output.suffix.lower() == ".smooth" else output / project.name
    if copy.exists() and not overwrite:
        raise UsageError(f"{copy} exists. Add --overwrite, or choose another folder.")
    api.collect(api.load(project), copy)
    print(f"Wrote {copy}", file=sys.stderr)


@app.command()
def allow(
    pictures: Annotated[list[Path], Argument(help="The pictures that an SVG links to.")],
) -> None:
    """Let an SVG draw a picture that lies outside its own folder."""
    from studio import api

    for picture in pictures:
        api.allow(picture)


@app.command("add")
def add_collection(
    collection: Annotated[Path, Argument(help="A folder of shaders, or a .tgz or .zip of them.")],
) -> None:
    """Add a collection of shaders, such as gl-transitions, to your library."""
    from studio.library import collections

    folder, count = collections.add_collection(collection.resolve())
    print(f"Added {count} shaders in {folder}. `smoothstep check` tests a folder.", file=sys.stderr)


@app.command("doctor")
def run_doctor() -> None:
    """Show the GL driver and encoders found, and how to mend what is missing."""
    from studio.cli import doctor

    findings = list(doctor.findings())
    for subject, sound, text in findings:
        print(f"{'ok' if sound else 'FAULT':5}  {subject + ':':11} {text}")
    raise typer.Exit(0 if all(sound for _, sound, _ in findings) else 1)


@app.command("desktop")
def add_to_desktop() -> None:
    """Add the studio to the desktop's menu of applications."""
    from studio.cli import desktop

    print(f"Wrote {desktop.install_entry()}", file=sys.stderr)


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first in _COMMANDS or first.startswith("-"):
        return arguments
    if len(arguments) > 1 or (first and suggest(first, _COMMANDS, "-") != "-" and first.isalpha()):
        advice = suggest(first, _COMMANDS, f"To render it, write: smoothstep export {first} …")
        raise UsageError(f"There is no command '{first}'. {advice}")
    return ["open", *arguments]


def main(arguments: Sequence[str] | None = None) -> int:
    # Its threads take long to start, and then compete with the renderer for no gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if arguments == ["--version"]:
            from importlib.metadata import version

            print("smoothstep", version("smoothstep-studio"))
            return 0
        return int(app(_with_command(arguments), "smoothstep", standalone_mode=False) or 0)
    except StudioError as error:
        message, status = str(error), 2 if isinstance(error, UsageError) else 1
    except typer.TyperException as error:
        cause = error.format_message().replace("Value error, ", "")
        sentence = cause if cause[-1] in ".?)" else f"{cause}."
        message, status = f"{sentence} See smoothstep --help.", 2
    except OSError as error:
        message, status = f"{error.filename or 'Output'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory. Try a smaller --size.", 1
    print(f"smoothstep: {message}", file=sys.stderr)
    return status
