"""Above the code: a tab for each file of a shader, and a menu of its passes."""

from functools import partial
from typing import cast

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QTabBar

from studio.language.given import library_of
from studio.render.plan.watch import Watch
from studio.shaders.dialects.isf.header import with_vertex_shader
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.sources import texts_of
from studio.ui.panels.shader.channel_bar import toy_text
from studio.ui.panels.shader.session import Session
from studio.ui.widgets import theme
from studio.ui.widgets.controls import Box, describe, row, tool
from studio.ui.widgets.menus import literal, live_menu, menu_item


class TabRow(Box):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._names: list[str] = []
        self.tabs = QTabBar(expanding=False, drawBase=False, elideMode=Qt.TextElideMode.ElideNone)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self.tabs, "Files", "The shader's files")
        self.tabs.currentChanged.connect(lambda index: session.show_file(self._names[index]))
        self.add = tool("plus", "Add or remove a tab", live_menu(self, self._fill_tabs))
        hint = "See one of the pictures that the shader makes on its way"
        self.passes = tool("eye", hint, live_menu(self, self._fill_passes), "Passes")
        self.setLayout(row(self.tabs, self.add, None, self.passes, margins=(6, 0, 6, 0)))
        session.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        session, effect = self._session, self._session.effect
        names = list(dict.fromkeys((*texts_of(session.source), session.file)))
        is_toy = bool(effect and effect.dialect == "shadertoy")
        unnamed = tabs.IMAGE if is_toy else effect.id if effect else ""
        with QSignalBlocker(self.tabs):
            self._names = names
            while self.tabs.count() > len(names):
                self.tabs.removeTab(0)
            while self.tabs.count() < len(names):
                self.tabs.addTab("")
            for index, name in enumerate(names):
                is_at_fault = bool(session.fault) and session.fault_place[0] == name
                title = f"{name} (read only)" if library_of(name) else name or unnamed
                self.tabs.setTabText(index, literal(title))
                self.tabs.setTabIcon(index, theme.icon("fault") if is_at_fault else QIcon())
            self.tabs.setCurrentIndex(names.index(session.file))
        can_add = bool(toy_text(session) or (effect and effect.dialect == "isf" and not names[1:]))
        self.add.setVisible(can_add)
        self.passes.setVisible(bool(effect and effect.passes))
        self.setVisible(bool(effect and (names[1:] or can_add or effect.passes)))

    def _fill_tabs(self, menu: QMenu) -> None:
        present = texts_of(self._session.source)
        if not toy_text(self._session):
            menu_item(menu, "Add a vertex shader", self._add_vertex_shader)
            return
        for name in tabs.TABS[1:]:
            if name not in present:
                menu_item(menu, f"Add {name}", partial(self._add, name))
        menu.addSeparator()
        for name in tabs.TABS[1:]:
            if name in present:
                menu_item(menu, f"Remove {name}", partial(self._remove, name))

    def _add_vertex_shader(self) -> None:
        session, effect = self._session, self._session.effect
        if effect:
            session.change(lambda source: with_vertex_shader(cast(str, source), effect.id))
            session.show_file(list(texts_of(session.source))[-1])

    def _add(self, name: str) -> None:
        self._session.change(lambda source: tabs.with_tab(str(source), name))
        self._session.show_file(name)

    def _remove(self, name: str) -> None:
        self._session.change(lambda source: tabs.without_tab(str(source), name))
        self._session.editor.message.emit(f"Removed {name}. Undo brings it back.")

    def _fill_passes(self, menu: QMenu) -> None:
        session, inspection = self._session, self._session.editor.inspection
        for name in session.effect.passes if session.effect else ():
            watch = Watch(session.use_id, name)
            menu_item(
                menu, name, partial(inspection.start_watching, watch), watch == inspection.watch
            )
        menu_item(menu, "The result", partial(inspection.show, "picture"), not inspection.watch)
