"""Copies of feedback's pictures, from which to step on after a seek. They lie in unnamed files."""

import tempfile
from collections import OrderedDict
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.foundation import limits
from studio.foundation.paths import cache_folder

Pictures = Mapping[str, tuple[str, NDArray[Any]]]  # the format and the pixels of each


class _Checkpoint(NamedTuple):
    file: IO[bytes]
    formats: Mapping[str, str]
    weight: int


class Checkpoints:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        # By history, the one that was last added to at the end, and then by step.
        self._kept: OrderedDict[bytes, dict[int, _Checkpoint]] = OrderedDict()

    def __len__(self) -> int:
        return sum(map(len, self._kept.values()))

    def __del__(self) -> None:
        for steps in self._kept.values():
            for one in steps.values():
                one.file.close()

    @property
    def weight(self) -> int:
        return sum(one.weight for steps in self._kept.values() for one in steps.values())

    def steps_of(self, history: bytes) -> Collection[int]:
        return self._kept.get(history, ())

    def load(self, history: bytes, step: int) -> Pictures:
        file, formats, _ = self._kept[history][step]
        file.seek(0)
        return {name: (format, np.load(file)) for name, format in formats.items()}

    def save(
        self, history: bytes, step: int, pictures: Pictures, in_use: Collection[bytes]
    ) -> None:
        """To make room, histories that are not `in_use` go first."""
        with suppress(OSError):  # without room on the disk, seeking only takes longer
            cache_folder().mkdir(parents=True, exist_ok=True)
            file = tempfile.TemporaryFile(dir=cache_folder())  # noqa: SIM115
            for _, pixels in pictures.values():
                np.save(file, pixels)
            formats = {name: format for name, (format, _) in pictures.items()}
            self._kept.setdefault(history, {})[step] = _Checkpoint(file, formats, file.tell())
            self._kept.move_to_end(history)
        while len(self) > limits.CHECKPOINTS or self.weight > self._most_bytes:
            idle = (one for one in self._kept if one not in in_use)
            self._thin(next(idle, None) or max(self._kept, key=lambda one: len(self._kept[one])))

    def _thin(self, history: bytes) -> None:
        """Drop the one that leaves the shortest gap, so that the rest stay evenly spread."""
        steps = [-1, *sorted(kept := self._kept[history])]
        gaps = zip(steps, steps[1:], steps[2:], strict=False)
        kept.pop(min(gaps, key=lambda one: one[2] - one[0], default=steps)[1]).file.close()
        if not kept:
            del self._kept[history]
