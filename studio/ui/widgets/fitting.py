"""Dialogs on a small screen."""

from PySide6.QtCore import QMargins
from PySide6.QtWidgets import QDialog, QLayout, QScrollArea, QWidget

from studio.ui.widgets.controls import row

_TITLE_BAR = QMargins(0, 28, 0, 0)


def show_fitted(dialog: QDialog) -> None:
    """Show a dialog no larger than its screen. What cannot shrink so far is scrolled."""
    screen = dialog.screen().availableGeometry()
    room = screen.size().shrunkBy(_TITLE_BAR)
    dialog.show()
    wanted, least, layout = dialog.size(), dialog.minimumSizeHint(), dialog.layout()
    if layout and least.boundedTo(room) != least:
        page, scroller = QWidget(), QScrollArea(widgetResizable=True)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetDefaultConstraint)
        page.setLayout(layout)
        scroller.setWidget(page)
        dialog.setLayout(row(scroller))
        dialog.setMinimumSize(0, 0)
        wanted = wanted.grownBy(QMargins(0, 0, 12, 12))  # for the scroll bars
    if wanted.boundedTo(room) != dialog.size():
        dialog.resize(wanted.boundedTo(room))
        dialog.move(screen.center().x() - dialog.width() // 2, screen.top())
