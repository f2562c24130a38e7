"""A place in a clip. Seeking and playing give the same frame."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, cast

import av
from av.video.reformatter import VideoReformatter

from studio.foundation import limits
from studio.media.base import damaged
from studio.media.clips.clip_index import ClipIndex, Keyframe, Packet, packets, place_of
from studio.media.clips.containers import is_broadcast, open_container
from studio.media.clips.filters import filtered

_START = Keyframe(0, -1, 0, None)
_THREADS = min(os.cpu_count() or 1, 6)
_NEAR = 4  # frames that are decoded sooner than a seek is made
_KEPT_BYTES = 256 << 20  # of the frames that a clip which plays backwards will want next


class Decoded(NamedTuple):
    number: int  # counted in the order of showing
    frame: av.VideoFrame
    pixel_aspect: float


class Probe(NamedTuple):
    """What FFmpeg decodes a stream's first frames to learn. A reader is told, to start sooner."""

    stream_index: int
    reorder_depth: int
    stated_aspect: Fraction | None  # the container's outranks the stream's, which may change

    @classmethod
    def of(cls, stream: av.VideoStream) -> "Probe":
        stated, coded = stream.sample_aspect_ratio, stream.codec_context.sample_aspect_ratio
        depth = stream.codec_context.reorder_depth
        return cls(stream.index, depth, stated if stated != coded else None)


