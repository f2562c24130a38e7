"""Where the caret and a selection lie in set text. Places are in ems, and indices in the text."""

from bisect import bisect_right
from functools import lru_cache

from studio.foundation.geometry import Box, Point
from studio.media.text.layout import Layout
from studio.media.text.segments import Paragraph


@lru_cache(maxsize=16)
def stops(layout: Layout) -> list[int]:
    """The indices at which a caret can stand: never inside an accented letter or an emoji."""
    return Paragraph(layout.text).letters


def line_of(layout: Layout, index: int) -> int:
    return max(bisect_right(layout.lines, index, key=lambda line: line.start) - 1, 0)


def caret(layout: Layout, index: int) -> Box:
    """Before the character at an index: a box with no width, as high as its line."""
    line = layout.lines[line_of(layout, index)]
    if line.start == line.end:
        return line.box
    index = min(max(index, line.start), line.end)
    within = min(index, line.end - 1)
    letter = layout.letters[bisect_right(layout.letters, within, key=lambda one: one.start) - 1]
    share = (index - letter.start) / (letter.end - letter.start)  # a ligature is shared evenly
    x = letter.box.left + letter.box.width * (1 - share if letter.right_to_left else share)
    return line.box._replace(left=x, right=x)


def index_at(layout: Layout, point: Point) -> int:
    """The caret's stop that is nearest to a point."""
    line = min(layout.lines, key=lambda line: abs(line.box.middle[1] - point[1]))
    own = [index for index in stops(layout) if line.start <= index <= line.end]
    places = ((caret(layout, index), index) for index in own)
    on_line = ((abs(box.left - point[0]), at) for box, at in places if box.top == line.box.top)
    return min(on_line, default=(0, line.start))[1]


def selection(layout: Layout, start: int, end: int) -> list[Box]:
    """The boxes of the letters between two indices."""
    return [letter.box for letter in layout.letters if letter.start < end and letter.end > start]
