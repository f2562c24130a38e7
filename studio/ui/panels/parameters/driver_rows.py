"""The settings of a parameter's driver, which open under its row."""

from functools import partial

from PySide6.QtCore import Signal

from studio.animation.values import Driven, Noise, Oscillator
from studio.document import edits
from studio.document.edits import Address, drivers
from studio.document.project import Project
from studio.library.parameters import Param
from studio.ui.actions import motion_menu
from studio.ui.panels.parameters.fields import field_button
from studio.ui.panels.parameters.rows import Row, SettingRow
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import Box, column, label
from studio.ui.widgets.menus import literal, live_menu

_INDENT = 10


class DriverRows(Box):
    hovered = Signal(str)

    def __init__(self, editor: Editor, address: Address) -> None:
        super().__init__("driver")
        self._editor, self._address = editor, address
        self._layout = column(margins=(_INDENT, 2, 0, 2), gap=1)
        self.setLayout(self._layout)
        self.source = field_button()
        self.source.setMenu(live_menu(self, lambda m: motion_menu.fill_drivers(m, editor, address)))
        self._add(Row("Follows", "What moves it, on top of its own value or keys.", self.source))
        self.rounded = label(name="dim", wrap=True)
        self._layout.addWidget(self.rounded)
        self.rows: dict[str, SettingRow] = {}

    def _add(self, row: Row) -> None:
        row.title.setFixedWidth(row.title.width() - _INDENT)  # so that all fields stay in line
        row.hovered.connect(self.hovered)
        self._layout.insertWidget(max(self._layout.count() - 1, 0), row)

    def _adjusted(self, name: str, value: object) -> Project:
        return drivers.adjust(self._editor.committed, self._address, name, value)

    def _rebuild(self, settings: list[Param]) -> None:
        for old in self.rows.values():
            old.hide()
            old.deleteLater()
        self.rows = {
            one.name: SettingRow(self._editor, one, partial(self._adjusted, one.name))
            for one in settings
        }
        for row in self.rows.values():
            self._add(row)

    def show_driver(self, driver: Driven) -> None:
        project, source = self._editor.project, driver.source
        settings = drivers.settings_of(project, self._address, source)
        if settings != [row.param for row in self.rows.values()]:
            self._rebuild(settings)
        self.source.setText(literal(motion_menu.title_of(project, source)))
        for name, row in self.rows.items():
            row.show_value(driver.amount if name == "amount" else getattr(source, name))
        note = ""
        if isinstance(source, Oscillator | Noise):
            used = project.motion.frequency(edits.find(project, self._address.owner)[1], source)
            if abs(used - source.frequency) > 1e-4:
                note = f"The frequency is {used:.3g}, so that the loop closes."
        self.rounded.setText(note)
        self.rounded.setVisible(bool(note))