class ClipReader:
    def __init__(self, path: Path, probe: Probe, index: ClipIndex, threads: int = _THREADS) -> None:
        """Each thread decodes a frame ahead."""
        self._path, self._probe, self._index, self._threads = path, probe, index, threads
        # One for each step, since each keeps what it last set up.
        self.converter, self.packer, self.scaler = (VideoReformatter() for _ in range(3))
        self.saw_damage = False
        self._frames: Iterator[Decoded] = iter(())
        self._before: Decoded | None = None
        self._shown: Decoded | None = None
        self._after: Decoded | None = None
        self._delay: int | None = None
        self._kept: dict[int, Decoded] = {}
        self._last_asked, self._steps_back, self._frame_bytes = 0, 0, 1
        self._open()

    def _open(self) -> None:
        self._container, self._unread = open_container(self._path, probed=False), True
        self._stream = cast(av.VideoStream, self._container.streams[self._probe.stream_index])
        self._decoder = self._stream.codec_context
        self._decoder.reorder_depth = self._probe.reorder_depth
        tags = {name.lower(): value for name, value in self._stream.metadata.items()}
        if tags.get("alpha_mode") == "1" and self._decoder.name in ("vp8", "vp9"):
            name = "libvpx-vp9" if self._decoder.name == "vp9" else "libvpx"  # these keep alpha
            self._decoder = cast(av.VideoCodecContext, av.CodecContext.create(name, "r"))
        self._decoder.options = {"max_pixels": str(limits.PICTURE_PIXELS)}
        self._decoder.thread_type, self._decoder.thread_count = "AUTO", self._threads

    def close(self) -> None:
        self._frames, self._before, self._shown, self._after = iter(()), None, None, None
        self._kept = {}
        self._container.close()
        # Their threads end when they are freed.
        del self._decoder, self._stream, self._container
        del self.converter, self.packer, self.scaler

    def _packets_from(self, key: Keyframe) -> Iterator[tuple[int, Packet]]:
        """Numbered. Where a seek lands late or nowhere, the file is read from its start."""
        keys = self._index.keyframes
        earlier = keys[max(keys.index(key) - 2, 0)] if key.packet else key
        for aim in (key, earlier) if key.packet else ():
            with suppress(av.FFmpegError):
                self._unread = False
                if is_broadcast(self._container):
                    self._container.seek(aim.position or 0, unsupported_byte_offset=True)
                else:
                    self._container.seek(aim.stamp, stream=self._stream)
                following = packets(self._container, self._stream)
                for packet in following:
                    number = self._index.packet_at.get(place_of(packet))
                    if number is not None:
                        if number > key.packet:
                            break
                        self._decoder.flush_buffers()
                        return enumerate(chain([packet], following), number)
        if not self._unread:
            self._container.close()
            self._open()
        self._unread = False
        return enumerate(packets(self._container, self._stream))

    def _decoded_from(self, key: Keyframe) -> Iterator[Decoded]:
        last = key.frame - 1
        for number, packet in chain(self._packets_from(key), [(-1, None)]):
            if packet is not None:
                if not key.packet <= number < len(self._index.frame_of):
                    continue
                # The decoder hands these back with the frame, whatever order it puts them in.
                packet.pts, packet.dts = self._index.frame_of[number], number
            try:
                frames = self._decoder.decode(packet)
            except av.FFmpegError:
                # Frames that lean on the keyframe before cannot be decoded, and are not wanted.
                self.saw_damage |= last >= key.frame
                continue
            for frame in frames:
                last = self._index_of(frame, last)
                aspect = self._probe.stated_aspect or self._decoder.sample_aspect_ratio or 1
                yield Decoded(last, frame, float(aspect))

    def _index_of(self, frame: av.VideoFrame, last: int) -> int:
        if not self._index.stamps_mislead:
            return last + 1 if frame.pts is None else frame.pts
        if frame.dts is None:  # one of the last few, which come out once the packets have ended
            return last + 1
        # A frame comes out a fixed number of packets late.
        return frame.dts - self._decoder.reorder_depth

    def _keyframes_up_to(self, index: int) -> int:
        return bisect_right(self._index.keyframes, index, key=attrgetter("frame"))

    def _can_play_to(self, index: int) -> bool:
        """Whether carrying on from here is at least as quick as seeking."""
        if self._shown is None or (here := self._shown.number) > index:
            return False
        return index - here < _NEAR or self._keyframes_up_to(here) == self._keyframes_up_to(index)

    def _go_to(self, index: int) -> None:
        keys, place = self._index.keyframes, self._keyframes_up_to(index)
        if not self._can_play_to(index):
            for key in [*reversed(keys[max(place - 2, 0) : place]), _START]:
                self._frames = self._decoded_from(key)
                self._before, self._shown, self._after = None, next(self._frames, None), None
                if self._shown and self._shown.number <= index:
                    break
        while self._shown and self._shown.number < index:
            self._after = self._after or next(self._frames, None)
            if self._after is None or self._after.number > index:
                break
            self._before, self._shown, self._after = self._shown, self._after, None

    def frame(self, index: int) -> Decoded:
        """Playing backwards keeps the frames on the way to one, or each would be decoded anew."""
        if index != self._last_asked:
            self._steps_back = self._steps_back + 1 if index < self._last_asked else 0
        self._last_asked = index
        if index not in self._kept:
            self._kept = {}
            for number in range(self._first_to_keep(index), index + 1):
                self._kept[number] = self._decoded(number)
            self._frame_bytes = sum(plane.buffer_size for plane in self._kept[index].frame.planes)
        return self._kept[index]

    def _first_to_keep(self, index: int) -> int:
        if self._steps_back < 2:  # one step back is only a seek
            return index
        place = self._keyframes_up_to(index)
        keyframe = self._index.keyframes[place - 1] if place else _START
        return max(keyframe.frame, index - _KEPT_BYTES // self._frame_bytes, 0)

    def _decoded(self, index: int) -> Decoded:
        """A frame that cannot be decoded holds the one before it."""
        self._go_to(index)
        if self._shown and self._shown.frame.interlaced_frame and not self._before and index:
            self._go_to(self._shown.number - 1)
            self._go_to(index)
        if self._shown is None:
            raise damaged(self._path, "no frame can be decoded")
        self.saw_damage |= self._shown.frame.is_corrupt
        if not self._shown.frame.interlaced_frame:
            return self._shown
        self._after = self._after or next(self._frames, None)
        return self._shown._replace(frame=_deinterlaced(self._before, self._shown, self._after))


def _deinterlaced(before: Decoded | None, shown: Decoded, after: Decoded | None) -> av.VideoFrame:
    """From its two neighbours alone, so that it does not depend on where playing began."""
    frame = shown.frame

    def alike(other: Decoded | None) -> list[av.VideoFrame]:
        shapes = {(f.width, f.height, f.format.name) for f in (frame, (other or shown).frame)}
        return [other.frame] if other and len(shapes) == 1 else []

    if min(frame.width, frame.height) < 8:
        return frame
    frames = [*alike(before), frame, *alike(after)]
    return list(filtered(frames, "bwdif", mode="send_frame"))[len(alike(before))]
