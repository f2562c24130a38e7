"""Effects: their headers and parameters, the bundled ones, and the user's own."""

from studio.library.catalogue import (
    COLLECTIONS,
    FAMILIES,
    all_effects,
    bundled,
    effect_ids,
    is_bundled,
    is_core,
)

__all__ = [
    "COLLECTIONS",
    "FAMILIES",
    "all_effects",
    "bundled",
    "effect_ids",
    "is_bundled",
    "is_core",
]
