"""Keeps a user's shader from hanging the compiler or the GPU."""

from collections import Counter
from graphlib import CycleError, TopologicalSorter

from studio.model import limits
from studio.model.glsl.syntax import MACROS, Code, Token, tokens_of


def guarded(source: str) -> str:
    """The source with a count on every loop. Raises ValueError for what cannot be allowed."""
    code = Code(source)
    for token in code.tokens:
        if token.text.replace(" ", "") == "#include":
            raise ValueError(
                f"line {code.line_of(token.start)}: #include is not supported. Paste the code in, "
                'or name one of the studio\'s libraries in the header: // uses = ["noise"]'
            )
    _check_size(code)
    for index, token in enumerate(code.tokens):
        if token.text in ("for", "while") and (span := _condition(code.tokens, index)):
            before, after = span
            empty = not any(
                before.end <= t.start < after.start for t in code.tokens[index : index + 2000]
            )
            code.replace(before.end, before.end, " ss_mayLoop()" + " && (" * (not empty))
            code.replace(after.start, after.start, ")" * (not empty))
    return code.edited()


def _condition(tokens: list[Token], keyword: int) -> tuple[Token, Token] | None:
    """The tokens either side of a loop's condition."""
    depth, marks = 0, []
    for token in tokens[keyword + 1 : keyword + 2000]:
        depth += (token.text == "(") - (token.text == ")")
        if (depth, token.text) in ((1, "("), (1, ";"), (0, ")")):
            marks.append(token)
        if depth <= 0:
            break
    if tokens[keyword].text == "while":
        return (marks[0], marks[1]) if len(marks) == 2 else None
    return (marks[1], marks[2]) if len(marks) == 4 else None


def _check_size(code: Code) -> None:
    """Drivers expand every macro and inline every call, so a short file can be vast."""
    uses, own = {}, {}
    for name, nodes in code.defined.items():
        bodies = [n for n in nodes if n.type in (*MACROS, "function_definition")]
        if tokens := max(map(tokens_of, bodies), key=len, default=None):
            own[name] = len(tokens)
            uses[name] = Counter(t.text for t in tokens if t.is_name and t.text != name)
    sizes: dict[str, int] = {}
    try:
        for name in TopologicalSorter(uses).static_order():
            inner = (count * sizes[used] for used, count in uses.get(name, {}).items())
            sizes[name] = own.get(name, 0) + sum(inner)
            if sizes[name] > limits.SHADER_TOKENS:
                raise ValueError(
                    f"with its macros and calls written out, '{name}' is over the limit of "
                    f"{limits.SHADER_TOKENS:,} words and signs."
                )
    except CycleError:
        pass  # overloads or locals that share a name; true recursion the compiler refuses
