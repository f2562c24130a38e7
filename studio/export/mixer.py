"""The sound of a project's clips, mixed as their pictures are."""

from dataclasses import dataclass, field
from typing import Any

import av
import numpy as np

from studio.animation.values import File, constants_of
from studio.document.project import Layer, Project
from studio.export.frames import fills_frame
from studio.export.inputs import Inputs
from studio.foundation.colour import Floats
from studio.media.clips.sound import RATE, SoundReader
from studio.media.clips.video import Video
from studio.media.opening import open_media
from studio.render.plan.planner import shown_layers

_BLOCK = 480  # samples over which a gain, or a keyed place in a clip, moves in a straight line
_SLOWEST, _FASTEST = 0.1, 8  # a slower clip is silent, and a faster one has jumped
_CEILING = 0.97  # leaves room for an encoder's overshoot


@dataclass
class _Voice:
    layer: Layer
    file: File
    video: Video
    covers: list[Layer]  # above it, and replacing it by a transition
    reader: SoundReader = field(init=False)

    def __post_init__(self) -> None:
        self.reader = SoundReader(self.video)


def _presence(layer: Layer, time: float) -> float:
    entering, leaving = layer.progress_at(time - layer.start)
    return entering * (1 - leaving) * (layer.start <= time <= layer.end)


def _voices(project: Project) -> list[_Voice]:
    layers, replacements = shown_layers(project), project.replacements()
    hiding = {a.id for a in layers if (a.transition_in or a.transition_out) and fills_frame(a)}
    voices = []
    for index, layer in enumerate(layers):
        values = layer.content.values
        if layer.content.effect != "picture" or values.get("volume") == 0:
            continue
        covers = [
            above
            for above in layers[index + 1 :]
            if above.start < layer.end and above.end > layer.start
            if above.id in hiding or replacements.get(above.id) == layer.id
        ]
        for file in dict.fromkeys(constants_of(values.get("file", ""))):
            media = open_media(file.path) if isinstance(file, File) else None
            if isinstance(file, File) and isinstance(media, Video) and media.has_sound:
                voices.append(_Voice(layer, file, media, covers))
    return voices


class Mixer:
    """Read it from front to back. A limiter keeps the sum from clipping."""

    def __init__(self, project: Project, start: float, inputs: Inputs) -> None:
        self._project, self._sample = project, round(start * RATE)
        self.voices = _voices(project)
        for voice in self.voices:
            inputs.pin(voice.video.files)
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
        for voice in self.voices:
            voice.reader.close()

    def _next_block(self) -> Floats:
        begin, end = self._sample, self._sample + _BLOCK
        self._sample = end
        mix = np.zeros((2, _BLOCK), np.float32)
        for voice in self.voices:
            layer = voice.layer
            first, last = max(begin, round(layer.start * RATE)), min(end, round(layer.end * RATE))
            if first < last:
                mix[:, first - begin : last - begin] += self._played(voice, first, last)
            else:
                voice.reader.close()
        return mix

    def _state(self, voice: _Voice, sample: int) -> tuple[float, float]:
        """Its gain, and the sample of its clip that is due."""
        layer = voice.layer
        time = min(max(sample / RATE, layer.start), layer.end)
        values: Any = self._project.values_at(layer.content, time - layer.start)
        share = _presence(layer, time) * np.prod([1 - _presence(a, time) for a in voice.covers])
        volume = values["volume"] if values["file"] == voice.file else 0.0
        place = sample + (values["clip_start"] - layer.start) * RATE
        return float(np.sqrt(share) * volume), place  # equal power, so the middle does not dip

    def _played(self, voice: _Voice, first: int, last: int) -> Floats:
        (gain, start), (next_gain, end) = (self._state(voice, at) for at in (first, last))
        count = last - first
        gains, speed = np.linspace(gain, next_gain, count, endpoint=False), (end - start) / count
        if abs(speed) < _SLOWEST or not (gain or next_gain):
            return np.zeros((2, count), np.float32)
        if abs(speed - 1) < 1e-6 or abs(speed) > _FASTEST:
            return np.asarray(voice.reader.read(round(start), count) * gains)
        places = np.linspace(start, end, count, endpoint=False)
        known = np.arange(int(places.min()) - 1, int(places.max()) + 2)
        channels = voice.reader.read(int(known[0]), len(known))
        return np.stack([np.interp(places, known, channel) * gains for channel in channels])
