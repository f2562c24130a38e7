"""What to export, checked before any work starts."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from studio.model import limits
from studio.model.errors import UsageError
from studio.model.project import Project
from studio.model.values import Record

Quality = Literal["draft", "good", "best"]
SUFFIXES = (".png", ".mp4")
_NUMBER = re.compile(r"%(\d{0,2})d")


@dataclass(frozen=True)
class Numbering:
    """The file names of a sequence."""

    folder: Path
    prefix: str
    digits: int
    suffix: str

    def path(self, index: int) -> Path:
        return self.folder / f"{self.prefix}{index:0{self.digits}d}{self.suffix}"

    def existing(self) -> dict[int, Path]:
        pattern = re.compile(f"{re.escape(self.prefix)}([0-9]+){re.escape(self.suffix)}")
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        found = ((pattern.fullmatch(path.name), path) for path in paths)
        return {int(m[1]): path for m, path in found if m and path == self.path(int(m[1]))}


class Job(Record, frozen=True):
    output: Path
    time: float | None = None
    frames: tuple[int, int] | None = None
    quality: Quality = "good"
    overwrite: bool = False

    @property
    def suffix(self) -> str:
        return self.output.suffix.lower()

    @property
    def numbering(self) -> Numbering | None:
        match _NUMBER.split(self.output.name):
            case [prefix, digits, suffix]:
                return Numbering(self.output.parent, prefix, int(digits or 1), suffix)
        return None

    @property
    def is_still(self) -> bool:
        return self.suffix == ".png" and not self.numbering

    def indices(self, project: Project) -> range:
        first, last = self.frames or (0, project.frame_count - 1)
        return range(first, last + 1)

    def times(self, project: Project) -> list[float]:
        if self.is_still and not self.frames:
            return [project.duration / 2 if self.time is None else self.time]
        return [project.frame_time(index) for index in self.indices(project)]

    def replaced_files(self, project: Project) -> list[Path]:
        """A whole sequence replaces every frame of an earlier one, so that none is left over."""
        if not (numbering := self.numbering):
            return [self.output] if os.path.lexists(self.output) else []
        mine = self.indices(project)
        return sorted(p for i, p in numbering.existing().items() if not self.frames or i in mine)

    def check(self, project: Project) -> None:
        self._check_name()
        self._check_span(project)
        replaced = self.replaced_files(project)
        inputs = {_identity(path) for path in project.files() if path.exists()}
        for path in replaced:
            if path.is_dir():
                raise UsageError(f"{path} is a folder. Name a file, such as frames/%04d.png.")
            if path.exists() and _identity(path) in inputs:
                raise UsageError(f"{path} is one of the inputs. Choose another name.")
        if replaced and not self.overwrite:
            raise UsageError(f"{replaced[0]} exists. Add --overwrite, or choose another name.")

    def _check_name(self) -> None:
        numbers = len(_NUMBER.findall(self.output.name))
        if self.suffix not in SUFFIXES:
            raise UsageError(
                f"Cannot tell a format from the name {self.output}. "
                f"End it in {', '.join(SUFFIXES)}, or use frames/%04d.png for a sequence."
            )
        if numbers > (self.suffix == ".png"):
            raise UsageError(f"{self.output}: only a PNG sequence takes a number, and only one.")

    def _check_span(self, project: Project) -> None:
        count = project.frame_count
        if self.time is not None:
            if not self.is_still or self.frames:
                raise UsageError("--time makes one still. Use it with a plain .png, not --frames.")
            if not 0 <= self.time <= project.duration:
                raise UsageError(
                    f"--time {self.time:g} is outside the animation, 0 to {project.duration:g} s."
                )
        if self.frames and not 0 <= self.frames[0] <= self.frames[1] < count:
            first, last = self.frames
            raise UsageError(f"--frames {first}:{last} is not a range within 0:{count - 1}.")
        if self.is_still and self.frames and self.frames[0] != self.frames[1]:
            raise UsageError(f"{self.output} holds one frame. For several, use frames/%04d.png.")
        if not self.is_still and len(self.indices(project)) > limits.FRAMES:
            raise UsageError(f"An export has at most {limits.FRAMES:,} frames. Use --frames.")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
