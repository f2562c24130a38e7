"""When each frame of a clip shows, and where decoding can start. Nothing is decoded for this."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import av
from av.container import InputContainer

from studio.media.clips.containers import is_broadcast

LONGEST_GAP = 10.0  # seconds; past this, FFmpeg too takes a broadcast's clock to have jumped
Packet = Any  # PyAV's


def packets(container: InputContainer, stream: av.stream.Stream) -> Iterator[Packet]:
    """Up to the end, or to where the file is cut off."""
    with suppress(av.InvalidDataError, av.EOFError, av.error.OSError):
        for packet in container.demux(stream):
            if packet.size:
                yield packet


def place_of(packet: Packet) -> tuple[int | None, int]:
    """What a packet is known by after a seek. Its timestamps can be missing, or repeat."""
    return packet.pos, packet.size


@dataclass(frozen=True)
class Keyframe:
    packet: int  # counted in the order of the file
    frame: int  # counted in the order of showing
    stamp: int
    position: int | None


class _Clock:
    """Puts packets on one line of time, even where a broadcast's timestamps jump."""

    def __init__(self, unit: float, may_jump: bool) -> None:
        self._unit, self._may_jump = unit, may_jump
        self.offsets = [0.0]  # seconds to add to the timestamps of each unbroken stretch
        self.shown: list[tuple[float, int]] = []  # the time and the number of each packet
        self.end = -math.inf
        self.frame_length = 0.0
        self._last_dts: int | None = None
        self._stray: int | None = None

    def add(self, number: int, packet: Packet, stamp: int) -> None:
        self.frame_length = (packet.duration or 0) * self._unit or self.frame_length
        if self._may_jump and packet.dts is not None:
            last, self._last_dts = self._last_dts, packet.dts
            if last is not None and not 0 <= (packet.dts - last) * self._unit <= LONGEST_GAP:
                self.end_stretch()
                self.offsets.append(self.end - stamp * self._unit)
            if abs(stamp - packet.dts) * self._unit > LONGEST_GAP:
                self._stray = number  # a stretch's last frame, with a stamp guessed from the next
                return
        if not packet.is_discard:
            self._show(stamp * self._unit + self.offsets[-1], number)

    def end_stretch(self) -> None:
        if self._stray is not None and self.shown:
            self._show(self.end, self._stray)
        self._stray = None

    def _show(self, time: float, number: int) -> None:
        self.shown.append((time, number))
        self.end = max(self.end, time + self.frame_length)


class ClipIndex:
    def __init__(self, container: InputContainer, stream: av.VideoStream) -> None:
        clock = _Clock(float(stream.time_base or 1), is_broadcast(container))
        keys: list[tuple[int, int, int | None]] = []
        places: list[tuple[int | None, int]] = []
        stamp, ends_corrupt = 0, False
        for number, packet in enumerate(packets(container, stream)):
            stamp = next(one for one in (packet.pts, packet.dts, stamp) if one is not None)
            clock.add(number, packet, stamp)
            if packet.is_keyframe:
                keys.append((number, stamp, packet.pos))
            places.append(place_of(packet))
            ends_corrupt = packet.is_corrupt
        clock.end_stretch()
        self.offsets, shown = clock.offsets, clock.shown
        # Frames that a decoder reorders, with stamps that are in order, as in AVI.
        in_order = all(a < b for a, b in pairwise(shown))
        self.stamps_mislead = in_order and container.format.name == "avi"
        shown.sort()
        self.origin = shown[0][0] if shown else 0.0
        self.times = [time - self.origin for time, _ in shown]
        self.duration = round(clock.end - self.origin, 9)
        if not clock.frame_length and len(shown) > 1:
            self.duration += self.times[-1] - self.times[-2]
        self.frame_of = [-1] * len(places)  # by the number of its packet; -1 is never shown
        for frame, (_, number) in enumerate(shown):
            self.frame_of[number] = frame
        keyframes = (Keyframe(n, self.frame_of[n], stamp, pos) for n, stamp, pos in keys)
        self.keyframes = sorted(keyframes, key=lambda key: (key.frame, key.packet))
        repeats = Counter(places)
        self.packet_at = {
            places[number]: number
            for number, _, position in keys
            if position is not None and repeats[places[number]] == 1
        }
        self.cut_off = bool(shown) and (ends_corrupt or self._ends_early(container, stream))

    def _ends_early(self, container: InputContainer, stream: av.VideoStream) -> bool:
        """Whether the file's own header promises more than there is."""
        if is_broadcast(container) or container.format.name == "gif":
            return False
        if stream.frames and container.format.name != "avi":  # which counts dropped frames too
            promised = (stream.duration or 0) * float(stream.time_base or 0)
            return stream.frames > len(self.frame_of) and promised > self.duration + 0.02
        tags = {name.upper(): value for name, value in stream.metadata.items()}
        with suppress(ValueError):
            if "DURATION" in tags:
                hours, minutes, seconds = map(float, tags["DURATION"].split(":"))
                return 3600 * hours + 60 * minutes + seconds > self.origin + self.duration + 0.25
        promised = stream.frames * float(stream.time_base or 0)
        if not promised and len(container.streams) == 1:
            promised = (container.duration or 0) / av.time_base
        return promised > self.origin + self.duration + 0.25
