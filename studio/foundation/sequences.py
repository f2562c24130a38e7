"""Numbered files, named by a pattern such as frames/%04d.png."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

# In 50%done.png the d begins a word. Only a padded number, as in %04dx.png, may do that.
NUMBER = re.compile(r"%(0\d(?=d)|\d{0,2}(?!d[^\W\d_]))d")


@dataclass(frozen=True)
class Numbering:
    folder: Path
    prefix: str
    digits: int
    suffix: str

    @classmethod
    def of_pattern(cls, pattern: Path) -> "Numbering | None":
        match NUMBER.split(pattern.name):
            case [prefix, digits, suffix]:
                return cls(pattern.parent, prefix, int(digits or 1), suffix)
        return None

    @classmethod
    def of_files(cls, paths: Sequence[Path]) -> "Numbering | None":
        """The pattern of files that differ only in their last number."""
        first = min(paths, key=lambda path: (len(path.name), path.name))
        if not (match := re.fullmatch(r"(.*?)([0-9]+)([^0-9]*)", first.stem)):
            return None
        numbering = cls(first.parent, match[1], len(match[2]), match[3] + first.suffix)
        return numbering if set(paths) <= set(numbering.existing().values()) else None

    @property
    def pattern(self) -> Path:
        return self.folder / f"{self.prefix}%0{self.digits}d{self.suffix}"

    def path(self, index: int) -> Path:
        return self.folder / f"{self.prefix}{index:0{self.digits}d}{self.suffix}"

    def existing(self) -> dict[int, Path]:
        """The files that exist, in order of number."""
        pattern = re.compile(f"{re.escape(self.prefix)}([0-9]+){re.escape(self.suffix)}")
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        found = ((pattern.fullmatch(path.name), path) for path in paths)
        return dict(sorted((int(m[1]), p) for m, p in found if m and p == self.path(int(m[1]))))


def files_of(path: Path) -> list[Path]:
    """The files on disk that a name stands for: itself, a sequence, or none."""
    if path.is_file():
        return [path]
    numbering = Numbering.of_pattern(path)
    return list(numbering.existing().values()) if numbering else []
