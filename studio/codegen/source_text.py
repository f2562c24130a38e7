"""Names, numbers and users' words as they can stand in source code, and the templates."""

import json
import re
import textwrap
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

_GAP = re.compile(r"^( *)\{\{(\w+)\}\}\n|\{\{(\w+)\}\}", re.MULTILINE)


def pascal(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
    return "".join(w[0].upper() + w[1:] for w in re.findall(r"[A-Za-z0-9]+", plain))


def camel(words: str) -> str:
    name = pascal(words)
    return name[:1].lower() + name[1:]


def kebab(name: str) -> str:
    """A name in camel or Pascal case, as HTML spells tags and attributes."""
    return re.sub(r"(?<=.)[A-Z]", r"-\g<0>", name).lower()


def number(value: float) -> str:
    """A literal that every target reads as a real number."""
    return np.format_float_positional(float(value) + 0, 7, fractional=False, trim="0")


def numbers(values: Iterable[float]) -> str:
    return ", ".join(map(number, values))


def vector(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"vec{len(parts)}({', '.join(parts)})"


def remark(words: str) -> str:
    """One line that cannot end its comment, continue it or close a script."""
    line = "".join(c for c in " ".join(words.split()) if c.isprintable()).replace("\\", "/")
    return re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=<)(?=[/!])|(?<=\?)(?=\?)", " ", line)


def comment(*paragraphs: str, mark: str = "//") -> str:
    lines = (line for words in paragraphs for line in textwrap.wrap(remark(words), 92))
    return "\n".join(f"{mark} {line}" for line in lines)


def script_string(words: str) -> str:
    return json.dumps(words).replace("<", r"\u003c")


def swift_string(words: str) -> str:
    escaped = (
        f"\\{c}" if c in '"\\' else c if c.isprintable() else " " for c in " ".join(words.split())
    )
    return f'"{"".join(escaped)}"'


@cache
def template(name: str) -> str:
    """One that several targets share, or one that lies beside its target's Python."""
    (path,) = Path(__file__).parent.rglob(name)
    return path.read_text("utf-8")


def filled(file: str, /, **gaps: str | list[str]) -> str:
    """A template with its `{{gaps}}` filled. One alone on a line indents, or drops, its lines."""

    def fill(gap: re.Match[str]) -> str:
        given = gaps[gap[2] or gap[3]]
        lines = given if isinstance(given, str) else "\n".join(given)
        return lines if gap[3] or not lines else textwrap.indent(lines, gap[1]) + "\n"

    return _GAP.sub(fill, template(file))
