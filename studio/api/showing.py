"""Showing a project: in a notebook, and in the studio."""

import base64
import io
import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from studio.animation.values import new_id
from studio.api.arguments import require_project
from studio.api.output import export, render
from studio.document.project import Project
from studio.export import collecting
from studio.foundation.paths import data_folder

_SIDE, _FPS, _FRAMES = 640, 30, 300  # the most that a notebook is given


def in_notebook(project: Project, **_: object) -> dict[str, str]:
    """An animation, a still for viewers that show no HTML, and a line of text."""
    width, height = project.size
    share = min(_SIDE / max(width, height), 1)
    size = max(round(width * share), 1), max(round(height * share), 1)
    fps = max(min(project.fps, _FPS, _FRAMES / project.duration), 0.01)
    small = replace(project, size=size, fps=fps)
    with tempfile.TemporaryDirectory() as folder:
        export(small, path := Path(folder, "project.webp"), quality="draft")
        animation = base64.b64encode(path.read_bytes()).decode()
    Image.fromarray(render(small)).save(still := io.BytesIO(), "PNG")
    text = f"A project of {width} × {height}, {project.duration:g} s at {project.fps:g} fps"
    return {
        "text/html": f'<img src="data:image/webp;base64,{animation}" alt="{text}">',
        "image/png": base64.b64encode(still.getvalue()).decode(),
        "text/plain": text,
    }


def show(project: Project) -> subprocess.Popen[bytes]:
    """Open a copy in the studio, as unsaved work. Returns its process, to wait for if you like."""
    require_project(project)
    path = data_folder() / "shown" / f"{new_id()}.smooth"
    collecting.save(project, path)
    command = [sys.executable, "-P", "-m", "studio.cli", "open", str(path), "--unsaved"]
    # In a session of its own, it outlives an interrupt of the script or of a notebook's kernel.
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
