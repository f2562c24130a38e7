"""A core-profile context through Qt, for systems without EGL: macOS and Windows."""

from PySide6.QtGui import QSurfaceFormat

from studio.render.gl.context import GL_VERSION


def core_format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)  # Wayland would hand out GLES
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setVersion(*GL_VERSION)
    return wanted
