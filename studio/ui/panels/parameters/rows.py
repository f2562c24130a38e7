"""A row of the dock: a label, a field and its buttons, bound to the document."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from studio.animation.values import is_animated
from studio.document import edits
from studio.document.edits import Address, keyframes
from studio.document.layer import Footage, Layer, Owner, Sound
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.library.parameters import Param
from studio.ui.actions import motion_menu
from studio.ui.panels.parameters import fields, number_fields
from studio.ui.panels.parameters.file_field import FileField
from studio.ui.panels.parameters.font_field import FontField
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import ElidedLabel, describe, row, tip, tool
from studio.ui.widgets.menus import live_menu, menu_item, passing_menu

_UNITS = {"height": " Measured in frame heights."}
_FIELDS: dict[str, type[fields.Field]] = {
    "float": number_fields.NumberField,
    "int": number_fields.NumberField,
    "angle": number_fields.NumberField,
    "bool": fields.BoolField,
    "choice": fields.ChoiceField,
    "color": fields.ColourField,
    "point": number_fields.PointField,
    "vector": number_fields.VectorField,
    "scale": number_fields.ScaleField,
    "curve": fields.CurveField,
    "text": fields.TextField,
    "image": FileField,
    "sound": FileField,
    "font": FontField,
}


class Row(QWidget):
    """A label beside any widget."""

    hovered = Signal(str)

    def __init__(self, title: str, help: str, field: QWidget) -> None:
        super().__init__()
        self.help, self.title = help, ElidedLabel(title)
        self.title.setFixedWidth(92)
        self.title.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.title.setToolTip(tip(f"{title}. {help}"))
        for widget in (field, *field.findChildren(QWidget)):
            describe(widget, title or help, help)
        self._layout = row(self.title, field, margins=(0, 0, 40, 0), gap=2)
        self._layout.setStretchFactor(field, 1)
        self.setLayout(self._layout)
        self._layout.addStrut(26)  # a minimum height would let a long panel squeeze a tall field

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self.hovered.emit(self.help if event.type() == QEvent.Type.Enter else "")
        return super().event(event)


class SettingRow(Row):
    """Something that holds for the whole animation."""

    def __init__(self, editor: Editor, param: Param, write: Callable[[Any], Project]) -> None:
        self.field = _FIELDS[param.type](param, editor)
        super().__init__(param.title, param.help + _UNITS.get(param.unit, ""), self.field)
        self._editor, self.param, self._write = editor, param, write
        self._shown: object = None
        self.field.previewed.connect(lambda value: editor.preview(self._written(value)))
        self.field.edited.connect(lambda value: self._commit(value, None))
        self.field.nudged.connect(lambda value: self._commit(value, id(self)))

    def _written(self, value: object) -> Project:
        try:
            return self._write(value)
        except StudioError as error:  # such as a length that would move a locked slide
            self._editor.message.emit(str(error))
            return self._editor.committed

    def _commit(self, value: object, merge: object) -> None:
        self._shown = None
        try:
            project = self._written(self.param.check(value))
        except ValueError as error:
            self._editor.message.emit(f"{self.param.title}: {error}.")
            project = self._editor.committed
        self._editor.commit(f"Change {self.param.title.lower()}", project, merge)
        self._editor.changed.emit()  # an edit that was refused or limited must show as it stands

    def show_value(self, value: object) -> None:
        if value != self._shown:
            self._shown = value
            self.field.show_value(value)


class ParamRow(SettingRow):
    """A parameter, which can be reset and keyframed."""

    def __init__(self, editor: Editor, address: Address, param: Param) -> None:
        super().__init__(editor, param, lambda value: editor.with_value(address, value, base=True))
        self._address = address
        self._key_icon = ""
        self.reset = tool("reset", "Reset to the default", self._reset)
        self.key = tool("key", "Set or remove a keyframe here", self._toggle_key)
        self._layout.setContentsMargins(0, 0, 0, 0)
        for button in (self.reset, self.key):
            button.setObjectName("small")
            button.setAccessibleName(f"{button.accessibleName()}: {param.full_title}")
            button.setFixedSize(18, 20)
            self._layout.addWidget(button)
        policy = self.reset.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.reset.setSizePolicy(policy)
        self.follow: QToolButton | None = None

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave) and self.param.is_numeric:
            self._offer_driver(event.type() == QEvent.Type.Enter)
        return super().event(event)

    def _offer_driver(self, hovered: bool) -> None:
        """The button lies over the end of the label, since a row has no room to spare."""
        if not self.follow:
            editor, address = self._editor, self._address
            menu = live_menu(self, lambda menu: motion_menu.fill_drivers(menu, editor, address))
            self.follow = tool("wave", "Follow an oscillator, noise or another parameter", menu)
            self.follow.setObjectName("follow")
            self.follow.setParent(self)
            self.follow.setGeometry(self.title.width() - 20, (self.height() - 20) // 2, 20, 20)
        self.follow.setVisible(hovered or self.follow.isDown())

    def show_state(self, layer: Layer, owner: Owner, value: object) -> None:
        editor = self._editor
        self.show_value(value)
        track = keyframes.track_of(layer, owner, self.param.name)
        keyed = track and keyframes.key_under(editor.project, layer, track, editor.time)
        icon = "key-on" if keyed else "key-between" if track else "key"
        if icon != self._key_icon:
            self._key_icon = icon
            self.key.setIcon(theme.icon(icon))
        is_own_file = isinstance(owner, Footage | Sound) and self.param.name == "file"
        self.reset.setVisible(value != self.param.default and not is_own_file)

    def _reset(self) -> None:
        label = f"Reset {self.param.title.lower()}"
        self._editor.commit(label, self._write(self.param.default))

    def _toggle_key(self) -> None:
        editor = self._editor
        editor.playback.pause()
        editor.commit(
            "Keyframe", keyframes.toggle_key(editor.committed, self._address, editor.time)
        )
        self._focus()

    def _focus(self) -> None:
        self._editor.select(self._address.owner, self._address)

    def _freeze(self) -> None:
        editor = self._editor
        value = keyframes.value_at(editor.committed, self._address, editor.time)
        editor.commit("Remove animation", edits.put(editor.committed, self._address, value))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._focus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = passing_menu(self)
        menu_item(menu, "Set or remove keyframe", self._toggle_key)
        value = edits.find(self._editor.project, self._address.owner)[1].values.get(self.param.name)
        menu_item(menu, "Remove animation", self._freeze).setEnabled(is_animated(value))
        menu_item(menu, "Reset", self._reset)
        motion_menu.add_to(menu, self._editor, self._address)
        menu.popup(event.globalPos())
