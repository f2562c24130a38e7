"""The sound of a project's clips, mixed as their pictures are."""

from collections.abc import Iterable

import av
import numpy as np

from studio.animation.values import files_in
from studio.document.layer import Footage
from studio.document.project import Project
from studio.export.inputs import Inputs
from studio.foundation.colour import Floats
from studio.media.base import Media
from studio.media.sound.reader import RATE, SoundReader
from studio.media.clips.video import Video
from studio.media.opening import open_media
from studio.scene import Evaluator
from studio.scene.visibility import shown_layers
from studio.scene.voices import Voice, voices

_BLOCK = 960  # samples over which a gain, or a keyed place in a clip, moves in a straight line
_SLOWEST, _FASTEST = 0.1, 8  # a slower clip is silent, and a faster one has jumped
_CEILING = 0.97  # leaves room for an encoder's overshoot

_Voices = dict[tuple[str, Media], Voice]


def has_sound(project: Project) -> bool:
    footage = (a.content for a in shown_layers(project) if isinstance(a.content, Footage))
    audible = (one for one in footage if one.values.get("volume") != 0)
    return any(open_media(path).has_sound for one in audible for path in files_in(one.values))


class Mixer:
    """Read it from front to back. A limiter keeps the sum from clipping."""

    def __init__(self, project: Project, start: float, inputs: Inputs) -> None:
        self._project, self._inputs, self._sample = project, inputs, round(start * RATE)
        self._readers: dict[tuple[str, Media], SoundReader] = {}
        self._voices = self._voices_at(self._sample)
        self._limited: Floats = np.zeros((2, 0), np.float32)
        self._limiter = graph = av.filter.Graph()
        graph.threads = 1
        graph.link_nodes(
            graph.add_abuffer(sample_rate=RATE, format="fltp", layout="stereo"),
            graph.add("alimiter", limit=str(_CEILING), level="0", latency="1"),
            graph.add("aformat", sample_fmts="fltp"),
            graph.add("abuffersink"),
        ).configure()

    def read(self, count: int) -> Floats:
        pieces = [self._limited]
        while sum(piece.shape[1] for piece in pieces) < count:
            frame = av.AudioFrame.from_ndarray(self._next_block(), "fltp", "stereo")
            frame.sample_rate, frame.pts = RATE, self._sample
            self._limiter.push(frame)
            try:
                pieces.append(np.asarray(self._limiter.pull().to_ndarray(), np.float32))
            except av.BlockingIOError:
                continue  # it looks a little ahead
        samples = np.hstack(pieces)
        self._limited = samples[:, count:]
        return np.ascontiguousarray(samples[:, :count])

    def close(self) -> None:
        self._close(list(self._readers))

    def _close(self, keys: Iterable[tuple[str, Media]]) -> None:
        for key in keys:
            self._readers.pop(key).close()

    def _voices_at(self, sample: int) -> _Voices:
        scene = Evaluator(self._project, sample / RATE, on_frames=False).scene()
        return {(voice.id, voice.clip): voice for voice in voices(scene)}

    def _next_block(self) -> Floats:
        begin, self._sample = self._sample, self._sample + _BLOCK
        before, after = self._voices, self._voices_at(self._sample)
        self._voices = after
        mix = np.zeros((2, _BLOCK), np.float32)
        for key, voice in {**after, **before}.items():
            # One that starts or ends within the block is taken to play on steadily outside it.
            step = voice.speed * _BLOCK / RATE
            first = before.get(key, voice._replace(position=voice.position - step))
            last = after.get(key, voice._replace(position=voice.position + step))
            start, end = (max(round(time * RATE) - begin, 0) for time in voice.span)
            if first.gain or last.gain:
                mix[:, start:end] += self._played(key, first, last)[:, start:end]
        self._close(self._readers.keys() - after.keys())
        return mix

    def _played(self, key: tuple[str, Media], first: Voice, last: Voice) -> Floats:
        if key not in self._readers:
            assert isinstance(first.clip, Video)
            self._inputs.pin(first.clip.files)
            self._readers[key] = SoundReader(first.clip)
        reader, start, end = self._readers[key], first.position * RATE, last.position * RATE
        gains = np.linspace(first.gain, last.gain, _BLOCK, endpoint=False)
        speed = (end - start) / _BLOCK
        if abs(speed) < _SLOWEST:
            return np.zeros((2, _BLOCK), np.float32)
        if abs(speed - 1) < 1e-6 or abs(speed) > _FASTEST:
            return np.asarray(reader.read(round(start), _BLOCK) * gains)
        places = np.linspace(start, end, _BLOCK, endpoint=False)
        known = np.arange(int(places.min()) - 1, int(places.max()) + 2)
        channels = reader.read(int(known[0]), len(known))
        return np.stack([np.interp(places, known, channel) * gains for channel in channels])
