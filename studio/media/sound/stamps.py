"""Putting a sound's packets on one line of time, even where their timestamps restart."""

from collections.abc import Iterator, Sequence

import av
from av.container import InputContainer

from studio.media.clips.clip_index import LONGEST_GAP, Packet, packets
from studio.media.clips.containers import is_broadcast


def with_offsets(
    container: InputContainer, stream: av.AudioStream, known: Sequence[float] = ()
) -> Iterator[tuple[float, Packet]]:
    """Each packet, with the seconds to add to its timestamp.

    When the clock jumps it takes the next of the `known` offsets, which keeps a clip's sound with
    its picture. Past those, it goes on without a gap.
    """
    may_jump = is_broadcast(container) or container.format.name == "ogg"  # which may be chained
    offset, clock, later, unit = 0.0, None, iter(known[1:]), float(stream.time_base or 0)
    for packet in packets(container, stream):
        if may_jump and packet.pts is not None:
            time = packet.pts * unit
            if clock is not None and not -0.1 <= time - clock <= LONGEST_GAP:
                offset = next(later, offset + clock - time)
            clock = time + (packet.duration or 0) * unit
        yield offset, packet
