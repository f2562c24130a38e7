"""Clips for benchmarks."""

from tests.support import DANDELIONS, ffmpeg

X264 = ["-pix_fmt", "yuv420p", "-preset", "veryfast", "-crf", "18"]
_BT709 = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709"


def panning_clip(path, size, *encoding, fps=30, seconds=2, photo=DANDELIONS):
    """A pan across a photo, four pixels a frame. It is H.264 unless `encoding` says otherwise."""
    (width, height), count = size, fps * seconds
    wide = f"scale={width + 4 * count}:-2:out_color_matrix=bt709,format=yuv420p,setsar=1"
    pan = f"{wide},loop={count - 1}:1,crop={width}:{height}:4*n,{_BT709}"
    ffmpeg("-framerate", str(fps), "-i", photo, "-vf", pan, *(encoding or X264), path)
    return path
