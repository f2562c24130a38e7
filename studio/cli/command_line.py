"""The `smoothstep` command. Heavy modules are imported by the command that needs them."""

import atexit
import gc
import json
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from click import Choice, argument, option

from studio.cli import completion, console, exporting, options
from studio.cli.starting import lasting
from studio.foundation.errors import StudioError, UsageError, on_command_line, suggest

_EXAMPLE = "smoothstep export circular-reveal -o reveal.mp4"


@click.group(cls=completion.Commands, context_settings={"help_option_names": ["-h", "--help"]})
def app() -> None:
    """Design smooth transitions and effects.

    With no command, `smoothstep [SOURCE]` opens the studio.
    """


app.add_command(exporting.export)
app.add_command(exporting.join)


@app.command("open")
@argument("source", required=False, help=options.SOURCE, shell_complete=completion.sources)
@options.metal
@option("--unsaved", is_flag=True, hidden=True, help="SOURCE is a copy from api.show, to delete.")
def open_window(source: str | None, unsaved: bool, **chosen: Any) -> int:
    """Open the studio."""
    with lasting():
        from studio import api
        from studio.cli import doctor
        from studio.foundation.paths import data_folder

    project = api.load(source, **chosen) if source else None
    if unsaved and source and Path(source).is_relative_to(data_folder()):
        Path(source).unlink()
        source = None
    if not doctor.has_display():
        raise StudioError(
            f"There is no display to open the studio on. Exporting needs none; try:\n  {_EXAMPLE}"
        )
    with lasting():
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
        ids += [] if words else library.BASICS
        print(json.dumps([library.bundled(one).described() for one in ids], indent=2))
        return
    width, previous = max(len(entry.id) for entry in found), None
    for entry in found:
        if not words and entry.group != previous:
            print(f"\n{entry.group}" if previous else entry.group)
        previous = entry.group
        print(f"  {entry.id:{width}}  {entry.role:10}  {entry.description}")


@app.command("check")
@argument(
    "sources",
    nargs=-1,
    required=True,
    help=f"{options.SOURCE} Or a folder of shaders.",
    shell_complete=completion.sources,
)
@option("--json", "as_json", is_flag=True, help="The findings as JSON.")
@option(
    "--pictures",
    type=options.PATH,
    metavar="FOLDER",
    help="Write a picture of each finding's pixels here.",
)
@options.metal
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
@options.source
@option(
    "--target",
    type=Choice(["swiftui", "android", "web", "qtquick", "gl-transition", "shadertoy"]),
    required=True,
    help="What to write. web is a .html or a .js; swiftui, android and qtquick are folders.",
)
@options.output("OUT", "A file or a folder.")
@option(
    "--layer", metavar="NAME", help="A layer, or its NAME:in or NAME:out. Default: the top effect."
)
@option("--name", default="", metavar="NAME", help="What to call its files and types.")
@option("--duration", metavar="S", help="Seconds. Default: 2.")
@options.easing("The easing of a transition.")
@options.assignments
@options.metal
@options.overwrite
def write_code(
    source: str,
    target: str,
    output: Path,
    layer: str | None,
    name: str,
    overwrite: bool,
    assigned: Sequence[str],
    **design: Any,
) -> None:
    """Write the design as code that needs nothing of ours to run."""
    with lasting():
        from studio import api

    project = options.loaded(source, values=options.values_of(assigned), **design)
    notes = api.code(project, target, output, layer=layer, name=name, overwrite=overwrite)
    print(*notes, f"Wrote {output}", sep="\n", file=sys.stderr)


@app.command()
@argument("project", type=options.PATH, help="A project (.smooth).")
@options.output("FOLDER", "Where to copy it.")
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
@argument(
    "pictures",
    nargs=-1,
    required=True,
    type=options.FILE,
    help="The pictures that an SVG links to.",
)
def allow(pictures: Sequence[str]) -> None:
    """Let an SVG draw a picture that lies outside its own folder."""
    from studio import api

    for picture in pictures:
        api.allow(picture)


@app.command("add")
@argument("collection", type=options.PATH, help="A folder of shaders, or a .tgz or .zip of them.")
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


@app.command("completion")
@argument("shell", type=Choice(completion.SHELLS), help="The shell to write it for.")
def print_completion(shell: str) -> None:
    """Print the script that lets Tab complete commands, effects and parameters."""
    print(completion.script(app, shell))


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
    atexit.register(gc.freeze)  # or Python would spend a tenth of a second on its last garbage
    console.write_utf8()
    arguments = console.with_wildcards_expanded(sys.argv[1:] if arguments is None else arguments)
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
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would flush it, and fail again
        message, status = "The program that was reading the output has stopped.", 1
    except OSError as error:
        message, status = f"{error.filename or 'Output'}: {error.strerror or error}.", 1
    except MemoryError:
        message, status = "Out of memory. Try a smaller --size.", 1
    finally:
        on_command_line.reset(was_outside)
    print(f"smoothstep: {message}", file=sys.stderr)
    return status
