"""What the dialects of GLSL share: renaming a shader's words, and describing it as passes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

from tree_sitter import Node

from studio.foundation.paths import EFFECTS
from studio.shaders.channels import Channel
from studio.shaders.dialects import browser, overloads, uniforms
from studio.shaders.syntax import MACROS, Code, name_of, qualifiers, text, walk
from studio.shaders.tree.types import BUILT_IN_FUNCTIONS

_UNSUPPORTED = {
    "mainSound": "Shadertoy's sound shaders",
    "mainCubemap": "Shadertoy's cube map passes",
    "samplerCube": "cube maps",
    "sampler3D": "3D textures",
    **dict.fromkeys(("sampler2DArray", "sampler2DShadow"), "layered and shadow textures"),
    **dict.fromkeys(("isampler2D", "usampler2D"), "integer textures"),
    "gl_FragData": "several outputs",
}
# Tutorials declare these themselves, as u_time, uTime, iTime, time and so on.
_USUAL = {"time": "time", "resolution": "ss_iResolution", "mouse": "ss_iMouse"}
# With no prefix, these would as likely be controls.
_USUAL_IF_PREFIXED = {
    ("int", "frame"): "ss_iFrame",
    ("float", "frame"): "float(ss_iFrame)",
    ("float", "delta"): "ss_iTimeDelta",
    ("float", "timedelta"): "ss_iTimeDelta",
    ("vec4", "date"): "ss_iDate",
}
_MOUSE = {"type": "point", "default": [0.5, 0.5], "label": "Mouse", "help": "Where the mouse is."}
_BUTTON = {"type": "bool", "default": False, "help": "Whether the mouse's button is held."}
_OF_THE_HOST = {"source", "from", "to", "generate", "apply", "transition"}
_OF_THE_HOST |= {"mouse", "mouse_down", "frame_index"}


@dataclass(frozen=True)
class Program:
    """The shader of one pass, in the studio's GLSL."""

    code: str
    channels: Mapping[str, Channel] = field(default_factory=dict)  # `ss_NAME` is each one's sampler
    origins: tuple[str, ...] = ()  # the file and line of each line, if there are several files
    macros: Mapping[str, object] = field(default_factory=dict)  # for effects/lib/foreign
    vertex: "Program | None" = None


@dataclass
class Adapted:
    """A foreign shader: a header as an effect would have it, and the code of each pass."""

    dialect: str
    kind: str = "generator"
    about: dict[str, str] = field(default_factory=dict)  # its title, description and author
    params: dict[str, dict[str, Any]] = field(default_factory=dict)
    passes: dict[str, dict[str, Any]] = field(default_factory=dict)
    programs: dict[str, Program] = field(default_factory=dict)  # the last is the result
    files: dict[str, str] = field(default_factory=dict)  # that its pictures come from


@cache
def _own_glsl() -> Code:
    files = ["frame", "colour", "shaping", "hosts/main"]
    files += [f"foreign/{name}" for name in ("browser", "packing", "isf-inputs")]
    return Code("\n".join((EFFECTS / f"lib/{name}.glsl").read_text("utf-8") for name in files))


@cache
def taken_names() -> set[str]:
    """Names that the studio's own GLSL defines or calls."""
    code = _own_glsl()
    called = {a.text for a, b in pairwise(code.tokens) if b.text == "("}
    choices = {name for name in code.names if name.isupper()}
    return {*code.defined, *called, *choices, *BUILT_IN_FUNCTIONS, *_OF_THE_HOST}


def symbol_for(name: str, is_picture: bool = False) -> str:
    """What a shader's own global is called here. A picture's sampler is `ss_` and that."""
    is_taken = name in taken_names() or name in browser.STAND_INS
    return f"{name}_" if is_taken or (is_picture and f"ss_{name}" in _own_glsl().names) else name


def _usual(kind: str, name: str) -> str | None:
    """What a uniform stands for, if it has a name that tutorials use."""
    bare = re.sub(r"^(u_?|i(?!m))(?=.{4})", "", name).lower()
    if (kind, name) == ("vec2", "mouse"):  # GLSL Sandbox's runs from 0 to 1
        return "ss_iMouseShare"
    if (kind, bare) == ("vec4", "resolution"):  # with the scale that fits a picture, in three.js
        return "ss_resolutionAndFit"
    if bare != name.lower() and (kind, bare) in _USUAL_IF_PREFIXED:
        return _USUAL_IF_PREFIXED[kind, bare]
    if kind == "vec2" and re.fullmatch(r"(tex|texture|image|img)\d?_?(resolution|size)", bare):
        bare = "resolution"  # the layer's picture is fitted to the frame
    usual = _USUAL.get(bare)
    return usual and usual + {"vec2": ".xy", "vec3": ".xyz"}.get(kind, "")


