"""Measures of a soundtrack over time. Only what is asked for is decoded, and only once."""

from collections.abc import Callable
from contextlib import closing
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from studio.foundation.background import Task
from studio.media.sound.soundtrack import RATE, Soundtrack

if TYPE_CHECKING:
    from studio.media.sound.reader import SoundReader

_PAGE = 2 * RATE  # samples that are measured at a time


class Measure:
    """Something of which a soundtrack has one row for each `step` samples."""

    def __init__(
        self, step: int, measure: "Callable[[SoundReader, int, int], NDArray[Any]]"
    ) -> None:
        """`measure` gives the rows for a first sample and a count of samples."""
        self._step, self._measure = step, measure
        self._pages: WeakKeyDictionary[Soundtrack, dict[int, NDArray[Any]]] = WeakKeyDictionary()
        self._filling = lru_cache(maxsize=64)(self._start_filling)

    def row_count(self, sound: Soundtrack) -> int:
        return int(sound.duration * RATE / self._step) + 1

    def rows(self, sound: Soundtrack, first: int, end: int, column: int = 0) -> NDArray[Any]:
        """One column of some rows that the soundtrack has. It may raise `Pending`."""
        pages, rows_a_page = self._pages.setdefault(sound, {}), _PAGE // self._step
        numbers = range(first // rows_a_page, (end - 1) // rows_a_page + 1)
        if not all(number in pages for number in numbers):
            self._filling(sound, numbers).result()
        whole = np.concatenate([pages[number][:, column] for number in numbers])
        return whole[first % rows_a_page :][: end - first]

    def _start_filling(self, sound: Soundtrack, numbers: range) -> Task[None]:
        def fill() -> None:
            from studio.media.sound.reader import SoundReader  # PyAV takes a while to import

            pages = self._pages[sound]
            with closing(SoundReader(sound)) as reader:
                for number in numbers:
                    if number not in pages:
                        pages[number] = self._measure(reader, number * _PAGE, _PAGE)

        return Task(fill)
