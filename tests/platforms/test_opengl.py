"""The windowless context, and drivers that fail."""

import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import glcontext
import pytest

from studio.render.gl.windowless import WindowlessContext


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
