"""FFmpeg's filters, run on a stream of stereo samples."""

from collections.abc import Callable, Sequence

import av
import numpy as np

from studio.foundation.colour import Floats
from studio.media.sound.soundtrack import RATE, silence

_CEILING = 0.97  # leaves room for an encoder's overshoot


class SoundFilter:
    """A chain of filters, each a name and its options. It asks `source` for more as it needs."""

    def __init__(self, chain: Sequence[tuple[str, str]], source: Callable[[], Floats]) -> None:
        self._source, self._given, self._ready = source, 0, silence(0)
        self._graph = graph = av.filter.Graph()
        graph.threads = 1
        graph.link_nodes(
            graph.add_abuffer(sample_rate=RATE, format="fltp", layout="stereo"),
            *(graph.add(name, options) for name, options in chain),
            graph.add("aformat", sample_fmts="fltp"),
            graph.add("abuffersink"),
        ).configure()

    def read(self, count: int) -> Floats:
        pieces, held = [self._ready], self._ready.shape[1]
        while held < count:
            try:
                pieces.append(np.asarray(self._graph.pull().to_ndarray(), np.float32))
                held += pieces[-1].shape[1]
            except av.BlockingIOError:
                self._feed()
        samples = np.hstack(pieces)
        self._ready = samples[:, count:]
        return np.ascontiguousarray(samples[:, :count])

    def _feed(self) -> None:
        samples = np.ascontiguousarray(self._source(), np.float32)
        frame = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
        frame.sample_rate, frame.pts = RATE, self._given
        self._given += frame.samples
        self._graph.push(frame)


def limited(source: Callable[[], Floats]) -> SoundFilter:
    """The source, with its peaks held down so that they do not clip."""
    return SoundFilter([("alimiter", f"limit={_CEILING}:level=0:latency=1")], source)
