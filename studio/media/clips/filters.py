"""FFmpeg's filters, run on a few frames at a time."""

from collections.abc import Iterator, Sequence
from typing import cast

import av

from studio.foundation.geometry import Box


def filtered(frames: Sequence[av.VideoFrame], name: str, **options: str) -> Iterator[av.VideoFrame]:
    """One frame for each that is given. They must be alike in size and layout."""
    frame, graph = frames[0], av.filter.Graph()
    source = graph.add(
        "buffer",
        video_size=f"{frame.width}x{frame.height}",
        pix_fmt=frame.format.name,
        time_base="1",
        colorspace=str(frame.colorspace),
        range=str(frame.color_range),
    )
    graph.link_nodes(source, graph.add(name, **options), graph.add("buffersink")).configure()
    for one in (*frames, None):
        graph.push(one)
    return (cast(av.VideoFrame, graph.pull()) for _ in frames)


def part_of(frame: av.VideoFrame, box: Box) -> av.VideoFrame:
    """A box whose sides are even, with all of the frame's tags. Nothing is copied."""
    sides = zip("xywh", (box.left, box.top, box.width, box.height), strict=True)
    return next(filtered([frame], "crop", **{name: str(round(side)) for name, side in sides}))
