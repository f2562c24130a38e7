"""Gives a fault in a shader its place. What reads code raises ValueError("line 3: the cause")."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from studio.foundation.errors import StudioError

_ON_A_LINE = re.compile(r"line (\d+)(.*)", re.DOTALL)


def origins_of(name: str, source: str) -> tuple[str, ...]:
    """The place of each line of a file."""
    return tuple(f"{name}, line {number + 1}" for number in range(source.count("\n") + 1))


@contextmanager
def faults_at(origins: Sequence[object]) -> Iterator[None]:
    """A fault on a line of joined or translated code names the place that the line came from."""
    try:
        yield
    except ValueError as error:
        if not (origins and (found := _ON_A_LINE.match(str(error)))):
            raise
        line = min(max(int(found[1]), 1), len(origins))
        raise StudioError(f"{origins[line - 1]}{found[2]}") from None


@contextmanager
def faults_named(name: str, origins: Sequence[object] = ()) -> Iterator[None]:
    """Any fault becomes a StudioError, which names the file if it has no origin."""
    try:
        with faults_at(origins):
            yield
    except ValueError as error:
        joint = ", " if _ON_A_LINE.match(str(error)) else ": "
        raise StudioError(f"{name}{joint}{error}") from None


def parser_fault(code: str, stop: int) -> tuple[int, str] | None:
    """The line and the cause that our parser gives, if it stops on the line where a driver did.

    It knows no macros, so it is not believed elsewhere.
    """
    from studio.shaders.tree.parsing import Parser  # it takes a while to import

    parser = Parser(code)
    try:
        parser.program()
    except ValueError as error:
        found = re.fullmatch(r"line (\d+): (.*)", str(error))
        if found and parser.peek().line == stop:
            return int(found[1]), found[2]
    return None


def missing_semicolon(code: str, before: int) -> tuple[int, str] | None:
    """The line and the cause, if the statement that stands just before a line lacks its end.

    A driver notices that only at the next word, which is mostly on a later line.
    """
    line, cause = parser_fault(code, before) or (before, "")
    lacks_end = cause.startswith(("expected `;` after ", "expected a value after "))
    return (line, cause) if lacks_end and line < before else None
