"""Splits preprocessed code into words and signs, each with the comments round it."""

import re
from dataclasses import dataclass, field

COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:(?P<end>\*/)|\Z)", re.DOTALL)
_OTHER_SPACE = re.compile(r"[^\S\0-\x7f]|[\u200b\ufeff]")
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
    |(?P<number>0[xX][\da-fA-F]+\w*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\w*)
    |(?P<word>[A-Za-z_]\w*)
    |(?P<sign><<=?|>>=?|\+\+|--|&&|\|\||\^\^|::|->|[-+*/%&|^<>=!]=|\S)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)


@dataclass
class Token:
    kind: str  # number, word, sign or end
    text: str
    line: int
    above: list[str] = field(default_factory=list)  # an empty one is a blank line
    beside: str = ""
    start: int = 0  # in the source

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def with_plain_spaces(source: str) -> str:
    """Code that is copied from a web page or a book has spaces of other kinds."""
    return source if source.isascii() else _OTHER_SPACE.sub(" ", source)


def tokens_of(source: str) -> list[Token]:
    tokens: list[Token] = []
    above: list[str] = []
    line, done = 1, 0
    for found in _TOKEN.finditer(source):
        breaks = source.count("\n", done, found.start())
        line, done = line + breaks, found.end()
        if breaks > 1:
            above.append("")
        if found.lastgroup != "comment":
            tokens.append(Token(found.lastgroup or "", found[0], line, above, "", found.start()))
            above = []
        elif tokens and not breaks and not above and "\n" not in found[0]:
            tokens[-1].beside = f"{tokens[-1].beside} {found[0].rstrip()}".lstrip()
        else:
            above.append(found[0].rstrip())
            line += found[0].count("\n")
    return [*tokens, Token("end", "", line, above, "", len(source))]
