"""A Shadertoy shader of several tabs. A project keeps it as the text of the site's JSON export."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from studio.shaders.channels import Channel
from studio.shaders.tree.tokens import COMMENT

SUFFIX = ".json"
IMAGE, COMMON = "Image", "Common"
BUFFERS = ("Buffer A", "Buffer B", "Buffer C", "Buffer D")
TABS = (IMAGE, COMMON, *BUFFERS)
# What a channel can read, beside the buffers. A picture is a parameter of the effect.
LAYER, PICTURE, SOUND, KEYBOARD = "Layer", "Picture", "Sound", "Keyboard"

_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_BUFFER_IDS = dict(zip(BUFFERS, ("4dXGR8", "XsXGR8", "4sXGR8", "XdfGR8"), strict=True))
_OLD_BUFFER_IDS = dict(zip(("257", "258", "259", "260"), BUFFERS, strict=True))
_KINDS = {LAYER: "webcam", PICTURE: "texture", SOUND: "mic", KEYBOARD: "keyboard"}
_READS = {kind: reads for reads, kind in _KINDS.items()}
_READS |= {"video": LAYER, "music": SOUND, "musicstream": SOUND}
_REFUSED = {"cubemap": "cube maps", "volume": "3D textures"}
_NEW_BUFFER = """void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(fragCoord / iResolution.xy, 0.0, 1.0);
}
"""


class Tab(NamedTuple):
    code: str
    channels: Mapping[int, Channel]


class _Sampler(msgspec.Struct):
    filter: Literal["none", "nearest", "linear", "mipmap"] = "linear"
    wrap: Literal["clamp", "repeat"] = "clamp"
    vflip: bool | str = True
    srgb: bool | str = False


class _Link(msgspec.Struct):
    """An input or an output. The site's API says `ctype` and `src` for `type` and `filepath`."""

    id: str | int = ""
    channel: Annotated[int, msgspec.Meta(ge=0, le=3)] = 0
    type: str = ""
    ctype: str = ""
    filepath: str = ""
    src: str = ""
    sampler: _Sampler = msgspec.field(default_factory=_Sampler)


class _Pass(msgspec.Struct):
    code: str
    type: str = "image"
    name: str = ""
    inputs: list[_Link] = []
    outputs: list[_Link] = []


class Info(msgspec.Struct):
    name: str = ""
    username: str = ""
    description: str = ""


class _Shader(msgspec.Struct):
    renderpass: list[_Pass]
    info: Info = msgspec.field(default_factory=Info)


def is_export(text: str) -> bool:
    return bool(_OPENING.match(text)) and '"renderpass"' in text


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if value is not None}


def _parsed(text: str) -> tuple[Any, Any, _Shader]:
    """The whole JSON, the shader within it, and that as checked. Raises ValueError."""
    try:
        document = json.loads(text, strict=False, object_hook=_without_nulls)
        listed = document if isinstance(document, list) else document.get("shaders", [document])
        inner, *others = msgspec.convert(listed, list[dict[str, Any]])
        inner = inner.get("Shader", inner)
        shader = msgspec.convert(inner, _Shader, strict=False)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not a whole JSON export of Shadertoy: {error}.") from None
    if others:
        raise ValueError(f"it holds {len(listed)} shaders. Export one at a time.")
    return document, inner, shader


def _tab_name(one: _Pass) -> str:
    if one.type in ("image", "common", "sound"):
        return one.type.capitalize()
    if one.type != "buffer":
        raise ValueError(f"{_REFUSED.get(one.type, 'passes of its kind')} are not supported.")
    by_id = (_buffer_of(output, {}) for output in one.outputs)
    name = f"Buffer {one.name[-1:]}" if one.name.startswith("Buf") else next(by_id, "")
    if name not in BUFFERS:
        raise ValueError(f"its buffer '{one.name[:40]}' is none of {', '.join(BUFFERS)}.")
    return name


def _buffer_of(link: _Link, outputs: Mapping[str, str]) -> str:
    usual = _OLD_BUFFER_IDS | {key: name for name, key in _BUFFER_IDS.items()}
    return {**usual, **outputs}.get(str(link.id), "")


