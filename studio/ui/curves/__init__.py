import PySide6.QtWidgets  # noqa: F401  (pyqtgraph takes whichever binding is already imported)
