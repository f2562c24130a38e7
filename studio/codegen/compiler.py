"""Runs qsb, Qt's shader compiler, which is glslang and SPIRV-Cross."""

import re
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from shutil import which

from studio.foundation.errors import StudioError
from studio.library.effect import Effect

_SECONDS = 60


def _qsb(folder: str, effect: Effect, *arguments: str) -> None:
    spec = find_spec("PySide6")
    program = which("qsb", path=Path(spec.origin).parent) if spec and spec.origin else None
    if program is None:
        raise StudioError("The shader compiler qsb is missing. Install PySide6-Addons.")
    try:
        done = subprocess.run(
            [program, *arguments], cwd=folder, capture_output=True, timeout=_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StudioError(f"The shader compiler qsb failed on {effect.title}: {error}") from None
    if done.returncode:
        log = done.stderr.decode(errors="replace")
        if found := re.search(r"ERROR: [^:\n]*:(\d+): (.*)", log):
            lines = Path(folder, "shader.frag").read_text("utf-8").split("\n")
            line = lines[min(int(found[1]), len(lines)) - 1].strip()
            log = f"`{line[:80]}`: {found[2]}"
        raise StudioError(
            f"{effect.title} does not compile for this target: {' '.join(log.split())[:300]}. "
            "Mend that line of the shader."
        )


def baked(effect: Effect, source: str, *options: str, stage: str = "frag") -> bytes:
    """A .qsb file."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, f"shader.{stage}").write_text(source, "utf-8")
        _qsb(folder, effect, *options, "-o", "shader.qsb", f"shader.{stage}")
        return Path(folder, "shader.qsb").read_bytes()


def check_for_browsers(effect: Effect, declarations: list[str], code: str) -> None:
    """Desktop GLSL forgives what GLSL ES does not, such as 1 for 1.0."""
    if effect.custom:
        lines = ["#version 310 es", "precision highp float;", "precision highp int;"]
        baked(effect, "\n".join([*lines, *declarations, code, "void main() {}"]))
