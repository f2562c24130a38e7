"""Shaders written for other programs: gl-transitions, Shadertoy and plain WebGL."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from tree_sitter import Node

from studio.foundation.paths import EFFECTS
from studio.shaders.dialects import browser, uniforms
from studio.shaders.dialects.metal.source import is_stitchable
from studio.shaders.syntax import MACROS, Code, name_of, qualifiers, text

_ENTRIES = {"transition": "gl-transition", "mainImage": "shadertoy", "main": "webgl"}
_UNSUPPORTED = {
    "mainSound": "Shadertoy's sound shaders",
    "mainCubemap": "Shadertoy's cube map passes",
    "samplerCube": "cube maps",
    "sampler3D": "3D textures",
    "gl_Position": "vertex shaders",
    "gl_FragData": "several outputs",
}
# What each kind of shader is given. The names on the right are in lib/foreign/browser.glsl.
_GIVEN = {
    "gl-transition": {name: f"ss_{name}" for name in ("ratio", "getFromColor", "getToColor")},
    "shadertoy": {
        **{name: f"ss_{name}" for name in ("iResolution", "iTimeDelta", "iFrame", "iFrameRate")},
        **{
            name: f"ss_{name}" for name in ("iMouse", "iDate", "iChannelResolution", "iChannelTime")
        },
        "iTime": "time",
        "iGlobalTime": "time",
        "iSampleRate": "44100.0",
    },
    "webgl": {},
}
# Tutorials declare these themselves, as u_time, uTime, iTime, time and so on.
_USUAL = {"time": "time", "resolution": "ss_iResolution", "mouse": "ss_iMouse"}
_MOUSE = {"type": "point", "default": [0.5, 0.5], "label": "Mouse", "help": "Where the mouse is."}
# Built-in functions that WebGL 1 lacks, and that its shaders therefore often define.
_NEWER = {"round", "roundEven", "trunc", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"}
_NEWER |= {"inverse", "transpose", "determinant", "outerProduct", "modf", "isnan", "isinf", "fma"}


@dataclass
class Adapted:
    dialect: str
    code: str
    header: dict[str, Any]


@cache
def taken_names() -> set[str]:
    """Names that the studio's own GLSL defines or calls."""
    files = ["frame", "colour", "shaping", "foreign/browser", "hosts/main"]
    code = Code("\n".join((EFFECTS / f"lib/{name}.glsl").read_text("utf-8") for name in files))
    called = {a.text for a, b in zip(code.tokens, code.tokens[1:], strict=False) if b.text == "("}
    choices = {name for name in code.names if name.isupper()}
    return {
        *code.defined,
        *called,
        *choices,
        *_NEWER,
        "source",
        "from",
        "to",
        "generate",
        "apply",
        "transition",
        "mouse",
    }


def _usual(kind: str, name: str) -> str | None:
    """What a uniform stands for, if it has a name that tutorials use."""
    bare = re.sub(r"^(u_?|i(?!m))(?=.{4})", "", name).lower()
    if (kind, name) == ("vec2", "mouse"):  # GLSL Sandbox's runs from 0 to 1
        return "ss_iMouseShare"
    if (kind, bare) == ("vec4", "resolution"):  # with the scale that fits a picture, in three.js
        return "ss_resolutionAndFit"
    if kind == "vec2" and re.fullmatch(r"(tex|texture|image|img)\d?_?(resolution|size)", bare):
        bare = "resolution"  # pictures are fitted to the frame
    usual = _USUAL.get(bare)
    return usual and usual + {"vec2": ".xy", "vec3": ".xyz"}.get(kind, "")


