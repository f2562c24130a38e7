"""The `smoothstep` command. Heavy modules are imported by the command that needs them."""

import atexit
import gc
import json
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from click import Choice, argument, option

from studio.foundation.errors import StudioError, UsageError, on_command_line, suggest

_Command = Callable[..., Any]
_SOURCE = "An effect or preset id, a shader (.glsl, .frag, .metal) or a project (.smooth)."
_OUTPUT = (
    "frames/%04d.png, .png, .mp4, .webm, .mov, .gif, .apng, .webp, "
    ".json (a sprite sheet and its atlas) or .pgm (a luma wipe)."
)
_DESIGN_OPTIONS = ("from_", "to", "input", "size", "fps", "duration", "easing", "background")
_EXAMPLE = "smoothstep export circular-reveal -o reveal.mp4"


_overwrite = option("--overwrite", is_flag=True, help="Replace an existing OUT.")
_set = option(
    "--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Set a parameter. Repeatable."
)
_function = option(
    "--function", metavar="NAME", help="Which stitchable function of a .metal file to use."
)
_progress_float = option(
    "--progress",
    metavar="ARGUMENT",
    help="Make a Metal function a transition that moves this float.",
)


def _output(form: str, help: str) -> Callable[[_Command], _Command]:
    return option("-o", "--output", type=Path, required=True, metavar=form, help=help)


