"""Writes a design for one of the targets."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from studio.codegen.bundle import Bundle
from studio.codegen.design import Design, choose_design, designs_of
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError, option, shell_word, suggest
from studio.foundation.files import replacing, replacing_together
from studio.shaders.source_files import read_source
from studio.shaders.sources import texts_of


@dataclass(frozen=True)
class Target:
    title: str
    summary: str
    module: str  # in `targets`. Importing them all would be much of a run's time.
    suffixes: tuple[str, ...] = ()  # none for a folder


TARGETS = {
    "swiftui": Target("SwiftUI", "Add both files to an app for iOS 17 or macOS 14.", "swiftui"),
    "android": Target("Android", "Jetpack Compose, with the shader in AGSL.", "android"),
    "web": Target("Web", "One page on WebGL 2, with controls.", "web.page", (".html", ".htm")),
    "web-module": Target(
        "Web module", "An ES module with a custom element, and its types.", "web.module", (".js",)
    ),
    "qtquick": Target("Qt Quick", "A component for Qt 6, with its compiled shader.", "qtquick"),
    "gl-transition": Target(
        "gl-transition",
        "For editly and other players of gl-transitions.",
        "gl_transition",
        (".glsl", ".frag"),
    ),
    "shadertoy": Target(
        "Shadertoy", "Paste it at shadertoy.com/new.", "shadertoy", (".glsl", ".frag")
    ),
}
_LEFT_OUT = {
    "effects": "The layer's own effects are",
    "in": "The layer's transition in is",
    "out": "The layer's transition out is",
}


def bundle_for(design: Design, target: str, name: str = "") -> Bundle:
    design.refuse_copies()
    module = import_module(f"{__package__}.targets.{TARGETS[target].module}")
    write: Callable[[Design, str], Bundle] = module.write
    return write(design, design.name(name))


def _refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise UsageError(f"{path} exists. Add {option('overwrite', True)}, or choose another name.")


def _check_place(target: str, output: Path) -> None:
    suffixes = TARGETS[target].suffixes
    if suffixes and (output.suffix.lower() not in suffixes or output.is_dir()):
        ending = ".html for a page, or .js for a module" if target == "web" else suffixes[0]
        raise UsageError(f"The {target} target is a file. Give -o a name that ends in {ending}.")
    if not suffixes and os.path.lexists(output) and not output.is_dir():
        raise UsageError(
            f"{output} is a file, and the {target} target is a folder. Choose another name."
        )


def refuse_own_source(project: Project, output: Path, content: str | bytes = "") -> None:
    try:
        source = read_source(output)
    except StudioError:
        return
    inputs = (text for shader in project.shaders.values() for text in texts_of(shader).values())
    if source != content and source in inputs:
        raise UsageError(f"{output} is one of the inputs. Choose another name.")


def _as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def destinations(bundle: Bundle, target: str, output: Path) -> list[Path]:
    """Where each file goes: in the folder, or else beside the first, under its name."""
    if not TARGETS[target].suffixes:
        return [output / name for name in bundle.files]
    _, *others = bundle.files
    return [output, *(output.with_suffix("".join(Path(name).suffixes)) for name in others)]


def save(bundle: Bundle, target: str, output: Path) -> None:
    """Write all the files or none. Other files in a folder are left alone."""
    files = dict(zip(destinations(bundle, target, output), bundle.files.values(), strict=True))
    if len(files) == 1:
        with replacing(output) as draft:
            draft.write_bytes(_as_bytes(files[output]))
        return
    # Staged inside the folder, which may be on another disk than its parent.
    with replacing_together(next(iter(files))) as batch:
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            batch.draft(path).write_bytes(_as_bytes(content))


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
    if target == "web" and output.suffix.lower() in TARGETS["web-module"].suffixes:
        target = "web-module"
    refuse_own_source(project, output)
    _check_place(target, output)
    if not overwrite:
        _refuse_existing(output)
    design = choose_design(project, layer, prefer_transition=target == "gl-transition")
    bundle = bundle_for(design, target, name)
    for path, content in zip(
        destinations(bundle, target, output), bundle.files.values(), strict=True
    ):
        refuse_own_source(project, path, content)
        if not overwrite:
            _refuse_existing(path)
    save(bundle, target, output)
    others = [
        f"{_LEFT_OUT[other.side]} not included. Write that with {option('layer')} "
        + shell_word(f"{design.layer.name}:{other.side}")
        for other in designs_of(project, design.layer)
        if other.side != design.side
    ]
    return [*design.notes(), *others, *bundle.notes]
