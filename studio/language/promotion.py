"""Turning a number or a colour of the source into a parameter, in the shader's own form."""

import json
import re
from collections.abc import Iterator
from itertools import count

from studio.foundation.errors import StudioError
from studio.language.edits import Edit
from studio.language.header_edits import appended, header_end
from studio.language.layout import indent_of, partner_of
from studio.language.literals import Colour, Number
from studio.language.names import Shader
from studio.language.symbols import Symbol
from studio.shaders.dialects.uniforms import slider

# What a browser wants before any uniform.
_PREAMBLE = re.compile(r"^\s*(?:#version|precision\b).*\n(?:\s*#endif.*\n)?", re.MULTILINE)
_ASSIGNED = re.compile(r"(\w+)[\w.]*\s*[-+*/]?=(?!=)")
_CONSTANT = re.compile(r"\b(?P<word>const(?:expr)?\s+)[^;{}()=]*=[^;]*|#define\s+(?P<macro>\w+).*")


def as_parameter(shader: Shader, literal: Number | Colour) -> tuple[str, list[Edit]]:
    """The parameter's name, and the edits that make it. Raises StudioError if none can."""
    function = shader.function_at(literal.start)
    if function and "{" not in shader.code[function.start : literal.start]:
        raise StudioError("It belongs to an argument of the function already.")
    if named := _sole_value_of(shader, literal):
        name, use = named
    else:
        name = _new_name(shader, literal)
        use = Edit(literal.start, literal.end, name)
    dialect, freed = shader.effect.dialect, list(_no_longer_constant(shader, use, name))
    if dialect == "metal":
        return name, [use, *freed, *_as_argument(shader, literal, name)]
    if dialect:
        is_rgb = isinstance(literal, Colour) and not literal.has_alpha
        use = Edit(literal.start, literal.end, f"{name}.rgb") if is_rgb else use
        declare = _as_input if dialect == "isf" else _as_uniform
        return name, [use, *freed, declare(shader, literal, name)]
    if isinstance(literal, Colour):
        read = name if literal.has_alpha else f"{name}.rgb"
        use = Edit(literal.start, literal.end, read if literal.is_linear else f"toSrgb({read})")
    return name, [use, *freed, _in_header(shader, literal, name)]


def _no_longer_constant(shader: Shader, use: Edit, name: str) -> Iterator[Edit]:
    """The constants that are made from the value become variables, and so do those made of them."""
    moving = {name}
    waiting = [
        one for one in _CONSTANT.finditer(shader.code) if not use.start <= one.start() < use.end
    ]

    def moves(one: re.Match[str]) -> bool:
        words = re.findall(r"(?<![\w.])\w+", one[0])
        return one.start() <= use.start < one.end() or not moving.isdisjoint(words)

    while found := next(filter(moves, waiting), None):
        waiting.remove(found)
        moving.update([found["macro"]] if found["macro"] else _ASSIGNED.findall(found[0]))
        is_glsl = not shader.effect.metal  # Metal's `const` needs no constant value
        if found["word"] and (is_glsl or "constexpr" in found["word"]):
            yield Edit(*found.span("word"), "" if is_glsl else "const ")


def _type_of(literal: Number | Colour) -> str:
    if isinstance(literal, Colour):
        return literal.type
    return "int" if literal.is_whole else "float"


def _sole_value_of(shader: Shader, literal: Number | Colour) -> tuple[str, Edit] | None:
    """If a line only gives the literal a name, that name, and the edit that removes the line."""
    start = shader.text.rfind("\n", 0, literal.start) + 1
    form = rf"\s*(?:#define\s+|(?:const\w*\s+)?{_type_of(literal)}\s+)(\w+)\s*=?\s*"
    before = re.fullmatch(form, shader.code[start : literal.start])
    after = re.compile(r"[ \t]*;?[ \t]*\n").match(shader.code, literal.end)
    if not (before and after) or (isinstance(literal, Colour) and shader.effect.dialect != "metal"):
        return None
    name = before[1]
    namesakes = {
        (one.file, one.start) for one in (*shader.declared, *shader.globals) if one.name == name
    }
    writes = re.findall(rf"\b{name}\b[\w.]*\s*(?:[-+*/]?=(?!=)|\+\+|--)", shader.code)
    is_taken = len(namesakes) > 1 or name in shader.effect.params  # perhaps by another tab
    if is_taken or len(writes) > ("=" in before[0]):
        return None
    return name, Edit(start, after.end(), "")


