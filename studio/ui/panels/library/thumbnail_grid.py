"""The grid of effect thumbnails. One plays while the pointer is on it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import (
    QBrush,
    QDrag,
    QImageReader,
    QMouseEvent,
    QPainter,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from studio.document.presets import Preset, as_preset
from studio.export import thumbnails
from studio.foundation.errors import StudioError
from studio.library.user_folder import read_shader
from studio.ui.actions import clipboard
from studio.ui.widgets import theme
from studio.ui.widgets.controls import ARROWS, claims_keys, finishes_typing

_Index = QModelIndex | QPersistentModelIndex
_LEAST_WIDTH, _GAP, _CAPTION = 112, 4, 22


@dataclass
class Tile:
    """An entry of the library, or without a source the heading of a group."""

    title: str
    source: Preset | Path | None = None  # a shader file is not parsed until it is used
    words: str = ""  # what a search looks through
    description: str = ""
    own: bool = False
    strip: Path | None = None
    poster: QPixmap | None = None

    @property
    def preset(self) -> Preset | None:
        """The tile's preset. Raises StudioError for a shader that cannot be read."""
        return as_preset(read_shader(self.source)) if isinstance(self.source, Path) else self.source

    def load_poster(self) -> None:
        if self.strip and self.strip.exists():
            reader, (width, height) = QImageReader(str(self.strip)), thumbnails.SIZE
            reader.setClipRect(QRect(0, thumbnails.POSTER * height, width, height))
            self.poster = QPixmap.fromImageReader(reader)


class TileGrid(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self._playing: tuple[int, QPixmap] | None = None
        self._frame = 0
        self._timer = QTimer(self, interval=round(1000 * thumbnails.SECONDS / thumbnails.FRAMES))
        self._timer.timeout.connect(self._advance)
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(20)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(6, 0, 0, 0)
        self.setDragEnabled(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that arrows step frames after a click
        finishes_typing(self.viewport())
        self.setItemDelegate(_Painter(self))

    def picture(self, index: int) -> QPixmap | None:
        if self._playing and self._playing[0] == index:
            width, height = thumbnails.SIZE
            return self._playing[1].copy(0, self._frame * height, width, height)
        tile = self.tiles[index]
        if tile.poster is None:
            tile.load_poster()
        return tile.poster

    def _play(self, index: int) -> None:
        if not (self._playing and self._playing[0] == index):
            tile = self.tiles[index] if index >= 0 else None
            self._playing = (index, QPixmap(str(tile.strip))) if tile and tile.poster else None
            self._frame = thumbnails.POSTER
            if self._playing:
                self._timer.start()
            else:
                self._timer.stop()
            self.viewport().update()

    def _advance(self) -> None:
        self._frame = (self._frame + 1) % thumbnails.FRAMES
        if self._playing:
            self.update(self.model().index(self._playing[0], 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._play(self.indexAt(event.position().toPoint()).row())
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._play(-1)

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, ARROWS) or super().event(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        tile = self.tiles[self.currentRow()]
        with suppress(StudioError):  # selecting it has said what is wrong
            if not (preset := tile.preset):
                return
            drag = QDrag(self)
            drag.setMimeData(clipboard.preset_mime(preset))
            if tile.poster:
                drag.setPixmap(
                    tile.poster.scaledToWidth(80, Qt.TransformationMode.SmoothTransformation)
                )
            drag.exec(Qt.DropAction.CopyAction)


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: TileGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        room = self._grid.viewport().width() - 1
        if self._grid.tiles[index.row()].source is None:
            return QSize(room, 26)
        width = room // max(room // _LEAST_WIDTH, 1)
        return QSize(width, (width - 2 * _GAP) * 9 // 16 + _GAP + _CAPTION + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        tile, rect = (
            self._grid.tiles[index.row()],
            QRectF(option.rect).adjusted(_GAP, _GAP, -_GAP, 0),
        )
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if tile.source is None:
            painter.setFont(theme.font(10, strong=True))
            painter.setPen(theme.DIM)
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, tile.title.upper())
        else:
            self._paint_tile(painter, rect, index.row(), option.state)
        painter.restore()

    def _paint_tile(
        self, painter: QPainter, rect: QRectF, row: int, state: QStyle.StateFlag
    ) -> None:
        face, brush = rect.adjusted(0, 0, 0, -_CAPTION - 2), QBrush(theme.WELL)
        if picture := self._grid.picture(row):
            ratio = self._grid.devicePixelRatioF()
            size, smooth = (
                (face.size() * ratio).toSize(),
                Qt.TransformationMode.SmoothTransformation,
            )
            brush = QBrush(picture.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
            brush.setTransform(QTransform(1 / ratio, 0, 0, 1 / ratio, face.x(), face.y()))
        chosen = state & QStyle.StateFlag.State_Selected
        hovered = state & QStyle.StateFlag.State_MouseOver
        painter.setBrush(brush)
        painter.setPen(
            QPen(theme.ACCENT, 2) if chosen else QPen(theme.DIM if hovered else theme.LINE)
        )
        painter.drawRoundedRect(face.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
        painter.setFont(theme.font(11))
        painter.setPen(theme.TEXT if chosen or hovered else theme.DIM.lighter(118))
        caption = QRectF(rect.left(), face.bottom(), rect.width() + _GAP, _CAPTION)
        title = self._grid.tiles[row].title
        title = painter.fontMetrics().elidedText(
            title, Qt.TextElideMode.ElideRight, int(caption.width())
        )
        painter.drawText(caption, Qt.AlignmentFlag.AlignVCenter, title)
