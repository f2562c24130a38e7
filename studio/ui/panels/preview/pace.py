"""Keeping a heavy effect fluid: fewer pixels while it moves, and frames kept for the next loop."""

from collections import deque
from collections.abc import Callable, Collection

from studio.foundation.colour import Pixels
from studio.foundation.geometry import Size

_DIVISORS = (1, 1.5, 2, 3, 4, 6)
_MOST_BYTES = 400 << 20
WORTH_KEEPING = 0.004  # seconds; a quicker frame is drawn again as fast as it would be copied


class Pace:
    """How far the resolution must drop for frames to be drawn in time."""

    def __init__(self) -> None:
        self._costs: deque[float] = deque(maxlen=5)  # seconds for a pixel
        self._divisor: float = 1

    def record(self, seconds: float, size: Size) -> None:
        self._costs.append(seconds / (size[0] * size[1]))

    def size_in_motion(self, full: Size, fps: float) -> Size:
        if len(self._costs) == self._costs.maxlen:
            # The median passes over frames that compiled a shader or took in a picture.
            seconds = sorted(self._costs)[len(self._costs) // 2] * full[0] * full[1]
            budget = 0.75 / min(fps, 30)

            def least(allowed: float) -> float:
                return next((d for d in _DIVISORS if seconds / d**2 <= allowed), _DIVISORS[-1])

            # Sharpening needs room to spare, or the size would flap.
            divisor = min(max(self._divisor, least(budget)), least(budget / 2))
            if divisor != self._divisor:
                self._divisor = divisor
                self._costs.clear()
        return max(round(full[0] / self._divisor), 1), max(round(full[1] / self._divisor), 1)


class LoopCache:
    """A loop's frames. It never evicts, since each would be lost before its turn."""

    def __init__(self, changed: Callable[[Collection[float]], None]) -> None:
        """`changed` is told the times of the frames that it holds."""
        self._changed = changed
        self._frames: dict[float, tuple[bytes, Pixels]] = {}  # each with the key of its plan
        self._showing: object = None
        self.weight = 0

    def __contains__(self, time: float) -> bool:
        return time in self._frames

    def showing(self, state: object) -> None:
        if state != self._showing:
            self._frames, self._showing, self.weight = {}, state, 0
            self._changed(self._frames)

    def get(self, time: float, key_at: Callable[[Size], bytes]) -> Pixels | None:
        """A kept frame, if it would be drawn the same now: a file may have changed."""
        if time not in self._frames:
            return None
        key, pixels = self._frames[time]
        if key == key_at((pixels.shape[1], pixels.shape[0])):
            return pixels
        del self._frames[time]
        self.weight -= pixels.nbytes
        self._changed(self._frames)
        return None

    def has_room(self, size: Size) -> bool:
        return self.weight + 4 * size[0] * size[1] <= _MOST_BYTES

    def put(self, time: float, key: bytes, pixels: Pixels) -> None:
        if time not in self._frames:
            self._frames[time] = key, pixels
            self.weight += pixels.nbytes
            self._changed(self._frames)
