"""Syntax colours for GLSL and Metal."""

import re
from functools import cache

from PySide6.QtGui import QColor, QSyntaxHighlighter

from studio.language.words import GLSL, Language

COLOURS = {
    "comment": QColor("#7f8aa3"),
    "directive": QColor("#e58bf0"),
    "keyword": QColor("#e58bf0"),
    "type": QColor("#5ccdf5"),
    "number": QColor("#f5b841"),
    "call": QColor("#9fabff"),
}
_DIRECTIVES = r"""#\s*include\s*(?:<[\w./]+>|"[^"]*")|#\s*\w+|\[\[[^\[\]]*\]\]"""


@cache
def parts_of(language: Language) -> re.Pattern[str]:
    """Finds what has a colour. The last group of a match names it."""
    return re.compile(
        rf"(?P<comment>//.*|/\*.*?(?:\*/|(?P<open>$)))|(?P<directive>{_DIRECTIVES})"
        rf"|\b(?:(?P<keyword>{'|'.join(language.keywords)})"
        rf"|(?P<type>(?:SwiftUI::)?(?:{'|'.join(language.types)}))"
        r"|(?P<number>true|false|M_\w+_[FH]|\d[\w.]*)|(?P<call>\w+(?=\()))\b"
    )


class Highlighter(QSyntaxHighlighter):
    language = GLSL

    def highlightBlock(self, text: str) -> None:
        lead = "/*" if self.previousBlockState() == 1 else ""
        self.setCurrentBlockState(0)
        for match in parts_of(self.language).finditer(lead + text[:5000]):
            start = max(match.start() - len(lead), 0)
            self.setFormat(start, match.end() - len(lead) - start, COLOURS[str(match.lastgroup)])
            self.setCurrentBlockState(int(match["open"] is not None))
