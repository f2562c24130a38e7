"""Each recipe of docs/cookbook.md, run as it stands there."""

import base64
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image, ImageSequence

from studio import api
from tests.moviepy_apart import moviepy_folder
from tests.support import ffmpeg

pytestmark = pytest.mark.linux
PAGE = (Path(__file__).parents[2] / "docs/cookbook.md").read_text("utf-8")
RECIPES = {
    section.partition("\n")[0]: dict(re.findall(r"^```(\w+)\n(.*?)^```", section, re.M | re.S))
    for section in PAGE.split("\n## ")[1:]
}


def frames_of(name):
    ffmpeg("-i", name, "read-%02d.png")
    return [read(path) for path in sorted(Path().glob("read-*.png"))]


def read(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA")).astype(int)


def run_in_bash(title):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PARALLEL_HOME": str(Path.cwd())}
    command = ["bash", "-eo", "pipefail", "-c", RECIPES[title]["bash"]]
    subprocess.run(command, env=environment, check=True, stdin=subprocess.DEVNULL)


@pytest.fixture
def third():
    lines = [
        api.layer(api.effect("text", text=name), name=name, position=(0.5, y), transition_in="push")
        for name, y in (("Name", 0.4), ("Role", 0.6))
    ]
    project = api.project(lines, size=(160, 90), fps=10, duration=1, background="black")
    api.save(project, "third.smooth")
    return project


def test_every_recipe_has_a_test():
    assert len(RECIPES) == 5


def test_a_filter_in_moviepy():
    ffmpeg("-f", "lavfi", "-i", "testsrc2=160x90:10:1", "-pix_fmt", "yuv420p", "clip.mp4")
    script = f"import sys; sys.path.append({str(moviepy_folder())!r})\n"
    script += RECIPES["A filter in MoviePy"]["py"]
    environment = os.environ | {"IMAGEIO_FFMPEG_EXE": "ffmpeg"}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
    steepest = [np.abs(np.diff(frame, axis=1)).max() for frame in frames_of("focused.mp4")]
    assert len(steepest) == 10
    assert steepest[0] < steepest[-1] / 2


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Jupyter's own
def test_a_notebook():
    cell = nbformat.v4.new_code_cell(RECIPES["A notebook"]["py"])
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=[cell]), startup_timeout=180).execute()
    (output,) = notebook.cells[0].outputs
    assert output.data["text/plain"] == "A project of 320 × 180, 1 s at 20 fps"
    data = base64.b64decode(re.search(r"base64,([^\"]+)", output.data["text/html"])[1])
    with Image.open(io.BytesIO(data)) as animation:
        areas = [np.asarray(f)[..., 3].sum() / 255 for f in ImageSequence.Iterator(animation)]
    radii = np.sqrt(np.array(areas) / np.pi) / 180
    assert radii == pytest.approx(0.2 + 0.1 * np.sin(np.arange(20) * np.pi / 10), abs=0.003)


def test_a_batch_of_titles(third):
    Path("people.csv").write_text(RECIPES["A batch of titles"]["csv"], "utf-8")
    run_in_bash("A batch of titles")
    assert sorted(os.listdir("titles")) == ["Ada Lovelace.webm", "Grace Hopper, PhD.webm"]
    last = frames_of("titles/Grace Hopper, PhD.webm")[-1]
    own = api.vary(third, {"Name.text": "Grace Hopper, PhD", "Role.text": "Rear admiral"})
    errors = [np.abs(last - api.render(one, 1)).mean() for one in (own, third)]
    assert errors[0] < errors[1] / 5


def test_a_sequence_in_parallel(third):
    run_in_bash("A sequence on several cores or machines")
    assert len(os.listdir("frames")) == 10
    for index, frame in enumerate(api.frames(third)):
        assert (read(f"frames/{index:04}.png") == frame).all()


def test_a_pipe_to_ffmpeg(third):
    run_in_bash("Any codec, through FFmpeg")
    assert (frames_of("third.mkv")[-1] == api.render(api.vary(third, size=(640, 360)), 1)).all()
