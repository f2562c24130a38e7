"""Preprocesses a Metal file and those that it includes into one text, noting each line's origin."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.shaders.dialects.metal.source import is_metal_file
from studio.shaders.faults import faults_named
from studio.shaders.preprocessor import Preprocessor, Token, text_of
from studio.shaders.source_files import HEADER_SUFFIXES, SourceFile, is_inside
from studio.shaders.tree.tokens import COMMENT, with_plain_spaces

Reader = Callable[[str], str | None]  # from a file's path in the shader's folder to its text

_PREDEFINED = ("__METAL_VERSION__ 310", "__METAL__ 1", "__cplusplus 201402")
_SYSTEM_INCLUDE = re.compile(r"^[ \t]*#[ \t]*(?:include|import)[ \t]*<.*", re.MULTILINE)
_IMPORT = re.compile(r"^([ \t]*#[ \t]*)import\b", re.MULTILINE)
_SYSTEM_HEADER = re.compile(r"metal_\w+|simd/\w+\.h|swiftui/\w+\.h", re.IGNORECASE)


class Origin(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


@dataclass
class Joined:
    lines: list[str] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)  # of each line
    files: dict[str, str] = field(default_factory=dict)  # all that were read, by name
    size: int = 0

    def note(self, file: SourceFile) -> None:
        self.files[file.name] = file.text
        self.size += len(file.text)
        if self.size > limits.METAL_BYTES:
            raise StudioError(
                f"With {file.name}, the shader is over the limit of {limits.METAL_BYTES >> 10} KB."
            )

    def add(self, line: str, origin: Origin) -> None:
        self.lines.append(line)
        self.origins.append(origin)

    def origin(self, line: int) -> Origin:
        return self.origins[min(max(line, 1), len(self.origins)) - 1]


class _Layout:
    """A file's code apart from its comments, so that they outlive the preprocessor."""

    def __init__(self, file: SourceFile) -> None:
        self._comments: dict[int, str] = {}
        source, pieces, line, done = with_plain_spaces(file.text), [], 1, 0
        for found in COMMENT.finditer(source):
            line += source.count("\n", done, found.start())
            is_block = found[0].startswith("/*")
            if is_block and not found["end"]:
                raise ValueError(f"line {line}: a comment that opens with /* is not closed.")
            for offset, text in enumerate(found[0].split("\n")):
                text = f"// {text.strip('/* ')}" if is_block else text
                self._comments.setdefault(line + offset, text.rstrip("\\ "))
            breaks = found[0].count("\n")
            pieces += [source[done : found.start()], " " + "\n" * breaks]
            line, done = line + breaks, found.end()
        code = _as_ascii("".join(pieces) + source[done:])
        self.code = _IMPORT.sub(r"\1include", _SYSTEM_INCLUDE.sub("", code))
        self._name, self._lines = file.name, code.split("\n")

    def write(self, joined: Joined, number: int, code: str) -> None:
        """Add a line of code, after the comments and blank lines that stand above it."""
        before = range(number - 1, 0, -1)
        above = list(takewhile(lambda one: not self._lines[one - 1].strip(), before))
        for one in reversed(above):
            joined.add(self._comments.get(one, ""), Origin(self._name, one))
        joined.add(f"{code} {self._comments.get(number, '')}", Origin(self._name, number))


def _as_ascii(code: str) -> str:
    """Metal takes names such as θ."""
    return re.sub(r"(?=\w)[^\0-\x7f]", lambda letter: f"u{ord(letter[0]):04x}", code)


class _Includer(Preprocessor):
    def __init__(self, read: Reader, joined: Joined) -> None:
        super().__init__(_PREDEFINED)
        self._read, self._joined, self._included = read, joined, 0
        self.layouts: dict[str, _Layout] = {}

    def tokens_in(self, file: SourceFile) -> list[Token]:
        self._joined.note(file)
        with faults_named(file.name):
            self.layouts[file.name] = _Layout(file)
            return self.run(self.layouts[file.name].code, file.name)

    def include(self, tokens: list[Token], original_line: list[Token]) -> list[Token]:
        place, spelt = original_line[0], "".join(token.value for token in tokens).strip('"')
        if spelt.startswith("<") or _SYSTEM_HEADER.fullmatch(spelt):
            return []
        name = posixpath.normpath(posixpath.join(posixpath.dirname(place.source), spelt))
        self._included += 1
        if not is_inside(name):
            cause = "lies outside the shader's folder. Copy it there, or to a folder inside"
        elif not is_metal_file(name):
            cause = f"is not a header. Its name must end in {', '.join(HEADER_SUFFIXES)} or .metal"
        elif self._included >= limits.SHADER_FILES:
            cause = f"is over the limit of {limits.SHADER_FILES} includes"
        elif name in self.include_once:
            return []
        elif (text := self._read(name)) is None:
            cause = "is not in the shader's folder"
        else:
            return self.tokens_in(SourceFile(name, text))
        raise ValueError(f'line {place.lineno}: the include "{spelt[:100]}" {cause}.')

    def on_directive_unknown(self, directive: Token, toks: list[Token], *_: object) -> bool:
        return directive.value == "warning" or super().on_directive_unknown(directive, toks)


def join(file: SourceFile, read: Reader, joined: Joined) -> None:
    """Add a file, as a unit with macros of its own. Raises StudioError."""
    with faults_named(file.name):
        layout = _Layout(file)
    if "#" not in layout.code:  # as in most shaders, and the preprocessor is slow
        joined.note(file)
        for number, code in enumerate(layout.code.split("\n"), 1):
            if code.strip():
                layout.write(joined, number, code)
    else:
        includer = _Includer(read, joined)
        for (name, number), tokens in groupby(
            includer.tokens_in(file), lambda token: (token.source, token.lineno)
        ):
            if (code := text_of(tokens).replace("\n", " ")).strip():
                includer.layouts[name].write(joined, number, code)
    joined.add("", Origin(file.name, file.text.rstrip().count("\n") + 1))
