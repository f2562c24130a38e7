"""Kills, locked folders, awkward names and mangled files."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio import api, library
from studio.foundation.errors import StudioError
from studio.foundation.sequences import Numbering
from studio.library.headers import parse_effect
from studio.render.gl.assembly import assemble
from studio.render.plan.passes import make_pass
from tests.support import SMALL, flat_picture, make_clip, worst

SHADERS = Path(__file__).parent / "data/shaders"
BUSY = {
    "a.smooth": "while True: api.save(project, 'a.smooth')",
    "a.mp4": "while True: api.export(project, 'a.mp4', overwrite=True)",
}


@pytest.mark.parametrize("name", BUSY)
def test_a_kill_at_any_moment_leaves_a_whole_file(name):
    script = (
        f"from studio import api\nproject = api.load('blur', size=(64, 36), fps=5)\n{BUSY[name]}"
    )
    for delay in (0.003, 0.017, 0.04):
        process = subprocess.Popen([sys.executable, "-c", script])
        while process.poll() is None and not Path(name).exists():
            time.sleep(0.005)
        time.sleep(delay)
        assert process.poll() is None
        process.kill()
        process.wait()
        project = api.load(name) if name == "a.smooth" else api.load("blur", input=name)
        assert project.size == (64, 36)
        Path(name).unlink()


@pytest.mark.linux
def test_a_folder_that_cannot_be_written_is_named():
    """Nobody may make files in this one, not even root."""
    for write, name in ((api.save, "a.smooth"), (api.export, "a.gif"), (api.export, "%d.png")):
        with pytest.raises(
            StudioError, match=f"Cannot write /sys/{name}: (Permission|Operation|Read-only)"
        ):
            write(api.load("blur", size=SMALL), f"/sys/{name}")


@pytest.mark.parametrize(
    "output",
    [
        "50% é.mp4",
        pytest.param("a:b $x.webm", marks=pytest.mark.linux),
        "-f %s.gif",
        "100% %02d.png",
        "{0} é.json",
    ],
)
def test_spaces_accents_and_percent_signs_in_names(output):
    folder = Path("Mes vidéos %d 100%")
    folder.mkdir()
    clip = make_clip("a.mp4", [[[(200, 40, 90)] * 16] * 16] * 2).rename(folder / "clip %03d é.mp4")
    picture = flat_picture(folder / "50%d off.png", (200, 40, 90))
    api.save(api.load("crossfade", from_=clip, to=picture, fps=1), folder / "ça %s.smooth")
    api.export(api.load(folder / "ça %s.smooth"), folder / output)
    written = folder / output.replace(".json", ".png")
    assert worst(api.render(api.load("blur", input=written))[..., :3], (200, 40, 90)) <= 4
    assert not [name for name in os.listdir(folder) if name.startswith(".")]


SOURCES = [library.bundled(name).source for name in ("wave-transition", "layer-style", "band")]
SOURCES += [path.read_text("utf-8") for path in sorted(SHADERS.iterdir())]
PIECES = [
    '"',
    "=",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    ";",
    ",",
    "\n",
    "\n// ",
    "/*",
    "#",
    "é",
    "\0",
    "-",
    ".",
    "1e999",
    "nan",
]
PIECES += [
    "uniform ",
    "for",
    "while(",
    "struct ",
    "out ",
    "vec2 ",
    "= .",
    "#define a a a\n",
    "true",
    "[]",
]


@settings(max_examples=600)
@given(
    st.sampled_from(SOURCES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)), max_size=4),
)
def test_a_mangled_shader_is_refused_with_a_message_or_assembles(source, changes):
    for place, length, piece in changes:
        start = int(place * len(source))
        source = source[:start] + piece + source[start + length :]
    try:
        effect = parse_effect("a.glsl", source)
    except StudioError as error:
        message = str(error)
    else:
        message = assemble(make_pass(effect, {}, {}, SMALL).variant).own
    assert message.startswith("a.glsl")


@given(st.text("ab%d0123._ é", min_size=1, max_size=10), st.integers(0, 10**5))
def test_a_pattern_finds_the_names_that_it_makes(name, index):
    if numbering := Numbering.of_pattern(Path("frames", name)):
        path = numbering.path(index)
        path.parent.mkdir(exist_ok=True)
        path.touch()
        assert numbering.existing()[index] == path
        path.unlink()
