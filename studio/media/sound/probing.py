"""Finding where a sound file starts and ends. Only its first samples are decoded."""

from contextlib import suppress
from pathlib import Path

import av

from studio.media.base import damaged
from studio.media.clips.containers import explained, open_container, sound_stream
from studio.media.sound.soundtrack import Soundtrack
from studio.media.sound.stamps import with_offsets

_PADDING = 0.1  # seconds that an encoder may add to fill its last packet
_GUESSED_LENGTHS = ("mp3", "aac")  # FFmpeg may estimate these from the first bit rate


def probe(path: Path, fingerprint: str) -> Soundtrack:
    origin, end, offsets = None, 0.0, [0.0]
    with explained(path), open_container(path) as container:
        stream = sound_stream(container)
        assert stream
        unit = float(stream.time_base or 0)
        for offset, packet in with_offsets(container, stream):
            if offset != offsets[-1]:
                offsets.append(offset)
            if packet.pts is not None:
                end = max(end, (packet.pts + (packet.duration or 0)) * unit + offset)
            if origin is None:  # the decoder drops the encoder's delay, so ask it
                with suppress(av.FFmpegError):
                    origin = next((frame.time or 0.0 for frame in packet.decode()), None)
        promised = (stream.duration or 0) * unit
        is_guess = container.format.name in _GUESSED_LENGTHS
    if origin is None or end <= origin:
        raise damaged(path, "it has no samples")
    duration, notes = end - origin, []
    if promised and 0 < duration - promised < _PADDING:
        duration = promised
    elif promised > duration + _PADDING and not is_guess:
        notes.append(f"{path} is cut off after {duration:.3g} s. The rest is silent.")
    return Soundtrack(path, fingerprint, round(duration, 6), origin, offsets, notes)
