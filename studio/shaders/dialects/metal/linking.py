"""A shader's files read as one: its own, its includes, and those that define what it declares."""

import os
import posixpath
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from msgspec.structs import replace

from studio.foundation import limits
from studio.foundation.errors import StudioError, UsageError, option, suggest
from studio.shaders.dialects.metal.arguments import floats_of, is_progress
from studio.shaders.dialects.metal.declarations import Declarations, Entry
from studio.shaders.dialects.metal.grammar import MetalParser
from studio.shaders.dialects.metal.includes import Joined, join
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.faults import faults_named
from studio.shaders.source_files import METAL_SUFFIX, SourceFile, read_source
from studio.shaders.tree.tokens import COMMENT

_DEFINITION = re.compile(
    r"(?P<static>\bstatic\b[^(;={]{0,100}?)?\b(?P<name>\w+)\s*"
    r"(?:\([^;{}()]{0,2000}\)\s*(?:const\s*)?\{|(?:\[\w*\])*\s*=(?!=))"
)


class UnreadableError(StudioError):
    """A file is there, but cannot be read."""


class Folder:
    """A shader's own folder and those inside it. Nothing else is read."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()

    def path_of(self, name: str) -> Path | None:
        """None for a link that leads out."""
        with suppress(OSError, RuntimeError):
            if (path := (self._path / name).resolve()).is_relative_to(self._path):
                return path
        return None

    def read(self, name: str) -> str | None:
        path = self.path_of(name)
        if path is None or not os.path.isfile(path):
            return None
        try:
            return read_source(path) if path.stat().st_size else ""
        except StudioError as error:
            raise UnreadableError(error) from None

    def beside(self, names: Iterable[str]) -> list[str]:
        """The .metal files in the same folders as these, their namesakes first."""
        stems = {posixpath.splitext(name)[0] for name in names}
        folders = (self._path / one for one in {posixpath.dirname(stem) for stem in stems})
        paths = (path for folder in folders for path in folder.glob(f"*{METAL_SUFFIX}"))
        found = sorted(path.relative_to(self._path).as_posix() for path in paths)
        return sorted(found, key=lambda name: name.removesuffix(METAL_SUFFIX) not in stems)


def _defines(text: str, paths: set[str]) -> bool:
    """Whether a file seems to define one of these for others to use. Parsing each would be slow."""
    names = {path.rpartition("::")[2] for path in paths}
    found = _DEFINITION.finditer(COMMENT.sub("", text))
    return any(one["name"] in names and not one["static"] for one in found)


class Linked:
    """Raises StudioError if a file cannot be preprocessed, or its declarations cannot be read."""

    def __init__(
        self, source: MetalSource, folder: Folder | None = None, joined: Joined | None = None
    ) -> None:
        self._own, self._texts, self._folder = source.files[0].name, source.texts, folder
        self.joined = joined or Joined()
        file: SourceFile | None = source.files[0]
        while file:
            join(file, self._read, self.joined)
            self.declarations = self._declared()
            file = self._defining(self.declarations.undefined())
        self.functions = self.declarations.stitchable(self._own)

    def _read(self, name: str) -> str | None:
        if name in self._texts or not self._folder:
            return self._texts.get(name)
        return self._folder.read(name)

    def _declared(self) -> Declarations:
        with self.faults_named():
            return Declarations(MetalParser("\n".join(self.joined.lines)), self.joined)

    def _defining(self, missing: set[tuple[str, ...]]) -> SourceFile | None:
        """Another .metal file that defines something that is only declared so far."""
        if not missing or len(self.joined.files) >= limits.SHADER_FILES:
            return None
        beside = self._folder.beside(self.joined.files) if self._folder else []
        for name in (*self._texts, *beside):
            if name.endswith(METAL_SUFFIX) and name not in self.joined.files:
                with suppress(UnreadableError):
                    if _defines(text := self._read(name) or "", {path for path, *_ in missing}):
                        return SourceFile(name, text)
        return None

    @property
    def choices(self) -> dict[str, list[str]]:
        """Each stitchable function, and its arguments that can be a progress."""
        return {name: floats_of(entry.routine) for name, entry in self.functions.items()}

    def faults_named(self) -> AbstractContextManager[None]:
        return faults_named(self._own, self.joined.origins)

    def function(self, name: str) -> Entry:
        """Without a name: the one that is named like the file, or else the first."""
        if not self.functions:
            raise StudioError(
                f"{self._own} has no [[ stitchable ]] function. Vertex, fragment and kernel "
                "functions are not supported."
            )
        if name and name not in self.functions:
            advice = suggest(name, self.functions, "")
            raise UsageError(f"{self._own} has no stitchable function '{name[:60]}'. {advice}")
        stem = posixpath.splitext(self._own)[0].lower()
        namesakes = (one for one in self.functions if one.lower() == stem)
        return self.functions[name or next(namesakes, next(iter(self.functions)))]


def gathered(source: MetalSource, folder: Folder | None) -> MetalSource:
    """The shader with the files that it lacks, from its folder. A fault is left for `translate`.

    A function or a progress that is no longer there gives way to the likeliest.
    """
    joined, linked = Joined(), None
    try:
        linked = Linked(source, folder, joined)
    except UnreadableError:
        raise
    except StudioError:
        pass
    texts = list({**source.texts, **joined.files}.items())[: limits.SHADER_FILES]
    source = replace(source, files=tuple(SourceFile(name, text) for name, text in texts))
    if not (linked and linked.functions):
        return source
    entry = linked.function(source.function if source.function in linked.functions else "")
    progress, floats = source.progress, floats_of(entry.routine)
    if progress and floats and progress not in floats:
        progress = floats[0]
    return MetalSource(source.files, entry.path, progress)


def opened(path: Path) -> MetalSource:
    return gathered(MetalSource.of(path.name, read_source(path)), Folder(path.parent))


def chosen(source: MetalSource, function: str, progress: str, as_transition: bool) -> MetalSource:
    """The shader with what a caller asks for. Raises UsageError if it has no such thing."""
    entry = Linked(source).function(function)
    floats = floats_of(entry.routine)
    if as_transition and not progress:
        progress = next(filter(is_progress, floats), "")
    if (progress or as_transition) and progress not in floats:
        what = (
            f"has no float '{progress[:60]}'" if progress else "is a filter, and takes one picture"
        )
        advice = f"To make a transition, give {option('progress')} one of: {', '.join(floats)}."
        raise UsageError(f"{entry.path} {what}. {advice if floats else ''}".strip())
    return MetalSource(source.files, entry.path, progress)
