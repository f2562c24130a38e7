"""The settings of an export, checked before any work starts."""

import math
import os
from pathlib import Path
from typing import Literal, get_args

from studio.animation.values import Record
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import UsageError, option, suggest
from studio.foundation.files import refuse_read_only
from studio.foundation.sequences import NUMBER, Numbering, files_of
from studio.render.plan.sampling import MOST_SUPERSAMPLING, Sampling, densest

Quality = Literal["draft", "good", "best"]
Stinger = Literal["side-by-side", "mask-only"]
VIDEO = (".mp4", ".webm", ".mov")
SUFFIXES = (".png", *VIDEO, ".gif", ".apng", ".webp", ".json", ".pgm")
_SHUTTER_SAMPLES = {"draft": 6, "good": 16, "best": 32}


class ExportSettings(Record, frozen=True):
    output: Path
    time: float | None = None
    frames: tuple[int, int] | None = None
    quality: Quality = "good"
    overwrite: bool = False
    depth: int = 8
    supersample: int = 1
    shutter: float = 0.0
    obs: Stinger | None = None

    @property
    def suffix(self) -> str:
        return self.output.suffix.lower()

    @property
    def is_pipe(self) -> bool:
        return str(self.output) == "-"

    @property
    def numbering(self) -> Numbering | None:
        return Numbering.of_pattern(self.output)

    @property
    def is_still(self) -> bool:
        return self.suffix in (".png", ".pgm") and not self.numbering

    @property
    def sheet(self) -> Path:
        """The picture that goes with an atlas."""
        return self.output.with_suffix(".png")

    @property
    def sampling(self) -> Sampling:
        return Sampling(self.supersample, self.shutter, _SHUTTER_SAMPLES[self.quality])

    def indices(self, project: Project) -> range:
        first, last = self.frames or (0, project.frame_count - 1)
        return range(first, last + 1)

    def times(self, project: Project) -> list[float]:
        if self.is_still and not self.frames:
            return [project.duration / 2 if self.time is None else self.time]
        return [project.frame_time(index) for index in self.indices(project)]

    def grid(self, project: Project) -> tuple[int, int]:
        """The columns and rows of a sprite sheet that is as near square as can be."""
        count, (width, height) = len(self.indices(project)), project.size
        columns = min(max(round(math.sqrt(count * height / width)), 1), count)
        return columns, math.ceil(count / columns)

    def replaced_files(self, project: Project) -> list[Path]:
        """A whole sequence also replaces the frames that follow on from it without a gap."""
        if self.is_pipe:
            return []
        if not (numbering := self.numbering):
            paths = [self.output, self.sheet] if self.suffix == ".json" else [self.output]
            return [path for path in paths if os.path.lexists(path)]
        mine, existing = self.indices(project), numbering.existing()
        end = mine.stop
        while not self.frames and end - 1 in existing and end in existing:
            end += 1
        return [path for index, path in existing.items() if mine.start <= index < end]

    def check(self, project: Project) -> None:
        self._check_name()
        self.check_options(project)
        self._check_span(project)
        self._check_size(project)
        replaced = self.replaced_files(project)
        inputs = {_identity(file) for path in project.files() for file in files_of(path)}
        for path in replaced:
            if path.is_dir():
                raise UsageError(f"{path} is a folder. Name a file, such as frames/%04d.png.")
            if path.exists() and _identity(path) in inputs:
                raise UsageError(f"{path} is one of the inputs. Choose another name.")
            refuse_read_only(path)
        if replaced and not self.overwrite:
            more = f", and so do {len(replaced) - 1} more that would go" if replaced[2:] else ""
            raise UsageError(
                f"{replaced[0]} exists{more}. Add {option('overwrite', True)}, "
                "or choose another name."
            )

    def _check_name(self) -> None:
        if self.suffix not in SUFFIXES and not self.is_pipe:
            raise UsageError(
                f"Cannot tell a format from the name {self.output}. "
                f"End it in {', '.join(SUFFIXES)}, or use frames/%04d.png for a sequence."
            )
        if len(NUMBER.findall(self.output.name)) > (self.suffix == ".png"):
            raise UsageError(f"{self.output}: only a PNG sequence takes a number, and only one.")

    def check_options(self, project: Project) -> None:
        for name, value, known in (
            ("quality", self.quality, get_args(Quality)),
            ("obs", self.obs or "mask-only", get_args(Stinger)),
        ):
            if value not in known:
                raise UsageError(f"{option(name, value)} is unknown. {suggest(value, known)}")
        if self.depth not in (8, 16) or (
            self.depth == 16 and not (self.suffix == ".png" or self.is_pipe)
        ):
            raise UsageError(
                f"{option('depth', self.depth)}: a PNG has 8 or 16, and the rest are fixed."
            )
        if self.supersample not in range(1, MOST_SUPERSAMPLING + 1):
            raise UsageError(
                f"{option('supersample', self.supersample)} is not 1 to {MOST_SUPERSAMPLING}."
            )
        if self.supersample > densest(project.size):
            raise UsageError(
                f"{option('supersample', self.supersample)} at this size is over the limit of "
                f"{limits.SAMPLES // 10**6} million samples a frame. Use less."
            )
        if not 0 <= self.shutter <= 720:
            raise UsageError(f"{option('shutter', self.shutter)} is not an angle from 0 to 720.")
        if self.obs and self.suffix not in (VIDEO if self.obs == "mask-only" else VIDEO[1:]):
            raise UsageError(
                f"{option('obs', self.obs)} needs a .webm or a .mov; a mask may be an .mp4."
            )

    def _check_span(self, project: Project) -> None:
        count = project.frame_count
        if self.time is not None:
            if not self.is_still or self.frames:
                mend = f"Give {option('output')} a plain .png."
                mend = f"Leave out {option('frames')}." if self.frames else mend
                raise UsageError(f"{option('time')} makes one still. {mend}")
            if not 0 <= self.time <= project.duration:
                raise UsageError(
                    f"{option('time', self.time)} is outside the animation, "
                    f"0 to {project.duration:g} s."
                )
        if self.frames and not 0 <= self.frames[0] <= self.frames[1] < count:
            first, last = self.frames
            raise UsageError(
                f"{option('frames')} {first}:{last} is not a range within 0:{count - 1}."
            )
        if self.is_still and self.frames and self.frames[0] != self.frames[1]:
            raise UsageError(f"{self.output} holds one frame. For several, use frames/%04d.png.")
        if not self.is_still and len(self.indices(project)) > limits.FRAMES:
            raise UsageError(
                f"An export has at most {limits.FRAMES:,} frames. Use {option('frames')}."
            )

    def _check_size(self, project: Project) -> None:
        if self.obs == "side-by-side" and 2 * project.size[0] > limits.FRAME_SIDE:
            raise UsageError(f"A side-by-side stinger is at most {limits.FRAME_SIDE // 2} wide.")
        if self.suffix == ".json":
            width, height = (
                n * side for n, side in zip(self.grid(project), project.size, strict=True)
            )
            if max(width, height) > limits.SHEET_SIDE:
                raise UsageError(
                    f"The sprite sheet would be {width}x{height}, and the limit is "
                    f"{limits.SHEET_SIDE} a side. Give a smaller {option('size')} "
                    f"or a lower {option('fps')}."
                )


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
