"""The grid of effect thumbnails. One plays while the pointer is on it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QBrush,
    QDrag,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QTransform,
)
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from studio.document.entries import Entry
from studio.export import thumbnails
from studio.foundation.errors import StudioError
from studio.ui.actions import clipboard
from studio.ui.panels.library.strips import Strips
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import finishes_typing, tip
from studio.ui.widgets.keys import ARROWS, claims_keys

_Index = QModelIndex | QPersistentModelIndex
_LEAST_WIDTH, _GAP, _CAPTION = 112, 4, 22
_SCREENS_AHEAD = 2


@dataclass(frozen=True)
class Tile:
    """An entry of the library, or without one the heading of a group."""

    title: str
    entry: Entry | None = None
    is_unfolded: bool = False  # an effect whose presets follow it, or one of those


def star_in(tile: QRect) -> QRect:
    return QRect(tile.right() - _GAP - 22, tile.top() + _GAP + 3, 20, 20)


def badge_in(tile: QRect) -> QRect:
    """Where the number of an effect's presets stands."""
    return QRect(tile.right() - _GAP - 27, tile.bottom() - _CAPTION - 20, 25, 16)


class TileGrid(QListWidget):
    star_clicked = Signal(Entry)
    badge_clicked = Signal(Entry)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.tiles: list[Tile] = []
        self.favourites: Collection[str] = ()
        self.strips = Strips(editor, self.nearest_first, self)
        self.strips.changed.connect(self.viewport().update)
        self._is_on_button = False
        self._painted: object = None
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

    def show_tiles(self, tiles: list[Tile]) -> None:
        """The picked entry and the place in the list are kept."""
        picked, place = self.picked, self.verticalScrollBar().value()
        self._play(-1)
        self.clear()
        self.tiles, self._painted = tiles, None
        for tile in tiles:
            item = QListWidgetItem(tile.title, self)
            if not (entry := tile.entry):
                item.setFlags(Qt.ItemFlag.NoItemFlags)
                continue
            named = ", ".join(preset.title for preset in entry.presets)
            item.setToolTip(tip(entry.description) + tip(named and f"Presets: {named}."))
            if entry is picked:
                self.setCurrentItem(item)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    @property
    def picked(self) -> Entry | None:
        return self.tiles[self.currentRow()].entry if self.currentRow() >= 0 else None

    def nearest_first(self) -> list[Entry]:
        """The entries in view, and then those that a little scrolling would show."""
        height, gaps = self.viewport().height(), {}
        for row, tile in enumerate(self.tiles if self.isVisible() else ()):
            rect = self.visualItemRect(self.item(row))
            gap = max(rect.top() - height, -rect.bottom(), 0)
            if tile.entry and gap <= _SCREENS_AHEAD * height:
                gaps[tile.entry] = gap
        return sorted(gaps, key=gaps.__getitem__)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._painted != (view := (self.verticalScrollBar().value(), self.size())):
            self._painted = view
            self.strips.look_again()
        super().paintEvent(event)

    def showEvent(self, event: QEvent) -> None:
        self.strips.look_again()

    def picture(self, index: int) -> QPixmap | None:
        if self._playing and self._playing[0] == index:
            width, height = thumbnails.SIZE
            return self._playing[1].copy(0, self._frame * height, width, height)
        entry = self.tiles[index].entry
        return self.strips.poster(entry) if entry else None

    def _play(self, index: int) -> None:
        if not (self._playing and self._playing[0] == index):
            entry = self.tiles[index].entry if index >= 0 else None
            strip = self.strips.strip(entry) if entry else None
            self._playing = (index, QPixmap(str(strip))) if strip else None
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
        if not self._is_on_button:
            super().mouseMoveEvent(event)

    def _press_button(self, event: QMouseEvent) -> bool:
        """Whether a press is on a tile's star or badge, which leave the design alone."""
        index = self.indexAt(at := event.position().toPoint())
        entry, rect = index.isValid() and self.tiles[index.row()].entry, self.visualRect(index)
        if not entry or event.button() != Qt.MouseButton.LeftButton:
            return False
        if star_in(rect).contains(at):
            self.star_clicked.emit(entry)
            return True
        if entry.presets and badge_in(rect).adjusted(-3, -3, 3, 3).contains(at):
            self.badge_clicked.emit(entry)
            return True
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_on_button = self._press_button(event)
        if not self._is_on_button:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._is_on_button = self._press_button(event)
        if not self._is_on_button:
            super().mouseDoubleClickEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._is_on_button:
            super().mouseReleaseEvent(event)
        self._is_on_button = False

    def leaveEvent(self, event: QEvent) -> None:
        self._play(-1)

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, ARROWS) or super().event(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if not (entry := self.picked):
            return
        with suppress(StudioError):  # selecting it has said what is wrong
            data, drag = clipboard.preset_mime(entry.load()), QDrag(self)
            drag.setMimeData(data)
            if poster := self.strips.poster(entry):
                drag.setPixmap(poster.scaledToWidth(80, Qt.TransformationMode.SmoothTransformation))
            drag.exec(Qt.DropAction.CopyAction)


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: TileGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        room = self._grid.viewport().width() - 1
        if self._grid.tiles[index.row()].entry is None:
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
        if tile.entry is None:
            painter.setFont(theme.font(10, strong=True))
            painter.setPen(theme.DIM)
            painter.drawText(rect, Qt.AlignmentFlag.AlignVCenter, tile.title.upper())
        else:
            if tile.is_unfolded:
                painter.fillRect(option.rect, theme.faded(theme.CHOSEN, 0.6))
            self._paint_tile(painter, rect, index.row(), option.state)
            self._paint_buttons(painter, tile, tile.entry, option)
        painter.restore()

    def _paint_buttons(
        self, painter: QPainter, tile: Tile, entry: Entry, option: QStyleOptionViewItem
    ) -> None:
        is_favourite = entry.id in self._grid.favourites
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(theme.GROUND, 0.72))
        if is_favourite or option.state & QStyle.StateFlag.State_MouseOver:
            painter.drawEllipse(star := star_in(option.rect))
            icon = theme.icon("star-on" if is_favourite else "star")
            icon.paint(painter, star.adjusted(3, 3, -3, -3))
        if entry.presets:
            painter.drawRoundedRect(badge := badge_in(option.rect), 8, 8)
            painter.setFont(theme.font(10, strong=True))
            painter.setPen(theme.TEXT)
            sign = "\N{MINUS SIGN}" if tile.is_unfolded else "+"
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, f"{sign}{len(entry.presets)}")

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
