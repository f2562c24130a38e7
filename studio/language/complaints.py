"""A driver's complaint about GLSL, in plain words and on the line that needs mending."""

import re
from difflib import SequenceMatcher

from studio.language.given import library_of
from studio.language.header_edits import using
from studio.language.layout import indent_of
from studio.language.names import Shader
from studio.library.effect import Effect
from studio.shaders.faults import parser_fault
from studio.shaders.sources import ShaderSource, texts_of
from studio.shaders.tree.parsing import Parser
from studio.shaders.tree.tokens import COMMENT

_PLACED = re.compile(
    r"(?:The shader does not compile\. )?(?P<file>.*?)"
    r"(?:, line (?P<line>\d+)| \(in .*?, line \d+\)): (?P<cause>.*)",
    re.DOTALL,
)
_UNKNOWN = re.compile(r"`(\w+)' undeclared|no function with name '(\w+)'")
_MISFIT = re.compile(r"no matching function for call to `((\w+)\(.*?\))'")
_DECLARES = re.compile(r"(?:^|[;{(,])\s*(?:const\s+)?([A-Za-z_]\w*)\s+[A-Za-z_]\w*\s*[=;,()]")
_DIRECTIVE = re.compile(r"(?m)^[ \t]*#.*")
_FOR_FLOATS = {
    "operator % must be": "`%` is for whole numbers. Use mod(x, y).",
    "`^' must be": "`^` is no power. Use pow(x, y).",
}


def explained(effect: Effect, source: ShaderSource, message: str) -> str:
    """The message about a source that is broken. `effect` is the last that worked."""
    texts, found = texts_of(source), _PLACED.match(message)
    if effect.metal or not found:  # Metal is read by our own parser, which speaks plainly
        return message
    files = [found["file"]] if found["file"] in texts else [*texts][:1]
    if re.search("syntax error|expected ", found["cause"]):
        for file in (*files, *texts):
            if fault := _unbalanced(Shader(effect, texts, file)):
                return f"{file or found['file']}, line {fault[0]}: {fault[1]}"
    if not found["line"]:
        return message
    line, cause = _plainer(Shader(effect, texts, files[0]), int(found["line"]), found["cause"])
    return f"{found['file']}, line {line}: {cause}"


def _unbalanced(shader: Shader) -> tuple[int, str] | None:
    """The line of a comment or a brace that lacks its partner, and what to say of it.

    A driver notices that far below, and mostly in the studio's own code.
    """

    def at(place: int, cause: str) -> tuple[int, str]:
        return shader.text.count("\n", 0, place) + 1, cause

    for found in COMMENT.finditer(shader.text):
        if found[0].startswith("/*") and not found["end"]:
            return at(found.start(), "a comment that opens with /* is not closed.")
    if re.search(r"#\s*el(?:se|if)", shader.code):  # each branch may open the same block
        return None
    opened: list[int] = []
    suspects: dict[str, int] = {}  # the first of each sign whose partner is indented otherwise
    for found in re.finditer("[{}]", shader.code):
        if found[0] == "{":
            opened.append(found.start())
        elif not opened:
            return at(suspects.get("}", found.start()), "this `}` is one too many.")
        elif deeper := _depth(shader, found.start()) - _depth(shader, start := opened.pop()):
            suspects.setdefault(*(("}", found.start()) if deeper > 0 else ("{", start)))
    return at(suspects.get("{", opened[-1]), "this `{` is never closed.") if opened else None


def _depth(shader: Shader, at: int) -> int:
    line = shader.text[shader.text.rfind("\n", 0, at) + 1 : at].expandtabs(4)
    return len(indent_of(line))


def _plainer(shader: Shader, line: int, complaint: str) -> tuple[int, str]:
    """The line and the cause. They stay as they are where nothing better is known."""
    lines = shader.text.split("\n")
    end = len("\n".join(lines[:line]))
    code = shader.code[end - len(lines[line - 1]) : end] if 0 < line <= len(lines) else ""
    if found := _UNKNOWN.match(complaint):
        return line, _unknown(shader, found[1] or found[2], end)
    if (found := _MISFIT.match(complaint)) and "not supported" not in complaint:
        forms = {f"`{one.signature}`": 0 for one in shader.visible(end) if one.name == found[2]}
        if forms:
            return line, f"`{found[1]}` does not fit. It is {' or '.join(list(forms)[:3])}."
    if "syntax error" in complaint or "expected `;`" in complaint:
        known = {*shader.language.reserved, *(one.name for one in shader.visible(end))}
        for word in _DECLARES.findall(code):
            if word not in known and word not in Parser.QUALIFIERS:
                likely = re.sub(r"^(?:float|half)(?=[234]$)", "vec", word)
                nearest = _nearest(likely, list(shader.language.types))
                return line, f"there is no type `{word}`.{nearest}"
        return parser_fault(_plain_code(shader.text), line) or (line, complaint)
    return line, next((new for old, new in _FOR_FLOATS.items() if old in complaint), complaint)


def _nearest(word: str, names: list[str]) -> str:
    """Of those that are as near, the first."""

    def likeness(name: str) -> float:
        return SequenceMatcher(None, word[:100].lower(), name.lower()).ratio()

    best = max(names, key=likeness)
    return f" Did you mean {best}?" if likeness(best) > 0.65 else ""


def _unknown(shader: Shader, name: str, at: int) -> str:
    visible = shader.visible(at)
    for one in visible:
        if one.name == name and using(shader, one):
            library = library_of(one.file)
            return f'`{name}` is in a library. Add "{library}" to `uses` in the header.'
    names = [one.name for one in visible if one.kind != "keyword"]
    if name in names:
        return f"`{name}` is not declared before this."
    return f"`{name}` is not declared.{_nearest(name, names)}"


def _plain_code(text: str) -> str:
    """Without comments and directives, and with every line where it was."""
    return _DIRECTIVE.sub("", COMMENT.sub(lambda m: "\n" * m[0].count("\n") or " ", text))
