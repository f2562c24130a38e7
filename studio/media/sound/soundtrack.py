"""What is known of a file's sound before any of it is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError

RATE = 48_000
SUFFIXES = (".mp3", ".m4a", ".aac", ".wav", ".flac", ".ogg", ".oga", ".opus", ".aif", ".aiff")


class OnlySound(StudioError):
    """A file was asked for its picture, and has none but perhaps cover art."""


@dataclass(frozen=True, eq=False)
class Soundtrack:
    """The sound of one version of a sound file or of a clip."""

    path: Path
    fingerprint: str
    duration: float
    origin: float  # the timestamp, in seconds, of its time 0
    offsets: Sequence[float] = (0.0,)  # to add to each stretch of a broadcast whose clock jumps
    notes: Sequence[str] = ()  # what of it cannot be played

    @property
    def files(self) -> dict[Path, str]:
        return {self.path: self.fingerprint}


def silence(count: int) -> Floats:
    return np.zeros((2, count), np.float32)
