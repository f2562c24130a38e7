"""The errors that users see. Each message names the thing, the cause and the mend."""

from collections.abc import Iterable
from difflib import get_close_matches


class StudioError(Exception):
    """The work failed."""


class UsageError(StudioError):
    """The call was wrong."""


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the known names nearest to a misspelt one."""
    names = list(known)
    if nearest := get_close_matches(word[:100].lower(), names, n=3, cutoff=0.6):
        return f"Did you mean {' or '.join(nearest)}?"
    return otherwise or f"Choose from: {', '.join(names)}."