def _channel(link: _Link, outputs: Mapping[str, str], tab: str) -> Channel:
    kind, sampler = link.ctype or link.type, link.sampler
    reads = _buffer_of(link, outputs) if kind == "buffer" else _READS.get(kind)
    if not reads:
        what = _REFUSED.get(kind, f"channels of the kind '{kind[:40]}'")
        cause = "reads no buffer that it has" if kind == "buffer" else f"needs {what}"
        raise ValueError(f"iChannel{link.channel} of {tab} {cause}, which is not supported.")
    return Channel(
        reads,
        "nearest" if sampler.filter == "none" else sampler.filter,
        sampler.wrap,
        sampler.vflip in (True, "true"),
        sampler.srgb in (True, "true"),
        (link.filepath or link.src) if reads == PICTURE else "",
    )


def _implied_channels(code: str) -> dict[int, Channel]:
    """Of code alone: the first that it names reads the layer, and the others read pictures."""
    named = re.findall(r"\biChannel([0-3])\b", COMMENT.sub("", code))
    first, others = Channel(LAYER, "linear", "repeat"), Channel(PICTURE, "mipmap", "repeat")
    return {int(n): others if index else first for index, n in enumerate(sorted(set(named)))}


@lru_cache(maxsize=64)
def tabs_of(text: str) -> Mapping[str, Tab]:
    """In the order of TABS. Any other text is an Image alone. Raises ValueError."""
    if not is_export(text):
        return {IMAGE: Tab(text, _implied_channels(text))}
    listed = _parsed(text)[2].renderpass
    passes = {_tab_name(one): one for one in listed}
    if IMAGE not in passes or len(passes) < len(listed):
        raise ValueError("it must have an Image tab, and no tab twice.")
    outputs = {
        str(link.id): name for name in BUFFERS if name in passes for link in passes[name].outputs
    }
    return {
        name: Tab(
            passes[name].code.replace("\r\n", "\n"),
            {link.channel: _channel(link, outputs, name) for link in passes[name].inputs},
        )
        for name in TABS
        if name in passes
    }


def info_of(text: str) -> Info:
    shader = _parsed(text)[2]
    if any(one.type == "sound" for one in shader.renderpass):
        shader.info.description = f"Its Sound tab is not played. {shader.info.description}".strip()
    return shader.info


def _opened(text: str) -> tuple[Any, list[Any], dict[str, Any]]:
    """JSON to change, its list of passes, and those by name. Plain GLSL becomes an Image tab."""
    if not is_export(text):
        code, text = text, json.dumps({"ver": "0.1", "renderpass": [_new_pass(IMAGE, text)]})
        for number, channel in _implied_channels(code).items():
            text = with_channel(text, IMAGE, number, channel)
    document, inner, shader = _parsed(text)
    passes = inner["renderpass"]
    return document, passes, dict(zip(map(_tab_name, shader.renderpass), passes, strict=True))


def _new_pass(name: str, code: str) -> dict[str, Any]:
    outputs = [{"id": _BUFFER_IDS[name], "channel": 0}] if name in BUFFERS else []
    kind = name.split()[0].lower()
    return {"name": name, "type": kind, "inputs": [], "outputs": outputs, "code": code}


def _written(document: Any) -> str:
    return json.dumps(document, indent=1) + "\n"


def with_tab(text: str, name: str, code: str | None = None) -> str:
    """The shader with this code in a tab, which is added if it is new."""
    document, passes, named = _opened(text)
    if name not in named:
        named[name] = _new_pass(name, _NEW_BUFFER if name in BUFFERS else "")
        passes.append(named[name])
    if code is not None:
        named[name]["code"] = code
    return _written(document)


def without_tab(text: str, name: str) -> str:
    """The channels that read it go too."""
    for reader, tab in tabs_of(text).items():
        for number in (number for number, one in tab.channels.items() if one.reads == name):
            text = with_channel(text, reader, number, None)
    document, passes, named = _opened(text)
    passes.remove(named[name])
    return _written(document)


def with_channel(text: str, tab: str, number: int, channel: Channel | None) -> str:
    document, _, named = _opened(text)
    inputs = [one for one in named[tab].get("inputs", []) if one.get("channel", 0) != number]
    if channel:
        outputs = named.get(channel.reads, {}).get("outputs") or [{}]
        sampler: dict[str, str] = {"filter": channel.filter, "wrap": channel.wrap}
        sampler |= {"vflip": json.dumps(channel.flip), "srgb": json.dumps(channel.srgb)}
        inputs.append(
            {
                "channel": number,
                "type": _KINDS.get(channel.reads, "buffer"),
                "id": outputs[0].get("id", _BUFFER_IDS.get(channel.reads, "")),
                "filepath": channel.file,
                "sampler": sampler,
            }
        )
    named[tab]["inputs"] = inputs
    return _written(document)
