"""The sound of a project's clips, mixed as their pictures are."""

from dataclasses import dataclass

import numpy as np

from studio.export.frames import fills_frame
from studio.media.opening import open_media
from studio.media.sound import RATE, SoundReader
from studio.media.video import Video
from studio.model.colour import Floats
from studio.model.placing import picture_of
from studio.model.project import Layer, Project
from studio.render.plan import shown_layers


@dataclass
class _Voice:
    layer: Layer
    video: Video
    covers: list[Layer]  # above it, and replacing it by a transition
    reader: SoundReader | None = None


def _presence(layer: Layer, time: float) -> float:
    entering, leaving = layer.progress_at(time - layer.start)
    return entering * (1 - leaving) * (layer.start <= time <= layer.end)


class Mixer:
    """Read it from front to back."""

    def __init__(self, project: Project, start: float) -> None:
        self._project, self._sample = project, round(start * RATE)
        layers, replacements = shown_layers(project), project.replacements()
        self.voices = []
        for index, layer in enumerate(layers):
            media = open_media(path) if (path := picture_of(layer)) else None
            if (
                isinstance(media, Video)
                and media.has_sound
                and layer.content.values.get("volume") != 0
            ):
                above = (
                    a for a in layers[index + 1 :] if a.start < layer.end and a.end > layer.start
                )
                covers = [
                    a
                    for a in above
                    if replacements.get(a.id) == layer.id
                    or ((a.transition_in or a.transition_out) and fills_frame(a))
                ]
                self.voices.append(_Voice(layer, media, covers))

    def _gain(self, voice: _Voice, seconds: float) -> float:
        layer = voice.layer
        time = min(max(seconds, layer.start), layer.end)
        share = _presence(layer, time) * np.prod([1 - _presence(a, time) for a in voice.covers])
        volume = self._project.values_at(layer.content, time - layer.start)["volume"]
        return float(np.sqrt(share) * volume)  # equal power, so that the middle does not dip

    def read(self, count: int) -> Floats:
        begin, end = self._sample, self._sample + count
        self._sample = end
        mix = np.zeros((2, count), np.float32)
        for voice in self.voices:
            layer = voice.layer
            first, last = max(begin, round(layer.start * RATE)), min(end, round(layer.end * RATE))
            if first >= last:
                voice.reader = None
                continue
            if voice.reader is None:
                offset = float(str(layer.content.values.get("clip_start", 0)))
                voice.reader = SoundReader(voice.video, first / RATE - layer.start + offset)
            gains = np.linspace(
                *(self._gain(voice, at / RATE) for at in (first, last)), last - first
            )  # type: ignore[call-overload]
            mix[:, first - begin : last - begin] += voice.reader.read(last - first) * gains
        return np.clip(mix, -1, 1)
