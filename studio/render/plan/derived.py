"""Pictures that take several passes to make from a filter's source. A header's `needs` asks."""

import math

from studio import library
from studio.foundation.geometry import Size
from studio.library.headers import Derived
from studio.render.plan.nodes import Node, core_pass, make_pass


def derive(name: Derived, source: Node, size: Size, amount: float) -> Node:
    if name == "outline":
        return _outline(source, size)
    if name == "brightness":
        source = core_pass("luma", source, size)
    return _blurred(source, size, amount * size[1])


def _blurred(source: Node, size: Size, sigma: float) -> Node:
    """Halve until the blur is a few pixels, blur there, and enlarge again."""
    if sigma < 0.2:
        return source
    sizes = [size]
    while sigma / 2 ** len(sizes) >= 1.2:
        sizes.append((math.ceil(sizes[-1][0] / 2), math.ceil(sizes[-1][1] / 2)))
        source = core_pass("halve", source, sizes[-1])
    factor = 2.0 ** (len(sizes) - 1)
    # Halving and enlarging blur too, and variances add.
    spent = (factor**2 - 1) / 4 + (factor > 1) * factor**2 / 3 + (factor > 2) * 2 / 3
    rest = math.sqrt(sigma**2 - spent) / factor
    for vertical in (False, True):
        source = core_pass("gaussian", source, sizes[-1], sigma=rest, vertical=vertical)
    if factor > 2:
        source = core_pass("enlarge", source, sizes[1], factor=factor / 2, cubic=True)
    if factor > 1:
        source = core_pass("enlarge", source, size, factor=2.0, cubic=factor == 2)
    return source


def _outline(source: Node, size: Size) -> Node:
    """The signed distance to where alpha is one half, by jump flooding."""
    seeds = core_pass("outline-seed", source, size, "rgba32f")
    # Jumps reach twice the longest. Borders and glows end within 0.7 of the height.
    longest = max(math.ceil(math.log2(0.35 * size[1])), 0)
    for power in (*range(longest, -1, -1), 0):
        seeds = core_pass("outline-flood", seeds, size, "rgba32f", jump=2.0**power)
    inputs = {"from": source, "to": seeds}
    return make_pass(library.bundled("outline-distance"), {}, inputs, size, precision="rgba32f")
