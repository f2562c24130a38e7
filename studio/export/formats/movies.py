"""Video through PyAV, converted to BT.709 and tagged as such."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, cast

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import ColorRange, VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from studio.export.formats import mattes
from studio.export.formats.alpha import AlphaAhead, bleed
from studio.export.formats.patching import Patcher
from studio.export.frames import render_shots
from studio.export.parallel import ordered_map
from studio.export.session import Session, Steps
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.media.base import USUAL_LAYOUT
from studio.media.clips import planes
from studio.media.sound.filters import limited
from studio.media.sound.soundtrack import RATE
from studio.render.plan.patches import Encoding, Shot
from studio.render.plan.sampling import plan_shot
from studio.scene.mixer import Mixer
from studio.scene.voices import soundtracks

_Drawn = tuple[Shot | None, NDArray[Any] | None]


@dataclass(frozen=True)
class Codec:
    name: str
    layouts: tuple[str, str | None]  # without alpha, and with
    sound: str
    qualities: Mapping[str, str]  # options as name=value, parted by spaces
    depth: int = 8


_VP9 = "b=0 row-mt=1 lag-in-frames=0 auto-alt-ref=0"
CODECS = {
    ".mp4": Codec(
        "libx264",
        ("yuv420p", None),
        "aac",
        {
            "draft": "preset=ultrafast crf=26",
            "good": "preset=veryfast crf=18",
            "best": "preset=slow crf=14 rc-lookahead=20",
        },
    ),
    ".webm": Codec(
        "libvpx-vp9",
        ("yuv420p", "yuva420p"),
        "libopus",
        {
            "draft": f"{_VP9} crf=36 deadline=realtime cpu-used=8",
            "good": f"{_VP9} crf=20 deadline=realtime cpu-used=6",
            "best": f"{_VP9} crf=14 deadline=good cpu-used=3",
        },
    ),
    ".mov": Codec(
        "prores_ks",
        ("yuv444p10le", "yuva444p10le"),
        "pcm_s16le",
        # A fixed quantiser spares the encoder a search that takes most of its time.
        {
            quality: f"profile=4444 vendor=apl0 flags=+qscale global_quality={118 * step}"
            for quality, step in (("draft", 10), ("good", 4), ("best", 1))
        },
        depth=16,
    ),
}


def write_video(session: Session, draft: Path) -> Steps:
    settings, codec = session.settings, CODECS[session.settings.suffix]
    alpha = codec.layouts[1] is not None and (
        settings.obs == "side-by-side" if settings.obs else session.alpha
    )
    size, frames = _frames(session, codec, alpha)
    options = {} if settings.suffix == ".webm" else {"movflags": "+faststart"}
    try:
        with av.open(f"file:{draft}", "w", settings.suffix[1:], options=options) as container:
            if settings.obs and alpha and settings.suffix == ".webm":
                # Every frame is taken twice, so each time counts for half.
                steps = _encode_apart(session, container, codec, frames, size)
                yield from islice(steps, 1, None, 2)
            else:
                yield from _encode(session, container, codec, frames, size, alpha)
    except av.FFmpegError as error:
        if isinstance(error, OSError):
            raise
        raise StudioError(f"The video encoder failed: {error.strerror}.") from None


def _frames(session: Session, codec: Codec, alpha: bool) -> tuple[Size, Iterable[_Drawn]]:
    project, sampling = session.project, session.settings.sampling
    if session.settings.obs:
        size, whole = mattes.stinger_frames(session, codec.depth)
        return size, ((None, pixels) for pixels in whole)
    encoding = Encoding(codec.layouts[alpha], codec.depth)
    shots = (plan_shot(project, time, sampling, encoding) for time in session.times)
    return project.size, render_shots(shots, codec.depth, session.inputs)


def _set_up(
    encoder: av.VideoCodecContext, session: Session, codec: Codec, size: Size, layout: str
) -> av.VideoCodecContext:
    options = codec.qualities[session.settings.quality].split()
    encoder.options = dict(option.split("=") for option in options)
    (encoder.width, encoder.height), encoder.pix_fmt = size, layout
    encoder.colorspace = encoder.color_primaries = encoder.color_trc = planes.BT709
    encoder.color_range, encoder.time_base = ColorRange.MPEG, 1 / session.rate
    # Each thread holds frames of its own, so their number must not grow with the machine.
    encoder.thread_type = "AUTO"
    encoder.thread_count = min((os.cpu_count() or 1) + 1, 8)
    return encoder


def _encode_apart(
    session: Session, container: OutputContainer, codec: Codec, frames: Iterable[_Drawn], size: Size
) -> Steps:
    """A stinger's alpha, and then its colour."""
    ahead = AlphaAhead()
    encoder = cast(av.VideoCodecContext, av.CodecContext.create(codec.name, "w"))
    drawn = mattes.own_frames(session, codec.depth)
    yield from ahead.encode(_set_up(encoder, session, codec, size, USUAL_LAYOUT), drawn)
    del encoder
    yield from _encode(session, container, codec, frames, size, True, ahead)


