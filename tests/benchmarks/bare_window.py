"""The floor for start-up: Qt, a gloo canvas and a pyqtgraph plot. Exits at its first frame."""

import os

from PySide6 import QtWidgets

# isort: split
import pyqtgraph
from vispy import app, gloo

application = QtWidgets.QApplication([])
canvas = app.Canvas(app="pyside6", size=(960, 540))
program = gloo.Program(
    "attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }",
    "void main() { gl_FragColor = vec4(smoothstep(0.0, 960.0, gl_FragCoord.x)); }",
)
program["corner"] = [(-1, -1), (3, -1), (-1, 3)]
canvas.events.draw.connect(lambda _: program.draw())
canvas.native.frameSwapped.connect(lambda: os._exit(0))
plot = pyqtgraph.PlotWidget()
plot.plot([0, 0.1, 0.5, 0.9, 1])
window = QtWidgets.QSplitter()
window.addWidget(canvas.native)
window.addWidget(plot)
window.resize(1366, 540)
window.show()
application.exec()
