"""A clip's sound as a stream of stereo samples."""

from collections.abc import Iterator
from contextlib import suppress

import av
import numpy as np

from studio.media.video import Video, explained, open_container
from studio.model.colour import Floats

RATE = 48_000
_SLIP = 0.03  # seconds by which timestamps may wander before that counts as a gap


class SoundReader:
    """From `start` seconds after the clip's first picture. Where it has no sound, silence."""

    def __init__(self, video: Video, start: float) -> None:
        self._pieces = self._decoded(video, video.origin + start)
        self._left: Floats = np.zeros((2, 0), np.float32)

    def read(self, count: int) -> Floats:
        while self._left.shape[1] < count:
            piece = next(self._pieces, np.zeros((2, count), np.float32))
            self._left = np.hstack([self._left, piece])
        taken, self._left = self._left[:, :count], self._left[:, count:]
        return taken

    def _decoded(self, video: Video, start: float) -> Iterator[Floats]:
        with explained(video.path), open_container(video.path) as container:
            stream = next(audio for audio in container.streams.audio if audio.codec_context)
            if start > video.origin + 1:  # early, since a decoder needs a run-up
                container.seek(int((start - 1) * av.time_base))
            resampler, given, slip = None, 0, 0.0
            for packet in container.demux(stream):
                with suppress(av.InvalidDataError):
                    for frame in packet.decode():
                        assert isinstance(frame, av.AudioFrame)
                        mono = frame.layout.nb_channels == 1  # FFmpeg would lower it by 3 dB
                        resampler = resampler or av.AudioResampler(
                            "fltp", "mono" if mono else "stereo", RATE
                        )
                        due = given if frame.time is None else round((frame.time - start) * RATE)
                        late = due - given if abs(due - given) > slip * RATE else 0
                        for offset in range(0, late, RATE):
                            yield np.zeros((2, min(RATE, late - offset)), np.float32)
                        parts = [part.to_ndarray() for part in resampler.resample(frame)]
                        samples = (
                            np.hstack(parts)[:, max(-late, 0) :] if parts else np.zeros((2, 0))
                        )
                        given += max(late, 0) + samples.shape[1]
                        slip = _SLIP if given else 0.0
                        yield np.broadcast_to(samples, (2, samples.shape[1])).astype(np.float32)
