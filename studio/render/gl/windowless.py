"""An OpenGL context that needs no window and no Qt, and that any thread may borrow.

glcontext makes it: through WGL on Windows, CGL on macOS and EGL on Linux.
"""

import ctypes
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, suppress
from ctypes import c_void_p
from functools import cache
from typing import Any

import glcontext

from studio.foundation.errors import StudioError

INTERFACE = {"win32": "WGL", "darwin": "CGL"}.get(sys.platform, "EGL")
_WANTED = {"mode": "standalone", "glversion": 330}
_MOST_DEVICES = 16
_EGL_DRAW, _EGL_READ = 0x3059, 0x305A


class WindowlessContext:
    def __init__(self) -> None:
        made: Future[AbstractContextManager[None]] = Future()
        threading.Thread(target=_make_and_keep, args=(made,), name="OpenGL", daemon=True).start()
        self._native = made.result()

    @contextmanager
    def current(self) -> Iterator[None]:
        """Make it this thread's context. The one that the thread had is given back afterwards."""
        with _callers_context_set_aside(), self._native:
            yield


def _make_and_keep(made: Future[AbstractContextManager[None]]) -> None:
    """On Windows a context has a hidden window, which lives only as long as its thread."""
    try:
        made.set_result(_new_context())
    except Exception as error:
        made.set_exception(error)
        return
    if sys.platform == "win32":
        message = ctypes.create_string_buffer(64)
        while ctypes.windll.user32.GetMessageW(message, None, 0, 0) > 0:
            pass  # a window that takes no messages would stall programs that send one to all


def _new_context() -> Any:
    """A context that is current on no thread."""
    if INTERFACE == "EGL":
        context = _on_first_device()
        context.__exit__()
        return context
    try:
        context = glcontext.default_backend()(**_WANTED)
    except Exception as error:  # glcontext raises nothing narrower
        raise StudioError(
            f"Cannot start OpenGL 3.3: {error}. Update the graphics driver."
        ) from None
    if sys.platform == "win32":
        ctypes.windll.opengl32.wglMakeCurrent(None, None)
    return context


def _on_first_device() -> Any:
    """EGL lists the graphics cards first, and the software renderer last."""
    create = glcontext.get_backend_by_name("egl")
    for index in range(_MOST_DEVICES):
        with suppress(Exception):
            return create(**_WANTED, device_index=index, libgl="libGL.so.1", libegl="libEGL.so.1")
    raise StudioError(
        "Cannot start OpenGL: no driver offers version 3.3. "
        "On Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri."
    )


@cache
def _function(library: str, name: str) -> Any:
    """One whose result is a handle, which can be passed on as it is."""
    function = getattr(ctypes.CDLL(library), name)
    function.restype = type("Handle", (c_void_p,), {})
    return function


def _glx(name: str, *arguments: object) -> Any:
    return _function("libGL.so.1", f"glX{name}")(*arguments)


def _egl(name: str, *arguments: object) -> Any:
    return _function("libEGL.so.1", f"egl{name}")(*arguments)


@contextmanager
def _callers_context_set_aside() -> Iterator[None]:
    """glcontext does this itself, except on Linux, where the caller may hold one of two kinds."""
    if INTERFACE != "EGL":
        yield
    elif context := _glx("GetCurrentContext"):
        display = _glx("GetCurrentDisplay")
        surfaces = _glx("GetCurrentDrawable"), _glx("GetCurrentReadDrawable")
        _glx("MakeContextCurrent", display, None, None, None)  # or EGL would refuse the thread
        try:
            yield
        finally:
            _glx("MakeContextCurrent", display, *surfaces, context)
    elif context := _egl("GetCurrentContext"):
        display = _egl("GetCurrentDisplay")
        surfaces = _egl("GetCurrentSurface", _EGL_DRAW), _egl("GetCurrentSurface", _EGL_READ)
        try:
            yield
        finally:
            _egl("MakeCurrent", display, *surfaces, context)
    else:
        yield
