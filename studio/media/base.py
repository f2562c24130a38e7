"""What every kind of picture or clip offers."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

from studio.media.fitting import Fitted
from studio.model import limits
from studio.model.errors import StudioError
from studio.model.project import Size


class Media:
    """Making one reads only what describes the file. Pixels are read when they are asked for."""

    size: Size  # upright
    opaque = True
    has_sound = False
    times: Sequence[float] = (0.0,)  # when each frame appears
    duration = 0.0

    def __init__(self, path: Path, version: object) -> None:
        self.path, self._version = path, version

    def __repr__(self) -> str:
        """Part of the key of cached frames, so it changes with the file."""
        return f"{self.path} {self._version}"

    @property
    def is_clip(self) -> bool:
        return len(self.times) > 1

    def length(self, fps: float) -> float:
        """In seconds. `fps` is for a sequence, which has no rate of its own."""
        return self.duration

    def index_at(self, time: float, fps: float) -> int:
        """The first frame holds before the start, and the last after the end."""
        # Many containers round times to a millisecond.
        return max(bisect_right(self.times, time + 6e-4) - 1, 0)

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        raise NotImplementedError


def too_large(path: Path) -> StudioError:
    return StudioError(
        f"{path} has over {limits.PICTURE_PIXELS // 10**6} megapixels. Scale it down."
    )


def damaged(path: Path, cause: object) -> StudioError:
    return StudioError(f"{path} is damaged or cut off ({cause}). Save it again.")
