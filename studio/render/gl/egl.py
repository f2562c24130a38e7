"""A core-profile context that needs no display, through EGL."""

import ctypes
import sys
from ctypes import POINTER, byref, c_int, c_uint, c_void_p

from studio.foundation.errors import StudioError
from studio.render.gl.context import GL_VERSION

_PLATFORM_SURFACELESS, _PLATFORM_DEVICE = 0x31DD, 0x313F
_OPENGL_API, _OPENGL_BIT = 0x30A2, 0x0008
_SURFACE_TYPE, _RENDERABLE_TYPE, _NONE = 0x3033, 0x3040, 0x3038
_MAJOR, _MINOR, _PROFILE, _CORE_BIT = 0x3098, 0x30FB, 0x30FD, 0x0001
_MEND = "On Debian or Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri."


def _attributes(*values: int) -> ctypes.Array[c_int]:
    return (c_int * (len(values) + 1))(*values, _NONE)


class EglContext:
    name = "EGL, no display needed"

    def __init__(self) -> None:
        try:
            self._egl = egl = ctypes.CDLL("libEGL.so.1")
        except OSError as error:
            raise StudioError(f"Cannot start OpenGL: libEGL is missing. {_MEND}") from error
        for function in (egl.eglGetPlatformDisplay, egl.eglCreateContext, egl.eglGetProcAddress):
            function.restype = c_void_p
        if not (self._open(_PLATFORM_SURFACELESS, None) or self._open_first_device()):
            raise StudioError(f"Cannot start OpenGL: no driver offers version 3.3. {_MEND}")

    def _open(self, platform: int, device: c_void_p | None) -> bool:
        egl = self._egl
        self._display = c_void_p(egl.eglGetPlatformDisplay(platform, device, None))
        if not (self._display and egl.eglInitialize(self._display, None, None)):
            return False
        config, found = c_void_p(), c_int()
        wanted = _attributes(_SURFACE_TYPE, 0, _RENDERABLE_TYPE, _OPENGL_BIT)
        egl.eglChooseConfig(self._display, wanted, byref(config), 1, byref(found))
        egl.eglBindAPI(_OPENGL_API)
        profile = _attributes(_MAJOR, GL_VERSION[0], _MINOR, GL_VERSION[1], _PROFILE, _CORE_BIT)
        self._context = c_void_p(egl.eglCreateContext(self._display, config, None, profile))
        return bool(self._context)

    def _open_first_device(self) -> bool:
        """Some NVIDIA drivers have no surfaceless platform."""
        address = self._egl.eglGetProcAddress(b"eglQueryDevicesEXT")
        if not address:
            return False
        query = ctypes.CFUNCTYPE(c_uint, c_int, POINTER(c_void_p), POINTER(c_int))(address)
        device, found = c_void_p(), c_int()
        query(1, byref(device), byref(found))
        return bool(found.value) and self._open(_PLATFORM_DEVICE, device)

    def make_current(self) -> None:
        # A thread holds a GLX context or an EGL one, never both, and Qt leaves its own current.
        if (qt := sys.modules.get("PySide6.QtGui")) and (
            held := qt.QOpenGLContext.currentContext()
        ):
            held.doneCurrent()
        self._egl.eglBindAPI(_OPENGL_API)
        if not self._egl.eglMakeCurrent(self._display, None, None, self._context):
            raise StudioError(f"Cannot use OpenGL: EGL error {self._egl.eglGetError():#x}.")

    def release(self) -> None:
        self._egl.eglMakeCurrent(self._display, None, None, None)