def _new_name(shader: Shader, literal: Number | Colour) -> str:
    """After what the statement sets, and the argument that the literal is."""
    before = shader.tokens_before(literal.start)
    assigned = _ASSIGNED.search(shader.code, before[0].start if before else 0, literal.start)
    role = "color" if isinstance(literal, Colour) else "value"
    call = shader.call_at(literal.start)
    if role == "value" and call and before[-1].text in "(,":
        arguments = (call.overloads[0].arguments or ())[call.argument :]
        last_word = re.findall(r"\w+", arguments[0])[-1] if arguments else ""
        role = last_word if len(last_word) > 2 else role
    subject = assigned[1].strip("_") if before and assigned else ""
    subject = subject if len(subject) > 2 and not subject.startswith("gl_") else ""
    stem = f"{subject}_{role}" if subject and subject != role else role
    taken = {*re.findall(r"\w+", "\n".join(shader.texts.values())), *shader.language.reserved}
    taken |= {one.name for one in shader.globals}
    names = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _in_header(shader: Shader, literal: Number | Colour, name: str) -> Edit:
    if isinstance(literal, Colour):
        fields = ['type = "color"', f'default = "{literal.hex}"']
    else:
        low, high = slider(float(literal.value), literal.is_whole)
        fields = [f'type = "{_type_of(literal)}"', f"default = {literal.value:f}"]
        fields += [f"min = {low:g}", f"max = {high:g}"]
    return appended(shader.text, [f"[params.{name}]", *fields])


def _as_uniform(shader: Shader, literal: Number | Colour, name: str) -> Edit:
    preamble = list(_PREAMBLE.finditer(shader.code, 0, literal.start))
    at = preamble[-1].end() if preamble else header_end(shader.text)
    if isinstance(literal, Colour):
        return Edit(at, at, f"uniform vec4 {name};  // = {literal.hex}\n")
    default = shader.text[literal.start : literal.end].rstrip("fFuU")
    return Edit(at, at, f"uniform {_type_of(literal)} {name};  // = {default}\n")


def _as_input(shader: Shader, literal: Number | Colour, name: str) -> Edit:
    """The first of an ISF header's inputs."""
    fields: dict[str, object]
    if isinstance(literal, Colour):
        fields = {"TYPE": "color", "DEFAULT": (*literal.levels, 1.0)[:4]}
    else:
        low, high = slider(value := float(literal.value), literal.is_whole)
        fields = {"TYPE": "long" if literal.is_whole else "float", "DEFAULT": value}
        fields |= {"MIN": low, "MAX": high}
    entry = json.dumps({"NAME": name, **fields})
    if found := re.search(r'"INPUTS"\s*:\s*\[(?=\s*(\])?)', shader.text):
        return Edit(found.end(), found.end(), f"\n    {entry}{'' if found[1] else ','}")
    if found := re.search(r"/\*+\s*\{(?=\s*(\})?)", shader.text):
        return Edit(found.end(), found.end(), f'\n  "INPUTS": [{entry}]{"" if found[1] else ","}')
    raise StudioError("Only a value in the file that has the ISF header can be a parameter.")


def _as_argument(shader: Shader, literal: Number | Colour, name: str) -> Iterator[Edit]:
    """A new last argument of each function that reads it, which their callers pass on."""
    tokens = shader.tokens(0, len(shader.text))
    calls = [index for index, token in enumerate(tokens[:-1]) if tokens[index + 1].text == "("]
    places = [literal.start, *(token.start for token in tokens if token.text == name)]
    takers: set[str] = set()
    while new := {one.name for at in places if (one := shader.function_at(at))} - takers:
        takers |= new
        places = [tokens[index].start for index in calls if tokens[index].text in takers]
    if not takers or shader.file != next(iter(shader.texts)):
        raise StudioError("It must be in the shader's own file, and a function there must read it.")
    functions = {one.start: one for one in shader.declared if one.kind == "function"}
    for index in (index for index in calls if tokens[index].text in takers):
        closing = partner_of(shader.code, tokens[index + 1].start) or len(shader.code)
        listed = shader.code[tokens[index + 1].end : closing].rstrip()
        function, at = functions.get(tokens[index].start), tokens[index + 1].end + len(listed)
        text = _declared(shader, function, literal, name) if function else name
        remark = shader.text[at:closing].rstrip()
        if function and listed and remark:  # a comment stays with the argument that it is about
            indent = indent_of(shader.text[shader.text.rfind("\n", 0, at) + 1 : at])
            yield Edit(at, at + len(remark), f",{remark}\n{indent}{text}")
        else:
            yield Edit(at, at, f", {text}" if listed else text)


def _declared(shader: Shader, function: Symbol, literal: Number | Colour, name: str) -> str:
    is_entry = any(token.text == "stitchable" for token in shader.tokens_before(function.start))
    needs_default = is_entry or any("=" in one for one in function.arguments or ())
    default = f" = {shader.text[literal.start : literal.end]}" if needs_default else ""
    # Metal turns a whole number into a float wherever one is wanted, so most of them are floats.
    is_float = isinstance(literal, Number) and not _counts(shader, literal)
    return f"{'float' if is_float else _type_of(literal)} {name}{default}"


def _counts(shader: Shader, number: Number) -> bool:
    line = shader.code[shader.text.rfind("\n", 0, number.start) + 1 : number.start]
    on_bits = r"%|<<|>>|\^|(?<!&)&(?!&)|(?<!\|)\|(?!\|)"
    before = re.search(rf"\b(?:u?int[234]?|for)\b|(?:\[|{on_bits})=?\s*$", line)
    return number.is_whole and bool(
        before or re.match(rf"\s*(?:{on_bits})", shader.code[number.end :])
    )
