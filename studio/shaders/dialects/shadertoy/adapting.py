"""Shadertoy's tabs as passes: the buffers in order, and then the image."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from studio.shaders.channels import CLEAR, COLOUR_NOISE, GREY_NOISE, MUSIC, Channel
from studio.shaders.dialects import browser, uniforms
from studio.shaders.dialects.adapter import Adapted, Adapter, Program, symbol_for
from studio.shaders.dialects.shadertoy import directives, tabs
from studio.shaders.dialects.shadertoy.tabs import COMMON, IMAGE, LAYER, PICTURE, Tab
from studio.shaders.faults import faults_at, origins_of
from studio.shaders.source_files import Files

GIVEN = {
    **{name: f"ss_{name}" for name in ("iResolution", "iTimeDelta", "iFrame", "iFrameRate")},
    **{name: f"ss_{name}" for name in ("iMouse", "iDate", "iChannelResolution", "iChannelTime")},
    "iTime": "time",
    "iGlobalTime": "time",
    "iSampleRate": "44100.0",
    "HW_PERFORMANCE": "SS_ES",
}
# The site's own textures of noise, by how their files' names start. The studio makes their like.
_NOISES = {
    "0a40562379b6": (GREY_NOISE, 64),
    "3083c722c0c7": (COLOUR_NOISE, 64),
    "0c7bf5fe9462": (GREY_NOISE, 256),
    "f735bee5b64e": (COLOUR_NOISE, 256),
    "cb49c003b454": (COLOUR_NOISE, 1024),
}
_STAND_INS = {tabs.SOUND: MUSIC, tabs.KEYBOARD: CLEAR}


def adapt(source: str | Files) -> Adapted:
    """One file, or several that name each other in `#iChannel` lines."""
    texts = {IMAGE: source} if isinstance(source, str) else {one.name: one.text for one in source}
    ordered: dict[str, Tab] = {}
    seen = set()

    def add(name: str) -> None:
        seen.add(name)
        with faults_at(origins_of(name, texts[name]) if len(texts) > 1 else ()):
            tab = directives.tab_of(name, texts[name])
        for other in directives.buffers_in(name, texts[name]):
            if other not in texts:
                raise ValueError(f"an #iChannel line names {other}, which must lie beside it.")
            if other not in seen:
                add(other)
        ordered[name] = tab

    add(next(iter(texts)))
    return _Passes(ordered, None, is_export=False).adapted


def adapt_export(text: str) -> Adapted:
    found, info = tabs.tabs_of(text), tabs.info_of(text)
    ordered = {}
    for name in (name for name in (*tabs.BUFFERS, IMAGE) if name in found):
        with faults_at(origins_of(name, found[name].code)):
            code, stated = directives.tab_of(name, found[name].code)
        ordered[name] = Tab(code, {**found[name].channels, **stated})
    adapted = _Passes(ordered, found.get(COMMON), is_export=True).adapted
    adapted.about = {"title": info.name, "description": info.description, "author": info.username}
    return adapted


def _noise_for(channel: Channel) -> tuple[str, int] | None:
    return _NOISES.get(PurePosixPath(channel.file).name[:12])


class _Passes:
    def __init__(self, ordered: Mapping[str, Tab], common: Tab | None, is_export: bool) -> None:
        self.adapted, self._tabs, self._is_export = Adapted("shadertoy"), ordered, is_export
        self._common = "" if common is None else f"{common.code}\n"
        self._parameters: dict[str, str] = {}  # the symbol of each picture
        channels = [one for tab in ordered.values() for one in tab.channels.values()]
        # The first picture is the layer's own, unless a channel asks for that by name.
        self._layers_picture = "" if any(one.reads == LAYER for one in channels) else None
        self._lasting: set[str] = set()
        for name, tab in ordered.items():
            self.adapted.programs[name] = self._program(name, tab)
        *buffers, last = ordered
        for name in [*buffers, last] if buffers or self._lasting else ():
            is_data = name != last or name in self._lasting
            self.adapted.passes[name] = {"precise": is_data, "feedback": name in self._lasting}

    def _program(self, name: str, tab: Tab) -> Program:
        origins = origins_of(COMMON, self._common)[:-1] + origins_of(name, tab.code)
        origins = origins if self._is_export or len(self._tabs) > 1 else ()
        with faults_at(origins):
            adapter = Adapter(self.adapted, self._common + tab.code, browser.WEBGL_2 | GIVEN)
            adapter.take_inputs()
            entry = "mainImage" if "mainImage" in adapter.code.names else "main"
            if entry not in adapter.code.names:
                raise ValueError(f"line {self._common.count(chr(10)) + 1}: it has no mainImage.")
        settings = {f"iChannel{number}": one for number, one in tab.channels.items()}
        named = {word for word in adapter.code.names if re.fullmatch(r"iChannel\d", word)}
        named -= adapter.code.defined.keys()
        for sampler in dict.fromkeys([*adapter.samplers, *sorted(named | settings.keys())]):
            adapter.add_channel(
                sampler, self._channel(adapter, name, sampler, settings.get(sampler))
            )
        sizes = (
            f"vec3(textureSize({adapter.names[sampler]}, 0), 1.0)"
            if sampler in adapter.names
            else "ss_iResolution"
            for sampler in (f"iChannel{number}" for number in range(4))
        )
        macros: dict[str, object] = {"SS_CHANNEL_SIZES": ", ".join(sizes)}
        if any(one.wrap == "repeat" for one in adapter.channels.values()):
            macros["SS_REPEATS"] = ""  # for exported code
        if entry == "main":
            macros["SS_OWN_MAIN"] = ""
        return adapter.finished(entry, origins, **macros)

    def _channel(self, adapter: Adapter, tab: str, sampler: str, given: Channel | None) -> Channel:
        if given is None and self._is_export:
            return Channel(CLEAR)
        channel = given or Channel(PICTURE, "mipmap", "repeat")
        if noise := _noise_for(channel):
            return channel._replace(reads=noise[0], width=noise[1])
        identity = channel.file or (f"{sampler} of {tab}" if self._is_export else sampler)
        if channel.reads == PICTURE and (channel.file or not self._is_export):
            self._layers_picture = (
                identity if self._layers_picture is None else self._layers_picture
            )
        if channel.reads == LAYER or (
            channel.reads == PICTURE and identity == self._layers_picture
        ):
            if not (given or adapter.picks_levels()):
                channel = channel._replace(filter="linear")
            return adapter.layer_channel(channel)
        if channel.reads == PICTURE:
            return channel._replace(reads=self._picture(identity, sampler, channel.file))
        if channel.reads in self._tabs and channel.reads not in self.adapted.programs:
            self._lasting.add(channel.reads)  # it is read before it is drawn
        unknown = channel.reads not in self._tabs
        return channel._replace(reads=_STAND_INS.get(channel.reads, CLEAR)) if unknown else channel

    def _picture(self, identity: str, sampler: str, file: str) -> str:
        """The parameter that holds a picture. The tabs that read one file share it."""
        if identity not in self._parameters:
            params, name = self.adapted.params, sampler
            while browser.as_written(name) in params:
                name += "b"
            symbol = self._parameters[identity] = symbol_for(name, is_picture=True)
            fields = {"label": uniforms.label_for(name), **uniforms.TEXTURE, "symbol": symbol}
            params[browser.as_written(name)] = fields
            if file:
                self.adapted.files[browser.as_written(name)] = file
        return self._parameters[identity]
