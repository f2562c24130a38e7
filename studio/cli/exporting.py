"""The commands that render: `export` and `join`."""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from click import Choice, argument, option

from studio.cli import completion, options
from studio.cli.options import FILE, PATH
from studio.cli.starting import lasting
from studio.foundation.errors import UsageError

_OUTPUT = (
    "frames/%04d.png, .png, .mp4, .webm, .mov, .gif, .apng, .webp, "
    ".json (a sprite sheet and its atlas), .pgm (a luma wipe), or - for raw frames on a pipe."
)
_WRITING = ("time", "frames", "quality", "depth", "supersample", "shutter", "obs", "overwrite")

_writing_options = options.together(
    option("--background", metavar="COLOUR", help="#rrggbb[aa], a name, or transparent."),
    options.assignments,
    option("--time", metavar="S", help="The time of a still. Default: the middle."),
    option("--frames", metavar="A:B", help="Only these frames, both included, counted from 0."),
    option(
        "--quality",
        type=Choice(["draft", "good", "best"]),
        default="good",
        help="How hard the encoder works. Default: good.",
    ),
    option("--depth", default=8, metavar="8|16", help="Bits in a channel of a PNG or a raw frame."),
    option("--supersample", default=1, metavar="N", help="Draw N×N samples a pixel, up to 4."),
    option("--shutter", default="0", metavar="DEGREES", help="Motion blur. 180 is usual."),
    option(
        "--obs",
        type=Choice(["side-by-side", "mask-only"]),
        help="Write the transition as an OBS track-matte stinger.",
    ),
    options.overwrite,
)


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


def _writing(given: dict[str, Any]) -> dict[str, Any]:
    """Take the options that say how to write out from those that say what to."""
    return {name: given.pop(name) for name in _WRITING}


def _write(project: Any, output: Path, writing: dict[str, Any]) -> None:
    from studio import api

    # Unwind on a polite kill too, so that no half-written files stay behind.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with _progress() as progress:
        notes = api.export(project, output, progress=progress, **writing)
    print(*notes, *([] if str(output) == "-" else [f"Wrote {output}"]), sep="\n", file=sys.stderr)


@click.command()
@options.source
@options.output("OUT", _OUTPUT)
@option(
    "--from",
    "from_",
    type=FILE,
    metavar="FILE",
    help="The picture or clip that a transition leaves.",
)
@option("--to", type=FILE, metavar="FILE", help="The picture or clip that a transition reveals.")
@option("--input", type=FILE, metavar="FILE", help="A filter's picture or clip.")
@option("--size", metavar="WxH", help="Default: the project's, the first input's, or 1920x1080.")
@option("--fps", metavar="R", help="60, 29.97 or 30000/1001. Default: --input's, or 60.")
@option("--duration", metavar="S", help="Seconds. Default: --input's, or 2.")
@options.easing("A name, cubic-bezier(…) or spring(…). Default: smoothstep.")
@option(
    "--table",
    type=PATH,
    metavar="FILE",
    help="A CSV or JSON table of values. Each row is exported, to an OUT like {row}.png.",
)
@options.metal
@_writing_options
def export(
    source: str, output: Path, table: Path | None, assigned: Sequence[str], **design: Any
) -> None:
    """Render frames or video. Needs no display."""
    writing, design["values"] = _writing(design), options.values_of(assigned)
    project = options.loaded(source, **design)
    if table is None:
        _write(project, output, writing)
        return
    from studio.cli import batch

    for variant in batch.variants(table, project, source, design, output, writing):
        _write(*variant, writing)


@click.command()
@argument("files", nargs=-1, required=True, type=FILE, help="Photos and clips, in order.")
@options.output("OUT", "Any format of export, or a project (.smooth) to refine in the studio.")
@option(
    "--transition",
    multiple=True,
    default=["crossfade"],
    metavar="ID",
    help="Repeatable, and used in turn. Default: crossfade.",
    shell_complete=completion.transitions,
)
@option(
    "--transition-duration", default="1", metavar="S", help="Default: 1. With 0 there are cuts."
)
@option(
    "--hold",
    metavar="S",
    help="How long a photo shows, its transitions included. Default: 2 more than those.",
)
@option("--pan-zoom", is_flag=True, help="Give each photo a slow move.")
@option("--music", type=FILE, metavar="FILE", help="A sound to lay under the show.")
@option("--size", metavar="WxH", help="Default: the first clip's, or else the first photo's.")
@option("--fps", metavar="R", help="Default: the first clip's, or else 30.")
@option("--duration", metavar="S", help="Stretch the show to this. Clips keep their speed.")
@options.easing("That of every transition. Default: each one's own.")
@_writing_options
def join(files: Sequence[str], output: Path, assigned: Sequence[str], **design: Any) -> None:
    """Make a show of photos and clips, one after another."""
    with lasting():
        from studio import api

    writing = _writing(design)
    project = api.join(files, values=options.values_of(assigned), **design)
    if output.suffix.lower() != ".smooth":
        _write(project, output, writing)
        return
    if output.exists() and not writing["overwrite"]:
        raise UsageError(f"{output} exists. Add --overwrite, or choose another name.")
    api.save(project, output)
    print(f"Wrote {output}", file=sys.stderr)