@dataclass
class _Adapter:
    code: Code
    dialect: str
    new_names: dict[str, str] = field(default_factory=dict)
    params: dict[str, dict[str, Any]] = field(default_factory=dict)
    reads_source: bool = False

    def fault(self, node: Node, what: str) -> ValueError:
        return ValueError(f"line {self.code.line_of(node.start_byte)}: {what} is not supported.")

    def take_inputs(self) -> None:
        """The host declares every input, so the shader's own declarations go."""
        for node in self.code.top_level:
            if node.type == "declaration" and (storage := qualifiers(node) & browser.STORAGE):
                kind = text(node.child_by_field_name("type"))
                for declarator in node.children_by_field_name("declarator"):
                    name = name_of(declarator)
                    if storage == {"uniform"}:
                        self._take_uniform(node, declarator, kind, name)
                    elif (kind, "out" in storage) in (("vec2", False), ("vec4", True)):
                        place = "ss_surface" if name == "surfacePosition" else "ss_uv"
                        self.new_names[name] = "ss_fragColor" if kind == "vec4" else place
                    else:
                        raise self.fault(node, f"'{kind} {name}', which needs a vertex shader,")
                self.code.replace(node.start_byte, node.end_byte, "")

    def _take_uniform(self, node: Node, declarator: Node, kind: str, name: str) -> None:
        usual = _usual(kind, name)
        if name in _GIVEN[self.dialect] or (self.dialect, name) == ("gl-transition", "progress"):
            self.new_names[name] = _GIVEN[self.dialect].get(name, name)
        elif usual and self.dialect != "gl-transition":
            self.new_names[name] = usual
        elif fields := uniforms.parameter(self.code, node, declarator):
            self.add(name, fields)
        else:
            raise self.fault(node, f"the uniform '{kind} {text(declarator)}'")

    def add(self, name: str, fields: dict[str, Any]) -> None:
        symbol = self.new_names.get(name, name)
        is_picture = fields["type"] == "image"
        if is_picture and self.dialect != "gl-transition" and not self.reads_source:
            self.reads_source, symbol = True, "source"  # its first picture is the layer's own
        else:
            title = uniforms.label_for(name)
            self.params[browser.as_written(name)] = {"label": title, **fields, "symbol": symbol}
        if is_picture:
            self.new_names[name] = f"ss_{symbol}"


def adapt(source: str) -> Adapted:
    """Translate a foreign shader. Raises ValueError, naming what is not supported."""
    if is_stitchable(source):
        raise ValueError("this is Metal. Name its file .metal, or paste it onto the preview.")
    code = Code(browser.parseable(source))
    for name, what in _UNSUPPORTED.items():
        if name in code.names:
            raise ValueError(f"it uses {name}, and {what} are not supported.")
    entry = next((name for name in _ENTRIES if name in code.defined), None) or next(
        (name for name in _ENTRIES if name in code.names), None
    )
    if entry is None:
        raise ValueError(
            'it has no header, such as // kind = "wipe", and none of the functions that other '
            "programs call: transition(uv), mainImage(color, coord) or main()."
        )
    dialect = _ENTRIES[entry]
    own = set(code.defined)
    clashing = {name: f"{name}_" for name in own & (taken_names() | set(browser.STAND_INS))}
    adapter = _Adapter(code, dialect, browser.STAND_INS | _GIVEN[dialect] | clashing)
    adapter.new_names[entry] = "ss_entry"
    adapter.take_inputs()
    for channel in sorted(code.names & {f"iChannel{n}" for n in range(4)} - own):
        adapter.add(channel, uniforms.TEXTURE)
    names = adapter.new_names
    if any(names.get(name, "").startswith("ss_iMouse") for name in code.names):
        adapter.params["mouse"] = _MOUSE
    browser.rename(code, names)
    browser.start_at_zero(code, names)
    macros = [name for name, nodes in code.defined.items() if nodes[0].type in MACROS]
    kind = (
        "transition" if entry == "transition" else "filter" if adapter.reads_source else "generator"
    )
    header = {"kind": kind, "params": adapter.params}
    return Adapted(
        dialect, "\n#undef ".join([code.edited(), *(names.get(m, m) for m in macros)]), header
    )
