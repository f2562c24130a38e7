"""The windowless context, and drivers that fail."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import glcontext
import numpy as np
import pytest
from vispy.gloo import gl
from vispy.gloo.context import FakeCanvas, get_current_canvas
from vispy.gloo.glir import GlirParser

from studio import api
from studio.foundation.errors import StudioError
from studio.render.gl.windowless import WindowlessContext
from tests.support import worst


@pytest.mark.xdist_group("windows")
@pytest.mark.parametrize(
    ("made", "interface"),
    [
        ("before", "xcb_glx"),
        ("after", "xcb_glx"),
        pytest.param("before", "xcb_egl", marks=pytest.mark.linux),
    ],
)
def test_frames_are_drawn_on_any_thread_and_beside_the_callers_qt(made, interface):
    script = Path(__file__).with_name("beside_qt.py")
    settings = os.environ | {"QT_XCB_GL_INTEGRATION": interface}
    done = subprocess.run([sys.executable, script, made], env=settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.linux
def test_the_first_device_that_works_is_taken(monkeypatch):
    """Asked for no device in particular, Mesa answers with the CPU though there is a card."""
    asked = []

    def create(device_index, **_):
        asked.append(device_index)
        if device_index == 0:
            raise Exception("eglInitialize failed")
        return nullcontext()

    monkeypatch.setattr(glcontext, "get_backend_by_name", lambda _: create)
    WindowlessContext()
    assert asked == [0, 1]


LOOPING = """
void main() {
    float sum = 0.0;
    for (int i = 0; i < int(gl_FragCoord.y) % 7; i++) sum += 1.0 / 255.0;
    gl_FragColor = vec4(sum, mod(floor(gl_FragCoord.y), 256.0) / 255.0, 0.0, 1.0);
}
"""


def test_a_shader_that_loops_is_drawn_in_short_jobs_that_fill_the_frame(monkeypatch):
    """Windows resets the driver if one job takes two seconds."""
    Path("a.frag").write_text(LOOPING)
    jobs, scissor = [], gl.glScissor
    monkeypatch.setattr(gl, "glScissor", lambda *box: (jobs.append(box[2] * box[3]), scissor(*box)))
    frame = api.render(api.load("a.frag", size=(1000, 501)))
    heights = np.arange(501)[::-1, None]
    assert worst(frame[..., 0], heights % 7) == worst(frame[..., 1], heights % 256) == 0
    assert sum(jobs) >= 1000 * 501 > 3 * max(jobs)


@pytest.mark.parametrize("call", ["glDrawArrays", "glCheckFramebufferStatus"])
def test_a_failure_of_the_driver_is_a_message_and_the_next_frame_is_drawn(call, monkeypatch):
    size = (77, len(call))  # that needs a new framebuffer
    project = api.load("antialiased-circle", size=size, background="red")
    failures = {
        "glDrawArrays": lambda *_: gl.glEnable(0xDEAD),
        "glCheckFramebufferStatus": lambda _: gl.GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT,
    }
    with monkeypatch.context() as patch:
        patch.setattr(gl, call, failures[call])
        with pytest.raises(StudioError, match=r"The graphics driver failed.*smaller size"):
            api.render(project)
    assert api.render(project)[0, 0].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_a_frame_that_is_stopped_at_any_command_leaves_the_next_one_whole(failure, monkeypatch):
    parse, left = GlirParser._parse, [0]

    def stopping(parser, command):
        parse(parser, command)
        left[0] -= 1
        if left[0] == 0:
            raise failure

    monkeypatch.setattr(GlirParser, "_parse", stopping)
    for commands in range(1, 16):
        size = (20 + commands, len(failure.__name__))  # that needs a new framebuffer
        project = api.load("antialiased-circle", size=size, background="red")
        left[0] = commands
        with pytest.raises(failure):
            api.render(project)
        assert api.render(project)[0, 0].tolist() == [255, 0, 0, 255]


def test_drawing_leaves_the_callers_canvas_current_on_any_thread():
    project, mine = api.load("antialiased-circle", size=(8, 8)), FakeCanvas()
    api.render(project)
    with ThreadPoolExecutor() as thread:
        thread.submit(api.render, project, 1).result()
    assert get_current_canvas() is mine