def _frame_range(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*:\s*(\d{1,9})\s*", text)):
        raise UsageError(f"--frames {text} is not understood. Write it like 0:59.")
    return int(match[1]), int(match[2])


def _assignments(texts: Sequence[str]) -> dict[str, str]:
    for text in texts:
        if "=" not in text:
            raise UsageError(f"--set {text} has no value. Write NAME=VALUE, like softness=0.2.")
    return {name.strip(): value for name, _, value in (text.partition("=") for text in texts)}


def _loaded(source: str, options: dict[str, Any], **design: Any) -> Any:
    """The project. Where a Metal file has other functions, this says which one is used."""
    from studio import api

    function, progress = options.pop("function"), options.pop("progress")
    project = api.load(source, function=function, progress=progress, **design)
    for shader in project.shaders if not (function or source.lower().endswith(".smooth")) else ():
        if (metal := project.effect(shader).metal) and metal.others:
            note = f"Using {metal.function}. --function picks another: {', '.join(metal.others)}."
            print(note, file=sys.stderr)
    return project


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


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def app() -> None:
    """Design smooth transitions and effects.

    With no command, `smoothstep [SOURCE]` opens the studio.
    """


@app.command("open")
@argument("source", required=False, help=_SOURCE)
@_function
@_progress_float
def open_window(source: str | None, **chosen: Any) -> int:
    """Open the studio."""
    from studio import api
    from studio.cli import doctor

    project = api.load(source, **chosen) if source else None
    if not doctor.has_display():
        raise StudioError(
            f"There is no display to open the studio on. Exporting needs none; try:\n  {_EXAMPLE}"
        )
    from studio.ui.shell.application import run_window

    return run_window(project, Path(source).absolute() if source else None)


@app.command("list")
@argument("words", nargs=-1, help="Show only what these find, best first.")
@option("--json", "as_json", is_flag=True, help="Every effect and parameter, as JSON.")
def list_effects(words: tuple[str, ...], as_json: bool) -> None:
    """Show the effect library."""
    from studio import library
    from studio.document.entries import MY_PRESETS, Bundled, all_entries, with_presets
    from studio.document.search import search

    entries = [entry for entry in all_entries([]) if entry.group != MY_PRESETS]
    found = search(entries, " ".join(words)) if words else list(with_presets(entries))
    if not found:
        raise StudioError(f"No effect matches '{' '.join(words)[:60]}'.")
    if as_json:
        ids = [entry.id for entry in found if entry.source == Bundled(entry.id)]
        print(json.dumps([library.bundled(one).described() for one in ids], indent=2))
        return
    width, previous = max(len(entry.id) for entry in found), None
    for entry in found:
        if not words and entry.group != previous:
            print(f"\n{entry.group}" if previous else entry.group)
        previous = entry.group
        print(f"  {entry.id:{width}}  {entry.role:10}  {entry.description}")


@app.command()
@argument("source", help=_SOURCE)
@_output("OUT", _OUTPUT)
@option("--from", "from_", metavar="FILE", help="The picture or clip that a transition leaves.")
@option("--to", metavar="FILE", help="The picture or clip that a transition reveals.")
@option("--input", metavar="FILE", help="A filter's picture or clip.")
@option("--size", metavar="WxH", help="Default: the project's, the first input's, or 1920x1080.")
@option("--fps", metavar="R", help="60, 29.97 or 30000/1001. Default: --input's, or 60.")
@option("--duration", metavar="S", help="Seconds. Default: --input's, or 2.")
@option("--time", metavar="S", help="The time of a still. Default: the middle.")
@option("--frames", metavar="A:B", help="Only these frames, both included, counted from 0.")
@option("--easing", metavar="E", help="A name, cubic-bezier(…) or spring(…). Default: smoothstep.")
@_set
@_function
@_progress_float
@option(
    "--quality",
    type=Choice(["draft", "good", "best"]),
    default="good",
    help="How hard the encoder works. Default: good.",
)
@option("--background", metavar="COLOUR", help="#rrggbb[aa], a name, or transparent.")
@option("--depth", default=8, metavar="8|16", help="Bits in a channel of a PNG.")
@option("--supersample", default=1, metavar="N", help="Draw N×N samples a pixel, up to 4.")
@option("--shutter", default="0", metavar="DEGREES", help="Motion blur. 180 is usual.")
@option(
    "--obs",
    type=Choice(["side-by-side", "mask-only"]),
    help="Write the transition as an OBS track-matte stinger.",
)
@_overwrite
def export(
    source: str, output: Path, frames: str | None, assignments: Sequence[str], **options: Any
) -> None:
    """Render frames or video. Needs no display."""
    from studio import api

    span = _frame_range(frames)
    design = {name: options.pop(name) for name in _DESIGN_OPTIONS}
    project = _loaded(source, options, values=_assignments(assignments), **design)
    # Unwind on a polite kill too, so that no half-written files stay behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with _progress() as progress:
        notes = api.export(project, output, frames=span, progress=progress, **options)
    print(*notes, f"Wrote {output}", sep="\n", file=sys.stderr)
    atexit.register(gc.freeze)  # or Python would spend a tenth of a second on its last garbage


@app.command("check")
@argument("sources", nargs=-1, required=True, help=f"{_SOURCE} Or a folder of shaders.")
@option("--json", "as_json", is_flag=True, help="The findings as JSON.")
@option(
    "--pictures", type=Path, metavar="FOLDER", help="Write a picture of each finding's pixels here."
)
@_function
@_progress_float
def run_check(sources: Sequence[str], as_json: bool, pictures: Path | None, **chosen: Any) -> int:
    """Test for compile errors, missed ends and NaN (faults), and pops and jagged edges (advice)."""
    from studio.cli import check
    from studio.library import user_folder

    reports = []
    for source in user_folder.with_folders_opened(list(sources)):
        found = check.findings_in(source, **chosen)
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
    return 0 if all(report["ok"] for report in reports) else 1


@app.command("code")
@argument("source", help=_SOURCE)
@option(
    "--target",
    type=Choice(["swiftui", "android", "web", "qtquick", "gl-transition", "shadertoy"]),
    required=True,
    help="What to write. web is a .html or a .js; swiftui, android and qtquick are folders.",
)
@_output("OUT", "A file or a folder.")
@option(
    "--layer", metavar="NAME", help="A layer, or its NAME:in or NAME:out. Default: the top effect."
)
@option("--name", default="", metavar="NAME", help="What to call its files and types.")
@option("--duration", metavar="S", help="Seconds. Default: 2.")
@option("--easing", metavar="E", help="The easing of a transition.")
@_set
@_function
@_progress_float
@_overwrite
def write_code(
    source: str,
    target: str,
    output: Path,
    duration: str | None,
    easing: str | None,
    assignments: Sequence[str],
    **options: Any,
) -> None:
    """Write the design as code that needs nothing of ours to run."""
    from studio import api

    values = _assignments(assignments)
    project = _loaded(source, options, duration=duration, easing=easing, values=values)
    notes = api.code(project, target, output, **options)
    print(*notes, f"Wrote {output}", sep="\n", file=sys.stderr)


@app.command()
@argument("project", type=Path, help="A project (.smooth).")
@_output("FOLDER", "Where to copy it.")
@option("--overwrite", is_flag=True, help="Replace an earlier copy.")
def collect(project: Path, output: Path, overwrite: bool) -> None:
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
@argument("pictures", nargs=-1, required=True, help="The pictures that an SVG links to.")
def allow(pictures: Sequence[str]) -> None:
    """Let an SVG draw a picture that lies outside its own folder."""
    from studio import api

    for picture in pictures:
        api.allow(picture)


@app.command("add")
@argument("collection", type=Path, help="A folder of shaders, or a .tgz or .zip of them.")
def add_collection(collection: Path) -> None:
    """Add a collection of shaders, such as gl-transitions, to your library."""
    from studio.library import collections

    folder, count = collections.add_collection(collection.resolve())
    print(f"Added {count} shaders in {folder}. `smoothstep check` tests a folder.", file=sys.stderr)


@app.command("doctor")
def run_doctor() -> int:
    """Show the GL driver and encoders found, and how to mend what is missing."""
    from studio.cli import doctor

    findings = list(doctor.findings())
    for subject, sound, text in findings:
        print(f"{'ok' if sound else 'FAULT':5}  {subject + ':':11} {text}")
    return 0 if all(sound for _, sound, _ in findings) else 1


@app.command("desktop")
def add_to_desktop() -> None:
    """Add the studio to the desktop's menu of applications."""
    from studio.cli import desktop

    print(f"Wrote {desktop.install_entry()}", file=sys.stderr)


def _with_command(arguments: list[str]) -> list[str]:
    first = arguments[0] if arguments else ""
    if first in app.commands or first.startswith("-"):
        return arguments
    if arguments[1:] and arguments[1].startswith(("--function", "--progress")):
        return ["open", *arguments]
    if len(arguments) > 1 or (
        first and suggest(first, app.commands, "-") != "-" and first.isalpha()
    ):
        advice = suggest(first, app.commands, f"To render it, write: smoothstep export {first} …")
        raise UsageError(f"There is no command '{first}'. {advice}")
    return ["open", *arguments]


def main(arguments: Sequence[str] | None = None) -> int:
    # Its threads take long to start, and then compete with the renderer for no gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    was_outside = on_command_line.set(True)
    try:
        if arguments == ["--version"]:
            from importlib.metadata import version

            print("smoothstep", version("smoothstep-studio"))
            return 0
        return int(app.main(_with_command(arguments), "smoothstep", standalone_mode=False) or 0)
    except StudioError as error:
        message, status = str(error), 2 if isinstance(error, UsageError) else 1
    except click.Abort:  # Ctrl+C
        return 128 + signal.SIGINT
    except click.ClickException as error:
        cause = " ".join(error.format_message().split())
        sentence = cause if cause[-1] in ".?)" else f"{cause}."
        message, status = f"{sentence} See smoothstep --help.", 2
    except OSError as error:
        message, status = f"{error.filename or 'Output'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory. Try a smaller --size.", 1
    finally:
        on_command_line.reset(was_outside)
    print(f"smoothstep: {message}", file=sys.stderr)
    return status
