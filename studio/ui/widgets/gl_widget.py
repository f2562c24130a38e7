"""A widget that is drawn with OpenGL 3.3, as each window system wants it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QSurfaceFormat
from PySide6.QtOpenGLWidgets import QOpenGLWidget

from studio.render.gl.context import GL_VERSION


def core_format() -> QSurfaceFormat:
    wanted = QSurfaceFormat()
    wanted.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)  # Wayland would hand out GLES
    wanted.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    wanted.setVersion(*GL_VERSION)
    return wanted


class GlWidget(QOpenGLWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFormat(core_format())
        # With a window of its own, a frame does not make Qt compose all the docks again.
        # That is known to work only on X11, and is black under Wine.
        if QGuiApplication.platformName() == "xcb":
            self.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
            self.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
