"""Writes a design for one of the targets."""

import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design, choose_design, designs_of
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError, suggest
from studio.foundation.files import replacing, replacing_together
from studio.shaders.source_files import read_source


@dataclass(frozen=True)
class Target:
    title: str
    summary: str
    suffixes: tuple[str, ...]  # none for a folder


TARGETS = {
    "swiftui": Target("SwiftUI", "Add both files to an app for iOS 17 or macOS 14.", ()),
    "web": Target(
        "Web", "One page on WebGL 2, with a class to lift into a site.", (".html", ".htm")
    ),
    "qtquick": Target("Qt Quick", "A component for Qt 6, with its compiled shader.", ()),
    "gl-transition": Target(
        "gl-transition", "For editly and other players of gl-transitions.", (".glsl", ".frag")
    ),
    "shadertoy": Target("Shadertoy", "Paste it at shadertoy.com/new.", (".glsl", ".frag")),
}


def bundle_for(design: Design, target: str, name: str = "") -> Bundle:
    # Each target is a module of its name. Importing all five would be much of a run's time.
    module = import_module(f"{__package__}.targets.{target.replace('-', '_')}")
    write: Callable[[Design, str], Bundle] = module.write
    return write(design, design.name(name))


def _check_place(target: str, output: Path, overwrite: bool) -> None:
    suffixes = TARGETS[target].suffixes
    if suffixes and (output.suffix.lower() not in suffixes or output.is_dir()):
        raise UsageError(
            f"The {target} target is one file. Give -o a name that ends in {suffixes[0]}."
        )
    if not suffixes and os.path.lexists(output) and not output.is_dir():
        raise UsageError(
            f"{output} is a file, and the {target} target is a folder. Choose another name."
        )
    if os.path.lexists(output) and not overwrite:
        raise UsageError(f"{output} exists. Add --overwrite, or choose another name.")


def refuse_own_source(project: Project, output: Path) -> None:
    try:
        source = read_source(output)
    except StudioError:
        return
    if source in project.shaders.values():
        raise UsageError(f"{output} is one of the inputs. Choose another name.")


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def save(bundle: Bundle, target: str, output: Path) -> None:
    """Other files in a folder are left alone."""
    if TARGETS[target].suffixes:
        (content,) = bundle.files.values()
        with replacing(output) as draft:
            draft.write_bytes(_as_bytes(content))
        return
    # Staged inside the folder, which may be on another disk than its parent.
    with replacing_together(output / next(iter(bundle.files))) as batch:
        for name, content in bundle.files.items():
            batch.draft(output / name).write_bytes(_as_bytes(content))


def write_code(
    project: Project,
    target: str,
    output: Path,
    layer: str | None = None,
    overwrite: bool = False,
    name: str = "",
) -> list[str]:
    """Returns notes on what was left out, and on what is left to do."""
    if target not in TARGETS:
        raise UsageError(f"There is no target '{target[:60]}'. {suggest(target, TARGETS)}")
    refuse_own_source(project, output)
    _check_place(target, output, overwrite)
    design = choose_design(project, layer, prefer_transition=target == "gl-transition")
    bundle = bundle_for(design, target, name)
    save(bundle, target, output)
    others = [
        f"{other.title} is not included. Write it with --layer "
        + shlex.quote(f"{design.layer.name}:{other.side}")
        for other in designs_of(project, design.layer)
        if other.side != design.side
    ]
    return [*design.notes(), *others, *bundle.notes]
