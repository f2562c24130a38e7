"""What a Unix terminal does for a command, and Windows does not."""

import glob
import io
import os
import sys
from collections.abc import Sequence


def write_utf8() -> None:
    """Piped output is otherwise in a code page that lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """`*.jpg` becomes the files that it fits, in order, unless it names one or is the output."""
    expanded = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_pattern = "*" in word and before not in ("-o", "--output") and not os.path.lexists(word)
        pattern = "*".join(map(glob.escape, word.split("*")))
        expanded += (is_pattern and sorted(glob.glob(pattern))) or [word]
    return expanded
