"""Finding entries of the library by the words that people know them by."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from studio.document.entries import Entry, with_presets

_SPELLINGS = {"colour": "color", "grey": "gray", "centre": "center"}
_STEM = re.compile(r"(?<=...)(?:ing|ed|es|e|s|y)$")
_TITLE, _KEYWORD, _GROUP, _DESCRIPTION = 8, 5, 2, 1
_STARTED = 0.6  # the worth of a word that is only begun
_PRESET = 0.9  # so that a preset stands after an effect that matches as well


def _words(text: str) -> list[str]:
    text = re.sub("|".join(_SPELLINGS), lambda found: _SPELLINGS[found[0]], text.casefold())
    return re.findall(r"[^\W_]+", text)


def _worths(entry: Entry) -> dict[str, int]:
    """Each word that finds an entry, and how much it says about it."""
    fields = (
        (_DESCRIPTION, "" if entry.is_effects_preset else entry.description),
        (_GROUP, f"{entry.group} {entry.role} {entry.collection}"),
        (_KEYWORD, f"{entry.keywords} {entry.id}"),
        (_TITLE, entry.title),
    )
    return {word: worth for worth, text in fields for word in _words(text)}


def _match(typed: str, worths: dict[str, int]) -> float:
    stem = _STEM.sub("", typed)
    return max(
        (
            worth if stem in (word, _STEM.sub("", word)) or word == typed else worth * _STARTED
            for word, worth in worths.items()
            if word.startswith(typed) or (word.startswith(stem) and _STEM.sub("", word) == stem)
        ),
        default=0,
    )


def _score(entry: Entry, worths: dict[str, int], typed: list[str]) -> float:
    matches = [_match(word, worths) for word in typed]
    if not all(matches):
        return 0
    title = _words(entry.title)
    score = sum(matches) + _TITLE * (title == typed)
    if not entry.is_effects_preset:
        return score
    # Only its own title finds a preset, or each effect would bring all of its presets along.
    is_named = any(_match(word, dict.fromkeys(title, 1)) for word in typed)
    return score * _PRESET if is_named else 0


def search(entries: Sequence[Entry], text: str) -> list[Entry]:
    """The entries and presets that have all of the words, best first. A misspelt word is mended."""
    worths = {entry: _worths(entry) for entry in with_presets(entries)}
    known = {word: 1 for words in worths.values() for word in words}
    typed = [
        word if _match(word, known) else next(iter(get_close_matches(word, known, 1, 0.78)), word)
        for word in _words(text)
    ]
    scores = {entry: _score(entry, words, typed) for entry, words in worths.items()}
    return sorted(filter(scores.get, scores), key=lambda entry: -scores[entry])
