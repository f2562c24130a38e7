"""How a shader in another program's form reads a picture: as a browser's texture."""

from typing import Literal, NamedTuple

# What the studio can make for a channel, beside pictures and passes.
WAVEFORM, SPECTRUM, MUSIC = "the waveform", "the spectrum", "the spectrum over the waveform"
SOUNDS = (WAVEFORM, SPECTRUM, MUSIC)
GREY_NOISE, COLOUR_NOISE, CLEAR = "grey noise", "colour noise", "a clear picture"


class Channel(NamedTuple):
    reads: str  # a picture of the effect, one of its passes, or one of the above
    filter: Literal["nearest", "linear", "mipmap"] = "linear"
    wrap: Literal["clamp", "repeat", "mirror"] = "clamp"
    flip: bool = True  # a picture's bottom row comes first, so that it shows upright
    srgb: bool = False  # a picture is read as linear light
    file: str = ""  # that a picture comes from
    straight: bool = True  # a picture's colour is not multiplied by its alpha
    width: int = 512  # of a sound or of noise
