"""Message boxes."""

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
