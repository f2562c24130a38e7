"""Video through PyAV, converted to BT.709 and tagged as such."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter

from studio.export.job import Quality
from studio.export.pipeline import behind
from studio.model.errors import StudioError
from studio.model.project import Size
from studio.render.renderer import Pixels

_BT709 = 1
_X264 = {
    "draft": {"preset": "ultrafast", "crf": "26"},
    "good": {"preset": "veryfast", "crf": "18"},
    "best": {"preset": "slow", "crf": "14"},
}


def even(size: Size) -> Size:
    return size[0] + size[0] % 2, size[1] + size[1] % 2


def write_mp4(
    frames: Iterable[Pixels], path: Path, size: Size, rate: Fraction, quality: Quality
) -> Iterator[None]:
    """Yields as each frame is taken."""
    width, height = even(size)
    padding = ((0, height - size[1]), (0, width - size[0]), (0, 0))
    converter = VideoReformatter()
    try:
        with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
            stream = container.add_stream("libx264", rate, options=_X264[quality])
            assert isinstance(stream, av.VideoStream)
            codec = stream.codec_context
            codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
            codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
            codec.color_range = ColorRange.MPEG
            codec.thread_type = "AUTO"

            def encode(numbered: tuple[int, Pixels]) -> None:
                index, pixels = numbered
                if (width, height) != size:
                    pixels = np.pad(pixels, padding, "edge")
                frame = converter.reformat(
                    av.VideoFrame.from_numpy_buffer(pixels, "rgba"),
                    format="yuv420p",
                    dst_colorspace=Colorspace.ITU709,
                    dst_color_range=ColorRange.MPEG,
                    interpolation=Interpolation.BILINEAR,
                )
                frame.pts = index
                container.mux(stream.encode(frame))

            yield from behind(encode, enumerate(frames), threads=1)
            container.mux(stream.encode(None))
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise
        raise StudioError(f"The video encoder failed: {error.strerror}.") from None
