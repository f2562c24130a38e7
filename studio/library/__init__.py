"""Effects: their headers and parameters, the bundled ones, and the user's own."""

from studio.library.catalogue import (
    BASICS,
    COLLECTIONS,
    FAMILIES,
    all_effects,
    basics,
    bundled,
    effect_ids,
    is_bundled,
    is_core,
)

__all__ = [
    "BASICS",
    "COLLECTIONS",
    "FAMILIES",
    "all_effects",
    "basics",
    "bundled",
    "effect_ids",
    "is_bundled",
    "is_core",
]
