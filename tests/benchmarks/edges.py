"""The error of edge pixels against true area coverage, beside QPainter, as a Markdown table.

Run: tests/run --benchmark edges
"""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from tests.support import draw
from tests.true_area import box_corners, disc_coverage, edge_errors, polygon_coverage
from tests.ui.user import array

SIDE, CENTRE = 256, (127.3, 129.6)
RADII, BOXES = (20, 57.5, 110), ((160, 90, 31), (120, 120, 45), (200, 40, 7))


def painted(paint):
    image = QImage(SIDE, SIDE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(Qt.GlobalColor.white)
        paint(painter)
    return array(image)[..., 3]


def disc(method, radius):
    if method == "QPainter":
        return painted(lambda painter: painter.drawEllipse(QPointF(*CENTRE), radius, radius))
    return ours(method, shape="circle", radius=radius / SIDE)


def box(method, width, height, turn):
    if method == "QPainter":
        corners = [QPointF(*corner) for corner in box_corners(CENTRE, width, height, turn)]
        return painted(lambda painter: painter.drawPolygon(corners))
    return ours(method, width=width / SIDE, height=height / SIDE, rotation=turn, corner=0)


def ours(mode, **values):
    centre = tuple(np.divide(CENTRE, SIDE))
    return draw("sdf-shape", 1, (SIDE, SIDE), antialias=mode, center=centre, **values)[..., 3]


def main():
    QGuiApplication([])
    discs = np.stack([disc_coverage((SIDE, SIDE), CENTRE, radius) for radius in RADII])
    boxes = np.stack([polygon_coverage((SIDE, SIDE), box_corners(CENTRE, *b)) for b in BOXES])
    print(
        "| Method | Discs, RMS | Discs, worst | Boxes, RMS | Boxes, worst |\n|---|---|---|---|---|"
    )
    for method in ("none", "smoothstep", "QPainter", "exact"):
        errors = edge_errors(np.stack([disc(method, radius) for radius in RADII]), discs)
        errors += edge_errors(np.stack([box(method, *b) for b in BOXES]), boxes)
        print(f"| {method} | " + " | ".join(f"{error:.1f}" for error in errors) + " |")


if __name__ == "__main__":
    main()
