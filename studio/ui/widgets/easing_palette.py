"""A pop-up of easings, each drawn."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPen
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget, QWidgetAction

from studio.animation.easing import FAMILIES, parse_easing
from studio.ui.widgets import theme
from studio.ui.widgets.controls import label, row, tool
from studio.ui.widgets.number_box import NumberBox

_ROWS = {
    "Shaping": ["linear", "smoothstep", "smootherstep", "step", "hold"],
    "CSS": ["ease", "ease-in", "ease-out", "ease-in-out"],
    "Steps": ["steps(3)", "steps(6)", "steps(12)"],
    "Springs": ["spring(0.5, 0)", "spring(0.5, 0.15)", "spring(0.5, 0.3)", "spring(0.5, 0.6)"],
}
_SIDES = {"In": "ease-in-", "Out": "ease-out-", "In-out": "ease-in-out-"}


@lru_cache(maxsize=256)
def easing_icon(text: str, weight: int = 11) -> QIcon:
    """Drawn large, so that it is sharp on any screen."""
    picture = theme.clear_pixmap(120, 96)
    t = np.linspace(0, 1, 160)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(8, 22, 104, 52, theme.faded(theme.TEXT, 0.06))
        painter.setPen(QPen(theme.CHANNELS[0], weight, c=Qt.PenCapStyle.RoundCap))
        points = zip(8 + 104 * t, 74 - 52 * parse_easing(text)(t), strict=True)
        painter.drawPolyline([QPointF(x, y) for x, y in points])
    return QIcon(picture)


def fill_palette(menu: QMenu, current: str, choose: Callable[[str], None]) -> None:
    def pick(text: str) -> None:
        menu.close()
        choose(text)

    def add(text: str, line: int, place: int, caption: str = "") -> None:
        button = tool("", text, lambda: pick(text), caption)
        button.setAccessibleName(text)
        button.setIcon(easing_icon(text, weight=5))
        button.setIconSize(QSize(40, 32))
        button.setFont(theme.font(10))
        button.setCheckable(True)
        button.setChecked(text == current)
        if caption:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setMinimumWidth(80)
        grid.addWidget(button, line, place, 1, 2 if caption else 1, Qt.AlignmentFlag.AlignCenter)

    page = QWidget()
    grid = QGridLayout(page)
    grid.setContentsMargins(8, 4, 8, 8)
    grid.setSpacing(0)
    grid.setColumnMinimumWidth(0, 56)
    for line, (title, texts) in enumerate(_ROWS.items()):
        grid.addWidget(label(title, "dim"), line, 0)
        for place, text in enumerate(texts):
            add(text, line, 1 + 2 * place, text.removeprefix("spring"))
    top = len(_ROWS) + 1
    for place, family in enumerate(FAMILIES, 1):
        grid.addWidget(
            label(family.capitalize(), "group"), top, place, Qt.AlignmentFlag.AlignCenter
        )
        for line, prefix in enumerate(_SIDES.values(), top + 1):
            add(prefix + family, line, place)
    for line, title in enumerate(_SIDES, top + 1):
        grid.addWidget(label(title, "dim"), line, 0)

    duration, bounce = NumberBox(0.01, 60, unit="seconds"), NumberBox(-0.99, 0.99)
    for box, value in zip(
        (duration, bounce), parse_easing(current).spring or (0.5, 0.3), strict=True
    ):
        box.setValue(value)
    use = QPushButton("Use this spring")
    use.clicked.connect(lambda: pick(f"spring({duration.value():g}, {bounce.value():g})"))
    own = row(
        label("Duration"),
        duration,
        label("Bounce"),
        bounce,
        use,
        None,
        margins=(12, 4, 0, 4),
        gap=8,
    )
    grid.addLayout(own, top - 1, 1, 1, len(FAMILIES))
    action = QWidgetAction(menu)
    action.setDefaultWidget(page)
    menu.addAction(action)
