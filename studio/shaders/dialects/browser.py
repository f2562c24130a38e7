"""What shaders written in a browser take for granted, made true on the desktop."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from studio.shaders.syntax import Code, name_of, qualifiers, text, walk
from studio.shaders.tree.tokens import with_plain_spaces

# Free for any use in WebGL 1, but taken in desktop GLSL or by the parser's C heritage.
_RESERVED = re.compile(
    r"sample|patch|buffer|shared|coherent|restrict|readonly|writeonly|precise|subroutine|filter"
    r"|active|common|partition|resource|smooth|flat|noperspective|centroid|char|auto|register"
    r"|signed|row_major|noise[1-4]|half|input|output"
)
# Words of newer GLSL, which are the shader's own where it declares something by them.
_NEWER = re.compile(
    r"uint|uvec[234]|d?mat[234]x[234]|dmat[234]|layout|case|atomic_uint"
    r"|[iu]?(?:image|sampler)(?:\dD|Cube|Buffer)\w*"
)
_NUMERIC = re.compile(r"float|u?int|bool|[biu]?vec[234]|mat[234](x[234])?")
_INTERPOLATION = ("flat", "smooth", "centroid", "invariant")
STORAGE = {"uniform", "varying", "in", "out", "attribute"}
PACKING = [f"{way}{form}2x16" for way in ("pack", "unpack") for form in ("Half", "Snorm", "Unorm")]
# Each is defined in effects/lib/foreign.
STAND_INS = {
    **{
        name: f"ss_{name}"
        for name in (
            *("smoothstep", "pow", "dFdy", "texelFetch", *PACKING),
            *("texture", "textureLod", "textureGrad", "texture2D", "texture2DProj"),
        )
    },
    "texture2DLod": "ss_textureLod",
    "texture2DLodEXT": "ss_textureLod",
    "texture2DGradEXT": "ss_textureGrad",
    "texture2DProjLod": "textureProjLod",
    "texture2DProjLodEXT": "textureProjLod",
    "texture2DProjGradEXT": "textureProjGrad",
    "gl_FragCoord": "ss_fragCoord",
    "gl_FragColor": "ss_fragColor",
    "gl_FragDepth": "ss_fragDepth",
    "gl_FragDepthEXT": "ss_fragDepth",
    "gl_FrontFacing": "true",
    "gl_MaxVertexUniformVectors": "256",
    "gl_MaxFragmentUniformVectors": "224",
    "gl_MaxVaryingVectors": "15",
    "gl_MaxVertexOutputVectors": "16",
    "gl_MaxFragmentInputVectors": "15",
    "__FILE__": "0",
}
_OF_BROWSERS = {"GL_ES": "SS_ES", "GL_core_profile": "SS_UNDEFINED"}
_EXTENSIONS = ("GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth")
# The macros that a browser defines. SS_ES is always 1.
WEBGL_1 = _OF_BROWSERS | {"__VERSION__": "100"} | dict.fromkeys(_EXTENSIONS, "SS_ES")
WEBGL_2 = _OF_BROWSERS | {"__VERSION__": "300"}


def parseable(source: str) -> str:
    """The code without a browser's directives, or names that the desktop reserves."""
    code = Code(with_plain_spaces(source))
    words = [token.text for token in code.tokens]
    own = {
        name
        for before, name, after in zip(words, words[1:], words[2:], strict=False)
        if _NEWER.fullmatch(name)
        and (_NUMERIC.fullmatch(before) or before in ("struct", "#define") or after == "=")
    }
    for index, token in enumerate(code.tokens):
        following = words[index + 1 : index + 4]
        if token.text in _INTERPOLATION and STORAGE.intersection(following[:1]):
            code.replace(token.start, token.end, "")
        elif _RESERVED.fullmatch(token.text) or token.text in own:
            code.replace(token.end, token.end, "_")
        elif token.text == "gl_FragData" and following == ["[", "0", "]"]:
            code.replace(token.start, code.tokens[index + 3].end, "gl_FragColor")
        elif token.text.replace(" ", "") in ("#version", "#extension") or token.text == "precision":
            line = code.rest_of_line(token.start)
            statement = line.partition(";")[0] + ";" if token.text == "precision" else line
            code.replace(token.start, token.start + len(statement.encode()), "")
    return code.edited()


def as_parsed(name: str) -> str:
    return f"{name}_" if _RESERVED.fullmatch(name) else name


def as_written(name: str) -> str:
    return name[:-1] if name.endswith("_") and _RESERVED.fullmatch(name[:-1]) else name


def rename(code: Code, new_names: Mapping[str, str]) -> None:
    """A constant keeps the built-in smoothstep, since it may call no function of ours."""
    constants = [
        range(node.start_byte, node.end_byte)
        for node in walk(code.root)
        if node.type == "declaration"
        and "const" in qualifiers(node)
        and b"smoothstep" in (node.text or b"")
    ]
    for token in code.tokens:
        new = new_names.get(token.text) if token.is_name else None
        if new and not (new == "ss_smoothstep" and any(token.start in span for span in constants)):
            code.replace(token.start, token.end, new)


def start_at_zero(code: Code, new_names: Mapping[str, str]) -> None:
    """Give every variable and `out` parameter that has no first value a zero."""
    zeros: dict[str, str] = {}

    def zero(declaration: Node) -> str:
        kind = text(declaration.child_by_field_name("type"))
        return f"{kind}(0)" if _NUMERIC.fullmatch(kind) else zeros.get(kind, "")

    def clearing(declarator: Node, value: str) -> str:
        name = new_names.get(name_of(declarator), name_of(declarator))
        if declarator.type == "identifier":
            return f" {name} = {value};"
        return f" for (int ss_i = 0; ss_i < {name}.length(); ss_i++) {name}[ss_i] = {value};"

    for node in walk(code.root):
        declarators = node.children_by_field_name("declarator")
        if node.type == "struct_specifier" and (body := node.child_by_field_name("body")):
            name = text(node.child_by_field_name("name"))
            fields = [
                zero(field) if one.type == "field_identifier" else ""
                for field in body.named_children
                for one in field.children_by_field_name("declarator")
            ]
            constructor = f"{new_names.get(name, name)}({', '.join(fields)})"
            zeros[name] = constructor if all(fields) else ""
        elif node.type == "declaration" and zero(node) and not node.has_error:
            is_local = node.parent is not None and node.parent.type == "compound_statement"
            for one in declarators if qualifiers(node).isdisjoint(STORAGE) else ():
                if one.type == "identifier":
                    code.replace(one.end_byte, one.end_byte, f" = {zero(node)}")
                elif one.type == "array_declarator" and is_local:
                    code.replace(node.end_byte, node.end_byte, clearing(one, zero(node)))
        elif node.type == "function_definition" and (body := node.child_by_field_name("body")):
            for parameter in walk(declarators[0]):
                named = parameter.child_by_field_name("declarator")
                if named and "out" in qualifiers(parameter) and zero(parameter):
                    opening = body.start_byte + 1
                    code.replace(opening, opening, clearing(named, zero(parameter)))
