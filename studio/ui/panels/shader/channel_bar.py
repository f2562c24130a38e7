"""What each channel of a Shadertoy tab reads, and how."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from studio.shaders.channels import Channel
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.sources import texts_of
from studio.ui.panels.shader.session import Session
from studio.ui.widgets.controls import Box, row, tab_only
from studio.ui.widgets.menus import live_menu, menu_item

_CHANNELS = range(4)
_SETTINGS = {"filter": ("nearest", "linear", "mipmap"), "wrap": ("clamp", "repeat")}


def toy_text(session: Session) -> str:
    """The source, if it is Shadertoy's and has its channels in no `#iChannel` lines."""
    effect, source = session.effect, session.source
    if not (effect and effect.dialect == "shadertoy" and isinstance(source, str)):
        return ""
    is_readable = "" not in texts_of(source) or not tabs.is_export(source)
    return source if is_readable and "#iChannel" not in source else ""


class ChannelBar(Box):
    def __init__(self, session: Session) -> None:
        super().__init__("footer")
        self._session = session
        self.buttons = [tab_only(QPushButton(), "field") for _ in _CHANNELS]
        for number, button in enumerate(self.buttons):
            button.setMenu(live_menu(self, partial(self._fill, number)))
            button.setAccessibleName(f"iChannel{number}")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(row(*self.buttons, margins=(10, 5, 10, 5), gap=6))
        session.changed.connect(self._refresh)
        self.hide()

    @property
    def _tab(self) -> str:
        return self._session.file or tabs.IMAGE

    def _tabs(self) -> dict[str, tabs.Tab]:
        return dict(tabs.tabs_of(str(self._session.source)))

    def _refresh(self) -> None:
        is_toy = bool(toy_text(self._session))
        self.setVisible(is_toy and self._tab in (tabs.IMAGE, *tabs.BUFFERS))
        if self.isHidden():
            return
        for number, button in enumerate(self.buttons):
            one = self._tabs()[self._tab].channels.get(number)
            button.setText(f"{number}:  {one.reads}" if one else f"iChannel{number}")
            reads = f"{one.reads}: {one.filter}, {one.wrap}" if one else "nothing"
            button.setToolTip(f"iChannel{number} reads {reads}")

    def _fill(self, number: int, menu: QMenu) -> None:
        present = self._tabs()
        now = present[self._tab].channels.get(number)

        def offer(title: str, is_on: bool, **changes: Any) -> None:
            channel = (now or Channel(""))._replace(**changes)
            menu_item(menu, title, partial(self._set, number, channel), is_on)

        menu_item(menu, "Nothing", partial(self._set, number, None), not now)
        buffers = (name for name in tabs.BUFFERS if name in present)
        effect = self._session.effect
        layer = [tabs.LAYER] if effect and effect.inputs else []  # a generator has none below it
        for reads in (*buffers, *layer, tabs.PICTURE, tabs.SOUND):
            offer(reads, bool(now and now.reads == reads), reads=reads, file="")
        if not now:
            return
        for setting, choices in _SETTINGS.items():
            menu.addSeparator()
            for choice in choices:
                title = f"{setting.capitalize()}: {choice}"
                offer(title, getattr(now, setting) == choice, **{setting: choice})
        if now.reads in (tabs.LAYER, tabs.PICTURE):
            menu.addSeparator()
            offer("Flip, so that it is upright", now.flip, flip=not now.flip)

    def _set(self, number: int, channel: Channel | None) -> None:
        tab = self._tab
        self._session.change(lambda source: tabs.with_channel(str(source), tab, number, channel))
