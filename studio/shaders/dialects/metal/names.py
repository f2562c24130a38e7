"""Names in the GLSL: the author's own, unless GLSL or the studio has a use for them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count

from studio.shaders.dialects.adapter import taken_names
from studio.shaders.tree.types import BUILT_IN_FUNCTIONS

_KEYWORDS = (
    "active asm attribute buffer cast centroid coherent common discard external filter fixed flat "
    "highp in inout input interface invariant layout lowp main mediump noinline noperspective out "
    "output packed partition patch precise precision readonly resource restrict row_major sample "
    "shared smooth subroutine superp uniform varying writeonly defined"
)
_RESERVED = re.compile(
    "|".join([*_KEYWORDS.split(), *BUILT_IN_FUNCTIONS])
    + r"|[bdfhiu]?vec[234]|d?mat[234](x[234])?|[iu]?(sampler|image|texture)([123]D|Cube)\w*"
    + r"|noise[1-4]|(ss|gl|SS|GL|HAS)_\w*|\w*__\w*"
)
_OF_THE_HOST = ("INCOMING", "OUTGOING", "applies_to", "encoded", "metalImage", "position")


class Names:
    def __init__(self, words: Iterable[str]) -> None:
        self._words = set(words)  # all that the author wrote
        self._globals = {*taken_names(), *_OF_THE_HOST}
        self._locals: dict[str, str] = {}
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def unused(self, name: str) -> str:
        """A name like this one that nothing has yet."""
        stem = re.sub(r"_+", "_", re.sub(r"^(ss|gl|SS|GL|HAS)_", r"\1", name)).rstrip("_")
        options = chain([stem, f"{stem}_"], (f"{stem}_{number}" for number in self._numbers[stem]))
        found = next(
            one
            for one in options
            if one and not (one in self._words or one in self._globals or _RESERVED.fullmatch(one))
        )
        self._words.add(found)
        return found

    def local(self, name: str) -> str:
        """For a variable or a field, which may hide a global."""
        if name not in self._locals:
            self._locals[name] = self.unused(name) if _RESERVED.fullmatch(name) else name
        return self._locals[name]

    def claim(self, path: str) -> str:
        """For a global, such as `noise` or `shapes::circle`."""
        is_free = path.isidentifier() and not (path in self._globals or _RESERVED.fullmatch(path))
        name = path if is_free else self.unused(re.sub(r"\W+", "_", path))
        self._globals.add(name)
        return name
