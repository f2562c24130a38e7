"""Commands on chosen keyframes, for the timeline and the curve editor alike."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from studio.animation import easing_code
from studio.animation.easing import Easing, parse_easing
from studio.animation.values import After, Track
from studio.document import edits
from studio.document.edits import (
    Address,
    keyframes,
)
from studio.document.edits.keyframes import Selection
from studio.ui.actions import motion_menu
from studio.ui.state.editor import Editor
from studio.ui.widgets.easing_palette import fill_palette
from studio.ui.widgets.menus import live_menu, menu_item


def _track(editor: Editor, address: Address | None) -> Track | None:
    return address and keyframes.track_of(*edits.find(editor.project, address.owner), address.name)


def easing_of(
    editor: Editor, address: Address | None, keys: Selection
) -> tuple[Easing, float] | None:
    """The easing that leaves the first chosen key of a track, and the seconds that it lasts."""
    if not (address and (track := _track(editor, address))):
        return None
    for key, following in zip(track.keys, (*track.keys[1:], None), strict=True):
        if key.id in keys.get(address, ()):
            return parse_easing(key.easing), following.time - key.time if following else 1.0
    return None


def set_easing(editor: Editor, keys: Selection, text: str) -> None:
    try:
        easing = easing_code.from_css(text)
    except ValueError as error:
        editor.message.emit(f"That is not an easing: {error}")
        return
    editor.commit("Change easing", keyframes.set_easing(editor.committed, keys, easing.text))


def fill(menu: QMenu, editor: Editor, address: Address | None, keys: Selection) -> None:
    clipboard = QGuiApplication.clipboard()

    def choose(text: str) -> None:
        set_easing(editor, keys, text)

    def copy(text: str) -> None:
        clipboard.setText(text)
        editor.message.emit(f"Copied {text[:100]}")

    if found := easing_of(editor, address, keys):
        current, swift = found[0].text, easing_code.as_swiftui(*found)
        for title, text in (("Smooth", "smoothstep"), ("Linear", "linear"), ("Hold", "hold")):
            menu_item(menu, title, partial(choose, text), current == text)
        menu.addMenu(live_menu(menu, lambda sub: fill_palette(sub, current, choose), "All easings"))
        menu.addSeparator()
        menu_item(menu, "Copy easing as CSS", lambda: copy(easing_code.as_css(*found)))
        menu_item(menu, "Copy easing as SwiftUI", lambda: copy(swift or "")).setEnabled(bool(swift))
        menu_item(menu, "Paste CSS easing", lambda: choose(clipboard.text()))
    if address and address.name != keyframes.PROGRESS.name and (track := _track(editor, address)):
        menu.addSeparator()
        submenu = menu.addMenu("After the last key")

        def set_after(after: After) -> None:
            editor.commit("Change repeat", keyframes.set_after(editor.committed, address, after))

        for after in get_args(After):
            menu_item(submenu, after.capitalize(), partial(set_after, after), track.after == after)
    if address:
        motion_menu.add_to(menu, editor, address)


def nudge(editor: Editor, frames: int) -> None:
    later = frames * editor.project.frame_step
    moved = keyframes.retime_keys(editor.committed, editor.keys, lambda time: time + later)
    editor.commit("Move keyframes", moved, merge="nudge")
