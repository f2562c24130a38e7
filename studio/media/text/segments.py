"""What Unicode says about text, from ICU: its letters, words, line breaks and directions.

Indices count Python's characters. ICU counts UTF-16 units, of which an emoji is two.
"""

from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

_AS_EMOJI, _AS_TEXT = "\ufe0f", "\ufe0e"
_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")  # of spaces, digits and marks
# Scripts whose letters hold hands, or hang from one line.
_JOINED_SCRIPTS = (
    "Adlm", "Arab", "Beng", "Deva", "Guru", "Mand", "Mong", "Nkoo", "Phag", "Rohg", "Sylo", "Syrc",
    "Tibt",
)  # fmt: skip
_LANGUAGES = {"Hira": "ja", "Kana": "ja", "Hang": "ko", "Bopo": "zh-TW"}


def _icu() -> Any:
    import icu  # most projects have no text

    return icu


def _has(character: str, unicode_property: str) -> bool:
    icu = _icu()
    return bool(
        icu.Char.hasBinaryProperty(ord(character), getattr(icu.UProperty, unicode_property))
    )


@lru_cache(maxsize=4096)
def script_of(character: str) -> str:
    """Its four-letter tag, or nothing for what every script uses."""
    name = str(_icu().Script.getScript(ord(character)).getShortName())
    return "" if name in _SHARED_SCRIPTS else name


def is_joined(script: str) -> bool:
    return script in _JOINED_SCRIPTS


def visible(letter: str) -> str:
    """Without the characters that only steer others, and need no glyph."""
    return "".join(
        one for one in letter if one >= " " and not _has(one, "DEFAULT_IGNORABLE_CODE_POINT")
    )


def asks_for_colour(letter: str) -> bool:
    return _AS_EMOJI in letter


def is_emoji(letter: str) -> bool:
    kinds = "EMOJI_PRESENTATION", "EXTENDED_PICTOGRAPHIC"
    is_by_default = any(_has(letter[0], kind) for kind in kinds)
    return asks_for_colour(letter) or (is_by_default and _AS_TEXT not in letter)


def language_of(text: str) -> str:
    """Where its scripts give it away. Japanese and Chinese draw the same characters apart."""
    scripts = set(map(script_of, set(text)))
    return next((language for script, language in _LANGUAGES.items() if script in scripts), "")


class Run(NamedTuple):
    start: int
    end: int
    right_to_left: bool


class Paragraph:
    """Text with no line end in it."""

    def __init__(self, text: str) -> None:
        self.text, self._string = text, _icu().UnicodeString(text)
        self._units = list(accumulate((1 + (one > "\uffff") for one in text), initial=0))
        self._indices = {unit: index for index, unit in enumerate(self._units)}

    def _boundaries(self, make: Any) -> list[int]:
        iterator = make(_icu().Locale.getRoot())
        iterator.setText(self._string)
        return [0, *(self._indices[unit] for unit in iterator)]

    @cached_property
    def letters(self) -> list[int]:
        """Where each letter starts, with its accents or as a whole emoji, and then the end."""
        return self._boundaries(_icu().BreakIterator.createCharacterInstance)

    @cached_property
    def breaks(self) -> list[int]:
        """Where a line may start, and then the end."""
        return self._boundaries(_icu().BreakIterator.createLineInstance)

    @cached_property
    def words(self) -> list[int]:
        """Where each word starts, and then the end. Punctuation stays with its word."""
        found = self._boundaries(_icu().BreakIterator.createWordInstance)
        return sorted(set(found) & set(self.breaks))

    @cached_property
    def _bidi(self) -> Any:
        bidi = _icu().Bidi()
        bidi.setPara(self._string, bidi.DEFAULT_LTR)
        return bidi

    def runs(self, start: int, end: int) -> list[Run]:
        """The stretches of a line that each run one way, from left to right."""
        if start == end:
            return []
        first = self._units[start]
        line = self._bidi.setLine(first, self._units[end])
        return [
            Run(self._indices[first + at], self._indices[first + at + length], bool(backwards))
            for at, length, backwards in map(line.getVisualRun, range(line.countRuns()))
        ]
