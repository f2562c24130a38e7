"""A core-profile context through Qt, for systems without EGL: macOS and Windows."""

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from studio.foundation.errors import StudioError
from studio.render.gl.context import GL_VERSION


def core_format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)  # Wayland would hand out GLES
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setVersion(*GL_VERSION)
    return wanted


class OffscreenContext:
    name = "Qt offscreen surface"

    def __init__(self) -> None:
        self._application = QGuiApplication.instance() or QGuiApplication([])
        self._surface, self._context = QOffscreenSurface(), QOpenGLContext()
        self._surface.setFormat(core_format())
        self._surface.create()
        self._context.setFormat(core_format())
        if not self._context.create():
            raise StudioError("Cannot start OpenGL 3.3. Update the graphics driver.")

    def make_current(self) -> None:
        if not self._context.makeCurrent(self._surface):
            raise StudioError("Cannot use OpenGL: the driver refused its context.")

    def release(self) -> None:
        self._context.doneCurrent()
