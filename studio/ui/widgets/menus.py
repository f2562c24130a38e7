"""Making menus."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QAction,
)
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from studio.ui.widgets.controls import finish_typing


def literal(text: str) -> str:
    """Users' text for a menu, a button or a tab, where an & would mark a shortcut."""
    return text.replace("&", "&&")


def passing_menu(parent: QWidget) -> QMenu:
    """A menu that is deleted once it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def menu_item(
    menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None
) -> QAction:
    action = menu.addAction(literal(text))
    action.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac would take "Exit left" for Quit
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(finish_typing)
    action.triggered.connect(lambda: run())
    return action


def live_menu(parent: QWidget, fill: Callable[[QMenu], None], title: str = "") -> QMenu:
    """A menu that is filled anew each time that it opens."""
    menu = QMenu(title, parent)

    def refill() -> None:
        for child in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            child.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu
