"""The picture that a step asks for. It moves with the playhead."""

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from studio.foundation.colour import Pixels
from studio.lessons import check
from studio.lessons.course import Exercise
from studio.ui.state.editor import Editor

_LEAST_HEIGHT = 120
_FRAME_MS = 60


def _image(pixels: Pixels) -> QImage:
    height, width, _ = pixels.shape
    return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGBA8888).copy()


class TargetView(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._exercise: Exercise | None = None
        self._frames: dict[int, QImage] = {}
        self._shown: QImage | None = None
        self._marked: QImage | None = None
        self.setAccessibleName("The target picture")
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._soon = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._soon.timeout.connect(self._draw)
        editor.playback.moved.connect(lambda: self._soon.isActive() or self._soon.start())

    def show_target(self, exercise: Exercise | None) -> None:
        self._exercise, self._frames, self._marked = exercise, {}, None
        self._fit()
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """It takes what room the words leave, up to its own shape or a square."""
        width, height = self._exercise.sizes[0] if self._exercise else (1, 1)
        self.setMaximumHeight(max(round(self.width() * min(height / width, 1)), _LEAST_HEIGHT))

    def show_marked(self, pixels: Pixels | None) -> None:
        """In place of the target, until it is given None."""
        self._marked = None if pixels is None else _image(pixels)
        self.update()

    def _draw(self) -> None:
        if not self._exercise:
            return
        project = check.solved(self._exercise)
        index = (
            project.frame_at(self._editor.time) if check.may_move(project, self._exercise) else 0
        )
        if index not in self._frames:
            self._frames[index] = _image(
                check.drawn(project, project.frame_time(index), self._exercise.sizes[0])
            )
        self._shown = self._frames[index]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (image := self._marked or self._shown):
            return
        size = image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        if size.width() > image.width():  # its pixels are the point, so all are drawn alike
            size = image.size() * (size.width() // image.width())
        mode = Qt.TransformationMode
        how = mode.SmoothTransformation if size.width() < image.width() else mode.FastTransformation
        dense: QSize = size * self.devicePixelRatioF()
        place = QRect(self.rect().topLeft(), size)
        place.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.drawImage(place, image.scaled(dense, mode=how))
