"""A soundtrack as stereo samples."""

from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import lru_cache

import av
import numpy as np
from av.container import InputContainer

from studio.foundation.colour import Floats
from studio.media.clips.containers import explained, open_container, sound_stream
from studio.media.sound.soundtrack import RATE, Soundtrack, silence
from studio.media.sound.stamps import with_offsets

_SLIP = 0.03  # seconds by which timestamps may wander before that counts as a gap
_RUN_UP = 1.0  # seconds that a decoder needs before its sound is right
_KEPT = 2 * RATE  # decoded at a time for a clip that runs backwards
_LOUDEST = 16  # times full scale; a float that is larger is damage
_PAGE = 2 * RATE
_BATCH = 8192  # samples that are converted at a time

_Piece = tuple[int, Floats]  # the number of its first sample, and the samples


class SoundReader:
    """Streams samples, counted from the file's time 0. Where it has no sound, silence."""

    def __init__(self, sound: Soundtrack) -> None:
        self.sound = sound
        self._pieces: Generator[Floats, None, None] | None = None
        self._held = silence(0)
        self._start = 0  # of what is held

    def read(self, first: int, count: int) -> Floats:
        end = self._start + self._held.shape[1]
        if self._pieces is None or not self._start <= first <= end + RATE:
            backwards = self._pieces is not None and 0 < self._start - first <= RATE
            self.close()
            self._start = first - (_KEPT if backwards else 0)
            self._pieces, end = self._decoded(self._start), self._start
        if end < first + count:
            dropped = min(max(first - self._start - RATE // 2, 0), self._held.shape[1])
            pieces = [self._held[:, dropped:]]
            while end < first + count:
                pieces.append(next(self._pieces, silence(first + count - end)))
                end += pieces[-1].shape[1]
            self._start, self._held = self._start + dropped, np.hstack(pieces)
        return self._held[:, first - self._start :][:, :count]

    def close(self) -> None:
        if self._pieces:
            self._pieces.close()
            self._pieces, self._held = None, silence(0)

    def _decoded(self, first: int) -> Generator[Floats, None, None]:
        """Gaps between timestamps are filled with silence, and overlaps are dropped."""
        given = first
        with explained(self.sound.path), open_container(self.sound.path) as container:
            for place, samples in _resampled(self._frames(container, first / RATE)):
                for offset in range(given, place, RATE):
                    yield silence(min(RATE, place - offset))
                yield samples[:, max(given - place, 0) :]
                given = max(given, place + samples.shape[1])

    def _frames(
        self, container: InputContainer, start: float
    ) -> Iterator[tuple[float | None, av.AudioFrame]]:
        """From a little before `start`, each with its time in the clip."""
        sound, stream = self.sound, sound_stream(container)
        assert stream
        # In a compressed WAV, FFmpeg seeks by a byte rate that is often wrong.
        is_exact = container.format.name != "wav" or stream.codec_context.name.startswith("pcm")
        run_up = min(start, sound.duration) - _RUN_UP
        if run_up > 0 and is_exact and len(sound.offsets) == 1:
            container.seek(int((sound.origin + run_up) * av.time_base))
        unit = float(stream.time_base or 0)
        for offset, packet in with_offsets(container, stream, sound.offsets):
            shift = offset - sound.origin
            if packet.pts is None or packet.pts * unit + shift >= start - 2 * _RUN_UP:
                with suppress(av.FFmpegError):  # a damaged packet is a gap
                    for frame in packet.decode():
                        yield None if frame.time is None else frame.time + shift, frame


class PagedReader:
    """Reads at any place, and gives the same samples whatever was read before."""

    def __init__(self, sound: Soundtrack) -> None:
        self.sound = sound

    def read(self, first: int, count: int) -> Floats:
        starts = range(first - first % _PAGE, first + count, _PAGE)
        pieces = (
            _page(self.sound, at)[:, max(first - at, 0) : first + count - at] for at in starts
        )
        return np.hstack(list(pieces))

    def close(self) -> None:
        """It keeps no file open."""


Reader = SoundReader | PagedReader


@lru_cache(maxsize=24)
def _page(sound: Soundtrack, start: int) -> Floats:
    with closing(SoundReader(sound)) as reader:
        return reader.read(start, _PAGE)


def _resampled(frames: Iterator[tuple[float | None, av.AudioFrame]]) -> Iterator[_Piece]:
    run: _Run | None = None
    for time, frame in frames:
        if not (run and run.goes_on_with(time, frame)):
            yield from run.pieces(None) if run else ()
            run = _Run((run.due if run else 0.0) if time is None else time, frame)
        yield from run.pieces(frame)
    yield from run.pieces(None) if run else ()


def _form_of(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate


class _Run:
    """Frames of one form that follow each other with no gap, brought to stereo at `RATE`."""

    def __init__(self, time: float, frame: av.AudioFrame) -> None:
        self.due, self._place, self._form = time, round(time * RATE), _form_of(frame)
        # FFmpeg would lower mono by 3 dB, and would let the channels of surround add up past 1.
        layout = "mono" if frame.layout.nb_channels == 1 else "stereo"
        self._resampler = av.AudioResampler(
            "fltp", layout, RATE, _BATCH, options={"rematrix_maxval": "1"}, threads=1
        )

    def goes_on_with(self, time: float | None, frame: av.AudioFrame) -> bool:
        return _form_of(frame) == self._form and (time is None or abs(time - self.due) <= _SLIP)

    def pieces(self, frame: av.AudioFrame | None) -> Iterator[_Piece]:
        """What a frame completes. None ends the run."""
        if frame:
            self.due += frame.samples / frame.sample_rate
        for part in self._resampler.resample(frame):
            samples = np.nan_to_num(part.to_ndarray()).clip(-_LOUDEST, _LOUDEST)
            yield self._place, np.broadcast_to(samples, (2, part.samples))
            self._place += part.samples
