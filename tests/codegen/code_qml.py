"""Shows exported components in a real QML window, and saves what it draws.

It is a process of its own, so that its GL context is apart from the studio's.
"""

import json
import os
import sys
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication, QSurfaceFormat
from PySide6.QtQuick import QQuickView
from PySide6.QtTest import QTest


def main():
    # A complaint from the render thread would wait for Python, which waits for that thread.
    os.environ["QSG_RENDER_LOOP"] = "basic"
    os.environ["QSG_RHI_BACKEND"] = "opengl"  # on every system
    complaints = []
    qInstallMessageHandler(lambda kind, context, text: complaints.append(text))
    surface = QSurfaceFormat()
    surface.setAlphaBufferSize(8)
    on_es = sys.argv[2] == "es"
    if on_es:
        surface.setRenderableType(QSurfaceFormat.RenderableType.OpenGLES)
    QSurfaceFormat.setDefaultFormat(surface)
    application = QGuiApplication([])
    view = QQuickView()
    view.setColor(Qt.GlobalColor.transparent)
    for scene, times in json.loads(sys.argv[1]).items():
        view.setSource(QUrl.fromLocalFile(scene))
        assert view.rootObject(), view.errors()
        view.show()
        assert QTest.qWaitForWindowExposed(view)
        for index, time in enumerate(times):
            if time == "play":
                view.rootObject().setProperty("running", True)
                while view.rootObject().property("running"):
                    QTest.qWait(10)
            else:
                view.rootObject().setProperty("time", time)
            application.processEvents()
            view.grabWindow().save(str(Path(scene).with_name(f"{index}.png")))
        assert view.rootObject().property("isOnEs") == on_es
    about_us = [text for text in complaints if "qml" in text.lower() or "shader" in text.lower()]
    assert not about_us, about_us


if __name__ == "__main__":
    main()
