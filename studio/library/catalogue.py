"""The bundled effects. They are discovered in effects/, never registered."""

from functools import cache
from pathlib import Path

from studio.foundation.errors import UsageError, suggest
from studio.foundation.paths import EFFECTS
from studio.library.effect import Effect
from studio.library.headers import parse_effect

# What each effect is for, in the order of the library.
FAMILIES = {
    "moves": "Moves",
    "dissolves": "Dissolves",
    "depth": "In depth",
    "elements": "Light and matter",
    "wipes": "Wipes",
    "text": "Text",
    "looks": "Looks",
    "colour": "Colour",
    "shapes": "Shapes",
    "backgrounds": "Backgrounds",
}
# Those that come with the lessons are also in one of these.
COLLECTIONS = {"chapter": "Chapter", "challenges": "Challenges", "tutorials": "Tutorials"}
_LISTED = ("transitions", "filters", "generators", "shapes")
BASICS = ("text", "picture", "color", "layer")  # of the core, those that can be shown alone
_CORE = ("layers", "passes")


@cache
def _files(*folders: str) -> dict[str, Path]:
    paths = (path for folder in folders for path in (EFFECTS / folder).glob("*.glsl"))
    return {path.stem: path for path in sorted(paths, key=lambda path: path.name)}


def _find(effect_id: str) -> Path | None:
    return _files(*_LISTED, *_CORE, "lessons").get(effect_id)


def effect_ids() -> list[str]:
    return list(_files(*_LISTED))


def source_of(effect_id: str) -> str:
    path = _find(effect_id)
    if path is None:
        advice = suggest(effect_id, effect_ids(), "`smoothstep list` shows them all.")
        raise UsageError(f"There is no effect '{effect_id[:60]}'. {advice}")
    return path.read_text("utf-8")


@cache
def bundled(effect_id: str) -> Effect:
    """An effect of the library, or an unlisted one: a part of a layer or of a lesson."""
    return parse_effect(effect_id, source_of(effect_id), bundled=True)


def is_bundled(effect_id: str) -> bool:
    return _find(effect_id) is not None


def is_core(effect_id: str) -> bool:
    return effect_id in _files(*_CORE)


def all_effects() -> list[Effect]:
    rank = {name: index for index, name in enumerate(FAMILIES)}
    return sorted(
        map(bundled, effect_ids()),
        key=lambda effect: (rank.get(effect.family, len(rank)), effect.order, effect.title),
    )


def basics() -> list[Effect]:
    return list(map(bundled, BASICS))
