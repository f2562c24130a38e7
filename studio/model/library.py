"""The bundled effects. They are discovered in effects/, never registered."""

from functools import cache
from pathlib import Path

from studio.model.effects import Effect, parse_effect
from studio.model.errors import UsageError, suggest
from studio.model.paths import EFFECTS

COLLECTIONS = {
    "chapter": "Chapter",
    "challenges": "Challenges",
    "tutorials": "Tutorials",
    "wipes": "Wipes",
}


@cache
def _files(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((EFFECTS / folder).glob("*.glsl"))}


def _find(effect_id: str) -> Path | None:
    folders = map(_files, (".", "core", "lessons"))
    return next((files[effect_id] for files in folders if effect_id in files), None)


def effect_ids() -> list[str]:
    return list(_files("."))


@cache
def bundled(effect_id: str) -> Effect:
    """An effect of the library, or an unlisted one: a part of a layer or of a lesson."""
    path = _find(effect_id)
    if path is None:
        advice = suggest(effect_id, effect_ids(), "`smoothstep list` shows them all.")
        raise UsageError(f"There is no effect '{effect_id[:60]}'. {advice}")
    return parse_effect(effect_id, path.read_text("utf-8"), bundled=True)


def is_bundled(effect_id: str) -> bool:
    return _find(effect_id) is not None


def is_core(effect_id: str) -> bool:
    return effect_id in _files("core")


def all_effects() -> list[Effect]:
    rank = {name: index for index, name in enumerate(COLLECTIONS)}
    return sorted(
        map(bundled, effect_ids()),
        key=lambda effect: (rank.get(effect.collection, len(rank)), effect.order, effect.title),
    )