def _encode(
    session: Session,
    container: OutputContainer,
    codec: Codec,
    frames: Iterable[_Drawn],
    size: Size,
    alpha: bool,
    ahead: AlphaAhead | None = None,
) -> Steps:
    width, height = (side + side % 2 if codec.name == "libx264" else side for side in size)
    if (width, height) != size:
        session.notes.append(
            f"H.264 needs even sides, so the video is {width}x{height}: "
            "the last column or row is repeated."
        )
    layout = codec.layouts[alpha and not ahead] or codec.layouts[0]
    stream = cast(av.VideoStream, container.add_stream(codec.name, session.rate))
    _set_up(stream.codec_context, session, codec, (width, height), layout)
    if ahead:
        stream.metadata["alpha_mode"] = "1"
    converter, patcher = VideoReformatter(), Patcher(size, layout)

    def converted(pixels: NDArray[Any]) -> av.VideoFrame:
        if (width, height) != size:
            pixels = np.pad(pixels, ((0, height - size[1]), (0, width - size[0]), (0, 0)), "edge")
        if alpha:
            bleed(pixels)
        elif codec.layouts[1] is None:
            pixels = _on_black(session, pixels)
        return planes.from_rgba(pixels, layout, converter)

    def write(frame: av.VideoFrame | None) -> None:
        packets = stream.encode(frame)
        if ahead:
            ahead.attach_to(packets)
        container.mux(packets)

    still: dict[object, av.VideoFrame] = {}  # the last frame, which is converted only once

    def encode(numbered: tuple[int, _Drawn]) -> None:
        nonlocal still
        index, (shot, pixels) = numbered
        key = shot.key if shot else None
        if key in still:
            frame = still[key]
        elif shot and shot.form != "rgba":
            frame = patcher.frame(shot, pixels)
        else:
            assert pixels is not None
            frame = converted(pixels)
        still = {key: frame} if key else {}
        frame.time_base = 1 / session.rate
        frame.pts = index
        write(frame)
        sound.write_until(round((index + 1) * RATE / session.rate))

    with closing(_Sound(session, container, codec)) as sound:
        # On this thread, a stinger's colour takes up the memory that its alpha has let go.
        numbered = enumerate(frames)
        yield from map(encode, numbered) if ahead else ordered_map(encode, numbered, threads=1)
        write(None)
        sound.finish()
    session.inputs.check_unchanged()  # sound is read after the last picture


def _on_black(session: Session, pixels: NDArray[Any]) -> NDArray[Any]:
    """In sRGB values, as the preview and any player show transparency."""
    if pixels.view(np.uint32).min() >= 0xFF000000:
        return pixels
    session.note("MP4 has no transparency, so that shows as black. WebM and MOV keep it.")
    return np.asarray(Image.fromarray(pixels).convert("RGBa"))


class _Sound:
    """A sound track, if any layer has sound."""

    def __init__(self, session: Session, container: OutputContainer, codec: Codec) -> None:
        self._container, self._written = container, 0
        self._mixer: Mixer | None = None
        if sounds := [] if session.settings.obs else soundtracks(session.project):
            session.inputs.heard(sounds)
            start = session.settings.indices(session.project)[0] / session.rate
            self._mixer = Mixer(session.project, round(start * RATE))
            self._mix = limited(self._mixer.next_block)
            self._stream = cast(av.AudioStream, container.add_stream(codec.sound, RATE))
            self._stream.bit_rate = 192_000
            if codec.sound == "aac":  # FFmpeg's manual: better at this rate, and much faster
                self._stream.options = {"aac_coder": "fast"}

    def write_until(self, sample: int) -> None:
        if self._mixer:
            samples = self._mix.read(sample - self._written)
            frame = av.AudioFrame.from_ndarray(samples, "fltp", "stereo")
            frame.sample_rate, frame.pts, self._written = RATE, self._written, sample
            self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        if self._mixer:
            self._container.mux(self._stream.encode(None))

    def close(self) -> None:
        if self._mixer:
            self._mixer.close()
