"""The errors that users see. Each message names the thing, the cause and the mend."""

import re
import shlex
import sys
from collections.abc import Iterable
from contextvars import ContextVar
from difflib import get_close_matches

on_command_line = ContextVar("on_command_line", default=False)


class StudioError(Exception):
    """The work failed."""


class UsageError(StudioError):
    """The call was wrong."""


def sentence(cause: object) -> str:
    """A cause, as a ValueError gives one, with a capital and a full stop."""
    text = str(cause)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


def suggest(word: object, known: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the known names nearest to a misspelt one."""
    names = list(known)
    if nearest := get_close_matches(str(word)[:100].lower(), names, n=3, cutoff=0.6):
        return f"Did you mean {' or '.join(nearest)}?"
    return otherwise or f"Choose from: {', '.join(names)}."


def shell_word(text: str) -> str:
    """Text as one word of a command that a message offers to paste."""
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:\\/-]+", text):
        return text
    # cmd knows only double quotes, in which PowerShell needs some signs escaped.
    return '"' + re.sub('[$`"“”„]', r"`\g<0>", text) + '"'


def option(name: str, value: object = None) -> str:
    """An argument, perhaps with its value, as the caller writes it: --fps 60, or fps=60."""
    text = f"{value:g}" if isinstance(value, float) else str(value)
    if on_command_line.get():
        flag = "-o" if name == "output" else f"--{name.strip('_').replace('_', '-')}"
        return flag if value is None or value is True else f"{flag} {text}"
    return name if value is None else f"{name}={repr(value) if isinstance(value, str) else text}"


def assignment(name: str, value: str = "") -> str:
    """A value for a parameter, as the caller gives one."""
    if on_command_line.get():
        return f"--set {name}={value}" if value else f"--set {name}"
    return f"values={{{name!r}: {value}}}" if value else f"values[{name!r}]"
