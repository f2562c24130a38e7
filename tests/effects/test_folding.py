"""The basic shape folds its arms by mirrors, and the library by angles."""

from pathlib import Path

import pytest

from tests.support import draw, worst

BY_ANGLE = """// kind = "shape"
// uses = ["distance"]
// params.sides = { type = "int", default = 5, min = 3, max = 24 }
float field(vec2 p) { return starDistance(p, 0.45, float(sides), 0.5); }
"""


@pytest.mark.parametrize("sides", [3, 4, 5, 8, 9, 16, 17, 24])
def test_both_ways_give_one_star(sides):
    Path("star.glsl").write_text(BY_ANGLE)
    same = {"sides": sides, "rotation": 10, "fill": "#ffffff"}
    mirrored = draw("sdf-shape", 0, shape="star", radius=0.45, corner=0, **same)
    assert worst(mirrored[..., 3], draw("star.glsl", 0, **same)[..., 3]) <= 2
