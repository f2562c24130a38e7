"""An ISF file as passes. They all run the same code, which tells them apart by PASSINDEX."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from msgspec import structs

from studio.foundation import limits
from studio.shaders.channels import CLEAR, SPECTRUM, WAVEFORM, Channel
from studio.shaders.dialects import browser, uniforms
from studio.shaders.dialects.adapter import Adapted, Adapter, Program, symbol_for
from studio.shaders.dialects.isf import inputs
from studio.shaders.dialects.isf.header import (
    GIVEN_INPUTS,
    Header,
    Input,
    Pass,
    header_of,
    is_on,
    without_header,
)
from studio.shaders.faults import faults_at, origins_of
from studio.shaders.source_files import Files
from studio.shaders.sources import texts_of
from studio.shaders.syntax import name_of, text

_READERS = ("IMG_PIXEL", "IMG_NORM_PIXEL", "IMG_THIS_PIXEL", "IMG_THIS_NORM_PIXEL", "IMG_SIZE")
# The names on the right are in effects/lib/foreign.
GIVEN = {
    "RENDERSIZE": "ss_iResolution.xy",
    "TIME": "time",
    "TIMEDELTA": "ss_iTimeDelta",
    "FRAMEINDEX": "ss_iFrame",
    **{name: f"ss_{name}" for name in ("DATE", "PASSINDEX", *_READERS)},
    "isf_FragNormCoord": "ss_normCoord",
    "isf_vertShaderInit": "ss_vertShaderInit",
}
_OF_OLD_HOSTS = {
    "vv_FragNormCoord": "ss_normCoord",
    "vv_vertShaderInit": "ss_vertShaderInit",
    **dict.fromkeys(("isf_FragCoord", "isf_fragCoord", "vv_FragCoord"), "ss_pixelCoord"),
    "sampler2DRect": "sampler2D",
    "texture2DRect": "ss_IMG_PIXEL",
    "ftransform": "ss_corner",
    "gl_TexCoord": "ss_texCoord",
}
# What hosts declare beside a picture's sampler, as `_inputImage_imgRect`.
_OF_A_PICTURE = {
    "imgRect": "vec4(0.0, 0.0, ss_IMG_SIZE({}))",
    "imgSize": "ss_IMG_SIZE({})",
    "flip": "false",
    "texCoord": "(ss_normCoord * ss_IMG_SIZE({}))",
    "normTexCoord": "ss_normCoord",
}
_SOUNDS = {"audio": WAVEFORM, "audioFFT": SPECTRUM}


def adapt(source: str | Files) -> Adapted:
    return _Isf(list(texts_of(source).items())).adapted


def _checked(name: str) -> str:
    """An input's or a target's name, as the parsed code has it."""
    if not re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        raise ValueError(f"'{name[:60]}' in its ISF header is not a GLSL name.")
    return browser.as_parsed(name)


def _passes_of(header: Header) -> dict[str, Pass]:
    """By the names that users see. A pass that lasts has `persistent`, whatever its version."""
    if len(header.passes) > limits.PASSES:
        raise ValueError(f"it has {len(header.passes)} passes, and the limit is {limits.PASSES}.")
    old = header.persistent_buffers
    buffers = old if isinstance(old, dict) else dict.fromkeys(old)
    lasting = {*buffers, *(one.target for one in header.passes if is_on(one.persistent))}
    found = {}
    for index, one in enumerate(header.passes or [Pass()]):
        # A target keeps what the first mention of it says.
        mentions = [buffers.get(one.target), *(p for p in header.passes if p.target == one.target)]
        settings = {
            name: next(
                (v for p in filter(None, mentions) if (v := getattr(p, name)) != plain), plain
            )
            for name, plain in (("width", "$WIDTH"), ("height", "$HEIGHT"), ("precise", False))
        }
        name = f"Pass {index}: {one.target}" if one.target else f"Pass {index}"
        lasts = one.target in lasting
        found[name] = structs.replace(one, persistent=lasts, **settings) if one.target else Pass()
    return found


class _Isf:
    def __init__(self, files: list[tuple[str, str]]) -> None:
        self.adapted, self._has_vertex = Adapted("isf"), len(files) > 1
        with faults_at(origins_of(*files[0]) if self._has_vertex else ()):
            header = header_of(files[0][1])
        self.adapted.kind = header.kind
        self.adapted.about = {"description": header.description, "author": header.credit.strip()}
        self._words: dict[str, str] = {}  # for the names of its inputs
        self._places: list[str] = []  # declarations of its points, in pixels
        self._pictures: dict[str, Channel] = {}
        self._take_inputs(header, any(re.search("RENDERSIZE|gl_FragCoord", t) for _, t in files))
        self._passes = _passes_of(header)
        targets = {_checked(one.target) for one in self._passes.values() if one.target}
        self._pictures |= dict.fromkeys(targets, Channel(CLEAR))
        self._read: set[str] = set()  # the pictures that its code names
        fragment, *vertex = (self._stage(*file, index > 0) for index, file in enumerate(files[:2]))
        self._add_passes(fragment, *vertex)

    def _take_inputs(self, header: Header, counts_pixels: bool) -> None:
        own = GIVEN_INPUTS[header.kind]
        for one in header.inputs:
            try:
                self._take_input(one, own.get(one.name), counts_pixels)
            except ValueError as error:
                raise ValueError(f"its input '{one.name[:60]}': {error}.") from None
        for name, path in header.pictures.items():
            fields = {"type": "image", "label": uniforms.label_for(name), "group": "Pictures"}
            self._add_parameter(name, fields | {"help": f"The shader imports this as {path}."})
            self.adapted.files[name] = path

    def _take_input(self, one: Input, own: str | None, counts_pixels: bool) -> None:
        name = _checked(one.name)
        if one.type in _SOUNDS:
            width = min(max(int((inputs.numbers_in(one.max) or [512])[0]), 1), limits.TEXTURE_SIDE)
            self._pictures[name] = Channel(_SOUNDS[one.type], width=width)
        elif own and one.type == "image":
            self._pictures[name] = Channel(own)
        elif own:
            self._words[name] = own
        else:
            self._add_parameter(one.name, inputs.parameter(one, counts_pixels))

    def _add_parameter(self, name: str, fields: dict[str, Any]) -> None:
        word = _checked(name)
        symbol = symbol_for(word, fields["type"] == "image")
        if fields["type"] == "image":
            self._pictures[word] = Channel(symbol)
        else:
            self._words[word] = symbol
        if fields["type"] == "point":
            self._places.append(f"vec2 {symbol} = ss_inPixels({symbol}Place);")
            symbol += "Place"
        self.adapted.params[name] = fields | {"symbol": symbol}

    def _sampler(self, name: str) -> str:
        """The key of a picture's channel. Exported code knows the effect's own by their names."""
        reads = self._pictures[name].reads
        return reads if reads.isidentifier() and reads != CLEAR else f"0{name}"

    def _stage(self, file: str, source: str, is_vertex: bool) -> Program:
        given = GIVEN | _OF_OLD_HOSTS | self._words
        for name in self._pictures:
            sampler = given[name] = f"ss_{self._sampler(name)}"
            given |= {f"_{name}_{key}": form.format(sampler) for key, form in _OF_A_PICTURE.items()}
        origins = origins_of(file, source) if self._has_vertex else ()
        with faults_at(origins):
            adapter = Adapter(self.adapted, without_header(source), given)
            self._take_declarations(adapter, is_vertex)
        for name in self._pictures:
            if not adapter.code.names.isdisjoint([name, *(f"_{name}_{k}" for k in _OF_A_PICTURE)]):
                self._read.add(name)
        return adapter.finished("main", origins)

    def _take_declarations(self, adapter: Adapter, is_vertex: bool) -> None:
        code = adapter.code
        uses = Counter(token.text for token in code.tokens)
        for node, storage in adapter.inputs():
            names = list(map(name_of, node.children_by_field_name("declarator")))
            if storage == {"uniform"}:
                adapter.take_uniforms(node)
            elif storage == {"out"} and not is_vertex:
                adapter.names[names[0]] = "ss_fragColor"
                code.replace(node.start_byte, node.end_byte, "")
            elif self._has_vertex and names[0] not in GIVEN:
                for word in (child for child in node.children if text(child) == "varying"):
                    code.replace(word.start_byte, word.end_byte, "out" if is_vertex else "in")
            elif any(uses[name] > len(code.defined[name]) for name in {*names} - GIVEN.keys()):
                line = code.line_of(node.start_byte)
                raise ValueError(
                    f"line {line}: '{names[0]}' comes from a vertex shader. "
                    "Open the file with its .vs file beside it."
                )
            else:
                code.replace(node.start_byte, node.end_byte, "")
        for name in adapter.samplers:  # declared by hand, so that no host would fill it
            adapter.names[name] = f"ss_{self._sampler(name)}" if name in self._pictures else name

    def _channels(self, drawing: str) -> dict[str, Channel]:
        """A target is as an earlier pass left it, or else as the last frame did, if it lasts."""
        names = list(self._passes)
        place = names.index(drawing)
        before = [name for name in names[place:] if self._passes[name].persistent] + names[:place]
        latest = {browser.as_parsed(self._passes[name].target): Channel(name) for name in before}
        return {
            self._sampler(name): latest.get(name, channel)
            for name, channel in self._pictures.items()
            if name in self._read
        }

    def _add_passes(self, program: Program, vertex: Program | None = None) -> None:
        *_, last = self._passes
        is_direct = not (self._has_vertex or any(one.target for one in self._passes.values()))
        final = {one.target: name for name, one in self._passes.items()}
        for index, (name, one) in enumerate(self._passes.items()):
            if not one.target and name != last:
                continue  # nothing could read it
            macros: dict[str, object] = {
                "SS_PASS_INDEX": index,
                "SS_PLACES": " ".join(self._places),
            }
            if self._has_vertex:
                macros["SS_HAS_VERTEX"] = ""
            self.adapted.programs[name] = replace(
                program,
                channels=self._channels(name),
                macros={**program.macros, **macros},
                vertex=vertex and replace(vertex, macros={**vertex.macros, **macros}),
            )
            if not is_direct:
                self.adapted.passes[name] = {
                    "size": (str(one.width), str(one.height)),
                    "precise": is_on(one.precise),
                    "bytes": bool(one.target) and not is_on(one.precise),
                    "feedback": one.persistent and final[one.target] == name,
                }
