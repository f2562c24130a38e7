"""The lines with which VS Code's Shader Toy sets a file's channels and uniforms."""

import posixpath
import re

from studio.shaders.channels import Channel
from studio.shaders.dialects.shadertoy.tabs import PICTURE, SOUND, Tab
from studio.shaders.source_files import GLSL_SUFFIXES

_CHANNEL = re.compile(
    r"""^[ \t]*\#iChannel(\d)(?:::(\w+))?[ \t]+["']([^"'\n]*)["'].*""", re.MULTILINE
)
_UNIFORM = re.compile(
    r"^[ \t]*#iUniform[ \t]+(\w+)[ \t]+(\w+)(?:[ \t]*=[ \t]*(\w*\([^)\n]*\)|\S+))?.*", re.MULTILINE
)
_IGNORED = re.compile(r"^[ \t]*#StrictCompatibility.*", re.MULTILINE)
_SOUNDS = (".mp3", ".wav", ".ogg", ".flac")
_DEFAULT = Channel("", "linear", "repeat")


def has_any(text: str) -> bool:
    return bool(_CHANNEL.search(text) or _UNIFORM.search(text))


def _reading(channel: Channel, place: str, name: str) -> Channel:
    """`place` is what a line names, in the file `name`."""
    if place == "self":
        return channel._replace(reads=name)
    if "{}" in place or re.match(r"(?!file:)\w+://", place):
        raise ValueError("must name a picture or a shader in this one's folder")
    path = place.removeprefix("file://").replace("\\", "/")
    path = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
    if path.lower().endswith(GLSL_SUFFIXES):
        return channel._replace(reads=path)
    if path.lower().endswith(_SOUNDS):
        return channel._replace(reads=SOUND)
    return channel._replace(reads=PICTURE, file=path)


def _with_setting(channel: Channel, setting: str, value: str) -> Channel:
    match setting, value:
        case "WrapMode", "Repeat":
            return channel._replace(wrap="repeat")
        case "WrapMode", "Clamp":
            return channel._replace(wrap="clamp")
        case "WrapMode", "Mirror":
            return channel._replace(wrap="mirror")
        case (("MinFilter" | "MagFilter"), "Nearest"):
            return channel._replace(filter="nearest")
        case "MinFilter", _ if "MipMap" in value:
            return channel._replace(filter="mipmap")
        case (("MinFilter" | "MagFilter"), "Linear"):
            return channel
    raise ValueError(f"cannot have the {setting} '{value[:40]}'")


def _as_uniform(found: re.Match[str]) -> str:
    kind, name, default = (word.replace("color3", "vec3") for word in found.groups("0"))
    return f"uniform {kind} {name}; // = {default}"


def tab_of(name: str, text: str) -> Tab:
    """A file's code, with every line where it was, and its channels. Raises ValueError."""
    channels: dict[int, Channel] = {}
    for found in _CHANNEL.finditer(text):
        number, setting, value = int(found[1]), found[2], found[3]
        channel = channels.get(number, _DEFAULT)
        try:
            channels[number] = (
                _with_setting(channel, setting, value)
                if setting
                else _reading(channel, value, name)
            )
        except ValueError as error:
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(f"line {line}: #iChannel{number} {error}.") from None
    code = _UNIFORM.sub(_as_uniform, _IGNORED.sub("", _CHANNEL.sub("", text)))
    return Tab(code, {n: one._replace(reads=one.reads or PICTURE) for n, one in channels.items()})


def buffers_in(name: str, text: str) -> list[str]:
    """The shader files that one reads as channels. Raises ValueError."""
    read = (channel.reads for channel in tab_of(name, text).channels.values())
    return [one for one in read if one.lower().endswith(GLSL_SUFFIXES)]
