"""Message boxes."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def tell(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """A message box, not yet shown, in which file names and the like stay text."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def confirm(parent: QWidget, title: str, text: str, verb: str) -> bool:
    box = tell(parent, title, text)
    go_on = box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    return box.clickedButton() is go_on


def may_write(parent: QWidget, path: Path) -> bool:
    """Whether there is no such file yet, or the user wants it replaced."""
    return not path.exists() or confirm(parent, "Replace", f"{path} exists already.", "Replace")


def prefers(parent: QWidget, title: str, text: str, first: str, second: str) -> bool:
    """Ask with two harmless answers. Returns whether the first, the default, was chosen."""
    box = tell(parent, title, text)
    default = box.addButton(first, QMessageBox.ButtonRole.AcceptRole)
    box.addButton(second, QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(default)
    box.exec()
    return box.clickedButton() is default


def choose(
    parent: QWidget, title: str, text: str, safe: str, destructive: str, neither: str
) -> str:
    """Ask with three buttons, of which the first is the default. Returns the chosen one's text."""
    box, roles = tell(parent, title, text), QMessageBox.ButtonRole
    default = box.addButton(safe, roles.AcceptRole)
    other = box.addButton(destructive, roles.DestructiveRole)
    box.addButton(neither, roles.RejectRole)
    box.setDefaultButton(default)
    box.exec()
    clicked = box.clickedButton()
    return safe if clicked is default else destructive if clicked is other else neither
