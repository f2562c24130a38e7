"""The textures of a shader in another's form: sRGB values, with the bottom row first."""

from collections.abc import Mapping
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from studio.foundation.geometry import Box, Size
from studio.media.fitting import Window, texture_size
from studio.render.plan.nodes import NOTHING, Node, Precision, Upload, media_upload, upload
from studio.render.plan.passes import core_pass
from studio.scene import listening
from studio.scene.resolved import Applied
from studio.shaders import channels
from studio.shaders.channels import Channel

_NOISE_SHIFT = (17, 37)  # rows and columns. Shaders read two layers of 3D noise at once by this


def textures(
    applied: Applied, drawing: str, pictures: Mapping[str, Node], size: Size
) -> dict[str, Node]:
    """Those of one program. `pictures` has its passes, and its inputs at `size`."""
    wanted = applied.effect.programs[drawing].channels
    return {name: _texture(applied, one, pictures, size) for name, one in wanted.items()}


def _texture(applied: Applied, channel: Channel, pictures: Mapping[str, Node], size: Size) -> Node:
    name = channel.reads
    if name in applied.effect.passes:
        return pictures[name]
    if name in applied.effect.inputs:
        return _encoded(channel, pictures[name], size, "rgba16")
    if frame := applied.pictures.get(name):
        whole = Box(0, 0, *texture_size(frame.media.size))
        node = media_upload(
            frame.media, frame.number, Window.onto(whole, whole), (applied.id, name)
        )
        return _encoded(channel, node, whole.size, "rgba16" if channel.srgb else "rgba8")
    if name in channels.SOUNDS:
        return _sound(applied, channel)
    if name in (channels.GREY_NOISE, channels.COLOUR_NOISE):
        return upload(_noise, channel.width, name == channels.GREY_NOISE, channel.flip)
    return NOTHING


def _encoded(channel: Channel, node: Node, size: Size, precision: Precision) -> Node:
    settings = {"flip": channel.flip, "is_straight": channel.straight, "is_linear": channel.srgb}
    return core_pass("for-browser", node, size, precision, **settings)


def _sound(applied: Applied, channel: Channel) -> Upload:
    """The project's mix. ISF has a row for each ear, and Shadertoy one for each way to see it."""
    assert applied.moment
    project, time, _ = applied.moment
    time, width = (
        project.played_at(time % project.duration if project.loop else time),
        channel.width,
    )
    if channel.reads == channels.WAVEFORM:
        rows = 0.5 + 0.5 * listening.waveform(project, time, width)
    elif channel.reads == channels.SPECTRUM:
        rows = listening.decibels(listening.spectrum(project, time, width))
    else:
        lower_half = listening.spectrum(project, time, 2 * width).mean(axis=0)[:width]
        wave = listening.waveform(project, time, width).mean(axis=0)
        rows = np.stack([listening.decibels(lower_half), 0.5 + 0.5 * wave])
    pixels = np.stack([rows, rows, rows, np.ones_like(rows)], axis=2).astype(np.float32)
    return Upload(blake2b(pixels.tobytes(), digest_size=16).digest(), lambda _: pixels)


def _noise(side: int, is_grey: bool, flip: bool) -> NDArray[np.uint16]:
    red, blue = np.random.default_rng(side).integers(0, 256, (2, side, side), np.uint16) * 257
    green, alpha = (np.roll(one, _NOISE_SHIFT, (0, 1)) for one in (red, blue))
    planes = (red, red, red, np.full_like(red, 65535)) if is_grey else (red, green, blue, alpha)
    return np.ascontiguousarray(np.stack(planes, axis=2)[:: -1 if flip else 1])
