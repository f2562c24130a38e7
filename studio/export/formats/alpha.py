"""Transparency in video."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

import av
import numpy as np
from av.packet import PacketSideData, packet_sidedata_type_from_literal
from numpy.typing import NDArray

from studio.foundation.colour import Pixels
from studio.media.base import USUAL_LAYOUT
from studio.media.clips import planes

_ALPHA_ID = (1).to_bytes(8)  # of a Matroska block's addition


def bleed(pixels: NDArray[Any]) -> None:
    """Spread colour under the transparency beside it, or compression would mix black into edges."""
    words: Any = pixels.view(f"u{4 * pixels.itemsize}")[..., 0]
    colour_bits = words.dtype.type((1 << 6 * words.itemsize) - 1)
    known = words > colour_bits
    if known.all():
        return
    for shift in (1, 2, 4):
        for to, source in ((np.s_[shift:], np.s_[:-shift]), (np.s_[:-shift], np.s_[shift:])):
            for lead in ((), (np.s_[:],)):
                here, there = (*lead, to), (*lead, source)
                unknown = known[there] > known[here]
                fill = np.unravel_index(np.flatnonzero(unknown), unknown.shape)  # they are few
                words[here][fill] = words[there][fill] & colour_bits
                known[here][fill] = True


class AlphaAhead:
    """A WebM stinger's alpha, encoded before its colour.

    FFmpeg runs an encoder for each side by side, and at twice 1080p each takes 330 MB.
    """

    def __init__(self) -> None:
        self._packets: deque[bytes] = deque()

    def encode(self, encoder: av.VideoCodecContext, frames: Iterable[Pixels]) -> Iterator[None]:
        """Yields once for each frame. To the right of those, the video is opaque."""
        for index, pixels in enumerate(frames):
            frame = av.VideoFrame(encoder.width, encoder.height, USUAL_LAYOUT)
            luma, *chromas = planes.planes_of(frame)
            width, frame.pts = pixels.shape[1], index
            luma[:, :width], luma[:, width:] = pixels[..., 3], 255
            for chroma in chromas:
                chroma[:] = 128
            self._packets += map(bytes, encoder.encode(frame))
            yield
        self._packets += map(bytes, encoder.encode(None))

    def attach_to(self, packets: Iterable["av.Packet[Any]"]) -> None:
        """Give the colour's packets their alpha, in turn."""
        kind = packet_sidedata_type_from_literal("matroska_block_additional")
        for packet in packets:
            data = _ALPHA_ID + self._packets.popleft()
            addition = PacketSideData(kind, len(data))  # type: ignore[call-arg]
            addition.update(data)
            packet.set_sidedata(addition)