class Adapter:
    """Rewrites one shader, and adds the parameters that it finds to `adapted`."""

    def __init__(self, adapted: Adapted, source: str, given: Mapping[str, str]) -> None:
        """`given` has the studio's word for each that the dialect gives."""
        self.adapted, self.code, self._given = adapted, Code(browser.parseable(source)), given
        for name, what in _UNSUPPORTED.items():
            if name in self.code.names:
                raise ValueError(f"it uses {name}, and {what} are not supported.")
        own = {name: symbol_for(name) for name in self.code.defined}
        if any(name_of(node) == "time" for node in _declarators(self.code.root)):
            own["time"] = "time_"  # or a local of that name would hide the clock
        self.names = {**browser.STAND_INS, **given, **{a: b for a, b in own.items() if a != b}}
        self.channels: dict[str, Channel] = {}
        self.samplers: list[str] = []  # the uniforms that are pictures

    def fault(self, node: Node, what: str) -> ValueError:
        return ValueError(f"line {self.code.line_of(node.start_byte)}: {what} is not supported.")

    def inputs(self) -> Iterator[tuple[Node, set[str]]]:
        """Each declaration of uniforms or varyings, with the words that make it one."""
        for node in self.code.top_level:
            if node.type == "declaration" and (storage := qualifiers(node) & browser.STORAGE):
                yield node, storage

    def take_inputs(self, knows_usual: bool = True) -> None:
        """The host declares every input, so the shader's own declarations go."""
        for node, storage in self.inputs():
            kind = text(node.child_by_field_name("type"))
            if storage == {"uniform"}:
                self.take_uniforms(node, knows_usual)
                continue
            for name in map(name_of, node.children_by_field_name("declarator")):
                if (kind, "out" in storage) not in (("vec2", False), ("vec4", True)):
                    raise self.fault(node, f"'{kind} {name}', which needs a vertex shader,")
                place = "ss_surface" if name == "surfacePosition" else "ss_uv"
                self.names[name] = "ss_fragColor" if kind == "vec4" else place
            self.code.replace(node.start_byte, node.end_byte, "")

    def take_uniforms(self, node: Node, knows_usual: bool = True) -> None:
        kind = text(node.child_by_field_name("type"))
        for declarator in node.children_by_field_name("declarator"):
            name = name_of(declarator)
            if word := self._given.get(name) or (knows_usual and _usual(kind, name)):
                self.names[name] = word
            elif kind == "sampler2D" and declarator.type == "identifier":
                self.samplers.append(name)
            elif fields := uniforms.parameter(self.code, node, declarator):
                self.add_parameter(name, fields)
            else:
                raise self.fault(node, f"the uniform '{kind} {text(declarator)}'")
        self.code.replace(node.start_byte, node.end_byte, "")

    def add_parameter(self, name: str, fields: Mapping[str, Any]) -> str:
        """Returns its name in the GLSL."""
        symbol = self.names[name] = symbol_for(name, fields["type"] == "image")
        described = {"label": uniforms.label_for(name), **fields, "symbol": symbol}
        self.adapted.params[browser.as_written(name)] = described
        return symbol

    def add_channel(self, name: str, channel: Channel) -> None:
        """Have the shader's sampler `name` read this."""
        # Exported code knows a picture by its own name, so the first channel to read it has that.
        is_plain = channel.reads.isidentifier() and channel.reads not in self.channels
        key = channel.reads if is_plain else f"{len(self.channels)}channel"
        self.channels[key], self.names[name] = channel, f"ss_{key}"

    def layer_channel(self, channel: Channel) -> Channel:
        """Read the layer's own picture, which makes the effect a filter."""
        self.adapted.kind = "filter"
        if channel.file:
            self.adapted.files["source"] = channel.file
        return channel._replace(reads="source", straight=False)

    def picks_levels(self) -> bool:
        """Whether the code asks for a picture's smaller levels, which take time to make."""
        biased = (
            node
            for node in walk(self.code.root)
            if node.type == "call_expression"
            and text(node.children[0]) in ("texture", "texture2D")
            and _argument_count(node) == 3
        )
        named = (re.fullmatch(r"texture\w*(Lod|Grad)\w*", name) for name in self.code.names)
        return any(named) or any(biased)

    def finished(self, entry: str, origins: tuple[str, ...] = (), **macros: object) -> Program:
        """`entry` is the function that its host calls."""
        code, names = self.code, self.names | {entry: "ss_entry"}
        used = {names.get(name, "") for name in code.names}
        if any(word.startswith("ss_iMouse") for word in used):
            self.adapted.params["mouse"] = _MOUSE
        if not used.isdisjoint(("ss_iMouse", "ss_iMouse.xyz")):
            self.adapted.params["mouse_down"] = _BUTTON
        browser.rename(code, names)
        browser.start_at_zero(code, names)
        own = [name for name, nodes in code.defined.items() if nodes[0].type in MACROS]
        edited = "\n#undef ".join([code.edited(), *(names.get(name, name) for name in own)])
        if forwarders := " ".join(overloads.forwarders(code)):
            macros["SS_OVERLOADS"] = forwarders
        return Program(edited, self.channels, origins, macros)


def _argument_count(call: Node) -> int:
    return sum(one.type != "comment" for one in call.children[-1].named_children)


def _declarators(root: Node) -> Iterator[Node]:
    return (one for node in walk(root) for one in node.children_by_field_name("declarator"))
