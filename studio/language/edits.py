"""Changes to the text of a file."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from studio.shaders.tree.tokens import COMMENT


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def applied(text: str, edits: Iterable[Edit]) -> str:
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


@lru_cache(maxsize=8)
def without_comments(text: str) -> str:
    """The text with spaces in place of its comments, so that all else stays where it is."""
    return COMMENT.sub(lambda found: " " * len(found[0]), text)
